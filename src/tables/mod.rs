//! Random tables: text files that roll text. `docs/tables.md` gives the format.
//!
//! ```
//! use tumbletide::tables::{Odds, Tables};
//!
//! let tables = Tables::parse("gems.txt", ">>Gem\nCarnelian^3\nJet")?;
//! let prompt = tables.prompt("[$who] finds [Gem]")?.with("who", "Ada");
//! assert!(prompt.roll(7.into())?.starts_with("Ada finds "));
//!
//! let Odds::Exact(outcomes) = prompt.odds()? else { unreachable!() };
//! assert_eq!(outcomes[0].text, "Ada finds Carnelian");
//! assert_eq!(outcomes[0].probability, 0.75);
//! # Ok::<(), tumbletide::Faults>(())
//! ```

mod amount;
mod book;
mod cause;
mod doubt;
mod english;
mod links;
mod lint;
mod pool;
mod prompt;
mod reading;
mod rolling;
mod run;
mod syntax;
#[cfg(test)]
mod tests;
mod weight;

pub use book::Tables;
pub(crate) use english::{capitalised, counted, plural, with_article};
pub use prompt::{Odds, Outcome, Prompt};
pub(crate) use prompt::{Prepared, Probability, parse_input};
pub(crate) use reading::{is_sheet, looks_like_tables, outermost};
pub use run::Run;
pub(crate) use run::Told;
