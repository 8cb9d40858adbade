//! A voyage as a record. It holds its chart, and the island and the dungeon that the player is in.

use std::{
    borrow::Cow,
    io::{self, Write},
    sync::Arc,
};

use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};
use tumbletide_base::{
    files::{Faults, Format, TextFile, read_record, write_record},
    seed::Seed,
};
use tumbletide_dungeon::{Design, Dungeon};
use tumbletide_island::{
    Atlas, Content, Definitions, Island, IslandRecord,
    chart::{Chart, Inputs, SeaHex},
};

use super::{
    Leg, Voyage,
    log::{Descent, Log, SIZE, Shore},
};
use crate::{
    dungeon::{DungeonInventory, Foothold},
    island::{Hand, MOST_FOLLOWERS, Progress},
};

/// Rises whenever a seed gives another voyage.
const GENERATOR: u32 = 2;
/// A limit on a save's counts: far more than any voyage gathers, and far from overflowing.
const MOST_COUNT: u32 = 1_000_000_000;
const MOST_LISTED: usize = 1000;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Save<'a> {
    format: Cow<'a, str>,
    version: u32,
    generator: u32,
    seed: Seed,
    inputs: Cow<'a, Inputs>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    notes: Option<Cow<'a, str>>,
    log: Cow<'a, Log>,
    guardians: Cow<'a, [SeaHex]>,
    /// With none, the voyage is at sea, or lost, or home if no guardian is left.
    ashore: Option<SavedShore<'a>>,
    chart: Cow<'a, Chart>,
    /// The user's own files that shape its islands, so that those still to come are made from them.
    #[serde(default, skip_serializing_if = "Definitions::is_empty")]
    assets: Definitions,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedShore<'a> {
    progress: Cow<'a, Progress>,
    /// What is carried in the dungeon, if the player is down there.
    below: Option<Cow<'a, DungeonInventory>>,
    island: IslandRecord<'a>,
    /// Where the player is down there. With none, they are at its door.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dungeon: Option<SavedDungeon<'a>>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedDungeon<'a> {
    foothold: Cow<'a, Foothold>,
    record: Cow<'a, Design>,
}

#[derive(Debug, thiserror::Error)]
enum Damage {
    #[error("a voyage's chart is {SIZE}")]
    ChartSize,
    #[error("`{0}` must list islands of the chart, each once, and at least one")]
    Hexes(&'static str),
    #[error("`{0}` is beyond what a voyage can come to")]
    Impossible(&'static str),
}

impl Voyage {
    pub const FORMAT: Format = Format {
        name: "tumbletide-save",
        version: 2,
    };

    pub fn schema() -> Schema {
        Self::FORMAT.schema::<Save>()
    }

    pub fn write(&self, sink: &mut dyn Write) -> io::Result<()> {
        let (shore, below) = match &self.leg {
            Leg::Ashore(shore) => (Some(shore), None),
            Leg::Below(shore, descent) => (Some(shore), Some(descent)),
            Leg::AtSea | Leg::Home | Leg::Lost => (None, None),
        };
        let save = Save {
            format: Self::FORMAT.name.into(),
            version: Self::FORMAT.version,
            generator: GENERATOR,
            seed: self.chart.seed,
            inputs: Cow::Borrowed(&self.chart.inputs),
            notes: self.notes.as_deref().map(Cow::from),
            log: Cow::Borrowed(&self.log),
            guardians: Cow::Borrowed(&self.guardians),
            ashore: shore.map(|shore| SavedShore {
                progress: Cow::Borrowed(&shore.progress),
                below: below.map(|descent| Cow::Borrowed(&descent.inventory)),
                island: shore.atlas.island.record(),
                dungeon: (below.and_then(|descent| descent.place.as_ref())).map(
                    |(dungeon, foothold)| SavedDungeon {
                        foothold: Cow::Borrowed(foothold),
                        record: Cow::Borrowed(&dungeon.design),
                    },
                ),
            }),
            chart: Cow::Borrowed(&self.chart),
            assets: self.content.own_definitions(),
        };
        write_record(sink, &save)
    }

    pub fn read(file: &TextFile, content: &Arc<Content>) -> Result<Self, Faults> {
        let save: Save = read_record(file, Self::FORMAT)?;
        save.chart.verify(file)?;
        save.check().map_err(|damage| file.fault(damage))?;
        let content = content
            .overridden_by(&save.assets)
            .and_then(|own| own.check_stock().map(|()| own));
        let content = &content.map_err(|faults| faults.within(&file.name, None))?;
        let mut voyage = Self {
            chart: save.chart.into_owned().into(),
            content: content.clone(),
            log: save.log.into_owned(),
            leg: Leg::AtSea,
            guardians: save.guardians.into_owned(),
            notes: save.notes.map(Cow::into_owned),
        };
        let held = save
            .ashore
            .iter()
            .flat_map(|it| &it.progress.inventory.upgrades);
        for name in held.chain(&voyage.log.upgrades).chain(&voyage.log.stock) {
            content.upgrade(name).map_err(|error| file.fault(error))?;
        }
        give_traits(&mut voyage.log.crew, content);
        voyage.leg = match save.ashore {
            Some(saved) => saved.open(file, &voyage)?,
            None if voyage.is_lost() => Leg::Lost,
            None if voyage.goal().is_some() => Leg::AtSea,
            None => Leg::Home,
        };
        if save.version == 1 && matches!(voyage.leg, Leg::AtSea) {
            voyage.restock();
        }
        Ok(voyage)
    }
}

impl Save<'_> {
    fn check(&self) -> Result<(), Damage> {
        if self.chart.size() != SIZE {
            return Err(Damage::ChartSize);
        }
        let log = &self.log;
        for (name, hexes) in [("track", &log.track[..]), ("guardians", &self.guardians)] {
            let is_sound = |(place, hex): (usize, &SeaHex)| {
                self.chart.isle(*hex).is_some() && !hexes[..place].contains(hex)
            };
            if hexes.is_empty() || !hexes.iter().enumerate().all(is_sound) {
                return Err(Damage::Hexes(name));
            }
        }
        require([
            ("tablets", log.tablets.max(log.tablets_found) < MOST_COUNT),
            (
                "coins",
                log.coins.max(log.coins_earned).max(log.coins_spent) < MOST_COUNT,
            ),
            ("hearts", log.hearts < MOST_COUNT),
            ("meals", log.meals < MOST_COUNT),
            (
                "upgrades",
                log.upgrades.len().max(log.stock.len()) < MOST_LISTED,
            ),
            ("keys_found", log.keys_found < MOST_COUNT),
            ("falls", log.falls < MOST_COUNT),
            ("berths", log.berths <= MOST_FOLLOWERS),
            (
                "crew",
                log.crew.len() <= log.berths && log.lost_crew.len() < MOST_LISTED,
            ),
            ("treasures", log.treasures.len() <= log.track.len()),
            ("seconds", is_measure(log.seconds)),
            ("walked_metres", is_measure(log.walked_metres)),
        ])
    }
}

impl SavedShore<'_> {
    fn check(progress: &Progress, island: &Island, log: &Log) -> Result<(), Damage> {
        let inventory = &progress.inventory;
        let is_key = |held| island.keys.iter().any(|key| key.id == held);
        let is_room = |hex| island.rooms.iter().any(|room| room.hex() == hex);
        require([
            (
                "hearts",
                0.0 < progress.hearts && progress.hearts <= progress.most_hearts,
            ),
            ("most_hearts", progress.most_hearts <= Progress::MOST_HEARTS),
            ("room", progress.room.is_none_or(is_room)),
            ("steps", progress.steps < MOST_COUNT),
            ("walked_metres", is_measure(progress.walked_metres)),
            (
                "keys",
                inventory.keys.len() <= island.keys.len()
                    && inventory.keys.iter().copied().all(is_key),
            ),
            (
                "tablets",
                inventory.tablets as usize <= island.tablets.len(),
            ),
            ("coins", inventory.coins < MOST_COUNT),
            (
                "crew",
                inventory.crew.len() <= log.berths && inventory.lost_crew.len() < MOST_LISTED,
            ),
            ("critters_beaten", inventory.critters_beaten < MOST_COUNT),
            ("hearts_lost", is_measure(inventory.hearts_lost)),
            (
                "crew_hearts",
                progress.crew_hearts.iter().copied().all(is_measure),
            ),
            ("guardians_wounds", is_measure(progress.guardians_wounds)),
            ("upgrades", inventory.upgrades.len() < MOST_LISTED),
            ("whetstones", inventory.whetstones < MOST_COUNT),
        ])
    }

    fn open(self, file: &TextFile, voyage: &Voyage) -> Result<Leg, Faults> {
        let island = self.island.open(&voyage.content);
        let island = island.map_err(|faults| faults.within(&file.name, None))?;
        Self::check(&self.progress, &island, &voyage.log).map_err(|damage| file.fault(damage))?;
        let mut progress = self.progress.into_owned();
        give_traits(&mut progress.inventory.crew, &voyage.content);
        let shore = Shore {
            atlas: Atlas::new(island)
                .map_err(|error| file.fault(error))?
                .into(),
            progress: progress.into(),
        };
        let Some(inventory) = self.below.map(Cow::into_owned) else {
            return Ok(Leg::Ashore(shore));
        };
        let place = self.dungeon.map(|dungeon| dungeon.open(file)).transpose()?;
        Ok(Leg::Below(shore, Descent { inventory, place }))
    }
}

impl SavedDungeon<'_> {
    fn open(self, file: &TextFile) -> Result<(Arc<Dungeon>, Foothold), Faults> {
        let dungeon =
            Dungeon::assemble(self.record.into_owned()).map_err(|error| file.fault(error))?;
        require([("foothold", self.foothold.suits(&dungeon))])
            .map_err(|damage| file.fault(damage))?;
        Ok((dungeon.into(), self.foothold.into_owned()))
    }
}

/// The hands of version 1 have no look and no trait, so their names decide both.
fn give_traits(crew: &mut [Hand], content: &Content) {
    for place in 0..crew.len() {
        let (earlier, later) = crew.split_at_mut(place);
        if let Some(hand) = later
            .first_mut()
            .filter(|it| it.knack.is_none() && it.look == 0)
        {
            hand.look = Seed::from(0).stream(&hand.name).below(u32::MAX as usize) as u32;
            hand.roll_knack(earlier, content);
        }
    }
}

fn is_measure(value: f32) -> bool {
    (0.0..MOST_COUNT as f32).contains(&value)
}

fn require(rules: impl IntoIterator<Item = (&'static str, bool)>) -> Result<(), Damage> {
    let broken = rules.into_iter().find(|&(_, holds)| !holds);
    broken.map_or(Ok(()), |(name, _)| Err(Damage::Impossible(name)))
}
