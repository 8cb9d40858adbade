use std::collections::HashMap;

use bevy::math::{Vec2, Vec3, Vec3Swizzles};
use tumbletide_base::Colour;
use tumbletide_island::{
    Atlas, Difficulty, Generator, KeyId, ModelUse, Recipe, Zone,
    hexes::{OUTER_RADIUS, Sides, centre},
    layout::Footprint,
    terrain::Join,
};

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
    // Terraces meet at cliffs.
    for hex in atlas
        .dock
        .0
        .range(2)
        .filter(|hex| hex.range(1).all(|it| atlas.floor(it) == 0.0))
    {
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
        let hex = site.room.hex;
        // Stairs and channels are not level.
        let is_by_a_way = |point: Vec2| {
            let mut near = hex.range(1).filter_map(|it| atlas.site(it)).flat_map(|it| {
                let ways = Sides::ALL.iter().filter(|&side| {
                    matches!(atlas.join(it.room.hex, side), Join::Stairs | Join::Channel)
                });
                ways.map(|side| (it.room.hex, side)).collect::<Vec<_>>()
            });
            near.any(|(room, side)| {
                point.distance(centre(room) + side.midpoint()) < OUTER_RADIUS / 2.0 + 0.5
            })
        };
        let ground = Terrain::of(&atlas, site.room.hex, Shadows::Mapped)
            .ground
            .on(centre(site.room.hex), 0.0);
        for corner in ground.0.iter().flatten().filter(|it| {
            it.position.y < site.room.height() - 0.01 && !is_by_a_way(it.position.xz())
        }) {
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
            let shape = scenery(&atlas, room.hex, &Models::default());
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

#[test]
fn every_built_in_name_has_a_model() {
    let atlas = atlas(Zone::Jungle);
    let (models, habitat, stream) = (
        &Models::default(),
        atlas.habitat(),
        atlas.island.seed.stream(""),
    );
    let mut builder = walls::WallBuilder {
        models,
        habitat,
        stream,
    };
    let footprint = Footprint {
        from: Vec2::ZERO,
        to: Vec2::X,
        radius: 2.0,
    };
    for name in ModelUse::Plant.built_in() {
        assert!(
            plants::built_in(name, &habitat.palette, &mut builder.stream).is_some(),
            "{name}"
        );
    }
    for name in ModelUse::Obstacle.built_in() {
        assert!(
            obstacles::built_in(name, footprint, &mut builder).is_some(),
            "{name}"
        );
    }
    for name in ModelUse::Body.built_in() {
        assert!(
            beasts::built_in(name, Colour(Vec3::ONE)).is_some(),
            "{name}"
        );
    }
}

#[test]
fn a_model_of_any_size_is_fitted_to_an_obstacles_footprint() {
    let model = ball(0.2, Colour(Vec3::ONE)).at(7.0, 0.0, -3.0);
    for (to, reach) in [
        (Vec2::ONE, Vec2::splat(3.0)),
        (Vec2::new(1.0, 5.0), Vec2::new(3.0, 7.0)),
    ] {
        let fitted = obstacles::fitted(
            model.clone(),
            Footprint {
                from: Vec2::ONE,
                to,
                radius: 2.0,
            },
        );
        let furthest = fitted
            .0
            .iter()
            .flatten()
            .fold(Vec2::MIN, |most, corner| most.max(corner.position.xz()));
        assert!(furthest.abs_diff_eq(reach, 0.3), "{furthest}");
    }
}
