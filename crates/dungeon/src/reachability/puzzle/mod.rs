//! The proof of a machine: a dungeon whose player calls the turns and works the handles.
//!
//! A node of its graph is a [`MachineState`](crate::machine::MachineState) with a place in one room.
//! There are thousands of states, but a room looks the same in most of them, so each room is mapped
//! once for each way that it can look.

mod barriers;
mod conditions;
mod declaring;
mod graph;
mod guide;
mod rig;
mod room_map;
mod solving;
mod surveyor;
mod telling;

pub use declaring::{MechanismFault, declarations_of};
pub use graph::{Act, Errand};
pub use guide::Guide;
pub use rig::rig_of;
pub use solving::{Puzzle, PuzzleStep};
