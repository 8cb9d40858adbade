//! The game's one camera. Islands, dungeons and the studio each aim it in their own way.

use bevy::{
    camera::Hdr,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    post_process::bloom::{Bloom, BloomCompositeMode, BloomPrefilter},
    prelude::*,
    render::{
        render_resource::{TextureFormat, TextureUsages},
        renderer::RenderAdapter,
    },
};

use bevy_egui::{EguiGlobalSettings, PrimaryEguiContext};

use super::{Quality, Screen, quality::Scaled, resolution};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_camera);
    app.add_systems(Update, equip.run_if(resource_changed::<Quality>));
}

fn spawn_camera(
    mut commands: Commands,
    (scaled, screen): (Option<Res<Scaled>>, Res<State<Screen>>),
    (mut images, mut egui): (ResMut<Assets<Image>>, ResMut<EguiGlobalSettings>),
) {
    egui.auto_create_primary_context = false;
    // A designer must see single walls, so the studio's picture is never small.
    let is_scaled = scaled.is_some() && *screen.get() != Screen::Studio;
    let target = is_scaled.then(|| resolution::set_up(&mut commands, &mut images));
    let mut camera = commands.spawn((
        Camera3d::default(),
        // The palettes already hold the colours that should appear on screen.
        Tonemapping::None,
        DebandDither::Disabled,
        Msaa::Off,
    ));
    match target {
        Some(target) => camera.insert(target),
        None => camera.insert(PrimaryEguiContext),
    };
}

fn equip(
    mut commands: Commands,
    (quality, adapter): (Res<Quality>, Res<RenderAdapter>),
    camera: Single<Entity, With<Camera3d>>,
) {
    let mut camera = commands.entity(*camera);
    if *quality == Quality::High {
        let bloom = Bloom {
            intensity: 0.22,
            prefilter: BloomPrefilter {
                threshold: 1.15,
                threshold_softness: 0.1,
            },
            composite_mode: BloomCompositeMode::Additive,
            ..Bloom::NATURAL
        };
        // Some OpenGL drivers can't draw into the kind of texture that bloom uses.
        let usages = adapter
            .get_texture_format_features(TextureFormat::Rg11b10Ufloat)
            .allowed_usages;
        let can_bloom = usages.contains(TextureUsages::RENDER_ATTACHMENT);
        camera
            .insert(Msaa::Sample4)
            .insert_if((Hdr, bloom), || can_bloom);
    } else {
        camera.insert(Msaa::Off).remove::<(Hdr, Bloom)>();
    }
}
