//! Lines, fills and marks on the ground plane, drawn with egui over a 3D view or on a flat card.

use bevy::math::Vec2;
use bevy_egui::egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, vec2};
use tumbletide_base::Colour;
use tumbletide_island::{
    hexes::Sides,
    layout::{BREAKABLE_RADIUS, Footprint, Layout},
};

use super::orbit::Canvas;
use crate::game::{
    island::on_ground,
    ui::{
        icons::{self, Icon, fan},
        theme::{INK, PAPER},
    },
};

pub(super) const COLLIDER_INK: Color32 = Color32::from_rgb(255, 60, 200);
pub(super) const NAVIGATION_WASH: Color32 = Color32::from_rgba_premultiplied(70, 170, 205, 120);

pub(super) struct Plan<'a> {
    pub painter: &'a Painter,
    /// Maps metres on the ground to the screen.
    pub project: Box<dyn Fn(Vec2) -> Option<Pos2> + 'a>,
}

impl<'a> Plan<'a> {
    /// `floor` gives the height of the ground at a point.
    pub fn over(canvas: &'a Canvas, floor: impl Fn(Vec2) -> f32 + 'a) -> Self {
        Self {
            painter: &canvas.painter,
            project: Box::new(move |at| canvas.lens.project(on_ground(at).with_y(floor(at)))),
        }
    }

    /// The same plan in local coordinates, which `place` maps to the ground.
    pub fn within(&'a self, place: impl Fn(Vec2) -> Vec2 + 'a) -> Self {
        Self {
            painter: self.painter,
            project: Box::new(move |point| (self.project)(place(point))),
        }
    }

    pub fn shows(&self, point: Vec2) -> bool {
        (self.project)(point).is_some_and(|at| self.painter.clip_rect().expand(60.0).contains(at))
    }

    pub fn points(&self, points: impl IntoIterator<Item = Vec2>) -> Vec<Pos2> {
        points.into_iter().filter_map(&self.project).collect()
    }

    /// Draws a line with a dark edge, so that it shows on any ground.
    pub fn line(&self, points: impl IntoIterator<Item = Vec2>, width: f32, colour: Color32) {
        let points = self.points(points);
        self.painter
            .line(points.clone(), Stroke::new(width + 2.0, INK));
        self.painter.line(points, Stroke::new(width, colour));
    }

    pub fn outline(&self, points: impl IntoIterator<Item = Vec2>, stroke: impl Into<Stroke>) {
        self.painter
            .add(Shape::closed_line(self.points(points), stroke.into()));
    }

    pub fn fill(&self, points: impl IntoIterator<Item = Vec2>, colour: Color32) {
        self.painter.add(fan(&self.points(points), colour));
    }

    pub fn dot(&self, point: Vec2, radius: f32, colour: Color32) {
        if let Some(at) = (self.project)(point) {
            self.painter.circle(
                at,
                radius,
                colour,
                Stroke::new((radius / 4.0).min(1.5), INK),
            );
        }
    }

    pub fn icon(&self, icon: Icon, point: Vec2, radius: f32) {
        if let Some(at) = (self.project)(point) {
            icon.paint(self.painter, at, radius);
        }
    }

    pub fn tag(&self, point: Vec2, words: &str) {
        if let Some(at) = (self.project)(point) {
            let text =
                (self.painter).layout_no_wrap(words.to_owned(), FontId::proportional(11.0), INK);
            let frame = Rect::from_center_size(at, text.size());
            self.painter.rect_filled(frame.expand(2.0), 3, PAPER);
            self.painter.galley(frame.min, text, INK);
        }
    }

    pub fn number(&self, point: Vec2, number: u32) {
        if let Some(at) = (self.project)(point) {
            for (shift, ink) in [(1.0, INK), (0.0, Color32::WHITE)] {
                let (at, font) = (at + vec2(shift, shift), FontId::proportional(11.0));
                self.painter
                    .text(at, Align2::CENTER_CENTER, number, font, ink);
            }
        }
    }

    pub fn colliders(&self, solids: impl IntoIterator<Item = Footprint>) {
        for solid in solids {
            self.outline(solid.outline(6), (1.5, COLLIDER_INK));
        }
    }

    pub fn navigation(&self, layout: &Layout) {
        let mut wash = Mesh::default();
        for [low, high] in layout.navigation.strips() {
            let corners = [low, low.with_x(high.x), high, low.with_y(high.y)];
            wash.append(fan(&self.points(corners), NAVIGATION_WASH));
        }
        self.painter.add(wash);
    }
}

/// The corners of a hex around the origin.
pub(super) fn hexagon() -> impl Iterator<Item = Vec2> {
    Sides::ALL.iter().map(|side| side.corners()[0])
}

pub(super) fn breakable(at: Vec2) -> Footprint {
    Footprint::disc(at, BREAKABLE_RADIUS)
}

pub(super) fn ink(colour: Colour) -> Color32 {
    icons::colour(colour.srgb())
}
