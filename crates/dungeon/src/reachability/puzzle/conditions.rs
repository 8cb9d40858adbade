//! Sums up a table of states as a few conditions.

use tumbletide_base::files::Name;

use crate::{
    Face,
    machine::{Fact, MachineState},
    plan::{Condition, Downs},
};

/// Some downs, and for each fact whether it must hold, must not, or makes no difference.
struct Cube(Downs, Vec<Option<bool>>);

/// Conditions that hold in each state that is marked `true`, and in none that is marked `false`.
/// Each starts as one state, and is widened for as long as it stays true.
pub(super) fn summed_up(facts: &[(Name, Fact)], states: &[(MachineState, bool)]) -> Vec<Condition> {
    let covers = |cube: &Cube, state: &MachineState| {
        let mut wanted = facts.iter().zip(&cube.1);
        cube.0.has(state.down)
            && wanted.all(|(it, wanted)| wanted.is_none_or(|wanted| wanted == it.1.holds(state)))
    };
    let is_true = |cube: &Cube| {
        !states
            .iter()
            .any(|(state, holds)| !holds && covers(cube, state))
    };
    let mut true_states: Vec<_> = states.iter().filter(|it| it.1).map(|it| it.0).collect();
    let values = |state: &MachineState| -> Vec<_> {
        facts.iter().map(|it| Some(it.1.holds(state))).collect()
    };
    true_states.sort_by_key(|state| (values(state), state.down));
    // A floor could often stand for where a thing lies. But the proof of a need holds things still.
    let is_cause = |fact: Fact| {
        matches!(fact, Fact::Out(_) | Fact::Lies(..))
            && true_states.iter().all(|state| fact.holds(state))
            && states.iter().any(|it| !fact.holds(&it.0))
    };
    let mut cubes = Vec::new();
    for state in &true_states {
        if cubes.iter().any(|cube| covers(cube, state)) {
            continue;
        }
        let mut cube = Cube([state.down].into_iter().collect(), values(state));
        // What does not hold goes first, so that what is left tends to say where things are.
        let mut order: Vec<_> = (0..facts.len())
            .rev()
            .filter(|&it| !is_cause(facts[it].1))
            .collect();
        order.sort_by_key(|&fact| cube.1[fact]);
        for fact in order {
            let value = cube.1[fact].take();
            cube.1[fact] = value.filter(|_| !is_true(&cube));
        }
        for down in Face::ROUND {
            let narrower = cube.0;
            cube.0 = narrower | [down].into_iter().collect();
            if !is_true(&cube)
                || !true_states
                    .iter()
                    .any(|it| it.down == down && covers(&cube, it))
            {
                cube.0 = narrower;
            }
        }
        cubes.push(cube);
    }
    let condition = |Cube(down, values): Cube| {
        let names = |value| {
            (facts.iter().zip(&values))
                .filter(|it| *it.1 == Some(value))
                .map(|it| it.0.0.clone())
                .collect()
        };
        Condition {
            down: if down == Face::ROUND.into_iter().collect() {
                Downs::default()
            } else {
                down
            },
            with: names(true),
            without: names(false),
        }
    };
    cubes.into_iter().map(condition).collect()
}
