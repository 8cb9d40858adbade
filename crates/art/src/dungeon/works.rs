//! Gates, plates, handles and the winding key. Only what a hand can work is polished brass.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use bevy::math::{Vec3, vec3};
use tumbletide_base::Colour;
use tumbletide_dungeon::{
    Dungeon, Face, RoomId,
    machine::{Control, Gate, Machine, Need},
    plan::CatchKind,
};

use super::{Grain, ornaments::hoop, signs::medallion, standing_on};
use crate::{
    Shape,
    dyes::{BRONZE, IRON, POLISHED_BRASS},
    primitives::{around, ball, block, bough, lathe, rod},
};

/// One piece of a machine, as it is at rest.
pub struct Part {
    pub shape: Shape,
    pub role: Role,
    pub at: Vec3,
    pub on: Face,
    /// The rooms from which it is seen.
    pub rooms: [RoomId; 2],
}

/// Each holds an index into one of the machine's lists.
#[derive(Clone, Copy)]
pub enum Role {
    /// Half of a gate, with the way along its x that it draws aside.
    Gate(usize, f32),
    Bars(usize),
    Plate(usize),
    Handle(Control),
}

pub fn parts(dungeon: &Dungeon) -> Vec<Part> {
    let (machine, mut parts) = (&dungeon.machine, Vec::new());
    let mut add = |shape, role, (at, on), rooms| {
        parts.push(Part {
            shape,
            role,
            at,
            on,
            rooms,
        });
    };
    for (index, gate) in machine.gates.iter().enumerate() {
        let fixing = (gate.middle, gate.face);
        for (half, way) in gate_halves(machine, gate).into_iter().zip([1.0, -1.0]) {
            add(half, Role::Gate(index, way), fixing, gate.rooms);
        }
        if gate.barred {
            add(gate_bars(), Role::Bars(index), fixing, gate.rooms);
        }
    }
    for (index, it) in machine.plates.iter().enumerate().filter(|it| !it.1.is_gate) {
        add(plate(), Role::Plate(index), (it.at, it.on), [it.room; 2]);
    }
    for (control, handle) in machine.controls() {
        let shape = match control {
            Control::Catch(track) => catch(machine.catch(track).kind),
            Control::Sluice(_) => wheel(),
        };
        let room = dungeon.room_at(*handle.at).unwrap_or(RoomId(0));
        add(
            shape,
            Role::Handle(control),
            (*handle.at, handle.on),
            [room; 2],
        );
    }
    parts
}

pub(super) fn polished(shape: Shape) -> Shape {
    let brass = Colour::hex(POLISHED_BRASS);
    shape
        .each(|vertex| vertex.colour = brass)
        .grained(Grain::Metal)
        .glowing(0.3)
}

/// Iron bars, 1.5 m wide and 3 m long, that lie flat from the origin towards +x.
pub(super) fn grille() -> Shape {
    let iron = Colour::hex(IRON).shade(0.7);
    let bar = |rank: u8| block(0.05, 0.07, 3.0, iron).at(0.3 * f32::from(rank), 0.0, 0.0);
    let strap = |z: f32| block(1.5, 0.1, 0.07, iron).at(0.75, 0.0, z);
    let stile = |x: f32| block(0.12, 0.14, 3.0, Colour::hex(BRONZE)).at(x, 0.0, 0.0);
    let rail = |z: f32| block(1.5, 0.14, 0.14, Colour::hex(BRONZE)).at(0.75, 0.0, z);
    let parts = (1..5).map(bar).chain([-0.5, 0.5].map(strap));
    (parts
        .chain([0.06, 1.44].map(stile))
        .chain([-1.43, 1.43].map(rail)))
    .sum::<Shape>()
    .grained(Grain::Metal)
}

/// A face's emblem on both sides of a door that lies flat.
pub(super) fn door_sign(floor: Face) -> Shape {
    let side = medallion(floor).scaled(0.34).at(0.0, 0.08, 0.0);
    side.clone().rolled(PI) + side
}

/// The two halves of a gate, which lie flat and draw apart along x. Each floor that opens it has
/// its emblem, on the side towards that floor.
pub fn gate_halves(machine: &Machine, gate: &Gate) -> [Shape; 2] {
    let mut halves = [grille(), grille().mirrored()];
    for &floor in &gate.floors {
        let toward = (standing_on(gate.face).inverse() * floor.vector()).round();
        let at = if toward.y == 0.0 {
            toward * 0.95
        } else {
            vec3(0.95, 0.0, 0.95 * toward.y)
        };
        halves[usize::from(at.x < 0.0)] += door_sign(floor).moved(at);
    }
    let side = need_sign(machine, &gate.need).at(0.0, 0.08, 0.0);
    halves[0] += side.clone().rolled(PI) + side;
    halves
}

/// The bars that stay when a barred gate opens.
fn gate_bars() -> Shape {
    let bar = |rank: i8| {
        block(3.0, 0.08, 0.08, Colour::hex(IRON).shade(0.7)).at(0.0, 0.16, f32::from(rank) * 0.5)
    };
    (-2..=2).map(bar).sum::<Shape>().grained(Grain::Metal)
}

/// A likeness of what opens a gate.
fn need_sign(machine: &Machine, need: &Need) -> Shape {
    let any = Colour::hex(IRON);
    plaque(match *need {
        Need::Nothing => return Shape::default(),
        Need::Hand { .. } => hoop(0.24, 0.03, 12) + around(3, |_| block(0.5, 0.04, 0.04, any)),
        Need::Weight(_) => weight_sign(),
        Need::Drained(plate) if machine.plates[plate].is_gate => {
            let tip = block(0.17, 0.05, 0.17, any).yawed(FRAC_PI_4);
            lathe(10, &[(0.17, 0.0), (0.15, 0.03)], any) + tip.at(0.0, 0.0, -0.13)
        }
        // The plate's own sign, struck through.
        Need::Drained(_) => weight_sign() + block(0.8, 0.08, 0.06, any).yawed(FRAC_PI_4),
        Need::Seated { tracks, .. } => match tracks.iter().count() {
            1 => ball(0.16, any),
            count => around(count, |_| ball(0.09, any).at(0.15, 0.0, 0.15)),
        },
    })
}

fn weight_sign() -> Shape {
    let arrow = lathe(3, &[(0.2, 0.0), (0.19, 0.03)], Colour::hex(IRON));
    around(2, |_| arrow.clone().yawed(PI).at(0.0, 0.0, 0.17))
}

/// A pale likeness on a dark disc.
fn plaque(likeness: Shape) -> Shape {
    let (pale, dark) = (Colour::hex(0xe8_e0_c8), Colour::hex(BRONZE).shade(0.5));
    let likeness = likeness.each(|vertex| vertex.colour = pale).glowing(0.3);
    lathe(14, &[(0.44, -0.02), (0.42, 0.0)], dark) + likeness.at(0.0, 0.02, 0.0)
}

/// It lies on the ground, and bears the likeness that its gate does.
fn plate() -> Shape {
    let slab = lathe(
        4,
        &[(2.1, -0.1), (2.1, 0.1), (2.0, 0.16)],
        Colour::hex(BRONZE),
    )
    .yawed(FRAC_PI_4);
    slab.grained(Grain::Metal)
        + plaque(weight_sign())
            .stretched(2.6, 1.0, 2.6)
            .at(0.0, 0.17, 0.0)
}

/// A sluice's wheel, about the point that the player reaches for. It turns about y.
fn wheel() -> Shape {
    let any = Colour::hex(IRON);
    let spoke =
        |_| rod(Vec3::ZERO, Vec3::X * 0.56, [0.035; 2], any) + ball(0.055, any).at(0.58, 0.0, 0.0);
    polished(hoop(0.42, 0.045, 16) + around(6, spoke) + ball(0.11, any))
}

/// A catch, about the point that the player reaches for. It is driven home along −y.
fn catch(kind: CatchKind) -> Shape {
    let any = Colour::hex(IRON);
    let ring = hoop(0.16, 0.04, 10).pitched(FRAC_PI_2).at(0.0, 0.22, 0.0);
    polished(
        ring + match kind {
            CatchKind::Chock => lathe(4, &[(0.03, -0.5), (0.22, 0.0), (0.22, 0.06)], any),
            CatchKind::Pin => lathe(
                8,
                &[(0.02, -0.6), (0.06, -0.5), (0.06, 0.0), (0.12, 0.06)],
                any,
            ),
            CatchKind::Hook => {
                let bends = [
                    (0.0, 0.08),
                    (0.0, -0.2),
                    (0.14, -0.34),
                    (0.1, -0.5),
                    (-0.08, -0.52),
                    (-0.16, -0.38),
                ];
                bough(&bends.map(|(x, y)| vec3(x, y, 0.0)), [0.06, 0.03], any)
            }
        },
    )
}

/// What a handle is mounted on.
pub(super) fn boss() -> Shape {
    lathe(
        8,
        &[(0.3, -0.4), (0.26, -0.22), (0.1, -0.18), (0.07, -0.05)],
        Colour::hex(BRONZE),
    )
    .grained(Grain::Metal)
}

pub fn winding_key() -> Shape {
    let any = Colour::hex(IRON);
    let wing = hoop(0.17, 0.045, 12)
        .pitched(FRAC_PI_2)
        .at(0.19, 0.3, 0.0)
        .paired();
    let shank = lathe(
        8,
        &[
            (0.0, -0.45),
            (0.08, -0.45),
            (0.08, -0.25),
            (0.045, -0.2),
            (0.045, 0.2),
            (0.09, 0.28),
            (0.0, 0.4),
        ],
        any,
    );
    polished(wing + shank).glowing(0.6)
}
