//! Asks for the name of a file, and then opens or saves it.

use std::{
    error::Error,
    fs,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use bevy_egui::egui::{
    Id, Key, Modal, ScrollArea, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};

use super::Document;
use crate::{
    files::{Output, WriteError},
    studio::{Draft, Library, Notice, Sheet, dungeon::Referee, island::Made, sheet::warning},
    view::ui::theme::faded,
};

const MOST_FILES_LISTED: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::studio) enum Errand {
    Open,
    SavePreset,
    SaveIsland,
    SaveDungeonPreset,
    SaveDungeon,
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
            Self::SavePreset => "Save the settings as a preset",
            Self::SaveIsland => "Save the island, with its notes",
            Self::SaveDungeonPreset => "Save the dungeon's settings as a preset",
            Self::SaveDungeon => "Save the dungeon, with its notes",
        }
    }

    fn usual_name(self) -> &'static str {
        match self {
            Self::Open => "",
            Self::SavePreset => "preset.toml",
            Self::SaveIsland => "island.json",
            Self::SaveDungeonPreset => "dungeon.toml",
            Self::SaveDungeon => "dungeon.json",
        }
    }
}

impl Dialogue {
    pub fn begin(&mut self, errand: Errand) {
        let usual = Path::new(errand.usual_name());
        if errand != Errand::Open && Path::new(&self.path).extension() != usual.extension() {
            self.path = self.folder().join(usual).display().to_string();
        }
        (self.errand, self.is_fresh) = (Some(errand), true);
        (self.listing, self.fault, self.may_replace) = (None, None, None);
    }

    /// What is typed, as far as its last slash.
    fn folder(&self) -> PathBuf {
        self.path[..self
            .path
            .rfind(std::path::is_separator)
            .map_or(0, |slash| slash + 1)]
            .into()
    }

    /// Says whether the user has confirmed.
    fn ask(&mut self, ui: &mut Ui, errand: Errand) -> bool {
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
        self.list(ui);
        if errand == Errand::SavePreset {
            ui.checkbox(
                &mut self.leaves_out_seed,
                "Leave out the seed, so that each run makes a new island",
            );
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

    fn list(&mut self, ui: &mut Ui) {
        let folder = self.folder();
        self.listing.take_if(|(listed, _)| *listed != folder);
        let real = std::path::absolute(Path::new(".").join(expanded(&folder))).unwrap_or_default();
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
                        self.path = path;
                    }
                }
            });
    }
}

pub(super) fn show(
    mut commands: Commands,
    (sheet, draft, library): (Res<Sheet>, Res<Draft>, Res<Library>),
    (made, referee): (Res<Made>, Res<Referee>),
    (mut dialogue, mut notice): (ResMut<Dialogue>, ResMut<Notice>),
) {
    let Some(errand) = dialogue.errand else {
        return;
    };
    let shown = Modal::new(Id::new("file")).show(sheet.ctx(), |ui| dialogue.ask(ui, errand));
    if shown.should_close() {
        dialogue.errand = None;
    }
    if !shown.inner || dialogue.path.trim().is_empty() {
        return;
    }
    let mut path = expanded(Path::new(dialogue.path.trim().trim_matches('"')));
    if let Some(extension) = Path::new(errand.usual_name())
        .extension()
        .filter(|_| path.extension().is_none())
    {
        path.set_extension(extension);
    }
    let done = if errand == Errand::Open {
        let document = Document::read(&path, &library).map_err(Box::from);
        document.map(|document| commands.queue(|world: &mut World| document.open(world)))
    } else {
        let may_replace = dialogue.may_replace.as_ref() == Some(&dialogue.path);
        let output = if may_replace {
            Output::ReplacedFile
        } else {
            Output::NewFile
        }(path.clone());
        save(
            errand,
            &output,
            (&draft, &made, &referee),
            dialogue.leaves_out_seed,
        )
    };
    match done {
        Ok(()) => {
            notice.tell(format!(
                "{} {}",
                if errand == Errand::Open {
                    "Opened"
                } else {
                    "Saved"
                },
                path.display()
            ));
            (dialogue.errand, dialogue.path) = (None, path.display().to_string());
        }
        Err(error) if matches!(error.downcast_ref(), Some(WriteError::Exists(_))) => {
            dialogue.fault = Some(format!("{} already exists.", path.display()));
            dialogue.may_replace = Some(dialogue.path.clone());
        }
        Err(error) => dialogue.fault = Some(error.to_string()),
    }
}

fn save(
    errand: Errand,
    output: &Output,
    (draft, made, referee): (&Draft, &Made, &Referee),
    leaves_out_seed: bool,
) -> Result<(), Box<dyn Error>> {
    if let (Errand::SavePreset | Errand::SaveIsland, Some(refusal)) = (errand, &made.refusal) {
        return Err(refusal.clone().into());
    }
    match errand {
        Errand::SavePreset if leaves_out_seed => {
            output.write(|sink| write!(sink, "{}", draft.settings()))
        }
        Errand::SavePreset => output.write(|sink| write!(sink, "{}", draft.config)),
        Errand::SaveIsland if made.recipe.config != draft.config => {
            return Err("The island is still being made.".into());
        }
        Errand::SaveIsland => {
            output.write(|sink| draft.annotated((*made.island).clone()).write(sink))
        }
        Errand::SaveDungeonPreset => {
            let text = toml::to_string(&draft.dungeon.settings)?;
            output.write(|sink| sink.write_all(text.as_bytes()))
        }
        Errand::SaveDungeon | Errand::Open => {
            let design = referee
                .design(&draft.dungeon)
                .ok_or("No dungeon is open.")?;
            output.write(|sink| design.write(sink))
        }
    }?;
    Ok(())
}

/// There is no shell here to do this.
fn expanded(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

fn names_in(folder: &Path) -> Vec<String> {
    let name = |entry: fs::DirEntry| {
        let (name, path) = (entry.file_name().into_string().ok()?, entry.path());
        let is_ours = |extension: &std::ffi::OsStr| {
            ["toml", "json"]
                .iter()
                .any(|ours| extension.eq_ignore_ascii_case(ours))
        };
        match name {
            _ if name.starts_with('.') => None,
            _ if path.is_dir() => Some(name + "/"),
            _ => path.extension().is_some_and(is_ours).then_some(name),
        }
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries
        .filter_map(name)
        .take(MOST_FILES_LISTED)
        .chain(["../".to_owned()])
        .collect();
    names.sort_by_key(|name| (!name.ends_with('/'), name.to_lowercase()));
    names
}
