//! Finds every state and place that play can come to, and the moves between them.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{math::Vec3, platform::collections::HashMap};
use tumbletide_matter::Substance;

use super::{
    room_map::{Rest, RoomMap, RoomSpot},
    surveyor::Surveyor,
};
use crate::{
    Face, RoomId,
    machine::{Bits, Control, Lies, MachineState, Moved},
    plan::PrizeKind,
    reachability::{Settled, Ways},
};

/// The proof gives up on a machine that has more nodes.
pub(super) const MOST_NODES: usize = 1_000_000;
/// What each act is worth, in metres of walking.
const TURN_METRES: f32 = 30.0;
const WAIT_METRES: f32 = 200.0;
const TOUCH_METRES: f32 = 2.0;
/// How far aside sand or water may carry a body in a turn, in steps of the lattice.
const DRIFT_CELLS: i32 = 3;

/// The points are those of what is taken, pulled or worked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Walk,
    /// Call the turn that brings this face down.
    Turn(Face),
    /// Sit out the clock's next turn.
    Wait(Face),
    Pull(Vec3),
    Work(Control, Vec3),
    Take(PrizeKind, Vec3),
    Leave,
}

/// Go to a point of the lattice, where the middle of the body is `at`, and act.
#[derive(Clone, Copy, Debug)]
pub struct Errand {
    pub act: Act,
    pub at: Vec3,
    pub(super) point: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Node {
    /// An index into the graph's scenes.
    pub scene: usize,
    pub room: RoomId,
    pub place: usize,
}

pub(super) struct Move {
    pub errand: Errand,
    pub metres: f32,
    /// An index into the graph's nodes.
    pub to: usize,
}

pub(super) struct Scene {
    pub state: MachineState,
    pub settled: Arc<Settled>,
    pub open: Bits,
    /// For each room, an index into the graph's maps, once it has been needed.
    maps: Vec<Option<usize>>,
}

/// All that has a say in a room's map: the down, the open gates, the tracks that are out, and
/// where the matter lies.
type Looks = (RoomId, Face, Bits, Bits, Lies);

pub(super) struct Graph {
    pub surveyor: Arc<Surveyor>,
    /// What is kept as it was at the start, to find whether a win needs it.
    held: Option<Moved>,
    pub scenes: Vec<Scene>,
    pub scene_ids: HashMap<MachineState, usize>,
    pub nodes: Vec<Node>,
    pub node_ids: HashMap<Node, usize>,
    /// For each node.
    pub moves: Vec<Vec<Move>>,
    maps: Vec<Arc<RoomMap>>,
    map_ids: HashMap<Looks, usize>,
    matter: HashMap<(Face, Lies), Arc<Settled>>,
    /// Where to stand in a place of one map, to come to each rest of another.
    landings: HashMap<(usize, usize, usize, Bits, bool), Arc<[(Rest, RoomSpot)]>>,
}

impl Graph {
    pub fn new(surveyor: Arc<Surveyor>) -> Self {
        Self {
            surveyor,
            held: None,
            scenes: Vec::new(),
            scene_ids: HashMap::new(),
            nodes: Vec::new(),
            node_ids: HashMap::new(),
            moves: Vec::new(),
            maps: Vec::new(),
            map_ids: HashMap::new(),
            matter: HashMap::new(),
            landings: HashMap::new(),
        }
    }

    /// An empty graph in which one kind of thing never moves. It starts with this one's maps.
    pub fn holding(&self, held: Moved) -> Self {
        Self {
            held: Some(held),
            maps: self.maps.clone(),
            map_ids: self.map_ids.clone(),
            landings: self.landings.clone(),
            ..Self::new(self.surveyor.clone())
        }
    }

    /// The first node is the start, unless nobody can stand there. The whole proof also takes in
    /// what luck or a slip could bring about.
    pub fn explore(&mut self) {
        let dungeon = self.surveyor.dungeon.clone();
        // Among mechanisms, nothing can be done without the key.
        let has_key = dungeon.design.layout.has_mechanisms();
        let first = MachineState {
            has_key,
            has_turned: has_key,
            ..MachineState::as_drawn(&dungeon)
        };
        let state = first.settled(&dungeon, None);
        if let Some(point) = self.surveyor.lattice.point_at(dungeon.start()) {
            self.land(&state, Rest::Beyond(point as u32), None);
        }
        self.explore_the_rest();
    }

    pub fn explore_the_rest(&mut self) {
        while self.moves.len() < self.nodes.len().min(MOST_NODES) {
            let node = self.nodes[self.moves.len()];
            let moves = self.moves_from(node);
            self.moves.push(moves);
            if self.held.is_none() {
                self.add_mishaps(node);
            }
        }
    }

    /// The map of a room in a scene, if the graph has needed it.
    pub fn known_map(&self, scene: usize, room: RoomId) -> Option<&RoomMap> {
        Some(&self.maps[self.scenes[scene].maps[room.0]?])
    }

    pub fn heart(&self, node: Node) -> Vec3 {
        self.heart_spot(node).at
    }

    fn heart_spot(&self, node: Node) -> RoomSpot {
        let map = self.known_map(node.scene, node.room);
        map.expect("a node is made from a map").places[node.place].heart
    }

    pub fn state(&self, node: usize) -> MachineState {
        self.scenes[self.nodes[node].scene].state
    }

    /// Whether a node's place is the largest of its room.
    pub fn is_main(&self, node: usize) -> bool {
        let Node { scene, room, place } = self.nodes[node];
        (self.known_map(scene, room)).is_some_and(|map| map.main == Some(place))
    }

    /// The node that a body at a point comes to rest in. One that is by a wall is between the
    /// lattice's points, so the points around it are tried too.
    pub fn node_at(&mut self, state: &MachineState, at: Vec3) -> Option<usize> {
        let points = self.surveyor.lattice.points_about(at);
        (points.into_iter()).find_map(|point| self.land(state, Rest::Beyond(point as u32), None))
    }

    pub fn main_node(&mut self, state: &MachineState, room: RoomId) -> Option<usize> {
        let scene = self.scene(state);
        let map = self.map(scene, room);
        let place = self.maps[map].main?;
        Some(self.node(Node { scene, room, place }))
    }

    /// The map of all its rooms in one state.
    pub fn ways(&self, state: &MachineState) -> Option<Ways> {
        let scene = &self.scenes[*self.scene_ids.get(state)?];
        let barriers = self.surveyor.barriers(scene.open, state);
        Some((self.surveyor).map(state.down, &scene.settled, &barriers, None))
    }

    pub fn moves_from(&mut self, node: Node) -> Vec<Move> {
        let (dungeon, state) = (self.surveyor.dungeon.clone(), self.scenes[node.scene].state);
        let map_id = self.map(node.scene, node.room);
        let map = self.maps[map_id].clone();
        let place = &map.places[node.place];
        let mut found = Vec::new();
        for &rest in &place.walks {
            let to = self.land(&state, rest, Some(node.room));
            let to = to.filter(|&to| self.nodes[to] != node);
            found.extend(to.map(|to| (Act::Walk, place.spots[0], to)));
        }
        for &(act, spot) in &place.acts {
            let after = match act {
                Act::Pull(_) => Some(MachineState {
                    lever: state.lever.pulled(),
                    ..state
                }),
                Act::Take(PrizeKind::Key, _) => Some(MachineState {
                    has_key: true,
                    has_turned: true,
                    ..state
                }),
                Act::Work(control, _) => (state.worked(&dungeon.machine, control).ok())
                    .filter(|&it| it.watched_from(&dungeon.machine, node.room) == it),
                _ => Some(state),
            };
            let here = Rest::Beyond(spot.point as u32);
            let to = after.and_then(|it| self.land(&it.settled(&dungeon, self.held), here, None));
            found.extend(to.map(|to| (act, spot, to)));
        }
        for down in state
            .next_downs()
            .into_iter()
            .take(1 + usize::from(state.has_key))
        {
            let act = if state.has_key {
                Act::Turn(down)
            } else {
                Act::Wait(down)
            };
            let after = MachineState {
                down,
                has_turned: true,
                ..state
            }
            .settled(&dungeon, self.held);
            for &(rest, spot) in &*self.landings(node, &after) {
                found.extend(
                    self.land(&after, rest, Some(node.room))
                        .map(|to| (act, spot, to)),
                );
            }
        }
        let mut moves: Vec<Move> = Vec::new();
        for (act, spot, to) in found {
            let (RoomSpot { at, point, .. }, effort) = match act {
                Act::Walk => (self.heart_spot(self.nodes[to]), 0.5),
                Act::Turn(_) => (spot, TURN_METRES),
                Act::Wait(_) => (spot, WAIT_METRES),
                _ => (spot, TOUCH_METRES),
            };
            if !moves.iter().any(|it| it.to == to && it.errand.act == act) {
                moves.push(Move {
                    errand: Errand { act, at, point },
                    metres: effort + place.heart.at.distance(at),
                    to,
                });
            }
        }
        moves
    }

    /// Adds what no plan counts on, but play may bring about: a lucky jump to any place in the
    /// same air, and a pour that is cut short.
    fn add_mishaps(&mut self, node: Node) {
        let map_id = self.map(node.scene, node.room);
        let map = self.maps[map_id].clone();
        let here = &map.places[node.place];
        for place in (0..map.places.len()).filter(|&it| map.places[it].air == here.air) {
            self.node(Node { place, ..node });
        }
        let (dungeon, state) = (self.surveyor.dungeon.clone(), self.scenes[node.scene].state);
        for (index, gate) in dungeon.machine.gates.iter().enumerate() {
            let mut split = state;
            for lies in split.lies.iter_mut() {
                lies.take_if(|room| state.sluices.has(index) && gate.rooms.contains(room));
            }
            if split != state {
                let here = Rest::Beyond(here.spots[0].point as u32);
                self.land(&split.settled(&dungeon, None), here, None);
            }
        }
    }

    /// The spots to call a turn from: one for each rest that it is sure to lead to, even from a
    /// step aside, and on firm ground where there is any. A place that is too small for that gives its best.
    fn landings(&mut self, node: Node, after: &MachineState) -> Arc<[(Rest, RoomSpot)]> {
        let (surveyor, state) = (self.surveyor.clone(), self.scenes[node.scene].state);
        let next = self.scene(after);
        let [from, to] = [node.scene, next].map(|scene| self.map(scene, node.room));
        let (place, map) = (&self.maps[from].places[node.place], &self.maps[to]);
        let (dungeon, lattice) = (&surveyor.dungeon, &surveyor.lattice);
        // Sand or water that moves underfoot carries a body further aside, so a wide margin is best.
        let is_carried = [node.scene, next].map(|it| self.scenes[it].settled.is_in(node.room));
        let drift = if is_carried.contains(&true) {
            DRIFT_CELLS
        } else {
            1
        };
        let find = || {
            let mut best: BTreeMap<Rest, ((usize, bool, usize, u32), RoomSpot)> = BTreeMap::new();
            let is_fit = |spot: &&RoomSpot| {
                !spot.is_prickly
                    && !dungeon.machine.is_swept(state.caught, spot.at)
                    && (state.has_turned || dungeon.is_well_inside(spot.at))
            };
            for &spot in place.spots.iter().filter(is_fit) {
                let rest = map.rest(lattice, spot.point);
                let kind = |rest| {
                    if let Rest::Beyond(_) = rest {
                        Rest::Beyond(0)
                    } else {
                        rest
                    }
                };
                let strays = |cells: i32| {
                    let around =
                        Face::each().filter(|it| it.vector().dot(state.down.vector()) == 0.0);
                    let aside = around.filter_map(|it| {
                        lattice.beside(spot.point, it.vector().as_ivec3() * cells)
                    });
                    let is_astray = |&it: &usize| {
                        lattice.points[it].room != node.room
                            || kind(map.rest(lattice, it)) != kind(rest)
                    };
                    aside.filter(is_astray).count()
                };
                let risk = strays(1) + 10 * usize::from(map.is_prickly(lattice, spot.point));
                let effort = u32::from(spot.exposure) * 10
                    + (spot.at.distance(place.heart.at) * 10.0) as u32;
                let cost = (risk, spot.is_loose, (2..=drift).map(strays).sum(), effort);
                if rest != Rest::Nowhere && best.get(&kind(rest)).is_none_or(|it| cost < it.0) {
                    best.insert(kind(rest), (cost, spot));
                }
            }
            let least = best.values().map(|it| it.0.0).min().unwrap_or(0);
            let sure = best.into_values().filter(|it| it.0.0 == least);
            sure.map(|(_, spot)| (map.rest(lattice, spot.point), spot))
                .collect()
        };
        let key = (from, node.place, to, state.caught, state.has_turned);
        self.landings.entry(key).or_insert_with(find).clone()
    }

    /// The node that a body comes to. `room` is that of the map that gave `rest`.
    fn land(
        &mut self,
        state: &MachineState,
        mut rest: Rest,
        mut room: Option<RoomId>,
    ) -> Option<usize> {
        let surveyor = self.surveyor.clone();
        let scene = self.scene(state);
        let place = loop {
            match rest {
                Rest::Nowhere => return None,
                Rest::Place(place) => break place as usize,
                Rest::Beyond(point) => {
                    let next = *room.insert(surveyor.lattice.points[point as usize].room);
                    let map = self.map(scene, next);
                    rest = self.maps[map].rest(&surveyor.lattice, point as usize);
                }
            }
        };
        let room = room?;
        let map = self.map(scene, room);
        match state.watched_from(&surveyor.dungeon.machine, room) {
            shut if shut == *state => Some(self.node(Node { scene, room, place })),
            shut => {
                let point = self.maps[map].places[place].spots[0].point;
                self.land(&shut, Rest::Beyond(point as u32), None)
            }
        }
    }

    fn node(&mut self, node: Node) -> usize {
        *self.node_ids.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    fn scene(&mut self, state: &MachineState) -> usize {
        let (surveyor, dungeon) = (&self.surveyor, &self.surveyor.dungeon);
        *self.scene_ids.entry(*state).or_insert_with(|| {
            let lies = state
                .lies
                .map(|lies| lies.filter(|&room| surveyor.maps(room)));
            let settled = (self.matter.entry((state.down, state.lies)))
                .or_insert_with(|| Settled::lying(dungeon, state.down, &lies).into());
            let mut sunk = dungeon.machine.sunk(settled);
            // A plate stays as it was at the start, if what weighs on it does.
            for &material in Substance::ALL
                .iter()
                .filter(|&&it| self.held == Some(Moved::of(it)))
            {
                let first = MachineState::as_drawn(dungeon);
                let was =
                    dungeon
                        .machine
                        .sunk(&Settled::lying(dungeon, first.down, &first.lies[..]));
                for (index, plate) in dungeon.machine.plates.iter().enumerate() {
                    if dungeon.matter_in(plate.room).any(|it| it == material) {
                        sunk.set(index, was.has(index));
                    }
                }
            }
            self.scenes.push(Scene {
                state: *state,
                settled: settled.clone(),
                open: state.open_gates(&dungeon.machine, sunk),
                maps: vec![None; dungeon.rooms.len()],
            });
            self.scenes.len() - 1
        })
    }

    fn map(&mut self, scene: usize, room: RoomId) -> usize {
        let (surveyor, scene) = (&self.surveyor, &mut self.scenes[scene]);
        if let Some(known) = scene.maps[room.0] {
            return known;
        }
        let (dungeon, state) = (&surveyor.dungeon, scene.state);
        let [min, max] = surveyor.surroundings(room);
        let is_near = |[low, high]: [Vec3; 2]| low.cmplt(max).all() && high.cmpgt(min).all();
        let gates = Bits::of(&dungeon.machine.gates, |_, it| {
            !it.barred && is_near(it.corners())
        });
        let tracks = Bits::of(&dungeon.machine.tracks, |_, it| {
            it.sweep.is_some_and(is_near)
        });
        let lies = (state.lies).map(|lies| lies.filter(|it| is_near(dungeon.rooms[it.0].bounds())));
        let looks = (
            room,
            state.down,
            scene.open.and(gates),
            state.out.and(tracks),
            lies.into_iter().collect(),
        );
        let id = *self.map_ids.entry(looks).or_insert_with(|| {
            let barriers = surveyor.barriers(scene.open, &state);
            let ways = surveyor.map(state.down, &scene.settled, &barriers, Some(room));
            self.maps
                .push(RoomMap::of(surveyor, room, &ways, &barriers).into());
            self.maps.len() - 1
        });
        *scene.maps[room.0].insert(id)
    }
}
