//! Proves a dungeon fair, from its record and what its prefabs or its mechanisms declare.
//!
//! It knows nothing of how the generator works. It lists every state of play, with every move
//! from each, and searches them.

mod breach;
mod graph;
mod grid_index;
mod guide;
mod mechanisms;
mod moves;
mod promises;
mod solution;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use super::{Design, RoomId, machine::Moved, plan::Handle};
use graph::Graph;
use grid_index::GridIndex;
use moves::{Move, State};

pub use breach::Breach;
pub use guide::{Progress, way_to_win};
pub use mechanisms::{Standing, way_through, way_to};
pub use solution::{Act, Facts, Season, Step};

pub struct Proof {
    /// With the fewest turns or changes, and then the fewest steps.
    pub solution: Vec<Step>,
    /// Each pair of rooms that a player can come to walk between, with the down or era that allows
    /// it.
    pub passages: BTreeSet<(Season, [RoomId; 2])>,
    /// Those of them that depend on how a mechanism stands.
    pub worked: BTreeSet<(Season, [RoomId; 2])>,
    /// What every win must set moving. A grid that turns on its clock does not declare that.
    pub needs: Vec<Moved>,
    pub states: usize,
    /// The count of independent loops: halls, less rooms, plus one.
    pub loops: usize,
}

/// Proves the dungeon fair, or returns every breach that it finds.
pub fn prove(design: &Design) -> Result<Proof, Vec<Breach>> {
    if design.layout.has_mechanisms() {
        return mechanisms::prove(design);
    }
    let grid_index = GridIndex::of(design)?;
    let graph = Graph::explore(&grid_index, grid_index.start()).map_err(|breach| vec![breach])?;
    let path = graph.cheapest(|_, _| true, |state| state.has_left);
    let breaches = promises::broken(&grid_index, &graph, path.as_deref());
    match path {
        Some(path) if breaches.is_empty() => Ok(Proof {
            solution: solution::steps(&grid_index, &graph, &path),
            passages: solution::passages(&grid_index, &graph),
            worked: BTreeSet::new(),
            needs: needs(&grid_index, &graph),
            states: graph.states.len(),
            loops: grid_index.loops(),
        }),
        _ => Err(breaches),
    }
}

/// Searches again for each kind of thing, with no deed that would move it.
fn needs(grid_index: &GridIndex, graph: &Graph) -> Vec<Moved> {
    let is_needed = |&kind: &Moved| {
        let moves_it = |handle: &Handle| handle.moves == Some(kind);
        let leaves_it = |state: &State, made| match made {
            Move::Work(index) => !(grid_index.rooms[state.room].handles().nth(index))
                .is_some_and(|(_, handle)| moves_it(handle)),
            _ => true,
        };
        grid_index.design.handles().any(moves_it)
            && graph.cheapest(leaves_it, |state| state.has_left).is_none()
    };
    Moved::ALL.iter().copied().filter(is_needed).collect()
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
