//! Turns keyboard, mouse and gamepad input into the `Controls` that the rules read.

use bevy::{
    input::mouse::AccumulatedMouseMotion,
    prelude::*,
    window::{CursorGrabMode, CursorOptions},
};
use tumbletide_dungeon::{Settings, plan::PrizeKind};
use tumbletide_rules::{
    Autoplay,
    dungeon::{
        Clockwork, Controls, CurrentDungeon, DungeonInventory, Gait, Gecko, Player, Walker, Way,
    },
};

use super::camera::{Look, seen_frame};
use crate::game::{Screen, buttons::Buttons, holds::Holds, island::on_ground, preferences::Action};
use crate::page;

const ARROW_RADIANS_PER_SECOND: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    let is_players_turn = in_state(Screen::Playing).and_then(not(resource_exists::<Autoplay>));
    app.add_systems(
        RunFixedMainLoop,
        work_controls
            .run_if(is_players_turn.and_then(resource_exists::<CurrentDungeon>))
            .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
    );
    app.add_systems(Update, hold_pointer);
}

/// What to press, and what it does. Nothing of turning is listed before the player knows of it.
pub(in crate::game) fn legend(
    buttons: &Buttons,
    clockwork: &Clockwork,
    inventory: &DungeonInventory,
) -> Vec<(String, &'static str)> {
    let mut legend = vec![
        (buttons.walking_cap(), "walk"),
        (buttons.either("Mouse", "Right stick"), "look"),
        (buttons.cap(Action::Dodge), "jump, climb"),
        (buttons.cap(Action::Descend), "descend"),
        (buttons.cap(Action::Interact), "take, work"),
        (buttons.cap(Action::Gecko), "gecko"),
        (buttons.cap(Action::Map), "map"),
        (buttons.pause_cap(), "pause"),
    ];
    let caps = [Action::Call, Action::TurnBack].map(|action| buttons.cap(action));
    if inventory.prizes.contains(&PrizeKind::Glass) {
        legend.extend([
            (caps.join(" "), "time glass"),
            (buttons.cap(Action::Hint), "hint"),
        ]);
    } else if clockwork.has_key {
        legend.extend([
            (caps.join(" "), "turn"),
            (buttons.cap(Action::Undo), "take back a turn"),
            (buttons.cap(Action::Hint), "hint"),
        ]);
    } else if !clockwork.is_secret() {
        legend.push((buttons.cap(Action::Wait), "wait"));
    }
    legend
}

fn work_controls(
    (buttons, clicks, mouse): (
        Buttons,
        Res<ButtonInput<MouseButton>>,
        Res<AccumulatedMouseMotion>,
    ),
    (time, clockwork, settings): (Res<Time<Real>>, Res<Clockwork>, Res<Settings>),
    geckos: Query<(), With<Gecko>>,
    player: Single<(&mut Controls, &Walker), With<Player>>,
    (holds, mut look): (Res<Holds>, ResMut<Look>),
) {
    let arrows = buttons.arrows() + buttons.stick(Gamepad::right_stick);
    look.turn(
        buttons.preferences.mouse.turn(mouse.delta)
            + arrows * ARROW_RADIANS_PER_SECOND * time.delta_secs(),
    );

    let (mut controls, walker) = player.into_inner();
    let frame = seen_frame(&clockwork, &settings, 0.0);
    let pushed = on_ground(buttons.stride().clamp_length_max(1.0));
    // A climber, a swimmer or the gecko moves where the player looks, including up and down.
    let is_free = matches!(walker.gait, Gait::Holding | Gait::Swimming) || !geckos.is_empty();
    let aimed = look.rotation() * pushed;
    controls.stride = frame
        * if is_free {
            aimed.with_y(0.0)
        } else {
            look.level() * pushed
        };
    let [up, down] = [Action::Dodge, Action::Descend].map(|action| f32::from(holds.has(action)));
    controls.climb = up - down + aimed.y * if is_free { 1.5 } else { 0.8 };
    controls.gaze = frame * look.rotation() * Vec3::NEG_Z;
    controls.wait = holds.has(Action::Wait);
    controls.jump |= buttons.is_pressed(Action::Dodge);
    controls.interact |=
        buttons.is_pressed(Action::Interact) || clicks.just_pressed(MouseButton::Left);
    let ways = [(Action::Call, Way::Onward), (Action::TurnBack, Way::Back)];
    controls.turn = (ways
        .iter()
        .find(|it| buttons.is_pressed(it.0))
        .map(|it| it.1))
    .or(controls.turn);
    controls.undo |= buttons.is_pressed(Action::Undo);
    controls.scout |= buttons.is_pressed(Action::Gecko);
}

fn hold_pointer(
    screen: Res<State<Screen>>,
    (dungeon, autoplay): (Option<Res<CurrentDungeon>>, Option<Res<Autoplay>>),
    window: Single<(&mut Window, &mut CursorOptions)>,
    mut grip: Local<CursorLock>,
) {
    let (mut window, mut pointer) = window.into_inner();
    let is_held = dungeon.is_some()
        && autoplay.is_none()
        && window.focused
        && *screen.get() == Screen::Playing;
    let next = grip.next(is_held);
    if std::mem::replace(&mut *grip, next) != next {
        next.apply(&mut window, &mut pointer);
    }
}

/// macOS locks the pointer wherever it is, and a click outside the window would then leave the
/// game. Moving it unlocks it again, so it is moved in one frame and locked in the next.
#[derive(Clone, Copy, Default, PartialEq)]
enum CursorLock {
    #[default]
    Free,
    Centred,
    Locked,
}

impl CursorLock {
    fn next(self, is_held: bool) -> Self {
        match self {
            _ if !is_held => Self::Free,
            Self::Free => Self::Centred,
            Self::Centred | Self::Locked => Self::Locked,
        }
    }

    fn apply(self, window: &mut Window, pointer: &mut CursorOptions) {
        if page::IS_IN_PAGE {
            // A browser grants the lock only on a click or a key, so the page keeps asking.
            return page::lock_pointer(self != Self::Free);
        }
        pointer.visible = self == Self::Free;
        match self {
            Self::Free => pointer.grab_mode = CursorGrabMode::None,
            Self::Centred => window.set_cursor_position(Some(window.size() / 2.0)),
            Self::Locked => pointer.grab_mode = CursorGrabMode::Locked,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pointer_is_moved_into_the_window_a_frame_before_it_is_locked() {
        let (mut window, mut pointer) = (Window::default(), CursorOptions::default());
        let first = CursorLock::Free.next(true);
        first.apply(&mut window, &mut pointer);
        assert!(window.cursor_position().is_some() && pointer.grab_mode == CursorGrabMode::None);
        first.next(true).apply(&mut window, &mut pointer);
        assert_eq!(pointer.grab_mode, CursorGrabMode::Locked);
    }
}
