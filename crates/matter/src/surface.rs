//! The surface of sand or water, as one smooth mesh.

use bevy::math::{IVec3, UVec3, Vec3, Vec3A};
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
    #[doc(hidden)]
    pub fn of(matter: &Pool, walls: &Cave) -> Self {
        let places = matter.node_fullness().map(|(place, _)| place);
        let (Some(min), Some(max)) = (places.clone().reduce(UVec3::min), places.reduce(UVec3::max))
        else {
            return Self::default();
        };
        // An empty layer on every side closes the surface.
        let size = max - min + 2 * MARGIN + 1;
        let shape = RuntimeShape::<u32, 3>::new(size.into());
        let mut field = vec![SURFACE_FULLNESS; shape.usize()];
        for (place, fullness) in matter.node_fullness() {
            // A slanting wall lies a little beyond its cells, so the surface is carried into the
            // rock.
            let steps = IVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
            let in_rock = steps.filter(|&step| walls.is_in_rock(place.as_ivec3() + step));
            for step in in_rock.chain([IVec3::ZERO]) {
                let node = (place - min + MARGIN).saturating_add_signed(step);
                let distance = &mut field[shape.linearize(node.into()) as usize];
                *distance = distance.min(SURFACE_FULLNESS - fullness.min(1.0));
            }
        }
        let mut net = SurfaceNetsBuffer::default();
        surface_nets(&field, &shape, [0; 3], (size - 1).into(), &mut net);

        let corner = min.as_vec3a() - MARGIN as f32;
        let frame = matter.frame_in(walls);
        let position = |place: [f32; 3]| frame.to_world(corner + Vec3A::from(place));
        let normal = |slope: [f32; 3]| Vec3::from(slope).normalize_or(Vec3::Y);
        Self {
            positions: net.positions.into_iter().map(position).collect(),
            normals: net.normals.into_iter().map(normal).collect(),
            indices: net.indices,
        }
    }
}
