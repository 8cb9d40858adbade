mod edges;
mod endurance;
mod eras;
mod game;
mod generated;
mod machine;
mod mechanisms;
mod prefabs;
mod puzzle;
mod quest;
mod random_keys;
mod rules;
mod steps;
mod turntable;
mod wanderers;

use std::sync::{Arc, LazyLock};

use bevy::ecs::{component::Mutable, system::SystemState};
use bevy_rapier3d::prelude::Velocity;
use game::Game;
use tumbletide_assets::Assets;
use tumbletide_dungeon::{
    Design, Dungeon, Face, Lever, RoomId, Settings, Stance,
    generate::{Brief, Kit},
    reachability::{Puzzle, Reachability},
};
use tumbletide_matter::{Pool, physics::STEP_SECONDS};

use super::{
    rehearsal::{SETTLING_SECONDS, run_for, turn},
    snapshot::Snapshot,
    solids::Solids,
    *,
};

static DUNGEON: LazyLock<Arc<Dungeon>> = LazyLock::new(|| Dungeon::built_in("clockwork").into());
static REACHABILITY: LazyLock<Arc<Reachability>> =
    LazyLock::new(|| Arc::new(reachability(&DUNGEON)));

static MACHINE: LazyLock<Arc<Dungeon>> = LazyLock::new(|| Dungeon::alchemist().into());
static PUZZLE: LazyLock<Arc<Puzzle>> = LazyLock::new(|| Puzzle::of(&MACHINE).into());

static KIT: LazyLock<Kit> = LazyLock::new(|| Kit::load(&Assets::built_in()).unwrap());

fn generated(seed: u64, brief: Brief) -> Design {
    KIT.generate(seed.into(), Settings::asking(brief)).unwrap()
}

fn expedition() -> Expedition {
    Expedition::new(DUNGEON.clone(), Settings::default())
}

fn machine() -> Expedition {
    Expedition::new(MACHINE.clone(), Settings::default())
}

/// In the order of the dungeon's list.
fn mover_poses(app: &mut App) -> Vec<Transform> {
    let world = app.world_mut();
    let mut poses = vec![Transform::IDENTITY; DUNGEON.movers.len()];
    for (moving, pose) in world.query::<(&Moving, &Transform)>().iter(world) {
        poses[moving.0] = *pose;
    }
    poses
}
