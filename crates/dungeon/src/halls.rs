//! Halls. One along an axis has rungs for when it is a shaft, and a diagonal one has ribs for when
//! it is a stair.

use std::f32::consts::SQRT_2;

use bevy::math::Vec3;
use tumbletide_base::{Colour, files::Number};
use tumbletide_matter::CELL_METRES;

use super::{
    Convex, Dungeon, Face, Room, Rungs,
    openings::{HALF_WAY_METRES, RUNG_METRES, across},
    plan::{Hall, Look, Point, Prop, PropKind},
};

/// The rise and the tread of the stair that the ribs make.
const STEP_METRES: f32 = 0.4;
/// The ribs take these in turn, so that each step can be told from the next.
const RIB_COLOURS: [u32; 2] = [0xc8_b8_9c, 0x80_70_68];
const METRES_PER_LAMP: f32 = 6.0;

pub(super) fn carve(hall: Hall) -> Room {
    let (middle, [first, second]) = (hall.0.midpoint(*hall.1), across(hall.direction()));
    let arms = [
        *hall.1 - middle,
        first * HALF_WAY_METRES,
        second * HALF_WAY_METRES,
    ];
    Room {
        title: if hall.is_diagonal() {
            "Corrugated hall"
        } else {
            "Hall"
        }
        .to_owned(),
        middle,
        stone: Colour::hex(0xa8_9c_8a),
        walls: Look::Masonry,
        waters: Vec::new(),
        hollows: vec![Convex::block(middle, arms)],
        shell: Vec::new(),
        fixtures: Vec::new(),
        props: Vec::new(),
        architecture: Vec::new(),
        features: Vec::new(),
    }
}

/// Needs every hollow to be carved, since rungs and ribs stop where the wall does.
pub(super) fn fit_out(dungeon: &mut Dungeon, room: usize, hall: Hall) {
    let (along, [_, second]) = (hall.direction(), across(hall.direction()));
    hang_lamps(dungeon, room, hall);
    if dungeon.is_machine {
        dungeon.rooms[room].stone = dungeon.rooms[0].stone;
    }
    if !hall.is_diagonal() {
        // One who holds the winding key turns a shaft level, and needs no rungs.
        for out in [second, -second]
            .into_iter()
            .filter(|_| !dungeon.is_machine)
        {
            let pieces = (hall.0.distance(*hall.1) / CELL_METRES).round() as u32;
            let at = |piece: u32| {
                hall.0.lerp(*hall.1, piece as f32 / pieces as f32)
                    - out * (HALF_WAY_METRES - RUNG_METRES)
            };
            let has_wall = |piece: &u32| {
                dungeon
                    .room_at(at(*piece).midpoint(at(piece + 1)) - out * 2.0 * RUNG_METRES)
                    .is_none()
            };
            let walled: Vec<_> = (0..pieces).filter(has_wall).collect();
            let runs = walled.chunk_by(|piece, next| piece + 1 == *next);
            dungeon.rungs.extend(runs.map(|run| Rungs {
                ends: [run[0], run[run.len() - 1] + 1].map(at),
                out,
            }));
        }
        return;
    }
    let pitch = STEP_METRES * SQRT_2;
    let arms = [
        Vec3::X * STEP_METRES / 2.0,
        Vec3::Y * HALF_WAY_METRES,
        Vec3::Z * STEP_METRES / 2.0,
    ];
    for rib in 0..=(hall.0.distance(*hall.1) / pitch) as usize {
        for side in [second, -second] {
            let at = *hall.0 + along * pitch * rib as f32 + side * HALF_WAY_METRES;
            let is_rock = |end: f32| dungeon.room_at(at + side * 0.05 + along * end).is_none();
            if is_rock(pitch / 2.0) && is_rock(-pitch / 2.0) {
                let colour = Colour::hex(RIB_COLOURS[rib % 2]);
                let rib = (Convex::block(at, arms), Look::Masonry, Some(colour));
                dungeon.rooms[room].fixtures.push(rib);
            }
        }
    }
}

/// Lamps go on a side that has neither rungs nor ribs. A short hall is lit from its ends.
fn hang_lamps(dungeon: &mut Dungeon, room: usize, hall: Hall) {
    let [side, _] = across(hall.direction());
    let on = if side == Vec3::Y {
        Face::PlusY
    } else {
        Face::PlusZ
    };
    let count = (hall.0.distance(*hall.1) / METRES_PER_LAMP).round() as u32;
    for lamp in 1..count {
        let at = hall.0.lerp(*hall.1, lamp as f32 / count as f32) + side * HALF_WAY_METRES;
        if dungeon.room_at(at + side * 0.05).is_none() {
            dungeon.rooms[room].props.push(Prop {
                kind: PropKind::Lamp,
                at: Point(at),
                on,
                size: Some(Number(0.6)),
                colour: None,
            });
        }
    }
}
