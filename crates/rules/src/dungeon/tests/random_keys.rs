//! A player who presses keys at random.

use std::{collections::VecDeque, f32::consts::TAU};

use bevy_rapier3d::prelude::{QueryFilter, ReadRapierContext};
use tumbletide_base::seed::{Seed, Stream};
use tumbletide_dungeon::{RoomId, stature::Probe};

use super::*;

const SPELL_SECONDS: u32 = 15;
/// A body's middle is never this near to the rock, unless it has sunk into it.
const SUNK_METRES: f32 = 0.15;

/// Where the player was a step ago, unless a death or the test has moved them since.
#[derive(Resource, Default)]
struct LastSeen(Option<Vec3>);

/// The faults found. Each is printed with the steps that led to it, and the long run goes on.
#[derive(Resource, Default)]
struct Findings {
    count: usize,
    last_steps: VecDeque<String>,
}

/// Random keys get nowhere far, so each spell begins in a room that is drawn at random.
fn press_keys(seconds: u32) {
    let mut game = Game(expedition().app());
    // Before harm is done, since a death would hide the fault.
    game.0
        .init_resource::<LastSeen>()
        .init_resource::<Findings>();
    game.0.add_systems(FixedUpdate, watch.in_set(Step::Input));
    let mut stream = Seed::from(1).stream("keys");
    let mut stances = Vec::new();
    for _ in 0..seconds / SPELL_SECONDS {
        let clockwork = game.clockwork();
        let room = RoomId(stream.below(DUNGEON.rooms.len()));
        let foothold = REACHABILITY.foothold(clockwork.stance, room);
        if let Some(middle) = foothold.filter(|_| clockwork.is_resting()) {
            game.place(middle);
            game.0.insert_resource(LastSeen(None));
        }
        // With both prizes, a spell at the door would win, and cut the hour short.
        let mut inventory = game.0.world_mut().resource_mut::<DungeonInventory>();
        (inventory.prizes, inventory.taken) = default();
        // Random keys would hardly ever find the lever.
        if stream.chance(0.1) && !clockwork.is_secret() {
            game.0.world_mut().resource_mut::<Clockwork>().lever =
                *stream.pick(&[Lever::Up, Lever::Down]).unwrap();
        }
        for _ in 0..SPELL_SECONDS * 60 {
            if stream.chance(0.025) {
                let mut keys = any_keys(&mut stream, game.clockwork().frame());
                // The player stands still while the gecko is out, which tests little.
                let world = game.0.world_mut();
                keys.scout |= world.query::<&Gecko>().iter(world).count() > 0 && stream.chance(0.3);
                *game.player_mut::<Controls>() = keys;
            }
            game.0.update();
            let down = game.clockwork().stance.down;
            if !stances.contains(&down) {
                stances.push(down);
            }
        }
    }
    let visit = game.0.world().resource::<crate::Visit>();
    println!(
        "{:.0} s, {:.0} m walked, {:?}, with down {stances:?}",
        visit.seconds(),
        visit.walked_metres,
        visit.tally
    );
    assert_eq!(game.0.world().resource::<Findings>().count, 0);
    assert!(visit.seconds() >= seconds as f32 - 1.0 && stances.len() > 1);
}

pub(super) fn any_keys(stream: &mut Stream, frame: Quat) -> Controls {
    let look = frame * Quat::from_rotation_y(stream.between(0.0, TAU));
    Controls {
        stride: look * Vec3::NEG_Z * f32::from(stream.chance(0.9)),
        climb: stream.below(3) as f32 - 1.0,
        gaze: look * Quat::from_rotation_x(stream.between(-1.5, 1.5)) * Vec3::NEG_Z,
        wait: stream.chance(0.3),
        jump: stream.chance(0.5),
        interact: stream.chance(0.5),
        scout: stream.chance(0.01),
        turn: None,
        undo: false,
        go_back: stream.chance(0.001),
    }
}

fn watch(
    (solids, rapier, clockwork): (Solids, ReadRapierContext, Res<Clockwork>),
    player: Single<(&Transform, &Walker), With<Player>>,
    movers: Query<(&Moving, &Transform)>,
    (mut last, mut findings): (ResMut<LastSeen>, ResMut<Findings>),
    mut news: MessageReader<Happening>,
) {
    const STEPS_SHOWN: usize = 12;
    let (at, Walker { gait, velocity, .. }) = (player.0.translation, player.1);
    let others = movers
        .iter()
        .map(|(mover, pose)| (mover.0, pose.translation));
    let nearest = others.min_by_key(|other| other.1.distance(at).to_bits());
    let up = clockwork.up();
    let steps = &mut findings.last_steps;
    steps.push_back(format!(
        "at {at:.2}, {gait:?} by {velocity:.1}, up {up:.2}, near {nearest:.2?}"
    ));
    steps.drain(..steps.len().saturating_sub(STEPS_SHOWN));

    let rapier = rapier.single().unwrap();
    let rock = rapier.project_point(at, SUNK_METRES, true, QueryFilter::only_fixed());
    let has_died = news.read().filter(|&&news| news == Happening::Died).count() > 0;
    let before = last
        .0
        .replace(at)
        .filter(|&before| before != at && !has_died);
    let barrier = before
        .and_then(|before| solids.cast(before, (at - before).normalize(), before.distance(at)));
    for (is_found, fault) in [
        (DUNGEON.room_at(at).is_none(), "Out of the world"),
        (rock.is_some(), "In a wall"),
        (barrier.is_some(), "Through something solid"),
    ] {
        if is_found {
            println!("{fault}: {:#?}", std::mem::take(&mut findings.last_steps));
            findings.count += 1;
        }
    }
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn random_keys_never_lead_out_of_the_dungeon_into_a_wall_or_through_a_shutter() {
    press_keys(90);
}

#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_an_hour_of_random_keys_in_the_dungeon() {
    press_keys(3600);
}
