//! The text of the chosen file, and saving it.

use std::{
    error::Error,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align, Button, CentralPanel, Key, Modifiers, ScrollArea, TextEdit, TextStyle, Ui,
    text::{CCursor, LayoutJob},
};
use tumbletide_assets::Assets;
use tumbletide_base::files::{Output, SizeLimit, TextFile, store};

use super::table_files::TableFiles;
use crate::{
    game::ui::{
        theme::{INK, RED_INK, SEA_INK},
        widgets::faded,
    },
    studio::{
        Library, Notice, Project, Sheet,
        filing::typed_path,
        project::{Edit, TablesProject},
    },
};

/// Typing in a larger text would lag.
const MOST_EDITED_BYTES: usize = 256 << 10;

#[derive(Debug, thiserror::Error)]
#[error("{0} has changed since you began to edit it. Save again to replace it.")]
struct Changed(PathBuf);

pub(super) fn show(
    (mut sheet, mut table_files, mut project): (ResMut<Sheet>, ResMut<TableFiles>, ResMut<Project>),
    (mut library, mut notice): (ResMut<Library>, ResMut<Notice>),
    mut typed_folder: Local<Option<String>>,
) {
    CentralPanel::default().show(&mut sheet, |ui| {
        let files = table_files.files.clone();
        let chosen = table_files.chosen().map(|chosen| chosen.name.clone());
        let Some(file) = files
            .iter()
            .find(|file| Some(&file.name) == chosen.as_ref())
        else {
            return;
        };
        let is_edited = project.tables.edits.contains_key(&file.name);
        ui.horizontal(|ui| {
            let is_pressed = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::S));
            let is_saved = ui.add_enabled(is_edited, Button::new("Save")).clicked() || is_pressed;
            if ui.add_enabled(is_edited, Button::new("Revert")).clicked() {
                project.tables.edits.remove(&file.name);
            }
            let typed = typed_folder.get_or_insert_with(|| "my-assets".to_owned());
            let folder = project
                .tables
                .file
                .is_none()
                .then(|| asset_folder(ui, &library, typed));
            let path = destination(file, folder.as_deref());
            ui.add(egui::Label::new(faded(path.display().to_string())).truncate());
            if is_saved && is_edited {
                match save(file, &path, &mut project.tables) {
                    Ok(()) => {
                        notice.tell(format!("Saved {}", path.display()));
                        if let Some(folder) = folder {
                            library.watch(folder);
                        }
                        table_files.source = None;
                    }
                    Err(error) => notice.warn(error),
                }
            }
        });
        ui.separator();
        if project.tables.text_of(file).len() > MOST_EDITED_BYTES && !is_edited {
            ui.label("This file is too long to edit here. Its rolls and odds are on the right.");
        } else {
            edit(
                ui,
                file,
                &mut project.tables,
                table_files.wanted_line.take(),
            );
        }
    });
}

/// The assets folder that is watched, or else the one that the user types here.
fn asset_folder(ui: &mut Ui, library: &Library, typed: &mut String) -> PathBuf {
    library.folder.clone().unwrap_or_else(|| {
        let label = ui.label(faded("A folder for your assets"));
        ui.add(TextEdit::singleline(typed).desired_width(110.0))
            .labelled_by(label.id);
        typed_path(if typed.trim().is_empty() { "." } else { typed })
    })
}

fn destination(file: &TextFile, asset_folder: Option<&Path>) -> PathBuf {
    let own = Path::new(&file.name);
    match asset_folder {
        Some(folder) if !own.starts_with(folder) => folder
            .join(Assets::TABLES)
            .join(own.file_name().unwrap_or_default()),
        _ => own.to_owned(),
    }
}

fn save(file: &TextFile, path: &Path, project: &mut TablesProject) -> Result<(), Box<dyn Error>> {
    let Some(edit) = project.edits.get_mut(&file.name) else {
        return Ok(());
    };
    let mut style = file.style;
    if store::exists(path) {
        let now = TextFile::read(path, SizeLimit::TABLES)?;
        if *now.text != *edit.before {
            edit.before = now.text.into();
            return Err(Changed(path.to_owned()).into());
        }
        style = now.style;
    } else if let Some(parent) = path.parent() {
        store::create_dir_all(parent)
            .map_err(|error| format!("can't make {}: {error}", parent.display()))?;
    }
    let text = style.encode(&edit.text);
    Output::ReplacedFile(path.to_owned()).write(|sink| sink.write_all(text.as_bytes()))?;
    project.edits.remove(&file.name);
    Ok(())
}

fn edit(ui: &mut Ui, file: &TextFile, project: &mut TablesProject, wanted_line: Option<usize>) {
    let mut text = project.text_of(file).to_owned();
    let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
        let mut job = highlighted(text.as_str(), &TextStyle::Monospace.resolve(ui.style()));
        job.wrap.max_width = width;
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    let area = ScrollArea::vertical()
        .id_salt(&file.name)
        .auto_shrink(false);
    let has_changed = area.show(ui, |ui| {
        let field = TextEdit::multiline(&mut text)
            .id_salt(&file.name)
            .code_editor();
        let field = field.desired_width(f32::INFINITY).desired_rows(30);
        let shown = field.layouter(&mut layouter).show(ui);
        if let Some(line) = wanted_line {
            let before = text
                .split_inclusive('\n')
                .take(line - 1)
                .flat_map(str::chars);
            let row = shown.galley.pos_from_cursor(CCursor::new(before.count()));
            ui.scroll_to_rect(row.translate(shown.galley_pos.to_vec2()), Some(Align::TOP));
        }
        shown.response.changed()
    });
    if has_changed.inner && text == file.text {
        project.edits.remove(&file.name);
    } else if has_changed.inner {
        let edit = project
            .edits
            .entry(file.name.clone())
            .or_insert_with(|| Edit {
                before: file.text.as_str().into(),
                text: "".into(),
            });
        edit.text = text.into();
    }
}

/// Headings are red, and what is in brackets is blue.
fn highlighted(text: &str, font: &egui::FontId) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut add =
        |piece: &str, ink| job.append(piece, 0.0, egui::TextFormat::simple(font.clone(), ink));
    for line in text.split_inclusive('\n') {
        if line.trim_start().starts_with(">>") {
            add(line, RED_INK);
            continue;
        }
        let mut done = 0;
        for pair in tumbletide_tables::outermost(line) {
            add(&line[done..pair.start], INK);
            done = pair.end;
            add(&line[pair], SEA_INK);
        }
        add(&line[done..], INK);
    }
    job
}
