//! Times sand and water through one turn of gravity: against the last release, two peers and one core.
//!
//! Every solver runs as a child process, held to its cores by `taskset`.

mod peers;
#[path = "../table/mod.rs"]
mod table;

use std::{env, ffi::OsString, fs, process::Command, time::Instant};

use bevy::prelude::*;
use nix::sys::{
    resource::{UsageWho, getrusage},
    time::TimeValLike,
};
use table::{Cost, Target, row};
use tumbletide::tumble::{Cave, Pool, Substance, TumblePlugin, Turn};
use tumbletide_matter::physics::{STEP_SECONDS, headless_app};
use tumbletide_rules::dungeon::benchmark::Benchmark;

const ROUNDS: usize = 3;
const TURN_SECONDS: f32 = 8.0;
/// A box of 9 m, a third full.
const ROOM: Tank = Tank {
    size: Vec3::splat(9.0),
    depth: 3.0,
};
const HALL: Tank = Tank {
    size: Vec3::new(15.0, 15.0, 25.0),
    depth: 5.0,
};
/// How far the centre of another solver's heap may end from ours.
const MOST_MISS_METRES: f32 = 0.25;

#[derive(Clone, Copy)]
struct Tank {
    size: Vec3,
    depth: f32,
}

/// It prints frames as `tumbletide simulate` does.
enum Solver {
    Program(OsString),
    Peer,
}

/// Its times are in milliseconds for each simulated second, less the time that it takes to start.
struct Run {
    processor: f64,
    wall: f64,
    points: Vec<Vec3>,
}

fn main() {
    if let [_, flag, material, seconds] = &env::args().collect::<Vec<_>>()[..]
        && flag == "--peer"
    {
        return peers::run(material, seconds.parse().expect("this program gave it"));
    }
    let ours = Solver::Program(env!("CARGO_BIN_EXE_tumbletide").into());
    let released = env::var_os("RELEASED_PROGRAM").expect("scripts/bench builds the release");
    let (released, mut heaps) = (Solver::Program(released), Vec::new());
    for (material, peer, least) in [("sand", "`sparkl3d`", 20.0), ("water", "`salva3d`", 150.0)] {
        let solvers = [&ours, &released, &Solver::Peer];
        let [ours, released, theirs] = medians(|| solvers.map(|it| it.run(material, ROOM, "0")));
        let work = format!("a second of {} particles of {material}", ours.points.len());
        for (name, other, least) in [("f2aa23c", released, 2.0), (peer, theirs, least)] {
            let miss = other.centre().distance(ours.centre());
            assert!(miss < MOST_MISS_METRES, "{name} ends {miss} m from ours");
            heaps.push(format!("| {material} | {name} | {miss:.2} |"));
            let costs = [Cost(&work, ours.processor), Cost(name, other.processor)];
            let [ours, theirs] = costs;
            row(ours, theirs, "ms", Target::AtLeast(least));
        }
    }
    for material in ["sand", "water"] {
        let [one, two] = medians(|| ["0", "0,1"].map(|cores| ours.run(material, HALL, cores)));
        assert!(one.points == two.points, "the results differ");
        let work = format!(
            "a second of {} particles of {material} on two cores",
            two.points.len()
        );
        let alone = Cost("one core, with the same result", one.wall);
        row(Cost(&work, two.wall), alone, "ms", Target::AtLeast(1.6));
    }
    against_a_step(Substance::Sand);
    against_a_step(Substance::Water);
    whole_dungeon();
    println!("\n| heap | solver | metres from our centre of mass |\n| --- | --- | --- |");
    println!("{}", heaps.join("\n"));
}

impl Solver {
    fn run(&self, material: &str, tank: Tank, cores: &str) -> Run {
        let [start, whole] =
            [STEP_SECONDS, TURN_SECONDS].map(|it| self.time(material, tank, cores, it));
        let each_second = |seconds: f64| 1e3 * seconds / f64::from(TURN_SECONDS - STEP_SECONDS);
        Run {
            processor: each_second(whole.0 - start.0),
            wall: each_second(whole.1 - start.1),
            points: whole.2,
        }
    }

    /// Gives the seconds on the processor and on the clock, and the particles at the end.
    fn time(
        &self,
        material: &str,
        Tank { size, depth }: Tank,
        cores: &str,
        seconds: f32,
    ) -> (f64, f64, Vec<Vec3>) {
        let folder = tempfile::tempdir().expect("there is room for a scene");
        let (scene, frames) = (
            folder.path().join("scene.toml"),
            folder.path().join("frames"),
        );
        let text = format!(
            "tank = {size}\nseconds = {seconds}\n\
             [[fill]]\nmaterial = '{material}'\nmin = [0, 0, 0]\nmax = {}\n\
             [[turn]]\nat = 0\nover = {TURN_SECONDS}\ngravity = [9.81, 0, 0]",
            size.with_y(depth)
        );
        fs::write(&scene, text).expect("there is room for a scene");
        let mut command = Command::new("taskset");
        command.args(["--cpu-list", cores]);
        match self {
            Self::Program(path) => command
                .arg(path)
                .args(["simulate", "--every", &seconds.to_string()])
                .arg(scene),
            Self::Peer => (command.arg(env::current_exe().expect("it is running"))).args([
                "--peer",
                material,
                &seconds.to_string(),
            ]),
        };
        command.stdout(fs::File::create(&frames).expect("there is room for the frames"));
        let (used, start) = (processor_seconds(), Instant::now());
        assert!(
            command
                .status()
                .expect("`taskset` comes with Linux")
                .success()
        );
        let times = (processor_seconds() - used, start.elapsed().as_secs_f64());

        let frames = fs::read_to_string(frames).expect("it was just written");
        let last =
            serde_json::from_str::<serde_json::Value>(frames.lines().last().unwrap_or_default());
        let points = last.and_then(|mut it| {
            serde_json::from_value::<Vec<[f32; 3]>>(it["fills"][0]["points"].take())
        });
        (
            times.0,
            times.1,
            points
                .expect("it prints frames")
                .into_iter()
                .map(Vec3::from)
                .collect(),
        )
    }
}

impl Run {
    fn centre(&self) -> Vec3 {
        self.points.iter().sum::<Vec3>() / self.points.len() as f32
    }
}

/// Of the children that have ended.
fn processor_seconds() -> f64 {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).expect("its argument is valid");
    (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
}

/// The runs of a round take turns, so that a busy moment slows them all.
fn medians<const COUNT: usize>(round: impl Fn() -> [Run; COUNT]) -> [Run; COUNT] {
    let rounds: [_; ROUNDS] = std::array::from_fn(|_| round());
    std::array::from_fn(|column| Run {
        processor: median(rounds.each_ref().map(|it| it[column].processor)),
        wall: median(rounds.each_ref().map(|it| it[column].wall)),
        points: rounds[0][column].points.clone(),
    })
}

fn median(mut times: [f64; ROUNDS]) -> f64 {
    times.sort_by(f64::total_cmp);
    times[ROUNDS / 2]
}

/// A pool of this size stays on one thread.
fn against_a_step(substance: Substance) {
    let rounds: [_; ROUNDS] = std::array::from_fn(|_| {
        let mut app = headless_app(|app| _ = app.add_plugins(TumblePlugin::default()));
        let cave = Cave::hollow(Vec3::ZERO, ROOM.size).expect("it is a plain box");
        let pool = cave.pool(substance, Vec3::ZERO, ROOM.size.with_y(ROOM.depth));
        let pool = app.world_mut().spawn(pool).id();
        app.insert_resource(cave.clone());
        app.insert_resource(Turn::to(Dir3::X, TURN_SECONDS));
        let mut sums = [0.0; 2];
        let steps = (TURN_SECONDS / STEP_SECONDS).round();
        for _ in 0..steps as u32 {
            sums[0] += milliseconds(|| app.update());
            let pool = app.world().get::<Pool>(pool).expect("it was spawned");
            sums[1] += milliseconds(|| _ = std::hint::black_box(pool.surface(&cave)));
        }
        sums.map(|sum| sum / f64::from(steps))
    });
    let [step, mesh] = [0, 1].map(|column| median(rounds.map(|it| it[column])));
    let work = format!("meshing the surface of the room's {substance}");
    row(
        Cost(&work, mesh),
        Cost("a step of it", step),
        "ms",
        Target::AtMost(0.5),
    );
}

fn whole_dungeon() {
    const STEPS: u16 = 720;
    let step = median(std::array::from_fn(|_| {
        let mut dungeon = Benchmark::whole_dungeon();
        milliseconds(|| (0..STEPS).for_each(|_| dungeon.step())) / f64::from(STEPS)
    }));
    let real_time = Cost("real time", f64::from(STEP_SECONDS) * 1e3);
    let work = Cost("a step of the whole dungeon in mid-turn", step);
    row(work, real_time, "ms", Target::AtLeast(4.0));
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}
