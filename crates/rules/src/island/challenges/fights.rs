//! The challenges that critters play a part in. Each function says whether its challenge is won.

use bevy::prelude::*;
use tumbletide_base::files::Name;
use tumbletide_island::{
    Atlas, ChallengeKind,
    hexes::{centre, hex_at},
    layout::POST_RADIUS,
};

use super::{Attempt, PieceKind, Scene};
use crate::island::{
    Happening, Mind,
    critters::{Part, performer},
    live_rooms::InRoom,
    passages::across,
    physics, tick,
};

/// An ambush is sprung from this near to its prize.
const SPRINGING_METRES: f32 = 2.2;
/// The ground is marked for this long, where a wave is about to come.
const WAVE_GAP_SECONDS: f32 = 1.4;
const SEAL_METRES: f32 = 0.4;
/// A charge fells a post from this near.
const RAMMING_METRES: f32 = POST_RADIUS + 0.9;
const DAZED_SECONDS: f32 = 2.0;
const ARRIVED_METRES: f32 = 0.5;

/// Bars one opening of a room, while an ambush or a guardian's fight lasts.
#[derive(Component, Clone, Copy)]
pub struct Seal {
    pub at: Vec2,
    pub outward: Vec2,
}

impl Seal {
    pub(in crate::island) fn collider(self) -> impl Bundle + use<> {
        physics::solid(&[across(self.at, self.outward, SEAL_METRES)])
    }
}

/// A seal for each opening of a room.
pub(in crate::island) fn seal_sides(
    atlas: &Atlas,
    room: hexx::Hex,
) -> impl Iterator<Item = Seal> + use<> {
    let open = (atlas.site(room)).map(|site| site.layout.open.turned(site.rotation));
    (open.unwrap_or_default().iter()).map(move |side| Seal {
        at: centre(room) + side.midpoint(),
        outward: side.outward(),
    })
}

pub(super) fn bring_performer(commands: &mut Commands, atlas: &Atlas, attempt: &Attempt) {
    let species =
        (attempt.kind.critter()).and_then(|name| atlas.content.species(&Name::new(name)).ok());
    if let Some(species) = species {
        let part = match attempt.kind {
            ChallengeKind::Thief => Part::Thief,
            _ => Part::Rammer,
        };
        let at = attempt.pieces[0].at;
        commands.spawn((InRoom(attempt.room), performer(species.clone(), at, part)));
    }
}

pub(super) fn ambush(attempt: &mut Attempt, scene: &mut Scene) -> bool {
    let player = scene.player_in(attempt);
    if !attempt.is_begun {
        attempt.is_begun = match attempt.kind {
            ChallengeKind::Ambush => scene.is_near(attempt, attempt.plinth, SPRINGING_METRES),
            _ => scene.controls.interact && player.is_some_and(|at| attempt.has_bait_near(at)),
        };
        if attempt.is_begun {
            spring(attempt, scene);
        }
        return false;
    }
    let is_ambusher = |room: &InRoom, part| room.0 == attempt.room && part == Some(Part::Ambusher);
    let standing: Vec<_> = (scene.performers.iter())
        .filter_map(|(entity, room, critter, ..)| is_ambusher(room, critter.part).then_some(entity))
        .collect();
    let is_won = standing.is_empty() && attempt.stage == attempt.rounds;
    // Only a rope leads out of a sealed room.
    if is_won || player.is_none() {
        let seals = scene
            .seals
            .iter()
            .filter(|(_, room)| room.0 == attempt.room);
        for entity in seals.map(|(seal, _)| seal).chain(standing) {
            scene.commands.entity(entity).despawn();
        }
        (attempt.is_begun, attempt.stage) = (false, 0);
        attempt
            .all_mut(PieceKind::Bait)
            .for_each(|bait| bait.charge = 0.0);
    } else if standing.is_empty() && tick(&mut attempt.clock) {
        (attempt.stage, attempt.clock) = (attempt.stage + 1, WAVE_GAP_SECONDS);
        send_wave(attempt, scene);
    }
    let is_coming = attempt.is_begun && attempt.clock < WAVE_GAP_SECONDS;
    let warning = (1.0 - attempt.clock / WAVE_GAP_SECONDS) * f32::from(is_coming);
    attempt
        .all_mut(PieceKind::Haunt)
        .for_each(|haunt| haunt.charge = warning);
    is_won
}

fn spring(attempt: &mut Attempt, scene: &mut Scene) {
    attempt.clock = WAVE_GAP_SECONDS;
    attempt
        .all_mut(PieceKind::Bait)
        .for_each(|bait| bait.charge = 1.0);
    for seal in seal_sides(&scene.atlas, attempt.room) {
        scene
            .commands
            .spawn((InRoom(attempt.room), seal, seal.collider()));
    }
    scene
        .news
        .write(Happening::Ambushed(attempt.plinth, attempt.kind));
}

/// The nearer a room is to the dock, the fewer kinds of critter it has, as anywhere else.
fn send_wave(attempt: &Attempt, scene: &mut Scene) {
    let [here, far] =
        [attempt.room, scene.atlas.last_room()].map(|it| it.distance_to(scene.atlas.dock.0));
    let danger = (here - 1).max(0) as f32 / far.max(1) as f32;
    let all = scene.atlas.habitat().critters.iter();
    let allowed: Vec<_> = all.filter(|it| it.from_danger.0 <= danger).collect();
    for haunt in attempt.all(PieceKind::Haunt) {
        let resident = scene.rng.pick(&allowed);
        if let Some(Ok(species)) = resident.map(|it| scene.atlas.content.species(it.kind.get_ref()))
        {
            let critter = performer(species.clone(), haunt.at, Part::Ambusher);
            scene.commands.spawn((InRoom(attempt.room), critter));
            scene.news.write(Happening::Emerged(haunt.at));
        }
    }
}

/// The thief runs to the haunt that is furthest from the player, and pants there for a moment.
pub(super) fn thief(attempt: &mut Attempt, scene: &mut Scene) -> bool {
    let player = scene.player_in(attempt);
    let mut performers = scene.performers.iter_mut();
    let found = performers.find(|it| it.1.0 == attempt.room && it.2.part == Some(Part::Thief));
    let Some((_, _, thief, position, mut walker, mut steering)) = found else {
        return true;
    };
    let (at, species) = (position.now, &thief.species);
    attempt.moved_to = Some(at);
    walker.velocity = Vec2::ZERO;
    if let Some(&haunt) = attempt.order.first() {
        let goal = attempt.pieces[haunt].at;
        walker.go(steering.toward(&scene.atlas, at, goal, |_| true) * species.speed.0);
        if at.distance(goal) < ARRIVED_METRES {
            (attempt.order, attempt.clock) = (Vec::new(), species.rest.0);
        }
    } else if tick(&mut attempt.clock) {
        let chaser = player.filter(|it| it.distance(at) < species.sight.0);
        let away = chaser.or((hex_at(at) != attempt.room).then_some(at));
        let safest = away.and_then(|away| {
            let others =
                (0..attempt.pieces.len()).filter(|&it| attempt.pieces[it].at.distance(at) > 1.0);
            others.max_by_key(|&it| attempt.pieces[it].at.distance(away).to_bits())
        });
        attempt.order.extend(safest);
    }
    false
}

pub(super) fn lure(attempt: &mut Attempt, scene: &mut Scene) -> bool {
    let mut performers = scene.performers.iter_mut();
    let found = performers.find(|it| it.1.0 == attempt.room && it.2.part == Some(Part::Rammer));
    let Some((entity, _, mut boar, position, ..)) = found else {
        return true;
    };
    let is_charging = matches!(boar.mind, Mind::Charging { .. });
    for post in attempt.all_mut(PieceKind::Post) {
        if is_charging && post.charge == 0.0 && post.at.distance(position.now) < RAMMING_METRES {
            post.charge = 1.0;
            boar.mind = Mind::Resting {
                seconds_left: DAZED_SECONDS,
            };
            scene
                .news
                .write(Happening::PieceDone(post.at, PieceKind::Post));
        }
    }
    let is_won = attempt.all(PieceKind::Post).all(|post| post.charge > 0.0);
    if is_won {
        scene.commands.entity(entity).despawn();
        scene.news.write(Happening::CritterBeaten(position.now));
    }
    is_won
}
