//! Walls, which push but never pull, and their friction.

use std::{array::from_fn, sync::LazyLock};

use bevy::math::Vec3A;
use fearless_simd::{f32x16, prelude::*};

use super::{
    grid::{Masses, NodeSlot},
    lanes::{LANES, Lanes, NO_QUADS, Vectors, load, share_within, splat},
    nodes::{Plane, Site},
    substep::Substep,
};
use crate::{cave::CORNERS, substance::SAND_FRICTION_ON_WALLS};

/// At a brink, sand shears in a band that is far thinner than a cell. A lip that bore it at 45°
/// would narrow each hole by over a cell, so this share of the lip's upward part gives way. There is
/// one for each width of hole, from one cell up, fitted to Beverloo's law.
const BRINK_YIELDS: [f32; 8] = [0.9, 0.85, 0.73, 0.66, 0.61, 0.57, 0.53, 0.5];
/// It gives way only under this many cells of sand, or a crater would have no rim.
const BRINK_COVER_CELLS: f32 = 2.0;

/// The shape of the walls at a node, for each pattern of open cells around it.
static CORNERINGS: LazyLock<[Cornering; 256]> = LazyLock::new(|| from_fn(Cornering::of));

/// The nodes of one plane that lie on a wall.
#[derive(Clone, Default)]
pub(super) struct Contacts(Vec<Batch>);

#[derive(Clone, Default)]
#[repr(C, align(64))]
struct Batch {
    /// On each axis, 1 or −1 points out of a flat wall, and 0 is none.
    side: [Lanes; 3],
    /// A lip is an edge or corner of rock that juts into the open. This points out of it, or is zero.
    lip: [Lanes; 3],
    ease: Lanes,
    fullness: Lanes,
    friction: Lanes,
    /// The impulses that the lip and friction have given so far.
    lip_push: Lanes,
    rub: [Lanes; 3],
    slots: [u32; LANES],
    count: usize,
}

#[derive(Clone, Copy)]
struct Cornering {
    side: [i8; 3],
    lip: Vec3A,
}

impl Cornering {
    fn of(open: usize) -> Self {
        let ways = (0..8)
            .filter(|corner| open >> corner & 1 == 1)
            .map(|corner| CORNERS[corner].as_vec3a() * 2.0 - 1.0);
        let (mut lip, count): (Vec3A, _) = (ways.sum(), open.count_ones());
        let side = from_fn(|axis| {
            let is_flat = lip[axis].abs() as u32 == count;
            if is_flat {
                std::mem::take(&mut lip[axis]).signum() as i8
            } else {
                0
            }
        });
        Self {
            side,
            lip: lip.normalize_or_zero(),
        }
    }
}

/// The flat walls of a node: the axis of each, and the way out of it, which is 1 or −1.
#[inline(always)]
pub(super) fn flat_walls(site: Site) -> impl Iterator<Item = (usize, i8)> {
    let sides = (0..).zip(CORNERINGS[usize::from(site.open)].side);
    sides.filter(|&(_, side)| side != 0)
}

/// The lip of a node of sand.
fn yielded(lip: Vec3A, site: Site, masses: Masses, step: &Substep) -> Vec3A {
    let down = Vec3A::from(step.pull.uniform).normalize_or_zero();
    let out = lip.reject_from_normalized(down).normalize_or_zero();
    let place = step.walls.frame().cell(site.index as usize).as_vec3a();
    let is_open = |offset: Vec3A| step.walls.is_open_cell((place + offset).floor().as_ivec3());
    // The steps of a slanting floor are no brinks.
    if !is_open(out * 0.5 + down * 1.5) {
        return lip;
    }
    let across = out / out.abs().max_element().max(f32::MIN_POSITIVE);
    let further = (1..BRINK_YIELDS.len())
        .take_while(|&cells| is_open(across * (cells as f32 + 0.5) + down * 0.5))
        .count();
    let above = (place - down * BRINK_COVER_CELLS).round().as_uvec3();
    let above = (masses.outline).node(step.walls.index(above.min(step.walls.size - 1)), step.walls);
    let share = above.map_or(0.0, |NodeSlot(z, slot)| {
        masses.planes[z].fullness(slot).min(1.0)
    });
    (lip - down * (lip.dot(down).min(0.0) * share * BRINK_YIELDS[further])).normalize_or_zero()
}

impl Contacts {
    #[inline(always)]
    pub fn find(&mut self, z: usize, masses: Masses, step: &Substep) {
        let plane = &masses.planes[z];
        self.0.clear();
        for (slot, &site) in plane.sites.iter().enumerate() {
            if site.open == u8::MAX {
                continue;
            }
            let batch = match self.0.last_mut() {
                Some(batch) if batch.count < LANES => batch,
                _ => self.0.push_mut(Batch::default()),
            };
            let (lane, sand_share) = (batch.count % LANES, plane.sand_shares[slot]);
            let Cornering { side, mut lip } = CORNERINGS[usize::from(site.open)];
            if lip != Vec3A::ZERO && sand_share > 0.5 {
                lip = yielded(lip, site, masses, step);
            }
            for axis in 0..3 {
                (batch.side[axis][lane], batch.lip[axis][lane]) = (side[axis].into(), lip[axis]);
            }
            (batch.slots[lane], batch.count) = (slot as u32, batch.count + 1);
            (batch.ease[lane], batch.fullness[lane]) = (plane.ease(slot), plane.fullness(slot));
            batch.friction[lane] = sand_share * SAND_FRICTION_ON_WALLS * step.friction_factor;
        }
    }

    /// Until the next call, a flat wall holds each node that is pressed against it now.
    #[inline(always)]
    pub fn resolve<S: Simd>(&mut self, simd: S, plane: &mut Plane) {
        let (mut momenta, mut eases) = (NO_QUADS, NO_QUADS);
        for batch in &mut self.0 {
            for (&slot, momentum) in batch.slots[..batch.count].iter().zip(&mut momenta) {
                *momentum = plane.momenta[slot as usize];
            }
            let free = batch.resolve(Vectors::from_quads(simd, &momenta).0);
            free.to_quads(splat(simd, 0.0), &mut momenta);
            let ease = Vectors::all(load(simd, &batch.ease));
            (batch.unless_held(free, ease)).to_quads(load(simd, &batch.fullness), &mut eases);
            for ((&slot, momentum), ease) in
                batch.slots[..batch.count].iter().zip(&momenta).zip(&eases)
            {
                (plane.momenta[slot as usize], plane.eases[slot as usize]) = (*momentum, *ease);
            }
        }
    }
}

impl Batch {
    /// Gives the nodes' new momenta.
    #[inline(always)]
    fn resolve<S: Simd>(&mut self, free: Vectors<S>) -> Vectors<S> {
        let simd = free.x.simd;
        let (lip, pushed) = (Vectors::load(simd, &self.lip), load(simd, &self.lip_push));
        let lip_push = (pushed - self.unless_held(free, free).dot(lip)).max(0.0);
        let free = free + lip * (lip_push - pushed);

        let (motion, rubbed) = (self.unless_held(free, free), Vectors::load(simd, &self.rub));
        let limit = load(simd, &self.friction) * ((motion - free).length() + lip_push);
        let wanted = rubbed - (motion - lip * motion.dot(lip));
        let rub = wanted * share_within(limit, wanted.length());
        (self.lip_push, self.rub) = (lip_push.to_array(), rub.store());
        free + (rub - rubbed)
    }

    /// `values`, but 0 along each axis on which `free` presses into a flat wall.
    #[inline(always)]
    fn unless_held<S: Simd>(&self, free: Vectors<S>, values: Vectors<S>) -> Vectors<S> {
        #[inline(always)]
        fn part<S: Simd>(outward: f32x16<S>, value: f32x16<S>) -> f32x16<S> {
            outward.simd_lt(0.0).select(splat(value.simd, 0.0), value)
        }
        let side = Vectors::load(free.x.simd, &self.side);
        Vectors::new(
            part(free.x * side.x, values.x),
            part(free.y * side.y, values.y),
            part(free.z * side.z, values.z),
        )
    }
}
