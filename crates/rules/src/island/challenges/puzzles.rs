//! The challenges of plates and gongs. Each function says whether its challenge is won.

use super::{Attempt, PieceKind, Scene};
use crate::island::{Happening, MACHETE_METRES, Mind, STEP_SECONDS, tick};

const PLATE_METRES: f32 = PieceKind::Plate.radius();
/// A prize is in the player's hand from this near.
pub(super) const GRASP_METRES: f32 = 1.3;
/// A sequence is shown once the player is this near to the prize.
const WATCHING_METRES: f32 = 6.5;
/// The wait before a sequence is shown, and the time that each of its plates then has.
const LEAD_IN_SECONDS: f32 = 0.9;
const BEAT_SECONDS: f32 = 0.75;
/// A plate stays lit for this long.
const GLOW_SECONDS: f32 = 0.6;

pub(super) fn timed_gate(attempt: &mut Attempt, scene: &mut Scene) -> bool {
    let plate = attempt.pieces[0].at;
    let was_open = attempt.clock > 0.0;
    if scene.is_near(attempt, plate, PLATE_METRES) {
        attempt.clock = attempt.seconds;
        scene
            .news
            .write_batch((!was_open).then_some(Happening::PieceDone(plate, PieceKind::Plate)));
    } else if tick(&mut attempt.clock) && was_open {
        scene.news.write(Happening::ChallengeFailed(attempt.plinth));
    }
    // The bars creep back up, so that the time left can be seen.
    let left = attempt.clock / attempt.seconds;
    for piece in &mut attempt.pieces {
        piece.charge = if left > 0.0 { 0.35 + 0.65 * left } else { 0.0 };
    }
    left > 0.0 && scene.is_near(attempt, attempt.plinth, GRASP_METRES)
}

pub(super) fn gongs(attempt: &mut Attempt, scene: &mut Scene) -> bool {
    let (swing, seconds) = (attempt.swing, attempt.seconds);
    for gong in attempt.all_mut(PieceKind::Gong) {
        tick(&mut gong.seconds);
        if swing.is_some_and(|from| from.distance(gong.at) < MACHETE_METRES) {
            gong.seconds = seconds;
            scene
                .news
                .write(Happening::PieceDone(gong.at, PieceKind::Gong));
        }
        gong.charge = gong.seconds / seconds;
    }
    attempt.all(PieceKind::Gong).all(|gong| gong.charge > 0.0)
}

pub(super) fn sequence(attempt: &mut Attempt, scene: &mut Scene) -> bool {
    let plates = attempt.all(PieceKind::Plate).count();
    if scene.player_in(attempt).is_none() || scene.is_reset(attempt) {
        attempt.is_begun = false;
    }
    // Nobody can watch in the midst of a fight.
    let is_beset = (scene.performers.iter()).any(|(_, _, critter, position, ..)| {
        critter.mind != Mind::Idle && scene.is_near(attempt, position.now, WATCHING_METRES / 2.0)
    });
    if !attempt.is_begun && !is_beset && scene.is_near(attempt, attempt.plinth, WATCHING_METRES) {
        (attempt.is_begun, attempt.stage, attempt.clock) = (true, 0, 0.0);
        while attempt.order.len() < attempt.rounds as usize {
            // No plate comes twice running.
            let last = attempt.order.last().copied().unwrap_or(0);
            attempt
                .order
                .push((last + 1 + scene.rng.below(plates - 1)) % plates);
        }
    }
    let beat = |clock: f32| ((clock - LEAD_IN_SECONDS) / BEAT_SECONDS).floor() as isize;
    let before = beat(attempt.clock);
    attempt.clock += STEP_SECONDS;
    let shown = usize::try_from(beat(attempt.clock))
        .ok()
        .filter(|&it| it as isize > before);
    let mut lit =
        (shown.and_then(|it| attempt.order.get(it).copied())).filter(|_| attempt.is_begun);

    for index in 0..plates {
        let is_trodden = scene.is_near(attempt, attempt.pieces[index].at, PLATE_METRES);
        let (awaited, plate) = (attempt.awaited_index(), &mut attempt.pieces[index]);
        plate.charge = (plate.charge - STEP_SECONDS / GLOW_SECONDS).max(0.0);
        // A plate's `seconds` count how long it has been stood on.
        let is_new = is_trodden && plate.seconds == 0.0;
        plate.seconds = (plate.seconds + STEP_SECONDS) * f32::from(is_trodden);
        let is_repeat = attempt.stage > 0 && attempt.order[attempt.stage as usize - 1] == index;
        if is_trodden && awaited == Some(index) {
            (attempt.stage, lit) = (attempt.stage + 1, Some(index));
        } else if is_new && awaited.is_some() && !is_repeat {
            attempt.is_begun = false;
            scene.news.write(Happening::ChallengeFailed(attempt.plinth));
        }
    }
    if let Some(plate) = lit.map(|index| &mut attempt.pieces[index]) {
        plate.charge = 1.0;
        scene
            .news
            .write(Happening::PieceDone(plate.at, PieceKind::Plate));
    }
    attempt.stage == attempt.rounds
}

impl Attempt {
    /// The plate of a sequence that must be trodden on next. There is none while it is being shown.
    pub fn awaited_plate(&self) -> Option<bevy::math::Vec2> {
        self.awaited_index().map(|index| self.pieces[index].at)
    }

    fn awaited_index(&self) -> Option<usize> {
        let is_shown = self.clock > LEAD_IN_SECONDS + BEAT_SECONDS * self.rounds as f32;
        (self.order.get(self.stage as usize).copied()).filter(|_| self.is_begun && is_shown)
    }
}
