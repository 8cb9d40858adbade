//! A sound for each thing that happens.

use std::collections::{HashMap, HashSet};

use bevy::{audio::Volume, prelude::*};
use tumbletide_art::sounds::Effect;
use tumbletide_rules::{
    Outcome, Visit, dungeon,
    island::{self, Act, Player},
};

use super::clip::Clip;
use crate::game::{
    Preferences, Screen,
    cues::{of_dungeon, of_island},
};

const STRIDE_METRES: f32 = 1.7;
/// No effect lasts longer. With no audio device Bevy never ends a sound, so `clear_away` does.
const LONGEST_SECONDS: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Clips>().init_resource::<Cues>();
    app.add_systems(Update, ((hear_news, hear_player), play, clear_away).chain());
}

#[derive(Resource)]
struct Clips(HashMap<Effect, Handle<Clip>>);

/// The effects to play in this frame. It is a set, so thirty coins at once make one sound.
#[derive(Resource, Default)]
struct Cues(HashSet<Effect>);

/// Holds the real time, in seconds, at which the sound is despawned.
#[derive(Component)]
struct PlayingUntil(f32);

#[derive(Default)]
struct Heard {
    strides: u32,
    was_swinging: bool,
    outcome: Option<Outcome>,
}

impl FromWorld for Clips {
    fn from_world(world: &mut World) -> Self {
        let mut clips = world.resource_mut::<Assets<Clip>>();
        Self(
            Effect::ALL
                .map(|effect| (effect, clips.add(effect.track())))
                .into(),
        )
    }
}

fn hear_news(
    mut ashore: MessageReader<island::Happening>,
    mut below: MessageReader<dungeon::Happening>,
    mut cues: ResMut<Cues>,
) {
    cues.0.extend(ashore.read().copied().filter_map(of_island));
    cues.0.extend(below.read().copied().filter_map(of_dungeon));
}

fn hear_player(
    (visit, screen): (Res<Visit>, Res<State<Screen>>),
    (underground, players): (Option<Res<dungeon::CurrentDungeon>>, Query<&Player>),
    (mut heard, mut cues): (Local<Heard>, ResMut<Cues>),
) {
    let now = Heard {
        strides: (visit.walked_metres / STRIDE_METRES) as u32,
        was_swinging: players
            .iter()
            .any(|player| matches!(player.act, Act::Swinging(_)) && player.act.progress() < 0.7),
        outcome: visit.outcome,
    };
    let step = if underground.is_some() {
        Effect::StoneStep
    } else {
        Effect::Step
    };
    let ending = if now.outcome == Some(Outcome::Won) {
        Effect::Fanfare
    } else {
        Effect::Lament
    };
    let due = [
        (now.strides > heard.strides, step),
        (now.was_swinging && !heard.was_swinging, Effect::Swish),
        (now.outcome.is_some() && heard.outcome.is_none(), ending),
        (screen.is_changed() && !screen.is_added(), Effect::Click),
    ];
    cues.0.extend(
        due.into_iter()
            .filter_map(|(is_due, effect)| is_due.then_some(effect)),
    );
    *heard = now;
}

fn play(
    mut commands: Commands,
    (clips, preferences, time): (Res<Clips>, Res<Preferences>, Res<Time<Real>>),
    mut cues: ResMut<Cues>,
) {
    // Click when a preference changes, so that the player can judge a new volume.
    cues.0
        .extend((preferences.is_changed() && !preferences.is_added()).then_some(Effect::Click));
    // A little out of tune each time, or a repeated sound would wear on the ear.
    let speed = 1.0 + 0.04 * (time.elapsed_secs_wrapped() * 97.0).sin();
    let settings = PlaybackSettings::ONCE
        .with_volume(Volume::Linear(preferences.volume.0 / 100.0))
        .with_speed(speed);
    for effect in cues.0.drain() {
        commands.spawn((
            AudioPlayer(clips.0[&effect].clone()),
            settings,
            PlayingUntil(time.elapsed_secs() + LONGEST_SECONDS),
        ));
    }
}

fn clear_away(
    mut commands: Commands,
    time: Res<Time<Real>>,
    sounds: Query<(Entity, &PlayingUntil)>,
) {
    for (sound, _) in sounds
        .iter()
        .filter(|(_, until)| until.0 < time.elapsed_secs())
    {
        commands.entity(sound).despawn();
    }
}
