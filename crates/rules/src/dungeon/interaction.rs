//! What the player is looking at: reading it, taking it or pulling it. And the way out.

use bevy::prelude::*;
use tumbletide_dungeon::{
    machine::{Control, Machine},
    plan::WandererKind,
    stature::{EYE, HOVER, Probe, REACH, THRESHOLD},
};

use super::{
    Clockwork, Controls, CurrentDungeon, DungeonInventory, Dweller, Gecko, Glass, Happening,
    Moving, Player, Rounds, Works, shutters::Shutters, solids::Solids,
};
use crate::{Outcome, Visit};

const READING_METRES: f32 = 6.5;
const DOOR_METRES: f32 = 5.0;
/// The cosine of the angle from the middle of the view, within which a thing is being looked at.
const LEAST_AIM: f32 = 0.85;
/// With nothing looked at, a thing counts if any of it is this near to the middle of the view.
const IN_VIEW_RADIANS: f32 = 0.85;
/// How far a handle, a prize or an inscription reaches from its middle.
const GIRTH_METRES: f32 = 0.5;
/// The sine of how far the player may look up, away from a thing below the eye, and keep it.
const MOST_GLANCE: f32 = 0.15;
/// A thing that is no further than this to any side is at the player's feet, or overhead.
const UNDERFOOT_METRES: f32 = 0.7;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Focus {
    #[default]
    Nothing,
    Lever,
    /// This and the next three hold an index into the dungeon's list of such things.
    Prize(usize),
    Inscription(usize),
    Handle(usize),
    Denizen(usize),
    /// An index into the sights of the era that the [`Glass`] shows, or else of the player's.
    Sight(usize),
    /// An index into the layout's list of wanderers.
    Tram(usize),
    Control(Control),
    /// One that is shut, by its index.
    Gate(usize),
    Shutter(usize),
    /// Something that could be worked or taken from closer by, and what to call it.
    OutOfReach(&'static str),
}

impl Focus {
    fn out_of_reach(self, machine: &Machine) -> Self {
        Self::OutOfReach(match self {
            Self::Lever => "lever",
            Self::Prize(_) => "prize",
            Self::Tram(_) => "tram",
            Self::Control(Control::Sluice(_)) => "wheel",
            Self::Control(Control::Catch(track)) => machine.catch(track).kind.name(),
            // A stone or an hourglass stands on the floor, and is only a walk away.
            Self::Handle(_) => return Self::Nothing,
            _ => "handle",
        })
    }
}

pub(super) type Carriers<'w, 's> = Query<'w, 's, (&'static Moving, &'static Transform)>;

/// The pose of what carries a prize or an inscription.
pub(super) fn carried_by(carrier: Option<usize>, carriers: &Carriers) -> Transform {
    let found = carrier.and_then(|mover| carriers.iter().find(|(moving, _)| moving.0 == mover));
    found.map_or(Transform::IDENTITY, |(_, pose)| *pose)
}

/// A thing slips below the view as the player walks up to it, and must not lose the focus then.
fn is_faced(way: Vec3, gaze: Vec3, up: Vec3) -> bool {
    let [level, facing] = [way, gaze].map(|it| it.reject_from_normalized(up));
    let is_underfoot = level.length() < UNDERFOOT_METRES.min(way.length() / 2.0);
    let is_ahead = level.normalize_or_zero().dot(facing.normalize_or_zero()) > LEAST_AIM;
    let glance = -gaze.dot(up) * way.dot(up).signum();
    (is_underfoot || is_ahead) && glance < MOST_GLANCE
}

pub(super) fn look(
    (dungeon, clockwork, solids): (Res<CurrentDungeon>, Res<Clockwork>, Solids),
    player: Single<(&Transform, &Controls), With<Player>>,
    gecko: Option<Single<&Transform, With<Gecko>>>,
    (carriers, dwellers, rounds): (Carriers, Query<(&Dweller, &Transform)>, Res<Rounds>),
    (works, shutters, glass): (Res<Works>, Res<Shutters>, Res<Glass>),
    (mut focus, mut inventory): (ResMut<Focus>, ResMut<DungeonInventory>),
) {
    let (eye, reach) = match gecko {
        Some(gecko) => (gecko.translation, 0.0),
        None => (player.0.translation + clockwork.up() * EYE, REACH),
    };
    let prizes = dungeon
        .prizes
        .iter()
        .enumerate()
        .filter(|(index, _)| !inventory.taken.contains(index));
    let prizes = prizes.map(|(index, (prize, carrier))| {
        (
            Focus::Prize(index),
            carried_by(*carrier, &carriers).transform_point(*prize.at),
            reach,
        )
    });
    let levers = dungeon
        .levers
        .iter()
        .map(|lever| (Focus::Lever, *lever.at, reach));
    let handles = (dungeon.handles.iter().enumerate())
        .map(|(index, it)| (Focus::Handle(index), *it.at, reach));
    let trams = (rounds.all(&dungeon, clockwork.up()).enumerate())
        .filter(|(_, (kind, now))| {
            *kind == WandererKind::Tram && now.is_berthed && rounds.ride.is_none()
        })
        .map(|(index, (_, now))| (Focus::Tram(index), now.at, reach));
    let speakers = (dwellers.iter())
        .filter(|(dweller, _)| !dungeon.denizens[dweller.index].1.words.is_empty())
        .map(|(dweller, pose)| {
            (
                Focus::Denizen(dweller.index),
                pose.translation + Vec3::Y * HOVER,
                READING_METRES,
            )
        });
    let inscriptions =
        dungeon
            .inscriptions
            .iter()
            .enumerate()
            .filter_map(|(index, (words, carrier))| {
                let pose = carried_by(*carrier, &carriers);
                let at = pose.transform_point(*words.at);
                let faces_eye = (at - eye).dot(pose.rotation * words.on.vector()) > 0.0;
                let is_shown = !words.hidden || rounds.reveals(&dungeon, clockwork.up(), at);
                (faces_eye && is_shown).then_some((Focus::Inscription(index), at, READING_METRES))
            });

    let sights = (glass.or(&dungeon).sights.iter().enumerate())
        .map(|(index, sight)| (Focus::Sight(index), *sight.at, READING_METRES));

    let aim = |at: Vec3| (at - eye).normalize_or_zero().dot(player.1.gaze);
    let in_reach = |&(_, at, metres): &(Focus, Vec3, f32)| eye.distance(at) < metres;
    let is_aimed_at = |at: Vec3| aim(at) > LEAST_AIM;
    let is_in_view = |at: Vec3| {
        let girth = libm::atanf(GIRTH_METRES / eye.distance(at));
        aim(at) > libm::cosf(IN_VIEW_RADIANS + girth)
    };
    let best = |things: &[(Focus, Vec3, f32)], counts: &dyn Fn(Vec3) -> bool| {
        let seen = things
            .iter()
            .filter(|it| counts(it.1) && solids.sees(eye, it.1));
        seen.max_by(|a, b| aim(a.1).total_cmp(&aim(b.1)))
            .map(|(focus, ..)| *focus)
    };
    let controls =
        (dungeon.machine.controls()).map(|(it, handle)| (Focus::Control(it), *handle.at, reach));
    let usable = prizes
        .chain(levers)
        .chain(handles)
        .chain(trams)
        .chain(controls);
    let (usable, too_far): (Vec<_>, Vec<_>) = usable
        .filter(|it| eye.distance(it.1) < READING_METRES)
        .partition(in_reach);
    let readable: Vec<_> = inscriptions
        .chain(speakers)
        .chain(sights)
        .chain(shut_doors(&dungeon, &works, &shutters, eye))
        .filter(in_reach)
        .collect();
    let nearby: Vec<_> = (readable.iter().copied())
        .filter(|it| matches!(it.0, Focus::Inscription(_) | Focus::Sight(_)))
        .filter(|it| eye.distance(it.1) < REACH)
        .collect();
    let is_approached = |&(it, at, _): &(Focus, Vec3, f32)| {
        it == *focus && is_faced(at - eye, player.1.gaze, clockwork.up()) && solids.sees(eye, at)
    };
    let found = best(&usable, &is_aimed_at)
        .or_else(|| usable.iter().any(is_approached).then_some(*focus))
        .or_else(|| best(&readable, &is_aimed_at))
        .or_else(|| best(&usable, &is_in_view))
        .or_else(|| best(&too_far, &is_aimed_at).map(|it| it.out_of_reach(&dungeon.machine)))
        .or_else(|| best(&nearby, &is_in_view));
    focus.set_if_neq(found.unwrap_or_default());
    if let Focus::Inscription(index) = *focus {
        inventory.read.insert(index);
    }
}

/// Each shut gate and shutter, with a point of it on the side that faces the eye.
fn shut_doors<'a>(
    dungeon: &'a CurrentDungeon,
    works: &'a Works,
    shutters: &'a Shutters,
    eye: Vec3,
) -> impl Iterator<Item = (Focus, Vec3, f32)> {
    const PROUD_METRES: f32 = 0.2;
    let gates = (dungeon.machine.gates.iter().enumerate())
        .filter(|(index, _)| !works.open.has(*index))
        .map(|(index, gate)| (Focus::Gate(index), gate.middle, gate.face));
    let shutters = (dungeon.shutters.iter().enumerate())
        .filter(|(index, _)| !shutters[*index].is_open)
        .map(|(index, shutter)| (Focus::Shutter(index), shutter.at, shutter.face));
    gates.chain(shutters).map(move |(focus, middle, face)| {
        let (out, offset) = (face.vector(), eye - middle);
        let aside = offset.reject_from_normalized(out).clamp_length_max(1.0);
        (
            focus,
            middle + aside + out * PROUD_METRES * offset.dot(out).signum(),
            DOOR_METRES,
        )
    })
}

pub(super) fn handle(
    (dungeon, focus): (Res<CurrentDungeon>, Res<Focus>),
    controls: Single<&Controls, With<Player>>,
    (mut clockwork, mut inventory): (ResMut<Clockwork>, ResMut<DungeonInventory>),
    mut news: MessageWriter<Happening>,
) {
    match *focus {
        Focus::Lever if controls.interact => {
            clockwork.lever = clockwork.lever.pulled();
            news.write(Happening::Pulled(clockwork.lever));
        }
        Focus::Prize(index) if controls.interact => {
            inventory.taken.insert(index);
            inventory.prizes.insert(dungeon.prizes[index].0.kind);
            news.write(Happening::Took(index));
        }
        _ => {}
    }
}

pub(super) fn leave(
    (dungeon, clockwork, inventory): (Res<CurrentDungeon>, Res<Clockwork>, Res<DungeonInventory>),
    player: Single<&Transform, With<Player>>,
    mut visit: ResMut<Visit>,
) {
    let is_at_door = player.translation.distance(dungeon.start()) < THRESHOLD;
    if is_at_door && clockwork.meets_outside(&dungeon) && inventory.holds(&dungeon) == [true; 2] {
        visit.outcome = Some(Outcome::Won);
    }
}
