//! What an opening brings with it: a neck (a short hollow through the wall), rungs, a kerb or a
//! shutter.

use bevy::math::Vec3;
use tumbletide_matter::{CELL_METRES, Cave};

use super::{
    Convex, Dungeon, Face, Fixing, Mover, Room, RoomId, Rungs, Shutter,
    plan::{Look, Opening, Piece},
};

/// From the middle of a room to a face, and from the middle of an opening or a hall to its side.
pub(super) const HALF_ROOM_METRES: f32 = 4.5;
pub(super) const HALF_WAY_METRES: f32 = 1.5;
/// Rungs stand this far out from their wall.
pub(super) const RUNG_METRES: f32 = 0.1;
/// High enough to stop a grub, and low enough to climb over.
const KERB_METRES: f32 = 0.3;
const LEAF_THICKNESS_METRES: f32 = 0.12;
const LEAF_KILOGRAMS: f32 = 150.0;
/// Matter that stands higher than this over the sill would spill.
const FREEBOARD_METRES: f32 = 0.1;

/// The two directions across a way. The second leads to the walls that have its rungs, and against
/// which a shutter's leaves fold.
pub(super) fn across(along: Vec3) -> [Vec3; 2] {
    let first = if along.y.abs() > 0.5 {
        Vec3::Z
    } else {
        Vec3::Y
    };
    [first, along.cross(first)]
}

/// Adds an opening to a room. A blind opening, which leads nowhere, stays walled up but keeps its
/// rungs and its frame.
pub(super) fn add(dungeon: &mut Dungeon, room: &mut Room, opening: Opening, is_blind: bool) {
    let out = opening.face.vector();
    let (at, [first, second]) = (room.middle + out * HALF_ROOM_METRES, across(out));
    let neck = out * CELL_METRES / 2.0;
    let arms = [neck, first * HALF_WAY_METRES, second * HALF_WAY_METRES];
    room.hollows
        .extend((!is_blind).then(|| Convex::block(at + neck, arms)));

    for side in [first, second, -first, -second] {
        if opening.rungs {
            dungeon.rungs.push(Rungs {
                ends: [HALF_WAY_METRES, HALF_ROOM_METRES]
                    .map(|far| at + side * far - out * RUNG_METRES),
                out: -out,
            });
        }
        // Without a kerb, a thin brass frame marks the way.
        let (height, width) = if opening.kerb {
            (KERB_METRES, KERB_METRES)
        } else {
            (0.04, 0.2)
        };
        let along = out.cross(side);
        let middle =
            at + side * (HALF_WAY_METRES + width / 2.0) + (along * width - out * height) / 2.0;
        let arms = [
            out * height / 2.0,
            side * width / 2.0,
            along * (HALF_WAY_METRES + width / 2.0),
        ];
        room.fixtures
            .push((Convex::block(middle, arms), Look::Brass, None));
    }
    if opening.shutter && !is_blind {
        let (room, face) = (RoomId(dungeon.rooms.len()), opening.face);
        for side in [second, -second] {
            dungeon.movers.push(leaf(
                dungeon.shutters.len(),
                Shutter { room, at, face },
                side,
            ));
        }
        dungeon.shutters.push(Shutter { room, at, face });
    }
}

fn leaf(index: usize, shutter: Shutter, side: Vec3) -> Mover {
    let (out, half_thickness) = (shutter.face.vector(), LEAF_THICKNESS_METRES / 2.0);
    let (axis, width) = (out.cross(side), HALF_WAY_METRES - half_thickness - 0.005);
    let slab = |thickness: f32, [wide, tall]: [f32; 2]| {
        let arms = [out * thickness, side * wide / 2.0, axis * tall];
        Piece::plain(Convex::block(-side * width / 2.0, arms), Look::Brass)
    };
    let at = shutter.at + side * (HALF_WAY_METRES - half_thickness) + out * half_thickness;
    let fixing = Fixing::Leaf {
        shutter: index,
        axis,
    };
    Mover {
        pieces: vec![
            slab(half_thickness * 0.6, [width, HALF_WAY_METRES]),
            slab(half_thickness, [width - 0.4, HALF_WAY_METRES - 0.2]),
        ],
        ..Mover::bare(
            shutter.room,
            at,
            fixing,
            LEAF_KILOGRAMS,
            width.hypot(HALF_WAY_METRES),
        )
    }
}

impl Shutter {
    /// Opens or closes the shutter's opening in the walls that hold sand and water.
    pub fn set(self, walls: &mut Cave, open: bool) {
        let out = self.face.vector();
        let side = (1.0 - out.abs()) * HALF_WAY_METRES;
        let (near, far) = (self.at, self.at + out * CELL_METRES);
        walls.set([near.min(far) - side, near.max(far) + side], open, |_| true);
    }

    pub fn is_shut(self, walls: &Cave) -> bool {
        !walls.is_open(self.at + self.face.vector() * CELL_METRES / 2.0)
    }

    /// Pulls a point of a pool's surface back behind the shutter. A surface ends a little way into
    /// the rock, and a shutter's leaf is too thin to hide that.
    pub fn kept_in(self, point: Vec3) -> Vec3 {
        let (out, offset) = (self.face.vector(), point - self.at);
        let is_near = offset.abs().max_element() < HALF_WAY_METRES + 2.0 * CELL_METRES;
        point - out * (offset.dot(out) - LEAF_THICKNESS_METRES / 2.0).max(0.0) * f32::from(is_near)
    }

    /// Whether the shutter stands between two points that are near each other.
    pub fn parts(self, a: Vec3, b: Vec3) -> bool {
        let is_outside = |point: Vec3| (point - self.at).dot(self.face.vector()) > 0.0;
        is_outside(a) != is_outside(b) && (a - self.at).abs().max_element() < HALF_WAY_METRES
    }

    /// Whether matter at this point would pour out if the shutter were opened.
    pub fn holds_back(self, point: Vec3, down: Face) -> bool {
        let (out, offset) = (self.face.vector(), point - self.at);
        let is_before_it = (-1.0..0.0).contains(&offset.dot(out))
            && offset.reject_from_normalized(out).abs().max_element() < HALF_WAY_METRES;
        let height = -offset.dot(down.vector());
        is_before_it && out != -down.vector() && height > FREEBOARD_METRES - HALF_WAY_METRES
    }
}
