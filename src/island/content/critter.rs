//! A kind of critter, from `assets/critters`.

use serde::Deserialize;

use super::{AttackStyle, Body, Colour};
use crate::files::Number;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Species {
    pub body: Body,
    pub colour: Colour,
    /// Blows of a plain machete that it takes.
    pub health: Number<1, 1000>,
    /// Metres a second.
    pub speed: Number<0, 12>,
    /// Metres from which it notices a walking player.
    pub sight: Number<0, 20>,
    pub attack: AttackStyle,
    /// Metres from which it begins an attack.
    pub range: Number<1, 12>,
    /// Metres around the aim that the attack harms.
    pub blast: Number<0, 4>,
    /// Hearts.
    pub damage: Number<0, 20>,
    /// Seconds for which an attack is signalled.
    pub warning: Number<0, 5>,
    /// Seconds for which it stands open after an attack.
    pub rest: Number<0, 10>,
}
