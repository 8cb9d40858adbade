//! Feeds spoilt files to every reader. Most of what one accepts is then built or played.
//!
//! `scripts/soak fuzz` tries a hundred times as many as the tests do.

mod mutation;
mod uses;

use std::{panic::catch_unwind, time::Instant};

use crate::{
    files::{Assets, Faults, TextFile},
    seed::Seed,
};

/// Reads a file, and uses it if it is sound.
type Use = fn(&TextFile) -> Result<(), Faults>;

/// `TUMBLETIDE_FUZZ` multiplies the tries.
fn fuzz(tries: u64, samples: &[TextFile], use_file: Use) {
    let factor = std::env::var("TUMBLETIDE_FUZZ").map_or(1, |text| text.parse().unwrap());
    let (mut accepted, mut slowest, mut findings) = (0, (0.0, 0), Vec::new());
    for sample in samples {
        use_file(sample).unwrap();
    }
    for number in 0..tries * factor {
        let mut stream = Seed::from(number).stream("fuzz");
        let sample = stream.pick(samples).unwrap();
        let file = TextFile {
            name: sample.name.clone(),
            text: mutation::mutate(&sample.text, &mut stream),
        };
        let start = Instant::now();
        match catch_unwind(|| use_file(&file).map_err(|faults| faults.to_string())) {
            Ok(Ok(())) => accepted += 1,
            Ok(Err(message)) if !message.is_empty() => {}
            _ => findings.push(format!(
                "try {number} of {}:\n{}",
                file.name,
                difference(sample, &file)
            )),
        }
        if start.elapsed().as_secs_f32() > slowest.0 {
            slowest = (start.elapsed().as_secs_f32(), number);
        }
    }
    let name = &samples[0].name;
    println!(
        "{name}: {} tries, {accepted} accepted; try {} was slowest, {:.2} s",
        tries * factor,
        slowest.1,
        slowest.0
    );
    assert!(findings.is_empty(), "{}", findings.join("\n"));
    assert!(
        (1..tries * factor).contains(&accepted),
        "the edits must give both sound and broken files"
    );
}

/// The stretch of the spoilt file that differs, with a little of what comes before it.
fn difference(sample: &TextFile, spoilt: &TextFile) -> String {
    let (old, new): (Vec<_>, Vec<_>) =
        (sample.text.chars().collect(), spoilt.text.chars().collect());
    let start = old
        .iter()
        .zip(&new)
        .take_while(|(old, new)| old == new)
        .count();
    let tail = old
        .iter()
        .rev()
        .zip(new.iter().rev())
        .take_while(|(old, new)| old == new)
        .count();
    let stretch = new.iter().take((new.len() - tail).max(start) + 30);
    stretch.skip(start.saturating_sub(60)).take(600).collect()
}

fn sample(name: &str, text: &str) -> TextFile {
    TextFile {
        name: name.to_owned(),
        text: text.to_owned(),
    }
}

fn built_in(folders: &[&str]) -> Vec<TextFile> {
    let assets = Assets::built_in();
    let files = folders.iter().flat_map(|folder| assets.folder(folder));
    files.map(|(_, file)| file.clone()).collect()
}

#[test]
fn island_records() {
    let lines = include_str!("../../../tests/product/samples/islands-v1.jsonl").lines();
    let samples: Vec<_> = lines.map(|line| sample("island.json", line)).collect();
    fuzz(200, &samples, uses::island_record);
}

#[test]
fn island_configs() {
    let named = "seed = 'gull'\nzone = 'swamp'\ndifficulty = 'hard'\nrooms = 30\ndoors_seed = '5'\ntablets = 3\n";
    let mut samples = vec![sample("config.toml", named)];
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
    let record = include_str!("../../../tests/product/samples/dungeon-v1.json");
    fuzz(30, &[sample("dungeon.json", record)], uses::dungeon_record);
}

#[test]
fn dungeon_configs() {
    let config = "turn_seconds = 12\nrest_seconds = 120\nfield_of_view = 70\nfade = false\ndamage = 1\n\
        friction_percent = 100\nsand_percent = 100\nwater_percent = 100\n";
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
#[cfg(feature = "window")]
fn unsaved_work_of_the_studio() {
    let work = include_str!("../../studio/tests/studio-v1.json");
    fuzz(
        500,
        &[sample("studio-1.json", work)],
        crate::studio::Recovery::check,
    );
}
