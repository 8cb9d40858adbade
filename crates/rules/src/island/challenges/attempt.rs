//! How far a room's challenge has got, in terms that can be drawn.

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_island::{
    Atlas, ChallengeKind, Site,
    layout::{PLINTH_METRES, PieceKind},
};

use super::{boulders, fights};
use crate::island::live_rooms::InRoom;

/// A thief holds its prize this high.
const HELD_METRES: f32 = 1.0;
const PRESS_METRES: f32 = 2.2;

#[derive(Component)]
pub struct Attempt {
    pub room: Hex,
    pub kind: ChallengeKind,
    pub plinth: Vec2,
    pub pieces: Vec<Piece>,
    pub is_begun: bool,
    pub is_won: bool,
    /// The waves that have come, or the plates that have been trodden on in order.
    pub stage: u32,
    pub(super) rounds: u32,
    /// Each kind has its own use for a span of time and a clock, both in seconds.
    pub(super) seconds: f32,
    pub(super) clock: f32,
    /// Indices of pieces: a sequence's plates in order, or the place that a thief is running to.
    pub(super) order: Vec<usize>,
    /// Where a thief has taken the prize, or where the player last stood on firm ground.
    pub(super) moved_to: Option<Vec2>,
    /// Where the player's machete was swung from, in this step.
    pub(super) swing: Option<Vec2>,
}

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub kind: PieceKind,
    pub at: Vec2,
    /// From 0, at rest, to 1. Its kind says what that means.
    pub charge: f32,
    pub(super) seconds: f32,
}

/// On a pickup that can't be taken until this room's challenge is won.
#[derive(Component)]
pub struct Withheld(pub Hex);

pub(in crate::island) fn wake(commands: &mut Commands, atlas: &Atlas, site: Site, is_won: bool) {
    let (Some(challenge), spots) = (&site.layout.interior.challenge, &site.layout.interior.spots)
    else {
        return;
    };
    let piece = |(kind, at)| Piece {
        kind,
        at: site.to_world(at),
        charge: 0.0,
        seconds: 0.0,
    };
    let mut attempt = Attempt {
        room: site.room.hex,
        kind: challenge.kind,
        plinth: site.to_world(spots.key),
        pieces: challenge.pieces(spots).into_iter().map(piece).collect(),
        is_begun: false,
        is_won,
        stage: 0,
        rounds: challenge.rounds,
        seconds: challenge.seconds,
        clock: 0.0,
        order: Vec::new(),
        moved_to: None,
        swing: None,
    };
    if is_won {
        attempt.finish();
    } else {
        fights::bring_performer(commands, atlas, &attempt);
        boulders::set_out(commands, &attempt);
    }
    commands.spawn((InRoom(attempt.room), attempt));
}

impl Attempt {
    pub fn all(&self, kind: PieceKind) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces.iter().filter(move |piece| piece.kind == kind)
    }

    pub(super) fn all_mut(&mut self, kind: PieceKind) -> impl Iterator<Item = &mut Piece> {
        self.pieces
            .iter_mut()
            .filter(move |piece| piece.kind == kind)
    }

    /// The waves that have come or the plates that have been trodden on, and how many there are.
    pub fn rounds_done(&self) -> [u32; 2] {
        [self.stage, self.rounds]
    }

    /// Whether a press here sets the puzzle up again.
    pub fn can_be_reset_from(&self, player: Vec2) -> bool {
        matches!(self.kind, ChallengeKind::Boulder | ChallengeKind::Sequence)
            && !self.is_won
            && self.plinth.distance(player) < PRESS_METRES
    }

    /// Whether a press here takes a tablet of plaster.
    pub fn has_bait_near(&self, player: Vec2) -> bool {
        (self.all(PieceKind::Bait))
            .any(|bait| bait.charge == 0.0 && bait.at.distance(player) < PRESS_METRES)
    }

    /// A point on the ground, and the metres above it.
    pub(super) fn prize_place(&self) -> (Vec2, f32) {
        match self.moved_to.filter(|_| self.kind == ChallengeKind::Thief) {
            Some(thief) if self.is_won => (thief, 0.0),
            Some(thief) => (thief, HELD_METRES),
            None => (self.plinth, PLINTH_METRES),
        }
    }

    /// Leaves the pieces as a room that has been won shows them.
    pub(super) fn finish(&mut self) {
        for piece in &mut self.pieces {
            let is_spent = matches!(
                piece.kind,
                PieceKind::Haunt
                    | PieceKind::Spikes
                    | PieceKind::Slab
                    | PieceKind::Gong
                    | PieceKind::Totem
                    | PieceKind::Shot
            );
            piece.charge = f32::from(!is_spent);
        }
    }
}
