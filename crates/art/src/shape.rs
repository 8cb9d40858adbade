//! `Shape`, a plain list of triangles, and ways to move, tint and join shapes.

use std::{
    collections::HashMap,
    iter::Sum,
    ops::{Add, AddAssign},
};

use bevy::math::{IVec3, Quat, Vec2, Vec3, vec3};
use tumbletide_base::{Colour, seed::Stream};

use super::dyes::INK;

/// Triangles wind anticlockwise, seen from outside.
#[derive(Clone, Debug, Default)]
pub struct Shape(pub Vec<[Vertex; 3]>);

/// The one vertex format of the game, the studio and glTF. A surface leaves the fields that it has
/// no use for at their defaults.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub position: Vec3,
    /// If this is `None`, the face is shaded flat. See [`normals`].
    pub normal: Option<Vec3>,
    pub colour: Colour,
    /// From 0 to 1. Marks on the ground and the weather can be seen through. Scenery that is
    /// less than opaque fades that much further from the player.
    pub opacity: f32,
    /// From 0, lit by the sun, to 1, shining by itself.
    pub glow: f32,
    /// Metres by which the wind moves it.
    pub sway: f32,
    /// Metres of water under it, or for a mark, of ground that it shows through.
    pub depth: f32,
    /// How near it is to a trail, from 0 to 1.
    pub trail: f32,
    pub grain: Grain,
    /// Whether the vertex belongs to the dark shell that draws a line round a figure.
    pub is_outline: bool,
}

/// The pattern that the dungeon's shader draws on a surface. It knows each by its number.
#[derive(Clone, Copy, Debug, Default)]
pub enum Grain {
    #[default]
    Plain = 0,
    Masonry = 1,
    Metal = 2,
    Rough = 3,
    Sand = 4,
    Wood = 5,
}

impl Vertex {
    pub fn new(position: Vec3, colour: Colour) -> Self {
        Self {
            position,
            normal: None,
            colour,
            opacity: 1.0,
            glow: 0.0,
            sway: 0.0,
            depth: 0.0,
            trail: 0.0,
            grain: Grain::Plain,
            is_outline: false,
        }
    }
}

/// Each corner's own normal, or else that of the face.
pub fn normals(face: &[Vertex; 3]) -> [Vec3; 3] {
    let flat = face_normal(face);
    face.map(|corner| corner.normal.unwrap_or(flat))
}

pub fn face_normal([a, b, c]: &[Vertex; 3]) -> Vec3 {
    (b.position - a.position)
        .cross(c.position - a.position)
        .normalize_or(Vec3::Y)
}

impl Shape {
    pub fn triangle(&mut self, corners: [Vec3; 3], colour: Colour) {
        if (corners[1] - corners[0])
            .cross(corners[2] - corners[0])
            .length_squared()
            > 1e-10
        {
            self.0
                .push(corners.map(|corner| Vertex::new(corner, colour)));
        }
    }

    pub fn quad(&mut self, [a, b, c, d]: [Vec3; 4], colour: Colour) {
        self.triangle([a, b, c], colour);
        self.triangle([a, c, d], colour);
    }

    pub fn each(mut self, change: impl FnMut(&mut Vertex)) -> Self {
        self.0.iter_mut().flatten().for_each(change);
        self
    }

    pub fn at(self, x: f32, y: f32, z: f32) -> Self {
        self.moved(vec3(x, y, z))
    }

    pub fn moved(self, offset: Vec3) -> Self {
        self.each(|vertex| vertex.position += offset)
    }

    /// Moves it to a point of the ground.
    pub fn on(self, point: Vec2, height: f32) -> Self {
        self.at(point.x, height, point.y)
    }

    pub fn stretched(self, x: f32, y: f32, z: f32) -> Self {
        let factors = vec3(x, y, z);
        self.each(|vertex| {
            vertex.position *= factors;
            vertex.normal = vertex
                .normal
                .and_then(|normal| (normal / factors).try_normalize());
        })
    }

    pub fn scaled(self, factor: f32) -> Self {
        self.stretched(factor, factor, factor)
    }

    pub fn turned(self, rotation: Quat) -> Self {
        self.each(|vertex| {
            vertex.position = rotation * vertex.position;
            vertex.normal = vertex.normal.map(|normal| rotation * normal);
        })
    }

    pub fn pitched(self, radians: f32) -> Self {
        self.turned(Quat::from_rotation_x(radians))
    }

    pub fn yawed(self, radians: f32) -> Self {
        self.turned(Quat::from_rotation_y(radians))
    }

    pub fn rolled(self, radians: f32) -> Self {
        self.turned(Quat::from_rotation_z(radians))
    }

    /// Turns it so that its x axis runs along a direction on the ground.
    pub fn along(self, direction: Vec2) -> Self {
        self.yawed(-direction.normalize_or(Vec2::X).to_angle())
    }

    pub fn mirrored(self) -> Self {
        self.stretched(-1.0, 1.0, 1.0).rewound()
    }

    /// Itself and its mirror image, left and right.
    pub fn paired(self) -> Self {
        self.clone().mirrored() + self
    }

    /// Makes a sheet visible from behind too.
    pub fn two_sided(self) -> Self {
        self.clone().inside_out() + self
    }

    pub fn glowing(self, glow: f32) -> Self {
        self.each(|vertex| vertex.glow = glow)
    }

    /// The wind moves each point by this share of its distance from the root.
    pub fn swaying(self, share: f32) -> Self {
        self.each(|vertex| vertex.sway = vertex.position.length() * share)
    }

    pub fn shaded(self, brightness: f32) -> Self {
        self.each(|vertex| vertex.colour = vertex.colour.shade(brightness))
    }

    /// Darkens it towards the ground, up to this height, as if less sky reached there.
    pub fn grounded(self, metres: f32) -> Self {
        self.each(|vertex| {
            vertex.colour = vertex
                .colour
                .shade(0.55 + 0.45 * (vertex.position.y / metres).clamp(0.0, 1.0));
        })
    }

    /// Recolours the faces that snow or moss would settle on.
    pub fn topped(mut self, colour: Colour) -> Self {
        for face in self.0.iter_mut().filter(|face| face_normal(face).y > 0.72) {
            *face = face.map(|vertex| Vertex { colour, ..vertex });
        }
        self
    }

    /// Pushes each corner a random way. Faces that met still meet.
    pub fn lumpy(self, metres: Vec3, stream: &mut Stream) -> Self {
        let mut pushes = HashMap::new();
        self.each(|vertex| {
            let push = || {
                vec3(
                    stream.between(-1.0, 1.0),
                    stream.between(-1.0, 1.0),
                    stream.between(-1.0, 1.0),
                )
            };
            vertex.position += *pushes.entry(weld(vertex.position)).or_insert_with(push) * metres;
        })
    }

    /// Adds a swollen copy, inside out, which shows as a dark line round the silhouette.
    pub fn outlined(self, metres: f32) -> Self {
        let mut outward: HashMap<IVec3, Vec3> = HashMap::new();
        for face in &self.0 {
            for corner in 0..3 {
                let [here, next, last] = [0, 1, 2].map(|step| face[(corner + step) % 3].position);
                *outward.entry(weld(here)).or_default() +=
                    face_normal(face) * (next - here).angle_between(last - here);
            }
        }
        let ink = Colour::hex(INK);
        let hull = self.clone().each(|vertex| {
            vertex.position += outward[&weld(vertex.position)].normalize_or_zero() * metres;
            (vertex.colour, vertex.glow, vertex.is_outline) = (ink, 0.0, true);
        });
        self + hull.inside_out()
    }

    /// Removes the outline's shell, which would hide the figure in a viewer that draws the backs of
    /// faces.
    pub fn without_outline(mut self) -> Self {
        self.0.retain(|face| !face[0].is_outline);
        self
    }

    pub(crate) fn inside_out(self) -> Self {
        self.rewound()
            .each(|vertex| vertex.normal = vertex.normal.map(|normal| -normal))
    }

    /// With the corners of each face in the other order.
    pub(crate) fn rewound(mut self) -> Self {
        self.0.iter_mut().for_each(|face| face.swap(1, 2));
        self
    }
}

/// A key that is the same for corners within about a millimetre of each other.
fn weld(position: Vec3) -> IVec3 {
    (position * 1000.0).round().as_ivec3()
}

impl AddAssign for Shape {
    fn add_assign(&mut self, other: Self) {
        self.0.extend(other.0);
    }
}

impl Add for Shape {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl Sum for Shape {
    fn sum<I: Iterator<Item = Self>>(shapes: I) -> Self {
        shapes.fold(Self::default(), Add::add)
    }
}
