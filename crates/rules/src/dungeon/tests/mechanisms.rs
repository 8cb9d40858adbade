//! Dungeons of mechanisms in play, and what each mechanism declares.

use std::panic::{AssertUnwindSafe, catch_unwind};

use tumbletide_dungeon::{
    generate::Difficulty,
    machine::Gate,
    plan::Orientation,
    reachability::rig_of,
    verify::{Act, prove, way_through},
};

use super::{
    generated::{assert_wins_95_of_100, loss},
    steps::try_steps,
    *,
};

fn of_rooms(rooms: usize) -> Brief {
    Brief {
        rooms: Some(rooms),
        ..Brief::default()
    }
}

/// Plays each kind of move that the mechanisms' declarations sum up.
fn try_mechanisms(is_tried: impl Fn(usize, &str) -> bool) {
    let mut failed = Vec::new();
    for (_, (name, mechanism)) in
        (KIT.all_mechanisms().enumerate()).filter(|(rank, it)| is_tried(*rank, it.0.as_str()))
    {
        let rig = Arc::new(rig_of(mechanism, Orientation::AS_DRAWN, Settings::default()).unwrap());
        let puzzle = Puzzle::of(&rig);
        print!("{name}: ");
        let steps = puzzle.main_steps();
        assert!(steps.len() >= 8);
        failed.extend(
            catch_unwind(AssertUnwindSafe(|| try_steps(&rig, &puzzle, &steps)))
                .err()
                .map(|_| name),
        );
    }
    assert!(failed.is_empty(), "{failed:?}");
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_sphere_and_its_chock_do_as_they_declare() {
    try_mechanisms(|_, name| name == "chock");
}

/// In two halves, which run side by side.
#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_half_of_the_mechanisms_do_as_they_declare() {
    try_mechanisms(|rank, _| rank % 2 == 0);
}

#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_the_other_mechanisms_do_as_they_declare() {
    try_mechanisms(|rank, _| rank % 2 == 1);
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn the_bot_wins_a_dungeon_of_mechanisms() {
    // In 30 it leaves one sluice open, and at once calls a turn by the next one's wheel. In 87 its
    // way lies down a hall that stands upright.
    let losses = [30, 87].map(|seed| loss(seed, Brief::default()));
    assert_eq!(losses, [None, None]);
}

#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_the_bot_wins_95_of_100_briskly() {
    assert!(assert_wins_95_of_100(Brief::default()) >= 1.5);
}

#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_the_bot_wins_a_hard_one_and_one_of_125_rooms() {
    let hard = Brief {
        difficulty: Difficulty::Hard,
        ..of_rooms(27)
    };
    assert_eq!([loss(0, hard), loss(0, of_rooms(125))], [None, None]);
}

#[test]
fn a_far_mechanism_is_not_simulated_and_is_found_as_it_declares() {
    let mut designs = (0..).map(|seed| generated(seed, of_rooms(27)));
    let far_one = |design: Design| {
        let mut all = design.layout.mechanisms.iter();
        let room = all
            .find(|it| it.mechanism.as_str() == "dune-chock")?
            .first_room;
        (design.layout.rooms[room].at.length() > 60.0).then_some((RoomId(room), design))
    };
    let (room, design) = designs.find_map(far_one).unwrap();
    let dungeon = Arc::new(Dungeon::assemble(design).unwrap());
    let track = (dungeon.machine.tracks.iter())
        .position(|it| dungeon.movers[it.mover].room == room)
        .unwrap();
    let fill = dungeon
        .fills
        .iter()
        .position(|it| it.0.0 == room.0 + 1)
        .unwrap();
    let look = |game: &mut Game| {
        let world = game.0.world_mut();
        let pools = world
            .query::<(&FillIndex, &Pool)>()
            .iter(world)
            .map(|it| (it.0.fill, it.1.is_empty()))
            .collect::<Vec<_>>();
        let mut movers = world.query::<(&Moving, &Transform)>();
        let sphere = movers
            .iter(world)
            .find(|it| it.0.0 == dungeon.machine.tracks[track].mover);
        (pools.contains(&(fill, true)), sphere.unwrap().1.translation)
    };
    let expedition = Expedition::new(dungeon.clone(), Settings::default());
    let mut game = Game(
        expedition
            .beginning_among_mechanisms(RoomId(0), Face::MinusY)
            .unwrap()
            .app(),
    );
    let ([home, out], entry) = (dungeon.machine.tracks[track].ends(), game.middle());
    for _ in 0..2 {
        game.hold(
            Controls {
                turn: Some(Way::Onward),
                ..default()
            },
            6.5,
        );
    }
    let (is_empty, sphere) = look(&mut game);
    assert!(is_empty && sphere.distance(home) < 0.1 && game.works().state.out.has(track));
    game.place(dungeon.rooms[room.0].middle);
    let (is_empty, sphere) = look(game.idle(0.1));
    assert!(!is_empty && sphere.distance(out) < 0.1);
    game.place(entry);
    assert!(look(game.idle(0.1)).0);

    // What was poured in it stays poured, while a sluice is worked elsewhere.
    let sluice = dungeon.machine.gates.iter().position(Gate::is_sluice);
    let mut works = game.0.world_mut().resource_mut::<Works>();
    works.state.lies[fill] = Some(room);
    works.state.sluices.set(sluice.unwrap(), true);
    assert_eq!(game.idle(1.0).works().state.lies[fill], Some(room));
}

#[test]
fn a_hint_names_the_next_deed_from_where_the_player_is() {
    let design = generated(0, Brief::default());
    let mut steps = prove(&design).unwrap().solution.into_iter();
    let deed = steps
        .find(|step| matches!(step.act, Act::Deed { .. }))
        .unwrap();
    let hint = |game: &mut Game| {
        let (dungeon, at) = (game.dungeon(), game.idle(0.2).middle());
        let standing = (game.works()).standing(
            &dungeon,
            dungeon.room_at(at).unwrap(),
            game.0.world().resource(),
        );
        wording::advice_among_mechanisms(&dungeon, &way_through(&dungeon.design, &standing))
            .unwrap()
    };
    let mut game = Game::of(design);
    assert_eq!(hint(&mut game), "Take the winding key, here.");
    let expedition = Expedition::new(game.dungeon(), Settings::default());
    let mut game = Game(
        expedition
            .beginning_among_mechanisms(deed.room, deed.stance.down)
            .unwrap()
            .app(),
    );
    assert_eq!(hint(&mut game), format!("{}, here.", deed.text));
}
