//! How high the ground is, and the shapes of the stairs, ladders, channels, strands and ropes.

use bevy::math::{FloatExt, Vec2, Vec3};
use hexx::Hex;

use crate::{
    Atlas, Crossing, PassageKind, Site, Span, Tide,
    hexes::{INNER_RADIUS, Side, Sides, centre, hex_at},
    layout::{Footprint, OPENING_RADIUS},
};

/// The height of one terrace above the next.
pub const LEVEL_METRES: f32 = 1.9;
/// Stairs run this far into each of their rooms, and a ladder this far into its lower one.
pub const STAIRS_METRES: f32 = 2.2;
pub const LADDER_METRES: f32 = 0.9;
/// A channel of the sea reaches this far into each of its rooms.
pub const CHANNEL_METRES: f32 = 2.3;
/// The height of a causeway's stones, which is between the two tides.
pub const CAUSEWAY_METRES: f32 = -0.55;
/// Half the width of a way across a beach.
pub const STRAND_METRES: f32 = 1.7;
/// A rope is tied this far above the ground, and its rider hangs this far below it.
pub const MAST_METRES: f32 = 8.0;
pub const HANG_METRES: f32 = 2.3;
const RAIL_RADIUS: f32 = 0.3;

/// How a room's floor meets the hex beyond one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    Wall,
    Level,
    Stairs,
    Ladder,
    Ledge,
    /// The sea comes between, and a causeway or a pontoon crosses it.
    Channel,
}

impl Tide {
    /// The height of the sea, where the floor of level 0 is 0.
    #[doc(hidden)]
    pub const fn sea_metres(self) -> f32 {
        match self {
            Self::Low => -0.7,
            Self::High => -0.14,
        }
    }
}

impl Atlas {
    /// The height of a hex's floor. That of a beach counts as 0.
    pub fn floor(&self, hex: Hex) -> f32 {
        self.room(hex).map_or(0.0, crate::Room::height)
    }

    pub fn join(&self, hex: Hex, side: Side) -> Join {
        let (beyond, room) = (hex + side.step(), self.room(hex));
        let levels = room
            .zip(self.room(beyond))
            .map(|(near, far)| (near.level, far.level));
        let climb = levels.map_or(0, |(near, far)| near.abs_diff(far));
        match self.crossing_between(hex, beyond).map(|it| it.passage) {
            None if !room.is_some_and(|it| it.exits.union(it.pier).contains(side)) => Join::Wall,
            Some(it) if it.kind.tide().is_some() => Join::Channel,
            Some(it) if it.kind == PassageKind::Ledge => Join::Ledge,
            _ if climb == 0 => Join::Level,
            Some(it)
                if it.kind == PassageKind::Shortcut && self.floor(it.from) > self.floor(it.to) =>
            {
                Join::Ladder
            }
            _ if climb == 1 => Join::Stairs,
            _ => Join::Ladder,
        }
    }

    /// The height at which a walker stands.
    pub fn height_at(&self, point: Vec2) -> f32 {
        self.height_in(hex_at(point), point)
    }

    /// The same, for a point that may be on the very edge of `hex`.
    pub fn height_in(&self, hex: Hex, point: Vec2) -> f32 {
        let Some(floor) = self.room(hex).map(crate::Room::height) else {
            return self.crossings(hex).next().map_or(0.0, deck_metres);
        };
        // Only an opening can be walked in this near to a side, so one side at most counts.
        let (side, depth) = nearest_side(point - centre(hex));
        if depth >= STAIRS_METRES.max(CHANNEL_METRES) {
            return floor;
        }
        let beyond = hex + side.step();
        let nearness = |metres: f32| (1.0 - depth / metres).clamp(0.0, 1.0);
        match self.join(hex, side) {
            Join::Wall | Join::Level | Join::Ledge => floor,
            Join::Stairs => floor.lerp(self.floor(beyond), nearness(STAIRS_METRES) / 2.0),
            Join::Ladder => floor.lerp(self.floor(beyond).max(floor), nearness(LADDER_METRES)),
            Join::Channel => {
                let deck = self.crossing_between(hex, beyond).map_or(0.0, deck_metres);
                deck * (2.5 * nearness(CHANNEL_METRES)).min(1.0)
            }
        }
    }

    pub fn on_ground(&self, point: Vec2) -> Vec3 {
        Vec3::new(point.x, self.height_at(point), point.y)
    }

    /// Where the masts of a rope stand: in its first room, and in its second.
    pub fn masts(&self, rope: Crossing) -> [Vec2; 2] {
        [rope.passage.from, rope.passage.to].map(|hex| {
            let Some(site) = self.site(hex) else {
                return centre(hex);
            };
            let has_bell = self.island.bells.iter().any(|bell| bell.room == hex);
            let mut taken = Vec::from_iter(has_bell.then(|| site.to_local(site.bell())));
            for other in self
                .crossings(hex)
                .filter(|it| it.span == Span::Rope && it.index <= rope.index)
            {
                let toward =
                    centre(other.passage.from) + centre(other.passage.to) - 2.0 * centre(hex);
                let wanted = site.to_local(centre(hex) + toward.clamp_length_max(4.0));
                taken.push(site.layout.clearing(wanted, &taken));
            }
            site.to_world(taken.pop().unwrap_or_default())
        })
    }
}

impl Site<'_> {
    /// Where the room's bell hangs, if it has one: near a channel, so that the sea is seen to move.
    pub fn bell(self) -> Vec2 {
        let channel = self
            .room
            .mouths
            .iter()
            .find(|&it| self.room.exits.contains(it));
        let wanted = channel.map_or(Vec2::ZERO, |side| side.midpoint() * 0.5);
        self.to_world(
            self.layout
                .clearing(self.rotation.inverse().apply(wanted), &[]),
        )
    }
}

impl Crossing {
    /// The openings of a gap or a strand, each as its middle and the way out of its room.
    pub fn openings(self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let mouths = self.passage.mouths(self.span);
        mouths.map(|(room, side)| (centre(room) + side.midpoint(), side.outward()))
    }

    /// The line that a causeway or a pontoon follows, from bank to bank.
    pub fn course(self) -> Vec<Vec2> {
        let mut banks: Vec<_> =
            (self.openings().map(|(at, out)| at - out * CHANNEL_METRES)).collect();
        if let Span::Strand(beach) = self.span {
            banks.insert(1, centre(beach));
        }
        banks
    }

    /// What keeps a walker on a strand. Any other span has none.
    pub fn rails(self) -> Vec<Footprint> {
        let (Span::Strand(beach), [(from, out), (to, back)]) = (self.span, self.ends()) else {
            return Vec::new();
        };
        let rail = |sign: f32| {
            let (first, second) = (out.perp() * sign, -back.perp() * sign);
            let width = STRAND_METRES + RAIL_RADIUS;
            let mitre = (first + second) / (1.0 + first.dot(second));
            let mouth = OPENING_RADIUS + RAIL_RADIUS;
            let points = [
                from + first * mouth,
                from + out * 3.0 + first * width,
                centre(beach) + mitre * width,
                to + back * 3.0 + second * width,
                to + second * mouth,
            ];
            (1..points.len()).map(move |end| Footprint {
                from: points[end - 1],
                to: points[end],
                radius: RAIL_RADIUS,
            })
        };
        rail(1.0).chain(rail(-1.0)).collect()
    }

    fn ends(self) -> [(Vec2, Vec2); 2] {
        let mut openings = self.openings();
        [(); 2].map(|()| openings.next().unwrap_or_default())
    }
}

/// The side of a hex that a point in it is nearest to, and the metres to that side.
pub fn nearest_side(offset: Vec2) -> (Side, f32) {
    let depths = Sides::ALL
        .iter()
        .map(|side| (side, INNER_RADIUS - offset.dot(side.outward())));
    (depths.min_by(|a, b| a.1.total_cmp(&b.1))).unwrap_or((Side::North, INNER_RADIUS))
}

fn deck_metres(crossing: Crossing) -> f32 {
    if crossing.passage.kind == PassageKind::Causeway {
        CAUSEWAY_METRES
    } else {
        0.0
    }
}
