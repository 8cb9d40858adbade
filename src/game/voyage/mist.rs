//! The mist over what has not been sailed, drawn as an old chart's banks of cloud.

use std::f32::consts::{PI, TAU};

use bevy_egui::egui::{Color32, Pos2, Stroke, Vec2};
use tumbletide_base::seed::Seed;
use tumbletide_island::chart::SeaHex;

use crate::game::ui::{
    sea_map::SeaMap,
    theme::{FADED_INK, PAPER, STAINED_PAPER},
};

const PUFFS_TO_A_HEX: u8 = 3;
/// Radians a second.
const DRIFT_RATE: f32 = 0.5;

struct Puff {
    middle: Pos2,
    radius: f32,
    fill: Color32,
}

pub(super) fn draw(map: &SeaMap, hidden: &[SeaHex], seconds: f32) {
    let puffs: Vec<_> = hidden
        .iter()
        .flat_map(|&hex| puffs(map, hex, seconds))
        .collect();
    // All the outlines go first, so that only the bank's edge is left inked.
    for puff in &puffs {
        let ink = FADED_INK.lerp_to_gamma(STAINED_PAPER, 0.45);
        map.painter
            .circle_filled(puff.middle, puff.radius + 1.5, ink);
    }
    // Inside a bank of cloud, a disc on each hex fills the gaps between puffs.
    let is_inside = |hex: &&SeaHex| {
        hidden
            .iter()
            .filter(|other| other.distance(**hex) == 1)
            .count()
            >= 4
    };
    for &hex in hidden.iter().filter(is_inside) {
        (map.painter).circle_filled(
            map.point(hex),
            0.6 * map.pitch,
            PAPER.lerp_to_gamma(Color32::WHITE, 0.35),
        );
    }
    for puff in &puffs {
        map.painter
            .circle_filled(puff.middle, puff.radius, puff.fill);
    }
    for puff in puffs.iter().step_by(2) {
        let curl = |step: u8| {
            let along = f32::from(step) / 14.0;
            puff.middle
                + Vec2::angled(PI * (0.9 + 1.9 * along))
                    * puff.radius
                    * (0.62 - 0.45 * along * along)
        };
        (map.painter).line(
            (0..=14).map(curl).collect(),
            Stroke::new(1.2, STAINED_PAPER),
        );
    }
}

/// The puffs of cloud over one hex. Each drifts a little about its own place.
fn puffs(map: &SeaMap, hex: SeaHex, seconds: f32) -> impl Iterator<Item = Puff> {
    let mut stream = Seed::from(u64::from(hex.column) << 16 | u64::from(hex.row)).stream("mist");
    let first = stream.between(0.0, TAU);
    (0..PUFFS_TO_A_HEX).map(move |place| {
        let own = Vec2::angled(first + f32::from(place) * TAU / f32::from(PUFFS_TO_A_HEX));
        let drift = Vec2::angled(
            stream.between(0.0, TAU) + seconds * DRIFT_RATE * stream.between(-1.0, 1.0),
        );
        Puff {
            middle: map.point(hex) + (own * 0.23 + drift * 0.03) * map.pitch,
            radius: stream.between(0.36, 0.46) * map.pitch,
            fill: PAPER.lerp_to_gamma(Color32::WHITE, stream.between(0.4, 0.62)),
        }
    })
}
