//! From the studio into the game, and back.

use std::sync::Arc;

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_island::{Atlas, Island};
use tumbletide_rules::{
    Autoplay, Visit, begin_visit,
    island::{Bot, Tactics, land, land_in},
};

use super::bots_walk::ending;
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

/// A request to play an island.
#[derive(Message, Clone)]
pub(in crate::studio) struct PlayRequest {
    pub island: Arc<Island>,
    /// The room to start in. With `None`, play starts at the boat.
    pub room: Option<Hex>,
    pub has_bot: bool,
}

fn set_out(
    mut commands: Commands,
    library: Res<Library>,
    mut requests: MessageReader<PlayRequest>,
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    let Some(PlayRequest {
        island,
        room,
        has_bot,
    }) = requests.read().last().cloned()
    else {
        return Ok(());
    };
    let atlas = Arc::new(Atlas::new(Arc::unwrap_or_clone(island))?);
    commands.queue(move |world: &mut World| match room {
        Some(room) => land_in(world, atlas, room),
        None => land(world, atlas),
    });
    commands.insert_resource(library.models.clone());
    if has_bot {
        commands.insert_resource(Bot::new(Tactics::EXPERT));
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
        let deed = ending(report.outcome);
        let news = format!(
            "{who} {deed} after {} and {:.0} m.",
            clock(report.seconds),
            report.walked
        );
        world.resource_mut::<Notice>().tell(news);
    }
    begin_visit(world);
}
