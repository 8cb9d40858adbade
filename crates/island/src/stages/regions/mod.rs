//! Stage 3: grow the land, set its landmarks, open ways between its rooms, raise its terraces, and
//! deal its prefabs.

mod coast;
mod landmarks;
mod openings;
mod terraces;

use bevy::prelude::*;
pub(crate) use {
    openings::is_within,
    terraces::{pick_beach, raise as raise_terraces},
};

use crate::{
    Stage,
    content::{Dealer, Fit},
    pipeline::{Land, Order, Relief, Ways},
    record::Quota,
    rooms::{Exits, Level, PartOf, Prefab, Region},
};

pub(super) fn raise_land(world: &mut World) {
    let (order, quota) = (world.resource::<Order>(), world.resource::<Quota>());
    let (settings, content) = (&order.inputs.settings, order.content.clone());
    let stream = &mut order.stream(Stage::Regions);

    let noise = order.seed_of(Stage::Regions).noise("coast");
    let mut land = Land::new(coast::grow(quota.rooms, settings.ruggedness as f32, noise));
    let beach = terraces::pick_beach(&land, stream);
    let mut relief = Relief::flat(&land);
    let landmarks = landmarks::set(order, &land, beach, &mut relief, stream);
    let mut ways = Ways {
        land: &land,
        exits: relief.inner.clone(),
    };
    let regions = openings::open_ways(&mut ways, settings, stream);
    terraces::raise(&mut relief, &ways, beach, settings.terraces as u8);

    let mut dealer = Dealer::new(&content, &order.inputs.zone_name(), settings.wetness);
    let mut parts = Vec::new();
    let rooms = land.rooms().map(|room| {
        let (hex, exits) = (land.hex(room), ways.exits[room]);
        let part = landmarks.get(&room).and_then(|it| {
            let placement = content.place_landmark(&it.name, it.first, it.rotation, hex, exits);
            let (first, inner) = (it.first, relief.inner[room]);
            parts.push((room, PartOf { first, inner }));
            Some(Fit {
                prefab: it.name.clone(),
                placement: placement.ok()?,
            })
        });
        let fit = part.unwrap_or_else(|| dealer.deal(exits, stream));
        let (region, level) = (Region(regions[room]), Level(relief.levels[room]));
        (room, region, level, Exits(exits), Prefab(fit))
    });
    land.entities = world.spawn_batch(rooms).collect();
    world.insert_batch(
        parts
            .into_iter()
            .map(|(room, part)| (land.entities[room], part)),
    );
    world.insert_resource(land);
}
