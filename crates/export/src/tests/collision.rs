//! Colliders and walking surfaces, as a reader of the glb finds them.

use std::collections::{HashMap, HashSet};

use bevy::math::{Mat4, Vec3, Vec3Swizzles};
use pathfinding::prelude::bfs_reach;

use super::*;

/// A node, with its place and its triangles in the world.
struct Placed {
    name: String,
    at: Vec3,
    triangles: Vec<[Vec3; 3]>,
}

fn read(glb: &[u8]) -> Vec<Placed> {
    let file = ::gltf::Gltf::from_slice(glb).unwrap();
    let mut open: Vec<_> = file
        .default_scene()
        .unwrap()
        .nodes()
        .map(|it| (it, Mat4::IDENTITY))
        .collect();
    let mut placed = Vec::new();
    while let Some((node, above)) = open.pop() {
        let (pose, mut triangles) = (
            above * Mat4::from_cols_array_2d(&node.transform().matrix()),
            Vec::new(),
        );
        for part in node.mesh().iter().flat_map(::gltf::Mesh::primitives) {
            let reader = part.reader(|_| file.blob.as_deref());
            assert!(reader.read_normals().is_some(), "{:?}", node.name());
            let points: Vec<_> = reader
                .read_positions()
                .unwrap()
                .map(|it| pose.transform_point3(it.into()))
                .collect();
            let corners: Vec<_> = reader
                .read_indices()
                .unwrap()
                .into_u32()
                .map(|it| points[it as usize])
                .collect();
            triangles.extend(corners.as_chunks().0);
        }
        open.extend(node.children().map(|it| (it, pose)));
        placed.push(Placed {
            name: node.name().unwrap().to_owned(),
            at: pose.w_axis.truncate(),
            triangles,
        });
    }
    placed
}

fn ending<'a>(nodes: &'a [Placed], end: &'a str) -> impl Iterator<Item = &'a [Vec3; 3]> + Clone {
    nodes
        .iter()
        .filter(move |it| it.name.ends_with(end))
        .flat_map(|it| &it.triangles)
}

/// The height of a triangle that faces up, over a point.
fn height_over([a, b, c]: [Vec3; 3], at: Vec3) -> Option<f32> {
    let weights =
        [[b, c], [c, a], [a, b]].map(|[from, to]| (at - from).xz().perp_dot((to - from).xz()));
    let area: f32 = weights.iter().sum();
    (area > 1e-4 && weights.iter().all(|&it| it >= -1e-4))
        .then(|| Vec3::from(weights).dot(Vec3::new(a.y, b.y, c.y)) / area)
}

/// It is in one piece, joined by whole edges. It holds the named nodes, and lies on the colliders.
fn assert_walkable(nodes: &[Placed], named: &[&str], slack_metres: f32) {
    let surface: Vec<_> = ending(nodes, "-navmesh").copied().collect();
    let edges = |triangle: [Vec3; 3]| {
        let corners = triangle.map(|it| (it * 200.0).round().as_ivec3().to_array());
        [0, 1, 2].map(|side| {
            [
                corners[side].min(corners[(side + 1) % 3]),
                corners[side].max(corners[(side + 1) % 3]),
            ]
        })
    };
    let mut sharing: HashMap<_, Vec<usize>> = HashMap::new();
    for (place, &triangle) in surface.iter().enumerate() {
        for edge in edges(triangle) {
            sharing.entry(edge).or_default().push(place);
        }
    }
    let joined: HashSet<_> = bfs_reach(0, |&it| {
        edges(surface[it])
            .into_iter()
            .flat_map(|edge| sharing[&edge].clone())
    })
    .collect();
    assert_eq!(joined.len(), surface.len());
    let wanted: Vec<_> = nodes
        .iter()
        .filter(|node| named.iter().any(|it| node.name.starts_with(it)))
        .collect();
    assert!(wanted.len() >= named.len());
    for node in wanted {
        let mut below = surface.iter().filter_map(|&it| height_over(it, node.at));
        assert!(
            below.any(|it| (0.0..1.5).contains(&(node.at.y - it + 0.05))),
            "{}",
            node.name
        );
    }
    let bars = nodes
        .iter()
        .filter(|it| it.name.starts_with("body of bars"));
    let solids: Vec<_> = ending(nodes, "-colonly")
        .chain(bars.flat_map(|it| &it.triangles))
        .copied()
        .collect();
    for middle in surface
        .iter()
        .step_by(97)
        .map(|it| it.iter().sum::<Vec3>() / 3.0)
    {
        let heights = solids.iter().filter_map(|&it| height_over(it, middle));
        let top = heights
            .filter(|&it| it < middle.y + 2.6)
            .fold(f32::MIN, f32::max);
        assert!(
            (top - middle.y).abs() < slack_metres,
            "{middle} is over {top}"
        );
    }
}

fn island_scene(seed: u64, options: Options) -> Vec<Placed> {
    read(
        &island::IslandListing::of(&an_island(seed, None))
            .scene(&Models::default(), options)
            .unwrap(),
    )
}

#[test]
fn an_islands_walking_surface_joins_the_start_to_every_tablet_and_lies_on_its_colliders() {
    for seed in 0..10 {
        let nodes = island_scene(
            seed,
            Options {
                has_collision: true,
                detail: Detail::Light,
                ..Options::default()
            },
        );
        assert_walkable(&nodes, &["spawn player", "tablet ", "door "], 0.2);
        let count = |start: &str| nodes.iter().filter(|it| it.name.starts_with(start)).count();
        assert_eq!(count("door "), count("body of door "));
    }
}

#[test]
fn a_dungeons_walking_surface_starts_under_the_player_and_lies_on_its_colliders() {
    let designs = [
        tumbletide_dungeon::Dungeon::alchemist().design,
        a_dungeon(0, None, false),
        a_dungeon(0, None, true),
    ];
    for design in designs {
        let nodes = read(&dungeon::scene(&design, true).unwrap());
        assert_walkable(&nodes, &["spawn player"], 0.65);
        let area: f32 = ending(&nodes, "-navmesh")
            .map(|&[a, b, c]| (b - a).cross(c - a).y / 2.0)
            .sum();
        assert!(area > 40.0, "{area}");
    }
}

#[test]
fn a_light_scene_has_the_same_things_in_a_fifth_of_the_triangles_and_no_collider_unasked() {
    let [full, light] = [Detail::Full, Detail::Light].map(|detail| {
        island_scene(
            1,
            Options {
                detail,
                ..Options::default()
            },
        )
    });
    assert!(5 * ending(&light, "").count() < ending(&full, "").count());
    assert_eq!(
        ending(&full, "only")
            .chain(ending(&full, "-navmesh"))
            .count(),
        0
    );
    let things = |nodes: &[Placed]| -> Vec<_> {
        let kinds = [
            "room",
            "spawn",
            "door",
            "key",
            "tablet",
            "passage",
            "challenge",
        ];
        let things = nodes
            .iter()
            .filter(|node| kinds.iter().any(|it| node.name.starts_with(it)));
        things.map(|it| (it.name.clone(), it.at)).collect()
    };
    assert_eq!(things(&full), things(&light));
}

#[test]
fn a_hex_map_has_a_polygon_for_each_solid_and_the_height_of_each_room() {
    let (atlas, mut text) = (an_island(1, None), Vec::new());
    let listing = island::IslandListing::of(&atlas);
    listing.hex_map().write(true, &mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    let map = roxmltree::Document::parse(&text).unwrap();
    let rooms = &atlas.island.rooms;
    let solids: usize = rooms
        .iter()
        .map(|it| atlas.site(it.hex).unwrap().layout.solids().count())
        .sum();
    assert!(
        map.descendants()
            .filter(|it| it.has_tag_name("polygon"))
            .count()
            > solids
    );
    let floors = map
        .descendants()
        .filter(|it| it.attribute("name") == Some("floor_metres"));
    let total: f32 = floors
        .map(|it| it.attribute("value").unwrap().parse::<f32>().unwrap())
        .sum();
    assert!(
        total > 0.0
            && (total
                - rooms
                    .iter()
                    .map(tumbletide_island::Room::height)
                    .sum::<f32>())
            .abs()
                < 0.1
    );
}
