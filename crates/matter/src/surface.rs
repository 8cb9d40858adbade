//! The surface of sand or water, as one smooth mesh.

use bevy::math::{UVec3, Vec3, Vec3A};
use bevy_rapier3d::parry::{
    query::{Ray, RayCast},
    shape::Triangle,
};
use fast_surface_nets::{
    SurfaceNetsBuffer,
    ndshape::{RuntimeShape, Shape},
    surface_nets,
};

use super::{Cave, Pool};

/// The fullness at which the surface is drawn. It is under a half, so a thin stream still shows.
const SURFACE_FULLNESS: f32 = 0.38;

/// Cells of padding around the pool's nodes.
const MARGIN: u32 = 2;

/// The skin of a pool. Its triangles wind anticlockwise, seen from outside.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Surface {
    /// In metres.
    pub positions: Vec<Vec3>,
    /// One for each position.
    pub normals: Vec<Vec3>,
    /// Three to a triangle.
    pub indices: Vec<u32>,
}

impl Surface {
    /// Where a line from a point first meets it, and the normal there.
    #[doc(hidden)]
    pub fn first_hit(&self, from: Vec3, along: Vec3) -> Option<(Vec3, Vec3)> {
        let ray = Ray::new(from, along);
        let hits = self.indices.as_chunks().0.iter().filter_map(|corners| {
            let [a, b, c] = corners.map(|corner| self.positions[corner as usize]);
            Triangle::new(a, b, c).cast_local_ray_and_get_normal(&ray, 1.0, false)
        });
        let first = hits.min_by(|a, b| a.time_of_impact.total_cmp(&b.time_of_impact))?;
        Some((ray.point_at(first.time_of_impact), first.normal))
    }

    #[doc(hidden)]
    pub fn of(matter: &Pool, walls: &Cave) -> Self {
        let frame = matter.frame_in(walls);
        let (mut nodes, mut min, mut max) = (Vec::new(), UVec3::MAX, UVec3::ZERO);
        matter.node_fullness().for_each(|(index, fullness)| {
            let place = frame.cell(index);
            (min, max) = (min.min(place), max.max(place));
            nodes.push((index as u32, place, fullness));
        });
        if nodes.is_empty() {
            return Self::default();
        }
        // An empty layer on every side closes the surface.
        let size = max - min + 2 * MARGIN + 1;
        let shape = RuntimeShape::<u32, 3>::new(size.into());
        let mut field = vec![SURFACE_FULLNESS; shape.usize()];
        let strides = UVec3::AXES.map(|axis| shape.linearize(axis.into()) as isize);
        for (index, place, fullness) in nodes {
            let at = shape.linearize((place - min + MARGIN).into()) as usize;
            let distance = SURFACE_FULLNESS - fullness.min(1.0);
            field[at] = field[at].min(distance);
            // A slanting wall lies a little beyond its cells, so the surface is carried into the
            // rock.
            if frame == walls.frame() {
                walls.each_way_into_rock(index as usize, |axis, way| {
                    let beyond = &mut field[at.wrapping_add_signed(way * strides[axis])];
                    *beyond = beyond.min(distance);
                });
            }
        }
        let mut net = SurfaceNetsBuffer::default();
        surface_nets(&field, &shape, [0; 3], (size - 1).into(), &mut net);

        let corner = min.as_vec3a() - MARGIN as f32;
        let position = |place: [f32; 3]| frame.to_world(corner + Vec3A::from(place));
        let normal = |slope: [f32; 3]| Vec3::from(slope).normalize_or(Vec3::Y);
        Self {
            positions: net.positions.into_iter().map(position).collect(),
            normals: net.normals.into_iter().map(normal).collect(),
            indices: net.indices,
        }
    }
}
