//! The proof, and the bot that plans on it.

use std::ops::ControlFlow;

use tumbletide_assets::Assets;
use tumbletide_base::files::TextFile;
use tumbletide_dungeon::{
    Design,
    plan::PrizeKind,
    reachability::{Deed, State},
};

use super::*;
use crate::{Outcome, Visit};

#[test]
fn the_quest_can_be_finished_from_every_place_and_state() {
    let traps: Vec<_> = REACHABILITY
        .traps(&DUNGEON)
        .map(|trap| trap.to_string())
        .collect();
    assert!(traps.is_empty(), "{}", traps.join("\n"));
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn without_the_lever_inside_it_the_library_is_found_to_be_a_trap() {
    let mut record = serde_json::to_value(&DUNGEON.design).unwrap();
    record["plans"]["component-library"]["levers"] = serde_json::json!([]);
    let file = TextFile::decode("cruel.json", record.to_string().into()).unwrap();
    let dungeon =
        Arc::new(Dungeon::assemble(Design::read(&file, &Assets::built_in()).unwrap()).unwrap());
    let traps: Vec<_> = reachability(&dungeon)
        .traps(&dungeon)
        .map(|trap| trap.to_string())
        .collect();
    assert!(
        traps
            .iter()
            .any(|trap| trap.contains("Component Library") && trap.contains("lever is up"))
    );
}

#[test]
fn the_root_needs_the_second_axis_and_either_prize_can_come_first() {
    let start = REACHABILITY.stances[0]
        .spots
        .iter()
        .find(|spot| spot.at.distance(DUNGEON.start()) < 1.0)
        .unwrap();
    let start = State {
        stance: 0,
        place: start.place,
        lever: Lever::Up,
        holds: [false; 2],
    };
    // All that can be reached by sure edges, with or without pulling the lever.
    let reach = |may_pull: bool| -> Vec<State> {
        let onward = |&state: &State| -> Vec<State> {
            let edges = REACHABILITY.edges[state.stance][state.place].iter();
            let edges = edges.filter(|edge| may_pull || !matches!(edge.deed, Deed::Pull(_)));
            edges
                .map(|edge| REACHABILITY.after(state, edge))
                .filter(|ends| ends.len() == 1)
                .flatten()
                .collect()
        };
        pathfinding::prelude::bfs_reach(start, onward).collect()
    };
    assert_eq!(
        DUNGEON.design.layout.quest(),
        [PrizeKind::Root, PrizeKind::Powders]
    );
    assert!(reach(false).iter().all(|state| !state.holds[0]));
    let states = reach(true);
    assert!(
        [[true, false], [false, true]]
            .iter()
            .all(|holds| states.iter().any(|state| state.holds == *holds))
    );
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn the_bot_wins_with_the_full_physics_and_turns_on_both_axes() {
    let mut app = expedition().app();
    app.insert_resource(Bot::new(REACHABILITY.clone()));
    let mut downs = Vec::new();
    let report = loop {
        app.update();
        downs.push(app.world().resource::<Clockwork>().stance.down);
        if let Some(report) = app.world().resource::<Visit>().report() {
            break report;
        }
    };
    assert_eq!(
        (report.outcome, report.tally.deaths),
        (Outcome::Won, Some(0))
    );
    assert!(downs.contains(&Face::PlusX) || downs.contains(&Face::MinusX));
    assert!(downs.contains(&Face::MinusZ));
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_run_repeats_exactly_whatever_else_the_app_holds() {
    #[derive(Component)]
    struct Bystander<const KIND: u8>;

    // Each new kind of entity can change the order of every query.
    let run = |kinds: u8| {
        let mut app = crate::headless_app();
        for kind in 1..=kinds {
            let mut entity = app.world_mut().spawn_empty();
            if kind & 1 > 0 {
                entity.insert(Bystander::<0>);
            }
            if kind & 2 > 0 {
                entity.insert(Bystander::<1>);
            }
            if kind & 4 > 0 {
                entity.insert(Bystander::<2>);
            }
        }
        expedition().begin(app.world_mut());
        turn(&mut app, Lever::Up);
        run_for(&mut app, 2.0);
        let world = app.world_mut();
        let player = *world
            .query_filtered::<&Transform, With<Player>>()
            .single(world)
            .unwrap();
        (player, mover_poses(&mut app))
    };
    let alone = run(0);
    for kinds in [1, 3, 7] {
        assert!(run(kinds) == alone, "with {kinds} other kinds of entity");
    }
}

#[test]
fn mapping_that_is_called_off_goes_no_further() {
    let mut shares = Vec::new();
    let map = bevy::tasks::block_on(watched_reachability(&DUNGEON, async |done| {
        shares.push(done);
        if done > 0.0 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }));
    shares.dedup();
    assert!(map.is_none() && shares.len() == 2);
}
