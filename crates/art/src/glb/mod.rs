//! Reads a user's model from a binary glTF file.

mod document;
#[cfg(test)]
mod tests;
mod texturing;

use std::collections::HashMap;

use bevy::math::{Mat3, Mat4, Vec2, Vec3};
use gltf::{
    Document, Primitive,
    material::AlphaMode,
    mesh::{
        Mode,
        util::{ReadColors, ReadTexCoords},
    },
};
use tumbletide_base::{
    Colour,
    files::{BinaryFile, Faults},
};

use super::{Shape, Vertex};
use document::{GlbError, MOST_METRES, MOST_PARTS, MOST_TRIANGLES};
use texturing::{Corner, Texture};

/// Triangles that a model may gain, to follow the detail of its textures.
const TEXTURE_TRIANGLES: usize = 3000;

/// All of a file's scene, in its own metres.
#[derive(Default)]
pub(super) struct FileModel {
    pub fronts: Shape,
    /// The reverse sides of the faces that are seen from both sides.
    pub backs: Shape,
}

struct Reader<'a> {
    bytes: &'a [u8],
    /// The decoded textures, by the index of their image.
    textures: HashMap<usize, Texture>,
}

impl FileModel {
    pub fn read(file: &BinaryFile) -> Result<Self, Faults> {
        let read = document::open(&file.bytes).and_then(|(document, bytes)| {
            Reader {
                bytes: &bytes,
                textures: HashMap::new(),
            }
            .scene(&document)
        });
        read.map_err(|error| Faults::one(&file.name, None, error))
    }

    pub fn whole(&self) -> Shape {
        self.fronts.clone() + self.backs.clone()
    }
}

impl Reader<'_> {
    fn scene(&mut self, document: &Document) -> Result<FileModel, GlbError> {
        let (mut parts, mut triangles) = (Vec::new(), 0);
        for (primitive, pose) in placed_primitives(document)? {
            let faces = self.faces(&primitive, pose)?;
            triangles += faces.len();
            if triangles > MOST_TRIANGLES {
                return Err(GlbError::TooManyTriangles);
            }
            parts.push((primitive.material(), faces));
        }
        let mut model = FileModel::default();
        for (material, faces) in parts {
            let spare = TEXTURE_TRIANGLES * faces.len() / triangles.max(1);
            let shape = match material.pbr_metallic_roughness().base_color_texture() {
                Some(info) => {
                    let (texture, is_cut_out) =
                        (info.texture(), material.alpha_mode() != AlphaMode::Opaque);
                    self.texture(&texture)?
                        .paint(faces, &texture.sampler(), is_cut_out, spare)
                }
                None => Shape(
                    faces
                        .iter()
                        .map(|face| face.map(|corner| corner.vertex))
                        .collect(),
                ),
            };
            if material.double_sided() {
                model.backs += shape.clone().inside_out();
            }
            model.fronts += shape;
        }
        if model.fronts.0.is_empty() {
            Err(GlbError::Empty)
        } else {
            Ok(model)
        }
    }

    fn faces(&self, primitive: &Primitive, pose: Mat4) -> Result<Vec<[Corner; 3]>, GlbError> {
        document::check_accessors(primitive)?;
        let reader = primitive.reader(|_| Some(self.bytes));
        let material = primitive.material().pbr_metallic_roughness();
        let base = Vec3::from_slice(&material.base_color_factor());
        let turn = Mat3::from_mat4(pose).inverse().transpose();
        let mut normals = reader.read_normals().into_iter().flatten();
        let mut colours = reader
            .read_colors(0)
            .into_iter()
            .flat_map(ReadColors::into_rgb_f32);
        let places = material
            .base_color_texture()
            .and_then(|info| reader.read_tex_coords(info.tex_coord()));
        let mut places = places.into_iter().flat_map(ReadTexCoords::into_f32);

        let mut corners = Vec::new();
        for position in reader.read_positions().into_iter().flatten() {
            let position = pose.transform_point3(position.into());
            let colour = base * colours.next().map_or(Vec3::ONE, Vec3::from);
            let place = places.next().map_or(Vec2::ZERO, Vec2::from);
            if !(position.is_finite() && colour.is_finite() && place.is_finite()) {
                return Err(GlbError::Damaged("a number is not finite".to_owned()));
            } else if position.length() > MOST_METRES {
                return Err(GlbError::TooLarge(position.length()));
            }
            let vertex = Vertex {
                normal: normals
                    .next()
                    .and_then(|normal| (turn * Vec3::from(normal)).try_normalize()),
                ..Vertex::new(position, Colour(colour.clamp(Vec3::ZERO, Vec3::ONE)))
            };
            corners.push(Corner { vertex, place });
        }

        let order: Vec<_> = match reader.read_indices() {
            Some(indices) => indices
                .into_u32()
                .map(|index| corners.get(index as usize).copied())
                .collect(),
            None => corners.iter().copied().map(Some).collect(),
        };
        let order: Option<Vec<_>> = order.into_iter().collect();
        let order = order
            .ok_or_else(|| GlbError::Damaged("a face has a corner that is not there".to_owned()))?;
        // A mirrored node turns its faces inside out.
        let wind = |&[a, b, c]: &[Corner; 3]| {
            if pose.determinant() < 0.0 {
                [a, c, b]
            } else {
                [a, b, c]
            }
        };
        Ok(order
            .as_chunks()
            .0
            .iter()
            .map(wind)
            .filter(has_area)
            .collect())
    }

    fn texture(&mut self, texture: &gltf::Texture) -> Result<&Texture, GlbError> {
        let image = texture.source();
        if !self.textures.contains_key(&image.index()) {
            let spent = self.textures.values().map(Texture::pixels).sum();
            let decoded = Texture::decode(document::image_bytes(&image, self.bytes)?, spent)?;
            self.textures.insert(image.index(), decoded);
        }
        Ok(&self.textures[&image.index()])
    }
}

/// Every primitive of the scene, with its node's transform in the scene.
fn placed_primitives(document: &Document) -> Result<Vec<(Primitive<'_>, Mat4)>, GlbError> {
    let scene = document
        .default_scene()
        .or(document.scenes().next())
        .ok_or(GlbError::Empty)?;
    let mut waiting: Vec<_> = scene.nodes().map(|node| (node, Mat4::IDENTITY)).collect();
    let (mut placed, mut visits) = (Vec::new(), 0);
    while let Some((node, parent)) = waiting.pop() {
        let pose = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            match primitive.mode() {
                Mode::Triangles => placed.push((primitive, pose)),
                Mode::TriangleStrip | Mode::TriangleFan => return Err(GlbError::Strips),
                // Points and lines have no surface.
                _ => {}
            }
        }
        waiting.extend(node.children().map(|child| (child, pose)));
        // This limit also stops a cycle of nodes.
        visits += 1;
        if visits + waiting.len() + placed.len() > MOST_PARTS {
            return Err(GlbError::TooManyParts);
        }
    }
    Ok(placed)
}

fn has_area(face: &[Corner; 3]) -> bool {
    let [a, b, c] = face.map(|corner| corner.vertex.position);
    (b - a).cross(c - a).length_squared() > 1e-16
}
