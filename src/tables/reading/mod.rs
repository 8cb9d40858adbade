//! From files to [`Tables`](super::Tables).

mod binding;
mod brackets;
mod conditions;
mod entry;
mod listing;
mod sheet;
mod sources;
mod steps;
mod sums;

pub(crate) use brackets::outermost;
pub(super) use entry::Parser;
pub(crate) use listing::looks_like_tables;
pub(crate) use sheet::is_sheet;
pub(super) use sums::parse_sum;
