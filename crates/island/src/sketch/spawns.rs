//! Gives unchanged rooms their old spawns and plants, and then places the pinned critters and chests.

use bevy::{math::Vec2, platform::collections::HashSet};
use hexx::Hex;

use super::{Conflict, Pin, fitting::Attempt};
use crate::{
    Island, LootKind, Occupant, Room, Spawn,
    hexes::{INNER_RADIUS, Sides, centre},
    layout::Layout,
    record::Place,
};

/// A point is taken if something stands this near it.
const TAKEN_METRES: f32 = 0.9;
/// How far apart the points on open ground are.
const SPACING_METRES: f32 = 1.0;

impl Attempt<'_> {
    /// `island` has new spawns and plants throughout.
    pub fn keep_spawns_and_plants(&self, island: &mut Island) {
        let base = self.base;
        let is_same = |room: &&Room| {
            base.room_at(room.hex)
                .is_some_and(|old| layout(base, old) == layout(island, room))
        };
        let mut same: HashSet<Hex> = island
            .rooms
            .iter()
            .filter(is_same)
            .map(|it| it.hex)
            .collect();
        let beaches = island.beaches.iter().map(|it| it.hex);
        let old_beaches: HashSet<Hex> = base.beaches.iter().map(|it| it.hex).collect();
        let is_same_shore = |hex: &Hex| {
            let shore = |island: &Island| {
                hex.all_neighbors()
                    .map(|it| island.room_at(it).map(|it| (it.pier, it.mouths)))
            };
            old_beaches.contains(hex) && shore(base) == shore(island)
        };
        same.extend(beaches.filter(is_same_shore));

        let by_rows = |place: Place| (place.hex().y, place.hex().x);
        if base.has_run(crate::Stage::Population) {
            island.spawns.retain(|it| !same.contains(&it.place.hex()));
            island.spawns.extend(
                base.spawns
                    .iter()
                    .filter(|it| same.contains(&it.place.hex()))
                    .cloned(),
            );
            island.spawns.sort_by_key(|it| by_rows(it.place));
        }
        if base.has_run(crate::Stage::Decoration) {
            island
                .decorations
                .retain(|it| !same.contains(&it.place.hex()));
            island.decorations.extend(
                base.decorations
                    .iter()
                    .filter(|it| same.contains(&it.place.hex())),
            );
        }
    }

    pub fn place_pinned_spawns(&self, island: &mut Island) -> Result<(), Conflict> {
        for pin in self.sketch.pins() {
            let (hex, wanted) = match pin {
                Pin::Critters(hex, kinds) => {
                    (*hex, kinds.iter().cloned().map(Occupant::Critter).collect())
                }
                Pin::Chests(hex, count) => (
                    *hex,
                    vec![Occupant::Loot(LootKind::Chest); usize::from(*count)],
                ),
                _ => continue,
            };
            replace_spawns(island, hex, matches!(pin, Pin::Critters(..)), wanted).ok_or_else(
                || Conflict::at([hex], format!("the room has no space for {}", pin.title())),
            )?;
        }
        Ok(())
    }
}

/// All that decides what may stand where in a room.
fn layout(island: &Island, room: &Room) -> impl PartialEq + use<> {
    let uses = island.pattern_rooms.iter().filter(|it| it.room == room.hex);
    let placement = island.content.place(room).ok();
    (
        placement.map(|it| (it.layout, it.rotation)),
        room.pier,
        uses.map(|it| it.pattern.clone()).collect::<Vec<_>>(),
    )
}

/// Those that are wanted and there already stay where they stand. Fails if there are too few points.
fn replace_spawns(
    island: &mut Island,
    hex: Hex,
    are_critters: bool,
    mut wanted: Vec<Occupant>,
) -> Option<()> {
    island.spawns.retain(|spawn| {
        let is_of_kind = match &spawn.occupant {
            Occupant::Critter(_) => are_critters,
            other => !are_critters && *other == Occupant::Loot(LootKind::Chest),
        };
        let mut claim = || {
            wanted
                .iter()
                .position(|it| *it == spawn.occupant)
                .map(|it| wanted.remove(it))
        };
        spawn.place.hex() != hex || !is_of_kind || claim().is_some()
    });
    let placement = island.content.place(island.room_at(hex)?).ok()?;
    let layout = island.content.layout(placement.layout);
    let spots = &layout.interior.spots;
    let own = if are_critters {
        &spots.critters
    } else {
        &spots.loot
    };
    let points = own.iter().copied().chain(open_ground(layout));
    let mut points = points.map(|it| placement.rotation.apply(it));
    for occupant in wanted {
        let is_free = |at: &Vec2| {
            let mut here = island.spawns.iter().filter(|it| it.place.hex() == hex);
            here.all(|it| it.place.at().distance(*at) > TAKEN_METRES)
        };
        let place = Place::new(hex, points.find(is_free)?);
        island.spawns.push(Spawn { place, occupant });
    }
    Some(())
}

/// Points with walkable ground all round, clear of the room's prizes and pieces. The middle is first.
fn open_ground(layout: &Layout) -> impl Iterator<Item = Vec2> {
    let (spots, challenge) = (&layout.interior.spots, &layout.interior.challenge);
    let pieces = challenge
        .iter()
        .flat_map(|it| it.points.iter().chain(&it.targets));
    let reserved = pieces.chain([&spots.key, &spots.tablet]);
    let lattice = Hex::ZERO
        .spiral_range(0..=8)
        .map(|it| centre(it) * SPACING_METRES / (2.0 * INNER_RADIUS));
    lattice.filter(move |&at| {
        let mut around = Sides::ALL
            .iter()
            .map(|side| at + side.outward() * TAKEN_METRES / 2.0);
        reserved
            .clone()
            .all(|it| it.distance(at) > 2.0 * TAKEN_METRES)
            && layout.navigation.reaches(at)
            && around.all(|it| layout.navigation.reaches(it))
    })
}
