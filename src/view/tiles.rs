//! Builds the land and sea of the hexes around the player, and drops those left behind.

use bevy::{light::NotShadowCaster, prelude::*};
use hexx::Hex;

use super::{
    Frame, Quality, on_ground,
    paint::Finish,
    shelf::{Shelf, mesh},
};
use crate::{
    island::{
        Atlas,
        hexes::{centre, hex_at},
    },
    models::{Shadows, Shape, Terrain, face_normal, scenery},
    play::{Ashore, OnIsland, Player, Position},
};

/// These may be on screen, so they are built at once.
const IN_SIGHT_HEXES: u32 = 2;
/// These are built ahead of need, one in a frame, so that no frame stalls.
const BUILT_HEXES: u32 = 3;
const KEPT_HEXES: u32 = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, stream_tiles.in_set(Frame::Dress));
}

#[derive(Component)]
#[require(OnIsland, Visibility)]
struct Tile(Hex);

fn stream_tiles(
    mut commands: Commands,
    atlas: Res<Ashore>,
    quality: Res<Quality>,
    player: Single<&Position, With<Player>>,
    tiles: Query<(Entity, &Tile)>,
    mut shelf: Shelf,
) {
    let here = hex_at(player.now);
    for (entity, _) in tiles
        .iter()
        .filter(|(_, tile)| tile.0.unsigned_distance_to(here) > KEPT_HEXES)
    {
        commands.entity(entity).despawn();
    }
    let is_missing = |hex: &Hex| tiles.iter().all(|(_, tile)| tile.0 != *hex);
    let in_sight = here.range(IN_SIGHT_HEXES).filter(is_missing);
    for hex in in_sight.chain(here.ring(BUILT_HEXES).find(is_missing)) {
        commands
            .spawn((
                Tile(hex),
                Transform::from_translation(on_ground(centre(hex))),
            ))
            .with_children(|tile| {
                for (shape, finish) in layers(&atlas, hex, *quality)
                    .into_iter()
                    .filter(|(shape, _)| !shape.0.is_empty())
                {
                    tile.spawn(shelf.one_off(mesh(&shape), finish))
                        .insert_if(NotShadowCaster, || finish != Finish::Scenery);
                }
            });
    }
}

fn layers(atlas: &Atlas, hex: Hex, quality: Quality) -> [(Shape, Finish); 3] {
    let mut standing = scenery(atlas, hex);
    if quality == Quality::Low {
        // With no shadow map, a face that the fixed camera can never see has no use.
        standing.0.retain(may_face_camera);
    }
    let Terrain { ground, water } = Terrain::of(
        atlas,
        hex,
        if quality == Quality::Low {
            Shadows::Baked
        } else {
            Shadows::Mapped
        },
    );
    [
        (standing, Finish::Scenery),
        (ground, Finish::Ground),
        (water, Finish::Water),
    ]
}

fn may_face_camera(face: &[crate::models::Vertex; 3]) -> bool {
    /// Towards the camera from the corners of a wide view.
    const SIGHT_LINES: [Vec3; 4] = [
        Vec3::new(-0.6, 0.45, 0.8),
        Vec3::new(0.6, 0.45, 0.8),
        Vec3::new(-0.6, 0.9, 0.3),
        Vec3::new(0.6, 0.9, 0.3),
    ];
    let normal = face_normal(face);
    SIGHT_LINES.iter().any(|line| line.dot(normal) > 0.0)
}
