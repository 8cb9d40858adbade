//! `tumbletide check`

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use clap::Args;
use tumbletide_art::Models;
use tumbletide_assets::Assets;
use tumbletide_balance::{Spec, looks_like_spec};
use tumbletide_base::files::{
    BinaryFile, Faults, Findings, Output, SizeLimit, TextFile, has_any, has_extension,
    looks_like_record,
};
use tumbletide_dungeon::{
    Design, Settings,
    generate::{Brief, Change, Kit},
    plan::{Mechanism, RoomPlan},
};
use tumbletide_island::{
    Content,
    chart::{Chart, Inputs, Size},
    read_verified,
};
use tumbletide_matter::Scene;
use tumbletide_rules::voyage::{Logbook, Voyage};
use tumbletide_tables::{Tables, is_sheet, looks_like_tables};

use super::{
    Failure, complain,
    flags::AssetFlags,
    proving::{declarations, is_among, mechanism_declarations, prove},
    warn,
};

/// Report every fault in records, saves, configs, scenes, tables, specs, asset files and folders of
/// assets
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
        let content = Arc::new(tumbletide_rules::load_content(&assets)?);
        let (mut is_sound, mut tables) = (true, Vec::new());
        for path in &self.files {
            match check(path, &content, &assets) {
                Ok(Checked::Tables) => tables.push(path),
                Ok(Checked::Kind(kind, findings)) => is_sound &= report(&[path], kind, &findings)?,
                Err(faults) => is_sound &= report(&[path], "", &faults.into())?,
            }
        }
        if !tables.is_empty() {
            let findings =
                Tables::read(&tables).map_or_else(Findings::from, |tables| tables.lint());
            is_sound &= report(&tables, "tables", &findings)?;
        }
        Ok(if is_sound {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        })
    }
}

enum Checked {
    Kind(&'static str, Findings),
    /// Files of tables roll each other, so they are checked together at the end.
    Tables,
}

/// Gives whether there was no fault.
fn report(paths: &[&PathBuf], kind: &str, findings: &Findings) -> Result<bool, Failure> {
    complain(&findings.faults);
    warn(&findings.warnings);
    for path in paths.iter().filter(|_| findings.faults.is_empty()) {
        Output::Standard.write(|sink| writeln!(sink, "{}: sound {kind}", path.display()))?;
    }
    Ok(findings.faults.is_empty())
}

fn check(path: &Path, content: &Arc<Content>, assets: &Assets) -> Result<Checked, Faults> {
    if path.is_dir() {
        return Ok(Checked::Kind("assets", check_folder(path)?));
    }
    if has_extension(path, "glb") {
        Models::check(&BinaryFile::read(path, SizeLimit::MODEL)?)?;
        return Ok(Checked::Kind("model", Findings::default()));
    }
    let is_toml = has_extension(path, "toml");
    let file = TextFile::read(
        path,
        if is_toml {
            SizeLimit::EDITED
        } else {
            SizeLimit::RECORD
        },
    )?;
    let is_json = has_extension(path, "json") || has_extension(path, "jsonl");
    if !is_toml && !is_json && !looks_like_record(&file) {
        if is_sheet(&file.name) {
            return Ok(Checked::Tables);
        } else if looks_like_spec(&file) {
            return Ok(Checked::Kind("spec", Spec::of_file(&file)?.lint()));
        } else if looks_like_tables(&file) {
            return Ok(Checked::Tables);
        } else if has_extension(path, "txt")
            && !file
                .parse_toml()
                .is_ok_and(|keys: toml::Table| !keys.is_empty())
        {
            return Err(file.fault(UnknownText));
        }
    }
    let kind = check_data(&file, is_json, content, assets)?;
    Ok(Checked::Kind(kind, Findings::default()))
}

#[derive(Debug, thiserror::Error)]
#[error(
    "holds neither tables, which start at lines such as `>>Gem`, nor a spec, which opens with its comment marker and its node marker, each alone on a line"
)]
struct UnknownText;

/// Says what kind of JSON or TOML it is.
fn check_data(
    file: &TextFile,
    is_json: bool,
    content: &Arc<Content>,
    assets: &Assets,
) -> Result<&'static str, Faults> {
    #[cfg(feature = "window")]
    if crate::studio::Recovery::FORMAT.opens(file) {
        return crate::studio::Recovery::check(file).map(|()| "work of the studio");
    }
    if Design::FORMAT.opens(file) {
        prove(file, assets).map(|()| "dungeon record")
    } else if Chart::FORMAT.opens(file) {
        Chart::read(file).map(|_| "chart")
    } else if Voyage::FORMAT.opens(file) {
        Voyage::read(file, content).map(|_| "saved voyage")
    } else if Logbook::FORMAT.opens(file) {
        Logbook::read(file).map(|_| "logbook")
    } else if is_json || looks_like_record(file) {
        read_verified(file, content, drop).map(|()| "island record")
    } else {
        check_toml(file, content, assets)
    }
}

/// Its keys show which kind it is.
fn check_toml(file: &TextFile, content: &Content, assets: &Assets) -> Result<&'static str, Faults> {
    let keys: toml::Table = file.parse_toml()?;
    #[cfg(feature = "window")]
    if has_any(&keys, &crate::game::Preferences::OWN_KEYS) {
        return crate::game::Preferences::parse(file).map(|_| "player's settings");
    }
    if has_any(&keys, &["tank", "fill", "sphere"]) {
        Scene::parse(file).map(|_| "scene")
    } else if has_any(&keys, &Mechanism::OWN_KEYS) {
        let usual = (&Kit::load(&Assets::built_in())?, Settings::default());
        mechanism_declarations(file, &Mechanism::parse(file)?, usual, "").map(|()| "mechanism")
    } else if has_any(&keys, &["hollows", "stone"]) {
        let plan = RoomPlan::parse(file)?.inscribed(file, &assets.tables()?, 0.into())?;
        declarations(file, &plan, "").map(|()| "dungeon room")
    } else if has_any(&keys, &Change::OWN_KEYS) {
        Kit::load(assets)?.read_change(file).map(|_| "change")
    } else if has_any(&keys, &Design::LAYOUT_KEYS) {
        prove(file, assets).map(|()| "dungeon layout")
    } else if has_any(&keys, &Settings::OWN_KEYS) {
        let brief = Settings::default().changed_by(file)?.generator;
        let rooms = brief.unwrap_or_default().room_count(0.into());
        rooms
            .map(|_| "dungeon config")
            .map_err(|error| file.fault(error))
    } else {
        content.check_file(file, &keys)
    }
}

fn check_folder(folder: &Path) -> Result<Findings, Faults> {
    let (assets, built_in) = (Assets::overridden_from(folder)?, Assets::built_in());
    let mut faults = Faults::default();
    let chart = |content| Chart::generate(0.into(), Inputs::of_size(Size::SHEET), &content);
    faults.absorb(tumbletide_rules::load_content(&assets).and_then(chart));
    faults.absorb(Models::load(&assets));
    let kit = faults.absorb(Kit::load(&assets));
    faults.or(())?;
    // A proof takes seconds, so it is left out when nothing of a dungeon has changed.
    let is_changed = |name| {
        !assets
            .folder(name)
            .map(|(_, file)| &file.text)
            .eq(built_in.folder(name).map(|(_, file)| &file.text))
    };
    let mut findings = assets.tables()?.lint();
    let trusted = Kit::load(&built_in)?;
    for (_, file) in assets.folder("rooms") {
        let plan = RoomPlan::parse(file)?;
        if !is_among(&plan, &trusted) {
            findings.faults.absorb(declarations(file, &plan, ""));
        }
    }
    for (_, file) in assets.folder("mechanisms") {
        let (mechanism, usual) = (Mechanism::parse(file)?, (&trusted, Settings::default()));
        (findings.faults).absorb(mechanism_declarations(file, &mechanism, usual, ""));
    }
    for temporal in [false, true] {
        let settings = Settings::asking(Brief {
            temporal,
            ..Brief::default()
        });
        if let Some(Err(error)) = kit.as_ref().map(|kit| kit.generate(0.into(), settings)) {
            findings
                .faults
                .add(Faults::one(&folder.display().to_string(), None, error));
        }
    }
    for (_, file) in assets.folder("dungeons") {
        findings
            .faults
            .absorb(if is_changed("rooms") || is_changed("dungeons") {
                prove(file, &assets)
            } else {
                Design::read(file, &assets).map(drop)
            });
    }
    Ok(findings)
}
