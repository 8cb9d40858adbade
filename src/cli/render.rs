//! `tumbletide render`

use std::{path::PathBuf, process::ExitCode};

use clap::Args;

use super::{
    Failure,
    choice::any_of,
    flags::{AssetFlags, OutputFlags},
};
use crate::{
    chart::{Chart, Labels, Shown},
    export::Listing,
    files::{SizeLimit, TextFile, named_enum},
};

named_enum! {
    enum PageFormat as "format" {
        Markdown = "md",
    }
}

/// Write a chart's map, roster, lanes and key as Markdown
#[derive(Args)]
#[command(after_help = "Example: tumbletide render sea.json --labels stars -o sea.md")]
pub(super) struct Render {
    /// A record that `chart` wrote
    record: PathBuf,
    /// The kind of file to write. Markdown is the only one.
    #[arg(long, value_parser = any_of!(PageFormat), default_value = "md")]
    format: PageFormat,
    /// `legible` leaves out a lane whose ends are joined by shorter ones
    #[arg(long, value_parser = any_of!(Shown), default_value = "legible")]
    lanes: Shown,
    /// `stars` speaks of worlds, starports and jump routes
    #[arg(long, value_parser = any_of!(Labels), default_value = "sea")]
    labels: Labels,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    assets: AssetFlags,
}

impl Render {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let chart = Chart::read(&TextFile::read(&self.record, SizeLimit::RECORD)?)?;
        let listing = Listing {
            chart: &chart,
            content: &*self.assets.content()?,
            labels: self.labels,
            lanes: self.lanes,
        };
        match self.format {
            PageFormat::Markdown => self.output.output().write(|sink| listing.write(sink))?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
