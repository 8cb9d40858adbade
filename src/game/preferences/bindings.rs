//! Which key does what.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use tumbletide_base::files::{UnknownName, named_enum};

use super::key_names::{KEYS, us_name};

named_enum! {
    pub(crate) enum Action as "action" {
        Forward = "forward",
        Back = "back",
        Left = "left",
        Right = "right",
        Sprint = "sprint",
        Swing = "swing",
        Dodge = "dodge",
        Interact = "take",
        Call = "call",
        Map = "map",
        Spyglass = "spyglass",
        Descend = "descend",
        Gecko = "gecko",
        Wait = "wait",
        TurnBack = "turn-back",
        Undo = "undo",
        Hint = "hint",
        Parry = "parry",
        Harpoon = "harpoon",
        Keg = "keg",
        Grapple = "grapple",
        Spin = "spin",
    }
}

/// A different key for each action.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(
    try_from = "BTreeMap<Action, String>",
    into = "BTreeMap<Action, String>"
)]
pub(crate) struct Bindings([KeyCode; Action::ALL.len()]);

#[derive(Debug, thiserror::Error)]
pub(crate) enum BindingError {
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error("`{0}` and `{1}` have the same key")]
    Shared(Action, Action),
}

impl Action {
    pub fn title(self) -> &'static str {
        match self {
            Self::Forward => "Forward",
            Self::Back => "Back",
            Self::Left => "Left",
            Self::Right => "Right",
            Self::Sprint => "Sprint",
            Self::Swing => "Swing",
            Self::Dodge => "Dodge, jump",
            Self::Interact => "Take, sail",
            Self::Call => "Call friends, turn",
            Self::Map => "Map",
            Self::Spyglass => "Look afar",
            Self::Descend => "Climb down",
            Self::Gecko => "Send the gecko",
            Self::Wait => "Wait",
            Self::TurnBack => "Turn the other way",
            Self::Undo => "Take back a turn",
            Self::Hint => "Ask for a hint",
            Self::Parry => "Parry",
            Self::Harpoon => "Harpoon",
            Self::Keg => "Powder keg",
            Self::Grapple => "Grapple",
            Self::Spin => "Spin, with one press",
        }
    }
}

impl Bindings {
    pub fn key(self, action: Action) -> KeyCode {
        self.0[action as usize]
    }

    /// The key's name in the settings file, which is the same for every keyboard layout.
    pub(super) fn name(self, action: Action) -> &'static str {
        us_name(self.key(action)).expect("only a key with a name is bound")
    }

    pub fn uses(self, key: KeyCode) -> bool {
        self.0.contains(&key)
    }

    /// If another action had `key`, the two actions swap keys. Returns whether `key` can be bound.
    pub fn bind(&mut self, action: Action, key: KeyCode) -> bool {
        let has_name = us_name(key).is_some();
        match self.0.iter().position(|&bound| bound == key) {
            Some(other) => self.0.swap(action as usize, other),
            None if has_name => self.0[action as usize] = key,
            None => {}
        }
        has_name
    }
}

impl Default for Bindings {
    fn default() -> Self {
        use KeyCode::{
            Digit1, Digit2, Digit3, Digit4, KeyA, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyJ, KeyM,
            KeyQ, KeyR, KeyS, KeyT, KeyV, KeyW, KeyZ, ShiftLeft, Space,
        };
        Self([
            KeyW, KeyS, KeyA, KeyD, ShiftLeft, KeyJ, Space, KeyE, KeyQ, KeyM, KeyV, KeyC, KeyG,
            KeyT, KeyR, KeyZ, KeyH, KeyF, Digit1, Digit2, Digit3, Digit4,
        ])
    }
}

impl TryFrom<BTreeMap<Action, String>> for Bindings {
    type Error = BindingError;

    fn try_from(names: BTreeMap<Action, String>) -> Result<Self, BindingError> {
        let (mut bindings, mut given) = (Self::default(), Vec::new());
        for (action, name) in names {
            let found = KEYS
                .iter()
                .find(|(_, known)| known.eq_ignore_ascii_case(name.trim()));
            let &(key, _) = found
                .ok_or_else(|| UnknownName::new("key", &name, KEYS.iter().map(|key| key.1)))?;
            if let Some(&other) = given.iter().find(|&&other| bindings.key(other) == key) {
                return Err(BindingError::Shared(other, action));
            }
            bindings.bind(action, key);
            given.push(action);
        }
        Ok(bindings)
    }
}

impl From<Bindings> for BTreeMap<Action, String> {
    fn from(bindings: Bindings) -> Self {
        let named = |&action: &Action| (action, bindings.name(action).to_owned());
        Action::ALL.iter().map(named).collect()
    }
}
