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
    /// Blows of a plain machete that it takes.
    pub health: Number<1, 1000>,
    /// Metres a second.
    pub speed: Number<0, 12>,
    /// Metres from which it notices a walking player.
    pub sight: Number<0, 20>,
    /// These four are its first [`Technique`].
    attack: AttackStyle,
    range: Number<1, 12>,
    blast: Number<0, 4>,
    warning: Number<0, 5>,
    /// Hearts.
    pub damage: Number<0, 20>,
    /// Seconds for which it stands open after an attack.
    pub rest: Number<0, 10>,
    /// Its other attacks. It takes them all in turn.
    #[serde(default)]
    then: Vec<Technique>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Technique {
    pub attack: AttackStyle,
    /// Metres from which it is begun.
    pub range: Number<1, 12>,
    /// Metres around the aim that it harms.
    pub blast: Number<0, 4>,
    /// Seconds for which it is signalled.
    pub warning: Number<0, 5>,
}

impl Species {
    /// The one that it uses after so many attacks.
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
