//! A player who presses keys at random.

use std::f32::consts::TAU;

use bevy_rapier3d::prelude::{QueryFilter, ReadRapierContext};

use super::*;
use crate::{
    dungeon::{RoomId, stature::Probe},
    seed::{Seed, Stream},
};

const SPELL_SECONDS: u32 = 15;
/// A body's middle is never this near to the rock, unless it has sunk into it.
const SUNK_METRES: f32 = 0.15;

/// Where the player was a step ago, unless a death or the test has moved them since.
#[derive(Resource, Default)]
struct LastSeen(Option<Vec3>);

/// Random keys get nowhere far, so each spell begins in a room that is drawn at random.
fn press_keys(seconds: u32) {
    let mut game = Game(expedition().app());
    // Before harm is done, since a death would hide the fault.
    game.0.init_resource::<LastSeen>();
    game.0.add_systems(FixedUpdate, watch.in_set(Step::Input));
    let mut stream = Seed::from(1).stream("keys");
    let mut stances = Vec::new();
    for _ in 0..seconds / SPELL_SECONDS {
        let mechanism = game.mechanism();
        let room = RoomId(stream.below(DUNGEON.rooms.len()));
        let foothold = SURVEY.foothold(mechanism.stance, room);
        if let Some(middle) = foothold.filter(|_| mechanism.is_resting()) {
            game.place(middle);
            game.0.insert_resource(LastSeen(None));
        }
        // Random keys would hardly ever find the lever.
        if stream.chance(0.1) && !mechanism.is_secret() {
            game.0.world_mut().resource_mut::<Mechanism>().lever =
                *stream.pick(&[Lever::Up, Lever::Down]).unwrap();
        }
        for _ in 0..SPELL_SECONDS * 60 {
            if stream.chance(0.025) {
                let mut keys = any_keys(&mut stream, game.mechanism().frame());
                // The player stands still while the gecko is out, which tests little.
                let world = game.0.world_mut();
                keys.scout |= world.query::<&Gecko>().iter(world).count() > 0 && stream.chance(0.3);
                *game.player_mut::<Controls>() = keys;
            }
            game.0.update();
            let down = game.mechanism().stance.down;
            if !stances.contains(&down) {
                stances.push(down);
            }
        }
    }
    let visit = game.0.world().resource::<crate::play::Visit>();
    println!(
        "{:.0} s, {:.0} m walked, {:?}, with down {stances:?}",
        visit.seconds(),
        visit.walked_metres,
        visit.tally
    );
    assert!(visit.seconds() >= seconds as f32 - 1.0 && stances.len() > 1);
}

fn any_keys(stream: &mut Stream, frame: Quat) -> Controls {
    let look = frame * Quat::from_rotation_y(stream.between(0.0, TAU));
    Controls {
        stride: look * Vec3::NEG_Z * f32::from(stream.chance(0.9)),
        climb: stream.below(3) as f32 - 1.0,
        gaze: look * Quat::from_rotation_x(stream.between(-1.5, 1.5)) * Vec3::NEG_Z,
        wait: stream.chance(0.3),
        jump: stream.chance(0.5),
        interact: stream.chance(0.5),
        scout: stream.chance(0.01),
        go_back: stream.chance(0.001),
    }
}

fn watch(
    (solids, rapier): (Solids, ReadRapierContext),
    player: Single<&Transform, With<Player>>,
    mut last: ResMut<LastSeen>,
    mut news: MessageReader<Happening>,
) {
    let at = player.translation;
    assert!(DUNGEON.room_at(at).is_some(), "out of the world at {at}");
    let rapier = rapier.single().unwrap();
    let rock = rapier.project_point(at, SUNK_METRES, true, QueryFilter::only_fixed());
    assert!(rock.is_none(), "in a wall at {at}");
    let has_died = news.read().filter(|&&news| news == Happening::Died).count() > 0;
    if let Some(before) = last
        .0
        .replace(at)
        .filter(|&before| before != at && !has_died)
    {
        let barrier = solids.cast(before, (at - before).normalize(), before.distance(at));
        assert!(
            barrier.is_none(),
            "through something solid from {before} to {at}"
        );
    }
}

#[test]
fn random_keys_never_lead_out_of_the_dungeon_into_a_wall_or_through_a_shutter() {
    press_keys(90);
}

#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_an_hour_of_random_keys_in_the_dungeon() {
    press_keys(3600);
}
