//! Proves a grid dungeon fair, from its record and what its prefabs declare.
//!
//! It knows nothing of how the generator works. It lists every state of play, with every move
//! from each, and searches them.

mod breach;
mod graph;
mod grid_index;
mod moves;
mod promises;
mod solution;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use super::{Design, RoomId};
use graph::Graph;
use grid_index::GridIndex;

pub use breach::Breach;
pub use solution::{Act, Season, Step};

pub struct Proof {
    /// With the fewest turns or changes, and then the fewest steps.
    pub solution: Vec<Step>,
    /// Each pair of rooms that a player can come to walk between, with the down or era that allows
    /// it.
    pub passages: BTreeSet<(Season, [RoomId; 2])>,
    pub states: usize,
    /// The count of independent loops: halls, less rooms, plus one.
    pub loops: usize,
}

/// Proves the dungeon fair, or returns every breach that it finds.
pub fn prove(design: &Design) -> Result<Proof, Vec<Breach>> {
    let grid_index = GridIndex::of(design)?;
    let graph = Graph::explore(&grid_index).map_err(|breach| vec![breach])?;
    let path = graph.cheapest(None, |state| state.has_left);
    let breaches = promises::broken(&grid_index, &graph, path.as_deref());
    match path {
        Some(path) if breaches.is_empty() => Ok(Proof {
            solution: solution::steps(&grid_index, &graph, &path),
            passages: solution::passages(&grid_index, &graph),
            states: graph.states.len(),
            loops: grid_index.loops(),
        }),
        _ => Err(breaches),
    }
}

impl Proof {
    /// Counts the steps of the solution whose act `is_counted` accepts.
    pub fn count(&self, is_counted: impl Fn(&Act) -> bool) -> usize {
        self.solution
            .iter()
            .filter(|step| is_counted(&step.act))
            .count()
    }
}
