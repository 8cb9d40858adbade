//! A verified island, indexed by hex, for the code that walks or draws it.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use bevy::math::Vec2;
use hexx::Hex;
use tumbletide_base::files::shortened;

use super::{
    Content, DistinctNames, Door, Island, Landmark, Occupant, Passage, Room, Span, Stage, Topic,
    content::{Habitat, LayoutId, SetPiece},
    hexes::{INNER_RADIUS, Rotation, Side, centre},
    layout::{Footprint, Layout},
    record::{Decoration, Spawn},
};

pub struct Atlas {
    pub island: Island,
    pub content: Arc<Content>,
    /// The dock's room, and the side of it that opens onto the pier.
    pub dock: (Hex, Side),
    tiles: HashMap<Hex, Tile>,
    doors: HashMap<[Hex; 2], usize>,
    /// For each of the island's passages.
    spans: Vec<Span>,
    guarded_room: OnceLock<Hex>,
    /// The castaways' names, by index in the island's spawns. All are rolled on first use.
    crew_names: OnceLock<HashMap<usize, String>>,
}

/// Indices into the island's lists.
#[derive(Default)]
struct Tile {
    room: Option<usize>,
    spawns: Vec<usize>,
    decorations: Vec<usize>,
    /// Those that end in its room, or cross its beach.
    passages: Vec<usize>,
}

/// A room, with its layout placed in the world.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub room: &'a Room,
    pub layout: &'a Layout,
    pub layout_id: LayoutId,
    pub rotation: Rotation,
    pub set_piece: Option<&'a SetPiece>,
    pub landmark: Option<&'a Landmark>,
}

/// A passage, with its index in the island's list and the way that it runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    pub index: usize,
    pub passage: Passage,
    pub span: Span,
}

#[derive(Debug, thiserror::Error)]
#[error("the island stops before the stage `doors`, so it can't be played or rendered")]
pub struct Unfinished;

impl Atlas {
    pub fn new(island: Island) -> Result<Self, Unfinished> {
        let dock = island
            .dock
            .filter(|_| island.has_run(Stage::Doors))
            .ok_or(Unfinished)?;
        let dock = (dock.room, dock.side().ok_or(Unfinished)?);
        let mut tiles: HashMap<Hex, Tile> = HashMap::new();
        for (index, room) in island.rooms.iter().enumerate() {
            tiles.entry(room.hex).or_default().room = Some(index);
        }
        for (index, spawn) in island.spawns.iter().enumerate() {
            tiles
                .entry(spawn.place.hex())
                .or_default()
                .spawns
                .push(index);
        }
        for (index, plant) in island.decorations.iter().enumerate() {
            tiles
                .entry(plant.place.hex())
                .or_default()
                .decorations
                .push(index);
        }
        let level_at = |hex| Some(island.rooms[tiles.get(&hex)?.room?].level);
        let span = |passage: &Passage| passage.span(level_at, Some(dock.0 + dock.1.step()));
        let spans: Vec<_> = island.passages.iter().map(span).collect();
        for (index, (passage, &span)) in island.passages.iter().zip(&spans).enumerate() {
            for hex in [passage.from, passage.to] {
                tiles.entry(hex).or_default().passages.push(index);
            }
            if let Span::Strand(beach) = span {
                tiles.entry(beach).or_default().passages.push(index);
            }
        }
        let both_ways = |(
            index,
            &Door {
                between: [a, b], ..
            },
        )| [([a, b], index), ([b, a], index)];
        let doors = island
            .doors
            .iter()
            .enumerate()
            .flat_map(both_ways)
            .collect();
        Ok(Self {
            content: island.content.clone(),
            island,
            crew_names: OnceLock::new(),
            guarded_room: OnceLock::new(),
            dock,
            tiles,
            doors,
            spans,
        })
    }

    pub fn habitat(&self) -> &Habitat {
        self.content.habitat_of(&self.island.inputs)
    }

    pub fn tell(&self, topic: Topic) -> Option<String> {
        let Island { seed, inputs, .. } = &self.island;
        self.content.lore.tell(topic, inputs.zone, *seed)
    }

    /// The name of the castaway at index `spawn`. It differs from those of the island's other
    /// castaways, and from every name in `taken`.
    pub fn crew_name<'a>(&self, spawn: usize, taken: impl IntoIterator<Item = &'a str>) -> String {
        const MOST_LETTERS: usize = 40;
        let roll = |spawn, attempt| {
            let name = self.tell(Topic::CrewName(spawn, attempt));
            shortened(name.as_deref().unwrap_or("A stranger"), MOST_LETTERS)
        };
        let names = self.crew_names.get_or_init(|| {
            let (spawns, mut names) = (
                self.island.spawns.iter().enumerate(),
                DistinctNames::default(),
            );
            let crew = spawns.filter(|(_, spawn)| matches!(spawn.occupant, Occupant::Crew(_)));
            crew.map(|(spawn, _)| (spawn, names.take(|attempt| roll(spawn, attempt))))
                .collect()
        });
        DistinctNames::besides(taken).take(|attempt| match (attempt, names.get(&spawn)) {
            (0, Some(own)) => own.clone(),
            _ => roll(spawn, DistinctNames::ATTEMPTS + attempt),
        })
    }

    pub fn room(&self, hex: Hex) -> Option<&Room> {
        Some(&self.island.rooms[self.tiles.get(&hex)?.room?])
    }

    pub fn site(&self, hex: Hex) -> Option<Site<'_>> {
        self.content.site(self.room(hex)?)
    }

    /// The spawns in a hex, each with its index in the island's list.
    pub fn spawns(&self, hex: Hex) -> impl Iterator<Item = (usize, &Spawn)> {
        let indices = self
            .tiles
            .get(&hex)
            .into_iter()
            .flat_map(|tile| &tile.spawns);
        indices.map(|&index| (index, &self.island.spawns[index]))
    }

    pub fn decorations(&self, hex: Hex) -> impl Iterator<Item = &Decoration> {
        let indices = self
            .tiles
            .get(&hex)
            .into_iter()
            .flat_map(|tile| &tile.decorations);
        indices.map(|&index| &self.island.decorations[index])
    }

    /// The door between two rooms, with its index in the island's list.
    pub fn door_between(&self, from: Hex, to: Hex) -> Option<(usize, Door)> {
        self.doors
            .get(&[from, to])
            .map(|&index| (index, self.island.doors[index]))
    }

    /// The passages that end in a room or cross a beach.
    pub fn crossings(&self, hex: Hex) -> impl Iterator<Item = Crossing> {
        let indices = self
            .tiles
            .get(&hex)
            .into_iter()
            .flat_map(|tile| &tile.passages);
        indices.map(|&index| self.crossing(index))
    }

    pub fn crossing(&self, index: usize) -> Crossing {
        Crossing {
            index,
            passage: self.island.passages[index],
            span: self.spans[index],
        }
    }

    /// Where a guardian waits: in the arena's first hex, or else at the path's end.
    pub fn guarded_room(&self) -> Hex {
        *self.guarded_room.get_or_init(|| {
            let is_arena = |room: &&Room| {
                room.part_of.is_some()
                    && self
                        .content
                        .landmark(&room.prefab)
                        .is_ok_and(|it| it.is_arena)
            };
            (self.island.rooms.iter().find(is_arena)).map_or(self.last_room(), |room| room.hex)
        })
    }

    pub fn last_room(&self) -> Hex {
        self.island
            .critical_path
            .last()
            .copied()
            .unwrap_or(self.dock.0)
    }

    /// The point on the middle line of the pier that is `metres` out from its room's edge.
    pub fn on_pier(&self, metres: f32) -> Vec2 {
        centre(self.dock.0) + self.dock.1.outward() * (INNER_RADIUS + metres)
    }
}

impl Content {
    pub fn site<'a>(&'a self, room: &'a Room) -> Option<Site<'a>> {
        let special = room
            .special
            .as_ref()
            .and_then(|name| self.special(name).ok());
        let placement = self.place(room).ok()?;
        Some(Site {
            room,
            layout: self.layout(placement.layout),
            layout_id: placement.layout,
            rotation: placement.rotation,
            set_piece: special.map(|special| &special.piece),
            landmark: room.part_of.and_then(|_| self.landmark(&room.prefab).ok()),
        })
    }
}

impl Site<'_> {
    pub fn to_world(self, local: Vec2) -> Vec2 {
        centre(self.room.hex) + self.rotation.apply(local)
    }

    pub fn to_local(self, world: Vec2) -> Vec2 {
        self.rotation.inverse().apply(world - centre(self.room.hex))
    }

    pub fn place(self, footprint: Footprint) -> Footprint {
        footprint.moved(|point| self.to_world(point))
    }
}
