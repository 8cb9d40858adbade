//! What the moths, the pup, the hamsters and the frog do.

use std::collections::HashMap;

use bevy::{
    ecs::{schedule::ScheduleConfigs, system::ScheduleSystem},
    prelude::*,
};
use hexx::Hex;
use tumbletide_base::files::named_enum;
use tumbletide_island::{Atlas, Friend, hexes::hex_at};

use super::{Companion, scouting};
use crate::island::{
    Controls, Crew, Critter, CurrentIsland, Happening, Health, IslandInventory, Item, Landfall,
    Player, Position, Spent, Visit, tick,
};

/// Further than any critter sees, so that the moths give warning.
const MOTH_METRES: f32 = 16.0;
const PUP_SECONDS: f32 = 4.0;
const PUP_SPACING_METRES: f32 = 1.5;
const PUP_RINGS: u32 = 9;
/// No pup comes nearer to a critter than it can strike, or than this.
const MOST_DANGER_METRES: f32 = 6.0;
/// The frog waits this long after a landing before it tells its joke.
const JOKE_SECONDS: f32 = 5.0;

pub(in crate::island) fn tricks() -> ScheduleConfigs<ScheduleSystem> {
    let has = |friend| {
        move |inventory: Option<Res<IslandInventory>>| {
            inventory.is_some_and(|inventory| inventory.friends.contains(&friend))
        }
    };
    (
        burst.run_if(has(Friend::Moths)),
        scouting::chirp.run_if(has(Friend::Gecko)),
        flood.run_if(has(Friend::Pup)),
        remember,
        act_out.run_if(has(Friend::Hamsters)),
        joke.run_if(has(Friend::Frog)),
    )
        .chain()
}

/// The pup's trick: copies of it appear on all the safe floor around the player.
#[derive(Resource, Default)]
pub struct Pups {
    pub spots: Vec<Vec2>,
    seconds_left: f32,
}

named_enum! {
    /// What last happened in a room.
    pub enum Memory as "event" {
        Nothing = "nothing",
        Fight = "fight",
        Wound = "wound",
        Breakage = "breakage",
        Find = "find",
        Door = "door",
        Rescue = "rescue",
        Tablet = "tablet",
        Hunter = "hunter",
        Chore = "chore",
    }
}

#[derive(Resource, Default)]
pub(super) struct Memories(HashMap<Hex, Memory>);

/// On a critter or a castaway that the moths have already warned of.
#[derive(Component)]
struct Announced;

impl Pups {
    /// From 1, as they appear, to 0.
    pub fn share_left(&self) -> f32 {
        self.seconds_left / PUP_SECONDS
    }
}

fn place_of(wanted: Friend, friends: &Query<(&Companion, &Position)>) -> Option<Vec2> {
    let mut all = friends.iter();
    all.find_map(|(friend, position)| (friend.0 == wanted).then_some(position.now))
}

fn burst(
    mut commands: Commands,
    friends: Query<(&Companion, &Position)>,
    // A castaway has no health until they join.
    strangers: Query<
        (Entity, &Position),
        (
            Or<(With<Critter>, (With<Crew>, Without<Health>))>,
            Without<Announced>,
        ),
    >,
    mut news: MessageWriter<Happening>,
) {
    let Some(moths) = place_of(Friend::Moths, &friends) else {
        return;
    };
    for (stranger, position) in &strangers {
        if position.now.distance(moths) < MOTH_METRES {
            commands.entity(stranger).try_insert(Announced);
            news.write(Happening::MothsBurst(moths, position.now));
        }
    }
}

fn flood(
    (atlas, controls): (Res<CurrentIsland>, Res<Controls>),
    player: Single<&Position, With<Player>>,
    critters: Query<(&Critter, &Position)>,
    mut pups: ResMut<Pups>,
    mut news: MessageWriter<Happening>,
) {
    if !tick(&mut pups.seconds_left) {
        return;
    }
    pups.spots.clear();
    if controls.call {
        let is_safe = |&spot: &Vec2| {
            critters.iter().all(|(critter, position)| {
                let technique = critter.technique();
                position.now.distance(spot)
                    > (technique.range.0 + technique.blast.0).min(MOST_DANGER_METRES)
            })
        };
        pups.spots = floor_around(&atlas, player.now).filter(is_safe).collect();
        pups.seconds_left = PUP_SECONDS;
        news.write(Happening::PupsFlooded);
    }
}

fn floor_around(atlas: &Atlas, middle: Vec2) -> impl Iterator<Item = Vec2> {
    let lattice = Hex::ZERO.range(PUP_RINGS).map(move |hex| {
        let (along, across) = (hex.x as f32, hex.y as f32);
        middle + Vec2::new(along + across / 2.0, across * 0.87) * PUP_SPACING_METRES
    });
    lattice.filter(|&spot| {
        (atlas.site(hex_at(spot)))
            .is_some_and(|site| site.layout.navigation.reaches(site.to_local(spot)))
    })
}

fn remember(mut news: MessageReader<Happening>, visit: Res<Visit>, mut memories: ResMut<Memories>) {
    // What is still unread at the first step happened on the last island.
    for &happening in news.read().filter(|_| visit.steps > 1) {
        let (at, memory) = match happening {
            Happening::CritterBeaten(at) => (at, Memory::Fight),
            Happening::PlayerHit(at) | Happening::CrewLost(at) => (at, Memory::Wound),
            Happening::Broke(at, _) => (at, Memory::Breakage),
            Happening::PickedUp(at, Item::Key(_) | Item::Loot(_)) | Happening::Found(at, _) => {
                (at, Memory::Find)
            }
            Happening::DoorOpened(at, _) => (at, Memory::Door),
            Happening::CrewJoined(at, _) => (at, Memory::Rescue),
            Happening::TabletTaken(at) => (at, Memory::Tablet),
            Happening::HunterWoke(at) => (at, Memory::Hunter),
            Happening::ChoreDone(at, _) => (at, Memory::Chore),
            _ => continue,
        };
        memories.0.insert(hex_at(at), memory);
    }
}

fn act_out(
    (controls, memories): (Res<Controls>, Res<Memories>),
    player: Single<&Position, With<Player>>,
    mut news: MessageWriter<Happening>,
) {
    if controls.call {
        let room = hex_at(player.now);
        let memory = memories.0.get(&room).copied();
        news.write(Happening::ActedOut(room, memory.unwrap_or(Memory::Nothing)));
    }
}

fn joke(
    (visit, landfall): (Res<Visit>, Res<Landfall>),
    friends: Query<(&Companion, &Position)>,
    (mut inventory, mut spent): (ResMut<IslandInventory>, ResMut<Spent>),
    mut news: MessageWriter<Happening>,
) {
    let is_due = !spent.has_heard_joke && visit.seconds() > JOKE_SECONDS;
    if let Some(frog) = place_of(Friend::Frog, &friends).filter(|_| is_due) {
        let coins = 1 + u32::from(landfall.frog_has_hat);
        (inventory.coins, spent.has_heard_joke) = (inventory.coins + coins, true);
        news.write(Happening::Joked(frog, coins));
    }
}
