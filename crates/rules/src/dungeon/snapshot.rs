//! The whole dungeon at one moment. Death returns the player to the end of the last turn.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use tumbletide_matter::{Cave, Charm, Pool, physics::Gravity};

use super::{
    Clockwork, Controls, CurrentDungeon, DungeonInventory, FillIndex, Gait, Gecko, Happening,
    Health, Moving, Player, Rounds, Walker, Works, shutters::Shutters,
};

pub(super) struct Snapshot {
    pub clockwork: Clockwork,
    gravity: Gravity,
    rounds: Rounds,
    shutters: Shutters,
    works: Works,
    walls: Cave,
    inventory: DungeonInventory,
    /// Pools and movers are keyed by their indices in the dungeon's lists.
    pools: BTreeMap<usize, (Pool, Option<Charm>)>,
    movers: BTreeMap<usize, (Transform, Velocity)>,
    pub player: Option<(Transform, Walker)>,
}

#[derive(Resource)]
pub(super) struct Checkpoint {
    pub snapshot: Snapshot,
    /// The moment before each turn that the player called, the latest last.
    pub before_turns: Vec<Snapshot>,
    pub deaths: u32,
}

impl Checkpoint {
    pub fn new(snapshot: Snapshot) -> Self {
        Self {
            snapshot,
            before_turns: Vec::new(),
            deaths: 0,
        }
    }
}

/// Whether a checkpoint may be saved now. A return to mid-air, to spikes, to a trap's route or to
/// the side of a rolling stone would be a second death.
pub(super) fn is_safe(world: &mut World) -> bool {
    let mut players = world.query_filtered::<(&Transform, &Walker), With<Player>>();
    let (dungeon, clockwork) = (
        world.resource::<CurrentDungeon>(),
        world.resource::<Clockwork>(),
    );
    players.single(world).is_ok_and(|(pose, walker)| {
        clockwork.is_resting()
            && walker.gait != Gait::Falling
            && !dungeon.is_swept(pose.translation, clockwork.up())
            && !dungeon.is_pen(pose.translation)
            && !dungeon.pricks(pose.translation, clockwork.up(), 0.2)
    })
}

pub(super) fn keep_or_return(world: &mut World) {
    let mut players = world.query_filtered::<(&Health, &Controls), With<Player>>();
    let Ok((&hearts, &controls)) = players.single(world) else {
        return;
    };
    let turns = world.resource::<Clockwork>().turns;
    world.resource_scope(|world, mut checkpoint: Mut<Checkpoint>| {
        if hearts.left <= 0.0 || controls.go_back {
            checkpoint.deaths += 1;
            checkpoint.snapshot.restore(world);
            let turns = checkpoint.snapshot.clockwork.turns;
            checkpoint
                .before_turns
                .retain(|it| it.clockwork.turns < turns);
            world.write_message(Happening::Died);
        } else if checkpoint.snapshot.clockwork.turns < turns && is_safe(world) {
            checkpoint.snapshot = Snapshot::take(world);
        }
    });
}

impl Snapshot {
    pub fn take(world: &mut World) -> Self {
        let mut pools = world.query::<(&FillIndex, &Pool, Option<&Charm>)>();
        let mut movers = world.query::<(&Moving, &Transform, &Velocity)>();
        let mut players = world.query_filtered::<(&Transform, &Walker), With<Player>>();

        Self {
            clockwork: *world.resource(),
            gravity: *world.resource(),
            rounds: *world.resource(),
            shutters: world.resource::<Shutters>().clone(),
            works: world.resource::<Works>().clone(),
            walls: world.resource::<Cave>().clone(),
            inventory: world.resource::<DungeonInventory>().clone(),
            pools: pools
                .iter(world)
                .map(|(pool, matter, charm)| (pool.fill, (matter.clone(), charm.copied())))
                .collect(),
            movers: movers
                .iter(world)
                .map(|(moving, &pose, &velocity)| (moving.0, (pose, velocity)))
                .collect(),
            player: players
                .single(world)
                .ok()
                .map(|(&pose, &walker)| (pose, walker)),
        }
    }

    /// `Expedition::furnish` must have set the world up with the same dungeon.
    pub fn restore(&self, world: &mut World) {
        world.insert_resource(self.clockwork);
        world.insert_resource(self.gravity);
        world.insert_resource(self.rounds);
        world.insert_resource(self.shutters.clone());
        world.insert_resource(self.works.clone());
        world.insert_resource(self.walls.clone());
        world.insert_resource(self.inventory.clone());
        let mut pools = world.query::<(&FillIndex, &mut Pool, Option<&mut Charm>)>();
        for (pool, mut matter, charm) in pools.iter_mut(world) {
            let (kept, kept_charm) = &self.pools[&pool.fill];
            matter.clone_from(kept);
            if let Some((mut charm, kept)) = charm.zip(*kept_charm) {
                *charm = kept;
            }
        }
        let mut movers = world.query::<(&Moving, &mut Transform, &mut Velocity, &mut Sleeping)>();
        for (moving, mut pose, mut velocity, mut sleeping) in movers.iter_mut(world) {
            (*pose, *velocity) = self.movers[&moving.0];
            sleeping.sleeping = false;
        }
        let player = world
            .query_filtered::<Entity, With<Player>>()
            .single(world)
            .ok();
        if let Some((player, (pose, walker))) = player.zip(self.player) {
            world.entity_mut(player).insert((
                pose,
                walker,
                Velocity::linear(walker.velocity),
                Health::default(),
            ));
        }
        if let Ok(gecko) = world.query_filtered::<Entity, With<Gecko>>().single(world) {
            world.despawn(gecko);
        }
    }
}
