//! How the bot fights. It goes by the same signals that a player sees.

use bevy::math::Vec2;
use tumbletide_island::{Atlas, AttackStyle, hexes::hex_at, layout::Footprint};

use crate::island::{Controls, Critter, Mind, player::MACHETE_METRES};

/// The bot turns to fight whatever is after it within this range.
const ENGAGE_METRES: f32 = 9.0;
/// The bot dodges when an attack is this near to landing.
const DODGE_SECONDS: f32 = 0.15;
/// The bot counts itself in danger this far outside the ground that an attack will hit.
const CAUTION_METRES: f32 = 0.9;
/// How far ahead of a charging critter the bot expects harm.
const CHARGE_LOOKOUT_METRES: f32 = 2.0;

pub(super) struct Foe<'a> {
    pub critter: &'a Critter,
    pub at: Vec2,
    pub facing: Vec2,
}

/// Where the nearest critter is that has noticed the player and can be got at.
pub(super) fn rival(atlas: &Atlas, at: Vec2, foes: &[Foe]) -> Option<Vec2> {
    let roused = foes.iter().filter(|foe| {
        foe.critter.mind != Mind::Idle && foe.can_be_harmed() && foe.at.distance(at) < ENGAGE_METRES
    });
    let reachable = roused
        .map(|foe| foe.at)
        .filter(|&foe| hex_at(foe) == hex_at(at) || atlas.is_clear(at, foe));
    reachable.min_by_key(|foe| foe.distance(at).to_bits())
}

/// Dodges what is about to land, or else swings at what is in reach.
pub(super) fn react(at: Vec2, foes: &[Foe], controls: &mut Controls) {
    let threat = foes
        .iter()
        .filter_map(|foe| Some((foe.imminent_harm()?, foe.critter.technique().attack)))
        .filter(|(harm, _)| harm.distance(at) < CAUTION_METRES)
        .min_by(|a, b| a.0.distance(at).total_cmp(&b.0.distance(at)));
    if let Some((harm, attack)) = threat {
        controls.dodge = true;
        // Only a charge is sidestepped. Any other attack is over within the dodge, so the bot keeps
        // on its way, or it might never close in.
        if attack == AttackStyle::Charge {
            controls.heading = (at - harm.spine_nearest(at))
                .normalize_or((harm.to - harm.from).normalize().perp());
        }
    } else {
        controls.swing |= foes
            .iter()
            .any(|foe| foe.can_be_harmed() && foe.at.distance(at) < MACHETE_METRES - 0.2);
    }
}

impl Foe<'_> {
    fn can_be_harmed(&self) -> bool {
        !self.critter.is_armoured()
    }

    fn imminent_harm(&self) -> Option<Footprint> {
        match self.critter.mind {
            Mind::Warning { seconds_left, mark } if seconds_left < DODGE_SECONDS => Some(mark),
            Mind::Charging { .. } => {
                let to = self.at + self.facing * CHARGE_LOOKOUT_METRES;
                Some(Footprint {
                    from: self.at,
                    to,
                    radius: self.critter.technique().blast.0,
                })
            }
            _ => None,
        }
    }
}
