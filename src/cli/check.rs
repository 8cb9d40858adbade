//! `tumbletide check`

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use clap::Args;

use super::{Failure, complain, flags::AssetFlags};
use crate::{
    dungeon::{Design, Dungeon, Settings, plan::RoomPlan},
    files::{Assets, Faults, Output, SizeLimit, TextFile, has_any, looks_like_record},
    island::{Content, read_verified},
    matter::Scene,
    play::dungeon::survey,
};

/// Report every fault in records, configs, scenes, asset files and folders of assets
#[derive(Args)]
#[command(after_help = "Example: tumbletide check gull.json my-room.toml")]
pub(super) struct Check {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    assets: AssetFlags,
}

impl Check {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let assets = self.assets.assets()?;
        let content = Content::load(&assets)?;
        let mut status = ExitCode::SUCCESS;
        for path in &self.files {
            match check(path, &content, &assets) {
                Ok(kind) => Output::Standard
                    .write(|sink| writeln!(sink, "{}: sound {kind}", path.display()))?,
                Err(faults) => {
                    complain(&faults);
                    status = ExitCode::FAILURE;
                }
            }
        }
        Ok(status)
    }
}

/// Says what kind of thing `path` is.
fn check(path: &Path, content: &Content, assets: &Assets) -> Result<&'static str, Faults> {
    if path.is_dir() {
        return check_folder(path).map(|()| "assets");
    }
    let has_extension = |wanted: &str| {
        path.extension()
            .is_some_and(|found| found.eq_ignore_ascii_case(wanted))
    };
    let file = TextFile::read(
        path,
        if has_extension("toml") {
            SizeLimit::EDITED
        } else {
            SizeLimit::RECORD
        },
    )?;
    #[cfg(feature = "window")]
    if crate::studio::Recovery::FORMAT.opens(&file) {
        return crate::studio::Recovery::check(&file).map(|()| "work of the studio");
    }
    if Design::FORMAT.opens(&file) {
        prove(&file, assets).map(|()| "dungeon record")
    } else if has_extension("json") || has_extension("jsonl") || looks_like_record(&file) {
        read_verified(&file, content, drop).map(|()| "island record")
    } else {
        check_toml(&file, content, assets)
    }
}

/// Its keys show which kind it is.
fn check_toml(file: &TextFile, content: &Content, assets: &Assets) -> Result<&'static str, Faults> {
    let keys: toml::Table = file.parse_toml()?;
    if has_any(&keys, &["tank", "fill", "sphere"]) {
        Scene::parse(file).map(|_| "scene")
    } else if has_any(&keys, &["hollows", "stone"]) {
        RoomPlan::parse(file).map(|_| "dungeon room")
    } else if has_any(&keys, &Design::LAYOUT_KEYS) {
        prove(file, assets).map(|()| "dungeon layout")
    } else if has_any(&keys, &Settings::OWN_KEYS) {
        Settings::default()
            .changed_by(file)
            .map(|_| "dungeon config")
    } else {
        content.check_file(file, &keys)
    }
}

fn check_folder(folder: &Path) -> Result<(), Faults> {
    let (assets, built_in) = (Assets::overridden_from(folder)?, Assets::built_in());
    let mut faults = Faults::default();
    faults.absorb(Content::load(&assets));
    for (_, file) in assets.folder("rooms") {
        faults.absorb(RoomPlan::parse(file));
    }
    faults.or(())?;
    // A proof takes seconds, so it is left out when nothing of a dungeon has changed.
    let is_changed = |name| {
        !assets
            .folder(name)
            .map(|(_, file)| &file.text)
            .eq(built_in.folder(name).map(|(_, file)| &file.text))
    };
    let mut faults = Faults::default();
    for (_, file) in assets
        .folder("dungeons")
        .filter(|_| is_changed("rooms") || is_changed("dungeons"))
    {
        faults.absorb(prove(file, &assets));
    }
    faults.or(())
}

/// Reads a dungeon, and proves that its quest can always be finished.
fn prove(file: &TextFile, assets: &Assets) -> Result<(), Faults> {
    let dungeon = Arc::new(Dungeon::read(file, assets)?);
    let mut faults = Faults::default();
    for trap in survey(&dungeon).traps(&dungeon) {
        faults.add(file.fault(trap));
    }
    faults.or(())
}
