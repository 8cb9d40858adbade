//! A stretch of sound, and the two things that are mixed into one: tones and noise.

use std::f32::consts::TAU;

use tumbletide_base::seed::Seed;

/// rodio plays the first 512 samples of every clip at this rate, whatever the clip says.
pub const SAMPLES_PER_SECOND: u32 = 48_000;
const RATE: f32 = SAMPLES_PER_SECOND as f32;

/// One channel, from −1 to 1.
pub struct Track(pub Vec<f32>);

/// When a sound begins, and how its loudness goes.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub at_seconds: f32,
    pub seconds: f32,
    /// The share of its length in which it swells. It dies away in the rest.
    pub swell: f32,
    pub loudness: f32,
}

/// Each partial's pitch, as a multiple of the note's, and its loudness.
pub(super) type Timbre = &'static [(f32, f32)];

pub(super) const PURE: Timbre = &[(1.0, 1.0)];
pub(super) const WOODEN: Timbre = &[(1.0, 0.8), (4.0, 0.2)];
pub(super) const PLUCKED: Timbre = &[(1.0, 0.55), (2.0, 0.25), (3.0, 0.13), (5.0, 0.07)];
pub(super) const REEDY: Timbre = &[(1.0, 0.65), (3.0, 0.25), (5.0, 0.1)];
pub(super) const GLASSY: Timbre = &[(1.0, 0.7), (2.76, 0.2), (5.4, 0.1)];

impl Stroke {
    pub fn struck(at_seconds: f32, seconds: f32, loudness: f32) -> Self {
        Self {
            at_seconds,
            seconds,
            swell: 0.004 / seconds,
            loudness,
        }
    }

    pub fn swelling(self, swell: f32) -> Self {
        Self { swell, ..self }
    }
}

impl Track {
    pub(super) fn silent(seconds: f32) -> Self {
        Self(vec![0.0; (seconds * RATE) as usize])
    }

    /// Mixes in a tone that slides from the first pitch to the second.
    pub(super) fn tone(self, stroke: Stroke, hertz: [f32; 2], timbre: Timbre) -> Self {
        let mut cycles = 0.0;
        self.mix(stroke, |share| {
            cycles += (hertz[0] + (hertz[1] - hertz[0]) * share) / RATE;
            (timbre
                .iter()
                .map(|(pitch, loudness)| (TAU * cycles * pitch).sin() * loudness))
            .sum()
        })
    }

    /// Mixes in hiss, through a low-pass filter whose cutoff slides from the first pitch to the
    /// second.
    pub(super) fn noise(self, stroke: Stroke, hertz: [f32; 2]) -> Self {
        let mut stream = Seed::from(u64::from(stroke.at_seconds.to_bits())).stream("noise");
        let mut poles = [0.0; 2];
        self.mix(stroke, |share| {
            let pull = 1.0 - (-TAU * (hertz[0] + (hertz[1] - hertz[0]) * share) / RATE).exp();
            poles[0] += (stream.between(-1.0, 1.0) - poles[0]) * pull;
            poles[1] += (poles[0] - poles[1]) * pull;
            // Filtering takes away loudness, which this gives back.
            poles[1] / pull.sqrt()
        })
    }

    /// What runs past the end comes round to the start, so a track loops with no seam.
    fn mix(mut self, stroke: Stroke, mut wave: impl FnMut(f32) -> f32) -> Self {
        let [first, count] =
            [stroke.at_seconds, stroke.seconds].map(|seconds| (seconds * RATE) as usize);
        let length = self.0.len();
        for step in 0..count {
            let share = step as f32 / count as f32;
            let envelope =
                (share / stroke.swell).min(((1.0 - share) / (1.0 - stroke.swell)).powi(3));
            self.0[(first + step) % length] += wave(share) * envelope * stroke.loudness;
        }
        self
    }
}
