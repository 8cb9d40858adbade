//! What both materials need: meshes from shapes, and a shader with switches.

use bevy::{
    asset::RenderAssetUsages, mesh::PrimitiveTopology, prelude::*,
    render::render_resource::RenderPipelineDescriptor,
};
use tumbletide_art::{Shape, face_normal};

pub(crate) fn mesh(shape: &Shape) -> Mesh {
    let corners = || shape.0.iter().flatten();
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::RENDER_WORLD,
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_POSITION,
        corners().map(|corner| corner.position).collect::<Vec<_>>(),
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_NORMAL,
        shape
            .0
            .iter()
            .flat_map(|face| [face_normal(face); 3])
            .collect::<Vec<_>>(),
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_UV_0,
        corners()
            .map(|corner| [corner.sway, corner.glow])
            .collect::<Vec<_>>(),
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_COLOR,
        corners()
            .map(|corner| corner.colour.0.extend(1.0))
            .collect::<Vec<_>>(),
    )
}

pub(super) fn add_shader(app: &mut App, handle: &Handle<Shader>, shader: Shader) {
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    shaders
        .insert(handle, shader)
        .expect("a fixed id is never stale");
}

/// Turns on one of a shader's `#ifdef` paths.
pub(super) fn define(descriptor: &mut RenderPipelineDescriptor, name: &str) {
    descriptor.vertex.shader_defs.push(name.into());
    if let Some(fragment) = &mut descriptor.fragment {
        fragment.shader_defs.push(name.into());
    }
}
