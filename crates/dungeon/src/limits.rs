//! What a design may not do, and how large it may be.

use std::collections::BTreeSet;

use bevy::math::Vec3;
use tumbletide_base::files::{Name, UnknownName};
use tumbletide_matter::CELL_METRES;

use super::{
    Design, Dungeon, Face,
    machine::MachineError,
    plan::{
        CELL_SIZE_METRES, Door, Element, Mechanism, Mount, MoverPlan, Piece, PrizeKind, PropKind,
        Purpose, RoomPlan, RungsPlan,
    },
};

const MOST_ROOMS_AND_HALLS: usize = 1000;
const MOST_HOLLOWS_IN_A_ROOM: usize = 32;
const MOST_THINGS_IN_A_ROOM: usize = 1000;
/// What the parts of the kit count as, towards that limit.
const FLIGHT_THINGS: usize = 40;
const ELEMENT_THINGS: usize = 6;
const SPIKE_BED_THINGS: usize = 40;
const MOST_METRES_OF_RUNGS: f32 = 50.0;
const MOST_CUBIC_METRES_SPANNED: f32 = 2_000_000.0;
const MOST_WANDERERS: usize = 32;
const MOST_ROOMS_IN_A_MECHANISM: usize = 6;
const MOST_DOORS: usize = 12;
/// From the middle of a door's cell, so that there is a hall between two doors.
const FARTHEST_DOOR_METRES: f32 = 7.5;
pub(super) const MOST_CUBIC_METRES_FILLED: f32 = 80_000.0;

#[derive(Debug, thiserror::Error)]
pub enum DesignError {
    #[error(transparent)]
    UnknownPlan(#[from] UnknownName),
    #[error(transparent)]
    Machine(#[from] MachineError),
    #[error("it has more than the limit of {MOST_ROOMS_AND_HALLS} rooms and halls")]
    TooManyRooms,
    #[error("the {0} must have from 1 to {MOST_HOLLOWS_IN_A_ROOM} hollows")]
    Hollows(String),
    #[error("the {0} has more than the limit of {MOST_THINGS_IN_A_ROOM} things in it")]
    Crowded(String),
    #[error(
        "the {0} has a run of rungs or a bed of spikes that is over the limit of {MOST_METRES_OF_RUNGS} m"
    )]
    LongRungs(String),
    #[error("a mover in the {0} {1}")]
    Mover(String, MoverFault),
    #[error("it spans {0:.0} m³, and the limit is {MOST_CUBIC_METRES_SPANNED}")]
    TooLarge(f32),
    #[error(
        "its fills and their rooms come to {0:.0} m³, and the limit is {MOST_CUBIC_METRES_FILLED}"
    )]
    TooFull(f32),
    #[error("the {0} is at {1}, and each coordinate must be a multiple of {CELL_METRES}")]
    OffGrid(String, Vec3),
    #[error("{0} at {1} is in solid rock")]
    InRock(&'static str, Vec3),
    #[error("no room holds the {0}")]
    MissingPrize(PrizeKind),
    #[error("it has more than the limit of {MOST_WANDERERS} wanderers")]
    TooManyWanderers,
    #[error("the mechanism {0} {1}")]
    Mechanism(String, &'static str),
    #[error("a wanderer's route must have from 2 to {MOST_WANDERERS} stops")]
    Route,
}

#[derive(Debug, thiserror::Error)]
pub enum MoverFault {
    #[error("has no pieces")]
    Empty,
    #[error("has `stars`, which only a room's walls can have")]
    Stars,
    #[error("has a `spring`, so one of its `degrees` must be 0")]
    Spring,
    #[error("slides, so it must go 10 cm or more `by` its track")]
    Track,
}

impl Design {
    pub(super) fn check(&self) -> Result<(), DesignError> {
        let layout = &self.layout;
        let is_short = |stops: usize| (2..=MOST_WANDERERS).contains(&stops);
        if layout.rooms.len() + layout.halls.len() + layout.links.len() > MOST_ROOMS_AND_HALLS {
            Err(DesignError::TooManyRooms)
        } else if layout.wanderers.len() > MOST_WANDERERS {
            Err(DesignError::TooManyWanderers)
        } else if !layout.wanderers.iter().all(|it| is_short(it.route.len())) {
            Err(DesignError::Route)
        } else {
            layout.mechanisms.iter().try_for_each(|it| {
                let mechanism = self.mechanism(&it.mechanism)?;
                let is_within = it.rooms(mechanism).end <= layout.rooms.len()
                    && it.walled.iter().all(|&door| door < mechanism.doors.len());
                let fault = "is installed with a room or a door that is not there";
                is_within
                    .then_some(())
                    .ok_or_else(|| DesignError::Mechanism(mechanism.title.clone(), fault))
            })
        }
    }
}

impl Mechanism {
    pub fn check(&self) -> Result<(), DesignError> {
        self.rooms.iter().try_for_each(RoomPlan::check)?;
        let titles: BTreeSet<_> = self.rooms.iter().map(|it| Name::new(&it.title)).collect();
        let is_along_z = |door: &Door| matches!(door.face, Face::MinusZ | Face::PlusZ);
        let is_on_grid = |door: &Door| {
            let offset = *door.at - door.cell().as_vec3() * CELL_SIZE_METRES;
            let out = door.face.vector();
            offset == out * offset.dot(out) && offset.dot(out) <= FARTHEST_DOOR_METRES
        };
        let is_portal = |door: &Door| {
            (0..).zip(&self.rooms).any(|(room, plan)| {
                let end = Some(*door.at - self.middle(room));
                plan.architecture.iter().any(|it| it.portal_end() == end)
            })
        };
        let doors = match self.purpose {
            Purpose::Entry | Purpose::Vault => 1..=1,
            Purpose::Puzzle => 2..=2,
            Purpose::Junction => 2..=MOST_DOORS,
        };
        let fault = match self.purpose {
            _ if self.rooms.len() != self.room_count() => {
                "must have one of `middles` for each room but the first"
            }
            _ if self.rooms.len() > MOST_ROOMS_IN_A_MECHANISM => {
                "has more than the limit of 6 rooms"
            }
            _ if titles.len() < self.rooms.len() => "has two rooms with one title",
            _ if !doors.contains(&self.doors.len()) => {
                "must have 1 door if it is an entry or a vault, 2 if a puzzle, or 2 to 12 if a junction"
            }
            _ if !self.doors.iter().all(is_on_grid) => {
                "has a door that is not straight out from the middle of a cell, and within 7.5 m of it"
            }
            _ if !is_along_z(&self.doors[0]) => "must have its first door along z",
            Purpose::Puzzle if !is_along_z(&self.doors[1]) => "must have both its doors along z",
            Purpose::Junction if !self.doors.iter().all(is_portal) => {
                "has a door that is not at the narrow end of a portal"
            }
            purpose if self.niche.is_some() == (purpose == Purpose::Puzzle) => {
                "must have a `niche`, unless it is a puzzle"
            }
            purpose if self.start.is_some() != (purpose == Purpose::Entry) => {
                "must have a `start` if it is an entry, and not otherwise"
            }
            _ => return Ok(()),
        };
        Err(DesignError::Mechanism(self.title.clone(), fault))
    }
}

impl RoomPlan {
    pub fn check(&self) -> Result<(), DesignError> {
        let count = |pieces: &[Piece]| pieces.iter().map(Piece::count).sum::<usize>();
        let carried = |mover: &MoverPlan| {
            let each = count(&mover.pieces)
                + mover.props.len()
                + mover.inscriptions.len()
                + mover.prizes.len();
            each * (1 + mover.also_at.len())
        };
        let weigh = |elements: &[Element]| -> usize {
            let each = elements.iter().map(|element| match element {
                Element::Cable(points) => points.len(),
                Element::Portal { .. } | Element::Stair { .. } => FLIGHT_THINGS,
                _ => ELEMENT_THINGS,
            });
            each.sum()
        };
        let things = [
            count(&self.fixtures),
            self.movers.iter().map(carried).sum(),
            self.chains.iter().map(|chain| chain.link_count()).sum(),
            self.openings.len() + self.rungs.len() + self.spikes.len() + self.props.len(),
            self.inscriptions.len() + self.prizes.len() + self.levers.len(),
            self.fills.len() + self.grubs.len() + self.features.len(),
            self.handles.len() + self.sights.len() + self.denizens.len() + self.dressings.len(),
            self.gates.len() + self.plates.len() + SPIKE_BED_THINGS * self.spike_beds.len(),
            weigh(&self.architecture),
            (self.fourfold.iter())
                .map(|it| 4 * (weigh(&it.architecture) + count(&it.fixtures) + it.props.len()))
                .sum(),
        ];
        let is_long =
            |&(RungsPlan::Line { from, to, .. } | RungsPlan::Arc { from, to, .. }): &_| {
                from.distance(*to) > MOST_METRES_OF_RUNGS
            };
        if !(1..=MOST_HOLLOWS_IN_A_ROOM).contains(&count(&self.hollows)) {
            Err(DesignError::Hollows(self.title.clone()))
        } else if things.iter().sum::<usize>() > MOST_THINGS_IN_A_ROOM {
            Err(DesignError::Crowded(self.title.clone()))
        } else if self.rungs.iter().any(is_long)
            || self
                .spike_beds
                .iter()
                .any(|bed| bed.from.distance(*bed.to) > MOST_METRES_OF_RUNGS)
        {
            Err(DesignError::LongRungs(self.title.clone()))
        } else if let Some(fault) = self.movers.iter().find_map(MoverPlan::fault) {
            Err(DesignError::Mover(self.title.clone(), fault))
        } else {
            Ok(())
        }
    }
}

impl MoverPlan {
    fn fault(&self) -> Option<MoverFault> {
        match self.mount {
            _ if self.pieces.is_empty() => Some(MoverFault::Empty),
            _ if self.props.iter().any(|prop| prop.kind == PropKind::Stars) => {
                Some(MoverFault::Stars)
            }
            Mount::Hinge {
                degrees,
                spring: Some(_),
                ..
            } if degrees[0].0 * degrees[1].0 != 0.0 => Some(MoverFault::Spring),
            Mount::Slide { by, .. } if by.length() < 0.1 => Some(MoverFault::Track),
            _ => None,
        }
    }
}

impl Dungeon {
    pub(super) fn check_span(&self) -> Result<(), DesignError> {
        let spanned = volume(self.bounds());
        if spanned > MOST_CUBIC_METRES_SPANNED {
            return Err(DesignError::TooLarge(spanned));
        }
        Ok(())
    }

    pub(super) fn check(&self) -> Result<(), DesignError> {
        let movers = self.movers.iter().map(|mover| ("a moving thing", mover.at));
        let mut points = [("the start", self.start())].into_iter().chain(movers);
        if let Some((what, point)) = points.find(|&(_, point)| self.room_at(point).is_none()) {
            return Err(DesignError::InRock(what, point));
        }
        // When the settings change an amount, its whole room is filled and then trimmed.
        let rooms = self
            .fills
            .iter()
            .map(|(room, _)| self.rooms[room.0].bounds());
        let boxes = self
            .fills
            .iter()
            .map(|(_, fill)| fill.corners.map(|corner| *corner));
        let filled = rooms
            .zip(boxes)
            .map(|(room, fill)| volume(room).max(volume(fill)))
            .sum();
        let is_missing = |kind: &PrizeKind| self.design.prizes().all(|prize| prize.kind != *kind);
        match self.design.layout.quest().into_iter().find(is_missing) {
            _ if filled > MOST_CUBIC_METRES_FILLED => Err(DesignError::TooFull(filled)),
            Some(kind) => Err(DesignError::MissingPrize(kind)),
            None => Ok(()),
        }
    }
}

fn volume([min, max]: [Vec3; 2]) -> f32 {
    (max - min).element_product()
}
