//! A thumbnail of an island: its land, its ways, its critical path and its doors.

use bevy::math::{Rect, Vec2};
use bevy_egui::egui::{self, Color32, Mesh, Pos2, Response, Ui, emath::TSTransform};
use tumbletide_art::{
    Emblem,
    preview_mesh::{runs, strip},
};
use tumbletide_island::{Island, hexes::centre};

use crate::{
    game::ui::{
        icons::{colour, fan},
        theme::{INK, RED_INK},
    },
    studio::{
        plan::{hexagon, ink},
        widgets::card,
    },
};

/// On a larger island, single rooms would be too small to see.
const MOST_ROOMS_IN_DETAIL: usize = 150;
const MOST_PATH_STRETCHES: usize = 60;

#[derive(Clone, Default)]
pub(in crate::studio) struct Thumbnail {
    /// The mesh's coordinates are in metres.
    mesh: Mesh,
    bounds: Rect,
    sea: Color32,
}

impl Thumbnail {
    pub fn of(island: &Island) -> Self {
        let palette = &island.content.habitat_of(&island.inputs).palette;
        let (hexes, land) = (
            || island.rooms.iter().map(|room| room.hex),
            ink(palette.ground.mix(palette.sand, 0.35)),
        );
        let bounds = hexes()
            .fold(Rect::default(), |bounds, hex| {
                bounds.union_point(centre(hex))
            })
            .inflate(16.0);
        let mut thumbnail = Self {
            mesh: Mesh::default(),
            bounds,
            sea: ink(palette.deep),
        };
        let width = (bounds.size().max_element() / 60.0).max(2.4);
        if island.rooms.len() > MOST_ROOMS_IN_DETAIL {
            for ([first, last], ()) in runs(hexes().map(|hex| (hex, ()))) {
                thumbnail.fill(strip(first, last), land);
            }
        } else {
            for hex in hexes() {
                thumbnail.fill(hexagon().map(|corner| centre(hex) + corner), land);
            }
            for room in &island.rooms {
                for next in room
                    .neighbours()
                    .filter(|next| next.to_array() > room.hex.to_array())
                {
                    thumbnail.line(
                        [room.hex, next].map(centre),
                        width * 0.7,
                        INK.lerp_to_gamma(land, 0.35),
                    );
                }
            }
        }
        let stride = island
            .critical_path
            .len()
            .div_ceil(MOST_PATH_STRETCHES)
            .max(1);
        let bends: Vec<_> = island
            .critical_path
            .iter()
            .step_by(stride)
            .map(|&hex| centre(hex))
            .collect();
        for pair in bends.windows(2) {
            thumbnail.line([pair[0], pair[1]], width * 1.5, RED_INK);
        }
        for door in island
            .doors
            .iter()
            .filter(|_| island.rooms.len() <= MOST_ROOMS_IN_DETAIL)
        {
            let at = centre(door.between[0]).midpoint(centre(door.between[1]));
            for (scale, dye) in [(0.17, INK), (0.12, colour(Emblem::of(door.key).srgb))] {
                thumbnail.fill(hexagon().map(|corner| at + corner * scale * width), dye);
            }
        }
        thumbnail
    }

    /// Shows the thumbnail as a button. `name` is what a screen reader calls it.
    pub fn card(&self, ui: &mut Ui, size: egui::Vec2, is_current: bool, name: &str) -> Response {
        card(ui, size, is_current, name, |painter, frame| {
            let mut mesh = self.mesh.clone();
            let scale = (Vec2::new(frame.width(), frame.height())
                / self.bounds.size().max(Vec2::ONE))
            .min_element();
            let middle = egui::Vec2::from(self.bounds.center().to_array());
            mesh.transform(TSTransform::new(
                frame.center().to_vec2() - middle * scale,
                scale,
            ));
            painter.rect_filled(frame, 3, self.sea);
            painter.add(mesh);
        })
    }

    fn line(&mut self, [from, to]: [Vec2; 2], width: f32, dye: Color32) {
        let along = (to - from).normalize_or_zero() * width / 2.0;
        let (from, to, across) = (from - along / 2.0, to + along / 2.0, along.perp());
        self.fill(
            [from - across, to - across, to + across, from + across],
            dye,
        );
    }

    fn fill(&mut self, corners: impl IntoIterator<Item = Vec2>, dye: Color32) {
        let corners: Vec<_> = corners
            .into_iter()
            .map(|corner| Pos2::from(corner.to_array()))
            .collect();
        self.mesh.append(fan(&corners, dye));
    }
}
