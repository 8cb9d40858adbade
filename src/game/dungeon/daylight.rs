//! The world outside: its sun, which sweeps through the rooms as they turn, and its great gears.

use std::f32::consts::FRAC_PI_2;

use bevy::{light::CascadeShadowConfigBuilder, prelude::*};
use tumbletide_base::ease;
use tumbletide_dungeon::{Room, Settings};
use tumbletide_rules::{
    OfVisit,
    dungeon::{Clockwork, CurrentDungeon, Moving, Phase},
};

use super::{
    Frame,
    camera::seen_frame,
    material::{DungeonMaterial, DungeonMaterials, Outside},
};
use crate::game::{Quality, Screen, quality::is_new_quality};

/// In the cavern's frame. It is off every axis, so that it falls on walls as well as floors.
const TOWARD_SUN: Vec3 = Vec3::new(-0.42, 0.85, -0.32);
const SHADOW_METRES: f32 = 30.0;
/// A mover's soft shadow is that of a ball, so one that reaches further has none.
const LARGEST_SHADED_METRES: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    let raise =
        raise_sun.run_if(resource_exists_and_changed::<CurrentDungeon>.or_eager(is_new_quality));
    app.add_systems(
        Update,
        (
            raise.in_set(Frame::Dress),
            follow_turn.in_set(Frame::Animate),
        ),
    );
}

/// It is there only for its shadow map.
#[derive(Component)]
#[require(OfVisit)]
struct Sun;

fn raise_sun(
    mut commands: Commands,
    dungeon: Res<CurrentDungeon>,
    quality: Res<Quality>,
    old: Query<Entity, With<Sun>>,
) {
    old.iter().for_each(|it| commands.entity(it).despawn());
    if dungeon.rooms.iter().any(Room::has_windows) && *quality == Quality::High {
        let light = DirectionalLight {
            shadow_maps_enabled: true,
            shadow_depth_bias: 0.02,
            shadow_normal_bias: 2.0,
            ..default()
        };
        let range = CascadeShadowConfigBuilder {
            num_cascades: 1,
            maximum_distance: SHADOW_METRES,
            ..default()
        };
        commands.spawn((Sun, light, range.build()));
    }
}

fn follow_turn(
    (dungeon, clockwork, settings): (Res<CurrentDungeon>, Res<Clockwork>, Res<Settings>),
    (screen, own): (Res<State<Screen>>, Res<DungeonMaterials>),
    eye: Single<&Transform, With<Camera3d>>,
    movers: Query<(&Moving, &Transform)>,
    mut suns: Query<&mut Transform, (With<Sun>, Without<Moving>, Without<Camera3d>)>,
    mut materials: ResMut<Assets<DungeonMaterial>>,
) {
    let (frame, is_map) = (
        seen_frame(&clockwork, &settings, 0.0),
        *screen.get() == Screen::Map,
    );
    let toward_sun = frame * TOWARD_SUN.normalize();
    for mut sun in &mut suns {
        sun.set_if_neq(Transform::default().looking_to(-toward_sun, frame * Vec3::Z));
    }
    let share = match clockwork.phase {
        Phase::Turning { share } => ease(share),
        _ => 0.0,
    };
    let mut balls: Vec<_> = (movers.iter())
        .map(|(moving, pose)| pose.translation.extend(dungeon.movers[moving.0].reach))
        .filter(|ball| (0.35..LARGEST_SHADED_METRES).contains(&ball.w) && !suns.is_empty())
        .collect();
    balls.sort_by_key(|ball| ball.truncate().distance(eye.translation).to_bits());
    let outside = Outside {
        to_cavern: Mat3::from_quat(frame.inverse()),
        up: frame * Vec3::Y,
        gearing: (clockwork.turns as f32 + share) * FRAC_PI_2,
        toward_sun,
        daylight: f32::from(!suns.is_empty() && !is_map),
        cut_away: f32::from(is_map),
        movers: std::array::from_fn(|index| balls.get(index).copied().unwrap_or_default()),
    };
    for handle in own.of_play() {
        // A changed material is uploaded again.
        if materials
            .get(handle)
            .is_some_and(|it| it.outside != outside)
            && let Some(mut material) = materials.get_mut(handle)
        {
            material.outside = outside;
        }
    }
}
