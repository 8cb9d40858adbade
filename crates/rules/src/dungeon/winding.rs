//! The winding key: calling a turn, and taking one back.

use bevy::prelude::*;
use tumbletide_dungeon::plan::PrizeKind;

use super::{
    Clockwork, Controls, DungeonInventory, Happening, Phase, Player,
    snapshot::{Checkpoint, Snapshot},
};

/// How many turns can be taken back.
const MOST_UNDONE: usize = 20;
/// Past this share of a turn the room looks level, so a call is kept until the turn ends.
const LOOKS_LEVEL: f32 = 0.75;

pub(super) fn obey(world: &mut World) {
    let phase = world.resource::<Clockwork>().phase;
    let mut players = world.query_filtered::<&mut Controls, With<Player>>();
    let Ok(mut pressed) = players.single_mut(world) else {
        return;
    };
    let controls = *pressed;
    if !matches!(phase, Phase::Turning { share } if share > LOOKS_LEVEL) {
        pressed.turn = None;
    }
    let has_key = (world.resource::<DungeonInventory>().prizes).contains(&PrizeKind::Key);
    world.resource_mut::<Clockwork>().has_key = has_key;
    let is_turning = matches!(phase, Phase::Turning { .. });
    if let Some(way) = controls.turn.filter(|_| has_key && !is_turning) {
        let before = Snapshot::take(world);
        let earlier = &mut world.resource_mut::<Checkpoint>().before_turns;
        earlier.push(before);
        earlier.drain(..earlier.len().saturating_sub(MOST_UNDONE));
        world.resource_mut::<Clockwork>().call(way);
        world.write_message(Happening::Called);
    } else if controls.undo && has_key {
        let happening = undo(world).map_or(Happening::NothingToUndo, |()| Happening::Undone);
        world.write_message(happening);
    }
}

/// What has been found since is kept, so it costs nothing.
fn undo(world: &mut World) -> Option<()> {
    let before = world.resource_mut::<Checkpoint>().before_turns.pop()?;
    let inventory = world.resource::<DungeonInventory>().clone();
    before.restore(world);
    world.insert_resource(inventory);
    world.resource_mut::<Checkpoint>().snapshot = Snapshot::take(world);
    Some(())
}
