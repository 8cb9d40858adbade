//! What the bot goes for next.

use bevy::math::Vec2;
use hexx::Hex;
use pathfinding::directed::bfs::bfs;
use tumbletide_island::{Atlas, Hop, Tide, hexes::hex_at, pier::BOAT_METRES};

use crate::island::{FindKind, IslandInventory, Landfall, Spent, lair};

#[derive(Clone, Copy)]
pub(super) struct Errand {
    pub at: Vec2,
    pub needs_press: bool,
    /// Whether it is for a key, which a challenge may be keeping.
    pub is_for_key: bool,
}

/// What the bot knows and holds.
#[derive(Clone, Copy)]
pub(super) struct Means<'a> {
    pub atlas: &'a Atlas,
    pub inventory: &'a IslandInventory,
    pub spent: &'a Spent,
}

impl Means<'_> {
    /// The bot opens doors and shortcuts as it comes to them, and looks for no secret.
    pub fn passes(self, hop: Hop, tide: Tide) -> bool {
        hop.door
            .is_none_or(|(_, door)| self.inventory.keys.contains(&door.key))
            && (hop.opens_shortcut()
                || hop.is_passable(tide, |it| self.spent.passages.contains(&it)))
    }

    /// The next errand, in this order: the cure, a guardian's spoils, the nearest key or tablet, the tablet that wakes
    /// the hunter, the guardian, and then the boat. If the way there needs another tide, it is to
    /// ring a bell.
    pub fn next_errand(self, here: Hex, landfall: &Landfall) -> Option<Errand> {
        let Self {
            atlas,
            inventory,
            spent,
        } = self;
        let island = &atlas.island;
        let errand = |at, needs_press| Errand {
            at,
            needs_press,
            is_for_key: false,
        };
        let only = |errand: Errand| move |hex| (hex == hex_at(errand.at)).then_some(errand);
        let cure = (landfall.finds.iter())
            .find(|find| find.kind == FindKind::Hatch)
            .filter(|_| landfall.has_cure && !spent.finds.contains(&FindKind::Hatch));
        let key = |hex: Hex| {
            let mut keys = island.keys.iter();
            keys.find(|key| key.room == hex && !inventory.keys.contains(&key.id))?;
            let site = atlas.site(hex)?;
            Some(Errand {
                is_for_key: true,
                ..errand(site.to_world(site.layout.interior.spots.key), false)
            })
        };
        let tablet = |hex: Hex| {
            (island.tablets.iter()).find(|it| it.room == hex && !spent.tablets.contains(&hex))?;
            let site = atlas.site(hex)?;
            Some(errand(
                site.to_world(site.layout.interior.spots.tablet),
                true,
            ))
        };
        let is_guarded = landfall.guardian.is_some() && !spent.has_beaten_guardian;
        let guardian = is_guarded.then(|| lair(atlas));
        let spoils = landfall
            .waiting(spent)
            .find(|find| find.kind == FindKind::Spoils);
        let early = |hex| key(hex).or_else(|| tablet(hex).filter(|_| hex != atlas.last_room()));

        (cure.and_then(|hatch| self.nearest(here, only(errand(hatch.at, true)))))
            .or_else(|| self.nearest(here, only(errand(spoils?.at, false))))
            .or_else(|| self.nearest(here, early))
            .or_else(|| self.nearest(here, tablet))
            .or_else(|| self.nearest(here, only(errand(guardian?, false))))
            .or_else(|| self.nearest(here, only(errand(atlas.on_pier(BOAT_METRES), true))))
    }

    fn nearest(self, here: Hex, errand_in: impl Fn(Hex) -> Option<Errand>) -> Option<Errand> {
        let atlas = self.atlas;
        let onward = |&(hex, tide): &(Hex, Tide)| {
            let has_bell = atlas.island.bells.iter().any(|bell| bell.room == hex);
            let hops = atlas.hops(hex).filter(move |&hop| self.passes(hop, tide));
            (hops.map(move |hop| (hop.to, tide))).chain(has_bell.then_some((hex, tide.turned())))
        };
        let walk = bfs(&(here, self.spent.tide), onward, |&(hex, _)| {
            errand_in(hex).is_some()
        })?;
        match walk.iter().find(|&&(_, tide)| tide != self.spent.tide) {
            Some(&(bell, _)) => Some(Errand {
                at: atlas.site(bell)?.bell(),
                needs_press: true,
                is_for_key: false,
            }),
            None => errand_in(walk.last()?.0),
        }
    }
}
