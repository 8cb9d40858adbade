//! A verified island, indexed by hex, for the code that walks or draws it.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use bevy::math::Vec2;
use hexx::Hex;
use pathfinding::directed::bfs::bfs;
use tumbletide_base::files::shortened;

use super::{
    Content, DistinctNames, Door, Island, Occupant, Room, Stage, Topic,
    content::{Habitat, LayoutId, Placement, SetPiece},
    hexes::{INNER_RADIUS, Rotation, Side, centre, hex_at},
    layout::{Footprint, Layout},
    record::{Decoration, Spawn},
};

/// Within this many metres of an opening's middle, a walker heads straight through it.
const THRESHOLD_METRES: f32 = 1.8;

pub struct Atlas {
    pub island: Island,
    pub content: Arc<Content>,
    /// The dock's room, and the side of it that opens onto the pier.
    pub dock: (Hex, Side),
    tiles: HashMap<Hex, Tile>,
    doors: HashMap<[Hex; 2], usize>,
    /// The castaways' names, by index in the island's spawns. All are rolled on first use.
    crew_names: OnceLock<HashMap<usize, String>>,
}

/// Indices into the island's lists.
#[derive(Default)]
struct Tile {
    room: Option<usize>,
    spawns: Vec<usize>,
    decorations: Vec<usize>,
}

/// A room, with its layout placed in the world.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub room: &'a Room,
    pub layout: &'a Layout,
    pub layout_id: LayoutId,
    pub rotation: Rotation,
    pub set_piece: Option<&'a SetPiece>,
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
            dock,
            tiles,
            doors,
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

    /// The shortest walk to a room that `is_goal`, both ends included.
    pub fn walk(
        &self,
        from: Hex,
        is_goal: impl Fn(Hex) -> bool,
        passes: impl Fn(usize, Door) -> bool,
    ) -> Option<Vec<Hex>> {
        let pier = self.dock.0 + self.dock.1.step();
        let passes = &passes;
        let onward = |&hex: &Hex| {
            let gangway = [(pier, self.dock.0), (self.dock.0, pier)]
                .into_iter()
                .find(|&(end, _)| end == hex);
            let exits = self.room(hex).into_iter().flat_map(Room::neighbours);
            exits
                .filter(move |&next| {
                    self.door_between(hex, next)
                        .is_none_or(|(index, door)| passes(index, door))
                })
                .chain(gangway.map(|(_, other_end)| other_end))
        };
        bfs(&from, onward, |&hex| is_goal(hex))
    }

    /// The next point to head for on the way from `from` to `to`. `next` is the next hex of the
    /// route, or the present one if `to` lies in it.
    pub fn waypoint(&self, from: Vec2, next: Hex, to: Vec2) -> Vec2 {
        let here = hex_at(from);
        let mut goal = to;
        if let Some(side) = Side::between(here, next) {
            goal = centre(here) + side.midpoint();
            if from.distance(goal) < THRESHOLD_METRES {
                return goal + side.outward() * THRESHOLD_METRES;
            }
        }
        // The pier is the only ground that is not a room, and it is straight and bare.
        self.site(here).map_or(goal, |site| {
            site.to_world(
                site.layout
                    .navigation
                    .waypoint(site.to_local(from), site.to_local(goal)),
            )
        })
    }

    /// Whether a walker can stand at `to`, in the same room as `from`, and go straight there.
    pub fn is_open_between(&self, from: Vec2, to: Vec2) -> bool {
        let site = self
            .site(hex_at(to))
            .filter(|site| site.room.hex == hex_at(from));
        site.is_some_and(|site| site.layout.navigation.reaches(site.to_local(to)))
            && self.is_clear(from, to)
    }

    /// Whether a walker can go straight between two points that are less than a room apart.
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        [from, to]
            .iter()
            .filter_map(|&end| self.site(hex_at(end)))
            .all(|site| {
                site.layout
                    .navigation
                    .is_clear(site.to_local(from), site.to_local(to))
            })
    }
}

impl Content {
    pub fn site<'a>(&'a self, room: &'a Room) -> Option<Site<'a>> {
        let special = room
            .special
            .as_ref()
            .and_then(|name| self.special(name).ok());
        let prefab = Placement {
            layout: self.prefab(&room.prefab).ok()?,
            rotation: room.rotation,
        };
        let placement = self.furnish(prefab, special, room.special_rotation);
        Some(Site {
            room,
            layout: self.layout(placement.layout),
            layout_id: placement.layout,
            rotation: placement.rotation,
            set_piece: special.map(|special| &special.piece),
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
