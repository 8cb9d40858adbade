//! The editor of a room. It is proved again at each change, even in the middle of a drag.

mod form;
mod handles;
mod playing;
mod tools;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Button, Color32, Panel, Pos2, RichText, Ui, vec2};
use hexx::Hex;
use tumbletide_art::{self as art, preview_mesh::plinth};
use tumbletide_base::files::{Faults, Name, TextFile};
use tumbletide_island::{
    Content, RoomDesign, RoomDraft, Zone, ZoneFile, hexes::centre, layout::Layout,
};

pub(super) use self::{
    form::{choose, slide},
    tools::models,
};
use self::{handles::Handle, tools::Tools};
use super::{
    Asset, Workshop, cards,
    document::{Document, Path, keys},
    filing::Desk,
};
use crate::{
    game::{
        island::{material::Shading, on_ground},
        shapes::mesh,
        ui::theme::SEA_INK,
    },
    studio::{
        Library, Notice, Project, Sheet,
        backdrop::Painter,
        gesture::Gesture,
        island::PlayRequest,
        orbit::{Canvas, Orbit, Subject, View},
        plan::{Plan, breakable},
        widgets::{flag, warning},
    },
};

/// A new room: open ground that fits any exits.
pub(super) const EMPTY: &str = "any_exits = true
decoration = [{ at = [0.0, 0.0], radius = 9.0 }]

[spawns]
tablet = [0.0, -2.0]
key = [0.0, 2.0]
critter = [[-4.0, -2.5], [4.0, -2.5], [0.0, 5.0]]
crew = [[-4.0, 2.5]]
loot = [[4.0, 2.5]]
";
const LANDMARKS: &str = "landmarks";

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(RoomEditor {
        orbit: Orbit::new(0.0, 1.1),
        tools: default(),
        selected: None,
        gesture: None,
        at_press: None,
        handles: Vec::new(),
        proved: None,
    });
}

#[derive(Resource)]
pub(super) struct RoomEditor {
    orbit: Orbit,
    tools: Tools,
    /// The obstacle or the patch of ground that the form is about.
    selected: Option<Path>,
    gesture: Option<Gesture<Handle>>,
    /// The file as it was when the gesture began. Each frame's edit is made to this.
    at_press: Option<Document>,
    handles: Vec<(Handle, Pos2)>,
    proved: Option<Proved>,
}

struct Proved {
    asset: Asset,
    text: String,
    content: Arc<Content>,
    draft: Result<RoomDraft, Faults>,
}

impl RoomEditor {
    fn prove(&mut self, asset: &Asset, file: &TextFile, content: &Arc<Content>) {
        if self.proved.as_ref().is_some_and(|it| it.asset != *asset) {
            self.selected = None;
        }
        self.proved.take_if(|it| {
            it.asset != *asset || it.text != file.text || !Arc::ptr_eq(&it.content, content)
        });
        self.proved.get_or_insert_with(|| Proved {
            asset: asset.clone(),
            text: file.text.clone(),
            content: content.clone(),
            draft: content.room_draft(file),
        });
    }

    fn draft(&self) -> Option<&RoomDraft> {
        self.proved
            .as_ref()
            .filter(|it| it.asset.folder != LANDMARKS)?
            .draft
            .as_ref()
            .ok()
    }

    fn faults(&self) -> Faults {
        match self
            .proved
            .as_ref()
            .filter(|it| it.asset.folder != LANDMARKS)
            .map(|it| &it.draft)
        {
            Some(Ok(RoomDraft { faults, .. }) | Err(faults)) => faults.clone(),
            None => Faults::default(),
        }
    }

    /// The room as it is being edited. A landmark is shown as it is stored.
    fn design<'a>(&'a self, asset: &'a Asset, content: &'a Content) -> Option<RoomDesign<'a>> {
        let drafted = self.draft().map(|draft| RoomDesign {
            folder: "prefabs",
            name: &asset.name,
            zone: None,
            hexes: vec![(Hex::ZERO, &draft.layout)],
        });
        drafted.or_else(|| {
            content
                .rooms()
                .find(|it| Asset::new(it.folder, it.name) == *asset)
        })
    }

    /// Makes the edit of the gesture that is under way.
    fn follow(&mut self, canvas: &Canvas, document: &mut Document) {
        match &self.gesture {
            Some(gesture) => {
                document.clone_from(self.at_press.get_or_insert_with(|| document.clone()));
                self.selected = self.tools.apply(gesture, &canvas.lens, document);
            }
            // A gesture that was called off leaves the file as it was.
            None => self
                .at_press
                .take()
                .into_iter()
                .for_each(|before| *document = before),
        }
        if self.gesture.take_if(|it| it.is_over).is_some() {
            self.at_press = None;
        }
    }
}

pub(super) fn show(
    (mut sheet, mut editor, mut view): (ResMut<Sheet>, ResMut<RoomEditor>, ResMut<View>),
    (mut workshop, mut project): (ResMut<Workshop>, ResMut<Project>),
    (mut library, mut notice): (ResMut<Library>, ResMut<Notice>),
    mut requests: MessageWriter<PlayRequest>,
) {
    let (asset, content, editor) = (
        workshop.chosen.clone(),
        library.content.clone(),
        &mut *editor,
    );
    let Some(file) = project.file_of(&library, &asset) else {
        return;
    };
    editor.prove(&asset, &file, &content);
    let mut document = Document::parse(&file.text).unwrap_or_default();
    let (faults, is_editable, unedited) =
        (editor.faults(), editor.draft().is_some(), document.text());
    sheet.column(Panel::right("prefab"), 270.0, |ui| {
        let mut desk = Desk {
            workshop: &mut workshop,
            project: &mut project,
            library: &mut library,
            notice: &mut notice,
        };
        desk.show(ui, &file, &faults);
        if ui
            .add_enabled(
                is_editable && faults.is_empty(),
                Button::new("Play this room"),
            )
            .clicked()
        {
            match playing::request(
                desk.library,
                &asset,
                &file,
                &zone_of(&document, desk.project, &content),
            ) {
                Ok(request) => _ = requests.write(request),
                Err(error) => desk.notice.warn(error),
            }
        }
        if is_editable {
            form::show(
                ui,
                &mut document,
                &asset.folder,
                editor.selected.as_deref(),
                &content,
            );
        }
        editor
            .design(&asset, &content)
            .into_iter()
            .for_each(|room| cards::show_legend(ui, &room));
        desk.show_folder(ui);
    });
    Panel::top("room tools")
        .exact_size(50.0)
        .show(&mut sheet, |ui| {
            ui.add_enabled_ui(is_editable, |ui| {
                editor.tools.show(ui, &asset.folder, &content);
            });
        });

    let claim = |at| {
        let held = handles::nearest(&editor.handles, at);
        (is_editable && (editor.tools.adds() || held.is_some())).then_some(held)
    };
    Gesture::follow(&mut editor.gesture, &sheet, claim);
    editor.orbit.is_held = editor.gesture.is_some();
    let (middle, radius) = editor
        .design(&asset, &content)
        .map_or((Vec2::ZERO, 12.0), |it| cards::extent(&it));
    let subject = Subject {
        middle: on_ground(middle),
        radius: radius + 2.0,
        is_flat: true,
        frame: Quat::IDENTITY,
    };
    let canvas = editor.orbit.canvas(&mut sheet, subject, &mut view);
    editor.orbit.compass(&canvas);
    editor.follow(&canvas, &mut document);
    if document.text() != unedited && workshop.chosen == asset {
        let text = document.text();
        project.edit(&library, &asset, &text);
        editor.prove(&asset, &TextFile { text, ..file }, &content);
    }
    editor.handles = if is_editable {
        handles::on_screen(&canvas, &document)
    } else {
        Vec::new()
    };
    editor.draw(&sheet, &canvas, &asset, &content);
}

impl RoomEditor {
    fn draw(&self, ui: &Ui, canvas: &Canvas, asset: &Asset, content: &Content) {
        let whole = Plan::over(canvas, |_| 0.0);
        for (hex, layout) in self
            .design(asset, content)
            .into_iter()
            .flat_map(|it| it.hexes)
        {
            let plan = whole.within(move |point| point + centre(hex));
            let breakables = layout.interior.spots.breakables.iter().copied();
            plan.navigation(layout);
            plan.colliders(layout.solids().chain(breakables.map(breakable)));
            cards::mark_spots(&plan, layout, 7.0);
        }
        handles::draw(canvas, &self.handles, self.selected.as_deref());
        for at in self
            .draft()
            .into_iter()
            .flat_map(|it| whole.points(it.flawed.iter().copied()))
        {
            canvas.painter.circle(
                at,
                18.0,
                Color32::from_rgba_unmultiplied(255, 0, 0, 70),
                (3.0, Color32::RED),
            );
        }
        let faults = self.faults().without_lines().to_string();
        let verdict = match faults.lines().next().and_then(|line| line.split_once(": ")) {
            Some((_, cause)) => warning(format!("It can't be saved: {cause}.")),
            None if self.draft().is_some() => {
                RichText::new("Proved: every exit and spawn point can be reached.").color(SEA_INK)
            }
            None => "A landmark is edited as text.".into(),
        };
        flag(
            ui,
            canvas.response.rect.left_bottom() + vec2(8.0, -8.0),
            500.0,
            verdict,
        );
    }
}

/// The first zone that a room is used in, or else the island's.
fn zone_of(document: &Document, project: &Project, content: &Content) -> Name {
    let named = [keys(["special", "zone"]), keys(["landmark", "zone"])]
        .into_iter()
        .chain(document.items(&keys(["zones"])));
    let own = named.filter_map(|path| document.word(&path).map(Name::new));
    // A record's own zone may not be among the assets.
    let known = own
        .chain([project.config.names().0])
        .find(|zone| content.zone(zone).is_ok());
    known.unwrap_or_else(|| Zone::Jungle.into())
}

pub(super) fn put_up(
    editor: Res<RoomEditor>,
    library: Res<Library>,
    project: Res<Project>,
    mut painter: Painter,
) {
    let (Some(Proved { asset, text, .. }), content) = (&editor.proved, &library.content) else {
        return;
    };
    let zone = zone_of(
        &Document::parse(text).unwrap_or_default(),
        &project,
        content,
    );
    if painter
        .spawner
        .clears_for((asset, text, &zone, Arc::as_ptr(content)))
        && let (Ok(ZoneFile { habitat, .. }), Some(room)) =
            (content.zone(&zone), editor.design(asset, content))
    {
        let model = |&(hex, layout): &(_, &Layout)| {
            let scenery = art::lone_room(layout, habitat, &library.models);
            (scenery + plinth(layout, &habitat.palette)).on(centre(hex), 0.0)
        };
        let shape = room.hexes.iter().map(model).sum();
        painter.put_up(content, &zone, [(mesh(&shape), Shading::Figure)]);
    }
}
