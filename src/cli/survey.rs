//! `tumbletide survey`

use std::{
    io::{self, IsTerminal, Write},
    process::ExitCode,
};

use clap::Args;
use indicatif::ProgressBar;
use tumbletide_base::seed::Seed;
use tumbletide_island::{
    Stage,
    survey::{Census, Condition, Measures, Metric, Unmeasured},
};

use super::{
    Failure,
    choice::any_of,
    flags::{AssetFlags, IslandFlags, JobFlags, OutputFlags},
    progress,
};

/// Measure many islands, and write a row of CSV for each
#[derive(Args)]
#[command(after_help = format!("Example: tumbletide survey --seed 0 --count 2000 --where 'loops >= 3'\n\n{}", metrics_help()))]
pub(super) struct Survey {
    #[command(flatten)]
    flags: IslandFlags,
    /// How many islands, from the seed upwards
    #[arg(long, value_name = "N")]
    count: u64,
    /// Stop after this stage, and leave the metrics of later ones empty
    #[arg(long, value_name = "STAGE", value_parser = any_of!(Stage))]
    until: Option<Stage>,
    /// Keep only the rows that meet this, and any other --where
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    conditions: Vec<Condition>,
    #[command(flatten)]
    jobs: JobFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    assets: AssetFlags,
}

pub(super) fn metrics_help() -> String {
    let lines = Metric::ALL
        .iter()
        .map(|metric| format!("\n  {metric:15}{}", metric.meaning()));
    lines.fold("Metrics:".to_owned(), |help, line| help + &line)
}

impl Survey {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let until = self.until.unwrap_or(Stage::Decoration);
        let mut named = self.conditions.iter().flat_map(Condition::metrics);
        if let Some(metric) = named.find(|metric| metric.stage() > until) {
            return Err(Unmeasured(metric).into());
        }
        let recipe = self.flags.recipe(self.assets.content()?)?.until(until);
        let census = Census {
            first: recipe.seed(),
            recipe,
            count: self.count,
            jobs: self.jobs.jobs(),
        };
        // Rows that come to the same screen would tear the bar, and show the progress themselves.
        let shows_rows = !self.output.is_file() && io::stdout().is_terminal();
        let bar = if shows_rows {
            ProgressBar::hidden()
        } else {
            progress(self.count, "{human_pos} of {human_len}, {eta} left")
        };

        let mut has_match = false;
        self.output.output().write(|sink| {
            let header: Vec<_> = Metric::ALL.iter().map(|metric| metric.name()).collect();
            writeln!(sink, "seed,{}", header.join(","))?;
            for (seed, measures) in census.measures() {
                bar.inc(1);
                let is_kept = self
                    .conditions
                    .iter()
                    .all(|condition| condition.holds(&measures));
                has_match |= is_kept;
                if is_kept {
                    write_row(sink, seed, &measures, until)?;
                }
            }
            Ok(())
        })?;
        if !has_match && !self.conditions.is_empty() {
            bar.finish_and_clear();
            // The header alone says as much, if nobody can be told here.
            let _ = writeln!(io::stderr(), "None of {} islands matched.", self.count);
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn write_row(
    sink: &mut dyn Write,
    seed: Seed,
    measures: &Measures,
    until: Stage,
) -> io::Result<()> {
    write!(sink, "{seed}")?;
    for &metric in Metric::ALL {
        sink.write_all(b",")?;
        if metric.stage() <= until {
            write!(sink, "{}", measures[metric])?;
        }
    }
    writeln!(sink)
}
