//! The way home from the far end: a new one, and short.

use super::{
    passages::Link,
    plan::{Named, Plan, TIDE_BIT},
};
use crate::{PassageKind, content::Slot, pipeline::RoomId};

/// The way home ends about this many steps from the dock's room, so that there is a chase.
const CHASE_STEPS: u32 = 2;
const LONGEST_CHASE_STEPS: u32 = 4;

struct WayHome {
    first: Link,
    /// On from where the first ends, if the exits there lead only back along the path.
    second: Option<Link>,
    cost: u32,
}

impl Plan<'_> {
    pub fn lay_way_home(&mut self) {
        let patterns = self.draw_route(Slot::Home);
        let found = (patterns.into_iter()).find_map(|it| Some((it, self.way_home(it)?)));
        self.turns_tide &= found.is_some();
        if let Some((pattern, way)) = found {
            self.is_taken[way.first.to] = true;
            self.lay(way.first);
            if let Some(link) = way.second {
                self.lay(link);
            }
            self.note_use(pattern, self.path.end());
        }
    }

    fn way_home(&self, (_, pattern): Named) -> Option<WayHome> {
        let (land, end) = (self.ways.land, self.path.end());
        let has_rope = pattern.spans && pattern.passages.contains(&PassageKind::Shortcut);
        let ropes = (land.rooms().filter(|_| has_rope))
            .filter(|&room| self.path.depth[room] <= LONGEST_CHASE_STEPS)
            .filter(|&room| land.hex(room).unsigned_distance_to(land.hex(end)) > 1)
            .filter(|&room| self.challenges.iter().all(|&(other, _)| other != room))
            .map(|to| Link {
                from: end,
                to,
                kind: PassageKind::Shortcut,
            });
        let is_worth_it = |link: &Link| {
            let steps = self.path.depth[link.to];
            steps <= LONGEST_CHASE_STEPS.min(self.path.steps() / 2)
                && self.branches.apart(end, link.to) as f32 >= pattern.least_saving.0
        };
        (self.links_from(end, &pattern.passages))
            .chain(ropes.filter(|&link| self.is_fair(link)))
            .filter(is_worth_it)
            .filter_map(|first| self.go_on_home(first))
            .min_by_key(|way| way.cost)
    }

    /// There is none if the tide would leave the player on the wrong side of the causeway.
    fn go_on_home(&self, first: Link) -> Option<WayHome> {
        let kinds = [
            PassageKind::Pontoon,
            PassageKind::Ledge,
            PassageKind::Shortcut,
        ];
        let kinds = &kinds[usize::from(!self.turns_tide)..];
        let cost = |last: RoomId, steps_before: u32| {
            let is_cut_off = self.turns_tide && self.behind[last] & TIDE_BIT != 0;
            let chase = steps_before + self.path.depth[last];
            let dullness = 4 * chase.abs_diff(CHASE_STEPS) + 12 * u32::from(chase == 0);
            (!is_cut_off).then(|| 6 * self.branches[last].turning + dullness)
        };
        let by_exits = cost(first.to, 0).map(|cost| WayHome {
            first,
            second: None,
            cost: cost + 2,
        });
        let has_space = self.passage_ends[first.to] == 0;
        let seconds = (self.links_from(first.to, kinds))
            .filter(|link| has_space && self.path.depth[link.to] + 1 < self.path.depth[link.from]);
        let by_passages = seconds.filter_map(|link| {
            let is_dull = link.kind != PassageKind::Pontoon;
            Some(WayHome {
                first,
                second: Some(link),
                cost: cost(link.to, 1)? + 2 * u32::from(is_dull),
            })
        });
        by_exits
            .into_iter()
            .chain(by_passages)
            .min_by_key(|way| way.cost)
    }
}
