//! `tumbletide completions`

use std::process::ExitCode;

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Arguments, Failure, flags::OutputFlags};

/// Write a script that completes commands, flags and names in a shell
#[derive(Args)]
#[command(after_help = "Example: source <(tumbletide completions bash)")]
pub(super) struct Completions {
    #[arg(ignore_case = true)]
    shell: Shell,
    #[command(flatten)]
    output: OutputFlags,
}

impl Completions {
    pub fn run(self) -> Result<ExitCode, Failure> {
        // Written to memory first, since the generator panics at a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut Arguments::command(),
            "tumbletide",
            &mut script,
        );
        self.output.output().write(|sink| sink.write_all(&script))?;
        Ok(ExitCode::SUCCESS)
    }
}
