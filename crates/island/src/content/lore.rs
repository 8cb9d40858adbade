//! The words of an island, rolled from the tables in `assets/tables`.
//!
//! Each topic has dice of its own, so a change to one table leaves the other words alone.

use std::{collections::BTreeMap, sync::Arc};

use hexx::Hex;
use tumbletide_assets::Assets;
use tumbletide_base::{
    files::{Faults, Name},
    seed::Seed,
};
use tumbletide_tables::{Prepared, Tables};

use super::{CrewKind, LootKind, Zone};

/// When the tables are loaded, each topic is tried this often in each zone.
const TRIALS: u64 = 3;

#[derive(Clone, Debug, Default)]
pub struct Lore {
    tables: Arc<Tables>,
    prompts: Arc<BTreeMap<&'static str, Prepared>>,
}

#[derive(Clone, Copy)]
pub enum Topic<'a> {
    Name,
    /// This variant and the next two hold an index into the island's spawns. The second number here
    /// counts attempts, since a name may take several to be new.
    CrewName(usize, u64),
    /// Also holds the castaway's kind and name.
    Castaway(usize, CrewKind, &'a str),
    Loot(usize, LootKind),
    Tablet(Hex),
    /// With the name of its special room.
    Landmark(Hex, &'a Name),
    /// With the name of a critter that lives in the room.
    Encounter(Hex, Option<&'a Name>),
    /// With what last happened in the room.
    Pantomime(Hex, &'a str),
    Joke,
}

impl Lore {
    pub fn load(assets: &Assets) -> Result<Self, Faults> {
        let tables = assets.tables()?;
        let (hex, name) = (Hex::ZERO, Name::new("unknown"));
        let topics = [
            Topic::Name,
            Topic::CrewName(0, 0),
            Topic::Castaway(0, CrewKind::Cook, name.as_str()),
            Topic::Loot(0, LootKind::Chest),
            Topic::Tablet(hex),
            Topic::Landmark(hex, &name),
            Topic::Encounter(hex, Some(&name)),
            Topic::Pantomime(hex, "nothing"),
            Topic::Joke,
        ];
        let prompts = topics.map(Topic::prompt);
        tables.prompt(&prompts.concat())?;
        let lore = Self {
            prompts: Arc::new(prompts.map(|text| (text, tables.prepare(text))).into()),
            tables: tables.into(),
        };
        for (topic, &zone) in topics
            .iter()
            .flat_map(|topic| Zone::ALL.iter().map(move |zone| (topic, zone)))
        {
            (0..TRIALS).try_for_each(|seed| lore.roll(*topic, zone, seed.into()).map(drop))?;
        }
        Ok(lore)
    }

    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// Rolls the words for a topic. Gives `None` if the table gives nothing, or if the roll fails.
    pub fn tell(&self, topic: Topic, zone: Zone, seed: Seed) -> Option<String> {
        let words = self.roll(topic, zone, seed).ok()?;
        Some(words.trim().to_owned()).filter(|words| !words.is_empty())
    }

    pub(super) fn roll(&self, topic: Topic, zone: Zone, seed: Seed) -> Result<String, Faults> {
        let prepared = self.prompts[topic.prompt()].clone();
        let prompt = self.tables.prompt_of(prepared).with("zone", zone.name());
        let on = |hex: Hex| u64::from(hex.x as u32) << 32 | u64::from(hex.y as u32);
        let (place, prompt) = match topic {
            Topic::Name | Topic::Joke => (0, prompt),
            Topic::CrewName(spawn, attempt) => (attempt << 32 | spawn as u64, prompt),
            Topic::Castaway(spawn, kind, name) => (
                spawn as u64,
                prompt.with("role", kind.name()).with("name", name),
            ),
            Topic::Loot(spawn, kind) => (spawn as u64, prompt.with("loot", kind.name())),
            Topic::Tablet(hex) => (on(hex), prompt),
            Topic::Landmark(hex, name) => (on(hex), prompt.with("landmark", name.as_str())),
            Topic::Encounter(hex, critter) => (
                on(hex),
                prompt.with("critter", critter.map_or("", Name::as_str)),
            ),
            Topic::Pantomime(hex, event) => (on(hex), prompt.with("event", event)),
        };
        prompt.roll(seed.named(topic.prompt()).mixed(place.into()))
    }
}

impl Topic<'_> {
    fn prompt(self) -> &'static str {
        match self {
            Self::Name => "[Island name]",
            Self::CrewName(..) => "[Crew name]",
            Self::Castaway(..) => "[Castaway]",
            Self::Loot(..) => "[Loot]",
            Self::Tablet(_) => "[Tablet]",
            Self::Landmark(..) => "[Landmark]",
            Self::Encounter(..) => "[Encounter]",
            Self::Pantomime(..) => "[Pantomime]",
            Self::Joke => "[Joke]",
        }
    }
}
