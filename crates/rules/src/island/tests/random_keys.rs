//! A player who presses keys at random.

use std::f32::consts::FRAC_PI_4;

use tumbletide_base::seed::Stream;
use tumbletide_island::{Crossing, Hop, Move};

use super::*;

const SPELL_SECONDS: u32 = 30;
/// The controller may leave a walker this far into a wall.
const SLACK_METRES: f32 = 0.1;

/// Each spell is on a new island. Random keys get nowhere far, so most begin beside a locked door,
/// or at the wrong end of a passage.
fn press_keys(seconds: u32) {
    let (mut crossings, mut steps_at_locked_doors) = (0, 0);
    for seed in 0..u64::from(seconds / SPELL_SECONDS) {
        let mut stream = Seed::from(seed).stream("keys");
        let zone = *stream.pick(Zone::ALL).unwrap();
        let recipe =
            recipe(&[("damage", 0.0), ("critter_factor", 3.0)]).elsewhere(zone, Difficulty::Normal);
        let mut game = Game::on(atlas(&recipe, seed));
        let mut inventory = game.app.world_mut().resource_mut::<IslandInventory>();
        (inventory.upgrades).extend(Move::ALL.iter().map(|it| Name::new(it.name())));
        let atlas = game.atlas.clone();
        let crossings_of = (0..atlas.island.passages.len()).map(|it| atlas.crossing(it));
        let starts: Vec<_> = match seed % 4 {
            0 => Vec::new(),
            1 => (atlas.island.doors.iter())
                .map(|door| centre(door.between[0]).lerp(centre(door.between[1]), 0.42))
                .collect(),
            _ => (crossings_of.filter_map(|it| it.openings().last()))
                .map(|(at, outward)| at - outward * 2.5)
                .collect(),
        };
        if let Some(&start) = stream.pick(&starts) {
            game.place(start);
        }
        let (mut room, mut controls) = (hex_at(game.at()), Controls::default());
        let mut was_riding = false;
        for _ in 0..SPELL_SECONDS * 60 {
            if stream.chance(0.025) {
                controls = any_keys(&mut stream);
            }
            let tide = game.get::<Spent>().tide;
            game.step(controls);
            if !game.of::<Riding, Player>().is_empty() {
                was_riding = true;
                continue;
            }
            let (at, keys) = (game.at(), game.get::<IslandInventory>().keys.clone());
            let clearance = clearance(&atlas, at);
            assert!(
                clearance > WALKER_RADIUS - SLACK_METRES,
                "seed {seed}: {clearance} m from a wall at {at}"
            );
            let before = std::mem::replace(&mut room, hex_at(at));
            if before != room {
                let hop = atlas
                    .hop(before, room)
                    .filter(|it| it.is_rope() == was_riding);
                let is_opened = |index| game.get::<Spent>().passages.contains(&index);
                let may_pass = |hop: Hop| {
                    hop.door.is_none_or(|(_, door)| keys.contains(&door.key))
                        && hop.is_passable(tide, is_opened)
                };
                assert!(hop.is_some_and(may_pass), "seed {seed}: {at}");
                crossings += 1;
            }
            was_riding = false;
            let mut gates = game.of::<Gate, Gate>().into_iter();
            steps_at_locked_doors += u32::from(gates.any(|gate| gate.is_in_reach(at)));
        }
    }
    println!(
        "{crossings} crossings between hexes, and {} s at locked doors",
        steps_at_locked_doors / 60
    );
    assert!(crossings > 0 && steps_at_locked_doors > 0);
}

fn any_keys(stream: &mut Stream) -> Controls {
    Controls {
        sprint: stream.chance(0.5),
        dodge: stream.chance(0.4),
        swing: stream.chance(0.2),
        interact: stream.chance(0.2),
        is_swing_held: stream.chance(0.2),
        special: (stream.pick(&Move::TOOLS).copied()).filter(|_| stream.chance(0.2)),
        heading: Vec2::from_angle(stream.below(8) as f32 * FRAC_PI_4),
        ..default()
    }
}

fn clearance(atlas: &Atlas, at: Vec2) -> f32 {
    let site = atlas.site(hex_at(at)).into_iter();
    let walls = site.flat_map(|site| site.layout.solids().map(move |solid| site.place(solid)));
    let strands = atlas.crossings(hex_at(at)).flat_map(Crossing::rails);
    let solids = walls.chain(pier::rails(atlas)).chain(strands);
    solids
        .map(|solid| solid.distance(at))
        .fold(f32::MAX, f32::min)
}

#[test]
fn random_keys_never_lead_into_a_wall_or_the_sea_up_a_ledge_or_past_a_locked_door() {
    press_keys(480);
}

#[test]
#[ignore = "scripts/soak runs it"]
fn soak_an_hour_of_random_keys_on_islands() {
    press_keys(3600);
}
