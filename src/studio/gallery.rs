//! The prefab gallery: each room with its spawn points and navigation, as its file now is.

use std::{error::Error, fs, path::Path, sync::Arc};

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, Color32, Panel, Sense, TextEdit, Ui, vec2};
use tumbletide_art::{self as art, dyes, preview_mesh::plinth};
use tumbletide_base::files::{Name, Output, TextFile};
use tumbletide_island::{
    Content, RoomDesign, Zone, ZoneFile,
    hexes::{OUTER_RADIUS, centre},
    layout::Layout,
};

use super::{
    Library, Notice, Pane, Panels, Project, Sheet, Tab,
    backdrop::{Painter, Staging},
    filing::typed_path,
    orbit::{Orbit, Subject, View},
    plan::{COLLIDER_INK, NAVIGATION_WASH, Plan, breakable, hexagon},
    widgets::{card, section},
};
use crate::game::{
    island::{material::Shading, on_ground},
    shapes::mesh,
    ui::{
        icons::colour,
        theme::{FADED_INK, INK, STAINED_PAPER},
        widgets::faded,
    },
};

const CARD_POINTS: f32 = 96.0;
const UNDERFOOT_WASH: Color32 = Color32::from_rgba_premultiplied(150, 100, 30, 150);
const COLUMNS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Gallery {
        chosen: None,
        orbit: Orbit::new(0.0, 1.1),
        folder: "my-assets".to_owned(),
    });
    app.add_systems(
        Panels,
        show.run_if(resource_equals(Tab::Prefabs))
            .in_set(Pane::Middle),
    );
}

pub(super) fn show_in_window(app: &mut App) {
    app.add_systems(
        PostUpdate,
        put_up.run_if(resource_equals(Tab::Prefabs)).in_set(Staging),
    );
}

#[derive(Resource)]
struct Gallery {
    /// The chosen prefab's folder and name.
    chosen: Option<(&'static str, Name)>,
    orbit: Orbit,
    /// Where a copy of the prefab would go, if no folder is watched yet.
    folder: String,
}

impl Gallery {
    fn room<'a>(&self, content: &'a Content) -> RoomDesign<'a> {
        let is_chosen = |room: &RoomDesign| self.chosen == Some((room.folder, room.name.clone()));
        let chosen = content.rooms().find(is_chosen).or(content.rooms().next());
        chosen.expect("sound content has a prefab for every pattern")
    }
}

/// The middle of a room, and the metres from there to the furthest corner of it.
fn extent(room: &RoomDesign) -> (Vec2, f32) {
    let middles = || room.hexes.iter().map(|&(hex, _)| centre(hex));
    let middle = middles().sum::<Vec2>() / room.hexes.len() as f32;
    let furthest = middles().map(|at| at.distance(middle)).fold(0.0, f32::max);
    (middle, furthest + OUTER_RADIUS)
}

fn show(
    (mut sheet, mut gallery, mut view): (ResMut<Sheet>, ResMut<Gallery>, ResMut<View>),
    (mut library, mut notice): (ResMut<Library>, ResMut<Notice>),
) {
    let content = library.content.clone();
    let (chosen, rooms) = (gallery.room(&content), content.rooms().collect::<Vec<_>>());
    let (folder, name) = (chosen.folder, chosen.name);
    sheet.column(
        Panel::left("gallery"),
        COLUMNS as f32 * (CARD_POINTS + 6.0) + 26.0,
        |ui| {
            for kind in rooms.chunk_by(|a, b| a.folder == b.folder) {
                section(ui, kind[0].folder);
                for row in kind.chunks(COLUMNS) {
                    ui.horizontal_top(|ui| {
                        for room in row {
                            if show_card(ui, room, (room.folder, room.name) == (folder, name)) {
                                gallery.chosen = Some((room.folder, room.name.clone()));
                            }
                        }
                    });
                }
            }
        },
    );
    sheet.column(Panel::right("prefab"), 220.0, |ui| {
        ui.heading(name.as_str());
        ui.label(faded(match chosen.hexes[..] {
            [(_, layout)] => format!("Open on {}", layout.open),
            _ => format!("Covers {} hexes", chosen.hexes.len()),
        }));
        show_legend(ui, &chosen);
        section(ui, "Editing");
        let room = (folder, name);
        show_editing(ui, room, &mut gallery.folder, &mut library, &mut notice);
    });
    let (middle, radius) = extent(&chosen);
    let subject = Subject {
        middle: on_ground(middle),
        radius: radius + 4.0,
        is_flat: true,
        frame: Quat::IDENTITY,
    };
    let canvas = gallery.orbit.canvas(&mut sheet, subject, &mut view);
    let whole = Plan::over(&canvas, |_| 0.0);
    for &(hex, layout) in &chosen.hexes {
        let plan = whole.within(move |point| point + centre(hex));
        let breakables = layout.interior.spots.breakables.iter().copied();
        plan.navigation(layout);
        plan.colliders(layout.solids().chain(breakables.map(breakable)));
        mark_spots(&plan, layout, 7.0);
    }
}

fn show_editing(
    ui: &mut Ui,
    (folder, name): (&str, &Name),
    typed_root: &mut String,
    library: &mut Library,
    notice: &mut Notice,
) {
    if library.folder.is_none() {
        let label = ui.label(faded("A folder for your assets"));
        ui.add(TextEdit::singleline(typed_root))
            .labelled_by(label.id);
    }
    let assets = library.assets.clone();
    let Some((_, file)) = assets.folder(folder).find(|(known, _)| *known == name) else {
        return;
    };
    let root = library
        .folder
        .clone()
        .unwrap_or_else(|| typed_path(typed_root));
    // The user's own file may be named in any letter case.
    let path = root
        .join(folder)
        .join(Path::new(&file.name).file_name().unwrap_or_default());
    if library.folder.is_some() && path.exists() {
        ui.label(format!("Edit {}. Each save shows here.", path.display()));
    } else if ui
        .add_enabled(root != Path::new(""), Button::new("Edit a copy"))
        .clicked()
    {
        match copy(file, &path) {
            Ok(()) => {
                notice.tell(format!("Watching {}", path.display()));
                library.watch(root);
            }
            Err(error) => notice.warn(error),
        }
    }
}

/// A file that is there already is the user's own, and is left as it is.
fn copy(file: &TextFile, path: &Path) -> Result<(), Box<dyn Error>> {
    if let Some(parent) = path.parent().filter(|_| !path.exists()) {
        fs::create_dir_all(parent)
            .map_err(|error| format!("can't make {}: {error}", parent.display()))?;
        Output::NewFile(path.to_owned()).write(|sink| sink.write_all(file.text.as_bytes()))?;
    }
    Ok(())
}

fn show_card(ui: &mut Ui, room: &RoomDesign, is_chosen: bool) -> bool {
    let (name, (middle, radius)) = (room.name, extent(room));
    let shown = ui.vertical(|ui| {
        ui.set_width(CARD_POINTS);
        ui.spacing_mut().item_spacing.y = 0.0;
        let card = card(
            ui,
            vec2(CARD_POINTS, CARD_POINTS * 0.9),
            is_chosen,
            &format!("Show {name}"),
            |painter, frame| {
                let scale = CARD_POINTS / 2.0 / (radius + 3.4);
                let is_seen = painter.clip_rect().intersects(frame);
                for &(hex, layout) in room.hexes.iter().filter(|_| is_seen) {
                    let place = |point: Vec2| (point + centre(hex) - middle).to_array();
                    let plan = Plan {
                        painter,
                        project: Box::new(|at| {
                            Some(frame.center() + egui::Vec2::from(place(at)) * scale)
                        }),
                    };
                    plan.fill(hexagon(), STAINED_PAPER);
                    plan.navigation(layout);
                    for patch in &layout.interior.underfoot {
                        plan.fill(patch.footprint.outline(5), UNDERFOOT_WASH);
                    }
                    for solid in layout.solids() {
                        plan.fill(solid.outline(5), FADED_INK);
                    }
                    mark_spots(&plan, layout, 2.4 * OUTER_RADIUS / radius);
                }
            },
        );
        ui.add(egui::Label::new(faded(name.as_str())).truncate());
        card.clicked()
    });
    shown.inner
}

fn spots(layout: &Layout) -> [(&'static str, &[Vec2], Color32); 6] {
    let spots = &layout.interior.spots;
    [
        (
            "tablet",
            std::slice::from_ref(&spots.tablet),
            colour(dyes::RUNE),
        ),
        ("key", std::slice::from_ref(&spots.key), Color32::WHITE),
        ("critters", &spots.critters, colour(dyes::RED)),
        ("crew", &spots.crew, colour(dyes::NAVY)),
        ("loot", &spots.loot, colour(dyes::GOLD)),
        ("breakables", &spots.breakables, colour(dyes::WOOD)),
    ]
}

fn mark_spots(plan: &Plan, layout: &Layout, radius: f32) {
    for (_, points, dye) in spots(layout) {
        for &point in points {
            plan.dot(point, radius, dye);
        }
    }
}

fn show_legend(ui: &mut Ui, room: &RoomDesign) {
    section(ui, "Spawn points");
    let points = spots(room.hexes[0].1)
        .into_iter()
        .enumerate()
        .map(|(kind, (name, _, dye))| {
            let count: usize = room.hexes.iter().map(|it| spots(it.1)[kind].1.len()).sum();
            (format!("{name}: {count}"), dye)
        });
    let washes = [
        ("navigation".to_owned(), NAVIGATION_WASH),
        ("colliders".to_owned(), COLLIDER_INK),
    ];
    for (words, dye) in points.chain(washes) {
        ui.horizontal(|ui| {
            let (space, _) = ui.allocate_exact_size(vec2(14.0, 14.0), Sense::hover());
            ui.painter().circle(space.center(), 6.0, dye, (1.0, INK));
            ui.label(words);
        });
    }
}

fn put_up(
    gallery: Res<Gallery>,
    library: Res<Library>,
    project: Res<Project>,
    mut painter: Painter,
) {
    let (room, content) = (gallery.room(&library.content), &library.content);
    let wanted = room
        .zone
        .cloned()
        .unwrap_or_else(|| project.config.names().0);
    // A record's own zone may not be among the assets.
    let zone = Some(wanted)
        .filter(|zone| content.zone(zone).is_ok())
        .unwrap_or_else(|| Zone::Jungle.into());
    if painter
        .spawner
        .clears_for((room.folder, room.name, &zone, Arc::as_ptr(content)))
        && let Ok(ZoneFile { habitat, .. }) = content.zone(&zone)
    {
        let model = |&(hex, layout): &(_, &Layout)| {
            let scenery = art::lone_room(layout, habitat, &library.models);
            (scenery + plinth(layout, &habitat.palette)).on(centre(hex), 0.0)
        };
        let shape = room.hexes.iter().map(model).sum();
        painter.put_up(content, &zone, [(mesh(&shape), Shading::Figure)]);
    }
}
