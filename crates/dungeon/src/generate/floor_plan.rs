//! A tumbling dungeon that is being furnished, and the test that each change to it must pass.
//!
//! A "down" is a direction of gravity. A walker can wait in any room, and a lever that is left
//! alone repeats the same four downs for ever. That cycle is a "round", and each of the lever's two
//! positions has one. So it is enough to know where a walker can go in each round.

use super::{kit::LaidPart, skeleton::Skeleton};
use crate::{Face, Lever, plan::Downs};

/// The directions of gravity before the third turn is over, however the lever is pulled.
pub(super) const EARLY: [Face; 3] = [Face::MinusY, Face::PlusX, Face::PlusY];
const ROUNDS: [[Face; 4]; 2] = [
    [Face::MinusY, Face::PlusX, Face::PlusY, Face::MinusX],
    [Face::MinusY, Face::PlusZ, Face::PlusY, Face::MinusZ],
];

pub(super) struct FloorPlan<'a> {
    pub skeleton: Skeleton,
    rooms: Vec<LaidPart<'a>>,
    /// The hall of each join, laid so that its way has the join's `face`.
    halls: Vec<LaidPart<'a>>,
    pub has_lever: Vec<bool>,
    pub vault: usize,
    /// For each join, the rounds in which it can be passed from each of its rooms.
    passes: Vec<[Rounds; 2]>,
    /// For each room, the rounds in which its niche can be reached.
    niches: Vec<Rounds>,
}

/// A flag for each round, and so for each position of the lever.
type Rounds = [bool; 2];

#[derive(Clone, Copy)]
pub(super) enum Slot {
    Room(usize),
    Hall(usize),
}

pub(super) fn rounds_with(downs: Downs) -> Rounds {
    ROUNDS.map(|round| round.into_iter().any(|down| downs.has(down)))
}

impl<'a> FloorPlan<'a> {
    pub fn new(
        skeleton: Skeleton,
        rooms: Vec<LaidPart<'a>>,
        halls: Vec<LaidPart<'a>>,
        vault: usize,
    ) -> Self {
        let mut floor_plan = Self {
            has_lever: vec![false; rooms.len()],
            niches: rooms.iter().map(|lie| rounds_with(lie.niche())).collect(),
            passes: Vec::new(),
            skeleton,
            rooms,
            halls,
            vault,
        };
        floor_plan.passes = (0..floor_plan.halls.len())
            .map(|join| floor_plan.passes_of(join))
            .collect();
        floor_plan
    }

    pub fn rooms(&self) -> &[LaidPart<'a>] {
        &self.rooms
    }

    pub fn halls(&self) -> &[LaidPart<'a>] {
        &self.halls
    }

    /// Puts a part in, unless the dungeon would then be unfair.
    pub fn try_lay(&mut self, slot: Slot, lie: LaidPart<'a>) -> bool {
        let before = self.lay(slot, lie);
        let is_fair = self
            .joins_at(slot)
            .iter()
            .all(|&join| self.can_be_left(join))
            && self.is_fair();
        if !is_fair {
            self.lay(slot, before);
        }
        is_fair
    }

    /// Puts a part in unchecked, and returns the part that was there.
    fn lay(&mut self, slot: Slot, lie: LaidPart<'a>) -> LaidPart<'a> {
        let before = match slot {
            Slot::Room(room) => {
                self.niches[room] = rounds_with(lie.niche());
                std::mem::replace(&mut self.rooms[room], lie)
            }
            Slot::Hall(join) => std::mem::replace(&mut self.halls[join], lie),
        };
        for join in self.joins_at(slot) {
            self.passes[join] = self.passes_of(join);
        }
        before
    }

    fn joins_at(&self, slot: Slot) -> Vec<usize> {
        match slot {
            Slot::Room(room) => self.skeleton.joins_of[room].clone(),
            Slot::Hall(join) => vec![join],
        }
    }

    /// For each end of a join: the downs in which a walker can leave that end's room, pass along
    /// the hall, and enter the other room.
    fn stages(&self, join: usize) -> [[Downs; 3]; 2] {
        let (ends, face) = (
            self.skeleton.joins[join].rooms,
            self.skeleton.joins[join].face,
        );
        let [back, forth] = self.halls[join].way(face);
        let [into_first, from_first] = self.rooms[ends[0]].way(face);
        let [into_second, from_second] = self.rooms[ends[1]].way(face.opposite());
        [
            [from_first, forth, into_second],
            [from_second, back, into_first],
        ]
    }

    fn passes_of(&self, join: usize) -> [Rounds; 2] {
        (self.stages(join)).map(|[out, along, into]| rounds_with(out & along & into))
    }

    /// Whether a walker who is caught in either end of a hall can get into a room, in both rounds.
    fn can_be_left(&self, join: usize) -> bool {
        let [forth, back] = self.stages(join).map(|stages| stages.map(rounds_with));
        let escapes = |[_, along, into]: [Rounds; 3], [.., behind]: [Rounds; 3]| {
            (0..2).all(|lever| behind[lever] || along[lever] && into[lever])
        };
        escapes(forth, back) && escapes(back, forth)
    }

    /// Whether every room leads to every other with the lever either way, and the prize can still
    /// be fetched when one of the entry's two halls is shut.
    fn is_fair(&self) -> bool {
        let start = [(0, Lever::Up as usize)];
        let is_all = |seen: Vec<Rounds>| seen.iter().all(|&rounds| rounds == [true; 2]);
        let can_win_without = |shut: usize| {
            let there = self.spread(&start, false, Some(shut))[self.vault];
            let levers = (0..2).filter(|&lever| there[lever] && self.niches[self.vault][lever]);
            let taken: Vec<_> = levers.map(|lever| (self.vault, lever)).collect();
            self.spread(&taken, false, Some(shut))[0] != [false; 2]
        };
        is_all(self.spread(&start, false, None))
            && is_all(self.spread(&start, true, None))
            && can_win_without(0)
            && can_win_without(1)
    }

    /// For each room, the lever positions with which it can be reached from the `(room, lever)`
    /// pairs in `from`, or with which it leads to them if `is_backward`. The join `shut` is barred.
    fn spread(
        &self,
        from: &[(usize, usize)],
        is_backward: bool,
        shut: Option<usize>,
    ) -> Vec<Rounds> {
        let mut seen = vec![[false; 2]; self.rooms.len()];
        let mut frontier = from.to_vec();
        while let Some((room, lever)) = frontier.pop() {
            if std::mem::replace(&mut seen[room][lever], true) {
                continue;
            }
            if self.has_lever[room] && self.niches[room][lever ^ usize::from(is_backward)] {
                frontier.push((room, 1 - lever));
            }
            for &join in &self.skeleton.joins_of[room] {
                let ends = self.skeleton.joins[join].rooms;
                let end = usize::from(ends[1] == room);
                if shut != Some(join) && self.passes[join][end ^ usize::from(is_backward)][lever] {
                    frontier.push((ends[1 - end], lever));
                }
            }
        }
        seen
    }
}
