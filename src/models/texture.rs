//! The one picture that the shaders sample. It repeats in both directions.
//!
//! Red is the zone's ground, green is the grain of sand, and blue and alpha are for waves.

use std::f32::consts::TAU;

use bevy::math::{IVec2, Vec2, ivec2};

use crate::{
    island::GroundTexture,
    seed::{Noise, Seed},
};

pub(crate) const TEXTURE_PIXELS: u32 = 512;
pub(crate) const TEXTURE_METRES: f32 = 16.0;

/// Rows of RGBA, where 128 leaves a colour as it is.
pub(crate) fn texture(ground: GroundTexture) -> Vec<u8> {
    let pattern = Pattern(Seed::from(0).noise("texture"));
    let pixel = |index: u32| {
        let point = Vec2::new(
            (index % TEXTURE_PIXELS) as f32,
            (index / TEXTURE_PIXELS) as f32,
        ) / TEXTURE_PIXELS as f32;
        let waves =
            0.65 * pattern.noise(point, ivec2(9, 14)) + 0.35 * pattern.noise(point, ivec2(23, 31));
        let channels = [
            pattern.ground(ground, point),
            pattern.grain(point),
            waves,
            pattern.noise(point, ivec2(5, 5)),
        ];
        channels.map(|value| (127.5 + 255.0 * value) as u8)
    };
    (0..TEXTURE_PIXELS * TEXTURE_PIXELS)
        .flat_map(pixel)
        .collect()
}

/// Each pattern takes a point of the unit square, and gives about −0.5 to 0.5.
struct Pattern(Noise);

impl Pattern {
    fn ground(&self, ground: GroundTexture, point: Vec2) -> f32 {
        let noise = |x, y| self.noise(point, ivec2(x, y));
        match ground {
            GroundTexture::Grass => {
                0.07 * edge(noise(120, 44) + 0.5 * noise(12, 12), 0.3)
                    - 0.045 * edge(noise(21, 21) + 0.4 * noise(90, 60), 0.14)
            }
            GroundTexture::Ripples => 0.05 * self.ripples(point, 22.0) + self.grain(point),
            GroundTexture::Peat => {
                0.06 * edge(noise(70, 70), 0.33)
                    - 0.1 * edge(noise(14, 14) + 0.35 * noise(50, 50), 0.2)
            }
            GroundTexture::Snow => {
                0.022 * self.ripples(point, 9.0) + 0.14 * edge(noise(170, 170), 0.44)
            }
            GroundTexture::Basalt => self.paving(point),
        }
    }

    fn noise(&self, point: Vec2, cells: IVec2) -> f32 {
        self.0.tiled(point * cells.as_vec2(), cells) - 0.5
    }

    fn grain(&self, point: Vec2) -> f32 {
        0.035 * self.noise(point, ivec2(190, 190)) + 0.012 * self.ripples(point, 17.0)
    }

    /// Steep on one face and gentle on the other, as the wind leaves them.
    fn ripples(&self, point: Vec2, count: f32) -> f32 {
        let phase = TAU * (point.y * count + point.x * 4.0 + 1.7 * self.noise(point, ivec2(7, 5)));
        (phase + 0.6 * phase.sin()).sin()
    }

    /// Slabs of uneven shade, with cracks between them.
    fn paving(&self, point: Vec2) -> f32 {
        const SLABS: i32 = 12;
        let point = point * SLABS as f32;
        let mut slabs = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|index| {
            let cell = point.floor().as_ivec2() + ivec2(index % 3 - 1, index / 3 - 1);
            let mut stream = self.0.stream_at(cell.rem_euclid(IVec2::splat(SLABS)));
            let middle =
                cell.as_vec2() + Vec2::new(stream.between(0.15, 0.85), stream.between(0.15, 0.85));
            (middle.distance(point), stream.between(-0.07, 0.07))
        });
        slabs.sort_by(|a, b| a.0.total_cmp(&b.0));
        slabs[0].1 - 0.2 * (1.0 - edge(slabs[1].0 - slabs[0].0, 0.04))
    }
}

/// A step at `threshold`, just soft enough not to shimmer.
fn edge(value: f32, threshold: f32) -> f32 {
    ((value - threshold) * 22.0 + 0.5).clamp(0.0, 1.0)
}
