use tumbletide_base::files::Number;
use tumbletide_dungeon::plan::WandererKind;

use super::*;

/// A game with the player by the berth of a wanderer's first stop, just as it sinks there.
fn meeting(kind: WandererKind) -> Game {
    let brief = Brief {
        rooms: Some(40),
        gates_percent: Number(0.0),
        wanderers_percent: Number(100.0),
        matter_percent: Number(0.0),
        ..Brief::default()
    };
    let is_apt = |design: &Design| {
        design
            .layout
            .wanderers
            .first()
            .is_some_and(|it| it.kind == kind)
    };
    let mut game = Game::of(
        (0..100)
            .map(|seed| generated(seed, brief))
            .find(is_apt)
            .unwrap(),
    );
    game.place(*game.dungeon().design.layout.wanderers[0].route[0] + Vec3::new(-2.6, -3.4, -3.9));
    game
}

fn wanderer(game: &Game) -> Vec3 {
    let rounds = game.0.world().resource::<Rounds>();
    rounds.all(&game.dungeon(), Vec3::Y).next().unwrap().1.at
}

/// Runs until the wanderer has reached its second stop, with no turn, and checks the player's room.
fn assert_is_carried(game: &mut Game, is_carried: bool) {
    let timetable = game.dungeon().design.layout.wanderers[0].clone();
    let seconds = timetable.stop_seconds.0 * 1.4 + timetable.leg_seconds.0;
    while game.0.world().resource::<Rounds>().seconds < seconds {
        *game.0.world_mut().resource_mut::<Clockwork>() = Clockwork::default();
        game.idle(0.5);
    }
    let stop = *timetable.route[usize::from(is_carried)];
    assert_eq!(
        game.dungeon().room_at(game.middle()),
        game.dungeon().room_at(stop)
    );
    assert!(game.hearts() >= HEARTS && game.0.world().resource::<Rounds>().ride.is_none());
}

#[test]
fn a_cage_carries_off_whoever_it_touches_and_a_tram_only_whoever_boards() {
    assert_is_carried(&mut meeting(WandererKind::Cage), true);
    assert_is_carried(&mut meeting(WandererKind::Tram), false);
    let mut game = meeting(WandererKind::Tram);
    let tram = wanderer(game.idle(5.0));
    assert_is_carried(game.press(tram), true);
}

#[test]
fn a_grinder_spares_a_floor_and_hurts_in_a_hall() {
    let mut game = meeting(WandererKind::Grinder);
    assert!(game.idle(5.0).hearts() >= HEARTS);
    let timetable = game.dungeon().design.layout.wanderers[0].clone();
    game.0.world_mut().resource_mut::<Rounds>().seconds =
        timetable.stop_seconds.0 + timetable.leg_seconds.0 / 2.0;
    game.place(timetable.route[0].midpoint(*timetable.route[1]));
    assert!(game.idle(0.2).hearts() < HEARTS);
}

#[test]
fn a_fountain_heals_far_faster_than_time_does() {
    let [fountain, lamp] = [WandererKind::Fountain, WandererKind::Lamp].map(|kind| {
        let mut game = meeting(kind);
        game.idle(4.0).player_mut::<Health>().left = 1.0;
        game.idle(2.0).hearts()
    });
    assert!(fountain > 4.5 && lamp < 1.5, "{fountain} and {lamp}");
}

#[test]
fn hidden_runes_show_only_while_the_lamp_is_near() {
    let game = meeting(WandererKind::Lamp);
    let dungeon = game.dungeon();
    let hidden: Vec<_> = dungeon
        .inscriptions
        .iter()
        .filter(|(words, _)| words.hidden)
        .collect();
    assert!(hidden.len() >= 2);
    for (words, _) in hidden {
        let is_shown = |second: u8| {
            let mut rounds = Rounds::default();
            rounds.seconds = f32::from(second);
            rounds.reveals(&dungeon, Vec3::Y, *words.at)
        };
        assert!((0..60).any(is_shown) && !(0..60).all(is_shown));
    }
}
