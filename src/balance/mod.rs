//! Works out how many of each part a design needs. `docs/balance.md` gives the format.
//!
//! ```
//! use tumbletide::balance::{Options, Spec};
//!
//! let spec = Spec::parse("raft.txt", "#\n*\n*Raft\nlift -100\n*Cask\nlift 5")?;
//! let raft = spec.solve("Raft", &Options::default())?;
//! let (part, count) = raft.counts().next().unwrap();
//! assert_eq!(format!("{count} {part}"), "20 Cask");
//! # Ok::<(), tumbletide::Faults>(())
//! ```

mod diagnosis;
mod drawing;
mod nesting;
mod optimum;
mod problem;
mod quantity;
mod reading;
mod rounding;
mod solution;
mod solving;
mod spec;
#[cfg(test)]
mod tests;
mod writing;

pub(crate) use drawing::write_svg;
pub use quantity::Quantity;
pub(crate) use reading::looks_like_spec;
pub use solution::Solution;
pub use solving::Options;
pub use spec::Spec;
