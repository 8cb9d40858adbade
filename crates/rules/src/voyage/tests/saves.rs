//! Saving, quitting and crashing, none of which may gain or lose the player anything.

use std::fs;

use serde_json::{Value, json};
use tumbletide_dungeon::Stance;

use super::*;
use crate::{
    dungeon::{self, Clockwork},
    island::{Crew, Critter, CurrentIsland, Explored, GoingDown, Health, Riding, Spent},
};

fn resumed(voyage: &mut Voyage, app: &mut App) -> App {
    voyage.take_stock(app.world_mut());
    *voyage = reopened(&text_of(voyage)).unwrap();
    set_out(voyage)
}

fn run(app: &mut App, steps: u32) {
    (0..steps).for_each(|_| app.update());
}

fn put_player(app: &mut App, at: Vec2) {
    let mut players = app
        .world_mut()
        .query_filtered::<&mut Position, With<Player>>();
    *players.single_mut(app.world_mut()).unwrap() = Position::at(at);
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_voyage_that_is_resumed_from_each_save_goes_as_one_that_was_never_stopped() {
    let (pilot, underworld) = (Pilot::new(Tactics::EXPERT), underworld());
    let (mut steady, mut saved) = (voyage(1), text_of(&voyage(1)));
    while steady.here().zone() == Zone::Jungle {
        let mut resumed = reopened(&saved).unwrap();
        for voyage in [&mut steady, &mut resumed] {
            assert_eq!(play_leg(voyage, &pilot, &underworld, |_| {}), None);
        }
        saved = text_of(&resumed);
        assert!(saved == text_of(&steady));
    }
    assert!(steady.log.track.contains(&steady.guardians[0]) && steady.log.coins > 0);
}

#[test]
fn quitting_keeps_rooms_pickups_and_health() {
    let mut voyage = voyage(1);
    let mut app = set_out(&voyage);
    Pilot::new(Tactics::EXPERT).board(&voyage, app.world_mut());
    while app.world().resource::<IslandInventory>().tablets < 2 {
        app.update();
    }
    let world = app.world_mut();
    let mut players = world.query_filtered::<&mut crate::island::Health, With<Player>>();
    players.single_mut(world).unwrap().left = 2.5;
    voyage.take_stock(world);
    let left = Progress::of(world);
    assert!(left.room.is_some() && !left.inventory.keys.is_empty());

    let voyage = reopened(&text_of(&voyage)).unwrap();
    let mut app = set_out(&voyage);
    assert_eq!(Progress::of(app.world_mut()), left);
    Pilot::new(Tactics::EXPERT).board(&voyage, app.world_mut());
    assert_eq!(crate::play_out(&mut app).outcome, Outcome::Won);
}

#[test]
fn a_damaged_save_is_reported_and_kept_and_the_one_before_it_loads() {
    let (folder, content) = (tempfile::tempdir().unwrap(), Content::built_in());
    let (path, mut voyage) = (folder.path().join("voyage.json"), voyage(1));
    let slot = Slot::at(path.clone()).claim().unwrap();
    for coins in [1, 2, 2] {
        voyage.log.coins = coins;
        slot.write(&voyage).unwrap();
    }
    let whole = fs::read_to_string(&path).unwrap();
    let newer = whole.replacen("\"version\":2", "\"version\":3", 1);
    fs::write(&path, &newer).unwrap();
    assert!(
        slot.load(&content)
            .err()
            .unwrap()
            .to_string()
            .contains("newer")
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), newer);

    let damages = [
        &whole[..whole.len() / 2],
        "",
        "\0\0\0",
        &whole.replacen("\"berths\":2", "\"berths\":99", 1),
    ];
    for (number, damaged) in (1..).zip(damages) {
        fs::write(&path, damaged).unwrap();
        let (loaded, kept) = (
            slot.load(&content).unwrap(),
            format!("voyage.damaged-{number}.json"),
        );
        assert!(loaded.voyage.log.coins == 1 && loaded.damage.unwrap().contains(&kept));
        assert_eq!(
            fs::read_to_string(folder.path().join(kept)).unwrap(),
            damaged
        );
    }
    slot.write(&voyage).unwrap();
    let kept = slot.clear().unwrap().unwrap();
    assert!(!Slot::at(path).is_used() && fs::read_to_string(kept).unwrap() == whole);
}

#[test]
fn a_save_of_each_format_opens_whole() {
    fn assert_holds(now: &Value, then: &Value, path: &str) {
        match then {
            Value::Object(fields) => (fields
                .iter()
                .filter(|(key, _)| *key != "version" && *key != "generator"))
            .for_each(|(key, field)| assert_holds(&now[key], field, key)),
            Value::Array(items) => {
                assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{path}");
                (items.iter().enumerate())
                    .for_each(|(place, item)| assert_holds(&now[place], item, path));
            }
            _ => assert_eq!(now, then, "{path}"),
        }
    }
    for sample in [
        include_str!("../../../../../tests/product/samples/save-v1.json"),
        include_str!("../../../../../tests/product/samples/save-v2.json"),
    ] {
        let voyage = reopened(sample).unwrap();
        let [now, then] =
            [&*text_of(&voyage), sample].map(|text| serde_json::from_str(text).unwrap());
        assert_holds(&now, &then, "");
        set_out(&voyage).update();
    }
}

#[test]
fn each_room_key_and_tablet_is_on_the_disk_with_no_word_of_quitting() {
    let (folder, voyage) = (tempfile::tempdir().unwrap(), voyage(1));
    let slot = Slot::at(folder.path().join("voyage.json"));
    let mut app = set_out(&voyage);
    Pilot::new(Tactics::EXPERT).board(&voyage, app.world_mut());
    app.insert_resource(voyage);
    let gains = |world: &World| {
        let inventory = world.resource::<IslandInventory>();
        (
            world.resource::<Explored>().len(),
            inventory.keys.len(),
            inventory.tablets,
        )
    };
    while gains(app.world()).2 < 2 {
        let before = gains(app.world());
        app.insert_resource(Autosave::to(slot.clone().claim().unwrap()));
        while gains(app.world()) == before {
            app.update();
        }
        // Stand in for a crash, which spares only what has been handed to the writer.
        app.world_mut().remove_resource::<Autosave>();
        let saved = slot.load(&Content::built_in()).unwrap().voyage;
        assert_eq!(gains(set_out(&saved).world()), gains(app.world()));
    }
}

#[test]
fn a_save_has_one_writer_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let slot = Slot::at(folder.path().join("voyage.json"));
    let first = slot.clone().claim().unwrap();
    let by_another_name = Slot::at(folder.path().join("./voyage.json"));
    assert!(matches!(by_another_name.claim(), Err(ClaimError::Taken(_))));
    drop(first);
    assert!(slot.claim().is_ok());
}

#[test]
fn quitting_heals_no_hand_and_shakes_off_no_hunter() {
    let mut voyage = voyage(1);
    voyage.log.crew = vec![Hand {
        name: "Kit".to_owned(),
        role: CrewKind::Cook,
        knack: None,
        look: 1,
    }];
    let first = voyage.log.track.pop().unwrap();
    voyage.land_on(first);
    let mut app = set_out(&voyage);
    Pilot::new(Tactics::EXPERT).board(&voyage, app.world_mut());
    let hunter = |app: &mut App| {
        let mut critters = app.world_mut().query::<(&Critter, &Position)>();
        let found = critters
            .iter(app.world())
            .find(|(critter, _)| critter.is_hunter());
        found.map(|(_, position)| position.now)
    };
    while hunter(&mut app).is_none() {
        app.update();
    }
    run(&mut app, 600);
    // One in mid-leap is saved where it will land.
    let mut riders = app.world_mut().query_filtered::<&Critter, With<Riding>>();
    while riders.iter(app.world()).any(Critter::is_hunter) {
        app.update();
    }
    let mut crew = app.world_mut().query::<(&Crew, &mut Health)>();
    (crew.iter_mut(app.world_mut())).for_each(|(_, mut health)| health.left = 1.0);
    let chased_from = hunter(&mut app).unwrap();
    let lair =
        tumbletide_island::hexes::centre(app.world().resource::<CurrentIsland>().last_room());
    assert!(chased_from.distance(lair) > 15.0);

    let mut app = resumed(&mut voyage, &mut app);
    run(&mut app, 5);
    assert!(hunter(&mut app).unwrap().distance(chased_from) < 0.5);
    let hearts = Progress::of(app.world_mut()).crew_hearts;
    assert!(
        !hearts.is_empty() && hearts.iter().all(|&left| left < 1.5),
        "{hearts:?}"
    );
}

#[test]
fn a_guardian_keeps_its_wounds_and_waits_for_the_players_first_move() {
    let mut voyage = voyage(1);
    voyage.land_on(voyage.guardians[0]);
    let mut app = set_out(&voyage);
    let atlas = app.world().resource::<CurrentIsland>().0.clone();
    let site = atlas.site(atlas.last_room()).unwrap();
    put_player(&mut app, site.to_world(site.layout.interior.spots.tablet));
    run(&mut app, 2);
    let mut critters = app.world_mut().query::<(&Critter, &mut Health)>();
    let mut guardians = critters
        .iter_mut(app.world_mut())
        .filter(|(critter, _)| critter.is_guardian);
    guardians.next().unwrap().1.left -= 5.0;
    run(&mut app, 2);

    let mut app = resumed(&mut voyage, &mut app);
    let hearts = Progress::of(app.world_mut()).hearts;
    run(&mut app, 900);
    assert!(Progress::of(app.world_mut()).hearts >= hearts);
    assert!((app.world().resource::<Spent>().guardians_wounds - 5.0).abs() < 1e-3);
    app.world_mut().resource_mut::<Controls>().call = true;
    run(&mut app, 900);
    assert!(app.world().resource::<IslandInventory>().hearts_lost > 0.0);
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn quitting_with_the_prizes_leaves_the_way_back_still_to_be_walked() {
    let mut voyage = over_the_dungeon();
    let mut app = set_out(&voyage);
    app.insert_resource(GoingDown);
    let mut app = resumed(&mut voyage, &mut app);
    let pilot = Pilot::new(Tactics::EXPERT);
    pilot.board(&voyage, app.world_mut());
    let place = |app: &mut App| {
        let mut players = app
            .world_mut()
            .query_filtered::<&Transform, With<dungeon::Player>>();
        (
            players.single(app.world()).unwrap().translation,
            app.world().resource::<Clockwork>().stance,
        )
    };
    let prizes = [PrizeKind::Root, PrizeKind::Powders];
    while !prizes.iter().all(|kind| {
        app.world()
            .resource::<DungeonInventory>()
            .prizes
            .contains(kind)
    }) || dungeon::Foothold::of(app.world_mut()).is_none()
    {
        app.update();
    }
    let (at, stance) = place(&mut app);
    assert_ne!(stance, Stance::OPENING);

    let mut app = resumed(&mut voyage, &mut app);
    run(&mut app, 180);
    let (now, stance_now) = place(&mut app);
    assert!(
        now.distance(at) < 1.0 && stance_now == stance,
        "{now} and {at}"
    );
    assert_eq!(app.world().resource::<Visit>().outcome, None);
    pilot.board(&voyage, app.world_mut());
    let report = crate::play_out(&mut app);
    assert_eq!(
        (report.outcome, report.tally.deaths),
        (Outcome::Won, Some(0))
    );

    let mut save: Value = serde_json::from_str(&text_of(&voyage)).unwrap();
    save["ashore"]["dungeon"]["foothold"]["movers"] = json!([]);
    assert!(
        reopened(&save.to_string())
            .err()
            .unwrap()
            .contains("`foothold`")
    );
}

#[test]
fn a_voyage_keeps_the_users_own_assets_for_the_islands_to_come() {
    let mut assets = Assets::built_in();
    let crab = assets
        .folder("critters")
        .find(|(name, _)| name.as_str() == "crab");
    let mut crab: toml::Table = crab.unwrap().1.parse_toml().unwrap();
    crab.insert("health".to_owned(), 77.into());
    assets.add("critters/crab.toml", &crab.to_string()).unwrap();
    let mut voyage = Voyage::begin(
        1.into(),
        Outset::default(),
        Content::load(&assets).unwrap().into(),
    )
    .unwrap();
    (voyage.leg, voyage.log.tablets) = (Leg::AtSea, 9);

    let mut voyage = reopened(&text_of(&voyage)).unwrap();
    assert!(voyage.obey(Order::Sail(voyage.most_direct().unwrap().to)));
    let save: Value = serde_json::from_str(&text_of(&voyage)).unwrap();
    assert_eq!(
        save["ashore"]["island"]["assets"]["critters"]["crab"]["health"],
        77
    );
}
