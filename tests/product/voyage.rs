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
fn a_voyage_that_is_killed_and_resumed_ends_as_one_that_was_never_stopped() {
    // The sample is two islands from home.
    let (desk, sample) = (Desk::new(), include_str!("samples/save-v1.json"));
    let sail = |name: &str| format!("play {name} --autoplay --headless");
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
    assert_eq!(desk.save("tumbletide/voyage.previous.json"), Some(earlier));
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
