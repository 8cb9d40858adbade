//! The first-person camera. Its up follows gravity smoothly, and it adds no roll of its own.

use bevy::{light::NotShadowCaster, prelude::*};
use tumbletide_art as art;
use tumbletide_base::ease;
use tumbletide_dungeon::{Face, Settings, stature::EYE};
use tumbletide_matter::{Cave, Pool, Substance, physics::STEP_SECONDS};
use tumbletide_rules::{
    Autoplay, OfVisit,
    dungeon::{
        Clockwork, Controls, CurrentDungeon, DungeonInventory, FillIndex, Gecko, Phase, Player,
        PreviousPose,
    },
};

use super::{Frame, SIGHT_METRES, drawn, material::MeshBuilder, visible_if};
use crate::game::{screen::Screen, ui::Interface};

const MOST_PITCH_RADIANS: f32 = 1.5;
/// As in the shader.
const HAZE: Color = Color::linear_rgb(0.02, 0.028, 0.045);
/// The eye leaves sand that is fuller than this, and goes no further than this to do it.
const BURYING_FULLNESS: f32 = 0.2;
const MOST_DODGE_METRES: f32 = 3.5;
/// It also keeps this far from a prize or a handle, which a body can walk through.
const CLEARANCE_METRES: f32 = 0.75;
const DODGE_RATE: f32 = 14.0;
const RUMBLE_METRES: f32 = 0.018;
/// How fast the view follows a bot's gaze, each second.
const FOLLOW_RATE: f32 = 4.0;
/// The lantern's offset from the camera, near enough that it never pokes into a wall.
const LANTERN_AT: Vec3 = Vec3::new(0.135, -0.088, -0.15);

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

/// Where the player looks, in radians. The angles are in the clockwork's frame, so the view turns
/// with the dungeon.
#[derive(Resource, Default)]
pub(super) struct Look {
    yaw: f32,
    pitch: f32,
}

#[derive(Component)]
#[require(OfVisit)]
pub(super) struct Lantern;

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
pub(super) fn seen_frame(clockwork: &Clockwork, settings: &Settings, overstep: f32) -> Quat {
    match clockwork.phase {
        Phase::Turning { share } if settings.fade => clockwork.frame_at(share.round()),
        Phase::Turning { share } => clockwork.frame_at(ease(
            share + overstep * STEP_SECONDS / clockwork.turn_seconds(settings),
        )),
        _ => clockwork.frame(),
    }
}

fn set_up_view(
    mut commands: Commands,
    clockwork: Res<Clockwork>,
    controls: Single<&Controls, With<Player>>,
    (mut look, mut builder): (ResMut<Look>, MeshBuilder),
) {
    *look = Look::toward(clockwork.frame().inverse() * controls.gaze);
    commands.insert_resource(ClearColor(HAZE));
    commands.spawn((
        Lantern,
        NotShadowCaster,
        builder.build(&art::dungeon::lantern().scaled(0.02), |_, _| {
            Vec3::splat(0.3)
        }),
    ));
}

fn follow_bot(
    time: Res<Time>,
    clockwork: Res<Clockwork>,
    controls: Single<&Controls, With<Player>>,
    mut look: ResMut<Look>,
) {
    use std::f32::consts::{PI, TAU};
    if clockwork.is_resting() {
        let wanted = Look::toward(clockwork.frame().inverse() * controls.gaze);
        let yaw = (look.yaw - wanted.yaw + PI).rem_euclid(TAU) - PI;
        let gap = Vec2::new(yaw, look.pitch - wanted.pitch * 0.6);
        look.turn(gap * (1.0 - (-FOLLOW_RATE * time.delta_secs()).exp()));
    }
}

pub(super) fn aim_camera(
    (time, steps): (Res<Time>, Res<Time<Fixed>>),
    (clockwork, settings, look): (Res<Clockwork>, Res<Settings>, Res<Look>),
    (dungeon, inventory): (Res<CurrentDungeon>, Res<DungeonInventory>),
    (viewpoint, screen): (Option<Res<Viewpoint>>, Res<State<Screen>>),
    player: Single<(&Transform, &PreviousPose), With<Player>>,
    gecko: Option<Single<(&Transform, &PreviousPose), With<Gecko>>>,
    camera: Single<(&mut Transform, &mut Projection), (With<Camera3d>, Without<PreviousPose>)>,
    lantern: Single<
        (&mut Transform, &mut Visibility),
        (With<Lantern>, Without<PreviousPose>, Without<Camera3d>),
    >,
    (walls, pools, mut dodge): (Res<Cave>, Query<(&FillIndex, &Pool)>, Local<Vec3>),
) {
    let is_moving = *screen.get() == Screen::Playing;
    let frame = seen_frame(
        &clockwork,
        &settings,
        steps.overstep_fraction() * f32::from(is_moving),
    );
    let (mut pose, mut projection) = camera.into_inner();
    let eye = match &gecko {
        Some(gecko) => drawn(gecko.0, gecko.1, &steps).translation,
        None => drawn(player.0, player.1, &steps).translation + clockwork.up() * EYE,
    };
    let sand = pools
        .iter()
        .filter(|(fill, _)| fill.material == Substance::Sand && gecko.is_none());
    let fittings: Vec<_> = fittings(&dungeon, &inventory)
        .filter(|_| gecko.is_none())
        .collect();
    let is_buried = |at| {
        sand.clone()
            .any(|(_, pool)| pool.fullness_at(&walls, at) > BURYING_FULLNESS)
            || fittings.iter().any(|it| it.distance(at) < CLEARANCE_METRES)
    };
    dodge.smooth_nudge(
        &way_out(eye, clockwork.up(), &walls, is_buried),
        DODGE_RATE,
        time.delta_secs(),
    );
    let eye = eye + *dodge;
    let seconds = time.elapsed_secs_wrapped();
    let is_rumbling = is_moving && !clockwork.is_resting() && !settings.fade;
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
    visibility.set_if_neq(visible_if(
        gecko.is_none() && viewpoint.is_none() && *screen.get() != Screen::Map,
    ));
}

/// Where the handles and the levers are, and the prizes that still lie on a wall.
fn fittings<'a>(
    dungeon: &'a CurrentDungeon,
    inventory: &'a DungeonInventory,
) -> impl Iterator<Item = Vec3> + 'a {
    let prizes = (dungeon.prizes.iter().enumerate())
        .filter(|(index, (_, carrier))| carrier.is_none() && !inventory.taken.contains(index))
        .map(|(_, (prize, _))| *prize.at);
    let handles = dungeon.machine.controls().map(|(_, handle)| *handle.at);
    prizes
        .chain(handles)
        .chain(dungeon.levers.iter().map(|lever| *lever.at))
}

/// The shortest move that takes the eye out of what buries it, with no rock on the way. It prefers up.
fn way_out(eye: Vec3, up: Vec3, walls: &Cave, is_buried: impl Fn(Vec3) -> bool) -> Vec3 {
    const STEP_METRES: f32 = 0.25;
    let along = |way: Vec3| {
        let steps = (0..(MOST_DODGE_METRES / STEP_METRES) as u8)
            .map(|it| way * f32::from(it) * STEP_METRES);
        (steps
            .take_while(|&step| walls.is_open(eye + step + step.normalize_or_zero() * STEP_METRES)))
        .find(|&step| !is_buried(eye + step))
    };
    let moves = [up]
        .into_iter()
        .chain(Face::each().map(Face::vector))
        .filter_map(along);
    moves
        .min_by_key(|step| (step.length() - 0.4 * step.dot(up)).max(0.0).to_bits())
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buried_eye_rises_out_of_a_dune_and_steps_out_of_a_stream() {
        let walls = Cave::hollow(Vec3::splat(-5.0), Vec3::splat(5.0)).unwrap();
        let out = |is_buried: fn(Vec3) -> bool| way_out(Vec3::ZERO, Vec3::Y, &walls, is_buried);
        assert_eq!(out(|_| false), Vec3::ZERO);
        assert_eq!(out(|at| at.y < 0.9), Vec3::Y);
        assert_eq!(out(|at| at.x < 0.4), Vec3::X * 0.5);
    }
}
