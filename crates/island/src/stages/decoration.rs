//! Stage 8: scatter the zone's plants and props, pick its ground texture, and name the island.

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_base::seed::Stream;

use crate::{
    Stage,
    content::{Habitat, ModelName, Placement, Topic},
    hexes::{Side, Sides},
    layout::Layout,
    pipeline::{
        Land, Order,
        parts::{BeachCap, CriticalPath, Furnishing, Scenery, in_rows},
    },
    record::{Decoration, Place},
};

/// One plant in this many is a tall one.
const TALL_EVERY: usize = 4;
/// Metres by which a low plant strays from its spot, so that no lattice shows.
const STRAY_METRES: f32 = 0.3;

pub(super) fn decorate(
    mut commands: Commands,
    order: Res<Order>,
    land: Res<Land>,
    path: Res<CriticalPath>,
    rooms: Query<Furnishing>,
    caps: Query<&BeachCap>,
) {
    let (content, settings) = (&order.content, &order.inputs.settings);
    let (per_room, per_beach) = (
        settings.plants_per_room as usize,
        settings.plants_per_beach as usize,
    );
    let caps = in_rows(caps);
    let mut planter = Planter {
        habitat: content.habitat_of(&order.inputs),
        stream: order.stream(Stage::Decoration),
        plants: Vec::with_capacity(land.count() * per_room + caps.len() * per_beach),
    };
    let mut crossed = vec![path.dock.hex];
    for room in rooms.iter_many(&land.entities) {
        let (placement, mouths, room) = (room.placement(content), room.mouths, *room.room);
        let seaward = mouths.map(|it| it.0.without(Sides::ALL.without(land.coast(room))));
        crossed.extend(
            (seaward.into_iter().flat_map(Sides::iter)).map(|it| land.hex(room) + it.step()),
        );
        planter.plant_room(
            land.hex(room),
            placement,
            content.layout(placement.layout),
            per_room,
        );
    }
    for cap in caps.iter().filter(|cap| !crossed.contains(&cap.hex)) {
        planter.plant_beach(cap, per_beach);
    }
    let seed = order.seed_of(Stage::Decoration);
    commands.insert_resource(Scenery {
        name: content.lore.tell(Topic::Name, order.inputs.zone, seed),
        plants: planter.plants,
        ground: planter.habitat.ground,
    });
}

struct Planter<'a> {
    habitat: &'a Habitat,
    stream: Stream,
    plants: Vec<Decoration>,
}

impl Planter<'_> {
    fn plant_room(&mut self, hex: Hex, placement: Placement, layout: &Layout, count: usize) {
        let tall = count / TALL_EVERY;
        let (habitat, spots) = (self.habitat, layout.plant_spots());
        // A tall plant would hide the pieces of a challenge.
        let shown = tall * usize::from(layout.interior.challenge.is_none());
        for (spots, kinds, count, stray) in [
            (&spots.tall, &habitat.tall_plants, shown, 0.0),
            (&spots.low, &habitat.low_plants, count - tall, STRAY_METRES),
        ] {
            // Each plant picks from its own slice of the spots, so that none lands on another.
            let count = count.min(spots.len());
            for run in (0..count)
                .map(|index| &spots[index * spots.len() / count..(index + 1) * spots.len() / count])
            {
                let spot = run[self.stream.below(run.len())];
                let stray = Vec2::new(
                    self.stream.between(-stray, stray),
                    self.stream.between(-stray, stray),
                );
                self.plant(hex, kinds, placement.rotation.apply(spot + stray));
            }
        }
    }

    /// On the dry sand, along the sides that touch land.
    fn plant_beach(&mut self, cap: &BeachCap, count: usize) {
        let sides: Vec<Side> = cap.land.iter().collect();
        for _ in 0..count {
            let side = sides[self.stream.below(sides.len())];
            let (along, out) = (
                self.stream.between(-2.5, 2.5),
                self.stream.between(3.0, 5.2),
            );
            let at = side.midpoint() - side.outward() * out + side.outward().perp() * along;
            self.plant(cap.hex, &self.habitat.shore_plants, at);
        }
    }

    fn plant(&mut self, hex: Hex, kinds: &[ModelName], at: Vec2) {
        let plant = self.stream.pick(kinds).map(|&kind| Decoration {
            place: Place::new(hex, at),
            kind,
        });
        self.plants.extend(plant);
    }
}
