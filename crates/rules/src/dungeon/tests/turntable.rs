//! The referee's model, and the key that goes with it.

use tumbletide_base::files::Number;
use tumbletide_dungeon::{Face, RoomId, reachability::Passage};

use super::*;
use crate::dungeon::turntable::{Order, Pace, Turntable};

fn room(title: &str) -> RoomId {
    RoomId(
        DUNGEON
            .rooms
            .iter()
            .position(|room| room.title == title)
            .unwrap(),
    )
}

/// Gives the turntable an order, and returns how many steps it hurried through.
fn hurry(turntable: &mut Turntable, order: Order) -> usize {
    turntable.obey(order);
    std::iter::repeat_with(|| turntable.step())
        .take_while(|&pace| pace == Pace::AtOnce)
        .count()
}

#[test]
fn a_scrub_runs_the_physics_forwards_and_shows_the_same_moment_again_on_the_way_back() {
    let mut turntable = Turntable::new(expedition());
    let mut at = |share| {
        (
            hurry(&mut turntable, Order::Scrub(share)),
            turntable.showing().moment,
        )
    };
    let ((_, early), (forwards, late), (backwards, again)) = (at(0.3), at(0.6), at(0.3));
    assert!((early.share - 0.3).abs() < 0.01 && forwards > 200 && backwards == 0);
    assert!(late.movers != early.movers && late.pools[1].positions != early.pools[1].positions);
    assert!(again.movers == early.movers && again.pools[1].positions == early.pools[1].positions);
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_jump_goes_through_the_turns_once_and_is_instant_after_that() {
    let mut turntable = Turntable::new(expedition());
    let first = Stance::OPENING.next(Lever::Down);
    for (stance, is_known) in [
        (first.next(Lever::Down), false),
        (Stance::OPENING, true),
        (first, true),
    ] {
        assert_eq!(
            hurry(&mut turntable, Order::Jump(stance)) == 0,
            is_known,
            "{stance}"
        );
        assert_eq!(turntable.showing().moment.clockwork.stance, stance);
    }
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn the_settings_change_how_much_matter_there_is_and_how_steeply_sand_lies() {
    let after_a_turn = |settings: Settings| {
        let mut app = Expedition::new(DUNGEON.clone(), settings).empty_app();
        turn(&mut app, Lever::Up);
        run_for(&mut app, 3.0);
        let world = app.world_mut();
        let mut pools = world.query::<(&FillIndex, &Pool)>();
        let pools = pools
            .iter(world)
            .sort_by_key::<&FillIndex, _>(|pool| pool.fill);
        pools
            .map(|(_, matter)| matter.points(world.resource()).collect())
            .collect::<Vec<Vec<Vec3>>>()
    };
    let usual = after_a_turn(Settings::default());
    let other = after_a_turn(Settings {
        friction_percent: Number(10.0),
        sand_percent: Number(150.0),
        water_percent: Number(50.0),
        ..default()
    });
    let shares: Vec<_> = usual
        .iter()
        .zip(&other)
        .map(|(usual, other)| (other.len() as f32 / usual.len() as f32 * 100.0).round() as u32)
        .collect();
    assert_eq!(shares, [100, 150, 50]);
    assert!(
        other[1]
            .iter()
            .all(|&point| DUNGEON.room_at(point) == Some(room("Sand Room")))
    );
    // Down is now +x, and a heap leans towards the old floor.
    let lean = |sand: &[Vec3]| -sand.iter().map(|point| point.y).sum::<f32>() / sand.len() as f32;
    assert!(
        lean(&usual[1]) > 0.8 && lean(&other[1]) < 0.3,
        "{} {}",
        lean(&usual[1]),
        lean(&other[1])
    );
}

#[test]
fn the_key_gives_each_room_its_ways_and_says_when_they_are_open() {
    let passage = |from: &str, to: Option<&str>, downs: &[Lever]| {
        let stance = downs
            .iter()
            .fold(Stance::OPENING, |stance, &lever| stance.next(lever));
        let exit = DUNGEON
            .exits_of(room(from))
            .into_iter()
            .find(|exit| exit.to == to.map(room))
            .unwrap();
        (
            exit.faces.clone(),
            REACHABILITY.passage(&DUNGEON, stance, room(from), &exit),
        )
    };
    let (up, down) = (Lever::Up, Lever::Down);
    assert_eq!(
        passage("Entry", None, &[]),
        (vec![Face::MinusZ], Passage::Open)
    );
    assert_eq!(passage("Entry", None, &[up]).1, Passage::Barred);
    assert_eq!(
        passage("Sand Room", Some("Bedchamber"), &[up, up]),
        (vec![Face::PlusY], Passage::Shuttered)
    );
    assert_eq!(
        passage("Mixing Chamber", Some("Well Room"), &[]),
        (vec![Face::PlusX, Face::PlusZ], Passage::Open)
    );
    assert_eq!(
        passage("Mixing Chamber", Some("Component Library"), &[]).1,
        Passage::Barred
    );
    assert!(matches!(
        passage("Mixing Chamber", Some("Component Library"), &[down; 3]).1,
        Passage::Open | Passage::Drop
    ));
    assert_eq!(DUNGEON.exits_of(room("Mixing Chamber")).len(), 5);
}
