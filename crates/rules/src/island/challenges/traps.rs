//! The challenges in which the room itself attacks. Each function says whether its challenge is
//! won.

use bevy::math::Vec2;
use tumbletide_island::AttackStyle;

use super::{Attempt, PieceKind, Scene, puzzles::GRASP_METRES};
use crate::island::{Happening, Harm, Position, STEP_SECONDS, tick};

const SPIKES_RADIUS: f32 = PieceKind::Spikes.radius();
const SLAB_RADIUS: f32 = PieceKind::Slab.radius();
const HARM_HEARTS: f32 = 0.5;
/// In blows of a plain machete.
const CRITTER_HARM: f32 = 2.0;

/// The shares of their round for which spikes are up, and for which they tremble before that.
const RAISED_SHARE: f32 = 0.3;
const TREMBLING_SHARE: f32 = 0.2;
const TREMBLING_CHARGE: f32 = 0.25;

const SLAB_SECONDS: f32 = 0.8;
/// The floor mends, and its runes go dark, once the player has been off it for this long.
const MENDING_SECONDS: f32 = 1.0;

const SHOT_SECONDS: f32 = 0.95;
const SHOT_GAP_SECONDS: f32 = 1.25;

pub(super) fn trap_run(attempt: &mut Attempt, scene: &mut Scene) -> bool {
    attempt.clock += STEP_SECONDS;
    for index in 0..attempt.pieces.len() {
        let (phase, at) = (attempt.phase(index, 0.0), attempt.pieces[index].at);
        attempt.pieces[index].charge = match phase {
            _ if phase < RAISED_SHARE => 1.0,
            _ if phase > 1.0 - TREMBLING_SHARE => TREMBLING_CHARGE,
            _ => 0.0,
        };
        if phase < RAISED_SHARE && scene.is_near(attempt, at, SPIKES_RADIUS) {
            // They throw the player back, away from the prize.
            scene.hurt_player(attempt.plinth, HARM_HEARTS, Harm::Spikes);
        }
        if phase < RAISED_SHARE {
            scene.hurt_critters(at, SPIKES_RADIUS, CRITTER_HARM, Harm::Spikes);
        }
    }
    scene.is_near(attempt, attempt.plinth, GRASP_METRES)
}

pub(super) fn falling_floor(attempt: &mut Attempt, scene: &mut Scene) -> bool {
    let player = scene.player_in(attempt);
    let gap = |at: Vec2| player.map_or(f32::MAX, |player| player.distance(at));
    let slabs = attempt
        .all_mut(PieceKind::Slab)
        .filter(|slab| gap(slab.at) < SLAB_RADIUS);
    let trodden = slabs.min_by_key(|slab| gap(slab.at).to_bits()).map(|slab| {
        slab.seconds = slab.seconds.max(STEP_SECONDS);
        (slab.at, slab.charge >= 1.0)
    });
    for slab in attempt
        .all_mut(PieceKind::Slab)
        .filter(|slab| slab.seconds > 0.0)
    {
        slab.seconds += STEP_SECONDS;
        slab.charge = (slab.seconds / SLAB_SECONDS).min(1.0);
    }
    let mut mends = false;
    match trodden {
        Some((hole, true)) if !scene.is_dodging() => {
            let firm = attempt.moved_to.unwrap_or(hole);
            *scene.player.2 = Position::at(firm);
            scene.hurt_player(hole, HARM_HEARTS, Harm::Fall);
            scene.news.write(Happening::ChallengeFailed(hole));
            mends = true;
        }
        Some((slab, _)) => {
            attempt.clock = MENDING_SECONDS;
            for rune in attempt
                .all_mut(PieceKind::Rune)
                .filter(|it| it.at == slab && it.charge == 0.0)
            {
                rune.charge = 1.0;
                scene
                    .news
                    .write(Happening::PieceDone(rune.at, PieceKind::Rune));
            }
        }
        None => {
            if attempt
                .all(PieceKind::Slab)
                .all(|slab| gap(slab.at) > SLAB_RADIUS + 0.4)
            {
                attempt.moved_to = player.or(attempt.moved_to);
            }
            mends = tick(&mut attempt.clock);
        }
    }
    for piece in attempt.pieces.iter_mut().filter(|_| mends) {
        (piece.charge, piece.seconds) = (0.0, 0.0);
    }
    attempt.all(PieceKind::Rune).all(|rune| rune.charge > 0.0)
}

/// While the player is in the ring, the totems take turns to spit at where they stand.
pub(super) fn vigil(attempt: &mut Attempt, scene: &mut Scene) -> bool {
    let (totems, seconds) = (attempt.all(PieceKind::Totem).count(), attempt.seconds);
    let ring = attempt.pieces[2 * totems].at;
    let inside = scene
        .player_in(attempt)
        .filter(|at| at.distance(ring) < PieceKind::Ring.radius());
    if let Some(at) = inside.filter(|_| tick(&mut attempt.clock)) {
        let shot = &mut attempt.pieces[2 * (attempt.stage as usize % totems) + 1];
        (shot.at, shot.seconds) = (at, SHOT_SECONDS);
        (attempt.stage, attempt.clock) = (attempt.stage + 1, SHOT_GAP_SECONDS);
    }
    for totem in (0..totems).map(|index| 2 * index) {
        let shot = &mut attempt.pieces[totem + 1];
        let (lands, at) = (shot.seconds > 0.0 && tick(&mut shot.seconds), shot.at);
        shot.charge = (1.0 - shot.seconds / SHOT_SECONDS) * f32::from(shot.seconds > 0.0);
        attempt.pieces[totem].charge = shot.charge;
        if lands {
            scene.news.write(Happening::AttackLanded(at));
            if scene.is_near(attempt, at, PieceKind::Shot.radius()) {
                scene.hurt_player(
                    attempt.pieces[totem].at,
                    2.0 * HARM_HEARTS,
                    Harm::Attack(AttackStyle::Spit),
                );
            }
        }
    }
    let ring = &mut attempt.pieces[2 * totems];
    let change = if inside.is_some() { 1.0 } else { -0.5 } * STEP_SECONDS / seconds;
    ring.charge = (ring.charge + change).clamp(0.0, 1.0);
    ring.charge >= 1.0
}

impl Attempt {
    /// Whether spikes will be up at a point so many seconds from now, as their rhythm shows.
    pub fn is_spiked(&self, at: Vec2, margin_metres: f32, in_seconds: f32) -> bool {
        self.pieces.iter().enumerate().any(|(index, piece)| {
            piece.kind == PieceKind::Spikes
                && piece.at.distance(at) < SPIKES_RADIUS + margin_metres
                && self.phase(index, in_seconds) < RAISED_SHARE
        })
    }

    /// How far through their round some spikes are, from 0 as they rise. `rounds` waves run along
    /// the list at once.
    fn phase(&self, index: usize, in_seconds: f32) -> f32 {
        let lag = index as f32 * self.rounds as f32 / self.pieces.len() as f32;
        ((self.clock + in_seconds) / self.seconds - lag).rem_euclid(1.0)
    }
}
