//! The ground's textures. Each is made once, in the background.

use std::collections::HashMap;

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::SystemParam,
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use tumbletide_art::{TEXTURE_PIXELS, texture};
use tumbletide_island::GroundTexture;

use crate::game::{mesh_tasks::MeshTask, readiness::Awaited};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Cached>();
}

#[derive(Resource, Default)]
struct Cached(HashMap<GroundTexture, Handle<Image>>);

#[derive(SystemParam)]
pub(super) struct GroundTextures<'w, 's> {
    commands: Commands<'w, 's>,
    cached: ResMut<'w, Cached>,
    images: Res<'w, Assets<Image>>,
}

impl GroundTextures<'_, '_> {
    /// A material that uses the image draws nothing until the image is made, so the loading screen
    /// waits for it.
    pub fn image(&mut self, ground: GroundTexture) -> Handle<Image> {
        let start = || {
            let handle = self.images.reserve_handle();
            let id = handle.id();
            let task = MeshTask::start(move || {
                let image = repeating_image(ground);
                move |mut maker: EntityWorldMut| {
                    let stored = maker.resource_mut::<Assets<Image>>().insert(id, image);
                    stored.expect("its handle is kept for good");
                    maker.despawn();
                }
            });
            self.commands.spawn((Awaited, task));
            handle
        };
        self.cached.0.entry(ground).or_insert_with(start).clone()
    }
}

fn repeating_image(ground: GroundTexture) -> Image {
    let size = Extent3d {
        width: TEXTURE_PIXELS,
        height: TEXTURE_PIXELS,
        depth_or_array_layers: 1,
    };
    let mut image = Image::new(
        size,
        TextureDimension::D2,
        texture(ground),
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::RENDER_WORLD,
    );
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}
