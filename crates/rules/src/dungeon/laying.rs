//! Lays a machine in a given state, as if play had brought it there.

use std::sync::Arc;

use bevy::prelude::*;
use tumbletide_dungeon::{
    Face, Lever, RoomId, Stance, machine::MachineState, plan::PrizeKind, reachability::Guide,
    verify::way_to,
};
use tumbletide_matter::{
    Pool,
    physics::{EARTH_GRAVITY, Gravity},
};

use super::{
    Clockwork, CurrentDungeon, Expedition, FillIndex, Moving, Walker, Works, fills::laid,
    snapshot::Snapshot,
};

impl Expedition {
    /// Begins a dungeon of mechanisms as it stands when play first comes to a room, with a face down.
    pub fn beginning_among_mechanisms(self, room: RoomId, down: Face) -> Option<Self> {
        let dungeon = &self.dungeon;
        let installation = dungeon.design.installation_of(room)?;
        let state = dungeon.state_of(down, &way_to(&dungeon.design, room, down)?.facts);
        let middle = Guide::of(dungeon, vec![installation]).heart(state, room)?;
        Some(self.beginning_in(state, middle))
    }

    /// Begins a machine in a state, with the middle of the player's body at a point.
    pub fn beginning_in(mut self, state: MachineState, middle: Vec3) -> Self {
        if state.has_key {
            let mut prizes = self.dungeon.prizes.iter();
            self.inventory
                .taken
                .extend(prizes.position(|it| it.0.kind == PrizeKind::Key));
            self.inventory.prizes.insert(PrizeKind::Key);
        }
        let mut app = self.empty_app();
        lay(app.world_mut(), &state);
        let mut snapshot = Snapshot::take(app.world_mut());
        let pose = Transform::from_translation(middle).with_rotation(snapshot.clockwork.frame());
        snapshot.player = Some((pose, Walker::default()));
        Self {
            outset: Some(Arc::new(snapshot)),
            ..self
        }
    }
}

pub(super) fn lay(world: &mut World, state: &MachineState) {
    let (dungeon, up) = (
        world.resource::<CurrentDungeon>().0.clone(),
        -state.down.vector(),
    );
    let axis = match state.down {
        Face::PlusX | Face::MinusX => Lever::Up,
        Face::PlusZ | Face::MinusZ => Lever::Down,
        Face::PlusY | Face::MinusY => state.lever,
    };
    world.insert_resource(Clockwork {
        stance: Stance {
            down: state.down,
            came_from: state.has_turned.then(|| state.next_downs()[1]),
        },
        lever: state.lever,
        axis,
        turns: u32::from(state.has_turned),
        turned: Quat::from_rotation_arc(Vec3::Y, up),
        has_key: state.has_key,
        ..default()
    });
    world.insert_resource(Gravity(-up * EARTH_GRAVITY));
    for (moving, mut pose) in world.query::<(&Moving, &mut Transform)>().iter_mut(world) {
        if let Some(index) = dungeon.machine.track_of(moving.0) {
            *pose = Transform::from_isometry(
                dungeon.machine.tracks[index].poses[usize::from(state.out.has(index))],
            );
        }
    }
    lay_matter(world, *state);
}

/// Sets the works, and lays each pool level in its room. One that is split goes back to its first.
pub(super) fn lay_matter(world: &mut World, mut state: MachineState) {
    let (dungeon, settings) = (
        world.resource::<CurrentDungeon>().0.clone(),
        *world.resource(),
    );
    for (lies, (home, _)) in state.lies.iter_mut().zip(&dungeon.fills) {
        lies.get_or_insert(*home);
    }
    let mut walls = dungeon.walls.clone();
    world.insert_resource(Works::shut(&dungeon, &state, &mut walls));
    for (pool, mut matter) in world.query::<(&FillIndex, &mut Pool)>().iter_mut(world) {
        // A mechanism lays its pools as it wakes, and a charmed pool has a vessel of its own.
        if dungeon.design.layout.has_mechanisms() {
            *matter = Pool::default();
        } else if let (Some(room), None) = (state.lies[pool.fill], dungeon.fills[pool.fill].1.charm)
        {
            *matter = laid(
                &dungeon,
                &walls,
                (pool.fill, room),
                &settings,
                -state.down.vector(),
            );
        }
    }
    world.insert_resource(walls);
}
