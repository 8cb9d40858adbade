//! `tumbletide balance`

use std::{path::PathBuf, process::ExitCode, time::Duration};

use clap::Args;
use tumbletide_balance::{Options, Spec, write_svg};
use tumbletide_base::files::Faults;

use super::{Failure, flags::OutputFlags, warn};

/// Work out how many of each part a design needs. With -o FILE.svg, draw its flows.
#[derive(Args)]
#[command(after_help = "Example: tumbletide balance examples/lighthouse.txt --minimise coin")]
pub(super) struct Balance {
    /// A file in the format of Universal Architect
    spec: PathBuf,
    /// Solve only this node [default: each whose quantities are all negative]
    #[arg(long, value_name = "NAME")]
    node: Option<String>,
    /// Use the least of this node or resource [default: add the fewest nodes]
    #[arg(long, alias = "minimize", value_name = "NAME")]
    minimise: Option<String>,
    /// For each node. After it, the best answer so far is given.
    #[arg(long, value_name = "SECONDS", default_value_t = Options::USUAL_TIME_LIMIT.as_secs_f64(), value_parser = span)]
    time_limit: f64,
    /// Write a line of JSON for each node
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: OutputFlags<true>,
}

#[derive(Debug, thiserror::Error)]
#[error("--json can't be written to an SVG file")]
struct JsonAsPicture;

impl Balance {
    pub fn run(self) -> Result<ExitCode, Failure> {
        if self.json && self.output.is_svg() {
            return Err(JsonAsPicture.into());
        }
        let spec = Spec::read(&self.spec)?;
        spec.warnings().iter().for_each(warn);
        let mut options = Options::default().time_limit(Duration::from_secs_f64(self.time_limit));
        if let Some(name) = &self.minimise {
            options = options.minimise(name);
        }
        let names = match &self.node {
            Some(name) => vec![name.as_str()],
            None => spec.designs_for(&options)?,
        };
        let output = self.output.output();
        output.check()?;

        let mut faults = Faults::default();
        let solve = |name| faults.absorb(spec.solve(name, &options));
        let solutions: Vec<_> = names.into_iter().filter_map(solve).collect();
        for solution in solutions.iter().filter(|solution| !solution.is_proven()) {
            warn(format_args!(
                "`{}`, {}",
                solution.node(),
                solution.verdict()
            ));
        }
        if faults.is_empty() {
            warn(spec.likely_slips());
        }
        // A part of the answers must not take the place of a file that has them all.
        if faults.is_empty() || !self.output.is_file() {
            output.write(|sink| {
                if self.output.is_svg() {
                    write_svg(&solutions, sink)
                } else if self.json {
                    solutions
                        .iter()
                        .try_for_each(|solution| solution.write_json(sink))
                } else {
                    solutions
                        .iter()
                        .try_for_each(|solution| writeln!(sink, "{solution}"))
                }
            })?;
        }
        Ok(faults.or(ExitCode::SUCCESS)?)
    }
}

fn span(text: &str) -> Result<f64, &'static str> {
    let longest = Options::LONGEST_TIME_LIMIT.as_secs_f64();
    let seconds = text
        .parse()
        .ok()
        .filter(|&seconds| seconds > 0.0 && seconds <= longest);
    seconds.ok_or("give a number of seconds above 0, and at most 86400")
}
