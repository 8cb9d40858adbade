//! The title menu. The island behind it is the one that will be played.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};
use tumbletide_base::{files::Name, seed::Seed};
use tumbletide_dungeon::generate::Brief;
use tumbletide_island::{Content, Difficulty, UpgradeKind};
use tumbletide_rules::{
    dungeon::Expedition,
    island::CurrentIsland,
    voyage::{Outset, Slot, Underworld},
};
use tumbletide_tables::capitalised;

use super::{
    icons::compass,
    menu::{Cursor, WIDTH_POINTS},
    notice::Notice,
    widgets::{faded, key_cap, sheet},
};
use crate::game::{
    Ending,
    buttons::Buttons,
    launch::end,
    preferences::open_settings,
    screen::Screen,
    visits::{NextIslands, descend, land_on_new_island},
    voyage::{self, OpenLogbook},
};

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Turn(Page),
    Voyage,
    Continue,
    Captain,
    Sea,
    Land,
    Descend,
    Tumbling,
    Temporal,
    Zone,
    Difficulty,
    NewSeed,
    Logbook,
    Studio,
    Settings,
    Quit,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    First,
    Voyage,
    Island,
    Dungeon,
}

#[derive(Default)]
pub(super) struct Menu {
    page: Page,
    cursor: Cursor,
    /// The seed, as it is typed.
    typed: String,
    outset: Outset,
    has_save: bool,
}

pub(super) fn draw(
    mut commands: Commands,
    (mut contexts, buttons): (EguiContexts, Buttons),
    (atlas, recipe, logbook): (Res<CurrentIsland>, Res<NextIslands>, Res<OpenLogbook>),
    mut menu: Local<Menu>,
    shown: Res<State<Screen>>,
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    let (zone, difficulty, seed) = (
        recipe.inputs.zone_name(),
        recipe.inputs.difficulty,
        atlas.island.seed,
    );
    if atlas.is_changed() && menu.typed.parse() != Ok(seed) {
        menu.typed = seed.to_string();
    }
    if shown.is_changed() || buttons.is_going_back() {
        menu.has_save = Slot::usual().is_some_and(|slot| slot.can_go_on(&recipe.content));
        menu.turn_to(Page::First);
    }
    let (content, wins) = (&recipe.content, logbook.book.wins());
    let (choice, has_typed) = sheet(
        contexts.ctx_mut()?,
        "title",
        egui::Align2::LEFT_CENTER,
        egui::vec2(50.0, 0.0),
        |ui| menu.show(ui, [&zone.spoken(), difficulty.name()], content, wins),
    );

    let wanted = menu.typed.parse().unwrap_or(seed);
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
        Some((other, step)) => {
            menu.follow(other, step, content, wins);
            let outset = menu.outset.clone();
            commands.queue(move |world: &mut World| leave(world, other, wanted, outset));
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

impl Menu {
    /// Returns a choice with its step, which is −1 for a dial turned back, and whether a seed was typed.
    fn show(
        &mut self,
        ui: &mut egui::Ui,
        [zone, difficulty]: [&str; 2],
        content: &Content,
        wins: usize,
    ) -> (Option<(Choice, isize)>, bool) {
        let chosen = || content.upgrades_named([&self.outset.captain, &self.outset.sea]);
        let dials: Vec<_> = chosen().map(|it| format!("‹ {} ›", it.title)).collect();
        let [zone, difficulty] = [("Zone", zone), ("Difficulty", difficulty)]
            .map(|(name, value)| format!("{name}:  ‹ {} ›", capitalised(value)));
        let mut rows = match self.page {
            // "Continue" is first, so that Enter alone never gives up a voyage.
            Page::First => vec![
                ("Continue", Choice::Continue),
                ("A new voyage", Choice::Turn(Page::Voyage)),
                ("One island", Choice::Turn(Page::Island)),
                ("A dungeon", Choice::Turn(Page::Dungeon)),
                ("Logbook", Choice::Logbook),
                ("The studio", Choice::Studio),
                ("Settings", Choice::Settings),
                ("Quit", Choice::Quit),
            ],
            Page::Voyage => [("Set sail", Choice::Voyage)]
                .into_iter()
                .chain(
                    dials
                        .iter()
                        .map(String::as_str)
                        .zip([Choice::Captain, Choice::Sea]),
                )
                .collect(),
            Page::Island => vec![
                ("Land", Choice::Land),
                (&zone, Choice::Zone),
                (&difficulty, Choice::Difficulty),
                ("Another island", Choice::NewSeed),
            ],
            Page::Dungeon => vec![
                ("The Alchemist's dungeon", Choice::Descend),
                ("A tumbling dungeon", Choice::Tumbling),
                ("A dungeon in time", Choice::Temporal),
            ],
        };
        rows.retain(|&(_, choice)| self.has_save || choice != Choice::Continue);
        rows.retain(|&(_, choice)| !crate::page::IS_IN_PAGE || choice != Choice::Quit);
        rows.extend((self.page != Page::First).then_some(("Back", Choice::Turn(Page::First))));

        ui.set_width(WIDTH_POINTS);
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.vertical_centered(masthead);
        let is_dial = |&(row, _): &(Choice, isize)| {
            matches!(
                row,
                Choice::Zone | Choice::Difficulty | Choice::Captain | Choice::Sea
            )
        };
        let choice = self.cursor.choose(ui, &rows).map(|choice| (choice, 1));
        let choice = choice.or(self.cursor.nudge(ui, &rows).filter(is_dial));
        if self.page == Page::First {
            return (choice, false);
        }
        ui.separator();
        if self.page == Page::Voyage {
            let is_shut = |kind| {
                content
                    .upgrades_of(kind)
                    .any(|it| usize::from(it.1.wins) > wins)
            };
            let more = (is_shut(UpgradeKind::Captain) || is_shut(UpgradeKind::Sea))
                .then_some("Win a voyage to open more captains and seas.");
            for words in chosen().map(|it| &*it.says).chain(more) {
                ui.add(egui::Label::new(faded(words)).wrap());
            }
            ui.separator();
        }
        let has_typed = seed_field(ui, &mut self.typed);
        // The Enter that ends the typing is not also a choice.
        let ends_typing = has_typed && ui.input(|input| input.key_pressed(egui::Key::Enter));
        (choice.filter(|_| !ends_typing), has_typed)
    }

    fn follow(&mut self, choice: Choice, step: isize, content: &Content, wins: usize) {
        let (name, kind) = match choice {
            Choice::Turn(page) => return self.turn_to(page),
            Choice::Captain => (&mut self.outset.captain, UpgradeKind::Captain),
            Choice::Sea => (&mut self.outset.sea, UpgradeKind::Sea),
            _ => return,
        };
        let open = content
            .upgrades_of(kind)
            .filter(|it| usize::from(it.1.wins) <= wins);
        *name = following(
            &open.map(|it| it.0.clone()).collect::<Vec<_>>(),
            name.clone(),
            step,
            |_| true,
        );
    }

    fn turn_to(&mut self, page: Page) {
        self.page = page;
        self.cursor.reset();
    }
}

/// Carries out the choices that have nothing to do with the island behind the menu.
fn leave(world: &mut World, choice: Choice, seed: Seed, outset: Outset) {
    match choice {
        Choice::Voyage => voyage::begin(world, seed, outset),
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
        Choice::Logbook => world
            .resource_mut::<NextState<Screen>>()
            .set(Screen::Logbook),
        Choice::Studio => end(Ok(Ending::Studio)).apply(world),
        _ => {}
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
