//! What the proof keeps of one room's map: its places, and where a body that is let go comes to rest.

use std::collections::BTreeSet;

use bevy::math::{IVec3, Vec3};

use super::{
    Act,
    barriers::{Barrier, Solids},
    surveyor::Surveyor,
};
use crate::{
    Face, RoomId,
    reachability::{Lattice, SpotId, Support, Ways, ways::Fit},
    stature::THRESHOLD,
};

pub(super) struct RoomMap {
    pub places: Vec<RoomPlace>,
    /// The index of the largest place.
    pub main: Option<usize>,
    /// For each of the room's points, by its `rank`.
    rests: Vec<Rest>,
    /// Whether a body that is let go at each point falls among spikes.
    pricks: Vec<bool>,
}

pub(super) struct RoomPlace {
    pub heart: RoomSpot,
    /// Places that have the same number are joined by open air, so luck may lead between them.
    pub air: usize,
    pub spots: Vec<RoomSpot>,
    /// Where a step, a jump or a drop from it leads.
    pub walks: BTreeSet<Rest>,
    /// What can be done from it, and from which spot.
    pub acts: Vec<(Act, RoomSpot)>,
}

#[derive(Clone, Copy)]
pub(super) struct RoomSpot {
    pub point: usize,
    pub at: Vec3,
    pub exposure: u8,
    pub is_prickly: bool,
    /// It is on sand or in water, which carries a body along in a turn.
    pub is_loose: bool,
}

/// Where a body comes to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rest {
    Nowhere,
    Place(u32),
    /// It leaves the room by this point of the lattice, and the next room's map says the rest.
    Beyond(u32),
}

impl RoomMap {
    pub fn of(surveyor: &Surveyor, room: RoomId, ways: &Ways, barriers: &[Barrier]) -> Self {
        let own: Vec<_> = (0..ways.places.len())
            .filter(|&place| ways.spots[ways.places[place].heart].room == room)
            .collect();
        let mapper = Mapper {
            lattice: &surveyor.lattice,
            ways,
            room,
            own: &own,
            barriers,
        };
        let (rests, airs) = (mapper.rests(), mapper.airs());
        let acts = acts(surveyor, ways, &surveyor.solids(barriers));
        let place = |&index: &usize| {
            let place = &ways.places[index];
            let heart = spot(ways, place.heart);
            let act = |(act, near, spots): &(Act, Vec3, Vec<SpotId>)| {
                let here = spots
                    .iter()
                    .copied()
                    .filter(|&it| ways.spots[it].place == index);
                Some((*act, spot(ways, ways.best_of(here, *near)?)))
            };
            RoomPlace {
                heart,
                air: airs[surveyor.lattice.points[heart.point].rank],
                spots: place.spots.iter().map(|&it| spot(ways, it)).collect(),
                walks: mapper.walks(&place.spots, &rests),
                acts: acts.iter().filter_map(act).collect(),
            }
        };
        let places: Vec<_> = own.iter().map(place).collect();
        let rank = |place: &RoomPlace| {
            let sum: Vec3 = place.spots.iter().map(|spot| spot.at).sum();
            (
                place.spots.len(),
                (sum.dot(surveyor.tie_breaker(room)) * 10.0) as i64,
            )
        };
        Self {
            main: (0..places.len()).max_by_key(|&it| rank(&places[it])),
            places,
            rests,
            pricks: mapper.pricks(),
        }
    }

    pub fn is_prickly(&self, lattice: &Lattice, point: usize) -> bool {
        self.pricks[lattice.points[point].rank]
    }

    pub fn rest(&self, lattice: &Lattice, point: usize) -> Rest {
        self.rests[lattice.points[point].rank]
    }
}

fn spot(ways: &Ways, spot: SpotId) -> RoomSpot {
    let spot = ways.spots[spot];
    RoomSpot {
        point: spot.point,
        at: spot.at,
        exposure: spot.exposure,
        is_prickly: spot.is_prickly,
        is_loose: matches!(spot.support, Support::Sand | Support::Water),
    }
}

/// Each thing that can be done, the point that it is done to, and the spots that it is done from.
fn acts(surveyor: &Surveyor, ways: &Ways, solids: &Solids) -> Vec<(Act, Vec3, Vec<SpotId>)> {
    let dungeon = &surveyor.dungeon;
    let fixed = dungeon
        .prizes
        .iter()
        .filter(|(_, carrier)| carrier.is_none());
    let prizes = fixed.map(|(prize, _)| (Act::Take(prize.kind, *prize.at), *prize.at));
    let levers = (dungeon.levers.iter()).map(|lever| (Act::Pull(*lever.at), *lever.at));
    let handles = (dungeon.machine.controls())
        .map(|(control, handle)| (Act::Work(control, *handle.at), *handle.at));
    let is_at_door = |&spot: &SpotId| {
        ways.stance.down == Face::MinusY
            && ways.spots[spot].at.distance(dungeon.start()) < THRESHOLD / 2.0
    };
    let door = (0..ways.spots.len()).filter(is_at_door).collect();
    (prizes.chain(levers).chain(handles))
        .map(|(act, at)| (act, at, ways.within_reach_of(at, solids).collect()))
        .chain([(Act::Leave, dungeon.start(), door)])
        .collect()
}

struct Mapper<'a> {
    lattice: &'a Lattice,
    ways: &'a Ways,
    room: RoomId,
    /// The places of `ways` that are in the room.
    own: &'a [usize],
    barriers: &'a [Barrier],
}

impl Mapper<'_> {
    fn rest_on(&self, spot: SpotId) -> Rest {
        let spot = self.ways.spots[spot];
        (self.own.binary_search(&spot.place)).map_or(Rest::Beyond(spot.point as u32), |place| {
            Rest::Place(place as u32)
        })
    }

    fn is_clear(&self, point: usize, step: IVec3) -> bool {
        (self.lattice.beside(point, step)).is_some_and(|it| self.ways.fits[it] != Fit::Blocked)
    }

    fn level_steps(&self) -> impl Iterator<Item = IVec3> + Clone {
        let up = self.ways.stance.up();
        let level = Face::each()
            .map(Face::vector)
            .filter(move |step| step.dot(up) == 0.0);
        level.map(Vec3::as_ivec3)
    }

    fn look_up(&self, rests: &[Rest], point: usize) -> Rest {
        match self.lattice.points[point] {
            it if it.room == self.room => rests[it.rank],
            _ => Rest::Beyond(point as u32),
        }
    }

    /// A body falls through air and slides off what is steep. It rises out of sand or water, and
    /// stands up on a floor that it is too near, but it never rises through a barrier.
    fn rests(&self) -> Vec<Rest> {
        let (lattice, up) = (self.lattice, self.ways.stance.up().as_ivec3());
        let mut points = lattice.points_in(self.room).to_vec();
        points.sort_by_key(|&point| lattice.points[point].cell.dot(up));
        let mut rests = vec![Rest::Nowhere; points.len()];
        for &point in &points {
            let slides = (self
                .level_steps()
                .filter(|&step| self.is_clear(point, step)))
            .map(|step| step - up);
            let mut falls = [-up].into_iter().chain(slides);
            rests[lattice.points[point].rank] = match self.ways.fits[point] {
                Fit::Spot(spot) => self.rest_on(spot as usize),
                Fit::Air => (falls.find(|&step| self.is_clear(point, step)))
                    .and_then(|step| lattice.beside(point, step))
                    .map_or(Rest::Nowhere, |below| self.look_up(&rests, below)),
                Fit::Blocked => continue,
            };
        }
        for &point in points.iter().rev() {
            let is_free = |&above: &usize| {
                let above = lattice.points[above];
                above.room == self.room
                    && !self.barriers.iter().any(|it| it.is_within(0.1, above.at))
            };
            if self.ways.fits[point] == Fit::Blocked
                && let Some(above) = lattice.beside(point, up).filter(is_free)
            {
                rests[lattice.points[point].rank] = self.look_up(&rests, above);
            }
        }
        rests
    }

    fn pricks(&self) -> Vec<bool> {
        let (lattice, up) = (self.lattice, self.ways.stance.up().as_ivec3());
        let mut pricks = vec![false; lattice.points_in(self.room).len()];
        for spot in self.ways.spots.iter().filter(|spot| spot.is_prickly) {
            let column = (-2..).map(|cells| (cells, lattice.beside(spot.point, up * cells)));
            let column = column.take_while(|(cells, point)| *cells < 0 || point.is_some());
            for point in column.filter_map(|(_, point)| Some(lattice.points[point?])) {
                if point.room == self.room {
                    pricks[point.rank] = true;
                }
            }
        }
        pricks
    }

    /// Numbers the stretches of open air.
    fn airs(&self) -> Vec<usize> {
        let (lattice, points) = (self.lattice, self.lattice.points_in(self.room));
        let mut airs = vec![usize::MAX; points.len()];
        for &seed in points {
            let mut frontier = vec![seed];
            while let Some(point) = frontier.pop() {
                let found = lattice.points[point];
                let is_open = found.room == self.room && self.ways.fits[point] != Fit::Blocked;
                if is_open && airs[found.rank] == usize::MAX {
                    airs[found.rank] = seed;
                    let steps = Face::each().map(|face| face.vector().as_ivec3());
                    frontier.extend(steps.filter_map(|step| lattice.beside(point, step)));
                }
            }
        }
        airs
    }

    fn walks(&self, spots: &[SpotId], rests: &[Rest]) -> BTreeSet<Rest> {
        let mut walks = BTreeSet::new();
        for &spot in spots {
            walks.extend(
                self.ways.moves[spot]
                    .iter()
                    .map(|&(to, _)| self.rest_on(to)),
            );
            // A long drop ends beyond the map, so it is not among the moves.
            let point = self.ways.spots[spot].point;
            let brinks = (self
                .level_steps()
                .filter_map(|step| self.lattice.beside(point, step)))
            .filter(|&beside| self.ways.fits[beside] == Fit::Air);
            let drops = brinks.map(|beside| self.look_up(rests, beside));
            walks.extend(drops.filter(|rest| matches!(rest, Rest::Beyond(_))));
        }
        walks
    }
}
