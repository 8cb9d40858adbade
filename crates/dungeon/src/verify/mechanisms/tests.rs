//! The built-in mechanisms declare the truth, and the verifier finds each way to spoil a dungeon of them.

use std::sync::{Arc, LazyLock};

use serde_json::{Value, json};
use tumbletide_assets::Assets;
use tumbletide_base::{files::TextFile, seed::Seed};

use super::{index::Index, search::Position};
use crate::{
    Design, Dungeon, Settings,
    generate::{Brief, Difficulty, Kit},
    machine::Moved,
    plan::{Mechanism, Purpose},
    reachability::{Puzzle, declarations_of},
    verify::{Act, prove},
};

static KIT: LazyLock<Kit> = LazyLock::new(|| Kit::load(&Assets::built_in()).unwrap());

fn make(seed: u64, rooms: usize, difficulty: Difficulty) -> Design {
    let brief = Brief {
        rooms: Some(rooms),
        difficulty,
        ..Brief::default()
    };
    KIT.generate(seed.into(), Settings::asking(brief)).unwrap()
}

/// Spoils the first dungeon of 8 rooms that has a sump, and gives the breaches.
fn spoilt(spoil: impl FnOnce(&mut Value)) -> String {
    let mut designs = (0..).map(|seed| make(seed, 8, Difficulty::Hard));
    let mut record = json!(designs.find(|it| it.mechanisms.contains_key("sand-sump")));
    spoil(&mut record);
    let breaches = prove(&serde_json::from_value(record).unwrap()).err();
    format!(
        "{:?}",
        breaches
            .expect("it should be unfair")
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>()
    )
}

fn declares<'a>(record: &'a mut Value, name: &str, key: &str) -> &'a mut Vec<Value> {
    record["mechanisms"][name]["declares"][key]
        .as_array_mut()
        .unwrap()
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn each_mechanism_declares_what_its_full_proof_finds() {
    for (name, mechanism) in KIT.all_mechanisms() {
        let found = declarations_of(mechanism, Settings::default()).unwrap();
        assert!(
            found == mechanism.declares,
            "{name} should end so:\n{}",
            found.to_toml()
        );
    }
}

#[test]
fn there_are_twelve_puzzles_with_three_each_of_sand_water_and_rolling_things() {
    let puzzles: Vec<_> = (KIT.all_mechanisms().map(|it| it.1))
        .filter(|it| it.purpose == Purpose::Puzzle)
        .collect();
    assert!(puzzles.len() >= 12);
    for kind in [Moved::Sand, Moved::Water, Moved::Rolling] {
        assert!(
            puzzles
                .iter()
                .filter(|it| it.declares.needs == [kind])
                .count()
                >= 3,
            "{kind}"
        );
    }
}

#[test]
fn a_mechanism_that_is_unsound_is_refused_with_the_reason() {
    let float = include_str!("../../../../../assets/mechanisms/float-door.toml");
    let cases = [
        ("middles = [[-9.0, 0.0, 0.0]]", "", "one of `middles`"),
        (
            "at = [0.0, 0.0, 7.5], face",
            "at = [1.0, 0.0, 7.5], face",
            "not straight out",
        ),
        (
            "title = \"Cistern\"",
            "title = \"float room\"",
            "two rooms with one title",
        ),
        (
            "[4.0, -1.5, 3.5]]",
            "[4.0, -3.5, 3.5]]",
            "can't be finished from its start",
        ),
    ];
    for (right, wrong, words) in cases {
        assert!(float.contains(right), "{right}");
        let file = TextFile::decode("float.toml", float.replace(right, wrong).into()).unwrap();
        let told = Mechanism::parse(&file).map_or_else(
            |faults| faults.to_string(),
            |it| {
                declarations_of(&it, Settings::default())
                    .unwrap_err()
                    .to_string()
            },
        );
        assert!(told.contains(words), "{told}");
    }
}

#[test]
fn each_way_to_spoil_a_dungeon_is_found() {
    type Spoil = fn(&mut Value);
    let cases: [(Spoil, &str); 11] = [
        (
            |it| declares(it, "sand-sump", "deeds").clear(),
            "can't be finished at all",
        ),
        (
            |it| {
                declares(it, "sand-sump", "falls").push(json!({"moves": "sand", "when": {"down": ["+y"], "with": ["sand in choked hall", "choked hall sluice open"]}, "clears": ["sand in choked hall"]}));
            },
            "can't be finished from the",
        ),
        (
            |it| declares(it, "sand-sump", "ways")[0]["to"] = json!("attic"),
            "attic",
        ),
        (
            |it| {
                declares(it, "entry", "ways")
                    .iter_mut()
                    .filter(|way| way["to"] == "door 1")
                    .for_each(|way| way["when"] = json!([{}]));
            },
            "can't be left without it",
        ),
        (
            |it| {
                it["mechanisms"]
                    .as_object_mut()
                    .unwrap()
                    .values_mut()
                    .for_each(|it| it["declares"]["needs"] = json!([]));
            },
            "no sand, water or rolling thing",
        ),
        (
            |it| {
                for way in declares(it, "sand-sump", "ways") {
                    way["when"] = json!([{}]);
                }
            },
            "must work two mechanisms",
        ),
        (
            |it| _ = it["layout"]["halls"].as_array_mut().unwrap().pop(),
            "has no hall",
        ),
        (
            |it| it["layout"]["rooms"][2]["plan"] = json!("entry-1"),
            "must lie where its mechanism has it",
        ),
        (
            |it| it["layout"]["rooms"][0]["turn"] = json!(["+z", "+y"]),
            "is turned in a way",
        ),
        (
            |it| {
                it["layout"]["rooms"][1]["dressings"][0]["fixtures"] =
                    json!([{"ball": [0, 0, 0], "radius": 4}]);
            },
            "solid things",
        ),
        (
            |it| it["plans"]["entry-1"]["hollows"][0]["box"][1][2] = json!(14),
            "alone in its cells",
        ),
    ];
    for (spoil, words) in cases {
        let told = spoilt(spoil);
        assert!(told.contains(words), "{words}: {told}");
    }
}

/// The player has the key, and makes each move that is on offer with the same chance.
#[test]
fn a_player_who_plays_at_random_seldom_gets_the_prize_of_a_hard_one() {
    const TRIES: u64 = 100;
    const MOVES: usize = 300;
    let wins = |difficulty| {
        let is_won = |&seed: &u64| {
            let (design, stream) = (
                make(seed, 8, difficulty),
                &mut Seed::from(seed).stream("luck"),
            );
            let index = Index::of(&design).unwrap();
            let mut position = Position {
                has_key: true,
                ..Position::start(&index)
            };
            (0..MOVES).any(|_| {
                position.make(&index, *stream.pick(&position.moves(&index)).unwrap());
                position.has_prize
            })
        };
        (0..TRIES).filter(is_won).count()
    };
    let [easy, hard] = [Difficulty::Easy, Difficulty::Hard].map(wins);
    println!("easy {easy}, hard {hard}");
    assert!(hard <= 10 && hard < easy, "{easy} and {hard} of {TRIES}");
}

/// That proof maps all the rooms together, and knows nothing of declarations.
fn assert_whole_proof_agrees(seeds: std::ops::Range<u64>, rooms: usize) {
    for seed in seeds {
        let design = make(seed, rooms, Difficulty::ALL[seed as usize % 3]);
        let proof = prove(&design).unwrap();
        let puzzle = Puzzle::of(&Arc::new(Dungeon::assemble(design).unwrap()));
        let faults = puzzle
            .faults()
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>();
        assert!(faults.is_empty(), "seed {seed}: {faults:?}");
        assert_eq!(puzzle.needs(), proof.needs, "seed {seed}");
        assert!(proof.count(|act| matches!(act, Act::Deed { .. })) > 0);
    }
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn the_proof_of_a_whole_dungeon_agrees_with_the_declarations() {
    assert_whole_proof_agrees(0..2, 6);
}

#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_the_proof_of_a_whole_dungeon_agrees_with_the_declarations() {
    assert_whole_proof_agrees(0..60, 8);
}
