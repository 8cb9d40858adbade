//! Finds places for the rooms that cover several hexes.

use std::collections::BTreeMap;

use hexx::Hex;
use tumbletide_base::{files::Name, seed::Stream};

use crate::{
    content::Landmark,
    hexes::{Rotation, Sides},
    pipeline::{Land, Order, Relief, RoomId},
};

/// One landmark may cover at most one part in this many of the island.
const LEAST_PARTS: usize = 4;
/// The rooms that are tried for each landmark. If it fits at none, it is left out.
const PLACES_TRIED: usize = 24;

#[derive(Clone)]
pub(super) struct Placed {
    pub name: Name,
    /// The first of its hexes, row by row.
    pub first: Hex,
    pub rotation: Rotation,
}

/// Gives the landmark of each room that is in one. None covers `beach`, or touches another.
pub(super) fn set(
    order: &Order,
    land: &Land,
    beach: RoomId,
    relief: &mut Relief,
    stream: &mut Stream,
) -> BTreeMap<RoomId, Placed> {
    let settings = &order.inputs.settings;
    let (arenas, mut others): (Vec<_>, Vec<_>) = (order.content)
        .landmarks_of(&order.inputs.zone_name())
        .filter(|(_, it)| it.hexes(Rotation::default()).count() * LEAST_PARTS <= land.count())
        .partition(|(_, landmark)| landmark.is_arena);
    stream.shuffle(&mut others);
    let arena = (stream.pick(&arenas)).filter(|_| stream.chance(settings.arena_chance));
    let count = (settings.landmarks_per_room * land.count() as f64).round() as usize;

    let (mut rooms, mut placed) = (land.rooms().collect::<Vec<_>>(), BTreeMap::new());
    for &(name, landmark) in arena.into_iter().chain(others.iter().cycle()).take(count) {
        let mut anchors = stream.deal(&mut rooms, PLACES_TRIED).to_vec();
        if landmark.is_arena {
            anchors.sort_by_key(|&room| -land.hex(room).distance_to(land.hex(beach)));
        }
        let first_turn = stream.below(6);
        let turns = || Rotation::all().cycle().skip(first_turn).take(6);
        let mut tries = (anchors.iter()).flat_map(|&room| turns().map(move |turn| (room, turn)));
        let found = tries.find_map(|(room, rotation)| {
            let covered = cover(land, landmark, land.hex(room), rotation)?;
            let is_free = |&room: &RoomId| {
                room != beach
                    && !land
                        .around(room)
                        .iter()
                        .any(|&it| relief.is_in_landmark(it))
            };
            (covered.iter().all(is_free)).then_some((covered, land.hex(room), rotation))
        });
        if let Some((covered, first, rotation)) = found {
            for &room in &covered {
                let is_inner =
                    |side| (land.room_beyond(room, side)).is_some_and(|it| covered.contains(&it));
                relief.inner[room] = Sides::matching(is_inner);
                let name = name.clone();
                placed.insert(
                    room,
                    Placed {
                        name,
                        first,
                        rotation,
                    },
                );
            }
        }
    }
    placed
}

/// The rooms under a landmark, if it lies wholly on land.
fn cover(land: &Land, landmark: &Landmark, first: Hex, rotation: Rotation) -> Option<Vec<RoomId>> {
    (landmark.hexes_from(first, rotation))
        .map(|hex| land.room_at(hex))
        .collect()
}
