//! What the bot goes for next.

use bevy::math::Vec2;
use hexx::Hex;

use crate::{
    island::{Atlas, pier::BOAT_METRES},
    play::island::{Satchel, Spent},
};

#[derive(Clone, Copy)]
pub(super) struct Errand {
    pub at: Vec2,
    pub needs_press: bool,
}

/// The nearest key or tablet, then the tablet that wakes the hunter, and then the boat.
pub(super) fn next(atlas: &Atlas, here: Hex, satchel: &Satchel, spent: &Spent) -> Errand {
    let island = &atlas.island;
    let has_key = |hex: Hex| {
        island
            .keys
            .iter()
            .any(|key| key.room == hex && !satchel.keys.contains(&key.id))
    };
    let has_tablet = |hex: Hex| {
        island.tablets.iter().any(|tablet| tablet.room == hex) && !spent.tablets.contains(&hex)
    };
    let nearest = |is_goal: &dyn Fn(Hex) -> bool| {
        let walk = atlas.walk(here, is_goal, |_, door| satchel.keys.contains(&door.key))?;
        atlas.site(*walk.last()?)
    };
    let site = nearest(&|hex| has_key(hex) || has_tablet(hex) && hex != atlas.last_room())
        .or_else(|| nearest(&has_tablet));
    match site {
        Some(site) if has_key(site.room.hex) => Errand {
            at: site.to_world(site.layout.interior.spots.key),
            needs_press: false,
        },
        Some(site) => Errand {
            at: site.to_world(site.layout.interior.spots.tablet),
            needs_press: true,
        },
        None => Errand {
            at: atlas.on_pier(BOAT_METRES),
            needs_press: true,
        },
    }
}
