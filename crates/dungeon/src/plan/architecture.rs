//! The kit of architecture that a room's file builds with.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::files::{Number, named_enum};

use super::{Orientation, Piece, Point, Prop, RoomPlan};
use crate::Face;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
pub enum Element {
    /// A recess that narrows in steps towards `face`, so that each of its four sides is a stair.
    /// `at` is the middle of its mouth. `from` and `to` are half the widths of its two ends.
    Portal {
        at: Point,
        face: Face,
        from: Number<1, 12>,
        to: Number<1, 12>,
    },
    /// `from` is the middle of its foot, on the floor `on`, and `to` that of its head.
    Stair {
        from: Point,
        to: Point,
        on: Face,
        width: Number<1, 20>,
    },
    Column {
        from: Point,
        to: Point,
        radius: Number<0, 5>,
    },
    Balustrade {
        from: Point,
        to: Point,
        on: Face,
    },
    /// A rib that runs round a square room, with an arch across each corner. It is not solid.
    Rib {
        at: Point,
        about: Face,
        half: Number<1, 20>,
    },
    /// A sealed run for a sphere of this radius, whose middle goes from one point to the other.
    Cage {
        from: Point,
        to: Point,
        radius: Number<0, 5>,
    },
    /// It shows what a handle or a plate is joined to. It is not solid.
    Cable(Vec<Point>),
    /// How the bays of one face are dressed, if not with coffers.
    Bays {
        on: Face,
        style: BayStyle,
    },
}

named_enum! {
    pub enum BayStyle as "style" {
        Coffers = "coffers",
        Arcade = "arcade",
        Windows = "windows",
        Books = "books",
        Jars = "jars",
        Flutes = "flutes",
        Studs = "studs",
    }
}

/// What a room has four of, a quarter turn apart about its z axis.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Fourfold {
    pub architecture: Vec<Element>,
    pub fixtures: Vec<Piece>,
    pub props: Vec<Prop>,
}

impl Element {
    pub(crate) fn points_mut(&mut self) -> Vec<&mut Point> {
        match self {
            Self::Portal { at, .. } | Self::Rib { at, .. } => vec![at],
            Self::Stair { from, to, .. }
            | Self::Column { from, to, .. }
            | Self::Balustrade { from, to, .. }
            | Self::Cage { from, to, .. } => vec![from, to],
            Self::Cable(points) => points.iter_mut().collect(),
            Self::Bays { .. } => Vec::new(),
        }
    }

    pub(super) fn turn(&mut self, turn: Orientation) {
        for point in self.points_mut() {
            point.0 = turn.vector(point.0);
        }
        if let Self::Portal { face, .. }
        | Self::Stair { on: face, .. }
        | Self::Balustrade { on: face, .. }
        | Self::Rib { about: face, .. }
        | Self::Bays { on: face, .. } = self
        {
            *face = turn.face(*face);
        }
    }
}

impl RoomPlan {
    /// Adds the four copies of what is `fourfold` to the plan's own lists.
    pub(crate) fn unfold(&mut self) {
        let Some(fourfold) = self.fourfold.take() else {
            return;
        };
        for turn in Orientation::all().filter(|turn| turn.face(Face::PlusZ) == Face::PlusZ) {
            let mut copy = fourfold.clone();
            for element in &mut copy.architecture {
                element.turn(turn);
            }
            turn.pieces(&mut copy.fixtures);
            turn.trimmings(&mut copy.props, &mut [], &mut []);
            self.architecture.extend(copy.architecture);
            self.fixtures.extend(copy.fixtures);
            self.props.extend(copy.props);
        }
    }
}
