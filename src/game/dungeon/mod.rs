//! Draws a dungeon in first person, and takes the keys and the mouse that play it.

mod camera;
mod daylight;
mod dust;
mod eras;
mod footprints;
pub(super) mod keyboard;
mod map_view;
pub(crate) mod material;
mod motes;
mod pools;
mod rooms;
mod things;
mod ui;
mod wanderers;
mod works;

use bevy::prelude::*;
use tumbletide_rules::dungeon::{CurrentDungeon, PreviousPose};

use super::Drawing;

pub(super) use camera::Viewpoint;
pub(super) use eras::Ageing;
pub(crate) use pools::still_mesh as pool_mesh;
pub(crate) use works::drawn_aside;

/// Things that are further off than this are lost in the haze, and are not drawn.
const SIGHT_METRES: f32 = 40.0;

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
        works::plugin,
        daylight::plugin,
        eras::plugin,
        motes::plugin,
        map_view::plugin,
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
