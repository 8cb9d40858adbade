#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod ambiguity;
mod amount;
mod book;
mod candidates;
mod cause;
mod english;
mod links;
mod lint;
mod prompt;
mod reading;
mod rolling;
mod run;
mod syntax;
#[cfg(test)]
mod tests;
mod weight;

pub use book::Tables;
pub use prompt::{Odds, Outcome, Prompt};
pub use run::Run;
pub use tumbletide_base::{
    files::Faults,
    seed::{EmptySeed, Seed},
};

// For the other crates of this workspace. These are not part of the stable API.
#[doc(hidden)]
pub use {
    english::{capitalised, counted, plural, with_article},
    prompt::{Prepared, Probability, parse_input},
    reading::{is_sheet, looks_like_tables, outermost},
    run::Told,
};
