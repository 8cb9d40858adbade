//! Finding the way: room to room over the island, and inside a room along its baked navigation.

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_island::{Atlas, Door, hexes::hex_at};

use super::tick;

const REPLAN_SECONDS: f32 = 0.2;
const ARRIVED_METRES: f32 = 0.25;

/// Remembers a walker's plan between steps.
#[derive(Component, Default)]
pub(super) struct Steering {
    /// The hexes that the plan is from and to, and the next one on the way.
    leg: Option<([Hex; 2], Hex)>,
    waypoint: Vec2,
    seconds_left: f32,
}

impl Steering {
    /// The direction in which to walk. It is zero at the goal, or if doors bar the way.
    pub fn toward(
        &mut self,
        atlas: &Atlas,
        from: Vec2,
        goal: Vec2,
        passes: impl Fn(usize, Door) -> bool,
    ) -> Vec2 {
        let ends = [hex_at(from), hex_at(goal)];
        let next = match self.leg {
            Some((planned, next)) if planned == ends => next,
            _ => {
                let Some(walk) = atlas.walk(ends[0], |hex| hex == ends[1], passes) else {
                    return Vec2::ZERO;
                };
                self.seconds_left = 0.0;
                walk.get(1).copied().unwrap_or(ends[0])
            }
        };
        self.leg = Some((ends, next));
        if tick(&mut self.seconds_left) || from.distance(self.waypoint) < ARRIVED_METRES {
            self.waypoint = atlas.waypoint(from, next, goal);
            self.seconds_left = REPLAN_SECONDS;
        }
        (self.waypoint - from).normalize_or_zero()
    }
}
