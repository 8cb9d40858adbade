//! Only the rooms near the player have entities, so the size of an island costs nothing.

use bevy::prelude::*;
use hexx::Hex;

use super::{
    Ashore, Breakable, Crew, Gate, Item, Mind, OfVisit, Pickup, Player, Position, Satchel, Spent,
    TabletStand, Walker, critters::critter, physics, physics::RoomColliders,
};
use crate::island::{
    Atlas, Occupant, Site,
    hexes::hex_at,
    layout::{BREAKABLE_RADIUS, Footprint},
    pier,
};

const WAKE_HEXES: u32 = 2;
/// Further than rooms wake, so that pacing across an edge doesn't rebuild them.
const SLEEP_HEXES: u32 = 3;

#[derive(Resource, Default)]
pub(super) struct LiveRooms {
    around: Option<Hex>,
    awake: Vec<Hex>,
}

/// Goes when this room sleeps.
#[derive(Component, Clone, Copy)]
#[require(OfVisit)]
pub(super) struct InRoom(pub Hex);

/// Its place in the island's list of spawns.
#[derive(Component, Clone, Copy)]
pub(super) struct Spawned(pub usize);

pub(super) fn follow_player(
    mut commands: Commands,
    atlas: Res<Ashore>,
    (spent, satchel): (Res<Spent>, Res<Satchel>),
    player: Single<&Position, With<Player>>,
    occupants: Query<(Entity, &InRoom)>,
    mut live: ResMut<LiveRooms>,
    mut colliders: ResMut<RoomColliders>,
) {
    let here = hex_at(player.now);
    if live.around.replace(here) == Some(here) {
        return;
    }
    let is_far = |hex: Hex| hex.unsigned_distance_to(here) > SLEEP_HEXES;
    live.awake.retain(|&hex| !is_far(hex));
    for (entity, _) in occupants.iter().filter(|(_, room)| is_far(room.0)) {
        commands.entity(entity).despawn();
    }
    for site in here.range(WAKE_HEXES).filter_map(|hex| atlas.site(hex)) {
        if !live.awake.contains(&site.room.hex) {
            live.awake.push(site.room.hex);
            commands.spawn((InRoom(site.room.hex), colliders.place(site)));
            wake_fixtures(&mut commands, &atlas, site, &spent, &satchel);
            wake_spawns(&mut commands, &atlas, site.room.hex, &spent);
        }
    }
}

fn wake_fixtures(
    commands: &mut Commands,
    atlas: &Atlas,
    site: Site,
    spent: &Spent,
    satchel: &Satchel,
) {
    let (hex, spots) = (site.room.hex, &site.layout.interior.spots);
    let room = InRoom(hex);
    if hex == atlas.dock.0 {
        commands.spawn((room, physics::solid(&pier::rails(atlas))));
    }
    for (index, door) in site
        .room
        .neighbours()
        .filter_map(|next| atlas.door_between(hex, next))
    {
        if door.between[0] == hex && !spent.doors.contains(&index) {
            let gate = Gate::of(index, door);
            commands.spawn((room, gate, gate.collider()));
        }
    }
    for key in atlas
        .island
        .keys
        .iter()
        .filter(|key| key.room == hex && !satchel.keys.contains(&key.id))
    {
        commands.spawn((
            room,
            Pickup::resting(Item::Key(key.id)),
            Position::at(site.to_world(spots.key)),
        ));
    }
    if atlas.island.tablets.iter().any(|tablet| tablet.room == hex) && !spent.tablets.contains(&hex)
    {
        let at = site.to_world(spots.tablet);
        commands.spawn((room, TabletStand { room: hex, at }, Position::at(at)));
    }
}

fn wake_spawns(commands: &mut Commands, atlas: &Atlas, hex: Hex, spent: &Spent) {
    for (index, spawn) in atlas
        .spawns(hex)
        .filter(|(index, _)| !spent.spawns.contains(index))
    {
        let at = spawn.place.in_world();
        let mut entity = commands.spawn((InRoom(hex), Spawned(index), Position::at(at)));
        match spawn.occupant {
            Occupant::Critter(ref name) => {
                let species = atlas
                    .content
                    .species(name)
                    .expect("an atlas holds a verified island");
                entity.insert(critter(species.clone(), at, Some(at), Mind::Idle))
            }
            Occupant::Crew(kind) => entity.insert((
                Crew {
                    kind,
                    place_in_line: None,
                },
                Walker::facing(Vec2::Y),
            )),
            Occupant::Loot(kind) => entity.insert(Pickup::resting(Item::Loot(kind))),
            Occupant::Breakable(kind) => entity.insert((
                Breakable(kind),
                physics::solid(&[Footprint::disc(at, BREAKABLE_RADIUS)]),
            )),
        };
    }
}
