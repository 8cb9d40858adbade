//! How the visit went, and where to go next.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui::Label};
use tumbletide_rules::{
    Outcome, Visit,
    island::{CurrentIsland, Explored, IslandInventory},
};

use super::{
    icons::Icon,
    menu::{Cursor, dialogue},
    widgets::{clock, faded, tally},
};
use crate::game::{
    screen::Screen,
    visits::{NextIslands, begin_again, land_on_new_island},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OutfitWords>();
    app.add_systems(
        OnEnter(Screen::Summary),
        fit_out.run_if(resource_exists::<CurrentIsland>),
    );
}

/// A sentence that lists the fittings that the boat needs for the captain and the crew.
#[derive(Resource, Default)]
pub(super) struct OutfitWords(String);

#[derive(Clone, Copy)]
enum Choice {
    NextIsland,
    Again,
    Title,
}

pub(super) fn draw(
    mut commands: Commands,
    mut contexts: EguiContexts,
    (atlas, recipe): (Res<CurrentIsland>, Res<NextIslands>),
    (visit, inventory, explored): (Res<Visit>, Res<IslandInventory>, Res<Explored>),
    (mut cursor, outfit): (Local<Cursor>, Res<OutfitWords>),
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    let (island, has_won) = (&atlas.island, visit.outcome == Some(Outcome::Won));
    // A user's own zone is on no voyage's route, so it has no next zone to sail on to.
    let zone = match &island.inputs.own_zone {
        None if has_won => island.zone().onward().into(),
        _ => island.inputs.zone_name(),
    };
    let onward = if zone == island.inputs.zone_name() {
        "Another island".to_owned()
    } else {
        format!("On to the {}", zone.spoken())
    };
    let (heading, rows) = if has_won {
        (
            "You sail away",
            [
                (&*onward, Choice::NextIsland),
                ("Play this island again", Choice::Again),
                ("Title menu", Choice::Title),
            ],
        )
    } else {
        (
            "The island keeps you",
            [
                ("Try again", Choice::Again),
                ("Another island", Choice::NextIsland),
                ("Title menu", Choice::Title),
            ],
        )
    };
    let tallies = [
        (
            Icon::Tablet { is_held: true },
            "Tablets",
            format!("{} of {}", inventory.tablets, island.tablets.len()),
        ),
        (Icon::Crew, "Crew", inventory.crew.len().to_string()),
        (Icon::Coin, "Coins", inventory.coins.to_string()),
        (
            Icon::Hunter,
            "Critters beaten",
            inventory.critters_beaten.to_string(),
        ),
        (
            Icon::Landmark,
            "Rooms explored",
            format!("{} of {}", explored.len(), island.rooms.len()),
        ),
        (Icon::Boat, "Time ashore", clock(visit.seconds())),
    ];

    let choice = dialogue(contexts.ctx_mut()?, heading, |ui| {
        for (icon, label, value) in tallies {
            tally(ui, icon, label, &value);
        }
        if has_won && !outfit.0.is_empty() {
            ui.add(Label::new(faded(&outfit.0)).wrap());
        }
        ui.separator();
        cursor.choose(ui, &rows)
    });
    let Some(choice) = choice else { return Ok(()) };
    cursor.reset();
    match choice {
        Choice::NextIsland => commands.queue(land_on_new_island(
            recipe.elsewhere(zone, island.inputs.difficulty),
            island.seed.after(1),
        )),
        Choice::Again | Choice::Title => commands.queue(begin_again),
    }
    screen.set(if matches!(choice, Choice::Title) {
        Screen::Title
    } else {
        Screen::Playing
    });
    Ok(())
}

fn fit_out(
    atlas: Res<CurrentIsland>,
    inventory: Res<IslandInventory>,
    mut words: ResMut<OutfitWords>,
) {
    let hands = inventory.crew.len() as u32 + 1;
    words.0 = tumbletide_rules::Fittings::for_hands(hands, &atlas.content).map_or_else(
        String::new,
        |fittings| {
            format!(
                "For {hands} aboard, the boat takes {}.",
                fittings.in_words()
            )
        },
    );
}
