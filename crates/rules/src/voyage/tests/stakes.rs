//! What a voyage gives and takes: gifts, wares, falls, guardians and the logbook.

use tumbletide_base::files::Name;
use tumbletide_island::{Move, UpgradeKind, layout::Footing};

use super::*;
use crate::island::{
    Critter, CurrentIsland, Duel, Health, Mind, Patch, Powers, Seal, Skill, Spent, lair,
};

fn put_player(app: &mut App, at: Vec2) {
    let world = app.world_mut();
    *world
        .query_filtered::<&mut Position, With<Player>>()
        .single_mut(world)
        .unwrap() = Position::at(at);
    (0..3).for_each(|_| app.update());
}

fn end(voyage: &mut Voyage, mut app: App, outcome: Outcome) {
    app.world_mut().resource_mut::<Visit>().outcome = Some(outcome);
    voyage.take_stock(app.world_mut());
}

/// Beside a zone's guardian, which has just woken.
fn before_guardian(seed: u64, zone: Zone, upgrades: &[Name]) -> (Voyage, App) {
    let mut voyage = voyage(seed);
    voyage.log.fever = Fever::Cured;
    voyage.log.upgrades.extend_from_slice(upgrades);
    voyage.land_on(voyage.guardians[zone as usize]);
    let mut app = set_out(&voyage);
    let atlas = app.world().resource::<CurrentIsland>().0.clone();
    let inward = tumbletide_island::hexes::centre(atlas.guarded_room());
    put_player(&mut app, lair(&atlas).move_towards(inward, 3.0));
    (voyage, app)
}

pub(super) fn beats_guardian(seed: u64, zone: Zone, upgrades: &[Name], skill: Skill) -> bool {
    let (voyage, mut app) = before_guardian(seed, zone, upgrades);
    Pilot::new(Tactics::Fight(skill)).board(&voyage, app.world_mut());
    while app.world().contains_resource::<Duel>()
        && app.world().resource::<Visit>().outcome.is_none()
    {
        app.update();
    }
    app.world().resource::<Spent>().has_beaten_guardian
}

fn guardian(app: &mut App) -> Option<(Entity, Mind, bool)> {
    let mut critters = app.world_mut().query::<(Entity, &Critter)>();
    critters
        .iter(app.world())
        .find(|it| it.1.is_guardian)
        .map(|(entity, it)| (entity, it.mind, it.is_floundering()))
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn each_guardian_is_fought_alone_behind_seals_through_its_phases_and_leaves_spoils() {
    for &zone in Zone::ALL {
        let (voyage, mut app) = before_guardian(2, zone, &[]);
        let seals = |app: &mut App| app.world_mut().query::<&Seal>().iter(app.world()).count();
        assert!(
            seals(&mut app) > 0 && matches!(guardian(&mut app).unwrap().1, Mind::Startled { .. })
        );
        Pilot::new(Tactics::EXPERT).board(&voyage, app.world_mut());
        let (mut phases, mut has_died) = (0, false);
        while let Some(duel) = app.world().get_resource::<Duel>() {
            phases = duel.phase;
            let world = app.world_mut();
            world
                .query_filtered::<&mut Health, With<Player>>()
                .single_mut(world)
                .unwrap()
                .left = 6.0;
            app.update();
            has_died |= matches!(guardian(&mut app), Some((_, Mind::Dying { .. }, _)));
            let mut critters = app.world_mut().query::<&Critter>();
            assert!(
                critters
                    .iter(app.world())
                    .all(|it| it.is_guardian || it.mind == Mind::Idle)
            );
            assert_eq!(app.world().resource::<Visit>().outcome, None, "{zone}");
        }
        assert!(phases >= 1 && has_died && seals(&mut app) == 0, "{zone}");
        (0..600).for_each(|_| app.update());
        let has_spoils = app
            .world()
            .resource::<Spent>()
            .finds
            .contains(&FindKind::Spoils);
        assert_eq!(has_spoils, zone != Zone::Maelstrom);
    }
}

#[test]
fn each_guardian_flounders_for_a_player_who_waits_on_its_zones_ground() {
    for &zone in Zone::ALL {
        let (_, mut app) = before_guardian(2, zone, &[]);
        let weakness: Footing = app
            .world()
            .resource::<Landfall>()
            .guardian
            .as_ref()
            .unwrap()
            .weakness
            .unwrap();
        let middle = lair(app.world().resource::<CurrentIsland>());
        let mut patches = app.world_mut().query::<&Patch>();
        let own = patches
            .iter(app.world())
            .filter(|it| it.kind == weakness)
            .map(|it| it.footprint.middle());
        let mut lures: Vec<_> = own.collect();
        lures.sort_by_key(|it| it.distance(middle).to_bits());
        let is_caught = (0..900).any(|step: usize| {
            put_player(&mut app, lures[step / 150 % 3]);
            let world = app.world_mut();
            world
                .query_filtered::<&mut Health, With<Player>>()
                .single_mut(world)
                .unwrap()
                .left = 6.0;
            guardian(&mut app).unwrap().2
        });
        assert!(is_caught, "{zone}");
    }
}

#[test]
fn the_first_shrine_teaches_one_of_three_moves_and_that_opens_a_cache() {
    for seed in 0..6 {
        let mut voyage = voyage(seed);
        let mut app = set_out(&voyage);
        let landfall = app.world().resource::<Landfall>().clone();
        let find = |kind| *landfall.finds.iter().find(|it| it.kind == kind).unwrap();
        put_player(&mut app, find(FindKind::Shrine).at);
        for _ in 0..2 {
            app.insert_resource(Controls {
                choice: Some(1),
                ..default()
            })
            .update();
        }
        let known: Vec<_> = Move::ALL
            .iter()
            .filter(|&&it| app.world().resource::<Powers>().knows(it))
            .collect();
        assert_eq!(
            (landfall.shrine.len(), known.len(), known[0].name()),
            (3, 1, landfall.shrine[1].as_str())
        );
        find(FindKind::cache_for(*known[0]));
        end(&mut voyage, app, Outcome::Won);
        assert!(
            reopened(&text_of(&voyage))
                .unwrap()
                .powers()
                .knows(*known[0])
        );
    }
}

#[test]
fn a_fall_costs_half_the_coins_and_the_third_ends_the_voyage_but_on_a_calm_sea() {
    for (sea, coins, is_lost) in [("open", 13, true), ("calm", 100, false)] {
        let outset = Outset {
            sea: Name::new(sea),
            ..default()
        };
        let mut voyage = Voyage::begin(1.into(), outset, Content::built_in()).unwrap();
        voyage.log.coins = 100;
        for _ in 0..3 {
            assert!(matches!(voyage.leg, Leg::Ashore(_)));
            let app = set_out(&voyage);
            end(&mut voyage, app, Outcome::Died);
            voyage = reopened(&text_of(&voyage)).unwrap();
        }
        assert_eq!(
            (voyage.log.coins, matches!(voyage.leg, Leg::Lost)),
            (coins, is_lost)
        );
    }
}

#[test]
fn a_special_rooms_heart_lasts_for_the_voyage() {
    let mut voyage = voyage(1);
    let mut app = set_out(&voyage);
    let world = app.world_mut();
    world
        .query_filtered::<&mut Health, With<Player>>()
        .single_mut(world)
        .unwrap()
        .most += 1.0;
    end(&mut voyage, app, Outcome::Won);
    assert!(voyage.obey(Order::Sail(voyage.most_direct().unwrap().to)));
    let mut app = set_out(&voyage);
    let own = app
        .world()
        .resource::<CurrentIsland>()
        .island
        .inputs
        .settings
        .hearts;
    assert_eq!(Progress::of(app.world_mut()).most_hearts as u32, own + 1);
    end(&mut voyage, app, Outcome::Won);
    assert_eq!(voyage.log.hearts, 1);
}

#[test]
fn a_ware_is_sold_once_and_fittings_compete_with_berths_for_the_boats_room() {
    let mut voyage = at_harbour(Harbour::A);
    voyage.restock();
    (voyage.log.coins, voyage.log.tablets) = (5000, 5);
    let count = voyage.wares().len();
    assert!(voyage.obey(Order::Buy(0)) && voyage.log.tablets == 1 && !voyage.obey(Order::Buy(0)));
    let floats = voyage.outfit().unwrap().count_of("float");
    assert!((1..voyage.log.stock.len()).all(|place| voyage.obey(Order::Buy(place))));
    assert!(voyage.fittings().len() == 2 && voyage.outfit().unwrap().count_of("float") > floats);
    while voyage.obey(Order::AddBerth) {}
    assert_eq!(
        (
            voyage.room_used(),
            ware(&voyage, Order::AddBerth).unwrap().bar
        ),
        (HULL_ROOM, Some(Bar::NoRoom))
    );
    assert_eq!(
        (
            voyage.wares().len(),
            voyage.log.coins + voyage.log.coins_spent
        ),
        (count, 5000)
    );
}

#[test]
fn all_that_the_chart_tells_of_an_island_is_there_and_few_are_mapped() {
    let (mut mapped, mut islands) = (0, 0);
    for seed in 0..3 {
        sail_home(seed, 2, |voyage, passages| {
            let passage = directly(voyage, passages);
            let (prospect, mut there) = (
                voyage.prospect(voyage.chart.isle(passage.to).unwrap()),
                voyage.clone(),
            );
            assert!(there.obey(Order::Sail(passage.to)));
            let app = set_out(&there);
            let (atlas, landfall) = (
                app.world().resource::<CurrentIsland>(),
                app.world().resource::<Landfall>(),
            );
            assert_eq!(
                (prospect.rooms, prospect.tablets),
                (atlas.island.rooms.len(), atlas.island.tablets.len())
            );
            assert!(
                prospect
                    .finds
                    .iter()
                    .eq(landfall.finds.iter().map(|it| &it.kind))
            );
            assert_eq!(
                prospect.is_mapped,
                app.world().resource::<IslandInventory>().has_spyglass
            );
            assert!(
                landfall.guardian.is_none()
                    || atlas.room(atlas.guarded_room()).unwrap().part_of.is_some(),
                "{} of {seed} has no arena",
                passage.to
            );
            (mapped, islands) = (mapped + usize::from(prospect.is_mapped), islands + 1);
            passage
        });
    }
    assert!(mapped * 4 < islands, "{mapped} of {islands}");
}

#[test]
fn the_logbook_enters_a_voyage_once_and_never_writes_over_what_it_cannot_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("logbook.json");
    let mut voyage = voyage(1);
    assert!(
        Logbook::update(path.clone(), &voyage).unwrap()[1]
            .voyages
            .is_empty()
    );
    voyage.leg = Leg::Home;
    let wins = |voyage: &Voyage| {
        Logbook::update(path.clone(), voyage)
            .unwrap()
            .map(|it| it.wins())
    };
    assert_eq!([wins(&voyage), wins(&voyage)], [[0, 1], [1, 1]]);
    let sample = TextFile::decode(
        "logbook.json",
        include_bytes!("../../../../../tests/product/samples/logbook-v1.json").into(),
    );
    assert_eq!(Logbook::read(&sample.unwrap()).unwrap().wins(), 1);
    std::fs::write(&path, "{ torn").unwrap();
    assert!(Logbook::update(path.clone(), &voyage).is_err());
    assert_eq!(std::fs::read(&path).unwrap(), b"{ torn");
    let opened = voyage
        .content
        .upgrades_of(UpgradeKind::Captain)
        .filter(|it| it.1.wins == 1 && it.1.teaches.is_some());
    assert!(opened.count() >= 2);
}

#[test]
fn a_version_1_save_goes_on_with_its_own_rule_for_falls_and_a_trait_for_each_hand() {
    let mut voyage = reopened(include_str!(
        "../../../../../tests/product/samples/save-v1.json"
    ))
    .unwrap();
    assert!(voyage.lives().is_none() && voyage.log.crew.iter().all(|it| it.knack.is_some()));
    let (before, app) = (voyage.log.clone(), set_out(&voyage));
    end(&mut voyage, app, Outcome::Won);
    assert!(
        voyage.log.treasures.starts_with(&before.treasures)
            && voyage.log.friends.is_superset(&before.friends)
    );
    assert!(!voyage.log.stock.is_empty() || !matches!(voyage.leg, Leg::AtSea));
}

#[test]
fn a_meal_is_a_heart_on_the_next_island_alone() {
    let mut voyage = at_harbour(Harbour::A);
    voyage.log.coins = 1000;
    while voyage.obey(Order::BuyMeal) {}
    let hearts = [(); 2].map(|()| {
        assert!(voyage.obey(Order::Sail(voyage.most_direct().unwrap().to)));
        let mut app = set_out(&voyage);
        let own = app
            .world()
            .resource::<CurrentIsland>()
            .island
            .inputs
            .settings
            .hearts;
        let extra = Progress::of(app.world_mut()).most_hearts as u32 - own;
        end(&mut voyage, app, Outcome::Won);
        extra
    });
    assert_eq!(hearts, [5, 0]);
}

#[test]
fn the_bot_cuts_its_way_out_from_between_a_crate_a_bush_and_a_cliff() {
    let (mut voyage, zone, nook) = (
        voyage(4),
        Zone::Glacier,
        Vec2::new(-32.168_507, -15.930_442),
    );
    voyage.log.fever = Fever::Cured;
    voyage.land_on(voyage.guardians[zone as usize]);
    let mut app = set_out(&voyage);
    put_player(&mut app, nook);
    let keys = app.world().resource::<CurrentIsland>().island.keys.clone();
    (app.world_mut().resource_mut::<IslandInventory>().keys).extend(keys.iter().map(|it| it.id));
    Pilot::new(Tactics::EXPERT).board(&voyage, app.world_mut());
    let mut player = app.world_mut().query_filtered::<&Position, With<Player>>();
    assert!((0..1200).any(|_| {
        app.update();
        player.single(app.world()).unwrap().now.distance(nook) > 10.0
    }));
}

#[test]
fn a_voyage_that_has_ended_cannot_be_gone_on_with() {
    let (folder, mut voyage) = (tempfile::tempdir().unwrap(), voyage(1));
    let file = Slot::at(folder.path().join("voyage.json")).claim().unwrap();
    let goes_on = [(); 3].map(|()| {
        let app = set_out(&voyage);
        end(&mut voyage, app, Outcome::Died);
        file.write(&voyage).unwrap();
        file.slot().can_go_on(&voyage.content)
    });
    assert_eq!(goes_on, [true, true, false]);
}
