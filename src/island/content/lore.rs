//! The words of an island, rolled from the tables in `assets/tables`.
//!
//! Each topic has dice of its own, so a change to one table leaves the other words alone.

use std::sync::Arc;

use hexx::Hex;

use super::{CrewKind, LootKind, Zone};
use crate::{
    files::{Assets, Faults, Name},
    seed::Seed,
    tables::Tables,
};

/// When the tables are loaded, each topic is tried this often in each zone.
const TRIALS: u64 = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Lore(Arc<Tables>);

#[derive(Clone, Copy)]
pub(crate) enum Topic<'a> {
    Name,
    /// These two are by their places in the island's list of spawns.
    Castaway(usize, CrewKind),
    Loot(usize, LootKind),
    Tablet(Hex),
    /// With the name of its special room.
    Landmark(Hex, &'a Name),
    /// With the name of a critter that lives in the room.
    Encounter(Hex, Option<&'a Name>),
}

impl Lore {
    pub fn load(assets: &Assets) -> Result<Self, Faults> {
        let lore = Self(Tables::of_assets(assets)?.into());
        let (hex, name) = (Hex::ZERO, Name::new("unknown"));
        let topics = [
            Topic::Name,
            Topic::Castaway(0, CrewKind::Cook),
            Topic::Loot(0, LootKind::Chest),
            Topic::Tablet(hex),
            Topic::Landmark(hex, &name),
            Topic::Encounter(hex, Some(&name)),
        ];
        let all: Vec<_> = topics.iter().map(|topic| topic.prompt()).collect();
        lore.0.prompt(&all.concat())?;
        for (topic, &zone) in topics
            .iter()
            .flat_map(|topic| Zone::ALL.iter().map(move |zone| (topic, zone)))
        {
            (0..TRIALS).try_for_each(|seed| lore.roll(*topic, zone, seed.into()).map(drop))?;
        }
        Ok(lore)
    }

    /// A table may give nothing, and one that fails in play is taken to have done so.
    pub fn tell(&self, topic: Topic, zone: Zone, seed: Seed) -> Option<String> {
        let words = self.roll(topic, zone, seed).ok()?;
        Some(words.trim().to_owned()).filter(|words| !words.is_empty())
    }

    pub(super) fn roll(&self, topic: Topic, zone: Zone, seed: Seed) -> Result<String, Faults> {
        let prompt = self
            .0
            .prompt_unchecked(topic.prompt())
            .with("zone", zone.name());
        let on = |hex: Hex| u64::from(hex.x as u32) << 32 | u64::from(hex.y as u32);
        let (place, prompt) = match topic {
            Topic::Name => (0, prompt),
            Topic::Castaway(spawn, kind) => (spawn as u64, prompt.with("role", kind.name())),
            Topic::Loot(spawn, kind) => (spawn as u64, prompt.with("loot", kind.name())),
            Topic::Tablet(hex) => (on(hex), prompt),
            Topic::Landmark(hex, name) => (on(hex), prompt.with("landmark", name.as_str())),
            Topic::Encounter(hex, critter) => (
                on(hex),
                prompt.with("critter", critter.map_or("", Name::as_str)),
            ),
        };
        prompt.roll(seed.named(topic.prompt()).mixed(place.into()))
    }
}

impl Topic<'_> {
    fn prompt(self) -> &'static str {
        match self {
            Self::Name => "[Island name]",
            Self::Castaway(..) => "[Castaway]",
            Self::Loot(..) => "[Loot]",
            Self::Tablet(_) => "[Tablet]",
            Self::Landmark(..) => "[Landmark]",
            Self::Encounter(..) => "[Encounter]",
        }
    }
}
