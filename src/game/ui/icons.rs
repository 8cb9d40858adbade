//! The small pictures of the HUD and the map.

use bevy_egui::egui::{Color32, Mesh, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};
use tumbletide_art::{Emblem, dyes};
use tumbletide_island::KeyId;

use super::theme::{FADED_INK, INK, PAPER, RED_INK, SEA_INK, STAINED_PAPER};

#[derive(Clone, Copy)]
pub(crate) enum Icon {
    /// How full it is, from 0 to 1.
    Heart(f32),
    Key(KeyId),
    Door(KeyId),
    Tablet {
        is_held: bool,
    },
    Coin,
    Crew,
    Boat,
    Landmark,
    Hunter,
    /// A guardian.
    Crown,
    /// The X that marks a treasure or another find.
    Cross,
    /// Holds the direction that the player faces, with y up.
    Player(bevy::math::Vec2),
    Bell,
    /// These two hold the direction that they lead in, with y up.
    Ledge(bevy::math::Vec2),
    Shortcut(bevy::math::Vec2),
    /// A way to a room that has not been seen.
    Unexplored,
    Tick {
        is_done: bool,
    },
}

impl Icon {
    /// Shows hearts in rows of ten, and returns the width of the widest row.
    pub fn hearts(ui: &mut Ui, left: f32, most: f32) -> f32 {
        let hearts: Vec<_> = (0..most as u32)
            .map(|heart| Self::Heart((left - heart as f32).clamp(0.0, 1.0)))
            .collect();
        let rows = hearts
            .chunks(10)
            .map(|row| ui.horizontal(|ui| row.iter().for_each(|heart| heart.show(ui))));
        rows.map(|row| row.response.rect.width())
            .fold(0.0, f32::max)
    }

    pub fn show(self, ui: &mut Ui) {
        let (space, _) = ui.allocate_exact_size(Vec2::splat(24.0), Sense::hover());
        self.paint(ui.painter(), space.center(), 12.0);
    }

    pub fn paint(self, painter: &Painter, centre: Pos2, radius: f32) {
        let pen = Pen {
            painter,
            centre,
            radius,
        };
        match self {
            Self::Heart(fullness) => {
                pen.figure(&Emblem::heart_outline(), STAINED_PAPER);
                let filled = Rect::from_min_size(
                    centre - Vec2::splat(radius),
                    vec2(2.0 * radius * fullness, 2.0 * radius),
                );
                Pen {
                    painter: &painter.with_clip_rect(filled),
                    ..pen
                }
                .figure(&Emblem::heart_outline(), colour(dyes::RED));
            }
            Self::Tick { is_done } => pen.tick_box(is_done),
            Self::Key(key) => pen.figure(&Emblem::of(key).outline(), colour(Emblem::of(key).srgb)),
            Self::Door(key) => {
                painter.rect_filled(
                    Rect::from_center_size(centre, Vec2::splat(2.1 * radius)),
                    2,
                    INK,
                );
                Self::Key(key).paint(painter, centre, radius * 0.9);
            }
            Self::Tablet { is_held } => {
                let slab = [
                    (0.65, -0.9),
                    (0.65, 0.5),
                    (0.35, 0.9),
                    (-0.35, 0.9),
                    (-0.65, 0.5),
                    (-0.65, -0.9),
                ];
                pen.polygon(
                    &slab,
                    if is_held {
                        colour(dyes::RUNE)
                    } else {
                        STAINED_PAPER
                    },
                );
                for height in [0.3, -0.1, -0.5].into_iter().filter(|_| is_held) {
                    painter.line_segment(
                        [pen.point(-0.35, height), pen.point(0.35, height)],
                        Stroke::new(1.2, INK),
                    );
                }
            }
            Self::Coin => {
                painter.circle(
                    centre,
                    0.75 * radius,
                    colour(dyes::GOLD),
                    Stroke::new(1.5, INK),
                );
                painter.circle_stroke(centre, 0.4 * radius, Stroke::new(1.0, colour(dyes::WOOD)));
            }
            Self::Crew => {
                pen.polygon(
                    &[(0.75, -0.85), (0.5, 0.05), (-0.5, 0.05), (-0.75, -0.85)],
                    colour(dyes::TEAL),
                );
                painter.circle(
                    pen.point(0.0, 0.4),
                    0.45 * radius,
                    colour(dyes::SKIN),
                    Stroke::new(1.5, INK),
                );
            }
            Self::Boat => {
                pen.polygon(&[(0.7, -0.2), (-0.1, 1.1), (-0.5, -0.2)], PAPER);
                pen.polygon(
                    &[(0.6, -0.85), (1.0, -0.3), (-1.0, -0.3), (-0.7, -0.85)],
                    colour(dyes::WOOD),
                );
            }
            Self::Landmark => pen.polygon(
                &[
                    (0.6, -0.8),
                    (0.6, 0.2),
                    (0.0, 0.9),
                    (-0.6, 0.2),
                    (-0.6, -0.8),
                ],
                colour(dyes::MASONRY),
            ),
            Self::Crown => pen.crown(),
            Self::Bell => pen.bell(),
            Self::Ledge(ahead) => pen.one_way(ahead, PAPER),
            Self::Shortcut(ahead) => pen.one_way(ahead, colour(dyes::WOOD)),
            Self::Cross => pen.cross(),
            Self::Player(ahead) => pen.arrow(ahead),
            Self::Unexplored => _ = painter.circle_filled(centre, 0.3 * radius, RED_INK),
            Self::Hunter => pen.face(),
        }
    }
}

/// Draws in a unit square around a centre, with y up.
#[derive(Clone, Copy)]
pub(crate) struct Pen<'a> {
    pub painter: &'a Painter,
    pub centre: Pos2,
    pub radius: f32,
}

impl Pen<'_> {
    fn arrow(self, ahead: bevy::math::Vec2) {
        let arrow = [(1.0, 0.0), (-0.7, 0.7), (-0.35, 0.0), (-0.7, -0.7)];
        self.figure(&arrow.map(|corner| ahead.rotate(corner.into())), SEA_INK);
    }

    fn bell(self) {
        let outline = [
            (0.8, -0.65),
            (0.45, -0.2),
            (0.35, 0.5),
            (0.0, 0.8),
            (-0.35, 0.5),
            (-0.45, -0.2),
            (-0.8, -0.65),
        ];
        self.polygon(&outline, colour(dyes::BRASS));
    }

    /// A shut one has a bar behind its point.
    fn one_way(self, ahead: bevy::math::Vec2, fill: Color32) {
        let turned = |corners: &[(f32, f32)]| {
            corners
                .iter()
                .map(|&it| ahead.rotate(it.into()))
                .collect::<Vec<_>>()
        };
        self.figure(
            &turned(&[(0.9, 0.0), (-0.45, 0.65), (-0.1, 0.0), (-0.45, -0.65)]),
            fill,
        );
        if fill != PAPER {
            self.figure(
                &turned(&[(-0.4, 0.8), (-0.7, 0.8), (-0.7, -0.8), (-0.4, -0.8)]),
                INK,
            );
        }
    }

    fn face(self) {
        (self.painter).circle(
            self.centre,
            0.8 * self.radius,
            RED_INK,
            Stroke::new(1.5, INK),
        );
        for side in [-0.3, 0.3] {
            (self.painter).circle_filled(self.point(side, 0.1), 0.17 * self.radius, PAPER);
        }
    }

    fn crown(self) {
        let points = [
            (0.75, -0.7),
            (1.0, 0.6),
            (0.4, 0.05),
            (0.0, 0.85),
            (-0.4, 0.05),
            (-1.0, 0.6),
            (-0.75, -0.7),
        ];
        self.polygon(&points, colour(dyes::GOLD));
    }

    fn cross(self) {
        for lean in [0.6, -0.6] {
            let ends = [self.point(lean, 0.6), self.point(-lean, -0.6)];
            self.painter.line_segment(ends, Stroke::new(2.5, RED_INK));
        }
    }

    fn tick_box(self, is_done: bool) {
        self.polygon(
            &[(0.6, -0.6), (0.6, 0.6), (-0.6, 0.6), (-0.6, -0.6)],
            STAINED_PAPER,
        );
        if is_done {
            let tick = [(-0.45, 0.1), (-0.05, -0.4), (0.85, 0.85)].map(|(x, y)| self.point(x, y));
            self.painter.line(tick.into(), Stroke::new(3.0, RED_INK));
        }
    }

    pub fn point(self, x: f32, y: f32) -> Pos2 {
        self.centre + vec2(x, -y) * self.radius
    }

    pub fn polygon(self, corners: &[(f32, f32)], fill: Color32) {
        self.figure(
            &corners
                .iter()
                .map(|&corner| corner.into())
                .collect::<Vec<_>>(),
            fill,
        );
    }

    pub fn figure(self, outline: &[bevy::math::Vec2], fill: Color32) {
        let points: Vec<_> = outline
            .iter()
            .map(|corner| self.point(corner.x, corner.y))
            .collect();
        self.painter.add(fan(&points, fill));
        self.painter
            .add(Shape::closed_line(points, Stroke::new(1.5, INK)));
    }
}

/// Fills a polygon with a fan of triangles from the mean of its corners. egui's own fill takes only
/// convex shapes, and its soft edge shows as a seam where two shapes meet.
pub(crate) fn fan(corners: &[Pos2], fill: Color32) -> Mesh {
    let sum = corners
        .iter()
        .fold(Pos2::ZERO, |sum, corner| sum + corner.to_vec2());
    let mut fan = Mesh::default();
    fan.colored_vertex(sum / corners.len() as f32, fill);
    for (index, &corner) in (1..).zip(corners) {
        fan.colored_vertex(corner, fill);
        fan.add_triangle(0, index, index % corners.len() as u32 + 1);
    }
    fan
}

pub(crate) fn colour(srgb: u32) -> Color32 {
    let [_, red, green, blue] = srgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// A rose of four long points and four short.
pub(crate) fn compass(painter: &Painter, centre: Pos2, radius: f32) {
    painter.circle_stroke(centre, radius * 0.62, Stroke::new(1.0, FADED_INK));
    for eighth in [1_u8, 3, 5, 7, 0, 2, 4, 6] {
        let way = Vec2::angled(f32::from(eighth) * std::f32::consts::FRAC_PI_4).rot90();
        let tip = centre + way * radius * if eighth % 2 == 0 { 1.0 } else { 0.6 };
        for (side, fill) in [
            (1.0, if eighth == 0 { RED_INK } else { INK }),
            (-1.0, PAPER),
        ] {
            let shoulder = centre + (way + way.rot90() * side) * radius * 0.16;
            painter.add(Shape::convex_polygon(
                vec![centre, shoulder, tip],
                fill,
                Stroke::NONE,
            ));
            painter.line_segment([shoulder, tip], Stroke::new(1.0, INK));
        }
    }
}
