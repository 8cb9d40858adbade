//! Convex solids, from which all of a dungeon is carved and built.

use std::borrow::Borrow;

use bevy::math::{Vec3, bounding::Aabb3d};
use bevy_rapier3d::parry::transformation::try_convex_hull;

/// Metres. Points that are nearer than this to a plane are on it.
pub(super) const HAIR: f32 = 1e-3;
const THINNEST_METRES: f32 = 0.015;

#[derive(Clone, Debug)]
pub struct Convex {
    pub faces: Vec<Polygon>,
    pub min: Vec3,
    pub max: Vec3,
}

/// Flat and convex. Its corners run anticlockwise, seen from where its normal points.
#[derive(Clone, Debug)]
pub struct Polygon {
    pub normal: Vec3,
    pub corners: Vec<Vec3>,
}

impl Convex {
    /// The convex hull of the points, or `None` if they lie flat.
    pub fn around(points: &[Vec3]) -> Option<Self> {
        if !has_volume(points) {
            return None;
        }
        let (points, triangles) = try_convex_hull(points).ok()?;
        let mut faces: Vec<Polygon> = Vec::new();
        for triangle in triangles {
            let [a, b, c] = triangle.map(|index| points[index as usize]);
            let is_known = |face: &Polygon| {
                [a, b, c]
                    .iter()
                    .all(|&point| face.height(point).abs() < HAIR)
            };
            if let Some(normal) = (b - a).cross(c - a).try_normalize()
                && !faces.iter().any(is_known)
            {
                let on_it = points
                    .iter()
                    .filter(|&&point| (point - a).dot(normal).abs() < HAIR);
                faces.push(Polygon::through(on_it.copied().collect(), normal));
            }
        }
        Some(Self {
            faces,
            min: points.iter().copied().reduce(Vec3::min)?,
            max: points.iter().copied().reduce(Vec3::max)?,
        })
    }

    /// A box with its edges along three arms from its middle.
    pub(super) fn block(middle: Vec3, arms: [Vec3; 3]) -> Self {
        Self::around(&block_corners(middle, arms)).expect("the arms are not in one plane")
    }

    pub fn moved(mut self, offset: Vec3) -> Self {
        let corners = self.faces.iter_mut().flat_map(|face| &mut face.corners);
        for point in corners.chain([&mut self.min, &mut self.max]) {
            *point += offset;
        }
        self
    }

    /// `turned` must rotate by quarter turns only, or `min` and `max` would be wrong.
    pub(super) fn turn(&mut self, turned: impl Fn(Vec3) -> Vec3) {
        for face in &mut self.faces {
            for vector in face.corners.iter_mut().chain([&mut face.normal]) {
                *vector = turned(*vector);
            }
        }
        let [a, b] = [self.min, self.max].map(turned);
        (self.min, self.max) = (a.min(b), a.max(b));
    }

    pub fn contains(&self, point: Vec3) -> bool {
        point.cmpge(self.min - HAIR).all()
            && point.cmple(self.max + HAIR).all()
            && self.faces.iter().all(|face| face.height(point) < HAIR)
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.faces
            .iter()
            .flat_map(|face| face.corners.iter().copied())
    }

    /// The least and greatest corners of a box that holds them all.
    pub fn extent(solids: impl IntoIterator<Item = impl Borrow<Self>>) -> [Vec3; 2] {
        (solids.into_iter()).fold([Vec3::MAX, Vec3::MIN], |[min, max], solid| {
            [min.min(solid.borrow().min), max.max(solid.borrow().max)]
        })
    }

    pub(super) fn bounds(&self) -> Aabb3d {
        Aabb3d::from_min_max(self.min - HAIR, self.max + HAIR)
    }
}

impl Polygon {
    fn through(mut corners: Vec<Vec3>, normal: Vec3) -> Self {
        let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
        let across = normal.any_orthonormal_vector();
        let angle = |&corner: &Vec3| {
            libm::atan2f(
                (corner - middle).dot(normal.cross(across)),
                (corner - middle).dot(across),
            )
        };
        corners.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
        Self { normal, corners }
    }

    pub fn middle(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / self.corners.len() as f32
    }

    /// How far a point is in front of it.
    pub fn height(&self, point: Vec3) -> f32 {
        (point - self.corners[0]).dot(self.normal)
    }

    /// The parts where `height` is below zero and above it.
    pub fn split(self, height: impl Fn(Vec3) -> f32) -> (Option<Self>, Option<Self>) {
        if self.corners.iter().all(|&corner| height(corner) < HAIR) {
            return (Some(self), None);
        }
        if self.corners.iter().all(|&corner| height(corner) > -HAIR) {
            return (None, Some(self));
        }
        let part = |sign: f32| {
            let mut corners = Vec::new();
            for (&here, &next) in self.corners.iter().zip(self.corners.iter().cycle().skip(1)) {
                let (from, to) = (height(here) * sign, height(next) * sign);
                if from > -HAIR {
                    corners.push(here);
                }
                if from.min(to) <= -HAIR && from.max(to) >= HAIR {
                    corners.push(here.lerp(next, from / (from - to)));
                }
            }
            let normal = self.normal;
            (corners.len() > 2).then_some(Self { normal, corners })
        };
        (part(-1.0), part(1.0))
    }

    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let fan = self.corners[1..].windows(2);
        fan.map(|pair| [self.corners[0], pair[0], pair[1]])
            .filter(|[a, b, c]| (b - a).cross(c - a).length() > HAIR * HAIR * 10.0)
    }

    pub(super) fn flipped(mut self) -> Self {
        self.corners.reverse();
        self.normal = -self.normal;
        self
    }
}

pub(super) fn block_corners(middle: Vec3, [a, b, c]: [Vec3; 3]) -> Vec<Vec3> {
    let ends = |arm: Vec3| [arm, -arm];
    let corners = ends(a).map(|a| ends(b).map(|b| ends(c).map(|c| middle + a + b + c)));
    corners.into_iter().flatten().flatten().collect()
}

/// Looks for three directions, each square to the others, in which the points spread out.
fn has_volume(points: &[Vec3]) -> bool {
    let mut offsets: Vec<_> = points.iter().map(|point| point - points[0]).collect();
    (0..3).all(|_| {
        let longest = offsets
            .iter()
            .copied()
            .max_by(|a, b| a.length().total_cmp(&b.length()));
        let longest = longest.unwrap_or_default();
        for offset in &mut offsets {
            *offset -= longest * offset.dot(longest) / longest.length_squared();
        }
        longest.length() >= THINNEST_METRES
    })
}
