//! The compass in the corner of a view of the ground.

use bevy::math::Vec3;
use bevy_egui::egui::{self, Align2, FontId, Shape, vec2};

use super::orbit::{Canvas, Orbit};
use crate::game::ui::theme::{INK, PAPER, RED_INK};

const COMPASS_POINTS: f32 = 20.0;

impl Orbit {
    /// North is towards −z, as on every export. A click on the compass puts it at the top.
    pub fn compass(&mut self, canvas: &Canvas) {
        let middle = canvas.response.rect.right_top() + vec2(-1.6, 1.6) * COMPASS_POINTS;
        let clicked = canvas
            .response
            .interact_pointer_pos()
            .filter(|_| canvas.response.clicked());
        if clicked.is_some_and(|at| at.distance(middle) < COMPASS_POINTS) {
            self.face_north();
        }
        let seen = canvas.lens.eye.rotation.inverse() * Vec3::NEG_Z;
        let north = vec2(seen.x, -seen.y).normalized();
        let painter = &canvas.painter;
        painter.circle(middle, COMPASS_POINTS, PAPER, (1.0, INK));
        for (way, ink) in [(north, RED_INK), (-north, INK)] {
            let tail = middle - north * 5.0;
            let points = vec![
                tail + way * 11.0,
                tail + way.rot90() * 3.5,
                tail - way.rot90() * 3.5,
            ];
            painter.add(Shape::convex_polygon(points, ink, egui::Stroke::NONE));
        }
        painter.text(
            middle + north * 13.0,
            Align2::CENTER_CENTER,
            "N",
            FontId::proportional(11.0),
            INK,
        );
    }
}
