//! Which way is down, and which way will be next.
//!
//! A stance is the direction of gravity between two turns, with the direction before it. A round is
//! the cycle of four directions that the turns follow while the lever is left alone.

use bevy::math::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::files::named_enum;

named_enum! {
    /// One of the six sides of a room, or the direction in which it lies.
    pub enum Face as "direction" {
        MinusY = "-y",
        PlusY = "+y",
        MinusX = "-x",
        PlusX = "+x",
        MinusZ = "-z",
        PlusZ = "+z",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Lever {
    /// Down runs −y, +x, +y, −x.
    #[default]
    Up,
    /// Down runs −y, +z, +y, −z.
    Down,
}

/// How the dungeon lies between two turns. Sand and loose things remember the turn before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stance {
    pub down: Face,
    pub came_from: Option<Face>,
}

impl Face {
    /// The downs that the first axis brings, in order. A dungeon of mechanisms has no others.
    pub const ROUND: [Self; 4] = [Self::MinusY, Self::PlusX, Self::PlusY, Self::MinusX];

    pub fn each() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied()
    }

    /// The face that a vector points most nearly at.
    pub fn towards(vector: Vec3) -> Self {
        let axis = vector.abs().max_position();
        let faces = [
            [Self::MinusX, Self::PlusX],
            [Self::MinusY, Self::PlusY],
            [Self::MinusZ, Self::PlusZ],
        ];
        faces[axis][usize::from(vector[axis] > 0.0)]
    }

    pub fn opposite(self) -> Self {
        Self::towards(-self.vector())
    }

    /// The face's name for players: its emblem, and what it was before any turn.
    pub fn title(self) -> &'static str {
        match self {
            Self::MinusY => "the Hill floor",
            Self::PlusY => "the Star ceiling",
            Self::PlusX => "the Sun wall",
            Self::MinusX => "the Moon wall",
            Self::PlusZ => "the Wave wall",
            Self::MinusZ => "the Leaf wall",
        }
    }

    pub fn vector(self) -> Vec3 {
        match self {
            Self::MinusY => Vec3::NEG_Y,
            Self::PlusY => Vec3::Y,
            Self::MinusX => Vec3::NEG_X,
            Self::PlusX => Vec3::X,
            Self::MinusZ => Vec3::NEG_Z,
            Self::PlusZ => Vec3::Z,
        }
    }
}

impl Lever {
    pub const BOTH: [Self; 2] = [Self::Up, Self::Down];

    pub fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
        }
    }

    pub fn pulled(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }
}

impl Stance {
    /// The stance in which the player finds the dungeon, before any turn.
    pub const OPENING: Self = Self {
        down: Face::MinusY,
        came_from: None,
    };

    /// With no memory of the turn before.
    pub fn level(down: Face) -> Self {
        Self {
            down,
            came_from: None,
        }
    }

    /// Every stance that the clock alone comes to, in the order of a full round with the lever up and then one with it down.
    /// Each comes with the lever that leads to it.
    pub fn tour() -> impl Iterator<Item = (Lever, Self)> {
        let levers = Lever::BOTH.into_iter().flat_map(|lever| [lever; 4]);
        let turned = levers.scan(Self::OPENING, |stance, lever| {
            *stance = stance.next(lever);
            Some((lever, *stance))
        });
        [(Lever::Up, Self::OPENING)].into_iter().chain(turned)
    }

    /// The position of the lever whose round includes this stance.
    pub fn lever_to(self) -> Lever {
        let stop = Self::tour().find(|&(_, stance)| stance == self);
        stop.map_or(Lever::Up, |(lever, _)| lever)
    }

    /// The two rounds cross here, so the next turn can be about either axis.
    pub fn is_crossing(self) -> bool {
        matches!(self.down, Face::MinusY | Face::PlusY)
    }

    /// Whether the lever decides the next turn. The first turn ignores it, and always blocks the
    /// entrance.
    pub fn heeds_lever(self) -> bool {
        self.is_crossing() && self != Self::OPENING
    }

    /// The next stance in play, with the lever left where it is.
    pub fn next_in_play(self, lever: Lever) -> Self {
        self.next(if self.heeds_lever() { lever } else { Lever::Up })
    }

    pub fn next(self, lever: Lever) -> Self {
        let down = match (self.down, lever) {
            (Face::MinusY, Lever::Up) => Face::PlusX,
            (Face::MinusY, Lever::Down) => Face::PlusZ,
            (Face::PlusY, Lever::Up) => Face::MinusX,
            (Face::PlusY, Lever::Down) => Face::MinusZ,
            (Face::PlusX | Face::PlusZ, _) => Face::PlusY,
            (Face::MinusX | Face::MinusZ, _) => Face::MinusY,
        };
        Self {
            down,
            came_from: Some(self.down),
        }
    }

    pub fn up(self) -> Vec3 {
        -self.down.vector()
    }
}

impl std::fmt::Display for Stance {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.came_from {
            Some(face) => write!(formatter, "down is {} after {face}", self.down),
            None => write!(formatter, "nothing has turned yet"),
        }
    }
}
