//! Only the rooms near the player have entities, so the size of an island costs nothing.

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_island::{
    Atlas, Occupant, Site,
    hexes::hex_at,
    layout::{BREAKABLE_RADIUS, Footprint, PLINTH_METRES},
    pier,
};

use super::{
    Breakable, Crew, CurrentIsland, FindKind, Gate, Health, IslandInventory, Item, Landfall, Mind,
    OfVisit, Pickup, Player, Position, Spent, TabletStand, Walker, Withheld,
    arena::lair,
    challenges,
    critters::{critter, guardian},
    passages, physics,
    physics::RoomColliders,
    ropes, underfoot,
};

const WAKE_HEXES: u32 = 2;
/// Further than rooms wake, so that pacing across an edge doesn't rebuild them.
const SLEEP_HEXES: u32 = 3;
/// A guardian that is not yet beaten needs one more blow, whatever an edited save says.
const LEAST_HEALTH: f32 = 0.1;

#[derive(Resource, Default)]
pub(super) struct LiveRooms {
    around: Option<Hex>,
    awake: Vec<Hex>,
    reshaped: Option<Hex>,
}

/// The walls and obstacles of one room.
#[derive(Component)]
pub(super) struct Solids;

/// On an entity that is despawned when this room sleeps, as the player moves away.
#[derive(Component, Clone, Copy)]
#[require(OfVisit)]
pub(super) struct InRoom(pub Hex);

/// The entity's index in the island's list of spawns.
#[derive(Component, Clone, Copy)]
pub(super) struct Spawned(pub usize);

pub(super) fn follow_player(
    mut commands: Commands,
    atlas: Res<CurrentIsland>,
    (spent, inventory, landfall): (Res<Spent>, Res<IslandInventory>, Res<Landfall>),
    player: Single<&Position, With<Player>>,
    occupants: Query<(Entity, &InRoom, Has<Solids>)>,
    mut live: ResMut<LiveRooms>,
    mut colliders: ResMut<RoomColliders>,
) {
    let mut raise_solids = |commands: &mut Commands, site: Site| {
        let mut solids = commands.spawn((InRoom(site.room.hex), Solids));
        let mended = landfall
            .bridge
            .filter(|_| spent.finds.contains(&FindKind::Bridge));
        match mended.filter(|bridge| hex_at(bridge.islet()) == site.room.hex) {
            Some(bridge) => solids.insert(physics::solid(&bridge.solids(site))),
            None => solids.insert(colliders.place(site)),
        };
    };
    if let Some(site) = live.reshaped.take().and_then(|hex| atlas.site(hex))
        && let Some((old, ..)) =
            (occupants.iter()).find(|&(_, room, is_solids)| is_solids && room.0 == site.room.hex)
    {
        commands.entity(old).despawn();
        return raise_solids(&mut commands, site);
    }

    let here = hex_at(player.now);
    if live.around.replace(here) == Some(here) {
        return;
    }
    let is_far = |hex: Hex| hex.unsigned_distance_to(here) > SLEEP_HEXES;
    live.awake.retain(|&hex| !is_far(hex));
    for (entity, ..) in occupants.iter().filter(|(_, room, _)| is_far(room.0)) {
        commands.entity(entity).despawn();
    }
    for site in here.range(WAKE_HEXES).filter_map(|hex| atlas.site(hex)) {
        if !live.awake.contains(&site.room.hex) {
            live.awake.push(site.room.hex);
            raise_solids(&mut commands, site);
            wake_fixtures(&mut commands, &atlas, site, &spent, &inventory);
            wake_spawns(&mut commands, &atlas, site, &spent);
            passages::wake(&mut commands, &atlas, site);
            ropes::wake(&mut commands, &atlas, site);
            underfoot::wake(&mut commands, site);
            challenges::wake(
                &mut commands,
                &atlas,
                site,
                spent.challenges.contains(&site.room.hex),
            );
            wake_landfall(&mut commands, &atlas, site, &spent, &landfall);
        }
    }
}

impl LiveRooms {
    /// Asks for a room's colliders to be rebuilt, since its solids have changed.
    pub fn reshape(&mut self, room: Hex) {
        self.reshaped = Some(room);
    }
}

fn wake_landfall(
    commands: &mut Commands,
    atlas: &Atlas,
    site: Site,
    spent: &Spent,
    landfall: &Landfall,
) {
    let room = InRoom(site.room.hex);
    for &find in landfall.finds.iter().filter(|find| find.room == room.0) {
        commands.spawn((room, find));
    }
    // An escort's number comes after those of the island's own spawns.
    for (escort, index) in landfall.escorts.iter().zip(atlas.island.spawns.len()..) {
        if escort.room == room.0
            && !spent.spawns.contains(&index)
            && let Ok(species) = atlas.content.species(&escort.species)
        {
            commands.spawn((
                room,
                Spawned(index),
                critter(species.clone(), escort.at, Some(escort.at), Mind::Idle),
            ));
        }
    }
    let is_guarded = room.0 == atlas.guarded_room() && !spent.has_beaten_guardian;
    if let Some(species) = landfall.guardian.clone().filter(|_| is_guarded) {
        let mut health = Health::full(species.health.0);
        health.left = (health.most - spent.guardians_wounds).max(LEAST_HEALTH);
        commands
            .spawn((room, guardian(species, lair(atlas))))
            .insert(health);
    }
}

fn wake_fixtures(
    commands: &mut Commands,
    atlas: &Atlas,
    site: Site,
    spent: &Spent,
    inventory: &IslandInventory,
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
        .filter(|key| key.room == hex && !inventory.keys.contains(&key.id))
    {
        lay(
            &mut commands.spawn(room),
            Item::Key(key.id),
            site.to_world(spots.key),
            site,
            spent,
        );
    }
    let tablet = atlas
        .island
        .tablets
        .iter()
        .find(|tablet| tablet.room == hex);
    if let Some(tablet) = tablet.filter(|_| !spent.tablets.contains(&hex)) {
        let (at, turns_tide) = (site.to_world(spots.tablet), tablet.turns_tide);
        commands.spawn((
            room,
            TabletStand {
                room: hex,
                at,
                turns_tide,
            },
            Position::at(at),
        ));
    }
}

/// What lies at the key's point of a room with a challenge is its prize, on the plinth.
fn lay<'a, 'b>(
    entity: &'a mut EntityCommands<'b>,
    item: Item,
    at: Vec2,
    site: Site,
    spent: &Spent,
) -> &'a mut EntityCommands<'b> {
    let (hex, interior) = (site.room.hex, &site.layout.interior);
    let is_prize =
        interior.challenge.is_some() && site.to_world(interior.spots.key).distance(at) < 0.1;
    let position = Position::at(at).lifted(PLINTH_METRES * f32::from(is_prize));
    (entity.insert((Pickup::resting(item), position))).insert_if(Withheld(hex), || {
        is_prize && !spent.challenges.contains(&hex)
    })
}

fn wake_spawns(commands: &mut Commands, atlas: &Atlas, site: Site, spent: &Spent) {
    let hex = site.room.hex;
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
                    look: atlas
                        .island
                        .seed
                        .after(index as u64)
                        .stream("look")
                        .below(u32::MAX as usize) as u32,
                    place_in_line: None,
                },
                Walker::facing(Vec2::Y),
            )),
            Occupant::Loot(kind) => lay(&mut entity, Item::Loot(kind), at, site, spent),
            Occupant::Breakable(kind) => entity.insert((
                Breakable(kind),
                physics::solid(&[Footprint::disc(at, BREAKABLE_RADIUS)]),
            )),
        };
    }
}
