//! A line at the top of the screen, for what has just happened.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{EguiContexts, egui};
use tumbletide_base::files::shortened;
use tumbletide_rules::Visit;

use super::{
    theme::{INK, RED_INK},
    widgets::sheet,
};
use crate::game::{loading_screen::LoadingScreen, visits::is_new_place};

/// A headline is shown for this long, plus `SECONDS_PER_LETTER` for each letter.
const LEAST_SECONDS: f32 = 2.5;
const SECONDS_PER_LETTER: f32 = 0.04;
const WIDEST_POINTS: f32 = 480.0;
/// A longer text would cover the game.
const MOST_LETTERS: usize = 400;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Headline>();
    let clear = |mut headline: ResMut<Headline>| *headline = default();
    app.add_systems(PreUpdate, clear.run_if(is_new_place));
}

#[derive(Resource, Default)]
pub(in crate::game) struct Headline {
    text: String,
    is_alarm: bool,
    /// When the headline disappears, in the visit's game time.
    until_seconds: f32,
    deferred: Option<String>,
}

/// Shows a headline on arriving at a place. It can't be shown at once, since arriving first clears
/// the headline.
#[derive(SystemParam)]
pub(in crate::game) struct Greeting<'w, 's> {
    headline: ResMut<'w, Headline>,
    loading_screen: Res<'w, LoadingScreen>,
    visit: Res<'w, Visit>,
    is_owed: Local<'s, bool>,
}

impl Greeting<'_, '_> {
    /// Call this in every frame. It shows `words` after an arrival, once the loading screen lifts.
    pub fn offer(&mut self, has_arrived: bool, words: impl FnOnce() -> String) {
        if !has_arrived && !self.loading_screen.is_down() && std::mem::take(&mut *self.is_owed) {
            let words = words();
            if !words.is_empty() {
                self.headline.show(&words, false, &self.visit);
            }
        }
        *self.is_owed |= has_arrived;
    }
}

impl Headline {
    /// Takes the place of whatever is shown.
    pub fn show(&mut self, text: &str, is_alarm: bool, visit: &Visit) {
        (self.text, self.is_alarm) = (shortened(text, MOST_LETTERS), is_alarm);
        self.until_seconds =
            visit.seconds() + LEAST_SECONDS + SECONDS_PER_LETTER * self.text.len() as f32;
    }

    /// Queues `text` until the current headline ends. For news that the player did not bring about.
    pub fn defer(&mut self, text: String) {
        self.deferred = Some(text);
    }

    fn catch_up(&mut self, visit: &Visit) {
        let is_quiet = !self.is_shown(visit);
        if let Some(text) = self.deferred.take_if(|_| is_quiet) {
            self.show(&text, false, visit);
        }
    }

    pub fn is_shown(&self, visit: &Visit) -> bool {
        visit.seconds() < self.until_seconds
    }
}

pub(super) fn draw(
    mut contexts: EguiContexts,
    visit: Res<Visit>,
    mut headline: ResMut<Headline>,
) -> Result {
    headline.catch_up(&visit);
    if headline.is_shown(&visit) && visit.outcome.is_none() {
        let text = egui::RichText::new(&headline.text)
            .size(21.0)
            .color(if headline.is_alarm { RED_INK } else { INK });
        sheet(
            contexts.ctx_mut()?,
            "headline",
            egui::Align2::CENTER_TOP,
            egui::Vec2::ZERO,
            |ui| {
                ui.set_max_width(WIDEST_POINTS);
                ui.add(egui::Label::new(text).wrap())
            },
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn deferred_news_hides_nothing_and_is_not_lost() {
        let (mut headline, visit) = (Headline::default(), Visit::default());
        headline.show("A landing", false, &visit);
        headline.defer("A joke".into());
        headline.catch_up(&visit);
        assert_eq!(headline.text, "A landing");

        headline.show("A hunter", true, &visit);
        headline.until_seconds = visit.seconds();
        headline.catch_up(&visit);
        assert_eq!((&*headline.text, headline.is_alarm), ("A joke", false));
        assert!(headline.is_shown(&visit) && headline.deferred.is_none());
    }
}
