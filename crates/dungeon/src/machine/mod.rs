//! The parts of a dungeon that the player works: gates, sluices, plates and catches.
//!
//! A dungeon with a winding key is a *machine*. The player calls its turns, and where its sand,
//! water and stones lie is the [`MachineState`] of its puzzle.

mod facts;
mod linking;
mod sets;
mod state;

use bevy::math::{Isometry3d, Vec3};
use tumbletide_matter::{CELL_METRES, Cave};

pub use facts::Fact;
pub use linking::MachineError;
pub use sets::{Bits, Lies, MOST_FILLS};
pub use state::{Control, MachineState, Moved, Refusal};

use crate::{
    Face, RoomId,
    openings::HALF_WAY_METRES,
    plan::{Catch, CatchKind, LeverPlan},
};

/// A plate sinks under the weight of this depth of water.
pub const SINKING_METRES: f32 = 0.5;
/// A body that is further than this from what moves is out of its way.
const CLEARANCE_METRES: f32 = 0.7;

#[derive(Default)]
pub struct Machine {
    pub gates: Vec<Gate>,
    pub plates: Vec<Plate>,
    pub tracks: Vec<Track>,
}

pub struct Gate {
    /// The middle of the half metre that it fills.
    pub middle: Vec3,
    pub face: Face,
    /// The room behind it, and the room that lies towards `face`.
    pub rooms: [RoomId; 2],
    pub floors: Vec<Face>,
    pub need: Need,
    /// What its handles say that they work.
    pub title: String,
    pub text: String,
    pub leaks: bool,
    pub barred: bool,
}

pub enum Need {
    Nothing,
    /// The gate is a sluice. The witches leave it alone while the player is in a `watched` room.
    Hand {
        handles: Vec<LeverPlan>,
        watched: Vec<RoomId>,
    },
    /// This and the next hold an index into the plates.
    Weight(usize),
    Drained(usize),
    Seated {
        tracks: Bits,
        locks: bool,
    },
}

pub struct Plate {
    pub at: Vec3,
    pub on: Face,
    pub room: RoomId,
    /// It is the face of a gate, and has no model of its own.
    pub is_gate: bool,
}

/// A mover that comes to rest at one end of its travel or the other: home, or out.
pub struct Track {
    /// An index into the dungeon's movers.
    pub mover: usize,
    pub poses: [Isometry3d; 2],
    /// Its middle, from its pivot.
    pub middle: Vec3,
    /// The share of its weight that draws it home.
    spring: f32,
    pub kind: Moved,
    /// The corners of the space that it sweeps. One that is in a cage is never in a walker's way.
    pub sweep: Option<[Vec3; 2]>,
    pub catch: Option<Catch>,
}

impl Machine {
    /// Each handle, with what it works.
    pub fn controls(&self) -> impl Iterator<Item = (Control, LeverPlan)> {
        let sluices = self.gates.iter().enumerate().flat_map(|(index, gate)| {
            (gate.handles().iter()).map(move |&handle| (Control::Sluice(index), handle))
        });
        let catches = self.tracks.iter().enumerate().filter_map(|(index, track)| {
            let &Catch { at, on, .. } = track.catch.as_ref()?;
            Some((Control::Catch(index), LeverPlan { at, on }))
        });
        sluices.chain(catches)
    }

    /// The catch that a [`Control::Catch`] works.
    pub fn catch(&self, track: usize) -> &Catch {
        (self.tracks[track].catch.as_ref()).expect("only a track with a catch has a handle")
    }

    /// What working a handle would do, such as "open the sluice".
    pub fn deed(&self, control: Control, is_thrown: bool) -> String {
        let track = match control {
            Control::Sluice(gate) if is_thrown => {
                return format!("shut {}", self.gates[gate].title);
            }
            Control::Sluice(gate) => return format!("open {}", self.gates[gate].title),
            Control::Catch(track) => track,
        };
        let Catch { kind, title, .. } = self.catch(track);
        match (kind, is_thrown) {
            (_, false) => format!("{kind} {title}"),
            (CatchKind::Chock, true) => format!("take the chock from {title}"),
            (_, true) => format!("un{kind} {title}"),
        }
    }

    /// The index of a mover's track, if it has one.
    pub fn track_of(&self, mover: usize) -> Option<usize> {
        self.tracks.iter().position(|track| track.mover == mover)
    }

    /// The spaces that something may close on, or swing through, in a turn.
    pub fn sweeps(&self, caught: Bits) -> impl Iterator<Item = [Vec3; 2]> {
        (self.gates.iter().map(Gate::corners)).chain(self.free_sweeps(caught))
    }

    /// Whether a body here would be in the way of something in a turn.
    pub fn is_swept(&self, caught: Bits, at: Vec3) -> bool {
        (self.sweeps(caught)).any(|[min, max]| at.clamp(min, max).distance(at) < CLEARANCE_METRES)
    }

    /// Whether a body that fell from here could land in the way of a mover.
    pub fn is_over_sweep(&self, caught: Bits, at: Vec3, down: Face) -> bool {
        self.free_sweeps(caught).any(|[min, max]| {
            let (to_sweep, down) = (at.clamp(min, max) - at, down.vector());
            to_sweep.dot(down) >= 0.0
                && to_sweep.reject_from_normalized(down).length() < CLEARANCE_METRES
        })
    }

    fn free_sweeps(&self, caught: Bits) -> impl Iterator<Item = [Vec3; 2]> {
        let free = (self.tracks.iter().enumerate()).filter(move |(index, _)| !caught.has(*index));
        free.filter_map(|(_, track)| track.sweep)
    }
}

impl Gate {
    /// From its middle to a corner of its grille.
    pub fn half_size(&self) -> Vec3 {
        let out = self.face.vector().abs();
        out * 0.1 + (1.0 - out) * HALF_WAY_METRES
    }

    pub fn corners(&self) -> [Vec3; 2] {
        [
            self.middle - self.half_size(),
            self.middle + self.half_size(),
        ]
    }

    pub fn handles(&self) -> &[LeverPlan] {
        match &self.need {
            Need::Hand { handles, .. } => handles,
            _ => &[],
        }
    }

    pub fn watched(&self) -> &[RoomId] {
        match &self.need {
            Need::Hand { watched, .. } => watched,
            _ => &[],
        }
    }

    pub fn is_sluice(&self) -> bool {
        matches!(self.need, Need::Hand { .. })
    }

    /// Sets the walls that hold sand and water. An open sluice lets them through, and an open door
    /// does not: its floors must be those in which they lie below its sill.
    pub fn set(&self, walls: &mut Cave, is_open: bool) {
        let half = self.half_size().max(Vec3::splat(CELL_METRES / 2.0));
        let is_passed = self.leaks || is_open && self.is_sluice();
        walls.set([self.middle - half, self.middle + half], is_passed, |_| {
            true
        });
    }
}

impl Plate {
    pub fn corners(&self) -> [Vec3; 2] {
        let half = (1.0 - self.on.vector().abs()) * HALF_WAY_METRES;
        [self.at - half, self.at + half]
    }
}

impl Track {
    /// Where its middle is, at home and out.
    pub fn ends(&self) -> [Vec3; 2] {
        self.poses
            .map(|pose| pose.transform_point(self.middle).into())
    }

    /// Whether it comes to rest out, or at home. Where nothing draws it, it stays as it is.
    pub fn falls_out(&self, down: Face) -> Option<bool> {
        let [home, out] = self.ends();
        let pull = (out - home).normalize_or_zero().dot(down.vector()) - self.spring;
        (pull.abs() > 0.02).then_some(pull > 0.0)
    }
}
