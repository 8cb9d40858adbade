//! Times sand and water through one turn of the dungeon, against a peer and against one core.

mod table;

use std::{
    env,
    f32::consts::FRAC_PI_2,
    hash::{DefaultHasher, Hasher},
    process::Command,
    time::Instant,
};

use salva3d::{
    LiquidWorld,
    object::{Boundary, Fluid, interaction_groups::InteractionGroups as Groups},
    solver::DFSPHSolver,
};
use table::{Cost, Target, row};
use tumbletide_rules::dungeon::benchmark::Benchmark;

/// Bevy can't run without a worker thread, so it is the cores of a child process that are limited.
const CHILD_FLAG: &str = "--child";
const ROUNDS: usize = 3;
const STEPS: u16 = 720;
const STEP_SECONDS: f32 = 1.0 / 60.0;
const ROOM_METRES: f32 = 9.0;
/// Between particles.
const PITCH_METRES: f32 = 0.25;
const ACROSS: usize = (ROOM_METRES / PITCH_METRES) as usize;

fn main() {
    if env::args().any(|word| word == CHILD_FLAG) {
        return time_all_matter();
    }
    against_salva();
    against_one_core();

    let whole = median(std::array::from_fn(|_| {
        let mut dungeon = Benchmark::whole_dungeon();
        milliseconds_a_step(|_| dungeon.step())
    }));
    let real_time = Cost("real time", f64::from(STEP_SECONDS) * 1e3);
    row(
        Cost("a step of the whole dungeon in mid-turn", whole),
        real_time,
        "ms",
        Target::AtLeast(4.0),
    );
}

fn against_salva() {
    let mut count = 0;
    let ours = median(std::array::from_fn(|_| {
        let mut room = Benchmark::matter_of(|room| room == "Well Room");
        count = room.points().len();
        milliseconds_a_step(|_| room.step())
    }));
    row(
        Cost(&format!("a step of the Well Room, {count} particles"), ours),
        Cost("`salva3d`", salva(count)),
        "ms",
        Target::AtLeast(150.0),
    );
}

fn against_one_core() {
    let run = |cores: &str| {
        let output = Command::new("taskset")
            .args(["--cpu-list", cores])
            .arg(env::current_exe().expect("it is running"))
            .arg(CHILD_FLAG)
            .output()
            .expect("`taskset` comes with Linux");
        serde_json::from_slice::<(f64, u64)>(&output.stdout).expect("it prints a time and a hash")
    };
    // The two take turns, so that a busy moment slows both.
    let rounds: [_; ROUNDS] = std::array::from_fn(|_| ["0", "0,1"].map(run));
    assert!(
        rounds
            .as_flattened()
            .iter()
            .all(|run| run.1 == rounds[0][0].1),
        "the results differ"
    );
    let [one, two] = [0, 1].map(|column| median(rounds.map(|round| round[column].0)));
    let work = "a step of all its sand and water on two cores";
    row(
        Cost(work, two),
        Cost("one core, with the same result", one),
        "ms",
        Target::AtLeast(1.6),
    );
}

fn time_all_matter() {
    let mut all = Benchmark::matter_of(|_| true);
    let milliseconds = milliseconds_a_step(|_| all.step());
    let mut hasher = DefaultHasher::new();
    for coordinate in all.points().as_flattened() {
        hasher.write_u32(coordinate.to_bits());
    }
    println!("[{milliseconds}, {}]", hasher.finish());
}

fn median(mut times: [f64; ROUNDS]) -> f64 {
    times.sort_by(f64::total_cmp);
    times[ROUNDS / 2]
}

/// The mean over a quarter turn. `step` is given that moment's gravity.
fn milliseconds_a_step(mut step: impl FnMut([f32; 3])) -> f64 {
    let start = Instant::now();
    for share in (0..STEPS).map(|number| f32::from(number) / f32::from(STEPS)) {
        let (sine, cosine) = (FRAC_PI_2 * share * share * (3.0 - 2.0 * share)).sin_cos();
        step([9.81 * sine, -9.81 * cosine, 0.0]);
    }
    start.elapsed().as_secs_f64() * 1e3 / f64::from(STEPS)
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

fn salva(count: usize) -> f64 {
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
