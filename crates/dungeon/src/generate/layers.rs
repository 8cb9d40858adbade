//! Puts the ornaments and inscriptions of the dungeon's history on one room's panels, which are the
//! bare patches of its walls.

use tumbletide_base::{files::Number, seed::Stream};

use super::{history::Stratum, panels::Panel};
use crate::{
    Face,
    plan::{Dressing, Inscription, Orientation, Prop, PropKind},
};

/// A panel higher than this over the room's middle can't be read while the first floor, −y, is
/// down.
const READABLE_METRES: f32 = 0.5;

pub(super) struct Decorator {
    turn: Orientation,
    bare: Vec<Panel>,
    pub dressing: Dressing,
}

impl Decorator {
    /// It uses the first of the `bare` panels that suit.
    pub fn new(turn: Orientation, bare: Vec<Panel>) -> Self {
        Self {
            turn,
            bare,
            dressing: Dressing::default(),
        }
    }

    /// Adds `count` of the stratum's ornaments, or as many as there is space for.
    pub fn ornament(&mut self, stratum: &Stratum, count: usize, stream: &mut Stream) {
        let first = stream.below(stratum.ornaments.len().max(1));
        for &kind in stratum.ornaments.iter().cycle().skip(first).take(count) {
            if let Some(panel) = self.take(|face, _| suits(kind, face)) {
                self.dressing.props.push(Prop {
                    kind,
                    at: panel.at,
                    on: panel.on,
                    size: Some(Number((stream.between(0.9, 1.3) * 10.0).round() / 10.0)),
                    colour: Some(stratum.dye),
                });
            }
        }
    }

    /// Puts the text low on a wall if a panel is bare there, or else on any bare panel.
    pub fn inscribe(&mut self, text: String, hidden: bool) {
        let low = self.take(|face, height| is_wall(face) && height < READABLE_METRES);
        let panel = low.or_else(|| self.take(|_, _| true));
        self.dressing
            .inscriptions
            .extend(panel.map(|panel| Inscription {
                at: panel.at,
                on: panel.on,
                size: None,
                text,
                hidden,
            }));
    }

    /// Takes the first bare panel that `is_apt` accepts, given the panel's side and its height
    /// before the dungeon has turned.
    fn take(&mut self, is_apt: impl Fn(Face, f32) -> bool) -> Option<Panel> {
        let turn = self.turn;
        let place =
            (self.bare.iter()).position(|it| is_apt(turn.face(it.on), turn.vector(*it.at).y))?;
        Some(self.bare.remove(place))
    }
}

fn is_wall(face: Face) -> bool {
    !matches!(face, Face::MinusY | Face::PlusY)
}

fn suits(kind: PropKind, face: Face) -> bool {
    use PropKind as Kind;
    match kind {
        Kind::Banner | Kind::Tatters | Kind::Mask | Kind::Vines | Kind::Jars | Kind::Lamp => {
            is_wall(face)
        }
        Kind::Gears | Kind::Cobweb | Kind::Crystals | Kind::Mushrooms | Kind::Seal => true,
        _ => face == Face::MinusY,
    }
}
