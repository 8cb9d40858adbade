//! Promise 6: prefabs fit their rooms, and nothing is placed where it blocks a way.

use std::collections::{HashMap, HashSet};

use bevy::math::Vec2;
use hexx::Hex;

use super::{Audit, Breach};
use crate::{
    ModelUse, Occupant, Room,
    content::{Misfit, Placement},
    hexes::{Shown, beyond_edge},
    record::{Dock, Spawn},
};

/// The most spawns, and the most decorations, that one hex may hold.
const MOST_IN_A_HEX: usize = 250;
/// Records round positions to the centimetre.
const ROUNDING_METRES: f32 = 0.02;

impl Audit<'_> {
    pub(super) fn check_placements(&mut self) {
        let mut spawns: HashMap<Hex, Vec<&Spawn>> = HashMap::new();
        for spawn in &self.island.spawns {
            self.require(
                self.rooms.contains_key(&spawn.place.hex()),
                Breach::NoSuchRoom("spawn", Shown(spawn.place.hex())),
            );
            spawns.entry(spawn.place.hex()).or_default().push(spawn);
        }
        for room in &self.island.rooms {
            match (self.place(room), spawns.get(&room.hex)) {
                (Err(breach), _) => self.breaches.push(breach),
                (Ok(placement), Some(spawns)) => self.check_spawns(room.hex, placement, spawns),
                (Ok(_), None) => {}
            }
        }
        self.check_decorations();
    }

    fn place(&self, room: &Room) -> Result<Placement, Breach> {
        let hex = Shown(room.hex);
        let misfit = |misfit| match misfit {
            Misfit::Unknown(error) => Breach::Unknown(hex, error),
            Misfit::OutsideLandmark => Breach::BrokenLandmark(hex),
        };
        let pier = self
            .island
            .dock
            .filter(|dock| dock.room == room.hex)
            .and_then(Dock::side);
        let needed = pier.map_or(room.exits, |side| room.exits.with(side));
        let offered = (self.content.place_prefab(room, needed).map_err(misfit)?).open();
        if needed != offered {
            return Err(Breach::PrefabMisfit(
                hex,
                needed,
                room.prefab.clone(),
                offered,
            ));
        }
        let built = self.content.place(room).map_err(misfit)?;
        if let Some(wanted) = &room.challenge {
            let kind = (self.content.challenge(&wanted.layout)).map(|it| it.challenge);
            if room.special.is_some() || kind != Ok(Some(wanted.kind)) {
                return Err(Breach::ChallengeMisfit(hex));
            }
        }
        match room.special_rotation {
            Some(turn) if turn != built.rotation => Err(Breach::SpecialMisfit(hex)),
            _ => Ok(built),
        }
    }

    fn check_spawns(&mut self, hex: Hex, placement: Placement, spawns: &[&Spawn]) {
        if spawns.len() > MOST_IN_A_HEX {
            return self
                .breaches
                .push(Breach::Crowded(Shown(hex), MOST_IN_A_HEX));
        }
        let layout = self.content.layout(placement.layout);
        let spots = &layout.interior.spots;
        let is_among = |points: &[Vec2], at: Vec2| {
            points
                .iter()
                .any(|point| point.distance(at) < ROUNDING_METRES)
        };
        let mut breakables = Vec::new();
        for spawn in spawns {
            let at = placement.rotation.inverse().apply(spawn.place.at());
            let own_points = match &spawn.occupant {
                Occupant::Critter(name) => {
                    let unknown = self.content.species(name).err();
                    self.breaches
                        .extend(unknown.map(|error| Breach::Unknown(Shown(hex), error)));
                    let at_dock = self.island.dock.is_some_and(|dock| dock.room == hex);
                    self.require(!at_dock, Breach::CritterAtDock(Shown(hex)));
                    &spots.critters
                }
                Occupant::Crew(_) => &spots.crew,
                Occupant::Loot(_) if is_among(&[spots.key], at) => continue,
                Occupant::Loot(_) => &spots.loot,
                Occupant::Breakable(_) if beyond_edge(at) < 0.0 => {
                    breakables.push(at);
                    continue;
                }
                Occupant::Breakable(_) => &spots.breakables,
            };
            let on_ground = is_among(own_points, at) || layout.navigation.reaches(at);
            self.require(
                on_ground,
                Breach::SpawnOffGround(Shown(hex), spawn.place.at()),
            );
        }
        // Loading proved the layout's own points. Only a breakable that was moved needs a new
        // proof.
        if !breakables.iter().all(|&at| is_among(&spots.breakables, at)) {
            // Walkers steer round the layout's own points too, so a way must be left past both.
            breakables.extend(&spots.breakables);
            self.require(
                layout.flaws_with_breakables(&breakables).is_empty(),
                Breach::WayBlocked(Shown(hex)),
            );
        }
    }

    fn check_decorations(&mut self) {
        let island = self.island;
        let hexes = island
            .rooms
            .iter()
            .map(|room| room.hex)
            .chain(island.beaches.iter().map(|beach| beach.hex));
        let mut counts: HashMap<Hex, usize> = hexes.map(|hex| (hex, 0)).collect();
        let mut kinds = HashSet::new();
        for plant in &island.decorations {
            if kinds.insert(plant.kind)
                && let Err(unknown) = self.content.check_model(plant.kind.name(), ModelUse::Plant)
            {
                self.breaches
                    .push(Breach::Unknown(Shown(plant.place.hex()), unknown));
            }
            match counts
                .get_mut(&plant.place.hex())
                .filter(|_| beyond_edge(plant.place.at()) <= 0.0)
            {
                Some(count) => {
                    *count += 1;
                    self.require(
                        *count != MOST_IN_A_HEX + 1,
                        Breach::Crowded(Shown(plant.place.hex()), MOST_IN_A_HEX),
                    );
                }
                None => self
                    .breaches
                    .push(Breach::DecorationAdrift(Shown(plant.place.hex()))),
            }
        }
    }
}
