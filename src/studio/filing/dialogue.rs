//! Asks for the name of a file, and then opens or saves it.

use std::{
    error::Error,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Context, Id, LayerId, Order, Ui, Visuals};
use egui_file_dialog::{DialogState, FileDialog, OpeningMode};
use tumbletide_base::files::Output;
use tumbletide_export::{Detail, Medium, Options, Paper};

use super::{Document, Saved, Work, exporting::Exports};
use crate::studio::{Notice, Sheet, Tab};

const WINDOW_ID: &str = "file dialogue";

pub(super) fn show(
    mut commands: Commands,
    (sheet, work): (Res<Sheet>, Work),
    (mut dialogue, mut exports, mut notice): (ResMut<Dialogue>, ResMut<Exports>, ResMut<Notice>),
) {
    let Some((errand, mut path)) = dialogue.ask(sheet.ctx(), &mut exports.options) else {
        return;
    };
    // The dialogue has confirmed replacing this name, but not the name with an extension added.
    let may_replace = path.exists();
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
        let (errand, mut window) = self.open.take()?;
        // So that the studio's own keys rest meanwhile.
        let layer = LayerId::new(Order::Middle, Id::new(WINDOW_ID));
        context.memory_mut(|memory| memory.set_modal_layer(layer));
        // Its fields for a path and a search are always black, where our dark ink can't be read.
        let paper_style = context.global_style();
        context.global_style_mut(|style| style.visuals = Visuals::dark());
        match errand {
            Errand::Save(Saved::Preset) => {
                window.update_with_right_panel_ui(context, &mut |ui, _| self.offer_no_seed(ui))
            }
            Errand::Export(_, Medium::Pdf) => {
                window.update_with_right_panel_ui(context, &mut |ui, _| {
                    offer_papers(ui, &mut options.paper);
                })
            }
            Errand::Export(tab, Medium::Glb) => window
                .update_with_right_panel_ui(context, &mut |ui, _| offer_scenes(ui, tab, options)),
            _ => window.update(context),
        };
        context.set_global_style(paper_style);
        if let Some(path) = window.take_picked() {
            self.last_path = Some(path.clone());
            return Some((errand, path));
        }
        self.open = (*window.state() == DialogState::Open).then_some((errand, window));
        None
    }

    fn offer_no_seed(&mut self, ui: &mut Ui) {
        ui.checkbox(&mut self.leaves_out_seed, "Leave out the seed")
            .on_hover_text("Each run of the preset then makes a new island");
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
