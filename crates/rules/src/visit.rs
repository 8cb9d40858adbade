//! One visit to an island or a dungeon, and how it ends.

use bevy::prelude::*;
use serde::Serialize;
use tumbletide_base::files::Name;
use tumbletide_matter::{Cave, physics::STEP_SECONDS};

use super::{
    dungeon::CurrentDungeon,
    island::{CurrentIsland, Duel},
};

/// Clears away all of any earlier visit.
pub fn begin(world: &mut World) {
    let leftovers: Vec<_> = world
        .query_filtered::<Entity, With<OfVisit>>()
        .iter(world)
        .collect();
    for entity in leftovers {
        world.despawn(entity);
    }
    world.remove_resource::<CurrentIsland>();
    world.remove_resource::<CurrentDungeon>();
    world.remove_resource::<Cave>();
    world.remove_resource::<Duel>();
    world.insert_resource(Visit::default());
}

/// On every entity that is despawned when the next visit begins.
#[derive(Component, Default)]
pub struct OfVisit;

/// A bot is playing.
#[derive(Resource)]
pub struct Autoplay;

#[derive(Resource, Default)]
pub struct Visit {
    pub outcome: Option<Outcome>,
    pub(super) steps: u32,
    /// The game time of a voyage's earlier visits.
    pub(super) earlier_seconds: f32,
    pub walked_metres: f32,
    pub(super) tally: Tally,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Won,
    Died,
    /// Only a bot gives up.
    Stuck,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Tally {
    pub keys: usize,
    pub tablets: u32,
    /// These three are counted only in a dungeon.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turns: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deaths: Option<u32>,
    /// The metres of the walk that were on rungs or chains.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub climbed: Option<f32>,
    #[serde(flatten)]
    pub voyage: Option<VoyageTally>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct VoyageTally {
    pub islands: usize,
    pub falls: u32,
    pub spare_tablets: u32,
    pub coins_earned: u32,
    pub coins_spent: u32,
    pub upgrades: Vec<Name>,
}

/// The line that ends an autoplay run.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    pub outcome: Outcome,
    pub seconds: f32,
    pub walked: f32,
    #[serde(flatten)]
    pub tally: Tally,
}

impl Report {
    pub(super) fn new(
        outcome: Outcome,
        seconds: f32,
        walked_metres: f32,
        mut tally: Tally,
    ) -> Self {
        let rounded = |value: f32| (value * 10.0).round() / 10.0;
        let [seconds, walked] = [seconds, walked_metres].map(rounded);
        tally.climbed = tally.climbed.map(rounded);
        Self {
            outcome,
            seconds,
            walked,
            tally,
        }
    }
}

impl Visit {
    /// Game time, which stands still in a pause.
    pub fn seconds(&self) -> f32 {
        self.steps as f32 * STEP_SECONDS
    }

    /// Game time since the run began, which on a voyage was some visits ago.
    pub fn run_seconds(&self) -> f32 {
        self.earlier_seconds + self.seconds()
    }

    pub fn report(&self) -> Option<Report> {
        Some(Report::new(
            self.outcome?,
            self.seconds(),
            self.walked_metres,
            self.tally.clone(),
        ))
    }

    pub(super) fn log_step(&mut self, walked_metres: f32) {
        self.steps += 1;
        self.walked_metres += walked_metres;
    }
}
