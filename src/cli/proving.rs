//! What `check` does with a dungeon, a mechanism, and a room that is a prefab.

use std::{collections::BTreeSet, sync::Arc};

use serde_json::json;
use tumbletide_assets::Assets;
use tumbletide_base::files::{Faults, Output, TextFile};
use tumbletide_dungeon::{
    Dungeon, Settings,
    generate::Kit,
    plan::{Era, Mechanism, Moment, RoomPlan},
    reachability::{Puzzle, declarations_of},
    verify,
};
use tumbletide_rules::dungeon::{audit, reachability};

/// Reads a dungeon, and proves that its quest can always be finished.
pub(super) fn prove(file: &TextFile, assets: &Assets) -> Result<(), Faults> {
    let dungeon = Arc::new(Dungeon::read(file, assets)?);
    let (design, mut faults) = (&dungeon.design, Faults::default());
    if design.layout.is_declared() || design.layout.temporal {
        for breach in verify::prove(design).err().into_iter().flatten() {
            faults.add(file.fault(breach));
        }
        faults.clone().or(())?;
        let trusted = Kit::load(&Assets::built_in())?;
        for (name, plan) in design
            .plans()
            .filter(|(_, plan)| plan.prefab.is_some() && !is_among(plan, &trusted))
        {
            faults.absorb(declarations(file, plan, &format!("in `{name}`, ")));
        }
        for name in design.mechanisms.keys() {
            let mechanism = design
                .whole_mechanism(name)
                .map_err(|error| file.fault(error))?;
            faults.absorb(mechanism_declarations(
                file,
                &mechanism,
                (&trusted, design.inputs),
                &format!("in `{name}`, "),
            ));
        }
    }
    if design.layout.temporal {
        let links = design.layout.links.iter();
        let changes = links.filter_map(|link| link.when.with.clone()).collect();
        for changes in [BTreeSet::new(), changes] {
            for &era in Era::ALL {
                let changes = changes.clone();
                let assembled = Dungeon::assemble_at(design.clone(), Moment { era, changes });
                faults.absorb(
                    assembled
                        .map_err(|error| file.fault(format_args!("in the {era} era, {error}"))),
                );
            }
        }
    } else if design.layout.has_mechanisms() {
        // Each has been proved alone.
    } else if dungeon.is_machine {
        for fault in Puzzle::of(&dungeon).faults() {
            faults.add(file.fault(fault));
        }
    // Prefabs declare what is true with the usual sand and water.
    } else if !design.layout.is_grid() || !design.inputs.has_matter_of(&Settings::default()) {
        for trap in reachability(&dungeon).traps(&dungeon) {
            faults.add(file.fault(trap));
        }
    }
    faults.or(())
}

/// The tests show that the built-in prefabs' declarations are true, so they need no second look.
pub(super) fn is_among(plan: &RoomPlan, trusted: &Kit) -> bool {
    trusted
        .prefabs()
        .any(|(_, other, _)| plan.is_built_like(other))
}

/// Runs the physics, and reports each thing that a plan declares wrongly.
pub(super) fn declarations(file: &TextFile, plan: &RoomPlan, preamble: &str) -> Result<(), Faults> {
    let mut faults = Faults::default();
    if let Some(prefab) = &plan.prefab {
        let flaws =
            audit(plan, prefab).map_err(|error| file.fault(format_args!("{preamble}{error}")))?;
        for flaw in flaws {
            faults.add(file.fault(format_args!("{preamble}{flaw}")));
        }
    }
    faults.or(())
}

/// Proves a mechanism alone, unless it is a built-in one with the usual sand and water. If it does not
/// declare what that finds, it prints what it should.
pub(super) fn mechanism_declarations(
    file: &TextFile,
    mechanism: &Mechanism,
    (trusted, settings): (&Kit, Settings),
    preamble: &str,
) -> Result<(), Faults> {
    let is_built_in = (trusted.all_mechanisms()).any(|(_, other)| json!(other) == json!(mechanism));
    if is_built_in && settings.has_matter_of(&Settings::default()) {
        return Ok(());
    }
    match declarations_of(mechanism, settings) {
        Ok(found) if found == mechanism.declares => Ok(()),
        Ok(found) => {
            // A closed pipe takes nothing from the fault.
            let _ = Output::Standard.write(|sink| sink.write_all(found.to_toml().as_bytes()));
            Err(file.fault(format_args!(
                "{preamble}`declares` is wrong, and the true table is on standard output"
            )))
        }
        Err(fault) => Err(file.fault(format_args!("{preamble}{fault}"))),
    }
}
