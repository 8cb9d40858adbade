use std::fmt::Write;

use super::{assert_says, fault, odds, tables};

/// A chain of tables, in which each rolls the next `times` times.
fn ladder(rungs: usize, times: usize) -> String {
    let mut text = String::new();
    for rung in 0..rungs {
        writeln!(
            text,
            ">>T{rung}\n{}",
            format!("[T{}]", rung + 1).repeat(times)
        )
        .unwrap();
    }
    text + &format!(">>T{rungs}\n")
}

#[test]
fn tables_nest_thousands_deep_on_a_small_stack() {
    let text = ladder(9000, 1).replace("]\n", "; lower]\n") + "End";
    assert_eq!(
        tables(&text)
            .prompt("[T0]")
            .unwrap()
            .roll(0.into())
            .unwrap(),
        "end"
    );
    assert_eq!(odds(&text, "[T0]"), "1 end");
}

#[test]
fn a_runaway_stops_at_a_limit_and_shows_its_chain() {
    let deep = fault(">>A\n[B][B]^9\nx\n>>B\n[A]", "[A]");
    assert_says(&deep, "deeper than the limit of 10000");
    assert_says(&deep, "(rolling A → B → A → ");
    assert_says(
        &fault(&(ladder(40, 2) + "a long line of text"), "[T0]"),
        "limit of 1 MiB (rolling T0 → T1",
    );
    assert_says(
        &fault(&(ladder(40, 2) + "^1"), "[T0]"),
        "limit of 1000000 rolls",
    );
    assert_says(
        &fault(">>A\n[$x = [$x][$x]][if 1 = 1: [A] | end]", "[$x = ab][A]"),
        "limit of 1 MiB",
    );
    for prompt in ["[999999999999d6]", "[d6; times 999999999999]"] {
        assert_says(&fault(">>A\nx", prompt), "limit of 1000000 rolls");
    }
    assert_says(&fault(">>A\nx", "[d99999999999999999999]"), "10^18");
    assert_says(
        &fault(
            ">>A\nx",
            &format!("{}A{}", "[".repeat(5000), "]".repeat(5000)),
        ),
        "limit of 32",
    );
}

#[test]
fn prose_that_looks_like_steps_is_read_once_at_each_depth() {
    let nested = "[a|b^0; else ".repeat(31) + &"; z^0]".repeat(31);
    assert_eq!(odds(">>A\nx", &nested), "1 a");
}

#[test]
fn a_huge_weight_is_only_a_number() {
    assert_eq!(
        odds(
            ">>A\nx^3000000000000000000000000\ny^1000000000000000000000000",
            "[A]"
        ),
        "0.75 x; 0.25 y"
    );
    assert_says(
        &fault(&format!(">>A\nx^{}", "9".repeat(400)), "[A]"),
        "10^100",
    );
}

fn lint(text: &str) -> [String; 2] {
    let findings = tables(text).lint();
    [findings.faults, findings.warnings].map(|faults| faults.to_string())
}

#[test]
fn lint_finds_every_fault_at_once() {
    let text = ">>Main [start]\n[Lop] [Loop] [Nil] [a^0|b^0]\nfine\n>>Loop\n[Back]\n[[Loop]|[Back]]\nout^0\n>>Back\nx [Loop]\n>>Nil\nx^0\n>>Lost\nx";
    let [faults, _] = lint(text);
    for words in [
        "t.txt:2: unknown table `Lop`; the nearest is `Loop`",
        "t.txt:2: the weights of `a^0|b^0` add to nothing",
        "t.txt:10: the weights of `Nil` add to nothing",
        "t.txt:4: this loop can never end: Loop → Back → Loop",
        "t.txt:12: `Lost` is unreachable",
    ] {
        assert_says(&faults, words);
    }
    assert_eq!(faults.lines().count(), 5);
}

#[test]
fn lint_passes_what_can_end_and_what_a_computed_name_can_reach() {
    let text = ">>[$zone = swamp]\n>>Main [start]\n[[$zone] foe] 0.5*[Main]\n>>Swamp foe\n[toad|[Swamp foe]]";
    assert_eq!(lint(text), ["", ""]);
}

#[test]
fn with_no_start_marked_an_unreachable_table_is_only_a_warning() {
    let [faults, warnings] = lint(">>Main\n[A] [$who]\n[Dead]^0\n>>A\nx^-1\n>>Lost\nx\n>>Dead\nx");
    assert_eq!(faults, "");
    for words in [
        "`Lost` is unreachable",
        "`Dead` is unreachable",
        "nothing sets `$who`",
        "can't be negative",
    ] {
        assert_says(&warnings, words);
    }
}

#[test]
fn lint_sees_through_constant_steps_and_weights() {
    let [faults, _] = lint(
        ">>S\n[R] [W] [W; where x = 1] [Name; where bimoe = x]\n>>R\n[R; times 2]\n>>W\nw [^0]",
    );
    for words in [
        "R → R",
        "`W` add to nothing",
        "`W` is not from a CSV file",
        "unknown column `bimoe`",
    ] {
        assert_says(&faults, words);
    }
}

#[test]
fn the_search_for_unique_results_counts_towards_the_limit() {
    let text = ">>A\n[B; times 3; unique] [A; times d1]\n>>B\nx^1000000\n[d1000][d1000]^0.001";
    assert_says(&fault(text, "[A]"), "limit of 1000000 rolls");
}

fn numbered(rows: u32, weight: impl Fn(u32) -> u32) -> super::Tables {
    let rows: Vec<_> = (1..=rows)
        .map(|id| format!("n{id}^{},{id}\n", weight(id)))
        .collect();
    super::Tables::parse("c.csv", &format!("Name,Id\n{}", rows.concat())).unwrap()
}

#[test]
fn a_filter_does_not_search_the_table_for_each_value() {
    let tables = numbered(20_000, |_| 1);
    for test in [
        "Id = $l",
        "Id <= $l",
        "Id != $l",
        "Id >= $l and Id < $l + 3",
        "Id = $l or Id > 19990",
    ] {
        // Searches would take more steps than one result may.
        let prompt = format!("[[$l = d20000][Name; where {test}]|x^0; times 5000; join -]");
        let result = tables.prompt(&prompt).unwrap().roll(0.into()).unwrap();
        assert_eq!(result.matches('n').count(), 5000, "{test}");
    }
}

#[test]
fn rows_that_are_tried_at_random_keep_their_true_odds() {
    let tables = numbered(400, |id| if id <= 100 { 3 } else { 1 });
    let prompt = tables
        .prompt("[Name; where Id <= 200 or Id > 100 and Id <= 300]")
        .unwrap();
    let mut by_hundred = [0_u32; 4];
    for name in prompt.run(0.into(), 10_000) {
        by_hundred[(name.unwrap()[1..].parse::<usize>().unwrap() - 1) / 100] += 1;
    }
    for (found, due) in by_hundred.into_iter().zip([6000, 2000, 2000, 0]) {
        assert!(found.abs_diff(due) <= due / 15, "{by_hundred:?}");
    }
}
