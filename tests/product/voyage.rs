//! Voyages and their saves, from the command line and in the window.

use std::{thread::sleep, time::Duration};

use serde_json::Value;

use crate::{Desk, process::Process};

impl Desk {
    fn save(&self, name: &str) -> Option<Value> {
        let bytes = std::fs::read(self.0.path().join(name)).ok()?;
        Some(serde_json::from_slice(&bytes).expect("a save is never half written"))
    }
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_voyage_that_is_killed_and_resumed_ends_as_one_that_was_never_stopped() {
    // The sample is two islands from home.
    let (desk, sample) = (Desk::new(), include_str!("samples/save-v1.json"));
    let sail = |name: &str| format!("play {name} --save {name} --autoplay --headless");
    for name in ["steady.json", "mine.json"] {
        desk.write(name, sample);
    }
    let steady = desk.run(&sail("steady.json")).succeeds();
    assert!(steady.contains("\"won\"") && steady.contains("\"islands\":"));

    let landings = || {
        desk.save("mine.json").unwrap()["log"]["track"]
            .as_array()
            .unwrap()
            .len()
    };
    let (first, mut game) = (landings(), desk.command(&sail("mine.json")));
    let mut game = Process(game.stdout(std::process::Stdio::null()).spawn().unwrap());
    while landings() == first && game.0.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(5));
    }
    drop(game);
    desk.run("check mine.json").succeeds();
    assert_eq!(desk.run(&sail("mine.json")).succeeds(), steady);
    assert!(desk.read("mine.json") == desk.read("steady.json"));

    desk.write("mine.json", "{\"format\": \"tumb");
    let mended = desk.run(&sail("mine.json"));
    assert!(mended.errors.contains("mine.damaged-1.json"));
    assert_eq!(mended.succeeds(), steady);
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_bots_voyage_is_saved_only_where_it_is_told_and_never_over_another() {
    let (desk, play) = (
        Desk::new(),
        "play --voyage --seed 1 --autoplay --headless --meek",
    );
    assert!(desk.run(play).output.contains("\"died\""));
    assert!(desk.0.path().read_dir().unwrap().next().is_none());
    for name in ["run.1", "run.2", "mine.json"] {
        assert!(
            desk.run(&format!("{play} --save {name}"))
                .output
                .contains("died")
        );
    }
    let sample = include_str!("samples/save-v1.json");
    desk.write("tumbletide/voyage.json", sample);
    desk.run("play --continue --autoplay --headless").succeeds();
    assert!(desk.read("tumbletide/voyage.json") == sample.as_bytes());
    assert_eq!(desk.save("mine.json").unwrap()["seed"], "1");
    desk.run(&format!("{play} --save mine.json"))
        .fails(1, "already exists");
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_bot_reads_a_players_save_and_writes_only_to_another() {
    let (desk, sample) = (Desk::new(), include_str!("samples/save-v1.json"));
    let files = [("mine.json", "damaged"), ("mine.previous.json", sample)];
    for (name, text) in files {
        desk.write(name, text);
    }
    let play = "play mine.json --autoplay --headless";
    desk.run(play).succeeds();
    assert_eq!(desk.0.path().read_dir().unwrap().count(), 2);
    desk.run(&format!("{play} --save bots.json")).succeeds();
    assert!(desk.save("bots.json").unwrap()["ashore"].is_null());
    desk.run(&format!("{play} --save bots.json"))
        .fails(1, "bots.json already exists");
    for (name, text) in files {
        assert!(desk.read(name) == text.as_bytes(), "{name}");
    }
}

#[test]
fn a_second_game_on_one_save_is_refused() {
    let (desk, sample) = (Desk::new(), include_str!("samples/save-v1.json"));
    desk.write("tumbletide/voyage.json", sample);
    let first = std::fs::File::create(desk.0.path().join("tumbletide/voyage.json.lock")).unwrap();
    first.lock().unwrap();
    for second in [
        "play --continue",
        "play --voyage",
        "play tumbletide/voyage.json",
    ] {
        desk.run(second).fails(1, "is open in another game");
    }
    assert!(desk.read("tumbletide/voyage.json") == sample.as_bytes());
}

#[test]
fn a_name_is_free_if_only_an_older_saves_spare_has_it() {
    let desk = Desk::new();
    desk.write("fresh.previous.json", "precious");
    let run = desk.run("play --voyage --seed 1 --autoplay --headless --meek --save fresh.json");
    assert!(
        run.errors.contains("fresh.previous.old-1.json"),
        "{}",
        run.errors
    );
    assert!(
        desk.save("fresh.json").is_some() && desk.read("fresh.previous.old-1.json") == b"precious"
    );
}

#[test]
fn flags_that_make_no_sense_for_a_voyage_are_refused() {
    let desk = Desk::new();
    desk.run("play --voyage --zone swamp").fails(2, "--zone");
    desk.run("play --continue")
        .fails(1, "no voyage has been saved");
    desk.run("play --save mine.json").fails(1, "needs --voyage");
}

#[cfg(feature = "window")]
#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver; scripts/test installs them and runs it"]
fn a_voyage_is_continued_with_the_players_own_keys_and_is_saved_on_quitting() {
    let (desk, display) = (Desk::new(), crate::display::Display::start());
    let sample = include_str!("samples/save-v1.json");
    desk.write("tumbletide/settings.toml", "[keys]\nforward = 'I'");
    let walked = |save: &Value| {
        save["ashore"]["progress"]["walked_metres"]
            .as_f64()
            .unwrap()
    };
    let earlier = serde_json::from_str(sample).unwrap();
    desk.write("tumbletide/voyage.json", sample);
    // Up from the pause menu's first row is the last, which quits.
    let input = "keydown i sleep 4 keyup i key Escape sleep 1; key --delay 0 Up Return sleep 1";
    let game = desk.command("play --continue");
    assert!(display.play_in_view(game, input).success());
    assert!(walked(&desk.save("tumbletide/voyage.json").unwrap()) > walked(&earlier));
    desk.run("check tumbletide/voyage.previous.json").succeeds();
}

#[cfg(feature = "window")]
#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver; scripts/test installs them and runs it"]
fn frames_are_not_timed_at_sea_where_the_clock_stands_still() {
    let (desk, display) = (Desk::new(), crate::display::Display::start());
    let mut save: Value = serde_json::from_str(include_str!("samples/save-v1.json")).unwrap();
    save["ashore"] = Value::Null;
    desk.write("mine.json", save.to_string());
    let mut game = desk.command("play mine.json --time-frames");
    crate::Run::of(game.env("DISPLAY", &display.name)).fails(1, "nothing can be timed");
}
