//! Chooses where the doors stand, and which step the tide covers.

use super::passages::Link;
use super::plan::{Named, Plan, TIDE_BIT};
use crate::{
    Door, KeyId, PassageKind,
    content::Slot,
    hexes::Side,
    pipeline::{
        BranchlessVec, RoomId, Ways,
        parts::{CriticalPath, Lock},
    },
};

/// The most rooms of a side branch that are shut in with its prize.
const DEEPEST_SIDE_LOCK: usize = 3;

/// An opening, from the side on which the dock lies.
#[derive(Clone, Copy)]
pub(super) struct Doorway {
    pub near: RoomId,
    pub far: RoomId,
    pub side: Side,
}

/// The doorways of one lock. The first is the one that a player is likely to meet.
pub(super) struct Cut<'a> {
    pub doorways: Vec<Doorway>,
    /// If it stands right behind another lock, that one's near room and the pattern that asked so.
    pub follows: Option<(RoomId, Named<'a>)>,
    /// Its key, and that key's room, if a sketch has placed them.
    pub given: Option<(KeyId, RoomId)>,
}

impl Cut<'_> {
    fn of(doorways: Vec<Doorway>) -> Self {
        Self {
            doorways,
            follows: None,
            given: None,
        }
    }
}

/// The locks with their keys' ids, the nearest first, and the ways with those and the tide's step shut.
pub(super) struct Cuts<'a> {
    pub locks: Vec<(Cut<'a>, KeyId)>,
    pub shut: Ways<'a>,
}

impl<'a> Plan<'a> {
    pub fn cut_island(
        &mut self,
        tablets: &[RoomId],
        specials: &[RoomId],
        given: &[&Lock],
    ) -> Cuts<'a> {
        let (land, settings) = (self.ways.land, self.settings);
        let wanted = ((settings.lock_rate * (land.count() as f64).sqrt()).round() as usize)
            .clamp(1, KeyId::COUNT);
        let mut locks: Vec<_> = given
            .iter()
            .filter_map(|lock| self.given_cut(lock))
            .collect();
        let on_sides = (locks.len().max(1)..wanted)
            .filter(|_| self.stream.chance(settings.side_lock_share))
            .count();
        let mut steps = self.doorways_by_step();
        for step in steps
            .iter_mut()
            .filter(|step| step.iter().any(|it| has_door(&locks, it)))
        {
            step.clear();
        }
        let tidal = self.cover_step(&mut steps);
        let mut on_sides = self.side_cuts(tablets, specials, on_sides);
        on_sides.retain(|cut| !has_door(&locks, &cut.doorways[0]));
        locks.extend(on_sides);
        let first_tablet = tablets
            .iter()
            .map(|&room| self.branches[room].turning)
            .min();
        self.cut_path(
            &mut steps,
            wanted.saturating_sub(locks.len()),
            first_tablet.unwrap_or(0),
            &mut locks,
        );
        locks.sort_by_key(|cut| self.path.depth[cut.doorways[0].far]);
        let all = (0..KeyId::COUNT as u8).map(KeyId);
        let mut free = all.filter(|&id| given.iter().all(|lock| lock.key.id != id));
        let numbered = |cut: Cut<'a>| {
            let id = cut.given.map(|(id, _)| id).or_else(|| free.next())?;
            Some((cut, id))
        };
        let locks: Vec<_> = locks.into_iter().filter_map(numbered).collect();

        let mut shut = Ways {
            land,
            exits: self.ways.exits.clone(),
        };
        let mut entered = vec![0; land.count()];
        let of_locks = (locks.iter())
            .flat_map(|(cut, id)| cut.doorways.iter().map(move |&it| (it, 1 << id.0)));
        for (doorway, bit) in of_locks.chain(tidal.map(|it| (it, TIDE_BIT))) {
            shut.shut(doorway.near, doorway.side);
            entered[doorway.far] |= bit;
        }
        // Every shortest walk to a room passes the same locks.
        for visit in &self.ways.flood(&self.path.rooms[..1])[1..] {
            let before = self.way_in(visit.room).map_or(0, |it| self.behind[it.near]);
            self.behind[visit.room] = before | entered[visit.room];
        }
        Cuts { locks, shut }
    }

    fn given_cut(&self, lock: &Lock) -> Option<Cut<'a>> {
        let land = self.ways.land;
        let doorway = |&Door {
                           between: [near, far],
                           ..
                       }: &Door| {
            Some(Doorway {
                near: land.room_at(near)?,
                far: land.room_at(far)?,
                side: Side::between(near, far)?,
            })
        };
        Some(Cut {
            given: Some((lock.key.id, land.room_at(lock.key.room)?)),
            ..Cut::of(lock.doors.iter().map(doorway).collect::<Option<_>>()?)
        })
    }

    fn way_in(&self, far: RoomId) -> Option<Doorway> {
        let mut exits = self.ways.land.through(far, self.ways.exits[far]);
        let (back, near) = exits.find(|&(_, near)| self.path.depth[near] < self.path.depth[far])?;
        let side = back.opposite();
        Some(Doorway { near, far, side })
    }

    /// For each step of the path, the doorways that would cut the island there. There are none if
    /// one would stand in the midst of a large room, or a sketch's passage would lead around them.
    fn doorways_by_step(&self) -> Vec<Vec<Doorway>> {
        let (ways, path) = (self.ways, self.path);
        let tier = tiers(ways, path);
        let mut steps = vec![Vec::new(); path.steps() as usize];
        for near in (ways.land.rooms()).filter(|&room| tier[room] == path.depth[room]) {
            let exits = ways.land.through(near, ways.exits[near]);
            for (side, far) in exits.filter(|&(_, far)| tier[far] > tier[near]) {
                steps[tier[near] as usize].push(Doorway { near, far, side });
            }
        }
        for doorways in &mut steps {
            doorways.sort_by_key(|it| !(path.contains(it.near) && path.contains(it.far)));
            if (doorways.iter()).any(|it| self.relief.inner[it.near].contains(it.side)) {
                doorways.clear();
            }
        }
        for passage in &self.passages {
            let tier_of = |hex| ways.land.room_at(hex).map_or(0, |room| tier[room] as usize);
            let [from, to] = [passage.from, passage.to].map(tier_of);
            if from < to || !passage.kind.is_one_way() {
                steps[from.min(to)..from.max(to)]
                    .iter_mut()
                    .for_each(Vec::clear);
            }
        }
        steps
    }

    /// Makes one step in the lowland a causeway, with a bell beside it. It must be the only way on,
    /// and must leave a step for a lock.
    fn cover_step(&mut self, steps: &mut [Vec<Doorway>]) -> Option<Doorway> {
        let usable = steps.iter().filter(|it| !it.is_empty()).count();
        let is_owed = self.owed_patterns().any(|it| it.1.at == Slot::Tide);
        if !(self.stream.chance(self.settings.tide_chance) || is_owed) || usable < 2 {
            return None;
        }
        let pattern = *self.draw_patterns(&[Slot::Tide]).first()?;
        let is_low = |it: &Doorway| self.relief.levels[it.near] + self.relief.levels[it.far] == 0;
        let step = (steps.iter()).rposition(|it| it.len() == 1 && is_low(&it[0]))?;
        let doorway = steps[step].pop()?;
        self.lay(Link {
            from: doorway.near,
            to: doorway.far,
            kind: PassageKind::Causeway,
        });
        (self.bell, self.is_taken[doorway.near]) = (Some(doorway.near), true);
        (self.tide, self.turns_tide) = (pattern.1.tide, pattern.1.turns_tide);
        self.note_use(pattern, doorway.near);
        Some(doorway)
    }

    /// Shuts prizes that lie in dead ends, somewhere along the corridor that leads to them. Special
    /// rooms come first, since the player may pass those by.
    fn side_cuts(&mut self, tablets: &[RoomId], specials: &[RoomId], count: usize) -> Vec<Cut<'a>> {
        let (ways, path) = (self.ways, self.path);
        let mut prizes = [specials, tablets].concat();
        self.stream.shuffle(&mut prizes[specials.len()..]);
        prizes.retain(|&room| {
            ways.is_dead_end(room) && !path.contains(room) && self.passage_ends[room] == 0
        });
        let mut cuts: Vec<Cut> = Vec::new();
        for (index, &room) in prizes.iter().enumerate() {
            let depth = 1 + self.stream.below(DEEPEST_SIDE_LOCK);
            let further_out = |&Doorway { near, .. }: &Doorway| {
                let is_corridor = ways.exits[near].count() == 2
                    && !path.contains(near)
                    && self.passage_ends[near] == 0;
                (self.way_in(near)).filter(|_| is_corridor && !self.relief.is_in_landmark(near))
            };
            let corridor = std::iter::successors(self.way_in(room), further_out);
            let doorway = corridor.take(depth).last();
            if cuts.len() < count && !prizes[..index].contains(&room) {
                let doorway = doorway.filter(|_| !self.relief.is_in_landmark(room));
                cuts.extend(doorway.map(|it| Cut::of(vec![it])));
            }
        }
        cuts
    }

    /// Cuts the path once in each of `count` stretches, where few doors are needed.
    fn cut_path(
        &mut self,
        steps: &mut [Vec<Doorway>],
        count: usize,
        first_tablet_step: u32,
        cuts: &mut Vec<Cut<'a>>,
    ) {
        let (ways, path) = (self.ways, self.path);
        let usable: Vec<_> = (0..steps.len())
            .filter(|&it| !steps[it].is_empty())
            .collect();
        // A lock for every other step at most, or the path would be all doors.
        let count = count.min(usable.len().div_ceil(2));
        let mut spare = KeyId::COUNT - cuts.len() - count;
        for index in 0..count {
            let stretch = &usable[index * usable.len() / count..(index + 1) * usable.len() / count];
            let cost = |&step: &usize| {
                let has_branch = (ways.from(path.rooms[step])).any(|next| {
                    !path.contains(next) && steps[step].iter().all(|it| it.far != next)
                });
                // One tablet is enough to sail, so a key should come before the first.
                let is_late = index == 0 && step as u32 >= first_tablet_step;
                4 * steps[step].len()
                    + 24 * usize::from(is_late)
                    + 6 * usize::from(!has_branch)
                    + 12 * usize::from(step == 0)
                    + self.stream.below(4)
            };
            let Some(step) = stretch.iter().copied().min_by_key(cost) else {
                continue;
            };
            let doorways = std::mem::take(&mut steps[step]);
            cuts.push(Cut::of(doorways));

            let has_room = stretch.contains(&(step + 1)) && self.settings.key_distance > 1;
            let pattern = self.draw_route(Slot::Key).first().copied();
            if let Some(pattern) = pattern.filter(|it| it.1.two_keys && has_room && spare > 0) {
                spare -= 1;
                cuts.push(Cut {
                    follows: Some((path.rooms[step], pattern)),
                    ..Cut::of(std::mem::take(&mut steps[step + 1]))
                });
            }
        }
    }
}

fn has_door(locks: &[Cut], doorway: &Doorway) -> bool {
    let mut doorways = locks.iter().flat_map(|cut| &cut.doorways);
    doorways.any(|it| (it.near, it.far) == (doorway.near, doorway.far))
}

/// Each room's tier: the greatest `t` for which a walk from the room to the path's end can stay at
/// depth `t` or more. A room's depth is its steps from the dock's room.
///
/// The rooms of tier `t` and up are thus one piece, and every way into it is a step from depth
/// `t - 1` to depth `t`.
fn tiers(ways: &Ways, path: &CriticalPath) -> Vec<u32> {
    let (count, end) = (ways.land.count(), path.rooms[path.steps() as usize]);
    let (mut tier, mut seen) = (vec![0; count], vec![false; count]);
    let [mut open, mut lower] = [(); 2].map(|()| BranchlessVec::new(count, end));
    seen[end] = true;
    open.push_if(true, end);
    for current in (0..=path.steps()).rev() {
        while let Some(room) = open.pop() {
            tier[room] = current;
            for next in ways.around(room) {
                let is_new = !std::mem::replace(&mut seen[next], true);
                let is_lower = path.depth[next] < current;
                open.push_if(is_new && !is_lower, next);
                lower.push_if(is_new && is_lower, next);
            }
        }
        std::mem::swap(&mut open, &mut lower);
    }
    tier
}
