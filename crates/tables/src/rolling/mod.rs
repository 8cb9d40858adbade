//! Works out an entry's text. The same code rolls dice and finds exact odds: only `Fate`, which
//! makes each choice, differs.

mod allocation;
mod census;
mod column_index;
mod drawing;
mod fate;
mod filter;
mod filter_cache;
mod numbers;
mod roll;
mod steps;
mod trace;

pub(super) use allocation::{Ledger, Places};
pub(super) use census::in_drawn_order;
pub(super) use roll::{Inputs, Roll, Stop};
pub(super) use steps::PATIENCE;
pub(super) use trace::Trace;
