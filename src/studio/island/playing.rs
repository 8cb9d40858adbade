//! From the studio into the game, and back.

use std::sync::Arc;

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_island::Atlas;
use tumbletide_rules::{
    Autoplay, Outcome, Visit, begin_visit,
    island::{Bot, Tactics, land, land_in},
};

use super::Made;
use crate::{
    game::{FromStudio, Screen, ui::widgets::clock},
    studio::{Library, Notice},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<PlayRequest>();
}

pub(super) fn show_in_window(app: &mut App) {
    app.insert_resource(FromStudio);
    app.add_systems(PreUpdate, set_out.run_if(in_state(Screen::Studio)));
    app.add_systems(OnEnter(Screen::Studio), come_back);
}

/// A request to play the island.
#[derive(Message, Clone, Copy)]
pub(super) struct PlayRequest {
    /// The room to start in. With `None`, play starts at the boat.
    pub room: Option<Hex>,
    pub has_bot: bool,
}

fn set_out(
    mut commands: Commands,
    (made, library): (Res<Made>, Res<Library>),
    mut requests: MessageReader<PlayRequest>,
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    let Some(&PlayRequest { room, has_bot }) = requests.read().last() else {
        return Ok(());
    };
    let atlas = Arc::new(Atlas::new((*made.island).clone())?);
    commands.queue(move |world: &mut World| match room {
        Some(room) => land_in(world, atlas, room),
        None => land(world, atlas),
    });
    commands.insert_resource(library.models.clone());
    if has_bot {
        commands.insert_resource(Bot::new(Tactics::Fight));
        commands.insert_resource(Autoplay);
    }
    screen.set(Screen::Playing);
    Ok(())
}

fn come_back(world: &mut World) {
    let who = if world.remove_resource::<Autoplay>().is_some() {
        "The bot"
    } else {
        "You"
    };
    world.remove_resource::<Bot>();
    if let Some(report) = world.get_resource::<Visit>().and_then(Visit::report) {
        let deed = match report.outcome {
            Outcome::Won => "sailed away",
            Outcome::Died => "died",
            Outcome::Stuck => "gave up",
        };
        let news = format!(
            "{who} {deed} after {} and {:.0} m.",
            clock(report.seconds),
            report.walked
        );
        world.resource_mut::<Notice>().tell(news);
    }
    begin_visit(world);
}
