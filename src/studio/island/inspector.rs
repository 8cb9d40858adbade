//! The panel beside the island: ways to play it, overlays, the chosen room, and the metrics.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::egui::{Button, Grid, Panel, Rect, Sense, TextEdit, Ui, vec2};
use hexx::Hex;
use tumbletide_art::Emblem;
use tumbletide_island::{Island, Occupant, Stage, hexes::Shown, survey::Metric};
use tumbletide_tables::counted;

use super::{
    Made, Viewer,
    model::MOST_ROOMS_WITH_SCENERY,
    overlays::Overlay,
    playing::PlayRequest,
    sketching,
    tint::{Tint, danger, ramp},
};
use crate::{
    game::ui::widgets::faded,
    studio::{
        Pane, Panels, Project, Sheet, Tab,
        plan::ink,
        widgets::{pick, section},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        show.run_if(resource_equals(Tab::Island))
            .in_set(Pane::Right),
    );
}

fn show(
    (mut sheet, made): (ResMut<Sheet>, Res<Made>),
    (mut viewer, mut project): (ResMut<Viewer>, ResMut<Project>),
    mut requests: MessageWriter<PlayRequest>,
    mut legend: Local<((u64, Option<Tint>), f32)>,
) {
    let selected = viewer.selected.filter(|&hex| made.room(hex).is_some());
    sheet.column(Panel::right("inspector"), 264.0, |ui| {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let from = if selected.is_some() {
                "from the chosen room"
            } else {
                "from the boat, or a room that you click"
            };
            for (label, has_bot) in [("Play from here", false), ("Watch the bot", true)] {
                let button = ui.add_enabled(made.island.has_run(Stage::Doors), Button::new(label));
                if button
                    .on_hover_text(format!("It starts {from}. Escape comes back."))
                    .clicked()
                {
                    requests.write(PlayRequest {
                        island: made.island.clone(),
                        room: selected,
                        has_bot,
                    });
                }
            }
        });
        section(ui, "Overlays");
        choose_overlays(ui, &mut viewer, &made);
        if std::mem::replace(&mut legend.0, (made.edition, Some(viewer.tint))) != legend.0 {
            legend.1 = viewer.tint.amounts(&made).into_iter().fold(0.0, f32::max);
        }
        if legend.1 > 0.0 {
            show_ramp(ui, legend.1, viewer.tint);
        }
        if let Some(hex) = selected {
            let number = made.numbered.iter().position(|&it| it == hex);
            let number = number.map_or_else(String::new, |place| format!("{}, at ", place + 1));
            section(ui, &format!("Room {number}{}", Shown(hex)));
            sketching::show_room(ui, &made, hex, &mut project.config.sketch);
            Grid::new("room")
                .num_columns(2)
                .spacing([8.0, 1.0])
                .min_row_height(0.0)
                .show(ui, |ui| describe(ui, &made, hex));
        } else {
            section(ui, "The island");
            if let Some(name) = &made.island.name {
                ui.add(bevy_egui::egui::Label::new(name).truncate());
            }
            ui.label(faded("Click a room to inspect it."));
        }
        write_note(ui, &mut project, selected);
        for (room, text) in project
            .notes()
            .filter(|(room, _)| room.is_some_and(|hex| made.room(hex).is_none()))
        {
            ui.label(faded(format!(
                "On {}, which is not land now: {text}",
                Shown(room.unwrap_or_default())
            )));
        }
        sketching::show_pins(ui, &made, &mut project.config.sketch, &mut viewer);
        section(ui, "Metrics");
        Grid::new("metrics")
            .spacing([8.0, 1.0])
            .min_row_height(0.0)
            .min_col_width(18.0)
            .show(ui, |ui| {
                for pair in Metric::ALL.chunks(2) {
                    for &metric in pair {
                        ui.label(faded(metric.name()))
                            .on_hover_text(metric.meaning());
                        ui.small(made.measures[metric].to_string());
                    }
                    ui.end_row();
                }
            });
    });
}

fn choose_overlays(ui: &mut Ui, viewer: &mut Viewer, made: &Made) {
    Grid::new("overlays").spacing([8.0, 1.0]).show(ui, |ui| {
        for (index, &overlay) in Overlay::ALL.iter().enumerate() {
            let mut is_on = viewer.overlays.remove(&overlay);
            ui.checkbox(&mut is_on, overlay.name())
                .on_hover_text(overlay.legend());
            viewer.overlays.extend(is_on.then_some(overlay));
            if index % 2 == 1 {
                ui.end_row();
            }
        }
        let fits = made.island.rooms.len() <= MOST_ROOMS_WITH_SCENERY;
        ui.add_enabled(
            fits,
            bevy_egui::egui::Checkbox::new(&mut viewer.shows_scenery, "Scenery"),
        )
        .on_hover_text("The game's own models, when the floors are not tinted")
        .on_disabled_hover_text(format!("For up to {MOST_ROOMS_WITH_SCENERY} rooms"));
    });
    ui.horizontal(|ui| {
        pick(
            ui,
            "Tint",
            &mut viewer.tint,
            Tint::ALL.iter().copied(),
            Tint::name,
        )
    });
}

fn show_ramp(ui: &mut Ui, most: f32, tint: Tint) {
    const STEPS: u8 = 20;
    ui.horizontal(|ui| {
        ui.label(faded("0"));
        let (bar, _) = ui.allocate_exact_size(vec2(90.0, 10.0), Sense::hover());
        for share in (0..STEPS).map(|step| f32::from(step) / f32::from(STEPS)) {
            ui.painter().rect_filled(
                Rect::from_min_max(bar.lerp_inside([share, 0.0]), bar.max),
                0,
                ink(ramp(share)),
            );
        }
        ui.label(faded(format!("{most} {}", tint.unit())));
    });
}

fn describe(ui: &mut Ui, made: &Made, hex: Hex) {
    let (island, Some((index, room))) = (&made.shown, made.room(hex)) else {
        return;
    };
    let occupants: Vec<_> = island
        .spawns
        .iter()
        .filter(|spawn| spawn.place.hex() == hex)
        .map(|spawn| &spawn.occupant)
        .collect();
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for occupant in &occupants {
        *counts.entry(Occupant::kind(occupant)).or_default() += 1;
    }
    let patterns = island.pattern_rooms.iter().filter(|it| it.room == hex);
    let passages = island
        .passages
        .iter()
        .filter_map(|it| match [it.from, it.to] {
            [from, to] if from == hex => Some(format!("{} to {}", it.kind, Shown(to))),
            [from, to] if to == hex => Some(format!("{} from {}", it.kind, Shown(from))),
            _ => None,
        });
    let doors = island
        .doors
        .iter()
        .filter(|door| door.between.contains(&hex))
        .map(|door| format!("{} door", Emblem::of(door.key).name));
    let exits = room.exits.iter().map(|side| side.name().to_owned());
    let on_path = if island.critical_path.contains(&hex) {
        ", on the path"
    } else {
        ""
    };
    let list = |words: &mut dyn Iterator<Item = String>| words.collect::<Vec<_>>().join(", ");
    for (label, value) in [
        (
            "prefab",
            format!("{}, turned {}", room.prefab, u8::from(room.rotation)),
        ),
        (
            "special",
            room.special
                .as_ref()
                .map_or_else(String::new, ToString::to_string),
        ),
        (
            "challenge",
            list(&mut room.challenge.iter().map(|it| it.layout.to_string())),
        ),
        (
            "patterns",
            list(&mut patterns.map(|it| it.pattern.to_string())),
        ),
        (
            "region",
            format!("{}, at level {}", room.region, room.level),
        ),
        (
            "from dock",
            made.steps_from_dock
                .get(index)
                .map_or_else(String::new, |steps| counted(steps, "step") + on_path),
        ),
        ("exits", list(&mut exits.chain(doors))),
        ("passages", list(&mut passages.into_iter())),
        ("holds", list(&mut holdings(island, hex))),
        (
            "spawns",
            list(
                &mut counts
                    .iter()
                    .map(|(kind, count)| format!("{kind}\u{a0}×{count}")),
            ),
        ),
        (
            "danger",
            (occupants
                .iter()
                .map(|occupant| danger(made, occupant))
                .sum::<f32>()
                + 0.0)
                .to_string(),
        ),
    ] {
        if !value.is_empty() {
            ui.label(faded(label));
            ui.add(bevy_egui::egui::Label::new(value).wrap());
            ui.end_row();
        }
    }
}

fn holdings(island: &Island, hex: Hex) -> impl Iterator<Item = String> {
    let keys = island
        .keys
        .iter()
        .filter(move |key| key.room == hex)
        .map(|key| format!("{} key", Emblem::of(key.id).name));
    let tablets = island
        .tablets
        .iter()
        .filter(move |tablet| tablet.room == hex)
        .map(|it| {
            if it.turns_tide {
                "a tablet that turns the tide"
            } else {
                "a tablet"
            }
            .to_owned()
        });
    let bells = (island.bells.iter().filter(move |it| it.room == hex)).map(|_| "a bell".to_owned());
    keys.chain(tablets).chain(bells)
}

fn write_note(ui: &mut Ui, project: &mut Project, room: Option<Hex>) {
    let mut text = project.note(room).to_owned();
    let label = ui.label(faded("Note"));
    let field = TextEdit::multiline(&mut text)
        .id_salt(room.map(Hex::to_array))
        .desired_rows(2)
        .desired_width(f32::INFINITY);
    if ui.add(field).labelled_by(label.id).changed() {
        project.set_note(room, text);
    }
}
