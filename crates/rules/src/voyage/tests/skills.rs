//! Whole voyages, by the bot at each skill. The crew is never fevered, so that the time goes on
//! islands and not on the one dungeon.

use std::collections::BTreeSet;

use tumbletide_base::files::Name;
use tumbletide_island::UpgradeKind;

use super::*;
use crate::{Report, island::Skill, visit::VoyageTally};

const VOYAGES: u64 = 30;

struct Run {
    report: Report,
    tally: VoyageTally,
    /// For each landing, its zone, the hearts that were lost, and whether it was won.
    landings: Vec<(Zone, f32, bool)>,
}

fn sail(seed: u64, skill: Skill, underworld: &Underworld) -> Run {
    let (mut voyage, pilot, mut landings) =
        (voyage(seed), Pilot::new(Tactics::Fight(skill)), Vec::new());
    voyage.log.fever = Fever::Cured;
    loop {
        let zone = voyage.here().zone();
        let watch = |world: &World| {
            let is_won = world.resource::<Visit>().outcome == Some(Outcome::Won);
            landings.push((
                zone,
                world.resource::<IslandInventory>().hearts_lost,
                is_won,
            ));
        };
        if let Some(report) = play_leg(&mut voyage, &pilot, underworld, watch) {
            let hearts: Vec<_> = landings
                .iter()
                .map(|it| format!("{:.0}{}", it.1, if it.2 { "" } else { "!" }))
                .collect();
            println!(
                "{skill} {seed} at {}: {} [{}]",
                voyage.here().hex,
                serde_json::to_string(&report).unwrap(),
                hearts.join(" ")
            );
            return Run {
                tally: report.tally.voyage.clone().unwrap(),
                report,
                landings,
            };
        }
    }
}

fn on_two_cores<T: Send>(count: u64, work: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let work = &work;
    std::thread::scope(|scope| {
        let halves = [0, 1].map(|half| {
            scope.spawn(move || (half..count).step_by(2).map(work).collect::<Vec<_>>())
        });
        halves
            .into_iter()
            .flat_map(|half| half.join().unwrap())
            .collect()
    })
}

fn fleet(skill: Skill) -> Vec<Run> {
    let underworld = underworld();
    let runs = on_two_cores(VOYAGES, |seed| sail(seed, skill, &underworld));
    let mean = |values: Vec<f32>| values.iter().sum::<f32>() / values.len() as f32;
    let landings = || runs.iter().flat_map(|run| &run.landings);
    let hearts = Zone::ALL.iter().map(|&zone| {
        format!(
            "{:.1}",
            mean(
                landings()
                    .filter(|it| it.0 == zone)
                    .map(|it| it.1)
                    .collect()
            )
        )
    });
    println!(
        "| `{skill}` | {} | {} | {:.1} | {:.0} | {} |",
        won(&runs).count(),
        runs.iter().filter(|run| run.landings[0].2).count(),
        mean(runs.iter().map(|run| run.tally.falls as f32).collect()),
        mean(won(&runs).map(|run| run.report.seconds / 60.0).collect()),
        hearts.collect::<Vec<_>>().join(", ")
    );
    assert!(runs.iter().all(|run| run.report.outcome != Outcome::Stuck));
    runs
}

fn won(runs: &[Run]) -> impl Iterator<Item = &Run> + Clone {
    runs.iter().filter(|run| run.report.outcome == Outcome::Won)
}

#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_an_expert_wins_spends_what_it_finds_and_needs_no_one_upgrade() {
    let runs = fleet(Skill::Expert);
    let tallies: Vec<_> = won(&runs).map(|run| &run.tally).collect();
    let held: Vec<BTreeSet<_>> = tallies
        .iter()
        .map(|it| it.upgrades.iter().collect())
        .collect();
    let pairs = (0..held.len()).flat_map(|first| (0..first).map(move |second| (first, second)));
    let shared: Vec<_> = pairs
        .map(|(a, b)| {
            held[a].intersection(&held[b]).count() as f32 / held[a].len().max(held[b].len()) as f32
        })
        .collect();
    let range = |values: Vec<f32>| {
        let (least, most) = values.iter().fold((f32::MAX, 0.0_f32), |(low, high), &it| {
            (low.min(it), high.max(it))
        });
        println!(
            "from {least:.2} to {most:.2}, mean {:.2}",
            values.iter().sum::<f32>() / values.len() as f32
        );
        (least, most)
    };
    let spare = range(tallies.iter().map(|it| it.spare_tablets as f32).collect());
    let spent = range(
        tallies
            .iter()
            .map(|it| it.coins_spent as f32 / it.coins_earned as f32)
            .collect(),
    );
    let (count, shared) = (
        range(held.iter().map(|it| it.len() as f32).collect()),
        range(shared),
    );
    assert!(
        tallies.len() * 10 >= runs.len() * 9
            && spare.1 <= 4.0
            && spent.0 >= 0.8
            && count.0 >= 8.0
            && shared.1 <= 0.5
    );
    assert!(
        held[0]
            .iter()
            .all(|name| held.iter().any(|other| !other.contains(name)))
    );
}

#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_a_fair_player_wins_about_half() {
    let runs = fleet(Skill::Fair);
    assert!((runs.len() / 3..=runs.len() * 2 / 3).contains(&won(&runs).count()));
}

#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_a_novice_wins_its_first_island_and_few_voyages() {
    let runs = fleet(Skill::Novice);
    assert!(won(&runs).count() * 6 <= runs.len());
    assert!(runs.iter().filter(|run| run.landings[0].2).count() * 10 >= runs.len() * 9);
}

/// A novice with one upgrade, and the move that it needs, meets the last guardian three times.
#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_no_upgrade_wins_alone() {
    let content = Content::built_in();
    let all: Vec<_> = [UpgradeKind::Move, UpgradeKind::Charm]
        .into_iter()
        .flat_map(|kind| content.upgrades_of(kind))
        .collect();
    let wins = on_two_cores(all.len() as u64, |place| {
        let (name, upgrade) = all[place as usize];
        let held: Vec<_> = [name.clone()]
            .into_iter()
            .chain(upgrade.needs.map(|it| Name::new(it.name())))
            .collect();
        (
            name,
            (0..3)
                .filter(|&seed| stakes::beats_guardian(seed, Zone::Maelstrom, &held, Skill::Novice))
                .count(),
        )
    });
    println!(
        "{:?}",
        wins.iter().filter(|it| it.1 > 0).collect::<Vec<_>>()
    );
    assert!(wins.iter().all(|it| it.1 < 2));
}
