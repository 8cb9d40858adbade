use std::{fmt::Write, time::Duration};

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use super::{Options, Solution, Spec, write_svg};

const GARDEN: &str = "?\n!\n!Potted Plant\npetals 5\nodur 1\nPot -1\nSoil -0.21\n!Garden\nSoil -15\n\
    Potted Plant -7\n!Box of Pots\nPot 5\n!Bag of Soil\nSoil 12\n";
const GARDEN_ANSWER: &str =
    "Potted Plant 7, Box of Pots 2, Bag of Soil 2 / petals 35, odur 7, Pot 3, Soil 7.53";

fn solved(text: &str, options: &Options) -> Result<Solution, String> {
    let spec = Spec::parse("spec", text).map_err(|faults| faults.to_string())?;
    let first = spec.designs().next().unwrap();
    spec.solve(first, options)
        .map_err(|faults| faults.to_string())
}

fn summary(solution: &Solution) -> String {
    let lists: [Vec<_>; 2] = [solution.counts().collect(), solution.net().collect()];
    let shown = lists.map(|list| {
        list.iter()
            .map(|(name, number)| format!("{name} {number}"))
            .collect::<Vec<_>>()
            .join(", ")
    });
    shown.join(" / ")
}

/// `lines` are split by semicolons, and follow the markers `#` and `*`.
fn spec(lines: &str) -> String {
    format!("#\n*\n{}", lines.replace("; ", "\n"))
}

fn answer(lines: &str) -> String {
    solved(&spec(lines), &Options::default())
        .map_or_else(|fault| fault, |solution| summary(&solution))
}

#[test]
fn the_garden_is_solved_exactly_however_it_is_typed() {
    for text in [
        GARDEN.to_owned(),
        GARDEN.replace("-0.21", "−0,21").replace(" 12", " +1.2e1"),
        GARDEN.replace(' ', " \t").replace('\n', "  \r\n\r\n"),
        GARDEN
            .replace('?', "\n REM")
            .replace('!', "==> ")
            .replace(" 5\n", " 5 REM five\n"),
        GARDEN.to_owned() + "!Pot\n!\nnot read\n!Sink\nSoil -1\nnot solved 0\n!Box of Pots\nPot 5",
    ] {
        assert_eq!(
            summary(&solved(&text, &Options::default()).unwrap()),
            GARDEN_ANSWER,
            "{text}"
        );
    }
}

#[test]
fn no_count_is_off_by_a_rounding() {
    for (need, each, count) in [
        ("100", "5", "20"),
        ("0.3", "0.1", "3"),
        ("2.1", "0.7", "3"),
        ("1", "0.0000001", "10000000"),
        ("100.0000000000001", "5", "21"),
        ("0.00000000001", "1000", "1"),
    ] {
        let answer = answer(&format!("*Want; x -{need}; *Part; x {each}"));
        assert!(answer.starts_with(&format!("Part {count} /")), "{answer}");
    }
    let hair = answer("*Want; x -3; *Part; x 0.9999999999999; *Speck; x 0.0000000000011");
    assert!(!hair.contains("x -"), "{hair}");
}

#[test]
fn a_loop_is_solved_if_it_gains_and_named_if_it_loses() {
    let lines = "*Ship; fuel -10; *Still; fuel 5; room -1; *Tank; room 2; fuel -4";
    assert_eq!(answer(lines), "Still 4, Tank 2 / fuel 2, room 0");
    assert_eq!(
        answer(&lines.replace("fuel -4", "fuel -10")),
        "spec:3: `Ship` has no answer: this loop uses at least as much as it makes: fuel → Still → room → Tank → fuel"
    );
}

#[test]
fn nodes_nest_to_any_depth_and_share_what_is_added() {
    assert!(
        answer(&format!(
            "*Estate; Garden -2; {}",
            GARDEN[4..].replace('!', "*")
        ))
        .starts_with("Potted Plant 14, Garden 2, Box of Pots 3, Bag of Soil 3 /")
    );
    assert_eq!(
        answer("*Want; x -4; *Crate; Box 2; *Box; x 2"),
        "Crate 1, Box 2 / x 0"
    );
    assert_eq!(
        answer("*Want; y -1; *Mirror; Box -1; z 0; *Box; y -2; z 0"),
        "Mirror 1, Box -1 / y 1"
    );
    assert_eq!(
        answer("*Want; x -10; *Bag; x 5; Stove -1; *Stove; heat 1"),
        "Bag 2, Stove 0 / x 0"
    );
    let mut deep = spec("*Well; x 1\n");
    (0..20_000).for_each(|depth| writeln!(deep, "*N{depth}\nN{} -1", depth + 1).unwrap());
    let solution = solved(&(deep + "*N20000\nx -3"), &Options::default()).unwrap();
    assert_eq!(
        (
            solution.counts().count(),
            solution.counts().next().unwrap().1.to_string()
        ),
        (20_001, "3".to_owned())
    );
}

#[test]
fn minimising_one_thing_adds_nothing_that_is_not_needed() {
    let text = spec(
        "*Want; x -10; *Big; x 10; coal -9; *Small; x 3; coal -1; *Tiny; x 0.5; coal -0.4; *Mine; coal 50",
    );
    let least = |name| summary(&solved(&text, &Options::default().minimise(name)).unwrap());
    assert_eq!(least("COAL"), "Small 3, Tiny 2, Mine 1 / x 0, coal 46.2");
    assert_eq!(least("Big"), "Small 4, Mine 1 / x 2, coal 46");
}

#[test]
fn a_fault_is_named_with_its_line_and_the_nearest_name() {
    for (lines, words) in [
        (
            "*Want; Boxx -1; *Box; x 1",
            "spec:4: `Want` has no answer: `Want` uses `Boxx`, and no node that can be added makes it; did you mean `Box`?",
        ),
        (
            "*Want; x -1; *Part; x 1; stel -1; *Mill; steel 1",
            "spec:7: `Want` has no answer: `Part` uses `stel`, and no node that can be added makes it; did you mean `steel`?",
        ),
        (
            "*Want; Kit -0.5; *Kit; y 1; z -1; *Part; y -1; z 1",
            "y → Kit → z → Part → y",
        ),
        (
            "*Want; A -1; *A; B 1; *B; A 2",
            "a node can't contain itself: A → B → A",
        ),
        ("*Want; x -1,500", "spec:4: the comma in `-1,500`"),
        (
            "*Want; x -1,5; y -1.500",
            "spec:5: line 4 has a decimal comma",
        ),
        ("*Want; x - 5", "a space inside its quantity"),
        ("*Want; x -1 500", "a space inside its quantity"),
        (
            "*Want; x nan; y",
            "spec:5: `y` needs a name and then a quantity",
        ),
        (
            "x 1; *Want; x -1",
            "spec:3: `x 1` stands before the first node",
        ),
        (
            "*Want; x -1; *Want; x -2",
            "spec:5: `Want` is also on line 3",
        ),
        ("*Want; x -1e999", "limit of 60 digits"),
        (
            "*Want; x -1e14; *Part; x 1",
            "limit of 1000000000000 of one node",
        ),
    ] {
        assert!(answer(lines).contains(words), "{}", answer(lines));
    }
    let unmarked = Spec::parse("spec", "*Want\nx -1\n*Part\nx 1")
        .unwrap_err()
        .to_string();
    assert!(
        unmarked.contains("here they are `*Want` and `x -1`"),
        "{unmarked}"
    );
}

fn warnings(lines: &str) -> String {
    let spec = Spec::parse("spec", &spec(lines)).unwrap();
    spec.warnings().map(ToString::to_string).unwrap_or_default()
}

#[test]
fn a_space_between_thousands_is_never_taken_for_the_end_of_a_name_in_silence() {
    let presses = |quantity: &str| {
        answer(&format!(
            "*Line; gear -3000; *Press; gear {quantity}; *Hand; gear 100"
        ))
    };
    for spaced in ["1 500", "1 500.5", "1 500 250"] {
        assert!(
            presses(spaced).contains("spec:6: `gear 1 500"),
            "{}",
            presses(spaced)
        );
    }
    for typeset in ["1\u{202f}500", "1\u{a0}500"] {
        assert_eq!(presses(typeset), "Press 2 / gear 0");
    }
    let decks = "*Ship; Deck 2 -900; *Yard; Deck 2 500";
    assert_eq!(
        (answer(decks), warnings(decks)),
        ("Yard 2 / Deck 2 100".to_owned(), String::new())
    );
    assert!(warnings("*Ship; x -1; *Yard; x 1; dust 1 500").contains("read as 500 of `dust 1`"));
}

#[test]
fn names_that_differ_only_in_case_are_pointed_out() {
    let twins = warnings("*Bed; Soil -9; *Bag; Soil 1; *Cart; soil 9");
    assert!(
        twins.starts_with("spec:8: `soil` is taken to differ from `Soil` on line 4"),
        "{twins}"
    );
    assert_eq!(warnings("*Bed; coin -9; *Coin; coin 1"), "");
}

#[test]
fn floating_point_proves_nothing_of_quantities_that_are_far_apart() {
    let is_proven = |lines| {
        solved(&spec(lines), &Options::default())
            .unwrap()
            .is_proven()
    };
    assert!(is_proven(
        "*Want; x -9; y -9; *Big; x 2; *Small; x 0.1; *Other; y 2"
    ));
    assert!(!is_proven(
        "*Want; x -9; y -9; *Big; x 2; *Small; x 0.0000001; *Other; y 2"
    ));
    // With one resource, exact arithmetic shows that no fewer would do.
    assert!(is_proven("*Want; x -9; *Big; x 2; *Small; x 0.0000001"));
}

#[test]
fn an_answer_is_a_spec_that_can_be_pasted_into_another() {
    let garden = solved(GARDEN, &Options::default()).unwrap().to_string();
    assert!(
        garden.contains("Soil 7.53  ? made 24, used 16.47"),
        "{garden}"
    );
    let fair = solved(
        &format!("?\n!\n!Fair\npetals -71\n{garden}"),
        &Options::default(),
    )
    .unwrap();
    assert_eq!(
        summary(&fair),
        "Garden 3 / petals 34, odur 21, Pot 9, Soil 22.59"
    );
}

#[test]
fn at_the_time_limit_the_best_answer_so_far_comes_with_its_gap() {
    let mut stream = tumbletide_base::seed::Seed::from(1).stream("hard");
    let mut text = spec("*Want\n");
    (0..40)
        .for_each(|resource| writeln!(text, "r{resource} -{}", 5000 + stream.below(999)).unwrap());
    for part in 0..120 {
        writeln!(text, "*P{part}\ncoin -{}", 500 + stream.below(99)).unwrap();
        (0..40).for_each(|resource| writeln!(text, "r{resource} {}", stream.below(400)).unwrap());
    }
    text += "*Mint\ncoin 1000000";
    // A busy machine may need longer to find any answer. No machine could prove one the best here.
    let mut tries = (0..6).map(|power| {
        Options::default()
            .minimise("coin")
            .time_limit(Duration::from_millis(200 << power))
    });
    let solution = tries
        .find_map(|options| solved(&text, &options).ok())
        .unwrap();
    assert!(!solution.is_proven() && solution.gap() > 0.0 && solution.gap() < 1.0);
    assert!(
        solution
            .to_string()
            .contains("not proven: the least may be as low as")
    );
    assert!(solution.net().all(|(_, net)| net.to_f64() >= 0.0));
}

#[test]
fn names_stay_text_in_the_drawing_and_in_json() {
    let name = "<script>\"a\" & \\b";
    let solution = solved(
        &spec(&format!("*{name}; x\u{1} -3; *{name}s; x\u{1} 2")),
        &Options::default(),
    )
    .unwrap();
    let (mut svg, mut json) = (Vec::new(), Vec::new());
    solution.write_json(&mut json).unwrap();
    write_svg(&[solution], &mut svg).unwrap();
    let svg = String::from_utf8(svg).unwrap();
    let drawing = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<_> = drawing
        .descendants()
        .filter_map(|node| node.text())
        .collect();
    assert!(
        texts.contains(&name) && texts.contains(&&*format!("2 × {name}s: 4")),
        "{texts:?}"
    );
    assert_eq!(
        drawing
            .descendants()
            .filter(|node| node.has_tag_name("path"))
            .count(),
        3
    );
    let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
    assert_eq!(json["counts"][format!("{name}s")], 2);
}

/// Brute force tries up to this many of each part.
const MOST_TRIED: i64 = 9;

/// Quantities are in tenths. The cost is the use of the first resource, if any, and then the count.
fn cost(
    needs: &[i64],
    parts: &[Vec<i64>],
    counts: &[i64],
    minimises_use: bool,
) -> Option<(i64, i64)> {
    let total = |of: &dyn Fn(&[i64]) -> i64| {
        parts
            .iter()
            .zip(counts)
            .map(|(part, count)| of(part) * count)
            .sum::<i64>()
    };
    let used = total(&|part| (-part[0]).max(0)) * i64::from(minimises_use);
    (needs.iter().enumerate())
        .all(|(resource, &need)| total(&|part| part[resource]) >= need)
        .then(|| (used, counts.iter().sum()))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_answer_that_brute_force_finds_is_better(
        needs in vec(1..60_i64, 3),
        parts in vec(vec(prop_oneof![Just(0), -20..0_i64, 1..45_i64], 3), 1..5),
        minimises_use: bool,
    ) {
        let mut text = spec("*Want\n");
        let lines = |quantities: &[i64], sign| -> String {
            let line = |(resource, &tenths): (usize, &i64)| format!("r{resource} {}\n", (sign * tenths) as f64 / 10.0);
            quantities.iter().enumerate().map(line).collect()
        };
        text += &lines(&needs, -1);
        for (index, part) in parts.iter().enumerate() {
            write!(text, "*{index}\nnot solved 0\n{}", lines(part, 1)).unwrap();
        }
        let tries = (0..(MOST_TRIED + 1).pow(parts.len() as u32)).map(|code| {
            (0..parts.len() as u32).map(|place| code / (MOST_TRIED + 1).pow(place) % (MOST_TRIED + 1)).collect::<Vec<_>>()
        });
        let best = tries.filter_map(|counts| cost(&needs, &parts, &counts, minimises_use)).min();
        let options = if minimises_use { Options::default().minimise("r0") } else { Options::default() };
        match solved(&text, &options) {
            Ok(solution) => {
                let mut counts = vec![0; parts.len()];
                for (name, count) in solution.counts() {
                    counts[name.parse::<usize>().unwrap()] = count.to_f64() as i64;
                }
                let ours = cost(&needs, &parts, &counts, minimises_use);
                prop_assert!(ours.is_some() && solution.is_proven());
                prop_assert!(best.is_none() || ours <= best, "{text}");
                prop_assert!(ours == best || counts.iter().any(|&count| count > MOST_TRIED));
            }
            Err(fault) => prop_assert!(best.is_none() && fault.contains("has no answer"), "{fault}\n{text}"),
        }
    }
}
