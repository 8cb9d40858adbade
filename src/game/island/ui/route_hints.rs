//! What is said of passages, bells, ropes, challenges and the ground underfoot.

use bevy::{ecs::system::SystemParam, prelude::*};
use tumbletide_island::{ChallengeKind, PassageKind, Tide, hexes::hex_at, layout::Footing};
use tumbletide_rules::island::{Attempt, Barrier, CurrentIsland, Mast, Spent, TideBell};

use super::hints::Hint;
use crate::game::preferences::Action;

#[derive(SystemParam)]
pub(super) struct Surroundings<'w, 's> {
    atlas: Res<'w, CurrentIsland>,
    spent: Res<'w, Spent>,
    barriers: Query<'w, 's, &'static Barrier>,
    bells: Query<'w, 's, &'static TideBell>,
    masts: Query<'w, 's, &'static Mast>,
    attempts: Query<'w, 's, &'static Attempt>,
}

impl Surroundings<'_, '_> {
    /// For what is within the player's reach.
    pub fn at_hand(&self, at: Vec2) -> Option<Hint> {
        let press = |deed| Hint::Press(Action::Interact, deed);
        let bell = self
            .bells
            .iter()
            .find(|bell| bell.is_in_reach(at))
            .map(|_| match self.spent.tide {
                Tide::Low => press("Ring the tide in"),
                Tide::High => press("Ring the tide out"),
            });
        let mast = self
            .masts
            .iter()
            .find(|mast| mast.is_in_reach(at))
            .map(|mast| match mast.has_sling(&self.spent) {
                true if mast.is_first => press("Ride the rope. It is a short way home."),
                true => press("Haul yourself up the rope"),
                false => {
                    Hint::Words("A rope slide ends here. It can be ridden once you reach its top.")
                }
            });
        let barrier = || {
            self.barriers
                .iter()
                .filter(|it| it.is_in_reach(at))
                .find_map(|it| self.at_barrier(*it, at))
        };
        let attempt = self.attempt_at(at).and_then(|attempt| match attempt.kind {
            _ if attempt.has_bait_near(at) => Some(press("Take the tablet")),
            ChallengeKind::Boulder if attempt.can_be_reset_from(at) => {
                Some(press("Put the boulders back"))
            }
            ChallengeKind::Sequence
                if attempt.can_be_reset_from(at)
                    && attempt.awaited_plate().is_some()
                    && attempt.rounds_done()[0] == 0 =>
            {
                Some(press(
                    "Watch the plates again, or tread on them in that order",
                ))
            }
            _ => None,
        });
        bell.or(mast).or_else(barrier).or(attempt)
    }

    /// What the room asks of the player.
    pub fn challenge(&self, at: Vec2) -> Option<Hint> {
        let attempt = self.attempt_at(at)?;
        Some(match attempt.kind {
            ChallengeKind::Ambush | ChallengeKind::FalseTablet => {
                // Nothing gives these away before they are sprung.
                let [wave, waves] = attempt.is_begun.then(|| attempt.rounds_done())?;
                Hint::Tally("Beat them all to lift the bars. Wave", [wave.max(1), waves])
            }
            ChallengeKind::Boulder => Hint::Words("Push each boulder into a hollow."),
            ChallengeKind::TimedGate => Hint::Press(
                Action::Sprint,
                "The plate opens the cage, but not for long.",
            ),
            ChallengeKind::TrapRun => Hint::Words("The spikes keep time. Cross behind a wave."),
            ChallengeKind::FallingFloor => {
                Hint::Words("Tread on every rune in one go. The slabs won't bear you for long.")
            }
            ChallengeKind::Thief => Hint::Press(
                Action::Sprint,
                "Catch the thief. Strike when it stops for breath.",
            ),
            ChallengeKind::Lure => Hint::Words("Make the boar charge into each cracked post."),
            ChallengeKind::Gongs => Hint::Press(Action::Swing, "Set every gong ringing at once."),
            ChallengeKind::Sequence if !attempt.is_begun => {
                Hint::Words("The plates will light in order, once you stand near them in peace.")
            }
            ChallengeKind::Sequence if attempt.awaited_plate().is_none() => {
                Hint::Words("Watch the plates.")
            }
            ChallengeKind::Sequence => Hint::Tally(
                "Tread on the plates in the order that they lit.",
                attempt.rounds_done(),
            ),
            ChallengeKind::Vigil => {
                Hint::Words("Stay in the ring until it fills, and keep moving.")
            }
        })
    }

    fn attempt_at(&self, at: Vec2) -> Option<&Attempt> {
        (self.attempts.iter()).find(|attempt| attempt.room == hex_at(at) && !attempt.is_won)
    }

    fn at_barrier(&self, barrier: Barrier, at: Vec2) -> Option<Hint> {
        let passage = barrier.crossing.passage;
        let (is_first, is_ladder) = (
            hex_at(at) == passage.from,
            self.atlas.floor(passage.from) > self.atlas.floor(passage.to),
        );
        let has_bell = !self.atlas.island.bells.is_empty();
        Some(match passage.kind {
            PassageKind::Ledge if is_first => {
                Hint::Words("A drop. Walk off it, and there is no way back up.")
            }
            _ if self.spent.is_open(barrier.crossing) => return None,
            PassageKind::Shortcut if is_first => Hint::Press(
                Action::Interact,
                if is_ladder {
                    "Drop the ladder"
                } else {
                    "Lift the bar"
                },
            ),
            PassageKind::Shortcut if is_ladder => {
                Hint::Words("A ladder lies rolled up at the top.")
            }
            PassageKind::Shortcut => Hint::Words("It is barred from the other side."),
            PassageKind::Causeway if has_bell => {
                Hint::Words("The causeway is under water. A bell turns the tide.")
            }
            PassageKind::Causeway => Hint::Words("The causeway is under water."),
            PassageKind::Pontoon => Hint::Words("Sunken pontoons. They rise at high tide."),
            _ => return None,
        })
    }
}

pub(super) fn underfoot(footing: Footing) -> Hint {
    match footing {
        Footing::Vines => Hint::Press(Action::Swing, "Cut the vines. They snare critters too."),
        Footing::Quicksand => Hint::Press(
            Action::Sprint,
            "Quicksand! It swallows whatever stays in it.",
        ),
        Footing::Mud | Footing::LilyPad => {
            Hint::Words("Mud slows everything. Lily pads bear you, for a moment.")
        }
        Footing::Ice => Hint::Words("Ice. You go faster on it, and nothing stops quickly."),
        Footing::Lean => {
            Hint::Words("This ring drags you, and any critter, the way that its arrows point.")
        }
    }
}
