//! Stage 2: scale the base size into final counts of rooms, critters and rewards.

use bevy::prelude::*;

use crate::{
    pipeline::Order,
    record::{Quota, Size},
    settings::Inputs,
};

pub(super) fn set_quota(mut commands: Commands, order: Res<Order>, size: Res<Size>) {
    commands.insert_resource(quota(&order.inputs, size.base_rooms));
}

pub(crate) fn quota(inputs: &Inputs, base_rooms: u32) -> Quota {
    let settings = &inputs.settings;
    let rooms = inputs.final_rooms(base_rooms);
    // If the room count is overridden or capped, the other counts keep their usual density.
    let unscaled = if inputs.rooms.is_none()
        && f64::from(rooms) >= f64::from(base_rooms) * settings.room_factor
    {
        f64::from(base_rooms)
    } else {
        f64::from(rooms) / settings.room_factor
    };
    let scaled = |per_room: f64, factor: f64| (unscaled * per_room * factor).round() as u32;
    Quota {
        rooms,
        tablets: settings.tablets,
        critters: scaled(settings.critters_per_room, settings.critter_factor),
        crew: scaled(settings.crew_per_room, settings.reward_factor),
        chests: scaled(settings.loot_per_room, settings.reward_factor),
    }
}
