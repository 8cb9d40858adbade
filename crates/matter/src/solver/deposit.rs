//! Hands the particles' mass and momentum to the corners of their cells.

use fearless_simd::{f32x4, f32x16, prelude::*};

use super::{
    batches::Batches,
    cells::Layer,
    lanes::{LANES, Lanes, Quad, add_to_edge, load},
    particles::{Grain, Particles},
};
use crate::{Substance, bits::Numbered};

/// For the four corners of a face, a quad each: whether it is at the high x, and at the high y.
const IS_FAR: [Lanes; 2] = [far(1), far(2)];

/// What the particles of one cell give to the corners of both its faces, and of the upper alone.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Load([Lanes; 2]);

const fn far(bit: usize) -> Lanes {
    let (mut lanes, mut lane) = ([0.0; LANES], 0);
    while lane < LANES {
        lanes[lane] = if (lane / 4) & bit == 0 { 0.0 } else { 1.0 };
        lane += 1;
    }
    lanes
}

/// `nodes` is how many there are in the plane below the layer, and in the one above.
#[inline(always)]
pub(super) fn deposit<S: Simd>(
    simd: S,
    (layer, particles): (&mut Layer, &mut Particles),
    (cells, nodes): (&Numbered, [usize; 2]),
    is_mixed: bool,
    loads: &mut Vec<Load>,
) {
    particles.slots.resize(particles.cells.len(), 0);
    for (slot, &cell) in particles.slots.iter_mut().zip(&particles.cells) {
        *slot = cells.slot_of(cell as usize);
    }
    let grains = particles.grains.iter().zip(&particles.slots);

    loads.clear();
    loads.resize(layer.cells.len(), Load::default());
    for (grain, &slot) in grains.clone() {
        let motion = f32x4::load_array_ref(simd, &grain.velocity);
        loads[slot as usize].add(grain, motion * grain.within[3]);
    }
    hand_on(simd, loads, &layer.batches, &mut layer.faces, nodes);

    if is_mixed {
        loads.fill(Load::default());
        for ((grain, &slot), &material) in grains.zip(&particles.materials) {
            let volume = grain.within[3] / material.nature().weight;
            let sand = volume * f32::from(material == Substance::Sand);
            loads[slot as usize].add(grain, f32x4::splat(simd, sand));
        }
        hand_on(simd, loads, &layer.batches, &mut layer.sand_faces, nodes);
    }
    particles.drop_stand_ins();
}

/// It goes by batches, whose cells share no node, so that no sum waits for the one before.
#[inline(always)]
fn hand_on<S: Simd>(
    simd: S,
    loads: &[Load],
    batches: &Batches,
    faces: &mut [Vec<Quad>; 2],
    nodes: [usize; 2],
) {
    for (face, count) in faces.iter_mut().zip(nodes) {
        face.clear();
        face.resize(count.next_multiple_of(LANES), [0.0; 4]);
    }
    let [below, above] = faces.each_mut().map(Vec::as_mut_slice);
    for batch in batches.iter() {
        for (slot, edges) in batch.cells() {
            let Load([both, upper]) = &loads[slot];
            let upper = load(simd, upper);
            let (lower, upper) = ((load(simd, both) - upper).split(), upper.split());
            add_to_edge(below, edges[0], lower.0);
            add_to_edge(below, edges[1], lower.1);
            add_to_edge(above, edges[2], upper.0);
            add_to_edge(above, edges[3], upper.1);
        }
    }
}

impl Load {
    #[inline(always)]
    fn add<S: Simd>(&mut self, grain: &Grain, amount: f32x4<S>) {
        let (simd, [x, y, z, _]) = (amount.simd, grain.within);
        let shares = (load(simd, &IS_FAR[0]) - 1.0 + x) * (load(simd, &IS_FAR[1]) - 1.0 + y);
        let both = f32x16::block_splat(amount) * shares.abs();
        (load(simd, &self.0[0]) + both).store_array(&mut self.0[0]);
        (load(simd, &self.0[1]) + both * z).store_array(&mut self.0[1]);
    }
}
