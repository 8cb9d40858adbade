//! Asks for the name of a file, and then opens or saves it.

use std::{
    error::Error,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Context, Id, LayerId, Modal, Order, Ui, Visuals};
use egui_file_dialog::{DialogState, FileDialog, OpeningMode};
use tumbletide_base::files::{Output, store};
use tumbletide_export::{Detail, Medium, Options, Paper};

use super::{Document, Saved, Work, exporting::Exports};
use crate::{
    page,
    studio::{Notice, Sheet, Tab},
};

const WINDOW_ID: &str = "file dialogue";
/// In a browser, whatever is written here is downloaded.
const DOWNLOADS: &str = "downloads";

pub(super) fn show(
    mut commands: Commands,
    (sheet, work): (Res<Sheet>, Work),
    (mut dialogue, mut exports, mut notice): (ResMut<Dialogue>, ResMut<Exports>, ResMut<Notice>),
) {
    let Some((errand, mut path)) = dialogue.ask(sheet.ctx(), &mut exports.options) else {
        return;
    };
    // The dialogue has confirmed replacing this name, but not the name with an extension added.
    let may_replace = store::exists(&path);
    if errand != Errand::Open && path.extension().is_none() && !may_replace {
        path.set_extension(
            Path::new(&errand.usual_name())
                .extension()
                .unwrap_or_default(),
        );
    }
    let (output, shown) = (
        Output::to(Some(path.clone()), may_replace),
        path.display().to_string(),
    );
    let done: Result<_, Box<dyn Error>> = match errand {
        Errand::Open => Document::read(&path, &work.library)
            .map(|document| {
                commands.queue(move |world: &mut World| document.open(world, Some(&path)));
                "Opened"
            })
            .map_err(Box::from),
        Errand::Save(saved) => (saved.write(&output, &work, dialogue.leaves_out_seed)).map(|()| {
            commands.queue(move |world: &mut World| saved.mark(&mut world.resource_mut(), &path));
            "Saved"
        }),
        Errand::Export(tab, medium) => {
            (exports.render(&work, tab, medium, (output, path))).map(|()| "Exporting")
        }
        Errand::Screenshot => exports.photograph((output, path)).map(|()| "Saving"),
    };
    match done {
        Ok(deed) => notice.tell(format!("{deed} {shown}")),
        Err(error) => notice.warn(error),
    }
}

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
    open: Option<(Errand, FileDialog)>,
    /// In a browser, what is to be downloaded, and under what name.
    download: Option<(Errand, String)>,
    /// The next dialogue begins where the last file was.
    last_path: Option<PathBuf>,
    leaves_out_seed: bool,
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

    fn usual_name(self) -> String {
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
        if page::IS_IN_PAGE {
            return match errand {
                Errand::Open => page::ask_for_file(),
                _ => self.download = Some((errand, errand.usual_name())),
            };
        }
        let mut window = FileDialog::new()
            .id(WINDOW_ID)
            .title(errand.title())
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .opening_mode(OpeningMode::AlwaysInitialDir)
            .default_file_name(&errand.usual_name());
        if let Some(path) = &self.last_path {
            window = window.initial_directory(path.with_file_name(""));
        }
        if errand == Errand::Open {
            let kinds = "Presets and records";
            window = window
                .add_file_filter_extensions(kinds, vec!["toml", "json"])
                .default_file_filter(kinds);
            window.pick_file();
        } else {
            window.save_file();
        }
        self.open = Some((errand, window));
    }

    /// Gives the path once the user has confirmed it.
    fn ask(&mut self, context: &Context, options: &mut Options) -> Option<(Errand, PathBuf)> {
        if page::IS_IN_PAGE {
            let opened = page::take_file().map(|path| (Errand::Open, path.into()));
            return opened.or_else(|| self.ask_for_name(context, options));
        }
        let (errand, mut window) = self.open.take()?;
        // So that the studio's own keys rest meanwhile.
        let layer = LayerId::new(Order::Middle, Id::new(WINDOW_ID));
        context.memory_mut(|memory| memory.set_modal_layer(layer));
        // Its fields for a path and a search are always black, where our dark ink can't be read.
        let paper_style = context.global_style();
        context.global_style_mut(|style| style.visuals = Visuals::dark());
        if let Errand::Save(Saved::Preset) | Errand::Export(_, Medium::Pdf | Medium::Glb) = errand {
            window
                .update_with_right_panel_ui(context, &mut |ui, _| self.offer(ui, errand, options));
        } else {
            window.update(context);
        }
        context.set_global_style(paper_style);
        if let Some(path) = window.take_picked() {
            self.last_path = Some(path.clone());
            return Some((errand, path));
        }
        self.open = (*window.state() == DialogState::Open).then_some((errand, window));
        None
    }

    fn ask_for_name(
        &mut self,
        context: &Context,
        options: &mut Options,
    ) -> Option<(Errand, PathBuf)> {
        let (errand, mut name) = self.download.take()?;
        let modal = Modal::new(Id::new(WINDOW_ID)).show(context, |ui| {
            ui.label(errand.title());
            ui.text_edit_singleline(&mut name);
            self.offer(ui, errand, options);
            ui.horizontal(|ui| ["Download", "Cancel"].map(|it| ui.button(it).clicked()))
                .inner
        });
        let (is_closed, [is_confirmed, is_cancelled]) = (modal.should_close(), modal.inner);
        if let Some(name) = Path::new(name.trim()).file_name().filter(|_| is_confirmed) {
            return Some((errand, Path::new(DOWNLOADS).join(name)));
        }
        self.download = (!is_closed && !is_cancelled).then_some((errand, name));
        None
    }

    fn offer(&mut self, ui: &mut Ui, errand: Errand, options: &mut Options) {
        match errand {
            Errand::Save(Saved::Preset) => {
                ui.checkbox(&mut self.leaves_out_seed, "Leave out the seed")
                    .on_hover_text("Each run of the preset then makes a new island");
            }
            Errand::Export(_, Medium::Pdf) => offer_papers(ui, &mut options.paper),
            Errand::Export(tab, Medium::Glb) => offer_scenes(ui, tab, options),
            _ => {}
        }
    }
}

fn offer_scenes(ui: &mut Ui, tab: Tab, options: &mut Options) {
    ui.checkbox(
        &mut options.has_collision,
        "Colliders and a walking surface",
    );
    if tab != Tab::Dungeon {
        ui.radio_value(&mut options.detail, Detail::Full, "Full detail");
        ui.radio_value(&mut options.detail, Detail::Light, "Plain blocks");
    }
}

fn offer_papers(ui: &mut Ui, paper: &mut Paper) {
    ui.radio_value(paper, Paper::A4, "A4");
    ui.radio_value(paper, Paper::Letter, "Letter");
}
