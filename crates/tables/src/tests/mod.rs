//! Tables, tried through their text.

mod files;
mod limits;
mod odds;
mod printed;
mod runs;
mod syntax;

use tumbletide_base::files::TextFile;

use super::{Odds, Probability, Prompt, Tables};

const BEASTS: &str = "Name,Biome,Level,Hit Points\n\
    toad,\"swamp, jungle\",1,[d2]\nwolf,glacier,3,9\neel^2,Swamp,2.5,\n";

/// The tables of `text`, together with those of `beasts.csv`.
fn tables(text: &str) -> Tables {
    let file = |(name, text): (&str, &str)| TextFile::decode(name, text.into()).unwrap();
    Tables::of_files(&[("t.txt", text), ("beasts.csv", BEASTS)].map(file)).unwrap()
}

/// As in "0.75 Carnelian; 0.25 Jet".
fn listed(prompt: &Prompt) -> String {
    let Odds::Exact(outcomes) = prompt.odds().unwrap() else {
        return "too many".to_owned();
    };
    let shown = outcomes
        .iter()
        .map(|outcome| format!("{} {}", Probability(outcome.probability), outcome.text));
    shown.collect::<Vec<_>>().join("; ")
}

fn odds(text: &str, prompt: &str) -> String {
    listed(&tables(text).prompt(prompt).unwrap())
}

/// The fault of the prompt, or else of one of its first rolls.
fn fault(text: &str, prompt: &str) -> String {
    let tables = tables(text);
    let results = |prompt: Prompt| prompt.run(0.into(), 50).collect::<Result<Vec<_>, _>>();
    tables
        .prompt(prompt)
        .and_then(results)
        .unwrap_err()
        .to_string()
}

#[track_caller]
fn assert_says(message: &str, words: &str) {
    assert!(message.contains(words), "{message}");
}
