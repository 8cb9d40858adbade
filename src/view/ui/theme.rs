//! One look for the whole interface: ink on the paper of a sea chart.

use bevy::prelude::{Local, Res, Result, Single, State, Window};
use bevy_egui::{
    EguiContexts,
    egui::{
        self, Align2, Color32, FontId, Frame, Margin, RichText, Stroke, StrokeKind, TextStyle, Ui,
        Vec2, Visuals, vec2,
    },
};

use super::icons::Icon;
use crate::view::Screen;

pub(crate) const PAPER: Color32 = Color32::from_rgb(246, 233, 200);
pub(crate) const STAINED_PAPER: Color32 = Color32::from_rgb(224, 202, 156);
pub(crate) const INK: Color32 = Color32::from_rgb(36, 22, 16);
pub(crate) const FADED_INK: Color32 = Color32::from_rgb(84, 60, 40);
pub(crate) const RED_INK: Color32 = Color32::from_rgb(184, 44, 40);
pub(crate) const SEA_INK: Color32 = Color32::from_rgb(28, 104, 128);

/// The interface is laid out for this many points, and scaled to fit the window.
const DESIGN_POINTS: Vec2 = vec2(1280.0, 720.0);
/// Between a panel and the edge of the window.
pub(crate) const EDGE_POINTS: f32 = 14.0;

pub(crate) fn apply(
    mut contexts: EguiContexts,
    window: Single<&Window>,
    screen: Res<State<Screen>>,
    mut was_dense: Local<Option<bool>>,
) -> Result {
    let (context, is_dense) = (contexts.ctx_mut()?, *screen.get() == Screen::Studio);
    let fit = (window.width() / DESIGN_POINTS.x).min(window.height() / DESIGN_POINTS.y);
    // In steps, since each new scale redraws the font. A tool puts a larger window to use instead.
    context
        .set_zoom_factor(((fit * 8.0).round() / 8.0).clamp(0.5, if is_dense { 1.25 } else { 4.0 }));
    if was_dense.replace(is_dense) != Some(is_dense) {
        context.options_mut(|options| options.zoom_with_keyboard = false);
        context.all_styles_mut(if is_dense { dense_style } else { style });
    }
    Ok(())
}

/// For the studio, which has much to show.
pub(crate) fn dense_style(dense: &mut egui::Style) {
    style(dense);
    set_text_sizes(dense, [12.0, 13.5, 13.5, 17.0]);
    dense.spacing.item_spacing = vec2(6.0, 4.0);
    dense.spacing.scroll = egui::style::ScrollStyle::solid();
    dense.wrap_mode = None;
    dense.visuals.panel_fill = PAPER;
    dense.visuals.selection.bg_fill = PAPER.lerp_to_gamma(SEA_INK, 0.4);
    dense.visuals.extreme_bg_color = PAPER.lerp_to_gamma(Color32::WHITE, 0.55);
    dense.visuals.widgets.noninteractive.bg_stroke.color =
        STAINED_PAPER.lerp_to_gamma(FADED_INK, 0.4);
    dense.visuals.widgets.hovered.weak_bg_fill = PAPER.lerp_to_gamma(SEA_INK, 0.2);
    dense.visuals.widgets.open = dense.visuals.widgets.hovered;
}

fn set_text_sizes(style: &mut egui::Style, sizes: [f32; 4]) {
    let kinds = [
        TextStyle::Small,
        TextStyle::Body,
        TextStyle::Button,
        TextStyle::Heading,
    ];
    style
        .text_styles
        .extend(kinds.into_iter().zip(sizes.map(FontId::proportional)));
}

fn style(style: &mut egui::Style) {
    set_text_sizes(style, [16.0, 18.0, 18.0, 32.0]);
    style.spacing.item_spacing = vec2(8.0, 6.0);
    style.interaction.selectable_labels = false;
    style.wrap_mode = Some(egui::TextWrapMode::Extend);
    style.visuals = Visuals {
        override_text_color: Some(INK),
        extreme_bg_color: PAPER,
        window_fill: PAPER,
        ..Visuals::light()
    };
    // The built-in font is a light one, and this thickens its strokes.
    style.visuals.text_options.color_transfer_function =
        egui::epaint::FontColorTransferFunction::Gamma(0.55);
    style.visuals.selection.bg_fill = STAINED_PAPER;
    style.visuals.selection.stroke = Stroke::new(1.5, SEA_INK);
    let widgets = &mut style.visuals.widgets;
    for widget in [
        &mut widgets.noninteractive,
        &mut widgets.inactive,
        &mut widgets.hovered,
        &mut widgets.active,
    ] {
        (widget.weak_bg_fill, widget.bg_fill) = (STAINED_PAPER, STAINED_PAPER);
        widget.bg_stroke = Stroke::new(1.0, FADED_INK);
    }
}

/// A sheet of paper with a ruled border, pinned to a side, a corner or the middle of the window.
pub(crate) fn sheet<T>(
    context: &egui::Context,
    name: &str,
    anchor: Align2,
    inset: Vec2,
    fill: impl FnOnce(&mut Ui) -> T,
) -> T {
    let frame = Frame::new()
        .fill(PAPER)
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

pub(crate) fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

pub(crate) fn legend(ui: &mut Ui, rows: &[(&str, &str)]) {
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
