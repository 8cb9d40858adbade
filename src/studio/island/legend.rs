//! The compass and the legend, in the corners of the island's view.

use bevy::math::Vec3;
use bevy_egui::egui::{
    self, Align2, Area, CollapsingHeader, Color32, FontId, Frame, Sense, Shape, Ui, vec2,
};
use tumbletide_art::dyes;
use tumbletide_island::KeyId;

use super::sketching::PIN_INK;
use crate::{
    game::ui::{
        icons::{Icon, colour},
        theme::{INK, PAPER, RED_INK},
    },
    studio::orbit::Canvas,
};

const COMPASS_POINTS: f32 = 20.0;

/// North is towards −z, as on every export.
pub(super) fn compass(canvas: &Canvas) {
    let middle = canvas.response.rect.right_top() + vec2(-1.6, 1.6) * COMPASS_POINTS;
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

pub(super) fn legend(ui: &Ui, canvas: &Canvas) {
    let icons = [
        (Icon::Boat, "the dock"),
        (
            Icon::Tablet { is_held: true },
            "a tablet; the goal has a ring",
        ),
        (Icon::Key(KeyId(0)), "a key"),
        (Icon::Door(KeyId(0)), "a door of that key"),
        (Icon::Landmark, "a special room"),
        (Icon::Bell, "a bell, which turns the tide"),
        (Icon::Ledge(bevy::math::Vec2::X), "a ledge"),
        (Icon::Shortcut(bevy::math::Vec2::X), "a shortcut"),
    ];
    let dots = [
        (colour(dyes::RED), "a critter"),
        (colour(dyes::GOLD), "a chest"),
        (PIN_INK, "pinned"),
        (Color32::RED, "can't be met"),
    ];
    let row = |ui: &mut Ui, words: &str, paint: &dyn Fn(&egui::Painter, egui::Pos2)| {
        ui.horizontal(|ui| {
            let (space, _) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
            paint(ui.painter(), space.center());
            ui.small(words);
        });
    };
    let corner = canvas.response.rect.left_top() + vec2(6.0, 6.0);
    Area::new("legend".into())
        .fixed_pos(corner)
        .show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).inner_margin(3).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                CollapsingHeader::new("Legend").show_unindented(ui, |ui| {
                    for (icon, words) in icons {
                        row(ui, words, &|painter, at| icon.paint(painter, at, 7.0));
                    }
                    for (ink, words) in dots {
                        row(ui, words, &|painter, at| {
                            _ = painter.circle(at, 4.0, ink, (1.0, INK));
                        });
                    }
                });
            });
        });
}
