//! The samples for each reader.

use tumbletide_assets::Assets;
use tumbletide_base::files::TextFile;

use super::{harness::fuzz, uses};

fn sample(name: &str, text: &str) -> TextFile {
    TextFile::decode(name, text.into()).unwrap()
}

fn built_in(folders: &[&str]) -> Vec<TextFile> {
    let assets = Assets::built_in();
    let files = folders.iter().flat_map(|folder| assets.folder(folder));
    files.map(|(_, file)| file.clone()).collect()
}

#[test]
fn island_records() {
    let lines = include_str!("../product/samples/islands-v1.jsonl").lines();
    let samples: Vec<_> = lines.map(|line| sample("island.json", line)).collect();
    fuzz(200, &samples, uses::island_record);
}

#[test]
fn the_assets_that_a_record_holds() {
    fn halves() -> (&'static str, &'static str) {
        let record = include_str!("../product/samples/island-v2.json");
        record.split_at(record.find("\"assets\":").unwrap())
    }
    fuzz(60, &[sample("island.json", halves().1)], |file| {
        uses::island_record(&sample(&file.name, &(halves().0.to_owned() + &file.text)))
    });
}

#[test]
fn charts() {
    let record = include_str!("../product/samples/chart-v1.json");
    fuzz(500, &[sample("chart.json", record)], uses::chart);
}

#[test]
fn saves() {
    // Most of a save is its island and its chart, which are fuzzed apart. So only its start is
    // spoilt.
    fn halves() -> (&'static str, &'static str) {
        let record = include_str!("../product/samples/save-v1.json");
        record.split_at(record.find("\"island\":").unwrap())
    }
    fuzz(150, &[sample("voyage.json", halves().0)], |file| {
        uses::save(&sample(&file.name, &(file.text.clone() + halves().1)))
    });
}

#[test]
fn a_saves_place_in_a_dungeon() {
    fn thirds() -> [&'static str; 3] {
        let record = include_str!("../product/samples/save-v2.json");
        let [start, end] = ["\"foothold\":", "\"record\":"].map(|key| record.find(key).unwrap());
        [&record[..start], &record[start..end], &record[end..]]
    }
    fuzz(30, &[sample("voyage.json", thirds()[1])], |file| {
        let [before, _, after] = thirds();
        uses::save(&sample(&file.name, &[before, &file.text, after].concat()))
    });
}

#[test]
#[cfg(feature = "window")]
fn players_settings() {
    let settings = include_str!("../product/samples/settings-v1.toml");
    fuzz(
        500,
        &[sample("settings.toml", settings)],
        uses::check_command,
    );
}

#[test]
fn island_configs() {
    let named = "seed = 'gull'\nzone = 'swamp'\ndifficulty = 'hard'\nrooms = 30\ndoors_seed = '5'\ntablets = 3\n";
    let sketched = "rooms = 12\n[sketch]\nland = [[0, 0], [1, 0]]\nsea = [[2, -1]]\ndock = [0, 0]\ngoal = [3, 1]\n\
        open = [[[0, 0], [1, 0]]]\ndoor = [{ between = [[2, 1], [3, 1]], key = 1 }]\n\
        [[sketch.room]]\nhex = [1, 1]\nlevel = 1\nkey = 1\nchests = 2\nspecial = 'moss-shrine'\n";
    let mut samples = vec![
        sample("config.toml", named),
        sample("sketch.toml", sketched),
    ];
    samples.extend(built_in(&["settings"]));
    fuzz(500, &samples, uses::island_config);
}

#[test]
fn prefabs_and_special_rooms() {
    fuzz(40, &built_in(&["prefabs", "specials"]), uses::island_asset);
}

#[test]
fn zones_critters_and_their_settings() {
    fuzz(
        40,
        &built_in(&["zones", "critters", "settings"]),
        uses::island_asset,
    );
}

#[test]
fn upgrades() {
    fuzz(40, &built_in(&["upgrades"]), uses::upgrade);
}

#[test]
fn logbooks() {
    let logbook = include_str!("../product/samples/logbook-v1.json");
    fuzz(500, &[sample("logbook.json", logbook)], |file| {
        tumbletide_rules::voyage::Logbook::read(file).map(drop)
    });
}

#[test]
fn zones_of_ones_own() {
    let zone = include_str!("../../examples/assets/zones/volcano.toml");
    fuzz(
        40,
        &[sample("assets/zones/volcano.toml", zone)],
        uses::own_zone,
    );
}

#[test]
fn scenes() {
    let scene = "tank = [3.0, 3.0, 2.0]\ncell = 0.5\nseconds = 0.2\n\
        [[fill]]\nmaterial = \"water\"\nmin = [0.0, 0.0, 0.0]\nmax = [1.0, 2.0, 2.0]\n\
        [[fill]]\nmaterial = \"sand\"\nmin = [1.0, 0.0, 0.0]\nmax = [3.0, 1.0, 2.0]\n\
        [[sphere]]\nat = [1.5, 1.2, 1.0]\nradius = 0.6\ndensity = 500.0\n\
        [[turn]]\nat = 0.0\nover = 0.1\ngravity = [9.81, 0.0, 0.0]\n";
    fuzz(500, &[sample("scene.toml", scene)], uses::scene);
}

#[test]
fn dungeon_rooms_and_layouts() {
    fuzz(30, &built_in(&["rooms", "dungeons"]), uses::dungeon_asset);
}

#[test]
fn dungeon_records() {
    let record = include_str!("../product/samples/dungeon-v1.json");
    fuzz(30, &[sample("dungeon.json", record)], uses::dungeon_record);
}

#[test]
fn generated_records() {
    let tumbling = include_str!("../product/samples/tumbling-v1.json");
    let temporal = include_str!("../product/samples/temporal-v1.json");
    fuzz(
        40,
        &[tumbling, temporal].map(|text| sample("dungeon.json", text)),
        uses::dungeon_record,
    );
}

#[test]
fn records_of_mechanisms() {
    let record = include_str!("../product/samples/tumbling-v2.json");
    fuzz(60, &[sample("dungeon.json", record)], uses::dungeon_record);
}

#[test]
fn mechanisms() {
    fuzz(120, &built_in(&["mechanisms"]), uses::mechanism);
}

#[test]
fn what_dungeons_are_generated_from() {
    let mut samples = built_in(&["rooms", "changes", "tables"]);
    let is_used = |file: &TextFile| {
        ["prefab]", "deed =", "Stratum", "Reason,"]
            .iter()
            .any(|it| file.text.contains(it))
    };
    samples.retain(is_used);
    fuzz(80, &samples, uses::generator_asset);
}

#[test]
fn dungeon_configs() {
    let config = "turn_seconds = 12\nrest_seconds = 120\nfield_of_view = 70\nfade = false\ndamage = 1\n\
        friction_percent = 100\nsand_percent = 100\nwater_percent = 100\n\
        [generator]\nrooms = 9\ntemporal = false\ndifficulty = 'hard'\nloops_percent = 30\ngates_percent = 45\n";
    fuzz(30, &[sample("dungeon.toml", config)], uses::dungeon_config);
}

#[test]
fn conditions_and_targets() {
    let texts = [
        "2 <= loops <= 4 and dead_ends / rooms < 0.25 or locks * 2 - 1 != -3",
        "loops >= 3",
        "key_detour=8.5",
    ];
    fuzz(
        5000,
        &texts.map(|text| sample("--where", text)),
        uses::condition_or_target,
    );
}

#[test]
fn tables() {
    let mut samples = vec![sample(
        "tavern.txt",
        include_str!("../../examples/tavern.txt"),
    )];
    let steps = ">>A\n[B; times 2d4+1; unique; join \"; \"] [B; neighbours; a; title]^2.5\n\
        [$n = (d6+1)*2/3][if $n >= 2 and $x != y: [1-6] | [\\[]] 0.5*[A]\n\
        >>B\n[a|b^2|c [^$x]]\n[[C|A]; else none] [# note]\n[d100]^40\n>>C\nend";
    samples.push(sample("steps.txt", steps));
    samples.extend(built_in(&["tables"]).pop());
    fuzz(600, &samples, uses::tables);
}

#[test]
fn sheets() {
    let semicolons = "Title\nBeast;Coast;Length\n\"eel; long\";reef/marsh;1,5\n\"a\nb\";;[d6]^2\n";
    let commas = include_str!("../../examples/beasts.csv");
    fuzz(
        2000,
        &[commas, semicolons].map(|text| sample("beasts.csv", text)),
        uses::tables,
    );
}

#[test]
fn specs() {
    let mut samples = vec![sample(
        "lighthouse.txt",
        include_str!("../../examples/lighthouse.txt"),
    )];
    samples.extend(built_in(&["specs"]));
    fuzz(600, &samples, uses::spec);
}

#[test]
#[cfg(feature = "window")]
fn unsaved_work_of_the_studio() {
    let work = include_str!("../../src/studio/tests/studio-v1.json");
    fuzz(500, &[sample("studio-1.json", work)], uses::check_command);
    let work = include_str!("../../src/studio/tests/studio-v2.json");
    fuzz(100, &[sample("studio-1.json", work)], uses::check_command);
}
