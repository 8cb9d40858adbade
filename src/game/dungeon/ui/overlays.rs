//! Colour over the whole view: under water or sand, on taking damage, and for the fade that can
//! replace the camera's rotation during a turn.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui::Color32};
use tumbletide_dungeon::Settings;
use tumbletide_matter::{Cave, Pool, Substance};
use tumbletide_rules::dungeon::{Clockwork, FillIndex, Happening, Phase};

use crate::game::ui::widgets::tint;

/// How fast the red of a hurt and the black of a death clear, each second.
const CLEARING_RATE: f32 = 1.2;
/// The fade is black for this share of a turn, around its middle, and clear at both ends.
const DARK_SHARE: f32 = 0.3;

pub(super) fn draw(
    mut contexts: EguiContexts,
    (time, walls, clockwork, settings): (Res<Time<Real>>, Res<Cave>, Res<Clockwork>, Res<Settings>),
    (eye, pools): (
        Single<&Transform, With<Camera3d>>,
        Query<(&FillIndex, &Pool)>,
    ),
    mut news: MessageReader<Happening>,
    (mut pain, mut death): (Local<f32>, Local<f32>),
) -> Result {
    let context = contexts.ctx_mut()?;
    for veil in [&mut *pain, &mut *death] {
        *veil = (*veil - CLEARING_RATE * time.delta_secs()).max(0.0);
    }
    for happening in news.read() {
        match happening {
            Happening::Hurt(_) => *pain = 0.4,
            Happening::Died => *death = 1.5,
            Happening::Undone => *death = 0.7,
            _ => {}
        }
    }
    for (pool, _) in pools
        .iter()
        .filter(|(_, matter)| matter.fullness_at(&walls, eye.translation) > 0.4)
    {
        match pool.material {
            Substance::Water => tint(context, Color32::from_rgb(0, 104, 160), 0.5),
            _ => tint(context, Color32::from_rgb(150, 112, 60), 0.45),
        }
    }
    let fade = match clockwork.phase {
        Phase::Turning { share } if settings.fade => {
            share.min(1.0 - share) * 2.0 / (1.0 - DARK_SHARE)
        }
        _ => 0.0,
    };
    tint(context, Color32::from_rgb(150, 10, 10), *pain);
    tint(context, Color32::BLACK, fade.max(*death));
    Ok(())
}
