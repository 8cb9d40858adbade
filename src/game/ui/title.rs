//! The title menu. The island behind it is the one that will be played.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};
use tumbletide_base::{files::Name, seed::Seed};
use tumbletide_dungeon::generate::Brief;
use tumbletide_island::Difficulty;
use tumbletide_rules::{
    dungeon::Expedition,
    island::CurrentIsland,
    voyage::{Slot, Underworld},
};
use tumbletide_tables::capitalised;

use super::{
    icons::compass,
    menu::{Cursor, WIDTH_POINTS},
    notice::Notice,
    widgets::{faded, key_cap, sheet},
};
use crate::game::{
    preferences::open_settings,
    screen::Screen,
    visits::{NextIslands, descend, land_on_new_island},
    voyage,
};

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Voyage,
    Continue,
    Land,
    Descend,
    Tumbling,
    Temporal,
    Zone,
    Difficulty,
    NewSeed,
    Settings,
    Quit,
}

pub(super) fn draw(
    mut commands: Commands,
    mut contexts: EguiContexts,
    (atlas, recipe): (Res<CurrentIsland>, Res<NextIslands>),
    (mut cursor, mut typed, mut has_save): (Local<Cursor>, Local<String>, Local<bool>),
    shown: Res<State<Screen>>,
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    let (zone, difficulty, seed) = (
        recipe.inputs.zone_name(),
        recipe.inputs.difficulty,
        atlas.island.seed,
    );
    if atlas.is_changed() && typed.parse() != Ok(seed) {
        *typed = seed.to_string();
    }
    if shown.is_changed() {
        *has_save = Slot::usual().is_some_and(|slot| slot.is_used());
        // Start on "Continue" if there is a save, so that Enter alone never gives up a voyage.
        cursor.put(usize::from(*has_save));
    }
    let dials = [("Zone", &*zone.spoken()), ("Difficulty", difficulty.name())]
        .map(|(name, value)| format!("{name}:  ‹ {} ›", capitalised(value)));
    let rows = rows(&dials, *has_save);
    let (choice, has_typed) = sheet(
        contexts.ctx_mut()?,
        "title",
        egui::Align2::LEFT_CENTER,
        egui::vec2(50.0, 0.0),
        |ui| {
            ui.set_width(WIDTH_POINTS);
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.vertical_centered(masthead);
            let is_dial =
                |&(row, _): &(Choice, isize)| matches!(row, Choice::Zone | Choice::Difficulty);
            let choice = cursor.choose(ui, &rows).map(|choice| (choice, 1));
            let choice = choice.or(cursor.nudge(ui, &rows).filter(is_dial));
            ui.separator();
            let has_typed = seed_field(ui, &mut typed);
            // The Enter that ends the typing is not also a choice.
            let ends_typing = has_typed && ui.input(|input| input.key_pressed(egui::Key::Enter));
            (choice.filter(|_| !ends_typing), has_typed)
        },
    );

    let wanted = typed.parse().unwrap_or(seed);
    let (zone, difficulty, wanted) = match choice {
        Some((Choice::Zone, step)) => {
            let can_be_met = |zone: Name| {
                recipe
                    .elsewhere(zone.clone(), difficulty)
                    .inputs
                    .zone_name()
                    == zone
            };
            (
                following(&recipe.content.zone_names(), zone, step, can_be_met),
                difficulty,
                wanted,
            )
        }
        Some((Choice::Difficulty, step)) => {
            let can_be_met =
                |level| recipe.elsewhere(zone.clone(), level).inputs.difficulty == level;
            let level = following(Difficulty::ALL, difficulty, step, can_be_met);
            (zone, level, wanted)
        }
        Some((Choice::NewSeed, _)) => (zone, difficulty, Seed::from_system()),
        Some((Choice::Land, _)) => {
            screen.set(Screen::Playing);
            (zone, difficulty, wanted)
        }
        Some((other, _)) => {
            commands.queue(move |world: &mut World| leave(world, other, wanted));
            return Ok(());
        }
        None if has_typed => (zone, difficulty, wanted),
        None => return Ok(()),
    };
    if (&zone, difficulty, wanted)
        != (
            &atlas.island.inputs.zone_name(),
            atlas.island.inputs.difficulty,
            seed,
        )
    {
        commands.queue(land_on_new_island(
            recipe.elsewhere(zone, difficulty),
            wanted,
        ));
    }
    Ok(())
}

fn rows([zone, difficulty]: &[String; 2], has_save: bool) -> Vec<(&str, Choice)> {
    let mut rows = vec![
        ("A new voyage", Choice::Voyage),
        ("Continue", Choice::Continue),
        ("Just this island", Choice::Land),
        (zone, Choice::Zone),
        (difficulty, Choice::Difficulty),
        ("Another island", Choice::NewSeed),
        ("The Alchemist's dungeon", Choice::Descend),
        ("A tumbling dungeon", Choice::Tumbling),
        ("A dungeon in time", Choice::Temporal),
        ("Settings", Choice::Settings),
        ("Quit", Choice::Quit),
    ];
    rows.retain(|&(_, choice)| has_save || choice != Choice::Continue);
    rows
}

/// Carries out the choices that have nothing to do with the island behind the menu.
fn leave(world: &mut World, choice: Choice, seed: Seed) {
    match choice {
        Choice::Voyage => voyage::begin(world, seed),
        Choice::Continue => voyage::resume(world),
        Choice::Descend | Choice::Tumbling | Choice::Temporal => {
            let (underworld, temporal) =
                (world.resource::<Underworld>(), choice == Choice::Temporal);
            let dungeon = match choice {
                Choice::Descend => Ok(underworld.alchemists.clone()),
                _ => underworld.generated(
                    seed,
                    Brief {
                        temporal,
                        ..default()
                    },
                ),
            };
            match dungeon {
                Ok(dungeon) => {
                    descend(Expedition::new(dungeon, default())).apply(world);
                    (world.resource_mut::<NextState<Screen>>()).set(Screen::Playing);
                }
                Err(error) => world.resource_mut::<Notice>().tell(error.to_string()),
            }
        }
        Choice::Settings => open_settings(world),
        Choice::Quit => _ = world.write_message(AppExit::Success),
        Choice::Land | Choice::Zone | Choice::Difficulty | Choice::NewSeed => {}
    }
}

fn masthead(ui: &mut egui::Ui) {
    let (space, _) = ui.allocate_exact_size(egui::Vec2::splat(92.0), egui::Sense::hover());
    compass(ui.painter(), space.center() + egui::vec2(0.0, 4.0), 40.0);
    ui.label(
        egui::RichText::new("TUMBLETIDE")
            .size(44.0)
            .extra_letter_spacing(3.0),
    );
    ui.label(faded("No island is charted twice"));
    ui.separator();
}

/// Shows the seed's text field, and returns whether typing in it has just ended.
fn seed_field(ui: &mut egui::Ui, typed: &mut String) -> bool {
    ui.horizontal(|ui| {
        key_cap(ui, "Tab");
        ui.label(faded("Seed: a number or any word"));
    });
    let field = egui::TextEdit::singleline(typed).char_limit(200);
    let mut field = field.desired_width(WIDTH_POINTS).show(ui);
    // What is typed replaces the old seed.
    if field.response.gained_focus() {
        let all = egui::text::CCursorRange::select_all(&field.galley);
        field.state.cursor.set_char_range(Some(all));
        field.state.store(ui.ctx(), field.response.id);
    }
    ui.add_space(4.0);
    field.response.lost_focus()
}

fn following<T: Clone + PartialEq>(
    all: &[T],
    current: T,
    step: isize,
    can_be_met: impl Fn(T) -> bool,
) -> T {
    let mut round = [all, all].concat();
    if step < 0 {
        round.reverse();
    }
    let mut later = round
        .into_iter()
        .skip_while(|other| *other != current)
        .skip(1);
    later
        .find(|other| can_be_met(other.clone()))
        .unwrap_or(current)
}
