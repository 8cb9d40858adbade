use std::collections::HashSet;

use super::{Tables, TextFile, assert_says, fault, tables};

const LEGENDS: &str =
    ">>Hex\nsea^3\nruin:[Legend; else dust]\n>>Legend [allocate]\ncrown\nsword^9\nring\nfake^0";

fn unique(text: &str, prompt: &str, count: u64) -> Result<Vec<String>, String> {
    let tables = tables(text);
    let results = tables.prompt(prompt).unwrap().run(5.into(), count).unique();
    let texts = results.map(|all| all.into_iter().map(|told| told.text).collect());
    texts.map_err(|faults| faults.to_string())
}

#[test]
fn a_run_covers_its_seeds_so_that_it_can_be_split() {
    let tables = tables(">>A\n[d1000000]");
    let prompt = tables.prompt("[A]").unwrap();
    let run = |seed: u64, count| prompt.run(seed.into(), count).map(Result::unwrap);
    assert!(run(3, 5).eq(run(3, 2).chain(run(5, 3))));
    assert_eq!(run(3, 5).collect::<HashSet<_>>().len(), 5);
}

#[test]
fn each_allocated_entry_is_placed_once_and_anywhere_in_the_run() {
    let tables = tables(LEGENDS);
    let prompt = tables.prompt("[Hex]").unwrap();
    let mut by_quarter = [0; 4];
    for seed in 0..200 {
        let mut run = prompt.run((seed * 1000).into(), 100);
        let results: Vec<_> = run.by_ref().map(Result::unwrap).enumerate().collect();
        let found = results
            .iter()
            .filter(|(_, text)| text != "sea" && text != "ruin:dust");
        let mut legends: Vec<_> = found
            .inspect(|(place, _)| by_quarter[place / 25] += 1)
            .map(|found| &found.1)
            .collect();
        legends.sort();
        assert_eq!(legends, ["ruin:crown", "ruin:ring", "ruin:sword"]);
        assert_eq!(run.unplaced().count(), 0);
    }
    assert!(
        by_quarter.iter().all(|count| (110..190).contains(count)),
        "{by_quarter:?}"
    );
}

#[test]
fn a_table_is_reached_through_the_cell_of_a_variables_row() {
    let main = ">>Main [start]\n[$b = [Dragon]][$b.Hoard]\n>>Legend [allocate]\ncrown";
    let files = [("t.txt", main), ("d.csv", "Dragon,Hoard\nred,[Legend]")];
    let files = files.map(|(name, text)| TextFile::decode(name, text.into()).unwrap());
    let tables = Tables::of_files(&files).unwrap();
    assert!(tables.lint().faults.is_empty());
    let hoard = tables.prompt("[Main]").unwrap().roll(0.into());
    assert_eq!(hoard.unwrap(), "crown");
}

#[test]
fn a_run_with_too_few_places_says_what_is_left() {
    let tables = tables(LEGENDS);
    let prompt = tables.prompt("[Legend]").unwrap();
    let mut run = prompt.run(0.into(), 2);
    assert!(run.by_ref().all(|text| !text.unwrap().is_empty()));
    assert_eq!(run.unplaced().collect::<Vec<_>>(), [("Legend", 1)]);
    assert_says(
        &prompt.odds().unwrap_err().to_string(),
        "`Legend` is allocated",
    );
}

#[test]
fn unique_draws_find_every_result_however_rare() {
    let text = ">>A\ncommon^1000000000000\nrare\nrare\n[d3]^0.001\nnever^0";
    let mut all = unique(text, "[A]", 5).unwrap();
    all.sort();
    assert_eq!(all, ["1", "2", "3", "common", "rare"]);
    assert_eq!(
        unique(text, "[d3000]", 3000)
            .unwrap()
            .into_iter()
            .collect::<HashSet<_>>()
            .len(),
        3000
    );
    assert_eq!(
        unique(text, "[A; times 5; unique; join -]", 1).unwrap()[0].len(),
        17
    );
    assert_eq!(unique(LEGENDS, "[Legend]", 3).unwrap().len(), 3);
    let padded = unique(text, "[a^100000|; times 5; unique]", 1);
    assert_eq!(padded.unwrap(), ["a"]);
}

#[test]
fn more_unique_results_than_exist_is_an_error() {
    let text = ">>A\nx\ny\nx\nz^0";
    assert_says(
        &unique(text, "[A]", 3).unwrap_err(),
        "3 unique results were asked for, and there are only 2",
    );
    assert_says(&fault(text, "[A; times 3; unique]"), "there are only 2");
    assert_says(&unique(LEGENDS, "[Legend]", 9).unwrap_err(), "no new one");
    assert_says(&unique(text, "[A]", u64::MAX).unwrap_err(), "limited to");
}

#[test]
fn a_trace_shows_each_bracket_under_its_own_and_changes_no_result() {
    let tables = tables(">>Hero\n[First] 0*[First]\n>>First\nAda [d100]");
    let prompt = tables.prompt("[Hero]").unwrap();
    let told = prompt
        .run(1.into(), 1)
        .traced(true)
        .next_told()
        .unwrap()
        .unwrap();
    assert_eq!(told.text, prompt.roll(1.into()).unwrap());
    let number = told.text.trim_start_matches("Ada ").trim();
    let story = format!(
        "[Hero] = Ada {number}   (t.txt:2)\n  [First] = Ada {number}  (t.txt:4)\n    [d100] = {number}\n  [First] = (nothing)\n"
    );
    assert_eq!(told.trace, story);
}

#[test]
fn nested_allocation_is_even_and_leaves_nothing_over() {
    const TABLES: &str = ">>Ruin [allocate]\na[Gem]\nb[Gem]\nc[Gem]\nd[Gem]\n\
        >>Tomb [allocate]\nt[d6]\nu[d6]\nv[d6]\n>>Gem [allocate]\n!";
    let tables = tables(TABLES);
    for prompt in [
        "[Ruin]",
        "[Tomb; else [Gem]]",
        "[Tomb][d6]0.5*[Gem][d6]0.5*[Gem]",
    ] {
        let (prompt, mut by_quarter) = (tables.prompt(prompt).unwrap(), [0; 4]);
        for seed in 0..800 {
            let mut run = prompt.run((seed * 1000).into(), 12);
            let results: Vec<_> = run.by_ref().map(Result::unwrap).collect();
            assert_eq!(run.unplaced().count(), 0, "{results:?}");
            by_quarter[results.iter().position(|text| text.contains('!')).unwrap() / 3] += 1;
        }
        assert!(
            by_quarter.iter().all(|count| (160..240).contains(count)),
            "{by_quarter:?}"
        );
    }
}

#[test]
fn a_table_that_nests_in_itself_places_every_entry() {
    let tables = tables(">>A [allocate]\nx\ny\nz");
    let prompt = tables.prompt("[A; else [A]]").unwrap();
    for seed in 0..200 {
        let placed: String = prompt
            .run((seed * 100).into(), 10)
            .map(Result::unwrap)
            .collect();
        assert_eq!(placed.len(), 3);
    }
}
