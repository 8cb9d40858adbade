//! Gives the window the size that the player asked for, or as much as fits on the monitor.

use bevy::{
    prelude::*,
    window::{Monitor, MonitorSelection, OnMonitor, PrimaryMonitor, WindowMode},
};

use super::{Preferences, PreferencesFile};

/// Room left for the title bar and the desktop's own bar, which winit can't measure beforehand.
const DESKTOP_POINTS: Vec2 = Vec2::new(16.0, 88.0);

pub(super) fn plugin(app: &mut App) {
    // Unattended runs skip this: a screenshot or a timing must have the same size on every screen.
    if !crate::page::IS_IN_PAGE {
        app.add_systems(Last, fit_window.run_if(resource_exists::<PreferencesFile>));
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Size {
    FullScreen,
    Points(Vec2),
}

impl Preferences {
    pub(in crate::game) fn window_mode(&self) -> WindowMode {
        if self.full_screen {
            FULL_SCREEN
        } else {
            WindowMode::Windowed
        }
    }

    /// `monitor` is the monitor's size in pixels, and its scale factor.
    fn size_on(&self, monitor: Option<(Vec2, f32)>) -> Size {
        let wanted = self.window_points();
        match monitor {
            _ if self.full_screen => Size::FullScreen,
            // There is no room for a frame, and the player has asked for every pixel.
            Some((pixels, 1.0)) if pixels == wanted => Size::FullScreen,
            Some((pixels, scale)) if pixels.cmpgt(2.0 * DESKTOP_POINTS * scale).all() => {
                let share = ((pixels / scale - DESKTOP_POINTS) / wanted).min_element();
                Size::Points((wanted * share.min(1.0)).round())
            }
            _ => Size::Points(wanted),
        }
    }
}

const FULL_SCREEN: WindowMode = WindowMode::BorderlessFullscreen(MonitorSelection::Current);

fn fit_window(
    preferences: Res<Preferences>,
    window: Single<(&mut Window, Option<&OnMonitor>)>,
    monitors: Query<(Entity, &Monitor, Has<PrimaryMonitor>)>,
    mut fitted: Local<Option<Size>>,
) {
    let (mut window, shown_on) = window.into_inner();
    let likeliest = monitors.iter().max_by_key(|&(entity, _, is_primary)| {
        (shown_on.is_some_and(|on| on.0 == entity), is_primary)
    });
    let size = preferences.size_on(likeliest.map(|(_, monitor, _)| {
        (
            monitor.physical_size().as_vec2(),
            monitor.scale_factor as f32,
        )
    }));
    // Resize only on a change, so that a window that was sized by hand is left alone.
    if fitted.replace(size) == Some(size) {
        return;
    }
    match size {
        Size::FullScreen => window.mode = FULL_SCREEN,
        Size::Points(points) => {
            window.mode = WindowMode::Windowed;
            window.resolution.set(points.x, points.y);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_and_its_frame_fit_the_monitor() {
        let size = |width, height, scale| {
            Preferences::default().size_on(Some((Vec2::new(width, height), scale)))
        };
        assert_eq!(
            size(1920.0, 1080.0, 1.0),
            Size::Points(Vec2::new(1280.0, 720.0))
        );
        assert_eq!(
            size(1920.0, 1080.0, 1.5),
            Size::Points(Vec2::new(1124.0, 632.0))
        );
        assert_eq!(
            size(1366.0, 768.0, 1.0),
            Size::Points(Vec2::new(1209.0, 680.0))
        );
        assert_eq!(size(1280.0, 720.0, 1.0), Size::FullScreen);
    }
}
