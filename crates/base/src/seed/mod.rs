//! Seeds, and the random streams and noise that flow from them.
//!
//! Everything here gives the same values on every platform.

mod noise;
mod stream;
mod value;

pub use noise::Noise;
pub use stream::Stream;
use value::scramble;
pub use value::{EmptySeed, Seed};
