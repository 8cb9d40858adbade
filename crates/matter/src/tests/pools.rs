//! Pools as a game uses them: gates, gauges, waders, sleep and threads.

use fearless_simd::Level;
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::{physics::STEP_SECONDS, solver::Stride};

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

#[test]
fn opening_a_gate_wakes_water_and_it_finds_its_level_on_both_sides() {
    let ((mut walls, gate), mut water) = (two_rooms(), Pool::default());
    let count = water.fill(
        &walls,
        Substance::Water,
        [Vec3::ZERO, vec3(3.0, 2.0, 2.0)],
        |_| true,
    );
    run(&mut water, &walls, DOWN, 180);
    assert!(water.is_asleep());
    walls.set(gate, true, |_| true);
    run(&mut water, &walls, DOWN, 1500);
    let beyond = water.points(&walls).filter(|point| point.x > 3.25).count();
    assert_near(beyond as f32 / count as f32, 0.5, 0.06);
}

#[test]
fn two_full_rooms_find_one_level_through_a_small_sluice() {
    let mut walls = Cave::hollow(Vec3::ZERO, vec3(18.5, 5.0, 6.0)).unwrap();
    walls.block(vec3(9.0, 0.0, 0.0), vec3(9.5, 5.0, 6.0));
    let mut water = walls.pool(Substance::Water, Vec3::ZERO, vec3(18.5, 1.5, 6.0));
    water.add(
        &walls,
        Substance::Water,
        vec3(0.0, 1.5, 0.0),
        vec3(9.0, 2.5, 6.0),
    );
    walls.carve(vec3(9.0, 0.0, 2.5), vec3(9.5, 1.0, 3.5));
    run(&mut water, &walls, DOWN, 6000);
    let [near, far] = [0.0, 9.5].map(|x| {
        water.volume_within(
            &walls,
            Substance::Water,
            vec3(x, 0.0, 0.0),
            vec3(x + 9.0, 5.0, 6.0),
        ) / 54.0
    });
    assert_near(near, far, 0.1);
    assert!(water.is_asleep());
    assert_documented("two rooms", &[(near - far).abs()]);
}

#[test]
fn a_plate_bears_the_weight_that_lies_on_it_and_each_room_knows_what_it_holds() {
    let (walls, _) = two_rooms();
    let mut matter = walls.pool(Substance::Water, Vec3::ZERO, vec3(3.0, 2.0, 2.0));
    matter.add(
        &walls,
        Substance::Sand,
        vec3(3.5, 0.0, 0.0),
        vec3(6.5, 1.0, 2.0),
    );
    run(&mut matter, &walls, DOWN, 300);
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
    assert_documented("the weight on a plate", &[kilograms([0.6, 1.8])]);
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
    run(&mut water, &walls, DOWN, 30);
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

/// A hall 30 m long, and a hopper over its near end that holds more of the same.
fn hall(material: Substance) -> (Cave, Pool, [Vec3; 2]) {
    let mut walls = Cave::hollow(Vec3::ZERO, vec3(30.0, 12.0, 4.0)).unwrap();
    walls.block(vec3(0.0, 4.0, 0.0), vec3(4.5, 4.5, 4.0));
    walls.block(vec3(4.0, 4.0, 0.0), vec3(4.5, 12.0, 4.0));
    let mut matter = walls.pool(material, Vec3::ZERO, vec3(30.0, 1.5, 4.0));
    matter.add(&walls, material, vec3(0.0, 4.5, 0.0), vec3(4.0, 8.0, 4.0));
    (walls, matter, [vec3(1.0, 4.0, 1.0), vec3(2.5, 4.5, 2.5)])
}

#[test]
fn sand_that_is_far_from_a_pour_sleeps_and_still_weighs_and_bears_and_wakes_at_a_turn() {
    let (mut walls, mut sand, [corner, opposite]) = hall(Substance::Sand);
    run(&mut sand, &walls, DOWN, 120);
    let far = |sand: &Pool, walls: &Cave| {
        let weight = sand.force_on(walls, vec3(15.0, 0.0, 0.0), vec3(30.0, 0.0, 4.0));
        [-weight.y, sand.fullness_at(walls, vec3(20.0, 1.4, 2.0))]
    };
    let (before, count) = (far(&sand, &walls), sand.points(&walls).len());
    walls.carve(corner, opposite);
    run(&mut sand, &walls, DOWN, 180);
    assert!(
        (1..count / 2).contains(&sand.awake_count()),
        "{}",
        sand.awake_count()
    );
    assert_eq!(sand.points(&walls).len(), count);
    for (now, before) in far(&sand, &walls).into_iter().zip(before) {
        assert_near(now / before, 1.0, 0.02);
    }
    let reach = sand
        .surface(&walls)
        .positions
        .iter()
        .map(|it| it.x)
        .fold(0.0, f32::max);
    assert!(reach > 29.9);

    run(&mut sand, &walls, vec3(-EARTH_GRAVITY, 0.0, 0.0), 60);
    assert_eq!(sand.awake_count(), count);
    assert!(sand.points(&walls).all(|grain| grain.x < 28.0));
}

#[test]
fn a_plate_feels_sand_that_is_poured_on_a_heap_high_above_it() {
    let mut walls = Cave::hollow(Vec3::ZERO, vec3(9.0, 18.0, 9.0)).unwrap();
    walls.block(vec3(0.0, 12.0, 0.0), vec3(9.0, 12.5, 9.0));
    walls.carve(vec3(3.5, 12.0, 3.5), vec3(5.5, 12.5, 5.5));
    let mut sand = walls.pool(Substance::Sand, Vec3::ZERO, vec3(9.0, 7.0, 9.0));
    sand.add(
        &walls,
        Substance::Sand,
        vec3(0.0, 12.5, 0.0),
        vec3(9.0, 18.0, 9.0),
    );
    let [early, late] = [120, 900].map(|steps| {
        run(&mut sand, &walls, DOWN, steps);
        sand.force_on(&walls, Vec3::ZERO, vec3(9.0, 0.0, 9.0)).y
    });
    assert!(late / early > 1.05, "{early} {late}");
}

#[test]
fn adding_to_a_pool_or_replacing_its_cave_changes_no_gauge_before_the_next_step() {
    let (mut walls, mut sand, [corner, opposite]) = hall(Substance::Sand);
    walls.carve(corner, opposite);
    run(&mut sand, &walls, DOWN, 180);
    let (near, far) = (vec3(15.0, 0.0, 0.0), vec3(30.0, 0.0, 4.0));
    let weight = sand.force_on(&walls, near, far);
    sand.add(
        &walls,
        Substance::Sand,
        vec3(9.0, 8.0, 1.0),
        vec3(10.0, 9.0, 2.0),
    );
    let other = Cave::hollow(Vec3::splat(-3.3), Vec3::splat(40.0)).unwrap();
    assert!(weight.y < 0.0 && sand.force_on(&other, near, far) == weight);
}

#[test]
fn matter_that_is_walled_in_with_no_way_out_sleeps() {
    let mut walls = Cave::hollow(Vec3::ZERO, Vec3::splat(9.0)).unwrap();
    let mut water = walls.pool(Substance::Water, Vec3::splat(4.0), Vec3::splat(5.0));
    walls.block(Vec3::ZERO, Vec3::splat(9.0));
    run(&mut water, &walls, -DOWN, 120);
    assert!(water.is_asleep() && water.points(&walls).len() == 64);
}

#[test]
fn a_gate_may_shut_on_the_last_layer_of_a_pool_at_any_moment() {
    let mut walls = Cave::hollow(Vec3::ZERO, vec3(6.0, 3.0, 4.0)).unwrap();
    let mut water = walls.pool(Substance::Water, Vec3::ZERO, vec3(1.0, 2.0, 4.0));
    let open = walls.clone();
    walls.block(vec3(0.0, 0.0, 2.5), vec3(6.0, 3.0, 4.0));
    for _ in 0..60 {
        run(&mut water, &open, DOWN, 1);
        let mut caught = water.clone();
        run(&mut caught, &walls, DOWN, 2);
        assert_eq!(caught.awake_count(), 512);
    }
}

#[test]
fn water_sleeps_in_a_room_of_its_own_until_a_gate_or_a_stream_reaches_it() {
    let (mut walls, mut water, [corner, opposite]) = hall(Substance::Water);
    let (dam, count) = (
        [vec3(10.0, 0.0, 0.0), vec3(10.5, 2.0, 4.0)],
        water.points(&walls).len(),
    );
    walls.block(dam[0], dam[1]);
    run(&mut water, &walls, DOWN, 1200);
    assert!(water.is_asleep());
    walls.carve(corner, opposite - vec3(0.5, 0.0, 0.5));
    run(&mut water, &walls, DOWN, 120);
    assert!(
        (1..count * 2 / 3).contains(&water.awake_count()),
        "{}",
        water.awake_count()
    );

    // It spills over the dam, and then the dam goes.
    run(&mut water, &walls, DOWN, 1800);
    let level = |water: &Pool, walls: &Cave, [from, to]: [f32; 2]| {
        let (corner, opposite) = (vec3(from, 0.0, 0.0), vec3(to, 4.0, 4.0));
        water.volume_within(walls, Substance::Water, corner, opposite) / (4.0 * (to - from))
    };
    assert!(level(&water, &walls, [25.0, 30.0]) > 1.6);
    walls.carve(dam[0], dam[1]);
    run(&mut water, &walls, DOWN, 6000);
    let [near, far] = [[0.0, 10.0], [20.0, 30.0]].map(|span| level(&water, &walls, span));
    assert_near(near, far, 0.05);
    assert!(water.is_asleep());
}

#[test]
fn one_who_wades_makes_waves_and_one_who_stands_lets_the_water_sleep() {
    let walls = Cave::hollow(Vec3::ZERO, vec3(12.0, 3.0, 6.0)).unwrap();
    let mut water = walls.pool(Substance::Water, Vec3::ZERO, vec3(12.0, 1.0, 6.0));
    run(&mut water, &walls, DOWN, 120);
    assert!(water.is_asleep());
    let height = |water: &Pool| {
        let hit = water
            .surface(&walls)
            .first_hit(vec3(6.0, 3.0, 3.5), Vec3::NEG_Y * 3.0);
        hit.unwrap().0.y
    };
    let (mut at, mut heights) = (vec3(2.0, 0.4, 3.0), Vec::new());
    for step in 0..1800 {
        let velocity = Vec3::X * if step < 150 { 3.0 } else { 0.0 };
        at += velocity * STEP_SECONDS;
        let stride = Stride {
            ends: [at, at + Vec3::Y * 1.5],
            radius: 0.35,
            velocity,
        };
        water.step(&walls, pull(DOWN), &mut [], &[stride]);
        if step < 150 {
            heights.push(height(&water));
        }
    }
    heights.sort_by(f32::total_cmp);
    let wave = heights[149] - heights[0];
    assert!(wave > 0.05 && water.is_asleep(), "{wave}");
    assert_documented("a wave", &[wave]);
}

#[test]
fn every_number_of_threads_and_every_width_of_vector_gives_the_same_bits() {
    let walls = Cave::hollow(Vec3::ZERO, vec3(9.0, 9.0, 15.0)).unwrap();
    let mut start = walls.pool(Substance::Sand, Vec3::ZERO, vec3(9.0, 2.0, 15.0));
    start.add(
        &walls,
        Substance::Water,
        vec3(0.0, 2.0, 0.0),
        vec3(9.0, 4.0, 15.0),
    );
    let cases = [(1, Level::new()), (2, Level::new()), (5, Level::baseline())];
    let ends = cases.map(|(threads, level)| {
        let (mut matter, crew) = (start.clone(), rayon::ThreadPoolBuilder::new());
        crew.num_threads(threads).build().unwrap().install(|| {
            for _ in 0..40 {
                matter.step_with(level, &walls, pull(vec3(8.0, -4.0, 4.0)), &mut [], &[]);
            }
        });
        matter.points(&walls).collect::<Vec<_>>()
    });
    assert!(
        start
            .points(&walls)
            .zip(&ends[0])
            .any(|(from, to)| from.distance(*to) > 1.0)
    );
    assert!(ends[0] == ends[1] && ends[0] == ends[2]);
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

    #[test]
    fn no_opening_or_shutting_of_cells_loses_a_particle_or_leaves_one_in_rock(
        materials: [bool; 2],
        changes in prop::collection::vec((prop::array::uniform3(0.0_f32..1.0), any::<bool>(), 1_u32..70), 8),
    ) {
        let [first, second] = materials.map(|it| if it { Substance::Sand } else { Substance::Water });
        let size = vec3(16.0, 4.0, 2.0);
        let mut walls = Cave::hollow(Vec3::ZERO, size).unwrap();
        let mut matter = walls.pool(first, Vec3::ZERO, vec3(16.0, 1.0, 2.0));
        matter.add(&walls, second, vec3(0.0, 2.0, 0.0), vec3(2.0, 4.0, 2.0));
        let count = matter.points(&walls).len();
        for (share, open, steps) in changes {
            let corner = Vec3::from(share) * size;
            walls.set([corner, corner + 1.0], open, |_| true);
            run(&mut matter, &walls, DOWN, steps);
            prop_assert_eq!(matter.points(&walls).filter(|&it| walls.is_open(it)).count(), count);
        }
    }
}
