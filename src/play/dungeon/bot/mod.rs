//! A bot that takes the root and the powders, and gets out.
//!
//! It plans on the survey, but acts only through [`Controls`].

mod pilot;
mod playing;

pub(super) use pilot::{Pilot, Progress, wait_to_land};
pub(crate) use playing::Bot;
pub(super) use playing::play;
