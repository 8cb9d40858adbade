//! The prefabs tab: a gallery of the rooms and the zones, and an editor for each.
//!
//! An edit changes the text of the asset's file, which is kept in the project until it is saved. So
//! undo and recovery cover it, and the file keeps its comments.

mod cards;
mod document;
mod drafts;
mod filing;
mod room;
mod zone;

use bevy::prelude::*;
use bevy_egui::egui::Panel;
use serde::{Deserialize, Serialize};
use tumbletide_base::files::Name;

use super::{Library, Pane, Panels, Project, Sheet, Tab, backdrop::Staging, widgets::section};

pub(super) use drafts::Draft;

const ZONES: &str = "zones";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Workshop>();
    app.add_plugins((room::plugin, zone::plugin));
    let panels = (
        choose,
        room::show.run_if(not(is_on_zone)),
        zone::show.run_if(is_on_zone),
    );
    app.add_systems(
        Panels,
        panels
            .chain()
            .run_if(resource_equals(Tab::Prefabs))
            .in_set(Pane::Middle),
    );
}

pub(super) fn show_in_window(app: &mut App) {
    let scenes = (
        room::put_up.run_if(not(is_on_zone)),
        zone::put_up.run_if(is_on_zone),
    );
    app.add_systems(
        PostUpdate,
        scenes.run_if(resource_equals(Tab::Prefabs)).in_set(Staging),
    );
}

/// One file of the assets.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Asset {
    folder: String,
    name: Name,
}

#[derive(Resource)]
struct Workshop {
    chosen: Asset,
    filing: filing::Filing,
}

impl Asset {
    fn new(folder: &str, name: &Name) -> Self {
        Self {
            folder: folder.to_owned(),
            name: name.clone(),
        }
    }
}

impl Default for Workshop {
    fn default() -> Self {
        Self {
            chosen: Asset::new("prefabs", &Name::new("")),
            filing: default(),
        }
    }
}

fn is_on_zone(workshop: Res<Workshop>) -> bool {
    workshop.chosen.folder == ZONES
}

fn choose(
    mut sheet: ResMut<Sheet>,
    mut workshop: ResMut<Workshop>,
    library: Res<Library>,
    mut project: ResMut<Project>,
) {
    let chosen = &mut workshop.chosen;
    let first_room = || {
        let first = library
            .content
            .rooms()
            .next()
            .expect("sound content has a prefab for every pattern");
        Asset::new(first.folder, first.name)
    };
    let own_zone = Asset::new(ZONES, &project.config.names().0);
    sheet.column(Panel::left("gallery"), cards::WIDTH_POINTS, |ui| {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let is_zone = chosen.folder == ZONES;
            if ui.selectable_label(!is_zone, "Rooms").clicked() && is_zone {
                *chosen = first_room();
            }
            if ui.selectable_label(is_zone, "Zones").clicked() {
                *chosen = own_zone.clone();
            }
            if ui
                .button(if is_zone { "New zone" } else { "New room" })
                .clicked()
            {
                let like = library
                    .content
                    .zone(&chosen.name)
                    .map_or(tumbletide_island::Zone::Jungle, |it| it.base);
                *chosen = if is_zone {
                    project.begin_draft(&library, ZONES, "my-zone", &format!("like = \"{like}\"\n"))
                } else {
                    project.begin_draft(&library, "prefabs", "my-room", room::EMPTY)
                };
            }
        });
        if !project.drafts.is_empty() {
            section(ui, "Not saved yet");
            ui.horizontal_wrapped(|ui| {
                for asset in project.drafts.iter().map(|draft| &draft.asset) {
                    ui.selectable_value(chosen, asset.clone(), asset.name.as_str());
                }
            });
        }
        if chosen.folder == ZONES {
            section(ui, ZONES);
            for name in library.content.zone_names() {
                ui.selectable_value(chosen, Asset::new(ZONES, &name), format!("Show {name}"));
            }
        } else {
            cards::show(ui, &library.content, chosen);
        }
    });
    // An undo, or a change in the folder, may have taken it away.
    if project.file_of(&library, chosen).is_none() {
        *chosen = first_room();
    }
}
