//! What another program may read of an island.

use bevy::math::{Vec2, Vec3, vec3};
use hexx::Hex;
use tumbletide_base::{files::Name, seed::Seed};

use super::{
    Beach, Bell, Class, Decoration, Dock, Door, Island, Key, Occupant, Passage, PassageKind, Room,
    Spawn, Tablet, Tide,
};
use crate::{ChallengeKind, Difficulty, Zone, hexes::centre, terrain::LEVEL_METRES};

/// The middle of a hex, in metres with y up, at the height of level 0.
///
/// ```
/// assert_eq!(tumbletide_island::middle_of([0, 1]).to_array(), [0.0, 0.0, 20.0]);
/// ```
#[must_use]
pub fn middle_of(hex: [i32; 2]) -> Vec3 {
    on_ground(centre(Hex::from_array(hex)))
}

pub(crate) fn on_ground(point: Vec2) -> Vec3 {
    vec3(point.x, 0.0, point.y)
}

/// Declares methods that give a field, or something made from one.
macro_rules! readers {
    ($type:ty { $($(#[$doc:meta])+ $name:ident($this:ident) -> $gives:ty = $value:expr;)+ }) => {
        impl $type {
            $($(#[$doc])+
            #[must_use]
            pub fn $name(&self) -> $gives {
                let $this = self;
                $value
            })+
        }
    };
}

readers!(Island {
    /// The seed that the island was made from.
    seed(it) -> Seed = it.seed;
    /// The island's zone, if that is built in. For any other zone, this is the built-in one that it
    /// is `like`, or else the jungle.
    zone(it) -> Zone = it.inputs.zone;
    /// The name of its zone's file.
    zone_name(it) -> &str = it.inputs.own_zone.as_ref().map_or(it.inputs.zone.name(), |own| own.as_str());
    /// The difficulty that was asked for.
    difficulty(it) -> Difficulty = it.inputs.difficulty;
    /// The island's name, which the last stage gives it.
    name(it) -> Option<&str> = it.name.as_deref();
    /// The rooms, row by row.
    rooms(it) -> &[Room] = &it.rooms;
    /// The beaches, which ring the coast.
    beaches(it) -> &[Beach] = &it.beaches;
    /// There is none before [`Stage::CriticalPath`](crate::Stage::CriticalPath).
    dock(it) -> Option<Dock> = it.dock;
    /// The hexes of a shortest walk from the dock's room to one that is furthest from it.
    critical_path(it) -> Vec<[i32; 2]> = it.critical_path.iter().map(|hex| hex.to_array()).collect();
    /// The doors. Several may share a key.
    doors(it) -> &[Door] = &it.doors;
    /// The keys. Taken in any order, they open every door.
    keys(it) -> &[Key] = &it.keys;
    /// The tablets. One is in the last room of the critical path.
    tablets(it) -> &[Tablet] = &it.tablets;
    /// The tide on landing.
    tide(it) -> Tide = it.tide;
    /// The ledges, shortcuts, secrets, causeways and pontoons.
    passages(it) -> &[Passage] = &it.passages;
    /// The bells, which turn the tide.
    bells(it) -> &[Bell] = &it.bells;
    /// The names of the route patterns that it was built from.
    patterns(it) -> Vec<&str> = it.patterns.iter().map(Name::as_str).collect();
    /// The critters, crew, loot and breakables that start in the rooms.
    spawns(it) -> &[Spawn] = &it.spawns;
    /// The plants and props of the rooms and the beaches.
    decorations(it) -> &[Decoration] = &it.decorations;
});

readers!(Room {
    /// Where it lies.
    hex(it) -> [i32; 2] = it.hex.to_array();
    /// Rooms that grew together share a number.
    region(it) -> u32 = it.region;
    /// The name of its file in `prefabs`, or in `landmarks` if it is part of a large room.
    prefab(it) -> &str = it.prefab.as_str();
    /// The name of its file in `specials`, if a set piece takes the place of its prefab's interior.
    special(it) -> Option<&str> = it.special.as_ref().map(Name::as_str);
    /// How far its prefab is turned, in sixths of a turn, clockwise from above.
    rotation(it) -> u8 = it.rotation.into();
    /// How far its set piece is turned. That is [`Self::rotation`], except in some rooms of older
    /// records, and where the piece would not be sound at that rotation.
    special_rotation(it) -> Option<u8> = it.special.as_ref().map(|_| it.special_rotation.unwrap_or(it.rotation).into());
    /// Its terrace, from 0 at the beach.
    level(it) -> u8 = it.level;
    /// The height of its floor, in metres.
    height(it) -> f32 = f32::from(it.level) * LEVEL_METRES;
    /// If it is one hex of a room that covers several, the first of those hexes.
    part_of(it) -> Option<[i32; 2]> = it.part_of.map(Hex::to_array);
    /// What it asks of the player. That takes the place of its prefab's interior.
    challenge(it) -> Option<ChallengeKind> = it.challenge.as_ref().map(|challenge| challenge.kind);
    /// A user's own text.
    notes(it) -> Option<&str> = it.notes.as_deref();
});

impl Room {
    /// The neighbouring rooms that can be walked to, with doors open.
    pub fn exits(&self) -> impl Iterator<Item = [i32; 2]> + use<> {
        self.neighbours().map(Hex::to_array)
    }
}

readers!(Beach {
    /// Where it lies.
    hex(it) -> [i32; 2] = it.hex.to_array();
});

readers!(Dock {
    /// The beach that the pier crosses.
    hex(it) -> [i32; 2] = it.hex.to_array();
    /// The room that the pier leads to.
    room(it) -> [i32; 2] = it.room.to_array();
});

readers!(Door {
    /// The rooms on its two sides.
    between(it) -> [[i32; 2]; 2] = it.between.map(Hex::to_array);
    /// The id of the key that opens it.
    key(it) -> u8 = it.key.0;
});

readers!(Key {
    /// The id that the key's doors name, from 0 to 11.
    id(it) -> u8 = it.id.0;
    /// Where it lies.
    room(it) -> [i32; 2] = it.room.to_array();
});

readers!(Tablet {
    /// Where it stands.
    room(it) -> [i32; 2] = it.room.to_array();
    /// Whether taking it turns the tide.
    turns_tide(it) -> bool = it.turns_tide;
});

readers!(Passage {
    /// The room that it leads from, and the room that it leads to.
    between(it) -> [[i32; 2]; 2] = [it.from, it.to].map(Hex::to_array);
    /// When it can be passed.
    kind(it) -> PassageKind = it.kind;
});

readers!(Bell {
    /// Where it hangs.
    room(it) -> [i32; 2] = it.room.to_array();
});

readers!(Spawn {
    /// The room that it starts in.
    room(it) -> [i32; 2] = it.place.hex().to_array();
    /// What sort of thing it is.
    class(it) -> Class = match it.occupant {
        Occupant::Critter(_) => Class::Critter,
        Occupant::Crew(_) => Class::Crew,
        Occupant::Loot(_) => Class::Loot,
        Occupant::Breakable(_) => Class::Breakable,
    };
    /// Such as `crab`, `cook`, `chest` or `barrel`.
    kind(it) -> &str = it.occupant.kind();
    /// Metres along x and z, from the middle of its room.
    at(it) -> Vec2 = it.place.at();
});

readers!(Decoration {
    /// The room or the beach that it is on.
    hex(it) -> [i32; 2] = it.place.hex().to_array();
    /// Such as `palm`.
    kind(it) -> &str = it.kind.name();
    /// Metres along x and z, from the middle of its hex.
    at(it) -> Vec2 = it.place.at();
});
