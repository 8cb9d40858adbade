//! Rests the window while nothing in the studio changes, so that it leaves the machine alone.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::WindowEvent,
    winit::{UpdateMode, WinitSettings},
};

use super::Tab;
use crate::game::{Readiness, Screen, Shot};

/// A click is passed on, laid out and drawn within this many frames.
const WAKEFUL_FRAMES: u32 = 8;
/// At rest, this is how often the studio looks for changed files and finished work.
const RESTING_FRAME: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    let is_attended = not(resource_exists::<Shot>);
    app.add_systems(Last, is_busy.pipe(pace).run_if(is_attended));
}

fn is_busy(
    (screen, tab, readiness): (Res<State<Screen>>, Res<Tab>, Readiness),
    (mut input, mut meshes): (MessageReader<WindowEvent>, MessageReader<AssetEvent<Mesh>>),
) -> bool {
    let has_news = input.read().count() + meshes.read().count() > 0;
    let has_work = super::slices::run();
    // A dungeon's sand and stones move with no input.
    has_news
        || has_work
        || !readiness.is_complete()
        || *screen != Screen::Studio
        || *tab == Tab::Dungeon
}

fn pace(
    In(is_busy): In<bool>,
    mut quiet_frames: Local<u32>,
    (mut winit, mut time): (ResMut<WinitSettings>, ResMut<Time<Virtual>>),
) {
    *quiet_frames = if is_busy { 0 } else { *quiet_frames + 1 };
    if *quiet_frames < WAKEFUL_FRAMES {
        *winit = WinitSettings::game();
        time.unpause();
    } else {
        let resting = UpdateMode::reactive_low_power(RESTING_FRAME);
        (winit.focused_mode, winit.unfocused_mode) = (resting, resting);
        // The waves stand still, since they would jerk.
        time.pause();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_rests_after_some_quiet_frames_and_wakes_at_once() {
        let mut world = World::new();
        world.init_resource::<WinitSettings>();
        world.init_resource::<Time<Virtual>>();
        let mut rests_after = |is_busy| {
            world.run_system_cached_with(pace, is_busy).unwrap();
            let rests = world.resource::<WinitSettings>().focused_mode != UpdateMode::Continuous;
            assert_eq!(world.resource::<Time<Virtual>>().is_paused(), rests);
            rests
        };
        assert!((1..WAKEFUL_FRAMES).all(|_| !rests_after(false)));
        assert!(rests_after(false));
        assert!(!rests_after(true) && !rests_after(false));
    }
}
