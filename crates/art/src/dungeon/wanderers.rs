//! The wanderers. Each model is centred on the origin, and is no wider than a hall.

use std::f32::consts::FRAC_PI_2;

use bevy::math::{Vec3, vec3};
use tumbletide_base::Colour;
use tumbletide_dungeon::plan::WandererKind;

use super::{Grain, ornaments::hoop};
use crate::{
    Shape,
    dyes::{BRASS, DANGER, DARK_WOOD, GOLD, IRON, MASONRY, RED, RUNE, STEEL},
    primitives::{around, ball, bead, block, bough, crystal, lathe, rod},
};

pub fn wanderer(kind: WandererKind) -> Shape {
    let wheels = || {
        let wheel =
            (hoop(0.3, 0.05, 10) + block(0.56, 0.04, 0.06, Colour::hex(BRASS))).rolled(FRAC_PI_2);
        [-0.55, 0.55]
            .map(|z| wheel.clone().at(0.85, -1.1, z).paired())
            .into_iter()
            .sum::<Shape>()
    };
    match kind {
        WandererKind::Grinder => {
            let tooth = |_| {
                crystal(0.5, Colour::hex(STEEL))
                    .pitched(FRAC_PI_2)
                    .at(0.0, 0.0, 0.8)
            };
            let ring = || hoop(0.85, 0.09, 14) + around(10, tooth);
            let rings = ring() + ring().pitched(FRAC_PI_2) + ring().rolled(FRAC_PI_2);
            rings.grained(Grain::Metal).glowing(0.2) + ball(0.55, Colour::hex(DANGER)).glowing(1.0)
        }
        WandererKind::Fountain => {
            let profile = [
                (0.0, -1.15),
                (0.7, -1.1),
                (0.95, -0.6),
                (0.8, -0.6),
                (0.15, -0.7),
                (0.12, 0.2),
            ];
            let bends = [
                vec3(0.0, 0.2, 0.0),
                vec3(0.2, 0.8, 0.0),
                vec3(0.5, 0.6, 0.0),
                vec3(0.68, -0.6, 0.0),
            ];
            let water = Colour::hex(0x70_d8_ff);
            let jets = around(6, |_| bough(&bends, [0.04, 0.02], water))
                + lathe(10, &[(0.8, -0.66), (0.8, -0.62)], water);
            lathe(10, &profile, Colour::hex(MASONRY)).glowing(0.2) + jets.glowing(0.9) + wheels()
        }
        WandererKind::Cage => {
            let bends = [
                vec3(1.0, -1.15, 0.0),
                vec3(1.0, 0.8, 0.0),
                vec3(0.1, 1.3, 0.0),
            ];
            let bars = around(12, |_| {
                bough(&bends, [0.03; 2], Colour::hex(IRON).shade(1.8))
            });
            let floor = lathe(
                12,
                &[(0.0, -1.25), (1.05, -1.22), (1.05, -1.12)],
                Colour::hex(IRON),
            );
            (bars + floor + hoop(1.0, 0.04, 12).at(0.0, 0.8, 0.0))
                .grained(Grain::Metal)
                .glowing(0.2)
                + bead(0.14, Colour::hex(DANGER))
                    .glowing(1.0)
                    .at(0.0, 1.25, 0.0)
        }
        WandererKind::Tram => {
            let side = |_| {
                block(1.6, 0.6, 0.06, Colour::hex(RED)).at(0.0, -0.8, 0.8)
                    + rod(
                        vec3(0.8, -1.1, 0.8),
                        vec3(0.8, 1.1, 0.8),
                        [0.035; 2],
                        Colour::hex(BRASS),
                    )
            };
            let deck = block(1.6, 0.1, 1.6, Colour::hex(DARK_WOOD)).at(0.0, -1.15, 0.0);
            let roof = block(1.8, 0.08, 1.8, Colour::hex(RED)).at(0.0, 1.12, 0.0);
            (around(4, side) + deck + roof).glowing(0.25)
                + wheels()
                + bead(0.1, Colour::hex(GOLD)).glowing(1.0).at(0.0, 1.0, 0.0)
        }
        WandererKind::Lamp => {
            let rings = hoop(0.6, 0.03, 14) + hoop(0.7, 0.03, 14).pitched(FRAC_PI_2);
            let mote = |_| bead(0.05, Colour::hex(RUNE)).moved(Vec3::X * 0.95);
            rings.glowing(0.4) + (ball(0.36, Colour::hex(RUNE)) + around(7, mote)).glowing(1.0)
        }
    }
}
