//! Turns a box of water over, with a ball afloat in it: `cargo run --example tumbling`

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_rapier3d::prelude::*;
use tumbletide::{
    Faults,
    tumble::{Cave, Substance, TumblePlugin, Turn, Wetted},
};

const METRES: f32 = 6.0;

fn main() -> Result<(), Faults> {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, TumblePlugin::default()));
    // One step for each update. A game with a window would leave this out, and call `run`.
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));

    let (cave, world) = (
        Cave::hollow(Vec3::ZERO, Vec3::splat(METRES))?,
        app.world_mut(),
    );
    world.spawn(cave.pool(Substance::Water, Vec3::ZERO, Vec3::new(METRES, 2.0, METRES)));
    world.insert_resource(cave);
    for axis in Vec3::AXES {
        for (at, inward) in [(Vec3::ZERO, axis), (axis * METRES, -axis)] {
            world.spawn((
                Collider::halfspace(inward).expect("an axis has a length"),
                Transform::from_translation(at),
            ));
        }
    }
    let ball = (
        RigidBody::Dynamic,
        Collider::ball(0.6),
        ColliderMassProperties::Density(500.0),
        Wetted::ball(0.6),
    );
    let ball = world.spawn((ball, Transform::from_xyz(3.0, 3.0, 3.0))).id();
    world.insert_resource(Turn::to(Dir3::X, 6.0));

    for second in 1..=10 {
        (0..60).for_each(|_| app.update());
        let pose = app
            .world()
            .get::<Transform>(ball)
            .expect("it is still there");
        println!("After {second} s the ball is at {:.1}", pose.translation);
    }
    Ok(())
}
