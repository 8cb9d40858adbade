//! The editor of a zone, beside a small island in its colours and its light.

mod form;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Button, Panel, vec2};
use tumbletide_base::files::{Faults, Name};
use tumbletide_island::{Atlas, Config, Content, Generator, Island, Recipe, hexes::centre};

use super::{Workshop, document::Document, filing::Desk};
use crate::{
    game::{Unready, island::on_ground},
    studio::{
        Job, Library, Notice, Project, Sheet,
        backdrop::Painter,
        island::{Meshes, PlayRequest, build_scenery},
        orbit::{Orbit, Subject, View},
        widgets::{flag, warning},
    },
};

const ROOMS: u32 = 7;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ZoneEditor {
        orbit: Orbit::new(0.0, 0.9),
        read: None,
        faults: default(),
        sample: None,
    });
}

#[derive(Resource)]
pub(super) struct ZoneEditor {
    orbit: Orbit,
    /// The zone's name and text, and the assets, as they were last read.
    read: Option<(Name, String, Arc<Content>)>,
    faults: Faults,
    /// An island of the last version that had no fault.
    sample: Option<Arc<Island>>,
}

fn sample(content: Content, zone: &Name) -> Result<Island, Faults> {
    let mut config = Config {
        zone: Some(zone.clone()),
        rooms: Some(ROOMS),
        ..default()
    };
    let fault = |error| Faults::one(zone.as_str(), None, error);
    config.set("tablets", &1.into()).map_err(fault)?;
    Ok(Generator::new().generate(
        &Recipe::from_config(config, content.into()).map_err(fault)?,
        1.into(),
    ))
}

pub(super) fn show(
    (mut sheet, mut editor, mut view): (ResMut<Sheet>, ResMut<ZoneEditor>, ResMut<View>),
    (mut workshop, mut project): (ResMut<Workshop>, ResMut<Project>),
    (mut library, mut notice): (ResMut<Library>, ResMut<Notice>),
    mut requests: MessageWriter<PlayRequest>,
) {
    let (asset, content) = (workshop.chosen.clone(), library.content.clone());
    let Some(file) = project.file_of(&library, &asset) else {
        return;
    };
    let is_read = |(name, text, of): &(Name, String, Arc<Content>)| {
        (name, text) == (&asset.name, &file.text) && Arc::ptr_eq(of, &content)
    };
    if !editor.read.as_ref().is_some_and(is_read) {
        let (made, mut faults) = (
            content
                .with_zone(&asset.name, &file)
                .and_then(|it| sample(it, &asset.name)),
            Faults::default(),
        );
        editor.sample = faults.absorb(made).map(Arc::new).or(editor.sample.take());
        (editor.faults, editor.read) = (
            faults,
            Some((asset.name.clone(), file.text.clone(), content.clone())),
        );
    }
    let mut document = Document::parse(&file.text).unwrap_or_default();
    let unedited = document.text();
    sheet.column(Panel::right("zone"), 300.0, |ui| {
        let mut desk = Desk {
            workshop: &mut workshop,
            project: &mut project,
            library: &mut library,
            notice: &mut notice,
        };
        desk.show(ui, &file, &editor.faults);
        if let Some(island) = editor.sample.clone() {
            form::show(
                ui,
                &mut document,
                island.content.habitat_of(&island.inputs),
                &content,
            );
            if ui
                .add_enabled(editor.faults.is_empty(), Button::new("Play this island"))
                .clicked()
            {
                requests.write(PlayRequest {
                    island,
                    room: None,
                    has_bot: false,
                });
            }
        }
        desk.show_folder(ui);
    });
    if document.text() != unedited && workshop.chosen == asset {
        project.edit(&library, &asset, &document.text());
    }
    let beaches = editor.sample.iter().flat_map(|it| &it.beaches);
    let bounds = beaches.fold(Rect::default(), |bounds, it| {
        bounds.union_point(centre(it.hex))
    });
    let subject = Subject {
        middle: on_ground(bounds.center()),
        radius: bounds.half_size().max_element() + 4.0,
        is_flat: true,
        frame: Quat::IDENTITY,
    };
    let canvas = editor.orbit.canvas(&mut sheet, subject, &mut view);
    if !editor.faults.is_empty() {
        flag(
            &sheet,
            canvas.response.rect.left_bottom() + vec2(8.0, -8.0),
            500.0,
            warning(&editor.faults),
        );
    }
}

/// The models of the sample. The last ones stay up, in the new light, while the next are made.
#[derive(Default)]
pub(super) struct Scenery {
    of: Option<Arc<Island>>,
    job: Job<Meshes>,
    meshes: Meshes,
    edition: u64,
}

pub(super) fn put_up(
    (editor, library, mut unready): (Res<ZoneEditor>, Res<Library>, ResMut<Unready>),
    mut scenery: Local<Scenery>,
    mut painter: Painter,
) {
    let Some(island) = &editor.sample else {
        return;
    };
    if let Some(meshes) = scenery.job.take() {
        (scenery.meshes, scenery.edition) = (meshes, scenery.edition + 1);
    }
    if !scenery.job.is_running()
        && scenery
            .of
            .as_ref()
            .is_none_or(|it| !Arc::ptr_eq(it, island))
        && let Ok(atlas) = Atlas::new(Island::clone(island))
    {
        let models = library.models.clone();
        scenery.of = Some(island.clone());
        scenery
            .job
            .start(async move |post| _ = build_scenery(&atlas, &models, post).await);
    }
    unready.0 |= scenery.job.is_running();
    if painter
        .spawner
        .clears_for(("zone", scenery.edition, Arc::as_ptr(island)))
    {
        painter.put_up(
            &island.content,
            &island.inputs.zone_name(),
            scenery.meshes.iter().cloned(),
        );
    }
}
