//! An island as a map for Tiled: a tile for each way of opening a room's sides, and its objects.

use bevy::math::{IRect, IVec2, Vec2, ivec2, vec2};
use hexx::Hex;
use tumbletide_art::Emblem;
use tumbletide_base::files::Name;
use tumbletide_island::{
    Class, Habitat, KeyId,
    hexes::{INNER_RADIUS, OUTER_RADIUS, Side, Sides, centre},
    layout::Footprint,
    pier::rails,
};

use super::{IslandListing, key::room_title, scene::MOST_MODELLED_ROOMS};
use crate::{
    print::{Ink, Symbol, Trace},
    tmx::{HexMap, Look, Object, Properties, TILE, Tileset, hexagon, middle_of},
};

/// Where each kind of tile begins in the tileset.
const SEA: u16 = 0;
const BEACH: u16 = 1;
const PIERS: u16 = 2;
const ROOMS: u16 = PIERS + 6;
const DOORS: u16 = ROOMS + 64;
const KEYS: u16 = DOORS + KeyId::COUNT as u16;
const TABLET: u16 = KEYS + KeyId::COUNT as u16;
const SPAWNS: u16 = TABLET + 1;
const BELL: u16 = SPAWNS + Class::ALL.len() as u16;

const PIXELS_TO_A_METRE: Vec2 = vec2(TILE.x / (2.0 * OUTER_RADIUS), TILE.y / (2.0 * INNER_RADIUS));

/// The columns and rows that hold the island, with a ring of sea.
#[derive(Clone, Copy)]
struct Grid(IRect);

impl IslandListing<'_> {
    pub fn hex_map(&self) -> HexMap {
        let (atlas, island) = (self.atlas, &self.atlas.island);
        let grid = Grid::around(island.beaches.iter().map(|beach| beach.hex));
        let size = (grid.0.size() + 1).as_uvec2();
        let mut ground = vec![SEA; size.element_product() as usize];
        let beaches = island.beaches.iter().map(|beach| (beach.hex, BEACH));
        let pier = (
            atlas.dock.0 + atlas.dock.1.step(),
            PIERS + atlas.dock.1.opposite() as u16,
        );
        let rooms = self.sites.iter().map(|site| {
            let open = site.layout.open.turned(site.rotation);
            (site.room.hex, ROOMS + open.index() as u16)
        });
        for (hex, tile) in beaches.chain([pier]).chain(rooms) {
            let cell = (cell_of(hex) - grid.0.min).as_uvec2();
            ground[(cell.y * size.x + cell.x) as usize] = tile;
        }
        let patterns: Vec<_> = island.patterns.iter().map(Name::as_str).collect();
        HexMap {
            size,
            properties: (Properties::default().text("name", island.name.as_ref()))
                .text("notes", island.notes.as_ref())
                .text("seed", Some(island.seed))
                .text("zone", Some(island.zone_name()))
                .text("difficulty", Some(island.inputs.difficulty))
                .text("tide", Some(island.tide))
                .text(
                    "patterns",
                    Some(patterns.join(", ")).filter(|it| !it.is_empty()),
                ),
            tileset: tileset(island.zone_name(), atlas.habitat()),
            ground,
            layers: vec![
                ("path", vec![self.path(grid)]),
                ("rooms", self.rooms(grid)),
                ("spawns", self.spawns(grid)),
                ("doors", self.doors(grid)),
                ("keys", self.prize_objects(grid, true)),
                ("tablets", self.prize_objects(grid, false)),
                ("passages", self.passage_objects(grid)),
                ("bells", self.bell_objects(grid)),
                ("collision", self.solids(grid)),
            ],
        }
    }

    fn path(&self, grid: Grid) -> Object {
        let (start, rooms) = (
            grid.pixel(self.atlas.on_pier(INNER_RADIUS)),
            &self.atlas.island.critical_path,
        );
        let points = rooms.iter().map(|&hex| grid.pixel(centre(hex)) - start);
        Object {
            name: "critical path".to_owned(),
            class: "path",
            at: start,
            look: Look::Line([Vec2::ZERO].into_iter().chain(points).collect()),
            properties: Properties::default(),
        }
    }

    fn rooms(&self, grid: Grid) -> Vec<Object> {
        let rooms = (1_u32..).zip(&self.sites).map(|(number, &site)| Object {
            name: number.to_string(),
            class: "room",
            at: grid.pixel(centre(site.room.hex)),
            look: Look::Point,
            properties: (Properties::default().text("title", Some(room_title(site))))
                .count("q", site.room.hex.x)
                .count("r", site.room.hex.y)
                .count("region", site.room.region)
                .text("prefab", Some(&site.room.prefab))
                .count("prefab_rotation", u8::from(site.room.rotation))
                .count("level", site.room.level)
                .metres("floor_metres", site.room.height())
                .text("part_of", site.room.part_of.map(|hex| self.number(hex)))
                .text("challenge", site.room.challenge.as_ref().map(|it| it.kind))
                .text("special", site.room.special.as_ref())
                .text("notes", site.room.notes.as_ref()),
        });
        rooms.collect()
    }

    /// The walls and the obstacles of each room, and the rails of the ways over the water.
    fn solids(&self, grid: Grid) -> Vec<Object> {
        let atlas = self.atlas;
        let sites = self
            .sites
            .iter()
            .filter(|_| self.sites.len() <= MOST_MODELLED_ROOMS);
        let of_rooms = sites.flat_map(|&site| site.layout.solids().map(move |it| site.place(it)));
        let strands = (0..atlas.island.passages.len()).flat_map(|it| atlas.crossing(it).rails());
        let object = |solid: Footprint| {
            let at = grid.pixel(solid.middle());
            let mut corners: Vec<_> = solid.outline(4).map(|it| grid.pixel(it) - at).collect();
            corners.dedup_by(|a, b| a.distance(*b) < 0.1);
            corners.truncate(corners.len() - usize::from(solid.from == solid.to));
            Object {
                name: String::new(),
                class: "solid",
                at,
                look: Look::Polygon(corners),
                properties: Properties::default(),
            }
        };
        of_rooms
            .chain(rails(atlas))
            .chain(strands)
            .map(object)
            .collect()
    }

    fn doors(&self, grid: Grid) -> Vec<Object> {
        let doors = self.atlas.island.doors.iter().map(|door| {
            let [near, far] = door.between;
            Object {
                name: format!("{} door", Emblem::of(door.key).name),
                class: "door",
                at: grid.pixel(centre(near).midpoint(centre(far))),
                look: Look::Tile(DOORS + u16::from(door.key.0)),
                properties: (Properties::default().count("key", door.key.0))
                    .count("from", self.number(near))
                    .count("to", self.number(far)),
            }
        });
        doors.collect()
    }

    fn prize_objects(&self, grid: Grid, are_keys: bool) -> Vec<Object> {
        let mut objects = Vec::new();
        for &site in &self.sites {
            let spots = &site.layout.interior.spots;
            for &prize in self.prizes(site.room.hex) {
                let properties = Properties::default().count("room", self.number(site.room.hex));
                let (name, class, spot, tile, properties) = match (prize, are_keys) {
                    (Symbol::Key(key), true) => {
                        let name = format!("{} key", Emblem::of(key).name);
                        (
                            name,
                            "key",
                            spots.key,
                            KEYS + u16::from(key.0),
                            properties.count("key", key.0),
                        )
                    }
                    (Symbol::Tablet, false) => (
                        "tablet".to_owned(),
                        "tablet",
                        spots.tablet,
                        TABLET,
                        properties.flag("turns_tide", self.turns_tide(site.room.hex)),
                    ),
                    _ => continue,
                };
                let (at, look) = (grid.pixel(site.to_world(spot)), Look::Tile(tile));
                objects.push(Object {
                    name,
                    class,
                    at,
                    look,
                    properties,
                });
            }
        }
        objects
    }

    fn passage_objects(&self, grid: Grid) -> Vec<Object> {
        let passages = self.atlas.island.passages.iter().map(|passage| {
            let [from, to] = [passage.from, passage.to].map(|hex| grid.pixel(centre(hex)));
            Object {
                name: passage.kind.to_string(),
                class: "passage",
                at: from,
                look: Look::Line(vec![Vec2::ZERO, to - from]),
                properties: (Properties::default().count("from", self.number(passage.from)))
                    .count("to", self.number(passage.to)),
            }
        });
        passages.collect()
    }

    fn bell_objects(&self, grid: Grid) -> Vec<Object> {
        let sites = self
            .sites
            .iter()
            .filter(|it| self.bells.contains(&it.room.hex));
        let bells = sites.map(|site| Object {
            name: "bell".to_owned(),
            class: "bell",
            at: grid.pixel(site.bell()),
            look: Look::Tile(BELL),
            properties: Properties::default().count("room", self.number(site.room.hex)),
        });
        bells.collect()
    }

    fn spawns(&self, grid: Grid) -> Vec<Object> {
        let spawns = self.atlas.island.spawns.iter().map(|spawn| Object {
            name: spawn.kind().to_owned(),
            class: spawn.class().name(),
            at: grid.pixel(spawn.place.in_world()),
            look: Look::Tile(SPAWNS + spawn.class() as u16),
            properties: Properties::default().count("room", self.number(spawn.place.hex())),
        });
        spawns.collect()
    }
}

impl Grid {
    fn around(hexes: impl Iterator<Item = Hex>) -> Self {
        let mut cells = hexes
            .map(cell_of)
            .fold(IRect::EMPTY, |all, cell| all.union_point(cell))
            .inflate(1);
        // Start at an even column, so that odd columns of the island are odd columns of the map.
        cells.min.x -= cells.min.x.rem_euclid(2);
        Self(cells)
    }

    fn pixel(self, metres: Vec2) -> Vec2 {
        let first = Hex::new(self.0.min.x, self.0.min.y - self.0.min.x / 2);
        middle_of((0, 0).into()) + (metres - centre(first)) * PIXELS_TO_A_METRE
    }
}

fn cell_of(hex: Hex) -> IVec2 {
    ivec2(hex.x, hex.y + hex.x.div_euclid(2))
}

fn tileset(zone: &str, habitat: &Habitat) -> Tileset {
    let palette = &habitat.palette;
    let [sea, sand, ground, rock] = [
        palette.deep,
        palette.sand,
        palette.ground,
        palette.rock.shade(0.45),
    ]
    .map(|it| Ink::hex(it.srgb()));
    let mut tiles = Tileset {
        name: format!("tumbletide-{zone}"),
        tiles: Vec::new(),
    };
    tiles.add("sea", move |sheet, at| sheet.draw(hexagon(at), sea.fill()));
    tiles.add("beach", move |sheet, at| {
        sheet.draw(hexagon(at), sand.fill());
    });
    for side in Sides::ALL.iter() {
        tiles.add(format!("pier {side}"), move |sheet, at| {
            sheet.draw(hexagon(at), sand.fill());
            let (root, across) = (side.midpoint() * 0.98, side.outward().perp() * 1.6);
            let corners = [
                root - across,
                root + across,
                across - 0.4 * root,
                -across - 0.4 * root,
            ];
            sheet.draw(
                Trace::polygon(corners.map(|it| at + it * PIXELS_TO_A_METRE)),
                Ink::hex(0xb9_85_50).edged(1.0),
            );
        });
    }
    for index in 0..=Sides::ALL.index() {
        let open = Sides::matching(|side| index >> side as usize & 1 == 1);
        tiles.add(format!("room {open}"), move |sheet, at| {
            sheet.draw(hexagon(at), ground.fill());
            let walls = Sides::ALL
                .iter()
                .flat_map(|side| walls(side, open.contains(side)));
            let walls =
                walls.map(|corners| Trace::polygon(corners.map(|it| at + it * PIXELS_TO_A_METRE)));
            sheet.draw(walls.collect(), rock.fill());
        });
    }
    let keys = (0..KeyId::COUNT as u8).map(KeyId);
    let doors = keys.clone().map(|key| ("door", Symbol::Door(key), 52.0));
    let keys = keys.map(|key| ("key", Symbol::Key(key), 38.0));
    let spawns = Class::ALL.iter().zip([
        Symbol::Critter,
        Symbol::Crew,
        Symbol::Loot,
        Symbol::Breakable,
    ]);
    let spawns = spawns.map(|(class, symbol)| (class.name(), symbol, 28.0));
    for (class, symbol, radius) in doors
        .chain(keys)
        .chain([("tablet", Symbol::Tablet, 48.0)])
        .chain(spawns)
        .chain([("bell", Symbol::Bell, 38.0)])
    {
        tiles.add(class, move |sheet, at| symbol.draw(sheet, at, radius));
    }
    tiles
}

/// A room's half of one side's wall: all of it, or the two jambs of an opening.
fn walls(side: Side, is_open: bool) -> impl Iterator<Item = [Vec2; 4]> {
    let [from, to] = side.corners();
    let stretches: &[_] = if is_open {
        &[[0.0, 0.27], [0.73, 1.0]]
    } else {
        &[[0.0, 1.0]]
    };
    stretches.iter().map(move |shares| {
        let [a, b] = shares.map(|share| from.lerp(to, share));
        [a * 1.004, b * 1.004, b * 0.87, a * 0.87]
    })
}
