//! Temporal dungeons in play.

use tumbletide_dungeon::plan::{DenizenKind, Effect, Era, PrizeKind};

use super::{
    generated::{assert_wins_95_of_100, loss},
    *,
};
use crate::Visit;

fn temporal() -> Brief {
    Brief {
        temporal: true,
        ..Brief::default()
    }
}

/// Stands by the first handle that does something, and works it.
fn work(game: &mut Game, is_meant: impl Fn(&Effect) -> bool) {
    let dungeon = game.dungeon();
    let at = *dungeon
        .handles
        .iter()
        .find(|handle| is_meant(&handle.does))
        .unwrap()
        .at;
    let middle = dungeon.rooms[dungeon.room_at(at).unwrap().0].middle;
    game.place(at.move_towards(middle, 1.0).with_y(middle.y - 0.4));
    game.idle(0.2).press(at).idle(0.2);
}

fn travel(game: &mut Game, era: Era) {
    work(game, |does| *does == Effect::Travel(era));
    assert_eq!(game.dungeon().moment.era, era);
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn the_bot_wins_temporal_dungeons() {
    assert_eq!([0, 1].map(|seed| loss(seed, temporal())), [None, None]);
}

#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_the_bot_wins_95_of_100_temporal_dungeons() {
    assert_wins_95_of_100(temporal());
}

#[test]
fn a_change_outlasts_journeys_and_deaths_and_the_clock_runs_on() {
    let mut game = Game::of(generated(1, temporal()));
    let seconds = game.idle(30.0).0.world().resource::<Visit>().seconds();
    travel(&mut game, Era::Infant);
    let handles = game.dungeon().handles.len();
    work(&mut game, |does| matches!(does, Effect::Change(_)));
    assert_eq!(game.dungeon().handles.len(), handles - 1);
    travel(&mut game, Era::Aged);
    let at_portal = game.middle();
    game.stride(Vec3::NEG_Z, 1.0).hold(
        Controls {
            go_back: true,
            ..default()
        },
        0.5,
    );
    assert!(game.middle().distance(at_portal) < 0.3);
    assert_eq!(
        (game.dungeon().moment.changes.len(), game.mechanism().turns),
        (1, 0)
    );
    assert!(game.0.world().resource::<Visit>().seconds() > seconds);
}

#[test]
fn a_prize_stays_taken_and_the_door_leads_out_only_in_the_players_own_day() {
    let mut game = Game::of(generated(1, temporal()));
    travel(&mut game, Era::Aged);
    let dungeon = game.dungeon();
    let relic = dungeon
        .prizes
        .iter()
        .position(|(it, _)| it.kind != PrizeKind::Treasure)
        .unwrap();
    let at = *dungeon.prizes[relic].0.at;
    game.place(at + (dungeon.rooms[dungeon.room_at(at).unwrap().0].middle - at).with_y(0.0) * 0.3);
    game.idle(0.2).press(at);
    travel(&mut game, Era::Child);
    travel(&mut game, Era::Aged);
    assert!(
        game.0
            .world()
            .resource::<DungeonInventory>()
            .taken
            .contains(&relic)
    );
    let wins = |game: &mut Game| {
        game.place(dungeon.start());
        game.idle(0.2)
            .0
            .world()
            .resource::<Visit>()
            .outcome
            .is_some()
    };
    assert!(!wins(&mut game));
    travel(&mut game, Era::Adult);
    assert!(wins(&mut game));
}

#[test]
fn a_bandit_chases_and_strikes_but_keeps_to_his_room() {
    let mut game = Game::of(generated(1, temporal()));
    let dungeon = game.dungeon();
    let (room, _) = dungeon
        .denizens
        .iter()
        .find(|(_, it)| it.kind == DenizenKind::Bandit)
        .unwrap();
    game.place(dungeon.rooms[room.0].middle + Vec3::new(2.2, -0.4, -2.0));
    assert!(game.idle(3.0).hearts() < HEARTS);
    game.place(dungeon.start());
    let poses = game.idle(3.0).poses_of::<Dweller>();
    assert!(
        poses
            .iter()
            .any(|pose| dungeon.room_at(pose.translation + Vec3::Y) == Some(*room))
    );
}
