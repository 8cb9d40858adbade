//! What is printed on the keys of the player's keyboard.
//!
//! A key is bound by its position, and winit reports what it types only when it is pressed. So the
//! first press that reveals another layout renames every key, and the settings keep that layout.

use std::collections::HashMap;

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};
use tumbletide_base::files::named_enum;

use super::{Preferences, key_names::us_name};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SeenKeys>();
    app.add_systems(Update, learn);
}

named_enum! {
    pub(crate) enum Layout as "keyboard" {
        Qwerty = "qwerty",
        Azerty = "azerty",
        Qwertz = "qwertz",
        Dvorak = "dvorak",
        Colemak = "colemak",
    }
}

/// What each key typed when it was last pressed. It covers the layouts that are not listed.
#[derive(Resource, Default)]
pub(crate) struct SeenKeys(HashMap<KeyCode, char>);

impl Layout {
    /// What is printed on the three rows of letters, ten keys from each row.
    fn marks(self) -> &'static str {
        match self {
            Self::Qwerty => "QWERTYUIOPASDFGHJKL;ZXCVBNM,./",
            Self::Azerty => "AZERTYUIOPQSDFGHJKLMWXCVBN,;:!",
            Self::Qwertz => "QWERTZUIOPASDFGHJKLÖYXCVBNM,.-",
            Self::Dvorak => "',.PYFGCRLAOEUIDHTNS;QJKXBMWVZ",
            Self::Colemak => "QWFPGJLUY;ARSTDHNEIOZXCVBKM,./",
        }
    }

    fn mark(self, key: KeyCode) -> Option<char> {
        let name = us_name(key).filter(|name| name.len() == 1)?;
        self.marks().chars().nth(Self::Qwerty.marks().find(name)?)
    }
}

impl SeenKeys {
    /// Records a press, and returns `layout`, or another layout if the press fits only that.
    fn note(&mut self, key: KeyCode, typed: &str, layout: Layout) -> Layout {
        // The keys of a Greek or Cyrillic keyboard bear their Latin letters too.
        let is_latin = |mark: &char| ('!'..'\u{250}').contains(mark);
        let mark = typed.to_uppercase().parse().ok().filter(is_latin);
        let Some(mark) = mark.filter(|_| layout.mark(key).is_some()) else {
            return layout;
        };
        let fits = |layout: &Layout| layout.mark(key) == Some(mark);
        let other = Layout::ALL.iter().copied().find(fits);
        if let Some(other) = other.filter(|_| !fits(&layout)) {
            self.0.clear();
            return other;
        }
        self.0.insert(key, mark);
        layout
    }

    pub fn name(&self, key: KeyCode, layout: Layout) -> String {
        let mark = self.0.get(&key).copied().or(layout.mark(key));
        mark.map_or_else(|| us_name(key).unwrap_or_default().to_owned(), String::from)
    }
}

fn learn(
    (mut presses, held): (MessageReader<KeyboardInput>, Res<ButtonInput<KeyCode>>),
    (mut seen, mut preferences): (ResMut<SeenKeys>, ResMut<Preferences>),
) {
    use KeyCode::{AltLeft, AltRight, ShiftLeft, ShiftRight};
    // With one of these held, a key types a different character.
    let modifiers = [ShiftLeft, ShiftRight, AltLeft, AltRight];
    let is_plain = !held.any_pressed(modifiers) && !held.any_just_released(modifiers);
    for press in presses
        .read()
        .filter(|press| is_plain && press.state.is_pressed())
    {
        if let Key::Character(typed) = &press.logical_key {
            let layout = seen.note(press.key_code, typed, preferences.keyboard);
            if layout != preferences.keyboard {
                preferences.keyboard = layout;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use KeyCode::{KeyA, KeyD, KeyM, KeyS, KeyW, KeyZ};

    use super::*;

    fn names_after(key: KeyCode, typed: &str) -> String {
        let mut seen = SeenKeys::default();
        let layout = seen.note(key, typed, Layout::Qwerty);
        [KeyW, KeyA, KeyS, KeyD, KeyM]
            .map(|key| seen.name(key, layout))
            .concat()
    }

    #[test]
    fn one_press_on_another_layout_renames_every_key() {
        assert_eq!(names_after(KeyZ, "w"), "ZQSD,");
        assert_eq!(names_after(KeyS, "o"), ",AOEM");
        assert_eq!(names_after(KeyW, "é"), "ÉASDM");
        assert_eq!(names_after(KeyW, "ц"), "WASDM");
    }
}
