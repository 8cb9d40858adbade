//! The five guardians. `hide` changes with each phase, so it covers much of each.

use bevy::math::{Vec3, vec3};
use tumbletide_base::Colour;

use super::parts::{eye, glaring_eye, on_four_legs};
use crate::{
    Joint, Rig, Shape,
    dyes::{
        BONE, CANVAS, DARK_WOOD, FLAME, GOLD, GREEN, INK, MASONRY, NAVY, RED, RUNE, SKIN, STEEL,
        STRAW,
    },
    primitives::{around, ball, bead, block, bough, crystal, dome, frond, lathe, rod},
};

/// A boar so old that a piece of temple has settled on his hump.
pub(super) fn old_tusker(hide: Colour) -> Rig {
    let (stone, moss) = (Colour::hex(MASONRY), Colour::hex(GREEN));
    let bulk = ball(0.62, hide.shade(0.8))
        .stretched(1.0, 0.9, 1.4)
        .at(0.0, 0.0, -0.15)
        + ball(0.72, hide).at(0.0, 0.2, 0.25);
    let ruin = dome(0.55, moss)
        .stretched(1.0, 0.5, 1.4)
        .at(0.0, 0.62, -0.05)
        + rod(
            vec3(0.22, 0.7, -0.3),
            vec3(0.28, 1.35, -0.38),
            [0.13, 0.12],
            stone,
        )
        + rod(
            vec3(-0.22, 0.7, -0.2),
            vec3(-0.3, 1.1, -0.25),
            [0.13, 0.12],
            stone,
        )
        + around(5, |_| {
            frond(0.6, 0.2, 0.3, 0.1, moss.shade(1.3)).two_sided()
        })
        .at(0.0, 0.88, 0.2);
    let tusk = |reach: f32, rise: f32| {
        let curve = [
            vec3(0.22, -0.15, 0.4),
            vec3(0.2 + 0.45 * reach, -0.1, 0.4 + 0.4 * reach),
            vec3(0.2 + 0.4 * reach, rise, 0.4 + 0.7 * reach),
        ];
        bough(&curve, [0.13, 0.01], Colour::hex(BONE))
    };
    let ear = rod(
        vec3(0.28, 0.22, 0.0),
        vec3(0.62, 0.5, -0.1),
        [0.17, 0.0],
        hide.shade(0.5),
    );
    let snout = rod(
        vec3(0.0, -0.08, 0.3),
        vec3(0.0, -0.12, 0.75),
        [0.28, 0.22],
        Colour::hex(SKIN).shade(0.6),
    );
    let head = ball(0.48, hide.shade(1.2)).at(0.0, 0.0, 0.15)
        + snout
        + (tusk(1.2, 0.55) + tusk(0.6, 0.3) + ear).paired();
    let body = Rig::default()
        .with(Joint::Trunk, Vec3::Y * 0.85, bulk + ruin, Shape::default())
        .with(
            Joint::Head,
            vec3(0.0, 0.75, 0.8),
            head,
            glaring_eye(0.09).at(0.24, 0.22, 0.48).paired(),
        );
    on_four_legs(body, hide, vec3(0.38, 0.48, 0.45))
}

/// A scorpion with three stings, and the headdress of a sphinx.
pub(super) fn sand_queen(hide: Colour) -> Rig {
    let gold = Colour::hex(GOLD);
    let plates = [0.3, -0.1, -0.5].map(|z| {
        ball(0.5 + 0.1 * z, hide)
            .stretched(1.1, 0.6, 0.8)
            .at(0.0, 0.0, z)
    });
    let sting = |lean: f32| {
        let curl = [
            Vec3::ZERO,
            vec3(0.0, 0.4, -0.4),
            vec3(0.0, 1.05, -0.35),
            vec3(0.0, 1.35, 0.15),
        ];
        let barb = crystal(0.45, Colour::hex(FLAME))
            .pitched(2.0)
            .at(0.0, 1.35, 0.15)
            .glowing(0.8);
        (bough(&curl, [0.19, 0.09], hide.shade(1.2)) + barb).rolled(lean)
    };
    let stripes = [(0.0, gold), (0.14, Colour::hex(NAVY)), (0.28, gold)]
        .map(|(y, dye)| block(0.95 - y, 0.14, 0.2, dye).at(0.0, y, -0.12));
    let head = ball(0.3, hide.shade(1.3)).at(0.0, 0.1, 0.08) + stripes.into_iter().sum();
    let pincer = rod(Vec3::ZERO, vec3(0.4, 0.05, 0.35), [0.12, 0.1], hide)
        + ball(0.26, gold)
            .stretched(1.0, 0.7, 1.3)
            .at(0.42, 0.05, 0.55)
        + rod(
            vec3(0.5, 0.05, 0.7),
            vec3(0.38, 0.05, 1.15),
            [0.13, 0.0],
            hide,
        )
        + rod(
            vec3(0.3, 0.05, 0.7),
            vec3(0.24, 0.05, 1.05),
            [0.1, 0.0],
            hide,
        );
    let legs = [-0.35, 0.0, 0.35].map(|z| {
        bough(
            &[
                vec3(0.0, 0.0, z),
                vec3(0.5, 0.3, 1.3 * z),
                vec3(0.8, -0.5, 1.6 * z),
            ],
            [0.08, 0.03],
            hide.shade(0.5),
        )
    });
    Rig::default()
        .with(
            Joint::Trunk,
            Vec3::Y * 0.55,
            plates.into_iter().sum(),
            Shape::default(),
        )
        .with(
            Joint::Head,
            vec3(0.0, 0.8, 0.6),
            head,
            glaring_eye(0.07).at(0.12, 0.17, 0.33).paired(),
        )
        .with(
            Joint::Tail,
            vec3(0.0, 0.6, -0.7),
            [-0.65, 0.0, 0.65].map(sting).into_iter().sum(),
            Shape::default(),
        )
        .with_pair([Joint::Claw; 2], vec3(0.38, 0.5, 0.5), pincer)
        .with_pair(
            [Joint::Legs(1.0), Joint::Legs(-1.0)],
            vec3(0.4, 0.5, -0.1),
            legs.into_iter().sum(),
        )
}

/// A crocodile in a shawl and spectacles, who carries a hut.
pub(super) fn grandmother(hide: Colour) -> Rig {
    let jaw = |bite: f32| {
        let teeth = [0.4, 0.6, 0.8, 1.0].map(|z| {
            rod(
                vec3(0.22, 0.0, z),
                vec3(0.22, 0.2 * bite, z),
                [0.05, 0.0],
                Colour::hex(BONE),
            )
        });
        block(0.52, 0.16, 1.1, hide.shade(1.2)).at(0.0, 0.0, 0.55)
            + teeth.into_iter().sum::<Shape>().paired()
    };
    let lens = lathe(8, &[(0.19, 0.0), (0.19, 0.04)], Colour::hex(GOLD))
        .pitched(1.2)
        .at(0.2, 0.26, 0.14)
        + eye(0.12).at(0.2, 0.28, 0.2);
    let shawl = dome(0.64, Colour::hex(RED).mix(Colour::hex(CANVAS), 0.25))
        .stretched(1.1, 0.6, 0.7)
        .at(0.0, 0.1, 0.45);
    let hut = block(0.55, 0.45, 0.55, Colour::hex(DARK_WOOD)).at(0.0, 0.55, -0.35)
        + lathe(4, &[(0.6, 0.0), (0.0, 0.45)], Colour::hex(STRAW))
            .yawed(0.785)
            .at(0.0, 0.77, -0.35);
    let window = block(0.2, 0.2, 0.6, Colour::hex(FLAME))
        .at(0.0, 0.58, -0.35)
        .glowing(1.0);
    let spikes = [0.2, 0.55, 0.9]
        .map(|z| crystal(0.4 - 0.2 * z, hide.shade(0.5)).at(0.0, 0.2 - 0.2 * z, -z));
    let tail = bough(
        &[Vec3::ZERO, vec3(0.0, -0.05, -0.7), vec3(0.2, -0.15, -1.4)],
        [0.38, 0.04],
        hide,
    ) + spikes.into_iter().sum();
    let body = Rig::default()
        .with(
            Joint::Trunk,
            Vec3::Y * 0.5,
            ball(0.6, hide).stretched(1.15, 0.65, 1.65) + shawl + hut,
            window,
        )
        .with(
            Joint::Trunk,
            vec3(0.0, 0.3, 0.8),
            jaw(1.0),
            Shape::default(),
        )
        .with(
            Joint::Claw,
            vec3(0.0, 0.58, 0.8),
            jaw(-1.0) + ball(0.2, Colour::hex(STEEL)).at(0.0, 0.3, -0.1),
            lens.paired(),
        )
        .with(Joint::Tail, vec3(0.0, 0.45, -0.8), tail, Shape::default());
    on_four_legs(body, hide, vec3(0.62, 0.3, 0.5))
}

/// A walrus who sits upright in an ermine collar, with a glacier down his back.
pub(super) fn ice_king(hide: Colour) -> Rig {
    let (ice, fur) = (
        Colour::hex(RUNE).mix(Colour::hex(CANVAS), 0.5),
        Colour::hex(CANVAS),
    );
    let bulk =
        ball(0.85, hide).stretched(1.05, 0.8, 1.2) + ball(0.66, hide.shade(1.1)).at(0.0, 0.55, 0.3);
    let collar = around(9, |place| {
        ball(0.2, fur).at(0.52, 0.0, 0.0)
            + bead(0.05 * f32::from(place % 2 == 0), Colour::hex(INK)).at(0.66, 0.12, 0.0)
    });
    let berg = [(0.0, 1.3), (0.4, 0.95), (-0.4, 1.0)].map(|(x, height)| {
        crystal(height, ice)
            .pitched(-0.55)
            .rolled(-x)
            .at(x, 0.4, -0.45)
    });
    let tusk = rod(
        vec3(0.2, -0.15, 0.45),
        vec3(0.28, -1.15, 0.8),
        [0.13, 0.01],
        ice,
    );
    let muzzle = ball(0.24, fur).at(0.17, -0.08, 0.38);
    let sceptre = rod(
        vec3(0.4, -0.6, 0.3),
        vec3(0.5, 0.8, 0.3),
        [0.06, 0.06],
        Colour::hex(GOLD),
    ) + crystal(0.6, ice).stretched(1.8, 1.0, 1.8).at(0.5, 0.7, 0.3);
    let flipper = block(0.75, 0.14, 0.42, hide.shade(0.55)).at(0.3, 0.0, 0.0);
    Rig::default()
        .with(
            Joint::Trunk,
            vec3(0.0, 0.68, -0.1),
            bulk + collar.at(0.0, 0.95, 0.35) + berg.into_iter().sum::<Shape>().glowing(0.3),
            Shape::default(),
        )
        .with(
            Joint::Head,
            vec3(0.0, 1.9, 0.4),
            ball(0.42, hide.shade(1.2)) + (muzzle + tusk).paired(),
            glaring_eye(0.08).at(0.2, 0.22, 0.32).paired(),
        )
        .with(
            Joint::Claw,
            vec3(0.55, 1.1, 0.3),
            flipper.clone().scaled(0.7) + sceptre,
            Shape::default(),
        )
        .with(
            Joint::Tail,
            vec3(0.0, 0.15, -1.05),
            flipper.clone().yawed(0.9).paired(),
            Shape::default(),
        )
        .with_pair(
            [Joint::Legs(1.0), Joint::Legs(-1.0)],
            vec3(0.65, 0.12, 0.45),
            flipper,
        )
}

/// A great squid with one eye, and the storm circling her.
pub(super) fn tide_mother(hide: Colour) -> Rig {
    let arm = bough(
        &[
            vec3(0.3, 0.5, 0.0),
            vec3(0.8, 0.15, 0.1),
            vec3(1.25, 0.2, -0.15),
            vec3(1.4, 0.6, -0.25),
        ],
        [0.22, 0.03],
        hide.shade(0.7),
    );
    let mantle = lathe(
        8,
        &[
            (0.35, 0.0),
            (0.68, 0.35),
            (0.62, 0.85),
            (0.3, 1.35),
            (0.0, 1.6),
        ],
        hide,
    );
    let spots = around(6, |_| bead(0.09, Colour::hex(CANVAS)).at(0.56, 0.92, 0.0)).glowing(1.0);
    let lash = bough(
        &[
            Vec3::ZERO,
            vec3(0.4, 0.1, 0.5),
            vec3(0.35, 0.6, 0.95),
            vec3(0.1, 0.8, 1.1),
        ],
        [0.17, 0.07],
        hide.shade(1.2),
    ) + ball(0.17, hide.shade(1.4))
        .stretched(1.0, 0.6, 1.7)
        .at(0.1, 0.8, 1.2);
    let sparks = around(5, |_| {
        crystal(0.45, Colour::hex(RUNE))
            .rolled(1.2)
            .at(1.3, 0.0, 0.0)
    })
    .glowing(1.0);
    Rig::default()
        .with(
            Joint::Tail,
            Vec3::ZERO,
            around(7, |_| arm.clone()),
            Shape::default(),
        )
        .with(
            Joint::Head,
            Vec3::Y * 0.55,
            mantle,
            spots + eye(0.32).at(0.0, 0.5, 0.48),
        )
        .with(Joint::Orbit, Vec3::Y * 1.4, Shape::default(), sparks)
        .with_pair([Joint::Claw; 2], vec3(0.4, 0.55, 0.3), lash)
}
