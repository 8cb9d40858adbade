//! Where a walker can go in each stance, and the proof that the quest can always be finished.
//!
//! A lattice of points fills the dungeon. In each stance (each way that the dungeon lies between
//! turns), the points where a body can stand, hold on or swim are *spots*. The spots of one room
//! that all reach each other are a *place*. The proof searches over place, lever and prizes.

mod audit;
mod edges;
mod lattice;
mod moves;
mod passages;
mod proof;
mod puzzle;
mod rig;
mod rig_findings;
mod settled;
mod tumble;
mod ways;

use bevy::math::Vec3;

use super::{Dungeon, Stance, stature::Probe};

pub use audit::Flaw;
pub use edges::{Deed, Edge};
use lattice::Lattice;
pub use passages::Passage;
pub use proof::{Reachability, State};
pub use puzzle::{Act, Errand, Guide, MechanismFault, Puzzle, PuzzleStep, declarations_of, rig_of};
pub use rig::Rig;
pub use settled::Settled;
pub use ways::{SpotId, Support, Ways};

/// Builds a reachability map, from a call of `look` for each stance.
pub struct ReachabilityBuilder<'a> {
    dungeon: &'a Dungeon,
    lattice: Lattice,
    stances: Vec<Ways>,
}

/// Where the moving things have come to rest in one stance.
pub struct Sighting {
    pub stance: Stance,
    /// The middle or pivot of each mover, and each link of a chain.
    pub movers: Vec<Vec3>,
    pub links: Vec<[Vec3; 2]>,
    pub prizes: Vec<Vec3>,
}

impl Sighting {
    fn of_nothing(stance: Stance) -> Self {
        Self {
            stance,
            movers: Vec::new(),
            links: Vec::new(),
            prizes: Vec::new(),
        }
    }
}

impl<'a> ReachabilityBuilder<'a> {
    pub fn new(dungeon: &'a Dungeon) -> Self {
        Self {
            dungeon,
            lattice: Lattice::of(dungeon, &dungeon.room_ids()),
            stances: Vec::new(),
        }
    }

    pub fn look(&mut self, sighting: &Sighting, settled: &Settled, probe: &impl Probe) {
        let stand_at = |point: usize| {
            let point = self.lattice.points[point];
            ways::stand(point.at, point.room, sighting.stance.up(), settled, probe)
        };
        self.stances.push(Ways::chart(
            self.dungeon,
            &self.lattice,
            sighting,
            settled,
            probe,
            stand_at,
        ));
    }

    /// The spots and moves that the last call of `look` found.
    pub fn into_ways(mut self) -> Option<Ways> {
        self.stances.pop()
    }

    /// Needs a look at every stance, or for a temporal dungeon at its only one.
    pub fn finish(self) -> Reachability {
        let edges = edges::find(self.dungeon, &self.lattice, &self.stances);
        Reachability::solve(self.stances, edges, self.dungeon.design.layout.quest())
    }
}
