//! Builds a binary glTF file.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    ops::Range,
};

use bevy::math::{Quat, Vec3};
use gltf::json::{
    Accessor, Buffer, Extras, Index, Material, Mesh, Node, Root, Scene,
    accessor::{ComponentType, GenericComponentType, Type},
    buffer::{Stride, Target, View},
    material::{AlphaMode, PbrBaseColorFactor, PbrMetallicRoughness, StrengthFactor},
    mesh::{Mode, Primitive, Semantic},
    scene::UnitQuaternion,
    validation::Checked::Valid,
};
use serde_json::{Value, json, value::to_raw_value};
use tumbletide_art::Shape;

use super::{
    RenderError,
    welding::{COLOUR_OFFSET, NORMAL_OFFSET, STEPS_IN_A_METRE, VERTEX_BYTES, Welded},
};

pub(super) struct Glb {
    root: Root,
    bytes: Vec<u8>,
    /// The meshes so far, by a hash of their bytes, each with the range of those bytes.
    meshes: HashMap<u64, (Index<Mesh>, Range<usize>)>,
    named: HashMap<String, Model>,
}

pub(super) type Parent = Index<Node>;
/// A mesh of the file, or `None` for a shape with no triangles.
pub(super) type Model = Option<Index<Mesh>>;

/// In the order of the file's materials.
#[derive(Clone, Copy, Hash)]
pub(super) enum MaterialKind {
    Matt,
    Water,
}

/// Godot knows each by the ending of its node's name.
#[derive(Clone, Copy)]
pub(super) enum Unseen {
    Surface,
    Convex,
    Walkable,
}

#[derive(Default)]
pub(super) struct Thing {
    pub name: String,
    /// The position relative to the parent node.
    pub at: Vec3,
    pub turn: Quat,
    pub model: Model,
    pub extras: Value,
}

impl Thing {
    pub fn of(model: Model) -> Self {
        Self {
            model,
            ..Self::default()
        }
    }
}

impl Glb {
    pub fn new() -> Self {
        let mut root = Root::default();
        root.asset.generator = Some("Tumbletide".to_owned());
        Self {
            root,
            bytes: Vec::new(),
            meshes: HashMap::new(),
            named: HashMap::new(),
        }
    }

    /// Adds a scene, and returns the one node that all its things hang from. Viewers open the first
    /// scene.
    pub fn scene(&mut self, name: &str, extras: Value) -> Parent {
        let top = self.node(Thing {
            name: name.to_owned(),
            extras,
            ..Thing::default()
        });
        let scene = self.root.push(Scene {
            name: Some(name.to_owned()),
            nodes: vec![top],
            extensions: None,
            extras: None,
        });
        self.root.scene.get_or_insert(scene);
        top
    }

    pub fn add(&mut self, parent: Parent, thing: Thing) -> Parent {
        let node = self.node(thing);
        let siblings = &mut self.root.nodes[parent.value()].children;
        siblings.get_or_insert_default().push(node);
        node
    }

    /// Adds a mesh that an engine is not to draw, but to collide with or to walk on.
    pub fn add_unseen(&mut self, parent: Parent, name: &str, role: Unseen, thing: Thing) {
        let (ending, kind) = match role {
            Unseen::Surface => ("colonly", "collider"),
            Unseen::Convex => ("convcolonly", "collider"),
            Unseen::Walkable => ("navmesh", "navmesh"),
        };
        if thing.model.is_some() {
            let (name, extras) = (format!("{name}-{ending}"), json!({"type": kind}));
            self.add(
                parent,
                Thing {
                    name,
                    extras,
                    ..thing
                },
            );
        }
    }

    /// `make` is called only the first time that the name is asked for.
    pub fn shared(&mut self, name: &str, make: impl FnOnce() -> Shape) -> Model {
        if let Some(&model) = self.named.get(name) {
            return model;
        }
        let model = self.model(name, make(), MaterialKind::Matt);
        self.named.insert(name.to_owned(), model);
        model
    }

    /// A shape that is just like an earlier one is stored once.
    pub fn model(&mut self, name: &str, shape: Shape, finish: MaterialKind) -> Model {
        let welded = Welded::of(&shape.without_outline())?;
        let packed = [&welded.vertices[..], &welded.index_bytes()].concat();
        let mut hasher = DefaultHasher::new();
        (&packed, finish).hash(&mut hasher);
        if let Some((mesh, range)) = self.meshes.get(&hasher.finish())
            && self.bytes[range.clone()] == packed
        {
            return Some(*mesh);
        }
        let start = self.bytes.len();
        self.bytes.extend(&packed);
        let primitive = self.primitive(start, &welded, finish);
        let mesh = self.root.push(Mesh {
            name: Some(name.to_owned()),
            primitives: vec![primitive],
            weights: None,
            extensions: None,
            extras: None,
        });
        self.meshes
            .insert(hasher.finish(), (mesh, start..self.bytes.len()));
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        Some(mesh)
    }

    pub fn finish(mut self) -> Result<Vec<u8>, RenderError> {
        if !self.bytes.is_empty() {
            self.root.push(Buffer {
                byte_length: self.bytes.len().into(),
                name: None,
                uri: None,
                extensions: None,
                extras: None,
            });
        }
        self.root.materials = vec![material("matt", 1.0, 0.95), material("water", 0.8, 0.25)];
        let mut json =
            (self.root.to_vec()).map_err(|error| RenderError::Encoding(error.to_string()))?;
        json.resize(json.len().next_multiple_of(4), b' ');
        let chunks = [(b"JSON", &json), (b"BIN\0", &self.bytes)];
        let chunks = chunks.into_iter().filter(|(_, body)| !body.is_empty());
        let length = 12
            + chunks
                .clone()
                .map(|(_, body)| 8 + body.len())
                .sum::<usize>();
        let length = u32::try_from(length)
            .map_err(|_| RenderError::Encoding("a glb holds at most 4 GiB".into()))?;
        let mut file = [*b"glTF", 2_u32.to_le_bytes(), length.to_le_bytes()].concat();
        for (kind, body) in chunks {
            file.extend((body.len() as u32).to_le_bytes());
            file.extend(kind);
            file.extend(body);
        }
        Ok(file)
    }

    fn node(&mut self, thing: Thing) -> Index<Node> {
        let at = (thing.at * STEPS_IN_A_METRE).round() / STEPS_IN_A_METRE + 0.0;
        let turn = thing
            .turn
            .to_array()
            .map(|part| (part * 1e6).round() / 1e6 + 0.0);
        self.root.push(Node {
            name: Some(thing.name),
            translation: (at != Vec3::ZERO).then_some(at.into()),
            rotation: (thing.turn != Quat::IDENTITY).then_some(UnitQuaternion(turn)),
            mesh: thing.model,
            extras: extras(thing.extras),
            ..Node::default()
        })
    }

    fn primitive(&mut self, start: usize, welded: &Welded, finish: MaterialKind) -> Primitive {
        let (split, end) = (start + welded.vertices.len(), self.bytes.len());
        let mut view = |range: Range<usize>, target, stride: Option<usize>| {
            self.root.push(View {
                buffer: Index::new(0),
                byte_offset: Some(range.start.into()),
                byte_length: range.len().into(),
                byte_stride: stride.map(Stride),
                target: Some(Valid(target)),
                name: None,
                extensions: None,
                extras: None,
            })
        };
        let vertices = view(start..split, Target::ArrayBuffer, Some(VERTEX_BYTES));
        let indices = view(split..end, Target::ElementArrayBuffer, None);
        let [min, max] = welded.bounds.map(|corner| json!(corner.to_array()));
        let positions = Accessor {
            min: Some(min),
            max: Some(max),
            ..accessor(vertices, welded.count(), ComponentType::F32, Type::Vec3)
        };
        let colours = Accessor {
            byte_offset: Some(COLOUR_OFFSET.into()),
            ..accessor(vertices, welded.count(), ComponentType::F32, Type::Vec3)
        };
        let normals = Accessor {
            byte_offset: Some(NORMAL_OFFSET.into()),
            ..accessor(vertices, welded.count(), ComponentType::F32, Type::Vec3)
        };
        let width = if welded.is_small() {
            ComponentType::U16
        } else {
            ComponentType::U32
        };
        let indices = accessor(indices, welded.indices.len(), width, Type::Scalar);
        let attributes = [
            (Semantic::Positions, positions),
            (Semantic::Colors(0), colours),
            (Semantic::Normals, normals),
        ];
        Primitive {
            attributes: (attributes.into_iter())
                .map(|(meaning, it)| (Valid(meaning), self.root.push(it)))
                .collect(),
            indices: Some(self.root.push(indices)),
            material: Some(Index::new(finish as u32)),
            mode: Valid(Mode::Triangles),
            targets: None,
            extensions: None,
            extras: None,
        }
    }
}

/// Keys with no value are left out, since some importers refuse them.
fn extras(mut value: Value) -> Extras {
    let keys = value.as_object_mut()?;
    keys.retain(|_, value| !value.is_null());
    to_raw_value(&value).ok()
}

fn accessor(view: Index<View>, count: usize, number: ComponentType, shape: Type) -> Accessor {
    Accessor {
        buffer_view: Some(view),
        byte_offset: None,
        count: count.into(),
        component_type: Valid(GenericComponentType(number)),
        type_: Valid(shape),
        min: None,
        max: None,
        name: None,
        normalized: false,
        sparse: None,
        extensions: None,
        extras: None,
    }
}

fn material(name: &str, opacity: f32, roughness: f32) -> Material {
    Material {
        name: Some(name.to_owned()),
        alpha_mode: Valid(if opacity < 1.0 {
            AlphaMode::Blend
        } else {
            AlphaMode::Opaque
        }),
        pbr_metallic_roughness: PbrMetallicRoughness {
            base_color_factor: PbrBaseColorFactor([1.0, 1.0, 1.0, opacity]),
            metallic_factor: StrengthFactor(0.0),
            roughness_factor: StrengthFactor(roughness),
            ..PbrMetallicRoughness::default()
        },
        ..Material::default()
    }
}
