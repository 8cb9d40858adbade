use bevy::math::Vec3;
use pathfinding::prelude::bfs_reach;

use tumbletide_assets::Assets;
use tumbletide_base::files::TextFile;

use super::{plan::RoomPlan, *};

fn file(text: &str) -> TextFile {
    TextFile::decode("mine.toml", text.into()).unwrap()
}

#[test]
fn the_lever_picks_one_of_two_rounds_and_is_heeded_only_where_they_cross() {
    let downs: Vec<_> = Stance::tour()
        .map(|(_, stance)| stance.down.name())
        .collect();
    assert_eq!(
        downs,
        ["-y", "+x", "+y", "-x", "-y", "+z", "+y", "-z", "-y"]
    );
    for (_, stance) in Stance::tour() {
        let [up, down] = Lever::BOTH.map(|lever| stance.next(lever));
        assert_eq!(
            up != down,
            matches!(stance.down, Face::MinusY | Face::PlusY)
        );
        assert!(
            [up, down]
                .iter()
                .all(|next| Stance::tour().any(|(_, known)| known == *next))
        );
    }
}

#[test]
fn the_shell_has_no_hole_and_no_wall_across_a_way() {
    let dungeon = Dungeon::alchemist();
    let walls = || dungeon.rooms.iter().flat_map(|room| &room.shell);
    // The areas of a closed surface cancel out.
    let areas = walls()
        .flat_map(Polygon::triangles)
        .map(|[a, b, c]| (b - a).cross(c - a) / 2.0);
    assert!(areas.sum::<Vec3>().length() < 0.05);
    for wall in walls() {
        let is_open = |metres: f32| {
            dungeon
                .room_at(wall.middle() + wall.normal * metres)
                .is_some()
        };
        let is_sliver = wall
            .triangles()
            .all(|[a, b, c]| (b - a).cross(c - a).length() < 0.05);
        assert!(is_sliver || is_open(0.005) && !is_open(-0.005), "{wall:?}");
    }
}

#[test]
fn the_clockwork_dungeons_rooms_are_all_joined_and_make_at_least_two_loops() {
    let dungeon = Dungeon::built_in("clockwork");
    let rooms = dungeon.rooms.len();
    assert_eq!(
        bfs_reach(RoomId(0), |&room| dungeon.neighbours(room)).count(),
        rooms
    );
    let ways = (0..rooms)
        .flat_map(|room| dungeon.neighbours(RoomId(room)))
        .count()
        / 2;
    assert_eq!(ways + 1 - rooms, 3);
}

#[test]
fn a_record_gives_back_the_same_record() {
    let write = |design: &Design| {
        let mut bytes = Vec::new();
        design.write(&mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    };
    let first = write(&Dungeon::alchemist().design);
    assert_eq!(
        write(&Design::read(&file(&first), &Assets::built_in()).unwrap()),
        first
    );
}

#[test]
fn mistakes_in_a_room_are_named_with_their_lines() {
    let room = |hollow: &str| format!("title = 'Cell'\nstone = '#888888'\nhollows = [{hollow}]");
    let cube = "{ box = [[0, 0, 0], [1, 1, 1]] }";
    let mover = |rest: &str| {
        format!(
            "{}\n[[movers]]\nat = [0, 0, 0]\nkilograms = 9\npieces = [{cube}]\n{rest}",
            room(cube)
        )
    };
    for (text, saying) in [
        (
            room("{ box = [[0, 0, 0], [1, 0, 1]] }"),
            ":3: this piece is flat",
        ),
        (room("{ hull = [] }"), ":3: this piece is flat"),
        (
            room("{ ball = [0, 0, 0], radius = 0 }"),
            ":3: this piece is flat",
        ),
        (
            room("{ rod = [[1, 1, 1], [1, 1, 1]], radius = 1 }"),
            ":3: this piece is flat",
        ),
        (room("{ ball = [0, 0, 0] }"), ":3: a piece is one of"),
        (room("{ bal = [0, 0, 0] }"), "the nearest is `ball`"),
        (
            room("{ ball = [0, 0, inf], radius = 1 }"),
            ":3: inf is not from -500 to 500",
        ),
        (
            room("{ ball = [1,5, 2, 3], radius = 1 }"),
            ":3: this list needs 3 items, and has 4",
        ),
        (
            room("{ box = [[0, 0, 0], [1, 1, 1], [2, 2, 2]] }"),
            ":3: this list needs 2 items, and has 3",
        ),
        (
            mover("mount = { hinge = { axis = '+x', degrees = [-45, 45], spring = 9 } }"),
            "one of its `degrees` must be 0",
        ),
        (
            mover("mount = 'loose'\nprops = [{ kind = 'stars', at = [0, 0, 0], on = '-y' }]"),
            "has `stars`",
        ),
        (room(""), "must have from 1 to 32 hollows"),
        (
            room(cube) + "\nspikes = ['up']",
            ":4: unknown direction `up`",
        ),
        (
            room(cube) + "\nchains = [{ from = [-500, 0, 0], to = [500, 0, 0] }]",
            "limit of 1000 things",
        ),
        (
            room(cube)
                + "\nrungs = [{ line = { from = [0, 0, 0], to = [99, 99, 99], on = '+x' } }]",
            "limit of 50 m",
        ),
    ] {
        let faults = RoomPlan::parse(&file(&text)).unwrap_err().to_string();
        assert!(faults.contains(saying), "{text}\ngave: {faults}");
    }
}

#[test]
fn an_inscription_in_a_dressing_is_rolled_like_any_other() {
    let room = file(
        "title = 'Cell'\nstone = '#888888'\nhollows = [{ box = [[0, 0, 0], [1, 1, 1]] }]\n\
        [[dressings]]\ninscriptions = [{ at = [0, 0, 0], on = '-y', text = '[2 * 3]' }]",
    );
    let tables = Assets::built_in().tables().unwrap();
    let plan = RoomPlan::parse(&room).unwrap();
    let plan = plan.inscribed(&room, &tables, 0.into()).unwrap();
    assert_eq!(plan.dressings[0].inscriptions[0].text, "6");
}

#[test]
fn a_mount_is_named_in_any_letter_case() {
    let text =
        include_str!("../../../assets/rooms/well-room.toml").replace("\"raft\"", "\" RAFT\"");
    assert_eq!(
        RoomPlan::parse(&file(&text)).unwrap().movers[0].mount,
        plan::Mount::Raft
    );
}

#[test]
fn mistakes_in_a_layout_are_named() {
    let assets = Assets::built_in();
    let clockwork = &Design::built_in_file(&assets, "clockwork").text;
    for (right, wrong, saying) in [
        (
            "\"sand-room\"",
            "\"sandroom\"",
            ":12: unknown room `sandroom`; the nearest is `sand-room`",
        ),
        (
            "[-20.0, -0.4, -26.5]",
            "[90, 0, 0]",
            "the start at [90, 0, 0] is in solid rock",
        ),
        (
            "[20.0, 13.0, -12.0]",
            "[20.1, 13.0, -12.0]",
            "a multiple of 0.5",
        ),
        (
            "[20.0, 13.0, -12.0]",
            "[400, 400, 400]",
            "the limit is 2000000",
        ),
        ("\"well-room\"", "\"well\"", ":14: unknown room `well`"),
        (
            "[-12.0, 0.0, -12.0]]",
            "[-12.0, 0.0, -12.0], [0, 0, 0]]",
            "needs 2 items",
        ),
        ("[-12.0, 0.0, -12.0]]", "[-12.0, 0.0, -9.0]]", "a hall must"),
        (
            "\"well-room\"",
            "\"spike-room\"",
            "no room holds the powders",
        ),
    ] {
        let faults = match Design::read(&file(&clockwork.replace(right, wrong)), &assets) {
            Ok(design) => Dungeon::assemble(design)
                .err()
                .map(|error| error.to_string()),
            Err(faults) => Some(faults.to_string()),
        };
        assert!(
            faults
                .as_ref()
                .is_some_and(|faults| faults.contains(saying)),
            "{wrong} gave {faults:?}"
        );
    }
}

#[test]
fn mistakes_in_a_machine_are_named() {
    let record = serde_json::to_string(&Dungeon::alchemist().design).unwrap();
    for (right, wrong, saying) in [
        (
            r#"{"weight":"scale"}"#,
            r#"{"weight":"scales"}"#,
            "unknown plate `scales`; the nearest is `scale`",
        ),
        (
            r#"{"locked":"sphere"}"#,
            r#"{"locked":"ball"}"#,
            "unknown mover `ball`",
        ),
        (
            r#""kind":"key""#,
            r#""kind":"jewel""#,
            "must hold the winding `key`",
        ),
        (
            r#""degrees":[6.0,86.0]"#,
            r#""degrees":[6.0,170.0]"#,
            "two clear ends",
        ),
        (
            r#""at":[0.0,0.0,8.0],"face""#,
            r#""at":[5.0,0.0,8.0],"face""#,
            "a gate at",
        ),
        (
            r#""well_inside":"#,
            r#""temporal":true,"well_inside":"#,
            "can't be temporal",
        ),
    ] {
        assert!(record.contains(right), "{right}");
        let design = serde_json::from_str(&record.replace(right, wrong)).unwrap();
        let error = Dungeon::assemble(design)
            .err()
            .map(|error| error.to_string());
        assert!(
            error.as_ref().is_some_and(|it| it.contains(saying)),
            "{wrong} gave {error:?}"
        );
    }
}

#[test]
fn a_config_changes_only_what_it_names() {
    let slow = Settings::default()
        .changed_by(&file("turn_seconds = 30"))
        .unwrap();
    let both = slow.changed_by(&file("fade = true")).unwrap();
    assert_eq!(
        (both.turn_seconds.0, both.rest_seconds.0, both.fade),
        (30.0, 120.0, true)
    );
    let faults = slow.changed_by(&file("\nturn_seconds = 1")).unwrap_err();
    assert_eq!(faults.to_string(), "mine.toml:2: 1 is not from 6 to 60");
}
