//! What a captain gains on a voyage, or sets out with, from `assets/upgrades`.

use std::collections::BTreeMap;

use serde::Deserialize;
use tumbletide_base::{
    Colour,
    files::{Faults, Number, TextFile, named_enum},
};

const MOST_RULES: usize = 8;
const MOST_TITLE_LETTERS: usize = 30;
const MOST_LETTERS: usize = 140;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upgrade {
    pub upgrade: UpgradeKind,
    pub title: String,
    /// What it does, for the player.
    pub says: String,
    /// In coins, at a harbour. A fitting costs what the boat needs to carry it, besides.
    #[serde(default = "usual_price")]
    pub price: Number<0, 10_000>,
    pub teaches: Option<Move>,
    /// It is offered only to a captain who knows this move.
    pub needs: Option<Move>,
    pub fitting: Option<Fitting>,
    /// How many voyages must have been won, before the title menu offers a captain or a sea.
    #[serde(default)]
    pub wins: u8,
    /// A captain's coat.
    pub colour: Option<Colour>,
    #[serde(default)]
    pub stats: BTreeMap<Stat, Number<-10, 10>>,
    #[serde(default)]
    pub rules: Vec<CharmRule>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fitting {
    pub model: FittingModel,
    /// The berths whose space it takes.
    pub room: u8,
    /// Its weight, which the boat's floats must carry.
    pub stone: Number<0, 1000>,
}

/// When something happens, and perhaps only then, do something.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CharmRule {
    pub on: Trigger,
    #[serde(rename = "if")]
    pub only_if: Option<Circumstance>,
    /// It acts on each so many times.
    #[serde(default)]
    pub every: u8,
    #[serde(rename = "do")]
    pub effect: CharmEffect,
    pub amount: Number<0, 30>,
    /// It acts on every critter this near, and not only on the one concerned.
    pub metres: Option<Number<0, 15>>,
}

named_enum! {
    pub enum UpgradeKind as "kind of upgrade" {
        Move = "move",
        Charm = "charm",
        Fitting = "fitting",
        /// Each hand has one, which acts while they are aboard and well.
        Trait = "trait",
        Captain = "captain",
        Sea = "sea",
    }
}

named_enum! {
    pub enum Move as "move" {
        Spin = "spin",
        Dash = "dash",
        Parry = "parry",
        Harpoon = "harpoon",
        Keg = "keg",
        Grapple = "grapple",
    }
}

named_enum! {
    /// Each adds to a number of hearts, hexes or lives, or else is a share that is added.
    pub enum Stat as "stat" {
        Hearts = "hearts",
        Harm = "harm",
        /// The harm that the captain takes.
        Frailty = "frailty",
        Pace = "pace",
        Reach = "reach",
        Recharge = "recharge",
        /// The hearts that a fruit heals.
        Fruit = "fruit",
        Discount = "discount",
        /// The hexes for which the mist lifts.
        Sight = "sight",
        /// The voyage ends at this many falls. With none, a fall costs nothing.
        Lives = "lives",
        /// The chance that a room's critters have a shield, a burrower or a healer with them.
        Escorts = "escorts",
    }
}

named_enum! {
    pub enum Trigger as "trigger" {
        /// A blow of the machete or of any move lands.
        Hit = "hit",
        Kill = "kill",
        Dodge = "dodge",
        /// An attack is dodged through.
        CloseCall = "close-call",
        Hurt = "hurt",
        Fruit = "fruit",
        Break = "break",
        /// A room is entered for the first time.
        Room = "room",
        /// This and the rest: that move strikes a critter.
        Spin = "spin",
        Dash = "dash",
        Parry = "parry",
        Harpoon = "harpoon",
        Keg = "keg",
        Grapple = "grapple",
    }
}

named_enum! {
    /// The first three are of the critter concerned, and the rest of the captain.
    pub enum Circumstance as "circumstance" {
        Burning = "burning",
        Chilled = "chilled",
        Stunned = "stunned",
        Unhurt = "unhurt",
        Desperate = "desperate",
    }
}

named_enum! {
    pub enum CharmEffect as "effect" {
        /// In blows of a plain machete.
        Harm = "harm",
        /// Harms the nearest other critter.
        Spark = "spark",
        /// These three last for seconds.
        Burn = "burn",
        Chill = "chill",
        Stun = "stun",
        Heal = "heal",
        Coins = "coins",
        /// Refills this share of the sprint bar.
        Breath = "breath",
        /// Adds to the next blow.
        Fury = "fury",
        /// Turns the next hit aside. Up to this many can be held.
        Ward = "ward",
        /// Takes seconds off the wait for each tool.
        Recharge = "recharge",
    }
}

named_enum! {
    pub enum FittingModel as "fitting's model" {
        Gun = "gun",
        Stove = "stove",
        Nest = "nest",
        Coffer = "coffer",
        Anvil = "anvil",
        Figurehead = "figurehead",
    }
}

#[derive(Debug, thiserror::Error)]
enum UpgradeError {
    #[error("`{0}` must have from 1 to {1} letters, to fit its card")]
    Length(&'static str, usize),
    #[error("an upgrade may have at most {MOST_RULES} rules")]
    Rules,
    #[error("a {0} needs `{1}`")]
    Lacks(UpgradeKind, &'static str),
}

impl Upgrade {
    pub(super) fn read(file: &TextFile) -> Result<Self, Faults> {
        let it: Self = file.parse_toml()?;
        let fits = |text: &str, most| (1..=most).contains(&text.trim().chars().count());
        let error = match it.upgrade {
            _ if !fits(&it.title, MOST_TITLE_LETTERS) => {
                UpgradeError::Length("title", MOST_TITLE_LETTERS)
            }
            _ if !fits(&it.says, MOST_LETTERS) => UpgradeError::Length("says", MOST_LETTERS),
            _ if it.rules.len() > MOST_RULES => UpgradeError::Rules,
            kind @ UpgradeKind::Move if it.teaches.is_none() => {
                UpgradeError::Lacks(kind, "teaches")
            }
            kind @ UpgradeKind::Fitting if it.fitting.is_none() => {
                UpgradeError::Lacks(kind, "fitting")
            }
            _ => return Ok(it),
        };
        Err(file.fault(error))
    }

    pub fn stat(&self, stat: Stat) -> f32 {
        self.stats.get(&stat).map_or(0.0, |it| it.0)
    }
}

impl Move {
    /// The moves that must recharge.
    pub const TOOLS: [Self; 3] = [Self::Harpoon, Self::Keg, Self::Grapple];

    pub fn trigger(self) -> Trigger {
        match self {
            Self::Spin => Trigger::Spin,
            Self::Dash => Trigger::Dash,
            Self::Parry => Trigger::Parry,
            Self::Harpoon => Trigger::Harpoon,
            Self::Keg => Trigger::Keg,
            Self::Grapple => Trigger::Grapple,
        }
    }
}

fn usual_price() -> Number<0, 10_000> {
    Number(160.0)
}
