//! Gives a model for a name: a file of `models` if there is one, and else the built-in one.

use std::{collections::BTreeMap, f32::consts::TAU, sync::Arc};

use bevy::prelude::{Resource, Vec3};
use tumbletide_assets::Assets;
use tumbletide_base::{
    Colour,
    files::{BinaryFile, Faults, Name},
    seed::Stream,
};
use tumbletide_island::{Content, ModelName, ModelUse, Palette, layout::Footprint};

use super::{
    Joint, Rig, Shape, beasts, glb::FileModel, obstacles, plants, primitives::block,
    walls::WallBuilder,
};

/// The models that a user's files add. It is cheap to clone. The default has only the built-in
/// models.
#[derive(Resource, Clone, Default)]
pub struct Models(Arc<BTreeMap<Name, FileModel>>);

impl Models {
    pub fn load(assets: &Assets) -> Result<Self, Faults> {
        let mut faults = Faults::default();
        let read =
            |(name, file): (&Name, _)| Some((name.clone(), faults.absorb(FileModel::read(file))?));
        let models = assets.models().filter_map(read).collect();
        faults.or(Self(Arc::new(models)))
    }

    pub fn check(file: &BinaryFile) -> Result<(), Faults> {
        FileModel::read(file).map(drop)
    }

    /// A warning, if a record was made with models that are not here.
    pub fn lacking(&self, content: &Content) -> Option<String> {
        let is_built_in = |name: &Name| {
            [ModelUse::Plant, ModelUse::Obstacle, ModelUse::Body]
                .iter()
                .any(|it| it.built_in().contains(&name.as_str()))
        };
        let names = content
            .model_names()
            .filter(|&name| !self.0.contains_key(name) && !is_built_in(name));
        let files: Vec<_> = names.map(|name| format!("models/{name}.glb")).collect();
        (!files.is_empty()).then(|| {
            format!(
                "a plain block stands in for {}; give their folder with --assets",
                files.join(", ")
            )
        })
    }

    /// A plant's model. Each call varies its size, lean and tint.
    pub fn plant(&self, name: ModelName, palette: &Palette, stream: &mut Stream) -> Shape {
        (self.0.get(name.name()).map(FileModel::whole))
            .or_else(|| plants::built_in(name.name(), palette, stream))
            .unwrap_or_else(stand_in)
            .scaled(stream.between(0.8, 1.2))
            .shaded(stream.between(0.85, 1.15))
            .rolled(stream.between(0.0, 0.1))
            .yawed(stream.between(0.0, TAU))
    }

    /// A critter's body. A model from a file keeps its own colours, and moves as one piece.
    pub fn body(&self, name: ModelName, hide: Colour) -> Rig {
        let whole = |fronts, backs| Rig::default().with(Joint::Trunk, Vec3::ZERO, fronts, backs);
        (self
            .0
            .get(name.name())
            .map(|file| whole(file.fronts.clone(), file.backs.clone())))
        .or_else(|| beasts::built_in(name.name(), hide))
        .unwrap_or_else(|| whole(stand_in(), Shape::default()))
    }

    pub(super) fn obstacle(
        &self,
        name: ModelName,
        footprint: Footprint,
        builder: &mut WallBuilder,
    ) -> Shape {
        let fitted = |model| obstacles::fitted(model, footprint);
        (self.0.get(name.name()).map(|file| fitted(file.whole())))
            .or_else(|| obstacles::built_in(name.name(), footprint, builder))
            .unwrap_or_else(|| fitted(stand_in()))
    }
}

fn stand_in() -> Shape {
    const GREY: u32 = 0x9a_9a_a2;
    block(0.8, 0.8, 0.8, Colour::hex(GREY)).at(0.0, 0.4, 0.0)
}
