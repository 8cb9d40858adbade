//! The sheets, tints and wordings that several screens use.

use bevy_egui::egui::{
    self, Align2, Color32, Frame, Margin, RichText, Stroke, StrokeKind, Ui, Vec2,
};

use super::{
    icons::Icon,
    theme::{EDGE_POINTS, FADED_INK, INK, PAPER, STAINED_PAPER},
};

/// A sheet of paper with a ruled border, pinned to a side, a corner or the middle of the window.
pub(crate) fn sheet<T>(
    context: &egui::Context,
    name: &str,
    anchor: Align2,
    inset: Vec2,
    fill: impl FnOnce(&mut Ui) -> T,
) -> T {
    faint_sheet(context, name, (anchor, inset), 1.0, fill)
}

/// A sheet through whose paper the game can be seen.
pub(crate) fn faint_sheet<T>(
    context: &egui::Context,
    name: &str,
    (anchor, inset): (Align2, Vec2),
    opacity: f32,
    fill: impl FnOnce(&mut Ui) -> T,
) -> T {
    let frame = Frame::new()
        .fill(PAPER.gamma_multiply(opacity))
        .stroke(Stroke::new(2.0, INK))
        .corner_radius(5)
        .inner_margin(Margin::symmetric(14, 10));
    let offset = -anchor.to_sign() * (inset + Vec2::splat(EDGE_POINTS));
    let area = egui::Area::new(egui::Id::new(name))
        .anchor(anchor, offset)
        .fade_in(false);
    let shown = area.show(context, |ui| {
        let sheet = frame.show(ui, fill);
        ui.painter().rect_stroke(
            sheet.response.rect.shrink(4.5),
            2,
            Stroke::new(1.0, STAINED_PAPER.lerp_to_gamma(FADED_INK, 0.5)),
            StrokeKind::Inside,
        );
        sheet.inner
    });
    shown.inner
}

/// Dims the game behind a menu.
pub(crate) fn veil(context: &egui::Context) {
    tint(context, Color32::from_rgb(16, 24, 40), 0.43);
}

/// Lays a colour over the game, and under the rest of the interface.
pub(crate) fn tint(context: &egui::Context, colour: Color32, opacity: f32) {
    if opacity > 0.0 {
        let painter = context.layer_painter(egui::LayerId::background());
        painter.rect_filled(
            context.content_rect(),
            0,
            colour.gamma_multiply(opacity.min(1.0)),
        );
    }
}

pub(crate) fn key_cap(ui: &mut Ui, key: &str) {
    Frame::new()
        .fill(INK)
        .corner_radius(4)
        .inner_margin(Margin::symmetric(7, 1))
        .show(ui, |ui| {
            ui.label(RichText::new(key).monospace().size(15.0).color(PAPER));
        });
}

pub(crate) fn faded(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(FADED_INK)
}

pub(crate) fn legend(ui: &mut Ui, rows: &[(String, &str)]) {
    ui.horizontal(|ui| {
        for (key, meaning) in rows {
            key_cap(ui, key);
            ui.label(faded(*meaning));
        }
    });
}

/// A row of a summary.
pub(crate) fn tally(ui: &mut Ui, icon: Icon, label: &str, value: &str) {
    ui.horizontal(|ui| {
        icon.show(ui);
        ui.label(label);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.label(value)
        });
    });
}

/// Minutes and seconds.
pub(crate) fn clock(seconds: f32) -> String {
    format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60)
}
