//! The one picture that the shaders sample. It repeats in both directions.
//!
//! Red is the zone's ground, green is the grain of sand, blue is waves, and alpha is where
//! the colour of ponds shows in the ground: puddles, ice, or the glow in cracks.

use std::f32::consts::TAU;

use bevy::math::{IVec2, Vec2, ivec2};
use tumbletide_base::seed::{Noise, Seed};
use tumbletide_island::GroundTexture;

pub const TEXTURE_PIXELS: u32 = 512;
pub const TEXTURE_METRES: f32 = 16.0;
/// How many slabs of basalt lie across the texture.
const SLABS: i32 = 12;

/// Rows of RGBA, where 128 leaves a colour as it is.
pub fn texture(ground: GroundTexture) -> Vec<u8> {
    let pattern = Pattern::new(Seed::from(0).noise("texture"));
    let pixel = |index: u32| {
        let point = Vec2::new(
            (index % TEXTURE_PIXELS) as f32,
            (index / TEXTURE_PIXELS) as f32,
        ) / TEXTURE_PIXELS as f32;
        let waves =
            0.65 * pattern.noise(point, ivec2(8, 26)) + 0.35 * pattern.noise(point, ivec2(21, 47));
        let channels = [
            pattern.ground(ground, point),
            pattern.grain(point),
            waves,
            pattern.pools(ground, point) - 0.5,
        ];
        channels.map(|value| (127.5 + 255.0 * value) as u8)
    };
    (0..TEXTURE_PIXELS * TEXTURE_PIXELS)
        .flat_map(pixel)
        .collect()
}

/// Each pattern takes a point of the unit square, and gives about −0.5 to 0.5.
struct Pattern {
    noise: Noise,
    /// Row by row: where the middle of each slab lies in its cell, and its shade.
    slabs: Vec<(Vec2, f32)>,
}

impl Pattern {
    fn new(noise: Noise) -> Self {
        let slab = |index| {
            let mut stream = noise.stream_at(ivec2(index % SLABS, index / SLABS));
            let middle = Vec2::new(stream.between(0.15, 0.85), stream.between(0.15, 0.85));
            (middle, stream.between(-0.07, 0.07))
        };
        let slabs = (0..SLABS * SLABS).map(slab).collect();
        Self { noise, slabs }
    }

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
                    - 0.06 * edge(noise(14, 14) + 0.35 * noise(50, 50), 0.2)
            }
            GroundTexture::Snow => {
                0.022 * self.ripples(point, 9.0) + 0.14 * edge(noise(170, 170), 0.44)
            }
            GroundTexture::Basalt => {
                let (shade, to_crack) = self.paving(point);
                shade - 0.25 * (1.0 - edge(to_crack, 0.05))
            }
        }
    }

    /// How much of the ponds' colour shows at a point, from 0 to 1.
    fn pools(&self, ground: GroundTexture, point: Vec2) -> f32 {
        let hollows = self.noise(point, ivec2(6, 7)) + 0.3 * self.noise(point, ivec2(19, 19));
        match ground {
            GroundTexture::Grass | GroundTexture::Ripples => 0.0,
            GroundTexture::Peat => 0.9 * edge(hollows, 0.27),
            GroundTexture::Snow => 0.4 * edge(hollows, 0.3),
            GroundTexture::Basalt => {
                (1.0 - edge(self.paving(point).1, 0.03)) * (3.0 * hollows + 0.1).clamp(0.0, 1.0)
            }
        }
    }

    fn noise(&self, point: Vec2, cells: IVec2) -> f32 {
        self.noise.tiled(point * cells.as_vec2(), cells) - 0.5
    }

    fn grain(&self, point: Vec2) -> f32 {
        0.035 * self.noise(point, ivec2(190, 190)) + 0.012 * self.ripples(point, 17.0)
    }

    /// Ripples that are steep on one face and gentle on the other, as the wind leaves them.
    fn ripples(&self, point: Vec2, count: f32) -> f32 {
        let phase = TAU * (point.y * count + point.x * 4.0 + 1.7 * self.noise(point, ivec2(7, 5)));
        (phase + 0.6 * phase.sin()).sin()
    }

    /// The shade of the slab that a point is on, and how far the point is from a crack.
    fn paving(&self, point: Vec2) -> (f32, f32) {
        let point = point * SLABS as f32;
        let mut slabs = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|index| {
            let cell = point.floor().as_ivec2() + ivec2(index % 3 - 1, index / 3 - 1);
            let tiled = cell.rem_euclid(IVec2::splat(SLABS));
            let (middle, shade) = self.slabs[(tiled.y * SLABS + tiled.x) as usize];
            ((cell.as_vec2() + middle).distance(point), shade)
        });
        slabs.sort_by(|a, b| a.0.total_cmp(&b.0));
        (slabs[0].1, slabs[1].0 - slabs[0].0)
    }
}

/// A step at `threshold`, just soft enough not to shimmer.
fn edge(value: f32, threshold: f32) -> f32 {
    ((value - threshold) * 22.0 + 0.5).clamp(0.0, 1.0)
}
