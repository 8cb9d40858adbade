//! `tumbletide check`

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::Args;

use super::{Failure, complain, flags::AssetFlags};
use crate::{
    files::{Assets, Faults, Output, SizeLimit, TextFile, looks_like_record},
    island::{Content, read_verified},
};

/// Report every fault in records, configs, asset files and folders of assets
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
        let content = self.assets.content()?;
        let mut status = ExitCode::SUCCESS;
        for path in &self.files {
            match check(path, &content) {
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
fn check(path: &Path, content: &Content) -> Result<&'static str, Faults> {
    if path.is_dir() {
        return Content::load(&Assets::overridden_from(path)?).map(|_| "assets");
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
    if has_extension("json") || has_extension("jsonl") || looks_like_record(&file) {
        read_verified(&file, content, drop).map(|()| "island record")
    } else {
        content.check_file(&file)
    }
}
