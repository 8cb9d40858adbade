//! The shortest win from wherever a player has got to in a temporal dungeon.

use std::collections::BTreeSet;

use super::{Step, graph::Graph, grid_index::GridIndex, moves::State, solution};
use crate::{
    Design, RoomId,
    plan::{Gain, Moment},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// One of the layout's rooms, and not a hall.
    pub room: RoomId,
    pub moment: Moment,
    pub gains: BTreeSet<Gain>,
}

/// It is empty if there is no win, or the dungeon is beyond proof.
pub fn way_to_win(design: &Design, progress: &Progress) -> Vec<Step> {
    let find = || {
        let grid_index = GridIndex::of(design).ok()?;
        let made = progress.moment.changes.iter();
        let gains = grid_index.gains.iter().enumerate();
        let state = State {
            room: progress.room.0,
            era: progress.moment.era,
            changes: made.map(|name| grid_index.bit_of(name)).sum(),
            gains: gains
                .map(|(index, gain)| u16::from(progress.gains.contains(gain)) << index)
                .sum(),
            has_prize: progress.gains.contains(&Gain::Taken(design.layout.quest?)),
            ..grid_index.start()
        };
        let graph = Graph::explore(&grid_index, state).ok()?;
        let path = graph.cheapest(|_, _| true, |state| state.has_left)?;
        Some(solution::steps(&grid_index, &graph, &path))
    };
    find().unwrap_or_default()
}
