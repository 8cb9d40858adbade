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

use crate::view::{readiness::Awaited, workshop::Making};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Made>();
}

#[derive(Resource, Default)]
struct Made(HashMap<GroundTexture, Handle<Image>>);

#[derive(SystemParam)]
pub(super) struct Grounds<'w, 's> {
    commands: Commands<'w, 's>,
    made: ResMut<'w, Made>,
    images: Res<'w, Assets<Image>>,
}

impl Grounds<'_, '_> {
    /// A material that uses it draws nothing until it is made, and the curtain waits for that.
    pub fn image(&mut self, ground: GroundTexture) -> Handle<Image> {
        let start = || {
            let handle = self.images.reserve_handle();
            let id = handle.id();
            let making = Making::start(move || {
                let image = repeating_image(ground);
                move |mut maker: EntityWorldMut| {
                    let stored = maker.resource_mut::<Assets<Image>>().insert(id, image);
                    stored.expect("its handle is kept for good");
                    maker.despawn();
                }
            });
            self.commands.spawn((Awaited, making));
            handle
        };
        self.made.0.entry(ground).or_insert_with(start).clone()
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
