//! The settings, as `settings.toml` holds them.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use tumbletide_base::files::{Exactly, Faults, Number, TextFile, named_enum};
use tumbletide_dungeon::Settings;

use super::{bindings::Bindings, layouts::Layout, pad::PadBindings};

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Preferences {
    /// Both volumes are percentages. `music_volume` is a share of `volume`.
    pub volume: Number<0, 100>,
    pub music_volume: Number<0, 100>,
    /// The window's width and height, when it does not fill the screen.
    pub window: Exactly<Number<360, 8192>, 2>,
    pub full_screen: bool,
    pub quality: QualityWish,
    /// The keyboard's layout, which is detected from the keys that are pressed.
    pub keyboard: Layout,
    pub mouse: Mouse,
    pub comfort: Comfort,
    pub ease: Ease,
    pub keys: Bindings,
    pub buttons: PadBindings,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Ease {
    /// This and the next are percentages.
    pub text_size: Number<80, 140>,
    pub game_speed: Number<40, 120>,
    /// Whether a press begins what is otherwise held, and the next ends it.
    pub toggle: bool,
    pub captions: bool,
}

named_enum! {
    pub(crate) enum QualityWish as "quality" {
        Auto = "auto",
        Low = "low",
        High = "high",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Mouse {
    /// A percentage.
    pub sensitivity: Number<5, 800>,
    /// Whether pushing the mouse forward looks down.
    pub invert: bool,
}

/// Motion comfort options. All but `shake` are also fields of a dungeon's [`Settings`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Comfort {
    pub shake: bool,
    pub fade: bool,
    pub field_of_view: Number<45, 110>,
    pub turn_seconds: Number<6, 60>,
    pub rest_seconds: Number<10, 3600>,
    pub keep_clock: bool,
}

impl Preferences {
    /// The top-level keys that tell a settings file from other kinds of TOML file.
    pub const OWN_KEYS: [&str; 11] = [
        "buttons",
        "ease",
        "keyboard",
        "mouse",
        "keys",
        "volume",
        "music_volume",
        "window",
        "full_screen",
        "quality",
        "comfort",
    ];

    pub fn parse(file: &TextFile) -> Result<Self, Faults> {
        file.parse_toml()
    }

    pub fn window_points(&self) -> Vec2 {
        self.window.map(|side| side.0).into()
    }
}

impl Mouse {
    /// Radians to the right and downwards. Motion comes in the mouse's own counts, whatever the
    /// screen or the pointer's speed, and one mouse gives ten times as many as another.
    pub fn turn(self, counts: Vec2) -> Vec2 {
        const RADIANS_PER_COUNT: f32 = 0.0024;
        let ways = Vec2::new(1.0, if self.invert { -1.0 } else { 1.0 });
        counts * ways * RADIANS_PER_COUNT * self.sensitivity.0 / 100.0
    }
}

impl Default for Mouse {
    fn default() -> Self {
        Self {
            sensitivity: Number(100.0),
            invert: false,
        }
    }
}

impl Comfort {
    /// Copies each of these values into `settings`, where that still has the value in `earlier`. So
    /// a value that a dungeon's config changed is left alone.
    pub fn replace(self, earlier: Self, settings: &mut Settings) {
        follow(
            &mut settings.keep_clock,
            earlier.keep_clock,
            self.keep_clock,
        );
        follow(&mut settings.fade, earlier.fade, self.fade);
        follow(
            &mut settings.field_of_view,
            earlier.field_of_view,
            self.field_of_view,
        );
        follow(
            &mut settings.turn_seconds,
            earlier.turn_seconds,
            self.turn_seconds,
        );
        follow(
            &mut settings.rest_seconds,
            earlier.rest_seconds,
            self.rest_seconds,
        );
    }

    /// Keeps each value that differs from `shown`, and takes the others from `own`.
    pub fn or_else(mut self, shown: Self, own: Self) -> Self {
        follow(&mut self.keep_clock, shown.keep_clock, own.keep_clock);
        follow(&mut self.fade, shown.fade, own.fade);
        follow(
            &mut self.field_of_view,
            shown.field_of_view,
            own.field_of_view,
        );
        follow(&mut self.turn_seconds, shown.turn_seconds, own.turn_seconds);
        follow(&mut self.rest_seconds, shown.rest_seconds, own.rest_seconds);
        self
    }

    /// A copy with the values that a dungeon's `settings` have.
    pub fn under(self, settings: &Settings) -> Self {
        Self {
            shake: self.shake,
            fade: settings.fade,
            field_of_view: settings.field_of_view,
            turn_seconds: settings.turn_seconds,
            rest_seconds: settings.rest_seconds,
            keep_clock: settings.keep_clock,
        }
    }
}

fn follow<T: PartialEq>(setting: &mut T, earlier: T, now: T) {
    if *setting == earlier {
        *setting = now;
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            volume: Number(80.0),
            music_volume: Number(60.0),
            window: Exactly([Number(1280.0), Number(720.0)]),
            full_screen: false,
            quality: QualityWish::Auto,
            keyboard: Layout::Qwerty,
            mouse: default(),
            comfort: default(),
            ease: default(),
            keys: default(),
            buttons: default(),
        }
    }
}

impl Default for Ease {
    fn default() -> Self {
        Self {
            text_size: Number(100.0),
            game_speed: Number(100.0),
            toggle: false,
            captions: false,
        }
    }
}

impl Default for Comfort {
    fn default() -> Self {
        let usual = Settings::default();
        Self {
            shake: true,
            fade: usual.fade,
            field_of_view: usual.field_of_view,
            turn_seconds: usual.turn_seconds,
            rest_seconds: usual.rest_seconds,
            keep_clock: usual.keep_clock,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::preferences::Action;

    fn parse(text: &str) -> Result<Preferences, String> {
        let file = TextFile::decode("settings.toml", text.into()).unwrap();
        Preferences::parse(&file).map_err(|faults| faults.to_string())
    }

    #[test]
    fn the_first_formats_settings_open_whole_and_are_written_as_they_were_read() {
        let settings = parse(include_str!(
            "../../../tests/product/samples/settings-v1.toml"
        ))
        .unwrap();
        assert_eq!(settings.keys.key(Action::Swing), KeyCode::ControlLeft);
        assert!(
            settings.full_screen && !settings.comfort.shake && settings.quality == QualityWish::Low
        );
        assert_eq!(parse(&toml::to_string(&settings).unwrap()), Ok(settings));
    }

    #[test]
    fn the_mouse_turns_as_far_and_which_way_the_player_asks() {
        let turn = |text| parse(text).unwrap().mouse.turn(Vec2::splat(100.0));
        let usual = turn("");
        assert!(usual.y > 0.0);
        assert_eq!(
            turn("[mouse]\nsensitivity = 50\ninvert = true"),
            usual * Vec2::new(0.5, -0.5)
        );
    }

    #[test]
    fn a_key_that_is_taken_is_swapped_and_one_that_is_given_twice_is_refused() {
        let keys = parse("[keys]\nSwing = 'e'").unwrap().keys;
        assert_eq!(
            [Action::Swing, Action::Interact].map(|action| keys.name(action)),
            ["E", "J"]
        );
        assert!(
            parse("[keys]\nswing = 'E'\nmap = 'E'")
                .unwrap_err()
                .contains("`swing` and `map`")
        );
        assert!(
            parse("[keys]\nswing = 'Spcae'")
                .unwrap_err()
                .contains("nearest is `Space`")
        );
    }

    #[test]
    fn a_button_that_is_taken_is_swapped_and_a_wish_that_cannot_be_met_is_refused() {
        let settings = parse("[buttons]\nSwing = 'b'").unwrap();
        let names =
            [Action::Swing, Action::Parry, Action::Descend].map(|it| settings.buttons.name(it));
        assert_eq!(names, ["B", "X", "X"].map(Some));
        assert_eq!(parse(&toml::to_string(&settings).unwrap()), Ok(settings));
        for (text, cause) in [
            ("swing = 'Y'\nmap = 'Y'", "`swing` and `map`"),
            ("parry = 'Y'\ndescend = 'X'", "`descend` and `parry`"),
            ("forward = 'Y'", "stick"),
            ("swing = 'Selcet'", "`Select`"),
        ] {
            assert!(
                parse(&format!("[buttons]\n{text}"))
                    .unwrap_err()
                    .contains(cause),
                "{text}"
            );
        }
    }

    #[test]
    fn a_player_keeps_what_they_change_and_nothing_else_of_a_dungeons_config() {
        let (own, field_of_view) = (Comfort::default(), Number(90.0));
        let shown = Comfort {
            turn_seconds: Number(6.0),
            ..own
        };
        let edited = Comfort {
            field_of_view,
            ..shown
        };
        assert_eq!(
            edited.or_else(shown, own),
            Comfort {
                field_of_view,
                ..own
            }
        );
    }

    #[test]
    fn a_dungeons_own_config_wins_over_the_players_comfort() {
        let comfort = parse("[comfort]\nfade = true\nturn_seconds = 30")
            .unwrap()
            .comfort;
        let mut settings = Settings {
            turn_seconds: Number(6.0),
            ..default()
        };
        comfort.replace(default(), &mut settings);
        assert!(settings.fade && settings.turn_seconds == Number(6.0));
    }
}
