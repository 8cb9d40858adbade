//! Stage 7: place critters, crew, loot and breakables on the spawn points of each room.

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_base::seed::Stream;

use crate::{
    Stage,
    content::{CrewKind, Habitat, LootKind, Placement},
    layout::SpawnSpots,
    pipeline::{
        Land, Order, RoomId,
        parts::{CriticalPath, Population},
    },
    record::{Occupant, Place, Quota, Spawn},
    rooms::{Prefab, SpecialRoom},
};

/// A room, with what is needed to place spawns in it.
struct Home<'a> {
    hex: Hex,
    placement: Placement,
    spots: &'a SpawnSpots,
    /// 0 at the dock and 1 at the path's end.
    danger: f32,
    reward: Option<LootKind>,
}

pub(super) fn populate(
    mut commands: Commands,
    order: Res<Order>,
    quota: Res<Quota>,
    land: Res<Land>,
    path: Res<CriticalPath>,
    rooms: Query<(&RoomId, &Prefab, Option<&SpecialRoom>)>,
) {
    let content = &order.content;
    let home = |(&room, prefab, special): (&RoomId, &Prefab, Option<&SpecialRoom>)| {
        let placement = prefab.furnished(special, content);
        let special = special.and_then(|special| content.special(&special.name).ok());
        Home {
            hex: land.hex(room),
            placement,
            spots: &content.layout(placement.layout).interior.spots,
            danger: path.depth[room] as f32 / path.steps() as f32,
            reward: special.map(|special| special.piece.reward),
        }
    };
    let homes: Vec<_> = rooms.iter_many(&land.entities).map(home).collect();
    commands.insert_resource(Population(spawns(&order, &quota, &homes)));
}

fn spawns(order: &Order, quota: &Quota, homes: &[Home]) -> Vec<Spawn> {
    let settings = &order.inputs.settings;
    let habitat = order.content.habitat_of(&order.inputs);
    let stream = &mut order.stream(Stage::Population);

    let peril = |home: &Home| 1.0.lerp(home.danger, settings.danger_rise as f32);
    let critters = share_out(
        quota.critters,
        homes,
        |home| home.spots.critters.len(),
        peril,
        stream,
    );
    let crew = share_out(
        quota.crew,
        homes,
        |home| home.spots.crew.len().min(1),
        |_| 1.0,
        stream,
    );
    let chests = share_out(
        quota.chests,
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

/// Splits `total` between the rooms by weight, leaving out the dock's. It falls short only if
/// every room is full.
fn share_out(
    total: u32,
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

    let mut shares = vec![0; homes.len()];
    let mut left = total as usize;
    // What a room can't take, or what rounding holds back, is owed to the next.
    let mut owed = f64::from(stream.between(0.0, 1.0));
    for ((index, home), weight) in away().zip(weights) {
        owed += weight * per_weight;
        shares[index] = (owed as usize).min(capacity(home)).min(left);
        owed -= shares[index] as f64;
        left -= shares[index];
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
