//! The one camera. Each kind of place aims it in its own way.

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
        // The palettes are chosen as they should appear.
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
