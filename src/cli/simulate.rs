//! `tumbletide simulate`

use std::{path::PathBuf, process::ExitCode};

use clap::Args;
use tumbletide_base::files::{SizeLimit, TextFile};
use tumbletide_matter::{Scene, Simulation, physics::STEP_SECONDS};

use super::{Failure, flags::OutputFlags};

/// Run the game's sand, water and spheres in a closed box, and write where they go as JSON
#[derive(Args)]
#[command(after_help = "Example: tumbletide simulate examples/dam-break.toml --every 0.5")]
pub(super) struct Simulate {
    /// A TOML file
    scene: PathBuf,
    /// The time between two lines
    #[arg(long, value_name = "SECONDS", default_value_t = 1.0, value_parser = span)]
    every: f64,
    #[command(flatten)]
    output: OutputFlags,
}

impl Simulate {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let scene = Scene::parse(&TextFile::read(&self.scene, SizeLimit::EDITED)?)?;
        let output = self.output.output();
        output.write(|sink| Simulation::new(scene).write(self.every, sink))?;
        Ok(ExitCode::SUCCESS)
    }
}

fn span(text: &str) -> Result<f64, &'static str> {
    // A step, as people would round it down.
    let least = f64::from(STEP_SECONDS) * 0.95;
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (least..f64::INFINITY).contains(seconds));
    let seconds = seconds.map(|seconds: f64| seconds.max(STEP_SECONDS.into()));
    seconds.ok_or("give a number of seconds, no less than one step of 0.016")
}
