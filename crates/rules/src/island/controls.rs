//! All that a player can do. A keyboard or the bot fills it in, and the rules can't tell which.

use bevy::prelude::*;

use tumbletide_island::Move;

use super::Step;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Controls>().init_resource::<Truce>();
    app.add_systems(FixedUpdate, release_presses.in_set(Step::Stream));
}

/// A press stays set until a step has seen it, however frames and steps line up.
#[derive(Resource, Clone, Copy, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a button")]
pub struct Controls {
    /// Along the ground. A length over 1 counts as 1.
    pub heading: Vec2,
    pub sprint: bool,
    pub swing: bool,
    /// With the spin learnt, holding the swing winds that up.
    pub is_swing_held: bool,
    pub dodge: bool,
    /// The parry, or a tool.
    pub special: Option<Move>,
    /// Which of a shrine's gifts is taken.
    pub choice: Option<usize>,
    pub interact: bool,
    /// Asks the animal friends for their tricks.
    pub call: bool,
}

/// When a saved visit is resumed, the critters hold still until the player first does something.
#[derive(Resource, Default, PartialEq)]
pub(super) struct Truce(pub bool);

pub(super) fn end_truce(controls: Res<Controls>, mut truce: ResMut<Truce>) {
    let Controls {
        heading,
        swing,
        dodge,
        interact,
        call,
        special,
        ..
    } = *controls;
    truce.0 &= heading == Vec2::ZERO && !(swing || dodge || interact || call || special.is_some());
}

fn release_presses(mut controls: ResMut<Controls>) {
    *controls = Controls {
        heading: controls.heading,
        sprint: controls.sprint,
        is_swing_held: controls.is_swing_held,
        ..default()
    };
}
