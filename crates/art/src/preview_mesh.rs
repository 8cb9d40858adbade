//! A plain model of a whole island at any stage, quick enough to be made again in every frame.

use bevy::{
    math::{Vec2, Vec3},
    platform::collections::HashMap,
};
use hexx::Hex;
use tumbletide_base::Colour;
use tumbletide_island::{
    Content, Island, Occupant, Palette, Site,
    hexes::{INNER_RADIUS, Sides, centre},
    layout::{Footprint, Layout, OPENING_RADIUS},
    pier::BOAT_METRES,
};

use super::{Shape, dyes, primitives::lathe};

/// An island of up to this many rooms is modelled whole.
const WHOLE_ROOMS: usize = 300;
/// On a larger island, rooms within `FURNISHED_HEXES` of the focus show their contents, and those
/// within `WALLED_HEXES` their walls. The rest are flat strips.
const FURNISHED_HEXES: u32 = 7;
const WALLED_HEXES: u32 = 26;
const WALL_METRES: f32 = 2.2;
const BEACH_LEVEL: f32 = -0.5;

pub struct PreviewMesh<'a> {
    pub island: &'a Island,
    pub content: &'a Content,
    pub focus: Hex,
    /// A colour for the floor of each room, or none for the zone's own.
    pub tints: &'a [Colour],
}

impl PreviewMesh<'_> {
    /// Whether the island is small enough to look the same from any focus.
    pub fn is_whole(island: &Island) -> bool {
        island.rooms.len() <= WHOLE_ROOMS
    }

    pub fn shape(&self) -> Shape {
        let (island, mut shape) = (self.island, Shape::default());
        let habitat = self.content.habitat_of(&island.inputs);
        let palette = &habitat.palette;
        let is_within = |hexes: u32, hex: Hex| {
            Self::is_whole(island) || hex.unsigned_distance_to(self.focus) <= hexes
        };

        let (mut far_rooms, mut far_beaches) = (Vec::new(), Vec::new());
        let mut floors = HashMap::new();
        for (index, room) in island.rooms.iter().enumerate() {
            let floor = self
                .tints
                .get(index)
                .copied()
                .unwrap_or(palette.ground.mix(palette.patch, 0.3));
            match self
                .content
                .site(room)
                .filter(|_| is_within(WALLED_HEXES, room.hex))
            {
                Some(site) => {
                    let is_furnished = is_within(FURNISHED_HEXES, room.hex);
                    add_room(&mut shape, site, floor, palette, is_furnished);
                    floors.insert(room.hex, room.height());
                }
                None => far_rooms.push((room.hex, floor)),
            }
        }
        for hex in island.beaches.iter().map(|beach| beach.hex) {
            if is_within(WALLED_HEXES, hex) {
                add_hex(&mut shape, centre(hex), BEACH_LEVEL, 1.0, palette.sand);
                add_hex(
                    &mut shape,
                    centre(hex),
                    3.0 * BEACH_LEVEL,
                    1.4,
                    palette.shallows,
                );
            } else {
                far_beaches.push((hex, palette.sand));
            }
        }
        for ([first, last], colour) in runs(far_rooms).into_iter().chain(runs(far_beaches)) {
            add_slab(
                &mut shape,
                strip(first, last),
                [BEACH_LEVEL; 2],
                [colour; 2],
            );
        }
        if let Some((dock, side)) = island.dock.and_then(|dock| Some((dock, dock.side()?))) {
            let from = centre(dock.room) + side.midpoint();
            let pier = Footprint {
                from,
                to: from + side.outward() * BOAT_METRES,
                radius: 1.5,
            };
            add_bar(
                &mut shape,
                pier,
                0.2,
                [dyes::DARK_WOOD, dyes::WOOD].map(Colour::hex),
            );
        }

        let floor = |hex: Hex| floors.get(&hex).copied().unwrap_or(0.0);
        for spawn in island
            .spawns
            .iter()
            .filter(|spawn| is_within(FURNISHED_HEXES, spawn.place.hex()))
        {
            let (radius, height, dye) = spawn_mark(&spawn.occupant);
            shape += lathe(
                4,
                &[(radius, 0.0), (radius * 0.7, height)],
                Colour::hex(dye),
            )
            .on(spawn.place.in_world(), floor(spawn.place.hex()));
        }
        for plant in island
            .decorations
            .iter()
            .filter(|plant| is_within(FURNISHED_HEXES, plant.place.hex()))
        {
            let (radius, height) = if habitat.tall_plants.contains(&plant.kind) {
                (1.1, 4.5)
            } else {
                (0.55, 1.2)
            };
            shape += lathe(3, &[(radius, BEACH_LEVEL), (0.0, height)], palette.leaf)
                .on(plant.place.in_world(), floor(plant.place.hex()));
        }
        shape
    }
}

/// A bare floor for one layout, with its ponds.
pub fn plinth(layout: &Layout, palette: &Palette) -> Shape {
    let mut shape = Shape::default();
    add_hex(
        &mut shape,
        Vec2::ZERO,
        0.0,
        1.0,
        palette.ground.mix(palette.patch, 0.3),
    );
    for pond in layout
        .interior
        .obstacles
        .iter()
        .filter(|obstacle| obstacle.kind.is_pond())
    {
        add_slab(
            &mut shape,
            pond.footprint.outline(8),
            [0.05; 2],
            [palette.pond; 2],
        );
    }
    shape
}

/// Groups neighbours along a row that share a colour into runs, each given by its first and last
/// hex.
pub fn runs<T: PartialEq>(hexes: impl IntoIterator<Item = (Hex, T)>) -> Vec<([Hex; 2], T)> {
    let mut runs: Vec<([Hex; 2], T)> = Vec::new();
    for (hex, colour) in hexes {
        match runs.last_mut() {
            Some(([_, last], known)) if *last + Hex::X == hex && *known == colour => *last = hex,
            _ => runs.push(([hex; 2], colour)),
        }
    }
    runs
}

/// The outline that a run of hexes has from far off. Such strips tile the ground.
pub fn strip(first: Hex, last: Hex) -> [Vec2; 4] {
    let (along, across) = (centre(Hex::X) / 2.0, Vec2::Y * INNER_RADIUS);
    let (from, to) = (centre(first) - along, centre(last) + along);
    [from - across, to - across, to + across, from + across]
}

/// The radius and height in metres, and the colour, of a spawn's marker.
fn spawn_mark(occupant: &Occupant) -> (f32, f32, u32) {
    match occupant {
        Occupant::Critter(_) => (1.1, 1.6, dyes::RED),
        Occupant::Crew(_) => (0.8, 2.4, dyes::NAVY),
        Occupant::Loot(_) => (1.1, 1.0, dyes::GOLD),
        Occupant::Breakable(_) => (0.6, 0.9, dyes::WOOD),
    }
}

fn add_room(shape: &mut Shape, site: Site, floor: Colour, palette: &Palette, is_furnished: bool) {
    let (middle, stone) = (
        centre(site.room.hex),
        [palette.rock.shade(0.8), palette.rock],
    );
    let (height, corners) = (
        site.room.height(),
        Sides::ALL.iter().map(|it| middle + it.corners()[0]),
    );
    add_slab(
        shape,
        corners,
        [BEACH_LEVEL, height],
        [palette.rock.shade(0.65), floor],
    );
    let open = site.layout.open.turned(site.rotation);
    let inner = site.layout.interior.inner.turned(site.rotation);
    for side in Sides::ALL.without(inner).iter() {
        let [from, to] = side.corners().map(|corner| middle + corner);
        let jamb = (from - to).normalize() * (OPENING_RADIUS + 1.0);
        let wall = |from, to| Footprint {
            from,
            to,
            radius: 1.0,
        };
        if !open.contains(side) {
            add_bar(shape, wall(from, to), height + WALL_METRES, stone);
        } else if is_furnished {
            // The room beyond adds the other jamb.
            add_bar(
                shape,
                wall(from, from.midpoint(to) + jamb),
                height + WALL_METRES,
                stone,
            );
        }
    }
    for obstacle in site
        .layout
        .interior
        .obstacles
        .iter()
        .filter(|_| is_furnished)
    {
        let (rise, colour) = match obstacle.kind.name() {
            "pond" => (0.1, palette.pond),
            "thicket" => (1.4, palette.leaf),
            "cliff" | "rock" => (1.4, palette.rock),
            _ => (2.0, Colour::hex(dyes::MASONRY)),
        };
        add_slab(
            shape,
            site.place(obstacle.footprint).outline(3),
            [height, height + rise],
            [colour.shade(0.8), colour],
        );
    }
}

fn add_hex(shape: &mut Shape, middle: Vec2, level: f32, scale: f32, colour: Colour) {
    let corners = Sides::ALL
        .iter()
        .map(|side| middle + side.corners()[0] * scale);
    add_slab(shape, corners, [level; 2], [colour; 2]);
}

fn add_bar(
    shape: &mut Shape,
    Footprint { from, to, radius }: Footprint,
    height: f32,
    colours: [Colour; 2],
) {
    let along = (to - from).normalize_or(Vec2::X) * radius;
    let (from, to, across) = (from - along / 2.0, to + along / 2.0, along.perp());
    add_slab(
        shape,
        [from - across, to - across, to + across, from + across],
        [BEACH_LEVEL, height],
        colours,
    );
}

/// Raises a convex outline, which runs clockwise from above. The colours are of its sides and top.
fn add_slab(
    shape: &mut Shape,
    outline: impl IntoIterator<Item = Vec2>,
    [bottom, top]: [f32; 2],
    [sides, lid]: [Colour; 2],
) {
    let corners: Vec<_> = outline.into_iter().collect();
    let at = |index: usize, height: f32| {
        let corner = corners[index % corners.len()];
        Vec3::new(corner.x, height, corner.y)
    };
    for index in 0..corners.len() {
        shape.triangle([at(0, top), at(index + 1, top), at(index, top)], lid);
        shape.quad(
            [
                at(index, bottom),
                at(index, top),
                at(index + 1, top),
                at(index + 1, bottom),
            ],
            sides,
        );
    }
}
