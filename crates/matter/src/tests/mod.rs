mod experiments;
mod pools;
mod scenes;

use bevy::math::{Vec3, vec3};
use tumbletide_base::files::TextFile;

use super::{simulation::Frame, solver::Pull, *};
use crate::physics::EARTH_GRAVITY;

const DOWN: Vec3 = Vec3::new(0.0, -EARTH_GRAVITY, 0.0);

fn pull(uniform: Vec3) -> Pull {
    Pull {
        uniform,
        ..Pull::default()
    }
}

fn run(matter: &mut Pool, walls: &Cave, gravity: Vec3, steps: u32) {
    for _ in 0..steps {
        matter.step(walls, pull(gravity), &mut [], &[]);
    }
}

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

/// Checks the bold numbers of a row in the manual against those that a test has found, to within
/// one in their last place.
#[track_caller]
fn assert_documented(row: &str, found: &[f32]) {
    let mut lines = include_str!("../../../../docs/matter.md").lines();
    let line = lines.find(|line| line.starts_with(&format!("| {row}")));
    let given: Vec<_> = line
        .unwrap_or_default()
        .split("**")
        .skip(1)
        .step_by(2)
        .collect();
    let agrees = |(given, found): (&&str, &f32)| {
        let decimals = given.split_once('.').map_or(0, |it| it.1.len());
        let given: f32 = given.replace('−', "-").parse().unwrap();
        (given - found).abs() <= 0.1_f32.powi(decimals as i32)
    };
    assert!(
        given.len() == found.len() && given.iter().zip(found).all(agrees),
        "for '{row}', the manual gives {given:?}, and the figures are {found:?}"
    );
}
