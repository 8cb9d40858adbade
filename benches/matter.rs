//! Times sand and water through one turn of the dungeon, against two peers.
//!
//! Run with `cargo bench --no-default-features --features peers --bench matter`. It takes about
//! five minutes, nearly all of them the peers', and prints the tables of `docs/performance.md`.

use std::{f32::consts::FRAC_PI_2, time::Instant};

use bevy_rapier3d::rapier::prelude::*;
use peak_alloc::PeakAlloc;
use salva3d::{
    LiquidWorld,
    object::{Boundary, Fluid, interaction_groups::InteractionGroups as Groups},
    solver::DFSPHSolver,
};
use tumbletide::Trial;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const STEPS: u16 = 720;
const STEP_SECONDS: f32 = 1.0 / 60.0;
const ROOM_METRES: f32 = 9.0;
/// Between particles.
const PITCH_METRES: f32 = 0.25;
const ACROSS: usize = (ROOM_METRES / PITCH_METRES) as usize;

fn main() {
    let mut dungeon = Trial::whole_dungeon();
    let whole = milliseconds_a_step(|_| dungeon.step());
    println!("| the whole dungeon in mid-turn | |\n| --- | --- |");
    println!(
        "| ms a step | {whole:.2} |\n| times real time (at least 2) | {:.1} |",
        1e3 * STEP_SECONDS / whole
    );
    println!(
        "| peak heap, MiB (under 500) | {:.0} |",
        HEAP.peak_usage_as_mb()
    );

    println!("\n| room | particles | ms a step | peer | its ms | ratio | target |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    let peers: [(_, _, fn(usize) -> f32, _); 2] = [
        ("Sand Room", "Rapier balls", rapier_balls, 30),
        ("Well Room", "`salva3d`", salva, 50),
    ];
    for (title, peer, time_peer, target) in peers {
        let mut room = Trial::room(title);
        let (count, ours) = (room.particles(), milliseconds_a_step(|_| room.step()));
        let theirs = time_peer(count);
        println!(
            "| {title} | {count} | {ours:.2} | {peer} | {theirs:.0} | {:.0} | {target} |",
            theirs / ours
        );
    }
}

/// The mean over a quarter turn. `step` is given that moment's gravity.
fn milliseconds_a_step(mut step: impl FnMut([f32; 3])) -> f32 {
    let start = Instant::now();
    for share in (0..STEPS).map(|number| f32::from(number) / f32::from(STEPS)) {
        let (sine, cosine) = (FRAC_PI_2 * share * share * (3.0 - 2.0 * share)).sin_cos();
        step([9.81 * sine, -9.81 * cosine, 0.0]);
    }
    start.elapsed().as_secs_f32() * 1e3 / f32::from(STEPS)
}

/// Fills the room from its floor.
fn lattice(count: usize) -> impl Iterator<Item = [f32; 3]> {
    let cells = (0..count).map(|index| {
        [
            index % ACROSS,
            index / ACROSS / ACROSS,
            index / ACROSS % ACROSS,
        ]
    });
    cells.map(|cell| cell.map(|along| (along as f32 + 0.5) * PITCH_METRES))
}

fn rapier_balls(count: usize) -> f32 {
    let mut world = PhysicsWorld::new();
    for axis in Vector::AXES {
        for (at, inward) in [(Vector::ZERO, axis), (Vector::splat(ROOM_METRES), -axis)] {
            world
                .colliders
                .insert(ColliderBuilder::new(SharedShape::halfspace(inward)).translation(at));
        }
    }
    for point in lattice(count) {
        let ball = world.bodies.insert(
            RigidBodyBuilder::dynamic()
                .translation(point.into())
                .can_sleep(false),
        );
        let shape = ColliderBuilder::ball(PITCH_METRES / 2.0).friction(0.7);
        world
            .colliders
            .insert_with_parent(shape, ball, &mut world.bodies);
    }
    milliseconds_a_step(|gravity| {
        world.gravity = gravity.into();
        world.step();
    })
}

fn salva(count: usize) -> f32 {
    let radius = PITCH_METRES / 2.0;
    let solver: DFSPHSolver = DFSPHSolver::new();
    let mut world = LiquidWorld::new(solver, radius, 2.0, 1.0);
    world.add_fluid(Fluid::new(
        lattice(count).map(Into::into).collect(),
        radius,
        1000.0,
        Groups::default(),
    ));
    // One layer of particles, just outside the room.
    let side = ACROSS + 2;
    let cells =
        (0..side.pow(3)).map(|index| [index % side, index / side % side, index / side / side]);
    let walls = cells.filter(|cell| cell.contains(&0) || cell.contains(&(side - 1)));
    let walls = walls.map(|cell| cell.map(|along| (along as f32 - 0.5) * PITCH_METRES).into());
    world.add_boundary(Boundary::new(walls.collect(), Groups::default()));
    milliseconds_a_step(|gravity| world.step(STEP_SECONDS, &gravity.into()))
}
