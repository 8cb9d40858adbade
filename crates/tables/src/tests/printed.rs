//! Tables as books print them and spreadsheets keep them.

use std::fmt::Write;

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use super::{Odds, Tables, assert_says, listed, odds};

/// The odds of `[Met]` or the fault, and any warnings.
fn read(name: &str, text: &str) -> (String, String) {
    let read = Tables::parse(name, text).and_then(|tables| {
        let warnings = tables.warnings().map(ToString::to_string);
        Ok((
            listed(&tables.prompt("[Met]")?),
            warnings.unwrap_or_default(),
        ))
    });
    read.unwrap_or_else(|faults| (faults.to_string(), String::new()))
}

fn kind_of(text: &str) -> &'static str {
    if text.contains(">>") {
        "t.txt"
    } else {
        "t.csv"
    }
}

#[track_caller]
fn assert_plain(text: &str, right: &str) {
    assert_eq!(
        read(kind_of(text), text),
        (right.to_owned(), String::new()),
        "{text}"
    );
}

#[track_caller]
fn assert_warned(text: &str, right: &str, warning: &str) {
    let (odds, warnings) = read(kind_of(text), text);
    assert_eq!(odds, right, "{text}");
    assert_says(&warnings, warning);
}

#[test]
fn a_die_gives_its_true_odds_however_its_ranges_are_written() {
    for text in [
        "d100,Met\n01-70,a\n71-95,b\n96-00,c",
        "D%;Met\n1 – 70;a\n71—95;b\n96 to 100;c",
        "d00,Met\n00-69,a\n70-94,b\n95-99,c",
        "Met,Roll (1d20)\na,14 or less\nb,15..19\nc,20+",
        "d20 roll\tMet\n<15\ta\n15, 16, 17-19\tb\n≥20\tc",
        "Roll,Met,%\n1-14,a,70%\n15-19,b,25%\n20,c,5%",
        "%,Met\n01-70,a\n71-95,b\n96-00,c",
        "d20,Met,d20,Met\n1-14,a,20,c\n15-19,b,,",
        "d2,Mood,d20,Met\n1,x,1-14,a\n2,y,15-19,b\n,,20,c",
        ">>Met\n01-70 a\n71-95 b\n96-00 c",
        ">>Met\n1-14. a\n15-19. b\n20. c",
        ">>Met [d20]\n1-14 a\n15-19 b\n[# rare]\n20 c",
        ">>Met\nd20 Encounter\n1-14 a\n15-19 b\n20 c",
        ">>Met\n| d20 | Met |\n|---|---|\n| 1-14 | a |\n| 15-19 | b |\n| 20 | c |",
        "Met,Chance\na,70%\nb,25 %\nc,5%",
        "Probability;Met\n0,7;a\n1/4;b\n1 in 20;c",
        "Met,Chance (%)\na,70\nb,25\nc,5",
        "Met,Odds\na,14\nb,5\nc,1",
    ] {
        assert_plain(text, "0.7 a; 0.25 b; 0.05 c");
    }
    assert_plain(
        "d66,Met\n11-26,a\n31-36,b\n41-66,c",
        "0.5 c; 0.333333333333 a; 0.166666666667 b",
    );
    assert_plain("d10,Met\n1-9,a\n0,b", "0.9 a; 0.1 b");
    assert_plain(
        "d4-d4,Met\n-3 to -1,a\n0,b\n1+,c",
        "0.375 a; 0.375 c; 0.25 b",
    );
}

#[test]
fn a_gap_or_an_overlap_is_named() {
    for (text, fault) in [
        (
            "d6,Met\n1-2,a\n5-6,b",
            "t.csv:3: no row has a roll of 3 to 4 on d6",
        ),
        (
            "2d6,Met\n2-6,a\n7-11,b",
            "t.csv:3: no row has a roll of 12 on 2d6",
        ),
        (
            "d6,Met\n1-4,a\n4-6,b",
            "t.csv:3: a roll of 4 is also on line 2",
        ),
        ("d6,Met\n1-2,a\n04-Mar,b", "t.csv:3: `04-Mar` is not a roll"),
        ("d6,Met\n1-6,a\n,b", "t.csv:3: this row has no roll"),
        (
            "Met,Chance\na,9%\nb,rare",
            "t.csv:3: this row needs a chance",
        ),
        (
            ">>Met\n01-70 a\n81-00 b",
            "t.txt:3: no row has a roll of 71 to 80 on d100",
        ),
        (
            ">>Met [d6]\n1-3 a\nwrapped\n4-6 b",
            "t.txt:3: this row has no roll",
        ),
    ] {
        assert_says(&read(kind_of(text), text).0, fault);
    }
}

#[test]
fn what_may_or_may_not_be_odds_is_said_to_be_read_one_way() {
    let even = "0.5 a; 0.5 b";
    assert_warned(
        "Met,Weight\na,9\nb,1",
        even,
        "t.csv:1: the column `Weight` is read as plain",
    );
    assert_warned("Level,Met\n1-4,a\n5-6,b", even, "name it after their dice");
    assert_warned("Met,Hit chance\na,90%\nb,30%", even, "name it `Chance`");
    assert_warned("Met,Share\na,90%\nb,10%", "0.9 a; 0.1 b", "adds up to 100%");
    assert_warned(
        "Met,Chance\na,60%\nb,20%",
        "0.75 a; 0.25 b",
        "add up to 80.0%",
    );
    assert_warned(">>Met\na\nb^25%", "0.8 a; 0.2 b", "add up to 125.0%");
    assert_warned(
        "d2,Met\n1,a\n2,b\n3,c",
        even,
        "t.csv:4: d2 can't give this roll",
    );
    assert_warned("Roll,Met\n2-3,a\n4,b", "0.75 a; 0.25 b", "those of 2d2");
    assert_warned(
        ">>Met\n1-3 a\n4 b",
        "0.75 a; 0.25 b",
        "mark the table `[d4]`",
    );
    assert_warned(
        ">>Met\n1-2 a\n5-6 b",
        "0.5 1-2 a; 0.5 5-6 b",
        "no row has a roll of 3 to 4",
    );
    assert_plain("Met,Weight (lb)\na,9\nb,1", even);
}

#[test]
fn amounts_at_the_start_of_entries_stay_text() {
    for entries in [
        ["1-4 goblins", "2-8 rats", "1 ogre", "3 wolves"],
        ["1 coin", "2 coins", "3 coins", "4 coins"],
        ["d6 rats", "2 wolves", "1 ogre", "3 bats"],
        ["1066: a", "1215: b", "1415: c", "1588: d"],
    ] {
        let right = entries.map(|entry| format!("0.25 {entry}")).join("; ");
        assert_plain(&format!(">>Met\n{}", entries.join("\n")), &right);
    }
}

#[test]
fn a_fraction_or_a_percentage_is_a_weight_or_a_chance() {
    for rare in [
        "^1/4",
        " ^ 1 / 4",
        " [^1/4]",
        " [^25%]",
        " [^$n / 8]",
        " [^if $n = 2: 1/4]",
    ] {
        assert_plain(&format!(">>Met [$n = 2]\na\nb{rare}"), "0.8 a; 0.2 b");
    }
    assert_plain(">>Met\na^90%\nb^10%", "0.9 a; 0.1 b");
    assert_plain(
        ">>Met\na [^2/3]\nb [^1/3]",
        "0.666666666667 a; 0.333333333333 b",
    );
    assert_eq!(odds(">>A\nx", "1/4*[A]50%*[A]"), "0.5 x; 0.375 ; 0.125 xx");
    assert_says(&read("t.txt", ">>Met\na^1/0").0, "a weight must be");
}

#[test]
fn a_filter_takes_a_fraction_for_one_number() {
    let tables = Tables::parse("t.csv", "Met,CR\nrat,0\nwolf,1/4\nogre,4").unwrap();
    for (test, right) in [
        ("= 1/4", "1 wolf"),
        ("= 4", "1 ogre"),
        ("< 1/2", "0.5 rat; 0.5 wolf"),
    ] {
        let prompt = tables.prompt(&format!("[Met; where CR {test}]")).unwrap();
        assert_eq!(listed(&prompt), right);
    }
}

#[test]
fn no_row_is_left_out_in_silence() {
    let all = "0.25 toad; 0.25 eel; 0.25 wolf; 0.25 bear";
    assert_warned(
        "Met,\ntoad,\neel,rare\nwolf,big\nbear,",
        all,
        "column 2 has no name",
    );
    assert_warned(
        "Old list,\nMet,Note\na,x\nb,y",
        "0.5 a; 0.5 b",
        "t.csv:2: this line is taken for the header",
    );
    assert_warned(
        "Met,1\na,2\nb,3",
        "0.5 a; 0.5 b",
        "`1` looks like an entry's",
    );
    assert_plain("Old list,\n,\nMet,Note\na,x\nb,y", "0.5 a; 0.5 b");
}

#[test]
fn totals_and_fences_are_no_entries() {
    let even = "0.5 a; 0.5 b";
    assert_warned(
        "Met,Cost\na,2\nb,3\nTotal:,5",
        even,
        "t.csv:4: this row adds up",
    );
    assert_warned(
        "Met,Chance\na,50%\nb,50%\n,100%",
        even,
        "t.csv:4: this row adds up",
    );
    assert_warned(
        "Met,Minutes\na,9\nTotal,4",
        "0.5 a; 0.5 Total",
        "kept as an entry",
    );
    assert_plain("```csv\nMet,Cost\na,2\nb,3\n```\n", even);
    assert_plain("Here:\n```text\n>>Met\na\nb\n```", even);
    assert_plain(">>Met\na\nb\n```", even);
    assert_warned(
        "```\n>>Met\na\nb\n```\nEnjoy!",
        even,
        "t.txt:6: this follows a closing",
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_row_is_as_likely_as_the_dice_are_to_fall_in_it(
        count in 1..4_i64, sides in 2..13_i64, other in 2..9_i64, widths in vec(1..6_i64, 50),
    ) {
        let dice = format!("{count}d{sides}+d{other}");
        let (mut sheet, mut low, top) = (format!("{dice},Met\n"), count + 1, count * sides + other);
        for width in widths {
            if low <= top {
                writeln!(sheet, "{low}-{0},{low} {0}", top.min(low + width - 1)).unwrap();
            }
            low += width;
        }
        let tables = Tables::parse("t.csv", &sheet).unwrap();
        let outcomes = |prompt: &str| match tables.prompt(prompt).unwrap().odds().unwrap() {
            Odds::Exact(outcomes) => outcomes,
            Odds::TooMany => unreachable!(),
        };
        let throws = outcomes(&format!("[{dice}]"));
        for row in outcomes("[Met]") {
            let ends: Vec<i64> = row.text.split(' ').map(|end| end.parse().unwrap()).collect();
            let within = throws.iter().filter(|it| (ends[0]..=ends[1]).contains(&it.text.parse().unwrap()));
            prop_assert!((within.map(|it| it.probability).sum::<f64>() - row.probability).abs() < 1e-12);
        }
    }
}
