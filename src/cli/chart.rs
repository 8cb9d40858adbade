//! `tumbletide chart`

use std::process::ExitCode;

use clap::Args;
use tumbletide_base::seed::Seed;
use tumbletide_island::chart::{Area, Chart, Dm, Inputs, Size};

use super::{
    Failure,
    flags::{AssetFlags, OutputFlags},
};

/// Write a sea chart as a JSON record
#[derive(Args)]
#[command(
    after_help = "Example: tumbletide chart --seed gull --size 16x20 --occurrence-area -1@0101-0805 -o sea.json"
)]
pub(super) struct Plot {
    /// A 64-bit number or any word [default: drawn from the system]
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// Its title [default: rolled from the tables]
    #[arg(long)]
    name: Option<String>,
    /// Columns by rows, up to 400x320
    #[arg(long, value_name = "WxH", default_value_t = Size::SHEET)]
    size: Size,
    /// -1, 0 or +1, for an island in a third, a half or two thirds of the hexes
    #[arg(long, value_name = "N", default_value_t, allow_negative_numbers = true)]
    occurrence_dm: Dm,
    /// A DM that replaces the chart's between two corners; it may be repeated
    #[arg(long, value_name = "DM@FROM-TO", allow_hyphen_values = true)]
    occurrence_area: Vec<Area>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    assets: AssetFlags,
}

impl Plot {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let inputs = Inputs::new(self.size, self.occurrence_dm, self.occurrence_area)?;
        let seed = self.seed.unwrap_or_else(Seed::from_system);
        let mut chart = Chart::generate(seed, inputs, &*self.assets.content()?)?;
        chart.name = (self.name.filter(|name| !name.trim().is_empty())).or(chart.name);
        self.output.output().write(|sink| chart.write(sink))?;
        Ok(ExitCode::SUCCESS)
    }
}
