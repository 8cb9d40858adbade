//! Which button of a gamepad does what.

use std::collections::BTreeMap;

use bevy::prelude::GamepadButton::{
    self, DPadDown, DPadLeft, DPadRight, DPadUp, East, LeftThumb, LeftTrigger, LeftTrigger2, North,
    RightThumb, RightTrigger, RightTrigger2, Select, South, West,
};
use serde::{Deserialize, Serialize};
use tumbletide_base::files::UnknownName;

use super::Action;

/// Start is left out, since it always pauses.
const BUTTONS: [(GamepadButton, &str); 15] = [
    (South, "A"),
    (East, "B"),
    (West, "X"),
    (North, "Y"),
    (LeftTrigger, "LB"),
    (RightTrigger, "RB"),
    (LeftTrigger2, "LT"),
    (RightTrigger2, "RT"),
    (LeftThumb, "LS"),
    (RightThumb, "RS"),
    (Select, "Select"),
    (DPadUp, "Up"),
    (DPadDown, "Down"),
    (DPadLeft, "Left"),
    (DPadRight, "Right"),
];

/// Walking has no button, since the stick does it. An action of the islands may share one with an action
/// of the dungeons, and the two always move together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(
    try_from = "BTreeMap<Action, String>",
    into = "BTreeMap<Action, String>"
)]
pub(crate) struct PadBindings([Option<GamepadButton>; Action::ALL.len()]);

#[derive(Debug, thiserror::Error)]
pub(crate) enum PadError {
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error("`{0}` has no button, since the stick does it")]
    Walking(Action),
    #[error("`{0}` and `{1}` can't have the same button")]
    Shared(Action, Action),
    #[error("`{0}` and `{1}` always share a button")]
    Parted(Action, Action),
}

impl PadBindings {
    pub fn button(self, action: Action) -> Option<GamepadButton> {
        self.0[action as usize]
    }

    pub fn name(self, action: Action) -> Option<&'static str> {
        Some(
            BUTTONS
                .iter()
                .find(|it| Some(it.0) == self.button(action))?
                .1,
        )
    }

    /// Whatever had `button` gets the action's old one. Returns whether it can be bound.
    pub fn bind(&mut self, action: Action, button: GamepadButton) -> bool {
        let is_known = BUTTONS.iter().any(|it| it.0 == button);
        let Some(old) = self.button(action).filter(|_| is_known) else {
            return false;
        };
        for bound in self.0.iter_mut().flatten() {
            if *bound == old {
                *bound = button;
            } else if *bound == button {
                *bound = old;
            }
        }
        true
    }
}

impl Default for PadBindings {
    fn default() -> Self {
        Self(std::array::from_fn(|place| {
            Some(match Action::ALL[place] {
                Action::Forward | Action::Back | Action::Left | Action::Right => return None,
                Action::Sprint => RightTrigger2,
                Action::Swing => West,
                Action::Dodge => South,
                Action::Interact => North,
                Action::Call => LeftTrigger,
                Action::Map => Select,
                Action::Spyglass => RightThumb,
                Action::Spin => LeftThumb,
                Action::Descend | Action::Parry => East,
                Action::Gecko | Action::Harpoon => RightTrigger,
                Action::Wait | Action::Keg => LeftTrigger2,
                Action::TurnBack => DPadRight,
                Action::Undo => DPadDown,
                Action::Hint | Action::Grapple => DPadUp,
            })
        }))
    }
}

impl TryFrom<BTreeMap<Action, String>> for PadBindings {
    type Error = PadError;

    fn try_from(names: BTreeMap<Action, String>) -> Result<Self, PadError> {
        let (mut bindings, mut given) = (Self::default(), Vec::new());
        for (action, name) in names {
            let found = BUTTONS
                .iter()
                .find(|it| it.1.eq_ignore_ascii_case(name.trim()));
            let unknown = || UnknownName::new("button", &name, BUTTONS.iter().map(|it| it.1));
            let &(button, _) = found.ok_or_else(unknown)?;
            if !bindings.bind(action, button) {
                return Err(PadError::Walking(action));
            }
            match given
                .iter()
                .find(|&&(other, own)| bindings.button(other) != Some(own))
            {
                Some(&(other, own)) if own == button => {
                    return Err(PadError::Shared(other, action));
                }
                Some(&(other, _)) => return Err(PadError::Parted(other, action)),
                None => given.push((action, button)),
            }
        }
        Ok(bindings)
    }
}

impl From<PadBindings> for BTreeMap<Action, String> {
    fn from(bindings: PadBindings) -> Self {
        let named = |&action: &Action| Some((action, bindings.name(action)?.to_owned()));
        Action::ALL.iter().filter_map(named).collect()
    }
}
