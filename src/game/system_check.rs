//! Looks for a display and a graphics driver first, since Bevy panics without them.

use bevy::tasks::block_on;
use wgpu::{Backends, Instance, InstanceDescriptor};

#[derive(Debug, thiserror::Error)]
#[cfg_attr(
    not(target_os = "linux"),
    expect(dead_code, reason = "other systems always have a display")
)]
pub(crate) enum Missing {
    #[error(
        "no display was found ({0}). Run the game from a desktop with Wayland or X11. With no screen, \
         use `scripts/play` or `xvfb-run` (`sudo apt install xvfb`), or add `--autoplay --headless`"
    )]
    Display(String),
    #[error(
        "a library that the window needs is missing. On Debian or Ubuntu: `sudo apt install {0}`"
    )]
    Library(&'static str),
    #[error(
        "no graphics driver was found. The game needs Vulkan, Metal, DirectX 12 or OpenGL, but no GPU. \
         On Debian or Ubuntu: `sudo apt install libvulkan1 mesa-vulkan-drivers`"
    )]
    Driver,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Driver {
    /// Bevy finds it by itself.
    Usual,
    OnlyOpenGl,
}

pub(super) fn find_renderer() -> Result<Driver, Missing> {
    if crate::page::IS_IN_PAGE {
        return Ok(Driver::Usual);
    }
    #[cfg(target_os = "linux")]
    find_display()?;
    let instance = Instance::new(InstanceDescriptor::new_without_display_handle_from_env());
    let has = |backends| !block_on(instance.enumerate_adapters(backends)).is_empty();
    if has(Backends::PRIMARY) {
        Ok(Driver::Usual)
    } else if has(Backends::GL) {
        Ok(Driver::OnlyOpenGl)
    } else {
        Err(Missing::Driver)
    }
}

#[cfg(target_os = "linux")]
fn find_display() -> Result<(), Missing> {
    use std::{env::var_os, os::unix::net::UnixStream, path::Path};

    // As winit does, it takes Wayland wherever that is named.
    if let Some(name) = var_os("WAYLAND_DISPLAY").filter(|it| !it.is_empty()) {
        let socket = Path::new(&var_os("XDG_RUNTIME_DIR").unwrap_or_default()).join(name);
        let failed = |error| Missing::Display(format!("{}: {error}", socket.display()));
        return UnixStream::connect(&socket).map(drop).map_err(failed);
    }
    let connection = x11rb::connect(None).map_err(|error| Missing::Display(error.to_string()))?;
    // A bare X server restarts when its last client leaves, and would then refuse the window.
    std::mem::forget(connection);
    let libraries = [
        (x11_dl::xlib::Xlib::open().is_ok(), "libx11-6"),
        (x11_dl::xlib_xcb::Xlib_xcb::open().is_ok(), "libx11-xcb1"),
        (x11_dl::xcursor::Xcursor::open().is_ok(), "libxcursor1"),
        (x11_dl::xinput2::XInput2::open().is_ok(), "libxi6"),
        (
            xkbcommon_dl::x11::xkbcommon_x11_option().is_some(),
            "libxkbcommon-x11-0",
        ),
    ];
    libraries
        .into_iter()
        .try_for_each(|(is_there, package)| is_there.then_some(()).ok_or(Missing::Library(package)))
}
