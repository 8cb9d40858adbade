//! Finds where to stand for one step that the mechanisms declare. It maps only a few rooms, and only
//! as far as that step needs.

use std::{cmp::Reverse, collections::BinaryHeap, sync::Arc};

use bevy::{math::Vec3, platform::collections::HashMap};

use super::{
    Act, Errand,
    graph::{Graph, Move},
    solving::centimetres,
    surveyor::Surveyor,
};
use crate::{
    Dungeon, RoomId,
    machine::MachineState,
    reachability::Ways,
    verify::{self, Step},
};

pub struct Guide {
    graph: Graph,
    /// The layout's mechanisms that it maps.
    pub installations: Vec<usize>,
    moves: HashMap<usize, Arc<[Move]>>,
}

impl Guide {
    /// It maps the rooms of these mechanisms, and the halls at their doors.
    pub fn of(dungeon: &Arc<Dungeon>, installations: Vec<usize>) -> Self {
        let all = &dungeon.design.layout.mechanisms;
        let rooms = installations
            .iter()
            .flat_map(|&it| dungeon.design.rooms_of(&all[it]));
        let mut region: Vec<_> = rooms.map(RoomId).collect();
        region.extend(
            region
                .clone()
                .into_iter()
                .flat_map(|room| dungeon.neighbours(room)),
        );
        region.sort_unstable();
        region.dedup();
        Self {
            graph: Graph::new(Surveyor::new(dungeon.clone(), &region).into()),
            installations,
            moves: HashMap::new(),
        }
    }

    pub fn maps(&self, room: RoomId) -> bool {
        self.graph.surveyor.maps(room)
    }

    pub fn ways(&self, state: MachineState) -> Option<Ways> {
        self.graph.ways(&state)
    }

    /// The middle of a room's main place.
    pub fn heart(&mut self, state: MachineState, room: RoomId) -> Option<Vec3> {
        let node = self.graph.main_node(&state, room)?;
        Some(self.graph.heart(self.graph.nodes[node]))
    }

    /// The first thing to do, for a body at a point, on the cheapest way to how things stand after a
    /// step. With it is whether that is all that there is to do.
    pub fn errand(&mut self, state: MachineState, at: Vec3, step: &Step) -> Option<(Errand, bool)> {
        let start = self.graph.node_at(&state, at)?;
        // Each entry of the queue is a cost and an index into these.
        let mut trails: Vec<(usize, Option<(Errand, bool)>, bool)> = vec![(start, None, false)];
        let (mut queue, mut is_done) = (BinaryHeap::from([Reverse((0, 0))]), Vec::new());
        while let Some(Reverse((cost, trail))) = queue.pop() {
            let (node, first, has_arrived) = trails[trail];
            is_done.resize(self.graph.nodes.len(), false);
            if has_arrived {
                return first;
            } else if std::mem::replace(&mut is_done[node], true) {
                continue;
            }
            let graph = &mut self.graph;
            let moves = (self.moves.entry(node))
                .or_insert_with(|| graph.moves_from(graph.nodes[node]).into());
            for made in moves.clone().iter() {
                let first = match first.filter(|it| it.0.act != Act::Walk) {
                    Some((errand, _)) => (errand, false),
                    None => (made.errand, true),
                };
                queue.push(Reverse((cost + centimetres(made), trails.len())));
                trails.push((made.to, Some(first), self.completes(made, step)));
            }
        }
        None
    }

    fn completes(&self, made: &Move, step: &Step) -> bool {
        let (dungeon, state) = (&self.graph.surveyor.dungeon, self.graph.state(made.to));
        let room = self.graph.nodes[made.to].room;
        let agrees = |installation: usize| {
            let mut facts = dungeon.facts_of(installation).into_iter();
            facts.all(|(name, fact)| fact.holds(&state) == step.facts[installation].contains(&name))
        };
        match step.act {
            verify::Act::Leave => made.errand.act == Act::Leave,
            verify::Act::Take | verify::Act::Gain(_) => {
                room == step.room && matches!(made.errand.act, Act::Take(..))
            }
            _ => {
                (room, state.down) == (step.room, step.stance.down)
                    && self.graph.is_main(made.to)
                    && dungeon.design.installation_of(room).is_none_or(agrees)
            }
        }
    }
}
