//! `tumbletide roll`

use std::{io, path::PathBuf, process::ExitCode};

use clap::Args;
use tumbletide_assets::Assets;
use tumbletide_base::{
    files::{Faults, Name, Output},
    seed::Seed,
};
use tumbletide_tables::{Odds, Probability, Prompt, Tables, Told, parse_input};

use super::{Failure, flags::OutputFlags, remark, warn};

/// Roll text from random tables, one result to a line
#[derive(Args)]
#[command(after_help = "Example: tumbletide roll '[Island name]' --set zone=swamp --count 5")]
pub(super) struct Roll {
    /// Text with brackets in it, as in '[d4] [Gem; plural]'
    prompt: String,
    /// A text file of tables, or a CSV file [default: the game's own tables]
    #[arg(long, value_name = "FILE")]
    tables: Vec<PathBuf>,
    /// A 64-bit number or any word [default: drawn from the system]
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// How many results, from the seed upwards [default: 1]
    #[arg(long, value_name = "N")]
    count: Option<u64>,
    /// Gives $NAME a value
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_input)]
    set: Vec<(Name, String)>,
    /// No result twice
    #[arg(long)]
    unique: bool,
    /// Print every outcome with its probability. If there are too many, --count gives a sample.
    #[arg(long, conflicts_with_all = ["unique", "trace"])]
    odds: bool,
    /// Show how each result was rolled, on standard error
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    output: OutputFlags,
}

#[derive(Debug, thiserror::Error)]
#[error("there are too many outcomes to list; add `--count 100000` to estimate them from a sample")]
struct TooManyOutcomes;

impl Roll {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let tables = if self.tables.is_empty() {
            Assets::built_in().tables()?
        } else {
            Tables::read(&self.tables)?
        };
        tables.warnings().iter().for_each(warn);
        let prompt = tables.prompt_with(&self.prompt, self.set.iter().cloned().collect())?;
        if !self.prompt.contains('[') && tables.has(&self.prompt) {
            warn(format_args!(
                "this prompt is only text; to roll the table, write '[{}]'",
                self.prompt
            ));
        }
        prompt.idle_inputs().iter().for_each(warn);
        let output = self.output.output();
        output.check()?;
        if self.odds {
            self.write_odds(&prompt, &output)?;
        } else {
            self.write_results(&prompt, &output)?;
        }
        Ok(ExitCode::SUCCESS)
    }

    /// One that was drawn is told, since the results have no place for it.
    fn seed(&self) -> Seed {
        self.seed.unwrap_or_else(|| {
            let seed = Seed::from_system();
            remark(format_args!("seed {seed}"));
            seed
        })
    }

    fn write_odds(&self, prompt: &Prompt, output: &Output) -> Result<(), Failure> {
        let outcomes = if let Odds::Exact(outcomes) = prompt.odds()? {
            outcomes
        } else {
            let count = self.count.ok_or(TooManyOutcomes)?;
            warn(format_args!(
                "there are too many outcomes to list, so these are their shares of {count} rolls"
            ));
            prompt.sample(self.seed(), count)?
        };
        let cells = self.output.cells();
        Ok(output.write(|sink| {
            (outcomes.iter()).try_for_each(|outcome| {
                let probability = Probability(outcome.probability).to_string();
                cells.write_row(sink, &[&probability, &outcome.text])
            })
        })?)
    }

    fn write_results(&self, prompt: &Prompt, output: &Output) -> Result<(), Failure> {
        let mut run = prompt
            .run(self.seed(), self.count.unwrap_or(1))
            .traced(self.trace);
        let mut unique = if self.unique {
            run.unique()?
        } else {
            Vec::new()
        }
        .into_iter();
        let cells = self.output.cells();
        let mut fault: Option<Faults> = None;
        let written = output.write(|sink| {
            while let Some(result) = unique.next().map(Ok).or_else(|| run.next_told()) {
                // Failing the write keeps half a run from taking the place of a file.
                let Told { text, trace } = result.map_err(|found| {
                    fault = Some(found);
                    io::Error::other("a roll failed")
                })?;
                cells.write_row(sink, &[&text])?;
                if self.trace {
                    sink.flush()?;
                    remark(trace);
                }
            }
            for (table, left) in run.unplaced() {
                warn(format_args!(
                    "the run had no place for {left} of the entries of `{table}`; raise --count"
                ));
            }
            Ok(())
        });
        fault.map_or(Ok(()), Err)?;
        Ok(written?)
    }
}
