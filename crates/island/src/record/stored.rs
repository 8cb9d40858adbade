//! An island as it is stored, with the assets that it uses.

use std::{borrow::Cow, collections::BTreeSet, fmt, sync::Arc};

use hexx::Hex;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize, Serializer};
use tumbletide_base::{
    files::{Faults, Name},
    seed::Seed,
};

use super::{
    Beach, Bell, Decoration, Dock, Door, FORMAT, Island, Key, Occupant, Passage, PatternRoom, Plan,
    Room, Spawn, Tablet, Tide, wire,
};
use crate::{
    Content, HUNTER, Stage,
    content::{Definitions, Folder, GroundTexture},
    settings::Inputs,
};

/// A whole generated island.
///
/// A hex is axial `[q, r]`. Hexes are flat-topped and 20 m apart, with +q towards +x and +r
/// towards +z. The lists of the stages that have not run are empty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Island")]
pub struct IslandRecord<'a> {
    pub(crate) format: Cow<'a, str>,
    pub(crate) version: u32,
    generator: u32,
    seed: Seed,
    inputs: Cow<'a, Inputs>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<Cow<'a, str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    notes: Option<Cow<'a, str>>,
    /// The last stage that was run, if that was not the last of all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    until: Option<Stage>,
    #[serde(default)]
    plan: Cow<'a, Plan>,
    #[serde(default)]
    ground: Option<GroundTexture>,
    rooms: Cow<'a, [Room]>,
    beaches: Cow<'a, [Beach]>,
    dock: Option<Dock>,
    #[serde(with = "wire::hexes")]
    #[schemars(with = "Vec<[i32; 2]>")]
    critical_path: Vec<Hex>,
    doors: Cow<'a, [Door]>,
    keys: Cow<'a, [Key]>,
    tablets: Cow<'a, [Tablet]>,
    /// The tide on landing.
    #[serde(default)]
    tide: Tide,
    #[serde(default)]
    passages: Cow<'a, [Passage]>,
    #[serde(default)]
    bells: Cow<'a, [Bell]>,
    /// The route patterns that it was built from.
    #[serde(default)]
    patterns: Cow<'a, [Name]>,
    #[serde(default)]
    pattern_rooms: Cow<'a, [PatternRoom]>,
    spawns: Cow<'a, [Spawn]>,
    decorations: Cow<'a, [Decoration]>,
    /// The prefabs, landmarks, challenges, special rooms, critters and zones that it uses, and the names of its own
    /// models. Version 1 has none.
    #[serde(default)]
    pub(crate) assets: Definitions,
}

impl IslandRecord<'_> {
    /// Converts without verifying. The island gets `content` as it is, and the record's own assets
    /// are ignored.
    pub(crate) fn into_island(self, content: Arc<Content>) -> Island {
        let mut island = Island {
            generator: self.generator,
            seed: self.seed,
            inputs: self.inputs.into_owned(),
            content,
            name: self.name.map(Cow::into_owned),
            notes: self.notes.map(Cow::into_owned),
            until: self.until,
            plan: self.plan.into_owned(),
            ground: self.ground,
            rooms: self.rooms.into_owned(),
            beaches: self.beaches.into_owned(),
            dock: self.dock,
            critical_path: self.critical_path,
            doors: self.doors.into_owned(),
            keys: self.keys.into_owned(),
            tablets: self.tablets.into_owned(),
            tide: self.tide,
            passages: self.passages.into_owned(),
            bells: self.bells.into_owned(),
            patterns: self.patterns.into_owned(),
            pattern_rooms: self.pattern_rooms.into_owned(),
            spawns: self.spawns.into_owned(),
            decorations: self.decorations.into_owned(),
        };
        island.cut_openings();
        island
    }
}

impl Island {
    #[doc(hidden)]
    pub fn record(&self) -> IslandRecord<'_> {
        IslandRecord {
            format: FORMAT.name.into(),
            version: FORMAT.version,
            generator: self.generator,
            seed: self.seed,
            inputs: Cow::Borrowed(&self.inputs),
            name: self.name.as_deref().map(Cow::from),
            notes: self.notes.as_deref().map(Cow::from),
            until: self.until,
            plan: Cow::Borrowed(&self.plan),
            ground: self.ground,
            rooms: Cow::from(&self.rooms),
            beaches: Cow::from(&self.beaches),
            dock: self.dock,
            critical_path: self.critical_path.clone(),
            doors: Cow::from(&self.doors),
            keys: Cow::from(&self.keys),
            tablets: Cow::from(&self.tablets),
            tide: self.tide,
            passages: Cow::from(&self.passages),
            bells: Cow::from(&self.bells),
            patterns: Cow::from(&self.patterns),
            pattern_rooms: Cow::from(&self.pattern_rooms),
            spawns: Cow::from(&self.spawns),
            decorations: Cow::from(&self.decorations),
            assets: self.assets(),
        }
    }

    /// `content`, with the island's own assets in place of those of the same names.
    #[doc(hidden)]
    pub fn content_over(&self, content: &Arc<Content>) -> Result<Arc<Content>, Faults> {
        content.overridden_by(&self.assets())
    }

    fn assets(&self) -> Definitions {
        let inputs = &self.inputs;
        let (zone, hunter) = (Name::new(inputs.zone.name()), Name::new(HUNTER));
        let mut used = BTreeSet::from([(Folder::Zones, &zone), (Folder::Critters, &hunter)]);
        let kinds = self.rooms.iter().filter_map(|room| room.challenge.as_ref());
        let performers: BTreeSet<_> = (kinds.filter_map(|it| it.kind.critter()))
            .map(Name::new)
            .collect();
        used.extend(performers.iter().map(|name| (Folder::Critters, name)));
        used.extend(inputs.own_zone.iter().map(|name| (Folder::Zones, name)));
        for habitat in [
            self.content.habitat(inputs.zone),
            self.content.habitat_of(inputs),
        ] {
            let kinds = habitat.critters.iter().map(|resident| &resident.kind);
            used.extend(
                kinds
                    .chain([&habitat.guardian])
                    .map(|kind| (Folder::Critters, kind.get_ref())),
            );
        }
        used.extend(
            self.plan
                .size
                .specials
                .iter()
                .map(|name| (Folder::Specials, name)),
        );
        for room in &self.rooms {
            let folder = room.part_of.map_or(Folder::Prefabs, |_| Folder::Landmarks);
            used.insert((folder, &room.prefab));
            used.extend(
                room.challenge
                    .iter()
                    .map(|it| (Folder::Challenges, &it.layout)),
            );
            used.extend(room.special.iter().map(|name| (Folder::Specials, name)));
        }
        for spawn in &self.spawns {
            if let Occupant::Critter(name) = &spawn.occupant {
                used.insert((Folder::Critters, name));
            }
        }
        let definitions = self.content.definitions();
        let held = definitions.filtered(|folder, name, _| used.contains(&(folder, name)));
        let is_in_use = |model: &Name| {
            held.mentions(model)
                || self
                    .decorations
                    .iter()
                    .any(|plant| plant.kind.name() == model.as_str())
        };
        definitions.filtered(|folder, name, _| {
            used.contains(&(folder, name)) || folder == Folder::Models && is_in_use(name)
        })
    }
}

/// Two are equal if their records are.
impl PartialEq for Island {
    fn eq(&self, other: &Self) -> bool {
        self.record() == other.record()
    }
}

impl fmt::Debug for Island {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.record().fmt(formatter)
    }
}

impl Serialize for Island {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.record().serialize(serializer)
    }
}

impl JsonSchema for Island {
    fn schema_name() -> Cow<'static, str> {
        IslandRecord::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        IslandRecord::json_schema(generator)
    }
}
