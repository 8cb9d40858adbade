//! The clockwork, the walker and the creatures.

use tumbletide_dungeon::{
    Fixing, Rungs,
    plan::Mount,
    stature::{EYE, Probe},
};
use tumbletide_matter::physics::Gravity;

use super::*;

#[test]
fn nothing_turns_until_the_player_is_well_inside_and_then_the_entrance_is_blocked() {
    let mut game = Game(expedition().app()).drained();
    game.hold(
        Controls {
            wait: true,
            ..default()
        },
        60.0,
    );
    assert!(game.clockwork().is_secret() && game.clockwork().is_resting());
    assert!(
        game.stride(Vec3::Z, 2.0).middle().z > -19.0,
        "the vestibule starts open"
    );

    game.place(Vec3::new(0.0, -4.0, 3.0));
    assert_eq!(game.idle(45.0).clockwork().stance.down, Face::PlusX);
    game.place(Vec3::new(-19.6, 0.0, -17.5));
    assert!(game.stride(Vec3::NEG_Z, 4.0).middle().z > -20.0);
}

#[test]
fn gravity_eases_round_with_no_jolt_and_waiting_hurries_only_the_rest() {
    let mut game = Game::at(-20.0, -3.0, -10.0).drained();
    game.turn(Lever::Up);
    let (mut resting, mut turning, mut before) = (0, 0, Vec3::X);
    while game.clockwork().turns < 2 {
        game.hold(
            Controls {
                wait: true,
                ..default()
            },
            STEP_SECONDS,
        );
        let down = game.0.world().resource::<Gravity>().normalize();
        assert!(down.distance(before) < 0.004);
        before = down;
        *if matches!(game.clockwork().phase, Phase::Turning { .. }) {
            &mut turning
        } else {
            &mut resting
        } += 1;
    }
    assert!(
        (719..=722).contains(&turning) && resting < 15 * 60,
        "{turning} {resting}"
    );
    assert!(game.player_mut::<Transform>().up().dot(Vec3::NEG_Y) > 0.999);
}

#[test]
fn a_pull_of_the_lever_is_pending_until_down_is_next_along_y() {
    let mut game = Game::at(3.0, -4.0, -2.0).drained();
    game.turn(Lever::Up).place(Vec3::new(4.2, 1.0, -1.3));
    game.idle(0.5).hold(
        Controls {
            interact: true,
            ..Controls::looking(Vec3::new(0.8, -0.6, 0.0))
        },
        0.5,
    );
    assert_eq!(
        (game.clockwork().lever, game.clockwork().axis),
        (Lever::Down, Lever::Up)
    );
    let clockwork = game.turn(Lever::Down).idle(0.1).clockwork();
    assert_eq!(
        (clockwork.stance.down, clockwork.next().down),
        (Face::PlusY, Face::MinusZ)
    );
}

#[test]
fn a_pull_before_the_first_turn_waits_until_the_entrance_is_blocked() {
    let mut game = Game::at(20.0, 0.0, -12.0).drained();
    game.0.world_mut().resource_mut::<Clockwork>().lever = Lever::Down;
    let clockwork = game.idle(37.0).clockwork();
    assert_eq!(
        (clockwork.stance.down, clockwork.axis),
        (Face::PlusX, Lever::Up)
    );
}

#[test]
fn one_who_hangs_from_flat_rungs_goes_hand_over_hand_until_they_let_go() {
    let is_long_and_high = |it: &&Rungs| {
        let [from, to] = it.ends;
        (to - from).y.abs() < 0.01 && from.distance(to) > 3.0 && from.y > -0.5 && it.out.y < 0.5
    };
    let runs: Vec<_> = DUNGEON
        .rungs
        .iter()
        .filter(is_long_and_high)
        .take(3)
        .collect();
    assert_eq!(runs.len(), 3);
    for &Rungs {
        ends: [from, to],
        out,
    } in runs
    {
        let (way, mut game) = ((to - from).normalize(), Game::at(0.0, 0.0, 0.0).drained());
        game.place(from + way * 0.6 + out * 0.6);
        game.player_mut::<Walker>().gait = Gait::Holding;
        let start = game.idle(0.2).middle();
        // As one does who looks a little down.
        let controls = Controls {
            stride: way,
            climb: -0.4,
            ..default()
        };
        let end = game.hold(controls, 1.0).middle();
        assert!(
            game.gait() == Gait::Holding && (end - start).dot(way) > 1.5,
            "{start} {end}"
        );
        let controls = Controls {
            climb: -1.0,
            ..default()
        };
        assert_eq!(game.hold(controls, 0.1).gait(), Gait::Falling);
    }
}

#[test]
fn a_prize_stays_on_offer_as_the_player_walks_up_to_it_and_not_once_they_turn_away() {
    let mut game = Game::at(0.0, 0.0, 0.0).drained();
    let mut tried = 0;
    for (index, (prize, _)) in DUNGEON.prizes.iter().enumerate() {
        for way in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
            let aim = (way * 2.0 - Vec3::Y * 0.5).normalize();
            // What is on offer, and whether anything hides the prize.
            let mut from = |metres: f32, aim: Vec3| {
                game.place(*prize.at - way * metres + Vec3::Y * 0.5);
                let eye = game.hold(Controls::looking(aim), STEP_SECONDS).middle() + Vec3::Y * EYE;
                let mut solids = SystemState::<Solids>::new(game.0.world_mut());
                let is_hidden = !solids.get(game.0.world()).unwrap().sees(eye, *prize.at);
                (*game.0.world().resource::<Focus>(), is_hidden)
            };
            let walk = [2.0, 1.5, 1.0, 0.6].map(|metres| from(metres, aim));
            // A lever that comes into the middle of the view is rightly offered instead.
            let is_plain =
                |&(focus, is_hidden): &(Focus, bool)| !is_hidden && focus != Focus::Lever;
            if walk[0].0 == Focus::Prize(index) && walk.iter().all(is_plain) {
                tried += 1;
                assert!(
                    walk.iter().all(|it| it.0 == walk[0].0),
                    "{index} {way} {walk:?}"
                );
                assert_ne!(from(1.0, -way).0, Focus::Prize(index));
            }
        }
    }
    assert!(tried >= 3, "{tried}");
}

#[test]
fn the_gecko_runs_on_the_sand_and_up_a_wall_and_back_and_never_under_it() {
    let mut game = Game::at(18.0, 0.0, -12.0);
    let controls = Controls {
        scout: true,
        ..default()
    };
    game.idle(1.5).hold(controls, 0.5);
    let mut run = |stride: Vec3, climb: f32, seconds: u8| {
        let heights = (0..seconds * 10).map(|_| {
            let controls = Controls {
                stride,
                climb,
                ..default()
            };
            game.hold(controls, 0.1).poses_of::<Gecko>()[0].translation
        });
        let path: Vec<_> = heights.collect();
        assert!(path.iter().all(|at| at.y > -1.4), "{path:?}");
        path[path.len() - 1]
    };
    let on_sand = run(Vec3::new(0.0, 0.0, -1.0), 0.0, 1);
    assert!(on_sand.y < -1.0 && on_sand.z < -14.0, "{on_sand}");
    let on_wall = run(Vec3::NEG_Z, 0.0, 2);
    assert!(on_wall.y > 0.5, "{on_wall}");
    let back = run(Vec3::Z, -1.0, 3);
    assert!(back.y < -1.0 && back.z > on_wall.z + 1.0, "{back}");
}

#[test]
fn a_fall_hurts_unless_sand_or_water_breaks_it() {
    let lost = |x, y, z| HEARTS - Game::at(x, y, z).idle(2.0).hearts();
    assert!(lost(-22.0, 0.0, -9.0) < 0.01, "3.4 m");
    assert!(lost(-22.0, 3.8, -9.0) > 1.0, "7.2 m");
    // Each fall is down the shaft over the sand or the well.
    assert!(lost(20.0, 9.0, -12.0) < 0.01, "onto sand");
    assert!(lost(21.6, 3.8, 13.6) < 0.3, "into the well");
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn sand_bears_the_player_and_buries_the_workshop_until_it_is_turned_off_it() {
    let mut game = Game::at(18.0, 0.0, -12.0);
    assert_eq!(game.idle(1.5).gait(), Gait::Standing);
    assert!((game.stride(Vec3::X, 0.8).middle().y - (-1.5 + 1.1)).abs() < 0.15);
    let buries_anvil = |game: &mut Game| {
        let world = game.0.world_mut();
        let mut pools = world.query::<&Pool>();
        pools
            .iter(world)
            .any(|matter| matter.fullness_at(world.resource(), Vec3::new(19.5, -3.3, -13.0)) > 0.5)
    };
    assert!(buries_anvil(&mut game));
    assert!(!buries_anvil(game.turn(Lever::Up).turn(Lever::Up)));
    assert_eq!(game.idle(5.0).gait(), Gait::Standing);
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn tadpoles_bite_a_swimmer_but_not_one_who_paddles_the_coracle_to_the_tunnel() {
    let flooded = expedition().beginning(
        Stance::OPENING.next(Lever::Up),
        Lever::Up,
        Vec3::new(21.0, 0.0, 12.0),
    );
    let mut game = Game(flooded.app());
    assert_eq!(game.idle(1.5).gait(), Gait::Swimming);
    assert!((0..20).any(|_| game.idle(1.0).hearts() < HEARTS));

    let mut game = Game(flooded.app());
    let raft = DUNGEON
        .movers
        .iter()
        .position(|mover| mover.fixing == Fixing::Mount(Mount::Raft));
    let deck = mover_poses(&mut game.0)[raft.unwrap()].translation;
    game.place(deck - Vec3::X * 1.6);
    assert_eq!(game.idle(1.0).gait(), Gait::Paddling);
    for goal in [Vec2::new(2.0, 12.0), Vec2::new(-4.0, 12.0)] {
        for _ in 0..20 {
            let way = (goal - game.middle().yz()).clamp_length_max(1.0);
            game.stride(Vec3::new(0.0, way.x, way.y), 0.5);
        }
        assert!(game.middle().yz().distance(goal) < 1.5, "{}", game.middle());
    }
    assert!(game.gait() == Gait::Paddling && game.hearts() >= HEARTS);
}

#[test]
fn a_swimmer_drags_the_water_along_and_is_not_carried_by_that_wake() {
    let start = Vec3::new(21.0, -3.0, 9.5);
    let flooded = expedition().beginning(Stance::OPENING.next(Lever::Up), Lever::Up, start);
    let mut game = Game(flooded.app());
    // Or the swimmer would pull up on to the coracle.
    rehearsal::keep_only(game.0.world_mut(), |pool, _| pool.is_some());
    // The turn has left a current, which must first die down.
    game.idle(20.0).place(start + Vec3::X);
    let from = game.stride(Vec3::Y, 0.25).middle();
    let to = game.stride(Vec3::Y, 2.0).middle();
    assert_eq!(game.gait(), Gait::Swimming);
    assert!(((to - from).y / 4.8 - 1.0).abs() < 0.07, "{from} {to}");
    let world = game.0.world_mut();
    let mut pools = world.query::<&Pool>();
    let flows = pools
        .iter(world)
        .map(|it| it.flow_at(world.resource(), to - Vec3::Y * 0.5));
    assert!(flows.sum::<Vec3>().y > 0.3);
}

#[test]
fn the_coracle_can_be_paddled_from_its_rim_and_on_water_that_has_gone_to_sleep() {
    let mut game = Game::at(20.0, -2.5, 10.85);
    assert_eq!(game.idle(0.6).gait(), Gait::Paddling);
    let before = game.idle(10.0).middle();
    let after = game.stride(Vec3::Z, 4.0).middle();
    assert!(after.z - before.z > 0.5, "{before} {after}");
}

#[test]
fn spikes_kill_and_death_returns_to_the_end_of_the_last_turn() {
    let mut game = Game::at(-20.0, -3.0, -10.0).drained();
    let (safe, before) = (
        game.turn(Lever::Up).idle(2.0).middle(),
        game.clockwork().seconds_to_turn(),
    );
    game.place(Vec3::new(23.0, 0.0, 0.0));
    assert!(game.idle(1.5).hearts() < HEARTS - 1.0);
    assert!((0..600).any(|_| game.idle(STEP_SECONDS).hearts() >= HEARTS));
    assert!(game.idle(0.5).middle().distance(safe) < 1.5);
    assert!(
        game.clockwork().stance.down == Face::PlusX && game.clockwork().seconds_to_turn() > before
    );
}

#[test]
fn one_who_is_shut_in_a_socket_can_go_back_to_before_it() {
    let mut game = Game::at(-20.0, -3.0, -10.0).drained();
    game.turn(Lever::Up)
        .idle(5.0)
        .place(Vec3::new(-20.2, -2.3, 1.75));
    assert!(DUNGEON.is_pen(game.turn(Lever::Up).idle(2.0).middle()));
    let middle = game
        .hold(
            Controls {
                go_back: true,
                ..default()
            },
            0.1,
        )
        .middle();
    assert!(!DUNGEON.is_pen(middle) && game.clockwork().turns == 1);
}

#[test]
fn a_body_that_a_sphere_has_rolled_into_is_crushed_before_it_can_come_out_beyond() {
    let mut game = Game::at(-20.0, 0.0, -3.5).drained();
    let deaths = |game: &Game| game.0.world().resource::<snapshot::Checkpoint>().deaths;
    assert_eq!(deaths(game.idle(1.0)), 0);
    // Between a sphere and the side of its socket.
    game.place(Vec3::new(-21.55, -2.15, 5.86));
    assert_eq!(deaths(game.idle(0.1)), 1);
}

#[test]
fn a_swimmer_who_begins_inside_the_coracle_pushes_it_aside() {
    let mut game = Game::at(19.75, -4.2, 11.75);
    let world = game.idle(2.0).0.world();
    assert_eq!(world.resource::<snapshot::Checkpoint>().deaths, 0);
}

#[test]
fn rolled_spheres_stop_the_player_but_the_gecko_gets_by_and_reads_what_they_hid() {
    let socket = Vec3::new(-20.55, -3.42, -1.75);
    let mut game = Game::at(-20.0, 0.0, -3.5).drained();
    let read = |game: &Game| game.0.world().resource::<DungeonInventory>().read.len();
    let aim = (socket - game.idle(1.0).middle()).normalize();
    assert_eq!(read(game.hold(Controls::looking(aim), 0.5)), 0);

    game.place(Vec3::new(-20.0, -3.0, -10.0));
    game.turn(Lever::Up)
        .idle(5.0)
        .place(Vec3::new(-19.9, -0.7, -7.4));
    for way in [Vec3::Z, Vec3::new(0.0, -0.7, 0.7), Vec3::Z] {
        let middle = game.stride(way, 5.0).middle();
        assert!(middle.z < -6.0, "{middle}");
    }
    game.hold(
        Controls {
            scout: true,
            ..default()
        },
        0.5,
    );
    let (body, read_before) = (game.middle(), read(&game));
    // Round the first sphere, over the kerb, across the next bay and into its socket.
    let corners = [
        [1.3, -6.5],
        [1.3, -4.0],
        [0.5, -4.0],
        [0.5, -2.9],
        [-1.3, -3.0],
    ];
    let corners = corners.map(|[y, z]| Vec3::new(-18.7, y, z));
    for goal in corners
        .into_iter()
        .chain([Vec3::new(-19.3, -2.4, -1.75), socket])
    {
        for _ in 0..40 {
            let aim = (goal - game.poses_of::<Gecko>()[0].translation).normalize();
            game.hold(
                Controls {
                    stride: aim.with_x(0.0),
                    climb: -aim.x,
                    ..Controls::looking(aim)
                },
                0.1,
            );
        }
    }
    let gecko = game.poses_of::<Gecko>()[0].translation;
    assert!(
        gecko.distance(socket) < 1.0 && read(&game) > read_before,
        "{gecko}"
    );
    assert!(game.middle().distance(body) < 0.1);
    assert!(
        game.hold(
            Controls {
                scout: true,
                ..default()
            },
            0.1
        )
        .poses_of::<Gecko>()
        .is_empty()
    );
}

#[test]
fn a_chain_is_pushed_aside_and_swings_back_to_hang_down() {
    let mut game = Game::at(-16.0, -3.4, -8.5).drained();
    let last = DUNGEON
        .movers
        .iter()
        .position(|mover| matches!(mover.fixing, Fixing::Link { rank: 9, .. }))
        .unwrap();
    let swung = |game: &mut Game| {
        mover_poses(&mut game.0)[last]
            .translation
            .distance(DUNGEON.movers[last].at)
    };
    assert!(
        (0..15)
            .map(|_| swung(game.stride(Vec3::NEG_Z, 0.1)))
            .fold(0.0, f32::max)
            > 0.4
    );
    assert!(swung(game.idle(15.0)) < 0.2);
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn two_witches_follow_aloft_and_flee_the_lantern() {
    let mut game = Game::at(-20.0, -3.0, -10.0).drained();
    assert!(game.idle(1.0).poses_of::<Witch>().is_empty());
    for _ in 0..4 {
        game.turn(Lever::Up);
    }
    game.place(Vec3::new(-14.0, -0.4, -12.0));
    let inward = Vec3::new(1.0, 0.0, 1.0).normalize();
    game.stride(Vec3::X, 0.5)
        .stride(inward, 4.5)
        .hold(Controls::looking(inward), 10.0);
    let (player, witches) = (game.middle(), game.poses_of::<Witch>());
    assert_eq!(witches.len(), 2);
    assert!(
        witches
            .iter()
            .all(|witch| witch.translation.distance(player) < 12.0 && witch.up().y < 0.5),
        "{witches:?}"
    );

    let witch = witches[0].translation;
    game.place(player.move_towards(witch, player.distance(witch) - 3.0));
    game.hold(Controls::looking((witch - player).normalize()), 1.0);
    assert!(game.poses_of::<Witch>()[0].translation.distance(witch) > 1.5);
}

#[test]
fn shutters_open_again_in_a_dungeon_that_has_no_sand_or_water() {
    let mut dry = Dungeon::built_in("clockwork");
    dry.fills.clear();
    let mut game = Game(Expedition::new(dry.into(), Settings::default()).app());
    game.turn(Lever::Up).idle(5.0);
    let shutters = game.0.world().resource::<shutters::Shutters>();
    assert!(!shutters.is_empty() && shutters.iter().all(|shutter| shutter.is_open));
}

#[test]
fn a_body_that_is_driven_at_an_edge_of_the_rock_does_not_sink_into_it() {
    use tumbletide_dungeon::stature::RADIUS;
    let mut game = Game(expedition().app()).drained();
    // The four sides of the well's mouth. Each body lies along its edge, and has no legs to save
    // it.
    for out in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        let along = out.cross(Vec3::Y);
        let lip = Vec3::new(20.0, -4.5, 12.0) + out * 2.25 + along * 1.2;
        for slant in [0.6, 1.0, 1.6] {
            let away = (Vec3::Y * slant - out).normalize();
            let mut body = game
                .0
                .world_mut()
                .spawn(walker::body(lip + away * 0.5, along));
            let body = body.remove::<Walker>().id();
            for _ in 0..20 {
                let mut body = game.0.world_mut().entity_mut(body);
                let gap = (lip - body.get::<Transform>().unwrap().translation).reject_from(along);
                assert!(gap.length() > RADIUS - 0.08, "{gap} from the lip at {lip}");
                body.insert(Velocity::linear(gap.normalize() * 3.0));
                game.0.update();
            }
            game.0.world_mut().despawn(body);
        }
    }
}
