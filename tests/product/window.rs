//! The real window, on a virtual display, with real key presses.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, ExitStatus, Stdio},
    thread::sleep,
    time::Duration,
};

use bevy::{
    asset::RenderAssetUsages,
    image::{CompressedImageFormats, Image, ImageSampler, ImageType},
};

use crate::{Desk, Run};

/// Its pier runs due north from the boat.
const SEED_WITH_SOUTHERN_DOCK: u32 = 408;

/// Is ended with the test, however that ends.
struct Process(Child);

struct Display {
    name: String,
    _server: Process,
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Display {
    fn start() -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset"];
        let server = Command::new("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Process(server.expect("Xvfb is installed, as scripts/test sees to"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap())
            .read_line(&mut number)
            .unwrap();
        Self {
            name: format!(":{}", number.trim()),
            _server: server,
        }
    }

    fn xdotool(&self, arguments: &str) -> bool {
        let mut command = Command::new("xdotool");
        command
            .args(arguments.split_whitespace())
            .env("DISPLAY", &self.name)
            .output()
            .unwrap()
            .status
            .success()
    }

    /// Keeps sending `input` to the game until it exits.
    fn play(&self, mut game: Command, input: &str) -> ExitStatus {
        let mut game = Process(game.env("DISPLAY", &self.name).spawn().unwrap());
        // This only keeps a broken game from hanging the tests.
        for _ in 0..600 {
            if let Some(status) = game.0.try_wait().unwrap() {
                return status;
            }
            // There is no window manager to give the window the keyboard.
            if self.xdotool("search --onlyvisible --name Tumbletide windowfocus")
                && !input.is_empty()
            {
                self.xdotool(input);
            }
            sleep(Duration::from_millis(300));
        }
        panic!("the game did not exit");
    }
}

/// The share of a picture that is sea.
fn blueness(png: &[u8]) -> f32 {
    let (kind, usage) = (ImageType::Extension("png"), RenderAssetUsages::all());
    let image = Image::from_buffer(
        png,
        kind,
        CompressedImageFormats::NONE,
        true,
        ImageSampler::Default,
        usage,
    )
    .unwrap();
    let pixels = image.data.unwrap();
    let blue = pixels
        .chunks(4)
        .filter(|pixel| pixel[2] > 150 && pixel[2] - 60 > pixel[0])
        .count();
    blue as f32 / (pixels.len() / 4) as f32
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver; scripts/test installs them and runs it"]
fn holding_a_key_walks_the_player_off_the_boat_and_inland() {
    let (desk, display) = (Desk::new(), Display::start());
    let sea_after = |input: &str, run_flags: &str| {
        let game = desk.command(&format!(
            "play --seed {SEED_WITH_SOUTHERN_DOCK} --screenshot view.png {run_flags}"
        ));
        assert!(display.play(game, input).success());
        blueness(&desk.read("view.png"))
    };
    // The two qualities take different paths through the shader, so one picture is of each.
    assert!(sea_after("", "--after 0 --quality high") > 0.3);
    assert!(sea_after("keyup w keydown w", "--after 9 --quality low") < 0.1);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver; scripts/test installs them and runs it"]
fn the_title_menu_quits_by_keyboard() {
    // Up from the first row is the last, which is Quit. Down undoes it, if Enter was missed.
    let keys = "key Up sleep 0.5 key Return sleep 0.5 key Down";
    assert!(
        Display::start()
            .play(Desk::new().command(""), keys)
            .success()
    );
}

#[test]
#[ignore = "needs Xvfb; scripts/test installs it and runs it"]
fn with_no_graphics_driver_play_says_how_to_get_one() {
    let (desk, display) = (Desk::new(), Display::start());
    let mut game = desk.command("play");
    game.env("DISPLAY", &display.name)
        .env("VK_ICD_FILENAMES", "none")
        .env("VK_DRIVER_FILES", "none");
    Run::of(&mut game).fails(1, "mesa-vulkan-drivers");
}

#[test]
fn with_no_display_play_says_how_to_get_one() {
    let desk = Desk::new();
    desk.run("play").fails(1, "no display was found");
    desk.run("").fails(1, "xvfb");
}
