#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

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

pub use quantity::Quantity;
pub use solution::Solution;
pub use solving::Options;
pub use spec::Spec;
pub use tumbletide_base::files::Faults;

// For the other crates of this workspace. These are not part of the stable API.
#[doc(hidden)]
pub use {drawing::write_svg, reading::looks_like_spec};
