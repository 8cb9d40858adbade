//! Works out what a mechanism should declare, from the full proof of its rig.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use pathfinding::prelude::bfs_reach;
use tumbletide_base::files::Name;

use super::{
    Act, Puzzle,
    conditions::summed_up,
    graph::{Graph, Move},
    rig::{rig_of, stub_middle},
    solving::Unfair,
};
use crate::{
    DesignError, Dungeon, Face, RoomId, Settings,
    machine::{Bits, Control, Fact, MachineState, Moved, Need},
    metrics::returns,
    plan::{
        Condition, Declarations, Deed, Downs, Fall, Mechanism, Orientation, Purpose, Throw, Walk,
    },
};

#[derive(Debug, thiserror::Error)]
pub enum MechanismFault {
    #[error(transparent)]
    Design(#[from] DesignError),
    #[error("set up alone, {0}")]
    Unfair(#[from] Unfair),
    #[error("a mover must roll or slide to one end of its track under each of the four floors")]
    Undecided,
    #[error(
        "two of its facts are called `{0}`. Give each catch its own title, and each room at most one sluice"
    )]
    Namesakes(Name),
    #[error("it has a lever, a prize or a charm of its own, or a mover that has no track")]
    Extra,
}

/// For each thing that might be declared, whether it is so in each state.
type Tables<Key> = BTreeMap<Key, Vec<(MachineState, bool)>>;

pub fn declarations_of(
    mechanism: &Mechanism,
    settings: Settings,
) -> Result<Declarations, MechanismFault> {
    let dungeon = Arc::new(rig_of(mechanism, Orientation::AS_DRAWN, settings)?);
    let facts = dungeon.facts_of(0);
    check(&dungeon, &facts)?;
    let mut puzzle = Puzzle::of(&dungeon);
    if let Some(fault) = puzzle.faults().into_iter().next() {
        return Err(fault.into());
    }
    let ((needs, first_downs), effort) = (needs(mechanism, settings)?, effort(&puzzle));
    let starts = starts(&mut puzzle.graph, mechanism);
    let survey = Survey {
        graph: &puzzle.graph,
        dungeon: &dungeon,
        mechanism,
        facts: &facts,
        starts,
    };
    let first = MachineState::as_drawn(&dungeon);
    let holding = facts.iter().filter(|it| it.1.holds(&first));
    Ok(Declarations {
        needs,
        starts: first_downs,
        effort: effort * u32::from(mechanism.purpose == Purpose::Puzzle),
        facts: holding.map(|it| it.0.clone()).collect(),
        falls: survey.falls(),
        deeds: survey.deeds(),
        ways: survey.ways(),
        throws: survey.throws(),
    })
}

fn check(dungeon: &Dungeon, facts: &[(Name, Fact)]) -> Result<(), MechanismFault> {
    let (tracks, mut names) = (&dungeon.machine.tracks, BTreeSet::new());
    let has_charm = dungeon.fills.iter().any(|it| it.1.charm.is_some());
    if let Some((name, _)) = facts.iter().find(|it| !names.insert(&it.0)) {
        Err(MechanismFault::Namesakes(name.clone()))
    } else if (tracks.iter())
        .any(|track| Face::ROUND.iter().any(|&it| track.falls_out(it).is_none()))
    {
        Err(MechanismFault::Undecided)
    } else if has_charm
        || !dungeon.levers.is_empty()
        || dungeon.prizes.len() > 2
        || dungeon.movers.len() > tracks.len()
    {
        Err(MechanismFault::Extra)
    } else {
        Ok(())
    }
}

/// All that it needs under any first down, and the first downs under which it needs all of that.
fn needs(mechanism: &Mechanism, settings: Settings) -> Result<(Vec<Moved>, Downs), DesignError> {
    if mechanism.purpose != Purpose::Puzzle {
        return Ok((Vec::new(), Face::ROUND.into_iter().collect()));
    }
    let mut each = Vec::new();
    for turn in Orientation::all().filter(|turn| turn.face(Face::PlusZ) == Face::PlusZ) {
        let rig = Arc::new(rig_of(mechanism, turn, settings)?);
        each.push((turn.drawn(Face::MinusY), Puzzle::of(&rig).needs()));
    }
    let most = each
        .iter()
        .map(|it| it.1.clone())
        .max_by_key(Vec::len)
        .unwrap_or_default();
    let downs = each
        .iter()
        .filter(|it| it.1 == most)
        .map(|it| it.0)
        .collect();
    Ok((most, downs))
}

/// A turn counts 1, a deed 2, and a deed that undoes another 3.
fn effort(puzzle: &Puzzle) -> u32 {
    let steps = puzzle.solution();
    let rooms = |fill| {
        steps
            .iter()
            .filter_map(move |step| step.before.1.lies[fill])
    };
    let fills = 0..puzzle.dungeon().fills.len();
    let pourings_back: usize = fills.map(|fill| returns(rooms(fill).collect())).sum();
    let inward = steps
        .iter()
        .take_while(|step| !matches!(step.errand.act, Act::Take(..)));
    let each = inward.map(|step| match step.errand.act {
        Act::Turn(_) => 1,
        Act::Work(control, _) => 2 + 3 * u32::from(step.before.1.is_thrown(control)),
        _ => 0,
    });
    each.sum::<u32>() + 3 * pourings_back as u32
}

/// Each place and state that a declared move may start from, and the node that it stands for. A
/// walker who is in a door's hall may be falling through it.
fn starts(graph: &mut Graph, mechanism: &Mechanism) -> Vec<(Name, MachineState, usize)> {
    let dungeon = graph.surveyor.dungeon.clone();
    let is_whole = |state: &MachineState| !state.is_split(&dungeon);
    let states = graph.scenes.iter().map(|scene| scene.state);
    let outside: Vec<_> = states
        .filter(|it| is_whole(it) && it.sluices == Bits::default())
        .collect();
    let mut starts = Vec::new();
    for (index, &door) in mechanism.doors.iter().enumerate() {
        for &state in &outside {
            starts.extend(
                graph
                    .node_at(&state, stub_middle(door))
                    .map(|it| (Walk::door(index), state, it)),
            );
        }
    }
    graph.explore_the_rest();
    for (index, node) in graph.nodes.iter().enumerate() {
        if graph.is_main(index) && is_whole(&graph.state(index)) && !dungeon.is_hall(node.room) {
            starts.push((dungeon.place_name(node.room), graph.state(index), index));
        }
    }
    starts
}

struct Survey<'a> {
    graph: &'a Graph,
    dungeon: &'a Dungeon,
    mechanism: &'a Mechanism,
    facts: &'a [(Name, Fact)],
    starts: Vec<(Name, MachineState, usize)>,
}

impl Survey<'_> {
    fn name(&self, fact: Fact) -> Name {
        let found = self.facts.iter().find(|it| it.1 == fact);
        found.expect("a rig has one mechanism").0.clone()
    }

    /// What the declarations call a node's place, unless it is one of a room's lesser places.
    fn place(&self, node: usize) -> Option<Name> {
        let room = self.graph.nodes[node].room;
        match room.0.checked_sub(self.mechanism.room_count()) {
            Some(door) => Some(Walk::door(door)),
            None => self
                .graph
                .is_main(node)
                .then(|| self.dungeon.place_name(room)),
        }
    }

    /// The nodes that can be walked to from one, through no named place but `home`.
    fn walked_from(&self, node: usize, home: &Name) -> Vec<usize> {
        let onward = |&from: &usize| {
            let is_passed = self.place(from).is_none_or(|it| it == *home);
            let walks = self.graph.moves[from]
                .iter()
                .filter(move |it| is_passed && it.errand.act == Act::Walk);
            walks.map(|it| it.to)
        };
        bfs_reach(node, onward).collect()
    }

    /// The moves that can be made from about a place, and that leave a way back to it.
    fn moves_about(&self, node: usize, home: &Name) -> Vec<&Move> {
        let is_home = |&node: &usize| self.place(node).as_ref() == Some(home);
        let near = self.walked_from(node, home).into_iter();
        let near = near.filter(|node| is_home(node) || self.place(*node).is_none());
        let moves = near.flat_map(|node| &self.graph.moves[node]);
        moves
            .filter(|it| self.walked_from(it.to, home).iter().any(is_home))
            .collect()
    }

    /// For each of some keys, the conditions under which `find` gives it for a place.
    fn conditions<Key: Ord + Clone>(
        &self,
        find: impl Fn(&Name, usize) -> BTreeSet<Key>,
    ) -> impl Iterator<Item = (Name, Key, Vec<Condition>)> {
        let found: Vec<_> = self
            .starts
            .iter()
            .map(|(place, _, node)| find(place, *node))
            .collect();
        let mut tables = Tables::new();
        for ((place, ..), keys) in self.starts.iter().zip(&found) {
            tables.extend(
                keys.iter()
                    .map(|key| ((place.clone(), key.clone()), Vec::new())),
            );
        }
        for ((place, key), table) in &mut tables {
            let own = self.starts.iter().zip(&found).filter(|it| it.0.0 == *place);
            table.extend(own.map(|(start, keys)| (start.1, keys.contains(key))));
        }
        (tables.into_iter())
            .map(|((place, key), table)| (place, key, summed_up(self.facts, &table)))
    }

    fn ways(&self) -> Vec<Walk> {
        let find = |place: &Name, node| {
            let mut ends: BTreeSet<_> = (self.walked_from(node, place).into_iter())
                .filter_map(|it| self.place(it))
                .collect();
            let is_room = (0..self.mechanism.doors.len()).all(|door| Walk::door(door) != *place);
            for made in self
                .moves_about(node, place)
                .into_iter()
                .filter(|_| is_room)
            {
                ends.extend(match made.errand.act {
                    Act::Take(_, at) if self.mechanism.niche.is_some_and(|it| *it.at == at) => {
                        Some(Name::new(Walk::NICHE))
                    }
                    Act::Leave if self.mechanism.start.is_some() => Some(Name::new(Walk::OUTSIDE)),
                    _ => None,
                });
            }
            ends.remove(place);
            ends
        };
        (self.conditions(find))
            .map(|(from, to, when)| Walk { from, to, when })
            .collect()
    }

    fn throws(&self) -> Vec<Throw> {
        let find = |place: &Name, node: usize| {
            let is_room = !self.dungeon.is_hall(self.graph.nodes[node].room)
                && self.place(node).as_ref() == Some(place);
            let moves = self.moves_about(node, place);
            let throws =
                |&down: &Face| is_room && !moves.iter().any(|it| it.errand.act == Act::Turn(down));
            self.graph
                .state(node)
                .next_downs()
                .into_iter()
                .filter(throws)
                .collect()
        };
        (self.conditions(find))
            .map(|(from, to, when)| Throw { from, to, when })
            .collect()
    }

    fn deeds(&self) -> Vec<Deed> {
        let machine = &self.dungeon.machine;
        let find = |place: &Name, node| {
            let works = self.moves_about(node, place).into_iter();
            let controls = works.filter_map(|it| match it.errand.act {
                Act::Work(control, _) => Some(control),
                _ => None,
            });
            controls
                .filter(|_| !place.as_str().starts_with("door "))
                .collect()
        };
        let deed = |(place, control, when)| {
            let (kind, fact, watched) = match control {
                Control::Sluice(gate) => {
                    ("sluice", Fact::Open(gate), machine.gates[gate].watched())
                }
                Control::Catch(track) => {
                    (machine.catch(track).kind.name(), Fact::Held(track), &[][..])
                }
            };
            let watched: BTreeSet<_> = watched
                .iter()
                .map(|&it| self.dungeon.place_name(it))
                .collect();
            Deed {
                kind: Name::new(kind),
                fact: self.name(fact),
                words: [false, true].map(|is_thrown| machine.deed(control, is_thrown)),
                place,
                when,
                watched: watched.into_iter().collect(),
            }
        };
        self.conditions(find).map(deed).collect()
    }

    fn falls(&self) -> Vec<Fall> {
        let (machine, mut falls) = (&self.dungeon.machine, Vec::new());
        let names = |facts: &[Fact]| facts.iter().map(|&it| self.name(it)).collect();
        let mut add = |moves, down: Vec<Face>, [with, without, sets, clears]: [&[Fact]; 4]| {
            falls.push(Fall {
                moves,
                when: Condition {
                    down: down.into(),
                    with: names(with),
                    without: names(without),
                },
                sets: names(sets),
                clears: names(clears),
            });
        };
        for (index, track) in machine.tracks.iter().enumerate() {
            let (out, home) =
                (Face::ROUND.into_iter()).partition(|&it| track.falls_out(it) == Some(true));
            let (held, seated) = (&[Fact::Held(index)], &[Fact::Out(index)]);
            add(track.kind, out, [&[], held, seated, &[]]);
            add(track.kind, home, [&[], held, &[], seated]);
        }
        for (index, gate) in machine.gates.iter().enumerate() {
            if let Need::Seated {
                tracks,
                locks: true,
            } = gate.need
            {
                let [out, held] =
                    [Fact::Out, Fact::Held].map(|fact| tracks.iter().map(fact).collect::<Vec<_>>());
                add(Moved::Rolling, Vec::new(), [&out, &[], &held, &[]]);
            }
            let [behind, beyond] = gate.rooms;
            let pours: [(_, RoomId, RoomId); 2] = [
                (gate.face, behind, beyond),
                (gate.face.opposite(), beyond, behind),
            ];
            for (fill, (_, plan)) in self
                .dungeon
                .fills
                .iter()
                .enumerate()
                .filter(|_| gate.is_sluice())
            {
                for (down, from, to) in pours {
                    let [from, to] = [from, to].map(|room| Fact::Lies(fill, room));
                    add(
                        Moved::of(plan.material),
                        vec![down],
                        [&[Fact::Open(index), from], &[], &[to], &[from]],
                    );
                }
            }
        }
        falls
    }
}
