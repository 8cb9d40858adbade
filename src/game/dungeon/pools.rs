//! Sand and water, as continuous surfaces.

use bevy::{
    camera::visibility::NoFrustumCulling, light::NotShadowCaster, mesh::Indices, prelude::*,
};
use tumbletide_art::{Grain, Vertex, dungeon::Lamplight, dyes::SAND};
use tumbletide_base::Colour;
use tumbletide_matter::{Cave, Pool, Substance, Surface};
use tumbletide_rules::dungeon::{Clockwork, CurrentDungeon, FillIndex, Happening, Works};

use super::{
    Frame,
    material::{Finish, MeshBuilder},
    rooms::InSight,
    visible_if,
};
use crate::game::shapes::{LAMPLIGHT, mesh_of};

const SHALLOWS: u32 = 0x48_b8_b8;
const DEEPS: u32 = 0x0c_48_78;
/// Water is as dark as it gets at this depth. It is sounded in steps of a fifth of it.
const DEEP_METRES: f32 = 2.5;
/// Between these speeds, in metres a second, water breaks into foam and sand loses its ripples.
const STIRRING_SPEEDS: [f32; 2] = [1.0, 5.0];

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
    pub is_seen: bool,
    pub light: Vec3,
}

fn dress(
    mut commands: Commands,
    dungeon: Res<CurrentDungeon>,
    new: Query<(Entity, &FillIndex), Added<FillIndex>>,
    builder: MeshBuilder,
) {
    for (entity, pool) in &new {
        let is_water = pool.material == Substance::Water;
        let room = dungeon.fills[pool.fill].0;
        let light = Lamplight::of(&dungeon, room).about(dungeon.rooms[room.0].middle);
        commands
            .entity(entity)
            .insert((
                PoolMesh {
                    mesh: builder.meshes.reserve_handle(),
                    is_stale: true,
                    is_seen: false,
                    light,
                },
                Transform::default(),
                Visibility::Hidden,
                builder.materials.get(if is_water {
                    Finish::Water
                } else {
                    Finish::Solid
                }),
                NoFrustumCulling,
            ))
            .insert_if(NotShadowCaster, || is_water);
    }
}

fn resurface(
    mut commands: Commands,
    (dungeon, walls, clockwork, in_sight): (
        Res<CurrentDungeon>,
        Res<Cave>,
        Res<Clockwork>,
        Res<InSight>,
    ),
    works: Res<Works>,
    mut pools: Query<(Entity, &FillIndex, &Pool, &mut PoolMesh, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut news: MessageReader<Happening>,
) -> Result {
    let has_jumped = news.read().any(|happening| {
        matches!(
            happening,
            Happening::Died | Happening::Undone | Happening::Turned(_)
        )
    });
    for (entity, pool, matter, mut skin, mut visibility) in &mut pools {
        let home = dungeon.fills[pool.fill].0;
        let lies = works
            .state
            .lies
            .get(pool.fill)
            .copied()
            .flatten()
            .unwrap_or(home);
        let sluices = dungeon
            .machine
            .gates
            .iter()
            .filter(|it| it.is_sluice() && it.rooms.contains(&lies));
        let mut rooms = sluices.flat_map(|it| it.rooms).chain([lies]);
        let is_seen = rooms.any(|room| in_sight.has(room)) && !matter.is_empty();
        skin.is_seen = is_seen;
        skin.is_stale |= has_jumped || matter.is_empty() || !matter.is_asleep();
        visibility.set_if_neq(visible_if(is_seen));
        if is_seen && std::mem::take(&mut skin.is_stale) {
            let surface = dungeon.surface_of(matter, &walls);
            if !surface.indices.is_empty() {
                meshes.insert(
                    &skin.mesh,
                    mesh(
                        surface,
                        pool.material,
                        (skin.light, clockwork.up()),
                        |point| sound(matter, &walls, point, clockwork.up()),
                    ),
                )?;
                commands
                    .entity(entity)
                    .insert_if_new(Mesh3d(skin.mesh.clone()));
            }
        }
    }
    Ok(())
}

/// How deep a pool is under a point of its surface, and how fast it flows there, each from 0 to 1.
fn sound(pool: &Pool, walls: &Cave, point: Vec3, up: Vec3) -> [f32; 2] {
    let depths = (1..=5_u8).map(|step| point - up * f32::from(step) * DEEP_METRES / 5.0);
    let depth = depths
        .map(|at| pool.fullness_at(walls, at).min(1.0))
        .sum::<f32>()
        / 5.0;
    let [slow, fast] = STIRRING_SPEEDS;
    [
        depth,
        f32::inverse_lerp(slow, fast, pool.flow_at(walls, point).length()).clamp(0.0, 1.0),
    ]
}

/// For a surface whose pool is not at hand.
pub(crate) fn still_mesh(surface: Surface, material: Substance, light: Vec3, up: Vec3) -> Mesh {
    mesh(surface, material, (light, up), |_| [0.6, 0.0])
}

fn mesh(
    surface: Surface,
    material: Substance,
    (light, up): (Vec3, Vec3),
    sound: impl Fn(Vec3) -> [f32; 2],
) -> Mesh {
    let lights: Vec<_> = surface
        .normals
        .iter()
        .map(|&normal| lit(light, normal, up))
        .collect();
    let vertex = |&position| {
        let [depth, stirring] = sound(position);
        let colour = match material {
            Substance::Sand => Colour::hex(SAND),
            _ => Colour::hex(SHALLOWS).mix(Colour::hex(DEEPS), depth),
        };
        Vertex {
            grain: Grain::Sand,
            opacity: 0.5 + 0.4 * depth,
            glow: stirring,
            ..Vertex::new(position, colour)
        }
    };
    let vertices: Vec<_> = surface.positions.iter().map(vertex).collect();
    mesh_of(&vertices, surface.normals)
        .with_inserted_attribute(LAMPLIGHT, lights)
        .with_inserted_indices(Indices::U32(surface.indices))
}

/// A pool has the room's mean light, and more of it where it faces up.
pub(super) fn lit(light: Vec3, normal: Vec3, up: Vec3) -> Vec3 {
    light * (0.9 + 0.45 * normal.dot(up))
}
