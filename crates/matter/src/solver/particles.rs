//! The particles that are awake, kept by the layer that they are in.

use std::ops::Range;

use bevy::math::Vec3A;

use super::lanes::Quad;
use crate::{Cave, Substance, cave::Frame};

#[derive(Clone, Copy)]
pub(super) struct Particle {
    /// Its place in the order of filling.
    pub number: u32,
    pub material: Substance,
    /// The index of its cell, and where it is in that cell, from 0 to 1.
    pub cell: u32,
    pub within: Vec3A,
    /// Metres a second.
    pub velocity: Vec3A,
}

/// What the inner loops need of a particle.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Grain {
    /// The fourth value is its mass, in particles of water.
    pub within: Quad,
    /// The fourth value is 1, so that one product gives its momentum and its mass.
    pub velocity: Quad,
}

/// The particles of one layer, as lists in step with each other.
#[derive(Clone, Default)]
pub(super) struct Particles {
    pub grains: Vec<Grain>,
    pub cells: Vec<u32>,
    pub materials: Vec<Substance>,
    /// Stand-ins come last, and have no number.
    pub numbers: Vec<u32>,
    /// The slot of each one's cell, in this substep.
    pub slots: Vec<u32>,
    /// Those that have left for the next layer.
    leavers: Vec<Particle>,
}

/// One list of [`Particles`] for each layer, as far as two past the last that has been used.
#[derive(Clone, Default)]
pub(super) struct Swarm(pub Vec<Particles>);

impl Particle {
    /// `place` is in grid units. It gets its number when a pool takes it.
    pub fn at(place: Vec3A, material: Substance, walls: &Cave) -> Self {
        Self {
            number: 0,
            material,
            cell: walls.index(place.as_uvec3()) as u32,
            within: place.fract(),
            velocity: Vec3A::ZERO,
        }
    }

    pub fn place(&self, frame: Frame) -> Vec3A {
        /// Or rounding could put it in the next cell, which may be rock.
        const MOST: Vec3A = Vec3A::splat(0.9995);
        frame.cell(self.cell as usize).as_vec3a() + self.within.min(MOST)
    }

    pub fn stopped(self) -> Self {
        Self {
            velocity: Vec3A::ZERO,
            ..self
        }
    }

    pub fn moved_to(self, place: Vec3A, walls: &Cave) -> Self {
        Self {
            number: self.number,
            velocity: self.velocity,
            ..Self::at(place, self.material, walls)
        }
    }
}

impl Grain {
    /// Moves it by less than a cell. [`Particles::cross_cells`] must follow.
    pub fn shift(&mut self, cells: Vec3A) {
        let within = Vec3A::from_slice(&self.within) + cells.clamp_length_max(0.95);
        within.write_to_slice(&mut self.within);
    }
}

impl Particles {
    pub fn get(&self, at: usize) -> Particle {
        Particle {
            number: self.numbers[at],
            material: self.materials[at],
            cell: self.cells[at],
            within: Vec3A::from_slice(&self.grains[at].within),
            velocity: Vec3A::from_slice(&self.grains[at].velocity),
        }
    }

    pub fn drop_stand_ins(&mut self) {
        let count = self.numbers.len();
        self.grains.truncate(count);
        self.cells.truncate(count);
        self.materials.truncate(count);
    }

    /// Puts each particle that has moved out of its cell into the next, or stops it at a wall.
    #[inline(always)]
    pub fn cross_cells(&mut self, walls: &Cave) {
        let layer = self
            .cells
            .first()
            .map(|&cell| walls.layer_of(cell as usize));
        let layer = walls.indices(layer.map_or(0..0, |z| z..z + 1));
        let is_out = |grain: &Grain| {
            let within = Vec3A::from_vec4(grain.within.into());
            (within.cmplt(Vec3A::ZERO) | within.cmpge(Vec3A::ONE)).any()
        };
        let mut end = self.grains.len();
        while let Some(at) = self.grains[..end].iter().rposition(is_out) {
            let within = &mut self.grains[at].within;
            let cell = walls.cross(self.cells[at] as usize, &mut within[..3]);
            (self.cells[at], end) = (cell as u32, at);
            if !layer.contains(&cell) {
                let leaver = self.take(at);
                self.leavers.push(leaver);
            }
        }
    }

    /// The last particle fills its place.
    pub fn take(&mut self, at: usize) -> Particle {
        let particle = self.get(at);
        self.grains.swap_remove(at);
        self.cells.swap_remove(at);
        self.materials.swap_remove(at);
        self.numbers.swap_remove(at);
        particle
    }
}

impl Swarm {
    pub fn of(particles: impl IntoIterator<Item = Particle>, walls: &Cave) -> Self {
        let mut swarm = Self::default();
        for particle in particles {
            swarm.add(particle, walls);
        }
        swarm
    }

    pub fn add(&mut self, particle: Particle, walls: &Cave) {
        let layer = self.add_stand_in(particle, 1.0, walls);
        layer.numbers.push(particle.number);
    }

    /// `volume` is in particles.
    pub fn add_stand_in(
        &mut self,
        particle: Particle,
        volume: f32,
        walls: &Cave,
    ) -> &mut Particles {
        let z = walls.layer_of(particle.cell as usize);
        self.0
            .resize_with(self.0.len().max(z + 3), Particles::default);
        let layer = &mut self.0[z];
        let mass = volume * particle.material.nature().weight;
        layer.grains.push(Grain {
            within: particle.within.extend(mass).into(),
            velocity: particle.velocity.extend(1.0).into(),
        });
        layer.cells.push(particle.cell);
        layer.materials.push(particle.material);
        layer
    }

    /// Hands the particles that have left these layers to the layers that they have reached.
    pub fn migrate(&mut self, layers: Range<usize>, walls: &Cave) {
        for z in layers {
            while let Some(particle) = self.0[z].leavers.pop() {
                self.add(particle, walls);
            }
        }
    }

    /// From the first layer that has a particle to the last.
    pub fn layers_in_use(&self) -> Option<Range<usize>> {
        let is_used = |layer: &Particles| !layer.cells.is_empty();
        Some(self.0.iter().position(is_used)?..self.0.iter().rposition(is_used)? + 1)
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|layer| layer.numbers.len()).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = Particle> {
        (self.0.iter()).flat_map(|layer| (0..layer.numbers.len()).map(|at| layer.get(at)))
    }

    pub fn find(&self, number: u32) -> Option<Particle> {
        // `contains` is much quicker than `position`.
        let layer = self.0.iter().find(|it| it.numbers.contains(&number))?;
        Some(layer.get(layer.numbers.iter().position(|&it| it == number)?))
    }
}
