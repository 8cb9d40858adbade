//! The mist over what has not been sailed.

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Mesh, Pos2, Vec2, vec2};

use crate::{
    chart::SeaHex,
    seed::Seed,
    view::ui::{sea_map::SeaMap, theme::PAPER},
};

const RIM_CORNERS: u32 = 14;
const PUFFS_TO_A_HEX: usize = 3;
/// Radians a second.
const DRIFT_RATE: f32 = 0.35;

/// Soft puffs, which wander a little. A shadow goes under each.
pub(super) fn draw(map: &SeaMap, hidden: &[SeaHex], seconds: f32) {
    let (mut shadows, mut puffs) = (Mesh::default(), Mesh::default());
    for &hex in hidden {
        let mut stream =
            Seed::from(u64::from(hex.column) << 16 | u64::from(hex.row)).stream("mist");
        for _ in 0..PUFFS_TO_A_HEX {
            let drift = Vec2::angled(
                stream.between(0.0, TAU) + seconds * DRIFT_RATE * stream.between(-1.0, 1.0),
            );
            let middle = map.point(hex) + drift * vec2(0.28, 0.2) * map.pitch;
            let radius = stream.between(0.5, 0.72) * map.pitch;
            let white = PAPER.lerp_to_gamma(Color32::WHITE, stream.between(0.1, 0.75));
            puff(
                &mut shadows,
                middle + vec2(0.0, 0.1 * map.pitch),
                radius,
                Color32::from_rgba_unmultiplied(70, 80, 100, 36),
            );
            puff(&mut puffs, middle, radius, white.gamma_multiply(0.62));
        }
    }
    map.painter.add(shadows);
    map.painter.add(puffs);
}

/// Solid to half its radius, and fading beyond.
fn puff(mesh: &mut Mesh, middle: Pos2, radius: f32, colour: Color32) {
    let centre = mesh.vertices.len() as u32;
    mesh.colored_vertex(middle, colour);
    for corner in 0..RIM_CORNERS {
        let out =
            Vec2::angled(corner as f32 * TAU / RIM_CORNERS as f32) * vec2(radius, 0.8 * radius);
        mesh.colored_vertex(middle + out / 2.0, colour);
        mesh.colored_vertex(middle + out, Color32::TRANSPARENT);
        let [inner, next] =
            [corner, (corner + 1) % RIM_CORNERS].map(|corner| centre + 1 + 2 * corner);
        mesh.add_triangle(centre, inner, next);
        mesh.add_triangle(inner, inner + 1, next + 1);
        mesh.add_triangle(inner, next + 1, next);
    }
}
