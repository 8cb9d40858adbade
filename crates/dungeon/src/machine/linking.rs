//! Joins each gate to the plate, the movers or the handles that open it.

use bevy::math::{Isometry3d, Quat, Vec3};
use tumbletide_base::files::{Name, UnknownName};
use tumbletide_matter::CELL_METRES;

use super::{Bits, Gate, MOST_FILLS, Machine, Moved, Need, Plate, Track};
use crate::{
    Convex, Dungeon, Fixing, Mover, RoomId,
    plan::{Element, GatePlan, Mount, NeedPlan, Piece, PlatePlan},
};

/// A hinge that swings further could rest at either end, whichever way is down.
const MOST_DEGREES: f32 = 89.0;

#[derive(Debug, thiserror::Error)]
pub enum MachineError {
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error("{0} at {1} is in solid rock, or has rock on one side")]
    InRock(&'static str, Vec3),
    #[error("it has gates, plates or catches, so some room must hold the winding `key`")]
    NoKey,
    #[error("it has a winding key, so it can't be temporal, or have links or shutters")]
    Mixed,
    #[error(
        "with a winding key, the limits are {most} gates, {most} plates, {most} movers on tracks and {MOST_FILLS} fills",
        most = Bits::MOST
    )]
    TooMany,
    #[error(
        "the mover at {0} must have two clear ends to its travel: a `run` if it rolls, or a hinge of under 90° with no spring"
    )]
    Untracked(Vec3),
}

impl Machine {
    /// The plans' points must be in the dungeon's frame, and all its rooms must be carved.
    pub(crate) fn link(
        dungeon: &Dungeon,
        gates: Vec<GatePlan>,
        plates: &[PlatePlan],
    ) -> Result<Self, MachineError> {
        let (mut machine, layout) = (Self::default(), &dungeon.design.layout);
        if !dungeon.is_machine {
            let has_catch = dungeon.movers.iter().any(|mover| mover.catch.is_some());
            let is_plain = gates.is_empty() && plates.is_empty() && !has_catch;
            return is_plain.then_some(machine).ok_or(MachineError::NoKey);
        }
        let is_mixed = layout.temporal || layout.is_grid();
        if is_mixed || !dungeon.shutters.is_empty() {
            return Err(MachineError::Mixed);
        }
        for index in 0..dungeon.movers.len() {
            machine.tracks.extend(track(dungeon, index)?);
        }
        let drained = gates
            .iter()
            .filter(|it| matches!(it.needs, Some(NeedPlan::Drained)));
        let counts = [
            gates.len(),
            plates.len() + drained.count(),
            machine.tracks.len(),
        ];
        if counts.iter().any(|&count| count > Bits::MOST) || dungeon.fills.len() > MOST_FILLS {
            return Err(MachineError::TooMany);
        }
        for plate in plates {
            machine.plates.push(Plate {
                at: *plate.at,
                on: plate.on,
                room: room_at(dungeon, "a plate", *plate.at - plate.on.vector() * 0.1)?,
                is_gate: false,
            });
        }
        for gate in gates {
            machine.add_gate(dungeon, gate, plates)?;
        }
        Ok(machine)
    }

    fn add_gate(
        &mut self,
        dungeon: &Dungeon,
        plan: GatePlan,
        plates: &[PlatePlan],
    ) -> Result<(), MachineError> {
        let step = plan.face.vector() * CELL_METRES;
        let middle = *plan.at + step / 2.0;
        let rooms = [
            room_at(dungeon, "a gate", middle - step)?,
            room_at(dungeon, "a gate", middle + step)?,
        ];
        let plate = |name: &Name| {
            let known = plates.iter().map(|plate| plate.name.as_str());
            let found = plates.iter().position(|plate| plate.name == *name);
            found.ok_or_else(|| UnknownName::new("plate", name.as_str(), known))
        };
        let need = match plan.needs {
            None => Need::Nothing,
            Some(NeedPlan::Handles(handles)) => {
                let mut watched = rooms.to_vec();
                for handle in &handles {
                    watched.push(room_at(dungeon, "a handle", *handle.at)?);
                }
                Need::Hand { handles, watched }
            }
            Some(NeedPlan::Weight(name)) => Need::Weight(plate(&name)?),
            Some(NeedPlan::Bare(name)) => Need::Drained(plate(&name)?),
            Some(NeedPlan::Seated(name)) => self.seated(dungeon, &name, false)?,
            Some(NeedPlan::Locked(name)) => self.seated(dungeon, &name, true)?,
            Some(NeedPlan::Drained) => {
                self.plates.push(Plate {
                    at: *plan.at,
                    on: plan.face,
                    room: rooms[0],
                    is_gate: true,
                });
                Need::Drained(self.plates.len() - 1)
            }
        };
        self.gates.push(Gate {
            middle,
            face: plan.face,
            rooms,
            floors: plan.floors,
            need,
            title: plan.title.as_deref().unwrap_or("the sluice").to_owned(),
            text: plan.text,
            leaks: plan.leaks,
            barred: plan.barred,
        });
        Ok(())
    }

    fn seated(&self, dungeon: &Dungeon, name: &Name, locks: bool) -> Result<Need, UnknownName> {
        let name_of = |track: &Track| dungeon.movers[track.mover].name.as_ref();
        let tracks = Bits::of(&self.tracks, |_, track| name_of(track) == Some(name));
        if tracks == Bits::default() {
            let known = self.tracks.iter().filter_map(name_of).map(Name::as_str);
            return Err(UnknownName::new("mover", name.as_str(), known));
        }
        Ok(Need::Seated { tracks, locks })
    }
}

fn room_at(dungeon: &Dungeon, what: &'static str, at: Vec3) -> Result<RoomId, MachineError> {
    dungeon.room_at(at).ok_or(MachineError::InRock(what, at))
}

/// What is loose, or swings on a gimbal, has no track.
fn track(dungeon: &Dungeon, index: usize) -> Result<Option<Track>, MachineError> {
    let mover = &dungeon.movers[index];
    let slid = |by: Vec3| [mover.at, mover.at + by].map(Isometry3d::from_translation);
    let (kind, poses, spring) = match (mover.fixing, mover.run) {
        (Fixing::Mount(Mount::Rolling), Some(run)) => (Moved::Rolling, slid(run), 0.0),
        (Fixing::Mount(Mount::Slide { by, spring }), _) => (Moved::Swinging, slid(*by), spring.0),
        (
            Fixing::Mount(Mount::Hinge {
                axis,
                degrees,
                spring: None,
            }),
            _,
        ) if (degrees[0].0 - degrees[1].0).abs() <= MOST_DEGREES => {
            let turned = |angle: f32| Quat::from_axis_angle(axis.vector(), angle.to_radians());
            let poses = degrees.map(|angle| Isometry3d::new(mover.at, turned(angle.0)));
            (Moved::Hinged, poses, 0.0)
        }
        (Fixing::Mount(Mount::Gimbal { .. }), _) if mover.catch.is_none() => return Ok(None),
        _ if mover.is_loose() && mover.catch.is_none() => return Ok(None),
        _ => return Err(MachineError::Untracked(mover.at)),
    };
    let [min, max] = Convex::extent(mover.pieces.iter().flat_map(Piece::solids));
    Ok(Some(Track {
        mover: index,
        poses,
        middle: min.midpoint(max),
        spring,
        kind,
        sweep: (!is_caged(dungeon, mover)).then(|| sweep(mover, poses)),
        catch: mover.catch.clone(),
    }))
}

fn is_caged(dungeon: &Dungeon, mover: &Mover) -> bool {
    (dungeon.rooms[mover.room.0].architecture.iter())
        .any(|it| matches!(it, Element::Cage { from, .. } if from.distance(mover.at) < 0.1))
}

fn sweep(mover: &Mover, [home, out]: [Isometry3d; 2]) -> [Vec3; 2] {
    let solids = mover.pieces.iter().flat_map(Piece::solids);
    let corners: Vec<_> = solids
        .flat_map(|solid| solid.corners().collect::<Vec<_>>())
        .collect();
    let swept = [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().flat_map(|share| {
        let turn = home.rotation.slerp(out.rotation, share);
        let shift = Vec3::from(home.translation.lerp(out.translation, share));
        corners.iter().map(move |&corner| turn * corner + shift)
    });
    swept.fold([Vec3::MAX, Vec3::MIN], |[min, max], it| {
        [min.min(it), max.max(it)]
    })
}
