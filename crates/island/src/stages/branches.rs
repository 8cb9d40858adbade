//! How the rooms hang off the critical path, and what a detour to one costs.

use std::ops::Index;

use crate::pipeline::{RoomId, Ways, parts::CriticalPath};

pub(super) struct Branches(Vec<Branch>);

/// The way to a room from the nearest room of the critical path.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    /// The step of the path at which the player turns off.
    pub turning: u32,
    /// Steps from the path. A room on it has none.
    pub steps: u32,
    /// The first room past the turning.
    root: RoomId,
}

impl Branches {
    pub fn of(ways: &Ways, path: &CriticalPath) -> Self {
        let unreached = Branch {
            turning: 0,
            steps: u32::MAX,
            root: path.rooms[0],
        };
        let mut branches = vec![unreached; ways.land.count()];
        for visit in ways.flood(&path.rooms) {
            let is_parent = |it: &Branch| it.steps == visit.steps - 1 && it.turning == visit.start;
            let parent = (visit.steps > 1)
                .then(|| ways.from(visit.room).map(|it| branches[it]).find(is_parent));
            branches[visit.room] = Branch {
                turning: visit.start,
                steps: visit.steps,
                root: parent.flatten().map_or(visit.room, |parent| parent.root),
            };
        }
        Self(branches)
    }

    /// About how many steps a walk between two rooms takes.
    pub fn apart(&self, first: RoomId, second: RoomId) -> u32 {
        let (first, second) = (self[first], self[second]);
        if first.root == second.root {
            first.steps.abs_diff(second.steps)
        } else {
            first.steps + first.turning.abs_diff(second.turning) + second.steps
        }
    }

    /// The steps that are walked twice by a player who turns off for `room`, goes on by `next`, and
    /// is bound for a step of the path. There is no count if turning back would be as short.
    pub fn retraced_by(&self, room: RoomId, next: RoomId, bound_for: u32) -> Option<u32> {
        let (here, there) = (self[room], self[next]);
        let onward = |branch: Branch| branch.steps + branch.turning.abs_diff(bound_for);
        let shared = there.steps * u32::from(here.root == there.root);
        (1 + onward(there) < onward(here))
            .then(|| shared + here.turning.saturating_sub(there.turning))
    }

    /// The fewest steps that a detour to `room` retraces, if it goes on by one of `nexts`.
    pub fn least_retraced(
        &self,
        room: RoomId,
        nexts: impl Iterator<Item = RoomId>,
        bound_for: u32,
    ) -> u32 {
        let by_loops = nexts.filter_map(|next| self.retraced_by(room, next, bound_for));
        by_loops.fold(self[room].steps, u32::min)
    }
}

impl Index<RoomId> for Branches {
    type Output = Branch;

    fn index(&self, room: RoomId) -> &Branch {
        &self.0[room]
    }
}
