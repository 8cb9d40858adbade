//! Runs a [`Scene`] with the game's own solver and physics.

use std::io::{self, Write};

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use serde::Serialize;

use super::{Cave, Hull, Pool, Scene, Substance, Wetted};
use crate::physics::{self, STEP_SECONDS};

/// The share of its spin that a sphere loses each second, since Rapier has no rolling friction.
const ROLLING_DRAG: f32 = 0.5;

pub struct Simulation {
    scene: Scene,
    app: App,
    matter: Entity,
    /// How many particles each fill has.
    fills: Vec<(Substance, usize)>,
    spheres: Vec<Entity>,
    steps: u32,
}

/// One line of the output.
#[derive(Serialize)]
pub struct Frame {
    pub time: f64,
    pub asleep: bool,
    pub fills: Vec<FillFrame>,
    pub spheres: Vec<SphereFrame>,
}

#[derive(Serialize)]
pub struct FillFrame {
    pub material: Substance,
    pub points: Vec<[f32; 3]>,
}

#[derive(Serialize)]
pub struct SphereFrame {
    pub at: [f32; 3],
}

impl Simulation {
    pub fn new(scene: Scene) -> Self {
        let tank = scene.tank();
        let mut walls = Cave::solid(Vec3::ZERO, tank, scene.cell_metres());
        walls.set([Vec3::ZERO, tank], true, |_| true);
        let blocks: Vec<_> = scene
            .blocks
            .iter()
            .map(|it| it.get_ref().corners())
            .collect();
        for &[min, max] in &blocks {
            // Every cell that a block reaches into is solid, so no matter is ever inside one.
            let reach = Vec3::from(walls.spacing) * 0.49;
            walls.set([min - reach, max + reach], false, |_| true);
        }
        let spheres: Vec<_> = scene.spheres.iter().map(toml::Spanned::get_ref).collect();
        let is_clear = |point: Vec3| {
            spheres
                .iter()
                .all(|sphere| sphere.at().distance(point) > sphere.radius.0)
        };
        let mut matter = Pool::default();
        let fills = scene.fills.iter().map(toml::Spanned::get_ref);
        let fills = fills
            .map(|fill| {
                (
                    fill.material,
                    matter.fill(&walls, fill.material, fill.corners(), is_clear),
                )
            })
            .collect();

        let mut app = physics::headless_app(|app| {
            app.add_plugins((physics::plugin, super::plugin));
        });
        let world = app.world_mut();
        world.insert_resource(walls);
        for axis in Vec3::AXES {
            for (at, inward) in [(Vec3::ZERO, axis), (tank, -axis)] {
                let side = Collider::halfspace(inward).expect("an axis has a length");
                world.spawn((side, Transform::from_translation(at)));
            }
        }
        for [min, max] in blocks {
            let half = (max - min) / 2.0;
            let block = Collider::cuboid(half.x, half.y, half.z);
            world.spawn((block, Transform::from_translation(min + half)));
        }
        let spheres = spheres.iter().map(|sphere| {
            let parts = (
                RigidBody::Dynamic,
                Transform::from_translation(sphere.at()),
                Collider::ball(sphere.radius.0),
                ColliderMassProperties::Density(sphere.density.0),
                Damping {
                    linear_damping: 0.0,
                    angular_damping: ROLLING_DRAG,
                },
                Sleeping::disabled(),
                Wetted::new(Hull::ball(sphere.radius.0)),
            );
            world.spawn(parts).id()
        });
        Self {
            spheres: spheres.collect(),
            matter: world.spawn(matter).id(),
            scene,
            app,
            fills,
            steps: 0,
        }
    }

    /// Writes a line of JSON at the start, one after each span of time, and one at the end.
    pub fn write(&mut self, every_seconds: f64, sink: &mut dyn Write) -> io::Result<()> {
        let end = f64::from(self.scene.seconds.0);
        // A line within half a step of the end would duplicate the last line.
        let is_early = |&seconds: &f64| seconds < end - f64::from(STEP_SECONDS) / 2.0;
        let times = (0_u32..).map(|line| f64::from(line) * every_seconds);
        for seconds in times.take_while(is_early).chain([end]) {
            serde_json::to_writer(&mut *sink, &self.frame_at(seconds))?;
            writeln!(sink)?;
            sink.flush()?;
        }
        Ok(())
    }

    /// Runs on to the step nearest a time.
    pub fn frame_at(&mut self, seconds: f64) -> Frame {
        while self.steps < (seconds / f64::from(STEP_SECONDS)).round() as u32 {
            self.step();
        }
        let world = self.app.world();
        let matter = world.get::<Pool>(self.matter).expect("it is never removed");
        let mut points = matter
            .points(world.resource())
            .map(to_tenths_of_millimetres);
        let fill = |&(material, count): &(Substance, usize)| FillFrame {
            material,
            points: points.by_ref().take(count).collect(),
        };
        let poses = self
            .spheres
            .iter()
            .filter_map(|&sphere| world.get::<Transform>(sphere));
        Frame {
            time: (f64::from(self.steps) * f64::from(STEP_SECONDS) * 1e3).round() / 1e3,
            asleep: matter.is_asleep(),
            fills: self.fills.iter().map(fill).collect(),
            spheres: poses
                .map(|pose| SphereFrame {
                    at: to_tenths_of_millimetres(pose.translation),
                })
                .collect(),
        }
    }

    fn step(&mut self) {
        let gravity = self.scene.gravity_at(self.steps as f32 * STEP_SECONDS);
        self.app.insert_resource(gravity).update();
        self.steps += 1;
    }
}

fn to_tenths_of_millimetres(point: Vec3) -> [f32; 3] {
    ((point * 1e4).round() / 1e4).into()
}
