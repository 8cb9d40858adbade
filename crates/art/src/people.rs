//! The player and the crew.

use bevy::math::{vec2, vec3};
use tumbletide_base::{Colour, seed::Seed};
use tumbletide_island::CrewKind;

use super::{
    Joint, Rig, Shape,
    dyes::{
        CANVAS, DARK_SKIN, DARK_WOOD, FLAME, GOLD, GREEN, INK, NAVY, RED, SKIN, STEEL, STRAW, TEAL,
    },
    primitives::{around, ball, bead, block, dome, lathe, plate},
};

struct Outfit {
    skin: Colour,
    coat: Colour,
    sash: Colour,
    hat: Shape,
    /// Held in the right hand.
    tool: Shape,
}

/// With no `coat`, it is red.
pub fn captain(coat: Option<Colour>) -> Rig {
    let (felt, gold) = (Colour::hex(NAVY), Colour::hex(GOLD));
    let brim =
        lathe(3, &[(0.3, 0.0), (0.62, 0.17)], gold) + lathe(3, &[(0.52, 0.1), (0.52, 0.19)], felt);
    let plume = bead(0.14, Colour::hex(CANVAS))
        .stretched(0.8, 1.0, 2.4)
        .pitched(0.6)
        .at(0.17, 0.38, -0.2);
    let blade = [
        vec2(0.05, -0.5),
        vec2(0.13, 0.35),
        vec2(-0.06, 0.62),
        vec2(-0.07, -0.5),
    ];
    let machete = plate(&blade, 0.06, Colour::hex(STEEL))
        .glowing(0.5)
        .at(0.0, 0.62, 0.0)
        + block(0.28, 0.07, 0.12, gold).at(0.0, 0.12, 0.0);
    let hat = (brim + dome(0.27, felt).at(0.0, 0.15, 0.0) + plume).pitched(-0.22);
    person(Outfit {
        skin: Colour::hex(SKIN),
        coat: coat.unwrap_or(Colour::hex(RED)),
        sash: gold,
        hat,
        tool: machete.pitched(1.75),
    })
    .scaled(1.15)
}

/// The hat tells their job, and `look` decides the rest.
pub fn crew_member(kind: CrewKind, look: u32) -> Rig {
    let hat = match kind {
        CrewKind::Deckhand => {
            let knot =
                around(2, |_| bead(0.11, Colour::hex(RED)).at(0.1, 0.0, 0.0)).at(0.0, -0.05, -0.38);
            dome(0.35, Colour::hex(RED)).stretched(1.0, 0.6, 1.0) + knot
        }
        CrewKind::Cook => lathe(
            7,
            &[(0.26, 0.0), (0.25, 0.22), (0.38, 0.34), (0.25, 0.5)],
            Colour::hex(CANVAS),
        ),
        CrewKind::Lookout => lathe(
            8,
            &[(0.0, 0.0), (0.55, 0.0), (0.26, 0.1), (0.2, 0.3)],
            Colour::hex(STRAW),
        )
        .pitched(-0.2),
    };
    let stream = &mut Seed::from(u64::from(look)).stream("look");
    let mut dye = |dyes: &[u32]| Colour::hex(dyes[stream.below(dyes.len())]);
    // Red is the captain's.
    let cloth = [CANVAS, TEAL, GREEN, NAVY, GOLD, FLAME, STEEL, DARK_WOOD];
    let (coat, sash, hair) = (
        dye(&cloth).mix(dye(&cloth), 0.25),
        dye(&cloth),
        dye(&[INK, FLAME, STEEL, STRAW]),
    );
    let mark = match stream.below(4) {
        0 => ball(0.22, hair)
            .stretched(1.1, 1.2, 0.7)
            .at(0.0, -0.47, 0.22),
        1 => ball(0.13, hair)
            .stretched(1.0, 2.4, 1.0)
            .at(0.33, -0.4, -0.05)
            .paired(),
        2 => block(0.2, 0.17, 0.06, Colour::hex(INK)).at(0.13, -0.2, 0.31),
        _ => ball(0.16, hair)
            .stretched(1.0, 2.2, 1.0)
            .at(0.0, -0.42, -0.38),
    };
    let skin = Colour::hex(SKIN).mix(Colour::hex(DARK_SKIN).shade(0.7), stream.between(0.0, 1.0));
    person(Outfit {
        skin,
        coat,
        sash,
        hat: hat + mark,
        tool: Shape::default(),
    })
    .scaled(stream.between(0.85, 1.08))
}

fn person(
    Outfit {
        skin,
        coat,
        sash,
        hat,
        tool,
    }: Outfit,
) -> Rig {
    let torso = lathe(
        6,
        &[
            (0.0, 0.0),
            (0.38, 0.0),
            (0.28, 0.28),
            (0.33, 0.56),
            (0.16, 0.68),
        ],
        coat,
    )
    .stretched(1.0, 1.0, 0.85);
    let belt = lathe(6, &[(0.33, 0.2), (0.31, 0.33)], sash).stretched(1.0, 1.0, 0.87)
        + block(0.16, 0.26, 0.06, Colour::hex(CANVAS)).at(0.0, 0.5, 0.25);
    let head = ball(0.34, skin).at(0.0, 0.28, 0.0) + hat.at(0.0, 0.5, 0.0);
    let face = bead(0.06, Colour::hex(INK))
        .stretched(1.0, 1.4, 1.0)
        .at(0.13, 0.3, 0.28)
        .paired()
        + dome(0.3, Colour::hex(DARK_WOOD)).at(0.0, 0.24, -0.1);
    let leg = block(0.2, 0.36, 0.2, Colour::hex(NAVY)).at(0.0, -0.16, 0.0)
        + block(0.23, 0.2, 0.34, Colour::hex(DARK_WOOD)).at(0.0, -0.42, 0.05);
    let arm =
        block(0.17, 0.4, 0.18, coat).at(0.03, -0.17, 0.0) + bead(0.13, skin).at(0.04, -0.45, 0.0);
    Rig::default()
        .with(Joint::Trunk, vec3(0.0, 0.48, 0.0), torso, belt)
        .with(Joint::Head, vec3(0.0, 1.1, 0.0), head, face)
        .with_pair(
            [Joint::Limb(1.0), Joint::Limb(-1.0)],
            vec3(0.15, 0.53, 0.0),
            leg,
        )
        .with(
            Joint::Limb(-1.0),
            vec3(0.38, 1.04, 0.0),
            arm.clone(),
            Shape::default(),
        )
        .with(
            Joint::SwordArm,
            vec3(-0.38, 1.04, 0.0),
            arm.mirrored() + tool.at(-0.04, -0.45, 0.0),
            Shape::default(),
        )
}
