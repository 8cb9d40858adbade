//! What other tools open: scenes and maps of tiles.

use std::collections::BTreeSet;

use bevy::math::{Vec2, Vec3, Vec3Swizzles, uvec2, vec2};
use serde_json::Value;
use tumbletide_island::hexes::{Sides, centre};

use super::*;

fn of_type<'a>(json: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    (json["nodes"].as_array().unwrap().iter()).filter(move |node| node["extras"]["type"] == kind)
}

fn translation(node: &Value) -> Vec3 {
    serde_json::from_value::<[f32; 3]>(node["translation"].clone()).map_or(Vec3::ZERO, Vec3::from)
}

fn assert_named_apart(json: &Value) {
    let nodes = json["nodes"].as_array().unwrap();
    let names: BTreeSet<_> = nodes
        .iter()
        .map(|node| node["name"].as_str().unwrap())
        .collect();
    assert_eq!(names.len(), nodes.len());
}

#[test]
fn an_islands_scene_has_a_node_for_each_thing_in_metres_and_shares_what_repeats() {
    let atlas = an_island(1, Some(40));
    let island = atlas.island.clone();
    let json = json_of_glb(
        &rendered(
            &Record::Island(atlas.into(), Models::default()),
            Medium::Glb,
        )
        .0,
    );
    assert_named_apart(&json);
    let counts =
        ["room", "door", "key", "tablet", "spawn"].map(|kind| of_type(&json, kind).count());
    assert_eq!(
        counts,
        [
            island.rooms.len(),
            island.doors.len(),
            island.keys.len(),
            island.tablets.len(),
            island.spawns.len() + 1
        ]
    );
    for room in of_type(&json, "room") {
        let hex: [i32; 2] = serde_json::from_value(room["extras"]["hex"].clone()).unwrap();
        assert!(translation(room).xz().distance(centre(hex.into())) < 0.01);
    }
    let kinds: BTreeSet<_> = island
        .spawns
        .iter()
        .map(tumbletide_island::Spawn::kind)
        .collect();
    let meshes: BTreeSet<_> = of_type(&json, "spawn")
        .filter_map(|node| node["mesh"].as_u64())
        .collect();
    assert!(meshes.len() == kinds.len() && kinds.len() * 5 < island.spawns.len());
}

#[test]
fn a_dungeons_scene_has_its_rooms_and_moving_parts_and_one_that_shifts_has_a_scene_for_each_era() {
    let dungeon = tumbletide_dungeon::Dungeon::built_in("clockwork");
    let json = json_of_glb(&dungeon::scene(&dungeon.design, true).unwrap());
    assert_named_apart(&json);
    assert_eq!(of_type(&json, "room").count(), 9);
    let movers = ["mover", "shutter", "link", "grub"].map(|kind| of_type(&json, kind).count());
    assert_eq!(movers.iter().sum::<usize>(), dungeon.movers.len());
    let links: BTreeSet<_> = of_type(&json, "link")
        .map(|node| node["mesh"].as_u64())
        .collect();
    assert!(links.len() * 5 < movers[2]);

    let json = json_of_glb(&dungeon::scene(&a_dungeon(0, None, true), true).unwrap());
    assert_named_apart(&json);
    assert_eq!(json["scenes"].as_array().unwrap().len(), 4);
    assert_eq!(json["scenes"][0]["name"], "dungeon adult");
}

#[test]
fn a_machines_scene_has_its_gates_and_each_handle_names_what_it_works() {
    let dungeon = tumbletide_dungeon::Dungeon::alchemist();
    let json = json_of_glb(&dungeon::scene(&dungeon.design, true).unwrap());
    assert_named_apart(&json);
    assert_eq!(
        of_type(&json, "gate").count(),
        2 * dungeon.machine.gates.len()
    );
    assert_eq!(
        of_type(&json, "handle").count(),
        dungeon.machine.controls().count()
    );
    for handle in of_type(&json, "handle").map(|node| &node["extras"]) {
        let name = match handle["mover"].as_u64() {
            Some(mover) => format!("mover {mover}"),
            None => format!("gate {} a", handle["gate"]),
        };
        assert!(
            json["nodes"]
                .as_array()
                .unwrap()
                .iter()
                .any(|node| node["name"] == name)
        );
    }
}

#[test]
fn each_room_of_a_hex_map_stands_on_the_tile_that_has_its_open_sides() {
    for seed in 0..6 {
        let atlas = an_island(seed, None);
        let open_sides = |q, r| {
            let site = atlas.site(hexx::Hex::new(q, r)).unwrap();
            site.layout.open.turned(site.rotation)
        };
        let mut text = Vec::new();
        island::IslandListing::of(&atlas)
            .hex_map()
            .write(true, &mut text)
            .unwrap();
        let text = String::from_utf8(text).unwrap();
        let map = roxmltree::Document::parse(&text).unwrap();
        let all = |tag: &'static str| map.descendants().filter(move |node| node.has_tag_name(tag));
        let number =
            |node: roxmltree::Node, key: &str| node.attribute(key).unwrap().parse::<f32>().unwrap();
        let width = number(map.root_element(), "width") as u32;
        let ground = all("data").next().unwrap().text().unwrap().split(',');
        let ground: Vec<usize> = ground.map(|tile| tile.trim().parse().unwrap()).collect();
        let under = |at: Vec2| {
            let middles = (0..ground.len() as u32)
                .map(|cell| tmx::middle_of(uvec2(cell % width, cell / width)));
            let (tile, _) = ground
                .iter()
                .zip(middles)
                .find(|(_, middle)| middle.distance(at) < 0.5)
                .unwrap();
            all("tile")
                .nth(tile - 1)
                .unwrap()
                .attribute("type")
                .unwrap()
        };
        let objects =
            |class| all("object").filter(move |node| node.attribute("type") == Some(class));
        for room in objects("room") {
            let [q, r] = ["q", "r"].map(|name| {
                let mut properties = room.descendants();
                number(
                    properties
                        .find(|it| it.attribute("name") == Some(name))
                        .unwrap(),
                    "value",
                ) as i32
            });
            let open: Sides = open_sides(q, r);
            assert_eq!(
                under(vec2(number(room, "x"), number(room, "y"))),
                format!("room {open}")
            );
        }
        let island = &atlas.island;
        let counts = ["room", "door", "key"].map(|class| objects(class).count());
        assert_eq!(
            counts,
            [island.rooms.len(), island.doors.len(), island.keys.len()]
        );
    }
}

#[test]
fn no_property_of_a_hex_map_takes_a_name_that_tiled_gives_its_objects() {
    const TILEDS_OWN: [&str; 12] = [
        "id", "name", "type", "class", "x", "y", "width", "height", "rotation", "gid", "visible",
        "template",
    ];
    let chart = Record::Chart(a_chart("8x10").into(), Content::built_in());
    for record in [
        Record::Island(an_island(1, None).into(), Models::default()),
        chart,
    ] {
        let text = text_of(&record, Medium::Tmx);
        let map = roxmltree::Document::parse(&text).unwrap();
        let objects = map.descendants().filter(|node| node.has_tag_name("object"));
        let properties = objects
            .flat_map(|object| object.descendants())
            .filter(|node| node.has_tag_name("property"));
        let names: Vec<_> = properties
            .filter_map(|node| node.attribute("name"))
            .collect();
        assert!(names.len() > 50 && !names.iter().any(|name| TILEDS_OWN.contains(name)));
    }
}
