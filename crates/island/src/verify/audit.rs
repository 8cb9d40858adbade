//! Runs the checks in order.

use std::collections::HashMap;

use hexx::Hex;

use super::breach::Breach;
use crate::{Content, Island, Room, Stage};

/// Every promise that `island` breaks, as far as its stages have run.
pub(crate) fn verify(island: &Island) -> Vec<Breach> {
    let content = &*island.content;
    let mut audit = Audit {
        island,
        content,
        rooms: HashMap::with_capacity(island.rooms.len()),
        breaches: Vec::new(),
    };
    let unknown = (island.inputs.own_zone.iter()).filter_map(|own| content.zone(own).err());
    audit.breaches.extend(unknown.map(Breach::Zone));
    audit.check_stage_lists();
    audit.index_rooms();
    audit.check_exits();
    // What is built on a broken map can't be judged.
    let map_is_sound = audit.breaches.is_empty() && island.has_run(Stage::Regions);
    if map_is_sound {
        audit.check_reach();
        audit.check_placements();
        audit.check_levels();
        audit.check_landmarks();
        audit.check_passages();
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
        if audit.breaches.is_empty() {
            audit.check_traps(dock);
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
            (Stage::Doors, "passages", island.passages.is_empty(), true),
            (Stage::Doors, "bells", island.bells.is_empty(), true),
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
