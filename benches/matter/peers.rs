//! Two other solvers, each with the room's particles and its turn, at the longest step that it can
//! take and still end with the same heap.

use std::f32::consts::FRAC_PI_2;

use bevy::math::{UVec3, Vec3};
use salva3d::{
    LiquidWorld,
    object::{Boundary, Fluid, interaction_groups::InteractionGroups as Groups},
    solver::{DFSPHSolver, DfsphParameters, XSPHViscosity},
};
use sparkl3d::{
    pipelines::MpmPipeline,
    prelude::*,
    rapier::geometry::{ColliderBuilder, ColliderSet},
};
use tumbletide_base::ease;
use tumbletide_matter::{CELL_METRES, block, physics::EARTH_GRAVITY};

use crate::{ROOM, TURN_SECONDS};

/// Between particles.
const PITCH_METRES: f32 = CELL_METRES / 2.0;
/// At 1/30 it splits its steps and is slower, and at 1/24 it fails.
const SAND_STEP_SECONDS: f32 = 1.0 / 36.0;
/// Soft, since a stiffer sand needs shorter steps.
const YOUNG_PASCALS: f32 = 0.8e6;
const POISSON_RATIO: f32 = 0.2;
/// At 1/60 its water leaks through the walls.
const WATER_STEP_SECONDS: f32 = 1.0 / 80.0;

pub fn run(material: &str, seconds: f32) {
    let points = if material == "sand" {
        sparkl(seconds)
    } else {
        salva(seconds)
    };
    println!("{}", serde_json::json!({ "fills": [{ "points": points }] }));
}

/// The gravity of each step.
fn turn(seconds: f32, step_seconds: f32) -> impl Iterator<Item = [f32; 3]> {
    (0..(seconds / step_seconds).round() as u32).map(move |step| {
        let (sine, cosine) =
            (FRAC_PI_2 * ease(step as f32 * step_seconds / TURN_SECONDS)).sin_cos();
        [EARTH_GRAVITY * sine, -EARTH_GRAVITY * cosine, 0.0]
    })
}

fn lattice(size: Vec3) -> impl Iterator<Item = Vec3> {
    let cells = block(UVec3::ZERO, (size / PITCH_METRES).round().as_uvec3());
    cells.map(|cell| (cell.as_vec3() + 0.5) * PITCH_METRES)
}

/// The material point method, with the Drucker-Prager law on a grid like ours.
fn sparkl(seconds: f32) -> Vec<[f32; 3]> {
    /// Its grid has no negative places.
    const CORNER: Vec3 = Vec3::splat(8.0);
    let elasticity = NeoHookeanElasticity {
        cfl_coeff: 9.0,
        ..NeoHookeanElasticity::new(YOUNG_PASCALS, POISSON_RATIO)
    };
    // With no hardening, its angle of friction is 35° throughout, as ours is.
    let plasticity = DruckerPragerPlasticity {
        h1: 0.0,
        h3: 0.0,
        ..DruckerPragerPlasticity::new(YOUNG_PASCALS, POISSON_RATIO)
    };
    let (mut models, mut particles) = (ParticleModelSet::new(), ParticleSet::new());
    let model = models.insert(ParticleModel::with_plasticity(elasticity, plasticity));
    for point in lattice(ROOM.size.with_y(ROOM.depth)) {
        let place = (CORNER + point).to_array().into();
        particles.insert(Particle::new(model, place, PITCH_METRES / 2.0, 1600.0));
    }
    let mut colliders = ColliderSet::new();
    for axis in Vec3::AXES {
        for (corner, inward) in [(CORNER, axis), (CORNER + ROOM.size, -axis)] {
            // A wall holds the nodes within a cell of it, and those on the room's side must be held.
            let place = (corner - inward * CELL_METRES / 2.0).to_array().into();
            let normal = UnitVector::new_normalize(inward.to_array().into());
            colliders.insert(
                ColliderBuilder::halfspace(normal)
                    .translation(place)
                    .friction(0.4),
            );
        }
    }
    let world = RigidWorld {
        colliders: &colliders,
    };
    let mut grid = SpGrid::new(CELL_METRES).expect("there is room for its grid");
    let mut phases = SpGrid::new(CELL_METRES).expect("there is room for its grid");
    let (mut pipeline, dt) = (MpmPipeline::new(), SAND_STEP_SECONDS);
    let settings = SolverParameters {
        dt,
        ..SolverParameters::default()
    };
    for gravity in turn(seconds, dt) {
        let gravity = gravity.into();
        pipeline.step(
            &settings,
            &gravity,
            &world,
            &mut grid,
            &mut phases,
            &mut particles,
            &models,
            &mut (),
        );
    }
    let point = |it: &Particle| (Vec3::from_array(it.position.into()) - CORNER).into();
    particles.iter().map(point).collect()
}

/// Smoothed particles that are kept free of divergence.
fn salva(seconds: f32) -> Vec<[f32; 3]> {
    let solver: DFSPHSolver = DFSPHSolver::with_parameters(DfsphParameters {
        min_divergence_iter: 0,
        max_divergence_iter: 1,
        ..DfsphParameters::default()
    });
    let radius = PITCH_METRES / 2.0;
    let mut world = LiquidWorld::new(solver, radius, 2.0, 1.0);
    let points = lattice(ROOM.size.with_y(ROOM.depth)).map(|it| it.to_array().into());
    let mut water = Fluid::new(points.collect(), radius, 1000.0, Groups::default());
    // With its own volume for a particle, the water would shrink by a fifth.
    water.volumes.fill(0.95 * PITCH_METRES.powi(3));
    water
        .nonpressure_forces
        .push(Box::new(XSPHViscosity::new(0.05, 0.0)));
    let water = world.add_fluid(water);
    // One layer of particles, just outside the room.
    let walls = (lattice(ROOM.size + 2.0 * PITCH_METRES).map(|it| it - PITCH_METRES))
        .filter(|it| it.min_element() < 0.0 || it.cmpgt(ROOM.size).any());
    let walls = walls.map(|it| it.to_array().into());
    world.add_boundary(Boundary::new(walls.collect(), Groups::default()));
    for gravity in turn(seconds, WATER_STEP_SECONDS) {
        world.step(WATER_STEP_SECONDS, &gravity.into());
    }
    let points = &world.fluids().get(water).expect("it was added").positions;
    points.iter().map(|&it| it.into()).collect()
}
