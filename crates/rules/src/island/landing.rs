//! Landing on an island, and what has been done there.

use std::{
    collections::{BTreeSet, HashSet},
    sync::Arc,
};

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use hexx::Hex;
use tumbletide_base::seed::Stream;
use tumbletide_island::{
    Atlas, BreakableKind, ChallengeKind, CharmEffect, Hop, KeyId, Move, PassageKind, Tide, Trigger,
    hexes::hex_at, layout::PieceKind,
};
use tumbletide_matter::physics::Gravity;

use super::{
    Controls, FindKind, GoingDown, Health, HitPause, IslandInventory, Item, Landfall, Memory,
    Player, Position, Powers, Progress, Riding, Task, Truce, Visit, Wear, charms::Cue, crew,
    friends, hunter, live_rooms, physics::RoomColliders, player,
};
use crate::visit;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Happening>();
}

/// Puts the player on the island's boat.
pub fn land(world: &mut World, atlas: Arc<Atlas>) {
    let progress = Progress::on_landing(&atlas, default(), 0.0);
    land_with(world, atlas, default(), progress);
}

/// Puts the player in a room, with the keys of the doors on the way back to the boat, and the tide
/// at which that way is open.
pub fn land_in(world: &mut World, atlas: Arc<Atlas>, room: Hex) {
    let is_exit = |hop: Hop| {
        (atlas.room(hop.from)).is_some_and(|it| it.neighbours().any(|next| next == hop.to))
    };
    let walk = (atlas.walk(atlas.dock.0, |hex| hex == room, is_exit)).unwrap_or_default();
    let hops = || {
        walk.windows(2)
            .filter_map(|step| atlas.hop(step[0], step[1]))
    };
    let mut keys: Vec<_> = hops().filter_map(|hop| Some(hop.door?.1.key)).collect();
    keys.sort();
    keys.dedup();
    let mut progress = Progress::on_landing(&atlas, IslandInventory { keys, ..default() }, 0.0);
    progress.room = Some(room.to_array());
    progress.tide = hops()
        .find_map(|hop| hop.kind()?.tide())
        .unwrap_or(progress.tide);
    land_with(world, atlas, default(), progress);
}

/// Begins a visit, or takes one up where it was left.
pub fn land_with(world: &mut World, atlas: Arc<Atlas>, landfall: Landfall, progress: Progress) {
    visit::begin(world);
    let at = progress.players_place(&atlas);
    let health = Health {
        left: progress.hearts,
        ..Health::full(progress.most_hearts)
    };
    world.spawn((player::facing_inland(&atlas), Position::at(at), health));
    crew::bring_ashore(world, &progress, at);
    if let Some(lurking) = progress
        .hunters_place(&atlas)
        .filter(|_| landfall.has_hunter())
    {
        hunter::resume_chase(world, &atlas, lurking);
    }
    world.insert_resource(Truce(progress.room.is_some()));
    friends::bring_ashore(world, &progress.inventory, at);
    let inventory = &progress.inventory;
    world.insert_resource(Powers::of(
        &inventory.upgrades,
        &inventory.crew,
        landfall.is_fevered,
        &atlas.content,
    ));
    progress.restore(world);

    world.remove_resource::<GoingDown>();
    world.insert_resource(landfall);
    world.insert_resource(Controls::default());
    world.insert_resource(HitPause::default());
    world.insert_resource(Wear::default());
    // A dungeon may have left it turned.
    world.insert_resource(Gravity::default());
    world.insert_resource(live_rooms::LiveRooms::default());
    // The studio may have read the prefabs again since the last landing.
    world.insert_resource(RoomColliders::default());
    world.insert_resource(IslandRng(atlas.island.seed.stream("drops")));
    world.insert_resource(CurrentIsland(atlas));
    world
        .run_system_once(live_rooms::follow_player)
        .expect("its resources were just inserted");
}

/// The island that is being played.
#[derive(Resource, Deref)]
pub struct CurrentIsland(pub Arc<Atlas>);

/// What must not come back when its room wakes again.
#[derive(Resource, Default)]
pub struct Spent {
    /// Indices into the island's lists of spawns and of doors.
    pub spawns: BTreeSet<usize>,
    pub doors: BTreeSet<usize>,
    /// The shortcuts and secrets that have been opened, by index in the island's passages.
    pub passages: BTreeSet<usize>,
    pub tide: Tide,
    /// The rooms whose tablets have been taken, and whose challenges have been won.
    pub tablets: HashSet<Hex>,
    pub challenges: HashSet<Hex>,
    pub finds: BTreeSet<FindKind>,
    pub has_beaten_guardian: bool,
    pub has_heard_joke: bool,
    /// The damage that the guardian has taken, in blows of a plain machete.
    pub guardians_wounds: f32,
}

/// The rooms that the player has set foot in.
#[derive(Resource, Deref)]
pub struct Explored(pub(super) HashSet<Hex>);

/// Decides what things drop.
#[derive(Resource, Deref, DerefMut)]
pub(super) struct IslandRng(Stream);

/// News for whoever shows the game. Points are on the ground.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    CritterHit(Vec2),
    CritterBeaten(Vec2),
    PlayerHit(Vec2),
    AttackLanded(Vec2),
    Dodged(Vec2),
    Broke(Vec2, BreakableKind),
    PickedUp(Vec2, Item),
    TabletTaken(Vec2),
    DoorOpened(Vec2, KeyId),
    /// This and `Looted` hold an index into the island's list of spawns.
    CrewJoined(Vec2, usize),
    Looted(usize),
    HunterWoke(Vec2),
    Discovered(Hex),
    CrewHit(Vec2),
    /// Whoever was lost is the last of the inventory's `lost_crew`.
    CrewLost(Vec2),
    GuardianWoke(Vec2),
    /// With the index of the phase that begins.
    GuardianChanged(Vec2, usize),
    Floundered(Vec2),
    /// The last blow has fallen, and some seconds later its body is gone.
    GuardianBeaten(Vec2),
    GuardianGone(Vec2),
    /// A move is made from one point towards another.
    Used(Move, Vec2, Vec2),
    /// A parry or a ward has turned a hit aside.
    Parried(Vec2),
    /// A shield has turned a blow aside.
    Glanced(Vec2),
    Blasted(Vec2),
    Splashed(Vec2),
    /// A charm acts at a point, on all within so many metres.
    Charmed(Vec2, CharmEffect, f32),
    Sparked(Vec2, Vec2),
    /// The player asks to see a shrine's gifts.
    Offered,
    Found(Vec2, FindKind),
    ChoreDone(Vec2, Task),
    /// With where the moths are, and where the stranger is.
    MothsBurst(Vec2, Vec2),
    Chirped(Vec2),
    PupsFlooded,
    ActedOut(Hex, Memory),
    /// Where the frog is, and how many coins came with its joke.
    Joked(Vec2, u32),
    BellRung(Vec2),
    TideTurned(Tide),
    PassageOpened(Vec2, PassageKind),
    /// The player has taken to a rope.
    Boarded(Vec2),
    VinesCut(Vec2),
    Ambushed(Vec2, ChallengeKind),
    /// A critter or a boulder has appeared.
    Emerged(Vec2),
    /// A piece of a challenge has been lit, struck, filled or felled.
    PieceDone(Vec2, PieceKind),
    ChallengeFailed(Vec2),
    ChallengeWon(Vec2),
}

pub(super) fn keep_log(
    atlas: Res<CurrentIsland>,
    player: Single<(&Position, Has<Riding>), With<Player>>,
    inventory: Res<IslandInventory>,
    mut visit: ResMut<Visit>,
    mut explored: ResMut<Explored>,
    (mut news, mut cues): (MessageWriter<Happening>, MessageWriter<Cue>),
) {
    let (player, is_riding) = *player;
    visit.log_step(player.now.distance(player.before) * f32::from(!is_riding));
    (visit.tally.keys, visit.tally.tablets) = (inventory.keys.len(), inventory.tablets);
    let hex = hex_at(player.now);
    if !is_riding && !explored.contains(&hex) && atlas.room(hex).is_some() {
        explored.0.insert(hex);
        news.write(Happening::Discovered(hex));
        cues.write(Cue::at(Trigger::Room, player.now));
    }
}
