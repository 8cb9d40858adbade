//! Signs over critters' heads: alarm when they notice the player, and what health they have left.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};

use super::{
    icons::Pen,
    theme::{INK, PAPER, RED_INK},
};
use crate::play::island::{Critter, Health, Mind};

const HEAD_METRES: f32 = 2.3;

pub(super) fn draw(
    mut contexts: EguiContexts,
    camera: Single<(&Camera, &Transform)>,
    critters: Query<(&Critter, &Health, &Transform)>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let painter = context.layer_painter(egui::LayerId::background());
    for (critter, health, transform) in critters.iter().filter(|(critter, ..)| !critter.is_hunter())
    {
        let Ok(pixel) = camera.0.world_to_viewport(
            &(*camera.1).into(),
            transform.translation + Vec3::Y * HEAD_METRES,
        ) else {
            continue;
        };
        let centre = egui::Pos2::from((pixel / context.zoom_factor()).to_array());
        if matches!(critter.mind, Mind::Startled { .. }) {
            let pen = Pen {
                painter: &painter,
                centre,
                radius: 13.0,
            };
            pen.polygon(
                &[(0.12, 0.0), (0.32, 1.3), (-0.32, 1.3), (-0.12, 0.0)],
                PAPER,
            );
            painter.circle(
                pen.point(0.0, -0.45),
                3.0,
                PAPER,
                egui::Stroke::new(1.5, INK),
            );
        } else if !health.is_full() {
            let bar = egui::Rect::from_center_size(centre, egui::vec2(34.0, 5.0));
            painter.rect_filled(bar.expand(1.5), 2, INK);
            painter.rect_filled(
                bar.with_max_x(bar.left() + bar.width() * health.left / health.most),
                1,
                RED_INK,
            );
        }
    }
    Ok(())
}
