//! What stands on the shore by a dock, because the chart says that it does.

use bevy::math::vec3;
use tumbletide_base::Colour;

use super::{
    Shape,
    dyes::{CANVAS, DARK_WOOD, FLAME, GOLD, IRON, MASONRY, RED},
    primitives::{around, ball, block, lathe, rod},
};

/// It reaches below the lowest tide.
fn footing(radius: f32) -> Shape {
    lathe(
        7,
        &[(radius + 0.8, -2.5), (radius, 0.5)],
        Colour::hex(MASONRY).shade(0.6),
    )
}

pub fn lighthouse() -> Shape {
    let band = |place: u8| {
        let [low, high] =
            [place, place + 1].map(|it| (1.6 - 0.13 * f32::from(it), 0.5 + 1.5 * f32::from(it)));
        lathe(
            8,
            &[low, high],
            Colour::hex(if place.is_multiple_of(2) { CANVAS } else { RED }),
        )
    };
    let iron = Colour::hex(IRON);
    footing(2.3)
        + (0..4).map(band).sum()
        + lathe(8, &[(1.1, 6.5), (1.5, 6.6), (1.5, 6.75)], iron)
        + ball(0.7, Colour::hex(GOLD)).at(0.0, 7.4, 0.0).glowing(1.0)
        + lathe(8, &[(0.0, 8.0), (1.1, 8.0), (0.0, 9.0)], Colour::hex(RED))
}

pub fn fort() -> Shape {
    let stone = Colour::hex(MASONRY);
    let merlons = around(8, |_| block(0.5, 0.7, 0.9, stone).at(2.25, 3.7, 0.0));
    let guns = around(4, |_| {
        rod(
            vec3(1.0, 3.7, 0.4),
            vec3(3.1, 3.95, 1.25),
            [0.28, 0.2],
            Colour::hex(IRON),
        )
    });
    footing(3.0) + lathe(8, &[(2.8, 0.5), (2.5, 3.4)], stone.shade(0.85)) + merlons + guns
}

/// One of the houses of home, with a lamp in its window.
pub fn cottage(roof: Colour) -> Shape {
    let windows = block(0.8, 0.8, 3.1, Colour::hex(FLAME)).at(0.9, 1.9, 0.0)
        + block(4.1, 0.8, 0.8, Colour::hex(FLAME)).at(0.0, 1.9, 0.0);
    footing(3.0)
        + block(4.0, 2.4, 3.0, Colour::hex(CANVAS)).at(0.0, 1.7, 0.0)
        + block(0.9, 1.7, 3.1, Colour::hex(DARK_WOOD)).at(-0.8, 1.35, 0.0)
        + lathe(4, &[(0.0, 0.0), (2.7, 0.0), (0.0, 1.8)], roof)
            .yawed(std::f32::consts::FRAC_PI_4)
            .stretched(1.25, 1.0, 1.0)
            .at(0.0, 2.9, 0.0)
        + block(0.5, 1.6, 0.5, Colour::hex(MASONRY)).at(1.1, 4.0, -0.4)
        + windows.glowing(1.0)
}
