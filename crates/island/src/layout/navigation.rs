//! The ground of one layout that a walker can reach, and routes across it.

use bevy::math::{IVec2, Vec2};
use pathfinding::directed::astar::astar;

use super::{Footprint, WALKER_RADIUS};
use crate::hexes::beyond_edge;

const CELL_METRES: f32 = 0.5;
/// Cells from the middle to the edge of the grid, which covers a whole hex.
const REACH: IVec2 = IVec2::new(24, 21);
const COLUMNS: i32 = 2 * REACH.x + 1;
const CELLS: usize = (COLUMNS * (2 * REACH.y + 1)) as usize;
/// The gap that a walkable cell keeps from every solid. Solids are convex, so the whole step
/// between two such cells leaves more than a walker's radius. A path on the grid therefore proves
/// that a walker can pass.
const CELL_CLEARANCE: f32 = WALKER_RADIUS + 0.25;
/// The gap that a straight short cut must keep from every solid.
const LINE_CLEARANCE: f32 = WALKER_RADIUS + 0.12;
/// Steps to the neighbouring cells, with their lengths in tenths of a cell.
const STEPS: [(IVec2, u32); 8] = [
    (IVec2::X, 10),
    (IVec2::Y, 10),
    (IVec2::NEG_X, 10),
    (IVec2::NEG_Y, 10),
    (IVec2::ONE, 14),
    (IVec2::NEG_ONE, 14),
    (IVec2::new(1, -1), 14),
    (IVec2::new(-1, 1), 14),
];

#[derive(Clone, Debug)]
pub struct Navigation {
    solids: Vec<Footprint>,
    reachable: Vec<bool>,
}

impl Navigation {
    /// Finds every cell that can be walked to from `entrance`.
    pub(super) fn bake(solids: Vec<Footprint>, entrance: Vec2) -> Self {
        let mut free: Vec<bool> = cells_between(-REACH, REACH)
            .map(|cell| beyond_edge(point(cell)) < CELL_METRES / 2.0)
            .collect();
        for solid in &solids {
            let margin = solid.radius + CELL_CLEARANCE + CELL_METRES;
            let (low, high) = (
                solid.from.min(solid.to) - margin,
                solid.from.max(solid.to) + margin,
            );
            for cell in cells_between(cell_at(low), cell_at(high)) {
                if let Some(index) = index(cell) {
                    free[index] &= solid.distance(point(cell)) >= CELL_CLEARANCE;
                }
            }
        }
        let mut reachable = vec![false; CELLS];
        let mut open = vec![cell_at(entrance)];
        while let Some(cell) = open.pop() {
            if let Some(index) = index(cell).filter(|&index| free[index] && !reachable[index]) {
                reachable[index] = true;
                open.extend(STEPS.map(|(step, _)| cell + step));
            }
        }
        Self { solids, reachable }
    }

    /// Whether a walker can come to stand on `spot`.
    pub fn reaches(&self, spot: Vec2) -> bool {
        self.nearest_cell(spot, 1).is_some_and(|cell| {
            self.solids
                .iter()
                .all(|solid| solid.distance_to_line(point(cell), spot) >= WALKER_RADIUS)
        })
    }

    /// The middle of every cell that can be reached.
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        let cells = cells_between(-REACH, REACH);
        cells.filter(|&cell| self.is_reachable(cell)).map(point)
    }

    /// All the ground that can be reached, as the corners of strips that are one cell deep.
    pub fn strips(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let starts = cells_between(-REACH, REACH)
            .filter(|&cell| self.is_reachable(cell) && !self.is_reachable(cell - IVec2::X));
        starts.map(|first| {
            let row = (0..).map(|step| first + IVec2::X * step);
            let last = row
                .take_while(|&cell| self.is_reachable(cell))
                .last()
                .unwrap_or(first);
            [
                point(first) - CELL_METRES / 2.0,
                point(last) + CELL_METRES / 2.0,
            ]
        })
    }

    /// Whether a walker can come within `metres` of `spot`.
    pub fn comes_within(&self, metres: f32, spot: Vec2) -> bool {
        let cell = self.nearest_cell(spot, (metres / CELL_METRES) as i32 + 1);
        cell.is_some_and(|cell| point(cell).distance(spot) <= metres)
    }

    /// Whether a walker can go straight. If an end is already close to a solid, the line need only
    /// come no closer.
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        self.solids.iter().all(|solid| {
            let needed = LINE_CLEARANCE
                .min(solid.distance(from))
                .min(solid.distance(to));
            solid.distance_to_line(from, to) >= needed - 0.01
        })
    }

    /// The furthest point on the way to `to` that can be walked to in a straight line.
    pub fn waypoint(&self, from: Vec2, to: Vec2) -> Vec2 {
        if self.is_clear(from, to) {
            return to;
        }
        let route = self.route(from, to);
        let in_sight = route
            .iter()
            .skip(1)
            .take_while(|&&step| self.is_clear(from, step));
        in_sight.last().or(route.first()).copied().unwrap_or(to)
    }

    /// The shortest walk, a cell at a time. It is empty if either end is far from open ground.
    pub fn route(&self, from: Vec2, to: Vec2) -> Vec<Vec2> {
        let search = |(start, goal): (IVec2, IVec2)| {
            let onward = |&cell: &IVec2| {
                let steps = STEPS
                    .into_iter()
                    .map(move |(step, cost)| (cell + step, cost));
                steps.filter(|&(next, _)| self.is_reachable(next))
            };
            let estimate = |&cell: &IVec2| {
                let gap = (goal - cell).abs();
                (10 * gap.max_element() + 4 * gap.min_element()) as u32
            };
            astar(&start, onward, estimate, |&cell| cell == goal)
        };
        let found = self
            .nearest_cell(from, 5)
            .zip(self.nearest_cell(to, 5))
            .and_then(search);
        found.map_or_else(Vec::new, |(cells, _)| {
            cells.into_iter().map(point).collect()
        })
    }

    fn nearest_cell(&self, spot: Vec2, cells_around: i32) -> Option<IVec2> {
        let middle = cell_at(spot.clamp_length_max(100.0));
        let gap = |cell: &IVec2| point(*cell).distance_squared(spot);
        cells_between(middle - cells_around, middle + cells_around)
            .filter(|&cell| self.is_reachable(cell))
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    fn is_reachable(&self, cell: IVec2) -> bool {
        index(cell).is_some_and(|index| self.reachable[index])
    }
}

fn cells_between(low: IVec2, high: IVec2) -> impl Iterator<Item = IVec2> {
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
}

fn cell_at(point: Vec2) -> IVec2 {
    (point / CELL_METRES).round().as_ivec2()
}

fn point(cell: IVec2) -> Vec2 {
    cell.as_vec2() * CELL_METRES
}

fn index(cell: IVec2) -> Option<usize> {
    let inside = cell.abs().cmple(REACH).all();
    inside.then(|| ((cell.y + REACH.y) * COLUMNS + cell.x + REACH.x) as usize)
}
