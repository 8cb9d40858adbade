//! All that is kept of a visit to an island: rooms, pickups, health and the chase, but no motion.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use hexx::Hex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_island::{
    Atlas, Site, Tide,
    hexes::{OUTER_RADIUS, hex_at},
    pier::BOAT_METRES,
};

use super::{
    Crew, Critter, CurrentIsland, Explored, FindKind, Health, IslandInventory, Player, Position,
    Riding, Spent, Visit,
};

/// No island reaches so far from the origin.
const FURTHEST_METRES: f32 = 1e6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    #[serde(rename = "satchel")]
    pub inventory: IslandInventory,
    pub hearts: f32,
    pub most_hearts: f32,
    /// The room that the player is in. With none, they are on the boat.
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
    /// Version 1 has none of the rest. Points are in metres, across the whole island.
    #[serde(default)]
    at: Option<[f32; 2]>,
    /// For each of the inventory's crew, from the first. Those left out are unhurt.
    #[serde(default)]
    pub crew_hearts: Vec<f32>,
    /// Where the hunter is, once it has woken.
    #[serde(default)]
    hunter: Option<[f32; 2]>,
    /// The harm that the guardian has taken, in blows of a plain machete.
    #[serde(default)]
    pub guardians_wounds: f32,
    #[serde(default)]
    pub(super) tide: Tide,
    /// The shortcuts and secrets that stand open, by index in the island's passages.
    #[serde(default)]
    passages: BTreeSet<usize>,
    /// The rooms whose challenges have been won.
    #[serde(default)]
    challenges: BTreeSet<[i32; 2]>,
}

impl Progress {
    pub(crate) const MOST_HEARTS: f32 = 200.0;

    /// The progress at the start of a visit: on the boat, in full health.
    pub fn on_landing(atlas: &Atlas, inventory: IslandInventory, extra_hearts: f32) -> Self {
        let hearts = (atlas.island.inputs.settings.hearts as f32 + extra_hearts)
            .clamp(1.0, Self::MOST_HEARTS);
        Self {
            inventory,
            hearts,
            most_hearts: hearts,
            explored: [atlas.dock.0.to_array()].into(),
            tide: atlas.island.tide,
            ..default()
        }
    }

    /// The player must be ashore.
    pub fn of(world: &mut World) -> Self {
        let mut crew = world.query::<(&Crew, &Health)>();
        let crew_hearts: BTreeMap<_, _> = (crew.iter(world))
            .filter_map(|(crew, health)| Some((crew.place_in_line?, health.left)))
            .collect();
        let mut critters = world.query::<(&Critter, &Position, Option<&Riding>)>();
        let hunter = critters
            .iter(world)
            .find(|(critter, ..)| critter.is_hunter());
        let hunter =
            hunter.map(|(_, it, riding)| riding.map_or(it.now, |riding| riding.to).to_array());
        let mut players = world.query::<(&Player, &Position, &Health, Option<&Riding>)>();
        let (player, position, health, riding) =
            players.single(world).expect("a landing spawns one player");
        let (spent, visit) = (world.resource::<Spent>(), world.resource::<Visit>());
        let atlas = world.resource::<CurrentIsland>();
        let is_on_strand =
            |at| atlas.room(hex_at(at)).is_none() && atlas.crossings(hex_at(at)).next().is_some();
        let at = match riding {
            Some(riding) => riding.to,
            None if is_on_strand(position.now) => player.last_firm.unwrap_or(position.now),
            None => position.now,
        };
        let room = atlas.room(hex_at(at));
        Self {
            inventory: world.resource::<IslandInventory>().clone(),
            hearts: health.left,
            most_hearts: health.most,
            room: room.map(tumbletide_island::Room::hex),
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
            at: room.map(|_| at.to_array()),
            crew_hearts: crew_hearts.into_values().collect(),
            hunter,
            guardians_wounds: spent.guardians_wounds,
            tide: spent.tide,
            passages: spent.passages.clone(),
            challenges: spent.challenges.iter().map(|hex| hex.to_array()).collect(),
        }
    }

    /// Where the player goes on from. A point that nobody could stand on gives way to one nearby.
    pub(super) fn players_place(&self, atlas: &Atlas) -> Vec2 {
        let Some(site) = self.room.and_then(|room| atlas.site(Hex::from_array(room))) else {
            return atlas.on_pier(BOAT_METRES);
        };
        let at = self.at.and_then(|at| open_ground(site, at.into()));
        at.unwrap_or_else(|| site.to_world(site.layout.threshold()))
    }

    pub(super) fn hunters_place(&self, atlas: &Atlas) -> Option<Vec2> {
        let at = Vec2::from(self.hunter?);
        let at = Some(at).filter(|at| at.length() < FURTHEST_METRES)?;
        // The hunter may have been knocked out onto the pier.
        let site = atlas.site(hex_at(at)).or(atlas.site(atlas.dock.0))?;
        Some(open_ground(site, at).unwrap_or_else(|| site.to_world(site.layout.threshold())))
    }

    pub(super) fn restore(self, world: &mut World) {
        let mut visit = world.resource_mut::<Visit>();
        (visit.steps, visit.walked_metres) = (self.steps, self.walked_metres);
        world.insert_resource(self.inventory);
        world.insert_resource(Explored(
            self.explored.into_iter().map(Hex::from_array).collect(),
        ));
        world.insert_resource(Spent {
            spawns: self.spawns,
            doors: self.doors,
            tablets: self.tablets.into_iter().map(Hex::from_array).collect(),
            passages: self.passages,
            tide: self.tide,
            challenges: self.challenges.into_iter().map(Hex::from_array).collect(),
            finds: self.finds,
            has_beaten_guardian: self.has_beaten_guardian,
            has_heard_joke: self.has_heard_joke,
            guardians_wounds: self.guardians_wounds,
        });
    }
}

fn open_ground(site: Site, at: Vec2) -> Option<Vec2> {
    let (local, navigation) = (site.to_local(at), &site.layout.navigation);
    if local.length() > OUTER_RADIUS {
        None
    } else if navigation.reaches(local) {
        Some(at)
    } else {
        Some(site.to_world(*navigation.route(local, local).first()?))
    }
}
