//! The bot in generated dungeons, and grids of prefabs that turn on their clock.

use std::sync::atomic::{AtomicU64, Ordering};

use bevy_rapier3d::prelude::Sleeping;
use tumbletide_dungeon::{Fixing, plan::Mount, reachability::Settled};
use tumbletide_matter::{Cave, physics::Braced};

use super::{super::rehearsal::clear_adrift, *};
use crate::{Outcome, Visit};

fn sample(text: &str) -> Design {
    serde_json::from_str(text).unwrap()
}

/// A grid of 20 prefabs, with pools, gates and chains.
fn grid() -> Design {
    sample(include_str!(
        "../../../../../tests/product/samples/grid-v2.json"
    ))
}

/// Plays a dungeon with the bot. If the bot lost or died, returns a line that says where it was.
pub(super) fn loss(seed: u64, brief: Brief) -> Option<String> {
    play(generated(seed, brief)).err()
}

/// Returns the bot's mean speed, if it won with no death.
fn play(design: Design) -> Result<f32, String> {
    let mut game = Game::of(design);
    game.0.insert_resource(Bot::of(&game.dungeon()));
    let report = loop {
        game.0.update();
        if let Some(report) = game.0.world().resource::<Visit>().report() {
            break report;
        }
    };
    let (at, dungeon) = (game.middle(), game.dungeon());
    let room = dungeon.room_at(at).map(|room| &dungeon.rooms[room.0]);
    let line = format!(
        "seed {}: {report:?}, in {:.2?}, when {} in the {} era",
        dungeon.design.seed,
        room.map(|room| (&room.title, at - room.middle)),
        game.clockwork().stance,
        dungeon.moment.era
    );
    println!("{line}");
    let is_clean = (report.outcome, report.tally.deaths) == (Outcome::Won, Some(0));
    is_clean
        .then_some(report.walked / report.seconds)
        .ok_or(line)
}

/// Returns the mean of the speeds of the wins.
pub(super) fn assert_wins_95_of_100(brief: Brief) -> f32 {
    let next = AtomicU64::new(0);
    let take_seeds = || {
        let seeds = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        (seeds
            .take_while(|&seed| seed < 100)
            .map(|seed| play(generated(seed, brief))))
        .collect::<Vec<_>>()
    };
    let runs = std::thread::scope(|scope| {
        [scope.spawn(take_seeds), scope.spawn(take_seeds)].map(|half| half.join().unwrap())
    })
    .concat();
    let speeds: Vec<f32> = runs.iter().flatten().copied().collect();
    let mean = speeds.iter().sum::<f32>() / speeds.len() as f32;
    let losses: Vec<_> = runs.into_iter().filter_map(Result::err).collect();
    println!(
        "won {} of 100 with no death, at {mean:.2} m/s\n{}",
        speeds.len(),
        losses.join("\n")
    );
    assert!(losses.len() <= 5);
    mean
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn the_bot_wins_generated_records_of_version_1() {
    for text in [
        include_str!("../../../../../tests/product/samples/tumbling-v1.json"),
        include_str!("../../../../../tests/product/samples/temporal-v1.json"),
    ] {
        play(sample(text)).unwrap();
    }
}

#[test]
fn a_far_pool_is_not_simulated_and_is_found_where_the_last_turn_would_have_left_it() {
    let mut game = Game::of(grid());
    let dungeon = game.dungeon();
    let points = |game: &mut Game, fill: usize| -> Vec<Vec3> {
        let world = game.0.world_mut();
        let mut pools = world.query::<(&FillIndex, &Pool)>();
        let (_, matter) = pools
            .iter(world)
            .find(|(pool, _)| pool.fill == fill)
            .unwrap();
        matter.points(world.resource::<Cave>()).collect()
    };
    let fill = (0..dungeon.fills.len())
        .max_by_key(|&fill| dungeon.rooms[dungeon.fills[fill].0.0].middle.length() as u32)
        .unwrap();
    let (room, material) = (dungeon.fills[fill].0, dungeon.fills[fill].1.material);
    game.place(Vec3::new(3.0, -3.3, 3.0));
    game.turn(Lever::Up).idle(1.0);
    let settled = Settled::of(&dungeon, game.clockwork().stance);
    let shutters = dungeon.shutters.iter().zip(&settled.is_open);
    for (shutter, &is_open) in shutters.filter(|(shutter, _)| shutter.room == room) {
        assert_eq!(shutter.is_shut(game.0.world().resource()), !is_open);
    }
    assert!(points(&mut game, fill).is_empty());

    let home = game.middle();
    game.place(dungeon.rooms[dungeon.neighbours(room).next().unwrap().0].middle);
    let woken = points(game.idle(0.1), fill);
    let is_under = |&&point: &&Vec3| settled.height_over(material, room, point).unwrap() < 0.4;
    assert!(woken.len() > 1000 && woken.iter().filter(is_under).count() > woken.len() * 95 / 100);
    game.place(home);
    assert!(points(game.idle(0.1), fill).is_empty());
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_chain_that_hangs_through_a_gate_does_not_jam_it() {
    let dungeon = Arc::new(Dungeon::assemble(grid()).unwrap());
    assert!(
        dungeon
            .design
            .plans()
            .any(|(name, _)| name.as_str() == "chain-loft")
    );
    let mut app = Expedition::new(dungeon.clone(), Settings::default()).empty_app();
    for (lever, stance) in Stance::tour().skip(1) {
        turn(&mut app, lever);
        run_for(&mut app, SETTLING_SECONDS);
        for (moving, pose) in app
            .world_mut()
            .query::<(&Moving, &Transform)>()
            .iter(app.world())
        {
            let mover = &dungeon.movers[moving.0];
            if let (Fixing::Mount(Mount::Slide { by, .. }), true) =
                (mover.fixing, dungeon.is_hall(mover.room))
            {
                let gap = [mover.at, mover.at + *by].map(|end| end.distance(pose.translation));
                assert!(gap[0].min(gap[1]) < 0.05, "{stance}: {gap:?}");
            }
        }
    }
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn gates_that_sleep_through_a_turn_end_it_as_those_that_are_woken() {
    let dungeon = Arc::new(Dungeon::assemble(grid()).unwrap());
    let is_gate = |moving: &Moving| {
        matches!(
            dungeon.movers[moving.0].fixing,
            Fixing::Mount(Mount::Slide { .. })
        )
    };
    let gates = |app: &mut App| -> Vec<(Vec3, bool)> {
        let mut movers = app.world_mut().query::<(&Moving, &Transform, &Sleeping)>();
        (movers
            .iter(app.world())
            .sort_by_key::<&Moving, _>(|moving| moving.0))
        .filter(|(moving, ..)| is_gate(moving))
        .map(|(_, pose, sleeping)| (pose.translation, sleeping.sleeping))
        .collect()
    };
    let [mut braced, mut woken] = [(); 2].map(|()| {
        let mut app = Expedition::new(dungeon.clone(), Settings::default()).empty_app();
        clear_adrift(app.world_mut(), &dungeon);
        app
    });
    let world = woken.world_mut();
    let movers: Vec<_> = world
        .query_filtered::<Entity, With<Braced>>()
        .iter(world)
        .collect();
    for mover in movers {
        world.entity_mut(mover).remove::<Braced>();
    }

    for (lever, stance) in Stance::tour().skip(1).take(8) {
        let [ours, theirs] = [&mut braced, &mut woken].map(|app| {
            turn(app, lever);
            run_for(app, 6.0);
            gates(app)
        });
        for ((ours, _), (theirs, _)) in ours.into_iter().zip(theirs) {
            assert!(
                ours.distance(theirs) < 0.02,
                "{stance}: {ours} and {theirs}"
            );
        }
    }
    let [ours, theirs] = [&mut braced, &mut woken].map(|app| {
        app.world_mut()
            .resource_mut::<Clockwork>()
            .set_off(Lever::Up);
        while !matches!(
            app.world().resource::<Clockwork>().phase,
            Phase::Turning { .. }
        ) {
            app.update();
        }
        run_for(app, 0.2);
        gates(app)
            .iter()
            .filter(|(_, is_asleep)| *is_asleep)
            .count()
    });
    assert!(ours > theirs + 4, "{ours} and {theirs} are asleep");
}
