//! The plan of one level: its rock, its floors, and what stands on them.

use std::collections::BTreeSet;

use bevy::math::{IVec2, Rect, Vec2, Vec3Swizzles, vec2};
use tumbletide_dungeon::{Convex, Dungeon, Fixing, RoomId, plan::Piece};
use tumbletide_matter::Substance;

use super::DungeonListing;
use crate::print::{Drawing, Ink, Legend, Style, Symbol, Trace, bearing};

const HATCH_METRES: f32 = 1.5;

/// The rooms whose middles are at one height, and the halls that are nearest to it.
pub(super) struct Level {
    pub metres: f32,
    pub rooms: Vec<RoomId>,
    /// What is hollow, seen from above. The halls come first.
    pub floors: Vec<Vec<Vec2>>,
    pub halls: usize,
    pub ground: Rect,
}

/// A level, in its place on the paper.
pub(super) struct Plan<'a> {
    pub key: &'a DungeonListing,
    pub level: &'a Level,
    pub corner: Vec2,
    /// Points to a metre.
    pub scale: f32,
}

impl Plan<'_> {
    pub fn place(&self, metres: Vec2) -> Vec2 {
        self.corner + (metres - self.level.ground.min) * self.scale
    }

    fn outline(&self, corners: &[Vec2]) -> Trace {
        Trace::polygon(corners.iter().map(|&corner| self.place(corner)))
    }

    /// Every outline is drawn before any floor, so that no line is left where two hollows meet.
    pub fn carve(&self, drawing: &mut Drawing) {
        let floors = &self.level.floors;
        let all: Trace = floors.iter().map(|floor| self.outline(floor)).collect();
        drawing.draw(
            all.clone(),
            Ink::STONE.wash(0.5).pen(2.0 * HATCH_METRES * self.scale),
        );
        drawing.draw(
            self.hatching(),
            Ink::BLACK.pen((0.07 * self.scale).clamp(0.2, 0.45)),
        );
        drawing.draw(all, Ink::BLACK.pen((0.55 * self.scale).max(1.2)));
        let (halls, rooms) = floors.split_at(self.level.halls);
        for (floors, ink) in [(halls, Ink::STONE.wash(0.3)), (rooms, Ink::PAPER)] {
            drawing.draw(
                floors.iter().map(|floor| self.outline(floor)).collect(),
                ink.fill(),
            );
        }
    }

    /// Bundles of three strokes, each at its own slant, all along the walls.
    fn hatching(&self) -> Trace {
        const PITCH_METRES: f32 = 1.15;
        let mut cells = BTreeSet::new();
        for floor in &self.level.floors {
            for (&from, &to) in floor.iter().zip(floor.iter().cycle().skip(1)) {
                let (steps, out) = (
                    (from.distance(to) / 0.6).ceil(),
                    -(to - from).normalize_or_zero().perp(),
                );
                let along =
                    (0..=steps as u32).map(|step| from.lerp(to, step as f32 / steps.max(1.0)));
                let near = along.flat_map(|at| [at + out * 0.3, at + out * 0.85]);
                cells.extend(near.map(|at| (at / PITCH_METRES).round().as_ivec2().to_array()));
            }
        }
        let noise = self.key.design().seed.noise("hatching");
        let bundle = |cell: [i32; 2]| {
            let (at, way) = (
                IVec2::from(cell).as_vec2() * PITCH_METRES,
                bearing(noise.stream_at(cell.into()).between(0.0, 1.0)),
            );
            [-0.34, 0.0, 0.34].map(|aside| {
                Trace::line(
                    [-0.52, 0.52].map(|end| self.place(at + way.perp() * aside + way * end)),
                )
            })
        };
        cells.into_iter().flat_map(bundle).collect()
    }

    pub fn furnish(&self, drawing: &mut Drawing, legend: &mut Legend) {
        let dungeon = &*self.key.dungeon;
        for &id in &self.level.rooms {
            let room = &dungeon.rooms[id.0];
            for (_, fill) in dungeon.fills.iter().filter(|(filled, _)| *filled == id) {
                let wash = if fill.material == Substance::Sand {
                    Ink::SAND
                } else {
                    Ink::WATER
                };
                drawing.draw(self.outline(&shadow(&room.hollows[0])), wash.fill());
                for corner in [
                    vec2(-1.0, -1.0),
                    vec2(1.0, -1.0),
                    vec2(-1.0, 1.0),
                    vec2(1.0, 1.0),
                ] {
                    Symbol::Wash(wash).texture(
                        drawing,
                        self.place(room.middle.xz() + corner * 2.4),
                        1.2 * self.scale,
                    );
                }
                legend.explain(Symbol::Wash(wash), fill.material.name());
            }
            let [min, max] = Convex::extent(&room.hollows[..1]).map(Vec3Swizzles::xz);
            let is_inside = |solid: &&Convex| {
                solid.min.xz().cmpge(min - 0.1).all() && solid.max.xz().cmple(max + 0.1).all()
            };
            let fixtures = room
                .fixtures
                .iter()
                .map(|(solid, ..)| solid)
                .filter(is_inside);
            drawing.draw(
                fixtures.map(|solid| self.outline(&shadow(solid))).collect(),
                Ink::PENCIL.pen(0.3),
            );
        }
        let is_shown = |fixing| matches!(fixing, Fixing::Mount(_));
        for mover in dungeon
            .movers
            .iter()
            .filter(|it| is_shown(it.fixing) && self.holds(dungeon, it.room))
        {
            for solid in mover.pieces.iter().flat_map(Piece::solids) {
                let style = Style {
                    fill: Some(Ink::STONE),
                    ..Ink::FADED.pen(0.3)
                };
                drawing.draw(self.outline(&shadow(&solid.moved(mover.at))), style);
            }
            legend.explain(Symbol::Wash(Ink::STONE), "moving part");
        }
    }

    fn holds(&self, dungeon: &Dungeon, room: RoomId) -> bool {
        self.level.rooms.contains(&room)
            || dungeon.is_hall(room)
                && (dungeon.rooms[room.0].middle.y - self.level.metres).abs() < 0.5
    }
}

/// A solid's outline from above: its convex hull, by Andrew's monotone chain.
pub(super) fn shadow(solid: &Convex) -> Vec<Vec2> {
    let mut points: Vec<_> = solid
        .corners()
        .map(|corner| (corner.xz() * 100.0).round() / 100.0)
        .collect();
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let half = |points: &mut dyn Iterator<Item = &Vec2>| {
        let mut chain: Vec<Vec2> = Vec::new();
        for &point in points {
            while matches!(chain[..], [.., a, b] if (b - a).perp_dot(point - a) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    [half(&mut points.iter()), half(&mut points.iter().rev())].concat()
}
