//! One visit to one island: landing, what has been done there, and how it ends.

use std::{collections::HashSet, sync::Arc};

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use hexx::Hex;
use serde::Serialize;

use super::{Controls, HitPause, Item, Player, Position, STEP_SECONDS, live_rooms, player};
use crate::{
    island::{Atlas, BreakableKind, KeyId, hexes::hex_at},
    seed::Stream,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Happening>();
}

/// Clears away any earlier island, and puts the player on this one's boat.
pub(crate) fn land(world: &mut World, atlas: Arc<Atlas>) {
    let leftovers: Vec<_> = world
        .query_filtered::<Entity, With<OnIsland>>()
        .iter(world)
        .collect();
    for entity in leftovers {
        world.despawn(entity);
    }
    world.insert_resource(Visit::default());
    world.insert_resource(Satchel::default());
    world.insert_resource(Spent::default());
    world.insert_resource(Explored(HashSet::from([atlas.dock.0])));
    world.insert_resource(Controls::default());
    world.insert_resource(HitPause::default());
    world.insert_resource(live_rooms::LiveRooms::default());
    world.insert_resource(Luck(atlas.island.seed.stream("drops")));
    world.spawn(player::on_boat(&atlas));
    world.insert_resource(Ashore(atlas));
    world
        .run_system_once(live_rooms::follow_player)
        .expect("its resources were just inserted");
}

/// The island that is being played.
#[derive(Resource, Deref)]
pub(crate) struct Ashore(pub Arc<Atlas>);

/// On everything that goes when the player leaves.
#[derive(Component, Default)]
pub(crate) struct OnIsland;

#[derive(Resource, Default)]
pub(crate) struct Visit {
    pub outcome: Option<Outcome>,
    steps: u32,
    pub walked_metres: f32,
    pub critters_beaten: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outcome {
    Won,
    Died,
    /// Only the bot gives up.
    Stuck,
}

/// What the player has gained.
#[derive(Resource, Default)]
pub(crate) struct Satchel {
    pub keys: Vec<KeyId>,
    pub tablets: u32,
    pub coins: u32,
    pub crew: u32,
    pub whetstones: u32,
    pub has_boots: bool,
    pub has_spyglass: bool,
}

/// What must not come back when its room wakes again.
#[derive(Resource, Default)]
pub(crate) struct Spent {
    /// Places in the island's lists.
    pub spawns: HashSet<usize>,
    pub doors: HashSet<usize>,
    pub tablets: HashSet<Hex>,
}

/// The rooms that the player has set foot in.
#[derive(Resource, Deref)]
pub(crate) struct Explored(HashSet<Hex>);

/// Decides what things drop.
#[derive(Resource, Deref, DerefMut)]
pub(super) struct Luck(Stream);

/// News for whoever shows the game. Points are on the ground.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Happening {
    CritterHit(Vec2),
    CritterBeaten(Vec2),
    PlayerHit(Vec2),
    AttackLanded(Vec2),
    Dodged(Vec2),
    Broke(Vec2, BreakableKind),
    PickedUp(Vec2, Item),
    TabletTaken(Vec2),
    DoorOpened(Vec2, KeyId),
    CrewJoined(Vec2),
    HunterWoke(Vec2),
    Discovered(Hex),
}

/// The line that ends an autoplay run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Report {
    pub outcome: Outcome,
    pub seconds: f32,
    pub walked: f32,
    pub keys: usize,
    pub tablets: u32,
}

impl Visit {
    /// Game time, which stands still in a pause.
    pub fn seconds(&self) -> f32 {
        self.steps as f32 * STEP_SECONDS
    }

    pub fn report(&self, satchel: &Satchel) -> Option<Report> {
        let to_tenths = |value: f32| (value * 10.0).round() / 10.0;
        Some(Report {
            outcome: self.outcome?,
            seconds: to_tenths(self.seconds()),
            walked: to_tenths(self.walked_metres),
            keys: satchel.keys.len(),
            tablets: satchel.tablets,
        })
    }
}

pub(super) fn keep_log(
    atlas: Res<Ashore>,
    player: Single<&Position, With<Player>>,
    mut visit: ResMut<Visit>,
    mut explored: ResMut<Explored>,
    mut news: MessageWriter<Happening>,
) {
    visit.steps += 1;
    visit.walked_metres += player.now.distance(player.before);
    let hex = hex_at(player.now);
    if !explored.contains(&hex) && atlas.room(hex).is_some() {
        explored.0.insert(hex);
        news.write(Happening::Discovered(hex));
    }
}
