//! A list of choices, worked by the arrow keys and Enter or by the mouse.

use bevy_egui::egui::{Align2, Context, Event, FontId, Key, Sense, Ui, Vec2, vec2};

use super::{
    icons::Pen,
    theme::{INK, RED_INK, STAINED_PAPER},
    widgets::{sheet, veil},
};

pub(in crate::game) const WIDTH_POINTS: f32 = 320.0;
/// The height of a row, and that of a menu's heading and margins.
const ROW_POINTS: f32 = 34.0;
const FRAME_POINTS: f32 = 110.0;

/// A modal panel with a heading, in the middle of the dimmed game.
pub(in crate::game) fn dialogue<T>(
    context: &Context,
    heading: &str,
    fill: impl FnOnce(&mut Ui) -> T,
) -> T {
    veil(context);
    sheet(context, heading, Align2::CENTER_CENTER, Vec2::ZERO, |ui| {
        ui.set_width(WIDTH_POINTS);
        ui.vertical_centered(|ui| ui.heading(heading));
        ui.separator();
        fill(ui)
    })
}

/// The index of the highlighted row. It is reset to the first once a choice has closed the menu.
#[derive(Default)]
pub(in crate::game) struct Cursor(usize);

impl Cursor {
    /// Returns the choice that was made in this frame.
    pub(in crate::game) fn choose<T: Copy>(
        &mut self,
        ui: &mut Ui,
        rows: &[(&str, T)],
    ) -> Option<T> {
        let pressed = |keys: &[Key]| is_pressed(ui, keys);
        let step = usize::from(pressed(&[Key::ArrowDown, Key::S]) && !is_repeat(ui))
            + (rows.len() - 1) * usize::from(pressed(&[Key::ArrowUp, Key::W]) && !is_repeat(ui));
        // If its row has gone, the cursor stays on the last row and does not wrap to the first.
        self.0 = (self.0.min(rows.len() - 1) + step) % rows.len();
        let mut chosen = pressed(&[Key::Enter]).then_some(rows[self.0].1);

        // A long menu closes up, to stay in the window.
        let share = (ui.ctx().content_rect().height() - FRAME_POINTS) / rows.len() as f32;
        let height = (share - ui.spacing().item_spacing.y).clamp(0.0, ROW_POINTS);
        for (index, &(label, choice)) in rows.iter().enumerate() {
            let (row, response) = ui.allocate_exact_size(vec2(WIDTH_POINTS, height), Sense::CLICK);
            if response.clicked()
                || response.hovered() && ui.input(|input| input.pointer.is_moving())
            {
                self.0 = index;
            }
            chosen = chosen.or(response.clicked().then_some(choice));
            let painter = ui.painter();
            if index == self.0 {
                painter.rect_filled(row, 4, STAINED_PAPER);
                let pen = Pen {
                    painter,
                    centre: row.left_center() + vec2(16.0, 0.0),
                    radius: 7.0,
                };
                pen.polygon(&[(1.0, 0.0), (-0.7, 0.9), (-0.7, -0.9)], RED_INK);
            }
            painter.text(
                row.left_center() + vec2(34.0, 0.0),
                Align2::LEFT_CENTER,
                label,
                FontId::proportional(22.0),
                INK,
            );
        }
        chosen
    }

    /// The highlighted row and a step, if Left (−1) or Right (1) was pressed.
    pub(in crate::game) fn nudge<T: Copy>(
        &self,
        ui: &Ui,
        rows: &[(&str, T)],
    ) -> Option<(T, isize)> {
        let step = isize::from(is_pressed(ui, &[Key::ArrowRight, Key::D]))
            - isize::from(is_pressed(ui, &[Key::ArrowLeft, Key::A]));
        (step != 0 && !is_repeat(ui)).then_some((rows[self.0 % rows.len()].1, step))
    }

    pub(in crate::game) fn row(&self) -> usize {
        self.0
    }

    pub(in crate::game) fn reset(&mut self) {
        self.0 = 0;
    }
}

/// A key that was held to walk is still held when a death opens a menu, and must not move through it.
fn is_repeat(ui: &Ui) -> bool {
    ui.input(|input| {
        input
            .events
            .iter()
            .any(|it| matches!(it, Event::Key { repeat: true, .. }))
    })
}

fn is_pressed(ui: &Ui, keys: &[Key]) -> bool {
    !ui.ctx().egui_wants_keyboard_input()
        && ui.input(|input| keys.iter().any(|&key| input.key_pressed(key)))
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Pos2, RawInput, Rect};

    use super::*;

    /// Where the rows of a menu lie, in a window of the given size.
    fn rows_in(window: Rect, count: usize) -> Rect {
        let (context, mut rows) = (Context::default(), Rect::NOTHING);
        // A sheet finds its size in one frame, and its place in the next.
        for _ in 0..3 {
            let input = RawInput {
                screen_rect: Some(window),
                ..RawInput::default()
            };
            let mut output = context.run_ui(input, |ui| {
                rows = dialogue(ui.ctx(), "Keys", |ui| {
                    Cursor::default().choose(ui, &vec![("Jump", ()); count]);
                    ui.min_rect()
                });
            });
            output.textures_delta.clear();
        }
        rows
    }

    #[test]
    fn a_long_menu_stays_in_the_window_and_a_tiny_window_does_no_harm() {
        let window = |height| Rect::from_min_size(Pos2::ZERO, vec2(1280.0, height));
        assert!(window(720.0).contains_rect(rows_in(window(720.0), 22)));
        assert!(rows_in(window(40.0), 22).is_positive());
    }
}
