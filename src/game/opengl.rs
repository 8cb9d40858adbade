//! Starts the renderer on a machine that has only OpenGL. That driver must be told the display, and
//! Bevy does not tell it.

use std::sync::Arc;

use bevy::{
    prelude::*,
    render::{
        RenderPlugin,
        renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper},
        settings::RenderCreation,
    },
    tasks::block_on,
    winit::DisplayHandleWrapper,
};
use wgpu::{Backends, DeviceDescriptor, Instance, InstanceDescriptor, Limits};

/// Takes the place of `RenderPlugin`.
pub(super) fn plugin(app: &mut App) {
    let display = app.world().resource::<DisplayHandleWrapper>().0.clone();
    let instance = Instance::new(InstanceDescriptor {
        backends: Backends::GL,
        ..InstanceDescriptor::new_with_display_handle(Box::new(display))
    });
    let adapter =
        block_on(instance.request_adapter(&default())).expect("the system check found one");
    let most_storage_textures = adapter.limits().max_storage_textures_per_shader_stage;
    let request = DeviceDescriptor {
        // With so few, Bevy leaves out the effects whose shaders OpenGL can't compile.
        required_limits: Limits {
            max_storage_textures_per_shader_stage: most_storage_textures.min(4),
            ..adapter.limits()
        },
        ..default()
    };
    let (device, queue) =
        block_on(adapter.request_device(&request)).expect("it asks only for what the adapter has");
    let render_creation = RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    );
    app.add_plugins(RenderPlugin {
        render_creation,
        ..default()
    });
}
