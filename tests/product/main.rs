//! Runs the real program, as its users do. One test binary, since each would link Bevy again.

mod balance;
mod catalogue;
mod chart;
mod checking;
mod commands;
#[cfg(all(feature = "window", target_os = "linux"))]
mod display;
mod dungeon;
mod library;
mod manual;
#[cfg(target_os = "linux")]
mod mishaps;
#[cfg(target_os = "linux")]
mod process;
mod records;
mod rendering;
mod sources;
#[cfg(all(feature = "window", target_os = "linux"))]
mod studio;
mod survey;
mod tables;
#[cfg(target_os = "linux")]
mod voyage;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;

use std::{fs, process::Command};

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder to run the program in.
struct Desk(TempDir);

struct Run {
    status: Option<i32>,
    output: String,
    errors: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tumbletide"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path());
        command.env("XDG_DATA_HOME", self.0.path());
        // Mesa complains if this is not set.
        command.env("XDG_RUNTIME_DIR", self.0.path());
        // With no sound card to be found, a test makes no noise.
        command.env("ALSA_CONFIG_PATH", "/dev/null");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    fn record(&self, flags: &str) -> Value {
        serde_json::from_str(&self.run(&format!("island {flags}")).succeeds()).unwrap()
    }
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let ended = command.output().unwrap();
        let [output, errors] =
            [ended.stdout, ended.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self {
            status: ended.status.code(),
            output,
            errors,
        }
    }

    #[track_caller]
    fn succeeds(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.errors);
        self.output
    }

    #[track_caller]
    fn fails(&self, status: i32, saying: &str) {
        assert!(
            self.status == Some(status) && self.errors.contains(saying),
            "status {:?}: {}",
            self.status,
            self.errors
        );
    }
}
