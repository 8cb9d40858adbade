use std::io::Cursor;

use bevy::math::vec3;
use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::{Value, json};
use tumbletide_base::seed::Seed;

use super::*;
use crate::face_normal;

/// A square of 1 m that faces +z. Its texture is red on the left, and blue but clear on the right.
fn square() -> (Value, Vec<u8>) {
    let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    let floats = |each: fn([f32; 2]) -> Vec<f32>| {
        corners
            .into_iter()
            .flat_map(each)
            .flat_map(f32::to_le_bytes)
            .collect()
    };
    let mut picture = Cursor::new(Vec::new());
    let pixel = |x, _| {
        Rgba(if x < 8 {
            [255, 0, 0, 255]
        } else {
            [0, 0, 255, 0]
        })
    };
    RgbaImage::from_fn(16, 16, pixel)
        .write_to(&mut picture, ImageFormat::Png)
        .unwrap();
    let blocks: [Vec<u8>; 6] = [
        floats(|[x, y]| vec![x, y, 0.0]),
        floats(|_| vec![0.0, 0.0, 1.0]),
        floats(|_| vec![1.0, 0.5, 1.0]),
        floats(Vec::from),
        [0_u16, 1, 2, 0, 2, 3]
            .into_iter()
            .flat_map(u16::to_le_bytes)
            .collect(),
        picture.into_inner(),
    ];
    let view = |index: usize| json!({"buffer": 0, "byteOffset": blocks[..index].concat().len(), "byteLength": blocks[index].len()});
    let accessor = |view, shape| json!({"bufferView": view, "componentType": 5126, "count": 4, "type": shape, "min": [0, 0, 0], "max": [1, 1, 0]});
    let root = json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1, "COLOR_0": 2, "TEXCOORD_0": 3}, "indices": 4, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 1, 1]}}],
        "textures": [{"source": 0}], "images": [{"bufferView": 5, "mimeType": "image/png"}],
        "accessors": [
            accessor(0, "VEC3"), accessor(1, "VEC3"), accessor(2, "VEC3"), accessor(3, "VEC2"),
            {"bufferView": 4, "componentType": 5123, "count": 6, "type": "SCALAR"},
        ],
        "bufferViews": (0..6).map(view).collect::<Vec<_>>(), "buffers": [{"byteLength": blocks.concat().len()}],
    });
    (root, blocks.concat())
}

fn glb(root: &Value, buffer: &[u8]) -> Vec<u8> {
    let header = gltf::binary::Header {
        magic: *b"glTF",
        version: 2,
        length: 0,
    };
    let (json, bin) = (root.to_string().into_bytes().into(), Some(buffer.into()));
    gltf::Glb { header, json, bin }.to_vec().unwrap()
}

fn read(bytes: Vec<u8>) -> Result<FileModel, String> {
    let name = "a.glb".to_owned();
    FileModel::read(&BinaryFile { name, bytes }).map_err(|faults| faults.to_string())
}

fn changed(change: impl FnOnce(&mut Value)) -> Result<FileModel, String> {
    let (mut root, buffer) = square();
    change(&mut root);
    read(glb(&root, &buffer))
}

fn add_texture(root: &mut Value) {
    root["materials"][0]["pbrMetallicRoughness"] = json!({"baseColorTexture": {"index": 0}});
}

/// The total area of the faces whose first corner passes `has_colour`.
fn area(shape: &Shape, has_colour: fn(Vec3) -> bool) -> f32 {
    let faces = shape.0.iter().filter(|face| has_colour(face[0].colour.0));
    faces
        .map(|[a, b, c]| {
            (b.position - a.position)
                .cross(c.position - a.position)
                .length()
                / 2.0
        })
        .sum()
}

#[test]
fn nodes_place_a_mesh_and_a_mirrored_one_still_faces_outwards() {
    let model = changed(|root| {
        root["nodes"] = json!([
            {"translation": [0, 2, 0], "children": [1]},
            {"mesh": 0, "scale": [3, 1, -1]},
        ]);
    });
    let faces = model.unwrap().whole().0;
    assert_eq!(faces.len(), 2);
    for face in faces {
        assert_eq!(face_normal(&face), Vec3::NEG_Z);
        assert!(
            face.iter()
                .any(|corner| corner.position == vec3(3.0, 3.0, 0.0))
        );
        for corner in face {
            assert_eq!(
                (corner.normal, corner.colour.0),
                (Some(Vec3::NEG_Z), vec3(0.5, 0.5, 1.0))
            );
        }
    }
}

#[test]
fn a_base_texture_colours_each_part_of_a_face_and_a_cut_out_leaves_holes() {
    let painted = changed(add_texture).unwrap().fronts;
    assert!((area(&painted, |it| it.x > 0.9) - 0.5).abs() < 0.02);
    assert!((area(&painted, |it| it.z > 0.9) - 0.5).abs() < 0.02);

    let leaf = changed(|root| {
        add_texture(root);
        (
            root["materials"][0]["alphaMode"],
            root["materials"][0]["doubleSided"],
        ) = (json!("MASK"), json!(true));
    })
    .unwrap();
    assert!((area(&leaf.fronts, |_| true) - 0.5).abs() < 0.02);
    assert_eq!(leaf.backs.0[0][0].normal, Some(Vec3::NEG_Z));
}

#[test]
fn a_broken_or_huge_file_is_refused_with_its_cause() {
    for (pointer, value, words) in [
        (
            "/nodes/0",
            json!({"mesh": 0, "scale": [900, 1, 1]}),
            "its unit must be the metre",
        ),
        (
            "/nodes/0",
            json!({"mesh": 0, "children": [0]}),
            "holds itself",
        ),
        ("/nodes/0", json!({}), "no triangles"),
        (
            "/accessors/4/count",
            json!(900_000),
            "limit of 20000 triangles",
        ),
        ("/accessors/0/count", json!(3), "a corner that is not there"),
        ("/accessors/0/count", json!(5), "wrong type or length"),
        (
            "/meshes/0/primitives/0/attributes/POSITION",
            json!(9),
            "not there",
        ),
        (
            "/buffers/0",
            json!({"byteLength": 4, "uri": "a.bin"}),
            "another file",
        ),
        ("/images/0/bufferView", json!(0), "not a sound PNG or JPEG"),
    ] {
        let told = changed(|root| {
            add_texture(root);
            *root.pointer_mut(pointer).unwrap() = value;
        });
        let told = told.err().unwrap_or_default();
        assert!(
            told.starts_with("a.glb: ") && told.contains(words),
            "{pointer}: {told}"
        );
    }
    let draco = changed(|root| root["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]));
    assert!(draco.err().unwrap().contains("without compression"));
    assert!(read(b"{}".to_vec()).err().unwrap().contains("glTF Binary"));
}

#[test]
fn no_wrong_value_or_byte_makes_the_reader_panic() {
    fn pointers(value: &Value, here: &str) -> Vec<String> {
        let within: Vec<_> = match value {
            Value::Array(items) => (0..)
                .zip(items)
                .map(|(index, item): (u32, _)| (index.to_string(), item))
                .collect(),
            Value::Object(keys) => keys.iter().map(|(key, item)| (key.clone(), item)).collect(),
            _ => Vec::new(),
        };
        let deeper = within
            .into_iter()
            .flat_map(|(key, item)| pointers(item, &format!("{here}/{key}")));
        deeper.chain([here.to_owned()]).collect()
    }
    let (mut root, buffer) = square();
    add_texture(&mut root);
    let values = json!([
        null,
        0,
        1,
        3,
        5121,
        5125,
        1e30,
        u32::MAX,
        u64::MAX,
        "MAT4",
        "SCALAR",
        {}
    ]);
    let mut files = Vec::new();
    for pointer in pointers(&root, "") {
        for value in values.as_array().unwrap() {
            let mut spoilt = root.clone();
            *spoilt.pointer_mut(&pointer).unwrap() = value.clone();
            files.push(glb(&spoilt, &buffer));
        }
    }
    let (whole, mut stream) = (glb(&root, &buffer), Seed::from(1).stream("bytes"));
    for place in 0..whole.len() {
        let mut spoilt = whole.clone();
        spoilt[place] = stream.below(256) as u8;
        files.extend([spoilt, whole[..place].to_vec()]);
    }
    let models: Vec<_> = files
        .into_iter()
        .filter_map(|bytes| read(bytes).ok())
        .collect();
    assert!(models.len() > 100);
    for model in models {
        assert!(
            model
                .whole()
                .0
                .iter()
                .flatten()
                .all(|corner| corner.position.is_finite())
        );
    }
}
