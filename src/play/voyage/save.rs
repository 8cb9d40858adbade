//! A voyage as a record. It holds its chart and its island. A dungeon is begun again from its door.

use std::{
    borrow::Cow,
    io::{self, Write},
    sync::Arc,
};

use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};

use super::{
    Leg, Voyage,
    log::{Log, SIZE, Shore},
};
use crate::{
    chart::{Chart, Inputs, SeaHex},
    files::{Faults, Format, TextFile, read_record, write_record},
    island::{Atlas, Content, Island, check_island},
    play::{
        dungeon::Pack,
        island::{MOST_FOLLOWERS, Progress},
    },
    seed::Seed,
};

/// Rises whenever a seed gives another voyage.
const GENERATOR: u32 = 1;
/// Far more than any voyage gathers, and far from what a counter holds.
const MOST_COUNT: u32 = 1_000_000_000;
const MOST_HEARTS: f32 = 200.0;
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
    /// With none, the voyage is at sea, or home if no guardian is left.
    ashore: Option<SavedShore<'a>>,
    chart: Cow<'a, Chart>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedShore<'a> {
    progress: Cow<'a, Progress>,
    /// What is carried in the dungeon, if the player is down there.
    below: Option<Cow<'a, Pack>>,
    island: Cow<'a, Island>,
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
        version: 1,
    };

    pub fn schema() -> Schema {
        Self::FORMAT.schema::<Save>()
    }

    pub fn write(&self, sink: &mut dyn Write) -> io::Result<()> {
        let (shore, below) = match &self.leg {
            Leg::Ashore(shore) => (Some(shore), None),
            Leg::Below(shore, pack) => (Some(shore), Some(pack)),
            Leg::AtSea | Leg::Home => (None, None),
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
                below: below.map(Cow::Borrowed),
                island: Cow::Borrowed(&shore.atlas.island),
            }),
            chart: Cow::Borrowed(&self.chart),
        };
        write_record(sink, &save)
    }

    pub fn read(file: &TextFile, content: &Arc<Content>) -> Result<Self, Faults> {
        let save: Save = read_record(file, Self::FORMAT)?;
        save.chart.verify(file)?;
        save.check().map_err(|damage| file.fault(damage))?;
        let mut voyage = Self {
            chart: save.chart.into_owned().into(),
            content: content.clone(),
            log: save.log.into_owned(),
            leg: Leg::AtSea,
            guardians: save.guardians.into_owned(),
            notes: save.notes.map(Cow::into_owned),
        };
        voyage.leg = match save.ashore {
            Some(saved) => saved.open(file, content)?,
            None if voyage.goal().is_some() => Leg::AtSea,
            None => Leg::Home,
        };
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
            ("coins", log.coins < MOST_COUNT),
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
        ])?;
        (self.ashore.iter()).try_for_each(|shore| shore.check(log))
    }
}

impl SavedShore<'_> {
    fn check(&self, log: &Log) -> Result<(), Damage> {
        let (progress, satchel, island) = (&self.progress, &self.progress.satchel, &self.island);
        let is_key = |held| island.keys.iter().any(|key| key.id == held);
        let is_room = |hex| island.rooms.iter().any(|room| room.hex() == hex);
        require([
            (
                "hearts",
                0.0 < progress.hearts && progress.hearts <= progress.most_hearts,
            ),
            ("most_hearts", progress.most_hearts <= MOST_HEARTS),
            ("room", progress.room.is_none_or(is_room)),
            ("steps", progress.steps < MOST_COUNT),
            ("walked_metres", is_measure(progress.walked_metres)),
            (
                "keys",
                satchel.keys.len() <= island.keys.len() && satchel.keys.iter().copied().all(is_key),
            ),
            ("tablets", satchel.tablets as usize <= island.tablets.len()),
            ("coins", satchel.coins < MOST_COUNT),
            (
                "crew",
                satchel.crew.len() <= log.berths && satchel.lost_crew.len() < MOST_LISTED,
            ),
            ("critters_beaten", satchel.critters_beaten < MOST_COUNT),
            ("hearts_lost", is_measure(satchel.hearts_lost)),
            ("whetstones", satchel.whetstones < MOST_COUNT),
        ])
    }

    fn open(self, file: &TextFile, content: &Arc<Content>) -> Result<Leg, Faults> {
        check_island(&self.island, file, content)?;
        let atlas = Atlas::new(self.island.into_owned(), content.clone());
        let shore = Shore {
            atlas: atlas.map_err(|error| file.fault(error))?.into(),
            progress: self.progress.into_owned().into(),
        };
        Ok(match self.below {
            Some(pack) => Leg::Below(shore, pack.into_owned()),
            None => Leg::Ashore(shore),
        })
    }
}

fn is_measure(value: f32) -> bool {
    (0.0..MOST_COUNT as f32).contains(&value)
}

fn require(rules: impl IntoIterator<Item = (&'static str, bool)>) -> Result<(), Damage> {
    let broken = rules.into_iter().find(|&(_, holds)| !holds);
    broken.map_or(Ok(()), |(name, _)| Err(Damage::Impossible(name)))
}
