//! An island's one material. `StandardMaterial` is too slow to play with on a software renderer.

use bevy::{
    asset::uuid_handle,
    ecs::system::SystemParam,
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, CompareFunction, Face, RenderPipelineDescriptor, ShaderType,
        SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};
use tumbletide_art::{TEXTURE_METRES, toward_sun};
use tumbletide_base::ease;
use tumbletide_island::{GroundTexture, Habitat, Tide};
use tumbletide_rules::island::CurrentIsland;

use super::{
    Drawing, Frame, Quality,
    camera::{CHEST_METRES, Follower},
    ground_textures::GroundTextures,
    passages::Flood,
};
use crate::game::{
    loading_screen::ShaderWarmup,
    quality::is_new_quality,
    shapes::{DEPTH, GLOW, SPECK_CORNER, SWAY, TRAIL, add_shader, define, mesh, pass_attribute},
};

const SHADER: Handle<Shader> = uuid_handle!("6f0c1c5e-7a43-4b52-9d0e-52b7a1e3c9d4");

pub(super) fn plugin(app: &mut App) {
    add_shader(
        app,
        &SHADER,
        Shader::from_wgsl(include_str!("material.wgsl"), "island/material.wgsl"),
    );
    app.add_plugins(MaterialPlugin::<IslandMaterial>::default());
    app.add_systems(Update, follow_quality.run_if(is_new_quality));
    app.init_resource::<IslandMaterials>();
    app.add_systems(
        Update,
        build_materials
            .run_if(resource_exists_and_changed::<CurrentIsland>)
            .in_set(Frame::Prepare),
    );
    app.add_systems(
        Update,
        follow_view
            .after(Frame::Animate)
            .in_set(Drawing)
            .run_if(resource_exists::<CurrentIsland>),
    );
}

fn follow_quality(quality: Res<Quality>, mut materials: ResMut<Assets<IslandMaterial>>) {
    for (_, material) in materials.iter_mut() {
        material.variant.is_high_quality = *quality == Quality::High;
    }
}

/// Which variant of the shader a surface uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shading {
    Ground,
    Water,
    /// Water that the tide raises.
    Sea,
    /// Fades where it would hide the player.
    Scenery,
    Figure,
    /// A figure that walks. It is drawn after its silhouette, so that it is never its own cover.
    Walker,
    /// The last walker to be drawn, so that its silhouette shows through all the others.
    Captain,
    /// A walker in the moment that it is hit.
    Flash,
    /// Drawn only where something hides a walker: pale for the player, and red for a critter.
    Silhouette,
    FoeSilhouette,
    /// Unlit and see-through.
    Mark,
    /// Specks that drift through the air.
    Weather,
}

impl Shading {
    const ALL: [Self; 12] = [
        Self::Ground,
        Self::Water,
        Self::Sea,
        Self::Scenery,
        Self::Figure,
        Self::Walker,
        Self::Captain,
        Self::Flash,
        Self::Silhouette,
        Self::FoeSilhouette,
        Self::Mark,
        Self::Weather,
    ];

    /// Blended things are drawn from the farthest to the nearest, so this puts them in order.
    fn depth_bias(self) -> f32 {
        match self {
            Self::FoeSilhouette => -4000.0,
            Self::Walker | Self::Flash => -3000.0,
            Self::Silhouette => -2000.0,
            Self::Captain => -1000.0,
            _ => 0.0,
        }
    }
}

/// A material for each `Shading`, in the light of this island.
#[derive(Resource, Default)]
pub(crate) struct IslandMaterials([Handle<IslandMaterial>; Shading::ALL.len()]);

impl IslandMaterials {
    pub fn get(&self, shading: Shading) -> MeshMaterial3d<IslandMaterial> {
        MeshMaterial3d(self.0[shading as usize].clone())
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(MaterialKey)]
pub(crate) struct IslandMaterial {
    #[uniform(0)]
    lighting: Lighting,
    #[texture(1)]
    #[sampler(2)]
    texture: Handle<Image>,
    variant: MaterialKey,
    depth_bias: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct MaterialKey {
    shading: Shading,
    is_high_quality: bool,
}

#[derive(ShaderType, Clone, Copy)]
struct Lighting {
    toward_sun: Vec3,
    texture_metres: f32,
    sun: Vec3,
    fog_density: f32,
    sky: Vec3,
    flash: f32,
    fog: Vec3,
    /// Metres by which the tide has raised this surface.
    flood: f32,
    wind: Vec3,
    /// The height that the camera looks at.
    focus_height: f32,
    /// What the ground's colour is multiplied by, on a trail.
    trail: Vec3,
    pool: Vec3,
    /// What the shallows darken to as the tide comes in.
    flooded: Vec3,
    silhouette: Vec3,
}

impl From<&IslandMaterial> for MaterialKey {
    fn from(material: &IslandMaterial) -> Self {
        material.variant
    }
}

impl Material for IslandMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        match self.variant.shading {
            Shading::Silhouette | Shading::Walker | Shading::Mark | Shading::Weather => {
                AlphaMode::Blend
            }
            _ => AlphaMode::Opaque,
        }
    }

    fn depth_bias(&self) -> f32 {
        self.depth_bias
    }

    fn enable_prepass() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        // Cull in the shadow pass too, or a figure's outline would put the figure in shadow.
        descriptor.primitive.cull_mode = Some(Face::Back);
        let MaterialKey {
            shading,
            is_high_quality,
        } = key.bind_group_data;
        match (shading, &mut descriptor.depth_stencil) {
            // Depth falls with distance, so this passes only behind what has been drawn.
            (Shading::Silhouette, Some(depth)) => depth.depth_compare = Some(CompareFunction::Less),
            (Shading::Walker, Some(depth)) => depth.depth_write_enabled = Some(true),
            _ => {}
        }
        let specks = (shading == Shading::Weather).then_some((SPECK_CORNER, 12));
        for (attribute, location) in [(GLOW, 8), (SWAY, 9), (DEPTH, 10), (TRAIL, 11)]
            .into_iter()
            .chain(specks)
        {
            pass_attribute(descriptor, layout, attribute, location)?;
        }
        define(descriptor, &format!("{shading:?}").to_uppercase());
        if is_high_quality {
            define(descriptor, "HIGH");
        }
        Ok(())
    }
}

fn build_materials(
    mut commands: Commands,
    atlas: Res<CurrentIsland>,
    mut island_materials: ResMut<IslandMaterials>,
    (mut material_builder, mut meshes): (MaterialBuilder, ResMut<Assets<Mesh>>),
) {
    let habitat = atlas.habitat();
    *island_materials =
        material_builder.mix(habitat, atlas.island.ground.unwrap_or(habitat.ground));
    for shading in Shading::ALL {
        let mut warmup = mesh(&ShaderWarmup::shape());
        if shading == Shading::Weather {
            warmup.insert_attribute(SPECK_CORNER, vec![Vec3::ZERO; warmup.count_vertices()]);
        }
        commands.spawn((
            ShaderWarmup,
            Mesh3d(meshes.add(warmup)),
            island_materials.get(shading),
        ));
    }
}

/// A changed material is uploaded again, so one that is near enough is left alone.
fn follow_view(
    (follower, flood, island_materials): (Res<Follower>, Res<Flood>, Res<IslandMaterials>),
    mut materials: ResMut<Assets<IslandMaterial>>,
) {
    const NEAR_METRES: Vec2 = Vec2::new(0.05, 0.002);
    let range = Tide::High.sea_metres() - Tide::Low.sea_metres();
    for (shading, handle) in Shading::ALL.into_iter().zip(&island_materials.0) {
        let wanted = Vec2::new(
            follower.focus.y,
            ease(flood.0) * range * f32::from(shading == Shading::Sea),
        );
        let held = materials
            .get(handle)
            .map(|it| Vec2::new(it.lighting.focus_height, it.lighting.flood));
        if held.is_some_and(|held| (held - wanted).abs().cmpgt(NEAR_METRES).any())
            && let Some(mut material) = materials.get_mut(handle)
        {
            [material.lighting.focus_height, material.lighting.flood] = wanted.to_array();
        }
    }
}

#[derive(SystemParam)]
pub(crate) struct MaterialBuilder<'w, 's> {
    quality: Res<'w, Quality>,
    materials: ResMut<'w, Assets<IslandMaterial>>,
    ground_textures: GroundTextures<'w, 's>,
}

impl MaterialBuilder<'_, '_> {
    pub fn mix(&mut self, habitat: &Habitat, ground: GroundTexture) -> IslandMaterials {
        let texture = self.ground_textures.image(ground);
        let (light, palette) = (&habitat.light, &habitat.palette);
        IslandMaterials(Shading::ALL.map(|shading| {
            let lighting = Lighting {
                toward_sun: toward_sun(light),
                texture_metres: TEXTURE_METRES,
                sun: light.sun.0,
                fog_density: light.fog_density.0,
                sky: light.sky.0,
                flash: f32::from(shading == Shading::Flash),
                fog: light.fog.0,
                trail: palette.trail.0
                    / palette
                        .ground
                        .mix(palette.patch, 0.3)
                        .0
                        .max(Vec3::splat(0.01)),
                pool: palette.pond.0,
                flooded: palette.shallows.mix(palette.deep, 0.55).0,
                silhouette: match shading {
                    Shading::FoeSilhouette => Vec3::new(0.85, 0.1, 0.08),
                    _ => Vec3::new(1.0, 0.86, 0.5),
                },
                flood: 0.0,
                focus_height: CHEST_METRES,
                wind: Vec3::new(habitat.weather.wind.0, -habitat.weather.fall.0, 0.0),
            };
            let depth_bias = shading.depth_bias();
            // A flash shares the walker's pipeline, so the first hit doesn't wait for a new one.
            let shading = match shading {
                Shading::Flash | Shading::Captain => Shading::Walker,
                Shading::Sea => Shading::Water,
                Shading::FoeSilhouette => Shading::Silhouette,
                other => other,
            };
            self.materials.add(IslandMaterial {
                lighting,
                texture: texture.clone(),
                depth_bias,
                variant: MaterialKey {
                    shading,
                    is_high_quality: *self.quality == Quality::High,
                },
            })
        }))
    }
}
