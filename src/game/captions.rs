//! Says in words what each sound tells, for a player who can't hear it.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Label},
};
use tumbletide_art::sounds::Effect;
use tumbletide_rules::{
    dungeon::{self, Clockwork, CurrentDungeon},
    island,
};

use super::{
    Preferences, Screen,
    cues::{of_dungeon, of_island},
    ui::{
        Interface,
        widgets::{faded, faint_sheet},
    },
};

const SHOWN_SECONDS: f32 = 2.5;
const MOST_SHOWN: usize = 3;
const OPACITY: f32 = 0.85;

pub(super) fn plugin(app: &mut App) {
    let is_wanted = || |preferences: Res<Preferences>| preferences.ease.captions;
    app.init_resource::<Captions>();
    app.add_systems(Update, listen.run_if(is_wanted()));
    let draw = draw.run_if(is_wanted().and_then(in_state(Screen::Playing)));
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Interface::Game));
}

/// Each with its age in seconds, and the newest last.
#[derive(Resource, Default)]
struct Captions(Vec<(&'static str, f32)>);

impl Captions {
    fn add(&mut self, words: &'static str) {
        match self.0.iter_mut().find(|it| it.0 == words) {
            Some(shown) => shown.1 = 0.0,
            None => self.0.push((words, 0.0)),
        }
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }
}

fn listen(
    (mut ashore, mut below): (
        MessageReader<island::Happening>,
        MessageReader<dungeon::Happening>,
    ),
    (time, clockwork): (Res<Time>, Option<(Res<CurrentDungeon>, Res<Clockwork>)>),
    mut captions: ResMut<Captions>,
) {
    captions.0.retain_mut(|(_, age)| {
        *age += time.delta_secs();
        *age < SHOWN_SECONDS
    });
    let heard = (ashore.read().copied().filter_map(of_island))
        .chain(below.read().copied().filter_map(of_dungeon));
    let rumble = clockwork
        .filter(|it| !it.1.is_resting())
        .map(|_| "gears rumble");
    for words in heard.filter_map(caption).chain(rumble) {
        captions.add(words);
    }
}

/// The player's own steps and blows tell nothing that is not seen.
fn caption(effect: Effect) -> Option<&'static str> {
    Some(match effect {
        Effect::Step
        | Effect::StoneStep
        | Effect::Swish
        | Effect::Blow
        | Effect::Coin
        | Effect::Splinter => return None,
        Effect::Hurt => "a cry of pain",
        Effect::Thud => "a thud",
        Effect::Chime => "a chime",
        Effect::Fanfare => "a fanfare",
        Effect::Door => "a door or a gate moves",
        Effect::Roar => "a roar",
        Effect::Lament => "a lament",
        Effect::Chirp => "a chirp",
        Effect::Yap => "pups yap",
        Effect::Croak => "a croak",
        Effect::Click => "a click",
        Effect::Bell => "a bell rings",
        Effect::Gong => "a gong",
    })
}

fn draw(mut contexts: EguiContexts, captions: Res<Captions>) -> Result {
    if !captions.0.is_empty() {
        faint_sheet(
            contexts.ctx_mut()?,
            "captions",
            (Align2::RIGHT_CENTER, egui::Vec2::ZERO),
            OPACITY,
            |ui| {
                for (words, _) in &captions.0 {
                    ui.add(Label::new(faded(format!("[{words}]"))).extend());
                }
            },
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sound_that_tells_something_is_captioned_once_and_a_coin_is_not() {
        let mut app = App::new();
        app.add_message::<island::Happening>()
            .add_message::<dungeon::Happening>();
        app.init_resource::<Time>()
            .init_resource::<Captions>()
            .add_systems(Update, listen);
        let roar = island::Happening::HunterWoke(Vec2::ZERO);
        let coin = island::Happening::PickedUp(Vec2::ZERO, island::Item::Coin);
        app.world_mut().write_message_batch([roar, coin, roar]);
        app.update();
        assert_eq!(app.world().resource::<Captions>().0, [("a roar", 0.0)]);
    }
}
