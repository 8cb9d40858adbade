//! A voyage: from island to island across a chart, through five zones, and home.
//!
//! A [`Voyage`] is plain data, and is what a save holds. Each visit is begun from it and ends by
//! changing it, so that nothing else carries over from one island to the next.

mod autosave;
mod harbour;
mod headless;
mod landings;
mod log;
mod logbook;
mod navigator;
mod passages;
mod prospects;
mod save;
mod slot;
#[cfg(test)]
mod tests;
mod underworld;

pub use autosave::Autosave;
pub(super) use autosave::plugin;
pub use harbour::{Bar, HULL_ROOM, Price, Ware};
pub use headless::run_headless;
pub use log::{Fever, Leg, Log, Order, Outset, Voyage};
pub use logbook::{Entry, Logbook};
pub use navigator::Pilot;
pub use passages::{Passage, Way};
pub use prospects::Prospect;
pub use slot::{ClaimError, Loaded, SaveFile, Slot};
pub use underworld::Underworld;
