//! Landing on an island, and what has been done there.

use std::{collections::HashSet, sync::Arc};

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use hexx::Hex;

use super::{
    Controls, HitPause, Item, Player, Position, Visit, live_rooms, physics::RoomColliders, player,
};
use crate::{
    island::{Atlas, BreakableKind, KeyId, hexes::hex_at},
    play::visit,
    seed::Stream,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Happening>();
}

/// Puts the player on the island's boat.
pub(crate) fn land(world: &mut World, atlas: Arc<Atlas>) {
    arrive(world, atlas, None, Vec::new());
}

/// Puts the player in a room, with the keys of the doors on the way back to the boat.
pub(crate) fn land_in(world: &mut World, atlas: Arc<Atlas>, room: Hex) {
    let walk = atlas
        .walk(atlas.dock.0, |hex| hex == room, |_, _| true)
        .unwrap_or_default();
    let doors = walk
        .windows(2)
        .filter_map(|step| atlas.door_between(step[0], step[1]));
    let mut keys: Vec<_> = doors.map(|(_, door)| door.key).collect();
    keys.sort();
    keys.dedup();
    let at = atlas
        .site(room)
        .map(|site| site.to_world(site.layout.threshold()));
    arrive(world, atlas, at, keys);
}

fn arrive(world: &mut World, atlas: Arc<Atlas>, at: Option<Vec2>, keys: Vec<KeyId>) {
    visit::begin(world);
    world.insert_resource(Satchel { keys, ..default() });
    world.insert_resource(Spent::default());
    world.insert_resource(Explored(HashSet::from([atlas.dock.0])));
    world.insert_resource(Controls::default());
    world.insert_resource(HitPause::default());
    world.insert_resource(live_rooms::LiveRooms::default());
    // The studio may have read the prefabs again since the last landing.
    world.insert_resource(RoomColliders::default());
    world.insert_resource(Luck(atlas.island.seed.stream("drops")));
    let mut player = world.spawn(player::on_boat(&atlas));
    if let Some(at) = at {
        player.insert(Position::at(at));
    }
    world.insert_resource(Ashore(atlas));
    world
        .run_system_once(live_rooms::follow_player)
        .expect("its resources were just inserted");
}

/// The island that is being played.
#[derive(Resource, Deref)]
pub(crate) struct Ashore(pub Arc<Atlas>);

/// What the player has gained.
#[derive(Resource, Default)]
pub(crate) struct Satchel {
    pub keys: Vec<KeyId>,
    pub tablets: u32,
    pub coins: u32,
    pub crew: u32,
    pub critters_beaten: u32,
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
    /// These two have a place in the island's list of spawns.
    CrewJoined(Vec2, usize),
    Looted(usize),
    HunterWoke(Vec2),
    Discovered(Hex),
}

pub(super) fn keep_log(
    atlas: Res<Ashore>,
    player: Single<&Position, With<Player>>,
    satchel: Res<Satchel>,
    mut visit: ResMut<Visit>,
    mut explored: ResMut<Explored>,
    mut news: MessageWriter<Happening>,
) {
    visit.log_step(player.now.distance(player.before));
    (visit.tally.keys, visit.tally.tablets) = (satchel.keys.len(), satchel.tablets);
    let hex = hex_at(player.now);
    if !explored.contains(&hex) && atlas.room(hex).is_some() {
        explored.0.insert(hex);
        news.write(Happening::Discovered(hex));
    }
}
