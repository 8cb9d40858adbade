//! The island's view options, and the canvas that shows it.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::vec2;
use hexx::Hex;
use tumbletide_island::{Pin, Stage, hexes::hex_at};
use tumbletide_tables::capitalised;

use super::{
    Made,
    bots_walk::BotsWalk,
    legend,
    made::Making,
    overlays::{self, Overlay},
    sketching::Sketching,
    timeline::added,
    tint::Tint,
};
use crate::{
    game::island::on_ground,
    studio::{
        Notice, Pane, Panels, Project, Sheet, Tab,
        orbit::{Orbit, Subject, View},
        widgets::{flag, warning},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Viewer {
        stage: Stage::Decoration,
        orbit: Orbit::new(0.0, 1.0),
        selected: None,
        tint: Tint::None,
        overlays: [
            Overlay::CriticalPath,
            Overlay::Doors,
            Overlay::Passages,
            Overlay::Numbers,
        ]
        .into(),
        shows_scenery: true,
    });
    app.add_systems(
        Panels,
        show.run_if(resource_equals(Tab::Island))
            .in_set(Pane::Middle),
    );
}

#[derive(Resource)]
pub(in crate::studio) struct Viewer {
    /// Where the timeline is.
    pub stage: Stage,
    pub orbit: Orbit,
    pub selected: Option<Hex>,
    pub(super) tint: Tint,
    pub(super) overlays: BTreeSet<Overlay>,
    /// The game's own models replace the preview mesh, once the island has been left alone.
    pub(super) shows_scenery: bool,
}

pub(super) fn show(
    (mut sheet, mut viewer, mut view): (ResMut<Sheet>, ResMut<Viewer>, ResMut<View>),
    (made, making, mut project): (Res<Made>, Res<Making>, ResMut<Project>),
    (mut sketching, mut notice): (ResMut<Sketching>, ResMut<Notice>),
    walk: Res<BotsWalk>,
) {
    let ground = sketching.ground(made.bounds, &project.config.sketch);
    let subject = Subject {
        middle: on_ground(ground.center()),
        radius: ground.half_size().max_element() + 2.0,
        is_flat: true,
        frame: Quat::IDENTITY,
    };
    viewer.orbit.is_held = sketching.follow(&sheet);
    let canvas = viewer.orbit.canvas(&mut sheet, subject, &mut view);
    let room_at =
        |at| (made.ground_at(&canvas.lens, at).map(hex_at)).filter(|&hex| made.room(hex).is_some());
    if canvas.response.clicked() && sketching.chooses_rooms() {
        viewer.selected = canvas.response.interact_pointer_pos().and_then(room_at);
    }
    let hovered = canvas.response.hover_pos().and_then(room_at);
    overlays::draw(&canvas, &made, &viewer, &project, hovered);
    walk.draw(&canvas, &made);
    sketching.show(&canvas, &made, &mut project.config.sketch, &mut notice);
    viewer.orbit.compass(&canvas);
    legend::legend(&sheet, &canvas);

    let caption = if let Some(conflict) = made.conflict() {
        let reason = capitalised(&conflict.reason);
        warning(format!(
            "{reason}. This is the last island that could be made. Undo, lift a pin, or sketch on."
        ))
    } else if project.config.sketch.pins().eq([&Pin::Blank]) {
        "An island has at least seven rooms. These stand in until you paint your own.".into()
    } else if making.is_running() && project.config.sketch.is_empty() {
        "Making a large island…".into()
    } else if made.shown.rooms.is_empty() {
        format!(
            "Nothing is placed yet. {}: {}.",
            made.stage.title(),
            added(&made, made.stage).join(", ")
        )
        .into()
    } else if let Some(news) = walk.caption() {
        news.into()
    } else {
        return;
    };
    flag(
        &sheet,
        canvas.response.rect.left_bottom() + vec2(8.0, -8.0),
        500.0,
        caption,
    );
}
