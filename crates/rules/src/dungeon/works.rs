//! A machine's moving parts in play: it reads where things lie, and works the gates and catches.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use tumbletide_dungeon::{
    Dungeon, RoomId,
    machine::{Bits, MachineState, SINKING_METRES},
    stature::{HALF_SPINE, RADIUS, REACH},
    verify::Standing,
};
use tumbletide_matter::{
    Cave, Pool,
    physics::{EARTH_GRAVITY, STEP_SECONDS, register_new_bodies},
};

use super::{
    Clockwork, Controls, CurrentDungeon, DungeonInventory, FillIndex, Focus, Happening, Moving,
    Phase, Player, Walker, solids::SOLID,
};
use crate::OfVisit;

const LOOK_EVERY_STEPS: u32 = 6;
/// A pool is in a room once this share of it is. One particle in `SAMPLED` is counted.
const GATHERED_SHARE: f32 = 0.85;
const SAMPLED: usize = 23;
/// The weight of `SINKING_METRES` of water on a plate of 9 m².
const SINKING_NEWTONS: f32 = SINKING_METRES * 9.0 * 1000.0 * EARTH_GRAVITY;
/// How much of the gap to its present load a plate closes at each look. A wave does not trip it.
const PLATE_EASING: f32 = 0.25;
const GATE_SECONDS: f32 = 0.6;
/// A mover is at an end of its travel within this share of the way.
const END_SHARE: f32 = 0.06;
/// How long a sluice is left in the dark before the witches shut it.
const DARK_SECONDS: f32 = 2.5;

#[derive(Resource, Clone)]
pub struct Works {
    /// How things lie now, which may not be at rest.
    pub state: MachineState,
    /// For each plate, its load as a share of what sinks it.
    pub loads: Vec<f32>,
    /// For each gate, from 0, shut, to 1, wide open.
    pub openness: Vec<f32>,
    pub open: Bits,
    /// The sluices that sand or water is running through.
    pub pouring: Bits,
    /// The rooms of the mechanisms that are too far off to be simulated.
    pub(super) asleep: BTreeSet<RoomId>,
    /// The open sluices that have done their work. Their shutting is news only the first time.
    spent: Bits,
    has_told_of_witches: bool,
    /// Whether a mover is between the ends of its track.
    is_rolling: bool,
    dark_seconds: f32,
    steps: u32,
}

/// The collider of a gate, with its index.
#[derive(Component)]
#[require(OfVisit)]
pub(super) struct Grille(usize);

impl Works {
    /// With every gate shut. It sets `walls` to match.
    pub(super) fn shut(dungeon: &Dungeon, state: &MachineState, walls: &mut Cave) -> Self {
        let machine = &dungeon.machine;
        for gate in &machine.gates {
            gate.set(walls, false);
        }
        Self {
            state: *state,
            // Until they are weighed, so that a hatch under water does not begin by opening.
            loads: (machine.plates.iter())
                .map(|it| 2.0 * f32::from(it.is_gate))
                .collect(),
            openness: vec![0.0; machine.gates.len()],
            open: Bits::default(),
            pouring: Bits::default(),
            asleep: (dungeon.design.layout.mechanisms.iter())
                .flat_map(|it| dungeon.design.rooms_of(it).map(RoomId))
                .collect(),
            spent: Bits::default(),
            has_told_of_witches: false,
            is_rolling: false,
            dark_seconds: 0.0,
            steps: 0,
        }
    }

    pub(super) fn is_asleep(&self, room: RoomId) -> bool {
        self.asleep.contains(&room)
    }

    pub fn sunk(&self) -> Bits {
        Bits::of(&self.loads, |_, &load| load >= 1.0)
    }

    /// How things will stand for a player in a room, once all is at rest, as the mechanisms declare it.
    pub fn standing(
        &self,
        dungeon: &Dungeon,
        room: RoomId,
        inventory: &DungeonInventory,
    ) -> Standing {
        let state = self
            .state
            .watched_from(&dungeon.machine, room)
            .settled(dungeon, None);
        Standing {
            room,
            down: state.down,
            facts: dungeon.facts_in(state),
            has_key: state.has_key,
            has_prize: inventory.holds(dungeon) == [true; 2],
        }
    }

    /// Whether a mover has yet to come to the end of its track.
    pub(super) fn is_mover_due(&self, dungeon: &Dungeon) -> bool {
        self.is_rolling || self.state.out != self.state.settled(dungeon, None).out
    }

    /// Whether all has rolled and poured that will.
    pub fn is_at_rest(&self, dungeon: &Dungeon) -> bool {
        // The flow at a sluice dies down for moments in the middle of a pour.
        let is_half_poured = self.state.is_split(dungeon) && self.state.sluices != Bits::default();
        !self.is_rolling
            && !is_half_poured
            && self.pouring == Bits::default()
            && self.state == self.state.settled(dungeon, None)
    }
}

pub(super) fn spawn_gates(world: &mut World, dungeon: &Dungeon) {
    for (index, gate) in dungeon.machine.gates.iter().enumerate() {
        let (half, pose) = (gate.half_size(), Transform::from_translation(gate.middle));
        let collider = Collider::cuboid(half.x, half.y, half.z);
        world.spawn((
            Grille(index),
            collider,
            SOLID,
            pose,
            GlobalTransform::from(pose),
        ));
        register_new_bodies(world);
    }
}

pub(super) fn read_movers(
    (dungeon, clockwork): (Res<CurrentDungeon>, Res<Clockwork>),
    movers: Query<(&Moving, &Transform)>,
    mut works: ResMut<Works>,
    mut news: MessageWriter<Happening>,
) {
    let (machine, works) = (&dungeon.machine, &mut *works);
    let state = &mut works.state;
    (state.down, state.lever) = (clockwork.stance.down, clockwork.lever);
    (state.has_turned, state.has_key) = (!clockwork.is_secret(), clockwork.has_key);
    works.is_rolling = false;
    for (moving, pose) in &movers {
        let Some(index) = machine.track_of(moving.0) else {
            continue;
        };
        let track = &machine.tracks[index];
        if works.asleep.contains(&dungeon.movers[moving.0].room) {
            let is_out = state.caught.has(index) || track.falls_out(state.down) == Some(true);
            state.out.set(index, is_out);
            continue;
        }
        let [home, out] = track.ends();
        let share = (pose.transform_point(track.middle) - home).dot(out - home)
            / home.distance_squared(out);
        state
            .out
            .set(index, share > 1.0 - END_SHARE || state.caught.has(index));
        works.is_rolling |= (END_SHARE..=1.0 - END_SHARE).contains(&share);
    }
    let caught = state.caught.or(machine.locked(state.out));
    if std::mem::replace(&mut state.caught, caught) != caught {
        news.write(Happening::Locked);
    }
}

pub(super) fn read_matter(
    (dungeon, walls): (Res<CurrentDungeon>, Res<Cave>),
    pools: Query<(&FillIndex, &Pool)>,
    mut works: ResMut<Works>,
) {
    works.steps += 1;
    if works.steps % LOOK_EVERY_STEPS != 1 {
        return;
    }
    let (machine, works) = (&dungeon.machine, &mut *works);
    for (plate, load) in machine.plates.iter().zip(&mut works.loads) {
        if works.asleep.contains(&plate.room) {
            let is_laden =
                plate.on == works.state.down && works.state.lies.contains(&Some(plate.room));
            *load = 2.0 * f32::from(is_laden);
            continue;
        }
        let [corner, opposite] = plate.corners();
        let own = pools
            .iter()
            .filter(|it| works.state.lies[it.0.fill].is_none_or(|room| room == plate.room));
        let force: Vec3 = own
            .map(|(_, pool)| pool.force_on(&walls, corner, opposite))
            .sum();
        *load = load.lerp(
            (force.dot(plate.on.vector()) / SINKING_NEWTONS).min(2.0),
            PLATE_EASING,
        );
    }
    works.pouring = Bits::of(&machine.gates, |index, gate| {
        let is_running = |pool: &Pool| {
            pool.fullness_at(&walls, gate.middle) > 0.15
                && pool.flow_at(&walls, gate.middle).length() > 0.5
        };
        works.state.sluices.has(index) && pools.iter().any(|(_, pool)| is_running(pool))
    });
    works.spent = works.spent.or(works.pouring).and(works.state.sluices);
    let open = works
        .state
        .sluices
        .iter()
        .filter_map(|it| machine.gates.get(it));
    let drained: Vec<_> = open.flat_map(|sluice| sluice.rooms).collect();
    for (fill, pool) in pools
        .iter()
        .filter(|it| !it.1.is_asleep() && !it.1.is_empty())
    {
        // Only an open sluice can move it. Otherwise what spills into a doorway would count as a pour.
        let lies = &mut works.state.lies[fill.fill];
        if lies.map_or(!drained.is_empty(), |room| drained.contains(&room)) {
            *lies = room_of(&dungeon, pool, &walls);
        }
    }
}

/// The room that holds nearly all of a pool, if one does.
fn room_of(dungeon: &Dungeon, pool: &Pool, walls: &Cave) -> Option<RoomId> {
    let points = pool.points(walls).step_by(SAMPLED);
    let mut rooms: Vec<_> = points.filter_map(|point| dungeon.room_at(point)).collect();
    rooms.sort_unstable();
    let most = rooms.chunk_by(|a, b| a == b).max_by_key(|run| run.len())?;
    (most.len() as f32 >= GATHERED_SHARE * rooms.len() as f32).then_some(most[0])
}

pub(super) fn work_handles(
    (dungeon, focus): (Res<CurrentDungeon>, Res<Focus>),
    controls: Single<&Controls, With<Player>>,
    mut works: ResMut<Works>,
    mut news: MessageWriter<Happening>,
) {
    if let (Focus::Control(control), true) = (*focus, controls.interact) {
        news.write(match works.state.worked(&dungeon.machine, control) {
            Ok(state) => {
                works.state = state;
                Happening::Worked(control)
            }
            Err(_) => Happening::Refused,
        });
    }
}

/// The witches shut a sluice that is out of the lantern's reach, so nothing pours unseen.
pub(super) fn shut_dark_sluices(
    (dungeon, clockwork): (Res<CurrentDungeon>, Res<Clockwork>),
    player: Single<&Transform, With<Player>>,
    mut works: ResMut<Works>,
    mut news: MessageWriter<Happening>,
) {
    let Some(room) = dungeon.room_at(player.translation) else {
        return;
    };
    let watched = works.state.watched_from(&dungeon.machine, room);
    // Only their own handles count. The next room's wheel must not keep them open through a turn.
    let mut handles = (dungeon.machine.controls())
        .filter(|it| works.state.is_thrown(it.0) && !watched.is_thrown(it.0));
    let is_at_hand = handles.any(|it| it.1.at.distance(player.translation) < 1.5 * REACH);
    let is_dark = watched != works.state && !is_at_hand;
    works.dark_seconds = (works.dark_seconds + STEP_SECONDS) * f32::from(is_dark);
    let is_due = works.dark_seconds > DARK_SECONDS && works.pouring == Bits::default();
    if is_dark && (is_due || !clockwork.is_resting()) {
        let is_first = !std::mem::replace(&mut works.has_told_of_witches, true);
        if is_first || !watched.sluices.or(works.spent).holds(works.state.sluices) {
            news.write(Happening::WitchesShut);
        }
        works.state = watched;
    }
}

pub(super) fn drive_gates(
    (dungeon, clockwork): (Res<CurrentDungeon>, Res<Clockwork>),
    (mut works, mut walls): (ResMut<Works>, ResMut<Cave>),
    walkers: Query<&Transform, With<Walker>>,
    mut grilles: Query<(&Grille, &mut CollisionGroups)>,
    mut news: MessageWriter<Happening>,
) {
    let is_turning = matches!(clockwork.phase, Phase::Turning { .. });
    let wanted = works.state.open_gates(&dungeon.machine, works.sunk());
    for (index, gate) in dungeon.machine.gates.iter().enumerate() {
        let [min, max] = gate.corners();
        let is_in_way = |pose: &Transform| {
            let spine = [-HALF_SPINE, HALF_SPINE].map(|end| pose.translation + pose.up() * end);
            spine
                .iter()
                .any(|end| end.clamp(min, max).distance(*end) < RADIUS)
        };
        let was_open = works.open.has(index);
        let is_open = wanted.has(index) && (gate.floors.is_empty() || !is_turning)
            || was_open && !gate.is_sluice() && walkers.iter().any(is_in_way);
        if is_open != was_open {
            works.open.set(index, is_open);
            if gate.is_sluice() {
                gate.set(&mut walls, is_open);
            }
            news.write_batch(
                (!works.is_asleep(gate.rooms[0])).then_some(Happening::GateMoved(index)),
            );
        }
        let change = STEP_SECONDS / GATE_SECONDS * if is_open { 1.0 } else { -1.0 };
        works.openness[index] = (works.openness[index] + change).clamp(0.0, 1.0);
    }
    for (&Grille(index), mut groups) in &mut grilles {
        let is_passed = works.open.has(index) && works.openness[index] > 0.4;
        groups.set_if_neq(if is_passed && !dungeon.machine.gates[index].barred {
            CollisionGroups::new(Group::NONE, Group::NONE)
        } else {
            SOLID
        });
    }
}

/// A mover that is caught, or asleep, becomes part of the rock.
pub(super) fn drive_catches(
    (dungeon, works): (Res<CurrentDungeon>, Res<Works>),
    mut movers: Query<(&Moving, &mut RigidBody, &mut Velocity, &mut Sleeping)>,
) {
    for (moving, mut body, mut velocity, mut sleeping) in &mut movers {
        let is_caught = (dungeon.machine.track_of(moving.0))
            .is_some_and(|it| works.state.caught.has(it))
            || works.is_asleep(dungeon.movers[moving.0].room);
        if body.set_if_neq(if is_caught {
            RigidBody::Fixed
        } else {
            RigidBody::Dynamic
        }) {
            (*velocity, sleeping.sleeping) = (Velocity::default(), false);
        }
    }
}
