//! Temporal dungeons in play.

use tumbletide_base::files::Name;
use tumbletide_dungeon::{
    plan::{DenizenKind, Effect, Era, Moment, PrizeKind},
    stature::EYE,
};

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

/// Stands by a point, on the side of its room's middle or, if it is there, beside that.
fn stand_by(game: &mut Game, at: Vec3) -> &mut Game {
    let dungeon = game.dungeon();
    let middle = dungeon.rooms[dungeon.room_at(at).unwrap().0].middle;
    let inward = (middle - at).with_y(0.0).normalize_or(Vec3::X);
    game.place((at + inward * 1.7).with_y(middle.y - 0.4));
    game.idle(0.2)
}

/// Presses at the first handle that does something.
fn work(game: &mut Game, is_meant: impl Fn(&Effect) -> bool) {
    let dungeon = game.dungeon();
    let handle = dungeon.handles.iter().find(|it| is_meant(&it.does));
    let at = *handle.unwrap().at;
    stand_by(game, at).press(at).idle(0.2);
}

fn look_at(game: &mut Game, at: Vec3) {
    let way = (at - stand_by(game, at).middle() - Vec3::Y * EYE).normalize();
    game.hold(Controls::looking(way), 0.2);
}

fn take(game: &mut Game, kind: PrizeKind) {
    let dungeon = game.dungeon();
    let at = *dungeon
        .prizes
        .iter()
        .find(|it| it.0.kind == kind)
        .unwrap()
        .0
        .at;
    stand_by(game, at).press(at);
}

fn sight_of(dungeon: &Dungeon, change: &str) -> Option<Vec3> {
    let sight = dungeon.sights.iter().find(|it| it.name.as_str() == change);
    sight.map(|it| *it.at)
}

/// Tries a change, and says whether it is then made.
fn makes(game: &mut Game, change: &str) -> bool {
    work(game, |does| *does == Effect::Change(Name::new(change)));
    game.dungeon().moment.changes.contains(change)
}

/// The first seed that has a change, with its way seen in the Ruin if `is_seen`.
fn game_with(change: &str, is_seen: bool) -> Game {
    let does = Effect::Change(Name::new(change));
    let mut designs = (0..).map(|seed| generated(seed, temporal()));
    let mut game = Game::of(
        designs
            .find(|it| it.handles().any(|it| it.does == does))
            .unwrap(),
    );
    if is_seen {
        travel(&mut game, Era::Aged);
        let sight = sight_of(&game.dungeon(), change).unwrap();
        look_at(&mut game, sight);
    }
    game
}

fn travel(game: &mut Game, era: Era) {
    work(game, |does| *does == Effect::Travel(era));
    assert_eq!(game.dungeon().moment.era, era);
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn the_bot_wins_temporal_dungeons() {
    // The second has a sight on the floor, where its trapdoor should be.
    assert_eq!([0, 10].map(|seed| loss(seed, temporal())), [None, None]);
}

#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_the_bot_wins_95_of_100_temporal_dungeons() {
    assert_wins_95_of_100(temporal());
}

#[test]
fn a_change_outlasts_journeys_and_deaths_and_the_clock_runs_on() {
    let mut game = game_with("turn-the-spring", true);
    let seconds = game.idle(3.0).0.world().resource::<Visit>().seconds();
    travel(&mut game, Era::Infant);
    let handles = game.dungeon().handles.len();
    assert!(makes(&mut game, "turn-the-spring"));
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
        (game.dungeon().moment.changes.len(), game.clockwork().turns),
        (1, 0)
    );
    assert!(game.0.world().resource::<Visit>().seconds() > seconds);
}

#[test]
fn a_deed_is_refused_until_its_way_is_seen_which_the_glass_does_from_any_era() {
    let mut game = game_with("shore-the-ceiling", false);
    let wind = |game: &mut Game, way| {
        game.hold(
            Controls {
                turn: Some(way),
                ..default()
            },
            0.1,
        );
        game.0.world().resource::<Glass>().0.clone()
    };
    assert!(!makes(&mut game, "shore-the-ceiling"));
    assert!(wind(&mut game, Way::Back).is_none());
    take(&mut game, PrizeKind::Glass);
    let ruin = wind(&mut game, Way::Back).unwrap();
    look_at(&mut game, sight_of(&ruin, "shore-the-ceiling").unwrap());
    assert!(makes(&mut game, "shore-the-ceiling"));
    let glass = game.0.world().resource::<Glass>();
    assert_eq!(glass.era(), Some(Era::Aged));
    assert!(sight_of(glass.or(&ruin), "shore-the-ceiling").is_none());
    assert!(wind(&mut game, Way::Onward).is_none());
}

#[test]
fn a_deed_is_refused_until_its_tool_is_brought() {
    let mut game = game_with("oil-the-hinges", true);
    travel(&mut game, Era::Child);
    assert!(!makes(&mut game, "oil-the-hinges"));
    for era in [Era::Infant, Era::Adult, Era::Aged] {
        travel(&mut game, era);
        if game
            .dungeon()
            .prizes
            .iter()
            .any(|it| it.0.kind == PrizeKind::Oil)
        {
            take(&mut game, PrizeKind::Oil);
        }
    }
    travel(&mut game, Era::Child);
    assert!(makes(&mut game, "oil-the-hinges"));
}

#[test]
fn the_dam_opens_one_way_and_bars_another_until_it_is_put_back() {
    let mut game = game_with("dam-the-stream", true);
    let room = game.dungeon().room_at(game.middle()).unwrap();
    let middle = game.dungeon().rooms[room.0].middle;
    let sights: Vec<_> = [false, true]
        .map(|is_made| {
            let changes = is_made
                .then(|| Name::new("dam-the-stream"))
                .into_iter()
                .collect();
            let moment = Moment {
                era: Era::Aged,
                changes,
            };
            let ruin = Dungeon::assemble_at(game.dungeon().design.clone(), moment).unwrap();
            sight_of(
                &ruin,
                ["dam-the-stream", "price-of-dam-the-stream"][usize::from(is_made)],
            )
            .unwrap()
        })
        .into();
    let passes = |game: &mut Game| -> Vec<bool> {
        let pass = |&sight: &Vec3| {
            let out = (sight - middle).normalize();
            stand_by(game, sight).stride(out, 2.0).middle().dot(out) > middle.dot(out) + 7.5
        };
        sights.iter().map(pass).collect()
    };
    assert_eq!(passes(&mut game), [false, true]);
    travel(&mut game, Era::Child);
    assert!(makes(&mut game, "dam-the-stream"));
    travel(&mut game, Era::Aged);
    assert_eq!(passes(&mut game), [true, false]);
    travel(&mut game, Era::Child);
    work(&mut game, |does| {
        *does == Effect::Undo(Name::new("dam-the-stream"))
    });
    travel(&mut game, Era::Aged);
    assert_eq!(passes(&mut game), [false, true]);
}

#[test]
fn a_hint_names_the_next_thing_to_do_with_its_room_and_era() {
    let mut game = game_with("dam-the-stream", false);
    let (dungeon, at) = (game.dungeon(), game.middle());
    let world = game.0.world();
    let progress = world
        .resource::<Timeline>()
        .progress(&dungeon, world.resource(), at);
    let steps = tumbletide_dungeon::verify::way_to_win(&dungeon.design, &progress);
    let hint = wording::advice_in_time(&dungeon, &steps).unwrap();
    assert!(
        hint.starts_with("See what bars the way on from the "),
        "{hint}"
    );
    let deed = steps
        .iter()
        .position(|step| step.text.contains("dam"))
        .unwrap();
    let hint = wording::advice_in_time(&dungeon, &steps[deed..]).unwrap();
    assert!(
        hint.starts_with("Move the dam") && hint.ends_with("in the Heyday."),
        "{hint}"
    );
}

#[test]
fn a_prize_stays_taken_and_the_door_leads_out_only_in_the_players_own_day() {
    let mut game = Game::of(generated(1, temporal()));
    travel(&mut game, Era::Aged);
    let dungeon = game.dungeon();
    let relic = dungeon
        .prizes
        .iter()
        .position(|(it, _)| Some(it.kind) == dungeon.design.layout.quest)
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
