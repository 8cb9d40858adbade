mod challenges;
mod landfall;
mod moves;
mod random_keys;
mod routes;
mod underfoot;

use std::sync::Arc;

use bevy_rapier3d::prelude::Collider;
use hexx::Hex;
use tumbletide_assets::Assets;
use tumbletide_base::{files::Name, seed::Seed};
use tumbletide_island::{
    Atlas, AttackStyle, Config, Content, Difficulty, Generator, Occupant, Recipe, Zone,
    hexes::{centre, hex_at},
    layout::WALKER_RADIUS,
    pier::{self, BOAT_METRES},
};

use super::{live_rooms::InRoom, *};

fn atlas(recipe: &Recipe, seed: u64) -> Arc<Atlas> {
    Arc::new(Atlas::new(Generator::new().generate(recipe, seed.into())).unwrap())
}

fn recipe(settings: &[(&str, f64)]) -> Recipe {
    let mut config = Config::default();
    for &(name, value) in settings {
        config.set(name, &value.into()).unwrap();
    }
    Recipe::from_config(config, Content::built_in()).unwrap()
}

/// A game whose controls the test works. To set a scene, it may put the player anywhere.
struct Game {
    app: App,
    atlas: Arc<Atlas>,
}

impl Game {
    fn on(atlas: Arc<Atlas>) -> Self {
        Self {
            app: app(atlas.clone()),
            atlas,
        }
    }

    fn with_no_critters(seed: u64) -> Self {
        Self::on(atlas(
            &recipe(&[
                ("critter_factor", 0.0),
                ("breakable_chance", 1.0),
                ("challenge_share", 0.0),
                ("pattern_rate", 0.0),
            ]),
            seed,
        ))
    }

    /// The player stands in the dock's room, with one critter about to notice.
    fn duel(species: &str) -> Self {
        let mut game = Self::with_no_critters(1);
        let (at, lair) = (game.atlas.on_pier(-0.5), game.atlas.on_pier(-2.4));
        game.place(at);
        game.add_critter(species, lair);
        game
    }

    fn add_critter(&mut self, species: &str, lair: Vec2) {
        let species = self.atlas.content.species(&Name::new(species)).unwrap();
        let critter = critters::critter(species.clone(), lair, Some(lair), Mind::Idle);
        self.app.world_mut().spawn(critter);
    }

    fn open_every_door(&mut self) {
        let mut spent = self.app.world_mut().resource_mut::<Spent>();
        spent.doors.extend(0..self.atlas.island.doors.len());
    }

    fn run(&mut self, seconds: f32, controls: Controls) {
        for _ in 0..(seconds / STEP_SECONDS).ceil() as u32 {
            self.app.insert_resource(controls).update();
        }
    }

    fn step(&mut self, controls: Controls) {
        self.run(STEP_SECONDS / 2.0, controls);
    }

    fn place(&mut self, at: Vec2) {
        let world = self.app.world_mut();
        *world
            .query_filtered::<&mut Position, With<Player>>()
            .single_mut(world)
            .unwrap() = Position::at(at);
        self.run(0.05, default());
    }

    fn of<T: Component + Copy, Kind: Component>(&mut self) -> Vec<T> {
        let world = self.app.world_mut();
        world
            .query_filtered::<&T, With<Kind>>()
            .iter(world)
            .copied()
            .collect()
    }

    fn at(&mut self) -> Vec2 {
        self.of::<Position, Player>()[0].now
    }

    fn is_unhurt(&mut self) -> bool {
        self.of::<Health, Player>()[0].is_full()
    }

    fn mind(&mut self) -> Option<Mind> {
        let world = self.app.world_mut();
        world
            .query::<&Critter>()
            .iter(world)
            .next()
            .map(|critter| critter.mind)
    }

    fn get<T: Resource>(&self) -> &T {
        self.app.world().resource()
    }

    fn take_tablet(&mut self, room: Hex) {
        let site = self.atlas.site(room).unwrap();
        self.place(site.to_world(site.layout.interior.spots.tablet));
        self.step(Controls {
            interact: true,
            ..default()
        });
    }
}

#[test]
fn a_wound_tells_what_dealt_it() {
    for (species, style) in [("crab", AttackStyle::Snap), ("toad", AttackStyle::Spit)] {
        let mut game = Game::duel(species);
        game.run(3.0, default());
        let health = game.of::<Health, Player>()[0];
        assert_eq!(health.last_harm, Some(Harm::Attack(style)));
    }
}

fn heading(heading: Vec2) -> Controls {
    Controls {
        heading: heading.normalize(),
        ..default()
    }
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn the_bot_takes_every_tablet_and_sails_in_every_zone() {
    for (&zone, seed) in Zone::ALL.iter().zip(200..) {
        let report = run_headless(
            atlas(&Recipe::new(zone, Difficulty::Normal), seed),
            Tactics::EXPERT,
        );
        assert_eq!(
            (report.outcome, report.tally.tablets),
            (Outcome::Won, 3),
            "{zone}"
        );
    }
}

#[test]
fn a_bot_that_never_fights_dies_on_a_hard_island_unless_damage_is_off() {
    let hard = atlas(&Recipe::new(Zone::Desert, Difficulty::Hard), 0);
    assert_eq!(run_headless(hard, Tactics::Meek).outcome, Outcome::Died);
    let harmless = atlas(&recipe(&[("damage", 0.0), ("critter_factor", 2.2)]), 0);
    assert_eq!(run_headless(harmless, Tactics::Meek).outcome, Outcome::Won);
}

#[test]
fn a_run_repeats_exactly() {
    let island = atlas(&recipe(&[]), 4);
    assert_eq!(
        run_headless(island.clone(), Tactics::EXPERT),
        run_headless(island, Tactics::EXPERT)
    );
}

#[test]
fn a_bot_that_is_walled_in_says_that_it_is_stuck() {
    let mut game = Game::with_no_critters(1);
    let (middle, across) = (
        game.atlas.on_pier(6.0),
        game.atlas.dock.1.outward().perp() * 4.0,
    );
    let barrier = tumbletide_island::layout::Footprint {
        from: middle - across,
        to: middle + across,
        radius: 0.5,
    };
    game.app.world_mut().spawn(physics::solid(&[barrier]));
    game.app.insert_resource(Bot::new(Tactics::EXPERT));
    game.run(100.0, default());
    assert_eq!(game.get::<Visit>().outcome, Some(Outcome::Stuck));
}

#[test]
fn the_player_slides_through_a_doorway_that_is_met_askew() {
    for seed in 0..6 {
        let mut game = Game::with_no_critters(seed);
        let inward = -game.atlas.dock.1.outward();
        let askew = if seed % 2 == 0 { 0.7 } else { -0.7 };
        let has_entered = (0..300).any(|_| {
            game.step(heading(Vec2::from_angle(askew).rotate(inward)));
            hex_at(game.at()) == game.atlas.dock.0
        });
        assert!(
            has_entered,
            "seed {seed}: stopped {} from the doorway",
            game.at() - game.atlas.on_pier(0.0)
        );
    }
}

#[test]
fn no_ramming_gets_through_a_door_even_far_from_the_origin() {
    for (seed, rooms) in [(0, 20.0), (1, 20.0), (2, 20_000.0)] {
        let mut game = Game::on(atlas(
            &recipe(&[
                ("rooms", rooms),
                ("critter_factor", 0.0),
                ("key_distance", 9.0),
            ]),
            seed,
        ));
        let (atlas, mut stream) = (game.atlas.clone(), Seed::from(seed).stream("ramming"));
        for &door in atlas.island.doors.iter().take(3) {
            let [near, far] = door.between.map(centre);
            game.place(near.lerp(far, 0.42));
            for _ in 0..20 {
                let way = Vec2::from_angle(stream.between(-1.0, 1.0)).rotate(far - near);
                game.run(
                    0.4,
                    Controls {
                        dodge: stream.chance(0.5),
                        sprint: true,
                        ..heading(way)
                    },
                );
                assert_eq!(hex_at(game.at()), door.between[0], "seed {seed}");
            }
        }
    }
}

#[test]
fn sliding_along_a_wall_keeps_the_pace_that_is_along_it() {
    for seed in 0..6 {
        for angle in [-1.1_f32, -0.6, -0.2, 0.2, 0.6, 1.1] {
            let mut game = Game::with_no_critters(seed);
            let inward = -game.atlas.dock.1.outward();
            let way = heading(Vec2::from_angle(angle).rotate(inward));
            game.place(game.atlas.on_pier(BOAT_METRES) + inward.perp() * angle.signum());
            game.run(0.3, way);
            for _ in 0..60 {
                let before = game.at();
                game.step(way);
                let wanted = game.of::<Walker, Player>()[0].velocity.dot(inward) * STEP_SECONDS;
                assert!(
                    (game.at() - before).dot(inward) > 0.8 * wanted,
                    "seed {seed} at {angle}"
                );
            }
        }
    }
}

#[test]
fn a_door_holds_until_its_key_is_picked_up() {
    let mut game = Game::with_no_critters(2);
    let (door, key) = (game.atlas.island.doors[0], game.atlas.island.keys[0]);
    let [near, far] = door.between.map(centre);
    let barge = |game: &mut Game| {
        game.place(near.lerp(far, 0.42));
        game.run(
            0.6,
            Controls {
                dodge: true,
                ..heading(far - near)
            },
        );
        hex_at(game.at())
    };
    assert_eq!(barge(&mut game), door.between[0]);
    let atlas = game.atlas.clone();
    let site = atlas.site(key.room).unwrap();
    game.place(site.to_world(site.layout.interior.spots.key));
    assert_eq!(barge(&mut game), door.between[1]);
}

#[test]
fn the_boat_sails_only_with_a_tablet_and_a_press() {
    let mut game = Game::with_no_critters(3);
    let press = Controls {
        interact: true,
        ..default()
    };
    game.step(press);
    assert_eq!(game.get::<Visit>().outcome, None);

    let side_tablet = game
        .atlas
        .island
        .tablets
        .iter()
        .find(|tablet| tablet.room != game.atlas.last_room())
        .unwrap()
        .room;
    game.take_tablet(side_tablet);
    assert_eq!(game.mind(), None, "only the last tablet wakes the hunter");
    game.place(game.atlas.on_pier(BOAT_METRES));
    assert_eq!(game.get::<Visit>().outcome, None);
    game.step(press);
    assert_eq!(game.get::<Visit>().outcome, Some(Outcome::Won));
}

#[test]
fn the_hunter_follows_to_the_dock_and_no_further() {
    let mut game = Game::with_no_critters(3);
    game.open_every_door();
    let every_passage = 0..game.atlas.island.passages.len();
    (game.app.world_mut().resource_mut::<Spent>().passages).extend(every_passage);
    game.take_tablet(game.atlas.last_room());
    game.place(game.atlas.on_pier(BOAT_METRES));
    game.run(90.0, default());
    let hunter = game.of::<Position, Critter>()[0].now;
    assert!(hunter.distance(game.atlas.on_pier(0.0)) < 2.0 && game.is_unhurt());
}

#[test]
fn every_attack_is_signalled_and_can_be_dodged() {
    for species in ["crab", "boar", "toad", "heron", "walrus", "viper"] {
        let mut game = Game::duel(species);
        let mut warned_seconds = 0.0;
        for _ in 0..300 {
            if !game.is_unhurt() {
                break;
            }
            warned_seconds +=
                f32::from(matches!(game.mind(), Some(Mind::Warning { .. }))) * STEP_SECONDS;
            game.step(default());
        }
        assert!(!game.is_unhurt() && warned_seconds > 0.4, "{species}");

        let mut game = Game::duel(species);
        while !matches!(game.mind(), Some(Mind::Warning { seconds_left, .. }) if seconds_left < 0.1)
        {
            game.step(default());
        }
        game.step(Controls {
            dodge: true,
            ..heading(-game.atlas.dock.1.outward())
        });
        game.run(0.7, default());
        assert!(game.is_unhurt(), "{species}");
    }
}

#[test]
fn a_hit_pauses_the_game_and_knocks_the_critter_back() {
    let mut game = Game::duel("boar");
    let before = game.of::<Position, Critter>()[0].now;
    game.run(
        0.13,
        Controls {
            swing: true,
            ..default()
        },
    );
    assert!(game.get::<HitPause>().is_holding());
    game.run(0.25, default());
    assert!(
        game.of::<Position, Critter>()[0].now.distance(game.at())
            > before.distance(game.at()) + 0.2
    );
    assert!(!game.of::<Health, Critter>()[0].is_full());
}

#[test]
fn standing_still_is_death_and_landing_again_starts_afresh() {
    let mut game = Game::duel("crab");
    game.run(0.1, default());
    let lair = game.atlas.on_pier(-1.0);
    // Each blow knocks the player towards the pier, where nothing follows.
    for _ in 0..30 {
        game.place(lair);
        game.run(1.0, default());
    }
    assert_eq!(game.get::<Visit>().outcome, Some(Outcome::Died));
    land(game.app.world_mut(), game.atlas.clone());
    assert!(
        game.get::<Visit>().outcome.is_none()
            && game.is_unhurt()
            && at_boat(&game.atlas.clone(), game.at())
    );
}

#[test]
fn whatever_a_player_on_their_last_hearts_breaks_holds_a_fruit() {
    let fruit_from_twelve = |hearts: f32| {
        let mut game = Game::with_no_critters(1);
        let (far, world) = (game.atlas.on_pier(-9.0), game.app.world_mut());
        let mut player = world.query_filtered::<&mut Health, With<Player>>();
        player.single_mut(world).unwrap().left = hearts;
        for _ in 0..12 {
            let thing = Breakable(tumbletide_island::BreakableKind::ALL[0]);
            let target = world.spawn((thing, Position::at(far))).id();
            world.write_message(combat::Blow::of(Harm::Machete, target, Vec2::ZERO, 9.0));
        }
        game.step(default());
        let drops = game.of::<Pickup, Pickup>().into_iter();
        drops.filter(|it| it.item == Item::Fruit).count()
    };
    assert!(fruit_from_twelve(2.0) >= 12 && fruit_from_twelve(3.0) < 8);
}

#[test]
fn what_is_broken_drops_something_and_stays_broken_after_its_room_sleeps() {
    let mut game = Game::with_no_critters(5);
    let atlas = game.atlas.clone();

    let target = atlas
        .island
        .spawns
        .iter()
        .find(|spawn| {
            matches!(spawn.occupant, Occupant::Breakable(_))
                && spawn.place.hex() == atlas.last_room()
        })
        .unwrap();
    let (spot, site) = (
        target.place.in_world(),
        atlas.site(target.place.hex()).unwrap(),
    );
    let beside = site.to_world(
        site.layout
            .navigation
            .route(site.to_local(spot), site.layout.interior.spots.key)[0],
    );
    let stands = |game: &mut Game| {
        game.of::<Position, Breakable>()
            .iter()
            .any(|other| other.now == spot)
    };

    game.place(beside);
    assert!(stands(&mut game));
    game.run(
        2.0,
        Controls {
            swing: true,
            ..default()
        },
    );
    let has_fruit = game
        .of::<Pickup, Pickup>()
        .iter()
        .any(|pickup| pickup.item == Item::Fruit);
    assert!(!stands(&mut game) && (game.get::<IslandInventory>().coins > 0 || has_fruit));
    game.place(beside + Vec2::X * 200.0);
    assert!(
        game.of::<InRoom, InRoom>()
            .iter()
            .all(|room| room.0 != target.place.hex())
    );
    game.place(beside);
    assert!(!stands(&mut game));
}

#[test]
fn crew_join_and_follow_from_room_to_room() {
    let mut game = Game::with_no_critters(6);
    let atlas = game.atlas.clone();
    game.open_every_door();
    let castaway = atlas
        .island
        .spawns
        .iter()
        .find(|spawn| matches!(spawn.occupant, Occupant::Crew(_)))
        .unwrap();
    game.place(castaway.place.in_world());
    game.place(atlas.on_pier(BOAT_METRES));
    game.run(60.0, default());
    let player = game.at();
    assert_eq!(game.get::<IslandInventory>().crew.len(), 1);
    assert!(
        game.of::<Position, Crew>()
            .iter()
            .any(|crew| crew.now.distance(player) < 3.0)
    );
}

#[test]
fn a_huge_island_has_no_more_live_rooms_than_a_small_one() {
    let mut game = Game::on(atlas(&recipe(&[("rooms", 2000.0), ("damage", 0.0)]), 0));
    game.app.insert_resource(Bot::new(Tactics::EXPERT));
    game.run(120.0, default());
    let live: std::collections::HashSet<_> = game
        .of::<InRoom, InRoom>()
        .iter()
        .map(|room| room.0)
        .collect();
    assert!(game.get::<Explored>().len() > 10 && live.len() <= Hex::range_count(3) as usize);
}

#[test]
fn the_walls_follow_the_prefabs_when_those_are_read_again() {
    // A name that comes first moves every other prefab along the list.
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("prefabs")).unwrap();
    let copy = include_str!("../../../../../assets/prefabs/bend-glade.toml");
    std::fs::write(folder.path().join("prefabs/arbour.toml"), copy).unwrap();
    let content = Content::load(&Assets::overridden_from(folder.path()).unwrap()).unwrap();
    let edited = atlas(&Recipe::from_config(default(), content.into()).unwrap(), 1);

    let pieces = |game: &mut Game| {
        let world = game.app.world_mut();
        let mut colliders = world.query::<&Collider>();
        let compounds = colliders.iter(world).filter_map(Collider::as_compound);
        let mut counts: Vec<_> = compounds.map(|compound| compound.shapes().len()).collect();
        counts.sort_unstable();
        counts
    };
    let mut game = Game::with_no_critters(1);
    for seed in 2..20 {
        land(game.app.world_mut(), atlas(&recipe(&[]), seed));
    }
    land(game.app.world_mut(), edited.clone());
    let fresh = pieces(&mut Game::on(edited));
    assert!(!fresh.is_empty());
    assert_eq!(pieces(&mut game), fresh);
}

#[test]
fn a_swing_strikes_in_one_order_however_its_targets_were_spawned() {
    let struck = |order: [usize; 2]| {
        let mut game = Game::duel("boar");
        let spots = [-1.3, -1.6].map(|metres| game.atlas.on_pier(metres));
        let boar = game
            .atlas
            .content
            .species(&Name::new("boar"))
            .unwrap()
            .clone();
        let world = game.app.world_mut();
        let targets = order.map(|spot| {
            let critter = critters::critter(boar.clone(), spots[spot], None, Mind::Idle);
            (world.spawn(critter).id(), spot)
        });
        let mut struck = Vec::new();
        let mut blows = world.resource::<Messages<combat::Blow>>().get_cursor();
        for _ in 0..10 {
            game.step(Controls {
                swing: true,
                ..default()
            });
            for blow in blows.read(game.get::<Messages<combat::Blow>>()) {
                struck.extend(
                    targets
                        .iter()
                        .filter(|it| it.0 == blow.target)
                        .map(|it| it.1),
                );
            }
        }
        struck
    };
    let first = struck([0, 1]);
    assert!(first.len() == 2 && first == struck([1, 0]), "{first:?}");
}
