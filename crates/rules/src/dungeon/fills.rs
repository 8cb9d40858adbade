//! Makes a pool of sand or water for each fill of a dungeon: as it is drawn, or as it lies at rest.

use bevy::prelude::*;
use tumbletide_dungeon::{Dungeon, RoomId, Settings, Stance, reachability::Settled};
use tumbletide_matter::{Cave, Pool, Substance};

use crate::OfVisit;

/// On the [`Pool`] of one of the dungeon's fills.
#[derive(Component, Clone, Copy)]
#[require(OfVisit)]
pub struct FillIndex {
    pub fill: usize,
    pub material: Substance,
}

/// Where matter comes to rest in the present stance.
#[derive(Resource)]
pub(super) struct RestingMatter {
    pub stance: Stance,
    pub settled: Settled,
}

impl RestingMatter {
    pub fn of(dungeon: &Dungeon, stance: Stance) -> Self {
        Self {
            stance,
            settled: Settled::of(dungeon, stance),
        }
    }

    pub fn matter(
        &self,
        dungeon: &Dungeon,
        walls: &Cave,
        fill: usize,
        settings: &Settings,
    ) -> Pool {
        let normal = self.settled.normal_in(dungeon.fills[fill].0);
        laid(
            dungeon,
            walls,
            (fill, dungeon.fills[fill].0),
            settings,
            normal.unwrap_or(self.stance.up()),
        )
    }
}

/// A fill's pool, laid in the lowest part of a room under a plane with this `normal`.
pub(super) fn laid(
    dungeon: &Dungeon,
    walls: &Cave,
    (index, room): (usize, RoomId),
    settings: &Settings,
    normal: Vec3,
) -> Pool {
    let (_, fill) = &dungeon.fills[index];
    let room = &dungeon.rooms[room.0];
    let count = as_drawn(dungeon, index).points(walls).len() as f32 * settings.share_of(fill);
    let mut matter = Pool::default();
    matter.fill(walls, fill.material, room.bounds(), |point| {
        room.contains(point)
    });
    matter.keep_lowest(walls, count as usize, normal);
    matter.scale_friction(settings.friction_percent.0 / 100.0);
    matter
}

pub(super) fn as_drawn(dungeon: &Dungeon, index: usize) -> Pool {
    let (mut matter, (_, fill)) = (Pool::default(), &dungeon.fills[index]);
    matter.fill(
        &dungeon.walls,
        fill.material,
        fill.corners.map(|corner| *corner),
        |_| true,
    );
    matter
}
