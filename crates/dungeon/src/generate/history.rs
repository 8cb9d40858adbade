//! Rolls a dungeon's reason and its layers from the tables in `dungeons.txt`.

use std::{collections::BTreeMap, fmt::Display};

use tumbletide_base::{Colour, files::Name, seed::Seed};
use tumbletide_tables::{Prepared, Tables};

use super::{Brief, Unmakeable};
use crate::plan::{BayStyle, History, Layout, Niche, Prize, PrizeKind, PropKind, RoomPlan};

/// Rolls one piece of the story after another, and remembers those that later ones speak of.
pub(super) struct StoryRoller<'a> {
    tables: &'a Tables,
    /// A cache. Preparing a prompt reads every table, and each room asks for the same few.
    prompts: BTreeMap<String, Prepared>,
    seed: Seed,
    inputs: Vec<(&'static str, String)>,
}

/// What one age left behind.
pub(super) struct Stratum {
    name: String,
    told: String,
    pub stone: Colour,
    pub glow: Colour,
    pub dye: Colour,
    pub ornaments: Vec<PropKind>,
}

/// How some builders carve a room.
pub(super) struct Style {
    pub bays: Vec<BayStyle>,
    pub has_ribs: bool,
}

pub(super) struct Story {
    title: String,
    purpose: String,
    relic: PrizeKind,
    heirloom: String,
    taking: String,
    pub builders: Stratum,
    pub successors: Stratum,
    pub calamity: Stratum,
}

impl<'a> StoryRoller<'a> {
    pub fn new(tables: &'a Tables, seed: Seed) -> Self {
        Self {
            tables,
            prompts: BTreeMap::new(),
            seed: seed.named("history"),
            inputs: Vec::new(),
        }
    }

    pub fn set(&mut self, input: &'static str, value: &str) {
        self.inputs.retain(|(name, _)| *name != input);
        self.inputs.push((input, value.to_owned()));
    }

    pub fn tell(&mut self, table: &str) -> Result<String, Unmakeable> {
        self.seed = self.seed.after(1);
        let prepared = (self.prompts.entry(format!("[{table}]")))
            .or_insert_with_key(|text| self.tables.prepare(text));
        let prompt = self.tables.prompt_of(prepared.clone());
        let prompt =
            (self.inputs.iter()).fold(prompt, |prompt, (name, value)| prompt.with(name, value));
        Ok(prompt.roll(self.seed)?)
    }

    pub fn tell_of(&mut self, stratum: &Stratum, table: &str) -> Result<String, Unmakeable> {
        self.set("stratum", &stratum.name);
        self.tell(table)
    }

    pub fn story(&mut self, temporal: bool) -> Result<Story, Unmakeable> {
        let brief = Brief {
            temporal,
            ..Brief::default()
        };
        self.set("motion", brief.kind());
        self.remember("founder", "Dungeon founder")?;
        self.remember("reason", "Dungeon reason")?;
        let heirloom = self.remember("heirloom", "Reason heirloom")?;
        Ok(Story {
            title: self.tell("Reason house")?,
            purpose: self.tell("Reason purpose")?,
            relic: self.read("Reason relic", PrizeKind::parse)?,
            heirloom,
            taking: self.tell("Reason taking")?,
            builders: self.stratum("builders")?,
            successors: self.stratum("successors")?,
            calamity: self.stratum("calamity")?,
        })
    }

    pub fn stratum(&mut self, layer: &str) -> Result<Stratum, Unmakeable> {
        let colour = |text: &str| Colour::try_from(text.to_owned());
        self.set("layer", layer);
        Ok(Stratum {
            name: self.remember("stratum", "Layer stratum")?,
            told: self.tell("Stratum told")?,
            stone: self.read("Stratum stone", colour)?,
            glow: self.read("Stratum glow", colour)?,
            dye: self.read("Stratum dye", colour)?,
            ornaments: self.read("Stratum ornaments", |text| {
                words(text).map(PropKind::parse).collect()
            })?,
        })
    }

    /// Builders whom the tables give no style have coffers.
    pub fn style_of(&mut self, builders: &Stratum) -> Result<Style, Unmakeable> {
        self.set("stratum", &builders.name);
        self.read("Builders style", |text| {
            let (ribs, bays): (Vec<_>, _) =
                words(text).partition(|word| word.eq_ignore_ascii_case("ribs"));
            let bays = bays
                .into_iter()
                .map(BayStyle::parse)
                .collect::<Result<_, _>>();
            bays.map(|bays| Style {
                bays,
                has_ribs: !ribs.is_empty(),
            })
        })
    }

    /// Replaces each plan's inscriptions with the builders' words, since the plan's own text was
    /// written for a dungeon with a hand-made layout.
    pub fn reinscribe(
        &mut self,
        plans: &mut BTreeMap<Name, RoomPlan>,
        story: &Story,
    ) -> Result<(), Unmakeable> {
        for plan in plans.values_mut() {
            let carried = plan.movers.iter_mut().flat_map(|it| &mut it.inscriptions);
            for words in plan.inscriptions.iter_mut().chain(carried) {
                words.text = self.tell_of(&story.builders, "Stratum carving")?;
            }
        }
        Ok(())
    }

    pub fn treasure(&mut self, niche: Niche) -> Result<Prize, Unmakeable> {
        let title = self.remember("find", "Dungeon find")?;
        Ok(Prize {
            title: Some(title),
            ..in_niche(niche, PrizeKind::Treasure, self.tell("Dungeon finding")?)
        })
    }

    fn remember(&mut self, input: &'static str, table: &str) -> Result<String, Unmakeable> {
        let text = self.tell(table)?;
        self.set(input, &text);
        Ok(text)
    }

    fn read<T, E: Display>(
        &mut self,
        table: &'static str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T, Unmakeable> {
        let text = self.tell(table)?;
        parse(&text).map_err(|cause| Unmakeable::Told {
            table,
            cause: cause.to_string(),
            text,
        })
    }
}

impl Story {
    pub fn relic(&self, niche: Niche) -> Prize {
        Prize {
            title: Some(self.heirloom.clone()),
            ..in_niche(niche, self.relic, self.taking.clone())
        }
    }

    pub fn write_in(self, layout: &mut Layout) {
        layout.title = self.title;
        layout.quest = Some(self.relic);
        layout.history = Some(History {
            purpose: self.purpose,
            builders: self.builders.told,
            successors: self.successors.told,
            calamity: self.calamity.told,
        });
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ' ']).filter(|word| !word.is_empty())
}

pub(super) fn in_niche(niche: Niche, kind: PrizeKind, text: String) -> Prize {
    Prize {
        kind,
        at: niche.at,
        on: niche.on,
        text,
        title: None,
    }
}
