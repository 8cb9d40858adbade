//! All that is kept of a visit to an island: rooms, pickups and health, but no motion.

use std::collections::BTreeSet;

use bevy::prelude::*;
use hexx::Hex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Ashore, Explored, FindKind, Health, Player, Position, Satchel, Spent, Visit};
use crate::island::{Atlas, hexes::hex_at};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Progress {
    pub satchel: Satchel,
    pub hearts: f32,
    pub most_hearts: f32,
    /// With none, the player is on the boat.
    pub room: Option<[i32; 2]>,
    pub steps: u32,
    pub walked_metres: f32,
    explored: BTreeSet<[i32; 2]>,
    spawns: BTreeSet<usize>,
    doors: BTreeSet<usize>,
    tablets: BTreeSet<[i32; 2]>,
    pub finds: BTreeSet<FindKind>,
    has_beaten_guardian: bool,
    has_heard_joke: bool,
}

impl Progress {
    /// On the boat, in full health.
    pub fn on_landing(atlas: &Atlas, satchel: Satchel, extra_hearts: u32) -> Self {
        let hearts = (atlas.island.inputs.settings.hearts + extra_hearts) as f32;
        Self {
            satchel,
            hearts,
            most_hearts: hearts,
            explored: [atlas.dock.0.to_array()].into(),
            ..default()
        }
    }

    /// The player must be ashore.
    pub fn of(world: &mut World) -> Self {
        let mut players = world.query_filtered::<(&Position, &Health), With<Player>>();
        let (position, health) = players.single(world).expect("a landing spawns one player");
        let (spent, visit) = (world.resource::<Spent>(), world.resource::<Visit>());
        let room = world.resource::<Ashore>().room(hex_at(position.now));
        Self {
            satchel: world.resource::<Satchel>().clone(),
            hearts: health.left,
            most_hearts: health.most,
            room: room.map(crate::island::Room::hex),
            steps: visit.steps,
            walked_metres: visit.walked_metres,
            explored: (world
                .resource::<Explored>()
                .iter()
                .map(|hex| hex.to_array()))
            .collect(),
            spawns: spent.spawns.clone(),
            doors: spent.doors.clone(),
            tablets: spent.tablets.iter().map(|hex| hex.to_array()).collect(),
            finds: spent.finds.clone(),
            has_beaten_guardian: spent.has_beaten_guardian,
            has_heard_joke: spent.has_heard_joke,
        }
    }

    pub(super) fn restore(self, world: &mut World) {
        let mut visit = world.resource_mut::<Visit>();
        (visit.steps, visit.walked_metres) = (self.steps, self.walked_metres);
        world.insert_resource(self.satchel);
        world.insert_resource(Explored(
            self.explored.into_iter().map(Hex::from_array).collect(),
        ));
        world.insert_resource(Spent {
            spawns: self.spawns,
            doors: self.doors,
            tablets: self.tablets.into_iter().map(Hex::from_array).collect(),
            finds: self.finds,
            has_beaten_guardian: self.has_beaten_guardian,
            has_heard_joke: self.has_heard_joke,
        });
    }
}
