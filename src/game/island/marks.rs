//! What is painted on the ground: warnings of attacks, the machete's trail, halos and blob shadows.

use bevy::{light::NotShadowCaster, prelude::*};
use tumbletide_art::{ball, decals, dyes, tools};
use tumbletide_base::Colour;
use tumbletide_island::{AttackStyle, Move, Stat, layout::Footprint, terrain::LEVEL_METRES};
use tumbletide_rules::{
    OfVisit,
    island::{
        Act, Critter, CurrentIsland, Harm, Hazard, MACHETE_METRES, Mind, Player, Position, Powers,
    },
};

use super::{
    Frame, facing,
    material::Shading,
    mesh_cache::{MeshCache, MeshKey},
};
use crate::game::shapes::mesh;

/// Lifts a mark just clear of the ground and of the pier's planks.
const LIFT: Vec3 = Vec3::new(0.0, 0.07, 0.0);
/// A spat glob is in the air for this last share of the attack's warning time.
const GLOB_FLIGHT: f32 = 0.55;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (give_slash, post_warnings).in_set(Frame::Dress),
            (show_slash, fill_warnings).in_set(Frame::Animate),
        ),
    );
}

#[derive(Component)]
struct Slash;

/// One piece of the warning that a critter or a hazard is giving.
#[derive(Component)]
#[require(OfVisit, NotShadowCaster)]
struct Warning {
    source: Entity,
    mark: Footprint,
    piece: Piece,
}

#[derive(Clone, Copy)]
enum Piece {
    Outline,
    /// Grows to meet the outline as the attack lands.
    Fill,
    Keg,
    Glob {
        from: Vec2,
    },
}

pub(super) fn blob_shadow(cache: &mut MeshCache, radius: f32) -> impl Bundle + use<> {
    let shape = || {
        decals::disc(
            &[(0.0, 0.55), (0.6, 0.45), (1.0, 0.0)],
            Colour::hex(dyes::INK),
        )
    };
    (
        cache.shared(MeshKey::BlobShadow, Shading::Mark, shape),
        Transform::from_translation(LIFT).with_scale(Vec3::splat(radius)),
    )
}

pub(super) fn halo(cache: &mut MeshCache, colour: Colour, radius: f32) -> impl Bundle + use<> {
    let shape = || {
        decals::disc(
            &[
                (0.0, 0.55),
                (0.62, 0.14),
                (0.68, 0.6),
                (0.74, 0.14),
                (1.0, 0.0),
            ],
            colour,
        )
    };
    (
        cache.shared(MeshKey::Halo(colour.bits()), Shading::Mark, shape),
        Transform::from_translation(LIFT).with_scale(Vec3::splat(radius)),
    )
}

fn give_slash(mut commands: Commands, player: Single<Entity, Added<Player>>, mut cache: MeshCache) {
    let trail = cache.shared(MeshKey::Slash, Shading::Mark, || {
        decals::slash(MACHETE_METRES - 0.2, Colour::hex(dyes::CANVAS))
    });
    commands
        .entity(*player)
        .insert(Visibility::default())
        .with_child((
            Slash,
            trail,
            NotShadowCaster,
            Transform::from_xyz(0.0, 0.9, 0.0),
        ));
}

fn show_slash(
    (player, powers): (Single<&Player>, Res<Powers>),
    slash: Single<(&mut Visibility, &mut Transform), With<Slash>>,
) {
    let (mut visibility, mut transform) = slash.into_inner();
    let progress = player.act.progress();
    let is_cutting = matches!(player.act, Act::Swinging(_)) && (0.15..0.65).contains(&progress);
    let is_spinning = matches!(player.act, Act::Spinning(_));
    *visibility = if is_cutting || is_spinning {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    };
    let radians = if is_spinning {
        progress * 2.0 * std::f32::consts::TAU
    } else {
        (progress - 0.45) * 1.6
    };
    transform.rotation = Quat::from_rotation_y(radians);
    transform.scale = Vec3::splat(powers.factor(Stat::Reach));
}

fn post_warnings(
    mut commands: Commands,
    atlas: Res<CurrentIsland>,
    (critters, hazards): (
        Query<(Entity, &Critter, &Position)>,
        Query<(Entity, &Hazard)>,
    ),
    posted: Query<&Warning>,
    mut cache: MeshCache,
) {
    let attacks = critters.iter().filter_map(|(entity, critter, position)| {
        let glob = (critter.technique().attack == AttackStyle::Spit)
            .then_some(Piece::Glob { from: position.now });
        if let Mind::Warning { mark, .. } = critter.mind {
            Some((entity, mark, glob))
        } else {
            None
        }
    });
    let hazards = hazards.iter().map(|(entity, it)| {
        (
            entity,
            it.mark,
            (it.harm == Harm::Move(Move::Keg)).then_some(Piece::Keg),
        )
    });
    for (entity, mark, missile) in attacks.chain(hazards) {
        if posted
            .iter()
            .any(|warning| warning.source == entity && warning.mark == mark)
        {
            continue;
        }
        let (length, radius) = (mark.from.distance(mark.to), mark.radius);
        let place = Transform::from_translation(atlas.on_ground(mark.from) + LIFT)
            .with_rotation(facing(mark.to - mark.from));
        // Part of a flat mark may be under stairs, or under a lily pad.
        let rises = mark
            .outline(4)
            .map(|at| atlas.height_at(at) - atlas.height_at(mark.from));
        let rise = rises.fold(0.0, f32::max).min(LEVEL_METRES);
        let depth = 1.5 * rise + 0.3;
        let warning = |piece| Warning {
            source: entity,
            mark,
            piece,
        };
        for (piece, rings) in [
            (
                Piece::Outline,
                &[
                    (0.0, 0.18),
                    (radius - 0.14, 0.22),
                    (radius - 0.12, 0.95),
                    (radius, 0.95),
                ][..],
            ),
            (Piece::Fill, &[(0.0, 0.35), (radius, 0.6)]),
        ] {
            let shape = decals::lane(length, rings, Colour::hex(dyes::DANGER));
            let shape = shape.each(|vertex| vertex.depth = depth);
            commands.spawn((
                warning(piece),
                cache.one_off(mesh(&shape), Shading::Mark),
                place,
            ));
        }
        if let Some(piece) = missile {
            let model = match piece {
                Piece::Keg => cache.shared(MeshKey::Keg, Shading::Figure, tools::keg),
                _ => cache.shared(MeshKey::Glob, Shading::Figure, || {
                    ball(0.3, Colour::hex(dyes::FLAME)).glowing(1.0)
                }),
            };
            commands.spawn((warning(piece), model, place));
        }
    }
}

fn fill_warnings(
    mut commands: Commands,
    atlas: Res<CurrentIsland>,
    (critters, hazards): (Query<&Critter>, Query<&Hazard>),
    mut warnings: Query<(Entity, &Warning, &mut Transform)>,
) {
    for (entity, warning, mut transform) in &mut warnings {
        let is_current = |critter: &&Critter| matches!(critter.mind, Mind::Warning { mark, .. } if mark == warning.mark);
        let Some(progress) = critters
            .get(warning.source)
            .ok()
            .filter(is_current)
            .map(Critter::warning_progress)
            .or_else(|| Some(hazards.get(warning.source).ok()?.progress()))
        else {
            commands.entity(entity).despawn();
            continue;
        };
        match warning.piece {
            Piece::Outline => {}
            Piece::Keg => {
                transform.scale = Vec3::splat(1.0 + 0.15 * progress * (progress * 40.0).sin());
            }
            Piece::Fill => transform.scale = Vec3::splat(progress.max(0.01)),
            Piece::Glob { from } => {
                let flown = (1.0 - (1.0 - progress) / GLOB_FLIGHT).max(0.0);
                let height = (1.0 - flown) * (1.0 + 11.0 * flown);
                transform.translation = atlas
                    .on_ground(from)
                    .lerp(atlas.on_ground(warning.mark.to), flown)
                    + Vec3::Y * height;
                transform.scale = Vec3::splat((progress / (1.0 - GLOB_FLIGHT)).clamp(0.01, 1.0));
            }
        }
    }
}
