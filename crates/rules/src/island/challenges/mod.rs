//! Rooms that ask something of the player, and keep their prize until it is done.
//!
//! Each kind is one function that moves an [`Attempt`] on by a step. Nothing of an attempt is kept
//! when its room sleeps, and each kind goes back to its start when it fails, so none can be left
//! unwinnable.

mod attempt;
mod boulders;
mod fights;
mod puzzles;
mod traps;

use bevy::{ecs::system::SystemParam, prelude::*};
use tumbletide_island::{ChallengeKind, hexes::hex_at, layout::PieceKind};

pub(super) use attempt::wake;
pub use attempt::{Attempt, Piece, Withheld};
pub use boulders::Boulder;
pub(super) use boulders::roll;
pub use fights::Seal;
pub(super) use fights::seal_sides;

use super::{
    Controls, Critter, CurrentIsland, Happening, Harm, Player, Position, Riding, Spent, Walker,
    combat::{Blow, Swing},
    landing::IslandRng,
    live_rooms::InRoom,
    steering::Steering,
};

/// All that a challenge may look at or change.
#[derive(SystemParam)]
pub(super) struct Scene<'w, 's> {
    commands: Commands<'w, 's>,
    atlas: Res<'w, CurrentIsland>,
    controls: Res<'w, Controls>,
    rng: ResMut<'w, IslandRng>,
    player: Single<'w, 's, (Entity, &'static Player, &'static mut Position, Has<Riding>)>,
    performers: Query<
        'w,
        's,
        (
            Entity,
            &'static InRoom,
            &'static mut Critter,
            &'static Position,
            &'static mut Walker,
            &'static mut Steering,
        ),
        Without<Player>,
    >,
    seals: Query<'w, 's, (Entity, &'static InRoom), With<Seal>>,
    boulders: Query<
        'w,
        's,
        (Entity, &'static InRoom, &'static Boulder, &'static Position),
        Without<Player>,
    >,
    blows: MessageWriter<'w, Blow>,
    news: MessageWriter<'w, Happening>,
}

pub(super) fn play(
    mut scene: Scene,
    mut attempts: Query<&mut Attempt>,
    mut prizes: Query<
        (Entity, &Withheld, &mut Position),
        (Without<Player>, Without<Critter>, Without<Boulder>),
    >,
    mut swings: MessageReader<Swing>,
    mut spent: ResMut<Spent>,
) {
    let swing = swings.read().last().copied();
    for mut attempt in attempts.iter_mut().filter(|attempt| !attempt.is_won) {
        let attempt = &mut *attempt;
        let rule = match attempt.kind {
            ChallengeKind::Ambush | ChallengeKind::FalseTablet => fights::ambush,
            ChallengeKind::Thief => fights::thief,
            ChallengeKind::Lure => fights::lure,
            ChallengeKind::Boulder => boulders::boulders,
            ChallengeKind::TimedGate => puzzles::timed_gate,
            ChallengeKind::Sequence => puzzles::sequence,
            ChallengeKind::Gongs => puzzles::gongs,
            ChallengeKind::TrapRun => traps::trap_run,
            ChallengeKind::FallingFloor => traps::falling_floor,
            ChallengeKind::Vigil => traps::vigil,
        };
        attempt.swing = swing.map(|swing| swing.from);
        attempt.is_won = rule(attempt, &mut scene);
        for (prize, _, mut position) in prizes.iter_mut().filter(|it| it.1.0 == attempt.room) {
            (position.now, position.lift) = attempt.prize_place();
            if attempt.is_won {
                scene.commands.entity(prize).remove::<Withheld>();
            }
        }
        if attempt.is_won {
            attempt.finish();
            spent.challenges.insert(attempt.room);
            scene.news.write(Happening::ChallengeWon(attempt.plinth));
        }
    }
}

impl Scene<'_, '_> {
    /// Where the player stands, if that is in the attempt's room.
    fn player_in(&self, attempt: &Attempt) -> Option<Vec2> {
        let (_, _, position, is_riding) = &*self.player;
        Some(position.now).filter(|&at| hex_at(at) == attempt.room && !is_riding)
    }

    fn is_near(&self, attempt: &Attempt, point: Vec2, metres: f32) -> bool {
        self.player_in(attempt)
            .is_some_and(|at| at.distance(point) < metres)
    }

    fn is_dodging(&self) -> bool {
        self.player.1.act.is_evading()
    }

    /// Whether the player asks for the puzzle to be set up again.
    fn is_reset(&self, attempt: &Attempt) -> bool {
        self.controls.interact
            && self
                .player_in(attempt)
                .is_some_and(|at| attempt.can_be_reset_from(at))
    }

    fn hurt_player(&mut self, from: Vec2, damage: f32, harm: Harm) {
        let target = self.player.0;
        self.blows.write(Blow::of(harm, target, from, damage));
    }

    fn hurt_critters(&mut self, at: Vec2, metres: f32, damage: f32, harm: Harm) {
        let near = self
            .performers
            .iter()
            .filter(|it| it.3.now.distance(at) < metres);
        self.blows
            .write_batch(near.map(|it| Blow::of(harm, it.0, at, damage)));
    }
}
