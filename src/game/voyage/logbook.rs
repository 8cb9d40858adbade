//! Keeps the logbook as a voyage goes, and shows it.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Align2, Label, ScrollArea, Ui, Vec2},
};
use tumbletide_island::{Content, UpgradeKind};
use tumbletide_rules::voyage::{Entry, Logbook, Voyage};
use tumbletide_tables::{capitalised, counted};

use super::holdings;
use crate::game::{
    Screen,
    ui::{
        Interface,
        menu::Cursor,
        notice::Notice,
        widgets::{clock, faded, sheet, veil},
    },
    visits::NextIslands,
};

const COLUMN_POINTS: f32 = 520.0;
const HEIGHT_POINTS: f32 = 480.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OpenLogbook>();
    app.add_systems(OnEnter(Screen::Title), read);
    app.add_systems(
        EguiPrimaryContextPass,
        draw.run_if(in_state(Screen::Logbook))
            .in_set(Interface::Menus),
    );
}

#[derive(Resource, Default)]
pub(in crate::game) struct OpenLogbook {
    pub book: Logbook,
    /// The titles of the captains and the seas that the last win has opened.
    pub(super) opened: Vec<String>,
    /// A fault is told once, and not at each landing.
    has_failed: bool,
}

fn read(mut open: ResMut<OpenLogbook>, mut notice: ResMut<Notice>) {
    match Logbook::usual_path().map(|path| Logbook::load(&path)) {
        Some(Ok(book)) => open.book = book,
        Some(Err(faults)) if !std::mem::replace(&mut open.has_failed, true) => notice.tell(faults),
        _ => {}
    }
}

pub(super) fn write_up(world: &mut World, voyage: &Voyage) {
    let Some(path) = Logbook::usual_path() else {
        return;
    };
    let mut open = world.resource_mut::<OpenLogbook>();
    match Logbook::update(path, voyage) {
        Ok([before, after]) => {
            let all = [UpgradeKind::Captain, UpgradeKind::Sea]
                .into_iter()
                .flat_map(|kind| voyage.content.upgrades_of(kind));
            let opened =
                all.filter(|it| (before.wins() + 1..=after.wins()).contains(&it.1.wins.into()));
            (open.opened, open.book) = (opened.map(|it| it.1.title.clone()).collect(), after);
        }
        Err(error) if !std::mem::replace(&mut open.has_failed, true) => {
            world
                .resource_mut::<Notice>()
                .tell(format!("The logbook was left as it is: {error}"));
        }
        Err(_) => {}
    }
}

fn draw(
    mut contexts: EguiContexts,
    (open, recipe): (Res<OpenLogbook>, Res<NextIslands>),
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    let (screen_context, book, content) = (contexts.ctx_mut()?, &open.book, &recipe.content);
    veil(screen_context);
    let is_closed = sheet(
        screen_context,
        "logbook",
        Align2::CENTER_CENTER,
        Vec2::ZERO,
        |ui| {
            ui.heading("Logbook");
            ui.horizontal_top(|ui| {
                column(
                    ui,
                    &format!(
                        "{}, {} won",
                        counted(book.voyages.len(), "voyage"),
                        book.wins()
                    ),
                    |ui| {
                        book.voyages
                            .iter()
                            .rev()
                            .for_each(|entry| show_voyage(ui, entry, content));
                        if book.voyages.is_empty() {
                            ui.label(faded("A voyage is entered here when it ends."));
                        }
                    },
                );
                column(ui, "What you have met", |ui| show_met(ui, book, content));
            });
            Cursor::default().choose(ui, &[("Close", ())])
        },
    );
    if is_closed.is_some() {
        screen.set(Screen::Title);
    }
    Ok(())
}

fn column(ui: &mut Ui, heading: &str, fill: impl FnOnce(&mut Ui)) {
    ui.vertical(|ui| {
        ui.set_width(COLUMN_POINTS);
        ui.label(heading);
        ScrollArea::vertical()
            .id_salt(heading)
            .min_scrolled_height(HEIGHT_POINTS)
            .max_height(HEIGHT_POINTS)
            .show(ui, fill);
    });
}

fn show_voyage(ui: &mut Ui, entry: &Entry, content: &Content) {
    let titles: Vec<_> = content
        .upgrades_named(&entry.upgrades)
        .map(|it| &*it.title)
        .collect();
    let title = format!(
        "{} after {}, in {}",
        if entry.is_won { "Home" } else { "Lost" },
        counted(entry.islands, "island"),
        clock(entry.seconds as f32)
    );
    holdings::entry(
        ui,
        &title,
        &format!(
            "Seed {}, {}. {}.",
            entry.seed,
            counted(entry.falls, "fall"),
            titles.join(", ")
        ),
    );
}

fn show_met(ui: &mut Ui, book: &Logbook, content: &Content) {
    let called = |name| {
        content
            .species(name)
            .ok()
            .and_then(|it| it.title.clone())
            .unwrap_or_else(|| name.spoken().clone())
    };
    let critters: Vec<_> = book.critters.iter().map(called).collect();
    holdings::entry(
        ui,
        &counted(critters.len(), "critter"),
        &critters.join(", "),
    );
    for kind in [
        UpgradeKind::Move,
        UpgradeKind::Charm,
        UpgradeKind::Fitting,
        UpgradeKind::Trait,
    ] {
        let met: Vec<_> = content
            .upgrades_of(kind)
            .filter(|it| book.upgrades.contains(it.0))
            .collect();
        ui.add(Label::new(format!(
            "{}s: {} of {}",
            capitalised(kind.name()),
            met.len(),
            content.upgrades_of(kind).count()
        )));
        for (_, upgrade) in met {
            holdings::entry(ui, &upgrade.title, &upgrade.says);
        }
    }
}
