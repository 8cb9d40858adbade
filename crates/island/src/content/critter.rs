//! A kind of critter, from `assets/critters`.

use serde::Deserialize;
use tumbletide_base::Colour;
use tumbletide_base::files::Number;

use super::{AttackStyle, ModelName};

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
}

impl Species {
    /// The technique that the critter uses next, after making `attacks` attacks.
    pub fn technique(&self, attacks: usize) -> Technique {
        match (attacks % (self.then.len() + 1)).checked_sub(1) {
            Some(later) => self.then[later],
            None => Technique {
                attack: self.attack,
                range: self.range,
                blast: self.blast,
                warning: self.warning,
            },
        }
    }
}

fn life_size() -> Number<1, 3> {
    Number(1.0)
}
