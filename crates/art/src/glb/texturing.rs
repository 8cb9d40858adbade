//! Bakes a base texture into vertex colours, so that a model needs no material of its own.
//!
//! A face is split in four wherever its corners' colours would not show what lies between them.

use std::{collections::VecDeque, io::Cursor};

use bevy::math::{Vec2, Vec3, Vec4, Vec4Swizzles};
use gltf::texture::{Sampler, WrappingMode};
use image::{ImageError, ImageReader, RgbaImage};
use tumbletide_base::Colour;

use super::document::{GlbError, MOST_TEXTURE_SIDE};
use crate::{Shape, Vertex};

/// A colour error that is too small to see, in any channel from 0 to 1.
const UNSEEN_ERROR: f32 = 0.06;
/// A corner is sampled this share of the way to its face's middle, clear of the next patch of
/// colour.
const INSET: f32 = 0.1;
/// The weights of the three corners, at the points where a face is compared with its texture.
const PROBES: [[f32; 3]; 7] = [
    [0.34, 0.33, 0.33],
    [0.47, 0.47, 0.06],
    [0.06, 0.47, 0.47],
    [0.47, 0.06, 0.47],
    [0.66, 0.17, 0.17],
    [0.17, 0.66, 0.17],
    [0.17, 0.17, 0.66],
];

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub vertex: Vertex,
    /// The corner's texture coordinates.
    pub place: Vec2,
}

pub(super) struct Texture(RgbaImage);

impl Texture {
    /// `spent` is the number of pixels in the model's other textures.
    pub fn decode(bytes: &[u8], spent: u64) -> Result<Self, GlbError> {
        let reader = || {
            ImageReader::new(Cursor::new(bytes))
                .with_guessed_format()
                .map_err(ImageError::from)
        };
        let (width, height) = reader()
            .and_then(ImageReader::into_dimensions)
            .map_err(GlbError::Picture)?;
        if spent + u64::from(width) * u64::from(height) > u64::from(MOST_TEXTURE_SIDE).pow(2) {
            return Err(GlbError::TooManyPixels);
        }
        let picture = reader()
            .and_then(ImageReader::decode)
            .map_err(GlbError::Picture)?;
        Ok(Self(picture.into_rgba8()))
    }

    pub fn pixels(&self) -> u64 {
        u64::from(self.0.width()) * u64::from(self.0.height())
    }

    /// Colours `faces` from this texture, adding at most `spare` triangles. If `is_cut_out`, faces
    /// where the texture is clear are dropped.
    pub fn paint(
        &self,
        faces: Vec<[Corner; 3]>,
        sampler: &Sampler,
        is_cut_out: bool,
        mut spare: usize,
    ) -> Shape {
        let (mut shape, mut waiting) = (Shape::default(), VecDeque::from(faces));
        // The oldest face is split first, so that detail is spread evenly.
        while let Some(face) = waiting.pop_front() {
            let at = |weights: [f32; 3]| {
                let place = (0..3)
                    .map(|corner| face[corner].place * weights[corner])
                    .sum();
                let texel = self.texel(place, sampler);
                if is_cut_out { texel } else { texel.with_w(1.0) }
            };
            let colours = Vec3::AXES.map(|corner| at(corner.lerp(Vec3::ONE / 3.0, INSET).into()));
            let is_missed = |weights: [f32; 3]| {
                let blend: Vec4 = (0..3).map(|corner| colours[corner] * weights[corner]).sum();
                !blend.abs_diff_eq(at(weights), UNSEEN_ERROR)
            };
            if spare >= 3 && PROBES.into_iter().any(is_missed) {
                spare -= 3;
                waiting.extend(quarters(face));
            } else if at(PROBES[0]).w >= 0.5 {
                shape.0.push([0, 1, 2].map(|corner| {
                    let vertex = face[corner].vertex;
                    Vertex {
                        colour: Colour(vertex.colour.0 * colours[corner].xyz()),
                        ..vertex
                    }
                }));
            }
        }
        shape
    }

    /// The linear colour and the opacity at a point of the texture.
    fn texel(&self, place: Vec2, sampler: &Sampler) -> Vec4 {
        let pixel = |along: f32, wrapping, size: u32| {
            let share = match wrapping {
                WrappingMode::ClampToEdge => along,
                WrappingMode::Repeat => along.rem_euclid(1.0),
                WrappingMode::MirroredRepeat => 1.0 - (along.rem_euclid(2.0) - 1.0).abs(),
            };
            ((share * size as f32) as u32).min(size.saturating_sub(1))
        };
        let (x, y) = (
            pixel(place.x, sampler.wrap_s(), self.0.width()),
            pixel(place.y, sampler.wrap_t(), self.0.height()),
        );
        let [red, green, blue, alpha] = self
            .0
            .get_pixel_checked(x, y)
            .map_or([0; 4], |pixel| pixel.0);
        Colour::hex(u32::from_be_bytes([0, red, green, blue]))
            .0
            .extend(f32::from(alpha) / 255.0)
    }
}

fn quarters([a, b, c]: [Corner; 3]) -> [[Corner; 3]; 4] {
    let [ab, bc, ca] = [(a, b), (b, c), (c, a)].map(|(from, to)| Corner {
        place: from.place.midpoint(to.place),
        vertex: Vertex {
            position: from.vertex.position.midpoint(to.vertex.position),
            normal: (from.vertex.normal.zip(to.vertex.normal))
                .and_then(|(one, other)| (one + other).try_normalize()),
            colour: from.vertex.colour.mix(to.vertex.colour, 0.5),
            ..from.vertex
        },
    });
    [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
}
