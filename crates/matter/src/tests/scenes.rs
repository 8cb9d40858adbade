//! What a scene may say.

use super::*;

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

#[test]
fn a_decimal_comma_in_a_point_is_refused_and_not_read_as_another_point() {
    let faults = scene("seconds = 1\ntank = [4,5, 6, 2]").err().unwrap();
    assert_eq!(faults, "scene.toml:2: this list needs 3 items, and has 4");
}
