//! Grains, dust and spray, drawn from the solver's own fast particles.

use bevy::{camera::visibility::NoFrustumCulling, light::NotShadowCaster, prelude::*};
use tumbletide_art::Vertex;
use tumbletide_art::dyes::SAND;
use tumbletide_base::Colour;
use tumbletide_matter::{Cave, Pool, Speck, Substance};
use tumbletide_rules::{OfVisit, dungeon::CurrentDungeon};

use super::{
    Frame,
    material::{Finish, MeshBuilder},
    pools::PoolMesh,
    visible_if,
};
use crate::game::{
    Quality,
    shapes::{LAMPLIGHT, mesh_of},
};

/// Metres a second. What is slower sheds nothing.
const LEAST_SPEED: f32 = 2.2;
/// A particle with more matter than this around it is hidden.
const SURFACE_FULLNESS: f32 = 0.85;
/// A grain is drawn as long as it goes in this time.
const STREAK_SECONDS: f32 = 0.035;
const GRAINS_EACH: usize = 3;
/// One particle in this many trails a puff of dust or mist.
const PUFF_EVERY: usize = 24;
const SPRAY: u32 = 0xe0_f4_f8;

pub(super) fn plugin(app: &mut App) {
    let add = (|mut commands: Commands, builder: MeshBuilder| {
        let model = Motes(builder.meshes.reserve_handle());
        commands.spawn((
            model,
            builder.materials.get(Finish::Motes),
            NoFrustumCulling,
            NotShadowCaster,
        ));
    })
    .run_if(resource_exists_and_changed::<CurrentDungeon>);
    let shed = shed.run_if(resource_equals(Quality::High));
    app.add_systems(
        Update,
        (add.in_set(Frame::Dress), shed.in_set(Frame::Animate)),
    );
}

#[derive(Component)]
#[require(OfVisit, Visibility::Hidden)]
struct Motes(Handle<Mesh>);

#[derive(Default)]
struct Cloud {
    vertices: Vec<Vertex>,
    corners: Vec<Vec3>,
    lights: Vec<Vec3>,
}

fn shed(
    mut commands: Commands,
    (walls, eye): (Res<Cave>, Single<&Transform, With<Camera3d>>),
    pools: Query<(&Pool, &PoolMesh)>,
    model: Single<(Entity, &Motes, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let mut cloud = Cloud::default();
    for (pool, skin) in pools
        .iter()
        .filter(|(pool, skin)| skin.is_seen && !pool.is_asleep())
    {
        let is_shedding = |it: &Speck| {
            it.velocity.length() > LEAST_SPEED
                && pool.fullness_at(&walls, it.point) < SURFACE_FULLNESS
        };
        for (index, speck) in pool
            .specks(&walls)
            .enumerate()
            .filter(|it| is_shedding(&it.1))
        {
            cloud.shed(index, speck, &eye, skin.light * 0.9);
        }
    }
    let (entity, motes, mut visibility) = model.into_inner();
    visibility.set_if_neq(visible_if(!cloud.vertices.is_empty()));
    if !cloud.vertices.is_empty() {
        let mesh = mesh_of(&cloud.vertices, cloud.corners)
            .with_inserted_attribute(LAMPLIGHT, cloud.lights);
        meshes.insert(&motes.0, mesh)?;
        commands
            .entity(entity)
            .insert_if_new(Mesh3d(motes.0.clone()));
    }
    Ok(())
}

impl Cloud {
    /// `index` gives a particle's motes the same places about it in every frame.
    fn shed(&mut self, index: usize, speck: Speck, eye: &Transform, light: Vec3) {
        let colour = Colour::hex(if speck.substance == Substance::Sand {
            SAND
        } else {
            SPRAY
        });
        let strength = ((speck.velocity.length() - LEAST_SPEED) / 2.0).min(1.0);
        let along = speck.velocity * STREAK_SECONDS;
        let across = along
            .cross(speck.point - eye.translation)
            .normalize_or_zero()
            * 0.022;
        for grain in index * GRAINS_EACH..(index + 1) * GRAINS_EACH {
            let scatter = (Vec3::new(0.819, 0.671, 0.549) * (grain % 4096) as f32).fract() - 0.5;
            self.add(
                speck.point + scatter * 0.9,
                [along, across],
                (colour.shade(1.3), strength),
                light,
            );
        }
        if index.is_multiple_of(PUFF_EVERY) {
            let arms = [eye.right(), eye.up()].map(|arm| arm * 0.9);
            self.add(
                speck.point - along * 4.0,
                arms,
                (colour, 0.16 * strength),
                light,
            );
        }
    }

    fn add(
        &mut self,
        middle: Vec3,
        [a, b]: [Vec3; 2],
        (colour, opacity): (Colour, f32),
        light: Vec3,
    ) {
        for (x, y) in [
            (-1.0, -1.0),
            (1.0, -1.0),
            (1.0, 1.0),
            (-1.0, -1.0),
            (1.0, 1.0),
            (-1.0, 1.0),
        ] {
            self.vertices.push(Vertex {
                opacity,
                ..Vertex::new(middle + a * x + b * y, colour)
            });
            self.corners.push(Vec3::new(x, y, 0.0));
            self.lights.push(light);
        }
    }
}
