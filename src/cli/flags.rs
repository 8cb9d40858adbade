//! The flags that several commands share.

use std::{num::NonZero, path::PathBuf, sync::Arc};

use clap::{
    Args,
    builder::{PathBufValueParser, TypedValueParser},
    error::ErrorKind,
};
use tumbletide_assets::Assets;
use tumbletide_balance::Spec;
use tumbletide_base::{
    files::{Cells, Faults, Name, Output, SizeLimit, TextFile, has_extension},
    seed::Seed,
};
use tumbletide_island::{Config, Content, Difficulty, ROOM_COUNTS, Recipe, Zone, survey::Jobs};

use super::{
    Failure,
    choice::{Choice, any_of},
    warn,
};

pub(super) const PICTURES: [&str; 7] = ["png", "jpg", "jpeg", "gif", "webp", "svg", "pdf"];

#[derive(Args, Default, PartialEq)]
#[group(id = "island")]
pub(super) struct IslandFlags {
    /// A 64-bit number or any word [default: drawn from the system]
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// Where the island lies: one of these, or a file in the `zones` of --assets [default: jungle]
    #[arg(long, value_parser = Choice { parse: |name| Ok(Name::new(name)), names: any_of!(Zone).names })]
    zone: Option<Name>,
    /// Scales the rooms, the critters and the rewards [default: normal]
    #[arg(long, value_parser = any_of!(Difficulty))]
    difficulty: Option<Difficulty>,
    /// Exactly this many rooms, from 7 to 200000
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(i64::from(*ROOM_COUNTS.start())..=i64::from(*ROOM_COUNTS.end())))]
    rooms: Option<u32>,
    /// A TOML file with any of the settings. Flags win over it.
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Any one setting, as in ruggedness=0.5
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<Config>,
}

#[derive(Args)]
pub(super) struct JobFlags {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Jobs::MOST as i64))]
    jobs: Option<u16>,
}

#[derive(Args, Default)]
pub(super) struct AssetFlags {
    /// A folder whose files replace or join the built-in assets
    #[arg(long, value_name = "FOLDER")]
    pub assets: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct OutputFlags<const DRAWS_SVG: bool = false> {
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(writable_path::<DRAWS_SVG>))]
    output: Option<PathBuf>,
    /// Replace a file that exists
    #[arg(long)]
    pub force: bool,
}

#[derive(Debug, thiserror::Error)]
enum WrongPicture {
    #[error(
        "this command writes text, not a picture; `render` draws a record, and `play` and `studio` take `--screenshot`"
    )]
    OnlyText,
    #[error("the only kind of picture that this command draws is `.svg`")]
    OnlySvg,
}

fn writable_path<const DRAWS_SVG: bool>(path: PathBuf) -> Result<PathBuf, WrongPicture> {
    match PICTURES.into_iter().find(|kind| has_extension(&path, kind)) {
        Some("svg") if DRAWS_SVG => Ok(path),
        Some(_) if DRAWS_SVG => Err(WrongPicture::OnlySvg),
        Some(_) => Err(WrongPicture::OnlyText),
        None => Ok(path),
    }
}

impl<const DRAWS_SVG: bool> OutputFlags<DRAWS_SVG> {
    pub fn is_svg(&self) -> bool {
        (self.output.as_ref()).is_some_and(|path| has_extension(path, "svg"))
    }

    pub fn cells(&self) -> Cells {
        self.output.as_deref().map_or(Cells::Plain, Cells::for_file)
    }

    pub fn is_file(&self) -> bool {
        self.output.is_some()
    }

    pub fn output(&self) -> Output {
        Output::to(self.output.clone(), self.force)
    }
}

impl IslandFlags {
    pub fn recipe(&self, content: Arc<Content>) -> Result<Recipe, Failure> {
        if let Some(Err(unknown)) = self.zone.as_ref().map(|zone| content.zone(zone)) {
            return Err(clap::Error::raw(ErrorKind::InvalidValue, format!("{unknown}\n")).into());
        }
        let named = Config {
            seed: self.seed,
            zone: self.zone.clone(),
            difficulty: self.difficulty,
            rooms: self.rooms,
            ..Config::default()
        };
        let flags = self
            .set
            .iter()
            .chain([&named])
            .fold(Config::default(), Config::overridden_by);
        Ok(match &self.config {
            Some(path) => Recipe::read(&TextFile::read(path, SizeLimit::EDITED)?, &flags, content)?,
            None => Recipe::from_config(flags, content)?,
        })
    }
}

impl JobFlags {
    pub fn jobs(&self) -> Jobs {
        let given = self.jobs.and_then(|jobs| NonZero::new(jobs.into()));
        given.map_or_else(Jobs::all_cores, Jobs)
    }
}

impl AssetFlags {
    pub fn assets(&self) -> Result<Assets, Faults> {
        let Some(folder) = &self.assets else {
            return Ok(Assets::built_in());
        };
        let assets = Assets::overridden_from(folder)?;
        // Whatever uses these files reports their faults.
        if let Ok(tables) = assets.tables() {
            tables.warnings().iter().for_each(warn);
        }
        for (_, file) in assets.folder(Assets::SPECS) {
            Spec::of_file(file)
                .iter()
                .filter_map(Spec::warnings)
                .for_each(warn);
        }
        Ok(assets)
    }

    pub fn content(&self) -> Result<Arc<Content>, Faults> {
        tumbletide_rules::load_content(&self.assets()?).map(Arc::new)
    }
}
