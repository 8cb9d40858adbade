//! A guardian's fight: its entrance, its phases, its weakness and its death.

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_island::{
    Atlas, AttackStyle,
    hexes::{centre, hex_at},
    layout::Footing,
};

use super::{
    Critter, CurrentIsland, Happening, Hazard, Health, Item, Landfall, Mind, Player, Position,
    Riding, STEP_SECONDS, Seal, Walker, challenges::seal_sides, landing::IslandRng,
    live_rooms::InRoom, pickups, tick,
};

/// The guardian wakes for a player who comes this near.
const WAKING_METRES: f32 = 8.0;
/// The ways out are not barred while the player is this near to one.
const DOORWAY_METRES: f32 = 3.0;
pub const ENTRANCE_SECONDS: f32 = 2.6;
pub const DYING_SECONDS: f32 = 2.6;
/// It roars for this long as a phase begins, and can't be hurt meanwhile.
const ROAR_SECONDS: f32 = 1.6;
const FLOUNDERING_SECONDS: f32 = 4.5;
/// After that, it keeps its feet for this long.
const WARY_SECONDS: f32 = 5.0;
/// The speed that a step adds, in metres a second, for each metre that the captain is inside it.
const JOSTLE: f32 = 2.0;
/// The last guardian leaves none, since its prize is the way home.
const PRIZE_COINS: usize = 25;

/// It exists while a guardian is fought. No other critter stirs, and the followers keep away.
#[derive(Resource)]
pub struct Duel {
    /// How many of the guardian's `phases` have begun.
    pub phase: usize,
    pub has_floundered: bool,
    pub(super) followers_place: Vec2,
    wary_seconds: f32,
}

/// The hexes of the guardian's room.
fn hexes(atlas: &Atlas) -> Vec<Hex> {
    let first = atlas.guarded_room();
    let part_of = |hex| atlas.room(hex).and_then(|room| room.part_of);
    let is_inside =
        |&hex: &Hex| hex == first || part_of(hex).is_some() && part_of(hex) == part_of(first);
    first.range(2).filter(is_inside).collect()
}

/// Where the guardian sleeps: by the middle of its arena, or at the key's point of a plain room.
pub fn lair(atlas: &Atlas) -> Vec2 {
    let (first, hexes) = (atlas.guarded_room(), hexes(atlas));
    let middle = hexes.iter().map(|&hex| centre(hex)).sum::<Vec2>() / hexes.len() as f32;
    let middle = middle.move_towards(centre(first), 1.5);
    atlas.site(first).map_or(middle, |site| {
        let is_open = hexes.len() > 1
            && hex_at(middle) == first
            && site.layout.navigation.reaches(site.to_local(middle));
        if is_open {
            middle
        } else {
            site.to_world(site.layout.interior.spots.key)
        }
    })
}

pub(super) fn begin(
    mut commands: Commands,
    atlas: Res<CurrentIsland>,
    player: Single<&Position, (With<Player>, Without<Riding>)>,
    mut critters: Query<(Entity, &mut Critter, &Position)>,
    mut news: MessageWriter<Happening>,
) {
    let is_near = |critter: &Critter, at: &Position| {
        critter.is_guardian && at.now.distance(player.now) < WAKING_METRES
    };
    if !critters.iter().any(|it| is_near(it.1, it.2)) {
        return;
    }
    let hexes = hexes(&atlas);
    let seals: Vec<_> = (hexes.iter().flat_map(|&hex| seal_sides(&atlas, hex)))
        .filter(|seal| !hexes.contains(&hex_at(seal.at + seal.outward)))
        .collect();
    let nearest = seals
        .iter()
        .min_by_key(|it| it.at.distance(player.now).to_bits());
    let is_in_doorway = seals.iter().any(|it| {
        (it.at - player.now).dot(it.outward).abs() < DOORWAY_METRES
            && it.at.distance(player.now) < 2.0 * DOORWAY_METRES
    });
    if !hexes.contains(&hex_at(player.now)) || is_in_doorway {
        return;
    }
    commands.insert_resource(Duel {
        phase: 0,
        has_floundered: false,
        followers_place: nearest.map_or(player.now, |it| it.at - it.outward * DOORWAY_METRES / 2.0),
        wary_seconds: 0.0,
    });
    for seal in seals {
        commands.spawn((InRoom(hexes[0]), seal, seal.collider()));
    }
    for (entity, mut critter, position) in &mut critters {
        if critter.is_guardian {
            critter.mind = Mind::Startled {
                seconds_left: ENTRANCE_SECONDS,
            };
            news.write(Happening::GuardianWoke(position.now));
        } else if hexes.contains(&hex_at(position.now)) {
            commands.entity(entity).despawn();
            news.write(Happening::Emerged(position.now));
        }
    }
}

pub(super) fn go_on(
    mut commands: Commands,
    (atlas, mut duel): (Res<CurrentIsland>, ResMut<Duel>),
    player: Single<&Position, With<Player>>,
    mut critters: Query<(Entity, &mut Critter, &Position, &Health, &Walker)>,
    (seals, hazards): (Query<Entity, With<Seal>>, Query<Entity, With<Hazard>>),
    (landfall, mut rng): (Res<Landfall>, ResMut<IslandRng>),
    mut news: MessageWriter<Happening>,
) {
    let Some((entity, mut guardian, position, health, walker)) =
        critters.iter_mut().find(|it| it.1.is_guardian)
    else {
        return commands.remove_resource::<Duel>();
    };
    let (at, hexes) = (position.now, hexes(&atlas));
    let is_dead =
        matches!(guardian.mind, Mind::Dying { seconds_left } if seconds_left < STEP_SECONDS);
    if health.left == 0.0 {
        hazards
            .iter()
            .for_each(|it| commands.entity(it).try_despawn());
    }
    // Only a rope leads out of a sealed room.
    if is_dead || health.left > 0.0 && !hexes.contains(&hex_at(player.now)) {
        seals.iter().for_each(|it| commands.entity(it).despawn());
        commands.remove_resource::<Duel>();
        guardian.mind = Mind::Idle;
        if is_dead {
            commands.entity(entity).despawn();
            let coins = PRIZE_COINS * usize::from(!landfall.spoils.is_empty());
            pickups::scatter(&mut commands, Item::Coin, coins, at, &mut rng);
            pickups::scatter(&mut commands, Item::Fruit, 2, at, &mut rng);
            news.write(Happening::GuardianGone(at));
        }
        return;
    }

    let species = guardian.species.clone();
    let is_resting = matches!(guardian.mind, Mind::Resting { .. });
    let has_leapt = is_resting && guardian.last_attack() == Some(AttackStyle::Leap);
    let is_rushing = has_leapt || matches!(guardian.mind, Mind::Charging { .. });
    let footing = walker.footing.map(|it| {
        if it == Footing::LilyPad {
            Footing::Mud
        } else {
            it
        }
    });
    let due = species
        .phases
        .get(duel.phase)
        .filter(|it| health.left > 0.0 && health.left < it.below.0 * health.most);
    if let Some(phase) = due.filter(|_| guardian.ailments.stunned == 0.0) {
        // One that wakes wounded from a save goes straight to its phase.
        if !matches!(guardian.mind, Mind::Startled { .. }) {
            guardian.mind = Mind::Startled {
                seconds_left: ROAR_SECONDS,
            };
            news.write(Happening::GuardianChanged(at, duel.phase));
        }
        guardian.change_into(species.in_phase(phase));
        duel.phase += 1;
    } else if tick(&mut duel.wary_seconds)
        && is_rushing
        && footing.is_some()
        && footing == species.weakness
    {
        guardian.flounder(FLOUNDERING_SECONDS);
        (duel.wary_seconds, duel.has_floundered) = (FLOUNDERING_SECONDS + WARY_SECONDS, true);
        news.write(Happening::Floundered(at));
    }
}

/// Keeps the captain out of the guardian's body, except in a dodge or under a charge.
pub(super) fn jostle(
    critters: Query<(&Critter, &Position)>,
    player: Single<(&Player, &Position, &mut Walker)>,
) {
    let (player, position, mut walker) = player.into_inner();
    let is_solid = |it: &Critter| {
        it.is_guardian && it.leap_progress().is_none() && !matches!(it.mind, Mind::Charging { .. })
    };
    for (guardian, place) in critters
        .iter()
        .filter(|it| is_solid(it.0) && !player.act.is_evading())
    {
        let apart = position.now - place.now;
        let overlap = (guardian.species.size.0 - apart.length()).max(0.0);
        walker.shove += apart.normalize_or(Vec2::X) * overlap * JOSTLE;
    }
}
