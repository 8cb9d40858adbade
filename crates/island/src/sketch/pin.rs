//! One thing that a designer has decided.

use std::fmt;

use hexx::Hex;
use tumbletide_base::files::Name;
use tumbletide_tables::counted;

use crate::{Door, Island, Key, LootKind, Occupant, Passage, Room, hexes::Shown};

#[derive(Clone, Debug, PartialEq)]
pub enum Pin {
    /// The island starts as open sea, so it has only the land that the other pins need.
    Blank,
    Land(Hex),
    Sea(Hex),
    Dock(Hex),
    /// The beach that the pier crosses, which is beside the dock's room.
    Pier(Hex),
    /// The critical path ends here, even if another room is further.
    Goal(Hex),
    Open([Hex; 2]),
    /// A wall, with no passage through it.
    Shut([Hex; 2]),
    Door(Door),
    Passage(Passage),
    Level(Hex, u8),
    Prefab(Hex, Name),
    Special(Hex, Name),
    /// A kind of challenge, or one file of `challenges`.
    Challenge(Hex, Name),
    Key(Key),
    /// Whether the room holds a tablet.
    Tablet(Hex, bool),
    /// All the critters of the room.
    Critters(Hex, Vec<Name>),
    Chests(Hex, u8),
    Pattern(Name),
}

/// What a pin decides. A sketch has at most one pin for each.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Blank,
    Ground(At),
    Dock,
    Pier,
    Goal,
    Wall([At; 2]),
    Door([At; 2]),
    Passage([At; 2]),
    Level(At),
    Prefab(At),
    Special(At),
    Challenge(At),
    Key(u8),
    Tablet(At),
    Critters(At),
    Chests(At),
    Pattern(Name),
}

/// A hex as files write it. Unlike a `Hex`, it has an order.
pub(super) type At = [i32; 2];

/// The same for both orders of the rooms.
pub(super) fn wall(between: [Hex; 2]) -> [At; 2] {
    let [near, far] = between.map(Hex::to_array);
    [near.min(far), near.max(far)]
}

impl Pin {
    pub(super) fn subject(&self) -> Subject {
        let at = |hex: &Hex| hex.to_array();
        match self {
            Self::Blank => Subject::Blank,
            Self::Land(hex) | Self::Sea(hex) => Subject::Ground(at(hex)),
            Self::Dock(_) => Subject::Dock,
            Self::Pier(_) => Subject::Pier,
            Self::Goal(_) => Subject::Goal,
            Self::Open(between) | Self::Shut(between) => Subject::Wall(wall(*between)),
            Self::Door(door) => Subject::Door(wall(door.between)),
            Self::Passage(it) => Subject::Passage(wall([it.from, it.to])),
            Self::Level(hex, _) => Subject::Level(at(hex)),
            Self::Prefab(hex, _) => Subject::Prefab(at(hex)),
            Self::Special(hex, _) => Subject::Special(at(hex)),
            Self::Challenge(hex, _) => Subject::Challenge(at(hex)),
            Self::Key(key) => Subject::Key(key.id.0),
            Self::Tablet(hex, _) => Subject::Tablet(at(hex)),
            Self::Critters(hex, _) => Subject::Critters(at(hex)),
            Self::Chests(hex, _) => Subject::Chests(at(hex)),
            Self::Pattern(name) => Subject::Pattern(name.clone()),
        }
    }

    /// With a wall's rooms in one order, so that equal pins compare equal.
    pub(super) fn in_order(mut self) -> Self {
        if let Self::Open(between) | Self::Shut(between) | Self::Door(Door { between, .. }) =
            &mut self
        {
            *between = wall(*between).map(Hex::from_array);
        }
        self
    }

    /// The hex that it is on, or the two that it is between.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> + Clone + use<> {
        let (near, far) = match *self {
            Self::Blank | Self::Pattern(_) => (None, None),
            Self::Open([near, far])
            | Self::Shut([near, far])
            | Self::Door(Door {
                between: [near, far],
                ..
            })
            | Self::Passage(Passage {
                from: near,
                to: far,
                ..
            }) => (Some(near), Some(far)),
            Self::Land(hex)
            | Self::Sea(hex)
            | Self::Dock(hex)
            | Self::Pier(hex)
            | Self::Goal(hex)
            | Self::Level(hex, _)
            | Self::Prefab(hex, _)
            | Self::Special(hex, _)
            | Self::Challenge(hex, _)
            | Self::Key(Key { room: hex, .. })
            | Self::Tablet(hex, _)
            | Self::Critters(hex, _)
            | Self::Chests(hex, _) => (Some(hex), None),
        };
        near.into_iter().chain(far)
    }

    /// The hexes that it needs to be rooms. A wall may face the sea, and the sea holds no tablet.
    pub(super) fn rooms(&self) -> impl Iterator<Item = Hex> + use<> {
        let needs_none = matches!(
            self,
            Self::Sea(_) | Self::Pier(_) | Self::Shut(_) | Self::Tablet(_, false)
        );
        self.hexes().filter(move |_| !needs_none)
    }

    /// Whether no island can have both. They must share a hex.
    pub(super) fn contradicts(&self, other: &Self) -> bool {
        let is_same_wall = || self.hexes().all(|hex| other.hexes().any(|it| it == hex));
        let one_way = |first: &Self, second: &Self| match (first, second) {
            (Self::Sea(sea) | Self::Pier(sea), _) => second.rooms().any(|hex| hex == *sea),
            (Self::Shut(_), Self::Door(_)) => is_same_wall(),
            (Self::Open(_) | Self::Door(_), Self::Passage(it)) => {
                it.kind.tide().is_none() && is_same_wall()
            }
            (Self::Dock(_), Self::Level(_, level)) => *level > 0,
            (Self::Dock(_), Self::Critters(_, kinds)) => !kinds.is_empty(),
            (Self::Dock(_), Self::Goal(_) | Self::Challenge(..) | Self::Tablet(_, true))
            | (Self::Goal(_), Self::Tablet(_, false))
            | (Self::Special(..), Self::Challenge(..)) => true,
            _ => false,
        };
        one_way(self, other) || one_way(other, self)
    }

    /// Whether an island has what it asks for. The rooms must be in order, row by row.
    pub fn holds_on(&self, island: &Island) -> bool {
        let has = |hex: Hex, test: &dyn Fn(&Room) -> bool| island.room_at(hex).is_some_and(test);
        let is_exit = |[near, far]: [Hex; 2]| has(near, &|it| it.neighbours().any(|it| it == far));
        let occupants = |hex: Hex| {
            let own = island.spawns.iter().filter(move |it| it.place.hex() == hex);
            own.map(|spawn| &spawn.occupant)
        };
        let is_on_land = self.rooms().all(|hex| has(hex, &|_| true));
        is_on_land
            && match self {
                Self::Blank | Self::Land(_) => true,
                Self::Sea(hex) => island.room_at(*hex).is_none(),
                Self::Dock(hex) => island.dock.is_some_and(|dock| dock.room == *hex),
                Self::Pier(hex) => island.dock.is_some_and(|dock| dock.hex == *hex),
                Self::Goal(hex) => island.critical_path.last() == Some(hex),
                Self::Open(between) => is_exit(*between),
                Self::Shut(between) => !is_exit(*between),
                Self::Door(door) => (island.doors.iter())
                    .any(|it| (wall(it.between), it.key) == (wall(door.between), door.key)),
                Self::Passage(passage) => island.passages.contains(passage),
                Self::Level(hex, level) => has(*hex, &|it| it.level == *level),
                Self::Prefab(hex, name) => has(*hex, &|it| it.prefab == *name),
                Self::Special(hex, name) => has(*hex, &|it| it.special.as_ref() == Some(name)),
                Self::Challenge(hex, name) => has(*hex, &|room| {
                    let mut challenge = room.challenge.iter();
                    challenge.any(|it| it.layout == *name || it.kind.name() == name.as_str())
                }),
                Self::Key(key) => island.keys.contains(key),
                Self::Tablet(hex, is_there) => {
                    island.tablets.iter().any(|it| it.room == *hex) == *is_there
                }
                Self::Critters(hex, kinds) => {
                    let critters = occupants(*hex).filter(|it| matches!(it, Occupant::Critter(_)));
                    let mut found: Vec<_> = critters.map(Occupant::kind).collect();
                    let mut wanted: Vec<_> = kinds.iter().map(Name::as_str).collect();
                    found.sort_unstable();
                    wanted.sort_unstable();
                    found == wanted
                }
                Self::Chests(hex, count) => {
                    let chests =
                        occupants(*hex).filter(|it| **it == Occupant::Loot(LootKind::Chest));
                    chests.count() == usize::from(*count)
                }
                Self::Pattern(name) => island.patterns.contains(name),
            }
    }

    /// What it asks for, with no hexes, as in "level 2".
    pub fn title(&self) -> String {
        match self {
            Self::Blank => "only the pinned land".to_owned(),
            Self::Land(_) => "land".to_owned(),
            Self::Sea(_) => "sea".to_owned(),
            Self::Dock(_) => "the dock".to_owned(),
            Self::Pier(_) => "the pier".to_owned(),
            Self::Goal(_) => "the goal".to_owned(),
            Self::Open(_) => "an opening".to_owned(),
            Self::Shut(_) => "a wall".to_owned(),
            Self::Door(door) => format!("a door for key {}", door.key.0),
            Self::Passage(passage) => format!("a {}", passage.kind),
            Self::Level(_, level) => format!("level {level}"),
            Self::Prefab(_, name) => format!("the prefab {name}"),
            Self::Special(_, name) => format!("the special room {name}"),
            Self::Challenge(_, name) => format!("the challenge {name}"),
            Self::Key(key) => format!("key {}", key.id.0),
            Self::Tablet(_, true) => "a tablet".to_owned(),
            Self::Tablet(_, false) => "no tablet".to_owned(),
            Self::Critters(_, kinds) => counted(kinds.len(), "critter"),
            Self::Chests(_, count) => counted(count, "chest"),
            Self::Pattern(name) => format!("the pattern {name}"),
        }
    }
}

impl fmt::Display for Pin {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.title())?;
        let mut hexes = ["at", "to"].into_iter().zip(self.hexes());
        hexes.try_for_each(|(word, hex)| write!(formatter, " {word} {}", Shown(hex)))
    }
}

impl Island {
    /// The rooms must be in order, row by row, as the stages leave them.
    pub(super) fn room_at(&self, hex: Hex) -> Option<&Room> {
        Some(&self.rooms[self.place_of(hex)?])
    }

    pub(super) fn place_of(&self, hex: Hex) -> Option<usize> {
        let by_rows = |room: &Room| (room.hex.y, room.hex.x);
        self.rooms
            .binary_search_by_key(&(hex.y, hex.x), by_rows)
            .ok()
    }
}
