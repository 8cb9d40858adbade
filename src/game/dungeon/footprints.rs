//! The prints that the player leaves in sand. They are far smaller than the solver's cell, so they
//! are only drawn. Each lasts until the sand under it moves.

use bevy::prelude::*;
use tumbletide_art::dungeon::footprint;
use tumbletide_art::dyes::SAND;
use tumbletide_base::Colour;
use tumbletide_dungeon::stature::HOVER;
use tumbletide_matter::{Cave, Pool, Substance};
use tumbletide_rules::{
    OfVisit,
    dungeon::{Clockwork, Controls, CurrentDungeon, FillIndex, Gait, Player, Walker},
};

use super::{
    Frame,
    material::MeshBuilder,
    pools::{PoolMesh, lit},
};

const PACE_METRES: f32 = 0.65;
/// From the middle of the trail to each foot.
const SPLAY_METRES: f32 = 0.13;
/// The oldest goes when there are more.
const MOST_PRINTS: u32 = 240;
/// A print is gone once the sand's fullness there has changed by this much, or once it flows at
/// this many metres a second.
const BURYING_FULLNESS: f32 = 0.04;
const BLURRING_SPEED: f32 = 0.2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (tread, smooth_over).in_set(Frame::Animate));
}

#[derive(Component)]
#[require(OfVisit)]
struct Footprint {
    number: u32,
    pool: Entity,
    fullness: f32,
}

#[derive(Default)]
struct Trail {
    paces: u32,
    last: Vec3,
}

fn tread(
    mut commands: Commands,
    (dungeon, walls, clockwork): (Res<CurrentDungeon>, Res<Cave>, Res<Clockwork>),
    player: Single<(&Transform, &Walker, &Controls), With<Player>>,
    pools: Query<(Entity, &FillIndex, &Pool, &PoolMesh)>,
    mut builder: MeshBuilder,
    mut trail: Local<Trail>,
) {
    let ((pose, walker, controls), up) = (*player, clockwork.up());
    let pace = (pose.translation - trail.last).reject_from_normalized(up);
    if walker.gait != Gait::Standing || pace.length() < PACE_METRES {
        return;
    }
    (trail.paces, trail.last) = (trail.paces + 1, pose.translation);
    let side = if trail.paces.is_multiple_of(2) {
        1.0
    } else {
        -1.0
    };
    let hip =
        pose.translation + controls.gaze.cross(up).normalize_or_zero() * (side * SPLAY_METRES);
    let is_underfoot = |matter: &Pool| matter.fullness_at(&walls, hip - up * HOVER) > 0.3;
    for (entity, pool, matter, &PoolMesh { light, .. }) in &pools {
        if pool.material != Substance::Sand || !is_underfoot(matter) {
            continue;
        }
        let surface = dungeon.surface_of(matter, &walls);
        let Some((point, normal)) = surface.first_hit(hip, -up * (HOVER + 0.5)) else {
            continue;
        };
        commands.spawn((
            Footprint {
                number: trail.paces,
                pool: entity,
                fullness: matter.fullness_at(&walls, point),
            },
            Transform::from_translation(point)
                .looking_to(controls.gaze.reject_from(up).reject_from(normal), normal),
            builder.build(&footprint(Colour::hex(SAND)), |_, _| lit(light, normal, up)),
        ));
    }
}

fn smooth_over(
    mut commands: Commands,
    walls: Res<Cave>,
    pools: Query<&Pool>,
    prints: Query<(Entity, &Footprint, &Transform)>,
) {
    let newest = prints.iter().map(|it| it.1.number).max().unwrap_or(0);
    for (entity, print, pose) in &prints {
        let is_still = |sand: &Pool| {
            (sand.fullness_at(&walls, pose.translation) - print.fullness).abs() < BURYING_FULLNESS
                && sand.flow_at(&walls, pose.translation).length() < BLURRING_SPEED
        };
        if newest - print.number >= MOST_PRINTS || !pools.get(print.pool).is_ok_and(is_still) {
            commands.entity(entity).despawn();
        }
    }
}
