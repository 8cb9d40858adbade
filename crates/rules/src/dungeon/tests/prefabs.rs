//! Shows that what each prefab declares is true, with the real physics and real walkers.

use tumbletide_dungeon::{
    Face,
    plan::{Downs, Prefab, RoomPlan, Way},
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

fn try_prefabs(is_tried: impl Fn(&str) -> bool) {
    let (mut count, mut failures) = (0, Vec::new());
    for (name, plan, prefab) in KIT.prefabs().filter(|(name, ..)| is_tried(name.as_str())) {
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

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_hall_a_gate_and_a_room_are_as_they_declare() {
    try_prefabs(|name| ["hall", "portcullis", "counterweights"].contains(&name));
}

#[test]
#[ignore = "takes minutes; scripts/soak runs it"]
fn soak_every_prefab_is_as_it_declares() {
    try_prefabs(|_| true);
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
