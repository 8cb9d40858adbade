//! Sand and water, as continuous surfaces.

use bevy::{camera::visibility::NoFrustumCulling, mesh::Indices, prelude::*};
use tumbletide_art::{Grain, Vertex, dungeon::Lamplight};
use tumbletide_base::Colour;
use tumbletide_matter::{Cave, Pool, Substance, Surface};
use tumbletide_rules::dungeon::{CurrentDungeon, FillIndex, Happening, Mechanism};

use super::{Frame, material::MeshBuilder, rooms::InSight, visible_if};
use crate::game::shapes::{LAMPLIGHT, mesh_of};

pub(super) const SAND: u32 = 0xe4_d4_a8;
const WATER: u32 = 0x1c_74_8c;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (dress.in_set(Frame::Dress), resurface.in_set(Frame::Animate)),
    );
}

#[derive(Component)]
pub(super) struct PoolMesh {
    mesh: Handle<Mesh>,
    /// Whether the sand or water has moved since the mesh was made.
    is_stale: bool,
    pub light: Vec3,
}

fn dress(
    mut commands: Commands,
    dungeon: Res<CurrentDungeon>,
    new: Query<(Entity, &FillIndex), Added<FillIndex>>,
    builder: MeshBuilder,
) {
    for (entity, pool) in &new {
        let material = match pool.material {
            Substance::Water => &builder.materials.water,
            _ => &builder.materials.solid,
        };
        let room = dungeon.fills[pool.fill].0;
        let light = Lamplight::of(&dungeon, room).about(dungeon.rooms[room.0].middle);
        commands.entity(entity).insert((
            PoolMesh {
                mesh: builder.meshes.reserve_handle(),
                is_stale: true,
                light,
            },
            Transform::default(),
            Visibility::Hidden,
            MeshMaterial3d(material.clone()),
            NoFrustumCulling,
        ));
    }
}

fn resurface(
    mut commands: Commands,
    (dungeon, walls, mechanism, in_sight): (
        Res<CurrentDungeon>,
        Res<Cave>,
        Res<Mechanism>,
        Res<InSight>,
    ),
    mut pools: Query<(Entity, &FillIndex, &Pool, &mut PoolMesh, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut news: MessageReader<Happening>,
) -> Result {
    let has_jumped = news
        .read()
        .any(|happening| matches!(happening, Happening::Died | Happening::Turned(_)));
    for (entity, pool, matter, mut skin, mut visibility) in &mut pools {
        let is_seen = in_sight.has(dungeon.fills[pool.fill].0) && !matter.is_empty();
        skin.is_stale |= has_jumped || matter.is_empty() || !matter.is_asleep();
        visibility.set_if_neq(visible_if(is_seen));
        if is_seen && std::mem::take(&mut skin.is_stale) {
            let surface = dungeon.surface_of(matter, &walls);
            if !surface.indices.is_empty() {
                meshes.insert(
                    &skin.mesh,
                    mesh(surface, pool.material, skin.light, mechanism.up()),
                )?;
                commands
                    .entity(entity)
                    .insert_if_new(Mesh3d(skin.mesh.clone()));
            }
        }
    }
    Ok(())
}

pub(crate) fn mesh(surface: Surface, material: Substance, light: Vec3, up: Vec3) -> Mesh {
    let colour = Colour::hex(if material == Substance::Sand {
        SAND
    } else {
        WATER
    });
    let lights: Vec<_> = surface
        .normals
        .iter()
        .map(|&normal| lit(light, normal, up))
        .collect();
    let vertex = |&position| Vertex {
        grain: Grain::Sand,
        ..Vertex::new(position, colour)
    };
    let vertices: Vec<_> = surface.positions.iter().map(vertex).collect();
    mesh_of(&vertices, surface.normals)
        .with_inserted_attribute(LAMPLIGHT, lights)
        .with_inserted_indices(Indices::U32(surface.indices))
}

/// A pool has the room's mean light, and more of it where it faces up.
pub(super) fn lit(light: Vec3, normal: Vec3, up: Vec3) -> Vec3 {
    light * (0.65 + 0.45 * normal.dot(up))
}
