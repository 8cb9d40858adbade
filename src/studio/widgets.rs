//! The small controls and wordings that several panels use.

use std::fmt::Display;

use bevy_egui::egui::{self, RichText, Ui};
use tumbletide_base::files::Number;

use crate::game::ui::theme::{FADED_INK, RED_INK, SEA_INK};

pub(super) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(
        RichText::new(title.to_uppercase())
            .small()
            .color(FADED_INK)
            .extra_letter_spacing(1.2),
    );
    ui.add(egui::Separator::default().spacing(1.0));
}

pub(super) fn warning(text: impl Display) -> RichText {
    RichText::new(text.to_string()).color(RED_INK)
}

/// A drop-down list, after its label.
pub(super) fn pick<T: PartialEq + Clone, Label: Into<egui::WidgetText>>(
    ui: &mut Ui,
    label: &str,
    choice: &mut T,
    all: impl IntoIterator<Item = T>,
    name: impl Fn(T) -> Label,
) -> egui::Response {
    let label_id = ui.label(label).id;
    let list = egui::ComboBox::from_id_salt(label)
        .selected_text(name(choice.clone()))
        .height(620.0);
    let shown = list.show_ui(ui, |ui| {
        for other in all {
            ui.selectable_value(choice, other.clone(), name(other));
        }
    });
    shown.response.labelled_by(label_id)
}

/// Shows words in a floating box, whose bottom left corner is at `foot`.
pub(super) fn flag(ui: &Ui, foot: egui::Pos2, most_points: f32, words: RichText) {
    let area = egui::Area::new(ui.id().with("flag"))
        .pivot(egui::Align2::LEFT_BOTTOM)
        .fixed_pos(foot);
    area.interactable(false).show(ui.ctx(), |ui| {
        ui.set_max_width(most_points);
        egui::Frame::popup(ui.style()).show(ui, |ui| ui.label(words));
    });
}

/// A button that is a picture. `name` is what a screen reader calls it.
pub(super) fn card(
    ui: &mut Ui,
    size: egui::Vec2,
    is_chosen: bool,
    name: &str,
    paint: impl FnOnce(&egui::Painter, egui::Rect),
) -> egui::Response {
    let (frame, response) = ui.allocate_exact_size(size, egui::Sense::click());
    response.widget_info(|| {
        egui::WidgetInfo::selected(egui::WidgetType::Button, true, is_chosen, name)
    });
    if ui.is_rect_visible(frame) {
        let painter = ui.painter_at(frame);
        paint(&painter, frame);
        if is_chosen || response.hovered() {
            let colour = if is_chosen { RED_INK } else { SEA_INK };
            painter.rect_stroke(frame, 3, (2.5, colour), egui::StrokeKind::Inside);
        }
    }
    response
}

pub(super) fn slider<const LOW: i32, const HIGH: i32>(
    ui: &mut Ui,
    number: &mut Number<LOW, HIGH>,
    name: &str,
    unit: &str,
) {
    let slider = egui::Slider::new(&mut number.0, LOW as f32..=HIGH as f32)
        .logarithmic(LOW > 0 && HIGH > 10 * LOW);
    // Clamp only edits, or a value that a file gave would be rounded just by being shown.
    let slider = slider.clamping(egui::SliderClamping::Edits);
    ui.add(slider.fixed_decimals(0).suffix(unit).text(name));
}
