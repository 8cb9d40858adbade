//! A voyage: from island to island across a chart, through five zones, and home.
//!
//! A [`Voyage`] is plain data, and is what a save holds. Each visit is begun from it and ends by
//! changing it, so that nothing else carries over from one island to the next.

mod autosave;
mod harbour;
mod headless;
mod landings;
mod log;
mod navigator;
mod passages;
mod save;
mod slot;
#[cfg(test)]
mod tests;
mod underworld;

pub(crate) use autosave::Autosave;
pub(super) use autosave::plugin;
pub(crate) use harbour::Shipyard;
pub(crate) use headless::run_headless;
pub(crate) use log::{Fever, Leg, Log, Order, Voyage};
pub(crate) use navigator::Pilot;
pub(crate) use passages::{Passage, Way};
pub(crate) use slot::{ClaimError, Loaded, SaveFile, Slot};
pub(crate) use underworld::Underworld;
