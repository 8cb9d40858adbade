//! What the bot goes for next.

use bevy::math::Vec2;
use hexx::Hex;
use tumbletide_island::{Atlas, pier::BOAT_METRES};

use crate::island::{FindKind, IslandInventory, Landfall, Spent, critters::lair};

#[derive(Clone, Copy)]
pub(super) struct Errand {
    pub at: Vec2,
    pub needs_press: bool,
}

/// The next errand, in this order: the cure, the nearest key or tablet, the tablet that wakes the
/// hunter, the guardian, and then the boat.
pub(super) fn next(
    atlas: &Atlas,
    here: Hex,
    inventory: &IslandInventory,
    spent: &Spent,
    landfall: &Landfall,
) -> Errand {
    let hatch = landfall
        .finds
        .iter()
        .find(|find| find.kind == FindKind::Hatch);
    if let Some(hatch) =
        hatch.filter(|_| landfall.has_cure && !spent.finds.contains(&FindKind::Hatch))
    {
        return Errand {
            at: hatch.at,
            needs_press: true,
        };
    }
    let island = &atlas.island;
    let is_guarded = landfall.guardian.is_some() && !spent.has_beaten_guardian;
    let lair = atlas
        .site(atlas.last_room())
        .filter(|_| is_guarded)
        .map(lair);
    let has_key = |hex: Hex| {
        island
            .keys
            .iter()
            .any(|key| key.room == hex && !inventory.keys.contains(&key.id))
    };
    let has_tablet = |hex: Hex| {
        island.tablets.iter().any(|tablet| tablet.room == hex) && !spent.tablets.contains(&hex)
    };
    let nearest = |is_goal: &dyn Fn(Hex) -> bool| {
        let walk = atlas.walk(here, is_goal, |_, door| inventory.keys.contains(&door.key))?;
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
            at: lair.unwrap_or(atlas.on_pier(BOAT_METRES)),
            needs_press: lair.is_none(),
        },
    }
}
