//! The countryside, as it is seen through the dungeon's door. It is flat, like stage scenery.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::math::{Vec2, vec2};
use tumbletide_base::Colour;
use tumbletide_dungeon::{Dungeon, plan::PropKind};

use crate::Shape;

const STRIPS: u8 = 32;
/// The gap between two layers of the picture, as a share of half its width.
const LAYER_DEPTH: f32 = 0.002;

pub fn vistas(dungeon: &Dungeon) -> Shape {
    let props = dungeon.rooms.iter().flat_map(|room| &room.props);
    let own = props.filter(|prop| prop.kind == PropKind::Vista);
    own.map(|prop| {
        let size = prop.size.map_or(1.0, |size| size.0);
        vista().scaled(size).fixed(*prop.at, prop.on)
    })
    .sum()
}

/// Paints a square from −1 to 1, each stroke in front of the last.
#[derive(Default)]
struct VistaPainter {
    shape: Shape,
    depth: f32,
}

fn vista() -> Shape {
    let mut painter = VistaPainter::default();
    let (zenith, haze) = (Colour::hex(0x6c_ac_e4), Colour::hex(0xe4_ec_e0));
    painter.band(|_| 1.0, zenith);
    for step in 1..=6_u8 {
        let share = f32::from(step) / 6.0;
        painter.band(|_| 0.85 - 0.6 * share.sqrt(), zenith.mix(haze, share));
    }
    painter.blots(&[(0.42, 0.52, 0.075)], 1.0, 0xff_f4_c8);
    let clouds = [
        (-0.5, 0.55, 0.07),
        (-0.38, 0.59, 0.08),
        (-0.25, 0.55, 0.06),
        (0.14, 0.39, 0.035),
        (0.22, 0.4, 0.045),
    ];
    painter.blots(&clouds, 1.9, 0xfa_fa_f4);
    let peaks = |x: f32| 0.3 - 0.12 * (x * 3.4 + 1.2).sin().abs() - 0.03 * (x * 9.0).cos().abs();
    painter.band(peaks, Colour::hex(0x9c_b4_cc));
    painter.band(
        |x| 0.09 + 0.045 * (x * 4.0 + 0.4).sin(),
        Colour::hex(0x7c_ac_88),
    );
    painter.band(
        |x| -0.02 + 0.05 * (x * 2.6 + 2.6).sin(),
        Colour::hex(0x8c_c4_66),
    );
    painter.band(
        |x| -0.22 + 0.06 * (x * 2.0 - 0.5).sin(),
        Colour::hex(0x6c_b4_4c),
    );
    painter.road();
    for (x, y, height) in [
        (0.3, -0.06, 0.13),
        (-0.24, -0.03, 0.1),
        (0.66, -0.24, 0.36),
        (-0.58, -0.36, 0.5),
    ] {
        painter.blots(&[(x, y + 0.2 * height, 0.25 * height)], 0.2, 0x6a_48_2c);
        painter.blots(&[(x, y + 0.62 * height, 0.33 * height)], 1.1, 0x34_7c_3c);
        painter.blots(
            &[(x + 0.08 * height, y + 0.72 * height, 0.22 * height)],
            1.1,
            0x4c_9c_44,
        );
    }
    painter.shape.glowing(0.6).shaded(0.85).pitched(-FRAC_PI_2)
}

impl VistaPainter {
    /// Fills the picture from its foot up to a skyline.
    fn band(&mut self, skyline: impl Fn(f32) -> f32, colour: Colour) {
        self.strips(|x| [vec2(x, -1.0), vec2(x, skyline(x))], colour);
    }

    fn road(&mut self) {
        let verges = |along: f32| {
            let farness = 1.0_f32.midpoint(along);
            let middle = 0.16 * farness * (farness * 7.0).sin();
            let half = 0.01 + 0.4 * (1.0 - farness).powf(1.4);
            [half, -half].map(|aside| vec2(middle + aside, 0.97 * farness - 1.0))
        };
        self.strips(verges, Colour::hex(0xe0_c4_88));
    }

    /// Joins the pairs of points that `rung` gives, from −1 to 1.
    fn strips(&mut self, rung: impl Fn(f32) -> [Vec2; 2], colour: Colour) {
        self.depth += LAYER_DEPTH;
        let rung = |step: u8| rung(2.0 * f32::from(step) / f32::from(STRIPS) - 1.0);
        for step in 0..STRIPS {
            let ([a, d], [b, c]) = (rung(step), rung(step + 1));
            self.shape
                .quad([a, b, c, d].map(|at| at.extend(self.depth)), colour);
        }
    }

    /// Ellipses, each with its middle and half its height.
    fn blots(&mut self, blots: &[(f32, f32, f32)], wideness: f32, srgb: u32) {
        self.depth += LAYER_DEPTH;
        for &(x, y, radius) in blots {
            let rim = |step: u8| {
                let way = Vec2::from_angle(f32::from(step) * TAU / 16.0);
                vec2(x, y) + way * vec2(wideness, 1.0) * radius
            };
            for step in 0..16 {
                let corners = [vec2(x, y), rim(step), rim(step + 1)];
                self.shape
                    .triangle(corners.map(|at| at.extend(self.depth)), Colour::hex(srgb));
            }
        }
    }
}
