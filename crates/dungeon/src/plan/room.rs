//! A room's file. Its points are in metres from the room's middle.

use bevy::math::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::{
    Colour,
    files::{Exactly, Name, Number, named_enum},
};
use tumbletide_matter::Substance;

use super::{
    Catch, Denizen, Dressing, Element, Fourfold, GatePlan, Handle, Look, Mount, Piece, PlatePlan,
    Point, Prefab, Sight, mount::in_any_case,
};
use crate::{
    Convex, Face,
    openings::{HALF_ROOM_METRES, HALF_WAY_METRES},
};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RoomPlan {
    pub title: String,
    pub stone: Colour,
    pub hollows: Vec<Piece>,
    #[serde(default)]
    pub openings: Vec<Opening>,
    #[serde(default)]
    pub fixtures: Vec<Piece>,
    #[serde(default)]
    pub rungs: Vec<RungsPlan>,
    #[serde(default)]
    pub spikes: Vec<Face>,
    #[serde(default)]
    pub props: Vec<Prop>,
    #[serde(default)]
    pub inscriptions: Vec<Inscription>,
    #[serde(default)]
    pub prizes: Vec<Prize>,
    #[serde(default)]
    pub levers: Vec<LeverPlan>,
    #[serde(default)]
    pub fills: Vec<Fill>,
    #[serde(default)]
    pub chains: Vec<Chain>,
    #[serde(default)]
    pub grubs: Vec<Point>,
    #[serde(default)]
    pub movers: Vec<MoverPlan>,
    #[serde(default)]
    pub features: Vec<Feature>,
    /// What the walls are made of. The default is masonry.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walls: Option<Look>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub handles: Vec<Handle>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sights: Vec<Sight>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub denizens: Vec<Denizen>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dressings: Vec<Dressing>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub architecture: Vec<Element>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fourfold: Option<Fourfold>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spike_beds: Vec<SpikeBed>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gates: Vec<GatePlan>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub plates: Vec<PlatePlan>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prefab: Option<Prefab>,
}

impl RoomPlan {
    /// The least and greatest corners of its hollows.
    pub fn extent(&self) -> [Vec3; 2] {
        Convex::extent(self.hollows.iter().flat_map(Piece::solids))
    }

    /// Whether a shutter, or something on a track or a pivot, may cross the middle of an opening.
    /// Between that and a gate in the hall, a walker has too little room to sit out a turn.
    pub fn may_cover(&self, face: Face) -> bool {
        const DEPTH_METRES: f32 = 0.6;
        let out = face.vector();
        let half = (1.0 - out.abs()) * HALF_WAY_METRES / 2.0 + out.abs() * DEPTH_METRES;
        let [low, high] = [-half, half].map(|corner| corner + out * HALF_ROOM_METRES);
        let covers = |mover: &MoverPlan, at: Vec3| {
            let [min, max] = Convex::extent(mover.pieces.iter().flat_map(Piece::solids));
            let reach = mover.pieces.iter().map(Piece::reach).fold(0.0, f32::max);
            let [min, max] = match mover.mount {
                Mount::Rolling | Mount::Loose | Mount::Raft => return false,
                Mount::Slide { by, .. } => [min.min(min + *by), max.max(max + *by)],
                Mount::Gimbal { .. } => [Vec3::splat(-reach), Vec3::splat(reach)],
                Mount::Hinge { axis, .. } | Mount::Driven { axis, .. } => {
                    let along = axis.vector().abs();
                    [
                        min * along - reach * (1.0 - along),
                        max * along + reach * (1.0 - along),
                    ]
                }
            };
            (at + min).cmplt(high).all() && (at + max).cmpgt(low).all()
        };
        self.openings.iter().any(|it| it.shutter && it.face == face)
            || (self.movers.iter()).any(|it| {
                [&it.at]
                    .into_iter()
                    .chain(&it.also_at)
                    .any(|at| covers(it, at.0))
            })
    }
}

/// Spikes on part of a surface, between two corners.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SpikeBed {
    pub from: Point,
    pub to: Point,
    pub on: Face,
}

/// What a referee is told is there. It is not drawn.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    pub text: String,
    pub at: Point,
    /// The face that it is fixed to. What hangs or lies loose has none.
    pub on: Option<Face>,
}

/// An opening in the middle of one face of a 9 m cube.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Opening {
    pub face: Face,
    #[serde(default)]
    pub rungs: bool,
    #[serde(default)]
    pub shutter: bool,
    #[serde(default)]
    pub kerb: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
pub enum RungsPlan {
    /// On the wall that lies in the direction `on`.
    Line { from: Point, to: Point, on: Face },
    /// On the inside of a wall that is round about the room's middle.
    Arc {
        from: Point,
        to: Point,
        about: Point,
    },
}

named_enum! {
    pub enum PropKind as "prop" {
        Lamp = "lamp",
        Fresco = "fresco",
        Rubble = "rubble",
        Anvil = "anvil",
        Jars = "jars",
        Books = "books",
        Stars = "stars",
        Hoop = "hoop",
        Coracle = "coracle",
        Seal = "seal",
        Vista = "vista",
        Banner = "banner",
        Tatters = "tatters",
        Mask = "mask",
        Gears = "gears",
        Crates = "crates",
        Wreckage = "wreckage",
        Bones = "bones",
        Vines = "vines",
        Mushrooms = "mushrooms",
        Crystals = "crystals",
        Cobweb = "cobweb",
        Scorch = "scorch",
        Scaffold = "scaffold",
        Rug = "rug",
        Table = "table",
        Campfire = "campfire",
        Soil = "soil",
        Foliage = "foliage",
        Flood = "flood",
        Spring = "spring",
        Drift = "drift",
    }
}

/// An ornament, with no collider.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Prop {
    pub kind: PropKind,
    pub at: Point,
    /// The direction of what it is fixed to.
    pub on: Face,
    pub size: Option<Number<0, 20>>,
    pub colour: Option<Colour>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Inscription {
    pub at: Point,
    pub on: Face,
    pub size: Option<Number<0, 20>>,
    pub text: String,
    /// It shows only by the light of a wandering lamp.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
}

named_enum! {
    pub enum PrizeKind as "prize" {
        Root = "root",
        Powders = "powders",
        Elixir = "elixir",
        Treasure = "treasure",
        Eggs = "eggs",
        Jewel = "jewel",
        Cask = "cask",
        /// It puts the wanderers on the map.
        Timetable = "timetable",
        /// Whoever holds it calls the turns.
        Key = "key",
        /// It shows a room as it is in another era.
        Glass = "glass",
        /// This and the rest are carried to a deed in another era.
        Acorn = "acorn",
        Oil = "oil",
        Purse = "purse",
        Crank = "crank",
        Mallet = "mallet",
        Pitch = "pitch",
    }
}

impl PrizeKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::Root => "healing root",
            Self::Powders => "powders",
            Self::Elixir => "golden elixir",
            Self::Key => "winding key",
            Self::Glass => "time glass",
            Self::Oil => "can of oil",
            Self::Pitch => "pot of pitch",
            _ => self.name(),
        }
    }

    /// Whether it is a means to a win, and no part of the haul.
    pub fn is_tool(self) -> bool {
        self >= Self::Key
    }

    pub fn is_for_a_deed(self) -> bool {
        self >= Self::Acorn
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Prize {
    pub kind: PrizeKind,
    pub at: Point,
    pub on: Face,
    /// What is told when it is taken.
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

impl Prize {
    pub fn title(&self) -> &str {
        self.title.as_deref().unwrap_or(self.kind.title())
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LeverPlan {
    pub at: Point,
    pub on: Face,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fill {
    pub material: Substance,
    #[serde(rename = "box")]
    pub corners: Exactly<Point, 2>,
    /// Where it gathers while the dungeon turns on the second axis.
    pub charm: Option<Point>,
    #[serde(default)]
    pub tadpoles: u8,
}

/// A chain that is fixed at `from`, and starts out straight.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Chain {
    pub from: Point,
    pub to: Point,
}

impl Chain {
    pub fn link_count(self) -> usize {
        const LINK_METRES: f32 = 0.6;
        (self.from.distance(*self.to) / LINK_METRES).round() as usize
    }
}

/// A thing that physics moves. All that it carries is placed from `at`, its pivot or its middle.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MoverPlan {
    #[serde(deserialize_with = "in_any_case")]
    pub mount: Mount,
    pub at: Point,
    /// Further places, each with one just like it.
    #[serde(default)]
    pub also_at: Vec<Point>,
    pub kilograms: Number<1, 100_000>,
    pub pieces: Vec<Piece>,
    #[serde(default)]
    pub props: Vec<Prop>,
    #[serde(default)]
    pub inscriptions: Vec<Inscription>,
    #[serde(default)]
    pub prizes: Vec<Prize>,
    /// What a gate calls it by. Several may share a name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    /// How far one that rolls goes, to the other end of its straight track.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub catch: Option<Catch>,
}
