//! The game's one camera. Islands, dungeons and the studio each aim it in their own way.

use bevy::{
    camera::Hdr,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    post_process::bloom::{Bloom, BloomCompositeMode, BloomPrefilter},
    prelude::*,
};

use super::Quality;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_camera);
}

fn spawn_camera(mut commands: Commands, quality: Res<Quality>) {
    let mut camera = commands.spawn((
        Camera3d::default(),
        // The palettes already hold the colours that should appear on screen.
        Tonemapping::None,
        DebandDither::Disabled,
        Msaa::Off,
    ));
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
        camera.insert((Msaa::Sample4, Hdr, bloom));
    }
}
