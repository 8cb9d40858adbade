//! The dungeon's one material: baked lamplight, the player's lantern, and stonework.

use bevy::{
    asset::uuid_handle,
    ecs::system::SystemParam,
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};
use tumbletide_art::{Shape, Vertex, normals};

use crate::game::{
    Quality,
    shapes::{GLOW, GRAIN, LAMPLIGHT, add_shader, define, mesh, pass_attribute},
};

const SHADER: Handle<Shader> = uuid_handle!("b1d0f5a2-3c47-4e86-8f19-6a2d7c90e4b3");

pub(super) fn plugin(app: &mut App) {
    add_shader(
        app,
        &SHADER,
        Shader::from_wgsl(include_str!("material.wgsl"), "dungeon/material.wgsl"),
    );
    app.add_plugins(MaterialPlugin::<DungeonMaterial>::default());
    app.add_plugins(MaterialsPlugin);
}

/// Creates the materials in `finish`, since `Quality` is not known before then.
struct MaterialsPlugin;

impl Plugin for MaterialsPlugin {
    fn build(&self, _: &mut App) {}

    fn finish(&self, app: &mut App) {
        add_materials(app);
    }
}

fn add_materials(app: &mut App) {
    let is_high_quality = *app.world().resource::<Quality>() == Quality::High;
    let mut materials = app.world_mut().resource_mut::<Assets<DungeonMaterial>>();
    let [[solid, water], cut_away] = [false, true].map(|is_cut_away| {
        [false, true].map(|is_water| {
            materials.add(DungeonMaterial {
                is_water,
                is_high_quality,
                is_cut_away,
            })
        })
    });
    app.insert_resource(DungeonMaterials {
        solid,
        water,
        cut_away,
    });
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Copy, PartialEq, Eq, Hash)]
#[bind_group_data(DungeonMaterial)]
pub(crate) struct DungeonMaterial {
    is_water: bool,
    is_high_quality: bool,
    is_cut_away: bool,
}

#[derive(Resource)]
pub(crate) struct DungeonMaterials {
    pub solid: Handle<DungeonMaterial>,
    pub water: Handle<DungeonMaterial>,
    /// The solid and water materials for the studio's view from outside, in an even light.
    pub cut_away: [Handle<DungeonMaterial>; 2],
}

pub(crate) type Renderable = (Mesh3d, MeshMaterial3d<DungeonMaterial>);

/// Turns a `Shape` into a mesh and a material.
#[derive(SystemParam)]
pub(crate) struct MeshBuilder<'w> {
    pub meshes: ResMut<'w, Assets<Mesh>>,
    pub materials: Res<'w, DungeonMaterials>,
}

impl MeshBuilder<'_> {
    /// `light` gives the lamplight at a point with a given normal, which is baked into the
    /// vertices.
    pub fn build(&mut self, shape: &Shape, light: impl Fn(Vec3, Vec3) -> Vec3) -> Renderable {
        (
            Mesh3d(self.meshes.add(lit_mesh(shape, light))),
            MeshMaterial3d(self.materials.solid.clone()),
        )
    }
}

pub(super) fn lit_mesh(shape: &Shape, light: impl Fn(Vec3, Vec3) -> Vec3) -> Mesh {
    let lit = |face: &[Vertex; 3]| {
        let corners = face
            .map(|corner| corner.position)
            .into_iter()
            .zip(normals(face));
        corners.map(|(point, normal)| light(point, normal))
    };
    let lamplight: Vec<_> = shape.0.iter().flat_map(lit).collect();
    mesh(shape).with_inserted_attribute(LAMPLIGHT, lamplight)
}

impl From<&DungeonMaterial> for DungeonMaterial {
    fn from(material: &DungeonMaterial) -> Self {
        *material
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
        if self.is_water {
            AlphaMode::Blend
        } else {
            AlphaMode::Opaque
        }
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        for (attribute, location) in [(GLOW, 8), (GRAIN, 9), (LAMPLIGHT, 10)] {
            pass_attribute(descriptor, layout, attribute, location)?;
        }
        if key.bind_group_data.is_water {
            // A swimmer sees the water's surface from beneath.
            descriptor.primitive.cull_mode = None;
            define(descriptor, "WATER");
        }
        if key.bind_group_data.is_cut_away {
            define(descriptor, "CUT_AWAY");
        }
        if key.bind_group_data.is_high_quality {
            define(descriptor, "HIGH");
        }
        Ok(())
    }
}
