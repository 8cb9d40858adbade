//! A virtual display, and real input to it.

use std::{
    collections::HashSet,
    io::{BufRead, BufReader},
    process::{Command, ExitStatus, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    thread::sleep,
    time::Duration,
};

use tempfile::TempDir;

use crate::process::Process;

/// A software renderer takes every core, so a second window would only slow the first.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

/// More than the loading screen has, with its words.
const SCENERY_COLOURS: usize = 3000;

pub struct Display {
    pub name: String,
    _server: Process,
    /// The server keeps its screen in a file here.
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Display {
    pub fn start() -> Self {
        Self::of_size("1280x720")
    }

    pub fn of_size(pixels: &str) -> Self {
        let turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let arguments = [
            "-displayfd",
            "1",
            "-screen",
            "0",
            &format!("{pixels}x24"),
            "-noreset",
        ];
        let folder = TempDir::new().unwrap();
        let server = Command::new("Xvfb")
            .args(arguments)
            .arg("-fbdir")
            .arg(folder.path())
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
            folder,
            _turn: turn,
        }
    }

    pub fn xdotool(&self, arguments: &str) -> bool {
        let mut command = Command::new("xdotool");
        command
            .args(arguments.split_whitespace())
            .env("DISPLAY", &self.name)
            .output()
            .unwrap()
            .status
            .success()
    }

    /// Keeps sending `input` to the game until it exits. A semicolon begins another command.
    pub fn play(&self, game: Command, input: &str) -> ExitStatus {
        self.play_when(|| true, game, input)
    }

    /// Sends nothing while the loading screen is up, which a busy machine keeps so for longer.
    pub fn play_in_view(&self, game: Command, input: &str) -> ExitStatus {
        self.play_when(|| self.colours() > SCENERY_COLOURS, game, input)
    }

    fn colours(&self) -> usize {
        let screen = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        screen.chunks(4).collect::<HashSet<_>>().len()
    }

    fn play_when(&self, is_ready: impl Fn() -> bool, mut game: Command, input: &str) -> ExitStatus {
        let mut game = Process(game.env("DISPLAY", &self.name).spawn().unwrap());
        // This only keeps a broken game from hanging the tests.
        for _ in 0..600 {
            if let Some(status) = game.0.try_wait().unwrap() {
                return status;
            }
            // There is no window manager to give the window the keyboard.
            if is_ready() && self.xdotool("search --onlyvisible --name Tumbletide windowfocus") {
                for command in input.split_terminator(';') {
                    self.xdotool(command);
                }
            }
            sleep(Duration::from_millis(300));
        }
        panic!("the game did not exit");
    }
}
