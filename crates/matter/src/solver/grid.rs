//! The cells that hold particles, and the nodes at their corners.
//!
//! An index names a cell or a node of the `Cave`, which is called `walls`. A slot is a place in
//! the lists of one layer or plane.

use std::ops::Range;

use bevy::math::{Vec3, Vec3A};
use rayon::prelude::*;

use super::{
    cells::Layer,
    contact::Contacts,
    lanes::Quad,
    nodes::{Plane, Reading},
    particles::Swarm,
    sleepers::Sleepers,
    substep::Substep,
};
use crate::{
    Cave,
    bits::{Bits, Numbered, WORD},
    cave::CORNERS,
};

#[derive(Clone, Default)]
pub(super) struct Grid {
    pub outline: Outline,
    /// Each of these three has an item for each z, from 0.
    pub layers: Vec<Layer>,
    pub planes: Vec<Plane>,
    pub borders: Vec<Border>,
    pub sleepers: Sleepers,
    /// The length of the substep that it was solved for.
    pub seconds: f32,
}

/// Where the matter that is awake lies.
#[derive(Clone, Default)]
pub(super) struct Outline {
    /// The layers in use, with an empty one before them and two after.
    pub layers: Range<usize>,
    pub cells: Numbered,
    pub nodes: Numbered,
    /// The cells that touch no air.
    pub deep: Bits,
    /// The corners of those that do.
    pub shallow: Bits,
    /// The nodes that are shared with sleeping cells.
    pub pinned: Bits,
}

/// What is worked out for a plane while the planes are only being read.
#[derive(Clone, Default)]
pub(super) struct Border {
    pub contacts: Contacts,
    /// What particles drift away from, at each node. It is in all of the first three values.
    pub crowding: Vec<Quad>,
}

/// A node's plane, and its slot there.
#[derive(Clone, Copy)]
pub(super) struct NodeSlot(pub usize, pub usize);

/// The planes, once they have their mass.
#[derive(Clone, Copy)]
pub(super) struct Masses<'a> {
    pub planes: &'a [Plane],
    pub outline: &'a Outline,
}

impl Outline {
    fn of(swarm: &Swarm, asleep: &Bits, step: &Substep) -> Self {
        let Some(used) = swarm.layers_in_use() else {
            return Self::default();
        };
        let (walls, layers) = (step.walls, used.start - 1..used.end + 2);
        let (strides, size) = (walls.strides(), walls.strides()[2]);
        let mut cells = Bits::empty(walls.indices(layers.clone()));
        let work = (cells.words.par_chunks_mut(size / WORD))
            .zip(&swarm.0[layers.clone()])
            .zip(layers.clone());
        step.share(work).for_each(|((words, particles), z)| {
            for cell in particles.cells.iter().map(|&cell| cell as usize - z * size) {
                words[cell / WORD] |= 1 << (cell % WORD);
            }
        });

        let air = (walls.open.within(cells.span()).without(&cells)).without(asleep);
        let by_air = air.grown(strides).and(&cells);
        let nodes = cells.corners(strides);
        let pinned = if asleep.words.is_empty() {
            Bits::default()
        } else {
            asleep.within(cells.span()).corners(strides).and(&nodes)
        };
        Self {
            layers,
            shallow: by_air.corners(strides),
            deep: cells.clone().without(&by_air),
            pinned,
            cells: Numbered::of(cells, size),
            nodes: Numbered::of(nodes, size),
        }
    }

    #[inline]
    pub fn node(&self, index: usize, walls: &Cave) -> Option<NodeSlot> {
        let slot = self.nodes.slot(index)?;
        Some(NodeSlot(walls.layer_of(index), slot))
    }
}

impl Grid {
    /// Finds where the particles are now, and gives the cells that they were in before.
    pub fn outline(&mut self, swarm: &Swarm, step: &Substep) -> Numbered {
        // The last layer, too, has a plane above it.
        let count = self.layers.len().max(swarm.0.len() + 1);
        self.layers.resize_with(count, Layer::default);
        self.planes.resize_with(count, Plane::default);
        self.borders.resize_with(count, Border::default);
        let outline = Outline::of(swarm, &self.sleepers.cells, step);
        let before = std::mem::replace(&mut self.outline, outline);
        for z in (before.layers).filter(|z| !self.outline.layers.contains(z)) {
            (self.layers[z], self.planes[z], self.borders[z]) = Default::default();
        }
        before.cells
    }

    /// The longest side of the box round the cells that are awake, in cells.
    pub fn length(&self) -> usize {
        let layers = self.layers[self.outline.layers.clone()].iter();
        let bounds = layers.filter_map(|it| it.bounds).reduce(|a, b| a.union(b));
        let depth = self.outline.layers.len().saturating_sub(3);
        bounds.map_or(0, |it| depth.max(it.size().max_element() as usize + 1))
    }

    #[inline]
    pub fn has_node(&self, index: usize) -> bool {
        self.outline.nodes.bits.has(index) || self.sleepers.reading(index).is_some()
    }

    /// What is known of a node, whether it is awake or asleep.
    #[inline]
    pub fn reading(&self, index: usize, walls: &Cave) -> Option<Reading> {
        let awake = || {
            let NodeSlot(z, slot) = self.outline.node(index, walls)?;
            Some(self.planes[z].reading(slot, self.seconds))
        };
        self.sleepers.reading(index).or_else(awake)
    }

    /// Every node, with its index.
    pub fn readings(&self) -> impl Iterator<Item = (usize, Reading)> {
        let planes = self.planes[self.outline.layers.clone()].iter();
        let awake = planes.flat_map(|plane| {
            let sites = plane.sites.iter().enumerate();
            sites.map(|(slot, site)| (site.index as usize, plane.reading(slot, self.seconds)))
        });
        (awake.filter(|&(index, _)| self.sleepers.reading(index).is_none()))
            .chain(self.sleepers.readings())
    }

    /// The nodes of the cell that holds a point, each with its share of the point.
    pub fn readings_around(
        &self,
        walls: &Cave,
        point: Vec3,
    ) -> impl Iterator<Item = (Reading, f32)> {
        let place = walls.to_grid(point);
        let (cell, within) = (place.floor().as_ivec3().as_uvec3(), place.fract_gl());
        let is_inside = cell.cmplt(walls.size - 1).all();
        (CORNERS.into_iter().filter(move |_| is_inside)).filter_map(move |corner| {
            let share = (Vec3A::ONE - corner.as_vec3a() - within).abs();
            let reading = self.reading(walls.index(cell + corner), walls)?;
            Some((reading, share.element_product()))
        })
    }

    /// The fullness at a point, and the share of that which is sand.
    pub fn matter_at(&self, walls: &Cave, point: Vec3) -> (f32, f32) {
        let (mut fullness, mut sand) = (0.0, 0.0);
        for (node, share) in self.readings_around(walls, point) {
            let part = node.fullness * share;
            (fullness, sand) = (fullness + part, sand + part * node.sand_share);
        }
        (fullness, sand / f32::max(fullness, 1e-6))
    }

    /// The nodes beside which a cell has opened or shut, since they were last solved.
    pub fn changed_nodes(&self, walls: &Cave) -> impl Iterator<Item = usize> {
        let nodes = self.readings();
        nodes.filter_map(|(index, node)| (node.open != walls.open_around(index)).then_some(index))
    }
}
