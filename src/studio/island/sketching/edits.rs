//! Turns a finished gesture into pins.

use bevy::math::Vec2;
use bevy_egui::egui::Pos2;
use hexx::Hex;
use tumbletide_base::files::Name;
use tumbletide_island::{
    Door, Key, LootKind, Occupant, Passage, Pin, Sketch,
    hexes::{INNER_RADIUS, Side, Sides, beyond_edge, centre, hex_at},
};

use super::{
    Gesture,
    things::Thing,
    tools::{Tool, Tools},
};
use crate::studio::{island::Made, orbit::Lens};

/// A click that is this near a wall is on that wall, and not on its room.
const WALL_METRES: f32 = 3.5;
/// A stroke that jumps further than this between two points, in hexes, has crossed the horizon.
const LONGEST_JUMP: u32 = 60;

pub(super) struct Edit<'a> {
    pub made: &'a Made,
    pub lens: &'a Lens,
    pub sketch: &'a mut Sketch,
}

/// The hexes that a gesture has passed over.
pub(super) fn stroke(made: &Made, lens: &Lens, gesture: &Gesture) -> Vec<Hex> {
    let points = gesture
        .path
        .iter()
        .filter_map(|&at| made.ground_at(lens, at));
    let mut hexes: Vec<Hex> = Vec::new();
    for hex in points.map(hex_at) {
        let last = hexes.last().copied().unwrap_or(hex);
        if last.unsigned_distance_to(hex) <= LONGEST_JUMP {
            let is_first = hexes.is_empty();
            hexes.extend(last.line_to(hex).skip(usize::from(!is_first)));
        }
    }
    hexes
}

/// The room that a point is in, and the hex beyond the nearest of its walls.
pub(super) fn wall_at(at: Vec2) -> [Hex; 2] {
    let hex = hex_at(at);
    let nearness = |next: &Hex| centre(*next).distance(at).to_bits();
    [
        hex,
        hex.all_neighbors()
            .into_iter()
            .min_by_key(nearness)
            .unwrap_or(hex),
    ]
}

impl Edit<'_> {
    /// Gives the reason if the gesture makes no sense.
    pub fn apply(mut self, tools: &Tools, gesture: &Gesture) -> Result<(), &'static str> {
        let stroke = stroke(self.made, self.lens, gesture);
        match (tools.tool, &gesture.held) {
            (Tool::Move, Some(thing)) if !gesture.is_click() => self.carry(thing, gesture.end())?,
            (Tool::Move, _) => {}
            (Tool::Land, _) => stroke
                .into_iter()
                .for_each(|hex| self.sketch.put(Pin::Land(hex))),
            (Tool::Sea, _) => stroke
                .into_iter()
                .for_each(|hex| self.sketch.put(Pin::Sea(hex))),
            (Tool::Height, _) => {
                let rooms = stroke
                    .into_iter()
                    .filter(|&hex| self.made.room(hex).is_some());
                rooms.for_each(|hex| self.sketch.put(Pin::Level(hex, tools.level)));
            }
            (Tool::Wall, _) => self.change_wall(tools, gesture.end())?,
            (Tool::Critter, _) => self.add(self.room_at(gesture.end())?, tools.critter.clone()),
            (Tool::Chest, _) => self.add(self.room_at(gesture.end())?, None),
            (
                Tool::Remove,
                Some(thing @ (Thing::Critter(..) | Thing::Chest(_) | Thing::Tablet(_))),
            ) => self.remove(thing),
            (Tool::Remove, _) => {
                return Err(
                    "Only a critter, a chest or a tablet that is not the goal can be removed.",
                );
            }
            (Tool::Unpin, _) => self.unpin(&stroke, gesture),
        }
        Ok(())
    }

    fn room_at(&self, at: Pos2) -> Result<Hex, &'static str> {
        let hex = self.made.ground_at(self.lens, at).map(hex_at);
        hex.filter(|&hex| self.made.room(hex).is_some())
            .ok_or("That is not a room. Paint land there first.")
    }

    fn wall_at(&self, at: Pos2) -> Result<[Hex; 2], &'static str> {
        let between = self.made.ground_at(self.lens, at).map(wall_at);
        between
            .filter(|it| it.iter().all(|&hex| self.made.room(hex).is_some()))
            .ok_or("That wall is not between two rooms.")
    }

    fn carry(&mut self, thing: &Thing, to: Pos2) -> Result<(), &'static str> {
        let pin = match thing {
            Thing::Dock => {
                if let Some([room, beach]) =
                    self.room_at(to).err().and_then(|_| self.mooring_at(to))
                {
                    self.sketch.put(Pin::Dock(room));
                    self.sketch.put(Pin::Pier(beach));
                    return Ok(());
                }
                Pin::Dock(self.room_at(to)?)
            }
            Thing::Goal => Pin::Goal(self.room_at(to)?),
            Thing::Tablet(_) => Pin::Tablet(self.room_at(to)?, true),
            &Thing::Key(key) => Pin::Key(Key {
                room: self.room_at(to)?,
                ..key
            }),
            &Thing::Door(door) => Pin::Door(Door {
                between: self.wall_at(to)?,
                ..door
            }),
            Thing::Special(_, name) => Pin::Special(self.room_at(to)?, name.clone()),
            Thing::Critter(..) | Thing::Chest(_) => {
                let hex = self.room_at(to)?;
                self.remove(thing);
                self.add(
                    hex,
                    if let Thing::Critter(_, kind) = thing {
                        Some(kind.clone())
                    } else {
                        None
                    },
                );
                return Ok(());
            }
        };
        self.remove(thing);
        self.sketch.put(pin);
        Ok(())
    }

    /// The room and the beach for a boat that is let go on the water: one that faces open water there,
    /// or else the nearest.
    fn mooring_at(&self, to: Pos2) -> Option<[Hex; 2]> {
        let at = self.made.ground_at(self.lens, to)?;
        let rooms = hex_at(at)
            .range(6)
            .filter(|&hex| self.made.room(hex).is_some());
        let sides = rooms.flat_map(|hex| Sides::ALL.iter().map(move |side| (hex, side)));
        let piers = sides.filter(|&(hex, side)| self.made.room(hex + side.step()).is_none());
        let metres = |&(hex, side): &(Hex, Side)| {
            let berth = hex + side.step() * 2;
            let is_blocked = berth.range(1).any(|it| self.made.room(it).is_some());
            (centre(berth).distance(at) + 4.0 * INNER_RADIUS * f32::from(is_blocked)).to_bits()
        };
        piers
            .min_by_key(metres)
            .map(|(hex, side)| [hex, hex + side.step()])
    }

    fn change_wall(&mut self, tools: &Tools, at: Pos2) -> Result<(), &'static str> {
        let between @ [from, to] = self.wall_at(at)?;
        let is_here = |ends: [Hex; 2]| ends.contains(&from) && ends.contains(&to);
        let is_open = self
            .made
            .room(from)
            .is_some_and(|(_, room)| room.neighbours().any(|it| it == to))
            || self
                .made
                .shown
                .passages
                .iter()
                .any(|it| is_here([it.from, it.to]));
        self.sketch.retain(|pin| !matches!(pin.hexes().collect::<Vec<_>>()[..], [near, far] if is_here([near, far])));
        self.sketch.put(match tools.passage {
            Some(kind) => Pin::Passage(Passage { from, to, kind }),
            None if is_open => Pin::Shut(between),
            None => Pin::Open(between),
        });
        Ok(())
    }

    /// The critters and the count of chests that a room has, or is pinned to have.
    fn contents(&self, hex: Hex) -> (Vec<Name>, u8) {
        let (mut critters, mut chests) = (Vec::new(), 0_u8);
        for spawn in self
            .made
            .island
            .spawns
            .iter()
            .filter(|it| it.place.hex() == hex)
        {
            match &spawn.occupant {
                Occupant::Critter(kind) => critters.push(kind.clone()),
                Occupant::Loot(LootKind::Chest) => chests = chests.saturating_add(1),
                _ => {}
            }
        }
        for pin in self
            .sketch
            .pins()
            .filter(|pin| pin.hexes().any(|it| it == hex))
        {
            match pin {
                Pin::Critters(_, kinds) => critters.clone_from(kinds),
                &Pin::Chests(_, count) => chests = count,
                _ => {}
            }
        }
        (critters, chests)
    }

    /// Adds a critter, or else a chest.
    fn add(&mut self, hex: Hex, critter: Option<Name>) {
        let (critters, chests) = self.contents(hex);
        self.sketch.put(match critter {
            Some(kind) => Pin::Critters(hex, [critters, vec![kind]].concat()),
            None => Pin::Chests(hex, chests.saturating_add(1)),
        });
    }

    /// The dock, the goal and a key need nothing, since the next pin for one takes its place.
    fn remove(&mut self, thing: &Thing) {
        match thing {
            Thing::Dock | Thing::Goal | Thing::Key(_) => {}
            &Thing::Door(door) => self.sketch.lift(&Pin::Door(door)),
            Thing::Special(hex, name) => self.sketch.lift(&Pin::Special(*hex, name.clone())),
            &Thing::Tablet(hex) => self.sketch.put(Pin::Tablet(hex, false)),
            &Thing::Chest(hex) => self
                .sketch
                .put(Pin::Chests(hex, self.contents(hex).1.saturating_sub(1))),
            Thing::Critter(hex, kind) => {
                let (mut critters, _) = self.contents(*hex);
                if let Some(place) = critters.iter().position(|it| it == kind) {
                    critters.remove(place);
                }
                self.sketch.put(Pin::Critters(*hex, critters));
            }
        }
    }

    fn unpin(&mut self, stroke: &[Hex], gesture: &Gesture) {
        let at = self
            .made
            .ground_at(self.lens, gesture.end())
            .filter(|_| gesture.is_click());
        let wall = at
            .filter(|&at| beyond_edge(at - centre(hex_at(at))) > -WALL_METRES)
            .map(wall_at);
        let is_on_wall = |pin: &Pin| {
            wall.is_some_and(|wall| pin.hexes().filter(|it| wall.contains(it)).count() == 2)
        };
        if self.sketch.pins().any(is_on_wall) {
            self.sketch.retain(|pin| !is_on_wall(pin));
        } else {
            self.sketch.retain(|pin| {
                pin.hexes().next().is_none() || !pin.hexes().all(|it| stroke.contains(&it))
            });
        }
    }
}
