//! Each zone's own ground, which the dock's room teaches.

use tumbletide_island::layout::{Footing, WALK_SPEED};

use super::*;

/// The player stands in the middle of a patch of that ground, in the dock's room.
fn standing_on(zone: Zone, kind: Footing) -> Game {
    let recipe = recipe(&[
        ("critter_factor", 0.0),
        ("challenge_share", 0.0),
        ("pattern_rate", 0.0),
    ])
    .elsewhere(zone, Difficulty::Normal);
    let found = (0..50).find_map(|seed| {
        let atlas = atlas(&recipe, seed);
        let site = atlas.site(atlas.dock.0)?;
        let (interior, navigation) = (&site.layout.interior, &site.layout.navigation);
        let is_inside = |at| {
            navigation.reaches(at)
                && interior
                    .underfoot_at(at)
                    .is_some_and(|it| it.1.kind == kind)
        };
        let mut middles = interior.underfoot.iter().map(|it| it.footprint.middle());
        let is_roomy = |&at: &Vec2| {
            Vec2::AXES
                .iter()
                .all(|&it| is_inside(at + it) && is_inside(at - it))
        };
        let at = site.to_world(middles.find(is_roomy)?);
        let mut game = Game::on(atlas.clone());
        game.place(at);
        Some(game)
    });
    found.unwrap()
}

fn speed(game: &mut Game, controls: Controls) -> f32 {
    game.run(0.1, controls);
    let before = game.at();
    game.step(controls);
    game.at().distance(before) / STEP_SECONDS
}

#[test]
fn every_island_teaches_its_zone_s_ground_where_no_critter_starts() {
    for &zone in Zone::ALL {
        for seed in 0..20 {
            let atlas = atlas(&Recipe::new(zone, Difficulty::Hard), seed);
            let site = atlas.site(atlas.dock.0).unwrap();
            let mut occupants = atlas.spawns(atlas.dock.0).map(|(_, it)| &it.occupant);
            assert!(!site.layout.interior.underfoot.is_empty(), "{zone} {seed}");
            assert!(!occupants.any(|it| matches!(it, Occupant::Critter(_))));
        }
    }
}

#[test]
fn vines_hold_a_walker_back_until_they_are_cut() {
    let mut game = standing_on(Zone::Jungle, Footing::Vines);
    assert!(speed(&mut game, heading(Vec2::X)) < 0.3 * WALK_SPEED);
    game.run(
        0.5,
        Controls {
            swing: true,
            ..default()
        },
    );
    game.run(0.5, default());
    assert!(speed(&mut game, heading(-Vec2::X)) > 0.9 * WALK_SPEED);
}

#[test]
fn the_quicksand_of_the_dock_s_room_spits_a_walker_out_unhurt() {
    let mut game = standing_on(Zone::Desert, Footing::Quicksand);
    let start = game.at();
    game.run(2.0, default());
    assert!(game.at().distance(start) < 0.2);
    game.run(1.0, default());
    assert!(game.at().distance(start) > 1.0 && game.is_unhurt());
}

#[test]
fn mud_allows_no_dodge_to_the_player_and_no_charge_to_a_boar() {
    let mut game = standing_on(Zone::Swamp, Footing::Mud);
    let start = game.at();
    assert!(
        speed(
            &mut game,
            Controls {
                dodge: true,
                ..heading(Vec2::X)
            }
        ) < 0.5 * WALK_SPEED
    );
    game.place(start + Vec2::X);
    game.add_critter("boar", start - Vec2::X);
    let mut mired_steps = 0;
    for _ in 0..180 {
        let before = game.of::<Position, Critter>()[0].now;
        game.step(default());
        let is_mired = game.of::<Walker, Critter>()[0].footing == Some(Footing::Mud);
        if is_mired && matches!(game.mind(), Some(Mind::Charging { .. })) {
            let moved = game.of::<Position, Critter>()[0].now.distance(before);
            assert!(moved < 0.5 * WALK_SPEED * STEP_SECONDS);
            mired_steps += 1;
        }
    }
    assert!(mired_steps > 0);
}

#[test]
fn a_walker_slides_on_over_ice_and_drifts_where_gravity_leans() {
    let mut game = standing_on(Zone::Glacier, Footing::Ice);
    game.run(0.3, heading(Vec2::X));
    assert!(speed(&mut game, default()) > 0.5);
    assert!(speed(&mut standing_on(Zone::Maelstrom, Footing::Lean), default()) > 2.0);
}
