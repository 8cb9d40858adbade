//! The title menu. The island behind it is the one that will be played.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};

use super::{
    icons::compass,
    menu::{Cursor, WIDTH_POINTS},
    widgets::{capitalised, faded, sheet},
};
use crate::{
    island::{Difficulty, Zone},
    play::{dungeon::Expedition, island::Ashore},
    seed::Seed,
    view::{
        screen::Screen,
        visits::{Alchemists, NextIslands, descend, land_on_new_island},
    },
};

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Land,
    Descend,
    NextZone,
    NextDifficulty,
    NewSeed,
    Quit,
}

pub(super) fn draw(
    mut commands: Commands,
    mut contexts: EguiContexts,
    (atlas, recipe, dungeon): (Res<Ashore>, Res<NextIslands>, Res<Alchemists>),
    (mut cursor, mut typed): (Local<Cursor>, Local<String>),
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    let (zone, difficulty, seed) = (
        recipe.inputs.zone,
        recipe.inputs.difficulty,
        atlas.island.seed,
    );
    if atlas.is_changed() && typed.parse() != Ok(seed) {
        *typed = seed.to_string();
    }
    let rows = [
        ("Go ashore", Choice::Land),
        (
            &*format!("Zone: {}", capitalised(zone.name())),
            Choice::NextZone,
        ),
        (
            &*format!("Difficulty: {}", capitalised(difficulty.name())),
            Choice::NextDifficulty,
        ),
        ("Another island", Choice::NewSeed),
        ("The Alchemist's dungeon", Choice::Descend),
        ("Quit", Choice::Quit),
    ];
    let (choice, has_typed) = sheet(
        contexts.ctx_mut()?,
        "title",
        egui::Align2::LEFT_CENTER,
        egui::vec2(50.0, 0.0),
        |ui| {
            ui.set_width(WIDTH_POINTS);
            ui.vertical_centered(masthead);
            let choice = cursor.choose(ui, &rows);
            ui.separator();
            ui.label(faded("Seed: a number or any word"));
            let field = ui.add(
                egui::TextEdit::singleline(&mut *typed)
                    .char_limit(200)
                    .desired_width(WIDTH_POINTS),
            );
            ui.add_space(4.0);
            // The Enter that ends the typing is not also a choice.
            (
                choice.filter(|_| {
                    !field.lost_focus() || !ui.input(|input| input.key_pressed(egui::Key::Enter))
                }),
                field.lost_focus(),
            )
        },
    );

    let wanted = typed.parse().unwrap_or(seed);
    let (zone, difficulty, wanted) = match choice {
        Some(Choice::NextZone) => {
            let can_be_met = |zone| recipe.elsewhere(zone, difficulty).inputs.zone == zone;
            (following(Zone::ALL, zone, can_be_met), difficulty, wanted)
        }
        Some(Choice::NextDifficulty) => {
            let can_be_met = |level| recipe.elsewhere(zone, level).inputs.difficulty == level;
            (
                zone,
                following(Difficulty::ALL, difficulty, can_be_met),
                wanted,
            )
        }
        Some(Choice::NewSeed) => (zone, difficulty, Seed::from_system()),
        Some(Choice::Land) => {
            screen.set(Screen::Playing);
            (zone, difficulty, wanted)
        }
        Some(Choice::Descend) => {
            commands.queue(descend(Expedition::new(dungeon.clone(), default())));
            screen.set(Screen::Playing);
            return Ok(());
        }
        Some(Choice::Quit) => {
            commands.write_message(AppExit::Success);
            return Ok(());
        }
        None if has_typed => (zone, difficulty, wanted),
        None => return Ok(()),
    };
    if (zone, difficulty, wanted)
        != (
            atlas.island.inputs.zone,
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

fn following<T: Copy + PartialEq>(all: &[T], current: T, can_be_met: impl Fn(T) -> bool) -> T {
    let round = all.iter().chain(all).copied();
    let mut later = round.skip_while(|&other| other != current).skip(1);
    later.find(|&other| can_be_met(other)).unwrap_or(current)
}
