//! The cells of one layer.

use std::ops::Range;

use bevy::math::{URect, UVec2};

use super::{
    batches::{Batches, Stress},
    grid::Outline,
    lanes::Quad,
    rest::Tally,
    sleepers::Sleepers,
};
use crate::{Cave, bits::Numbered};

#[derive(Clone, Default)]
pub(super) struct Layer {
    /// In the order of their indices.
    pub cells: Vec<Cell>,
    /// Each cell's stress, as an impulse over one substep.
    pub stresses: Vec<Stress>,
    earlier_stresses: Vec<Stress>,
    pub batches: Batches,
    pub speeds: Tally,
    /// The least and the greatest x and y of its cells.
    pub bounds: Option<URect>,
    /// The momentum and mass that its particles give to the plane below it, and to the one above.
    pub faces: [Vec<Quad>; 2],
    /// The volume of sand that they give, as a fourth value. Only a mixed pool has these.
    pub sand_faces: [Vec<Quad>; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub index: u32,
    /// For each edge that runs along x, the slot of its first node. See [`super::lanes::edges`].
    pub edges: [u32; 4],
    pub sand_share: f32,
    /// The square of its speed, and how full it is, once it has been solved.
    pub square: f32,
    pub fullness: f32,
}

impl Layer {
    /// A cell that was in use before keeps its stress, for the solver to start from.
    #[inline(always)]
    pub fn list(
        &mut self,
        span: Range<usize>,
        (outline, earlier): (&Outline, &Numbered),
        sleepers: &Sleepers,
        walls: &Cave,
    ) {
        std::mem::swap(&mut self.stresses, &mut self.earlier_stresses);
        self.stresses.clear();
        self.cells.clear();
        self.batches.clear();
        let (mut min, mut max) = (UVec2::MAX, UVec2::ZERO);
        let [_, row, plane] = walls.strides();
        for index in outline.cells.bits.members(span.clone()) {
            let edges = [
                outline.nodes.slot_of(index),
                outline.nodes.slot_of(index + row),
                outline.nodes.slot_of(index + plane),
                outline.nodes.slot_of(index + plane + row),
            ];
            let (along, row) = ((index - span.start) as u32, row as u32);
            let flat = UVec2::new(along % row, along / row);
            (min, max) = (min.min(flat), max.max(flat));
            let parity = flat.x % 2 + flat.y % 2 * 2;
            self.batches.add(parity as usize, self.cells.len(), edges);
            self.cells.push(Cell {
                index: index as u32,
                edges,
                sand_share: 0.0,
                square: 0.0,
                fullness: 0.0,
            });
            self.stresses.push(match earlier.slot(index) {
                Some(slot) => self.earlier_stresses[slot],
                None => sleepers.stress_on_waking(index),
            });
        }
        self.bounds = (!self.cells.is_empty()).then_some(URect { min, max });
    }
}
