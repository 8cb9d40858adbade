use std::collections::{BTreeMap, BTreeSet};

use pathfinding::directed::bfs::bfs;
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};
use tumbletide_base::files::TextFile;

use super::*;
use crate::{Content, Difficulty, Generator, Island, Occupant, Recipe};

fn hex(label: &str) -> SeaHex {
    label.parse().unwrap()
}

fn inputs(size: &str, dm: Dm, areas: &[&str]) -> Result<Inputs, String> {
    let areas = areas.iter().map(|area| area.parse().unwrap()).collect();
    Inputs::new(size.parse().unwrap(), dm, areas).map_err(|error| error.to_string())
}

fn chart(seed: u64, size: &str, dm: Dm) -> Chart {
    Chart::generate(
        seed.into(),
        inputs(size, dm, &[]).unwrap(),
        &Content::built_in(),
    )
    .unwrap()
}

fn read(record: &Value) -> Result<Chart, String> {
    let file = TextFile::decode("sea.json", record.to_string().into()).unwrap();
    Chart::read(&file).map_err(|faults| faults.to_string())
}

#[test]
fn even_columns_sit_lower() {
    let distances = ["0201", "0202", "0810"].map(|other| hex("0101").distance(hex(other)));
    assert_eq!(distances, [1, 2, 13]);
    let size = Size::SHEET;
    assert!((size.whole().hexes()).all(|hex| size.hex_at(hex.middle() + 0.3) == Some(hex)));
    assert_eq!(size.hex_at([-1.0, 0.0].into()), None);
}

/// The chance of each harbour, and then of each value of each trait, worked out from the rules with
/// none of the generator's code.
fn exact_odds() -> [[f64; 21]; 8] {
    let two_dice = || (2..=12).map(|pips: i32| (pips, f64::from(6 - (pips - 7).abs()) / 36.0));
    let listed = |value: i32, ranges: &[(i32, i32, i32)]| {
        let found = ranges
            .iter()
            .find(|(low, high, _)| (*low..=*high).contains(&value));
        found.map_or(0, |range| range.2)
    };
    let mut odds = [[0.0; 21]; 8];
    // Technology takes a DM from each of three groups that are thrown apart.
    let mut dms = [(); 3].map(|()| BTreeMap::<i32, f64>::new());
    for (pips, chance) in two_dice() {
        let harbour = [0, 0, 0, 1, 1, 2, 2, 3, 4, 4, 5][pips as usize - 2];
        odds[0][harbour] += chance;
        *dms[0].entry([6, 4, 2, 0, 0, -4][harbour]).or_default() += chance;
    }
    let throws =
        two_dice().flat_map(|a| two_dice().flat_map(move |b| two_dice().map(move |c| (a, b, c))));
    for ((a, first), (b, second), (c, third)) in throws {
        let (size, chance) = (a - 2, first * second * third);
        let climate = if size == 0 { 0 } else { (b - 7 + size).max(0) };
        let harsh = if climate <= 1 || climate > 9 { 4 } else { 0 };
        let water = if size <= 1 {
            0
        } else {
            (c - 7 + size - harsh).max(0)
        };
        let (population, government) = (a - 2, (b - 7 + a - 2).max(0));
        let values = [
            size,
            climate,
            water,
            population,
            government,
            (c - 7 + government).max(0),
        ];
        for (of, value) in (1..).zip(values) {
            odds[of][value as usize] += chance;
        }
        let land = listed(size, &[(0, 1, 2), (2, 4, 1)])
            + listed(climate, &[(0, 3, 1), (10, 14, 1)])
            + listed(water, &[(9, 9, 1), (10, 10, 2)]);
        let folk = listed(population, &[(1, 5, 1), (9, 9, 2), (10, 10, 4)])
            + listed(government, &[(0, 0, 1), (5, 5, 1), (13, 13, -2)]);
        *dms[1].entry(land).or_default() += chance;
        *dms[2].entry(folk).or_default() += chance;
    }
    for (harbour, first) in &dms[0] {
        for ((land, second), (folk, third)) in dms[1]
            .iter()
            .flat_map(|land| dms[2].iter().map(move |folk| (land, folk)))
        {
            for die in 1..=6 {
                odds[7][(die + harbour + land + folk).clamp(0, 18) as usize] +=
                    first * second * third / 6.0;
            }
        }
    }
    odds
}

#[track_caller]
fn assert_agrees(count: usize, tries: usize, chance: f64, what: &str) {
    let (expected, deviation) = (
        tries as f64 * chance,
        (tries as f64 * chance * (1.0 - chance)).sqrt(),
    );
    assert!(
        (count as f64 - expected).abs() <= 4.0 * deviation,
        "{what}: {count}, where {expected:.0} were expected"
    );
}

#[test]
fn over_100_000_islands_every_trait_has_its_exact_odds() {
    let throw = |seed: u64| Chart::throw(seed.into(), Inputs::of_size(Size::MOST)).islands;
    let (islands, odds) = ([throw(0), throw(1)].concat(), exact_odds());
    assert!(islands.len() > 100_000);
    assert_agrees(islands.len(), 256_000, 0.5, "islands");
    let mean_technology: f64 = (0..)
        .zip(odds[7])
        .map(|(value, chance)| f64::from(value) * chance)
        .sum();
    assert!((mean_technology - 8.032).abs() < 0.0005);

    for (of, odds) in Trait::ALL.into_iter().zip(&odds[1..]) {
        for (value, &chance) in (0..).zip(odds) {
            let count = islands
                .iter()
                .filter(|isle| isle.digits[of] == value)
                .count();
            assert_agrees(count, islands.len(), chance, &format!("{of:?} {value}"));
        }
    }
    let buildings = [(15, 6), (15, 10), (0, 15), (0, 21), (0, 0), (0, 0)];
    for ((harbour, chance), (forts, lighthouses)) in
        Harbour::ALL.into_iter().zip(odds[0]).zip(buildings)
    {
        let own: Vec<_> = islands
            .iter()
            .filter(|isle| isle.digits.harbour == harbour)
            .collect();
        let count = |has: fn(&Isle) -> bool| own.iter().filter(|isle| has(isle)).count();
        assert_agrees(own.len(), islands.len(), chance, "harbours");
        assert_agrees(
            count(|isle| isle.fort),
            own.len(),
            f64::from(forts) / 36.0,
            "forts",
        );
        assert_agrees(
            count(|isle| isle.lighthouse),
            own.len(),
            f64::from(lighthouses) / 36.0,
            "lighthouses",
        );
    }
}

#[test]
fn a_sheet_has_as_many_lanes_as_the_rules_give_at_each_dm() {
    for (dm, expected) in Dm::ALL.into_iter().zip([36.0, 81.0, 144.1]) {
        let lanes =
            |seed: u64| Chart::throw(seed.into(), inputs("8x10", dm, &[]).unwrap()).lane_count();
        let mean = (0..3000).map(lanes).sum::<usize>() as f64 / 3000.0;
        assert!((mean / expected - 1.0).abs() < 0.025, "{dm}: {mean}");
    }
}

/// Asserts that all of `part` is the same in `whole`, but for treasures and captains, which are
/// allocated over a whole chart.
#[track_caller]
fn assert_is_part_of(part: &Chart, whole: &Chart) {
    let unallocated = |isle: &Isle| Isle {
        treasure: None,
        captain: None,
        ..isle.clone()
    };
    assert!(part.islands.len() < whole.islands.len());
    for isle in &part.islands {
        assert_eq!(
            whole.isle(isle.hex).map(unallocated),
            Some(unallocated(isle))
        );
    }
    let mut shared = whole.lanes(Shown::All);
    shared.retain(|lane| part.isle(lane.from).and(part.isle(lane.to)).is_some());
    assert_eq!(part.lanes(Shown::All), shared);
}

#[test]
fn a_lower_dm_only_removes_islands_and_a_larger_size_extends_the_same_sea() {
    for seed in 0..5 {
        let [thin, even, thick] = Dm::ALL.map(|dm| chart(seed, "12x14", dm));
        assert_is_part_of(&thin, &even);
        assert_is_part_of(&even, &thick);
        assert_is_part_of(&even, &chart(seed, "101x15", Dm::Even));
    }
}

#[test]
fn neighbouring_seeds_share_nothing() {
    let [first, second] = [7, 8].map(|seed| chart(seed, "40x40", Dm::Even));
    let shared = first
        .islands
        .iter()
        .filter(|isle| second.isle(isle.hex).is_some());
    assert_agrees(shared.count(), first.islands.len(), 0.5, "hexes in common");
    let all = first.islands.iter().chain(&second.islands);
    let seeds: BTreeSet<_> = all.clone().map(|isle| isle.seed.to_string()).collect();
    assert_eq!(seeds.len(), all.count());
}

#[test]
fn an_area_replaces_the_charts_dm_whichever_corners_give_it() {
    let hexes = |dm, areas| -> Vec<_> {
        let islands = Chart::throw(3.into(), inputs("120x12", dm, areas).unwrap()).islands;
        islands.iter().map(|isle| isle.hex).collect()
    };
    let area = Patch::between(hex("0302"), hex("110009"));
    let (thin, thick) = (hexes(Dm::Sparse, &[]), hexes(Dm::Dense, &[]));
    let mut expected: Vec<_> = (thin.into_iter().filter(|&hex| area.contains(hex)))
        .chain(thick.into_iter().filter(|&hex| !area.contains(hex)))
        .collect();
    expected.sort();
    assert_eq!(hexes(Dm::Dense, &["-1@110002-0309"]), expected);
}

#[test]
fn an_area_off_the_chart_or_over_another_is_refused() {
    let refusal = |areas| inputs("8x10", Dm::Even, areas).unwrap_err();
    assert!(refusal(&["0@0101-0911"]).contains("off the chart"));
    assert!(refusal(&["0@0001-0202"]).contains("off the chart"));
    assert!(refusal(&["+1@0101-0404", "-1@0808-0404"]).contains("share the hex 0404"));
    assert!("2@0101-0202".parse::<Area>().is_err() && "401x1".parse::<Size>().is_err());
}

#[test]
fn a_lane_is_hidden_exactly_when_strictly_shorter_lanes_join_its_ends() {
    for seed in 0..20 {
        let chart = Chart::throw(
            seed.into(),
            inputs("11x12", Dm::ALL[seed as usize % 3], &[]).unwrap(),
        );
        let all = chart.lanes(Shown::All);
        let is_legible = |lane: &&Lane| {
            let shorter = all.iter().filter(|other| other.distance < lane.distance);
            let onward = |&at: &SeaHex| {
                let ways = shorter
                    .clone()
                    .flat_map(|other| [(other.from, other.to), (other.to, other.from)]);
                ways.filter_map(move |(near, far)| (near == at).then_some(far))
            };
            bfs(&lane.from, onward, |&at| at == lane.to).is_none()
        };
        let expected: Vec<_> = all.iter().filter(is_legible).copied().collect();
        assert!(expected.len() < all.len());
        assert_eq!(chart.lanes(Shown::Legible), expected);
    }
}

#[test]
fn each_treasure_and_captain_is_placed_once_and_only_hard_islands_have_treasure() {
    let chart = chart(1, "30x30", Dm::Even);
    for (of, count) in [
        ((|isle| &isle.treasure) as fn(&Isle) -> &Option<String>, 12),
        (|isle| &isle.captain, 14),
    ] {
        let placed: Vec<_> = chart.islands.iter().flat_map(of).collect();
        assert_eq!(
            (placed.len(), BTreeSet::from_iter(&placed).len()),
            (count, count)
        );
    }
    assert!(
        (chart.islands.iter())
            .all(|isle| isle.treasure.is_none() || isle.difficulty() == Difficulty::Hard)
    );
}

fn island_of(isle: &Isle) -> Island {
    let content = Content::built_in();
    Generator::new().generate(
        &Recipe::from_config(isle.config(&content), content).unwrap(),
        isle.seed,
    )
}

#[test]
fn every_island_can_be_made_and_has_the_name_that_the_chart_gives_it() {
    for isle in &chart(2, "24x12", Dm::Even).islands {
        assert_eq!(island_of(isle).name.as_ref(), Some(&isle.name));
    }
}

#[test]
fn no_two_islands_of_a_chart_share_a_name_even_when_the_tables_run_out() {
    for (seed, size) in [(0, "8x10"), (1, "20x6"), (2, "120x120")] {
        let chart = chart(seed, size, Dm::Dense);
        let names: std::collections::HashSet<_> =
            chart.islands.iter().map(|isle| &isle.name).collect();
        assert_eq!(names.len(), chart.islands.len(), "{size}");
    }
}

#[test]
fn traits_shape_the_island() {
    let (content, first) = (
        Content::built_in(),
        chart(2, "20x3", Dm::Dense).islands.pop().unwrap(),
    );
    let shaped = |digits: &str| {
        let digits = digits.parse().unwrap();
        island_of(&Isle {
            digits,
            ..first.clone()
        })
    };
    let pools = |island: &Island| {
        let sites = island
            .rooms
            .iter()
            .filter(|room| room.special.is_none() && room.part_of.is_none())
            .filter(|room| room.challenge.is_none())
            .filter_map(|room| content.site(room));
        sites
            .filter(|site| {
                (site.layout.interior.obstacles.iter()).any(|obstacle| obstacle.kind.is_pond())
            })
            .count()
    };
    let crew = |island: &Island| {
        (island
            .spawns
            .iter()
            .filter(|spawn| matches!(spawn.occupant, Occupant::Crew(_))))
        .count()
    };
    assert!(shaped("C2655555").rooms.len() * 2 < shaped("CA655555").rooms.len());
    assert!(pools(&shaped("C5605555")) == 0 && pools(&shaped("C56A5555")) > 20);
    assert!(crew(&shaped("C5650555")) == 0 && crew(&shaped("C565A555")) > 5);
    assert!(shaped("C5655505").keys.len() < shaped("C56555C5").keys.len());
}

#[test]
fn a_record_opens_as_it_was_written_with_four_digits_to_a_hex_or_six() {
    for (size, digits) in [("99x3", 4), ("100x3", 6), ("3x100", 6)] {
        let chart = chart(4, size, Dm::Even);
        let record = serde_json::to_value(&chart).unwrap();
        let lengths = [&record["islands"][0]["hex"], &record["lanes"][0]["to"]]
            .map(|hex| hex.as_str().unwrap().len());
        assert_eq!((lengths, read(&record)), ([digits; 2], Ok(chart)));
    }
}

#[test]
fn what_the_dice_cannot_give_is_refused_by_its_hex() {
    let isle = |hex, digits| json!({"hex": hex, "name": "Gull Rest", "seed": "771", "digits": digits, "fort": false, "lighthouse": false});
    let lane = |from, to, distance| json!({"from": from, "to": to, "distance": distance});
    let sound = json!({
        "format": "tumbletide-chart", "version": 1, "generator": 1, "seed": "0", "inputs": {"size": [8, 10]},
        "islands": [isle("0602", "A867A69B"), isle("0603", "B0000009"), isle("0605", "X5555550")],
        "lanes": [lane("0602", "0603", 1)],
    });
    read(&sound).unwrap();
    for (path, value, words) in [
        (
            "/islands/0/digits",
            json!("A867A69A"),
            "hex 0602: in A867A69A, technology is 10, where the dice give 11 to 16",
        ),
        (
            "/islands/1/digits",
            json!("B0100008"),
            "hex 0603: in B0100008, climate is 1",
        ),
        (
            "/islands/1/digits",
            json!("B1010008"),
            "water is 1, where the dice give 0 to 0",
        ),
        ("/islands/0/digits", json!("A867A49B"), "government is 4"),
        (
            "/islands/0/digits",
            json!("A867A6IB"),
            "hex 0602: `A867A6IB` is not",
        ),
        (
            "/islands/2/fort",
            json!(true),
            "hex 0605: a harbour of class X never has a fort",
        ),
        ("/islands/2/hex", json!("0611"), "hex 0611 is off the chart"),
        ("/islands/2/hex", json!("0603"), "hex 0603 has two islands"),
        (
            "/islands/2/hex",
            json!("0101"),
            "hex 0101 is listed after 0603",
        ),
        ("/lanes", json!([]), "from 0602 to 0603 is missing"),
        ("/lanes/0/distance", json!(2), "its ends are 1 apart"),
        ("/lanes/0", lane("0603", "0602", 1), "from the earlier hex"),
        (
            "/lanes/0",
            lane("0602", "0604", 2),
            "ends at 0604, where there is no island",
        ),
        ("/lanes/0", lane("0603", "0605", 2), "harbours B and X"),
        (
            "/lanes",
            json!([lane("0602", "0603", 1), lane("0602", "0603", 1)]),
            "listed twice",
        ),
    ] {
        let mut spoilt = sound.clone();
        *spoilt.pointer_mut(path).unwrap() = value;
        let faults = read(&spoilt).unwrap_err();
        assert!(faults.contains(words), "{path}: {faults}");
    }
}

#[test]
fn every_fault_is_reported_with_its_line() {
    let lines_at_fault = |digits: [&str; 3], distance: &str| {
        let isles = ["0602", "0603", "0605"].iter().zip(digits).map(|(hex, digits)| {
            json!({"hex": hex, "name": "Gull Rest", "seed": "771", "digits": digits, "fort": false, "lighthouse": false}).to_string()
        });
        let text = format!(
            r#"{{"format": "tumbletide-chart", "version": 1, "generator": 1, "seed": "0", "inputs": {{"size": [8, 10]}},
            "lanes": [{{"from": "0602", "to": "0603", "distance": {distance}}}], "islands": [
            {}]}}"#,
            isles.collect::<Vec<_>>().join(",\n")
        );
        let file = TextFile::decode("sea.json", text.into()).unwrap();
        let faults = Chart::read(&file).unwrap_err().to_string();
        let line = |fault: &str| fault.split(':').nth(1).unwrap().parse().unwrap();
        faults.lines().map(line).collect::<Vec<usize>>()
    };
    let (unreadable, impossible) = (
        ["A867", "B0000009", "?"],
        ["A867A69B", "B0000001", "X5555559"],
    );
    assert_eq!(lines_at_fault(unreadable, "-1"), [3, 5, 2]);
    assert_eq!(lines_at_fault(impossible, "2"), [4, 5, 2]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_hex_has_the_dm_of_the_last_stroke_over_it(
        strokes in prop::collection::vec(([1..=8_u16, 1..=10, 1..=8, 1..=10], 0..4_usize), 0..8),
    ) {
        let strokes: Vec<_> = (strokes.into_iter())
            .map(|([a, b, c, d], dm)| (Patch::between(SeaHex::new(a, b), SeaHex::new(c, d)), Dm::ALL.get(dm).copied()))
            .collect();
        let mut inputs = Inputs::of_size(Size::SHEET);
        for &(patch, dm) in &strokes {
            inputs.paint(patch, dm);
        }
        prop_assert!(Inputs::new(Size::SHEET, Dm::Even, inputs.areas().to_vec()).is_ok());
        for (hex, dm) in inputs.hexes() {
            let last = strokes.iter().rfind(|(patch, _)| patch.contains(hex));
            prop_assert_eq!(dm, last.and_then(|stroke| stroke.1).unwrap_or(Dm::Even));
        }
    }
}
