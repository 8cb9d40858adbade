//! The sounds of things that happen, and of the sea and the rock.

use super::track::{GLASSY, PLUCKED, PURE, REEDY, Stroke, Timbre, Track, WOODEN};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    Step,
    StoneStep,
    Swish,
    Blow,
    Hurt,
    Thud,
    Splinter,
    Coin,
    Chime,
    Fanfare,
    Door,
    Roar,
    Lament,
    Chirp,
    Yap,
    Croak,
    Click,
    Bell,
    Gong,
}

impl Effect {
    pub const ALL: [Self; 19] = [
        Self::Step,
        Self::StoneStep,
        Self::Swish,
        Self::Blow,
        Self::Hurt,
        Self::Thud,
        Self::Splinter,
        Self::Coin,
        Self::Chime,
        Self::Fanfare,
        Self::Door,
        Self::Roar,
        Self::Lament,
        Self::Chirp,
        Self::Yap,
        Self::Croak,
        Self::Click,
        Self::Bell,
        Self::Gong,
    ];

    pub fn track(self) -> Track {
        let (lasting, struck) = (Track::silent, Stroke::struck);
        match self {
            Self::Step => {
                lasting(0.1).noise(struck(0.0, 0.1, 0.12).swelling(0.15), [1100.0, 300.0])
            }
            Self::StoneStep => (lasting(0.3).tone(struck(0.0, 0.08, 0.12), [190.0, 120.0], WOODEN))
                .noise(struck(0.0, 0.3, 0.05), [2200.0, 400.0]),
            Self::Swish => {
                lasting(0.2).noise(struck(0.0, 0.2, 0.22).swelling(0.4), [600.0, 4500.0])
            }
            Self::Blow => (lasting(0.16).tone(struck(0.0, 0.16, 0.45), [260.0, 70.0], PURE))
                .noise(struck(0.0, 0.08, 0.35), [4000.0, 900.0]),
            Self::Hurt => (lasting(0.35).tone(struck(0.0, 0.35, 0.45), [230.0, 85.0], REEDY))
                .noise(struck(0.0, 0.12, 0.3), [1500.0, 300.0]),
            Self::Thud => (lasting(0.3).tone(struck(0.0, 0.3, 0.35), [110.0, 45.0], PURE))
                .noise(struck(0.0, 0.2, 0.2), [500.0, 120.0]),
            Self::Splinter => [0.0, 0.04, 0.11]
                .into_iter()
                .fold(lasting(0.3), |track, at| {
                    let hertz = 330.0 + 2000.0 * at;
                    (track.noise(struck(at, 0.15, 0.25), [3500.0, 700.0])).tone(
                        struck(at, 0.07, 0.2),
                        [hertz; 2],
                        WOODEN,
                    )
                }),
            Self::Coin => notes(&[1319.0, 1760.0], 0.05, 0.09, GLASSY),
            Self::Chime => notes(&[659.0, 880.0, 1109.0], 0.08, 0.2, GLASSY),
            Self::Fanfare => notes(&[392.0, 523.0, 659.0, 784.0, 1047.0], 0.13, 0.25, PLUCKED),
            Self::Lament => notes(&[330.0, 294.0, 262.0, 220.0], 0.25, 0.22, REEDY),
            Self::Door => (lasting(0.9).tone(struck(0.0, 0.06, 0.3), [900.0, 700.0], WOODEN))
                .tone(struck(0.08, 0.55, 0.14).swelling(0.5), [95.0, 150.0], REEDY)
                .noise(struck(0.55, 0.35, 0.4), [500.0, 100.0]),
            Self::Roar => {
                (lasting(1.4).tone(struck(0.0, 1.4, 0.35).swelling(0.2), [85.0, 50.0], REEDY))
                    .noise(struck(0.0, 1.4, 0.35).swelling(0.2), [700.0, 120.0])
            }
            Self::Bell => (lasting(2.6).tone(struck(0.0, 2.6, 0.35), [440.0; 2], GLASSY))
                .noise(struck(0.3, 2.3, 0.25).swelling(0.4), [450.0, 2400.0]),
            Self::Gong => lasting(1.6).tone(struck(0.0, 1.6, 0.4), [165.0, 158.0], GLASSY),
            Self::Chirp => calls([2100.0, 3100.0], 0.07, PURE),
            Self::Yap => calls([760.0, 420.0], 0.11, REEDY),
            Self::Croak => calls([120.0, 170.0], 0.16, PLUCKED),
            Self::Click => lasting(0.06).tone(struck(0.0, 0.06, 0.15), [700.0, 600.0], WOODEN),
        }
    }
}

/// Plays notes one after another, each ringing on under the next few.
fn notes(hertz: &[f32], gap_seconds: f32, loudness: f32, timbre: Timbre) -> Track {
    const RINGS_FOR_GAPS: f32 = 5.0;
    let track = Track::silent(gap_seconds * (hertz.len() as f32 + RINGS_FOR_GAPS));
    (0_u8..).zip(hertz).fold(track, |track, (place, &hertz)| {
        let stroke = Stroke::struck(
            gap_seconds * f32::from(place),
            gap_seconds * RINGS_FOR_GAPS,
            loudness,
        );
        track.tone(stroke, [hertz; 2], timbre)
    })
}

/// An animal's call, made twice.
fn calls(hertz: [f32; 2], seconds: f32, timbre: Timbre) -> Track {
    [0.0, 1.4 * seconds]
        .into_iter()
        .fold(Track::silent(2.5 * seconds), |track, at| {
            track.tone(
                Stroke::struck(at, seconds, 0.22).swelling(0.4),
                hertz,
                timbre,
            )
        })
}

/// The sound of waves, as a loop.
pub fn surf() -> Track {
    let waves = [(0.0, 0.2), (3.7, 0.14), (8.1, 0.22), (12.2, 0.16)];
    waves
        .into_iter()
        .fold(Track::silent(16.0), |track, (at, loudness)| {
            track.noise(
                Stroke::struck(at, 9.0, loudness).swelling(0.25),
                [450.0, 2600.0],
            )
        })
}

/// The rumble of rock, as a loop.
pub fn rumble() -> Track {
    (0..8_u8).fold(Track::silent(6.0), |track, place| {
        let at = f32::from(place) * 0.75;
        (track.noise(Stroke::struck(at, 3.0, 0.3).swelling(0.4), [70.0, 150.0])).tone(
            Stroke::struck(at, 0.4, 0.12),
            [75.0, 55.0],
            WOODEN,
        )
    })
}
