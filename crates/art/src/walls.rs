//! Dresses footprints as cliffs, rocks, thickets and ruins. What looks solid is what is solid.

use std::f32::consts::TAU;

use bevy::math::{Vec2, Vec3, vec3};
use tumbletide_base::{Colour, seed::Stream};
use tumbletide_island::{GroundTexture, Habitat, layout::Footprint};

use super::{
    Models, Shape,
    dyes::MASONRY,
    primitives::{block, dome, lathe},
};

/// A footprint wider than this is made of a ring of pieces around a core.
const WIDEST_PIECE: f32 = 2.05;

/// One round piece of a footprint.
struct Piece {
    at: Vec2,
    radius: f32,
    is_core: bool,
}

pub(super) struct WallBuilder<'a> {
    pub models: &'a Models,
    pub habitat: &'a Habitat,
    pub stream: Stream,
}

impl WallBuilder<'_> {
    /// Columns of rock, about `height` metres tall, with things growing on them.
    pub fn cliff(&mut self, footprint: Footprint, height: f32) -> Shape {
        let mut shape = Shape::default();
        for Piece {
            at,
            radius,
            is_core,
        } in self.pieces(footprint)
        {
            let top = height
                * if is_core {
                    self.stream.between(1.15, 1.5)
                } else {
                    self.stream.between(0.65, 1.15)
                };
            shape += self.column(radius, top).on(at, 0.0);
            if self.stream.chance(if is_core { 0.85 } else { 0.1 }) {
                shape += self.growth(true).on(at, top - 0.1);
            } else if self.stream.chance(0.45) {
                shape += self.growth(false).on(at, top - 0.05);
            }
        }
        shape
    }

    /// The wall between two terraces, `rise` metres apart. It stands only a little above the upper
    /// one, so that the way down can be seen.
    pub fn scarp(&mut self, footprint: Footprint, rise: f32) -> Shape {
        let mut shape = Shape::default();
        for Piece {
            at,
            radius,
            is_core,
        } in self.pieces(footprint)
        {
            let top = rise + self.stream.between(0.45, 1.1) + f32::from(is_core) * 0.6;
            shape += self.column(radius, top).on(at, 0.0);
            if self.stream.chance(if is_core { 0.5 } else { 0.35 }) {
                shape += self.growth(is_core).on(at, top - 0.08);
            }
        }
        shape
    }

    pub fn thicket(&mut self, footprint: Footprint) -> Shape {
        let is_snowy = self.habitat.ground == GroundTexture::Snow;
        let palette = self.habitat.palette;
        let mut shape = Shape::default();
        for Piece {
            at,
            radius,
            is_core,
        } in self.pieces(footprint)
        {
            let leaf = palette
                .leaf
                .mix(palette.cap, self.stream.between(0.0, 0.04))
                .shade(self.stream.between(0.75, 1.15));
            let rise = self.stream.between(1.3, 1.7) * if is_core { 1.5 } else { 1.0 } / radius;
            let mut bush = self
                .lump(radius * 1.05, leaf.shade(0.8))
                .stretched(1.0, rise, 1.0);
            for _ in 0..2 {
                let offset = self.direction() * radius * 0.5;
                let tuft = self
                    .lump(radius * 0.62, leaf.shade(1.2))
                    .topped(if is_snowy {
                        palette.cap
                    } else {
                        leaf.shade(1.6)
                    });
                bush += tuft.on(offset, radius * rise * self.stream.between(0.45, 0.7));
            }
            shape += bush.grounded(1.6).swaying(0.015).on(at, 0.0);
            if self.stream.chance(if is_core { 0.9 } else { 0.35 }) {
                shape += self.growth(true).on(at, 0.5);
            }
        }
        shape
    }

    pub fn rocks(&mut self, footprint: Footprint) -> Shape {
        let pieces = self.pieces(footprint).into_iter();
        pieces
            .map(|piece| self.boulder(piece.radius * 1.12).on(piece.at, 0.0))
            .sum()
    }

    /// Courses of cut stone, broken down to uneven heights.
    pub fn ruin(&mut self, footprint: Footprint) -> Shape {
        const COURSE_METRES: f32 = 0.55;
        let spine = footprint.to - footprint.from;
        let length = spine.length() + 1.6 * footprint.radius;
        let count = (length / 1.2).ceil();
        let mut wall = Shape::default();
        for index in 0..count as usize {
            for course in 0..2 + self.stream.below(3) {
                let shift = self.stream.between(-0.12, 0.12);
                let stone = block(
                    length / count - 0.05,
                    COURSE_METRES - 0.03,
                    footprint.radius * (1.9 - 0.1 * course as f32),
                    self.masonry(),
                );
                let x = ((index as f32 + 0.5) / count - 0.5) * length + shift;
                wall += stone
                    .yawed(shift)
                    .at(x, (course as f32 + 0.5) * COURSE_METRES, 0.0);
            }
        }
        wall.grounded(1.2).along(spine).on(footprint.middle(), 0.0)
    }

    pub fn pillars(&mut self, footprint: Footprint) -> Shape {
        let pillar = |Piece { at, radius, .. }| {
            let (top, stone) = (self.stream.between(1.5, 3.0), self.masonry());
            let shaft = lathe(8, &[(0.85, 0.0), (0.72, top)], stone);
            let crown = if top > 2.2 {
                block(1.9, 0.3, 1.9, stone)
                    .at(0.0, top, 0.0)
                    .topped(stone.mix(self.habitat.palette.cap, 0.6))
            } else {
                Shape::default()
            };
            let whole = shaft + crown + block(1.9, 0.7, 1.9, stone);
            whole
                .stretched(radius, 1.0, radius)
                .grounded(1.2)
                .rolled(0.05)
                .yawed(top * 9.0)
                .on(at, 0.0)
        };
        let pieces = Self::pack(footprint, 0.0);
        pieces.into_iter().map(pillar).sum()
    }

    /// What is left of a worn wall. It is low enough to walk over.
    pub fn rubble(&mut self, opening: Footprint) -> Shape {
        let stone = |_| {
            let at = opening.from.lerp(opening.to, self.stream.between(0.0, 1.0))
                + self.direction() * self.stream.between(0.0, opening.radius);
            let size = self.stream.between(0.2, 0.5);
            self.lump(size, self.habitat.palette.rock)
                .stretched(1.0, 0.45, 1.0)
                .on(at, 0.0)
        };
        (0..12).map(stone).sum()
    }

    pub fn boulder(&mut self, radius: f32) -> Shape {
        let palette = self.habitat.palette;
        let rock = palette.rock.shade(self.stream.between(0.9, 1.25));
        self.lump(radius, rock)
            .stretched(1.0, 1.15, 1.0)
            .topped(rock.mix(palette.cap, 0.35).shade(1.1))
            .grounded(radius)
    }

    fn column(&mut self, radius: f32, top: f32) -> Shape {
        let palette = self.habitat.palette;
        let rock = palette.rock.shade(self.stream.between(0.8, 1.2));
        let (waist, brow) = (top * self.stream.between(0.35, 0.6), top - 0.28);
        let sides = if radius > 1.5 { 7 } else { 6 };
        let body = lathe(
            sides,
            &[
                (1.15 * radius, -1.4),
                (0.98 * radius, waist),
                (0.93 * radius, brow),
                (0.76 * radius, top),
            ],
            rock,
        );
        // Some tops are bare, so that a wall never reads as more floor.
        let cap = if self.stream.chance(0.3) {
            rock.shade(1.15).mix(palette.cap, 0.15)
        } else {
            palette.cap.shade(self.stream.between(0.85, 1.15))
        };
        let mut body = body.grounded(top * 0.8);
        for face in body
            .0
            .iter_mut()
            .filter(|face| face.iter().all(|corner| corner.position.y >= brow))
        {
            for corner in face {
                corner.colour = cap.shade(if corner.position.y > brow { 1.0 } else { 0.75 });
            }
        }
        body.lumpy(vec3(0.13 * radius, 0.07, 0.13 * radius), &mut self.stream)
            .yawed(self.stream.between(0.0, TAU))
    }

    fn lump(&mut self, radius: f32, colour: Colour) -> Shape {
        dome(radius, colour)
            .lumpy(Vec3::splat(0.14 * radius), &mut self.stream)
            .yawed(self.stream.between(0.0, TAU))
    }

    fn growth(&mut self, is_tall: bool) -> Shape {
        let kinds = if is_tall {
            &self.habitat.tall_plants
        } else {
            &self.habitat.low_plants
        };
        let kind = self.stream.pick(kinds);
        kind.map(|&kind| {
            self.models
                .plant(kind, &self.habitat.palette, &mut self.stream)
        })
        .unwrap_or_default()
    }

    fn masonry(&mut self) -> Colour {
        Colour::hex(MASONRY)
            .mix(self.habitat.palette.rock, 0.55)
            .shade(self.stream.between(0.8, 1.15))
    }

    fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.stream.between(0.0, TAU))
    }

    fn pieces(&mut self, footprint: Footprint) -> Vec<Piece> {
        let mut pieces = Self::pack(footprint, self.stream.between(0.0, TAU));
        for piece in &mut pieces {
            piece.at += self.direction() * 0.1 * piece.radius;
            piece.radius *= self.stream.between(0.94, 1.1);
        }
        pieces
    }

    /// Fills a footprint with round pieces that overlap.
    fn pack(footprint: Footprint, spin: f32) -> Vec<Piece> {
        const RING_PIECE: f32 = 1.4;
        let Footprint { from, to, radius } = footprint;
        let gaps = (from.distance(to) / (1.3 * radius)).ceil();
        let stations = (0..=gaps as usize).map(|index| from.lerp(to, index as f32 / gaps.max(1.0)));
        if radius <= WIDEST_PIECE {
            return stations
                .map(|at| Piece {
                    at,
                    radius,
                    is_core: false,
                })
                .collect();
        }
        let reach = radius - RING_PIECE;
        let count = (TAU * reach / (1.2 * RING_PIECE)).ceil().max(4.0);
        let cluster = |middle: Vec2| {
            let ring = (0..count as usize).map(move |index| Piece {
                at: middle + Vec2::from_angle(spin + TAU * index as f32 / count) * reach,
                radius: RING_PIECE,
                is_core: false,
            });
            ring.chain([Piece {
                at: middle,
                radius: (0.55 * radius).max(reach - 0.8),
                is_core: true,
            }])
        };
        stations.flat_map(cluster).collect()
    }
}
