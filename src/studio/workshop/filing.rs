//! Saving, copying and renaming an asset, in the user's own folder.

use std::{
    error::Error,
    path::{Path, PathBuf},
};

use bevy_egui::egui::{Button, TextEdit, Ui};
use tumbletide_base::files::{Faults, Name, Output, SizeLimit, TextFile, store};
use tumbletide_island::Zone;

use super::{Asset, Workshop, ZONES};
use crate::{
    game::ui::widgets::faded,
    studio::{Library, Notice, Project, filing::typed_path, widgets::section},
};

pub(super) struct Filing {
    /// Where files go, if no folder is watched yet.
    root: String,
    /// The name as it is being typed, and the asset that it is for.
    name: Option<(Asset, String)>,
    /// The file that the last press of Save would have written over.
    warned_of: Option<PathBuf>,
}

impl Default for Filing {
    fn default() -> Self {
        Self {
            root: "my-assets".to_owned(),
            name: None,
            warned_of: None,
        }
    }
}

/// All that filing changes.
pub(super) struct Desk<'a> {
    pub workshop: &'a mut Workshop,
    pub project: &'a mut Project,
    pub library: &'a mut Library,
    pub notice: &'a mut Notice,
}

type Done = Result<String, Box<dyn Error>>;

impl Desk<'_> {
    /// An asset with `faults` can't be saved, since it would stop the whole folder from loading.
    pub fn show(&mut self, ui: &mut Ui, file: &TextFile, faults: &Faults) {
        let asset = self.workshop.chosen.clone();
        let is_edited = self.project.draft_of(&asset).is_some();
        let mut done = None;
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let typed = &mut self.workshop.filing.name;
            typed.take_if(|(of, _)| *of != asset);
            let (_, text) = typed.get_or_insert_with(|| (asset.clone(), asset.name.to_string()));
            let label = ui.label("Name");
            ui.add(
                TextEdit::singleline(text)
                    .desired_width(130.0)
                    .char_limit(60),
            )
            .labelled_by(label.id);
            let name = Name::new(&text.trim().replace(' ', "-"));
            if ui
                .add_enabled(name != asset.name, Button::new("Rename"))
                .clicked()
            {
                done = Some(self.rename(Asset {
                    name,
                    ..asset.clone()
                }));
            }
        });
        ui.horizontal(|ui| {
            let save = ui.add_enabled(is_edited && faults.is_empty(), Button::new("Save"));
            if save
                .on_disabled_hover_text("It needs a change, and no fault.")
                .clicked()
            {
                done = Some(self.save(file));
            }
            if ui.add_enabled(is_edited, Button::new("Discard")).clicked() {
                self.project.drop_draft(&asset);
            }
            if ui.button("Duplicate").clicked() {
                let like = Zone::parse(asset.name.as_str())
                    .ok()
                    .filter(|_| asset.folder == ZONES);
                let text = like.map_or_else(String::new, |like| format!("like = \"{like}\"\n"))
                    + &file.text;
                self.workshop.chosen = self.project.begin_draft(
                    self.library,
                    &asset.folder,
                    &format!("{}-copy", asset.name),
                    &text,
                );
            }
        });
        match done {
            Some(Ok(news)) => self.notice.tell(news),
            Some(Err(error)) => self.notice.warn(error),
            None => {}
        }
    }

    /// Where the files go, and a way to edit this one as text.
    pub fn show_folder(&mut self, ui: &mut Ui) {
        section(ui, "Its file");
        if self.library.folder.is_none() {
            let label = ui.label(faded("A folder for your assets"));
            ui.add(TextEdit::singleline(&mut self.workshop.filing.root))
                .labelled_by(label.id);
        }
        let (asset, root) = (self.workshop.chosen.clone(), self.root());
        let (Some(stored), path) = (asset.stored(self.library).cloned(), self.path(&asset)) else {
            return;
        };
        if self.library.folder.is_some() && store::exists(&path) {
            ui.label(faded(format!(
                "Edit {} as text, and each save shows here.",
                path.display()
            )));
        } else if ui
            .add_enabled(root != Path::new(""), Button::new("Edit a copy"))
            .on_hover_text("Copy it there, to edit as text")
            .clicked()
        {
            // A file that is there already is the user's own, and is left as it is.
            let copied = (!store::exists(&path))
                .then(|| write(&Output::NewFile(path.clone()), &path, &stored));
            if let Some(Err(error)) = copied {
                return self.notice.warn(error);
            }
            self.notice.tell(format!("Watching {}", path.display()));
            self.library.watch(root);
        }
    }

    fn root(&self) -> PathBuf {
        (self.library.folder.clone()).unwrap_or_else(|| typed_path(&self.workshop.filing.root))
    }

    /// The user's own file may be named in any letter case.
    fn path(&self, asset: &Asset) -> PathBuf {
        let name = asset
            .stored(self.library)
            .map_or_else(|| asset.path(), |file| file.name.clone());
        self.root()
            .join(&asset.folder)
            .join(Path::new(&name).file_name().unwrap_or_default())
    }

    fn save(&mut self, file: &TextFile) -> Done {
        let asset = self.workshop.chosen.clone();
        let (root, path) = (self.root(), self.path(&asset));
        if root == Path::new("") {
            return Err("Name a folder for your assets first.".into());
        }
        let before = self
            .project
            .draft_of(&asset)
            .and_then(|draft| draft.before.as_deref());
        let is_known = !store::exists(&path)
            || TextFile::read(&path, SizeLimit::EDITED).is_ok_and(|it| Some(&*it.text) == before);
        if !is_known
            && self
                .workshop
                .filing
                .warned_of
                .replace(path.clone())
                .as_ref()
                != Some(&path)
        {
            return Err(format!(
                "{} holds something else. Press Save again to replace it.",
                path.display()
            )
            .into());
        }
        write(&Output::ReplacedFile(path.clone()), &path, file)?;
        self.workshop.filing.warned_of = None;
        self.library.watch(root);
        // If other files of the folder have faults, the assets stay as they were, so the draft must too.
        if asset
            .stored(self.library)
            .is_some_and(|stored| stored.text == file.text)
        {
            self.project.drop_draft(&asset);
        }
        Ok(format!("Saved {}", path.display()))
    }

    fn rename(&mut self, new: Asset) -> Done {
        let old = self.workshop.chosen.clone();
        let (from, to) = (self.path(&old), self.path(&new));
        if !new.name.is_plain() {
            return Err("A name is made of letters, digits and hyphens.".into());
        } else if store::exists(&to) || self.project.file_of(self.library, &new).is_some() {
            return Err(format!("There is one called {} already.", new.name).into());
        } else if old.stored(self.library).is_some() {
            if self.library.folder.is_none() || !store::exists(&from) {
                return Err(
                    "A built-in one keeps its name. Duplicate it, and rename the copy.".into(),
                );
            }
            store::rename(&from, &to)
                .map_err(|error| format!("can't rename {}: {error}", from.display()))?;
            self.library.watch(self.root());
        }
        for draft in self
            .project
            .drafts
            .iter_mut()
            .filter(|draft| draft.asset == old)
        {
            draft.asset = new.clone();
        }
        let news = format!("{} is now {}.", old.name, new.name);
        self.workshop.chosen = new;
        Ok(news)
    }
}

fn write(output: &Output, path: &Path, file: &TextFile) -> Result<(), Box<dyn Error>> {
    if let Some(parent) = path.parent() {
        store::create_dir_all(parent)
            .map_err(|error| format!("can't make {}: {error}", parent.display()))?;
    }
    Ok(output.write(|sink| sink.write_all(file.style.encode(&file.text).as_bytes()))?)
}
