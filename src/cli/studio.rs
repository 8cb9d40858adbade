//! `tumbletide studio`

use std::{path::PathBuf, process::ExitCode};

use clap::Args;

use super::{
    Failure,
    flags::{AssetFlags, IslandFlags},
    running::PictureFlags,
};

/// Tune generation, survey many islands, and turn the dungeon like a model
#[derive(Args)]
#[command(
    after_help = "With no record and no island flag, it opens as it was left.\n\nExample: tumbletide studio --seed gull --zone swamp"
)]
pub(super) struct Studio {
    /// Open this record of an island, a dungeon or a chart, or this preset
    #[arg(conflicts_with = "island")]
    record: Option<PathBuf>,
    #[command(flatten)]
    flags: IslandFlags,
    /// Open on this tab
    #[cfg(feature = "window")]
    #[arg(long, value_parser = super::choice::any_of!(crate::studio::Tab))]
    tab: Option<crate::studio::Tab>,
    #[command(flatten)]
    picture: PictureFlags,
    /// Replace the screenshot if it exists
    #[arg(long, requires = "screenshot")]
    force: bool,
    #[command(flatten)]
    assets: AssetFlags,
}

impl Studio {
    #[cfg(feature = "window")]
    pub fn run(mut self) -> Result<ExitCode, Failure> {
        use crate::{
            game::LaunchMode,
            studio::{Document, Library, Opening},
        };

        self.picture.may_replace = self.force;
        let library = Library::open(self.assets.assets)?;
        let document = match &self.record {
            Some(path) => Some(Document::read(path, &library)?),
            None if self.flags == IslandFlags::default() => None,
            None => Some(Document::Preset(
                self.flags.recipe(library.content.clone())?.config,
            )),
        };
        // A picture must not depend on earlier work, or replace it.
        let is_picture = self.picture.screenshot.is_some();
        let opening = Opening {
            library,
            document,
            path: self.record,
            tab: self.tab,
            recovery: tumbletide_base::files::users_folder().filter(|_| !is_picture),
        };
        let outset = LaunchMode::Studio(Box::new(|app| opening.add_to(app)));
        super::running::run_window(self.picture.launch(outset, 0.0, 1))
    }

    #[cfg(not(feature = "window"))]
    #[expect(
        clippy::unused_self,
        reason = "it stands in for the method that opens a window"
    )]
    pub fn run(self) -> Result<ExitCode, Failure> {
        Err("this build has no window; build it with the default features, or use `survey` and `tune`".into())
    }
}
