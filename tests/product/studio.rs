//! The studio's real window, with a real mouse. What it keeps for recovery shows what it did.

use std::{fs, thread::sleep, time::Duration};

use serde_json::{Value, json};

use crate::{Desk, display::Display, process::Process};

const WORK: &str = "tumbletide/studio-1.json";
const WINDOW: &str = "search --name Tumbletide";

/// Where things are in a window of 1280×720, on seed 7.
const ROOMS_SLIDER: [u32; 2] = [30, 140];
const LOCK_BEACHES: [u32; 2] = [673, 623];
const REROLL: [u32; 2] = [233, 44];
const UNDO: [u32; 2] = [729, 14];
const OPEN: [u32; 2] = [849, 14];
const SAVE_PRESET: [u32; 2] = [922, 14];
const OPEN_SEA: [u32; 2] = [945, 39];
const MOVE_TOOL: [u32; 2] = [320, 39];
const SUMMIT: [u32; 2] = [824, 343];
const NOTE: [u32; 2] = [1140, 510];
/// The same, on the swamp's seed 7, once `HOOK` has been painted and then once the boat has been moved.
const HOOK: [&[[u32; 2]]; 2] = [
    &[
        [830, 190],
        [700, 170],
        [560, 190],
        [490, 280],
        [510, 400],
        [620, 460],
        [730, 440],
        [770, 370],
    ],
    &[
        [830, 215],
        [700, 195],
        [580, 210],
        [520, 280],
        [540, 390],
        [620, 430],
    ],
];
const BOAT_TO_BAY: &[[u32; 2]] = &[[812, 402], [700, 350], [600, 300]];
const KEY_TO_ROOM: &[[u32; 2]] = &[[537, 429], [548, 395]];

struct Studio<'a> {
    desk: &'a Desk,
    display: &'a Display,
    scale: u32,
    process: Process,
}

impl<'a> Studio<'a> {
    fn open(desk: &'a Desk, display: &'a Display, scale: u32, flags: &str) -> Self {
        let kept = fs::metadata(desk.0.path().join(WORK))
            .and_then(|facts| facts.modified())
            .ok();
        let mut command = desk.command(&format!("studio --quality low {flags}"));
        command
            .env("DISPLAY", &display.name)
            .env("WINIT_X11_SCALE_FACTOR", scale.to_string());
        let mut studio = Self {
            desk,
            display,
            scale,
            process: Process(command.spawn().unwrap()),
        };
        // It writes its work in its first frame.
        studio.until("it opens", |_| {
            fs::metadata(desk.0.path().join(WORK))
                .unwrap()
                .modified()
                .ok()
                != kept
        });
        studio.send(&format!(
            "{WINDOW} windowmove %1 0 0 windowfocus %1 sleep 2"
        ));
        studio
    }

    fn send(&mut self, input: &str) -> &mut Self {
        assert!(self.display.xdotool(input), "{input}");
        self
    }

    fn point(&mut self, [x, y]: [u32; 2]) -> &mut Self {
        self.send(&format!("mousemove {} {}", x * self.scale, y * self.scale))
    }

    /// It waits afterwards, so that the next click is not a double one.
    fn click(&mut self, at: [u32; 2]) -> &mut Self {
        self.point(at).send("click 1 sleep 1.5")
    }

    /// It waits afterwards, for the island to follow.
    fn drag(&mut self, path: &[[u32; 2]]) -> &mut Self {
        self.point(path[0]).send("mousedown 1");
        for &at in &path[1..] {
            self.point(at);
        }
        self.send("mouseup 1 sleep 1")
    }

    /// Gives the draft, once something is true of it.
    #[track_caller]
    fn until(&mut self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        self.until_work(what, |work| holds(&work["draft"]))
    }

    /// The same, once its island is on the screen, which makes it the newest of the history.
    #[track_caller]
    fn until_shown(&mut self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        self.until_work(what, |work| {
            holds(&work["draft"]) && work["history"][0] == work["draft"]["config"]
        })
    }

    #[track_caller]
    fn until_work(&mut self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        // This only keeps a broken studio from hanging the tests.
        for _ in 0..600 {
            assert_eq!(
                self.process.0.try_wait().unwrap(),
                None,
                "it ended before {what}"
            );
            let text = fs::read(self.desk.0.path().join(WORK)).unwrap_or_default();
            let work: Option<Value> = serde_json::from_slice(&text).ok();
            if let Some(work) = work.filter(&holds) {
                return work["draft"].clone();
            }
            sleep(Duration::from_millis(200));
        }
        panic!("never: {what}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver; scripts/test installs them and runs it"]
fn a_mouse_moves_a_slider_locks_rerolls_undoes_saves_and_reloads_and_a_kill_loses_nothing() {
    let (desk, display) = (Desk::new(), Display::start());
    let mut studio = Studio::open(&desk, &display, 1, "--seed 7");
    // With no pause at all, so that the pointer is far away by the end of a slow frame.
    studio
        .point(ROOMS_SLIDER)
        .send("mousedown 1 mousemove_relative 10 0 mouseup 1")
        .point(LOCK_BEACHES)
        .send("click 1");
    let locked = studio.until("it locks", |draft| draft["locked"] == "beaches");
    assert!((25..60).contains(&locked["config"]["base_rooms"].as_u64().unwrap()));

    let first = studio.click(REROLL).until("it re-rolls", |draft| {
        draft["config"]["doors_seed"].is_string()
    });
    studio
        .click(REROLL)
        .until("it re-rolls again", |draft| *draft != first);
    studio
        .click(UNDO)
        .until("it undoes", |draft| *draft == first);
    // Each chord is over within one frame.
    studio
        .send("key --delay 0 ctrl+y")
        .until("it redoes", |draft| *draft != first);
    studio
        .send("key --delay 0 ctrl+z")
        .until("it undoes again", |draft| *draft == first);
    studio
        .click(SAVE_PRESET)
        .send("type mine")
        .send("key Return");
    studio.until("it saves", |_| desk.0.path().join("mine.toml").exists());

    let saved = desk.record("--config mine.toml --until beaches");
    let unrolled = desk.record(&format!(
        "--seed 7 --set base_rooms={} --until beaches",
        locked["config"]["base_rooms"]
    ));
    assert!(
        saved["rooms"] == unrolled["rooms"]
            && saved["inputs"]["doors_seed"] == first["config"]["doors_seed"]
    );

    // The dialogue takes clicks for a frame or two more, however long those last.
    studio.point(REROLL).until("it moves on", |draft| {
        let has_moved = *draft != first;
        assert!(has_moved || display.xdotool("click 1 sleep 2"));
        has_moved
    });
    // A slash opens the field of the folder's path.
    studio
        .click(OPEN)
        .send("key slash sleep 2")
        .send("type /mine.toml")
        .send("key Return");
    let reloaded = studio.until("it reloads", |draft| draft["config"] == first["config"]);
    drop(studio);
    assert_eq!(
        Studio::open(&desk, &display, 1, "").until("it recovers", |_| true),
        reloaded
    );
    assert!(
        desk.run(&format!("check {WORK}"))
            .succeeds()
            .contains("work of the studio")
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver; scripts/test installs them and runs it"]
fn after_being_hidden_and_resized_it_picks_the_right_room_at_either_scale() {
    for scale in [1, 2] {
        let (width, height) = (1280 * scale, 720 * scale);
        let (desk, display) = (Desk::new(), Display::of_size(&format!("{width}x{height}")));
        let mut studio = Studio::open(&desk, &display, scale, "--seed 7");
        // With no window manager, unmapping it is how a window is minimised.
        for change in [
            "windowsize %1 1 1",
            "windowunmap %1",
            "windowmap %1",
            "windowsize %1 500 700",
            &format!("windowsize %1 {width} {height}"),
        ] {
            studio.send(&format!("{WINDOW} {change} sleep 1"));
        }
        studio
            .send(&format!("{WINDOW} windowfocus %1 sleep 3"))
            .point(SUMMIT)
            // A slow frame makes any click as long as this one.
            .send("mousedown 1 sleep 3 mouseup 1 sleep 1.5")
            .click(NOTE)
            .send("type here");
        let draft = studio.until("it takes a note", |draft| {
            draft["notes"][0]["text"] == "here"
        });
        let path = &desk.record("--seed 7")["critical_path"];
        assert_eq!(
            json!(draft["notes"][0]["room"]),
            path[9],
            "at scale {scale}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver; scripts/test installs them and runs it"]
fn a_painted_hook_its_dock_and_a_dragged_key_outlive_a_reroll_and_a_kill() {
    let (desk, display) = (Desk::new(), Display::start());
    let mut studio = Studio::open(&desk, &display, 1, "--seed 7 --zone swamp");
    let pins = |draft: &Value, key: &str| draft["config"]["sketch"][key].clone();
    studio
        .click(OPEN_SEA)
        .until_shown("it clears", |draft| pins(draft, "blank") == true);
    let first = studio
        .drag(HOOK[0])
        .until_shown("it paints", |draft| pins(draft, "land").is_array());
    studio
        .drag(HOOK[1])
        .until_shown("it paints again", |draft| *draft != first);
    studio
        .click(MOVE_TOOL)
        .drag(BOAT_TO_BAY)
        .until_shown("it moors", |draft| pins(draft, "dock").is_array());
    let sketched = studio
        .drag(KEY_TO_ROOM)
        .until_shown("it moves a key", |draft| pins(draft, "room").is_array());
    let rolled = studio
        .click(REROLL)
        .until_shown("it re-rolls", |draft| draft["config"]["seed"] != "7");
    drop(studio);
    let recovered = Studio::open(&desk, &display, 1, "").until("it recovers", |_| true);
    assert_eq!(recovered["config"], rolled["config"]);
    assert_eq!(recovered["config"]["sketch"], sketched["config"]["sketch"]);

    desk.write("hook.toml", toml::to_string(&recovered["config"]).unwrap());
    let (island, key) = (
        desk.record("--config hook.toml"),
        &pins(&recovered, "room")[0],
    );
    let hexes = island["rooms"]
        .as_array()
        .unwrap()
        .iter()
        .map(|room| &room["hex"]);
    assert!(
        pins(&recovered, "land")
            .as_array()
            .unwrap()
            .iter()
            .all(|hex| hexes.clone().any(|it| it == hex))
    );
    assert_eq!(island["dock"]["room"], pins(&recovered, "dock"));
    assert!(
        island["keys"]
            .as_array()
            .unwrap()
            .contains(&json!({"id": key["key"], "room": key["hex"]}))
    );
}

#[test]
fn a_bad_file_is_refused_before_any_window_is_looked_for() {
    let desk = Desk::new();
    desk.write("bad.toml", "\nwall_wear = 'much'");
    desk.run("studio bad.toml")
        .fails(1, "bad.toml:2: `wall_wear` must be a number");
    desk.run("studio --assets nowhere").fails(1, "nowhere");
    desk.run("studio --seed 7").fails(1, "no display was found");
}
