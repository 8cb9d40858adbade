//! Finding the way: room to room over the island, and inside a room along its baked navigation.

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_island::{Atlas, Hop, hexes::hex_at};

use super::tick;

const REPLAN_SECONDS: f32 = 0.2;
const ARRIVED_METRES: f32 = 0.25;
/// A rope is boarded from this near to its mast.
const MAST_METRES: f32 = 1.5;

/// Remembers a walker's plan between steps.
#[derive(Component, Default)]
pub(super) struct Steering {
    leg: Option<Leg>,
    waypoint: Vec2,
    seconds_left: f32,
    /// Whether the last goal could not be reached at all.
    pub is_lost: bool,
}

#[derive(Clone, Copy)]
struct Leg {
    /// The hexes that the plan is from and to.
    ends: [Hex; 2],
    /// There is none if those are the same.
    hop: Option<Hop>,
    /// If the hop is a rope: its masts, the nearer first.
    masts: Option<[Vec2; 2]>,
}

impl Steering {
    /// The direction in which to walk. It is zero at the goal, or if there is no way.
    pub fn toward(
        &mut self,
        atlas: &Atlas,
        from: Vec2,
        goal: Vec2,
        passes: impl Fn(Hop) -> bool,
    ) -> Vec2 {
        let ends = [hex_at(from), hex_at(goal)];
        if !(self.leg).is_some_and(|leg| leg.ends == ends && leg.hop.is_none_or(&passes)) {
            (self.leg, self.seconds_left) = (Leg::plan(atlas, ends, passes), 0.0);
        }
        self.is_lost = self.leg.is_none();
        let Some(leg) = self.leg else {
            return Vec2::ZERO;
        };
        if tick(&mut self.seconds_left) || from.distance(self.waypoint) < ARRIVED_METRES {
            self.waypoint = match leg.masts {
                Some([mast, _]) => atlas.waypoint(from, ends[0], mast),
                None => atlas.waypoint(from, leg.hop.map_or(ends[0], |hop| hop.to), goal),
            };
            self.seconds_left = REPLAN_SECONDS;
        }
        (self.waypoint - from).normalize_or_zero()
    }

    /// The next move from hex to hex.
    pub fn hop(&self) -> Option<Hop> {
        self.leg?.hop
    }

    /// If the walker has come to a rope that is on their way, where it leads.
    pub fn take_ride(&mut self, at: Vec2) -> Option<Vec2> {
        let [_, to] = (self.leg?.masts).filter(|[mast, _]| mast.distance(at) < MAST_METRES)?;
        self.leg = None;
        Some(to)
    }
}

impl Leg {
    fn plan(atlas: &Atlas, ends: [Hex; 2], passes: impl Fn(Hop) -> bool) -> Option<Self> {
        let walk = atlas.walk(ends[0], |hex| hex == ends[1], &passes)?;
        let hop = (atlas.hops(ends[0])).find(|&hop| Some(&hop.to) == walk.get(1) && passes(hop));
        let masts = hop
            .filter(|hop| hop.is_rope())
            .and_then(|hop| hop.crossing)
            .map(|rope| {
                let [first, second] = atlas.masts(rope);
                if rope.passage.from == ends[0] {
                    [first, second]
                } else {
                    [second, first]
                }
            });
        Some(Self { ends, hop, masts })
    }
}
