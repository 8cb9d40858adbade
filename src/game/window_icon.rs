//! Gives the window its icon. Wayland and macOS take none from a program.

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::NonSendMarker,
    image::{CompressedImageFormats, ImageSampler, ImageType},
    prelude::*,
    window::WindowCreated,
    winit::WINIT_WINDOWS,
};
use winit::window::Icon;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
}

fn set_icon(_: NonSendMarker) -> Result {
    let image = Image::from_buffer(
        include_bytes!("../../web/icon.png"),
        ImageType::Extension("png"),
        CompressedImageFormats::NONE,
        true,
        ImageSampler::Default,
        RenderAssetUsages::MAIN_WORLD,
    )?;
    let size = image.size();
    let icon = Icon::from_rgba(image.data.unwrap_or_default(), size.x, size.y)?;
    WINIT_WINDOWS.with_borrow(|all| {
        for window in all.windows.values() {
            window.set_window_icon(Some(icon.clone()));
        }
    });
    Ok(())
}
