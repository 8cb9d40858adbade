//! Builds, moves and animates the models of the player, the crew and the critters.

use std::{collections::HashMap, sync::Arc};

use bevy::{light::NotShadowCaster, prelude::*};
use tumbletide_art::{Joint, Models, Rig, captain, crew_member, friend};
use tumbletide_island::{CrewKind, Friend, ModelName, UpgradeKind};
use tumbletide_matter::physics::STEP_SECONDS;
use tumbletide_rules::island::{
    Chore, Companion, Crew, Critter, CurrentIsland, Duel, Health, HitPause, IslandInventory,
    Landfall, MOST_FOLLOWERS, Player, Position, Walker,
};

use super::{
    Frame, Quality,
    boat::BoatMotion,
    drawn_at, facing,
    marks::blob_shadow,
    material::{IslandMaterial, IslandMaterials, Shading},
    mesh_cache::{MeshCache, Renderable},
    poses::{Deed, Pose},
    screen::Farewell,
    tricks::Performing,
};
use crate::game::shapes::mesh;

const FLASH_SECONDS: f32 = 0.09;
/// How quickly a figure turns to where it is facing, each second.
const TURN_RATE: f32 = 20.0;
/// Followers never block the player, but are drawn at least this far from the player.
const ELBOW_METRES: f32 = 1.1;
/// A walker is this deep in quicksand as it swallows them.
const SINKING_METRES: f32 = 1.2;
const STRIDE_RADIANS_PER_METRE: f32 = 2.6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (undress, dress).chain().in_set(Frame::Dress),
            (carry, animate, take_cover, show_blobs)
                .chain()
                .in_set(Frame::Animate),
        ),
    );
}

/// The child of a walker that leans and bobs. Its children are the limbs.
#[derive(Component, Default)]
#[require(Transform, Visibility)]
struct Torso {
    stride_radians: f32,
    /// How much of the walking animation shows, from 0 (standing) to 1.
    gait: f32,
}

/// The shadow that a figure has in low quality.
#[derive(Component)]
struct Blob;

#[derive(Component, Clone, Copy)]
struct Limb(Joint);

#[derive(Component, Clone, Copy, PartialEq, Eq, Hash)]
enum Costume {
    Captain,
    /// With their look.
    Crew(CrewKind, u32),
    Friend(Friend),
    /// A critter's model, the bits of its colour and of its size, and whether it has a crown.
    Beast(ModelName, [u32; 3], u32, bool),
}

type Limbs = Arc<[(Limb, Transform, Renderable)]>;

/// A guardian changes its colour with each phase.
fn undress(mut commands: Commands, critters: Query<(Entity, &Critter, &Costume)>) {
    for (entity, critter, costume) in &critters {
        if matches!(costume, Costume::Beast(_, colour, ..) if *colour != critter.species.colour.bits())
        {
            commands
                .entity(entity)
                .remove::<Costume>()
                .despawn_children();
        }
    }
}

fn dress(
    mut commands: Commands,
    (atlas, landfall): (Res<CurrentIsland>, Res<Landfall>),
    newcomers: Query<
        (
            Entity,
            &Walker,
            Option<&Crew>,
            Option<&Critter>,
            Option<&Companion>,
        ),
        Without<Costume>,
    >,
    inventory: Res<IslandInventory>,
    mut wardrobe: Local<HashMap<Costume, Limbs>>,
    (models, mut cache): (Res<Models>, MeshCache),
) {
    if atlas.is_changed() {
        wardrobe.clear();
    }
    let mut held = atlas.content.upgrades_named(&inventory.upgrades);
    let coat = held
        .find(|it| it.upgrade == UpgradeKind::Captain)
        .and_then(|it| it.colour);
    for (entity, walker, crew, critter, companion) in &newcomers {
        let costume = match (crew, critter, companion) {
            (Some(crew), ..) => Costume::Crew(crew.kind, crew.look),
            (
                _,
                Some(Critter {
                    species,
                    is_guardian,
                    ..
                }),
                _,
            ) => Costume::Beast(
                species.body,
                species.colour.bits(),
                species.size.0.to_bits(),
                *is_guardian,
            ),
            (.., Some(companion)) => Costume::Friend(companion.0),
            _ => Costume::Captain,
        };
        let limbs = wardrobe.entry(costume).or_insert_with(|| {
            let Rig(parts) = (critter.map(|critter| rig_of(critter, &models)))
                .or(crew.map(|crew| crew_member(crew.kind, crew.look)))
                .or(companion.map(|companion| friend(companion.0, landfall.frog_has_hat)))
                .unwrap_or_else(|| captain(coat));
            let limb = |part: tumbletide_art::Part| {
                (
                    Limb(part.joint),
                    Transform::from_translation(part.pivot),
                    cache.one_off(mesh(&part.shape), Shading::Walker),
                )
            };
            parts.into_iter().map(limb).collect()
        });
        let silhouette = match costume {
            Costume::Captain => Some(Shading::Silhouette),
            Costume::Beast(..) => Some(Shading::FoeSilhouette),
            Costume::Crew(..) | Costume::Friend(_) => None,
        };
        commands.entity(entity).insert((
            costume,
            Transform::from_rotation(facing(walker.facing)),
            Visibility::default(),
        ));
        let torso = commands.spawn((Torso::default(), ChildOf(entity))).id();
        for (limb, pivot, model) in limbs.iter() {
            let mut limb = commands.spawn((*limb, *pivot, model.clone(), ChildOf(torso)));
            if let Some(shading) = silhouette {
                let material = cache.island_materials.get(shading);
                limb.with_child((model.0.clone(), material, NotShadowCaster));
            }
        }
        let radius = match critter {
            Some(critter) if critter.is_hunter() => 1.5,
            Some(critter) => 0.85 * critter.species.size.0,
            None if companion.is_some() => 0.5,
            None => 0.85,
        };
        commands.spawn((
            Blob,
            blob_shadow(&mut cache, radius),
            NotShadowCaster,
            ChildOf(entity),
        ));
    }
}

fn rig_of(critter: &Critter, models: &Models) -> Rig {
    let rig = models.body(critter.species.body, critter.species.colour);
    if critter.is_guardian {
        rig.crowned()
    } else {
        rig
    }
    .scaled(critter.species.size.0)
}

fn carry(
    (time, steps): (Res<Time>, Res<Time<Fixed>>),
    (atlas, boat): (Res<CurrentIsland>, BoatMotion),
    player: Single<&Position, With<Player>>,
    mut walkers: Query<(
        &Position,
        &Walker,
        Has<Player>,
        Option<&Crew>,
        Option<&Companion>,
        &mut Transform,
    )>,
) {
    let leader = drawn_at(&atlas, &player, &steps);
    let boat = boat.under_way();
    for (position, walker, is_player, crew, companion, mut transform) in &mut walkers {
        let seat = if is_player {
            Some(0)
        } else {
            crew.and_then(|crew| crew.place_in_line)
                .map(|place| place + 1)
                // Friends sit on the crew's laps.
                .or(companion.map(|companion| MOST_FOLLOWERS - companion.0 as usize))
        };
        if let Some((boat, seat)) = boat.zip(seat) {
            let along = -0.9 * seat.div_ceil(2) as f32 + 0.6;
            let across = if seat == 0 {
                0.0
            } else {
                1.2 * (seat % 2) as f32 - 0.6
            };
            transform.translation = boat.transform_point(Vec3::new(along, 0.0, across));
            transform.rotation = facing(boat.right().xz());
        } else {
            transform.translation =
                drawn_at(&atlas, position, &steps) - Vec3::Y * SINKING_METRES * walker.sunk;
            if seat.is_some() && !is_player {
                let apart = transform.translation - leader;
                transform.translation =
                    leader + apart.normalize_or(Vec3::Z) * apart.length().max(ELBOW_METRES);
            }
            transform
                .rotation
                .smooth_nudge(&facing(walker.facing), TURN_RATE, time.delta_secs());
        }
    }
}

fn animate(
    time: Res<Time>,
    (pause, farewell, island_materials): (Res<HitPause>, Res<Farewell>, Res<IslandMaterials>),
    walkers: Query<(
        &Position,
        Option<&Health>,
        Option<&Player>,
        Option<&Critter>,
        Option<&Crew>,
        (Option<&Chore>, Has<Performing>),
    )>,
    mut torsos: Query<(&mut Torso, &mut Transform, &ChildOf, &Children)>,
    mut limbs: Query<(&Limb, &mut Transform, &mut MeshMaterial3d<IslandMaterial>), Without<Torso>>,
) {
    let seconds = if pause.is_holding() {
        0.0
    } else {
        time.delta_secs()
    };
    for (mut torso, mut transform, parent, children) in &mut torsos {
        let Ok((position, health, player, critter, crew, (chore, is_performing))) =
            walkers.get(parent.parent())
        else {
            continue;
        };
        let speed =
            position.now.distance(position.before) / STEP_SECONDS * f32::from(position.lift == 0.0);
        torso.stride_radians += speed.min(8.0) * seconds * STRIDE_RADIANS_PER_METRE;
        torso
            .gait
            .smooth_nudge(&(speed / 4.0).min(1.0), 14.0, seconds);

        let is_dead = health.is_some_and(|health| health.left == 0.0);
        let seconds_since_hit =
            health.map_or(f32::INFINITY, |health| health.seconds_since_hit) + **farewell;
        let pose = Pose {
            deed: if is_dead && critter.is_none() {
                Deed::Falling(**farewell)
            } else if chore.is_some_and(|chore| chore.has_begun()) {
                Deed::Swinging((time.elapsed_secs_wrapped() * 2.5).fract())
            } else if is_performing {
                Deed::Capering
            } else {
                Deed::of(player, critter, crew)
            },
            stride_radians: torso.stride_radians,
            gait: torso.gait,
            // Offset for each figure, so that neighbours don't breathe in step.
            clock_seconds: time.elapsed_secs_wrapped() + parent.parent().index_u32() as f32,
            seconds_since_hit,
        };
        *transform = pose.torso();
        let wanted = island_materials.get(if seconds_since_hit < FLASH_SECONDS {
            Shading::Flash
        } else if player.is_some() {
            Shading::Captain
        } else {
            Shading::Walker
        });
        let mut limbs = limbs.iter_many_mut(children);
        while let Some((limb, mut transform, mut material)) = limbs.fetch_next() {
            transform.rotation = pose.joint(limb.0);
            if material.0 != wanted.0 {
                *material = wanted.clone();
            }
        }
    }
}

/// A castaway hides until a guardian's fight is over.
fn take_cover(duel: Option<Res<Duel>>, mut crew: Query<(&Crew, &mut Visibility)>) {
    for (crew, mut visibility) in &mut crew {
        let hides = duel.is_some() && crew.place_in_line.is_none();
        visibility.set_if_neq(if hides {
            Visibility::Hidden
        } else {
            Visibility::Inherited
        });
    }
}

fn show_blobs(quality: Res<Quality>, blobs: Query<&mut Visibility, With<Blob>>) {
    for mut visibility in blobs {
        visibility.set_if_neq(match *quality {
            Quality::Low => Visibility::Inherited,
            Quality::High => Visibility::Hidden,
        });
    }
}
