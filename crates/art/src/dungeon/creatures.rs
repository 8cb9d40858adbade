//! What lives in a dungeon. Each model faces +z, and all but a denizen are centred on the origin.

use std::f32::consts::FRAC_PI_2;

use bevy::math::{Vec3, vec3};
use tumbletide_base::Colour;
use tumbletide_dungeon::plan::DenizenKind;

use super::folk;
use crate::{
    Shape,
    dyes::{BONE, GOLD, INK, RED},
    primitives::{ball, bead, block, bough, crystal, lathe},
};

/// The witch on all fours. The surface that she crawls on is 0.4 m under the origin.
pub fn witch() -> Shape {
    let (cloak, skin) = (Colour::hex(0x4a_30_68), Colour::hex(0x9c_c0_88));
    let robe = lathe(
        7,
        &[
            (0.0, -0.7),
            (0.46, -0.9),
            (0.3, -0.1),
            (0.24, 0.35),
            (0.1, 0.5),
        ],
        cloak,
    );
    let hat = lathe(
        7,
        &[
            (0.0, 0.0),
            (0.42, 0.0),
            (0.17, 0.06),
            (0.1, 0.35),
            (0.0, 0.62),
        ],
        cloak.shade(0.6),
    );
    let head = witchs_head(skin) + hat.pitched(-0.35).at(0.0, 0.13, -0.03);
    let finger = |rank: i8| {
        let way = vec3(
            f32::from(rank) * 0.055,
            0.0,
            0.13 - 0.015 * f32::from(rank.abs()),
        );
        bough(
            &[Vec3::ZERO, way + Vec3::Y * 0.07, way * 1.9],
            [0.022, 0.008],
            skin,
        )
    };
    let hand = (ball(0.055, skin) + (-2..=2).map(finger).sum()).at(0.6, -0.38, 0.9);
    let arm = bough(
        &[
            vec3(0.2, 0.0, 0.3),
            vec3(0.65, 0.2, 0.45),
            vec3(0.6, -0.4, 0.9),
        ],
        [0.07, 0.03],
        skin,
    );
    let leg = bough(
        &[
            vec3(0.2, 0.0, -0.5),
            vec3(0.75, 0.15, -0.45),
            vec3(0.6, -0.4, -1.05),
        ],
        [0.08, 0.04],
        cloak.shade(0.6),
    );
    robe.pitched(FRAC_PI_2).stretched(1.0, 0.75, 1.0)
        + head.at(0.0, 0.14, 0.62)
        + (arm + hand + leg).paired()
}

fn witchs_head(skin: Colour) -> Shape {
    let (ink, hair) = (Colour::hex(INK), Colour::hex(0xb8_b4_bc));
    let skull = [
        (0.0, -0.24),
        (0.07, -0.2),
        (0.12, -0.1),
        (0.165, 0.0),
        (0.16, 0.1),
        (0.09, 0.17),
    ];
    let nose = [
        vec3(0.0, 0.04, 0.14),
        vec3(0.0, 0.0, 0.27),
        vec3(0.0, -0.08, 0.31),
    ];
    let eye = ball(0.036, Colour::hex(GOLD)).glowing(0.9) + bead(0.016, ink).at(0.0, 0.0, 0.03);
    let brow = block(0.09, 0.02, 0.03, ink)
        .rolled(0.4)
        .at(0.005, 0.045, 0.015);
    let lock = |rank: u8| {
        let back = f32::from(rank) * -0.06;
        let bends = [
            vec3(0.14, 0.1, back),
            vec3(0.21, -0.08, back),
            vec3(0.18, -0.3, back - 0.04),
        ];
        bough(&bends, [0.035, 0.008], hair)
    };
    let grin = block(0.07, 0.022, 0.03, ink)
        .rolled(0.35)
        .at(0.033, -0.115, 0.1);
    lathe(10, &skull, skin)
        + bough(&nose, [0.04, 0.012], skin.shade(0.85))
        + bead(0.014, Colour::hex(BONE)).at(0.02, -0.122, 0.118)
        + ((eye + brow).at(0.068, 0.04, 0.13) + grin + (0..3).map(lock).sum()).paired()
}

pub fn tadpole() -> Shape {
    let hide = Colour::hex(INK).shade(3.0);
    let tail = lathe(4, &[(0.1, 0.0), (0.12, 0.2), (0.0, 0.6)], hide)
        .pitched(-FRAC_PI_2)
        .stretched(0.3, 1.0, 1.0);
    let eyes = bead(0.035, Colour::hex(RED))
        .glowing(1.0)
        .at(0.09, 0.07, 0.12)
        .paired();
    let fangs = bead(0.02, Colour::hex(BONE))
        .stretched(1.0, 2.2, 1.0)
        .at(0.04, -0.05, 0.18)
        .paired();
    ball(0.15, hide).stretched(1.0, 0.85, 1.25) + tail.at(0.0, 0.0, -0.1) + eyes + fangs
}

/// Curled into a ball.
pub(super) fn grub() -> Shape {
    let segment = |index: u8| {
        let (share, is_head) = (f32::from(index) / 6.0, index == 0);
        let colour = if is_head {
            Colour::hex(0xb0_60_30)
        } else {
            Colour::hex(BONE)
        };
        ball(0.115 - 0.04 * share, colour)
            .at(0.0, 0.13, 0.0)
            .pitched(share * 5.0)
    };
    (0..7).map(segment).sum::<Shape>().glowing(0.25)
}

/// A denizen, with its feet at the origin.
pub fn denizen(kind: DenizenKind) -> Shape {
    folk::person(kind).unwrap_or_else(beast)
}

fn beast() -> Shape {
    let fur = Colour::hex(0x58_44_3c);
    let leg = |z: f32| {
        block(0.16, 0.5, 0.18, fur.shade(0.7))
            .at(0.26, 0.25, z)
            .paired()
    };
    let tusk = crystal(0.32, Colour::hex(0xf4_ec_d8))
        .pitched(0.6)
        .at(0.16, 0.6, 0.98);
    let eye = ball(0.05, Colour::hex(0xff_40_20))
        .glowing(1.0)
        .at(0.15, 0.88, 0.95);
    let bristle = |rank: u8| {
        crystal(0.35, fur.shade(0.5))
            .pitched(-0.5)
            .at(0.0, 1.05, 0.4 - f32::from(rank) * 0.2)
    };
    ball(0.45, fur).stretched(1.0, 0.95, 1.6).at(0.0, 0.72, 0.0)
        + ball(0.3, fur).stretched(1.0, 1.0, 1.3).at(0.0, 0.74, 0.72)
        + leg(0.4)
        + leg(-0.4)
        + (tusk + eye).paired()
        + (0..5).map(bristle).sum()
}
