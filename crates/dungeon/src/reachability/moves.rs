//! The moves that are sure to work from a spot: a step, a climb, a jump or a harmless drop.

use bevy::math::IVec3;
use tumbletide_matter::CELL_METRES;

use super::{Lattice, SpotId, Support, Ways, ways::Fit};
use crate::stature;

/// The highest jump and the longest harmless drop, in metres. Both are less than the body can do,
/// to leave a margin.
const JUMP: f32 = stature::JUMP - 0.3;
const DROP: f32 = stature::HARMLESS_FALL - 0.8;
/// A longer drop hurts. Up to this height it leaves two hearts, and they grow back.
const PAINFUL_DROP: f32 = 10.0;
const LEAP: f32 = 1.0;
const PULL_UP: f32 = 2.0;
const CLAMBER: f32 = 0.65;
const STRIDE: f32 = 0.9;

/// Costs, in metres of walking, of a fall that hurts, of each metre past a stride, and of each
/// unsafe side of a spot.
const HURT_COST: f32 = 60.0;
const LEAP_COST: f32 = 3.0;
const EXPOSURE_COST: f32 = 0.25;
const SPIKE_FACTOR: f32 = 5.0;

struct MoveFinder<'a> {
    ways: &'a Ways,
    lattice: &'a Lattice,
    up: IVec3,
}

pub(super) fn find(ways: &mut Ways, lattice: &Lattice) {
    let finder = MoveFinder::new(ways, lattice);
    let exposures: Vec<_> = (0..ways.spots.len())
        .map(|spot| finder.exposure(spot))
        .collect();
    let cost = |from: SpotId, to: SpotId| {
        let (start, end) = (ways.spots[from], ways.spots[to]);
        let effort = match end.support {
            Support::Floor | Support::Sand => 1.0,
            Support::Hold | Support::Water => 2.0,
        };
        let leap = ((end.at - start.at).length() - STRIDE).max(0.0) * LEAP_COST;
        let metres = start.at.distance(end.at) * effort
            + leap
            + HURT_COST * f32::from(ways.hurts(from, to))
            + f32::from(exposures[to]) * EXPOSURE_COST;
        (metres * 100.0 * if end.is_prickly { SPIKE_FACTOR } else { 1.0 }) as u32
    };
    let moves = (0..ways.spots.len()).map(|from| {
        let mut ends = finder.ends_from(from);
        ends.sort_unstable();
        ends.dedup();
        // Spikes may be left, but never entered.
        ends.retain(|&to| ways.spots[from].is_prickly || !ways.spots[to].is_prickly);
        ends.into_iter().map(|to| (to, cost(from, to))).collect()
    });
    ways.moves = moves.collect();
    for (spot, exposure) in ways.spots.iter_mut().zip(exposures) {
        spot.exposure = exposure;
    }
}

/// Where a body that is let go at a point comes to rest, if it does so straight down and unhurt.
pub(super) fn landing(ways: &Ways, lattice: &Lattice, point: usize) -> Option<SpotId> {
    let finder = MoveFinder::new(ways, lattice);
    let (cells, fit) = finder.column(point, IVec3::ZERO);
    finder.land(fit, cells, DROP)
}

impl Ways {
    /// Whether a move is a drop that may cost hearts.
    pub fn hurts(&self, from: SpotId, to: SpotId) -> bool {
        let (start, end) = (self.spots[from], self.spots[to]);
        !self.is_machine
            && matches!(end.support, Support::Floor | Support::Hold)
            && (start.at - end.at).dot(self.stance.up()) > DROP + CELL_METRES
    }
}

impl<'a> MoveFinder<'a> {
    fn new(ways: &'a Ways, lattice: &'a Lattice) -> Self {
        let up = ways.stance.up().as_ivec3();
        Self { ways, lattice, up }
    }

    fn fit(&self, point: usize, step: IVec3) -> Fit {
        let beside = self.lattice.beside(point, step);
        beside.map_or(Fit::Blocked, |other| self.ways.fits[other])
    }

    /// The eight level steps, each with the two that must be clear for a body to cut that corner.
    fn sideways(&self) -> [(IVec3, [IVec3; 2]); 8] {
        let a = IVec3::new(self.up.z, self.up.x, self.up.y);
        let b = self.up.cross(a);
        let straight = [a, b, -a, -b].map(|step| (step, [step; 2]));
        let slanting = [[a, b], [b, -a], [-a, -b], [-b, a]].map(|pair| (pair[0] + pair[1], pair));
        std::array::from_fn(|index| {
            if index < 4 {
                straight[index]
            } else {
                slanting[index - 4]
            }
        })
    }

    fn exposure(&self, spot: SpotId) -> u8 {
        let point = self.ways.spots[spot].point;
        let is_safe = |step: IVec3| {
            (-1..=1).any(|rise| match self.fit(point, step + self.up * rise) {
                Fit::Spot(other) => !self.ways.spots[other as usize].is_prickly,
                _ => false,
            })
        };
        self.sideways()
            .into_iter()
            .filter(|&(step, _)| !is_safe(step))
            .count() as u8
    }

    fn ends_from(&self, from: SpotId) -> Vec<SpotId> {
        let start = self.ways.spots[from];
        let (point, can_jump) = (start.point, start.support != Support::Hold);
        let is_clear = |step| self.fit(point, step) != Fit::Blocked;
        let spot_at = |step| match self.fit(point, step) {
            Fit::Spot(spot) => Some(spot as usize),
            _ => None,
        };
        let mut ends: Vec<_> = spot_at(self.up).into_iter().collect();
        if start.support == Support::Hold {
            ends.extend(self.drop_from(point, -self.up));
            // Rungs may lean or overhang.
            let slants = self
                .sideways()
                .into_iter()
                .flat_map(|(step, _)| [step, step + self.up, step - self.up]);
            ends.extend(
                slants
                    .filter_map(spot_at)
                    .filter(|&to| self.ways.spots[to].support == Support::Hold),
            );
        }
        let pulls_up = self.ways.is_machine && start.support == Support::Water;
        let most_cells = if can_jump { 3 + i32::from(pulls_up) } else { 1 };
        let lifts = (0..=most_cells).map(|cells| self.up * cells);
        for lift in lifts.take_while(|&lift| is_clear(lift)) {
            for (step, corners) in self.sideways() {
                if !corners.into_iter().all(|corner| is_clear(lift + corner)) {
                    continue;
                }
                if lift == IVec3::ZERO {
                    ends.extend(self.drop_from(point, step));
                } else if let Some(spot) = spot_at(lift + step) {
                    ends.push(spot);
                } else if can_jump && corners[0] == step {
                    ends.extend(spot_at(lift + step * 2).or(spot_at(lift + step * 2 - self.up)));
                }
            }
        }
        let highest = match start.support {
            Support::Floor | Support::Sand => JUMP,
            Support::Water if pulls_up => PULL_UP,
            Support::Water => LEAP,
            Support::Hold => CLAMBER,
        };
        ends.retain(|&to| (self.ways.spots[to].at - start.at).dot(self.up.as_vec3()) <= highest);
        ends
    }

    /// Where a body ends that steps off a point, and falls or slides.
    fn drop_from(&self, point: usize, mut step: IVec3) -> Option<SpotId> {
        loop {
            let (cells, fit) = self.column(point, step);
            step -= self.up * cells;
            if fit != Fit::Blocked || cells == 0 {
                return self.land(fit, -step.dot(self.up), PAINFUL_DROP);
            }
            let is_downhill = |&aside: &IVec3| {
                [aside, aside + self.up]
                    .iter()
                    .all(|&cell| self.fit(point, step + cell) != Fit::Blocked)
            };
            step += self
                .sideways()
                .into_iter()
                .map(|(aside, _)| aside)
                .find(is_downhill)?;
        }
    }

    /// How many cells of air are under a point, and what is under them.
    fn column(&self, point: usize, step: IVec3) -> (i32, Fit) {
        let mut column = (0..).map(|cells| (cells, self.fit(point, step - self.up * cells)));
        column
            .find(|&(_, fit)| fit != Fit::Air)
            .expect("the lattice has a bottom")
    }

    fn land(&self, fit: Fit, cells: i32, most_metres: f32) -> Option<SpotId> {
        let Fit::Spot(spot) = fit else { return None };
        let most_metres = match self.ways.spots[spot as usize].support {
            Support::Sand | Support::Water => f32::INFINITY,
            Support::Floor if self.ways.is_machine => f32::INFINITY,
            Support::Floor => most_metres,
            Support::Hold => DROP,
        };
        (cells as f32 * CELL_METRES <= most_metres).then_some(spot as usize)
    }
}
