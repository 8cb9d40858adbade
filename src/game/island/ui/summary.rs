//! How the visit went, and where to go next.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{Label, Ui},
};
use tumbletide_island::{Atlas, AttackStyle};
use tumbletide_rules::{
    Outcome, Visit,
    island::{CurrentIsland, Explored, Harm, Health, IslandInventory, Player},
};
use tumbletide_tables::counted;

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
    (mut screen, health): (ResMut<NextState<Screen>>, Single<&Health, With<Player>>),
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
    let verdict = if has_won {
        haul(inventory.tablets, island.tablets.len() as u32)
    } else {
        cause_of_death(**health).to_owned()
    };
    let choice = dialogue(contexts.ctx_mut()?, heading, |ui| {
        ui.add(Label::new(verdict).wrap());
        ui.separator();
        show_tallies(ui, &atlas, &inventory, &explored, &visit);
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

pub(in crate::game) fn show_tallies(
    ui: &mut Ui,
    atlas: &Atlas,
    inventory: &IslandInventory,
    explored: &Explored,
    visit: &Visit,
) {
    let tallies = [
        (
            Icon::Tablet { is_held: true },
            "Tablets",
            format!("{} of {}", inventory.tablets, atlas.island.tablets.len()),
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
            format!("{} of {}", explored.len(), atlas.island.rooms.len()),
        ),
        (Icon::Boat, "Time ashore", clock(visit.seconds())),
    ];

    for (icon, label, value) in tallies {
        tally(ui, icon, label, &value);
    }
}

fn haul(tablets: u32, all: u32) -> String {
    match all.saturating_sub(tablets) {
        0 => "You have every tablet. The island is mastered!".to_owned(),
        left => format!(
            "You left {} behind. To master an island, bring back all of them.",
            counted(left, "tablet")
        ),
    }
}

/// What struck the last blow, and what to do about it next time.
pub(in crate::game) fn cause_of_death(health: Health) -> &'static str {
    match health.last_harm {
        Some(Harm::Attack(style)) => match style {
            AttackStyle::Snap => {
                "You were bitten. Step off the red mark, then strike while it rests."
            }
            AttackStyle::Charge => "A charge ran you down. Leave its red lane by the side.",
            AttackStyle::Spit => {
                "A thrown shot hit you. It is aimed ahead of you, so change course."
            }
            AttackStyle::Leap => "You were leapt on. Change course when the ground turns red.",
            AttackStyle::Quake => "A stomp caught you. Back out of the red ring, then strike.",
            AttackStyle::Beam => "A shot along a lane hit you. Leave the red lane by the side.",
        },
        Some(Harm::Hunter) => "The hunter caught you. It can't be killed, so sprint for the boat.",
        Some(Harm::Quicksand) => "The quicksand swallowed you. Sprint across, or go round.",
        Some(Harm::Spikes) => "The spikes caught you. They tremble before they rise.",
        Some(Harm::Fall) => "The floor gave way. A slab bears you only for a moment.",
        Some(Harm::Move(_)) => "Your own keg caught you. Set it down, and get clear.",
        Some(Harm::Machete | Harm::Charm | Harm::Water) | None => "You can go no further.",
    }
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
                "To carry {}, your boat is fitted with {}.",
                counted(hands, "sailor"),
                fittings.in_words()
            )
        },
    );
}
