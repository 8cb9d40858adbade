//! `tumbletide render`

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use clap::{Args, CommandFactory, error::ErrorKind};
use tumbletide_art::Models;
use tumbletide_assets::Assets;
use tumbletide_base::files::{
    Faults, Output, SizeLimit, TextFile, has_extension, looks_like_record,
};
use tumbletide_dungeon::Design;
use tumbletide_export::{Detail, Medium, Options, Paper, Record};
use tumbletide_island::{
    Atlas,
    chart::{Chart, Labels, Shown},
    read_one,
};
use tumbletide_rules::{dungeon::reachability, voyage::Voyage};

use super::{
    Arguments, Failure,
    choice::any_of,
    flags::{AssetFlags, PICTURES},
    warn,
};

/// Make an island, a dungeon or a chart into a key, a map, a page, a 3D scene or a map for Tiled
#[derive(Args)]
#[command(after_help = "Example: tumbletide render gull.json -o gull.pdf")]
pub(super) struct Render {
    /// What `island`, `dungeon -o` or `chart` wrote, a dungeon's layout, or a save, for its chart
    record: PathBuf,
    /// The kind of file to write [default: as the name after -o ends, or else md]
    #[arg(long, value_parser = any_of!(Medium))]
    format: Option<Medium>,
    /// The size of a PDF's pages
    #[arg(long, value_parser = any_of!(Paper), default_value = "a4")]
    paper: Paper,
    /// For a chart. `legible` leaves out a lane whose ends are joined by shorter ones
    #[arg(long, value_parser = any_of!(Shown), default_value = "legible")]
    lanes: Shown,
    /// For a chart. `stars` speaks of worlds, starports and jump routes
    #[arg(long, value_parser = any_of!(Labels), default_value = "sea")]
    labels: Labels,
    /// For a glb. Add colliders and a walking surface, named as Godot imports them
    #[arg(long)]
    collision: bool,
    /// For an island's glb. `light` has plain blocks, and no plants
    #[arg(long, value_parser = any_of!(Detail), default_value = "full")]
    detail: Detail,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    assets: AssetFlags,
}

#[derive(Debug, thiserror::Error)]
enum Misuse {
    #[error("`--format {0}` would be written to a file whose name ends in .{1}")]
    Clash(Medium, Medium),
    #[error("`render` writes no .{0}; its formats are md, pdf, svg, png, glb and tmx")]
    Unwritten(&'static str),
    #[error("a {0} is not text, so it can't be shown here; give it a name with -o")]
    Terminal(Medium),
}

impl Render {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let medium = match self.medium() {
            Ok(medium) => medium,
            Err(misuse) => {
                let mut command = Arguments::command();
                command.build();
                let render = command.find_subcommand_mut("render").expect("this is it");
                render.error(ErrorKind::ArgumentConflict, misuse).exit()
            }
        };
        let output = Output::to(self.output, self.force);
        let options = Options {
            paper: self.paper,
            labels: self.labels,
            lanes: self.lanes,
            has_collision: self.collision,
            detail: self.detail,
        };
        // The text is let go before anything is drawn, since a large island's is hundreds of MiB.
        let record = read_record(
            &TextFile::read(&self.record, SizeLimit::RECORD)?,
            &self.assets.assets()?,
        )?;
        record
            .render(medium, options, &output)?
            .into_iter()
            .for_each(warn);
        Ok(ExitCode::SUCCESS)
    }

    fn medium(&self) -> Result<Medium, Misuse> {
        let Some(path) = &self.output else {
            let medium = self.format.unwrap_or(Medium::Markdown);
            let is_shown = medium.is_text() || !io::stdout().is_terminal();
            return is_shown.then_some(medium).ok_or(Misuse::Terminal(medium));
        };
        let mut others = PICTURES.into_iter().chain(["gltf", "obj", "fbx", "html"]);
        match (self.format, Medium::of_path(path)) {
            (Some(asked), Some(named)) if asked != named => Err(Misuse::Clash(asked, named)),
            (Some(medium), _) | (_, Some(medium)) => Ok(medium),
            (None, None) => (others.find(|ending| has_extension(path, ending)))
                .map_or(Ok(Medium::Markdown), |ending| {
                    Err(Misuse::Unwritten(ending))
                }),
        }
    }
}

/// A saved voyage gives its chart, and a dungeon's layout file its dungeon.
fn read_record(file: &TextFile, assets: &Assets) -> Result<Record, Faults> {
    let is_layout = !looks_like_record(file) && has_extension(Path::new(&file.name), "toml");
    if Design::FORMAT.opens(file) || is_layout {
        return Ok(Record::Dungeon(
            Design::read(file, assets)?.into(),
            reachability,
        ));
    }
    let content = Arc::new(tumbletide_rules::load_content(assets)?);
    if Chart::FORMAT.opens(file) {
        Ok(Record::Chart(Chart::read(file)?.into(), content))
    } else if Voyage::FORMAT.opens(file) {
        Ok(Record::Chart(Voyage::read(file, &content)?.chart, content))
    } else {
        let atlas = Atlas::new(read_one(file, &content)?);
        Ok(Record::Island(
            atlas.map_err(|error| file.fault(error))?.into(),
            Models::load(assets)?,
        ))
    }
}
