//! A track, as an asset that Bevy can play.

use std::{sync::Arc, time::Duration};

use bevy::{
    audio::{ChannelCount, SampleRate, Source},
    prelude::*,
};
use tumbletide_art::sounds::{SAMPLES_PER_SECOND, Track};

#[derive(Asset, TypePath)]
pub(super) struct Clip(Arc<[f32]>);

pub(super) struct Playhead {
    samples: Arc<[f32]>,
    next: usize,
}

impl From<Track> for Clip {
    fn from(Track(samples): Track) -> Self {
        Self(samples.into())
    }
}

impl Decodable for Clip {
    type Decoder = Playhead;

    fn decoder(&self) -> Playhead {
        Playhead {
            samples: self.0.clone(),
            next: 0,
        }
    }
}

impl Iterator for Playhead {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.next += 1;
        self.samples.get(self.next - 1).copied()
    }
}

impl Source for Playhead {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(SAMPLES_PER_SECOND).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
