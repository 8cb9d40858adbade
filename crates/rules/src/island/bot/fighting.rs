//! How the bot fights. It goes by the same signals that a player sees.

use bevy::math::Vec2;
use tumbletide_base::seed::Seed;
use tumbletide_island::{Atlas, AttackStyle, Move, Role, Stat, hexes::hex_at, layout::Footprint};

use super::Skill;
use crate::island::{
    Act, Controls, Critter, Find, Harm, Hazard, MACHETE_METRES, Mind, Player, Powers, SPIN_METRES,
    moves::{KEG_METRES, THROW_METRES},
};

/// The bot turns to fight whatever is after it within this range.
const ENGAGE_METRES: f32 = 9.0;
/// The bot dodges when an attack is this near to landing.
const DODGE_SECONDS: f32 = 0.15;
/// It walks off marked ground that has this long left, if it will have no dodge to spare.
const LEAVING_SECONDS: f32 = 0.7;
/// The bot counts itself in danger this far outside the ground that an attack will hit.
const CAUTION_METRES: f32 = 0.9;
/// How far ahead of a charging critter the bot expects harm.
const CHARGE_LOOKOUT_METRES: f32 = 2.0;
const BEHIND_METRES: f32 = 1.8;
/// A tool is thrown only at what is further off than this.
const FAR_METRES: f32 = 3.5;

pub(super) struct Foe<'a> {
    pub critter: &'a Critter,
    pub at: Vec2,
    pub facing: Vec2,
}

/// What the bot sees of a fight, and what it has to fight with.
pub(super) struct Fight<'a> {
    pub at: Vec2,
    pub foes: &'a [Foe<'a>],
    pub hazards: &'a [Hazard],
    pub player: &'a Player,
    pub powers: &'a Powers,
    pub skill: Skill,
    pub luck: Seed,
    pub seconds: f32,
    /// In a puzzle it keeps to the machete and the dodge.
    pub uses_moves: bool,
}

/// Where to go for the nearest critter that has noticed the player and can be got at. A healer comes
/// first, and a shield is gone round.
pub(super) fn rival(atlas: &Atlas, at: Vec2, foes: &[Foe]) -> Option<Vec2> {
    let roused = foes.iter().filter(|foe| {
        foe.is_roused() && (foe.critter.is_guardian || foe.at.distance(at) < ENGAGE_METRES)
    });
    let reachable = roused.filter(|foe| {
        foe.critter.is_guardian || hex_at(foe.at) == hex_at(at) || atlas.is_clear(at, foe.at)
    });
    let foe = reachable.min_by_key(|foe| {
        (
            foe.critter.species.role != Some(Role::Healer),
            foe.at.distance(at).to_bits(),
        )
    })?;
    let behind = foe.at - foe.facing * BEHIND_METRES;
    Some(
        if foe.critter.has_shield() && atlas.is_open_between(foe.at, behind) {
            behind
        } else {
            foe.at
        },
    )
}

impl Fight<'_> {
    /// Answers what is about to land, or else strikes at what is in reach.
    pub fn react(&self, controls: &mut Controls) {
        let at = self.at;
        let attacks = self.foes.iter().filter_map(|foe| {
            Some((
                self.imminent_harm(foe)?,
                Some(foe.critter.technique().attack),
            ))
        });
        let due = self.heeded_hazards(DODGE_SECONDS).map(|it| (it.mark, None));
        let threat = (attacks
            .chain(due)
            .filter(|(harm, _)| harm.distance(at) < CAUTION_METRES))
        .min_by(|a, b| a.0.distance(at).total_cmp(&b.0.distance(at)));
        let is_keg = |it: &&Hazard| it.harm == Harm::Move(Move::Keg);
        let kegs = self.hazards.iter().filter(is_keg);
        let mut marked = kegs.chain(
            self.heeded_hazards(LEAVING_SECONDS)
                .filter(|it| it.by.is_none()),
        );
        let marked = marked.find(|it| it.mark.distance(at) < CAUTION_METRES);
        if let Some(hazard) = marked {
            controls.heading = away_from(hazard.mark, at);
        }
        match threat {
            Some((_, attack))
                if self.can(Move::Parry)
                    && (attack.is_some_and(|it| it != AttackStyle::Spit)
                        && !self.player.can_dodge()
                        || attack == Some(AttackStyle::Snap)
                        || self.hazards.iter().any(|it| it.by.is_some())) =>
            {
                controls.special = Some(Move::Parry);
            }
            Some((harm, attack)) => {
                controls.dodge = true;
                // Only a charge is sidestepped. Any other attack is over within the dodge, so the bot
                // keeps on its way, or it might never close in.
                if attack == Some(AttackStyle::Charge) {
                    controls.heading = away_from(harm, at);
                }
            }
            None if marked.is_none() && self.skill.is_ready(self.seconds) => self.strike(controls),
            None => {}
        }
    }

    /// Uses the move that opens a cache which it stands by.
    pub fn open(&self, cache: Find, controls: &mut Controls) {
        let act = self.player.act;
        match cache.kind.opener() {
            Some(Move::Spin) => (controls.swing, controls.is_swing_held) = (true, !is_wound(act)),
            Some(Move::Dash) => (controls.dodge, controls.swing) = (true, act.is_evading()),
            Some(Move::Parry) | None => {}
            tool => controls.special = tool,
        }
    }

    fn strike(&self, controls: &mut Controls) {
        let (at, act) = (self.at, self.player.act);
        let within = |metres: f32| {
            self.foes
                .iter()
                .filter(move |it| it.is_open() && it.gap(at) < metres)
        };
        let reach = MACHETE_METRES * self.powers.factor(Stat::Reach) - 0.2;
        let can_cut =
            within(reach).any(|it| !it.critter.blocks(Harm::Machete, it.facing, at - it.at));
        let near = || within(SPIN_METRES - 0.3);
        let is_crowded = near().count() > 1 || near().any(|it| it.critter.has_shield());
        let far = || {
            within(THROW_METRES - 1.0).filter(|it| it.is_roused() && hex_at(it.at) == hex_at(at))
        };
        let is_worth_keg = self
            .foes
            .iter()
            .filter(|it| it.is_roused() && it.gap(at) < KEG_METRES)
            .any(|it| it.critter.is_burrowed() || it.critter.is_floundering());
        let wishes = [
            (
                Move::Grapple,
                far().any(|it| it.critter.has_shield() || it.gap(at) > 2.0 * FAR_METRES),
            ),
            (
                Move::Harpoon,
                far().any(|it| {
                    it.critter.is_guardian || it.gap(at) > FAR_METRES && !it.critter.has_shield()
                }),
            ),
            (Move::Keg, is_worth_keg),
        ];
        controls.special = wishes
            .into_iter()
            .find(|&(tool, is_wished)| is_wished && self.can(tool))
            .map(|it| it.0);
        let winds = self.can(Move::Spin) && is_crowded && !is_wound(act);
        controls.is_swing_held |= winds;
        // A dodge is left to run most of its course before it is made a lunge.
        let may_swing = !act.is_evading()
            || !self.powers.knows(Move::Dash)
            || self.uses_moves && act.progress() > 0.7;
        controls.swing |= (can_cut || winds) && may_swing;
    }

    fn can(&self, wanted: Move) -> bool {
        self.uses_moves && self.powers.knows(wanted) && self.player.readiness(wanted) >= 1.0
    }

    fn heeded_hazards(&self, within_seconds: f32) -> impl Iterator<Item = &Hazard> {
        (self.hazards.iter()).filter(move |it| {
            it.seconds_left < within_seconds && self.skill.heeds(self.luck, it.mark.to, f32::MAX)
        })
    }

    fn imminent_harm(&self, foe: &Foe) -> Option<Footprint> {
        let technique = foe.critter.technique();
        match foe.critter.mind {
            Mind::Warning { seconds_left, mark } if seconds_left < DODGE_SECONDS => Some(mark)
                .filter(|_| {
                    self.skill
                        .heeds(self.luck, foe.facing, technique.warning.0 - seconds_left)
                }),
            Mind::Charging { .. } if self.skill.heeds(self.luck, foe.facing, f32::MAX) => {
                Some(Footprint {
                    from: foe.at,
                    to: foe.at + foe.facing * CHARGE_LOOKOUT_METRES,
                    radius: technique.blast.0,
                })
            }
            _ => None,
        }
    }
}

impl Foe<'_> {
    fn is_roused(&self) -> bool {
        !matches!(self.critter.mind, Mind::Idle | Mind::Dying { .. }) && !self.critter.is_armoured()
    }

    fn is_open(&self) -> bool {
        !self.critter.is_armoured() && !self.critter.is_out_of_reach()
    }

    fn gap(&self, from: Vec2) -> f32 {
        self.at.distance(from) - self.critter.girth_metres()
    }
}

fn is_wound(act: Act) -> bool {
    matches!(act, Act::Winding(_)) && act.progress() >= 1.0
}

fn away_from(harm: Footprint, at: Vec2) -> Vec2 {
    (at - harm.spine_nearest(at)).normalize_or((harm.to - harm.from).normalize_or(Vec2::X).perp())
}
