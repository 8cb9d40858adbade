//! A kind of critter, from `assets/critters`.

use serde::Deserialize;
use tumbletide_base::Colour;
use tumbletide_base::files::{Number, named_enum};

use super::{AttackStyle, ModelName};
use crate::layout::Footing;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Species {
    /// What it is called, when it is a guardian.
    pub title: Option<String>,
    pub body: ModelName,
    /// Multiplies its body's size.
    #[serde(default = "life_size")]
    pub size: Number<1, 3>,
    pub colour: Colour,
    /// How many blows of a plain machete defeat it.
    pub health: Number<1, 1000>,
    /// Metres a second.
    pub speed: Number<0, 12>,
    /// Metres from which it notices a walking player.
    pub sight: Number<0, 20>,
    /// This field and the next three make up its first [`Technique`].
    attack: AttackStyle,
    range: Number<1, 12>,
    blast: Number<0, 4>,
    warning: Number<0, 5>,
    /// The hearts that a hit costs the player.
    pub damage: Number<0, 20>,
    /// Seconds for which it is open to blows after an attack.
    pub rest: Number<0, 10>,
    /// Its other attacks. It takes them all in turn.
    #[serde(default)]
    then: Vec<Technique>,
    /// On a voyage, a critter with a role escorts the critters of other rooms.
    pub role: Option<Role>,
    /// A guardian flounders if it charges or leaps on to this ground.
    pub weakness: Option<Footing>,
    /// What the player is told of that.
    pub hint: Option<String>,
    /// What a guardian becomes as it weakens.
    #[serde(default)]
    pub phases: Vec<Phase>,
    /// The attacks of the phase that it is in, which take the place of its own.
    #[serde(skip)]
    phase_attacks: Vec<Technique>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    /// It begins once less than this share of the guardian's health is left.
    pub below: Number<0, 1>,
    pub says: String,
    pub colour: Colour,
    pub speed: Number<0, 12>,
    pub rest: Number<0, 10>,
    pub attacks: Vec<Technique>,
}

named_enum! {
    pub enum Role as "role" {
        /// Turns the machete and the harpoon aside, from the front.
        Shield = "shield",
        /// Keeps underground, but for the rest after its attack.
        Burrower = "burrower",
        /// Mends the critters near it, and backs away from the player.
        Healer = "healer",
    }
}

named_enum! {
    /// More ground that is struck, just after an attack.
    pub enum Volley as "volley" {
        /// Round the attacker.
        Ring = "ring",
        /// Round the place that is aimed at.
        Scatter = "scatter",
        /// Two more lanes, to either side.
        Fan = "fan",
        /// Along the way of the attack, one spot after another.
        Trail = "trail",
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Technique {
    pub attack: AttackStyle,
    /// Metres from its target at which the critter begins the attack.
    pub range: Number<1, 12>,
    /// The radius in metres that is harmed, around the point aimed at.
    pub blast: Number<0, 4>,
    /// Seconds of warning before the attack.
    pub warning: Number<0, 5>,
    pub volley: Option<Volley>,
}

impl Species {
    /// The technique that the critter uses next, after making `attacks` attacks.
    pub fn technique(&self, attacks: usize) -> Technique {
        if let Some(place) = attacks.checked_rem(self.phase_attacks.len()) {
            return self.phase_attacks[place];
        }
        match (attacks % (self.then.len() + 1)).checked_sub(1) {
            Some(later) => self.then[later],
            None => Technique {
                attack: self.attack,
                range: self.range,
                blast: self.blast,
                warning: self.warning,
                volley: None,
            },
        }
    }

    /// As it is in a phase. With no `attacks` there, it keeps its own.
    pub fn in_phase(&self, phase: &Phase) -> Self {
        let phase_attacks = phase.attacks.clone();
        Self {
            colour: phase.colour,
            speed: phase.speed,
            rest: phase.rest,
            phase_attacks,
            ..self.clone()
        }
    }
}

fn life_size() -> Number<1, 3> {
    Number(1.0)
}
