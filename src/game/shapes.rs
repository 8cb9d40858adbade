//! What the island and dungeon materials share: meshes from shapes, and shader set-up.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{MeshVertexAttribute, MeshVertexBufferLayoutRef, PrimitiveTopology, VertexFormat},
    prelude::*,
    render::render_resource::{RenderPipelineDescriptor, SpecializedMeshPipelineError},
};
use tumbletide_art::{Shape, Vertex, normals};

/// Far from the ids of Bevy's own attributes.
const FIRST_ID: u64 = 7_100_000;
/// The fields of a [`Vertex`] that Bevy has no attribute for.
pub(super) const GLOW: MeshVertexAttribute =
    MeshVertexAttribute::new("Glow", FIRST_ID, VertexFormat::Float32);
pub(super) const SWAY: MeshVertexAttribute =
    MeshVertexAttribute::new("Sway", FIRST_ID + 1, VertexFormat::Float32);
pub(super) const DEPTH: MeshVertexAttribute =
    MeshVertexAttribute::new("Depth", FIRST_ID + 2, VertexFormat::Float32);
pub(super) const TRAIL: MeshVertexAttribute =
    MeshVertexAttribute::new("Trail", FIRST_ID + 3, VertexFormat::Float32);
pub(super) const GRAIN: MeshVertexAttribute =
    MeshVertexAttribute::new("Grain", FIRST_ID + 4, VertexFormat::Uint32);
/// The baked light of a dungeon's lamps at a vertex.
pub(super) const LAMPLIGHT: MeshVertexAttribute =
    MeshVertexAttribute::new("Lamplight", FIRST_ID + 5, VertexFormat::Float32x3);
/// From the middle of a speck of weather to its corner.
pub(super) const SPECK_CORNER: MeshVertexAttribute =
    MeshVertexAttribute::new("SpeckCorner", FIRST_ID + 6, VertexFormat::Float32x3);

pub(crate) fn mesh(shape: &Shape) -> Mesh {
    mesh_of(
        shape.0.as_flattened(),
        shape.0.iter().flat_map(normals).collect(),
    )
}

/// Without indices, each three vertices are a face.
pub(super) fn mesh_of(vertices: &[Vertex], normals: Vec<Vec3>) -> Mesh {
    fn each<T>(vertices: &[Vertex], field: impl Fn(&Vertex) -> T) -> Vec<T> {
        vertices.iter().map(field).collect()
    }
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::RENDER_WORLD,
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, each(vertices, |it| it.position))
    .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_COLOR,
        each(vertices, |it| it.colour.0.extend(it.opacity)),
    )
    .with_inserted_attribute(GLOW, each(vertices, |it| it.glow))
    .with_inserted_attribute(SWAY, each(vertices, |it| it.sway))
    .with_inserted_attribute(DEPTH, each(vertices, |it| it.depth))
    .with_inserted_attribute(TRAIL, each(vertices, |it| it.trail))
    .with_inserted_attribute(GRAIN, each(vertices, |it| it.grain as u32))
}

/// Gives a shader one more attribute, beside those that Bevy gives it.
pub(super) fn pass_attribute(
    descriptor: &mut RenderPipelineDescriptor,
    layout: &MeshVertexBufferLayoutRef,
    attribute: MeshVertexAttribute,
    location: u32,
) -> Result<(), SpecializedMeshPipelineError> {
    let own = layout
        .0
        .get_layout(&[attribute.at_shader_location(location)])?;
    descriptor.vertex.buffers[0]
        .attributes
        .extend(own.attributes);
    Ok(())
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
