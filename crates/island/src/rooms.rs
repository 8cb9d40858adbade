//! The components that the stages pass to each other, on an entity for each room.
//!
//! The systems of a [`Pipeline`](crate::Pipeline) can query and change them, and the later stages
//! go on from what they leave. Rooms have entities from the stage `regions` on.
//!
//! ```
//! use bevy::prelude::*;
//! use tumbletide_island::{Difficulty, Pipeline, Recipe, Stage, Zone, rooms::{Exits, Prefab}};
//!
//! fn flood_dead_ends(mut rooms: Query<(&Exits, &mut Prefab)>) {
//!     for (exits, mut prefab) in &mut rooms {
//!         if exits.iter().count() == 1 {
//!             prefab.set("nook-pond");
//!         }
//!     }
//! }
//!
//! let mut pipeline = Pipeline::default().with_systems_after(Stage::Regions, flood_dead_ends);
//! let island = pipeline.generate(&Recipe::new(Zone::Swamp, Difficulty::Easy), 7.into())?;
//! assert!(island.rooms().iter().any(|room| room.prefab() == "nook-pond"));
//! # Ok::<(), tumbletide_island::Faults>(())
//! ```

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_base::files::Name;

pub use crate::hexes::Side;
use crate::{
    content::Fit,
    hexes::{Rotation, Sides},
    pipeline::parts::Scratch,
};

/// Where a room is. [`Draft::add_room`](crate::Draft::add_room) makes another.
#[derive(Component, Debug)]
#[component(immutable)]
pub struct RoomHex(pub(crate) Hex);

/// The number of the region that a room belongs to.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Scratch)]
pub struct Region(pub u32);

/// The room's terrace, from 0 at the beach. An exit may climb one level at most.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(pub u8);

/// On each hex of a landmark, a room that covers several. If your systems change one of its
/// prefabs, or put a wall or a door inside it, its hexes become plain rooms.
#[derive(Component, Debug)]
pub struct PartOf {
    pub(crate) first: Hex,
    /// The sides that lead to its other hexes.
    pub(crate) inner: Sides,
}

/// The sides of a room that lead to another room. A change here is also made to the room beyond,
/// and both then get prefabs that fit.
#[derive(Component, Debug)]
pub struct Exits(pub(crate) Sides);

/// The file of `prefabs` that gives a room its layout.
#[derive(Component, Debug)]
pub struct Prefab(pub(crate) Fit);

/// On a room that holds a set piece from `specials`. The stage `critical-path` places its own.
#[derive(Component, Debug)]
pub struct SpecialRoom {
    pub(crate) name: Name,
    /// The set piece's rotation, if it differs from that of the room's prefab.
    pub(crate) rotation: Option<Rotation>,
}

/// On a room that holds a tablet, from the stage `critical-path` on.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct HoldsTablet;

/// On a room whose tablet turns the tide when it is taken, from the stage `doors` on.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct TurnsTide;

/// On a room whose interior is a file of `challenges`. The stage `doors` places its own.
#[derive(Component, Debug)]
pub struct ChallengeRoom(pub(crate) Name);

impl PartOf {
    /// The first of the landmark's hexes, row by row.
    pub fn first(&self) -> [i32; 2] {
        self.first.to_array()
    }
}

impl ChallengeRoom {
    /// `name` is a file's, such as `gongs`.
    pub fn new(name: &str) -> Self {
        Self(Name::new(name))
    }

    /// Its file's name.
    pub fn name(&self) -> &str {
        self.0.as_str()
    }
}

impl RoomHex {
    /// Axial `[q, r]`, as in a record.
    pub fn get(&self) -> [i32; 2] {
        self.0.to_array()
    }

    /// The hex on the other side of a wall. It may be a beach or the sea.
    pub fn beyond(&self, side: Side) -> [i32; 2] {
        (self.0 + side.step()).to_array()
    }
}

impl Exits {
    /// The open sides, clockwise from north.
    pub fn iter(&self) -> impl Iterator<Item = Side> + use<> {
        self.0.iter()
    }

    /// Whether a side is open.
    pub fn contains(&self, side: Side) -> bool {
        self.0.contains(side)
    }

    /// Opens a side. There must be a room beyond it.
    pub fn open(&mut self, side: Side) {
        self.0 = self.0.with(side);
    }

    /// Shuts a side. Every room must still be reachable afterwards.
    pub fn shut(&mut self, side: Side) {
        self.0 = self.0.without(Sides::default().with(side));
    }
}

impl Prefab {
    /// Its file's name, such as `bend-pond`.
    pub fn name(&self) -> &str {
        self.0.prefab.as_str()
    }

    /// Chooses another prefab. It is turned to fit the exits that the room has once your systems
    /// have run.
    pub fn set(&mut self, name: &str) {
        self.0.prefab = Name::new(name);
    }
}

impl SpecialRoom {
    /// `name` is a file's, such as `moss-shrine`.
    pub fn new(name: &str) -> Self {
        Self {
            name: Name::new(name),
            rotation: None,
        }
    }

    /// Its file's name.
    pub fn name(&self) -> &str {
        self.name.as_str()
    }
}
