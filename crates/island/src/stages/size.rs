//! Stage 1: pick the base room count, and which special rooms appear. Nothing is placed.

use bevy::prelude::*;

use crate::{Stage, pipeline::Order, record::Size};

pub(super) fn pick_size(mut commands: Commands, order: Res<Order>) {
    let mut stream = order.stream(Stage::Size);
    let base_rooms = order.inputs.base_rooms(stream.between(-1.0, 1.0).into());
    let factor = order.inputs.settings.special_factor;
    let specials = (order.content.specials(order.inputs.zone_name()))
        .filter(|(_, special)| stream.chance(f64::from(special.piece.frequency.0) * factor))
        .map(|(name, _)| name.clone())
        .collect();
    commands.insert_resource(Size {
        base_rooms,
        specials,
    });
}
