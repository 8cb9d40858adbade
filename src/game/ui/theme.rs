//! One look for the whole interface: ink on the paper of a sea chart.

use bevy::prelude::{Local, Res, Result, Single, State, Window};
use bevy_egui::{
    EguiContexts,
    egui::{self, Color32, FontId, Stroke, TextStyle, Vec2, Visuals, vec2},
};

use crate::game::Screen;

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

/// A screen's text grows only as far as all of it still fits.
fn most_text_size(screen: Screen) -> f32 {
    match screen {
        Screen::Playing | Screen::Studio => 1.4,
        Screen::Title
        | Screen::Settings
        | Screen::Summary
        | Screen::Arriving
        | Screen::Offering => 1.2,
        _ => 1.0,
    }
}

pub(crate) fn apply(
    mut contexts: EguiContexts,
    window: Single<&Window>,
    (screen, preferences): (Res<State<Screen>>, Res<crate::game::Preferences>),
    mut was_dense: Local<Option<bool>>,
) -> Result {
    let (context, is_dense) = (contexts.ctx_mut()?, *screen.get() == Screen::Studio);
    let fit = (window.width() / DESIGN_POINTS.x).min(window.height() / DESIGN_POINTS.y);
    let fit = fit * (preferences.ease.text_size.0 / 100.0).min(most_text_size(*screen.get()));
    // The zoom moves in steps, since each new scale redraws the font. The studio's zoom is capped
    // lower, so that a larger window gives it more room.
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
