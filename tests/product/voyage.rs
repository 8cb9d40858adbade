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
    // A bot that never fights ends its voyage early, at the first guardian or before.
    let (desk, bot) = (Desk::new(), "--autoplay --headless --meek");
    let steady = desk.run(&format!("play --voyage --seed 1 {bot}"));
    let report: Value = serde_json::from_str(&steady.output).unwrap();
    assert!(report["islands"].as_u64() > Some(2) && report["outcome"] == "died");
    assert!(
        desk.0.path().read_dir().unwrap().next().is_none(),
        "a bot has no save of its own"
    );

    let mut game = desk.command(&format!("play --voyage --seed 1 {bot} --save mine.json"));
    let game = Process(game.stdout(std::process::Stdio::null()).spawn().unwrap());
    let has_landed_twice =
        || (desk.save("mine.json")).is_some_and(|save| save["log"]["track"][1].is_string());
    assert!((0..60_000).any(|_| has_landed_twice() || {
        sleep(Duration::from_millis(2));
        false
    }));
    drop(game);
    desk.run("check mine.json").succeeds();
    assert_eq!(
        desk.run(&format!("play mine.json {bot}")).output,
        steady.output
    );

    desk.write("mine.json", "{\"format\": \"tumb");
    let mended = desk.run(&format!("play mine.json {bot}"));
    mended.fails(1, "mine.damaged-1.json");
    assert_eq!(mended.output, steady.output);
    desk.run(&format!("play --voyage {bot} --save mine.json"))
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
    desk.write("tumbletide/voyage.json", sample);
    desk.write("tumbletide/settings.toml", "[keys]\nforward = 'I'");
    // Up from the pause menu's first row is the last, which quits.
    let input =
        "sleep 2 keydown i sleep 3 keyup i key Escape sleep 1; key --delay 0 Up Return sleep 1";
    assert!(
        display
            .play(desk.command("play --continue"), input)
            .success()
    );
    let walked = |save: &Value| {
        save["ashore"]["progress"]["walked_metres"]
            .as_f64()
            .unwrap()
    };
    let earlier = serde_json::from_str(sample).unwrap();
    assert!(walked(&desk.save("tumbletide/voyage.json").unwrap()) > walked(&earlier));
    assert_eq!(desk.save("tumbletide/voyage.previous.json"), Some(earlier));
}
