//! `tumbletide island`

use std::process::ExitCode;

use clap::Args;
use tumbletide_island::{Generator, Stage};

use super::{
    Failure,
    choice::any_of,
    flags::{AssetFlags, IslandFlags, OutputFlags},
};

/// Write islands as JSON records, one to a line
#[derive(Args)]
#[command(after_help = "Example: tumbletide island --seed gull --zone swamp -o gull.json")]
pub(super) struct Island {
    #[command(flatten)]
    flags: IslandFlags,
    /// How many islands, from the seed upwards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Stop after this stage
    #[arg(long, value_name = "STAGE", value_parser = any_of!(Stage))]
    until: Option<Stage>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    assets: AssetFlags,
}

impl Island {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let recipe = self
            .flags
            .recipe(self.assets.content()?)?
            .until(self.until.unwrap_or(Stage::Decoration));
        let first = recipe.seed();

        let mut generator = Generator::new();
        self.output.output().write(|sink| {
            (0..self.count)
                .try_for_each(|step| generator.generate(&recipe, first.after(step)).write(sink))
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
