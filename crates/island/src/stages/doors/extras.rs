//! What lies off the way to the tablets: forks, branches, and ways on from dead ends.

use super::{
    passages::Link,
    plan::{Named, Plan},
};
use crate::{PassageKind, content::Slot, pipeline::RoomId};

const MOST_EXTRAS: usize = 24;
/// The rooms that are tried for each pattern. If it suits none, the next pattern is tried.
const PLACES_TRIED: usize = 32;

impl Plan<'_> {
    /// Gives how many of the island's `chests` are left.
    pub fn add_extras(&mut self, mut chests: u32) -> u32 {
        let rate = self.settings.pattern_rate * (self.ways.land.count() as f64).sqrt();
        let mut off_path: Vec<_> = (self.ways.land.rooms())
            .filter(|&room| !self.path.contains(room))
            .collect();
        let mut dead_ends = self.unpaid_dead_ends();
        let count = (rate.round() as usize).max(self.owed_patterns().count());
        for _ in 0..count.min(MOST_EXTRAS) {
            let mut patterns = self.draw_patterns(&[Slot::Fork, Slot::Branch]);
            patterns.retain(|(_, pattern)| pattern.loot.is_none() || chests > 0);
            patterns.sort_by_key(|&pattern| self.has_used(pattern));
            let added = patterns.into_iter().find(|&pattern| {
                if pattern.1.at == Slot::Fork {
                    let rooms = self.stream.deal(&mut off_path, PLACES_TRIED);
                    rooms.iter().any(|&room| self.add_fork(pattern, room))
                } else {
                    let rooms = self.stream.deal(&mut dead_ends, PLACES_TRIED);
                    rooms.iter().any(|&room| self.add_branch(pattern, room))
                }
            });
            chests -= u32::from(added.is_some_and(|(_, pattern)| pattern.loot.is_some()));
        }
        chests
    }

    /// Gives a way on to the dead ends that there are too few `finds` to fill.
    pub fn open_dead_ends(&mut self, finds: u32) {
        const KINDS: [PassageKind; 3] = [
            PassageKind::Ledge,
            PassageKind::Secret,
            PassageKind::Shortcut,
        ];
        let mut dead_ends = self.unpaid_dead_ends();
        self.stream.shuffle(&mut dead_ends);
        let mut excess = dead_ends.len().saturating_sub(finds as usize);
        for room in dead_ends {
            if excess == 0 {
                break;
            } else if self.passage_ends[room] == 0 && self.stream.chance(self.settings.route_chance)
            {
                let links = self.links_from(room, &KINDS);
                let best = links.max_by_key(|link| self.branches.apart(link.from, link.to));
                if let Some(link) = best {
                    self.lay(link);
                }
            }
            excess -= usize::from(self.passage_ends[room] > 0);
        }
    }

    fn unpaid_dead_ends(&self) -> Vec<RoomId> {
        let rooms = self.ways.land.rooms();
        rooms.filter(|&room| self.is_unpaid(room)).collect()
    }

    fn is_unpaid(&self, room: RoomId) -> bool {
        self.ways.is_dead_end(room) && self.is_free(room) && self.passage_ends[room] == 0
    }

    /// Leads from `room` back to the path, further on than where its branch left it. A way with
    /// `danger` is the stretch of path between, so the branch must be the longer.
    fn add_fork(&mut self, named: Named, room: RoomId) -> bool {
        let (pattern, here) = (named.1, self.branches[room]);
        let rejoins = |to: RoomId| {
            let there = self.branches[to];
            let skipped = there.turning.saturating_sub(here.turning);
            skipped >= 2
                && self.behind[to] == self.behind[room]
                && self.branches.apart(room, to) as f32 >= pattern.least_saving.0
                && (pattern.danger.is_none() || here.steps + 1 + there.steps > skipped)
        };
        let link = (self.links_from(room, &pattern.passages)).find(|link| rejoins(link.to));
        let by_exit = || {
            self.ways
                .from(room)
                .find(|&to| rejoins(to) && pattern.danger.is_some())
        };
        let Some(to) = link.map(|link| link.to).or_else(by_exit) else {
            return false;
        };
        let between = self.path.rooms[here.turning.midpoint(self.branches[to].turning) as usize];
        if let Some(link) = link {
            self.lay(link);
        }
        self.note_use(named, between);
        true
    }

    fn add_branch(&mut self, named: Named, room: RoomId) -> bool {
        let pattern = named.1;
        let depth = self.path.depth[room] as f32 / self.path.steps() as f32;
        if !self.is_unpaid(room) || depth < pattern.from_depth.0 {
            return false;
        }
        let saving = |link: &Link| self.branches.apart(link.from, link.to);
        let link = if pattern.leads_in {
            self.links_into(room, &pattern.passages).max_by_key(saving)
        } else {
            self.links_from(room, &pattern.passages).max_by_key(saving)
        };
        let link = link.filter(|link| saving(link) as f32 >= pattern.least_saving.0);
        let is_met = (link.is_some() || pattern.passages.is_empty())
            && (pattern.challenges.is_empty()
                || self.set_challenge(room, |kind| pattern.challenges.contains(&kind)));
        if is_met {
            if let Some(link) = link {
                self.lay(link);
            }
            self.is_taken[room] = pattern.loot.is_some() || !pattern.challenges.is_empty();
            self.note_use(named, room);
        }
        is_met
    }
}
