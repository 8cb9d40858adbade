//! Keys and the mouse, as the controls that the rules read.

use bevy::{
    input::mouse::AccumulatedMouseMotion,
    prelude::*,
    window::{CursorGrabMode, CursorOptions},
};

use super::eyes::{Look, seen_frame};
use crate::{
    dungeon::Settings,
    play::{
        Autoplay,
        dungeon::{Controls, Gait, Gecko, Mechanism, Player, Underground, Walker},
    },
    view::screen::{Screen, is_down},
};

/// What to press, and what it does. The last is kept back until the first turn.
pub(in crate::view) const LEGEND: [(&str, &str); 8] = [
    ("WASD", "walk"),
    ("Mouse", "look"),
    ("Space", "jump, climb"),
    ("C", "descend"),
    ("E", "take, pull"),
    ("G", "gecko"),
    ("Esc", "pause"),
    ("T", "wait"),
];

const RADIANS_PER_PIXEL: f32 = 0.0024;
const ARROW_RADIANS_PER_SECOND: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    let is_players_turn = in_state(Screen::Playing).and_then(not(resource_exists::<Autoplay>));
    app.add_systems(
        RunFixedMainLoop,
        work_controls
            .run_if(is_players_turn.and_then(resource_exists::<Underground>))
            .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
    );
    app.add_systems(Update, hold_pointer);
}

fn work_controls(
    (keys, buttons, mouse): (
        Res<ButtonInput<KeyCode>>,
        Res<ButtonInput<MouseButton>>,
        Res<AccumulatedMouseMotion>,
    ),
    (time, mechanism, settings): (Res<Time<Real>>, Res<Mechanism>, Res<Settings>),
    geckos: Query<(), With<Gecko>>,
    player: Single<(&mut Controls, &Walker), With<Player>>,
    mut look: ResMut<Look>,
) {
    use KeyCode::{
        ArrowDown, ArrowLeft, ArrowRight, ArrowUp, KeyA, KeyC, KeyD, KeyE, KeyG, KeyS, KeyT, KeyW,
        Space,
    };
    let axis = |less, more| f32::from(is_down(&keys, more)) - f32::from(is_down(&keys, less));
    let arrows = Vec2::new(axis(ArrowLeft, ArrowRight), axis(ArrowUp, ArrowDown));
    look.turn(
        mouse.delta * RADIANS_PER_PIXEL + arrows * ARROW_RADIANS_PER_SECOND * time.delta_secs(),
    );

    let (mut controls, walker) = player.into_inner();
    let frame = seen_frame(&mechanism, &settings, 0.0);
    let pushed = Vec3::new(axis(KeyA, KeyD), 0.0, axis(KeyW, KeyS)).normalize_or_zero();
    // Off its feet, a body goes where it looks.
    let is_free = matches!(walker.gait, Gait::Holding | Gait::Swimming) || !geckos.is_empty();
    let aimed = look.rotation() * pushed;
    controls.stride = frame
        * if is_free {
            aimed.with_y(0.0)
        } else {
            look.level() * pushed
        };
    controls.climb = axis(KeyC, Space) + aimed.y * if is_free { 1.5 } else { 0.8 };
    controls.gaze = frame * look.rotation() * Vec3::NEG_Z;
    controls.wait = is_down(&keys, KeyT);
    controls.jump |= keys.just_pressed(Space);
    controls.interact |= keys.just_pressed(KeyE) || buttons.just_pressed(MouseButton::Left);
    controls.scout |= keys.just_pressed(KeyG);
}

fn hold_pointer(
    screen: Res<State<Screen>>,
    (dungeon, autoplay): (Option<Res<Underground>>, Option<Res<Autoplay>>),
    window: Single<(&Window, &mut CursorOptions)>,
) {
    let (window, mut pointer) = window.into_inner();
    let is_held = dungeon.is_some()
        && autoplay.is_none()
        && window.focused
        && *screen.get() == Screen::Playing;
    if pointer.visible == is_held {
        pointer.visible = !is_held;
        pointer.grab_mode = if is_held {
            CursorGrabMode::Locked
        } else {
            CursorGrabMode::None
        };
    }
}
