//! The solver against experiments and theory, through the same scenes that `simulate` runs. These
//! tests compute the table in `docs/matter.md`.

use std::{collections::HashMap, f32::consts::PI};

use bevy::math::{IVec3, Vec2, Vec3Swizzles};

use super::*;

/// The mean error of a dam break's front, in percent. The clock is put forward by `shift`.
fn dam_break_error(cell: f32, shift: f32) -> f32 {
    // Time in units of sqrt(width / 2g), and the front in widths.
    const MEASURED: [(f32, f32); 4] = [(1.19, 1.44), (1.98, 2.33), (2.65, 3.22), (3.33, 4.11)];
    let (width, more) = (2.0, format!("cell = {cell}"));
    let mut dam = tank(vec3(12.0, 5.0, 1.0), "water", vec3(width, 4.0, 1.0), &more);
    let errors = MEASURED.map(|(time, widths)| {
        let seconds = (time - shift) * (width / (2.0 * EARTH_GRAVITY)).sqrt();
        (front(&dam.frame_at(seconds.into())) / width / widths - 1.0).abs()
    });
    assert!(
        cell > 0.2 || shift == 0.0 || errors.iter().all(|&it| it <= 0.06),
        "{errors:?}"
    );
    100.0 * errors.iter().sum::<f32>() / 4.0
}

#[test]
fn a_dam_breaks_as_martin_and_moyce_measured() {
    /// The time that their gate took to lift.
    const GATE: f32 = 0.175;
    let cases = [(0.5, GATE), (0.125, GATE), (0.5, 0.0), (0.125, 0.0)];
    assert_documented(
        "dam break",
        &cases.map(|(cell, shift)| dam_break_error(cell, shift)),
    );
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
    let period = (crossings[2] - crossings[0]) as f32 * 0.05;
    assert_near(period / theory, 1.0, 0.05);
    assert_documented("slosh", &[period, theory]);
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
    assert_documented("3 m of sand", &[degrees]);
}

#[test]
fn sand_holds_a_gentle_slope_and_slides_on_a_steep_one() {
    let turns = tilt(1.0, 8.0, 22.0) + &tilt(12.0, 2.0, 60.0);
    let mut bed = tank(vec3(9.0, 6.0, 2.0), "sand", vec3(9.0, 3.0, 2.0), &turns);
    let [start, crept, slid] = [0.0, 12.0, 17.0].map(|seconds| centre(&bed.frame_at(seconds)).x);
    assert_near(crept, 4.5, 0.05);
    assert!(slid > 4.8);
    assert_documented("the same depth, tilted", &[crept - start, slid - start]);
}

#[test]
fn a_column_of_sand_runs_out_as_lube_and_others_measured() {
    let heaps = [0.5, 0.25, 0.125].map(|cell| {
        let more = format!("cell = {cell}");
        tank(vec3(10.0, 3.0, 2.0), "sand", Vec3::splat(2.0), &more).frame_at(3.0)
    });
    let run_outs = heaps.each_ref().map(|heap| front(heap) - 2.0);
    assert_near(run_outs[2] / 2.4, 1.0, 0.25);
    assert_documented("run-out", &run_outs);
    assert_documented(
        "the centre of that heap",
        &heaps.map(|heap| centre(&heap).x),
    );
}

/// The mean count of particles in the cubic metres that lie well under the surface.
fn packing(frame: &Frame) -> f32 {
    let mut counts = HashMap::new();
    for point in points(frame) {
        *counts.entry(point.as_ivec3()).or_insert(0_u16) += 1;
    }
    let is_buried = |cube: IVec3| counts.get(&(cube + 2 * IVec3::Y)).is_some_and(|&it| it > 8);
    let buried: Vec<_> = (counts.iter().filter(|it| is_buried(*it.0)))
        .map(|it| *it.1)
        .collect();
    f32::from(buried.iter().sum::<u16>()) / buried.len() as f32
}

#[test]
fn water_and_sand_keep_their_volume_through_twelve_turns() {
    let turns: String = (0..12_u8)
        .map(f32::from)
        .map(|turn| tilt(1.0 + 10.0 * turn, 8.0, 90.0 * (turn + 1.0)))
        .collect();
    let [water, sand] = ["water", "sand"].map(|material| {
        tank(vec3(9.0, 9.0, 3.0), material, vec3(9.0, 3.0, 3.0), &turns).frame_at(150.0)
    });
    let growths = [centre(&water).y / 1.5, 64.0 / packing(&sand)].map(|it| 100.0 * (it - 1.0));
    assert_near(growths[0], 0.0, 3.0);
    assert_near(growths[1], 0.0, 5.0);
    assert!(water.asleep && sand.asleep);
    assert_documented("volume", &growths);
}

#[test]
fn wood_floats_stone_sinks_and_sand_bears_it_and_all_then_sleep() {
    let mut found = Vec::new();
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
        found.push(height);
    }
    assert_documented("the centre of a ball", &found);
}

#[test]
fn a_small_sphere_rides_as_deep_as_archimedes_says_and_the_water_then_sleeps() {
    // The share of a sphere's radius that its middle rides above the surface.
    let mut worst = 0.0_f32;
    for (density, rise) in [(300, 0.273), (500, 0.0), (700, -0.273), (900, -0.608)] {
        let sphere = format!("[[sphere]]\nat = [2, 2.6, 2]\nradius = 0.5\ndensity = {density}");
        let last = tank(Vec3::splat(4.0), "water", vec3(4.0, 2.0, 4.0), &sphere).frame_at(30.0);
        let level = 2.0 + 0.524 * density as f32 / 1000.0 / 16.0;
        worst = worst.max((last.spheres[0].at[1] - level - 0.5 * rise).abs());
        assert!(last.asleep, "{density}");
    }
    assert!(worst <= 0.1);
    assert_documented("balls", &[worst]);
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
fn a_stone_on_the_floor_lets_the_water_sleep_at_its_true_level() {
    let stone = "[[sphere]]\nat = [3, 1, 3]\nradius = 1\ndensity = 2500";
    let mut pool = tank(Vec3::splat(6.0), "water", vec3(6.0, 3.0, 6.0), stone);
    let (first, last) = (pool.frame_at(0.0), pool.frame_at(10.0));
    assert_near(centre(&last).y / centre(&first).y, 1.0, 0.01);
    assert!(last.asleep);
}

#[test]
fn water_settles_to_its_true_depth_in_a_thin_layer_in_a_glass_and_under_faint_gravity() {
    let faint = "[[turn]]\nat = 0\nover = 0.1\ngravity = [0, -0.3, 0]";
    let mut errors = Vec::new();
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
        let error = 100.0 * (2.0 * centre(&last).y / (fill.y * fill.x / size.x) - 1.0);
        assert_near(error, 0.0, 6.0);
        errors.push(error);
        assert!(last.asleep, "{size}");
    }
    assert_documented("the depth of settled", &errors);
}

/// A bin of matter, 6 m each way, over a floor 9 m up that has a square hole.
fn bin(material: &str, hole: f32, cell: f32) -> Simulation {
    let (near, far) = (3.0 - hole / 2.0, 3.0 + hole / 2.0);
    let slabs = [
        [0.0, 0.0, near, 6.0],
        [far, 0.0, 6.0, 6.0],
        [near, 0.0, far, near],
        [near, far, far, 6.0],
    ];
    let floor = slabs.map(|[x, z, far_x, far_z]| {
        format!("[[block]]\nmin = [{x}, 9, {z}]\nmax = [{far_x}, 9.5, {far_z}]\n")
    });
    let fill = format!("[[fill]]\nmaterial = '{material}'\nmin = [0, 9.5, 0]\nmax = [6, 15.5, 6]");
    let text = format!(
        "tank = [6, 16, 6]\ncell = {cell}\nseconds = 0\n{}{fill}",
        floor.concat()
    );
    Simulation::new(scene(&text).unwrap())
}

/// The seconds between two shares of it having run out.
fn draining_seconds(bin: &mut Simulation, shares: [f32; 2]) -> f32 {
    let mut times = (0..1800_u16).map(|tick| f32::from(tick) * 0.05);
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
    let share = ideal / draining_seconds(&mut bin("water", 2.0, CELL_METRES), [0.15, 0.75]);
    // A sharp edge passes 0.6 of the ideal.
    assert_near(share, 0.6, 0.03);
    assert_documented("water through", &[share]);
}

#[test]
fn sand_runs_through_a_hole_at_beverloo_s_rate() {
    let shares = [(1.0, 0.5), (2.0, 0.5), (3.0, 0.5), (2.0, 0.25)].map(|(hole, cell): (f32, _)| {
        let law = 0.74 * hole * hole * (EARTH_GRAVITY * hole).sqrt();
        0.3 * 216.0 / draining_seconds(&mut bin("sand", hole, cell), [0.15, 0.45]) / law
    });
    assert_near(shares[1], 1.0, 0.15);
    assert_near(shares[2], 1.0, 0.15);
    assert_documented("sand through", &shares);
}

#[test]
fn deep_sand_does_not_jam_a_small_hole() {
    let mut walls = Cave::hollow(Vec3::ZERO, vec3(5.0, 16.0, 5.0)).unwrap();
    walls.block(vec3(0.0, 4.0, 0.0), vec3(5.0, 4.5, 5.0));
    walls.carve(vec3(2.0, 4.0, 2.0), vec3(3.0, 4.5, 3.0));
    let mut sand = walls.pool(Substance::Sand, vec3(0.0, 4.5, 0.0), vec3(5.0, 16.0, 5.0));
    run(&mut sand, &walls, DOWN, 300);
    assert!(sand.volume_within(&walls, Substance::Sand, Vec3::ZERO, vec3(5.0, 4.0, 5.0)) > 3.0);
}

#[test]
fn a_ball_goes_down_with_its_water_past_sand_that_sleeps_on_a_ledge() {
    let text = "tank = [4.5, 20, 8]\nseconds = 0
        block = [
            { min = [0, 9, 0], max = [4.5, 9.5, 7.5] },
            { min = [0, 9, 7.5], max = [4, 9.5, 8] },
            { min = [0, 9.5, 0], max = [2.05, 13, 8] },
        ]
        fill = [
            { material = 'water', min = [0, 9.5, 0], max = [4.5, 12, 8] },
            { material = 'sand', min = [0, 13, 0], max = [2.25, 13.25, 8] },
        ]
        sphere = [{ at = [3.27, 12.9, 1.3], radius = 1.2, density = 60 }]";
    let last = Simulation::new(scene(text).unwrap()).frame_at(20.0);
    assert!(last.spheres[0].at[1] < 12.1, "{}", last.spheres[0].at[1]);
}

#[test]
fn sand_stops_running_and_leaves_a_crater() {
    let last = bin("sand", 2.0, CELL_METRES).frame_at(90.0);
    let left: Vec<_> = points(&last).filter(|point| point.y > 9.5).collect();
    let is_in_crater = |it: &Vec3| it.y - 9.5 < 0.25 + (it.xz() - 3.0).length() - 1.0;
    assert!(last.asleep && left.len() > 500 && left.iter().all(is_in_crater));
    // A cone round the hole's square, whose mean height over each ring gives the slope.
    let height = |it: &Vec3| it.y - 9.5;
    let run = |it: &Vec3| ((it.xz() - 3.0).abs() - 1.0).max(Vec2::ZERO).length();
    let slope = 2.0 * left.iter().map(height).sum::<f32>() / left.iter().map(run).sum::<f32>();
    let degrees = slope.atan().to_degrees();
    assert!((25.0..36.0).contains(&degrees), "{degrees}");
    assert_documented("the crater", &[degrees]);
}

#[test]
fn sand_sinks_through_water_as_a_cloud_and_all_of_it_settles() {
    let sand = "[[fill]]\nmaterial = 'sand'\nmin = [3, 8, 3]\nmax = [5, 10, 5]";
    let mut deep = tank(vec3(8.0, 11.0, 8.0), "water", Vec3::splat(8.0), sand);
    let width = |frame: &Frame| {
        let middle = centre(frame).xz();
        let squares: f32 = points(frame)
            .map(|it| it.xz().distance_squared(middle))
            .sum();
        (squares / frame.fills[0].points.len() as f32).sqrt()
    };
    let (first, mut frames) = (
        deep.frame_at(0.0),
        (0..100).map(|tick| deep.frame_at(f64::from(tick) * 0.1)),
    );
    assert_eq!(first.fills[0].material, Substance::Sand);
    let growth = width(&frames.find(|frame| centre(frame).y < 3.0).unwrap()) / width(&first);
    assert!(growth > 1.5, "{growth}");
    assert_documented("a 2 m cube of sand", &[growth]);
    let last = deep.frame_at(60.0);
    assert!(last.asleep && points(&last).all(|grain| grain.y < 1.0));
}
