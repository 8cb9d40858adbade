use std::collections::HashMap;

use proptest::{prelude::*, test_runner::RngSeed};

use super::{Odds, Prompt, odds, tables};

const HOARD: &str = ">>Hoard\n[Gem; times d2; unique]^2\n[2d4*5] coins\n[Hoard]^1.5\n\
    [$b = [Name; where biome = $zone]][$b; a] of [$b.hit points] 0.33*[Gem]\n\
    >>Gem\nCarnelian^30\nJet [^if $zone = swamp: 2 | 1]\n[pale|dark^0.1] Opal^0.5\nGlass^0";

/// Each count must lie within five standard deviations, and three rolls, of what its odds give.
fn assert_rolls_agree(prompt: &Prompt, rolls: u64) {
    let Odds::Exact(outcomes) = prompt.odds().unwrap() else {
        return;
    };
    let mut counts = HashMap::<_, f64>::new();
    for result in prompt.run(1.into(), rolls) {
        *counts.entry(result.unwrap()).or_default() += 1.0;
    }
    let total: f64 = outcomes.iter().map(|outcome| outcome.probability).sum();
    assert!((total - 1.0).abs() < 1e-9, "{total}");
    for outcome in outcomes {
        let (count, expected) = (
            counts.remove(&outcome.text).unwrap_or(0.0),
            outcome.probability * rolls as f64,
        );
        let deviation = (expected * (1.0 - outcome.probability).max(0.0)).sqrt();
        assert!(
            (count - expected).abs() <= 5.0 * deviation + 3.0,
            "{outcome:?} came {count} times"
        );
    }
    assert!(counts.is_empty(), "rolled, but not in the odds: {counts:?}");
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn the_odds_agree_with_a_million_rolls() {
    let tables = tables(HOARD);
    let prompt = tables.prompt("[Hoard]").unwrap().with("zone", "swamp");
    assert!(matches!(prompt.odds().unwrap(), Odds::Exact(outcomes) if outcomes.len() > 30));
    assert_rolls_agree(&prompt, 1_000_000);
}

#[test]
fn a_table_that_rolls_again_has_exact_odds() {
    assert_eq!(odds(">>A\n[A]^96\nx^3\ny", "[A]"), "0.75 x; 0.25 y");
    assert_eq!(
        odds(">>A\n[B]\na\n>>B\n[A]\nb", "[A]"),
        "0.666666666667 a; 0.333333333333 b"
    );
}

#[test]
fn many_ways_to_few_outcomes_are_no_trouble() {
    let sum = odds(">>A\nx", "[d6+d6+d6+d6+d6+d6+d6+d6+d6+d6+d6+d6]");
    assert_eq!(sum, odds(">>A\nx", "[12d6]"));
    assert!(sum.ends_with("0.000000000459393657998 72"), "{sum}");
}

#[test]
fn endless_or_vast_outcomes_are_too_many() {
    for prompt in ["[A]", "[d1000000000]", "[d1000] [d1000]", "[10000d20]"] {
        assert_eq!(odds(">>A\nx[A]\ny", prompt), "too many", "{prompt}");
    }
}

fn any_text() -> impl Strategy<Value = String> {
    let leaves = ["a", "b", "[d3]", "[Gem]", "[$v]", "[Name]", "[1-2]"];
    let leaf = prop::sample::select(leaves.to_vec()).prop_map(str::to_owned);
    leaf.prop_recursive(3, 8, 2, |inner| {
        (inner.clone(), inner, 0..7).prop_map(|(a, b, shape)| match shape {
            0 => format!("{a} {b}"),
            1 => format!("[{a}^3|{b}]"),
            2 => format!("0.3*[{a}|{b}]"),
            3 => format!("[$v = x{a}]{b}"),
            4 => format!("[if {a} = a or d2 = 1: {b} | c]"),
            5 => format!("[{a}!^9|{b}?; times 2; unique]"),
            _ => format!("[{a}|{b} [^if $v = v: 4 | 0.5]; times d2]"),
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_odds_of_any_prompt_agree_with_its_rolls(text in any_text()) {
        let tables = tables(HOARD);
        assert_rolls_agree(&tables.prompt(&text).unwrap().with("v", "v"), 3000);
    }
}
