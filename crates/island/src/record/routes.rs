//! The ways that are not plain exits, and the tide that opens and shuts some of them.

use bevy::prelude::Component;
use hexx::Hex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::files::{Name, named_enum};

use super::{Island, wire};
use crate::hexes::{Side, Sides};

named_enum! {
    /// How high the sea stands.
    #[derive(Default)]
    pub enum Tide as "tide" {
        /// Causeways can be walked.
        #[default]
        Low = "low",
        /// Pontoons can be walked.
        High = "high",
    }
}

named_enum! {
    /// When a [`Passage`] can be passed.
    #[non_exhaustive]
    pub enum PassageKind as "kind of passage" {
        /// Only downwards, from its first room to a neighbour.
        Ledge = "ledge",
        /// From its first room, and after that both ways.
        Shortcut = "shortcut",
        /// Both ways, once it is found.
        Secret = "secret",
        /// Both ways, at low tide.
        Causeway = "causeway",
        /// Both ways, at high tide.
        Pontoon = "pontoon",
    }
}

/// A way between two rooms that can't always be passed. A causeway or a pontoon may also be an
/// exit.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Passage {
    #[serde(with = "wire::hex")]
    #[schemars(with = "[i32; 2]")]
    #[doc(hidden)]
    pub from: Hex,
    #[serde(with = "wire::hex")]
    #[schemars(with = "[i32; 2]")]
    #[doc(hidden)]
    pub to: Hex,
    #[doc(hidden)]
    pub kind: PassageKind,
}

/// The player rings it to turn the tide, either way.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bell {
    #[serde(with = "wire::hex")]
    #[schemars(with = "[i32; 2]")]
    #[doc(hidden)]
    pub room: Hex,
}

/// The room at which a route pattern was used.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PatternRoom {
    pub pattern: Name,
    #[serde(with = "wire::hex")]
    #[schemars(with = "[i32; 2]")]
    pub room: Hex,
}

/// How a passage gets from its first room to its second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Span {
    /// Through this side of the first room.
    Gap(Side),
    /// Across this beach, which touches both rooms.
    Strand(Hex),
    /// Overhead, on a rope.
    Rope,
}

impl Tide {
    /// The other tide.
    #[must_use]
    pub fn turned(self) -> Self {
        match self {
            Self::Low => Self::High,
            Self::High => Self::Low,
        }
    }
}

impl PassageKind {
    /// The only tide at which it can be passed, if there is one.
    #[must_use]
    pub fn tide(self) -> Option<Tide> {
        match self {
            Self::Causeway => Some(Tide::Low),
            Self::Pontoon => Some(Tide::High),
            _ => None,
        }
    }

    /// Whether it is shut, at first, to a player in its second room.
    #[must_use]
    pub fn is_one_way(self) -> bool {
        matches!(self, Self::Ledge | Self::Shortcut)
    }
}

impl Passage {
    /// `level_at` gives `None` where there is no room.
    #[doc(hidden)]
    pub fn span(self, level_at: impl Fn(Hex) -> Option<u8>, docks_beach: Option<Hex>) -> Span {
        if let Some(side) = Side::between(self.from, self.to) {
            return Span::Gap(side);
        }
        let is_on_shore = [self.from, self.to].map(&level_at) == [Some(0); 2];
        let mut beaches = Sides::ALL.iter().map(|side| self.from + side.step());
        let strand = beaches.find(|&hex| {
            hex.unsigned_distance_to(self.to) == 1
                && level_at(hex).is_none()
                && Some(hex) != docks_beach
        });
        (strand.filter(|_| is_on_shore && self.kind.tide().is_some()))
            .map_or(Span::Rope, Span::Strand)
    }

    /// The sides that it opens, each with its room.
    #[doc(hidden)]
    pub fn mouths(self, span: Span) -> impl Iterator<Item = (Hex, Side)> {
        let beyond = move |other_end| match span {
            Span::Strand(beach) => beach,
            _ => other_end,
        };
        [(self.from, self.to), (self.to, self.from)]
            .into_iter()
            .filter_map(move |(room, other)| Some((room, Side::between(room, beyond(other))?)))
    }
}

impl Island {
    /// Works out which sides of the rooms the pier and the passages open. No record stores them.
    pub(crate) fn cut_openings(&mut self) {
        let pier = self.dock.and_then(|dock| Some((dock.room, dock.side()?)));
        for room in &mut self.rooms {
            let own = pier.filter(|&(hex, _)| hex == room.hex);
            room.pier = own.into_iter().map(|(_, side)| side).collect();
            room.mouths = Sides::default();
        }
        if self.passages.is_empty() {
            return;
        }
        let places: std::collections::HashMap<Hex, usize> =
            self.rooms.iter().map(|room| room.hex).zip(0..).collect();
        for passage in &self.passages {
            let level_at = |hex| Some(self.rooms[*places.get(&hex)?].level);
            let span = passage.span(level_at, self.dock.map(|dock| dock.hex));
            for (hex, side) in passage.mouths(span) {
                if let Some(&place) = places.get(&hex) {
                    self.rooms[place].mouths = self.rooms[place].mouths.with(side);
                }
            }
        }
    }

    /// Takes away the passages, and the tide that goes with them.
    pub(crate) fn clear_routes(&mut self) {
        (self.passages, self.bells, self.tide) = Default::default();
        (self.patterns, self.pattern_rooms) = Default::default();
        for tablet in &mut self.tablets {
            tablet.turns_tide = false;
        }
        for room in &mut self.rooms {
            room.mouths = Sides::default();
        }
    }
}
