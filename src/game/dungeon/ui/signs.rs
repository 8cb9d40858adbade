//! The faces' emblems, as the interface draws them.

use bevy_egui::egui::{self, Mesh, Painter, Pos2, Sense, Stroke, Ui};
use tumbletide_art::dungeon::signs::{SIGN_GROUND, dye, sign};
use tumbletide_dungeon::Face;

use crate::game::ui::icons::colour;

pub(super) fn paint(painter: &Painter, face: Face, centre: Pos2, radius: f32) {
    let (ink, mut mesh) = (colour(dye(face)), Mesh::default());
    painter.circle(centre, radius, colour(SIGN_GROUND), Stroke::new(1.5, ink));
    for corner in sign(face).into_iter().flatten() {
        mesh.indices.push(mesh.vertices.len() as u32);
        mesh.colored_vertex(
            centre + egui::vec2(corner.x, -corner.y) * radius * 0.82,
            ink,
        );
    }
    painter.add(mesh);
}

pub(super) const POINTS: f32 = 26.0;

pub(super) fn show(ui: &mut Ui, face: Face) {
    let (space, _) = ui.allocate_exact_size(egui::Vec2::splat(POINTS), Sense::hover());
    paint(ui.painter(), face, space.center(), 11.5);
}
