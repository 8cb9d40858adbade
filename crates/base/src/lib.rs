//! What every Tumbletide crate needs: seeds, files, errors and colours. It uses no Bevy.
//!
//! Only [`files::Faults`], [`seed::Seed`] and [`seed::EmptySeed`] are stable API for other
//! programs.

mod colour;
mod easing;
pub mod files;
pub mod seed;

pub use colour::Colour;
pub use easing::ease;
// For `named_enum!`, so that its callers need not depend on them.
#[doc(hidden)]
pub use {schemars, serde};
