//! The island's view options, and the canvas that shows it.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::{RichText, vec2};
use hexx::Hex;
use tumbletide_island::{Stage, hexes::hex_at, terrain::LEVEL_METRES};

use super::{
    Made,
    made::Making,
    overlays::{self, Overlay},
    timeline::added,
    tint::Tint,
};
use crate::{
    game::island::on_ground,
    studio::{
        Pane, Panels, Project, Sheet, Tab,
        orbit::{Orbit, Subject, View},
        widgets::flag,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Viewer {
        stage: Stage::Decoration,
        orbit: Orbit::new(0.0, 1.0),
        selected: None,
        tint: Tint::None,
        overlays: [Overlay::CriticalPath, Overlay::Doors, Overlay::Passages].into(),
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

fn show(
    (mut sheet, mut viewer, mut view): (ResMut<Sheet>, ResMut<Viewer>, ResMut<View>),
    (made, making, project): (Res<Made>, Res<Making>, Res<Project>),
) {
    let subject = Subject {
        middle: on_ground(made.bounds.center()),
        radius: made.bounds.half_size().max_element() + 2.0,
        is_flat: true,
        frame: Quat::IDENTITY,
    };
    let canvas = viewer.orbit.canvas(&mut sheet, subject, &mut view);
    // From the highest terrace down, the first room whose floor is as high as the line of sight.
    let room_at = |at| {
        (0..=made.top_level).rev().find_map(|level| {
            let hex = hex_at(canvas.lens.ground_at(at, f32::from(level) * LEVEL_METRES)?);
            (made.room(hex)?.1.level >= level).then_some(hex)
        })
    };
    if canvas.response.clicked() {
        viewer.selected = canvas.response.interact_pointer_pos().and_then(room_at);
    }
    overlays::draw(
        &canvas,
        &made,
        &viewer,
        &project,
        canvas.response.hover_pos().and_then(room_at),
    );

    let caption = if making.is_running() {
        "Making a large island…".to_owned()
    } else if made.shown.rooms.is_empty() {
        format!(
            "Nothing is placed yet. {}: {}.",
            made.stage.title(),
            added(&made, made.stage).join(", ")
        )
    } else {
        return;
    };
    flag(
        &sheet,
        canvas.response.rect.left_bottom() + vec2(8.0, -8.0),
        500.0,
        RichText::new(caption),
    );
}
