//! Doors, which open for whoever walks up with their key.

use bevy::prelude::*;
use tumbletide_island::{Door, KeyId, hexes::centre};

use super::{
    Happening, IslandInventory, Player, Position, Riding, Spent, passages::across, physics,
};

const UNLOCK_METRES: f32 = 3.4;
const HALF_THICKNESS_METRES: f32 = 0.4;

/// A door that is still shut.
#[derive(Component, Clone, Copy)]
pub struct Gate {
    /// The door's index in the island's list.
    pub door: usize,
    pub key: KeyId,
    pub at: Vec2,
    /// Across the opening.
    pub along: Vec2,
}

impl Gate {
    pub fn of(index: usize, door: Door) -> Self {
        let [near, far] = door.between.map(centre);
        Self {
            door: index,
            key: door.key,
            at: near.midpoint(far),
            along: (far - near).normalize().perp(),
        }
    }

    pub fn is_in_reach(self, player: Vec2) -> bool {
        self.at.distance(player) < UNLOCK_METRES
    }

    pub(super) fn collider(self) -> impl Bundle {
        physics::solid(&[across(self.at, self.along.perp(), HALF_THICKNESS_METRES)])
    }
}

pub(super) fn unlock(
    mut commands: Commands,
    inventory: Res<IslandInventory>,
    player: Single<&Position, (With<Player>, Without<Riding>)>,
    gates: Query<(Entity, &Gate)>,
    mut spent: ResMut<Spent>,
    mut news: MessageWriter<Happening>,
) {
    for (entity, gate) in &gates {
        if gate.is_in_reach(player.now) && inventory.keys.contains(&gate.key) {
            commands.entity(entity).despawn();
            spent.doors.insert(gate.door);
            news.write(Happening::DoorOpened(gate.at, gate.key));
        }
    }
}
