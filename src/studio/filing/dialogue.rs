//! Asks for the name of a file, and then opens or saves it.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{
    Id, Key, Modal, ScrollArea, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};
use tumbletide_base::files::{Output, WriteError};
use tumbletide_export::{Medium, Paper};

use super::{
    Document, Saved, Work,
    exporting::Exports,
    paths::{names_in, typed_path},
};
use crate::{
    game::ui::widgets::faded,
    studio::{Notice, Sheet, Tab, widgets::warning},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::studio) enum Errand {
    Open,
    Save(Saved),
    /// What that tab has open.
    Export(Tab, Medium),
    Screenshot,
}

#[derive(Resource, Default)]
pub(in crate::studio) struct Dialogue {
    errand: Option<Errand>,
    /// As it is typed.
    path: String,
    /// A folder, and what can be picked in it. The name of a folder ends in a slash.
    listing: Option<(PathBuf, Vec<String>)>,
    fault: Option<String>,
    /// The user has been told that this path exists.
    may_replace: Option<String>,
    leaves_out_seed: bool,
    is_fresh: bool,
}

impl Errand {
    fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a preset or a record",
            Self::Save(Saved::Preset) => "Save the settings as a preset",
            Self::Save(Saved::Island) => "Save the island, with its notes",
            Self::Save(Saved::DungeonPreset) => "Save the dungeon's settings as a preset",
            Self::Save(Saved::Dungeon) => "Save the dungeon, with its notes",
            Self::Save(Saved::Chart) => "Save the chart",
            Self::Export(..) => "Export to a file",
            Self::Screenshot => "Save a picture of the window",
        }
    }

    fn usual_name(self) -> PathBuf {
        let name = match self {
            Self::Open => "",
            Self::Save(Saved::Preset) => "preset.toml",
            Self::Save(Saved::Island) => "island.json",
            Self::Save(Saved::DungeonPreset) => "dungeon.toml",
            Self::Save(Saved::Dungeon) => "dungeon.json",
            Self::Save(Saved::Chart) => "chart.json",
            Self::Export(tab @ (Tab::Dungeon | Tab::Chart), medium) => &format!("{tab}.{medium}"),
            Self::Export(_, medium) => &format!("island.{medium}"),
            Self::Screenshot => "studio.png",
        };
        name.into()
    }
}

impl Dialogue {
    pub fn begin(&mut self, errand: Errand) {
        let usual = errand.usual_name();
        // A map and a screenshot end alike, but one should not be offered the other's name.
        let is_alike = Path::new(&self.path).extension() == usual.extension()
            && usual.extension() != Some("png".as_ref());
        if errand != Errand::Open && !is_alike {
            self.path = self.folder().join(usual).display().to_string();
        }
        (self.errand, self.is_fresh) = (Some(errand), true);
        (self.listing, self.fault, self.may_replace) = (None, None, None);
    }

    /// What is typed, as far as its last slash.
    fn folder(&self) -> PathBuf {
        self.path[..self.name_start()].into()
    }

    fn name_start(&self) -> usize {
        let slash = self.path.rfind(std::path::is_separator);
        slash.map_or(0, |slash| slash + 1)
    }

    /// Says whether the user has confirmed.
    fn ask(&mut self, ui: &mut Ui, errand: Errand, paper: &mut Paper) -> bool {
        ui.set_width(440.0);
        let title = ui.heading(errand.title());
        let mut field = TextEdit::singleline(&mut self.path)
            .desired_width(f32::INFINITY)
            .show(ui);
        let response = field.response.response.labelled_by(title.id);
        let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if std::mem::take(&mut self.is_fresh) {
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(self.path.chars().count()));
            field.state.cursor.set_char_range(Some(all));
            field.state.store(ui.ctx(), response.id);
            response.request_focus();
        } else if is_entered {
            response.request_focus();
        }
        self.list(ui, errand);
        if errand == Errand::Save(Saved::Preset) {
            ui.checkbox(
                &mut self.leaves_out_seed,
                "Leave out the seed, so that each run makes a new island",
            );
        }
        if matches!(errand, Errand::Export(_, Medium::Pdf)) {
            ui.horizontal(|ui| {
                ui.radio_value(paper, Paper::A4, "A4");
                ui.radio_value(paper, Paper::Letter, "Letter");
            });
        }
        if let Some(fault) = &self.fault {
            ScrollArea::vertical()
                .id_salt("fault")
                .max_height(120.0)
                .show(ui, |ui| ui.label(warning(fault)));
        }
        let verb = match errand {
            Errand::Open => "Open it",
            _ if self.may_replace.as_ref() == Some(&self.path) => "Replace it",
            _ => "Save it",
        };
        let row = ui.horizontal(|ui| [verb, "Cancel"].map(|label| ui.button(label).clicked()));
        self.errand.take_if(|_| row.inner[1]);
        row.inner[0] || is_entered
    }

    fn list(&mut self, ui: &mut Ui, errand: Errand) {
        let (folder, typed_name) = (self.folder(), self.path[self.name_start()..].to_owned());
        self.listing.take_if(|(listed, _)| *listed != folder);
        let real = std::path::absolute(Path::new(".").join(typed_path(&folder.to_string_lossy())))
            .unwrap_or_default();
        let (_, names) = self
            .listing
            .get_or_insert_with(|| (folder.clone(), names_in(&real)));
        ui.label(faded(format!("In {}", real.display())));
        ScrollArea::vertical()
            .max_height(150.0)
            .min_scrolled_height(150.0)
            .auto_shrink(false)
            .show(ui, |ui| {
                for name in names.iter() {
                    let path = folder.join(name).display().to_string();
                    if ui.selectable_label(self.path == path, name).clicked() {
                        let keeps_name = errand != Errand::Open && name.ends_with('/');
                        self.path = path + if keeps_name { &typed_name } else { "" };
                    }
                }
            });
    }
}

pub(super) fn show(
    mut commands: Commands,
    (sheet, work): (Res<Sheet>, Work),
    (mut dialogue, mut exports, mut notice): (ResMut<Dialogue>, ResMut<Exports>, ResMut<Notice>),
) {
    let Some(errand) = dialogue.errand else {
        return;
    };
    let shown = Modal::new(Id::new("file")).show(sheet.ctx(), |ui| {
        dialogue.ask(ui, errand, &mut exports.paper)
    });
    if shown.should_close() {
        dialogue.errand = None;
    }
    if !shown.inner || dialogue.path.trim().is_empty() {
        return;
    }
    let mut path = typed_path(&dialogue.path);
    if path.is_dir() {
        dialogue.path = path.join("").display().to_string();
        return dialogue.begin(errand);
    }
    if let Some(extension) = errand
        .usual_name()
        .extension()
        .filter(|_| path.extension().is_none())
    {
        path.set_extension(extension);
    }
    let output = Output::to(
        Some(path.clone()),
        dialogue.may_replace.as_ref() == Some(&dialogue.path),
    );
    let done = match errand {
        Errand::Open => Document::read(&path, &work.library)
            .map(|document| {
                let path = path.clone();
                commands.queue(move |world: &mut World| document.open(world, Some(&path)));
            })
            .map(|()| "Opened")
            .map_err(Box::from),
        Errand::Save(saved) => (saved.write(&output, &work, dialogue.leaves_out_seed)).map(|()| {
            let path = path.clone();
            commands.queue(move |world: &mut World| saved.mark(&mut world.resource_mut(), &path));
            "Saved"
        }),
        Errand::Export(tab, medium) => {
            (exports.render(&work, tab, medium, (output, path.clone()))).map(|()| "Exporting")
        }
        Errand::Screenshot => exports
            .photograph((output, path.clone()))
            .map(|()| "Saving"),
    };
    match done {
        Ok(deed) => {
            notice.tell(format!("{deed} {}", path.display()));
            (dialogue.errand, dialogue.path) = (None, path.display().to_string());
        }
        Err(error) if matches!(error.downcast_ref(), Some(WriteError::Exists(_))) => {
            dialogue.fault = Some(format!("{} already exists.", path.display()));
            dialogue.may_replace = Some(dialogue.path.clone());
        }
        Err(error) => dialogue.fault = Some(error.to_string()),
    }
}
