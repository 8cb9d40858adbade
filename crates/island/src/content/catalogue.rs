//! Finds each piece of content by its name, or by its zone.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use hexx::Hex;
use toml::Spanned;
use tumbletide_assets::Assets;
use tumbletide_base::files::{Name, TextFile, UnknownName};

use super::{
    Definitions, Difficulty, Habitat, Landmark, Lore, Pattern, PrefabEntry, Special, Species,
    Upgrade, UpgradeKind, Zone, ZoneFile,
};
use crate::{
    hexes::{Rotation, Sides},
    layout::{Layout, Template},
    settings::{Changes, Inputs, Settings},
};

/// The critter that the last tablet wakes.
pub const HUNTER: &str = "hunter";

#[derive(Clone, Debug, Default)]
pub struct Content {
    pub(super) templates: Vec<Arc<Template>>,
    pub(super) prefabs: BTreeMap<Name, PrefabEntry>,
    pub(super) challenges: BTreeMap<Name, PrefabEntry>,
    pub(super) landmarks: BTreeMap<Name, Landmark>,
    pub patterns: BTreeMap<Name, Pattern>,
    pub(super) specials: BTreeMap<Name, Special>,
    pub(super) species: BTreeMap<Name, Arc<Species>>,
    pub(super) upgrades: BTreeMap<Name, Arc<Upgrade>>,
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

/// One file of rooms, as the studio's gallery shows it.
pub struct RoomDesign<'a> {
    pub folder: &'static str,
    pub name: &'a Name,
    /// The first zone that it belongs to, unless every zone uses it.
    pub zone: Option<&'a Name>,
    pub hexes: Vec<(Hex, &'a Layout)>,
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
        let prefabs = copy.prefabs.values_mut().map(|prefab| &mut prefab.name);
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

    /// Every prefab, special room, challenge and landmark. One that fits any exits has all its sides
    /// open.
    pub fn rooms(&self) -> impl Iterator<Item = RoomDesign<'_>> {
        let layout = |template: u32, open: Option<Sides>| {
            self.templates[template as usize].layout(open.unwrap_or(Sides::ALL), 0)
        };
        let entry = move |folder, name, zone: Option<_>, template, open| RoomDesign {
            folder,
            name,
            zone: zone.map(Spanned::get_ref),
            hexes: vec![(Hex::ZERO, layout(template, open))],
        };
        let prefabs = (self.prefabs.values())
            .map(move |it| entry("prefabs", &it.name, it.zones.first(), it.template, it.open));
        let specials = (self.specials.iter()).map(move |(name, it)| {
            entry("specials", name, Some(&it.piece.zone), it.template, None)
        });
        let challenges = (self.challenges.values())
            .map(move |it| entry("challenges", &it.name, it.zones.first(), it.template, None));
        let landmarks = self.landmarks.iter().map(move |(name, it)| RoomDesign {
            folder: "landmarks",
            name,
            zone: Some(it.zone.get_ref()),
            hexes: (it.hexes(Rotation::default()).zip(it.first_template..))
                .map(|(hex, template)| (hex, layout(template, None)))
                .collect(),
        });
        prefabs.chain(specials).chain(challenges).chain(landmarks)
    }

    pub fn prefab(&self, name: &Name) -> Result<&PrefabEntry, UnknownName> {
        find("prefab", &self.prefabs, name)
    }

    pub fn challenge(&self, name: &Name) -> Result<&PrefabEntry, UnknownName> {
        find("challenge", &self.challenges, name)
    }

    pub fn landmark(&self, name: &Name) -> Result<&Landmark, UnknownName> {
        find("landmark", &self.landmarks, name)
    }

    pub fn special(&self, name: &Name) -> Result<&Special, UnknownName> {
        find("special room", &self.specials, name)
    }

    pub fn prefabs_of(&self, zone: &Name) -> impl Iterator<Item = &PrefabEntry> + use<'_> {
        self.used_in(zone, &self.prefabs)
    }

    pub fn all_challenges(&self) -> impl Iterator<Item = &PrefabEntry> {
        self.challenges.values()
    }

    pub fn challenges_of(&self, zone: &Name) -> impl Iterator<Item = &PrefabEntry> + use<'_> {
        self.used_in(zone, &self.challenges)
    }

    pub fn landmarks_of(&self, zone: &Name) -> impl Iterator<Item = (&Name, &Landmark)> + use<'_> {
        let is_home = self.home_test(zone);
        (self.landmarks.iter()).filter(move |(_, landmark)| is_home(landmark.zone.get_ref()))
    }

    pub fn specials(&self, zone: Name) -> impl Iterator<Item = (&Name, &Special)> {
        let is_home = self.home_test(&zone);
        (self.specials.iter()).filter(move |(_, special)| is_home(special.piece.zone.get_ref()))
    }

    fn used_in<'a>(
        &self,
        zone: &Name,
        entries: &'a BTreeMap<Name, PrefabEntry>,
    ) -> impl Iterator<Item = &'a PrefabEntry> + use<'a> {
        let is_home = self.home_test(zone);
        entries.values().filter(move |entry| {
            entry.zones.is_empty() || entry.zones.iter().any(|home| is_home(home.get_ref()))
        })
    }

    /// A zone has its own rooms, and those of the zone that it is `like`.
    fn home_test(&self, zone: &Name) -> impl Fn(&Name) -> bool + use<> {
        let (zone, like) = (
            zone.clone(),
            self.zones.get(zone).and_then(|zone| zone.like),
        );
        move |home| *home == zone || like.is_some_and(|like| like.name() == home.as_str())
    }

    pub fn species(&self, name: &Name) -> Result<&Arc<Species>, UnknownName> {
        find("critter", &self.species, name)
    }

    pub fn all_species(&self) -> impl Iterator<Item = (&Name, &Arc<Species>)> {
        self.species.iter()
    }

    pub fn upgrade(&self, name: &Name) -> Result<&Arc<Upgrade>, UnknownName> {
        find("upgrade", &self.upgrades, name)
    }

    /// The upgrades of these names. One that is unknown is left out.
    pub fn upgrades_named<'a>(
        &'a self,
        names: impl IntoIterator<Item = &'a Name>,
    ) -> impl Iterator<Item = &'a Upgrade> {
        names
            .into_iter()
            .filter_map(|name| Some(&**self.upgrades.get(name)?))
    }

    pub fn upgrades_of(&self, kind: UpgradeKind) -> impl Iterator<Item = (&Name, &Upgrade)> {
        (self.upgrades.iter().map(|(name, it)| (name, &**it)))
            .filter(move |it| it.1.upgrade == kind)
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
