//! Travelling in time, and making changes. Either puts the dungeon together afresh.

use std::sync::Arc;

use bevy::prelude::*;
use tumbletide_dungeon::{Dungeon, Settings, plan::Effect};

use super::{
    Controls, CurrentDungeon, DungeonInventory, Expedition, Focus, Happening, Health, Player,
    snapshot::{Checkpoint, Snapshot},
    walker,
};
use crate::Visit;

/// The state that is kept when the dungeon is put together afresh.
#[derive(Resource, Clone, Default)]
pub struct Timeline {
    /// How many journeys in time and changes the player has made.
    pub shifts: usize,
    /// What the player is told of the last journey or change.
    pub told: String,
    /// Where each prize that was taken stood. Indices won't do, since each era has its own list.
    taken: Vec<Vec3>,
}

pub(super) fn shift(world: &mut World) {
    let mut players = world.query_filtered::<(&Transform, &Controls, &Health), With<Player>>();
    let (Ok((&pose, &controls, &hearts)), &Focus::Handle(index)) =
        (players.single(world), world.resource())
    else {
        return;
    };
    if !controls.interact {
        return;
    }
    let before = world.resource::<CurrentDungeon>().0.clone();
    let (handle, mut moment) = (&before.handles[index], before.moment.clone());
    match &handle.does {
        &Effect::Travel(era) => moment.era = era,
        Effect::Change(name) => drop(moment.changes.insert(name.clone())),
    }
    let after = match Dungeon::assemble_at(before.design.clone(), moment) {
        Ok(after) => Arc::new(after),
        Err(error) => return warn!("the dungeon can't be put together in that era: {error}"),
    };

    let (mut timeline, mut inventory) = (
        world.resource::<Timeline>().clone(),
        world.resource::<DungeonInventory>().clone(),
    );
    timeline.shifts += 1;
    timeline.told.clone_from(&handle.text);
    (timeline.taken).extend(
        inventory
            .taken
            .iter()
            .map(|&index| *before.prizes[index].0.at),
    );
    inventory.taken = (0..after.prizes.len())
        .filter(|&index| timeline.taken.contains(&after.prizes[index].0.at))
        .collect();
    inventory.rooms.retain(|&room| !after.is_hall(room));
    inventory.read.clear();
    let deaths = world.resource::<Checkpoint>().deaths;
    let visit = std::mem::take(&mut *world.resource_mut::<Visit>());
    let expedition = Expedition {
        inventory,
        ..Expedition::new(after, *world.resource::<Settings>())
    };
    expedition.furnish(world);
    world.insert_resource(visit);
    world.insert_resource(timeline);
    let controls = Controls::looking(controls.gaze);
    world.spawn((
        Player,
        walker::body(pose.translation, Vec3::Y),
        controls,
        hearts,
    ));
    let mut checkpoint = Checkpoint::new(Snapshot::take(world));
    checkpoint.deaths = deaths;
    world.insert_resource(checkpoint);
    world.write_message(Happening::Shifted);
}
