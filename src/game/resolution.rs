//! On a software renderer, `auto` quality draws the 3D picture small and stretches it over the
//! window. The interface has a camera of its own, and stays sharp.

use bevy::{
    camera::{ImageRenderTarget, RenderTarget},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
    render::render_resource::{Extent3d, TextureFormat},
};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass, EguiTextureHandle, PrimaryEguiContext, egui,
};

use tumbletide_rules::dungeon::CurrentDungeon;

use super::{
    Screen,
    loading_screen::LoadingScreen,
    quality::Scaled,
    ui::{Interface, theme},
};

/// The picture's width, as a share of the window's. It starts at the second.
const SCALES: [f32; 5] = [1.0, 0.7, 0.55, 0.45, 0.35];
/// The picture shrinks while frames take longer than the first, and grows while they take less
/// than the second.
const SLOW_SECONDS: f32 = 0.06;
const QUICK_SECONDS: f32 = 0.025;
const FRAMES_JUDGED: usize = 9;

pub(super) fn plugin(app: &mut App) {
    let is_scaled = resource_exists::<Picture>;
    let judge = judge.run_if(not(is_whole));
    app.add_systems(
        PreUpdate,
        (judge, is_whole.pipe(fit)).chain().run_if(is_scaled),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        // So that the loading screen covers it.
        (stretch.run_if(is_scaled).after(theme::apply)).in_set(Interface::Theme),
    );
}

#[derive(Resource)]
pub(super) struct Picture {
    image: Handle<Image>,
    /// An index into `SCALES`.
    step: usize,
    frame_seconds: Vec<f32>,
}

/// Adds the interface's camera, and gives the 3D camera its target.
pub(super) fn set_up(commands: &mut Commands, images: &mut Assets<Image>) -> RenderTarget {
    let image = images.add(Image::new_target_texture(
        64,
        64,
        TextureFormat::Rgba8UnormSrgb,
        None,
    ));
    let camera = Camera {
        order: 1,
        ..default()
    };
    commands.spawn((
        Camera2d,
        camera,
        PrimaryEguiContext,
        Tonemapping::None,
        DebandDither::Disabled,
        Msaa::Off,
    ));
    commands.insert_resource(Picture {
        image: image.clone(),
        step: 1,
        frame_seconds: Vec::new(),
    });
    RenderTarget::Image(image.into())
}

/// A dungeon's map is all fine detail, and needs no quick hand, so it is never drawn small.
fn is_whole(
    screen: Res<State<Screen>>,
    dungeon: Option<Res<CurrentDungeon>>,
    scaled: Option<Res<Scaled>>,
) -> bool {
    scaled.is_none() || *screen.get() == Screen::Map && dungeon.is_some()
}

fn judge(time: Res<Time<Real>>, loading_screen: Res<LoadingScreen>, mut picture: ResMut<Picture>) {
    if !loading_screen.is_down() {
        picture.frame_seconds.push(time.delta_secs());
    }
    if picture.frame_seconds.len() == FRAMES_JUDGED {
        let frames = std::mem::take(&mut picture.frame_seconds);
        picture.step = next_step(picture.step, frames);
    }
}

fn next_step(step: usize, mut frame_seconds: Vec<f32>) -> usize {
    frame_seconds.sort_by(f32::total_cmp);
    match frame_seconds[frame_seconds.len() / 2] {
        median if median > SLOW_SECONDS => (step + 1).min(SCALES.len() - 1),
        median if median < QUICK_SECONDS => step.saturating_sub(1),
        _ => step,
    }
}

/// The target's scale factor keeps the camera's logical size the window's, so that what is drawn
/// over the picture lines up with it.
fn fit(
    In(is_whole): In<bool>,
    (window, picture): (Single<&Window>, Res<Picture>),
    mut target: Single<&mut RenderTarget, With<Camera3d>>,
    mut images: ResMut<Assets<Image>>,
) {
    let size = (window.physical_size().as_vec2() * SCALES[if is_whole { 0 } else { picture.step }])
        .as_uvec2()
        .max(UVec2::ONE);
    if images
        .get(&picture.image)
        .is_some_and(|image| image.size() != size)
        && let Some(mut image) = images.get_mut(&picture.image)
    {
        image.resize(Extent3d {
            width: size.x,
            height: size.y,
            ..default()
        });
        **target = RenderTarget::Image(ImageRenderTarget {
            handle: picture.image.clone(),
            scale_factor: size.x as f32 / window.width().max(1.0),
        });
    }
}

fn stretch(mut contexts: EguiContexts, picture: Res<Picture>) -> Result {
    let texture = contexts.add_image(EguiTextureHandle::Weak(picture.image.id()));
    let context = contexts.ctx_mut()?;
    let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
    let painter = context.layer_painter(egui::LayerId::background());
    painter.image(texture, context.content_rect(), whole, egui::Color32::WHITE);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_frames_shrink_the_picture_and_quick_ones_grow_it_but_one_hitch_does_not() {
        assert_eq!(next_step(1, vec![0.1; 9]), 2);
        assert_eq!(next_step(4, vec![0.1; 9]), 4);
        assert_eq!(next_step(1, vec![0.01; 9]), 0);
        assert_eq!(next_step(1, vec![0.04, 0.9, 0.04]), 1);
    }
}
