//! Divides each flat wall into bays, and carves each bay: coffers, a niche, shelves or a window.
//!
//! All of it is sunk into the rock, so it changes no collider.

use std::f32::consts::TAU;

use bevy::math::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use tumbletide_base::{Colour, seed::Stream};
use tumbletide_dungeon::{
    Convex, Dungeon, Face, Polygon, RoomId,
    plan::{BayStyle, Element, Look},
};

use super::{
    Grain,
    ornaments::{book, hoop, jar, shelves},
    signs::{inlay, medallion},
    standing_on,
};
use crate::{
    Shape,
    dyes::IRON,
    primitives::{around, block, lathe},
};

const BAY_METRES: f32 = 3.0;
/// From a bay's edge, to its inlaid band, across that, and on to what is carved.
const BORDER_METRES: [f32; 3] = [0.14, 0.25, 0.34];
const REVEAL_METRES: f32 = 0.28;
const OUTLINE_POINTS: usize = 24;

pub(super) struct Bay {
    middle: Vec3,
    on: Face,
    /// Along its own x and z.
    half: Vec2,
    inlay: Colour,
    /// With none, it bears its face's emblem.
    style: Option<BayStyle>,
}

/// A round opening to the cavern.
#[derive(Clone, Copy)]
pub struct Window {
    pub middle: Vec3,
    pub on: Face,
    pub radius: f32,
}

pub(super) fn bays(dungeon: &Dungeon, id: RoomId) -> Vec<Bay> {
    let room = &dungeon.rooms[id.0];
    let is_box = |it: &Convex| {
        it.faces
            .iter()
            .all(|face| face.normal.abs().max_element() > 0.999)
    };
    let boxes = room.hollows.iter().enumerate();
    let boxes: Vec<_> = boxes
        .filter(|it| room.walls == Look::Masonry && is_box(it.1))
        .collect();
    let mut all = Vec::new();
    // A house that never turns has a paved floor, and needs no emblems to tell its faces apart.
    let turns = !dungeon.design.layout.temporal;
    for on in Face::each().filter(|&on| turns || on != Face::MinusY) {
        let style = room.architecture.iter().find_map(|element| match *element {
            Element::Bays { on: face, style } if face == on => Some(style),
            _ => None,
        });
        let mut own = Vec::new();
        for &(rank, hollow) in &boxes {
            let is_wall = |at: Vec3| {
                let inside = at - on.vector() * 0.05;
                dungeon.room_at(at + on.vector() * 0.25).is_none()
                    && dungeon.room_at(inside) == Some(id)
                    && !room.hollows[..rank].iter().any(|it| it.contains(inside))
            };
            let bays = divided(
                hollow,
                (on, inlay(dungeon, on)),
                style.filter(|_| rank == 0).unwrap_or(BayStyle::Coffers),
            );
            own.extend(bays.filter(|bay| bay.samples().all(is_wall)));
        }
        let nearest = own
            .iter_mut()
            .min_by_key(|bay| (bay.middle.distance(room.middle) * 10.0) as u32);
        if let Some(bay) = nearest.filter(|_| turns && !dungeon.is_hall(id)) {
            bay.style = None;
        }
        all.extend(own);
    }
    all
}

pub fn windows(dungeon: &Dungeon, id: RoomId) -> Vec<Window> {
    if !dungeon.rooms[id.0].has_windows() {
        return Vec::new();
    }
    let own = bays(dungeon, id)
        .into_iter()
        .filter(|bay| bay.style == Some(BayStyle::Windows));
    own.map(|bay| Window {
        middle: bay.middle + bay.on.vector() * REVEAL_METRES,
        on: bay.on,
        radius: bay.radius(),
    })
    .collect()
}

fn divided(
    hollow: &Convex,
    (on, inlay): (Face, Colour),
    style: BayStyle,
) -> impl Iterator<Item = Bay> {
    let turn = standing_on(on);
    let size = (turn.inverse() * (hollow.max - hollow.min)).abs();
    let counts = (size.xz() / BAY_METRES).round() * f32::from(size.xz().min_element() > 2.4);
    let (middle, half) = (hollow.min.midpoint(hollow.max), size.xz() / counts / 2.0);
    let cells = (0..counts.x as u32).flat_map(move |x| (0..counts.y as u32).map(move |z| (x, z)));
    cells.map(move |(x, z)| {
        let offset = (vec2(x as f32, z as f32) * 2.0 + 1.0 - counts) * half;
        Bay {
            middle: middle + turn * vec3(offset.x, -size.y / 2.0, offset.y),
            on,
            half,
            inlay,
            style: Some(style),
        }
    })
}

impl Bay {
    fn samples(&self) -> impl Iterator<Item = Vec3> {
        let steps = (-3..=3_i8).flat_map(|x| (-3..=3_i8).map(move |z| vec2(x.into(), z.into())));
        steps.map(|step| {
            let offset = step / 3.0 * (self.half - 0.03);
            self.middle + standing_on(self.on) * vec3(offset.x, 0.0, offset.y)
        })
    }

    fn radius(&self) -> f32 {
        self.half.min_element() - BORDER_METRES[2] - 0.12
    }

    /// What is left of a wall once the bay is cut out of it.
    pub fn cut_from(&self, wall: Polygon) -> Vec<Polygon> {
        if wall.normal.dot(self.on.vector()) > -0.999 || wall.height(self.middle).abs() > 0.01 {
            return vec![wall];
        }
        let (turn, mut inside, mut pieces) = (standing_on(self.on), wall.clone(), Vec::new());
        for (axis, half) in [(Vec3::X, self.half.x), (Vec3::Z, self.half.y)] {
            for out in [turn * axis, turn * -axis] {
                let (within, without) = inside.split(|point| (point - self.middle).dot(out) - half);
                let Some(within) = within else {
                    return vec![wall];
                };
                inside = within;
                pieces.extend(without);
            }
        }
        pieces
    }

    pub fn carved(&self, stone: Colour, stream: &mut Stream) -> Shape {
        let inlay = self.inlay;
        let [edge, outer, inner, field] =
            [0.0, BORDER_METRES[0], BORDER_METRES[1], BORDER_METRES[2]]
                .map(|metres| square(self.half - metres, 0.0));
        let border =
            band(&edge, &outer, stone) + band(&outer, &inner, inlay) + band(&inner, &field, stone);
        let half = self.half - BORDER_METRES[2];
        let sunk = |outline: &dyn Fn(Vec2) -> Vec2, deep: f32| {
            let ring = |scale: f32, height| outlined(|way| outline(way) * scale, height);
            let field = outlined(|way| way / way.abs().max_element() * half, 0.0);
            let shape = band(&field, &ring(1.09, 0.0), stone)
                + band(&ring(1.09, 0.0), &ring(1.0, -0.07), stone.shade(1.25))
                + band(&ring(1.0, -0.07), &ring(0.98, -deep), stone.shade(0.8));
            (shape, ring(0.98, -deep))
        };
        let round = |way: Vec2| way * self.radius();
        let carving = match self.style {
            None => {
                let (shape, floor) = sunk(&round, 0.1);
                shape
                    + filled(&floor, stone)
                    + medallion(self.on)
                        .scaled(self.radius() * 0.96)
                        .at(0.0, -0.09, 0.0)
            }
            Some(BayStyle::Coffers) => coffers(half, stone, inlay),
            Some(BayStyle::Flutes) => flutes(half, stone, inlay),
            Some(BayStyle::Studs) => studs(half, stone, inlay),
            Some(BayStyle::Arcade) => {
                let arch = |way: Vec2| {
                    (if way.y < 0.0 {
                        way
                    } else {
                        way / way.abs().max_element()
                    }) * (half - 0.16)
                        * vec2(0.8, 1.0)
                };
                let (shape, floor) = sunk(&arch, REVEAL_METRES);
                shape + filled(&floor, inlay.mix(stone, 0.22))
            }
            Some(BayStyle::Windows) => sunk(&round, REVEAL_METRES).0 + tracery(self.radius()),
            Some(style @ (BayStyle::Books | BayStyle::Jars)) => {
                let thing = if style == BayStyle::Books { book } else { jar };
                let mut case =
                    shelves(1.0, stream, thing).stretched(half.x / 0.93, 1.0, half.y / 0.93);
                // Its back would hide the room in a cut-away view.
                case.0.retain(|face| crate::face_normal(face).y > -0.5);
                band(&field, &square(half, -REVEAL_METRES), stone)
                    + case.at(0.0, 0.04 - REVEAL_METRES, 0.0)
            }
        };
        (border + carving).fixed(self.middle, self.on)
    }
}

fn coffers(half: Vec2, stone: Colour, inlay: Colour) -> Shape {
    let [edge, lip, floor] = [(0.0, 0.0), (0.06, 0.0), (0.2, -0.14)]
        .map(|(inset, height)| square(half / 2.0 - inset, height));
    let coffer = band(&edge, &lip, stone)
        + band(&lip, &floor, stone.shade(1.1))
        + filled(&floor, stone.mix(inlay, 0.3).shade(0.85))
        + lathe(4, &[(0.16, -0.14), (0.0, -0.04)], stone.shade(1.2));
    let corners = square(half / 2.0, 0.0).into_iter();
    corners.map(|corner| coffer.clone().moved(corner)).sum()
}

/// Grooves side by side, as on a column.
fn flutes(half: Vec2, stone: Colour, inlay: Colour) -> Shape {
    const COUNT: u8 = 6;
    let own = vec2(half.x / f32::from(COUNT), half.y);
    let [edge, floor] = [
        square(own, 0.0),
        square(vec2(own.x * 0.3, own.y - 0.15), -0.13),
    ];
    let flute = band(&edge, &floor, stone.shade(1.1)) + filled(&floor, stone.mix(inlay, 0.45));
    let at = |rank: u8| (f32::from(rank) * 2.0 + 1.0) * own.x - half.x;
    (0..COUNT)
        .map(|rank| flute.clone().at(at(rank), 0.0, 0.0))
        .sum()
}

/// Rows of diamond points, in a sunken field.
fn studs(half: Vec2, stone: Colour, inlay: Colour) -> Shape {
    const DEEP_METRES: f32 = 0.2;
    let (floor, own) = (square(half, -DEEP_METRES), half / 3.0);
    let stud = |colour| {
        band(&square(own, -DEEP_METRES), &square(own * 0.1, 0.0), colour)
            + filled(&square(own * 0.1, 0.0), colour)
    };
    let cells = (-1..=1_i8).flat_map(|x| (-1..=1_i8).map(move |z| vec2(x.into(), z.into())));
    let studs = cells.map(|cell| {
        let colour = if cell == Vec2::ZERO {
            stone.mix(inlay, 0.6)
        } else {
            stone.shade(1.1)
        };
        stud(colour).on(cell * own * 2.0, 0.0)
    });
    band(&square(half, 0.0), &floor, stone) + studs.sum()
}

/// The iron bars of a rose window.
fn tracery(radius: f32) -> Shape {
    let iron = Colour::hex(IRON).shade(0.5);
    let spoke = |_| block(0.055, 0.06, radius * 0.66, iron).at(0.0, 0.0, radius * 0.67);
    let ring = hoop(radius * 0.36, 0.04, 12).each(|vertex| vertex.colour = iron);
    let mut bars = around(8, spoke) + ring;
    // Their sides and backs would clutter a cut-away view.
    bars.0.retain(|face| crate::face_normal(face).y > 0.5);
    bars.grained(Grain::Metal).at(0.0, -0.1, 0.0)
}

/// Outlines run the same way round, and have the same first corner.
fn square(half: Vec2, height: f32) -> Vec<Vec3> {
    let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
    corners
        .map(|(x, z)| vec3(x * half.x, height, z * half.y))
        .into()
}

fn outlined(point: impl Fn(Vec2) -> Vec2, height: f32) -> Vec<Vec3> {
    let ways =
        (0..OUTLINE_POINTS).map(|it| Vec2::from_angle(it as f32 * TAU / OUTLINE_POINTS as f32));
    ways.map(|way| point(way).extend(height).xzy()).collect()
}

fn band(outer: &[Vec3], inner: &[Vec3], colour: Colour) -> Shape {
    let mut shape = Shape::default();
    for here in 0..outer.len() {
        let next = (here + 1) % outer.len();
        shape.quad([outer[here], inner[here], inner[next], outer[next]], colour);
    }
    shape.grained(Grain::Rough)
}

fn filled(outline: &[Vec3], colour: Colour) -> Shape {
    let mut shape = Shape::default();
    for pair in outline[1..].windows(2) {
        shape.triangle([outline[0], pair[1], pair[0]], colour);
    }
    shape.grained(Grain::Rough)
}

impl Window {
    /// The disc that fills it, on which the cavern is drawn.
    pub fn pane(self) -> Shape {
        filled(
            &outlined(|way| way * self.radius, 0.0),
            Colour::hex(0xff_ff_ff),
        )
        .fixed(self.middle, self.on)
    }

    /// A tube with both its ends on the window's rim. A shader draws the end that has a `depth`
    /// out along the daylight. Each normal is the window's, and each colour the way out of the tube.
    pub fn shaft(self) -> Shape {
        let turn = standing_on(self.on);
        let corner = |side: usize, depth: f32| {
            let out = turn * Vec2::from_angle(side as f32 * TAU / 12.0).extend(0.0).xzy();
            crate::Vertex {
                normal: Some(-self.on.vector()),
                depth,
                ..crate::Vertex::new(self.middle + out * self.radius * 0.9, Colour(out))
            }
        };
        let side = |side| {
            let [a, b, c, d] = [(side, 0.0), (side + 1, 0.0), (side + 1, 1.0), (side, 1.0)]
                .map(|(it, depth)| corner(it, depth));
            [[a, b, c], [a, c, d]]
        };
        Shape((0..12).flat_map(side).collect())
    }
}
