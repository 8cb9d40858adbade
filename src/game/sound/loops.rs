//! The looping sounds: surf, the dungeon's rumble, and each zone's tune.

use bevy::{audio::Volume, prelude::*};
use tumbletide_art::sounds;
use tumbletide_island::{Zone, hexes::hex_at};
use tumbletide_rules::{
    dungeon::{Clockwork, CurrentDungeon},
    island::{CurrentIsland, Player, Position},
    voyage::Voyage,
};

use super::clip::Clip;
use crate::game::{Preferences, Screen, mesh_tasks::MeshTask};

/// How quickly a loop fades in or out, each second.
const FADE_RATE: f32 = 1.5;
const SILENT: f32 = 0.002;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, start).add_systems(Update, fade);
}

#[derive(Component, Clone, Copy)]
enum Loop {
    Surf,
    Rumble,
    Tune(Zone),
}

fn start(mut commands: Commands) {
    for which in Zone::ALL
        .iter()
        .map(|&zone| Loop::Tune(zone))
        .chain([Loop::Surf, Loop::Rumble])
    {
        let task = MeshTask::start(move || {
            let track = match which {
                Loop::Surf => sounds::surf(),
                Loop::Rumble => sounds::rumble(),
                Loop::Tune(zone) => sounds::tune(zone),
            };
            |mut entity: EntityWorldMut| {
                let clip = entity.resource_mut::<Assets<Clip>>().add(track);
                entity.insert((
                    AudioPlayer(clip),
                    PlaybackSettings::LOOP.with_volume(Volume::SILENT),
                ));
            }
        });
        commands.spawn((which, task));
    }
}

fn fade(
    (time, preferences, screen): (Res<Time<Real>>, Res<Preferences>, Res<State<Screen>>),
    (atlas, voyage, players): (
        Option<Res<CurrentIsland>>,
        Option<Res<Voyage>>,
        Query<&Position, With<Player>>,
    ),
    (underground, clockwork): (Option<Res<CurrentDungeon>>, Option<Res<Clockwork>>),
    mut loops: Query<(&Loop, &mut AudioSink)>,
) {
    let at_sea = voyage
        .filter(|_| underground.is_none())
        .map(|voyage| voyage.here().zone());
    let zone = atlas
        .as_ref()
        .map(|atlas| atlas.island.inputs.zone)
        .or(at_sea);
    // The more water there is around the player, the louder the surf is.
    let surf = atlas.zip(players.iter().next()).map(|(atlas, player)| {
        let around = hex_at(player.now).range(2);
        0.1 + around.filter(|&hex| atlas.room(hex).is_none()).count() as f32 / 19.0
    });
    let is_turning = underground.is_some()
        && *screen.get() == Screen::Playing
        && clockwork.is_some_and(|clockwork| !clockwork.is_resting());
    for (&which, mut sink) in &mut loops {
        let wanted = match which {
            Loop::Surf => surf.or(at_sea.map(|_| 0.6)).unwrap_or(0.0),
            Loop::Rumble => f32::from(is_turning),
            Loop::Tune(own) => f32::from(zone == Some(own)) * preferences.music_volume.0 / 100.0,
        };
        let mut loudness = sink.volume().to_linear();
        loudness.smooth_nudge(
            &(wanted * preferences.volume.0 / 100.0),
            FADE_RATE,
            time.delta_secs(),
        );
        sink.set_volume(Volume::Linear(loudness));
        if loudness < SILENT {
            sink.pause();
        } else {
            sink.play();
        }
    }
}
