//! Messages such as a problem with the player's files, shown for a while over any screen.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};
use tumbletide_base::files::shortened;

use super::{theme::RED_INK, widgets::sheet};

const SECONDS: f32 = 14.0;
const WIDEST_POINTS: f32 = 440.0;
const MOST_LETTERS: usize = 600;

#[derive(Resource, Default)]
pub(in crate::game) struct Notice {
    text: String,
    seconds_left: f32,
}

impl Notice {
    /// Shows `text`, below any notice that is still up.
    pub fn tell(&mut self, text: impl std::fmt::Display) {
        let text = shortened(&text.to_string(), MOST_LETTERS);
        self.text = if self.seconds_left > 0.0 && !self.text.contains(&text) {
            format!("{}\n{text}", self.text)
        } else {
            text
        };
        self.seconds_left = SECONDS;
    }
}

pub(super) fn draw(
    mut contexts: EguiContexts,
    time: Res<Time>,
    mut notice: ResMut<Notice>,
) -> Result {
    if notice.seconds_left > 0.0 {
        notice.seconds_left -= time.delta_secs();
        let text = egui::RichText::new(&notice.text).small().color(RED_INK);
        sheet(
            contexts.ctx_mut()?,
            "notice",
            egui::Align2::RIGHT_CENTER,
            egui::Vec2::ZERO,
            |ui| {
                ui.set_max_width(WIDEST_POINTS);
                ui.add(egui::Label::new(text).wrap())
            },
        );
    }
    Ok(())
}
