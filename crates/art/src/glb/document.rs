//! Opens a glb, and refuses what the `gltf` crate would panic on, or what is too large to draw.

use std::borrow::Cow;

use gltf::{
    Accessor, Document, Glb, Primitive, Semantic,
    accessor::{DataType, Dimensions},
    buffer::View,
    json::Root,
};
use tumbletide_base::files::shortened;

/// A zone's plants stand twenty to a room, so even this is a lot.
pub(super) const MOST_TRIANGLES: usize = 20_000;
pub(super) const MOST_PARTS: usize = 2000;
/// How far a model may reach from its origin.
pub(super) const MOST_METRES: f32 = 50.0;
pub(super) const MOST_TEXTURE_SIDE: u32 = 4096;
const HEADER_BYTES: u32 = 12;
const MOST_MESSAGE_CHARACTERS: usize = 300;

#[derive(Debug, thiserror::Error)]
pub(super) enum GlbError {
    #[error("is not a glb file; export it as \"glTF Binary\"")]
    NotGlb,
    #[error("is damaged: {0}")]
    Damaged(String),
    #[error("needs the extension `{0}`; export it without compression or extensions")]
    Extension(String),
    #[error("refers to another file; export it with everything embedded")]
    External,
    #[error("has triangle strips, fans or sparse data; export it as plain triangles")]
    Strips,
    #[error("has no triangles to be seen")]
    Empty,
    #[error("has more than the limit of {MOST_TRIANGLES} triangles")]
    TooManyTriangles,
    #[error(
        "has more than the limit of {MOST_PARTS} nodes and meshes, or a node that holds itself"
    )]
    TooManyParts,
    #[error(
        "reaches {0:.0} m from its origin, and the limit is {MOST_METRES} m; its unit must be the metre"
    )]
    TooLarge(f32),
    #[error(
        "has base textures of more than the limit of {MOST_TEXTURE_SIDE}×{MOST_TEXTURE_SIDE} pixels in all"
    )]
    TooManyPixels,
    #[error("has a base texture that is not a sound PNG or JPEG: {0}")]
    Picture(image::ImageError),
}

/// Gives the file's document, and the bytes of its one buffer.
pub(super) fn open(bytes: &[u8]) -> Result<(Document, Cow<'_, [u8]>), GlbError> {
    let Some(([b'g', b'l', b'T', b'F', _, _, _, _], rest)) = bytes.split_first_chunk() else {
        return Err(GlbError::NotGlb);
    };
    if rest
        .first_chunk()
        .is_none_or(|&length| u32::from_le_bytes(length) < HEADER_BYTES)
    {
        return Err(damaged("its length is wrong"));
    }
    let glb = Glb::from_slice(bytes).map_err(damaged)?;
    let root = Root::from_slice(&glb.json).map_err(damaged)?;
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let mut accessors = primitives.flat_map(|primitive| primitive.attributes.values());
    if let Some(extension) = root.extensions_required.first() {
        return Err(GlbError::Extension(shortened(
            extension,
            MOST_MESSAGE_CHARACTERS,
        )));
    } else if root.buffers.iter().any(|buffer| buffer.uri.is_some()) {
        return Err(GlbError::External);
    } else if accessors.any(|index| index.value() >= root.accessors.len()) {
        return Err(damaged("a mesh names data that is not there"));
    } else if root.images.iter().any(|image| {
        if image.buffer_view.is_some() {
            image.mime_type.is_none()
        } else {
            image.uri.is_none()
        }
    }) {
        return Err(damaged("a picture has no data or no type"));
    }
    let (document, buffer) = (
        Document::from_json(root).map_err(damaged)?,
        glb.bin.unwrap_or_default(),
    );
    if document
        .views()
        .any(|view| bytes_of(&view, &buffer).is_none())
    {
        return Err(damaged("some of its data is missing"));
    }
    Ok((document, buffer))
}

pub(super) fn check_accessors(primitive: &Primitive) -> Result<(), GlbError> {
    use DataType::{F32, U8, U16, U32};
    use Dimensions::{Scalar, Vec2, Vec3, Vec4};

    for (meaning, accessor) in primitive.attributes() {
        match meaning {
            Semantic::Positions | Semantic::Normals => check(&accessor, &[F32], &[Vec3])?,
            Semantic::Colors(_) => check(&accessor, &[U8, U16, F32], &[Vec3, Vec4])?,
            Semantic::TexCoords(_) => check(&accessor, &[U8, U16, F32], &[Vec2])?,
            _ => {}
        }
    }
    (primitive.indices()).map_or(Ok(()), |indices| {
        check(&indices, &[U8, U16, U32], &[Scalar])
    })
}

pub(super) fn image_bytes<'a>(image: &gltf::Image, buffer: &'a [u8]) -> Result<&'a [u8], GlbError> {
    match image.source() {
        gltf::image::Source::View { view, .. } => Ok(bytes_of(&view, buffer).unwrap_or_default()),
        gltf::image::Source::Uri { .. } => Err(GlbError::External),
    }
}

fn check(accessor: &Accessor, numbers: &[DataType], shapes: &[Dimensions]) -> Result<(), GlbError> {
    let (Some(view), None) = (accessor.view(), accessor.sparse()) else {
        return Err(GlbError::Strips);
    };
    if accessor.count() > 3 * MOST_TRIANGLES {
        return Err(GlbError::TooManyTriangles);
    }
    let (size, stride) = (accessor.size(), view.stride().unwrap_or(accessor.size()));
    let span = (accessor.count().checked_sub(1)).map(|last| last * stride + size);
    let end = span.and_then(|span| span.checked_add(accessor.offset()));
    let is_sound = numbers.contains(&accessor.data_type())
        && shapes.contains(&accessor.dimensions())
        && stride >= size
        && end.is_some_and(|end| end <= view.length());
    is_sound
        .then_some(())
        .ok_or_else(|| damaged("a mesh's data has the wrong type or length"))
}

fn bytes_of<'a>(view: &View, buffer: &'a [u8]) -> Option<&'a [u8]> {
    buffer.get(view.offset()..)?.get(..view.length())
}

fn damaged(cause: impl ToString) -> GlbError {
    GlbError::Damaged(shortened(&cause.to_string(), MOST_MESSAGE_CHARACTERS))
}
