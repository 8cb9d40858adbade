//! The Alchemist's proof, borne out by a real walker in the real physics.

use tumbletide_dungeon::{
    machine::{Control, MachineState, Moved},
    reachability::{Act, PuzzleStep},
    stature::EYE,
};

use super::{steps::try_steps, *};
use crate::{Outcome, dungeon::bot::act};

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn no_state_is_a_trap_and_the_win_needs_sand_water_a_sphere_and_three_kinds_of_deed() {
    let faults: Vec<_> = PUZZLE.faults().iter().map(ToString::to_string).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert_eq!(
        PUZZLE.needs(),
        [Moved::Sand, Moved::Water, Moved::Rolling, Moved::Hinged]
    );
    let acts: Vec<_> = PUZZLE
        .solution()
        .iter()
        .map(|step| step.errand.act)
        .collect();
    assert_eq!(
        acts.iter()
            .filter(|act| matches!(act, Act::Wait(_)))
            .count(),
        1
    );
    let kinds = acts.iter().filter_map(|act| match *act {
        Act::Work(Control::Catch(track), _) => {
            Some(MACHINE.machine.tracks[track].catch.as_ref()?.kind.name())
        }
        Act::Work(Control::Sluice(_), _) => Some("sluice"),
        _ => None,
    });
    assert_eq!(
        kinds.collect::<std::collections::BTreeSet<_>>(),
        ["chock", "pin", "sluice"].into()
    );
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_well_with_no_rungs_is_found_to_be_unfair() {
    let mut record = serde_json::to_value(&MACHINE.design).unwrap();
    record["plans"]["alchemist-well-room"]["rungs"] = serde_json::json!([]);
    let dungeon = Dungeon::assemble(serde_json::from_value(record).unwrap()).unwrap();
    assert!(!Puzzle::of(&dungeon.into()).faults().is_empty());
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn the_bot_wins_briskly_with_no_death_and_little_climbing() {
    let report = machine().run_headless(Bot::operating(PUZZLE.clone()));
    assert_eq!(
        (report.outcome, report.tally.deaths),
        (Outcome::Won, Some(0))
    );
    assert!(report.walked / report.seconds >= 1.5, "{report:?}");
    assert!(
        report.tally.climbed.unwrap() <= report.walked / 5.0,
        "{report:?}"
    );
}

/// Tries the first step of the win that moves a kind of thing and opens a way, and the walk on from
/// there. What is `held` is put back after each step of the physics.
fn is_way_opened(is_the_step: impl Fn(&PuzzleStep) -> bool, held: Option<Moved>) -> bool {
    let solution = PUZZLE.solution();
    let index = solution.iter().position(is_the_step).unwrap();
    let step = solution[index];
    let beyond = solution[index + 1..]
        .iter()
        .find(|it| it.errand.act != Act::Walk)
        .unwrap();
    let mut game = Game::laid(&step.before.1, step.errand.at);
    let world = game.idle(1.0).0.world_mut();
    let mut pools = world.query::<(Entity, &FillIndex, &Pool)>();
    let pools: Vec<_> = (pools.iter(world))
        .filter(|(_, fill, _)| held == Some(Moved::of(fill.material)))
        .map(|(entity, _, pool)| (entity, pool.clone()))
        .collect();
    let mut movers = world.query::<(Entity, &Moving, &Transform)>();
    let is_still = |mover| {
        MACHINE
            .machine
            .tracks
            .iter()
            .any(|it| it.mover == mover && held == Some(it.kind))
    };
    let movers: Vec<_> = movers
        .iter(world)
        .filter(|it| is_still(it.1.0))
        .map(|it| (it.0, *it.2))
        .collect();
    let put_back = move |world: &mut World| {
        for (entity, pool) in &pools {
            world.entity_mut(*entity).insert(pool.clone());
        }
        for &(entity, pose) in &movers {
            world.entity_mut(entity).insert((pose, Velocity::default()));
        }
    };
    game.0.add_systems(
        FixedUpdate,
        put_back
            .after(tumbletide_matter::physics::Physics)
            .before(Step::Input),
    );
    let mut controls = Controls::default();
    act(
        step.errand.act,
        game.middle() + game.clockwork().up() * EYE,
        &step.before.1,
        &mut controls,
    );
    game.hold(controls, 16.0)
        .walks_to(&PUZZLE.ways(step.after.1).unwrap(), beyond.errand.at)
}

fn assert_needed(kind: Moved, is_the_step: impl Fn(&PuzzleStep) -> bool + Copy) {
    assert!(is_way_opened(is_the_step, None));
    assert!(!is_way_opened(is_the_step, Some(kind)));
}

fn pours(kind: Moved) -> impl Fn(&PuzzleStep) -> bool + Copy {
    move |step| {
        let mut fills = MACHINE.fills.iter().enumerate();
        fills.any(|(index, (_, fill))| {
            Moved::of(fill.material) == kind
                && step.before.1.lies[index] != step.after.1.lies[index]
        })
    }
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn with_the_sand_held_still_the_high_door_is_out_of_reach() {
    assert_needed(Moved::Sand, pours(Moved::Sand));
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn with_the_water_held_still_the_roots_door_is_out_of_reach() {
    assert_needed(Moved::Water, pours(Moved::Water));
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn with_the_spheres_held_still_their_gate_stays_shut() {
    let is_locked = |state: MachineState| MACHINE.machine.locked(state.caught) != default();
    assert_needed(Moved::Rolling, |step| {
        !is_locked(step.before.1) && is_locked(step.after.1)
    });
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn with_the_plaque_held_still_it_cannot_be_pinned_as_a_bridge() {
    let solution = PUZZLE.solution();
    let step = solution
        .iter()
        .find(|step| matches!(step.errand.act, Act::Work(..)))
        .unwrap();
    let (state, across) = (
        step.before.1,
        solution.iter().find(|it| it.after.0 == RoomId(3)).unwrap(),
    );
    let Act::Work(Control::Catch(track), pin) = step.errand.act else {
        panic!("the first deed is the pin");
    };
    let hanging = MachineState {
        down: Face::MinusY,
        ..state
    }
    .settled(&MACHINE, None);
    let mut game = Game::laid(&hanging, Vec3::new(3.5, -3.4, -38.0));
    assert!(!game.idle(2.0).press(pin).works().state.caught.has(track));
    assert!(!game.walks_to(&PUZZLE.ways(across.before.1).unwrap(), across.hearts[1]));
}

#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_every_distinct_step_of_any_win_can_be_played() {
    assert!(PUZZLE.faults().is_empty());
    try_steps(&MACHINE, &PUZZLE, &PUZZLE.distinct_steps());
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_walker_goes_round_the_hanging_bed() {
    let mut steps = PUZZLE.distinct_steps();
    steps.retain(|step| {
        MACHINE.rooms[step.before.0.0].title == "Bedchamber"
            && step.before.1.down == Face::PlusY
            && step.after.1.down == Face::MinusZ
    });
    assert!(!steps.is_empty());
    try_steps(&MACHINE, &PUZZLE, &steps);
}
