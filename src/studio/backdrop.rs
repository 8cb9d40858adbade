//! The 3D scene behind the panels. Each tab spawns its own, in the frame in which it changed.

use std::{
    hash::{BuildHasher, Hash},
    sync::Arc,
};

use bevy::{
    asset::AssetEventSystems,
    camera::{CameraUpdateSystems, visibility::VisibilitySystems},
    ecs::system::SystemParam,
    light::NotShadowCaster,
    platform::hash::FixedHasher,
    prelude::*,
};
use bevy_egui::EguiPostUpdateSet;
use tumbletide_base::{Colour, files::Name};
use tumbletide_island::Content;

use super::orbit::{FIELD_OF_VIEW_RADIANS, View};
use crate::game::{
    Screen,
    island::material::{IslandMaterials, MaterialBuilder, Shading},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Backdrop>();
    // The panels run late in a frame, and all that prepares a mesh to be drawn must wait for them.
    let staging = Staging
        .after(EguiPostUpdateSet::EndPass)
        .before(TransformSystems::Propagate)
        .before(AssetEventSystems)
        .before(CameraUpdateSystems)
        .before(VisibilitySystems::CalculateBounds)
        .before(VisibilitySystems::VisibilityPropagate);
    app.configure_sets(PostUpdate, staging.run_if(in_state(Screen::Studio)));
    app.add_systems(PostUpdate, aim_camera.in_set(Staging));

    app.add_systems(OnExit(Screen::Studio), |mut spawner: BackdropSpawner| {
        _ = spawner.clears_for(());
    });
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Staging;

#[derive(Resource, Default)]
struct Backdrop {
    /// A hash of all that decides the current scene.
    scene: u64,
    island_materials: Option<(Name, Arc<Content>, IslandMaterials)>,
}

/// Marks each entity of the scene.
#[derive(Component)]
#[require(NotShadowCaster)]
pub(super) struct Prop;

#[derive(SystemParam)]
pub(super) struct BackdropSpawner<'w, 's> {
    pub commands: Commands<'w, 's>,
    props: Query<'w, 's, Entity, With<Prop>>,
    backdrop: ResMut<'w, Backdrop>,
    sky: ResMut<'w, ClearColor>,
}

/// Spawns meshes with island materials, in a zone's light.
#[derive(SystemParam)]
pub(super) struct Painter<'w, 's> {
    pub spawner: BackdropSpawner<'w, 's>,
    material_builder: MaterialBuilder<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
}

impl BackdropSpawner<'_, '_> {
    /// Despawns the current scene unless `scene` identifies it, and returns whether it did.
    pub fn clears_for(&mut self, scene: impl Hash) -> bool {
        let scene = FixedHasher.hash_one(scene);
        let is_new = std::mem::replace(&mut self.backdrop.scene, scene) != scene;
        for prop in self.props.iter().filter(|_| is_new) {
            self.commands.entity(prop).despawn();
        }
        is_new
    }

    pub fn set_sky(&mut self, colour: Colour) {
        self.sky.0 = LinearRgba::from_vec3(colour.0).into();
    }
}

impl Painter<'_, '_> {
    pub fn put_up(
        &mut self,
        content: &Arc<Content>,
        zone: &Name,
        meshes: impl IntoIterator<Item = (Mesh, Shading)>,
    ) {
        let spawner = &mut self.spawner;
        let Ok(mut habitat) = content.zone(zone).map(|zone| zone.habitat.clone()) else {
            return;
        };
        spawner.set_sky(habitat.palette.deep);
        // The game's fog would hide all but the middle.
        habitat.light.fog_density.0 = 0.0;
        spawner
            .backdrop
            .island_materials
            .take_if(|(mixed, of, _)| mixed != zone || !Arc::ptr_eq(of, content));
        let (.., island_materials) = spawner.backdrop.island_materials.get_or_insert_with(|| {
            (
                zone.clone(),
                content.clone(),
                self.material_builder.mix(&habitat, habitat.ground),
            )
        });
        for (mesh, shading) in meshes
            .into_iter()
            .filter(|(mesh, _)| mesh.count_vertices() > 0)
        {
            spawner.commands.spawn((
                Prop,
                Mesh3d(self.meshes.add(mesh)),
                island_materials.get(shading),
            ));
        }
    }
}

fn aim_camera(
    view: Res<View>,
    camera: Single<(&mut Transform, &mut Projection), With<Camera3d>>,
    mut spawner: BackdropSpawner,
) {
    let (mut pose, mut projection) = camera.into_inner();
    match (view.0, &mut *projection) {
        (Some(lens), Projection::Perspective(glass)) => {
            *pose = lens.eye;
            (glass.fov, (glass.near, glass.far)) = (FIELD_OF_VIEW_RADIANS, lens.depths);
        }
        // This tab has no 3D view, so the panels cover the scene and it need not be drawn.
        _ => _ = spawner.clears_for(()),
    }
}
