//! Finds each piece of content by its name, or by the sides that it opens.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use tumbletide_assets::Assets;
use tumbletide_base::{
    files::{Name, TextFile, UnknownName},
    seed::Stream,
};

use super::{Definitions, Difficulty, Habitat, Lore, SetPiece, Species, Zone, ZoneFile};
use crate::{
    hexes::{Rotation, Sides},
    layout::Layout,
    settings::{Changes, Inputs, Settings},
};

/// The critter that the last tablet wakes.
pub const HUNTER: &str = "hunter";

#[derive(Clone, Debug, Default)]
pub struct Content {
    pub(super) layouts: Vec<Arc<Layout>>,
    pub(super) prefabs: BTreeMap<Name, LayoutId>,
    /// For each set of open sides, at its `Sides::index`, the prefabs that can be turned to match.
    pub(super) fits: Vec<Vec<Fit>>,
    pub(super) specials: BTreeMap<Name, Special>,
    pub(super) species: BTreeMap<Name, Arc<Species>>,
    pub(super) zones: BTreeMap<Name, ZoneFile>,
    pub(super) difficulties: BTreeMap<Difficulty, Changes>,
    pub(super) defaults: Changes,
    /// What all of the above was read from.
    pub(super) definitions: Definitions,
    pub lore: Lore,
    /// The files of the folder `specs`, not yet parsed. They shape no island, and the game's rules
    /// solve them.
    pub specs: Vec<(Name, TextFile)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LayoutId(pub(super) u32);

/// A prefab, turned to suit a room.
#[derive(Clone, Debug)]
pub struct Fit {
    pub prefab: Name,
    pub placement: Placement,
    pub has_pool: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub layout: LayoutId,
    pub rotation: Rotation,
}

#[derive(Clone, Debug)]
pub struct Special {
    pub piece: SetPiece,
    /// A layout for each pattern (a set of open sides, up to rotation), and then for each other set
    /// of open sides that a prefab is drawn with.
    pub(super) layouts: Vec<LayoutId>,
}

impl Content {
    pub fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Content>> = LazyLock::new(|| {
            Arc::new(
                Content::load(&Assets::built_in()).expect("the tests load the built-in assets"),
            )
        });
        BUILT_IN.clone()
    }

    /// A copy with names of its own, for one thread. An island clones each reference-counted name
    /// that it uses, and threads that update the same counts slow each other down.
    pub fn unshared(&self) -> Self {
        let mut copy = self.clone();
        let prefabs = copy.fits.iter_mut().flatten().map(|fit| &mut fit.prefab);
        let residents = copy
            .zones
            .values_mut()
            .flat_map(|zone| &mut zone.habitat.critters);
        for name in prefabs.chain(residents.map(|resident| resident.kind.get_mut())) {
            *name = Name::new(name.as_str());
        }
        copy
    }

    /// The default settings, with the zone's changes and then the difficulty's. An unknown zone
    /// changes nothing.
    pub fn settings_in(&self, zone: &Name, difficulty: Difficulty) -> Settings {
        let own = self.zones.get(zone);
        let like = own.and_then(|own| self.zones.get(own.like?.name()));
        let zones = like.into_iter().chain(own).map(|zone| &zone.changes);
        let mut settings = Settings::default();
        for layer in [&self.defaults]
            .into_iter()
            .chain(zones)
            .chain([&self.difficulties[&difficulty]])
        {
            layer.apply(&mut settings);
        }
        settings
    }

    pub fn zone(&self, name: &Name) -> Result<&ZoneFile, UnknownName> {
        let unknown = || {
            let names = self.zone_names();
            UnknownName::new("zone", name.as_str(), names.iter().map(Name::as_str))
        };
        self.zones.get(name).ok_or_else(unknown)
    }

    /// The built-in zones in the order of a voyage, and then the others.
    pub fn zone_names(&self) -> Vec<Name> {
        let others = self
            .zones
            .keys()
            .filter(|name| Zone::parse(name.as_str()).is_err());
        Zone::ALL
            .iter()
            .map(|&zone| zone.into())
            .chain(others.cloned())
            .collect()
    }

    pub fn habitat_of(&self, inputs: &Inputs) -> &Habitat {
        let own = inputs
            .own_zone
            .as_ref()
            .and_then(|name| self.zones.get(name));
        own.map_or_else(|| self.habitat(inputs.zone), |own| &own.habitat)
    }

    pub fn habitat(&self, zone: Zone) -> &Habitat {
        &self.zones[zone.name()].habitat
    }

    pub fn layout(&self, id: LayoutId) -> &Layout {
        &self.layouts[id.0 as usize]
    }

    #[cfg(test)]
    pub fn layouts(&self) -> &[Arc<Layout>] {
        &self.layouts
    }

    /// Every prefab, and then every special room with all its sides open, each with its folder.
    pub fn rooms(&self) -> impl Iterator<Item = (&'static str, &Name, &Layout)> {
        let prefabs = self
            .prefabs
            .iter()
            .map(|(name, &id)| ("prefabs", name, self.layout(id)));
        let specials = self.specials.iter().filter_map(|(name, special)| {
            let mut layouts = special.layouts.iter().map(|&id| self.layout(id));
            Some((
                "specials",
                name,
                layouts.find(|layout| layout.open == Sides::ALL)?,
            ))
        });
        prefabs.chain(specials)
    }

    /// The prefabs that can be turned to have these open sides. Never empty, unless no side is
    /// open.
    pub fn fits(&self, open: Sides) -> &[Fit] {
        &self.fits[open.index()]
    }

    /// Picks a prefab for these open sides, of which there must be some. A `wetness` above a half
    /// favours prefabs with pools, one below favours those without, and at a half all are as
    /// likely.
    pub fn pick_fit(&self, open: Sides, wetness: f64, stream: &mut Stream) -> &Fit {
        let fits = self.fits(open);
        let first = stream.pick(fits).expect("every pattern has a prefab");
        let (wants_pool, insistence) = (wetness > 0.5, (2.0 * wetness - 1.0).abs());
        if insistence == 0.0 || first.has_pool == wants_pool || !stream.chance(insistence) {
            return first;
        }
        let suited: Vec<_> = fits
            .iter()
            .filter(|fit| fit.has_pool == wants_pool)
            .collect();
        stream.pick(&suited).unwrap_or(&first)
    }

    pub fn prefab(&self, name: &Name) -> Result<LayoutId, UnknownName> {
        find("prefab", &self.prefabs, name).copied()
    }

    pub fn special(&self, name: &Name) -> Result<&Special, UnknownName> {
        find("special room", &self.specials, name)
    }

    /// The special rooms of a zone, and those of the zone that it is `like`.
    pub fn specials(&self, zone: Name) -> impl Iterator<Item = (&Name, &Special)> {
        let like = self.zones.get(&zone).and_then(|zone| zone.like);
        self.specials.iter().filter(move |(_, special)| {
            let home = special.piece.zone.get_ref();
            *home == zone || like.is_some_and(|like| like.name() == home.as_str())
        })
    }

    pub fn species(&self, name: &Name) -> Result<&Arc<Species>, UnknownName> {
        find("critter", &self.species, name)
    }

    /// The layout that a room really has: its prefab's, or a set piece within the same walls. The
    /// piece takes the first rotation that fits: `turn`, then the prefab's, then any other.
    pub fn furnish(
        &self,
        prefab: Placement,
        special: Option<&Special>,
        turn: Option<Rotation>,
    ) -> Placement {
        let Some(special) = special else {
            return prefab;
        };
        let open = self.layout(prefab.layout).open.turned(prefab.rotation);
        let mut turns = turn
            .into_iter()
            .chain([prefab.rotation])
            .chain(Rotation::all());
        let fitted = |rotation| {
            let mut layouts = special.layouts.iter().copied();
            let layout = layouts.find(|&id| self.layout(id).open.turned(rotation) == open)?;
            Some(Placement { layout, rotation })
        };
        turns
            .find_map(fitted)
            .expect("a set piece is baked for every pattern")
    }
}

fn find<'a, T>(
    what: &'static str,
    known: &'a BTreeMap<Name, T>,
    name: &Name,
) -> Result<&'a T, UnknownName> {
    known
        .get(name)
        .ok_or_else(|| UnknownName::new(what, name.as_str(), known.keys().map(Name::as_str)))
}
