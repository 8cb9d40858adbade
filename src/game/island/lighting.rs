//! The sun that casts shadow maps, and the weather that drifts through its light.

use bevy::{
    camera::visibility::NoFrustumCulling,
    light::{
        CascadeShadowConfig, CascadeShadowConfigBuilder, DirectionalLightShadowMap, NotShadowCaster,
    },
    prelude::*,
};
use tumbletide_art::{Shape, Vertex, toward_sun};
use tumbletide_base::seed::Stream;
use tumbletide_island::Weather;
use tumbletide_rules::{OfVisit, island::CurrentIsland};

use super::{Frame, Quality, camera::PITCH_RADIANS, material::Shading, mesh_cache::MeshCache};
use crate::game::quality::is_new_quality;
use crate::game::shapes::{SPECK_CORNER, mesh};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(DirectionalLightShadowMap { size: 4096 });
    app.add_systems(
        Update,
        (
            light_island.run_if(resource_exists_and_changed::<CurrentIsland>),
            raise_sun.run_if(resource_exists_and_changed::<CurrentIsland>.or_eager(is_new_quality)),
        )
            .in_set(Frame::Dress),
    );
}

fn light_island(mut commands: Commands, atlas: Res<CurrentIsland>, mut cache: MeshCache) {
    let habitat = atlas.habitat();
    commands.insert_resource(ClearColor(
        LinearRgba::from_vec3(habitat.palette.deep.0).into(),
    ));
    if habitat.weather.specks.0 >= 1.0 {
        let specks = specks(&habitat.weather, &mut atlas.island.seed.stream("weather"));
        commands.spawn((
            OfVisit,
            cache.one_off(specks, Shading::Weather),
            NoFrustumCulling,
            NotShadowCaster,
        ));
    }
}

/// The shader has the sun's colour already. This light is only there for its shadow map.
fn raise_sun(
    mut commands: Commands,
    (atlas, quality): (Res<CurrentIsland>, Res<Quality>),
    old: Query<Entity, (With<DirectionalLight>, With<OfVisit>)>,
) {
    old.iter().for_each(|it| commands.entity(it).despawn());
    if *quality == Quality::High {
        commands.spawn((
            OfVisit,
            DirectionalLight {
                shadow_maps_enabled: true,
                shadow_depth_bias: 0.08,
                shadow_normal_bias: 2.5,
                ..default()
            },
            shadow_range(1.0),
            Transform::default().looking_to(-toward_sun(&atlas.habitat().light), Vec3::Y),
        ));
    }
}

/// For a camera that stands `pull_back` times as far away as usual.
pub(super) fn shadow_range(pull_back: f32) -> CascadeShadowConfig {
    CascadeShadowConfigBuilder {
        num_cascades: 1,
        minimum_distance: 15.0 * pull_back,
        maximum_distance: 54.0 * pull_back,
        ..default()
    }
    .build()
}

/// Diamonds that face the camera, scattered through a unit box. The shader moves them.
fn specks(weather: &Weather, stream: &mut Stream) -> Mesh {
    const DIAMOND: [Vec3; 6] = [
        Vec3::X,
        Vec3::Y,
        Vec3::NEG_X,
        Vec3::NEG_X,
        Vec3::NEG_Y,
        Vec3::X,
    ];
    let (mut shape, mut offsets) = (Shape::default(), Vec::new());
    for _ in 0..weather.specks.0 as usize {
        let position = Vec3::from_array(std::array::from_fn(|_| stream.between(0.0, 1.0)));
        let speck = Vertex {
            sway: stream.between(0.7, 1.3),
            glow: 0.9,
            opacity: 0.9,
            ..Vertex::new(position, weather.colour)
        };
        shape.0.extend([[speck; 3]; 2]);
        let radius = stream.between(0.04, 0.09);
        offsets
            .extend(DIAMOND.map(|corner| Quat::from_rotation_x(-PITCH_RADIANS) * corner * radius));
    }
    mesh(&shape).with_inserted_attribute(SPECK_CORNER, offsets)
}
