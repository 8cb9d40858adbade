//! Begins each visit from the voyage, and brings its gains back.

use std::sync::Arc;

use bevy::prelude::*;
use tumbletide_island::{Atlas, LootKind, Occupant, Stat, Zone, chart::SeaHex};
use tumbletide_matter::physics::STEP_SECONDS;

use super::{
    Fever, Leg, Underworld, Voyage,
    log::{Descent, Shore},
    underworld::{Unbuilt, coins_for},
};
use crate::{
    Outcome, Visit, begin_visit,
    dungeon::{CurrentDungeon, DungeonInventory, Expedition, Foothold},
    island::{
        CurrentIsland, Duel, Explored, FindKind, GoingDown, IslandInventory, Landfall, Progress,
        Spent, land_with,
    },
};

const FEVER_ZONE: Zone = Zone::Swamp;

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
        self.log.stock.clear();
        self.leg = Leg::Ashore(self.fresh_shore(self.make_island()));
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

    fn boons(&self, wanted: LootKind) -> u32 {
        self.log
            .treasures
            .iter()
            .filter(|it| it.1 == wanted)
            .count() as u32
    }

    /// The hearts that the captain has beyond an island's own.
    fn extra_hearts(&self) -> f32 {
        (self.boons(LootKind::Heart) + self.log.hearts + self.log.meals) as f32
            + self.powers().stat(Stat::Hearts)
    }

    fn fresh_shore(&self, atlas: Arc<Atlas>) -> Shore {
        let log = &self.log;
        let boons = |wanted| self.boons(wanted);
        let inventory = IslandInventory {
            coins: log.coins,
            crew: log.crew.clone(),
            friends: log.friends.clone(),
            whetstones: boons(LootKind::Whetstone).min(1),
            has_boots: boons(LootKind::Boots) > 0,
            has_spyglass: boons(LootKind::Spyglass) > 0 || self.is_mapped(),
            upgrades: log.upgrades.clone(),
            ..default()
        };
        let mut progress = Box::new(Progress::on_landing(&atlas, inventory, self.extra_hearts()));
        progress
            .finds
            .extend((log.fever == Fever::Cured && self.is_over_cure()).then_some(FindKind::Hatch));
        Shore { atlas, progress }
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
            Leg::Home => {
                let Shore { atlas, progress } = self.fresh_shore(self.make_home());
                let landfall = Landfall {
                    frog_has_hat: self.log.frog_has_hat,
                    ..default()
                };
                land_with(world, atlas, landfall, *progress);
            }
            Leg::AtSea | Leg::Lost => begin_visit(world),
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
            (Leg::Ashore(shore), Some(Outcome::Won)) => {
                self.log_time(seconds, walked_metres);
                self.note_critters(world);
                self.put_to_sea(Progress::of(world), &shore.atlas)
            }
            // After a death, the island is as it was first found.
            (Leg::Ashore(shore), Some(Outcome::Died)) => {
                self.log.falls += 1;
                self.log_time(seconds, walked_metres);
                self.note_critters(world);
                self.log.coins -= self.toll();
                if self.is_lost() {
                    Leg::Lost
                } else {
                    Leg::Ashore(self.fresh_shore(shore.atlas))
                }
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

    /// Notes the critters of the rooms that were explored.
    fn note_critters(&mut self, world: &World) {
        let (atlas, explored, landfall) = (
            world.resource::<CurrentIsland>(),
            world.resource::<Explored>(),
            world.resource::<Landfall>(),
        );
        let own = explored
            .iter()
            .flat_map(|&hex| atlas.spawns(hex))
            .filter_map(|(_, spawn)| match &spawn.occupant {
                Occupant::Critter(name) => Some(name),
                _ => None,
            });
        let escorts = (landfall
            .escorts
            .iter()
            .filter(|it| explored.contains(&it.room)))
        .map(|it| &it.species);
        let is_met = landfall.guardian.is_some()
            && (world.contains_resource::<Duel>() || world.resource::<Spent>().has_beaten_guardian);
        self.log.met.extend(
            own.chain(escorts)
                .chain(is_met.then(|| atlas.habitat().guardian.get_ref()))
                .cloned(),
        );
    }

    fn put_to_sea(
        &mut self,
        Progress {
            inventory,
            finds,
            most_hearts,
            ..
        }: Progress,
        atlas: &Atlas,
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
        log.coins_earned += inventory.coins.saturating_sub(log.coins);
        (log.coins, log.crew, log.friends) = (inventory.coins, inventory.crew, inventory.friends);
        log.upgrades = inventory.upgrades;
        // What is left unaccounted for came from a special room.
        self.log.hearts += (most_hearts
            - atlas.island.inputs.settings.hearts as f32
            - self.extra_hearts())
        .round() as u32;
        self.log.meals = 0;
        if self.goal().is_some() {
            self.restock();
            Leg::AtSea
        } else {
            Leg::Home
        }
    }
}
