//! Stage 7: place critters, crew, loot and breakables on the spawn points of each room.

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_base::seed::Stream;

use super::danger;
use crate::{
    Passage, Stage,
    content::{CrewKind, Habitat, LootKind, Placement},
    layout::SpawnSpots,
    pipeline::{
        Land, Order, RoomId, Ways,
        parts::{CriticalPath, Furnishing, FurnishingItem, Lock, Population},
    },
    record::{Bell, Occupant, PatternRoom, Place, Quota, Spawn},
    rooms::{Exits, HoldsTablet, PartOf},
};

/// A room, with what is needed to place spawns in it.
struct Home<'a> {
    hex: Hex,
    placement: Placement,
    spots: &'a SpawnSpots,
    /// 0 at the dock and 1 at the path's end.
    danger: f32,
    /// Its weight in the sharing out of critters.
    peril: f32,
    /// A special room's.
    reward: Option<LootKind>,
    /// A route pattern's. It lies where a key would, so that a challenge can withhold it.
    prize: Option<LootKind>,
    /// A dead end with no passage, and nothing in it yet.
    needs_find: bool,
}

pub(super) fn populate(
    mut commands: Commands,
    (order, quota): (Res<Order>, Res<Quota>),
    (land, path): (Res<Land>, Res<CriticalPath>),
    (rooms, exits): (Query<Furnishing>, Query<(&RoomId, &Exits)>),
    worth_a_visit: Query<&RoomId, Or<(With<HoldsTablet>, With<PartOf>)>>,
    (locks, passages, bells): (Query<&Lock>, Query<&Passage>, Query<&Bell>),
    uses: Query<&PatternRoom>,
) {
    let (content, ways) = (&order.content, Ways::of(&land, &exits));
    let locks: Vec<_> = locks.iter().collect();
    let perils = danger::weights(
        &ways,
        &path,
        &locks,
        passages.iter(),
        &order.inputs.settings,
    );
    let home = |item: FurnishingItem| {
        let (room, placement) = (*item.room, item.placement(content));
        let special = (item.special).and_then(|special| content.special(&special.name).ok());
        Home {
            hex: land.hex(room),
            placement,
            spots: &content.layout(placement.layout).interior.spots,
            danger: path.depth[room] as f32 / path.steps() as f32,
            peril: perils[room],
            reward: special.map(|special| special.piece.reward),
            prize: None,
            needs_find: ways.is_dead_end(room) && special.is_none() && room != path.rooms[0],
        }
    };
    let mut homes: Vec<_> = rooms.iter_many(&land.entities).map(home).collect();

    let ends = passages
        .iter()
        .filter(|it| it.kind.tide().is_none() || !is_exit(&ways, it));
    let paid = (ends.flat_map(|passage| [passage.from, passage.to]))
        .chain(locks.iter().map(|lock| lock.key.room))
        .chain(bells.iter().map(|bell| bell.room));
    for room in (paid.filter_map(|hex| land.room_at(hex))).chain(worth_a_visit.iter().copied()) {
        homes[room].needs_find = false;
    }
    for used in uses
        .iter()
        .sort_by_key::<&PatternRoom, _>(|used| used.pattern.clone())
    {
        if let Some((room, pattern)) = land
            .room_at(used.room)
            .zip(content.patterns.get(&used.pattern))
        {
            let home = &mut homes[room];
            home.peril *= pattern.danger.map_or(1.0, |danger| danger.0);
            home.prize = home.prize.or(pattern.loot);
            home.needs_find &= home.prize.is_none();
        }
    }
    commands.insert_resource(Population(spawns(&order, &quota, &homes)));
}

fn is_exit(ways: &Ways, passage: &Passage) -> bool {
    let mut exits = ways
        .land
        .room_at(passage.from)
        .into_iter()
        .flat_map(|it| ways.from(it));
    exits.any(|next| ways.land.hex(next) == passage.to)
}

fn spawns(order: &Order, quota: &Quota, homes: &[Home]) -> Vec<Spawn> {
    let settings = &order.inputs.settings;
    let habitat = order.content.habitat_of(&order.inputs);
    let stream = &mut order.stream(Stage::Population);

    let none = || vec![0; homes.len()];
    let room_for_critters = |home: &Home| home.spots.critters.len();
    let critters = share_out(
        quota.critters,
        none(),
        homes,
        room_for_critters,
        |home| home.peril,
        stream,
    );

    let prizes = homes.iter().filter(|home| home.prize.is_some()).count() as u32;
    let (mut chests, mut crew) = (none(), none());
    let (mut chests_left, mut crew_left) = (quota.chests.saturating_sub(prizes), quota.crew);
    let mut dead_ends: Vec<_> = (0..homes.len())
        .filter(|&it| homes[it].needs_find)
        .collect();
    stream.shuffle(&mut dead_ends);
    for index in dead_ends {
        let (has_chest_spot, spots) = (!homes[index].chest_spots().is_empty(), homes[index].spots);
        if crew_left > 0 && !spots.crew.is_empty() && (chests_left == 0 || !has_chest_spot) {
            (crew[index], crew_left) = (1, crew_left - 1);
        } else if has_chest_spot && quota.chests > 0 {
            // One that could be given no way on has a chest, even past the quota.
            (chests[index], chests_left) = (1, chests_left.saturating_sub(1));
        }
    }
    let crew = share_out(
        crew_left,
        crew,
        homes,
        |home| home.spots.crew.len().min(1),
        |_| 1.0,
        stream,
    );
    let chests = share_out(
        chests_left,
        chests,
        homes,
        |home| home.chest_spots().len(),
        |_| 1.0,
        stream,
    );

    let breakables: usize = homes.iter().map(|home| home.spots.breakables.len()).sum();
    let mut spawns =
        Vec::with_capacity(breakables + (quota.critters + quota.crew + quota.chests) as usize);
    for (index, home) in homes.iter().enumerate() {
        for spot in some_of(&home.spots.critters, critters[index], stream) {
            spawns.push(home.spawn(spot, pick_critter(habitat, home.danger, stream)));
        }
        for spot in some_of(&home.spots.crew, crew[index], stream) {
            spawns.extend(
                stream
                    .pick(CrewKind::ALL)
                    .map(|&kind| home.spawn(spot, Occupant::Crew(kind))),
            );
        }
        spawns.extend(
            home.reward
                .map(|reward| home.spawn(home.spots.loot[0], Occupant::Loot(reward))),
        );
        spawns.extend((home.prize).map(|prize| home.spawn(home.spots.key, Occupant::Loot(prize))));
        for spot in some_of(home.chest_spots(), chests[index], stream) {
            spawns.push(home.spawn(spot, Occupant::Loot(LootKind::Chest)));
        }
        for &spot in &home.spots.breakables {
            let kind = stream
                .pick(&habitat.breakables)
                .filter(|_| stream.chance(settings.breakable_chance));
            spawns.extend(kind.map(|&kind| home.spawn(spot, Occupant::Breakable(kind))));
        }
    }
    spawns
}

/// Adds `total` to the rooms' `shares` by weight, leaving out the dock's. It falls short only if
/// every room is full.
fn share_out(
    total: u32,
    mut shares: Vec<usize>,
    homes: &[Home],
    capacity: impl Fn(&Home) -> usize,
    weight: impl Fn(&Home) -> f32,
    stream: &mut Stream,
) -> Vec<usize> {
    let away = || {
        homes
            .iter()
            .enumerate()
            .filter(|(_, home)| home.danger > 0.0)
    };
    let weights: Vec<f64> = away()
        .map(|(_, home)| (weight(home) * stream.between(0.2, 1.8)).into())
        .collect();
    let per_weight = f64::from(total) / weights.iter().sum::<f64>();

    let mut left = total as usize;
    // What a room can't take, or what rounding holds back, is owed to the next.
    let mut owed = f64::from(stream.between(0.0, 1.0));
    for ((index, home), weight) in away().zip(weights) {
        owed += weight * per_weight;
        let share = (owed as usize)
            .min(capacity(home) - shares[index])
            .min(left);
        shares[index] += share;
        owed -= share as f64;
        left -= share;
    }
    for (index, home) in away().rev() {
        let extra = left.min(capacity(home) - shares[index]);
        shares[index] += extra;
        left -= extra;
    }
    shares
}

/// A run of `count` spots from a random start.
fn some_of<'a>(
    spots: &'a [Vec2],
    count: usize,
    stream: &mut Stream,
) -> impl Iterator<Item = Vec2> + use<'a> {
    let start = if count == 0 {
        0
    } else {
        stream.below(spots.len())
    };
    spots.iter().copied().cycle().skip(start).take(count)
}

fn pick_critter(habitat: &Habitat, danger: f32, stream: &mut Stream) -> Occupant {
    let residents = || {
        habitat
            .critters
            .iter()
            .filter(|resident| resident.from_danger.0 <= danger)
    };
    let resident = residents().nth(stream.below(residents().count()));
    Occupant::Critter(
        resident
            .expect("a zone has a critter for no danger")
            .kind
            .get_ref()
            .clone(),
    )
}

impl Home<'_> {
    /// The loot points that are free for chests. A special room keeps the first for its reward.
    fn chest_spots(&self) -> &[Vec2] {
        &self.spots.loot[usize::from(self.reward.is_some())..]
    }

    fn spawn(&self, spot: Vec2, occupant: Occupant) -> Spawn {
        Spawn {
            place: Place::new(self.hex, self.placement.rotation.apply(spot)),
            occupant,
        }
    }
}
