//! The settings that the pause menu offers in a dungeon.

use bevy_egui::egui::{Slider, SliderClamping, Ui};

use crate::{dungeon::Settings, files::Number};

/// `is_secret` keeps back those that would give the turning away.
pub(in crate::view) fn show(ui: &mut Ui, settings: &mut Settings, is_secret: bool) {
    ui.spacing_mut().slider_width = 130.0;
    slider(ui, &mut settings.field_of_view, "Field of view", "°");
    if is_secret {
        ui.checkbox(&mut settings.fade, "Keep the camera steady");
    } else {
        slider(ui, &mut settings.turn_seconds, "A turn takes", " s");
        slider(ui, &mut settings.rest_seconds, "Between turns", " s");
        ui.checkbox(&mut settings.fade, "Fade through each turn");
    }
}

pub(crate) fn slider<const LOW: i32, const HIGH: i32>(
    ui: &mut Ui,
    number: &mut Number<LOW, HIGH>,
    name: &str,
    unit: &str,
) {
    let slider = Slider::new(&mut number.0, LOW as f32..=HIGH as f32)
        .logarithmic(LOW > 0 && HIGH > 10 * LOW);
    // Or a value that a file gave would be rounded just by being shown.
    let slider = slider.clamping(SliderClamping::Edits);
    ui.add(slider.fixed_decimals(0).suffix(unit).text(name));
}
