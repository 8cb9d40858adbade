//! Draws what moves in a challenge, and the patches of ground that are cut, sink or swing round.

use bevy::{light::NotShadowCaster, prelude::*};
use tumbletide_art::{challenges, decals, dyes, underfoot};
use tumbletide_base::Colour;
use tumbletide_island::layout::{BOULDER_RADIUS, Footing, PieceKind};
use tumbletide_rules::{
    Visit,
    island::{Attempt, Boulder, CurrentIsland, Patch, Piece, Position, Seal, Wear, lean},
};

use super::{
    Frame, drawn_at,
    marks::halo,
    material::Shading,
    mesh_cache::{MeshCache, MeshKey},
};
use crate::game::shapes::mesh;

/// How quickly a piece closes the gap to its pose, each second.
const MOVING_RATE: f32 = 16.0;
/// A scale of 0 would give no normals.
const HIDDEN: Vec3 = Vec3::splat(0.001);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (dress_pieces, dress_boulders, dress_seals, dress_patches).in_set(Frame::Dress),
            (pose_pieces, roll_boulders, raise_seals, pose_patches).in_set(Frame::Animate),
        ),
    );
}

/// The index of a piece in its parent's attempt.
#[derive(Component)]
struct MovingPart(usize);

/// Holds the height that it rises to.
#[derive(Component)]
struct Rising(f32);

fn dress_pieces(
    mut commands: Commands,
    atlas: Res<CurrentIsland>,
    attempts: Query<(Entity, &Attempt), Added<Attempt>>,
    mut cache: MeshCache,
) {
    for (entity, attempt) in &attempts {
        let mut room = commands.entity(entity);
        room.insert((
            Transform::from_xyz(0.0, atlas.floor(attempt.room), 0.0),
            Visibility::default(),
        ));
        for (index, piece) in attempt.pieces.iter().enumerate() {
            let (kind, key) = (piece.kind, MeshKey::Piece(piece.kind));
            let model = match kind {
                PieceKind::Start => continue,
                PieceKind::Shot | PieceKind::Haunt => cache.shared(key, Shading::Mark, || {
                    let rings = [(0.0, 0.3), (0.88, 0.45), (0.9, 0.95), (1.0, 0.95)];
                    decals::disc(&rings, Colour::hex(dyes::DANGER))
                        .scaled(PieceKind::Shot.radius())
                        .at(0.0, 0.15, 0.0)
                }),
                _ => cache.shared(key, Shading::Figure, || {
                    challenges::moving_part(kind, &atlas.habitat().palette)
                }),
            };
            room.with_children(|room| {
                let mut part = room.spawn((MovingPart(index), model, pose(*piece, 0.0)));
                part.insert_if(NotShadowCaster, || {
                    matches!(kind, PieceKind::Shot | PieceKind::Haunt)
                });
                if kind == PieceKind::Bait {
                    part.with_child((
                        halo(&mut cache, Colour::hex(dyes::RUNE), 1.9),
                        NotShadowCaster,
                    ));
                }
            });
        }
    }
}

/// Where a piece's moving part belongs, for its charge.
fn pose(
    Piece {
        kind, at, charge, ..
    }: Piece,
    clock_seconds: f32,
) -> Transform {
    let raised = |metres: f32| Transform::from_xyz(at.x, metres, at.y);
    let sized = |scale: Vec3| raised(0.0).with_scale(scale.max(HIDDEN));
    let wide = |share: f32| sized(Vec3::new(share, f32::from(share > 0.0), share));
    match kind {
        PieceKind::Cage => raised(-3.1 * charge),
        PieceKind::Spikes => raised(charge - 1.05),
        PieceKind::Slab if charge >= 1.0 => raised(-1.5),
        PieceKind::Slab => raised(-0.08 * charge).with_rotation(Quat::from_rotation_y(
            0.1 * charge * (clock_seconds * 45.0).sin(),
        )),
        PieceKind::Bait | PieceKind::Post => sized(Vec3::splat(1.0 - charge)),
        PieceKind::Plate | PieceKind::Gong | PieceKind::Ring | PieceKind::Haunt => wide(charge),
        PieceKind::Shot => wide(f32::from(charge > 0.0) * (1.15 - 0.15 * charge)),
        PieceKind::Totem => sized(Vec3::new(charge, f32::from(charge > 0.0), charge)),
        PieceKind::Hollow | PieceKind::Rune | PieceKind::Start => sized(Vec3::splat(charge)),
    }
}

fn pose_pieces(
    time: Res<Time>,
    attempts: Query<&Attempt>,
    mut parts: Query<(&MovingPart, &ChildOf, &mut Transform)>,
) {
    for (part, parent, mut transform) in &mut parts {
        let Ok(attempt) = attempts.get(parent.parent()) else {
            continue;
        };
        let mut wanted = pose(attempt.pieces[part.0], time.elapsed_secs_wrapped());
        let (mut height, mut scale) = (transform.translation.y, transform.scale);
        height.smooth_nudge(&wanted.translation.y, MOVING_RATE, time.delta_secs());
        scale.smooth_nudge(&wanted.scale, 2.0 * MOVING_RATE, time.delta_secs());
        (wanted.translation.y, wanted.scale) = (height, scale);
        *transform = wanted;
    }
}

fn dress_boulders(
    mut commands: Commands,
    atlas: Res<CurrentIsland>,
    boulders: Query<Entity, Added<Boulder>>,
    mut cache: MeshCache,
) {
    for entity in &boulders {
        let model = cache.shared(MeshKey::Boulder, Shading::Figure, || {
            challenges::boulder(&atlas.habitat().palette)
        });
        commands.entity(entity).insert(model);
    }
}

fn roll_boulders(
    (atlas, steps): (Res<CurrentIsland>, Res<Time<Fixed>>),
    mut boulders: Query<(&Boulder, &Position, &mut Transform)>,
) {
    for (boulder, position, mut transform) in &mut boulders {
        transform.translation = drawn_at(&atlas, position, &steps) + Vec3::Y * BOULDER_RADIUS;
        transform.rotation = boulder.spin;
    }
}

fn dress_seals(
    mut commands: Commands,
    atlas: Res<CurrentIsland>,
    seals: Query<(Entity, &Seal, &Transform), Added<Seal>>,
    mut cache: MeshCache,
) {
    const BURIED_METRES: f32 = 2.2;
    for (entity, seal, collider) in &seals {
        let place = atlas.on_ground(seal.at - seal.outward * 0.2) - collider.translation;
        let buried = Transform::from_translation(place - Vec3::Y * BURIED_METRES)
            .with_rotation(Quat::from_rotation_y(-seal.outward.to_angle()));
        let model = cache.shared(MeshKey::Seal, Shading::Scenery, challenges::seal);
        (commands.entity(entity).insert(Visibility::default())).with_child((
            Rising(place.y),
            model,
            buried,
        ));
    }
}

fn raise_seals(time: Res<Time>, mut seals: Query<(&Rising, &mut Transform)>) {
    for (rising, mut transform) in &mut seals {
        (transform.translation.y).smooth_nudge(&rising.0, MOVING_RATE, time.delta_secs());
    }
}

fn dress_patches(
    mut commands: Commands,
    atlas: Res<CurrentIsland>,
    patches: Query<(Entity, &Patch), Added<Patch>>,
    mut cache: MeshCache,
) {
    for (entity, patch) in &patches {
        let stream = &mut atlas
            .island
            .seed
            .noise("patches")
            .stream_at(patch.footprint.middle().as_ivec2());
        let model = underfoot::moving(
            patch.kind,
            patch.footprint,
            &atlas.habitat().palette,
            stream,
        );
        if !model.0.is_empty() {
            commands
                .entity(entity)
                .insert(cache.one_off(mesh(&model), Shading::Figure));
        }
    }
}

fn pose_patches(
    (atlas, wear, visit): (Res<CurrentIsland>, Res<Wear>, Res<Visit>),
    mut patches: Query<(&Patch, &mut Transform)>,
) {
    for (patch, mut transform) in &mut patches {
        let (worn, middle) = (wear.of(patch.id), patch.footprint.middle());
        let place = Transform::from_xyz(middle.x, atlas.floor(patch.id.0), middle.y);
        transform.set_if_neq(match patch.kind {
            Footing::Lean => place.with_rotation(Quat::from_rotation_y(-lean(&visit).to_angle())),
            Footing::LilyPad => place.with_scale(Vec3::new(
                1.0 - 0.4 * worn,
                1.0 - 0.9 * worn,
                1.0 - 0.4 * worn,
            )),
            _ => place.with_scale(Vec3::new(1.0, 1.0 - 0.9 * worn, 1.0)),
        });
    }
}
