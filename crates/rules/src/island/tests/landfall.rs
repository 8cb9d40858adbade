//! What a voyage adds to an island: chores, friends, guardians, forts and the cold.

use std::collections::BTreeSet;

use tumbletide_island::{CrewKind, Friend};

use super::*;

const PRESS: Controls = Controls {
    heading: Vec2::ZERO,
    sprint: false,
    swing: false,
    dodge: false,
    interact: true,
    call: false,
    is_swing_held: false,
    special: None,
    choice: None,
};
const CALL: Controls = Controls {
    interact: false,
    call: true,
    ..PRESS
};

impl Game {
    /// On an island with no critters or castaways, and with its finds hidden.
    fn voyaging(seed: u64, crew: &[CrewKind], friends: &[Friend], mut landfall: Landfall) -> Self {
        let atlas = atlas(
            &recipe(&[("critter_factor", 0.0), ("crew_per_room", 0.0)]),
            seed,
        );
        let hand = |&role: &CrewKind| Hand {
            name: role.to_string(),
            role,
            knack: None,
            look: 1,
        };
        let inventory = IslandInventory {
            crew: crew.iter().map(hand).collect(),
            friends: friends.iter().copied().collect(),
            ..default()
        };
        landfall.hide_finds(&atlas, false);
        let mut app = crate::headless_app();
        land_with(
            app.world_mut(),
            atlas.clone(),
            landfall,
            Progress::on_landing(&atlas, inventory, 0.0),
        );
        Self { app, atlas }
    }

    fn find(&self, kind: FindKind) -> Option<Find> {
        self.get::<Landfall>()
            .finds
            .iter()
            .copied()
            .find(|find| find.kind == kind)
    }

    /// Moves the player to a point, with all who follow.
    fn gather(&mut self, at: Vec2) {
        let world = self.app.world_mut();
        let mut party = world.query_filtered::<&mut Position, Or<(With<Crew>, With<Companion>)>>();
        party
            .iter_mut(world)
            .for_each(|mut position| *position = Position::at(at));
        self.place(at);
    }

    fn news(&mut self, seconds: f32, controls: Controls) -> Vec<Happening> {
        let mut cursor = self.get::<Messages<Happening>>().get_cursor_current();
        let steps = (0..(seconds / STEP_SECONDS).ceil() as u32).map(|_| {
            self.step(controls);
            cursor
                .read(self.get::<Messages<Happening>>())
                .copied()
                .collect::<Vec<_>>()
        });
        steps.flatten().collect()
    }

    fn loose(&mut self, species: &str, at: Vec2) {
        let species = self
            .atlas
            .content
            .species(&Name::new(species))
            .unwrap()
            .clone();
        (self.app.world_mut()).spawn(critters::critter(species, at, Some(at), Mind::Idle));
    }
}

#[test]
fn each_chore_needs_a_well_hand_with_its_skill() {
    for (kind, role) in [
        (FindKind::Strongbox, CrewKind::Lookout),
        (FindKind::Mound, CrewKind::Cook),
        (FindKind::Bridge, CrewKind::Deckhand),
    ] {
        let seed = (0..20)
            .find(|&seed| {
                Game::voyaging(seed, &[], &[], default())
                    .find(kind)
                    .is_some()
            })
            .unwrap();
        let others: Vec<_> = CrewKind::ALL
            .iter()
            .copied()
            .filter(|&other| other != role)
            .collect();
        for (crew, is_fevered, is_done) in [
            (&others[..], false, false),
            (&[role], true, false),
            (&[role], false, true),
        ] {
            let mut game = Game::voyaging(
                seed,
                crew,
                &[],
                Landfall {
                    is_fevered,
                    ..default()
                },
            );
            game.gather(game.find(kind).unwrap().at);
            game.step(PRESS);
            game.run(5.0, default());
            assert_eq!(game.get::<Spent>().finds.contains(&kind), is_done, "{kind}");
            assert_eq!(
                game.get::<IslandInventory>().coins >= 15,
                is_done && kind != FindKind::Bridge
            );
        }
    }
}

#[test]
fn a_mended_bridge_leads_to_its_hoard_and_nowhere_else_in_the_pool() {
    let mut prefabs = BTreeSet::new();
    for seed in 0..24 {
        let mut game = Game::voyaging(seed, &[CrewKind::Deckhand], &[], default());
        let Some(bridge) = game.get::<Landfall>().bridge else {
            continue;
        };
        prefabs.insert(game.atlas.room(hex_at(bridge.bank)).unwrap().prefab.clone());
        let across = bridge.islet() - bridge.bank;
        game.gather(bridge.bank);
        game.run(2.0, heading(across));
        assert!(!game.get::<Spent>().finds.contains(&FindKind::Islet));

        game.place(bridge.bank);
        game.step(PRESS);
        game.run(4.0, default());
        game.run(2.0, heading(across));
        assert!(
            game.get::<Spent>().finds.contains(&FindKind::Islet),
            "{seed}"
        );

        let mut stream = Seed::from(seed).stream("wandering");
        for _ in 0..30 {
            let inward = (bridge.islet() - game.at()).normalize_or(Vec2::X);
            game.run(
                0.6,
                heading(Vec2::from_angle(stream.between(-2.2, 2.2)).rotate(inward)),
            );
            let at = game.at();
            let off_middle = (at - bridge.islet()).perp_dot(across.normalize()).abs();
            assert!(
                bridge.pond.distance(at) > 0.0 || off_middle < Bridge::HALF_WIDTH_METRES,
                "{seed}"
            );
        }
    }
    assert!(prefabs.len() >= 4);
}

#[test]
fn a_hand_who_is_struck_too_often_is_lost_and_the_line_closes_up() {
    let mut game = Game::voyaging(1, CrewKind::ALL, &[], default());
    game.gather(game.atlas.on_pier(-1.0));
    let world = game.app.world_mut();
    for (crew, mut health) in world.query::<(&Crew, &mut Health)>().iter_mut(world) {
        health.left = if crew.place_in_line == Some(0) {
            1.0
        } else {
            health.most
        };
    }
    game.loose("walrus", game.atlas.on_pier(-2.4));
    // The crew are held where they stand, or they would run from the attack.
    for _ in 0..40 {
        game.gather(game.atlas.on_pier(-1.0));
    }
    let inventory = game.get::<IslandInventory>();
    assert_eq!(
        (inventory.lost_crew[0].role, inventory.crew.len()),
        (CrewKind::ALL[0], 2)
    );
    let world = game.app.world_mut();
    let places: BTreeSet<_> = (world.query::<&Crew>().iter(world))
        .map(|crew| (crew.place_in_line, crew.kind))
        .collect();
    assert_eq!(
        places,
        [(Some(0), CrewKind::ALL[1]), (Some(1), CrewKind::ALL[2])].into()
    );
}

#[test]
fn a_castaway_waits_until_there_is_a_berth() {
    let mut game = Game::with_no_critters(1);
    let castaway = game
        .atlas
        .island
        .spawns
        .iter()
        .find(|spawn| matches!(spawn.occupant, Occupant::Crew(_)));
    let at = castaway.unwrap().place.in_world();
    for berths in [0, 1] {
        game.app.world_mut().resource_mut::<Landfall>().berths = Some(berths);
        game.place(at);
        assert_eq!(game.get::<IslandInventory>().crew.len(), berths);
    }
}

#[test]
fn a_guardian_keeps_the_boat_until_it_is_beaten_and_a_fort_keeps_the_hunter_asleep() {
    let guardian = Content::built_in()
        .species(&Name::new("old-tusker"))
        .ok()
        .cloned();
    let mut game = Game::voyaging(
        1,
        &[],
        &[],
        Landfall {
            guardian,
            ..default()
        },
    );
    game.take_tablet(game.atlas.last_room());
    game.place(game.atlas.on_pier(BOAT_METRES));
    game.step(PRESS);
    assert_eq!(game.get::<Visit>().outcome, None);
    let report = crate::play_out(game.app.insert_resource(Bot::new(Tactics::EXPERT)));
    assert!(report.outcome == Outcome::Won && game.get::<Spent>().has_beaten_guardian);

    for has_fort in [false, true] {
        let mut game = Game::voyaging(
            1,
            &[],
            &[],
            Landfall {
                has_fort,
                ..default()
            },
        );
        game.take_tablet(game.atlas.last_room());
        assert_eq!(game.mind().is_none(), has_fort);
    }
}

#[test]
fn each_zone_has_at_least_three_critters_of_its_own_that_fight_in_different_ways() {
    let (content, mut met) = (Content::built_in(), BTreeSet::new());
    for &zone in Zone::ALL {
        let kinds = content
            .habitat(zone)
            .critters
            .iter()
            .map(|resident| resident.kind.get_ref());
        let own = kinds.filter(|&kind| met.insert(kind));
        let ways: BTreeSet<_> = own
            .map(|kind| content.species(kind).unwrap().technique(0).attack)
            .collect();
        assert!(ways.len() >= 3, "{zone} has only {ways:?}");
    }
}

#[test]
fn the_long_fox_keeps_off_the_cold() {
    let walked = |is_cold, friends: &[Friend]| {
        let mut game = Game::voyaging(
            1,
            &[],
            friends,
            Landfall {
                is_cold,
                ..default()
            },
        );
        game.run(1.5, heading(-game.atlas.dock.1.outward()));
        game.get::<Visit>().walked_metres
    };
    assert!(walked(true, &[]) < 0.95 * walked(false, &[]));
    assert!((walked(true, &[Friend::Fox]) - walked(false, &[])).abs() < 0.001);
}

#[test]
fn the_frog_gives_a_coin_once_and_two_if_it_has_a_hat() {
    for (frog_has_hat, coins) in [(false, 1), (true, 2)] {
        let mut game = Game::voyaging(
            1,
            &[],
            &[Friend::Frog],
            Landfall {
                frog_has_hat,
                ..default()
            },
        );
        game.run(20.0, default());
        assert_eq!(game.get::<IslandInventory>().coins, coins);
    }
}

#[test]
fn the_moths_burst_once_for_a_stranger_who_comes_near() {
    let mut game = Game::voyaging(1, &[], &[Friend::Moths], default());
    let bursts = |game: &mut Game| {
        (game
            .news(1.0, default())
            .iter()
            .filter(|news| matches!(news, Happening::MothsBurst(..))))
        .count()
    };
    game.loose("crab", game.atlas.on_pier(-8.0));
    assert_eq!(bursts(&mut game), 0);
    game.loose("crab", game.atlas.on_pier(0.0));
    assert_eq!([bursts(&mut game), bursts(&mut game)], [1, 0]);
}

#[test]
fn the_pup_floods_the_floor_except_where_it_is_dangerous() {
    let nearest_pup = |is_guarded| {
        let mut game = Game::voyaging(1, &[], &[Friend::Pup], default());
        let lair = game.atlas.on_pier(-2.4);
        game.gather(game.atlas.on_pier(1.0));
        if is_guarded {
            game.loose("crab", lair);
        }
        game.step(CALL);
        let pups = &game.get::<Pups>().spots;
        assert!(pups.len() > 10);
        pups.iter()
            .map(|pup| pup.distance(lair))
            .fold(f32::MAX, f32::min)
    };
    assert!(nearest_pup(false) < 1.5 && nearest_pup(true) > 3.0);
}

#[test]
fn the_hamsters_act_out_what_last_happened_in_this_room() {
    let mut game = Game::voyaging(
        1,
        &[],
        &[Friend::Hamsters],
        Landfall {
            has_fort: true,
            ..default()
        },
    );
    let (dock, last) = (game.atlas.dock.0, game.atlas.last_room());
    game.take_tablet(last);
    assert!(
        game.news(0.01, CALL)
            .contains(&Happening::ActedOut(last, Memory::Tablet))
    );
    game.place(game.atlas.on_pier(-1.0));
    assert!(
        game.news(0.01, CALL)
            .contains(&Happening::ActedOut(dock, Memory::Nothing))
    );
}

#[test]
fn the_gecko_goes_ahead_and_chirps_only_when_all_is_clear() {
    for is_clear in [true, false] {
        let first_step = |game: &Game| [0, 1].map(|it| game.atlas.island.critical_path[it]);
        let is_plain = |game: &Game| {
            let [here, next] = first_step(game);
            (game.atlas.hop(here, next))
                .is_some_and(|it| it.door.is_none() && it.crossing.is_none())
        };
        let mut games = (1..).map(|seed| Game::voyaging(seed, &[], &[Friend::Gecko], default()));
        let mut game = games.find(is_plain).unwrap();
        let [here, next] = first_step(&game);
        let (opening, onward) = (
            centre(here).midpoint(centre(next)),
            (centre(next) - centre(here)).normalize(),
        );
        game.gather(opening - onward * 3.0);
        if !is_clear {
            game.loose("crab", centre(next) + onward * 8.0);
        }
        game.step(heading(onward));
        let has_chirped =
            (game.news(3.0, default()).iter()).any(|news| matches!(news, Happening::Chirped(_)));
        assert_eq!(
            (hex_at(game.of::<Position, Companion>()[0].now), has_chirped),
            (next, is_clear)
        );
    }
}
