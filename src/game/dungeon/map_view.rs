//! The map is the dungeon's own model, seen from outside. Walls face only inwards, so the near ones
//! are cut away.

use bevy::prelude::*;
use tumbletide_dungeon::Convex;
use tumbletide_rules::dungeon::{
    Clockwork, Controls, CurrentDungeon, DungeonInventory, Player, Way,
};

use super::Frame;
use crate::game::{Screen, buttons::Buttons, preferences::Action};

const FIELD_OF_VIEW_RADIANS: f32 = 0.35;
const TILT_RADIANS: f32 = 0.6;
/// The model is first seen from this far round from the player's gaze, so that no room hides the next.
const ASKANCE_RADIANS: f32 = 0.95;
const SWIVEL_RADIANS_PER_SECOND: f32 = 1.6;
const ZOOMS_PER_SECOND: f32 = 1.2;
/// The nearest view takes in this far around the player.
const NEAREST_METRES: f32 = 11.0;
/// The model may be this many times as wide as the window is high.
const WIDTH_SHARE: f32 = 1.15;
/// Room for the names, around the middles of the outermost rooms.
const MARGIN_METRES: f32 = 12.0;
/// The model stands this share of its own size to the left, clear of the notes.
const SHIFT_SHARE: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MapView>();
    app.add_systems(OnEnter(Screen::Map), |mut view: ResMut<MapView>| {
        view.swivel = 0.0;
    });
    let aim = aim
        .run_if(in_state(Screen::Map))
        .after(super::camera::aim_camera);
    app.add_systems(Update, aim.in_set(Frame::Look));
}

#[derive(Resource, Default)]
pub(super) struct MapView {
    swivel: f32,
    /// From 0, for all that has been explored, to 1, for what is about the player.
    zoom: f32,
    previews_back: bool,
}

impl MapView {
    /// The turn whose ghost is shown.
    pub fn previewed(&self, clockwork: &Clockwork) -> Way {
        if self.previews_back && clockwork.has_key {
            Way::Back
        } else {
            Way::Onward
        }
    }
}

fn aim(
    (dungeon, clockwork, inventory): (Res<CurrentDungeon>, Res<Clockwork>, Res<DungeonInventory>),
    (buttons, time): (Buttons, Res<Time<Real>>),
    player: Single<(&Transform, &Controls), With<Player>>,
    camera: Single<(&mut Transform, &mut Projection), (With<Camera3d>, Without<Player>)>,
    mut view: ResMut<MapView>,
) {
    let push = (buttons.stride() + buttons.arrows()) * time.delta_secs();
    view.swivel += push.x * SWIVEL_RADIANS_PER_SECOND;
    view.zoom = (view.zoom - push.y * ZOOMS_PER_SECOND).clamp(0.0, 1.0);
    view.previews_back = buttons.is_pressed(Action::TurnBack)
        || view.previews_back && !buttons.is_pressed(Action::Call);

    let (at, frame) = (player.0.translation, clockwork.frame());
    let known = inventory
        .rooms
        .iter()
        .filter_map(|room| dungeon.rooms.get(room.0));
    let [min, max] = Convex::extent(known.clone().flat_map(|room| &room.hollows));
    let [min, max] = [min.min(at - NEAREST_METRES), max.max(at + NEAREST_METRES)];
    let gaze = frame.inverse() * player.1.gaze;
    let ahead = ((-gaze.x).atan2(-gaze.z) / std::f32::consts::FRAC_PI_2).round()
        * std::f32::consts::FRAC_PI_2;
    let rotation = frame
        * Quat::from_rotation_y(ahead + ASKANCE_RADIANS + view.swivel)
        * Quat::from_rotation_x(-TILT_RADIANS);
    let whole = known
        .map(|room| (rotation.inverse() * (room.middle - min.midpoint(max))).abs())
        .fold(0.0, |most, seen| seen.y.max(seen.x / WIDTH_SHARE).max(most));
    let middle = min.midpoint(max).lerp(at, view.zoom);
    let radius = (whole + MARGIN_METRES).lerp(NEAREST_METRES, view.zoom);
    let distance = radius / (FIELD_OF_VIEW_RADIANS / 2.0).tan();
    let (mut pose, mut projection) = camera.into_inner();
    let offset = rotation * Vec3::new(radius * SHIFT_SHARE, 0.0, distance);
    *pose = Transform::from_translation(middle + offset).with_rotation(rotation);
    if let Projection::Perspective(lens) = &mut *projection {
        (lens.fov, lens.near, lens.far) =
            (FIELD_OF_VIEW_RADIANS, 1.0, distance + min.distance(max));
    }
}
