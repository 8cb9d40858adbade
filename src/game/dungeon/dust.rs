//! The dust that is shaken loose when the dungeon turns. It falls along the current gravity.

use bevy::prelude::*;
use tumbletide_art::{Shape, ball, dyes::MASONRY};
use tumbletide_base::Colour;
use tumbletide_matter::physics::Gravity;
use tumbletide_rules::{
    OfVisit,
    dungeon::{Clockwork, CurrentDungeon},
};

use super::{Frame, material::MeshBuilder, visible_if};
use crate::game::Screen;

const PINCHES: usize = 40;
const SPECKS_IN_A_PINCH: usize = 7;
/// Dust falls through a box that reaches this far from the camera, and wraps round at its sides.
const REACH_METRES: f32 = 3.5;

pub(super) fn plugin(app: &mut App) {
    let scatter = scatter.run_if(resource_exists_and_changed::<CurrentDungeon>);
    app.add_systems(
        Update,
        (scatter.in_set(Frame::Dress), fall.in_set(Frame::Animate)),
    );
}

/// A pinch of dust. Its velocity is gravity times this many seconds.
#[derive(Component)]
#[require(OfVisit)]
struct DustParticle(f32);

fn scatter(mut commands: Commands, dungeon: Res<CurrentDungeon>, mut builder: MeshBuilder) {
    let mut stream = dungeon.design.seed.stream("dust");
    let mut point = |reach: f32| Vec3::from_array([(); 3].map(|()| stream.between(-reach, reach)));
    let speck = |_| {
        ball(0.009, Colour::hex(MASONRY))
            .glowing(0.3)
            .moved(point(0.5))
    };
    let pinch: Shape = (0..SPECKS_IN_A_PINCH).map(speck).sum();
    let model = builder.build(&pinch, |_, _| Vec3::splat(0.3));
    for _ in 0..PINCHES {
        let pose = Transform::from_translation(point(REACH_METRES))
            .with_rotation(Quat::from_scaled_axis(point(3.0)));
        commands.spawn((
            DustParticle(0.25 + point(0.1).x),
            pose,
            model.clone(),
            Visibility::Hidden,
        ));
    }
}

fn fall(
    (time, gravity, clockwork): (Res<Time>, Res<Gravity>, Res<Clockwork>),
    screen: Res<State<Screen>>,
    eye: Single<&Transform, With<Camera3d>>,
    mut dust: Query<(&DustParticle, &mut Transform, &mut Visibility), Without<Camera3d>>,
) {
    let corner = eye.translation - REACH_METRES;
    let is_falling = !clockwork.is_resting() && *screen.get() != Screen::Map;
    for (pinch, mut pose, mut visibility) in &mut dust {
        let fallen = pose.translation + **gravity * pinch.0 * time.delta_secs();
        pose.translation = corner + (fallen - corner).rem_euclid(Vec3::splat(2.0 * REACH_METRES));
        visibility.set_if_neq(visible_if(is_falling));
    }
}
