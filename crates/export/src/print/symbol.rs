//! The signs of every map. Each is told from the rest by its shape alone.

use bevy::math::{Rect, Vec2, vec2};
use tumbletide_art::Emblem;
use tumbletide_island::{KeyId, hexes::Side};

use super::{Drawing, Ink, Style, Trace, bearing};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Door(KeyId),
    Key(KeyId),
    Tablet,
    Landmark,
    Critter,
    Crew,
    Loot,
    Breakable,
    Bell,
    Challenge,
    Secret,
    Stairs,
    /// These two point the way that they lead.
    Ledge(Side),
    Shortcut(Side),
    Anchor,
    Fort,
    Lighthouse,
    Lever,
    Prize,
    Inscription,
    Spikes,
    Deed,
    Entrance,
    Up,
    Down,
    /// These three are samples of a line or of a wash.
    Wall,
    Line(Dashes),
    Wash(Ink),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dashes {
    Path,
    Lane,
    Rope,
    Causeway,
    Pontoon,
}

/// Draws in units of a symbol's radius.
struct Stamp<'a> {
    drawing: &'a mut Drawing,
    middle: Vec2,
    radius: f32,
}

impl Symbol {
    pub const PATH: Self = Self::Line(Dashes::Path);
    pub const LANE: Self = Self::Line(Dashes::Lane);

    /// The symbol's width and height, as multiples of its radius.
    pub fn extent(self) -> Vec2 {
        match self {
            Self::Key(_) | Self::Wall | Self::Line(_) => vec2(3.6, 2.0),
            _ => Vec2::splat(2.0),
        }
    }

    /// The style of the line that this symbol is a sample of.
    pub fn style(self) -> Style {
        match self {
            Self::Line(Dashes::Path) => Ink::RED.pen(1.1).dashed(0.1, 2.4),
            Self::Line(Dashes::Rope) => Ink::BLACK.pen(0.6).dashed(4.0, 1.6),
            Self::Line(Dashes::Causeway) => Ink::FADED.pen(3.0).dashed(0.1, 3.6),
            Self::Line(Dashes::Pontoon) => Ink::BLUE.pen(2.6).dashed(3.0, 3.8),
            _ => Ink::RED.pen(0.9).dashed(3.5, 2.2),
        }
    }

    /// Draws the marks that tell one wash from another in black and white.
    pub fn texture(self, drawing: &mut Drawing, middle: Vec2, radius: f32) {
        let mut stamp = Stamp {
            drawing,
            middle,
            radius,
        };
        let width = 0.35 / radius.max(0.1);
        match self {
            Self::Wash(Ink::WATER) => {
                for y in [-0.22, 0.22] {
                    stamp.line(
                        &[
                            (-0.55, y),
                            (-0.28, y - 0.14),
                            (0.0, y),
                            (0.28, y - 0.14),
                            (0.55, y),
                        ],
                        width,
                    );
                }
            }
            Self::Wash(Ink::LEAF) => {
                for (x, y) in [(-0.3, 0.25), (0.3, 0.25), (0.0, -0.27)] {
                    let leaf = Trace::circle(middle + vec2(x, y) * radius, 0.22 * radius);
                    stamp.drawing.draw(leaf, Ink::BLACK.pen(0.3));
                }
            }
            Self::Wash(Ink::SAND) => {
                for at in [
                    (-0.45, -0.3),
                    (0.1, -0.45),
                    (0.45, 0.0),
                    (-0.1, 0.05),
                    (-0.4, 0.42),
                    (0.25, 0.45),
                ] {
                    stamp.line(&[at, (at.0 + 0.01, at.1)], 2.0 * width);
                }
            }
            _ => {}
        }
    }

    pub fn draw(self, drawing: &mut Drawing, middle: Vec2, radius: f32) {
        let mut stamp = Stamp {
            drawing,
            middle,
            radius,
        };
        match self {
            Self::Door(key) => {
                stamp.polygon(
                    &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
                    Ink::BLACK,
                );
                stamp.emblem(key, 0.0, 0.74);
            }
            Self::Key(key) => {
                stamp.line(&[(0.0, 0.0), (1.65, 0.0), (1.65, 0.6)], 0.26);
                stamp.line(&[(1.1, 0.0), (1.1, 0.5)], 0.26);
                stamp.disc((-0.8, 0.0), 0.95, Ink::PAPER);
                stamp.emblem(key, -0.8, 0.68);
            }
            Self::Tablet => {
                stamp.mirrored(&[(0.3, -0.95), (0.7, -0.55), (0.7, 0.95)], Ink::PAPER);
                for y in [-0.35, 0.05, 0.45] {
                    stamp.line(&[(-0.36, y), (0.36, y)], 0.15);
                }
            }
            Self::Landmark => {
                stamp.mirrored(
                    &[
                        (0.0, -0.95),
                        (0.28, -0.6),
                        (0.4, 0.6),
                        (0.8, 0.6),
                        (0.8, 0.92),
                    ],
                    Ink::STONE,
                );
            }
            Self::Critter => {
                stamp.mirrored(
                    &[(0.3, -0.4), (0.85, -0.9), (0.75, 0.1), (0.0, 0.9)],
                    Ink::BLACK,
                );
                stamp.disc((-0.3, 0.0), 0.24, Ink::PAPER);
                stamp.disc((0.3, 0.0), 0.24, Ink::PAPER);
            }
            Self::Crew => {
                stamp.mirrored(&[(0.3, -0.1), (0.7, 0.3), (0.7, 0.9)], Ink::PAPER);
                stamp.disc((0.0, -0.5), 0.42, Ink::PAPER);
            }
            Self::Loot => {
                stamp.mirrored(&[(0.6, -0.65), (0.9, -0.25), (0.9, 0.65)], Ink::SAND);
                stamp.line(&[(-0.9, -0.1), (0.9, -0.1)], 0.14);
                stamp.disc((0.0, 0.05), 0.14, Ink::BLACK);
            }
            Self::Breakable => {
                stamp.mirrored(&[(0.7, -0.7), (0.7, 0.7)], Ink::PAPER);
                stamp.line(&[(-0.7, -0.7), (0.7, 0.7)], 0.12);
            }
            Self::Anchor | Self::Fort | Self::Lighthouse => stamp.by_the_sea(self),
            Self::Bell
            | Self::Challenge
            | Self::Secret
            | Self::Stairs
            | Self::Ledge(_)
            | Self::Shortcut(_) => stamp.on_the_route(self),
            Self::Wall => {
                stamp.line(&[(-1.4, 0.0), (1.4, 0.0)], 0.9);
                let inner = stamp.points(&[(-1.4, 0.0), (1.4, 0.0)]);
                stamp
                    .drawing
                    .draw(Trace::line(inner), Ink::FADED.pen(0.55 * radius));
            }
            Self::Line(_) => {
                let ends = stamp.points(&[(-1.7, 0.0), (1.7, 0.0)]);
                stamp.drawing.draw(Trace::line(ends), self.style());
            }
            Self::Wash(ink) => {
                let patch = Rect::from_center_half_size(middle, Vec2::splat(0.85 * radius));
                stamp.drawing.draw(Trace::rectangle(patch), ink.edged(0.4));
                self.texture(stamp.drawing, middle, radius);
            }
            _ => stamp.underground(self),
        }
    }
}

impl Stamp<'_> {
    fn on_the_route(&mut self, symbol: Symbol) {
        match symbol {
            Symbol::Bell => {
                self.disc((0.0, 0.7), 0.22, Ink::BLACK);
                self.mirrored(
                    &[(0.2, -0.85), (0.45, -0.5), (0.55, 0.2), (0.9, 0.6)],
                    Ink::SAND,
                );
            }
            Symbol::Challenge => {
                self.mirrored(&[(0.0, -1.0), (1.0, 0.0), (0.0, 1.0)], Ink::PAPER);
                self.line(&[(0.0, -0.45), (0.0, 0.1)], 0.24);
                self.disc((0.0, 0.45), 0.08, Ink::BLACK);
            }
            Symbol::Secret => {
                self.disc((0.0, 0.0), 0.95, Ink::PAPER);
                let top = [(0.35, -0.4), (0.0, -0.55), (-0.35, -0.35), (-0.25, -0.1)];
                let bottom = top.iter().rev().map(|&(x, y)| (-x, -y));
                self.line(&top.into_iter().chain(bottom).collect::<Vec<_>>(), 0.2);
            }
            Symbol::Ledge(side) | Symbol::Shortcut(side) => {
                let turned = |at: (f32, f32)| side.outward().rotate(at.into()).into();
                self.polygon(
                    &[
                        (1.1, 0.0),
                        (0.1, 0.75),
                        (0.1, 0.3),
                        (-0.8, 0.3),
                        (-0.8, -0.3),
                        (0.1, -0.3),
                        (0.1, -0.75),
                    ]
                    .map(turned),
                    Ink::PAPER,
                );
                if symbol == Symbol::Shortcut(side) {
                    self.line(&[(-0.8, 0.7), (-0.8, -0.7)].map(turned), 0.34);
                }
            }
            _ => {
                for (half, y) in [(0.9, -0.6), (0.7, -0.2), (0.5, 0.2), (0.3, 0.6)] {
                    self.line(&[(-half, y), (half, y)], 0.12);
                }
            }
        }
    }

    fn by_the_sea(&mut self, symbol: Symbol) {
        match symbol {
            Symbol::Anchor => {
                self.line(&[(0.0, -0.5), (0.0, 0.9)], 0.2);
                self.line(&[(-0.45, -0.25), (0.45, -0.25)], 0.18);
                self.line(
                    &[
                        (-0.85, 0.25),
                        (-0.55, 0.72),
                        (0.0, 0.9),
                        (0.55, 0.72),
                        (0.85, 0.25),
                    ],
                    0.2,
                );
                self.disc((0.0, -0.72), 0.22, Ink::PAPER);
            }
            Symbol::Fort => {
                let half = [
                    (0.17, -0.85),
                    (0.17, -0.45),
                    (0.45, -0.45),
                    (0.45, -0.85),
                    (0.8, -0.85),
                    (0.8, -0.2),
                    (0.6, 0.0),
                    (0.7, 0.85),
                ];
                self.mirrored(&half, Ink::BLACK);
            }
            _ => {
                self.mirrored(&[(0.22, -0.3), (0.48, 0.92)], Ink::PAPER);
                self.line(&[(-0.9, -0.9), (0.9, -0.3)], 0.12);
                self.line(&[(-0.9, -0.3), (0.9, -0.9)], 0.12);
                self.disc((0.0, -0.6), 0.26, Ink::BLACK);
            }
        }
    }

    fn underground(&mut self, symbol: Symbol) {
        match symbol {
            Symbol::Lever => {
                self.mirrored(&[(0.45, 0.45), (0.8, 0.9)], Ink::BLACK);
                self.line(&[(0.0, 0.5), (0.5, -0.5)], 0.2);
                self.disc((0.55, -0.6), 0.32, Ink::PAPER);
            }
            Symbol::Prize => {
                let corner = |index: u8| {
                    let radius = if index.is_multiple_of(2) { 1.0 } else { 0.44 };
                    (bearing(f32::from(index) / 10.0 - 0.25) * radius).into()
                };
                self.polygon(&(0..10).map(corner).collect::<Vec<_>>(), Ink::SAND);
            }
            Symbol::Inscription => {
                self.mirrored(&[(0.9, -0.6), (0.9, 0.6)], Ink::PAPER);
                self.line(&[(-0.55, -0.2), (0.55, -0.2)], 0.14);
                self.line(&[(-0.55, 0.2), (0.2, 0.2)], 0.14);
            }
            Symbol::Spikes => {
                self.mirrored(
                    &[(0.0, -0.8), (0.3, 0.5), (0.6, -0.8), (0.92, 0.7)],
                    Ink::BLACK,
                );
            }
            Symbol::Deed => self.mirrored(&[(0.65, -0.85), (0.08, 0.0), (0.65, 0.85)], Ink::RED),
            Symbol::Entrance => {
                self.mirrored(&[(0.35, -0.9), (0.75, -0.45), (0.75, 0.9)], Ink::PAPER);
                self.mirrored(&[(0.15, -0.45), (0.35, -0.2), (0.35, 0.9)], Ink::BLACK);
            }
            Symbol::Up => self.mirrored(&[(0.0, -0.85), (0.85, 0.7)], Ink::PAPER),
            _ => self.mirrored(&[(0.85, -0.7), (0.0, 0.85)], Ink::BLACK),
        }
    }

    fn points(&self, points: &[(f32, f32)]) -> Vec<Vec2> {
        (points
            .iter()
            .map(|&point| self.middle + Vec2::from(point) * self.radius))
        .collect()
    }

    fn polygon(&mut self, corners: &[(f32, f32)], ink: Ink) {
        let trace = Trace::polygon(self.points(corners));
        self.drawing.draw(trace, ink.edged(0.14 * self.radius));
    }

    /// Draws a symmetrical polygon, given its right half.
    fn mirrored(&mut self, half: &[(f32, f32)], ink: Ink) {
        let left = half.iter().rev().map(|&(x, y)| (-x, y));
        self.polygon(&half.iter().copied().chain(left).collect::<Vec<_>>(), ink);
    }

    fn line(&mut self, points: &[(f32, f32)], width: f32) {
        let trace = Trace::line(self.points(points));
        self.drawing
            .draw(trace, Ink::BLACK.pen(width * self.radius));
    }

    fn disc(&mut self, at: (f32, f32), radius: f32, ink: Ink) {
        let trace = Trace::circle(self.points(&[at])[0], radius * self.radius);
        self.drawing.draw(trace, ink.edged(0.14 * self.radius));
    }

    fn emblem(&mut self, key: KeyId, x: f32, size: f32) {
        let emblem = Emblem::of(key);
        let corners = emblem.outline().into_iter();
        let corners: Vec<_> = corners.map(|at| (x + at.x * size, -at.y * size)).collect();
        self.polygon(&corners, Ink::hex(emblem.srgb).wash(0.7));
    }
}
