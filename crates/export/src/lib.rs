//! Files for people and for other tools, made from records. `docs/rendering.md` describes each.

mod chart;
mod dungeon;
mod gltf;
mod island;
mod markdown;
mod print;
mod rendering;
#[cfg(test)]
mod tests;
mod tmx;
mod walking_surface;
mod welding;

pub use print::Paper;
pub use rendering::{Detail, FindReachability, Medium, Options, Record, RenderError};
