//! What a designer puts inside a room's walls.

use bevy::math::Vec2;
use tumbletide_base::files::named_enum;

use super::{Challenge, Footprint, PLINTH_RADIUS, POST_RADIUS};
use crate::{content::ModelName, hexes::Sides};

#[derive(Clone, Debug, Default)]
pub struct Interior {
    pub obstacles: Vec<Obstacle>,
    pub spots: SpawnSpots,
    /// Where decoration may go.
    pub patches: Vec<Footprint>,
    /// Where two overlap, the later one is on top.
    pub underfoot: Vec<Underfoot>,
    pub challenge: Option<Challenge>,
    /// The sides that lead to another hex of the same large room.
    pub inner: Sides,
}

#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    pub kind: ModelName,
    pub footprint: Footprint,
    /// The part of its prefab that it comes and goes with, as one bit. With 0 it is always there.
    pub part: u8,
}

#[derive(Clone, Debug, Default)]
pub struct SpawnSpots {
    pub tablet: Vec2,
    pub key: Vec2,
    pub critters: Vec<Vec2>,
    pub crew: Vec<Vec2>,
    pub loot: Vec<Vec2>,
    pub breakables: Vec<Vec2>,
}

/// A patch of ground that changes how walkers move.
#[derive(Clone, Copy, Debug)]
pub struct Underfoot {
    pub kind: Footing,
    pub footprint: Footprint,
}

named_enum! {
    pub enum Footing as "kind of ground" {
        /// Holds a walker back until it is cut.
        Vines = "vines",
        /// Draws a walker to its middle, and swallows one who stays.
        Quicksand = "quicksand",
        /// Slow, and allows no sprint or dodge.
        Mud = "mud",
        /// Firm at first, and then sinks into the mud under it.
        LilyPad = "lily-pad",
        /// Gives little grip.
        Ice = "ice",
        /// Gravity leans here, in a direction that slowly turns.
        Lean = "lean",
    }
}

impl Interior {
    /// The solid pieces of its challenge: the prize's plinth, and any gongs, posts or totems.
    pub fn fixtures(&self) -> impl Iterator<Item = Footprint> {
        self.challenge.iter().flat_map(|challenge| {
            let posts = challenge
                .posts()
                .iter()
                .map(|&at| Footprint::disc(at, POST_RADIUS));
            posts.chain([Footprint::disc(self.spots.key, PLINTH_RADIUS)])
        })
    }

    /// The topmost patch at a point, with its index.
    pub fn underfoot_at(&self, point: Vec2) -> Option<(usize, Underfoot)> {
        let mut patches = self.underfoot.iter().copied().enumerate();
        patches.rfind(|(_, patch)| patch.footprint.distance(point) < 0.0)
    }
}

impl SpawnSpots {
    /// The points of everything that stands still.
    pub fn finds(&self) -> impl Iterator<Item = Vec2> {
        let lists = self.crew.iter().chain(&self.loot).chain(&self.breakables);
        lists.copied().chain([self.tablet, self.key])
    }
}
