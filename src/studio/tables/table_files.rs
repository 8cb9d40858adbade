//! The files that are open, and the list of their tables.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use bevy_egui::egui::{Button, Key, Panel, RichText, TextEdit, Ui};
use tumbletide_assets::Assets;
use tumbletide_base::files::{Faults, TextFile, shortened};
use tumbletide_tables::Tables;

use super::roll_preview::RollPreview;
use crate::{
    game::ui::widgets::faded,
    studio::{
        Library, Notice, Project, Sheet,
        filing::typed_path,
        project::TablesProject,
        widgets::{section, warning},
    },
};

const MOST_TABLES_LISTED: usize = 500;

#[derive(Resource, Default)]
pub(super) struct TableFiles {
    /// The files as they were last read, without the edits.
    pub files: Arc<[TextFile]>,
    faults: Faults,
    /// What the files were read from. Setting this to `None` has them read again.
    pub source: Option<(Option<PathBuf>, Arc<Assets>)>,
    chosen: usize,
    /// The line that the editor should scroll to.
    pub wanted_line: Option<usize>,
    typed: String,
}

impl TableFiles {
    pub fn chosen(&self) -> Option<&TextFile> {
        self.files.get(self.chosen).or(self.files.first())
    }
}

impl TablesProject {
    pub(super) fn text_of<'a>(&'a self, file: &'a TextFile) -> &'a str {
        (self.edits.get(&file.name)).map_or(&file.text, |edit| &edit.text)
    }
}

pub(super) fn restock(
    project: Res<Project>,
    library: Res<Library>,
    mut table_files: ResMut<TableFiles>,
) {
    let (opened, assets) = (&project.tables.file, &library.latest);
    let is_fresh = |(file, read): &(_, _)| file == opened && Arc::ptr_eq(read, assets);
    if table_files.source.as_ref().is_some_and(is_fresh) {
        return;
    }
    let files = match opened {
        Some(path) => Tables::gather([path]),
        None => Ok(assets
            .folder(Assets::TABLES)
            .map(|(_, file)| file.clone())
            .collect()),
    };
    table_files.faults = Faults::default();
    table_files.files = table_files.faults.absorb(files).unwrap_or_default().into();
    table_files.source = Some((opened.clone(), assets.clone()));
}

pub(super) fn show(
    (mut sheet, mut table_files, mut preview): (
        ResMut<Sheet>,
        ResMut<TableFiles>,
        ResMut<RollPreview>,
    ),
    (mut project, mut notice): (ResMut<Project>, ResMut<Notice>),
) {
    sheet.column(Panel::left("table files"), 220.0, |ui| {
        section(ui, "Files");
        let (files, tables) = (table_files.files.clone(), preview.tables());
        for (place, file) in files.iter().enumerate() {
            let is_chosen = table_files
                .chosen()
                .is_some_and(|chosen| chosen.name == file.name);
            let name = std::path::Path::new(&file.name)
                .file_name()
                .unwrap_or_default()
                .display();
            let mark = if project.tables.edits.contains_key(&file.name) {
                " (edited)"
            } else {
                ""
            };
            let title = RichText::new(shortened(&format!("{name}{mark}"), 30)).strong();
            if ui.selectable_label(is_chosen, title).clicked() {
                (table_files.chosen, table_files.wanted_line) = (place, Some(1));
            }
            let own = tables
                .iter()
                .filter(|_| is_chosen)
                .flat_map(|tables| tables.in_file(&file.name));
            for (name, line) in own.take(MOST_TABLES_LISTED) {
                let prompt = format!("[{name}]");
                let entry = Button::selectable(preview.prompt == prompt, shortened(name, 28));
                if ui.indent("tables", |ui| ui.add(entry)).inner.clicked() {
                    (preview.prompt, table_files.wanted_line) = (prompt, Some(line));
                }
            }
        }
        if !table_files.faults.is_empty() {
            ui.label(warning(&table_files.faults));
        }
        section(ui, "Your own");
        if let Some(file) = ask_for_file(ui, &mut table_files.typed, &project.tables, &mut notice) {
            (project.tables.file, table_files.chosen, table_files.source) = (file.0, 0, None);
            preview.prompt.clear();
        }
    });
}

/// The file that the user chose to open. `None` means the game's own tables.
struct Opened(Option<PathBuf>);

fn ask_for_file(
    ui: &mut Ui,
    typed: &mut String,
    project: &TablesProject,
    notice: &mut Notice,
) -> Option<Opened> {
    let label = ui.label(faded("A text or CSV file"));
    // With an id of its own, it keeps the focus while the list above it changes.
    let field = (ui.add(TextEdit::singleline(typed).id_salt("file"))).labelled_by(label.id);
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.button("Open").clicked() || is_entered {
        let path = typed_path(typed);
        // An absolute path keeps the file's edits findable from any working directory.
        match std::path::absolute(&path)
            .ok()
            .filter(|path| path.is_file() && path.to_str().is_some())
        {
            Some(path) => return Some(Opened(Some(path))),
            None => notice.warn(format!("There is no file `{}`.", path.display())),
        }
    }
    (project.file.is_some() && ui.button("Back to the game's tables").clicked())
        .then_some(Opened(None))
}
