//! In a dungeon of prefabs, only the sand and water that are near the player are simulated.
//!
//! A far pool is dormant, and has no particles. When the player comes near, the pool is laid where
//! the last turn would have left it. Until then, its shutters are set as if it lay there.

use std::collections::BTreeMap;

use bevy::prelude::*;
use tumbletide_dungeon::{Dungeon, RoomId, Settings};
use tumbletide_matter::{Cave, Pool};

use super::{Clockwork, CurrentDungeon, FillIndex, Player, fills::RestingMatter};

/// A pool wakes within the first distance of the player, and stays awake within the second. Each
/// step is from room to hall or from hall to room. The gap keeps a pool from flickering.
const WAKING_STEPS: usize = 3;
const KEEPING_STEPS: usize = 4;

/// On a pool that may lie dormant: how many steps it is from each room and hall about it.
#[derive(Component)]
pub(super) struct Vicinity(BTreeMap<RoomId, usize>);

/// The room that a viewer is looking into. It stands in for the player's room when nobody is
/// inside.
#[derive(Resource)]
pub(super) struct Watched(pub RoomId);

impl Vicinity {
    pub fn of(dungeon: &Dungeon, rooms: Vec<RoomId>) -> Self {
        let (mut steps, mut ring) = (BTreeMap::new(), rooms);
        for step in 0..=KEEPING_STEPS {
            ring.retain(|&room| *steps.entry(room).or_insert(step) == step);
            if step < KEEPING_STEPS {
                ring = ring
                    .iter()
                    .flat_map(|&room| dungeon.neighbours(room))
                    .collect();
            }
        }
        Self(steps)
    }

    pub fn wakes_for(&self, room: RoomId) -> bool {
        self.0
            .get(&room)
            .is_some_and(|&steps| steps <= WAKING_STEPS)
    }

    pub fn keeps_for(&self, room: RoomId) -> bool {
        self.0.contains_key(&room)
    }
}

pub(super) fn tend(
    (dungeon, clockwork, walls, settings): (
        Res<CurrentDungeon>,
        Res<Clockwork>,
        Res<Cave>,
        Res<Settings>,
    ),
    mut resting: ResMut<RestingMatter>,
    (player, watched): (
        Option<Single<&Transform, With<Player>>>,
        Option<Res<Watched>>,
    ),
    mut pools: Query<(&FillIndex, &Vicinity, &mut Pool)>,
) {
    if resting.stance != clockwork.stance && !pools.is_empty() {
        *resting = RestingMatter::of(&dungeon, clockwork.stance);
    }
    let entered = player.and_then(|pose| dungeon.room_at(pose.translation));
    let Some(room) = entered.or(watched.map(|watched| watched.0)) else {
        return;
    };
    for (pool, vicinity, mut matter) in &mut pools {
        if matter.is_empty() && vicinity.wakes_for(room) {
            *matter = resting.matter(&dungeon, &walls, pool.fill, &settings);
        } else if !matter.is_empty() && !vicinity.keeps_for(room) {
            *matter = Pool::default();
        }
    }
}
