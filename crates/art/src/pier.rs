//! The dock: planks, posts and ropes, built on the same rails that hold the player in.

use bevy::math::{Vec2, Vec3, vec3};
use tumbletide_base::{Colour, seed::Stream};
use tumbletide_island::pier::{BOAT_METRES, RAIL};

use super::{
    Shape,
    dyes::{DARK_WOOD, GOLD, ROPE, WOOD},
    primitives::{bead, block, bough, rod},
};

const PLANK_METRES: f32 = 0.55;
/// The planks stop at the boat's side.
const END_METRES: f32 = BOAT_METRES - 1.7;

/// The pier's model, which runs along +x from the edge of the dock's room.
pub fn pier(stream: &mut Stream) -> Shape {
    let plank = |index: usize| {
        let out = END_METRES - PLANK_METRES * (index as f32 + 0.5);
        let length = 2.0 * half_width(out) + stream.between(0.5, 0.85);
        let board = block(
            PLANK_METRES - 0.06,
            0.14,
            length,
            Colour::hex(WOOD).shade(stream.between(0.7, 1.15)),
        );
        board
            .yawed(stream.between(-0.025, 0.025))
            .at(out, -0.03, stream.between(-0.08, 0.08))
    };
    let planks: Shape = (0..(END_METRES / PLANK_METRES) as usize).map(plank).sum();
    planks + railing(1.0) + railing(-1.0)
}

fn half_width(out: f32) -> f32 {
    let [mouth, neck, _] = RAIL.map(Vec2::from);
    mouth.y + (neck.y - mouth.y) * (out / neck.x).min(1.0)
}

fn railing(side: f32) -> Shape {
    let wood = Colour::hex(DARK_WOOD);
    let tops = [2.0, 4.5, 6.8, 9.1, END_METRES - 0.2]
        .map(|out| vec3(out, 0.95, side * (half_width(out) + 0.2)));
    let posts = tops
        .iter()
        .map(|&top| rod(top.with_y(-2.0), top, [0.19, 0.17], wood));
    let rope = |ends: &[Vec3]| {
        let [from, to] = [ends[0], ends[1]].map(|end| end - Vec3::Y * 0.15);
        bough(
            &[from, from.midpoint(to) - Vec3::Y * 0.25, to],
            [0.06, 0.06],
            Colour::hex(ROPE),
        )
    };
    let lamp = rod(Vec3::ZERO, Vec3::Y * 0.9, [0.07, 0.06], wood)
        + bead(0.24, Colour::hex(GOLD))
            .at(0.0, 1.05, 0.0)
            .glowing(1.0);
    posts.chain(tops.windows(2).map(rope)).sum::<Shape>() + lamp.moved(tops[4])
}
