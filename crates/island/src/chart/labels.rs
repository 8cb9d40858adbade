//! What a chart's things are called, at sea and among the stars.

use tumbletide_base::files::named_enum;

use super::{Harbour, Trait, profile::Profile};

named_enum! {
    pub enum Labels as "set of labels" {
        Sea = "sea",
        Stars = "stars",
    }
}

pub struct Nouns {
    pub chart: &'static str,
    pub sheet: &'static str,
    pub island: &'static str,
    pub harbour: &'static str,
    pub fort: &'static str,
    pub lighthouse: &'static str,
    pub lane: &'static str,
    /// The letters for the fort and the lighthouse on a map.
    pub marks: [char; 2],
}

const SEA: Nouns = Nouns {
    chart: "sea chart",
    sheet: "sheet",
    island: "island",
    harbour: "harbour",
    fort: "fort",
    lighthouse: "lighthouse",
    lane: "lane",
    marks: ['f', 'l'],
};

const STARS: Nouns = Nouns {
    chart: "star map",
    sheet: "subsector",
    island: "world",
    harbour: "starport",
    fort: "naval base",
    lighthouse: "scout base",
    lane: "jump route",
    marks: ['n', 's'],
};

/// Phrases for a trait's values. Each holds from its own value up to the next phrase's.
type Scale = &'static [(u8, &'static str)];

const SIZES: Scale = &[
    (0, "scattered rocks"),
    (1, "tiny"),
    (3, "small"),
    (5, "middling"),
    (7, "large"),
    (9, "vast"),
];
const CLIMATES: Scale = &[
    (0, "barren"),
    (1, "bleak"),
    (4, "bracing"),
    (6, "as mild as can be"),
    (7, "sultry"),
    (9, "stifling"),
    (10, "hostile"),
];
const ATMOSPHERES: Scale = &[
    (0, "none"),
    (1, "scant"),
    (4, "thin"),
    (6, "standard"),
    (8, "dense"),
    (10, "hostile"),
];
const POPULATIONS: Scale = &[
    (0, "nobody"),
    (1, "tens"),
    (2, "hundreds"),
    (3, "thousands"),
    (4, "tens of thousands"),
    (5, "hundreds of thousands"),
    (6, "millions"),
    (7, "tens of millions"),
    (8, "hundreds of millions"),
    (9, "billions"),
    (10, "tens of billions"),
];
const GOVERNMENTS: Scale = &[
    (0, "none"),
    (1, "a trading company"),
    (2, "everyone votes"),
    (3, "a few old families"),
    (4, "an elected council"),
    (5, "the guilds"),
    (6, "a governor from elsewhere"),
    (7, "rival factions"),
    (8, "clerks, chosen by merit"),
    (9, "clerks, answering to no one"),
    (10, "a beloved ruler"),
    (11, "a ruler's unloved heir"),
    (12, "a popular junta"),
    (13, "a priesthood"),
    (14, "a tyrant"),
    (15, "a secret circle"),
];
const LAWS: Scale = &[
    (0, "no weapon is banned"),
    (1, "a few weapons are banned"),
    (4, "many weapons are banned"),
    (7, "most weapons are banned"),
    (9, "all weapons are banned"),
];
const SEA_CRAFTS: Scale = &[
    (0, "stone and hide"),
    (2, "oars and iron"),
    (5, "sail and powder"),
    (8, "clocks and steam"),
    (11, "wires and wings"),
    (14, "marvels"),
];
const STAR_CRAFTS: Scale = &[
    (0, "primitive"),
    (4, "industrial"),
    (7, "early spaceflight"),
    (9, "starfaring"),
    (14, "marvels"),
];

impl Labels {
    pub fn nouns(self) -> &'static Nouns {
        match self {
            Self::Sea => &SEA,
            Self::Stars => &STARS,
        }
    }

    pub fn name_of(self, wanted: Trait) -> &'static str {
        match (wanted, self) {
            (Trait::Size, _) => "size",
            (Trait::Climate, Self::Sea) => "climate",
            (Trait::Climate, Self::Stars) => "atmosphere",
            (Trait::Water, Self::Sea) => "water",
            (Trait::Water, Self::Stars) => "hydrographics",
            (Trait::Population, _) => "population",
            (Trait::Government, _) => "government",
            (Trait::Law, _) => "law",
            (Trait::Technology, _) => "technology",
        }
    }

    pub fn meaning_of(self, wanted: Trait, profile: Profile) -> String {
        let value = profile[wanted];
        let scale = match (wanted, self) {
            (Trait::Water, _) => return format!("{}% covered", 10 * value.min(10)),
            (Trait::Size, _) => SIZES,
            (Trait::Climate, Self::Sea) => CLIMATES,
            (Trait::Climate, Self::Stars) => ATMOSPHERES,
            (Trait::Population, _) => POPULATIONS,
            (Trait::Government, _) => GOVERNMENTS,
            (Trait::Law, _) => LAWS,
            (Trait::Technology, Self::Sea) => SEA_CRAFTS,
            (Trait::Technology, Self::Stars) => STAR_CRAFTS,
        };
        scale[scale.partition_point(|&(from, _)| from <= value) - 1]
            .1
            .to_owned()
    }
}

impl Harbour {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::A => "the finest",
            Self::B => "good",
            Self::C => "fair",
            Self::D => "poor",
            Self::E => "a bare landing",
            Self::X => "none at all",
        }
    }
}
