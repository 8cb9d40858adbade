//! Every file of `challenges`, played.

use tumbletide_island::{ChallengeKind, RoomChallenge, layout::PieceKind};

use super::*;

/// A small island with no critters, whose one key lies in that challenge.
fn island_with(layout: &Name, seed: u64) -> Arc<Atlas> {
    let recipe = recipe(&[
        ("rooms", 9.0),
        ("critter_factor", 0.0),
        ("challenge_share", 1.0),
    ]);
    let kind = recipe.content.challenge(layout).unwrap().challenge.unwrap();
    let fitted = (seed * 100..).find_map(|seed| {
        let mut island = Generator::new().generate(&recipe, seed.into());
        let hex = island.keys.first()?.room;
        let room = island.rooms.iter_mut().find(|room| room.hex == hex)?;
        *room.challenge.as_mut()? = RoomChallenge {
            kind,
            layout: layout.clone(),
        };
        island.spawns.retain(|spawn| spawn.place.hex() != hex);
        Some(island)
    });
    Arc::new(Atlas::new(fitted.unwrap()).unwrap())
}

fn layouts() -> Vec<Name> {
    let content = Content::built_in();
    let challenges = content.rooms().filter(|it| it.folder == "challenges");
    challenges.map(|it| it.name.clone()).collect()
}

fn bot_wins_each(seeds: std::ops::Range<u64>) {
    for layout in layouts() {
        for seed in seeds.clone() {
            let mut game = Game::on(island_with(&layout, seed));
            game.app.insert_resource(Bot::new(Tactics::EXPERT));
            while game.get::<IslandInventory>().keys.is_empty() {
                game.app.update();
                assert_eq!(game.get::<Visit>().outcome, None, "{layout}, seed {seed}");
            }
        }
    }
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn the_bot_wins_the_key_of_every_challenge() {
    bot_wins_each(0..1);
}

#[test]
#[ignore = "scripts/soak runs it"]
fn soak_the_bot_wins_every_challenge_from_many_sides() {
    bot_wins_each(1..13);
}

#[test]
fn each_kind_has_several_layouts() {
    let content = Content::built_in();
    for &kind in ChallengeKind::ALL {
        let is_of_kind = |name: &Name| content.challenge(name).unwrap().challenge == Some(kind);
        assert!(
            layouts().into_iter().filter(is_of_kind).count() >= 3,
            "{kind}"
        );
    }
}

#[test]
fn a_key_is_not_given_to_one_who_only_walks_up_to_it() {
    let is_won_by_coming = |kind: &&ChallengeKind| **kind == ChallengeKind::TrapRun;
    for kind in ChallengeKind::ALL.iter().filter(|it| !is_won_by_coming(it)) {
        let mut game = Game::on(island_with(&Name::new(kind.name()), 0));
        let atlas = game.atlas.clone();
        let site = atlas.site(atlas.island.keys[0].room).unwrap();
        let plinth = site.to_world(site.layout.interior.spots.key);
        game.place(plinth.move_towards(centre(site.room.hex), 1.0));
        game.run(
            0.5,
            Controls {
                interact: true,
                ..default()
            },
        );
        assert!(game.get::<IslandInventory>().keys.is_empty(), "{kind}");
    }
}

/// With the player in the middle of the challenge's room.
fn in_challenge(layout: &str, seed: u64) -> (Game, Hex) {
    let mut game = Game::on(island_with(&Name::new(layout), seed));
    let room = game.atlas.island.keys[0].room;
    game.place(centre(room));
    (game, room)
}

fn boulders_in(game: &mut Game, room: Hex) -> Vec<Vec2> {
    let all = game.of::<Position, Boulder>().into_iter().map(|it| it.now);
    all.filter(|&at| hex_at(at) == room).collect()
}

fn ambushed(seed: u64) -> (Game, Hex) {
    let (mut game, room) = in_challenge("ambush", seed);
    let site = game.atlas.site(room).unwrap();
    let plinth = site.to_world(site.layout.interior.spots.key);
    game.place(plinth.move_towards(centre(room), 1.5));
    (game, room)
}

#[test]
fn the_ground_is_marked_where_an_ambush_is_about_to_come() {
    let (mut game, room) = ambushed(0);
    let mut marks_and_critters = |seconds: f32| {
        game.run(seconds, default());
        let world = game.app.world_mut();
        let mut attempts = world.query::<&Attempt>();
        let attempt = attempts.iter(world).find(|it| it.room == room).unwrap();
        let marks = attempt.all(PieceKind::Haunt).filter(|it| it.charge > 0.0);
        (marks.count(), game.of::<Position, Critter>().len())
    };
    assert_eq!(marks_and_critters(1.0), (3, 0));
    assert_eq!(marks_and_critters(0.6), (0, 3));
}

#[test]
fn an_ambush_sends_no_critter_that_is_too_fierce_for_so_near_the_dock() {
    for seed in 0..4 {
        let (mut game, room) = ambushed(seed);
        let atlas = game.atlas.clone();
        game.run(1.6, default());
        let [here, far] = [room, atlas.last_room()].map(|it| it.distance_to(atlas.dock.0) as f32);
        let world = game.app.world_mut();
        let sent: Vec<_> = world
            .query::<&Critter>()
            .iter(world)
            .filter(|it| it.part == Some(critters::Part::Ambusher))
            .map(|it| it.species.clone())
            .collect();
        assert!(!sent.is_empty());
        for resident in &atlas.habitat().critters {
            let species = atlas.content.species(resident.kind.get_ref()).unwrap();
            let is_fierce = resident.from_danger.0 >= here / far;
            assert!(
                !(is_fierce && sent.iter().any(|it| Arc::ptr_eq(it, species))),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_boulder_that_is_pushed_askew_stays_ahead_and_drops_into_a_hollow_that_it_nears() {
    let (mut game, room) = in_challenge("boulder", 0);
    let start = boulders_in(&mut game, room)[0];
    let world = game.app.world_mut();
    let mut attempts = world.query::<&Attempt>();
    let hollows = attempts
        .iter(world)
        .flat_map(|it| it.all(PieceKind::Hollow));
    let hollow = hollows
        .map(|it| it.at)
        .find(|&at| hex_at(at) == room)
        .unwrap();
    let way = (hollow - start).normalize();
    game.place(start - way * 1.6 + way.perp() * 0.45);
    for _ in 0..600 {
        match boulders_in(&mut game, room).first() {
            Some(at) if at.distance(hollow) > 1.7 => game.step(heading(way)),
            _ => break,
        }
    }
    game.run(2.5, default());
    assert_eq!(boulders_in(&mut game, room), []);
}

#[test]
fn a_boulder_that_has_gone_wrong_is_put_back_by_a_press() {
    let (mut game, room) = in_challenge("boulder", 0);
    let atlas = game.atlas.clone();
    let site = atlas.site(room).unwrap();
    let boulder = |game: &mut Game| boulders_in(game, room)[0];
    let start = boulder(&mut game);
    let astray = site.to_world(site.to_local(start) + Vec2::Y) - start;
    game.place(start - astray * 1.5);
    game.run(0.5, heading(astray));
    game.run(1.0, default());
    assert!(boulder(&mut game).distance(start) > 0.5);
    let plinth = site.to_world(site.layout.interior.spots.key);
    game.place(plinth.move_towards(centre(site.room.hex), 1.3));
    game.step(Controls {
        interact: true,
        ..default()
    });
    game.run(0.2, default());
    assert!(boulder(&mut game).distance(start) < 0.1);
}
