//! How much is asked of the renderer.

use bevy::{prelude::*, render::renderer::RenderAdapterInfo};
use wgpu::DeviceType;

use super::preferences::{Preferences, QualityWish};

/// Inserts the given quality, or else one that suits the adapter that Bevy chose. The adapter is
/// known only once the renderer has started, so other plugins must not read [`Quality`] before
/// their own `finish`.
pub(super) struct QualityPlugin(pub Option<Quality>);

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quality {
    /// Shadows are baked into the vertices. The game is playable with no GPU.
    Low,
    /// Multisampling and bloom, shadow maps, and in a dungeon daylight, dust and finer stonework.
    High,
}

/// Nobody chose the quality, and it is low, so the picture may shrink to keep up.
#[derive(Resource)]
pub(super) struct Scaled;

impl From<QualityWish> for Option<Quality> {
    fn from(wish: QualityWish) -> Self {
        match wish {
            QualityWish::Auto => None,
            QualityWish::Low => Some(Quality::Low),
            QualityWish::High => Some(Quality::High),
        }
    }
}

impl Plugin for QualityPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(PreUpdate, follow_wish);
    }

    fn finish(&self, app: &mut App) {
        self.apply(app.world_mut());
    }
}

/// Whether the player has just changed it.
pub(super) fn is_new_quality(quality: Res<Quality>, mut last: Local<Option<Quality>>) -> bool {
    last.replace(*quality).is_some_and(|last| last != *quality)
}

/// `--quality` wins over the settings, until the player changes those.
fn follow_wish(
    mut commands: Commands,
    preferences: Res<Preferences>,
    mut last: Local<Option<QualityWish>>,
) {
    let wish = preferences.quality;
    if last.replace(wish).is_some_and(|last| last != wish) {
        commands.queue(move |world: &mut World| QualityPlugin(wish.into()).apply(world));
    }
}

impl QualityPlugin {
    fn apply(&self, world: &mut World) {
        let adapter = world.get_resource::<RenderAdapterInfo>();
        let is_gl = adapter.is_some_and(|it| it.backend == wgpu::Backend::Gl);
        // Bevy's shadow maps are all dark under a desktop's OpenGL, though not under WebGL2.
        let quality = if is_gl && !crate::page::IS_IN_PAGE {
            Quality::Low
        } else {
            self.quality_on(adapter.map(|adapter| adapter.device_type))
        };
        world.insert_resource(quality);
        world.remove_resource::<Scaled>();
        if self.0.is_none() && quality == Quality::Low {
            world.insert_resource(Scaled);
        }
    }

    fn quality_on(&self, adapter: Option<DeviceType>) -> Quality {
        self.0.unwrap_or(match adapter {
            None | Some(DeviceType::Cpu) => Quality::Low,
            Some(_) => Quality::High,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_adapter_that_draws_decides_unless_the_player_has() {
        let [software, gpu] = [DeviceType::Cpu, DeviceType::IntegratedGpu].map(Some);
        assert_eq!(QualityPlugin(None).quality_on(software), Quality::Low);
        assert_eq!(QualityPlugin(None).quality_on(gpu), Quality::High);
        assert_eq!(
            QualityPlugin(Some(Quality::High)).quality_on(software),
            Quality::High
        );
    }
}
