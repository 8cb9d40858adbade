//! The solver against experiments and theory, through the same scenes that `simulate` runs.

use std::f32::consts::PI;

use bevy::math::{Vec3, Vec3Swizzles, vec3};
use proptest::{prelude::*, test_runner::RngSeed};
use tumbletide_base::files::TextFile;

use super::{simulation::Frame, solver::Pull, *};
use crate::physics::EARTH_GRAVITY;

fn scene(text: &str) -> Result<Scene, String> {
    let file = TextFile::decode("scene.toml", text.into()).unwrap();
    Scene::parse(&file).map_err(|faults| faults.to_string())
}

/// One fill, from the tank's lowest corner.
fn tank(size: Vec3, material: &str, fill: Vec3, more: &str) -> Simulation {
    let text = format!(
        "tank = {size}\nseconds = 0\n{more}\n[[fill]]\nmaterial = '{material}'\nmin = [0, 0, 0]\nmax = {fill}"
    );
    Simulation::new(scene(&text).unwrap())
}

/// A turn to gravity that leans towards +x.
fn tilt(at: f32, over: f32, degrees: f32) -> String {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    format!(
        "[[turn]]\nat = {at}\nover = {over}\ngravity = {}\n",
        vec3(sine, -cosine, 0.0) * EARTH_GRAVITY
    )
}

fn points(frame: &Frame) -> impl Iterator<Item = Vec3> {
    frame.fills[0].points.iter().map(|&point| point.into())
}

fn centre(frame: &Frame) -> Vec3 {
    points(frame).sum::<Vec3>() / frame.fills[0].points.len() as f32
}

/// How far the matter reaches along x, leaving out stray drops.
fn front(frame: &Frame) -> f32 {
    let mut reach: Vec<_> = points(frame).map(|point| point.x).collect();
    reach.sort_by(f32::total_cmp);
    reach[reach.len() * 998 / 1000]
}

#[track_caller]
fn assert_near(found: f32, wanted: f32, margin: f32) {
    assert!(
        (found - wanted).abs() <= margin,
        "{found} is not {wanted} ± {margin}"
    );
}

#[test]
fn a_dam_breaks_as_martin_and_moyce_measured() {
    // Time in units of sqrt(width / 2g), and the front in widths. A simulation is shifted by
    // the time that their gate took to lift.
    const MEASURED: [(f32, f32); 4] = [(1.19, 1.44), (1.98, 2.33), (2.65, 3.22), (3.33, 4.11)];
    const GATE: f32 = 0.175;
    let width = 2.0;
    let mut dam = tank(
        vec3(12.0, 5.0, 0.5),
        "water",
        vec3(width, 4.0, 0.5),
        "cell = 0.125",
    );
    for (time, widths) in MEASURED {
        let seconds = (time - GATE) * (width / (2.0 * EARTH_GRAVITY)).sqrt();
        assert_near(
            front(&dam.frame_at(seconds.into())) / width / widths,
            1.0,
            0.06,
        );
    }
}

#[test]
fn water_sloshes_with_the_period_of_linear_theory() {
    let turns = tilt(0.0, 0.5, 6.0) + &tilt(1.5, 0.5, 0.0);
    let mut bath = tank(vec3(9.0, 6.0, 1.0), "water", vec3(9.0, 3.0, 1.0), &turns);
    let swing: Vec<_> = (40..240)
        .map(|tick| centre(&bath.frame_at(f64::from(tick) * 0.05)).x > 4.5)
        .collect();
    let crossings: Vec<_> = (1..swing.len())
        .filter(|&tick| swing[tick] != swing[tick - 1])
        .collect();
    let theory = 2.0 * PI / (EARTH_GRAVITY * PI / 9.0 * (PI / 3.0).tanh()).sqrt();
    assert_near(
        (crossings[2] - crossings[0]) as f32 * 0.05 / theory,
        1.0,
        0.05,
    );
}

#[test]
fn sand_rests_at_its_angle_of_repose_and_then_sleeps() {
    let last = tank(
        Vec3::splat(9.0),
        "sand",
        vec3(9.0, 3.0, 9.0),
        &tilt(1.0, 8.0, 90.0),
    )
    .frame_at(19.0);
    // A wedge's centre is off the middle by tan(slope) × length² / (12 × depth).
    let degrees = ((4.5 - centre(&last).y) / 2.25).atan().to_degrees();
    assert!((25.0..36.0).contains(&degrees), "{degrees}");
    assert!(last.asleep);
}

#[test]
fn sand_holds_a_gentle_slope_and_slides_on_a_steep_one() {
    let turns = tilt(1.0, 8.0, 22.0) + &tilt(12.0, 2.0, 60.0);
    let mut bed = tank(vec3(9.0, 6.0, 2.0), "sand", vec3(9.0, 3.0, 2.0), &turns);
    assert_near(centre(&bed.frame_at(12.0)).x, 4.5, 0.05);
    assert!(centre(&bed.frame_at(17.0)).x > 4.8);
}

#[test]
fn a_column_of_sand_runs_out_as_lube_and_others_measured() {
    let last = tank(
        vec3(10.0, 3.0, 2.0),
        "sand",
        Vec3::splat(2.0),
        "cell = 0.125",
    )
    .frame_at(3.0);
    assert_near((front(&last) - 2.0) / 2.0 / 1.2, 1.0, 0.25);
}

#[test]
fn water_keeps_its_level_through_twelve_turns() {
    let turns: String = (0..12_u8)
        .map(f32::from)
        .map(|turn| tilt(1.0 + 10.0 * turn, 8.0, 90.0 * (turn + 1.0)))
        .collect();
    let last = tank(vec3(9.0, 9.0, 2.0), "water", vec3(9.0, 3.0, 2.0), &turns).frame_at(150.0);
    assert_near(centre(&last).y / 1.5, 1.0, 0.03);
    assert!(last.asleep);
}

#[test]
fn wood_floats_stone_sinks_and_sand_bears_it_and_all_then_sleep() {
    for (material, density, heights) in [
        ("water", 500, 2.8..3.35),
        ("water", 2500, 0.9..1.1),
        ("sand", 2500, 3.2..4.1),
    ] {
        let sphere = format!("[[sphere]]\nat = [3, 4.1, 3]\nradius = 1\ndensity = {density}");
        let mut pool = tank(Vec3::splat(6.0), material, vec3(6.0, 3.0, 6.0), &sphere);
        let (last, later) = (pool.frame_at(30.0), pool.frame_at(40.0));
        let height = last.spheres[0].at[1];
        assert!(
            heights.contains(&height),
            "{density} in {material}: {height}"
        );
        assert!(last.asleep && later.asleep, "{density} in {material}");
        assert_near(later.spheres[0].at[1], height, 0.01);
    }
}

#[test]
fn a_small_sphere_rides_as_deep_as_archimedes_says_and_the_water_then_sleeps() {
    // The share of a sphere's radius that its middle rides above the surface.
    for (density, rise) in [(300, 0.273), (500, 0.0), (700, -0.273), (900, -0.608)] {
        let sphere = format!("[[sphere]]\nat = [2, 2.6, 2]\nradius = 0.5\ndensity = {density}");
        let last = tank(Vec3::splat(4.0), "water", vec3(4.0, 2.0, 4.0), &sphere).frame_at(30.0);
        let level = 2.0 + 0.524 * density as f32 / 1000.0 / 16.0;
        assert_near(last.spheres[0].at[1], level + 0.5 * rise, 0.1);
        assert!(last.asleep, "{density}");
    }
}

#[test]
fn a_sphere_that_is_a_little_denser_than_water_sinks_and_one_a_little_lighter_rises() {
    for (density, start, ends) in [
        (1030, 1.5, 0.49..0.52),
        (1100, 0.5, 0.49..0.52),
        (970, 0.5, 2.3..2.8),
    ] {
        let sphere = format!("[[sphere]]\nat = [2, {start}, 2]\nradius = 0.5\ndensity = {density}");
        let last = tank(Vec3::splat(4.0), "water", vec3(4.0, 3.0, 4.0), &sphere).frame_at(90.0);
        let height = last.spheres[0].at[1];
        assert!(ends.contains(&height) && last.asleep, "{density}: {height}");
    }
}

#[test]
fn water_settles_to_its_true_depth_in_a_thin_layer_in_a_glass_and_under_faint_gravity() {
    let faint = "[[turn]]\nat = 0\nover = 0.1\ngravity = [0, -0.3, 0]";
    for (size, fill, more, seconds) in [
        (vec3(8.0, 5.0, 2.0), vec3(1.0, 2.0, 2.0), "", 60.0),
        (
            vec3(0.08, 0.15, 0.02),
            vec3(0.04, 0.1, 0.02),
            "cell = 0.005",
            15.0,
        ),
        (vec3(8.0, 5.0, 1.0), vec3(2.0, 4.0, 1.0), faint, 400.0),
    ] {
        let last = tank(size, "water", fill, more).frame_at(seconds);
        assert_near(
            2.0 * centre(&last).y / (fill.y * fill.x / size.x),
            1.0,
            0.06,
        );
        assert!(last.asleep, "{size}");
    }
}

/// A bin of matter, 6 m each way, over a floor 9 m up that has a square hole 2 m wide.
fn bin(material: &str) -> Simulation {
    let slabs = [
        ([0, 0], [2, 6]),
        ([4, 0], [6, 6]),
        ([2, 0], [4, 2]),
        ([2, 4], [4, 6]),
    ];
    let floor = slabs.map(|([x, z], [far_x, far_z])| {
        format!("[[block]]\nmin = [{x}, 9, {z}]\nmax = [{far_x}, 9.5, {far_z}]\n")
    });
    let fill = format!("[[fill]]\nmaterial = '{material}'\nmin = [0, 9.5, 0]\nmax = [6, 15.5, 6]");
    Simulation::new(
        scene(&format!(
            "tank = [6, 16, 6]\nseconds = 0\n{}{fill}",
            floor.concat()
        ))
        .unwrap(),
    )
}

/// The seconds between two shares of it having run out.
fn draining_seconds(bin: &mut Simulation, shares: [f32; 2]) -> f32 {
    let mut times = (0..600_u16).map(|tick| f32::from(tick) * 0.05);
    let [first, last] = shares.map(|share| {
        let has_gone = |&seconds: &f32| {
            let frame = bin.frame_at(seconds.into());
            let gone = points(&frame).filter(|point| point.y < 9.0).count();
            gone as f32 > share * frame.fills[0].points.len() as f32
        };
        times.find(has_gone).unwrap()
    });
    last - first
}

#[test]
fn water_runs_through_a_hole_at_torricelli_s_rate() {
    let ideal = 9.0 * (2.0 / EARTH_GRAVITY).sqrt() * ((6.0_f32 * 0.85).sqrt() - 1.5_f32.sqrt());
    // A sharp edge passes 0.6 of the ideal.
    assert_near(
        ideal / draining_seconds(&mut bin("water"), [0.15, 0.75]),
        0.6,
        0.03,
    );
}

#[test]
fn sand_runs_through_a_hole_as_beverloo_has_it_for_one_half_a_cell_narrower() {
    let (mut bin, width) = (bin("sand"), 2.0 - CELL_METRES / 2.0);
    let law = 0.74 * width * width * (EARTH_GRAVITY * width).sqrt();
    assert_near(
        0.3 * 216.0 / draining_seconds(&mut bin, [0.15, 0.45]) / law,
        1.0,
        0.1,
    );
    let last = bin.frame_at(90.0);
    let left: Vec<_> = points(&last).filter(|point| point.y > 9.5).collect();
    let is_in_crater = |it: &Vec3| it.y - 9.5 < 0.25 + (it.xz() - 3.0).length() - 1.0;
    assert!(last.asleep && left.len() > 500 && left.iter().all(is_in_crater));
}

#[test]
fn no_matter_or_sphere_enters_a_block() {
    let more = "[[block]]\nmin = [2.2, 0, 0]\nmax = [2.9, 1.3, 2]\n[[sphere]]\nat = [2.55, 3, 1]\nradius = 0.5\ndensity = 9000";
    let mut bath = tank(vec3(5.0, 4.0, 2.0), "water", vec3(3.0, 1.0, 2.0), more);
    for frame in [0.0, 0.7, 1.0].map(|seconds| bath.frame_at(seconds)) {
        assert!(points(&frame).all(|it| it.y >= 1.3 || !(2.2..2.9).contains(&it.x)));
        assert!(frame.spheres[0].at[1] > 1.7);
    }
}

#[test]
fn sand_sinks_through_water() {
    let sand = "[[fill]]\nmaterial = 'sand'\nmin = [1, 3, 1]\nmax = [3, 5, 3]";
    let last = tank(vec3(4.0, 6.0, 4.0), "water", vec3(4.0, 3.0, 4.0), sand).frame_at(10.0);
    assert_eq!(last.fills[0].material, Substance::Sand);
    assert!(
        centre(&last).y < 1.4,
        "its middle started 4 m up, and it is 2 m tall"
    );
}

#[test]
fn a_tank_that_is_no_whole_number_of_cells_is_filled_to_its_true_walls() {
    let last = tank(vec3(4.3, 3.2, 1.1), "water", vec3(2.15, 2.0, 1.1), "").frame_at(20.0);
    assert_near(centre(&last).x, 2.15, 0.08);
    assert!(points(&last).all(|point| point.clamp(Vec3::ZERO, vec3(4.3, 3.2, 1.1)) == point));
}

#[test]
fn each_fault_of_a_scene_is_named_with_its_line() {
    let fill = |max: &str| format!("[[fill]]\nmaterial = 'sand'\nmin = [0, 0, 0]\nmax = {max}\n");
    let small = "tank = [4, 4, 4]\nseconds = 1\n";
    for (text, saying) in [
        (
            "tank = [900, 900, 900]\nseconds = 1".to_owned(),
            ":1: the tank has 5832000000 cells, and the limit is 16000000",
        ),
        (
            format!("tank = [99, 99, 99]\nseconds = 1\n{}", fill("[99, 9, 99]")),
            "particles, and the limit is 2000000",
        ),
        (
            small.to_owned() + &fill("[5, 1, 1]"),
            ":3: this fill reaches outside the tank",
        ),
        (small.to_owned() + &fill("[2, 0, 1]"), "above its `min`"),
        (
            small.to_owned() + &fill("[2, 2, 2]") + &fill("[1, 1, 1]"),
            ":7: this fill overlaps fill number 1",
        ),
        (
            small.to_owned() + &fill("[1, 1, 1]").replace("sand", "snad"),
            "the nearest is `sand`",
        ),
        (
            small.to_owned() + "[[block]]\nmin = [0, 1, 0]\nmax = [4, 1.2, 4]",
            "at least one cell, or 0.5 m",
        ),
        (
            small.to_owned() + "[[block]]\nmin = [0, 1, 0]\nmax = [5, 2, 4]",
            "this block reaches outside",
        ),
        (
            small.to_owned()
                + "[[block]]\nmin = [0, 0, 0]\nmax = [4, 2, 4]\n[[sphere]]\nat = [2, 2.5, 2]\nradius = 1\ndensity = 500",
            "reaches into block number 1",
        ),
        (small.to_owned() + "cell = 0", ":3: `cell` must be from"),
        (small.to_owned() + "cell = nan", ":3: `cell` must be from"),
        (
            small.to_owned() + "[[sphere]]\nat = [0, 2, 2]\nradius = 1\ndensity = 500",
            "this sphere reaches outside",
        ),
        (
            small.to_owned() + &tilt(0.0, 5.0, 9.0) + &tilt(2.0, 1.0, 0.0),
            "starts before",
        ),
    ] {
        let faults = scene(&text).err().unwrap_or_default();
        assert!(faults.contains(saying), "{text}\ngave: {faults}");
    }
}

/// Two rooms, side by side, with a gate in the wall between them.
fn two_rooms() -> (Cave, [Vec3; 2]) {
    let (size, gate) = (
        vec3(6.5, 3.0, 2.0),
        [vec3(3.0, 0.0, 0.5), vec3(3.5, 1.5, 1.5)],
    );
    let mut walls = Cave::solid(Vec3::ZERO, size, CELL_METRES);
    walls.set([Vec3::ZERO, size], true, |point| {
        !(3.0..3.5).contains(&point.x)
    });
    (walls, gate)
}

fn run(matter: &mut Pool, walls: &Cave, gravity: Vec3, steps: u32) {
    for _ in 0..steps {
        matter.step(
            walls,
            Pull {
                uniform: gravity,
                ..Pull::default()
            },
            &mut [],
        );
    }
}

#[test]
fn opening_a_gate_wakes_water_and_it_finds_its_level_on_both_sides() {
    let ((mut walls, gate), mut water) = (two_rooms(), Pool::default());
    let count = water.fill(
        &walls,
        Substance::Water,
        [Vec3::ZERO, vec3(3.0, 2.0, 2.0)],
        |_| true,
    );
    run(&mut water, &walls, Vec3::NEG_Y * EARTH_GRAVITY, 180);
    assert!(water.is_asleep());
    walls.set(gate, true, |_| true);
    run(&mut water, &walls, Vec3::NEG_Y * EARTH_GRAVITY, 1500);
    let beyond = water.points(&walls).filter(|point| point.x > 3.25).count();
    assert_near(beyond as f32 / count as f32, 0.5, 0.06);
}

#[test]
fn a_plate_bears_the_weight_that_lies_on_it_and_each_room_knows_what_it_holds() {
    let ((walls, _), down) = (two_rooms(), Vec3::NEG_Y * EARTH_GRAVITY);
    let mut matter = walls.pool(Substance::Water, Vec3::ZERO, vec3(3.0, 2.0, 2.0));
    matter.add(
        &walls,
        Substance::Sand,
        vec3(3.5, 0.0, 0.0),
        vec3(6.5, 1.0, 2.0),
    );
    run(&mut matter, &walls, down, 300);
    assert!(matter.is_asleep());
    let kilograms = |[from, to]: [f32; 2]| {
        -matter
            .force_on(&walls, vec3(from, 0.0, 0.0), vec3(to, 0.0, 2.0))
            .y
            / EARTH_GRAVITY
    };
    assert_near(kilograms([0.0, 3.0]) / 12_000.0, 1.0, 0.02);
    assert_near(kilograms([0.6, 1.8]) / 4800.0, 1.0, 0.03);
    // The walls bear some of the sand, by friction.
    assert_near(kilograms([3.5, 6.5]) / 9600.0, 0.9, 0.1);
    let rooms = [0.0, 3.5].map(|x| {
        [Substance::Water, Substance::Sand].map(|it| {
            matter
                .volume_within(&walls, it, vec3(x, 0.0, 0.0), vec3(x + 3.0, 3.0, 2.0))
                .round() as u32
        })
    });
    assert_eq!(rooms, [[12, 0], [0, 6]]);
}

#[test]
fn a_falling_drop_is_in_the_air_and_the_pool_under_it_is_not() {
    let walls = Cave::hollow(Vec3::ZERO, Vec3::splat(6.0)).unwrap();
    let mut water = walls.pool(Substance::Water, Vec3::ZERO, vec3(6.0, 1.0, 6.0));
    water.add(
        &walls,
        Substance::Water,
        vec3(3.0, 5.0, 3.0),
        vec3(3.25, 5.25, 3.25),
    );
    run(&mut water, &walls, Vec3::NEG_Y * EARTH_GRAVITY, 30);
    let airborne: Vec<_> = water.specks(&walls).filter(|it| it.is_airborne).collect();
    assert_eq!(airborne.len(), 1);
    assert_near(airborne[0].velocity.y, -EARTH_GRAVITY / 2.0, 0.1);
}

#[test]
fn the_surface_is_closed_faces_outwards_and_holds_the_volume() {
    let (mut walls, mut sand) = (
        Cave::solid(Vec3::ZERO, Vec3::splat(8.0), CELL_METRES),
        Pool::default(),
    );
    walls.set([Vec3::ZERO, Vec3::splat(8.0)], true, |_| true);
    sand.fill(
        &walls,
        Substance::Sand,
        [Vec3::splat(2.0), Vec3::splat(6.0)],
        |_| true,
    );
    run(&mut sand, &walls, Vec3::ZERO, 1);
    let surface = Surface::of(&sand, &walls);
    let corners = surface
        .indices
        .chunks(3)
        .map(|face| [0, 1, 2].map(|corner| surface.positions[face[corner] as usize]));
    let volume: f32 = corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
    assert_near(volume / 64.0, 1.0, 0.2);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_shaking_loses_a_particle_or_drives_one_through_a_wall(
        is_sand: bool,
        pulls in prop::collection::vec(prop::array::uniform3(-100.0_f32..100.0), 6),
    ) {
        let ((walls, _), mut matter) = (two_rooms(), Pool::default());
        let material = if is_sand { Substance::Sand } else { Substance::Water };
        let count = matter.fill(&walls, material, [Vec3::ZERO, vec3(3.0, 1.0, 2.0)], |_| true);
        for pull in pulls {
            run(&mut matter, &walls, pull.into(), 25);
        }
        let kept = matter.points(&walls).filter(|&point| walls.is_open(point) && point.x < 3.0);
        prop_assert_eq!(kept.count(), count);
    }
}

#[test]
fn a_decimal_comma_in_a_point_is_refused_and_not_read_as_another_point() {
    let faults = scene("seconds = 1\ntank = [4,5, 6, 2]").err().unwrap();
    assert_eq!(faults, "scene.toml:2: this list needs 3 items, and has 4");
}
