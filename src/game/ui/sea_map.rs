//! Draws a sea chart's hexes, islands and lanes, for the voyage and for the studio.

use std::{f32::consts::TAU, sync::Arc};

use bevy_egui::egui::{
    Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2,
};
use tumbletide_base::{Colour, files::shortened};
use tumbletide_island::{
    Content, Difficulty, Zone,
    chart::{Harbour, Isle, Lane, Patch, SeaHex, Size, Trait},
};

use super::{
    icons::{Pen, fan},
    theme::{FADED_INK, INK, PAPER, RED_INK, SEA_INK},
};

/// Thresholds for `SeaMap::pitch`. Below `COAST_POINTS` an island is a dot, and above `NAME_POINTS`
/// it has a name.
pub(crate) const COAST_POINTS: f32 = 16.0;
pub(crate) const NAME_POINTS: f32 = 48.0;
/// From the middle of a hex to a corner, where neighbours are 1 apart.
const CORNER: f32 = 0.577;
const COAST_CORNERS: u8 = 18;

pub(crate) struct SeaMap<'a> {
    pub painter: Painter,
    pub content: &'a Content,
    /// The screen position of the middle of the first hex, `0101`.
    pub origin: Pos2,
    /// Points between the middles of neighbours.
    pub pitch: f32,
}

impl<'a> SeaMap<'a> {
    /// The whole chart, as large as the frame allows.
    pub fn fitted(painter: Painter, content: &'a Content, size: Size, frame: Rect) -> Self {
        let span = vec2(
            SeaHex::new(size.columns(), 1).middle().x,
            f32::from(size.rows()) - 0.5,
        );
        let pitch = (frame.size() / (span + vec2(2.0 * CORNER, 1.0)))
            .min_elem()
            .max(0.1);
        Self {
            painter,
            content,
            origin: frame.center() - span * pitch / 2.0,
            pitch,
        }
    }

    pub fn point(&self, hex: SeaHex) -> Pos2 {
        self.origin + Vec2::from(hex.middle().to_array()) * self.pitch
    }

    pub fn hex_at(&self, point: Pos2, size: Size) -> Option<SeaHex> {
        let [x, y] = ((point - self.origin) / self.pitch).into();
        size.hex_at([x, y].into())
    }

    /// The patch of hexes that may show inside the painter's clip rectangle.
    pub fn visible(&self, size: Size) -> Patch {
        let pitches = vec2(SeaHex::new(2, 1).middle().x, 1.0) * self.pitch;
        let corner = |point: Pos2| {
            let at = (point - self.origin) / pitches + Vec2::splat(1.0);
            SeaHex::new(
                (at.x as u16).clamp(1, size.columns()),
                (at.y as u16).clamp(1, size.rows()),
            )
        };
        let clip = self.painter.clip_rect();
        Patch::between(corner(clip.min), corner(clip.max)).grown(1, size)
    }

    pub fn corners(&self, hex: SeaHex) -> Vec<Pos2> {
        let corner = |sixth: u8| {
            self.point(hex) + Vec2::angled(f32::from(sixth) * TAU / 6.0) * CORNER * self.pitch
        };
        (0..6).map(corner).collect()
    }

    pub fn outline(&self, hex: SeaHex, stroke: Stroke) {
        self.painter
            .add(Shape::closed_line(self.corners(hex), stroke));
    }

    /// The pale colour of a zone's sea.
    pub fn water(&self, zone: Zone) -> Color32 {
        let palette = self.content.habitat(zone).palette;
        PAPER
            .lerp_to_gamma(ink_of(palette.shallows.mix(palette.deep, 0.3)), 0.3)
            .lerp_to_gamma(ink_of(palette.ground), 0.15)
    }

    pub fn land(&self, zone: Zone) -> Color32 {
        ink_of(self.content.habitat(zone).palette.ground).lerp_to_gamma(PAPER, 0.2)
    }

    pub fn lane(&self, lane: Lane) {
        let ends = [lane.from, lane.to].map(|hex| self.point(hex));
        let dash = (self.pitch / 9.0).max(3.0);
        self.painter.extend(Shape::dashed_line(
            &ends,
            Stroke::new((self.pitch / 40.0).clamp(0.8, 2.0), SEA_INK),
            dash,
            dash * 0.7,
        ));
    }

    /// Draws an island. Its coast comes from its seed, and its radius from its size trait.
    pub fn island(&self, isle: &Isle) {
        let (middle, zone) = (self.point(isle.hex), isle.zone());
        let radius = self.pitch * (0.15 + 0.016 * f32::from(isle.digits[Trait::Size]));
        let mut stream = isle.seed.stream("coast on the chart");
        let waves = [2.0, 3.0, 5.0].map(|lobes: f32| {
            (
                lobes,
                stream.between(0.0, TAU),
                stream.between(0.2, 0.5) / lobes,
            )
        });
        let coast = |scale: f32| -> Vec<_> {
            let corner = |step: u8| {
                let angle = f32::from(step) * TAU / f32::from(COAST_CORNERS);
                let swell: f32 = waves
                    .iter()
                    .map(|(lobes, phase, height)| (angle * lobes + phase).sin() * height)
                    .sum();
                middle + Vec2::angled(angle) * vec2(1.1, 0.85) * radius * (scale + swell)
            };
            (0..COAST_CORNERS).map(corner).collect()
        };
        self.painter.add(fan(
            &coast(1.35),
            self.water(zone).lerp_to_gamma(Color32::WHITE, 0.45),
        ));
        self.painter.add(fan(&coast(1.0), self.land(zone)));
        self.painter.add(Shape::closed_line(
            coast(1.0),
            Stroke::new((self.pitch / 45.0).clamp(0.8, 2.0), INK),
        ));
    }

    /// Draws an island's fort and lighthouse, and its harbour's letter on a disc whose colour gives
    /// the difficulty.
    pub fn marks(&self, isle: &Isle) {
        let pen = |x: f32, y: f32, radius: f32| Pen {
            painter: &self.painter,
            centre: self.point(isle.hex) + vec2(x, y) * self.pitch,
            radius: radius * self.pitch,
        };
        if isle.fort {
            let walls = [
                (0.9, -0.8),
                (0.9, 0.8),
                (0.35, 0.8),
                (0.35, 0.3),
                (-0.35, 0.3),
                (-0.35, 0.8),
                (-0.9, 0.8),
                (-0.9, -0.8),
            ];
            pen(-0.1, -0.1, 0.1).polygon(&walls, FADED_INK.lerp_to_gamma(PAPER, 0.6));
        }
        if isle.lighthouse {
            let tower = pen(0.12, -0.17, 0.15);
            tower.polygon(
                &[(0.4, -1.0), (0.22, 0.6), (-0.22, 0.6), (-0.4, -1.0)],
                Color32::WHITE,
            );
            tower.polygon(&[(0.38, 0.6), (0.0, 1.1), (-0.38, 0.6)], RED_INK);
        }
        let badge = pen(-0.27, 0.05, 0.125);
        self.painter.circle(
            badge.centre,
            badge.radius,
            difficulty_ink(isle.difficulty()),
            Stroke::new(1.0, INK),
        );
        let letter = if isle.digits.harbour == Harbour::X {
            '–'
        } else {
            isle.digits.harbour.letter()
        };
        self.painter.text(
            badge.centre,
            Align2::CENTER_CENTER,
            letter,
            FontId::monospace((badge.radius * 1.5).round()),
            Color32::WHITE,
        );
        // Dots show the difficulty too, for those who can't tell the colours apart.
        for pip in 0..=isle.difficulty() as u8 {
            self.painter.circle_filled(
                pen(-0.36 + 0.07 * f32::from(pip), -0.14, 0.0).centre,
                self.pitch * 0.026,
                INK,
            );
        }
    }

    pub fn name(&self, isle: &Isle, ink: Color32) {
        let (top, words) = self.lay_out_name(isle, ink);
        self.painter.galley(top, words, ink);
    }

    /// An island's name, with the middle of its top edge.
    pub fn lay_out_name(&self, isle: &Isle, ink: Color32) -> (Pos2, Arc<Galley>) {
        const MOST_LETTERS: usize = 26;
        let font = FontId::proportional((self.pitch * 0.17).clamp(9.0, 15.0).round());
        let mut job = bevy_egui::egui::text::LayoutJob::simple(
            shortened(&isle.name, MOST_LETTERS),
            font,
            ink,
            self.pitch * 1.12,
        );
        job.wrap.max_rows = 2;
        job.halign = bevy_egui::egui::Align::Center;
        let top = self.point(isle.hex) + vec2(0.0, 0.22 * self.pitch);
        (top, self.painter.layout_job(job))
    }
}

pub(crate) fn difficulty_ink(difficulty: Difficulty) -> Color32 {
    match difficulty {
        Difficulty::Easy => Color32::from_rgb(44, 120, 64),
        Difficulty::Hard => RED_INK,
        _ => SEA_INK,
    }
}

fn ink_of(Colour(linear): Colour) -> Color32 {
    bevy_egui::egui::Rgba::from_rgb(linear.x, linear.y, linear.z).into()
}
