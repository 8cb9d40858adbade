use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

use tumbletide_assets::Assets;
use tumbletide_base::files::{Number, TextFile};

use super::*;
use crate::{
    Dungeon, Face, RoomId,
    machine::Moved,
    metrics::{Measures, Metric},
    plan::{Dressing, Effect, Element, Era, Gain, Moment, WandererKind},
    verify::{Act, Proof, prove},
};

static KIT: LazyLock<Kit> = LazyLock::new(|| Kit::load(&Assets::built_in()).unwrap());

fn make(seed: u64, brief: Brief) -> Design {
    (KIT.generate(seed.into(), Settings::asking(brief)))
        .unwrap_or_else(|error| panic!("seed {seed}, {brief:?}: {error}"))
}

fn of_rooms(rooms: usize) -> Brief {
    Brief {
        rooms: Some(rooms),
        ..Brief::default()
    }
}

fn temporal() -> Brief {
    Brief {
        temporal: true,
        ..Brief::default()
    }
}

/// Every size in turn. Every second seed has drawn settings, most of them at an extreme.
fn varied(seed: u64) -> Brief {
    let stream = &mut Seed::from(seed).stream("brief");
    let mut share = || stream.between(-0.5, 1.5).clamp(0.0, 1.0);
    let usual = of_rooms(4 + (seed / 2) as usize % 122);
    if seed.is_multiple_of(2) {
        return usual;
    }
    Brief {
        difficulty: Difficulty::ALL[seed as usize % 3],
        loops_percent: Number(share() * 100.0),
        gates_percent: Number(share() * 100.0),
        matter_percent: Number(share() * 400.0),
        wanderers_percent: Number(share() * 100.0),
        ..usual
    }
}

fn assert_all_fair(seeds: u64, brief: impl Fn(u64) -> Brief) {
    for seed in 0..seeds {
        let (brief, design) = (brief(seed), make(seed, brief(seed)));
        assert_eq!(
            design.layout.rooms.len(),
            brief.room_count(seed.into()).unwrap()
        );
        if let Err(breaches) = prove(&design) {
            panic!("seed {seed}, {brief:?}: {breaches:?}");
        }
    }
}

fn bytes(design: &Design) -> Vec<u8> {
    let mut bytes = Vec::new();
    design.write(&mut bytes).unwrap();
    bytes
}

#[test]
fn tumbling_dungeons_small_and_large_pass_the_verifier() {
    assert_all_fair(60, |seed| varied(seed * 4 + seed % 4));
    assert_all_fair(400, |seed| of_rooms(4 + seed as usize % 5));
}

#[test]
fn temporal_dungeons_pass_the_verifier() {
    assert_all_fair(300, |_| temporal());
}

#[test]
fn every_temporal_win_carries_a_tool_and_undoes_a_deed_and_no_change_is_in_half_of_them() {
    const SEEDS: usize = 200;
    let (mut uses, mut architects) = (BTreeMap::new(), 0);
    for seed in 0..SEEDS {
        let design = make(seed as u64, temporal());
        let proof = prove(&design).unwrap();
        assert!(
            proof.count(|act| matches!(act, Act::Work(Effect::Undo(_)))) > 0,
            "{seed}"
        );
        assert!(
            proof.count(|act| matches!(act, Act::Gain(Gain::Taken(_)))) > 0,
            "{seed}"
        );
        for handle in design.handles() {
            if let Effect::Change(name) = &handle.does {
                *uses.entry(name.clone()).or_insert(0) += 1;
                architects += usize::from(handle.deed.contains("architect"));
            }
        }
    }
    assert!(
        uses.len() >= 14 && architects <= SEEDS / 2,
        "{architects} of {uses:?}"
    );
    assert!(uses.values().all(|&count| count <= SEEDS / 2), "{uses:?}");
}

#[test]
fn a_tool_lies_in_another_era_than_its_deed() {
    for seed in 0..40 {
        let design = make(seed, temporal());
        let dressings = || design.layout.rooms.iter().flat_map(|room| &room.dressings);
        for site in dressings() {
            for need in site.handles.iter().flat_map(|handle| &handle.needs) {
                let holds_it =
                    |it: &&Dressing| it.prizes.iter().any(|it| Gain::Taken(it.kind) == need.has);
                assert!(
                    dressings()
                        .filter(holds_it)
                        .all(|it| it.when.eras != site.when.eras)
                );
            }
        }
    }
}

#[test]
fn a_change_whose_price_or_tool_cannot_work_is_refused_with_the_reason() {
    let dam = include_str!("../../../../assets/changes/dam-the-stream.toml");
    let oil = include_str!("../../../../assets/changes/oil-the-hinges.toml");
    for (text, words) in [
        (format!("runs = \"up\"\n{dam}"), "must run level"),
        (
            oil.replace("kind = \"oil\"", "kind = \"key\""),
            "is one of acorn, oil",
        ),
    ] {
        let file = TextFile::decode("change.toml", text.into()).unwrap();
        assert!(
            KIT.read_change(&file)
                .unwrap_err()
                .to_string()
                .contains(words)
        );
    }
}

#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_ten_thousand_dungeons_of_each_kind_pass_the_verifier() {
    assert_all_fair(10_000, varied);
    assert_all_fair(10_000, |seed| of_rooms(4 + seed as usize % 5));
    assert_all_fair(10_000, |_| temporal());
}

#[test]
fn a_record_reads_back_the_same_and_its_seed_and_inputs_make_it_again() {
    for (seed, brief) in [(1, varied(41)), (2, Brief::default()), (3, temporal())] {
        let written = bytes(&make(seed, brief));
        let file = TextFile::decode("made.json", written.clone()).unwrap();
        let read = Design::read(&file, &Assets::built_in()).unwrap();
        assert!(bytes(&read) == written && prove(&read).is_ok());
        assert!(bytes(&KIT.generate(read.seed, read.inputs).unwrap()) == written);
    }
}

#[test]
fn the_largest_and_wettest_dungeon_is_within_the_limits_of_a_design() {
    let brief = Brief {
        matter_percent: Number(400.0),
        ..of_rooms(125)
    };
    let dungeon = Dungeon::assemble(make(0, brief)).unwrap();
    assert!(dungeon.fills.len() > 12);
}

#[test]
fn every_mechanism_chamber_passage_and_wanderer_is_used_by_some_seed() {
    let mut used = BTreeSet::new();
    for seed in 0..40 {
        for design in [make(seed, of_rooms(60)), make(seed, temporal())] {
            used.extend(design.plans().map(|(name, _)| name.to_string()));
            used.extend(design.mechanisms.keys().map(ToString::to_string));
            used.extend(design.layout.wanderers.iter().map(|it| it.kind.to_string()));
        }
    }
    let prefabs = KIT.prefabs().filter(|it| it.2.role.is_temporal());
    let names = (prefabs.map(|it| it.0)).chain(KIT.all_mechanisms().map(|it| it.0));
    let kinds = WandererKind::ALL.iter().map(ToString::to_string);
    let all = names.map(ToString::to_string).chain(kinds);
    let unused: Vec<_> = all.filter(|name| !used.contains(name)).collect();
    assert!(unused.is_empty(), "{unused:?}");
}

#[test]
fn over_40_seeds_sand_water_and_rolling_things_are_each_needed_by_ten_and_the_wins_differ() {
    let proofs: Vec<_> = (0..40)
        .map(|seed| prove(&make(seed, Brief::default())).unwrap())
        .collect();
    for kind in [Moved::Sand, Moved::Water, Moved::Rolling] {
        assert!(
            proofs.iter().filter(|it| it.needs.contains(&kind)).count() >= 10,
            "{kind}"
        );
    }
    let deeds = |proof: &Proof| -> Vec<String> {
        let steps = proof.solution.iter().filter(|step| step.act != Act::Walk);
        steps
            .map(|step| format!("{:?} {}", step.act, step.stance.down))
            .collect()
    };
    assert!(proofs.iter().map(deeds).collect::<BTreeSet<_>>().len() >= 36);
}

#[test]
fn a_harder_or_larger_dungeon_has_more_deeds_and_a_harder_one_more_undoing() {
    let totals = |difficulty, rooms| {
        let designs = (0..30).map(|seed| {
            make(
                seed,
                Brief {
                    difficulty,
                    ..of_rooms(rooms)
                },
            )
        });
        let measures: Vec<_> = designs
            .map(|it| Measures::of(&it, &prove(&it).unwrap()))
            .collect();
        let total = |metric| measures.iter().map(|it| it[metric]).sum::<u32>();
        (
            total(Metric::Deeds),
            total(Metric::Undoings) + total(Metric::Retreats),
        )
    };
    let [easy, normal, hard] = [0, 1, 2].map(|rank| totals(Difficulty::ALL[rank], 8));
    assert!(
        easy.0 < normal.0 && normal.0 < hard.0,
        "{easy:?} {normal:?} {hard:?}"
    );
    assert!(
        easy.1 < normal.1 && normal.1 < hard.1,
        "{easy:?} {normal:?} {hard:?}"
    );
    assert!(totals(Difficulty::Normal, 27).0 > normal.0 * 3 / 2);
}

#[test]
fn the_builders_give_a_dungeon_its_stone_and_its_carving() {
    let look = |seed| {
        let design = make(seed, of_rooms(12));
        let dressings = || design.layout.rooms.iter().flat_map(|room| &room.dressings);
        let styles = dressings()
            .flat_map(|it| &it.architecture)
            .filter_map(|it| match it {
                Element::Bays { style, .. } => Some(*style),
                _ => None,
            });
        let lights: BTreeSet<_> = dressings().map(|it| it.light.unwrap().srgb()).collect();
        assert_eq!(lights.len(), 1);
        (lights, styles.collect::<BTreeSet<_>>())
    };
    let looks: BTreeSet<_> = (0..40).map(look).collect();
    assert_eq!(
        looks.iter().map(|it| &it.1).collect::<BTreeSet<_>>().len(),
        6
    );
    assert_eq!(looks.len(), 6);
}

#[test]
fn each_setting_changes_what_it_names() {
    let mean = |metric: Metric, brief: Brief| {
        let designs = (0..10).map(|seed| make(seed, brief));
        designs
            .map(|it| Measures::of(&it, &prove(&it).unwrap())[metric])
            .sum::<u32>() as f32
            / 10.0
    };
    let at = |percent: f32| Brief {
        loops_percent: Number(percent),
        gates_percent: Number(percent),
        matter_percent: Number(percent),
        wanderers_percent: Number(percent),
        ..of_rooms(125)
    };
    for (metric, least) in [
        (Metric::Loops, 0.0),
        (Metric::Gates, 0.0),
        (Metric::Pools, 0.0),
        (Metric::Wanderers, 0.0),
    ] {
        assert!(
            mean(metric, at(0.0)) <= least && mean(metric, at(100.0)) > least + 2.0,
            "{metric}"
        );
    }
}

#[test]
fn every_room_shows_its_history_and_each_era_has_stone_of_its_own() {
    for seed in 0..20 {
        let design = make(seed, Brief::default());
        let history = design.layout.history.as_ref().unwrap();
        assert!(
            history
                .sentences()
                .iter()
                .all(|it| it.len() > 20 && !it.contains(['[', '$']))
        );
        let marked = design
            .layout
            .rooms
            .iter()
            .filter(|room| !room.dressings[0].props.is_empty());
        assert!(marked.count() >= 7, "seed {seed}");
    }
    let seen = Era::ALL.iter().map(|&era| {
        let dungeon = Dungeon::assemble_at(
            make(1, temporal()),
            Moment {
                era,
                ..Moment::default()
            },
        )
        .unwrap();
        assert!(!dungeon.denizens.is_empty() && dungeon.handles.len() >= 3);
        dungeon.rooms[1].stone.srgb()
    });
    assert_eq!(seen.collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn a_size_that_is_out_of_range_is_refused_with_the_range() {
    let refusal = |brief| {
        KIT.generate(0.into(), Settings::asking(brief))
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        refusal(of_rooms(3)),
        "a tumbling dungeon has from 4 to 125 rooms, not 3"
    );
    assert!(refusal(of_rooms(126)).contains("not 126"));
    assert!(
        refusal(Brief {
            rooms: Some(8),
            ..temporal()
        })
        .contains("from 10 to 12")
    );
}

#[test]
fn an_entry_that_leaves_no_cell_to_grow_into_is_refused() {
    let hollows = "hollows = [{ box = [[-20, -20, -20], [20, 20, 20]] },";
    let vast =
        include_str!("../../../../assets/mechanisms/entry.toml").replace("hollows = [", hollows);
    let mut assets = Assets::built_in();
    assets.add("mechanisms/entry.toml", &vast).unwrap();
    let made = (Kit::load(&assets).unwrap()).generate(0.into(), Settings::asking(of_rooms(8)));
    assert!(made.unwrap_err().to_string().contains("don't fit together"));
}

#[test]
fn a_silo_that_nobody_can_enter_is_not_a_room_to_explore() {
    let mut designs = (0..).map(|seed| make(seed, of_rooms(4)));
    let design = designs
        .find(|it| it.mechanisms.contains_key("sand-scale"))
        .unwrap();
    let all = (0..6).map(crate::RoomId).collect::<Vec<_>>();
    assert_eq!(
        [design.explored(&all[..1]), design.explored(&all)],
        [[1, 3], [3, 3]]
    );
}

fn pinning(pins: &[Pin], brief: Brief) -> Brief {
    Brief {
        pins: pins.to_vec().try_into().unwrap(),
        ..brief
    }
}

/// Each mechanism, as the pin that would hold it.
fn holdings(design: &Design) -> Vec<(Pin, Purpose)> {
    let first_rooms = design
        .layout
        .mechanisms
        .iter()
        .map(|it| RoomId(it.first_room));
    first_rooms
        .map(|room| Pin::holding(design, room).unwrap())
        .collect()
}

#[test]
fn pinning_what_is_there_changes_nothing() {
    for seed in 0..20 {
        let own = make(seed, varied(seed));
        let pins: Vec<_> = holdings(&own).into_iter().map(|it| it.0).collect();
        let again = make(seed, pinning(&pins, varied(seed)));
        assert_eq!(
            serde_json::to_value(own.layout).unwrap(),
            serde_json::to_value(again.layout).unwrap()
        );
    }
}

#[test]
fn a_swapped_or_turned_mechanism_is_fair_keeps_most_others_and_outlives_the_seed() {
    let (mut met, mut kept, mut others) = (0, 0, 0);
    for seed in 0..150 {
        let (stream, brief) = (
            &mut Seed::from(seed).stream("edit"),
            of_rooms(8 + seed as usize % 20),
        );
        let before = holdings(&make(seed, brief));
        let (old, purpose) = stream.pick(&before[1..]).unwrap().clone();
        let alike: Vec<_> = KIT
            .all_mechanisms()
            .filter(|it| it.1.purpose == purpose)
            .collect();
        let (name, mechanism) = stream.pick(&alike).unwrap();
        let floors: Vec<_> = Face::ROUND
            .into_iter()
            .filter(|&it| mechanism.declares.starts.has(it))
            .collect();
        let pin = Pin {
            mechanism: (*name).clone(),
            floor: stream.pick(&floors).copied(),
            ..old
        };
        let settings = Settings::asking(pinning(std::slice::from_ref(&pin), brief));
        for rolled in [seed, seed + 1000] {
            let design = match KIT.generate(rolled.into(), settings) {
                Err(Unmakeable::Pin { .. }) => continue,
                made => made.unwrap(),
            };
            let after = holdings(&design);
            assert!(after.contains(&(pin.clone(), purpose)), "seed {rolled}");
            assert_eq!(Some(design.layout.rooms.len()), brief.rooms);
            prove(&design)
                .unwrap_or_else(|breaches| panic!("seed {rolled}, {pin:?}: {breaches:?}"));
            met += 1;
            if rolled == seed {
                others += before.len() - 1;
                kept += before
                    .iter()
                    .filter(|it| after.contains(it))
                    .count()
                    .min(before.len() - 1);
            }
        }
    }
    println!("{met} met, {kept} of {others} kept");
    assert!(met >= 285, "{met} of 300 were met");
    assert!(kept * 10 >= others * 8, "{kept} of {others} stayed");
}

#[test]
fn pins_that_cannot_be_met_are_refused_with_the_reason() {
    for (generator, reason) in [
        (r#"pins = [{mechanism = "drian", number = 1}]"#, "drain"),
        (
            r#"pins = [{mechanism = "drain", number = 9}]"#,
            "puzzle 9 can't be met: no layout of 8 rooms was found that has so many",
        ),
        (
            r#"pins = [{mechanism = "drain", number = 1, floor = "+z"}]"#,
            "can't start with +z",
        ),
        (
            r#"pins = [{mechanism = "drain", number = 1}, {mechanism = "chock", number = 1}]"#,
            "both `drain` and `chock`",
        ),
        (
            "rooms = 4\npins = [{mechanism = 'cascade', number = 1}]",
            "no layout of 4 rooms",
        ),
        (
            "temporal = true\npins = [{mechanism = 'drain', number = 1}]",
            "no mechanisms",
        ),
    ] {
        let brief = toml::from_str(generator).unwrap();
        let refusal = KIT
            .generate(1.into(), Settings::asking(brief))
            .err()
            .unwrap()
            .to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}
