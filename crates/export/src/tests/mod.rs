mod collision;
mod models;
mod pages;
mod text;

use std::{fs, sync::LazyLock};

use tumbletide_art::Models;
use tumbletide_assets::Assets;
use tumbletide_base::files::Output;
use tumbletide_dungeon::{
    Design, Settings,
    generate::{Brief, Kit},
};
use tumbletide_island::{
    Atlas, Content, Difficulty, Generator, Recipe, Zone,
    chart::{Chart, Inputs},
};
use tumbletide_rules::dungeon::reachability;

use super::*;

static KIT: LazyLock<Kit> = LazyLock::new(|| Kit::load(&Assets::built_in()).unwrap());

fn an_island(seed: u64, rooms: Option<u32>) -> Atlas {
    let zone = Zone::ALL[seed as usize % Zone::ALL.len()];
    let mut recipe = Recipe::new(zone, Difficulty::Normal);
    if let Some(rooms) = rooms {
        recipe = recipe.with_rooms(rooms).unwrap();
    }
    Atlas::new(Generator::new().generate(&recipe, seed.into())).unwrap()
}

fn a_dungeon(seed: u64, rooms: Option<usize>, temporal: bool) -> Design {
    let brief = Brief {
        rooms,
        temporal,
        ..Brief::default()
    };
    KIT.generate(seed.into(), Settings::asking(brief)).unwrap()
}

fn a_chart(size: &str) -> Chart {
    Chart::generate(
        5.into(),
        Inputs::of_size(size.parse().unwrap()),
        &Content::built_in(),
    )
    .unwrap()
}

/// The bytes of a rendering, and its warning if it has one.
fn rendered(record: &Record, medium: Medium) -> (Vec<u8>, Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rendering");
    let warning = record.render(medium, Options::default(), &Output::NewFile(path.clone()));
    let warning = warning.unwrap();
    (fs::read(path).unwrap(), warning)
}

fn text_of(record: &Record, medium: Medium) -> String {
    String::from_utf8(rendered(record, medium).0).unwrap()
}

fn json_of_glb(glb: &[u8]) -> serde_json::Value {
    let number = |at: usize| u32::from_le_bytes(glb[at..at + 4].try_into().unwrap()) as usize;
    assert_eq!((&glb[..4], number(8)), (&b"glTF"[..], glb.len()));
    serde_json::from_slice(&glb[20..20 + number(12)]).unwrap()
}
