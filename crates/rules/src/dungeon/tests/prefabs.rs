//! Shows that what each prefab declares is true, with the real physics and real walkers.

use tumbletide_dungeon::{
    Face,
    plan::{Downs, Prefab, Role, RoomPlan, Way},
    reachability::{Flaw, Rig},
};

use super::{edges::try_errands, *};

/// Gives how many claims there were, and a line for each flaw and each walk that failed.
fn try_prefab(plan: &RoomPlan, prefab: &Prefab) -> (usize, Vec<String>) {
    let rigs = Rig::all(plan, prefab).unwrap().into_iter();
    let mapped: Vec<_> = (rigs.map(|rig| (reachability(&rig.dungeon), rig)))
        .map(|(reachability, rig)| (rig, reachability))
        .collect();
    let mut failures: Vec<_> = prefab
        .flaws(&mapped)
        .iter()
        .map(|flaw| format!("{}: {flaw}", plan.title))
        .collect();
    let (mut count, is_sound) = (0, failures.is_empty());
    for (rig, reachability) in mapped.iter().filter(|_| is_sound) {
        let mut app = Expedition::new(rig.dungeon.clone(), Settings::default()).empty_app();
        for (index, ((lever, stance), ways)) in
            Stance::tour().zip(&reachability.stances).enumerate()
        {
            if stance != Stance::OPENING {
                turn(&mut app, lever);
            }
            run_for(
                &mut app,
                if plan.fills.is_empty() { 1.0 } else { 2.0 } * SETTLING_SECONDS,
            );
            let claims = prefab.claims(rig, reachability, index);
            count += claims.len();
            failures.extend(try_errands(&mut app, &rig.dungeon, ways, &claims));
        }
    }
    (count, failures)
}

fn try_prefabs(is_tried: impl Fn(&RoomPlan, &Prefab) -> bool) {
    let (mut count, mut failures) = (0, Vec::new());
    for (name, plan, prefab) in KIT
        .prefabs()
        .filter(|(_, plan, prefab)| is_tried(plan, prefab))
    {
        let (claims, failed) = try_prefab(plan, prefab);
        println!("{name}: {claims} claims\n{}", failed.join("\n"));
        count += claims;
        failures.extend(failed);
    }
    assert!(count > 40, "only {count} claims");
    assert!(
        failures.is_empty(),
        "{} of {count} claims failed",
        failures.len()
    );
}

fn is_room(prefab: &Prefab) -> bool {
    !prefab.role.is_hall() && !prefab.role.is_temporal()
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn every_hall_gate_and_chamber_is_as_it_declares() {
    try_prefabs(|_, prefab| !is_room(prefab));
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn every_dry_room_is_as_it_declares() {
    try_prefabs(|plan, prefab| prefab.role == Role::Room && plan.fills.is_empty());
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn every_entry_crossing_and_vault_is_as_it_declares() {
    try_prefabs(|_, prefab| is_room(prefab) && prefab.role != Role::Room);
}

#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_every_room_of_sand_or_water_is_as_it_declares() {
    try_prefabs(|plan, prefab| is_room(prefab) && !plan.fills.is_empty());
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_declaration_that_promises_too_much_or_too_little_is_told_the_truth() {
    let (_, plan, prefab) = KIT
        .prefabs()
        .find(|(name, ..)| name.as_str() == "portcullis")
        .unwrap();
    for downs in [Downs::ALL, Downs::default()] {
        let ways = vec![Way::of(Face::PlusX, downs, downs)];
        let flaws = audit(
            plan,
            &Prefab {
                ways,
                ..prefab.clone()
            },
        )
        .unwrap();
        assert_eq!(flaws, [Flaw::Way(prefab.ways[0])]);
    }
}
