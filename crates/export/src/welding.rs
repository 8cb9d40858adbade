//! A shape as the bytes of a glTF mesh.

use std::collections::HashMap;

use bevy::math::{IVec3, Vec3};
use tumbletide_art::{Shape, normals};

/// A vertex has three floats each of position, colour and normal. Whole numbers would make a smaller
/// colour, but Godot before 3.3 shows those as white.
pub(super) const COLOUR_OFFSET: usize = 12;
pub(super) const NORMAL_OFFSET: usize = 24;
pub(super) const VERTEX_BYTES: usize = NORMAL_OFFSET + size_of::<[f32; 3]>();
pub(super) const STEPS_IN_A_METRE: f32 = 1024.0;

/// A shape whose corners are rounded to about a millimetre, and shared where they agree.
pub(super) struct Welded {
    pub vertices: Vec<u8>,
    pub indices: Vec<u32>,
    pub bounds: [Vec3; 2],
}

impl Welded {
    pub fn of(shape: &Shape) -> Option<Self> {
        let mut known: HashMap<(IVec3, [u16; 3], IVec3), u32> = HashMap::new();
        let mut welded = Self {
            vertices: Vec::new(),
            indices: Vec::new(),
            bounds: [Vec3::MAX, Vec3::MIN],
        };
        for face in &shape.0 {
            let steps = face.map(|corner| (corner.position * STEPS_IN_A_METRE).round().as_ivec3());
            if (0..3).any(|corner| steps[corner] == steps[(corner + 1) % 3]) {
                continue;
            }
            for ((corner, steps), normal) in face.iter().zip(steps).zip(normals(face)) {
                let normal = (normal * STEPS_IN_A_METRE).round().as_ivec3();
                let colour =
                    (corner.colour.0.to_array()).map(|level| (level * 4095.0).min(4095.0) as u16);
                let next = known.len() as u32;
                let index = *known.entry((steps, colour, normal)).or_insert(next);
                if index == next {
                    let at = steps.as_vec3() / STEPS_IN_A_METRE;
                    welded.bounds = [welded.bounds[0].min(at), welded.bounds[1].max(at)];
                    let colour = Vec3::from(colour.map(f32::from)) / 4095.0;
                    let floats = [at, colour, normal.as_vec3().normalize_or(Vec3::Y)]
                        .map(|it| it.to_array());
                    (welded.vertices)
                        .extend(floats.into_iter().flatten().flat_map(f32::to_le_bytes));
                }
                welded.indices.push(index);
            }
        }
        (!welded.indices.is_empty()).then_some(welded)
    }

    pub fn count(&self) -> usize {
        self.vertices.len() / VERTEX_BYTES
    }

    pub fn is_small(&self) -> bool {
        self.count() < u16::MAX.into()
    }

    pub fn index_bytes(&self) -> Vec<u8> {
        let width = if self.is_small() { 2 } else { 4 };
        let indices = self.indices.iter();
        (indices.flat_map(|index| index.to_le_bytes().into_iter().take(width))).collect()
    }
}
