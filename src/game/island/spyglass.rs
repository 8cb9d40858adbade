//! While its key is held, the captain stands still and the view opens out to the landmarks around.
//! It closes as soon as a critter is roused.

use bevy::{light::CascadeShadowConfig, prelude::*};
use hexx::Hex;
use tumbletide_base::ease;
use tumbletide_island::Atlas;
use tumbletide_rules::island::{Critter, Mind};

use super::Frame;
use crate::game::{Screen, holds::Holds, preferences::Action};

/// How far the open view reaches.
pub(super) const RANGE_HEXES: u32 = 4;
const OPENING_SECONDS: f32 = 0.7;
/// How many times further the camera stands, once the view is open.
const PULL_BACK: f32 = 3.2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Spyglass>();
    app.add_systems(Update, open_or_close.in_set(Frame::Prepare));
}

/// From 0, put away, to 1, fully open.
#[derive(Resource, Default, PartialEq)]
pub(super) struct Spyglass(f32);

impl Spyglass {
    pub fn openness(&self) -> f32 {
        ease(self.0)
    }

    /// What the camera's distance is multiplied by.
    pub fn pull_back(&self) -> f32 {
        1_f32.lerp(PULL_BACK, self.openness())
    }
}

/// The title and the first hex of each landmark within `hexes` of `here`.
pub(super) fn landmarks_near(
    atlas: &Atlas,
    here: Hex,
    hexes: u32,
) -> impl Iterator<Item = (Hex, &str)> {
    here.range(hexes).filter_map(|hex| {
        let site = atlas.site(hex)?;
        let title = match site.landmark {
            Some(landmark) => (site.room.part_of == Some(hex)).then_some(&landmark.title)?,
            None => &site.set_piece?.title,
        };
        Some((hex, title.as_str()))
    })
}

fn open_or_close(
    (time, holds, screen): (Res<Time<Real>>, Res<Holds>, Res<State<Screen>>),
    critters: Query<&Critter>,
    mut spyglass: ResMut<Spyglass>,
    mut shadows: Query<&mut CascadeShadowConfig>,
) {
    let is_held = *screen.get() == Screen::Playing
        && holds.has(Action::Spyglass)
        && critters.iter().all(|it| it.mind == Mind::Idle);
    let change = time.delta_secs() / OPENING_SECONDS * if is_held { 1.0 } else { -1.0 };
    if spyglass.set_if_neq(Spyglass((spyglass.0 + change).clamp(0.0, 1.0))) {
        for mut config in &mut shadows {
            *config = super::lighting::shadow_range(spyglass.pull_back());
        }
    }
}
