//! The winding key, the handles and the witches, in the Alchemist's dungeon.

use tumbletide_base::seed::Seed;
use tumbletide_dungeon::{
    machine::{Control, MachineState},
    plan::PrizeKind,
    stature::EYE,
};

use super::*;

const LIBRARY: Vec3 = Vec3::new(2.0, -3.4, -38.0);
const SAND_WHEEL: Vec3 = Vec3::new(-14.35, 0.0, 14.9);
const SAND_ROOM: RoomId = RoomId(4);
const SPIKE_ROOM: RoomId = RoomId(5);
const SAND: usize = 1;

/// As the player has just left it with the key, with the first floor down.
fn keyed() -> MachineState {
    let mut state = MachineState::as_drawn(&MACHINE).settled(&MACHINE, None);
    (state.has_key, state.has_turned) = (true, true);
    state
}

fn calling(way: Way) -> Controls {
    Controls {
        turn: Some(way),
        ..default()
    }
}

/// On the Sand Room's landing, with its sluice just opened.
fn at_open_sluice() -> Game {
    let mut game = Game::laid(&keyed(), Vec3::new(-15.5, -0.4, 15.2));
    game.idle(1.0).press(SAND_WHEEL);
    assert_ne!(game.works().state.sluices, default());
    game
}

#[test]
fn nobody_can_call_a_turn_or_work_a_handle_without_the_key() {
    let mut game = Game(machine().app()).drained();
    game.place(Vec3::new(3.4, -3.4, -38.0));
    assert!(
        game.hold(calling(Way::Onward), 1.0)
            .clockwork()
            .is_resting()
    );
    game.press(Vec3::new(4.1, -1.5, -38.0));
    let Focus::Control(control) = *game.0.world().resource() else {
        panic!("the pin is in reach");
    };
    assert!(
        wording::of_control(&MACHINE, game.works(), control)
            .unwrap_err()
            .contains("socket")
    );
    assert!(!game.works().state.is_thrown(control));
}

#[test]
fn the_key_stops_the_clock_unless_a_setting_keeps_it_running() {
    for keep_clock in [false, true] {
        let mut game = Game::laid(&keyed(), LIBRARY).drained();
        game.0.world_mut().resource_mut::<Settings>().keep_clock = keep_clock;
        game.hold(
            Controls {
                wait: true,
                ..default()
            },
            2.0,
        );
        assert_eq!(game.clockwork().is_resting(), !keep_clock);
    }
}

#[test]
fn a_called_turn_starts_at_once_goes_either_way_and_lets_the_player_straight_down() {
    for (way, down) in [(Way::Onward, Face::PlusX), (Way::Back, Face::MinusX)] {
        let start = Vec3::new(0.0, -3.4, -52.5);
        let mut game = Game::laid(&keyed(), start).drained();
        assert!(
            !game
                .idle(0.3)
                .hold(calling(way), STEP_SECONDS)
                .clockwork()
                .is_resting()
        );
        let pushing = Controls {
            stride: Vec3::Z,
            ..default()
        };
        assert!(game.hold(pushing, 4.0).middle().distance(start) < 0.1);
        assert_eq!(game.idle(2.1).clockwork().stance.down, down);
        let landed = game.idle(2.0).middle();
        assert!(
            landed.distance(start + down.vector() * 3.4) < 0.4,
            "{landed}"
        );
        assert!(game.hearts() >= HEARTS);
    }
}

#[test]
fn a_call_as_a_turn_ends_is_kept_and_one_early_in_it_is_not() {
    for (seconds, down) in [(1.0, Face::PlusX), (5.5, Face::PlusY)] {
        let mut game = Game::laid(&keyed(), Vec3::new(0.0, -3.4, -52.5)).drained();
        game.idle(0.3).hold(calling(Way::Onward), seconds);
        let clockwork = game.hold(calling(Way::Onward), 8.0).clockwork();
        assert!(clockwork.is_resting() && clockwork.stance.down == down);
    }
}

#[test]
fn a_handle_says_when_it_is_too_far_and_needs_no_aim_when_it_is_near() {
    let focus_from = |x: f32, radians_off: f32| {
        let mut game = Game::laid(&keyed(), Vec3::new(x, -3.4, -38.0)).drained();
        let eye = game.idle(0.3).middle() + Vec3::Y * EYE;
        let to_pin = (Vec3::new(4.1, -1.5, -38.0) - eye).normalize();
        let aside = to_pin * radians_off.cos() + Vec3::Z * radians_off.sin();
        game.hold(Controls::looking(aside), 0.1);
        *game.0.world().resource::<Focus>()
    };
    assert_eq!(focus_from(0.5, 0.0), Focus::OutOfReach("pin"));
    assert!(matches!(focus_from(3.4, 1.1), Focus::Control(_)));
    assert!(!matches!(focus_from(3.4, 2.5), Focus::Control(_)));
}

#[test]
fn with_the_key_the_longest_fall_does_no_harm() {
    let mut game = Game::laid(&keyed(), Vec3::new(2.7, 8.0, 0.0)).drained();
    let least = (0..40)
        .map(|_| game.idle(0.1).hearts())
        .fold(HEARTS, f32::min);
    assert!(game.middle().y < -7.0 && least >= HEARTS);
}

#[test]
fn the_key_holds_on_until_the_plaque_below_has_fallen() {
    let state = MachineState {
        down: Face::PlusY,
        ..keyed()
    }
    .settled(&MACHINE, None);
    let mut game = Game::laid(&state, Vec3::new(-3.0, -2.6, -37.0)).drained();
    game.idle(0.5).hold(calling(Way::Onward), 13.0);
    assert_eq!(game.clockwork().stance.down, Face::MinusX);
    assert!(!game.works().is_mover_due(&MACHINE) && game.hearts() >= HEARTS);
    assert_eq!(game.gait(), Gait::Standing);
}

#[test]
fn a_turn_that_is_called_in_the_millstones_way_first_draws_the_player_clear() {
    let mut game = Game::laid(&keyed(), Vec3::new(0.0, -0.4, -60.5)).drained();
    game.idle(0.3).hold(calling(Way::Onward), 10.0);
    assert!(game.works().state.out.has(0) && game.deaths() == 0);
    assert!((game.middle().z + 60.5).abs() > 0.6);
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_turn_pours_the_sand_through_an_open_sluice_and_one_key_takes_it_back() {
    let mut game = at_open_sluice();
    assert_eq!(
        game.hold(calling(Way::Onward), 10.0).works().state.lies[SAND],
        Some(SPIKE_ROOM)
    );
    (game.0.world_mut().resource_mut::<DungeonInventory>().prizes).insert(PrizeKind::Elixir);

    let undo = Controls {
        undo: true,
        ..default()
    };
    assert_eq!(game.hold(undo, 1.0).clockwork().stance.down, Face::MinusY);
    assert_eq!(
        (game.works().state.lies[SAND], game.deaths()),
        (Some(SAND_ROOM), 0)
    );
    assert!(
        game.works().sunk().has(0),
        "the sand weighs on its plate again"
    );
    assert!((game.0.world().resource::<DungeonInventory>().prizes).contains(&PrizeKind::Elixir));
    assert_eq!(
        game.hold(undo, 0.1).clockwork().turns,
        1,
        "there is no earlier turn to take back"
    );
}

#[test]
fn the_witches_shut_a_sluice_that_is_left_in_the_dark_and_no_other() {
    let mut game = at_open_sluice();
    assert_ne!(game.idle(3.0).works().state.sluices, default());
    game.place(Vec3::new(-15.5, -0.4, 3.0));
    assert_eq!(game.idle(3.0).works().state.sluices, default());
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_save_keeps_the_key_the_handles_and_the_room_that_the_sand_is_in() {
    let mut game = at_open_sluice();
    let state = game
        .hold(calling(Way::Onward), 10.0)
        .hold(calling(Way::Back), 8.0)
        .works()
        .state;
    let foothold = serde_json::to_string(&Foothold::of(game.0.world_mut()).unwrap()).unwrap();
    let foothold: Foothold = serde_json::from_str(&foothold).unwrap();
    assert!(foothold.suits(&MACHINE) && !foothold.suits(&DUNGEON));
    let mut saved = machine();
    saved.inventory = game.0.world().resource::<DungeonInventory>().clone();
    saved.foothold = Some(foothold.into());
    let mut resumed = Game(saved.app());
    assert_eq!(resumed.idle(2.0).works().state, state);
    assert!(state.lies[SAND] == Some(SPIKE_ROOM) && !resumed.works().sunk().has(0));
}

#[test]
fn each_shut_gate_says_why_and_none_gives_the_secret_away() {
    let mut game = Game(machine().app()).drained();
    let gates = 0..MACHINE.machine.gates.len();
    assert!(
        gates.clone().all(
            |gate| !wording::of_gate(&MACHINE, game.idle(0.0).works(), gate).contains("is down")
        )
    );

    let upturned = MachineState {
        down: Face::PlusZ,
        ..keyed()
    };
    let mut game = Game::laid(&upturned, Vec3::new(0.0, 0.0, 12.4)).drained();
    game.hold(Controls::looking(Vec3::Z), 0.5);
    let Focus::Gate(index) = *game.0.world().resource() else {
        panic!("the player stands on a shut gate");
    };
    assert_eq!(
        wording::of_gate(&MACHINE, game.works(), index),
        "It opens when the Hill floor, the Star ceiling, the Moon wall or the Sun wall is down."
    );
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_hint_gives_the_proofs_next_step() {
    let advice = |state, at| wording::advice(&MACHINE, PUZZLE.plan(state, at, [false; 2])).unwrap();
    assert_eq!(advice(keyed(), LIBRARY), "Here, turn the Sun wall down.");
    assert_eq!(
        advice(keyed(), Vec3::new(0.0, -0.4, -63.0))
            .split(' ')
            .next_back(),
        Some("down.")
    );
    let turned = MachineState {
        down: Face::PlusX,
        ..keyed()
    }
    .settled(&MACHINE, None);
    assert_eq!(
        advice(turned, Vec3::new(3.4, 0.0, -52.5)),
        "Go to the Brass Library, and pin the great plaque."
    );
    assert!(turned.worked(&MACHINE.machine, Control::Catch(1)).is_ok());
}

#[test]
fn a_swimmer_pulls_up_out_of_the_water_by_swimming_at_the_ledge() {
    let mut flooded = keyed();
    flooded.lies[3] = Some(RoomId(8));
    let mut game = Game::laid(&flooded, Vec3::new(19.0, -2.0, 0.0));
    assert_eq!(game.idle(1.0).gait(), Gait::Swimming);
    let end = game.stride(Vec3::X, 2.0).middle();
    assert!(end.x > 21.5 && game.gait() == Gait::Standing, "{end}");
}

#[test]
fn a_jump_at_a_ledge_pulls_up_on_to_it_but_no_jump_reaches_a_high_door() {
    let leap = |from: Vec3, way: Vec3| {
        let mut game = Game::laid(&keyed(), from).drained();
        let controls = Controls {
            stride: way,
            jump: true,
            ..default()
        };
        game.idle(0.8).hold(controls, 1.0).idle(1.0).middle().y - from.y
    };
    // The side of the library's stair, where it is 2.5 m high, and the Spike Room's far wall.
    assert!(leap(Vec3::new(-0.9, -3.4, -41.25), Vec3::NEG_X) > 2.4);
    assert!(leap(Vec3::new(0.0, -3.4, 23.6), Vec3::Z) < 0.1);
}

/// Random keys, with turns, from a state that is drawn at random. Then the bot must find a win.
fn stumble(seed: u64) {
    let mut stream = Seed::from(seed).stream("keys");
    let (state, middle) = PUZZLE.foothold(|_, _| true, Some(&mut stream)).unwrap();
    let mut game = Game::laid(&state, middle);
    for _ in 0..90 {
        let mut keys = super::random_keys::any_keys(&mut stream, game.clockwork().frame());
        keys.turn = stream
            .pick(&[Way::Onward, Way::Back])
            .copied()
            .filter(|_| stream.chance(0.2));
        (keys.undo, keys.scout, keys.go_back) = (stream.chance(0.02), false, false);
        let at = game.hold(keys, 0.7).middle();
        assert!(
            MACHINE.room_at(at).is_some(),
            "seed {seed}: out of the world at {at}"
        );
    }
    let (at, stumbled) = (game.middle(), game.deaths());
    game.0.insert_resource(Bot::operating(PUZZLE.clone()));
    let report = crate::play_out(&mut game.0);
    println!(
        "seed {seed}: {stumbled} deaths, and from {at:.1}, {report:?} at {:.1}",
        game.middle()
    );
    assert_eq!(
        (report.outcome, report.tally.deaths),
        (crate::Outcome::Won, Some(stumbled)),
        "seed {seed}"
    );
}

#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_the_bot_wins_after_a_minute_of_random_keys_from_any_state() {
    let failures = (0..12).filter(|&seed| std::panic::catch_unwind(|| stumble(seed)).is_err());
    assert_eq!(failures.count(), 0);
}
