//! The actions that last while their key is held, or else from one press to the next.

use std::collections::BTreeSet;

use bevy::{input::InputSystems, prelude::*};
use tumbletide_rules::dungeon::{Gait, Player, Walker};

use super::{Screen, buttons::Buttons, preferences::Action};

const LASTING: [Action; 3] = [Action::Sprint, Action::Spyglass, Action::Wait];
/// These last only on rungs and in water, since on land the first is a jump.
const CLIMBING: [Action; 2] = [Action::Dodge, Action::Descend];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Holds>();
    app.add_systems(PreUpdate, follow_keys.after(InputSystems));
}

#[derive(Resource, Default)]
pub(super) struct Holds(BTreeSet<Action>);

impl Holds {
    pub fn has(&self, action: Action) -> bool {
        self.0.contains(&action)
    }
}

fn follow_keys(
    (buttons, screen): (Buttons, Res<State<Screen>>),
    walker: Option<Single<&Walker, With<Player>>>,
    mut holds: ResMut<Holds>,
) {
    let can_climb = walker.is_some_and(|it| matches!(it.gait, Gait::Holding | Gait::Swimming));
    let toggles = buttons.preferences.ease.toggle && *screen == Screen::Playing;
    let is_on = |&action: &Action| {
        let is_climbing = CLIMBING.contains(&action);
        if !toggles || is_climbing && !can_climb {
            buttons.is_down(action)
        } else if is_climbing
            && CLIMBING
                .iter()
                .any(|&it| it != action && buttons.is_pressed(it))
        {
            false
        } else {
            holds.has(action) != buttons.is_pressed(action)
        }
    };
    holds.0 = LASTING.into_iter().chain(CLIMBING).filter(is_on).collect();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Preferences, buttons::tests::with_pad};

    #[test]
    fn a_toggled_sprint_lasts_from_one_press_to_the_next() {
        for (toggle, wanted) in [
            (false, [true, false, true, false]),
            (true, [true, true, false, false]),
        ] {
            let mut world = with_pad(&[], Vec2::ZERO);
            world.init_resource::<Holds>();
            world.insert_resource(State::new(Screen::Playing));
            world.resource_mut::<Preferences>().ease.toggle = toggle;
            let sprints = [true, false, true, false].map(|is_pressed| {
                let mut keys = ButtonInput::<KeyCode>::default();
                if is_pressed {
                    keys.press(KeyCode::ShiftLeft);
                }
                world.insert_resource(keys);
                world.run_system_cached(follow_keys).unwrap();
                world.resource::<Holds>().has(Action::Sprint)
            });
            assert_eq!(sprints, wanted);
        }
    }
}
