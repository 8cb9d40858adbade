//! Each test spoils a fair dungeon in one way, and expects to be told of it.

use std::sync::LazyLock;

use serde_json::{Value, json};
use tumbletide_assets::Assets;
use tumbletide_base::files::Name;

use super::*;
use crate::{
    Face, Settings,
    generate::{Brief, Kit},
    plan::{Effect, PrizeKind},
};

static KIT: LazyLock<Kit> = LazyLock::new(|| Kit::load(&Assets::built_in()).unwrap());

fn sample(text: &str) -> Design {
    serde_json::from_str(text).unwrap()
}

/// A temporal dungeon, or else a grid of prefabs that turns on its clock.
fn fair(temporal: bool) -> Design {
    if !temporal {
        return sample(include_str!(
            "../../../../tests/product/samples/tumbling-v1.json"
        ));
    }
    let brief = Brief {
        temporal,
        ..Brief::default()
    };
    KIT.generate(1.into(), Settings::asking(brief)).unwrap()
}

fn spoilt(temporal: bool, spoil: impl FnOnce(&mut Value)) -> String {
    let mut record = serde_json::to_value(fair(temporal)).unwrap();
    spoil(&mut record);
    let breaches = prove(&serde_json::from_value(record).unwrap())
        .err()
        .expect("it should be unfair");
    breaches
        .iter()
        .map(|breach| breach.to_string() + "\n")
        .collect()
}

fn prefabs(record: &mut Value) -> impl Iterator<Item = &mut Value> {
    record["plans"]
        .as_object_mut()
        .unwrap()
        .values_mut()
        .map(|plan| &mut plan["prefab"])
}

fn list<'a>(record: &'a mut Value, key: &str) -> &'a mut Vec<Value> {
    record["layout"][key].as_array_mut().unwrap()
}

fn all_downs() -> Value {
    json!(["-y", "+y", "-x", "+x", "-z", "+z"])
}

fn open_everything(record: &mut Value) {
    for prefab in prefabs(record) {
        for way in prefab["ways"].as_array_mut().unwrap() {
            way["open"] = all_downs();
        }
        if let Some(niche) = prefab.get_mut("niche") {
            niche["reach"] = all_downs();
        }
    }
}

#[track_caller]
fn assert_says(told: &str, words: &str) {
    assert!(told.contains(words), "{told}");
}

#[test]
fn a_solution_walks_only_between_neighbours_takes_the_prize_late_and_ends_at_the_door() {
    for temporal in [false, true] {
        let (design, proof) = (fair(temporal), prove(&fair(temporal)).unwrap());
        let middles = proof
            .solution
            .iter()
            .map(|step| *design.layout.rooms[step.room.0].at);
        assert!(
            middles
                .clone()
                .zip(middles.skip(1))
                .all(|(a, b)| a.distance(b) <= 12.0)
        );
        let before = proof
            .solution
            .iter()
            .take_while(|step| step.act != Act::Take);
        assert!(
            before
                .filter(|step| matches!(step.act, Act::Wait | Act::Work(Effect::Change(_))))
                .count()
                >= 3
        );
        let last = proof.solution.last().unwrap();
        assert_eq!((&last.act, last.room), (&Act::Leave, RoomId(0)));
    }
}

#[test]
fn a_dungeon_in_which_all_is_always_open_is_too_easy_and_unchanging() {
    let told = spoilt(false, open_everything);
    assert_says(&told, "can be had with 0 turns");
    assert_says(&told, "is the same whichever way is down");
    assert_says(
        &spoilt(true, open_everything),
        "changes, and it must need 3",
    );
}

#[test]
fn an_entrance_that_stays_open_is_found() {
    let told = spoilt(false, |it| {
        it["plans"]["entry"]["prefab"]["outside"]["reach"] = all_downs();
    });
    assert_eq!(told, "the first turn leaves the entrance open\n");
}

#[test]
fn a_room_that_can_be_fallen_into_and_never_left_is_a_trap() {
    let told = spoilt(false, |record| {
        let mut pit = record["plans"]["entry"].clone();
        pit["prefab"] = json!({"role": "room", "ways": []});
        pit["title"] = json!("Pit");
        record["plans"]["pit"] = pit;
        list(record, "rooms").push(json!({"plan": "pit", "at": [120, 0, 0]}));
    });
    assert_says(&told, "can't be finished from the Pit at [120, 0, 0]");
}

#[test]
fn a_dungeon_with_no_loop_has_only_one_way_to_win() {
    let told = spoilt(false, |record| {
        // The first links are those by which the rooms grew.
        list(record, "links").truncate(5);
        list(record, "wanderers").clear();
        open_everything(record);
    });
    assert_says(&told, "it has no loop\nthere is only one way to win");
}

#[test]
fn a_prize_that_is_not_in_a_niche_or_a_change_that_nobody_can_make_is_unwinnable() {
    let moved = |record: &mut Value| {
        for prefab in prefabs(record).filter(|it| it["role"] == "vault") {
            prefab["niche"]["at"] = json!([0, 0, 0]);
        }
    };
    assert_says(&spoilt(false, moved), "can't be finished at all");
    let raised = |record: &mut Value| {
        let dressings = list(record, "rooms")
            .iter_mut()
            .flat_map(|room| room["dressings"].as_array_mut().unwrap());
        for handles in dressings.filter_map(|dressing| dressing.get_mut("handles")) {
            handles[0]["at"][1] = json!(4);
        }
    };
    assert_says(&spoilt(true, raised), "can't be finished at all");
}

#[test]
fn there_is_no_win_without_the_sights_the_tools_or_the_undoing() {
    type IsKept = fn(&Value) -> bool;
    let cases: [(&str, IsKept); 3] = [
        ("sights", |_| false),
        ("prizes", |it| {
            !serde_json::from_value::<PrizeKind>(it["kind"].clone())
                .unwrap()
                .is_for_a_deed()
        }),
        ("handles", |it| it["does"].get("undo").is_none()),
    ];
    for (key, is_kept) in cases {
        let told = spoilt(true, |record| {
            let dressings = (list(record, "rooms").iter_mut())
                .flat_map(|room| room["dressings"].as_array_mut().unwrap());
            for things in dressings.filter_map(|dressing| dressing.get_mut(key)) {
                things.as_array_mut().unwrap().retain(is_kept);
            }
        });
        assert_says(&told, "can't be finished at all");
    }
}

#[test]
fn a_win_needs_sand_or_water_just_if_it_must_do_a_deed_that_moves_it() {
    let mut counts = [0, 0];
    for seed in 0..30 {
        let brief = Brief {
            temporal: true,
            ..Brief::default()
        };
        let design = KIT.generate(seed.into(), Settings::asking(brief)).unwrap();
        let proof = prove(&design).unwrap();
        for kind in [Moved::Sand, Moved::Water] {
            let mut held = design.clone();
            for dressing in held
                .layout
                .rooms
                .iter_mut()
                .flat_map(|it| &mut it.dressings)
            {
                dressing.handles.retain(|handle| handle.moves != Some(kind));
            }
            assert_eq!(prove(&held).is_err(), proof.needs.contains(&kind), "{seed}");
            counts[usize::from(proof.needs.contains(&kind))] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count >= 10), "{counts:?}");
}

#[test]
fn a_change_that_shuts_the_way_for_good_is_a_trap() {
    let told = spoilt(true, |record| {
        let handle = json!({"at": [0, 0, 0], "does": {"change": "blast"}, "deed": "", "text": ""});
        let dressings = list(record, "rooms")[0]["dressings"]
            .as_array_mut()
            .unwrap();
        dressings.push(json!({"when": {"eras": ["infant"]}, "handles": [handle]}));
        for link in list(record, "links")
            .iter_mut()
            .filter(|link| link.get("when").is_none())
        {
            link["when"] = json!({"without": "blast"});
        }
    });
    assert_says(&told, "can't be finished from the Portal Room");
}

#[test]
fn a_change_that_reaches_back_in_time_is_found() {
    let told = spoilt(true, |record| {
        let handle = json!({"at": [0, 0, 0], "does": {"change": "late"}, "deed": "", "text": ""});
        let dressings = list(record, "rooms")[0]["dressings"]
            .as_array_mut()
            .unwrap();
        dressings.push(json!({"when": {"eras": ["aged"]}, "handles": [handle]}));
        dressings.push(json!({"when": {"eras": ["child"], "with": "late"}}));
    });
    assert_eq!(
        told,
        "the change `late` is seen in the child era, before it can be made\n"
    );
}

#[test]
fn a_wanderer_that_goes_through_rock_or_leaves_no_gap_is_found() {
    let told = spoilt(false, |it| {
        list(it, "wanderers")[0]["route"][1] = json!([120, 0, 0]);
    });
    assert_says(&told, "must run through clear rooms");
    let told = spoilt(false, |record| {
        list(record, "wanderers")[0]["kind"] = json!("grinder");
        list(record, "wanderers")[0]["stop_seconds"] = json!(4);
    });
    assert_says(&told, "the grinder stops too briefly");
}

#[test]
fn what_the_declarations_do_not_cover_is_refused() {
    type Spoil = fn(&mut Value);
    let cases: [(Spoil, &str); 7] = [
        (
            |it| list(it, "rooms")[1]["at"][0] = json!(5),
            "at a multiple of 12 m",
        ),
        (
            |it| list(it, "rooms")[1]["at"] = json!([0, 0, 0]),
            "alone in its cells",
        ),
        (
            |it| list(it, "rooms")[0]["turn"] = json!(["+y", "+z"]),
            "is turned in a way",
        ),
        (
            |it| list(it, "links")[0]["at"] = json!([6, 120, 0]),
            "must lie between two rooms",
        ),
        (
            |it| list(it, "links")[0]["plan"] = json!("entry"),
            "needs a `prefab` table",
        ),
        (
            |it| it["layout"]["start"] = json!([0, 0, 0]),
            "the start must be",
        ),
        (
            |it| {
                list(it, "rooms")[1]["dressings"][0]["fixtures"] =
                    json!([{"ball": [0, 0, 0], "radius": 4}]);
            },
            "solid things",
        ),
    ];
    for (spoil, words) in cases {
        assert_says(&spoilt(false, spoil), words);
    }
}

#[test]
fn a_gate_may_not_stand_against_a_way_that_something_moves_across() {
    let mut design = sample(include_str!(
        "../../../../tests/product/samples/grid-v2.json"
    ));
    let stair = (design.layout.rooms.iter()).find(|room| room.plan.as_str() == "falling-stair");
    let (at, turn) = stair.map(|room| (*room.at, room.turn)).unwrap();
    let hall = at + turn.vector(Face::MinusZ.vector()) * 6.0;
    let link = design
        .layout
        .links
        .iter_mut()
        .find(|link| *link.at == hall)
        .unwrap();
    assert_eq!(link.plan.as_str(), "hall");
    link.plan = Name::new("portcullis");
    let mut record = serde_json::to_value(design).unwrap();
    let (_, gate, _) = KIT
        .prefabs()
        .find(|(name, ..)| name.as_str() == "portcullis")
        .unwrap();
    record["plans"]["portcullis"] = json!(gate);
    let breaches = prove(&serde_json::from_value(record).unwrap())
        .err()
        .unwrap();
    assert!(matches!(breaches[..], [Breach::Pocket(at)] if at == hall));
}
