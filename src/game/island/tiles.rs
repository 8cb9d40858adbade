//! Builds the land and sea of the hexes around the player, and drops those left behind.

use std::collections::BTreeMap;

use bevy::{light::NotShadowCaster, prelude::*};
use hexx::Hex;
use tumbletide_art::{Models, Shadows, Shape, Terrain, face_normal, scenery};
use tumbletide_island::{
    Atlas,
    hexes::{centre, hex_at},
};
use tumbletide_rules::{
    OfVisit,
    island::{CurrentIsland, Player, Position},
};

use super::{
    Frame, Quality,
    material::{IslandMaterial, IslandMaterials, Shading},
    on_ground,
    spyglass::{self, Spyglass},
};
use crate::game::quality::is_new_quality;
use crate::game::{mesh_tasks::MeshTask, readiness::Awaited, shapes::mesh};

/// Tiles within this many hexes may be on screen, so the loading screen waits for them.
const IN_SIGHT_HEXES: u32 = 2;
/// Tiles this many hexes away are built ahead of need, one at a time.
const BUILT_HEXES: u32 = 3;
const KEPT_HEXES: u32 = spyglass::RANGE_HEXES;

/// A tile is drawn in patches of this size, so that little of what is off screen is drawn at all.
const PATCH_METRES: f32 = 8.0;
/// Scenery can hide the player only from this far to either side (x) and towards the camera (y).
const HIDING_METRES: Vec2 = Vec2::new(3.2, 11.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (clear_tiles.run_if(is_new_quality), stream_tiles)
                .chain()
                .in_set(Frame::Dress),
            fade_near_scenery.in_set(Frame::Animate),
        ),
    );
}

#[derive(Component)]
#[require(OfVisit, Visibility)]
struct Tile(Hex);

/// A patch of scenery, and the ground that it covers.
#[derive(Component)]
struct Standing(Rect);

struct Patch {
    mesh: Mesh,
    shading: Shading,
    covered: Rect,
}

fn clear_tiles(mut commands: Commands, tiles: Query<Entity, With<Tile>>) {
    tiles.iter().for_each(|it| commands.entity(it).despawn());
}

fn stream_tiles(
    mut commands: Commands,
    atlas: Res<CurrentIsland>,
    (models, quality, spyglass): (Res<Models>, Res<Quality>, Res<Spyglass>),
    player: Single<&Position, With<Player>>,
    tiles: Query<(Entity, &Tile, Has<MeshTask>)>,
) {
    let here = hex_at(player.now);
    for (entity, tile, _) in &tiles {
        if tile.0.unsigned_distance_to(here) > KEPT_HEXES {
            commands.entity(entity).despawn();
        }
    }
    let is_missing = |hex: &Hex| tiles.iter().all(|(_, tile, _)| tile.0 != *hex);
    let is_idle = !tiles.is_empty() && tiles.iter().all(|(.., is_making)| !is_making);
    let range = if spyglass.openness() > 0.0 {
        spyglass::RANGE_HEXES
    } else {
        IN_SIGHT_HEXES
    };
    let in_sight: Vec<Hex> = here.spiral_range(0..=range).filter(is_missing).collect();
    let ahead =
        (here.ring(BUILT_HEXES).find(is_missing)).filter(|_| is_idle && in_sight.is_empty());
    for hex in in_sight.into_iter().chain(ahead) {
        let (atlas, models, quality) = (atlas.0.clone(), models.clone(), *quality);
        let task = MeshTask::start(move || {
            let patches = Patch::all_of(&atlas, &models, hex, quality);
            |tile: EntityWorldMut| lay(tile, patches)
        });
        let pose = Transform::from_translation(on_ground(centre(hex)));
        let mut tile = commands.spawn((Tile(hex), pose, task));
        tile.insert_if(Awaited, || hex.unsigned_distance_to(here) <= IN_SIGHT_HEXES);
    }
}

fn lay(mut tile: EntityWorldMut, patches: Vec<Patch>) {
    for patch in patches {
        let painted = (
            Mesh3d(tile.resource_mut::<Assets<Mesh>>().add(patch.mesh)),
            tile.resource::<IslandMaterials>().get(patch.shading),
        );
        if patch.shading == Shading::Scenery {
            tile.with_child((painted, Standing(patch.covered)));
        } else {
            tile.with_child((painted, NotShadowCaster));
        }
    }
}

/// Fading is slow on a software renderer, so only scenery that could hide the player uses it.
fn fade_near_scenery(
    island_materials: Res<IslandMaterials>,
    player: Single<&Position, With<Player>>,
    mut scenery: Query<(&Standing, &mut MeshMaterial3d<IslandMaterial>)>,
) {
    let before_player = Rect::from_corners(
        player.now - HIDING_METRES.with_y(1.0),
        player.now + HIDING_METRES,
    );
    for (standing, mut material) in &mut scenery {
        let is_clear = standing.0.intersect(before_player).is_empty();
        material.set_if_neq(island_materials.get(if is_clear {
            Shading::Figure
        } else {
            Shading::Scenery
        }));
    }
}

impl Patch {
    fn all_of(atlas: &Atlas, models: &Models, hex: Hex, quality: Quality) -> Vec<Self> {
        let layers = layers(atlas, models, hex, quality).into_iter();
        let shapes =
            layers.flat_map(|(shape, shading)| cut_up(shape).map(move |shape| (shape, shading)));
        let patch = |(shape, shading): (Shape, Shading)| {
            let corners = shape.0.iter().flatten();
            Self {
                mesh: mesh(&shape),
                shading,
                covered: corners.fold(Rect::EMPTY, |covered, corner| {
                    covered.union_point(corner.position.xz() + centre(hex))
                }),
            }
        };
        shapes.map(patch).collect()
    }
}

fn cut_up(shape: Shape) -> impl Iterator<Item = Shape> {
    let mut patches: BTreeMap<_, Shape> = BTreeMap::new();
    for face in shape.0 {
        let patch = (face[0].position.xz() / PATCH_METRES)
            .round()
            .clamp(Vec2::NEG_ONE, Vec2::ONE);
        patches
            .entry(patch.as_ivec2().to_array())
            .or_default()
            .0
            .push(face);
    }
    patches.into_values()
}

fn layers(atlas: &Atlas, models: &Models, hex: Hex, quality: Quality) -> [(Shape, Shading); 4] {
    let mut standing = scenery(atlas, hex, models);
    if quality == Quality::Low {
        // With no shadow map, a face that the fixed camera can never see has no use.
        standing.0.retain(may_face_camera);
    }
    let Terrain { ground, sea, ponds } = Terrain::of(
        atlas,
        hex,
        if quality == Quality::Low {
            Shadows::Baked
        } else {
            Shadows::Mapped
        },
    );
    [
        (standing, Shading::Scenery),
        (ground, Shading::Ground),
        (sea, Shading::Sea),
        (ponds, Shading::Water),
    ]
}

fn may_face_camera(face: &[tumbletide_art::Vertex; 3]) -> bool {
    /// Directions towards the camera from the corners of a wide view.
    const SIGHT_LINES: [Vec3; 4] = [
        Vec3::new(-0.6, 0.45, 0.8),
        Vec3::new(0.6, 0.45, 0.8),
        Vec3::new(-0.6, 0.9, 0.3),
        Vec3::new(0.6, 0.9, 0.3),
    ];
    let normal = face_normal(face);
    SIGHT_LINES.iter().any(|line| line.dot(normal) > 0.0)
}
