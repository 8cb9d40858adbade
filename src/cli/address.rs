//! In a browser, the page's address is the command line.

use std::{path::PathBuf, process::ExitCode};

use clap::Parser;
use tumbletide_base::{files::users_folder, seed::Seed};
use tumbletide_island::Content;
use tumbletide_rules::voyage::Slot;

use super::{Failure, dungeon::Descend, play, studio::Studio};
use crate::link::{Link, Mode};

/// Only these are built into the page.
#[derive(Parser)]
enum Command {
    Play(play::Play),
    Dungeon(Descend),
    Studio(Studio),
}

pub(super) fn open(query: &str) -> Result<ExitCode, Failure> {
    let link = Link::parse(query)?;
    let Some(words) = command_line(&link, users_folder().unwrap_or_default()) else {
        return play::title_menu();
    };
    // The usage that follows the first lines is of no use in a browser.
    let first_lines = |error: clap::Error| {
        let text = error.to_string();
        text.trim_start_matches("error: ")
            .split("\n\n")
            .next()
            .unwrap_or_default()
            .to_owned()
    };
    match Command::try_parse_from(words).map_err(first_lines)? {
        Command::Play(play) => play.run(),
        Command::Dungeon(dungeon) => dungeon.run(),
        Command::Studio(studio) => studio.run(),
    }
}

fn command_line(link: &Link, saves: PathBuf) -> Option<Vec<String>> {
    let (verb, flags) = match link.mode? {
        Mode::Island => ("play", link.flags().collect()),
        Mode::Voyage => ("play", voyage_flags(link, saves)),
        Mode::Dungeon => ("dungeon", link.flags().collect()),
        Mode::Studio => ("studio", link.flags().collect()),
    };
    Some([vec!["tumbletide".to_owned(), verb.to_owned()], flags].concat())
}

/// A reload goes on with its voyage. A link to another voyage gets a save of its own, so that it never
/// takes the place of the player's.
fn voyage_flags(link: &Link, saves: PathBuf) -> Vec<String> {
    let mut slot = Slot::at(saves.join("voyage.json"));
    if let Some(Ok(seed)) = link.get("seed").map(str::parse::<Seed>) {
        let own = Slot::at(saves.join(format!("voyage-{seed}.json")));
        let usual = slot.load(&Content::built_in());
        let is_usual = usual.is_ok_and(|it| it.voyage.chart.seed == seed);
        if !is_usual && (slot.is_used() || own.is_used()) {
            slot = own;
        }
    }
    let (start, flags): (_, Vec<_>) = if slot.is_used() {
        (
            "--continue",
            link.flags()
                .filter(|it| it.starts_with("--quality"))
                .collect(),
        )
    } else {
        ("--voyage", link.flags().collect())
    };
    [
        vec![
            start.to_owned(),
            format!("--save={}", slot.path().display()),
        ],
        flags,
    ]
    .concat()
}

#[cfg(test)]
mod tests {
    use tumbletide_island::{Config, Recipe};
    use tumbletide_rules::voyage::{Outset, Voyage};

    use super::*;

    #[test]
    fn a_reload_continues_and_another_voyages_link_leaves_the_players_save_alone() {
        let folder = tempfile::tempdir().unwrap();
        let opens = |query: &str| {
            let words = command_line(&Link::parse(query).unwrap(), folder.path().into()).unwrap();
            assert!(Command::try_parse_from(&words).is_ok());
            let file = std::path::Path::new(&words[3]).file_name().unwrap();
            format!("{} {}", words[2], file.display())
        };
        assert_eq!(opens("mode=voyage&seed=7&sea=calm"), "--voyage voyage.json");
        let voyage = Voyage::begin(7.into(), Outset::default(), Content::built_in()).unwrap();
        let save = Slot::at(folder.path().join("voyage.json")).claim().unwrap();
        save.write(&voyage).unwrap();
        assert_eq!(
            opens("mode=voyage&seed=7&sea=calm"),
            "--continue voyage.json"
        );
        assert_eq!(opens("mode=voyage"), "--continue voyage.json");
        assert_eq!(opens("mode=voyage&seed=8"), "--voyage voyage-8.json");
    }

    #[test]
    fn a_sketched_islands_link_gives_its_config() {
        #[derive(Parser)]
        struct Flags {
            #[command(flatten)]
            island: crate::cli::flags::IslandFlags,
        }
        let text =
            "seed = 7\nzone = 'swamp'\nruggedness = 0.5\n[sketch]\ndock = [0, 0]\nland = [[1, -1]]";
        let config: Config = Recipe::from_toml(text, &bevy::prelude::default())
            .unwrap()
            .config;
        let link = Link::parse(&Link::to_island(&config).query()).unwrap();
        let flags = Flags::parse_from([String::new()].into_iter().chain(link.flags()));
        assert_eq!(
            flags.island.recipe(Content::built_in()).unwrap().config,
            config
        );
    }
}
