//! Draws an island, and takes the keys that play it.

mod boat;
mod bursts;
mod camera;
mod challenges;
mod effects;
mod figures;
mod finds;
mod ground_textures;
pub(super) mod keyboard;
mod lighting;
mod marks;
pub(crate) mod material;
mod mesh_cache;
mod passages;
mod poses;
mod sights;
mod spyglass;
mod things;
mod tiles;
mod tricks;
mod ui;

use bevy::prelude::*;
use tumbletide_island::Atlas;
use tumbletide_rules::island::{CurrentIsland, Position};

use super::{Drawing, Quality, screen};

pub(crate) use boat::departure;
pub(super) use ui::{cause_of_death, show_tallies};

/// The order of one frame's `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Frame {
    /// The materials are rebuilt and the mesh cache is cleared, when there is a new island.
    Prepare,
    /// New entities get their models.
    Dress,
    Animate,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<tumbletide_art::Models>();
    let frame = (Frame::Prepare, Frame::Dress, Frame::Animate).chain();
    app.configure_sets(
        Update,
        frame
            .in_set(Drawing)
            .run_if(resource_exists::<CurrentIsland>),
    );
    app.add_plugins((
        keyboard::plugin,
        ground_textures::plugin,
        material::plugin,
        mesh_cache::plugin,
        camera::plugin,
        lighting::plugin,
        tiles::plugin,
        figures::plugin,
        (
            spyglass::plugin,
            things::plugin,
            boat::plugin,
            sights::plugin,
            effects::plugin,
            finds::plugin,
            passages::plugin,
            challenges::plugin,
        ),
        tricks::plugin,
        marks::plugin,
        bursts::plugin,
        ui::plugin,
    ));
}

/// Where to draw something: interpolated between its last two fixed steps.
fn drawn_at(atlas: &Atlas, position: &Position, steps: &Time<Fixed>) -> Vec3 {
    position.between_steps(atlas, steps.overstep_fraction())
}

/// At the height of level 0.
pub(crate) fn on_ground(point: Vec2) -> Vec3 {
    Vec3::new(point.x, 0.0, point.y)
}

/// Turns a model, which faces +z, to look along the ground.
fn facing(direction: Vec2) -> Quat {
    Quat::from_rotation_y(direction.x.atan2(direction.y))
}
