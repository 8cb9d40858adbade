//! The legend, in the corner of the island's view.

use bevy_egui::egui::{self, Area, CollapsingHeader, Color32, Frame, Sense, Ui, vec2};
use tumbletide_art::dyes;
use tumbletide_island::KeyId;

use super::sketching::PIN_INK;
use crate::{
    game::ui::{
        icons::{Icon, colour},
        theme::INK,
    },
    studio::orbit::Canvas,
};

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
