//! Begins each visit from the voyage, and brings its gains back.

use std::sync::Arc;

use bevy::prelude::*;
use tumbletide_base::seed::Seed;
use tumbletide_island::{Atlas, Friend, Generator, LootKind, Recipe, Setting, Zone, chart::SeaHex};
use tumbletide_matter::physics::STEP_SECONDS;

use super::{
    Fever, Leg, Underworld, Voyage,
    log::{Descent, Shore},
    underworld::{Unbuilt, coins_for},
};
use crate::{
    Outcome, Visit, begin_visit,
    dungeon::{CurrentDungeon, DungeonInventory, Expedition, Foothold},
    island::{FindKind, GoingDown, IslandInventory, Landfall, Progress, land_with},
};

const FEVER_ZONE: Zone = Zone::Swamp;
const BOONS: [LootKind; 5] = [
    LootKind::Heart,
    LootKind::Heart,
    LootKind::Whetstone,
    LootKind::Boots,
    LootKind::Spyglass,
];

impl Voyage {
    /// The island over the Alchemist's dungeon. It is that of the swamp's guardian, so that every
    /// voyage lands there.
    pub fn dungeon_island(&self) -> Option<SeaHex> {
        let is_fevered =
            |hex: &&SeaHex| (self.chart.isle(**hex)).is_some_and(|isle| isle.zone() >= FEVER_ZONE);
        (self
            .guardians
            .iter()
            .find(is_fevered)
            .or(self.guardians.last()))
        .copied()
    }

    pub(super) fn land_on(&mut self, hex: SeaHex) {
        let has_left_cure =
            (self.dungeon_island()).is_some_and(|cure| self.log.track.contains(&cure));
        if self.log.fever == Fever::Raging && has_left_cure {
            self.log.lost_crew.extend(self.log.crew.pop());
        }
        self.log.track.push(hex);
        if self.log.fever == Fever::Coming && self.here().zone() >= FEVER_ZONE {
            self.log.fever = Fever::Raging;
        }
        let (isle, content) = (self.here(), &self.content);
        let mut config = isle.config(content);
        if self.guardians.contains(&hex) {
            let arena = Setting::named("arena_chance").expect("it is a setting");
            config.changes.put(arena, 1.0);
        }
        let recipe = Recipe::from_config(config, content.clone());
        let island = Generator::new().generate(
            &recipe.expect("an island has more rooms than tablets"),
            isle.seed,
        );
        let atlas = Atlas::new(island).expect("every stage has run");
        self.leg = Leg::Ashore(self.fresh_shore(atlas.into()));
    }

    /// Leaves the dungeon for the hatch on the island, with or without the prize.
    pub fn climb_out(&mut self) {
        if let Leg::Below(shore, descent) = self.leg.clone() {
            if let Some((_, foothold)) = descent.place {
                self.log_time(foothold.steps as f32 * STEP_SECONDS, foothold.walked_metres);
            }
            self.leg = Leg::Ashore(shore);
        }
    }

    fn fresh_shore(&self, atlas: Arc<Atlas>) -> Shore {
        let log = &self.log;
        let boons = |wanted| {
            log.treasures
                .iter()
                .filter(|&&(_, boon)| boon == wanted)
                .count() as u32
        };
        let inventory = IslandInventory {
            coins: log.coins,
            crew: log.crew.clone(),
            friends: log.friends.clone(),
            whetstones: boons(LootKind::Whetstone).min(1),
            has_boots: boons(LootKind::Boots) > 0,
            has_spyglass: boons(LootKind::Spyglass) > 0 || self.here().lighthouse,
            ..default()
        };
        let mut progress = Box::new(Progress::on_landing(
            &atlas,
            inventory,
            boons(LootKind::Heart),
        ));
        progress
            .finds
            .extend((log.fever == Fever::Cured && self.is_over_cure()).then_some(FindKind::Hatch));
        Shore { atlas, progress }
    }

    fn landfall(&self, atlas: &Atlas) -> Landfall {
        let (isle, log) = (self.here(), &self.log);
        let guardian = atlas
            .content
            .species(atlas.habitat().guardian.get_ref())
            .ok();
        // A friend waits on every second island, and one who was missed waits again.
        let missing = Friend::ALL
            .iter()
            .find(|friend| !log.friends.contains(friend));
        let mut landfall = Landfall {
            guardian: guardian
                .filter(|_| self.guardians.contains(&isle.hex))
                .cloned(),
            has_fort: isle.fort,
            is_cold: isle.zone() == Zone::Glacier,
            is_fevered: log.fever == Fever::Raging,
            has_cure: self.is_over_cure(),
            frog_has_hat: log.frog_has_hat,
            berths: Some(log.berths),
            lost_names: log.lost_crew.iter().map(|hand| hand.name.clone()).collect(),
            treasure: self.treasure(),
            friend: missing.copied().filter(|_| log.track.len() % 2 == 1),
            ..default()
        };
        landfall.hide_finds(atlas, self.has_hatch());
        landfall
    }

    /// The island's treasure and its boon. A name gives the same boon on every voyage, but a boon
    /// that the player already has is replaced by a heart.
    fn treasure(&self) -> Option<(String, LootKind)> {
        let name = self.here().treasure.clone()?;
        let boon = *Seed::from(0).stream(&name).pick(&BOONS)?;
        let is_new = self.log.treasures.iter().all(|&(_, held)| held != boon);
        Some((name, if is_new { boon } else { LootKind::Heart }))
    }

    /// Puts the present leg into the world. `descend` begins the dungeon.
    pub fn set_out(
        &self,
        world: &mut World,
        underworld: &Underworld,
        descend: impl FnOnce(Expedition, &mut World),
    ) -> Result<(), Unbuilt> {
        let mut earlier_seconds = self.log.seconds;
        match &self.leg {
            Leg::Ashore(Shore { atlas, progress }) => land_with(
                world,
                atlas.clone(),
                self.landfall(atlas),
                (**progress).clone(),
            ),
            Leg::Below(shore, below) => {
                let (dungeon, foothold) = below.place.clone().unzip();
                let dungeon = dungeon.map_or_else(|| underworld.under(self), Ok)?;
                let mut expedition = Expedition::new(dungeon, default());
                (expedition.inventory, expedition.foothold) =
                    (below.inventory.clone(), foothold.map(Box::new));
                descend(expedition, world);
                earlier_seconds += shore.progress.steps as f32 * STEP_SECONDS;
            }
            Leg::AtSea | Leg::Home => begin_visit(world),
        }
        world.resource_mut::<Visit>().earlier_seconds = earlier_seconds;
        Ok(())
    }

    /// Whether the visit in the world has come to a point where [`Self::take_stock`] changes the
    /// leg.
    pub fn is_leg_over(&self, world: &World) -> bool {
        let is_descending =
            matches!(self.leg, Leg::Ashore(_)) && world.contains_resource::<GoingDown>();
        is_descending || world.resource::<Visit>().outcome.is_some()
    }

    /// Notes how the visit in the world stands, so that it can be saved, and moves on if it is
    /// over.
    pub fn take_stock(&mut self, world: &mut World) {
        let visit = world.resource::<Visit>();
        let (outcome, seconds, walked_metres) =
            (visit.outcome, visit.seconds(), visit.walked_metres);
        self.leg = match (self.leg.clone(), outcome) {
            (Leg::Ashore(_), Some(Outcome::Won)) => {
                self.log_time(seconds, walked_metres);
                self.put_to_sea(Progress::of(world))
            }
            // After a death, the island is as it was first found.
            (Leg::Ashore(shore), Some(Outcome::Died)) => {
                self.log.falls += 1;
                self.log_time(seconds, walked_metres);
                Leg::Ashore(self.fresh_shore(shore.atlas))
            }
            (Leg::Ashore(Shore { atlas, .. }), None) => {
                let progress = Progress::of(world).into();
                match world.remove_resource::<GoingDown>() {
                    Some(GoingDown) => Leg::Below(Shore { atlas, progress }, default()),
                    None => Leg::Ashore(Shore { atlas, progress }),
                }
            }
            (Leg::Below(mut shore, _), Some(Outcome::Won)) => {
                self.log_time(seconds, walked_metres);
                if self.is_over_cure() {
                    self.log.fever = Fever::Cured;
                } else {
                    shore.progress.inventory.coins += coins_for(world.resource());
                }
                shore.progress.finds.insert(FindKind::Hatch);
                Leg::Ashore(shore)
            }
            (Leg::Below(shore, earlier), None) => {
                let descent = Foothold::of(world).map_or(earlier, |foothold| Descent {
                    inventory: world.resource::<DungeonInventory>().clone(),
                    place: Some((world.resource::<CurrentDungeon>().0.clone(), foothold)),
                });
                Leg::Below(shore, descent)
            }
            (leg, _) => leg,
        };
    }

    fn log_time(&mut self, seconds: f32, walked_metres: f32) {
        self.log.seconds += seconds;
        self.log.walked_metres += walked_metres;
    }

    fn put_to_sea(
        &mut self,
        Progress {
            inventory, finds, ..
        }: Progress,
    ) -> Leg {
        let treasure = self
            .treasure()
            .filter(|_| finds.contains(&FindKind::Treasure));
        let log = &mut self.log;
        log.treasures.extend(treasure);
        log.tablets += inventory.tablets;
        log.tablets_found += inventory.tablets;
        log.keys_found += inventory.keys.len() as u32;
        log.lost_crew.extend(inventory.lost_crew);
        (log.coins, log.crew, log.friends) = (inventory.coins, inventory.crew, inventory.friends);
        if self.goal().is_some() {
            Leg::AtSea
        } else {
            Leg::Home
        }
    }
}
