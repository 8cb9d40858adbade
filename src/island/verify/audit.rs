//! Runs the checks in order, on one island or on a file of them.

use std::collections::HashMap;

use hexx::Hex;

use super::breach::Breach;
use crate::{
    files::{Faults, TextFile, read_records},
    island::{Content, Island, Room, Stage, record::FORMAT},
};

#[derive(Debug, thiserror::Error)]
#[error("holds {0} islands, and only one can be opened")]
struct NotOneIsland(usize);

/// Hands over each sound island of a file as it is read, and ends with the faults of the rest.
pub(crate) fn read_verified(
    file: &TextFile,
    content: &Content,
    mut take: impl FnMut(Island),
) -> Result<(), Faults> {
    read_records(file, FORMAT, |island: Island, line| {
        let mut faults = Faults::default();
        for breach in verify(&island, content) {
            faults.add(Faults::one(&file.name, Some(line), breach));
        }
        faults.or(island).map(&mut take)
    })
}

/// For a file that must hold just one island.
pub(crate) fn read_one(file: &TextFile, content: &Content) -> Result<Island, Faults> {
    let (mut last, mut count) = (None, 0);
    read_verified(file, content, |island| {
        (last, count) = (Some(island), count + 1);
    })?;
    last.filter(|_| count == 1)
        .ok_or_else(|| file.fault(NotOneIsland(count)))
}

/// For an island that is kept inside another record.
pub(crate) fn check_island(
    island: &Island,
    file: &TextFile,
    content: &Content,
) -> Result<(), Faults> {
    let mut faults = Faults::default();
    for breach in verify(island, content) {
        faults.add(file.fault(breach));
    }
    faults.or(())
}

/// Every promise that `island` breaks, as far as its stages have run.
pub(in crate::island) fn verify(island: &Island, content: &Content) -> Vec<Breach> {
    let mut audit = Audit {
        island,
        content,
        rooms: HashMap::with_capacity(island.rooms.len()),
        breaches: Vec::new(),
    };
    let unknown = (island.inputs.own_zone.iter()).filter_map(|own| content.likeness(own).err());
    audit.breaches.extend(unknown.map(Breach::Zone));
    audit.check_stage_lists();
    audit.index_rooms();
    audit.check_exits();
    // What is built on a broken map can't be judged.
    let map_is_sound = audit.breaches.is_empty() && island.has_run(Stage::Regions);
    if map_is_sound {
        audit.check_reach();
        audit.check_placements();
    }
    if map_is_sound && island.has_run(Stage::Beaches) {
        audit.check_beaches();
    }
    if let Some(dock) = island.dock.filter(|_| map_is_sound) {
        audit.check_dock(dock);
        audit.check_path(dock);
        if island.has_run(Stage::Doors) {
            audit.check_locks(dock);
        }
    }
    audit.breaches
}

pub(super) struct Audit<'a> {
    pub(super) island: &'a Island,
    pub(super) content: &'a Content,
    pub(super) rooms: HashMap<Hex, &'a Room>,
    pub(super) breaches: Vec<Breach>,
}

impl Audit<'_> {
    pub(super) fn require(&mut self, holds: bool, breach: Breach) {
        if !holds {
            self.breaches.push(breach);
        }
    }

    pub(super) fn neighbours(&self, hex: Hex) -> impl Iterator<Item = Hex> + use<> {
        self.rooms
            .get(&hex)
            .map(|room| room.neighbours())
            .into_iter()
            .flatten()
    }

    fn check_stage_lists(&mut self) {
        let island = self.island;
        for (stage, list, is_empty, may_be_empty) in [
            (Stage::Regions, "rooms", island.rooms.is_empty(), false),
            (Stage::Beaches, "beaches", island.beaches.is_empty(), true),
            (Stage::CriticalPath, "dock", island.dock.is_none(), false),
            (
                Stage::CriticalPath,
                "critical_path",
                island.critical_path.is_empty(),
                true,
            ),
            (
                Stage::CriticalPath,
                "tablets",
                island.tablets.is_empty(),
                true,
            ),
            (Stage::Doors, "doors", island.doors.is_empty(), true),
            (Stage::Doors, "keys", island.keys.is_empty(), true),
            (Stage::Population, "spawns", island.spawns.is_empty(), true),
            (
                Stage::Decoration,
                "decorations",
                island.decorations.is_empty(),
                true,
            ),
        ] {
            if island.has_run(stage) {
                self.require(may_be_empty || !is_empty, Breach::Missing(list));
            } else {
                self.require(is_empty, Breach::AheadOfStages(list, stage));
            }
        }
    }
}
