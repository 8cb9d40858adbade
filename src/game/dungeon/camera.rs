//! The first-person camera. Its up follows gravity smoothly, and it adds no roll of its own.

use bevy::prelude::*;
use tumbletide_art as art;
use tumbletide_base::ease;
use tumbletide_dungeon::{Settings, stature::EYE};
use tumbletide_matter::physics::STEP_SECONDS;
use tumbletide_rules::{
    Autoplay, OfVisit,
    dungeon::{Controls, CurrentDungeon, Gecko, Mechanism, Phase, Player, PreviousPose},
};

use super::{Frame, SIGHT_METRES, drawn, material::MeshBuilder, visible_if};
use crate::game::{screen::Screen, ui::Interface};

const MOST_PITCH_RADIANS: f32 = 1.5;
const RUMBLE_METRES: f32 = 0.018;
/// How fast the view follows a bot's gaze, each second.
const FOLLOW_RATE: f32 = 4.0;
/// The lantern's offset from the camera, near enough that it never pokes into a wall.
const LANTERN_AT: Vec3 = Vec3::new(0.115, -0.085, -0.15);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Look>();
    app.configure_sets(
        bevy_egui::EguiPrimaryContextPass,
        (Interface::Game, Interface::Menus).run_if(not(
            resource_exists::<Viewpoint>.and_then(in_state(Screen::Playing))
        )),
    );
    let is_new = resource_exists_and_changed::<CurrentDungeon>;
    // This runs before the keyboard system, which sets the player's gaze from `Look`.
    app.add_systems(PreUpdate, set_up_view.run_if(is_new));
    app.add_systems(
        Update,
        ((follow_bot.run_if(resource_exists::<Autoplay>), aim_camera)
            .chain()
            .in_set(Frame::Look),),
    );
}

/// Holds the camera at one point, looking at another, with nothing drawn over the view.
#[derive(Resource)]
pub(in crate::game) struct Viewpoint(pub [Vec3; 2]);

/// Where the player looks, in radians. The angles are in the mechanism's frame, so the view turns
/// with the dungeon.
#[derive(Resource, Default)]
pub(super) struct Look {
    yaw: f32,
    pitch: f32,
}

#[derive(Component)]
#[require(OfVisit)]
struct Lantern;

impl Look {
    pub fn turn(&mut self, right_and_down: Vec2) {
        self.yaw -= right_and_down.x;
        self.pitch = (self.pitch - right_and_down.y).clamp(-MOST_PITCH_RADIANS, MOST_PITCH_RADIANS);
    }

    pub fn level(&self) -> Quat {
        Quat::from_rotation_y(self.yaw)
    }

    pub fn rotation(&self) -> Quat {
        self.level() * Quat::from_rotation_x(self.pitch)
    }

    fn toward(gaze: Vec3) -> Self {
        Self {
            yaw: (-gaze.x).atan2(-gaze.z),
            pitch: gaze.y.clamp(-1.0, 1.0).asin(),
        }
    }
}

/// The frame in which the player sees. With the `fade` setting it does not rotate, but jumps
/// halfway through a turn, while the screen is black.
pub(super) fn seen_frame(mechanism: &Mechanism, settings: &Settings, overstep: f32) -> Quat {
    match mechanism.phase {
        Phase::Turning { share } if settings.fade => mechanism.frame_at(share.round()),
        Phase::Turning { share } => mechanism.frame_at(ease(
            share + overstep * STEP_SECONDS / settings.turn_seconds.0,
        )),
        _ => mechanism.frame(),
    }
}

fn set_up_view(
    mut commands: Commands,
    mechanism: Res<Mechanism>,
    controls: Single<&Controls, With<Player>>,
    (mut look, mut builder): (ResMut<Look>, MeshBuilder),
) {
    *look = Look::toward(mechanism.frame().inverse() * controls.gaze);
    commands.insert_resource(ClearColor(Color::BLACK));
    commands.spawn((
        Lantern,
        builder.build(&art::dungeon::lantern().scaled(0.028), |_, _| {
            Vec3::splat(0.3)
        }),
    ));
}

fn follow_bot(
    time: Res<Time>,
    mechanism: Res<Mechanism>,
    controls: Single<&Controls, With<Player>>,
    mut look: ResMut<Look>,
) {
    use std::f32::consts::{PI, TAU};
    if mechanism.is_resting() {
        let wanted = Look::toward(mechanism.frame().inverse() * controls.gaze);
        let yaw = (look.yaw - wanted.yaw + PI).rem_euclid(TAU) - PI;
        let gap = Vec2::new(yaw, look.pitch - wanted.pitch * 0.6);
        look.turn(gap * (1.0 - (-FOLLOW_RATE * time.delta_secs()).exp()));
    }
}

fn aim_camera(
    (time, steps): (Res<Time>, Res<Time<Fixed>>),
    (mechanism, settings, look): (Res<Mechanism>, Res<Settings>, Res<Look>),
    (viewpoint, screen): (Option<Res<Viewpoint>>, Res<State<Screen>>),
    player: Single<(&Transform, &PreviousPose), With<Player>>,
    gecko: Option<Single<(&Transform, &PreviousPose), With<Gecko>>>,
    camera: Single<(&mut Transform, &mut Projection), (With<Camera3d>, Without<PreviousPose>)>,
    lantern: Single<
        (&mut Transform, &mut Visibility),
        (With<Lantern>, Without<PreviousPose>, Without<Camera3d>),
    >,
) {
    let is_moving = *screen.get() == Screen::Playing;
    let frame = seen_frame(
        &mechanism,
        &settings,
        steps.overstep_fraction() * f32::from(is_moving),
    );
    let (mut pose, mut projection) = camera.into_inner();
    let eye = match &gecko {
        Some(gecko) => drawn(gecko.0, gecko.1, &steps).translation,
        None => drawn(player.0, player.1, &steps).translation + mechanism.up() * EYE,
    };
    let seconds = time.elapsed_secs_wrapped();
    let is_rumbling = is_moving && !mechanism.is_resting() && !settings.fade;
    let shake = Vec3::new(43.0, 57.0, 37.0).map(|rate| (seconds * rate).sin())
        * RUMBLE_METRES
        * f32::from(is_rumbling);
    *pose = match viewpoint.as_deref() {
        Some(&Viewpoint([from, to])) => {
            Transform::from_translation(from).looking_at(to, frame * Vec3::Y)
        }
        None => Transform::from_translation(eye + shake).with_rotation(frame * look.rotation()),
    };
    let fov = settings.field_of_view.0.to_radians();
    if let Projection::Perspective(lens) = &mut *projection {
        (lens.fov, lens.near, lens.far) = (fov, 0.05, SIGHT_METRES);
    }

    let (mut held, mut visibility) = lantern.into_inner();
    let spread = (fov / 2.0).tan() / 0.7;
    let swing = Quat::from_rotation_z((seconds * 1.7).sin() * 0.05);
    *held = *pose
        * Transform::from_translation(LANTERN_AT * Vec3::new(spread, spread, 1.0))
            .with_rotation(swing)
            .with_scale(Vec3::splat(spread));
    visibility.set_if_neq(visible_if(gecko.is_none() && viewpoint.is_none()));
}
