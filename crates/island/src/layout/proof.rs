//! Proves that a walker can get from every exit and spawn point of a layout to every other.
//!
//! Walking is reversible, so it is enough that each can be reached from one exit.

use bevy::math::Vec2;

use super::{BREAKABLE_RADIUS, Footprint, Layout, Navigation, OPENING_RADIUS, WALL_RADIUS};
use crate::hexes::{Side, beyond_edge};

/// Metres from its middle within which a breakable can be struck.
const BREAKABLE_REACH: f32 = 1.7;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Flaw {
    #[error("the exit on side `{0}` can't be reached from the first one")]
    ExitCutOff(Side),
    #[error("the spawn point at {0} can't be reached by something as wide as the player")]
    SpotCutOff(Vec2),
    #[error("the breakable at {0} stands inside a wall or an obstacle")]
    BreakableBuried(Vec2),
    #[error("what stands at {at} narrows the opening on side `{side}`", at = .0, side = .1)]
    NarrowsOpening(Vec2, Side),
    #[error("the obstacle at {0} reaches into the next room")]
    Overhangs(Vec2),
}

/// The part of an asset file that a flaw is reported against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Exits,
    ThingAt(Vec2),
}

impl Flaw {
    pub fn part(self) -> Part {
        match self {
            Self::ExitCutOff(_) => Part::Exits,
            Self::SpotCutOff(at)
            | Self::BreakableBuried(at)
            | Self::NarrowsOpening(at, _)
            | Self::Overhangs(at) => Part::ThingAt(at),
        }
    }
}

impl Layout {
    pub fn flaws(&self) -> Vec<Flaw> {
        self.flaws_with(&self.navigation, &self.interior.spots.breakables)
    }

    /// The flaws that the layout would have with exactly these breakables in it.
    pub fn flaws_with_breakables(&self, breakables: &[Vec2]) -> Vec<Flaw> {
        self.flaws_with(
            &Self::navigation_around(self.open, &self.interior, breakables),
            breakables,
        )
    }

    fn flaws_with(&self, navigation: &Navigation, breakables: &[Vec2]) -> Vec<Flaw> {
        let mut flaws = self.misplaced_solids(breakables);
        if !flaws.is_empty() {
            // Reporting what the misplaced solids cut off would only add noise.
            return flaws;
        }
        let exits = self
            .open
            .iter()
            .filter(|side| !navigation.reaches(side.midpoint()));
        flaws.extend(exits.map(Flaw::ExitCutOff));

        let spots = &self.interior.spots;
        let stood_on = [
            &spots.critters[..],
            &spots.crew,
            &spots.loot,
            &[spots.tablet, spots.key],
        ]
        .concat();
        let unreached = stood_on.iter().filter(|&&spot| !navigation.reaches(spot));
        let unstruck = breakables
            .iter()
            .filter(|&&spot| !navigation.comes_within(BREAKABLE_REACH, spot));
        flaws.extend(unreached.chain(unstruck).copied().map(Flaw::SpotCutOff));
        flaws
    }

    fn misplaced_solids(&self, breakables: &[Vec2]) -> Vec<Flaw> {
        let obstacles = self
            .interior
            .obstacles
            .iter()
            .map(|obstacle| obstacle.footprint);
        let discs = breakables
            .iter()
            .map(|&spot| Footprint::disc(spot, BREAKABLE_RADIUS));
        let mut flaws = Vec::new();
        for solid in obstacles.chain(discs) {
            let narrowed = self
                .open
                .iter()
                .find(|side| solid.distance(side.midpoint()) < OPENING_RADIUS);
            flaws.extend(narrowed.map(|side| Flaw::NarrowsOpening(solid.from, side)));
            if beyond_edge(solid.from).max(beyond_edge(solid.to)) + solid.radius > WALL_RADIUS {
                flaws.push(Flaw::Overhangs(solid.from));
            }
        }
        let buried = breakables
            .iter()
            .filter(|&&spot| self.solids().any(|solid| solid.distance(spot) < 0.0));
        flaws.extend(buried.copied().map(Flaw::BreakableBuried));
        flaws
    }
}
