//! Works back from the way out, to find what a win costs from each node, and by which moves.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
    mem::discriminant,
    sync::Arc,
};

use bevy::math::Vec3;
use tumbletide_base::seed::Stream;

use super::{
    Act, Errand,
    graph::{Graph, MOST_NODES, Move, Node},
    room_map::Rest,
    surveyor::Surveyor,
};
use crate::{
    Dungeon, Face, RoomId,
    machine::{MachineState, Moved},
    reachability::{SpotId, Ways, ways::Fit},
};

/// Which of the quest's two prizes are held, as two bits.
type Holds = usize;
const BOTH: Holds = 0b11;

pub struct Puzzle {
    pub(super) graph: Graph,
    /// For each node and each `Holds`, the cost of a win in centimetres of walking.
    costs: Vec<[Option<u32>; BOTH + 1]>,
}

/// One step of a win.
#[derive(Clone, Copy, Debug)]
pub struct PuzzleStep {
    pub errand: Errand,
    /// Where the player is, and how things lie, before it and after it.
    pub before: (RoomId, MachineState),
    pub after: (RoomId, MachineState),
    /// The middle of the place that it starts from, and of the place that it ends in.
    pub hearts: [Vec3; 2],
    /// What the win costs from here, in metres of walking.
    pub metres: f32,
}

#[derive(Debug, thiserror::Error)]
pub enum Unfair {
    #[error("nobody can stand at its start")]
    NoStart,
    #[error("the quest can't be finished from its start")]
    NoWin,
    #[error("it has more than the limit of {MOST_NODES} states, so it can't be proved")]
    TooManyStates,
    #[error("the quest can't be finished from {at} in the {room}, when down is {down}")]
    Trap { room: String, at: Vec3, down: Face },
}

impl Puzzle {
    pub fn of(dungeon: &Arc<Dungeon>) -> Self {
        Self::solve(Graph::new(
            Surveyor::new(dungeon.clone(), &dungeon.room_ids()).into(),
        ))
    }

    fn solve(mut graph: Graph) -> Self {
        graph.explore();
        let mut puzzle = Self {
            costs: vec![[None; BOTH + 1]; graph.nodes.len()],
            graph,
        };
        let mut arrivals = vec![Vec::new(); puzzle.costs.len()];
        let mut queue = BinaryHeap::new();
        for (from, moves) in puzzle.graph.moves.iter().enumerate() {
            for made in moves {
                match made.errand.act {
                    Act::Leave => queue.push(Reverse((centimetres(made), from, BOTH))),
                    _ => arrivals[made.to].push((from, centimetres(made), puzzle.gain(made))),
                }
            }
        }
        while let Some(Reverse((cost, node, holds))) = queue.pop() {
            if puzzle.costs[node][holds].is_some() {
                continue;
            }
            puzzle.costs[node][holds] = Some(cost);
            for &(from, step, gain) in &arrivals[node] {
                let earlier = (0..=BOTH).filter(|before| before | gain == holds);
                let unknown = earlier.filter(|&before| puzzle.costs[from][before].is_none());
                queue.extend(unknown.map(|before| Reverse((cost + step, from, before))));
            }
        }
        puzzle
    }

    /// Why the dungeon is not fair, with one trap for each room and down.
    pub fn faults(&self) -> Vec<Unfair> {
        if self.costs.is_empty() {
            return vec![Unfair::NoStart];
        } else if self.graph.moves.len() < self.costs.len() {
            return vec![Unfair::TooManyStates];
        } else if self.costs[0][0].is_none() {
            return vec![Unfair::NoWin];
        }
        let mut told = HashSet::new();
        // With fewer prizes it is never easier.
        let trapped = (self.graph.nodes.iter().zip(&self.costs)).filter(|it| it.1[0].is_none());
        let traps = trapped.filter_map(|(&node, _)| {
            let down = self.graph.scenes[node.scene].state.down;
            told.insert((node.room, down)).then(|| Unfair::Trap {
                room: self.dungeon().rooms[node.room.0].title.clone(),
                at: (self.graph.heart(node) * 10.0).round() / 10.0,
                down,
            })
        });
        traps.collect()
    }

    /// The cheapest win from the start. It is empty if there is none.
    pub fn solution(&self) -> Vec<PuzzleStep> {
        self.steps(0, 0).collect()
    }

    /// The first step of the win from each node, less those that differ only in far rooms.
    pub fn distinct_steps(&self) -> Vec<PuzzleStep> {
        let mut seen = HashSet::new();
        let starts =
            (0..self.costs.len()).flat_map(|node| (0..=BOTH).map(move |holds| (node, holds)));
        let steps = starts.filter_map(|(node, holds)| self.steps(node, holds).next());
        let is_new = |step: &PuzzleStep| {
            let points =
                [step.hearts[0], step.errand.at, step.hearts[1]].map(|it| (it * 4.0).as_ivec3());
            !step.before.1.is_split(self.dungeon())
                && seen.insert((
                    points,
                    step.before.1.down,
                    step.after.1.down,
                    discriminant(&step.errand.act),
                ))
        };
        steps.filter(is_new).collect()
    }

    /// Each kind of move from the main place of a room or from a hall, whether or not a win makes it.
    /// Two moves are of one kind if they start and end alike, and change the same things.
    pub fn main_steps(&self) -> Vec<PuzzleStep> {
        let (graph, mut seen) = (&self.graph, HashSet::new());
        let mains = (0..graph.moves.len())
            .filter(|&it| graph.is_main(it) && !graph.state(it).is_split(self.dungeon()));
        let steps = mains.flat_map(|from| {
            graph.moves[from]
                .iter()
                .map(move |made| self.step(from, made, 0))
        });
        let is_new = |step: &PuzzleStep| {
            let (before, after) = (step.before.1, step.after.1);
            let changed = [
                (before.out, after.out),
                (before.caught, after.caught),
                (before.sluices, after.sluices),
            ];
            let points = step.hearts.map(|it| (it * 4.0).as_ivec3());
            let act = (discriminant(&step.errand.act), [before.down, after.down]);
            seen.insert((
                points,
                act,
                [before.lies, after.lies],
                changed.map(|(a, b)| (a != b).then(|| b.holds(a))),
            ))
        };
        steps.filter(is_new).collect()
    }

    /// The kinds of thing without whose moving there is no win.
    pub fn needs(&self) -> Vec<Moved> {
        let dungeon = self.dungeon();
        let fills = dungeon.fills.iter().map(|it| Moved::of(it.1.material));
        let present: Vec<_> = fills
            .chain(dungeon.machine.tracks.iter().map(|it| it.kind))
            .collect();
        let is_needed = |&kind: &Moved| {
            present.contains(&kind) && Self::solve(self.graph.holding(kind)).solution().is_empty()
        };
        Moved::ALL.iter().copied().filter(is_needed).collect()
    }

    /// The cheapest win for a player whose body is at a point.
    pub fn plan(
        &self,
        state: MachineState,
        at: Vec3,
        holds: [bool; 2],
    ) -> impl Iterator<Item = PuzzleStep> {
        let holds = usize::from(holds[0]) | usize::from(holds[1]) << 1;
        self.node_at(&state, at)
            .into_iter()
            .flat_map(move |node| self.steps(node, holds))
    }

    /// The whole dungeon's map in one state.
    pub fn ways(&self, state: MachineState) -> Option<Ways> {
        self.graph.ways(&state)
    }

    /// A state and a point for a player who holds the key, with nothing half poured. With a stream
    /// it is drawn by chance, and with none it is the first that a win from the start comes to, or
    /// else the nearest to the start.
    pub fn foothold(
        &self,
        is_wanted: impl Fn(RoomId, Face) -> bool,
        stream: Option<&mut Stream>,
    ) -> Option<(MachineState, Vec3)> {
        let is_fit = |&(room, state, at): &(RoomId, MachineState, Vec3)| {
            state.has_key
                && is_wanted(room, state.down)
                && !state.is_split(self.dungeon())
                && !self.dungeon().pricks(at, -state.down.vector(), 0.3)
        };
        let all = self.graph.nodes.iter();
        let all = all.map(|&it| {
            (
                it.room,
                self.graph.scenes[it.scene].state,
                self.graph.heart(it),
            )
        });
        let found = if let Some(stream) = stream {
            stream
                .pick(&all.filter(is_fit).collect::<Vec<_>>())
                .copied()
        } else {
            let passed = self
                .steps(0, 0)
                .map(|it| (it.after.0, it.after.1, it.hearts[1]));
            passed.chain(all).find(is_fit)
        };
        found.map(|(_, state, at)| (state, at))
    }

    pub(super) fn dungeon(&self) -> &Dungeon {
        &self.graph.surveyor.dungeon
    }

    fn gain(&self, made: &Move) -> Holds {
        let Act::Take(kind, _) = made.errand.act else {
            return 0;
        };
        let [first, second] = self
            .dungeon()
            .design
            .layout
            .quest()
            .map(|it| usize::from(it == kind));
        first | second << 1
    }

    fn steps(&self, node: usize, holds: Holds) -> impl Iterator<Item = PuzzleStep> {
        let mut next = Some((node, holds));
        std::iter::from_fn(move || {
            let (from, holds) = next.take()?;
            let cost = self.costs.get(from)?[holds]?;
            let made = self.graph.moves[from].iter().find(|made| {
                let left = match made.errand.act {
                    Act::Leave => (holds == BOTH).then_some(0),
                    _ => self.costs[made.to][holds | self.gain(made)],
                };
                left.map(|left| left + centimetres(made)) == Some(cost)
            })?;
            next = (made.errand.act != Act::Leave).then(|| (made.to, holds | self.gain(made)));
            Some(self.step(from, made, cost))
        })
    }

    fn step(&self, from: usize, made: &Move, centimetres: u32) -> PuzzleStep {
        let ends = [from, made.to].map(|node| self.graph.nodes[node]);
        let [before, after] = ends.map(|node| (node.room, self.graph.scenes[node.scene].state));
        PuzzleStep {
            errand: made.errand,
            before,
            after,
            hearts: ends.map(|node| self.graph.heart(node)),
            metres: centimetres as f32 / 100.0,
        }
    }

    /// As `Graph::node_at`, among the nodes that are known.
    fn node_at(&self, state: &MachineState, at: Vec3) -> Option<usize> {
        let lattice = &self.graph.surveyor.lattice;
        lattice.points_about(at).into_iter().find_map(|point| {
            let room = lattice.points[point].room;
            let scene = *self
                .graph
                .scene_ids
                .get(&state.watched_from(&self.dungeon().machine, room))?;
            let Rest::Place(place) = self.graph.known_map(scene, room)?.rest(lattice, point) else {
                return None;
            };
            self.graph
                .node_ids
                .get(&Node {
                    scene,
                    room,
                    place: place as usize,
                })
                .copied()
        })
    }
}

impl Ways {
    /// The spot from which an errand of a [`Puzzle`] is done.
    pub fn spot_for(&self, errand: &Errand) -> Option<SpotId> {
        match self.fits[errand.point] {
            Fit::Spot(spot) => Some(spot as usize),
            _ => None,
        }
    }
}

pub(super) fn centimetres(made: &Move) -> u32 {
    (made.metres * 100.0) as u32
}
