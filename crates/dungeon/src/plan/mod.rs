//! What a designer writes: a file for each room, and a layout that places and joins them.
//!
//! `docs/dungeon-files.md` explains each key. A record holds these same types as JSON.

mod architecture;
mod declarations;
mod deed;
mod dressing;
mod gate;
mod layout;
mod mechanism;
mod mount;
mod orientation;
mod piece;
mod prefab;
mod room;
mod time;
mod turning;
mod wanderer;

use bevy::{math::Vec3, prelude::Deref};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::files::{Exactly, Number};

pub use architecture::{BayStyle, Element, Fourfold};
pub use declarations::{Condition, Declarations, Deed, Fall, Throw, Walk};
pub use deed::{Effect, Gain, Handle, Requirement, Sight};
pub use dressing::{Denizen, DenizenKind, Dressing};
pub use gate::{Catch, CatchKind, GatePlan, NeedPlan, PlatePlan};
pub use layout::{Hall, History, Layout, Link, PITCH_METRES, Placement};
pub use mechanism::{CELL_SIZE_METRES, Door, Installation, Mechanism, Purpose};
pub use mount::Mount;
pub use orientation::Orientation;
pub use piece::{Look, Piece, Round};
pub use prefab::{Downs, Niche, Prefab, Role, Turns, Way};
pub use room::{
    Chain, Feature, Fill, Inscription, LeverPlan, MoverPlan, Opening, Prize, PrizeKind, Prop,
    PropKind, RoomPlan, RungsPlan, SpikeBed,
};
pub use time::{Era, Moment, When};
pub use wanderer::{Wanderer, WandererKind, Whereabouts};

type Metres = Number<-500, 500>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deref, Serialize, Deserialize, JsonSchema)]
#[serde(from = "Exactly<Metres, 3>", into = "[f32; 3]")]
pub struct Point(pub Vec3);

impl From<Exactly<Metres, 3>> for Point {
    fn from(numbers: Exactly<Metres, 3>) -> Self {
        Self(numbers.map(|number| number.0).into())
    }
}

impl From<Point> for [f32; 3] {
    fn from(point: Point) -> Self {
        point.0.into()
    }
}
