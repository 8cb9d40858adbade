//! The crate as another program uses it.

use bevy::{prelude::*, time::TimeUpdateStrategy};
use tumbletide::{
    AssetPack, Class, Difficulty, Door, Draft, Generator, Island, IslandFailed, IslandPlugin,
    IslandRequest, Key, PassageKind, Pipeline, Recipe, Room, Solid, Spawn, Stage, Tide, Zone,
    middle_of,
    rooms::{Exits, HoldsTablet, Prefab, Region, RoomHex, Side, SpecialRoom},
    tumble::{Cave, Pool, Substance, TumblePlugin},
};

use crate::Desk;

const STAGES: [Stage; 8] = [
    Stage::Size,
    Stage::Difficulty,
    Stage::Regions,
    Stage::Beaches,
    Stage::CriticalPath,
    Stage::Doors,
    Stage::Population,
    Stage::Decoration,
];
const EXAMPLE_ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets");

fn recipe() -> Recipe {
    Recipe::new(Zone::Swamp, Difficulty::Normal)
}

fn check(island: &Island, flags: &str) -> crate::Run {
    let desk = Desk::new();
    desk.write("a.json", serde_json::to_string(island).unwrap());
    desk.run(&format!("check a.json {flags}"))
}

#[test]
fn a_system_that_changes_nothing_leaves_the_island_as_it_was_wherever_it_runs() {
    let mut everywhere = (STAGES.into_iter()).fold(Pipeline::default(), |all, stage| {
        all.with_systems_after(stage, || {})
    });
    for seed in 0..24 {
        let usual = Generator::new().generate(&recipe(), seed.into());
        let mut once = Pipeline::default().with_systems_after(STAGES[seed as usize % 8], || {});
        assert!(
            once.generate(&recipe(), seed.into()).unwrap() == usual,
            "seed {seed}"
        );
        assert!(
            everywhere.generate(&recipe(), seed.into()).unwrap() == usual,
            "seed {seed}"
        );
    }
}

#[test]
fn every_stage_can_be_replaced_and_the_result_is_a_sound_record() {
    let row = |draft: &mut Draft| {
        (0..8).for_each(|q| draft.add_room([q, 0], 0));
        (1..8).for_each(|q| draft.open([[q - 1, 0], [q, 0]]));
    };
    let ring = |draft: &mut Draft| {
        let sides = (0..9).flat_map(|q| [[q, -1], [q - 1, 1]]);
        sides
            .chain([[-1, 0], [8, 0]])
            .for_each(|hex| draft.add_beach(hex));
    };
    let works: [fn(&mut Draft); 8] = [
        |draft| draft.set_base_rooms(8),
        |draft| (draft.quota_mut().rooms, draft.quota_mut().tablets) = (8, 1),
        row,
        ring,
        |draft| {
            draft.moor([0, 0], [-1, 0]);
            draft.add_tablet([7, 0]);
            draft.set_notes([7, 0], "The end");
        },
        |draft| {
            draft.add_door([[3, 0], [4, 0]], 5);
            draft.add_key([2, 0], 5);
        },
        |draft| {
            let at = draft.spawn_points([5, 0], Class::Critter)[0];
            draft.add_spawn([5, 0], Class::Critter, "crab", at);
        },
        |draft| {
            draft.add_decoration([0, -1], "palm", Vec2::ZERO);
            draft.set_name("Ruler");
        },
    ];
    // The later stages must be able to go on from each of ours.
    for count in 1..=8 {
        let ours = STAGES.into_iter().zip(works).take(count);
        let mut pipeline = ours.fold(Pipeline::default(), |all, (stage, work)| {
            all.with_stage_replaced(stage, move |mut draft: ResMut<Draft>| work(&mut draft))
        });
        let island = pipeline.generate(&recipe(), 7.into()).unwrap();
        check(&island, "").succeeds();
        assert_eq!(island.rooms().len(), 8);
        assert_eq!(island.rooms()[7].notes(), (count >= 5).then_some("The end"));
        assert_eq!(island.name() == Some("Ruler"), count == 8);
    }
}

#[test]
fn a_system_may_lay_its_own_route_and_is_told_if_that_traps_the_player() {
    let drowning = |has_bell: bool| {
        let flat = "terraces = 0\nlandmarks_per_room = 0\nextra_openings = 0\nwall_wear = 0";
        let lay = move |mut draft: ResMut<Draft>| {
            let path = draft.critical_path();
            draft.retain_passages(|_| false);
            draft.add_passage([path[0], path[1]], PassageKind::Causeway);
            draft.set_tide(Tide::Low);
            draft.set_turns_tide(path[path.len() - 1], true);
            if has_bell {
                draft.add_bell(path[1]);
            }
        };
        let recipe = Recipe::from_toml(&format!("{flat}\ntide_chance = 0"), &AssetPack::default());
        (Pipeline::default().with_systems_after(Stage::Doors, lay))
            .generate(&recipe.unwrap(), 7.into())
    };
    assert!(
        drowning(false)
            .unwrap_err()
            .to_string()
            .contains("can be cut off")
    );
    let island = drowning(true).unwrap();
    assert_eq!((island.passages().len(), island.bells().len()), (1, 1));
    check(&island, "").succeeds();
}

#[test]
fn the_usual_heights_and_passages_give_way_to_a_system_that_knows_nothing_of_them() {
    let open_every_wall = |mut draft: ResMut<Draft>| {
        let hexes: Vec<_> = draft.rooms().iter().map(Room::hex).collect();
        for &[q, r] in &hexes {
            for next in [[q + 1, r], [q, r + 1]]
                .into_iter()
                .filter(|it| hexes.contains(it))
            {
                draft.open([[q, r], next]);
            }
        }
    };
    let mut pipeline = Pipeline::default().with_systems_after(Stage::Regions, open_every_wall);
    for seed in 0..100 {
        pipeline.generate(&recipe(), seed.into()).unwrap();
    }
}

#[test]
fn the_usual_stages_finish_any_land_that_is_joined() {
    use rand::{RngExt, SeedableRng};
    const STEPS: [[i32; 2]; 6] = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];
    let wander = |mut draft: ResMut<Draft>, mut dice: Local<u64>| {
        *dice += 1;
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(*dice);
        let (mut here, rooms) = ([0, 0], random.random_range(7..40));
        draft.add_room(here, 0);
        while draft.rooms().len() < rooms {
            let step = STEPS[random.random_range(0..6)];
            let next = [here[0] + step[0], here[1] + step[1]];
            if draft.rooms().iter().all(|room| room.hex() != next) {
                draft.add_room(next, 0);
            }
            draft.open([here, next]);
            here = next;
        }
    };
    let mut pipeline = Pipeline::default().with_stage_replaced(Stage::Regions, wander);
    for seed in 0..300 {
        pipeline.generate(&recipe(), seed.into()).unwrap();
    }
}

#[test]
fn a_stage_that_is_left_undone_or_done_badly_is_told_of_and_never_panics() {
    for stage in STAGES {
        let mut idle = Pipeline::default().with_stage_replaced(stage, || {});
        let made = idle.generate(&recipe(), 7.into());
        assert_eq!(made.is_ok(), stage >= Stage::Population, "{stage}");
        let mut wild = Pipeline::default().with_systems_after(stage, |mut draft: ResMut<Draft>| {
            draft.add_room([i32::MAX, 0], 0);
            draft.add_room([900, 900], 0);
            draft.open([[900, 900], [0, 0]]);
            draft.moor([900, 900], [0, 0]);
            draft.add_key([0, 0], 200);
            draft.add_spawn([0, 0], Class::Loot, "chset", Vec2::NAN);
        });
        let told = wild.generate(&recipe(), 7.into()).unwrap_err().to_string();
        assert!(
            told.contains(&format!("after `{stage}`")) && told.contains("`chest`"),
            "{told}"
        );
    }
    let mut unfair =
        Pipeline::default().with_stage_replaced(Stage::Doors, |mut draft: ResMut<Draft>| {
            let path = draft.critical_path();
            draft.add_door([path[0], path[1]], 0);
            draft.add_key(path[1], 0);
        });
    assert!(unfair.generate(&recipe(), 7.into()).is_err());
}

#[test]
fn a_request_becomes_entities_and_a_second_takes_the_place_of_the_first() {
    let mut app = App::new();
    app.add_plugins((IslandPlugin::default(), TransformPlugin));
    let root = app
        .world_mut()
        .spawn(Transform::from_xyz(0.0, 5.0, 0.0))
        .id();
    let own = app.world_mut().spawn(ChildOf(root)).id();
    for rooms in [30, 9] {
        let request = IslandRequest::new(recipe().with_rooms(rooms).unwrap(), 7);
        app.world_mut().entity_mut(root).insert(request);
        app.update();
        let world = app.world_mut();
        let island = world.get::<Island>(root).unwrap().clone();
        let placed: Vec<_> = world
            .query::<(&Room, &GlobalTransform)>()
            .iter(world)
            .collect();
        assert_eq!(placed.len(), rooms as usize);
        assert!(placed.iter().all(|(room, pose)| {
            pose.translation()
                .distance(middle_of(room.hex()) + (5.0 + room.height()) * Vec3::Y)
                < 0.01
        }));
        assert_eq!(
            world.query::<&Door>().iter(world).count(),
            island.doors().len()
        );
        assert_eq!(
            world.query::<&Key>().iter(world).count(),
            island.keys().len()
        );

        let solids: Vec<_> = world
            .query::<(&Solid, &GlobalTransform)>()
            .iter(world)
            .map(|(it, pose)| (*it, *pose))
            .collect();
        let is_solid = |at: Vec3| {
            solids.iter().any(|(solid, pose)| {
                let local = pose.affine().inverse().transform_point3(at);
                local.distance(Vec3::X * local.x.clamp(-solid.length / 2.0, solid.length / 2.0))
                    < solid.radius
            })
        };
        let mut spawns =
            world.query_filtered::<&GlobalTransform, Or<(With<Spawn>, With<Door>, With<Key>)>>();
        assert!(spawns.iter(world).all(|pose| !is_solid(pose.translation())));
        for room in island
            .rooms()
            .iter()
            .filter(|room| room.hex() != island.dock().unwrap().room())
        {
            let north = [room.hex()[0], room.hex()[1] - 1];
            let wall = middle_of(room.hex()).midpoint(middle_of(north));
            let is_crossed = |it: &tumbletide::Passage| it.between().contains(&room.hex());
            if room.part_of().is_none() && !island.passages().iter().any(is_crossed) {
                let is_walled = is_solid(wall + (5.0 + room.height()) * Vec3::Y);
                assert_eq!(is_walled, room.exits().all(|exit| exit != north));
            }
        }
    }
    app.insert_resource(Pipeline::default().with_stage_replaced(Stage::Doors, || {}));
    app.world_mut()
        .entity_mut(root)
        .insert(IslandRequest::new(recipe(), 7));
    app.update();
    let root = app.world().entity(root);
    assert!(root.contains::<IslandFailed>() && !root.contains::<Island>());
    assert_eq!(root.get::<Children>().unwrap()[..], [own]);
}

#[test]
fn a_zone_and_a_prefab_of_ones_own_reach_the_island_and_its_record_holds_them() {
    let pack = AssetPack::with_folder(EXAMPLE_ASSETS).unwrap();
    let island = Generator::new().generate(
        &Recipe::from_toml("own_zone = 'Volcano'", &pack).unwrap(),
        7.into(),
    );
    let mut critters = island
        .spawns()
        .iter()
        .filter(|spawn| spawn.class() == Class::Critter)
        .peekable();
    assert!(critters.peek().is_some() && critters.all(|spawn| spawn.kind() == "scarab"));
    assert!(
        island.zone() == Zone::Desert
            && island.rooms().iter().any(|room| room.prefab() == "caldera")
    );
    check(&island, "").succeeds();
    check(&island, &format!("--assets {EXAMPLE_ASSETS}")).succeeds();
    let made = Desk::new().record(&format!(
        "--seed 7 --set own_zone=volcano --assets {EXAMPLE_ASSETS}"
    ));
    assert!(serde_json::from_value::<Island>(made).unwrap() == island);

    for (path, text, words) in [
        ("zone/a.toml", "", "`zones`"),
        ("zones/a.txt", "", "ending"),
        ("zones/a.toml", "ground = 'basalt'", "needs `like`"),
        ("zones/a.toml", "like = 'desert'\nground = ", "a.toml:2: "),
        ("zones/a b.toml", "like = 'desert'", "letters, digits"),
        (
            "zones/a.toml",
            "like = 'desert'\nguardian = 'crabb'",
            "a.toml:2: unknown critter",
        ),
    ] {
        let told = AssetPack::with_files([(path, text)])
            .unwrap_err()
            .to_string();
        assert!(told.contains(words), "{told}");
    }
}

#[test]
fn a_pool_outlives_its_cave_and_keeps_what_lies_in_the_next() {
    let hollow = |min: f32, max: f32| Cave::hollow(Vec3::splat(min), Vec3::splat(max)).unwrap();
    let blocked = |x: f32| {
        let mut cave = hollow(0.0, 4.0);
        cave.block(Vec3::X * x, Vec3::new(x + 1.0, 4.0, 4.0));
        cave
    };
    let first = blocked(3.0);
    // Each with the span of x that is open, and the share of the water that lies in it.
    for (next, open, share) in [
        (blocked(0.0), 1.0..4.0, 1.0),
        (hollow(-3.0, 9.0), -3.0..9.0, 1.0),
        (hollow(0.0, 2.0), 0.0..2.0, 1.0 / 3.0),
        (hollow(50.0, 52.0), 50.0..52.0, 0.0),
    ] {
        let water = first.pool(Substance::Water, Vec3::ZERO, Vec3::new(3.0, 1.0, 4.0));
        let count = water.points(&first).len() as f32;
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, TumblePlugin::default()));
        app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        let water = app.world_mut().spawn(water).id();
        for cave in [&first, &next] {
            app.insert_resource(cave.clone());
            let unstepped = app.world().get::<Pool>(water).unwrap();
            assert!(unstepped.points(cave).eq(unstepped.points(&first)));
            (0..20).for_each(|_| app.update());
        }
        let water = app.world().get::<Pool>(water).unwrap();
        assert!(water.points(&next).all(|point| open.contains(&point.x)));
        let kept = water.points(&next).len() as f32 / count;
        assert!((kept - share).abs() < 0.05, "{kept} in {open:?}");
    }
}

#[test]
fn a_system_between_two_stages_changes_the_rooms_components() {
    fn rework(mut rooms: Query<(&RoomHex, &mut Region, &mut Exits)>, mut draft: ResMut<Draft>) {
        let land: Vec<_> = rooms.iter().map(|(hex, ..)| hex.get()).collect();
        for (hex, mut region, mut exits) in &mut rooms {
            region.0 = 9;
            draft.set_notes(hex.get(), "seen");
            if land.contains(&hex.beyond(Side::North)) {
                exits.open(Side::North);
            }
        }
    }
    fn flood(mut rooms: Query<(&Exits, &mut Prefab)>) {
        for (_, mut prefab) in rooms.iter_mut().filter(|it| it.0.iter().count() == 1) {
            prefab.set("Nook-Pond");
        }
    }
    fn clear_specials(mut commands: Commands, rooms: Query<Entity, With<SpecialRoom>>) {
        assert!(!rooms.is_empty());
        for room in &rooms {
            commands
                .entity(room)
                .remove::<SpecialRoom>()
                .insert(HoldsTablet);
        }
    }
    let recipe =
        Recipe::from_toml("rooms = 60\nspecial_factor = 10", &AssetPack::default()).unwrap();
    let mut pipeline = Pipeline::default()
        .with_systems_after(Stage::Regions, rework)
        .with_systems_after(Stage::Regions, flood)
        .with_systems_after(Stage::CriticalPath, clear_specials);
    let usual = Generator::new().generate(&recipe, 7.into());
    // The second run would meet any entity that the first left behind.
    for _ in 0..2 {
        let island = pipeline.generate(&recipe, 7.into()).unwrap();
        let (rooms, dock) = (island.rooms(), island.dock().unwrap().room());
        for room in rooms {
            let [q, r] = room.hex();
            let has_north = rooms.iter().any(|other| other.hex() == [q, r - 1]);
            assert_eq!(room.exits().any(|hex| hex == [q, r - 1]), has_north);
            assert_eq!(
                (room.region(), room.notes(), room.special()),
                (9, Some("seen"), None)
            );
            assert!(room.exits().count() > 1 || room.hex() == dock || room.prefab() == "nook-pond");
        }
        assert!(island.tablets().len() > usual.tablets().len());
        check(&island, "").succeeds();
    }
}

#[test]
fn a_mistake_in_a_rooms_components_is_named() {
    let refusal = |change: fn(EntityWorldMut)| {
        let system = move |world: &mut World| {
            let mut rooms = world.query::<(Entity, &RoomHex)>();
            let (northmost, _) = rooms.iter(world).min_by_key(|it| it.1.get()[1]).unwrap();
            change(world.entity_mut(northmost));
        };
        let mut pipeline = Pipeline::default().with_systems_after(Stage::Regions, system);
        pipeline
            .generate(&recipe(), 7.into())
            .unwrap_err()
            .to_string()
    };
    for (told, words) in [
        (
            refusal(|mut room| room.get_mut::<Exits>().unwrap().open(Side::North)),
            "is no room",
        ),
        (
            refusal(|mut room| room.get_mut::<Prefab>().unwrap().set("nook-pnod")),
            "`nook-pond`",
        ),
        (refusal(|room| room.despawn()), "can't be removed"),
    ] {
        assert!(told.contains(words), "{told}");
    }
}
