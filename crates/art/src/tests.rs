use std::collections::HashMap;

use bevy::math::{Vec3, Vec3Swizzles};
use tumbletide_base::Colour;
use tumbletide_island::{Atlas, Difficulty, Generator, KeyId, Recipe, Zone, hexes::centre};

use super::*;

fn atlas(zone: Zone) -> Atlas {
    let recipe = Recipe::new(zone, Difficulty::Easy);
    Atlas::new(Generator::new().generate(&recipe, 5.into())).unwrap()
}

#[test]
fn the_ground_has_no_seam_between_hexes() {
    let atlas = atlas(Zone::Jungle);
    let mut seen: HashMap<_, Vertex> = HashMap::new();
    let mut shared = 0;
    for hex in atlas.dock.0.range(2) {
        let ground = Terrain::of(&atlas, hex, Shadows::Baked)
            .ground
            .on(centre(hex), 0.0);
        let corners: HashMap<_, _> = ground
            .0
            .iter()
            .flatten()
            .map(|&corner| ((corner.position.xz() * 7.0).round().as_ivec2(), corner))
            .collect();
        for (place, corner) in corners {
            if let Some(other) = seen.insert(place, corner) {
                assert!(
                    other.position.distance(corner.position) < 0.01
                        && other.colour.0.distance(corner.colour.0) < 0.01,
                    "{other:?} {corner:?}"
                );
                shared += 1;
            }
        }
    }
    assert!(shared > 100);
}

#[test]
fn the_floor_is_level_wherever_one_can_walk() {
    let atlas = atlas(Zone::Swamp);
    for site in atlas
        .island
        .rooms
        .iter()
        .filter_map(|room| atlas.site(room.hex))
    {
        let ground = Terrain::of(&atlas, site.room.hex, Shadows::Mapped)
            .ground
            .on(centre(site.room.hex), 0.0);
        for corner in ground
            .0
            .iter()
            .flatten()
            .filter(|corner| corner.position.y < -0.01)
        {
            let point = site.to_local(corner.position.xz());
            assert!(
                site.layout
                    .solids()
                    .any(|solid| solid.distance(point) < 0.6),
                "{corner:?}"
            );
        }
    }
}

#[test]
fn every_room_of_every_zone_is_dressed_with_finite_triangles() {
    for &zone in Zone::ALL {
        let atlas = atlas(zone);
        for room in &atlas.island.rooms {
            let shape = scenery(&atlas, room.hex);
            assert!(
                !shape.0.is_empty()
                    && shape
                        .0
                        .iter()
                        .flatten()
                        .all(|corner| corner.position.is_finite())
            );
        }
    }
}

#[test]
fn solids_face_outwards() {
    let white = Colour(Vec3::ONE);
    let emblem = Emblem::of(KeyId(0)).outline();
    for solid in [
        ball(1.0, white).mirrored(),
        primitives::block(1.0, 2.0, 3.0, white),
        primitives::plate(&emblem, 1.0, white),
    ] {
        assert!(
            solid
                .0
                .iter()
                .all(|face| face_normal(face).dot(face[0].position) > 0.0)
        );
    }
}

#[test]
fn no_two_keys_share_a_colour_or_a_symbol() {
    let emblems: Vec<_> = (0..KeyId::COUNT as u8)
        .map(|id| Emblem::of(KeyId(id)))
        .collect();
    for (index, emblem) in emblems.iter().enumerate() {
        assert!(
            emblems[..index]
                .iter()
                .all(|other| other.srgb != emblem.srgb && other.outline() != emblem.outline())
        );
    }
}
