//! Tries the examples of the two formats' references.
//!
//! A block fenced as `text NAME` is a file. One fenced as `console` holds commands and their
//! output. A row of a table whose first and last cells are code is a prompt, and one of its
//! outcomes.

use std::{fs, path::Path};

use crate::{Desk, Run};

fn page(name: &str) -> String {
    fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("docs")
            .join(name),
    )
    .unwrap()
}

/// Gives how many commands were run.
fn try_blocks(desk: &Desk, page: &str) -> usize {
    let mut commands = 0;
    for block in page.split("```").skip(1).step_by(2) {
        let (fence, body) = block.split_once('\n').unwrap();
        if let Some(name) = fence.strip_prefix("text ") {
            desk.write(name, body);
            continue;
        }
        for example in body.split("$ tumbletide ").skip(1) {
            let (line, shown) = example.split_once('\n').unwrap();
            let mut command = desk.command("");
            for (place, piece) in line.split('\'').enumerate() {
                match place % 2 {
                    0 => command.args(piece.split_whitespace()),
                    _ => command.arg(piece),
                };
            }
            let run = Run::of(&mut command);
            assert_eq!(
                (run.output + &run.errors).trim_end(),
                shown.trim_end(),
                "{line}"
            );
            commands += 1;
        }
    }
    commands
}

#[test]
fn every_example_of_tables_gives_what_the_reference_says() {
    let (desk, page) = (Desk::new(), page("tables.md"));
    assert!(try_blocks(&desk, &page) >= 3);
    let rows = page
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.strip_suffix("` |"));
    let examples: Vec<_> = rows.map(|row| row.replace(r"\|", "|")).collect();
    assert!(examples.len() >= 20);
    for example in examples {
        let (prompt, outcome) = (
            example.split('`').next().unwrap(),
            example.rsplit('`').next().unwrap(),
        );
        let odds = Run::of(desk.command("roll --tables loot.txt --odds").arg(prompt)).succeeds();
        assert!(
            odds.contains(&format!("\t{outcome}\n")),
            "{prompt} gives\n{odds}"
        );
    }
}

#[test]
fn every_example_of_balance_gives_what_the_reference_says() {
    assert!(try_blocks(&Desk::new(), &page("balance.md")) >= 3);
}
