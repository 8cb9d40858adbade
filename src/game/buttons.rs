//! The keyboard and the gamepad as one set of buttons, and what to call each in a hint.

use bevy::{ecs::system::SystemParam, input::InputSystems, prelude::*};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use super::{
    Screen,
    preferences::{Action, Preferences, SeenKeys},
};

/// A stick pushed less far than `DEAD_ZONE` is at rest. Past `MENU_PUSH`, it moves through a menu.
const DEAD_ZONE: f32 = 0.2;
const MENU_PUSH: f32 = 0.6;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Device>();
    app.add_systems(
        PreUpdate,
        (
            note_device,
            (work_menus.run_if(not(in_state(Screen::Playing))))
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        )
            .after(InputSystems),
    );
}

/// The input device that was last used.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
enum Device {
    #[default]
    Keyboard,
    Gamepad,
}

#[derive(SystemParam)]
pub(super) struct Buttons<'w, 's> {
    pub keys: Res<'w, ButtonInput<KeyCode>>,
    pub preferences: Res<'w, Preferences>,
    pads: Query<'w, 's, &'static Gamepad>,
    device: Res<'w, Device>,
    seen: Res<'w, SeenKeys>,
}

impl Buttons<'_, '_> {
    pub fn is_down(&self, action: Action) -> bool {
        let is_held = |button| self.pads.iter().any(|pad| pad.pressed(button));
        // On a slow frame, a tap may begin and end between two reads of the input.
        self.keys.pressed(self.preferences.keys.key(action))
            || self.preferences.buttons.button(action).is_some_and(is_held)
            || self.is_pressed(action)
    }

    pub fn is_pressed(&self, action: Action) -> bool {
        self.keys.just_pressed(self.preferences.keys.key(action))
            || self
                .preferences
                .buttons
                .button(action)
                .is_some_and(|button| self.pad_pressed(button))
    }

    /// Whether a spare key is held. A spare key has a fixed second use, until an action is bound to
    /// it.
    pub fn is_spare_down(&self, key: KeyCode) -> bool {
        self.keys.pressed(key) && !self.preferences.keys.uses(key) || self.is_spare_pressed(key)
    }

    pub fn is_spare_pressed(&self, key: KeyCode) -> bool {
        self.keys.just_pressed(key) && !self.preferences.keys.uses(key)
    }

    pub fn pad_presses(&self) -> impl Iterator<Item = GamepadButton> {
        self.pads
            .iter()
            .flat_map(Gamepad::get_just_pressed)
            .copied()
    }

    pub fn is_pausing(&self) -> bool {
        self.keys.just_pressed(KeyCode::Escape) || self.pad_pressed(GamepadButton::Start)
    }

    pub fn is_going_back(&self) -> bool {
        self.is_pausing() || self.pad_pressed(GamepadButton::East)
    }

    /// The walking direction. As in `arrows` and `stick`, x is right and y is towards the player.
    pub fn stride(&self) -> Vec2 {
        let axis = |less, more| f32::from(self.is_down(more)) - f32::from(self.is_down(less));
        Vec2::new(
            axis(Action::Left, Action::Right),
            axis(Action::Forward, Action::Back),
        ) + self.stick(Gamepad::left_stick)
    }

    pub fn arrows(&self) -> Vec2 {
        use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp};
        let axis =
            |less, more| f32::from(self.is_spare_down(more)) - f32::from(self.is_spare_down(less));
        Vec2::new(axis(ArrowLeft, ArrowRight), axis(ArrowUp, ArrowDown))
    }

    pub fn stick(&self, which: fn(&Gamepad) -> Vec2) -> Vec2 {
        let pushes = self
            .pads
            .iter()
            .map(which)
            .filter(|push| push.length() > DEAD_ZONE);
        pushes.sum::<Vec2>() * Vec2::new(1.0, -1.0)
    }

    /// The label of the action's key or gamepad button.
    pub fn cap(&self, action: Action) -> String {
        let button = self
            .preferences
            .buttons
            .name(action)
            .filter(|_| self.has_pad());
        button.map_or_else(|| self.key_name(action), str::to_owned)
    }

    pub fn key_name(&self, action: Action) -> String {
        let Preferences { keys, keyboard, .. } = *self.preferences;
        self.seen.name(keys.key(action), keyboard)
    }

    pub fn walking_cap(&self) -> String {
        let names = [Action::Forward, Action::Left, Action::Back, Action::Right]
            .map(|action| self.key_name(action));
        self.either(
            &names.join(if names.concat().chars().count() > names.len() {
                " "
            } else {
                ""
            }),
            "Left stick",
        )
    }

    pub fn pause_cap(&self) -> String {
        self.either("Esc", "Start")
    }

    /// The words for the device that is in use.
    pub fn either(&self, keyboard: &str, gamepad: &str) -> String {
        if self.has_pad() { gamepad } else { keyboard }.to_owned()
    }

    fn has_pad(&self) -> bool {
        *self.device == Device::Gamepad
    }

    fn pad_pressed(&self, button: GamepadButton) -> bool {
        self.pads.iter().any(|pad| pad.just_pressed(button))
    }
}

fn note_device(keys: Res<ButtonInput<KeyCode>>, pads: Query<&Gamepad>, mut device: ResMut<Device>) {
    let is_used = |pad: &Gamepad| {
        pad.get_just_pressed().next().is_some() || pad.left_stick().length() > MENU_PUSH
    };
    if keys.get_just_pressed().next().is_some() {
        *device = Device::Keyboard;
    } else if pads.iter().any(is_used) {
        *device = Device::Gamepad;
    }
}

/// Menus take the arrow keys and Enter, so gamepad input is sent to egui as those keys.
fn work_menus(
    pads: Query<&Gamepad>,
    inputs: Query<&mut EguiInput>,
    mut held: Local<Option<egui::Key>>,
) {
    let push: Vec2 = pads.iter().map(|pad| pad.left_stick() + pad.dpad()).sum();
    let ways = [
        (push.y, egui::Key::ArrowUp),
        (-push.y, egui::Key::ArrowDown),
        (-push.x, egui::Key::ArrowLeft),
        (push.x, egui::Key::ArrowRight),
    ];
    let arrow = ways
        .into_iter()
        .find_map(|(push, key)| (push > MENU_PUSH).then_some(key));
    let fresh = arrow.filter(|_| *held != arrow);
    *held = arrow;
    let enter = (pads
        .iter()
        .any(|pad| pad.just_pressed(GamepadButton::South)))
    .then_some(egui::Key::Enter);
    for mut input in inputs {
        for (key, pressed) in
            (fresh.into_iter().chain(enter)).flat_map(|key| [(key, true), (key, false)])
        {
            input.events.push(egui::Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: default(),
            });
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use bevy::ecs::system::RunSystemOnce;

    use super::*;

    pub fn with_pad(buttons: &[GamepadButton], stick: Vec2) -> World {
        let (mut world, mut pad) = (World::new(), Gamepad::default());
        world.init_resource::<ButtonInput<KeyCode>>();
        world.init_resource::<Preferences>();
        world.init_resource::<Device>();
        world.init_resource::<SeenKeys>();
        for &button in buttons {
            pad.digital_mut().press(button);
            pad.analog_mut().set(button, 1.0);
        }
        pad.analog_mut().set(GamepadAxis::LeftStickX, stick.x);
        pad.analog_mut().set(GamepadAxis::LeftStickY, stick.y);
        world.spawn(pad);
        world.run_system_once(note_device).unwrap();
        world
    }

    #[test]
    fn a_gamepad_plays_and_the_hints_name_its_buttons() {
        let read = |buttons: Buttons| {
            let down = [Action::Swing, Action::Dodge].map(|action| buttons.is_down(action));
            (down, buttons.stride(), buttons.cap(Action::Interact))
        };
        let pushed = with_pad(&[GamepadButton::West], Vec2::Y / 2.0).run_system_once(read);
        assert_eq!(
            pushed.unwrap(),
            ([true, false], Vec2::NEG_Y / 2.0, "Y".into())
        );
        let drifting = with_pad(&[], Vec2::splat(0.1)).run_system_once(read);
        assert_eq!(drifting.unwrap(), ([false; 2], Vec2::ZERO, "E".into()));
    }

    #[test]
    fn a_gamepad_presses_a_menus_keys_once_for_each_push() {
        let mut world = with_pad(&[GamepadButton::DPadDown], Vec2::ZERO);
        let (input, system) = (
            world.spawn(EguiInput::default()).id(),
            world.register_system(work_menus),
        );
        (0..3).for_each(|_| world.run_system(system).unwrap());
        let events = &world.get::<EguiInput>(input).unwrap().events;
        assert!(matches!(
            events[..],
            [
                egui::Event::Key {
                    key: egui::Key::ArrowDown,
                    pressed: true,
                    ..
                },
                _
            ]
        ));
    }

    #[test]
    fn a_spare_key_loses_its_second_use_when_it_is_bound() {
        let mut world = with_pad(&[], Vec2::ZERO);
        world
            .resource_mut::<ButtonInput<KeyCode>>()
            .press(KeyCode::ArrowUp);
        let read = |buttons: Buttons| (buttons.arrows(), buttons.is_down(Action::Swing));
        assert_eq!(world.run_system_once(read).unwrap(), (Vec2::NEG_Y, false));
        world
            .resource_mut::<Preferences>()
            .keys
            .bind(Action::Swing, KeyCode::ArrowUp);
        assert_eq!(world.run_system_once(read).unwrap(), (Vec2::ZERO, true));
    }
}
