//! The command line. Each subcommand has a file, which only parses, calls and prints.

#[cfg(feature = "window")]
mod address;
mod balance;
mod chart;
mod check;
mod choice;
mod completions;
mod dungeon;
mod flags;
mod island;
mod play;
mod proving;
mod render;
mod roll;
mod running;
mod schema;
mod simulate;
mod solution;
mod studio;
mod survey;
mod tune;
mod voyage;

use std::{
    error::Error,
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use clap::{Parser, Subcommand};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Whatever stops a command. It is printed, and the exit status is 1.
type Failure = Box<dyn Error>;

/// Play generated islands and a tumbling dungeon. With no command, opens the title menu.
#[derive(Parser)]
#[command(
    version,
    after_help = "Example: tumbletide dungeon\nEach command's --help has one of its own."
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    Dungeon(dungeon::Descend),
    Studio(studio::Studio),
    Island(island::Island),
    Survey(survey::Survey),
    Tune(tune::Tune),
    Chart(chart::Plot),
    Render(render::Render),
    Simulate(simulate::Simulate),
    Roll(roll::Roll),
    Balance(balance::Balance),
    Check(check::Check),
    Schema(schema::Describe),
    Completions(completions::Completions),
}

/// Runs the `tumbletide` command with this process's arguments.
#[must_use]
pub fn run() -> ExitCode {
    #[cfg(feature = "window")]
    if crate::page::IS_IN_PAGE {
        return address::open(&crate::page::query()).unwrap_or_else(|failure| {
            crate::page::fail(&failure.to_string());
            ExitCode::FAILURE
        });
    }
    let result = match Arguments::parse().command {
        None => play::title_menu(),
        Some(Command::Play(play)) => play.run(),
        Some(Command::Dungeon(dungeon)) => dungeon.run(),
        Some(Command::Studio(studio)) => studio.run(),
        Some(Command::Island(island)) => island.run(),
        Some(Command::Survey(survey)) => survey.run(),
        Some(Command::Tune(tune)) => tune.run(),
        Some(Command::Chart(chart)) => chart.run(),
        Some(Command::Render(render)) => render.run(),
        Some(Command::Simulate(simulate)) => simulate.run(),
        Some(Command::Roll(roll)) => roll.run(),
        Some(Command::Balance(balance)) => balance.run(),
        Some(Command::Check(check)) => check.run(),
        Some(Command::Schema(schema)) => schema.run(),
        Some(Command::Completions(completions)) => completions.run(),
    };
    result.unwrap_or_else(|failure| {
        if let Some(misuse) = failure.downcast_ref::<clap::Error>() {
            misuse.exit();
        }
        complain(&*failure);
        ExitCode::FAILURE
    })
}

/// A bar on standard error, if that is a terminal. `words` is a template for what follows it.
fn progress(length: u64, words: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {words}"));
    ProgressBar::new(length)
        .with_style(style.expect("the templates are ours"))
        .with_finish(ProgressFinish::AndClear)
}

fn complain(failure: &dyn Error) {
    say("error: ", failure);
}

fn warn(warning: impl Display) {
    say("warning: ", warning);
}

fn remark(text: impl Display) {
    say("", text);
}

fn say(label: &str, text: impl Display) {
    for line in text.to_string().lines() {
        // Text from a file must not be able to steer the terminal.
        let line: String = line
            .chars()
            .map(|mark| if mark.is_control() { '\u{fffd}' } else { mark })
            .collect();
        // If even standard error is closed, there is nobody left to tell.
        let _ = writeln!(io::stderr(), "{label}{line}");
    }
}
