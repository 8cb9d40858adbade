//! The dungeon's one material: baked lamplight, the player's lantern, and the daylight outside.

use bevy::{
    asset::uuid_handle,
    ecs::system::SystemParam,
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};
use tumbletide_art::{Shape, Vertex, normals};

use crate::game::{
    Quality,
    quality::is_new_quality,
    shapes::{DEPTH, GLOW, GRAIN, LAMPLIGHT, add_shader, define, mesh, pass_attribute},
};

const SHADER: Handle<Shader> = uuid_handle!("b1d0f5a2-3c47-4e86-8f19-6a2d7c90e4b3");
/// Corners that are this near to each other, and face the same way, share their baked light.
const BAKING_METRES: f32 = 0.2;
/// Where each veil's band of the depth buffer starts, from the front. The dungeon itself comes no
/// nearer than the lantern, which is at a third.
const VEIL_DEPTHS: [f32; 4] = [0.85, 0.7, 0.55, 0.4];

pub(super) fn plugin(app: &mut App) {
    add_shader(
        app,
        &SHADER,
        Shader::from_wgsl(include_str!("material.wgsl"), "dungeon/material.wgsl"),
    );
    app.add_plugins(MaterialPlugin::<DungeonMaterial>::default());
    app.add_systems(Update, follow_quality.run_if(is_new_quality));
    app.add_plugins(MaterialsPlugin);
}

fn follow_quality(quality: Res<Quality>, mut materials: ResMut<Assets<DungeonMaterial>>) {
    for (_, material) in materials.iter_mut() {
        material.variant.is_high_quality = *quality == Quality::High;
    }
}

/// Creates the materials in `finish`, since `Quality` is not known before then.
struct MaterialsPlugin;

impl Plugin for MaterialsPlugin {
    fn build(&self, _: &mut App) {}

    fn finish(&self, app: &mut App) {
        let is_high_quality = *app.world().resource::<Quality>() == Quality::High;
        let mut materials = app.world_mut().resource_mut::<Assets<DungeonMaterial>>();
        let mut add = |finish, cut_away, is_veiled| {
            materials.add(DungeonMaterial {
                outside: Outside {
                    cut_away,
                    ..default()
                },
                veil: default(),
                variant: Variant {
                    finish,
                    is_high_quality,
                    is_veiled,
                },
            })
        };
        let materials = DungeonMaterials {
            own: Finish::ALL.map(|finish| add(finish, 0.0, false)),
            veiled: std::array::from_fn(|_| Finish::VEILED.map(|finish| add(finish, 0.0, true))),
            cut_away: [Finish::Solid, Finish::Water].map(|finish| add(finish, 1.0, false)),
        };
        app.insert_resource(materials);
    }
}

/// Which variant of the shader a surface uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Finish {
    Solid,
    Water,
    /// The cavern, seen through windows.
    Panes,
    Shafts,
    /// Grains, dust and spray.
    Motes,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Variant)]
pub(crate) struct DungeonMaterial {
    #[uniform(0)]
    pub(super) outside: Outside,
    #[uniform(1)]
    veil: Veil,
    variant: Variant,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    finish: Finish,
    is_high_quality: bool,
    is_veiled: bool,
}

/// The shader explains each field.
#[derive(ShaderType, Clone, Copy, Default, PartialEq)]
pub(super) struct Outside {
    pub to_cavern: Mat3,
    pub up: Vec3,
    pub gearing: f32,
    pub toward_sun: Vec3,
    pub daylight: f32,
    pub cut_away: f32,
    pub movers: [Vec4; 6],
}

/// How another era is drawn in front of the player's own. The shader explains each field.
#[derive(ShaderType, Clone, Copy, Default, PartialEq)]
pub(super) struct Veil {
    pub glow: Vec3,
    pub depth: f32,
    pub worn: f32,
    pub radius: f32,
}

#[derive(Resource)]
pub(crate) struct DungeonMaterials {
    own: [Handle<DungeonMaterial>; Finish::ALL.len()],
    veiled: [[Handle<DungeonMaterial>; Finish::VEILED.len()]; VEIL_DEPTHS.len()],
    /// The solid and water materials for the studio's view from outside.
    pub cut_away: [Handle<DungeonMaterial>; 2],
}

pub(crate) type Renderable = (Mesh3d, MeshMaterial3d<DungeonMaterial>);

/// Turns a `Shape` into a mesh and a material.
#[derive(SystemParam)]
pub(crate) struct MeshBuilder<'w> {
    pub meshes: ResMut<'w, Assets<Mesh>>,
    pub materials: Res<'w, DungeonMaterials>,
}

impl Finish {
    pub const ALL: [Self; 5] = [
        Self::Solid,
        Self::Water,
        Self::Panes,
        Self::Shafts,
        Self::Motes,
    ];
    /// The first three, which are all that another era is drawn with.
    pub const VEILED: [Self; 3] = [Self::Solid, Self::Water, Self::Panes];
}

impl DungeonMaterials {
    pub(super) fn get(&self, finish: Finish) -> MeshMaterial3d<DungeonMaterial> {
        MeshMaterial3d(self.own[finish as usize].clone())
    }

    /// Veil 0 is in front of the others.
    pub(super) fn veiled(
        &self,
        veil: usize,
        finish: Finish,
    ) -> Option<MeshMaterial3d<DungeonMaterial>> {
        Some(MeshMaterial3d(
            self.veiled[veil].get(finish as usize)?.clone(),
        ))
    }

    pub(super) fn finish_of(&self, material: &Handle<DungeonMaterial>) -> Option<Finish> {
        Some(Finish::ALL[self.own.iter().position(|it| it == material)?])
    }

    /// Every material that play is drawn with.
    pub(super) fn of_play(&self) -> impl Iterator<Item = &Handle<DungeonMaterial>> {
        self.own.iter().chain(self.veiled.as_flattened())
    }

    pub(super) fn set_veil(
        &self,
        index: usize,
        veil: Veil,
        materials: &mut Assets<DungeonMaterial>,
    ) {
        let depth = VEIL_DEPTHS[index];
        for handle in &self.veiled[index] {
            if let Some(mut material) = materials.get_mut(handle) {
                material.veil = Veil { depth, ..veil };
            }
        }
    }
}

impl MeshBuilder<'_> {
    /// `light` gives the lamplight at a point with a given normal, which is baked into the
    /// vertices.
    pub fn build(&mut self, shape: &Shape, light: impl Fn(Vec3, Vec3) -> Vec3) -> Renderable {
        (
            Mesh3d(self.meshes.add(lit_mesh(shape, light))),
            self.materials.get(Finish::Solid),
        )
    }
}

pub(super) fn lit_mesh(shape: &Shape, light: impl Fn(Vec3, Vec3) -> Vec3) -> Mesh {
    let corners = |face: &[Vertex; 3]| face.map(|it| it.position).into_iter().zip(normals(face));
    let mut baked = HashMap::new();
    let lit = |(point, normal): (Vec3, Vec3)| {
        let key = [point / BAKING_METRES, normal * 2.0].map(|it| it.round().as_ivec3());
        *baked.entry(key).or_insert_with(|| light(point, normal))
    };
    let lamplight: Vec<_> = shape.0.iter().flat_map(corners).map(lit).collect();
    mesh(shape).with_inserted_attribute(LAMPLIGHT, lamplight)
}

impl From<&DungeonMaterial> for Variant {
    fn from(material: &DungeonMaterial) -> Self {
        material.variant
    }
}

impl Material for DungeonMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        match self.variant.finish {
            Finish::Solid | Finish::Panes => AlphaMode::Opaque,
            Finish::Water | Finish::Motes => AlphaMode::Blend,
            Finish::Shafts => AlphaMode::Premultiplied,
        }
    }

    fn enable_prepass() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let Variant {
            finish,
            is_high_quality,
            is_veiled,
        } = key.bind_group_data;
        // The sun sees the walls from behind, and a swimmer sees the water from beneath.
        let is_shadow_pass = descriptor.vertex.shader != SHADER;
        if is_shadow_pass || finish != Finish::Solid {
            descriptor.primitive.cull_mode = None;
        }
        for (attribute, location) in [(GLOW, 8), (GRAIN, 9), (LAMPLIGHT, 10), (DEPTH, 11)] {
            pass_attribute(descriptor, layout, attribute, location)?;
        }
        define(descriptor, &format!("{finish:?}").to_uppercase());
        if is_high_quality {
            define(descriptor, "HIGH");
        }
        if is_veiled {
            define(descriptor, "VEILED");
        }
        Ok(())
    }
}
