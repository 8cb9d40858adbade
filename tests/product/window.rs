//! The real window, on a virtual display, with real key presses.

use std::process::{Command, Stdio};

use bevy::{
    asset::RenderAssetUsages,
    image::{CompressedImageFormats, Image, ImageSampler, ImageType},
};

use crate::{Desk, Run, display::Display, process::Process};

/// Its pier runs due north from the boat.
const SEED_WITH_SOUTHERN_DOCK: u32 = 6920;

fn share_of(png: &[u8], is_counted: fn(&[u8]) -> bool) -> f32 {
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
    let counted = pixels.chunks(4).filter(|pixel| is_counted(pixel)).count();
    counted as f32 / (pixels.len() / 4) as f32
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver; scripts/test installs them and runs it"]
fn holding_a_key_walks_the_player_off_the_boat_and_inland() {
    let (desk, display) = (Desk::new(), Display::start());
    let sea_after = |input: &str, run_flags: &str| {
        let game = desk.command(&format!(
            "play --seed {SEED_WITH_SOUTHERN_DOCK} --force --screenshot view.png {run_flags}"
        ));
        assert!(display.play(game, input).success());
        share_of(&desk.read("view.png"), |pixel| {
            pixel[2] > 150 && pixel[2] - 60 > pixel[0]
        })
    };
    // The two qualities take different paths through the shader, so one picture is of each.
    assert!(sea_after("", "--after 0 --quality high") > 0.3);
    assert!(sea_after("keyup w keydown w", "--after 9 --quality low") < 0.1);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver; scripts/test installs them and runs it"]
fn the_title_menu_quits_by_keyboard() {
    // Up from the first row is the last, which is Quit. Sent together, both are heard or neither.
    let keys = "key --delay 0 Up Return";
    assert!(
        Display::start()
            .play(Desk::new().command(""), keys)
            .success()
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver; scripts/test installs them and runs it"]
fn a_game_that_is_minimised_and_so_loses_the_focus_comes_back_paused() {
    let (desk, display) = (Desk::new(), Display::start());
    // Only in the pause menu do these two keys quit.
    let input = "sleep 1 search --name Tumbletide windowunmap %1 sleep 1 windowmap %1 sleep 1 \
                 windowfocus %1 sleep 1; key --delay 0 Up Return sleep 1";
    for game in ["play --seed 9 --rooms 7", "dungeon"] {
        assert!(display.play(desk.command(game), input).success(), "{game}");
    }
}

#[test]
#[ignore = "needs Xvfb and an OpenGL driver; scripts/test installs them and runs it"]
fn a_machine_with_only_opengl_draws_the_game() {
    let (desk, display) = (Desk::new(), Display::start());
    let mut game = desk.command("play --seed 9 --rooms 7 --screenshot gl.png");
    game.env("DISPLAY", &display.name)
        .env("VK_ICD_FILENAMES", "none")
        .env("VK_DRIVER_FILES", "none");
    Run::of(&mut game).succeeds();
    // A blank picture packs into far less.
    assert!(desk.read("gl.png").len() > 100_000);
}

#[test]
#[ignore = "needs Xvfb; scripts/test installs it and runs it"]
fn with_no_graphics_driver_play_says_how_to_get_one() {
    let (desk, display) = (Desk::new(), Display::start());
    let mut game = desk.command("play");
    game.env("DISPLAY", &display.name)
        .env("VK_ICD_FILENAMES", "none")
        .env("VK_DRIVER_FILES", "none")
        .env("__EGL_VENDOR_LIBRARY_FILENAMES", "none");
    Run::of(&mut game).fails(1, "mesa-vulkan-drivers");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver; scripts/test installs them and runs it"]
fn a_dungeon_opens_facing_inwards_and_the_keys_back_the_player_into_the_daylight() {
    let (desk, display) = (Desk::new(), Display::start());
    let daylight_after = |input: &str, after: u32| {
        let game = desk.command(&format!(
            "dungeon --force --screenshot view.png --after {after} --quality low"
        ));
        assert!(display.play(game, input).success());
        share_of(&desk.read("view.png"), |pixel| {
            pixel[1] > 150 && pixel[1] - 40 > pixel[0]
        })
    };
    assert!(daylight_after("", 1) < 0.01);
    // With their back to the door and their eyes on their feet, its meadow is at the bottom.
    assert!(daylight_after("keyup s keydown s keyup Down keydown Down", 6) > 0.1);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver; scripts/test installs them and runs it"]
fn sand_and_water_are_drawn() {
    let (desk, display) = (Desk::new(), Display::start());
    let share = |viewpoint: &str, is_counted| {
        let game = desk.command(&format!(
            "dungeon --force --screenshot view.png --quality high --viewpoint={viewpoint}"
        ));
        assert!(display.play(game, "").success());
        share_of(&desk.read("view.png"), is_counted)
    };
    assert!(
        share("-15.5,-0.5,21.5:-15.5,-2,21.4", |pixel| pixel[0] > 150
            && pixel[1] > 110)
            > 0.7
    );
    assert!(
        share("18,-0.5,-9:18,-4,-8.9", |pixel| pixel[2]
            > pixel[0].saturating_add(30))
            > 0.15
    );
}

#[test]
fn with_no_display_play_says_how_to_get_one() {
    let desk = Desk::new();
    desk.run("play").fails(1, "no display was found");
    desk.run("").fails(1, "xvfb");
}

#[test]
fn a_picture_replaces_no_file_unless_it_is_forced_to() {
    let desk = Desk::new();
    desk.write("view.png", "precious");
    desk.write("film-0003.png", "precious");
    for command in ["play", "dungeon", "studio"] {
        let picture = format!("{command} --screenshot view.png");
        desk.run(&picture)
            .fails(1, "view.png already exists; add --force");
        desk.run(&format!("{picture} --force"))
            .fails(1, "no display");
    }
    desk.run("play --screenshot film.png --frames 5")
        .fails(1, "film-0003.png already exists");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver; scripts/test installs them and runs it"]
fn ctrl_c_ends_the_game_quietly() {
    let (desk, display) = (Desk::new(), Display::start());
    // A shell that runs the tests in the background would have them ignore Ctrl+C.
    let mut game = Command::new("env");
    game.args([
        "--default-signal",
        env!("CARGO_BIN_EXE_tumbletide"),
        "play",
        "--rooms",
        "7",
    ]);
    game.env("XDG_DATA_HOME", desk.0.path())
        .env("DISPLAY", &display.name);
    let Process(game) = &mut Process(game.stderr(Stdio::piped()).spawn().unwrap());
    assert!(display.xdotool("search --sync --onlyvisible --name Tumbletide"));
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", game.id())])
            .status()
            .unwrap()
            .success()
    );
    let errors = std::io::read_to_string(game.stderr.take().unwrap()).unwrap();
    assert!(
        game.wait().unwrap().code() == Some(130) && !errors.contains("renderer"),
        "{errors}"
    );
}
