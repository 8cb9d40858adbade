//! Draws a dungeon in first person, and takes the keys and the mouse that play it.

mod camera;
mod dust;
mod footprints;
pub(super) mod keyboard;
pub(crate) mod material;
mod pools;
mod rooms;
mod things;
mod ui;
mod wanderers;

use bevy::prelude::*;
use tumbletide_rules::dungeon::{CurrentDungeon, PreviousPose};

use super::Drawing;

pub(super) use camera::Viewpoint;
pub(crate) use pools::mesh as pool_mesh;

/// Things that are further off than this are lost in the dark, and are not drawn.
const SIGHT_METRES: f32 = 26.0;

/// The order of one frame's `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Frame {
    /// New entities get their models.
    Dress,
    Look,
    Cull,
    Animate,
}

pub(super) fn plugin(app: &mut App) {
    let frame = (Frame::Dress, Frame::Look, Frame::Cull, Frame::Animate).chain();
    app.configure_sets(
        Update,
        frame
            .in_set(Drawing)
            .run_if(resource_exists::<CurrentDungeon>),
    );
    app.add_plugins((
        material::plugin,
        keyboard::plugin,
        camera::plugin,
        rooms::plugin,
        things::plugin,
        wanderers::plugin,
        pools::plugin,
        dust::plugin,
        footprints::plugin,
        ui::plugin,
    ));
}

/// Where to draw a body: interpolated between its last two fixed steps.
fn drawn(pose: &Transform, trace: &PreviousPose, steps: &Time<Fixed>) -> Transform {
    let (before, share) = (trace.unwrap_or(*pose), steps.overstep_fraction());
    Transform::from_translation(before.translation.lerp(pose.translation, share))
        .with_rotation(before.rotation.slerp(pose.rotation, share))
}

fn visible_if(is_shown: bool) -> Visibility {
    if is_shown {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    }
}
