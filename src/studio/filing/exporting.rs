//! Renders what is open, on another thread, and takes pictures of the window.

use std::{error::Error, path::PathBuf};

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use bevy_egui::egui::Ui;
use tumbletide_base::files::Output;
use tumbletide_export::{Medium, Options, Record};
use tumbletide_island::Atlas;

use super::{Dialogue, Errand, Work};
use crate::{
    game::encode_png,
    studio::{Job, Notice, Tab},
};

/// A dialogue that has just closed takes a moment to fade.
const CLEARING_FRAMES: u8 = 4;

#[derive(Resource, Default)]
pub(in crate::studio) struct Exports {
    pub options: Options,
    /// Each job gives a message to show, and whether it is a warning.
    jobs: Vec<Job<(String, bool)>>,
    /// A pending screenshot, with the frames still to wait.
    screenshot: Option<(Output, PathBuf, u8)>,
}

pub(in crate::studio) fn menu(ui: &mut Ui, tab: Tab, dialogue: &mut Dialogue) {
    let media = match tab {
        Tab::Dungeon => Record::DUNGEON_MEDIA,
        Tab::Chart => Record::CHART_MEDIA,
        _ => Medium::ALL,
    };
    ui.menu_button("Export", |ui| {
        for &medium in media {
            let words = match medium {
                Medium::Markdown => "Key, as Markdown",
                Medium::Pdf => "Pages to print, as PDF",
                Medium::Svg => "Map, as SVG",
                Medium::Png => "Map, as PNG",
                Medium::Glb => "3D scene, as glTF",
                Medium::Tmx => "Hex map, for Tiled",
            };
            if ui.button(words).clicked() {
                dialogue.begin(Errand::Export(tab, medium));
            }
        }
    });
}

impl Exports {
    pub(super) fn render(
        &mut self,
        work: &Work,
        tab: Tab,
        medium: Medium,
        (output, path): (Output, PathBuf),
    ) -> Result<(), Box<dyn Error>> {
        output.check()?;
        let record = match tab {
            Tab::Dungeon => Record::Dungeon(
                work.design()?.into(),
                tumbletide_rules::dungeon::reachability,
            ),
            Tab::Chart => Record::Chart(work.chart()?.into(), work.library.content.clone()),
            _ => Record::Island(
                Atlas::new(work.island()?)?.into(),
                work.library.models.clone(),
            ),
        };
        let options = self.options;
        let mut job = Job::default();
        job.start(async move |post| {
            post.send(match record.render(medium, options, &output) {
                Ok(None) => (format!("Exported {}", path.display()), false),
                Ok(Some(warning)) => (format!("Exported {}, but {warning}", path.display()), true),
                Err(error) => (error.to_string(), true),
            });
        });
        self.jobs.push(job);
        Ok(())
    }

    pub(super) fn photograph(
        &mut self,
        (output, path): (Output, PathBuf),
    ) -> Result<(), Box<dyn Error>> {
        output.check()?;
        self.screenshot = Some((output, path, CLEARING_FRAMES));
        Ok(())
    }
}

/// Closing the studio must not lose a file that is being made.
impl Drop for Exports {
    fn drop(&mut self) {
        self.jobs.drain(..).for_each(Job::wait);
    }
}

pub(super) fn follow(
    mut commands: Commands,
    mut exports: ResMut<Exports>,
    mut notice: ResMut<Notice>,
) {
    for (words, is_warning) in exports.jobs.iter_mut().filter_map(Job::take) {
        if is_warning {
            notice.warn(words);
        } else {
            notice.tell(words);
        }
    }
    exports.jobs.retain(Job::is_running);
    let is_due = |(.., frames): &mut (_, _, u8)| {
        *frames -= 1;
        *frames == 0
    };
    if let Some((output, path, _)) = exports.screenshot.take_if(is_due) {
        let save =
            move |captured: On<ScreenshotCaptured>, mut notice: ResMut<Notice>| match encode_png(
                captured.image.clone(),
            )
            .and_then(|png| Ok(output.write(|sink| sink.write_all(&png))?))
            {
                Ok(()) => notice.tell(format!("Saved {}", path.display())),
                Err(error) => notice.warn(error),
            };
        commands.spawn(Screenshot::primary_window()).observe(save);
    }
}
