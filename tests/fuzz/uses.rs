//! Each reads one kind of file, and then uses it. A dungeon is entered, but its ways are not
//! mapped, which is slow.

use std::{
    fs,
    path::Path,
    sync::{Arc, LazyLock},
    time::Duration,
};

use bevy::prelude::*;
use tumbletide_art::{self as art, Models, Shadows, Shape, Terrain};
use tumbletide_assets::Assets;
use tumbletide_balance::{Options, Spec, write_svg};
use tumbletide_base::{
    files::{Faults, Output, TextFile},
    seed::Seed,
};
use tumbletide_dungeon::{
    Design, Dungeon, RoomId, Settings,
    generate::{Brief, Kit},
    plan::Mechanism,
    reachability::declarations_of,
    verify::prove,
};
use tumbletide_export::{self as export, Medium, Record};
use tumbletide_island::{
    Atlas, Config, Content, Difficulty, Generator, Island, Recipe, UpgradeKind, Zone,
    chart::Chart,
    read_one,
    survey::{Condition, Measures, Target},
};
use tumbletide_matter::{Scene, Simulation, physics::headless_app};
use tumbletide_rules::{
    self as rules,
    dungeon::Expedition,
    island::{Bot, Tactics},
    voyage::{Leg, Voyage},
};
use tumbletide_tables::{Odds, Tables};

/// Larger islands are slow to make, and are the same in kind.
const MOST_ROOMS: u32 = 2000;

pub(super) fn island_record(file: &TextFile) -> Result<(), Faults> {
    let content = Content::built_in();
    let island = read_one(file, &content)?;
    // One that stops at an early stage is sound, but can't be played.
    Measures::of(&island);
    if let Ok(atlas) = Atlas::new(island.clone()) {
        render(
            file,
            &Record::Island(Atlas::new(island).unwrap().into(), Models::default()),
        );
        visit(atlas);
    }
    Ok(())
}

pub(super) fn island_config(file: &TextFile) -> Result<(), Faults> {
    let recipe = Recipe::read(file, &Config::default(), Content::built_in())?;
    if recipe.inputs.usual_rooms() <= MOST_ROOMS {
        Measures::of(&sound_island(&recipe));
    }
    Ok(())
}

pub(super) fn island_asset(file: &TextFile) -> Result<(), Faults> {
    let content = Arc::new(tumbletide_rules::load_content(&assets_with(file)?)?);
    for &zone in Zone::ALL {
        let config = Config {
            zone: Some(zone.into()),
            difficulty: Difficulty::ALL
                .iter()
                .copied()
                .find(|level| file.name.contains(level.name())),
            rooms: Some(60),
            ..default()
        };
        let recipe =
            Recipe::from_config(config, content.clone()).map_err(|error| file.fault(error))?;
        let atlas = Atlas::new(sound_island(&recipe)).unwrap();
        if file.name.contains(zone.name())
            || file.text.contains(zone.name())
            || zone == Zone::Jungle
        {
            visit(atlas);
        }
    }
    Ok(())
}

/// The bot plays the start of a voyage with every upgrade, and looks at a harbour.
pub(super) fn upgrade(file: &TextFile) -> Result<(), Faults> {
    let content = Arc::new(tumbletide_rules::load_content(&assets_with(file)?)?);
    let mut voyage = Voyage::begin(1.into(), default(), content.clone())?;
    let kinds = [
        UpgradeKind::Move,
        UpgradeKind::Charm,
        UpgradeKind::Fitting,
        UpgradeKind::Trait,
    ];
    let all = kinds.into_iter().flat_map(|kind| content.upgrades_of(kind));
    let all: Vec<_> = all.map(|it| it.0.clone()).collect();
    let underworld = tumbletide_rules::voyage::Underworld::load(&Assets::built_in())?;
    let mut app = headless_app(rules::plugin);
    let begun = voyage.set_out(app.world_mut(), &underworld, |_, _| {});
    begun.map_err(|error| file.fault(error))?;
    app.insert_resource(Bot::new(Tactics::EXPERT));
    let mut inventory = app
        .world_mut()
        .resource_mut::<rules::island::IslandInventory>();
    inventory.upgrades.clone_from(&all);
    (0..1500).for_each(|_| app.update());
    (voyage.leg, voyage.log.stock) = (Leg::AtSea, all);
    assert!(voyage.bots_order().is_none_or(|order| voyage.obey(order)));
    Ok(())
}

pub(super) fn own_zone(file: &TextFile) -> Result<(), Faults> {
    let content = Arc::new(tumbletide_rules::load_content(&assets_with(file)?)?);
    let config = Config {
        rooms: Some(30),
        .."zone=volcano".parse().unwrap()
    };
    let recipe = Recipe::from_config(config, content.clone()).map_err(|error| file.fault(error))?;
    render(
        file,
        &Record::Island(
            Atlas::new(sound_island(&recipe)).unwrap().into(),
            Models::default(),
        ),
    );
    Ok(())
}

pub(super) fn scene(file: &TextFile) -> Result<(), Faults> {
    /// Finer or larger ones are slow to run, and are the same in kind.
    const MOST_CELLS: f32 = 20_000.0;
    let scene = Scene::parse(file)?;
    let tank = scene.tank();
    if (tank / scene.cell_metres()).element_product() <= MOST_CELLS {
        let frame = Simulation::new(scene).frame_at(0.2);
        let points = frame.fills.iter().flat_map(|fill| &fill.points);
        for point in points.copied().map(Vec3::from) {
            assert!(
                point.cmpge(Vec3::ZERO).all() && point.cmple(tank * 1.001).all(),
                "{point}"
            );
        }
        assert!(
            frame
                .spheres
                .iter()
                .all(|sphere| Vec3::from(sphere.at).is_finite())
        );
    }
    Ok(())
}

pub(super) fn dungeon_asset(file: &TextFile) -> Result<(), Faults> {
    let assets = assets_with(file)?;
    Dungeon::read(Design::alchemist_file(&assets), &assets).map(build_and_enter)
}

pub(super) fn generator_asset(file: &TextFile) -> Result<(), Faults> {
    let kit = Kit::load(&assets_with(file)?)?;
    for (temporal, rooms) in [(false, 4), (false, 40), (true, 10)] {
        let brief = Brief {
            rooms: Some(rooms),
            temporal,
            ..default()
        };
        let design =
            (kit.generate(1.into(), Settings::asking(brief))).map_err(|error| file.fault(error))?;
        drop(prove(&design));
    }
    Ok(())
}

pub(super) fn mechanism(file: &TextFile) -> Result<(), Faults> {
    drop(declarations_of(
        &Mechanism::parse(file)?,
        Settings::default(),
    ));
    generator_asset(file)
}

pub(super) fn dungeon_record(file: &TextFile) -> Result<(), Faults> {
    let dungeon = Dungeon::read(file, &Assets::built_in())?;
    if dungeon.design.layout.is_declared() {
        render(
            file,
            &Record::Dungeon(dungeon.design.clone().into(), rules::dungeon::reachability),
        );
    }
    build_and_enter(dungeon);
    Ok(())
}

pub(super) fn dungeon_config(file: &TextFile) -> Result<(), Faults> {
    static DUNGEON: LazyLock<Arc<Dungeon>> = LazyLock::new(|| Dungeon::alchemist().into());
    enter(&Expedition::new(
        DUNGEON.clone(),
        Settings::default().changed_by(file)?,
    ));
    Ok(())
}

pub(super) fn condition_or_target(file: &TextFile) -> Result<(), Faults> {
    static MEASURES: LazyLock<Measures> =
        LazyLock::new(|| Measures::of(&sound_island(&Recipe::new(Zone::Swamp, Difficulty::Hard))));
    if let Ok(target) = file.text.parse::<Target>() {
        assert!(target.miss(1.0).is_finite());
    }
    let condition: Condition = file.text.parse().map_err(|error| file.fault(error))?;
    condition.holds(&MEASURES);
    Ok(())
}

pub(super) fn tables(file: &TextFile) -> Result<(), Faults> {
    let beasts = TextFile::decode(
        "beasts.csv",
        include_bytes!("../../examples/beasts.csv").into(),
    )?;
    let beside = file.text.contains("include").then_some(beasts);
    let tables = Tables::of_files(&[file.clone()].into_iter().chain(beside).collect::<Vec<_>>())?;
    let findings = tables.lint();
    let filter = "[$b = [Beast; where coast = reef or length < 2; else none]]";
    let named = tables.names().take(2).map(|name| format!("[{name}]"));
    for text in named.chain([filter.to_owned()]) {
        // Whether a roll fails matters less than that it ends, and on one line.
        if let Ok(prompt) = tables.prompt(&text).map(|prompt| prompt.with("x", "2")) {
            let mut results = prompt.run(0.into(), 20).traced(true).flatten();
            assert!(results.all(|text| !text.contains('\n')));
        }
    }
    // The last table is the simplest, so its odds are quick.
    let last = tables.names().last().map(|name| format!("[{name}]"));
    if let Ok(prompt) = tables.prompt(&last.unwrap_or_default())
        && let Ok(Odds::Exact(outcomes)) = prompt.odds()
    {
        let total: f64 = outcomes.iter().map(|outcome| outcome.probability).sum();
        assert!((total - 1.0).abs() < 1e-6);
        prompt
            .run(0.into(), outcomes.len().min(5) as u64)
            .unique()?;
    }
    findings.faults.or(())
}

pub(super) fn spec(file: &TextFile) -> Result<(), Faults> {
    let spec = Spec::of_file(file)?;
    let fewest = Options::default().time_limit(Duration::from_millis(200));
    let thing = if file.text.contains("coin") {
        "coin"
    } else {
        "float"
    };
    for name in spec.designs() {
        for options in [fewest.clone(), fewest.clone().minimise(thing)] {
            let solution = spec.solve(name, &options)?;
            assert!(solution.net().all(|(_, net)| net.to_f64() >= 0.0));
            write_svg(&[solution], &mut std::io::sink()).unwrap();
        }
    }
    Ok(())
}

/// In one format, which the spoilt text picks. It may be refused.
fn render(file: &TextFile, record: &Record) {
    let folder = tempfile::tempdir().unwrap();
    let medium = *Seed::from(0).stream(&file.text).pick(Medium::ALL).unwrap();
    let output = Output::NewFile(folder.path().join("rendering"));
    drop(record.render(medium, export::Options::default(), &output));
}

/// The built-in assets, with one of them replaced.
fn assets_with(file: &TextFile) -> Result<Assets, Faults> {
    let root = tempfile::tempdir().unwrap();
    let path = root.path().join(&file.name);
    fs::create_dir_all(path.parent().unwrap_or(Path::new(""))).unwrap();
    fs::write(path, &file.text).unwrap();
    Assets::overridden_from(&root.path().join("assets"))
}

/// It must pass the verifier, once written and read again.
fn sound_island(recipe: &Recipe) -> Island {
    let mut record = Vec::new();
    Generator::new()
        .generate(recipe, 1.into())
        .write(&mut record)
        .unwrap();
    read_one(&TextFile::decode("made", record).unwrap(), &recipe.content).unwrap()
}

fn visit(atlas: Atlas) {
    for room in atlas
        .island
        .rooms
        .iter()
        .filter(|room| room.special.is_some() || room.hex == atlas.dock.0)
    {
        assert_finite(&art::scenery(&atlas, room.hex, &Models::default()));
        assert_finite(&Terrain::of(&atlas, room.hex, Shadows::Baked).ground);
    }
    let mut app = headless_app(rules::plugin);
    let furthest = atlas.last_room();
    rules::island::land_in(app.world_mut(), atlas.into(), furthest);
    app.insert_resource(Bot::new(Tactics::EXPERT));
    (0..120).for_each(|_| app.update());
}

fn build_and_enter(dungeon: Dungeon) {
    drop(prove(&dungeon.design));
    for room in 0..dungeon.rooms.len() {
        assert_finite(&art::dungeon::room(&dungeon, RoomId(room)));
    }
    for mover in 0..dungeon.movers.len() {
        assert_finite(&art::dungeon::mover(&dungeon, mover));
    }
    let settings = dungeon.design.inputs;
    enter(&Expedition::new(dungeon.into(), settings));
}

fn enter(expedition: &Expedition) {
    let mut app = headless_app(rules::plugin);
    expedition.begin(app.world_mut());
    (0..6).for_each(|_| app.update());
    let world = app.world_mut();
    assert!(
        world
            .query::<&Transform>()
            .iter(world)
            .all(Transform::is_finite)
    );
}

fn assert_finite(shape: &Shape) {
    assert!(
        shape
            .0
            .iter()
            .flatten()
            .all(|corner| corner.position.is_finite())
    );
}

pub(super) fn chart(file: &TextFile) -> Result<(), Faults> {
    render(
        file,
        &Record::Chart(Chart::read(file)?.into(), Content::built_in()),
    );
    Ok(())
}

pub(super) fn save(file: &TextFile) -> Result<(), Faults> {
    let underworld = tumbletide_rules::voyage::Underworld::load(&Assets::built_in())?;
    let mut voyage = Voyage::read(file, &Content::built_in())?;
    let mut app = tumbletide_matter::physics::headless_app(tumbletide_rules::plugin);
    let begun = voyage.set_out(app.world_mut(), &underworld, |expedition, world| {
        expedition.begin(world);
    });
    begun.map_err(|error| file.fault(error))?;
    (0..10).for_each(|_| app.update());
    voyage.take_stock(app.world_mut());
    voyage.leg = Leg::AtSea;
    assert!(voyage.bots_order().is_none_or(|order| voyage.obey(order)));
    Ok(())
}

/// For the files of the window and the studio, whose readers only the program has.
#[cfg(feature = "window")]
pub(super) fn check_command(file: &TextFile) -> Result<(), Faults> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(&file.name);
    fs::write(&path, &file.text).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tumbletide"));
    let ended = command.arg("check").arg(path).output().unwrap();
    match ended.status.code() {
        Some(0) => Ok(()),
        Some(1) => Err(file.fault(String::from_utf8_lossy(&ended.stderr))),
        _ => panic!("{}", String::from_utf8_lossy(&ended.stderr)),
    }
}
