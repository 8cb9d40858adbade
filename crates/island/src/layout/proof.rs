//! Proves that a walker can get from every exit and spawn point of a layout to every other.
//!
//! Walking is reversible, so it is enough that each can be reached from one exit.

use bevy::math::Vec2;

use super::{
    BREAKABLE_RADIUS, Footing, Footprint, Layout, Navigation, OPENING_RADIUS, WALL_RADIUS,
    baked::doorstep, challenge::ChallengeFlaw,
};
use crate::hexes::{Side, Sides, beyond_edge};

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
    #[error(
        "the ground 3 m inside side `{0}` must be open, and joined to the rest of the room with every breakable, post and plinth standing"
    )]
    DoorstepCutOff(Side),
    #[error("the pond at {0} would be hidden by a patch of `underfoot` that lies over it")]
    PondHidden(Vec2),
    #[error(transparent)]
    Challenge(ChallengeFlaw),
}

/// The part of an asset file that a flaw is reported against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Exits,
    Challenge,
    ThingAt(Vec2),
}

impl Flaw {
    /// Where in the room it is, if it is in one place.
    pub fn place(self) -> Option<Vec2> {
        use ChallengeFlaw::{CutOff, NoLane, NoRunUp, OffSlab};
        match (self, self.part()) {
            (Self::ExitCutOff(side), _) => Some(side.midpoint()),
            (Self::DoorstepCutOff(side), _) => Some(doorstep(side)),
            (Self::Challenge(CutOff(at) | NoLane(at) | NoRunUp(at) | OffSlab(at)), _)
            | (_, Part::ThingAt(at)) => Some(at),
            _ => None,
        }
    }

    pub fn part(self) -> Part {
        match self {
            Self::ExitCutOff(_) | Self::DoorstepCutOff(_) => Part::Exits,
            Self::Challenge(_) => Part::Challenge,
            Self::SpotCutOff(at)
            | Self::BreakableBuried(at)
            | Self::NarrowsOpening(at, _)
            | Self::PondHidden(at)
            | Self::Overhangs(at) => Part::ThingAt(at),
        }
    }
}

impl Layout {
    pub fn flaws(&self) -> Vec<Flaw> {
        self.flaws_with(&self.navigation, &self.interior.spots.breakables)
    }

    /// The flaws that the layout would have with any of its shut sides opened. Opening a side only
    /// takes a wall away, so it is enough that the ground just inside it can be reached now.
    pub fn flaws_with_any_exits(&self) -> Vec<Flaw> {
        let mut flaws = self.misplaced_solids(Sides::ALL, &self.interior.spots.breakables);
        if flaws.is_empty() {
            let shut = Sides::ALL.without(self.open).iter();
            let cut_off = shut.filter(|&side| !self.navigation.reaches(doorstep(side)));
            flaws.extend(cut_off.map(Flaw::DoorstepCutOff));
        }
        if flaws.is_empty() {
            flaws = self.flaws();
        }
        if let Some(challenge) = self
            .interior
            .challenge
            .as_ref()
            .filter(|_| flaws.is_empty())
        {
            flaws.extend(challenge.flaws(self).into_iter().map(Flaw::Challenge));
        }
        flaws
    }

    /// The flaws that the layout would have with exactly these breakables in it.
    pub fn flaws_with_breakables(&self, breakables: &[Vec2]) -> Vec<Flaw> {
        self.flaws_with(
            &Self::navigation_around(self.open, &self.interior, breakables),
            breakables,
        )
    }

    fn flaws_with(&self, navigation: &Navigation, breakables: &[Vec2]) -> Vec<Flaw> {
        let mut flaws = self.misplaced_solids(self.open, breakables);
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
        // A challenge's prize lies on a plinth.
        let (on_plinth, on_floor): (Vec<_>, Vec<_>) = [spots.key]
            .into_iter()
            .partition(|_| self.interior.challenge.is_some());
        let stood_on = [
            &spots.critters[..],
            &spots.crew,
            &spots.loot,
            &[spots.tablet],
            &on_floor,
        ]
        .concat();
        let unreached = stood_on.iter().filter(|&&spot| !navigation.reaches(spot));
        let unstruck = (breakables.iter().chain(&on_plinth))
            .filter(|&&spot| !navigation.comes_within(BREAKABLE_REACH, spot));
        flaws.extend(unreached.chain(unstruck).copied().map(Flaw::SpotCutOff));
        flaws
    }

    fn misplaced_solids(&self, open: Sides, breakables: &[Vec2]) -> Vec<Flaw> {
        let inner = self.interior.inner;
        let obstacles = self
            .interior
            .obstacles
            .iter()
            .map(|obstacle| obstacle.footprint);
        let discs = breakables
            .iter()
            .map(|&spot| Footprint::disc(spot, BREAKABLE_RADIUS));
        let mut flaws = Vec::new();
        for solid in obstacles.chain(discs).chain(self.interior.fixtures()) {
            let narrowed = (open.without(inner).iter())
                .find(|side| solid.distance(side.midpoint()) < OPENING_RADIUS);
            flaws.extend(narrowed.map(|side| Flaw::NarrowsOpening(solid.from, side)));
            let reach = beyond_edge(solid.from).max(beyond_edge(solid.to)) + solid.radius;
            let is_through = |side: Side| {
                let [from, to] = side.corners().map(|end| end + side.outward() * WALL_RADIUS);
                solid.distance_to_line(from.lerp(to, 0.2), to.lerp(from, 0.2)) < 0.0
            };
            // In a large room, an obstacle may run on into the next hex.
            if reach > WALL_RADIUS
                && (inner.is_empty() || Sides::ALL.without(inner).iter().any(is_through))
            {
                flaws.push(Flaw::Overhangs(solid.from));
            }
        }
        let is_hidden = |pond: &Footprint| {
            let mut sheets = self
                .interior
                .underfoot
                .iter()
                .filter(|it| it.kind != Footing::Vines);
            sheets.any(|it| it.footprint.distance_to_line(pond.from, pond.to) < pond.radius / 2.0)
        };
        let ponds = self
            .interior
            .obstacles
            .iter()
            .filter(|it| it.kind.is_pond());
        let hidden = ponds.map(|it| it.footprint).filter(is_hidden);
        flaws.extend(hidden.map(|pond| Flaw::PondHidden(pond.from)));
        let buried = breakables
            .iter()
            .filter(|&&spot| self.solids().any(|solid| solid.distance(spot) < 0.0));
        flaws.extend(buried.copied().map(Flaw::BreakableBuried));
        flaws
    }
}
