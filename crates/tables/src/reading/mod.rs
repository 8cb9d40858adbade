//! From files to [`Tables`](super::Tables).

mod binding;
mod brackets;
mod conditions;
mod die;
mod entry;
mod fences;
mod listing;
mod odds_columns;
mod pasted;
mod rolls;
mod sheet;
mod sources;
mod steps;
mod sums;
mod totals;

pub use brackets::outermost;
pub(super) use die::DieError;
pub(super) use entry::Parser;
pub use listing::looks_like_tables;
pub use sheet::is_sheet;
pub(super) use sums::parse_sum;
