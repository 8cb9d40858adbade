//! A quiet tune for each zone.

use tumbletide_island::Zone;

use super::track::{GLASSY, PLUCKED, PURE, REEDY, Stroke, Timbre, Track, WOODEN};

const BEATS_TO_A_BAR: usize = 8;

struct Score {
    keynote_hertz: f32,
    /// Semitones above the keynote.
    scale: [u8; 5],
    beat_seconds: f32,
    timbre: Timbre,
    swell: f32,
    /// A character for each beat. A digit is a step up the scale, and a dot is a rest.
    melody: [&'static str; 8],
    /// A step of the scale for each bar, an octave or two down.
    bass: &'static str,
}

/// A zone's tune, as a loop.
pub fn tune(zone: Zone) -> Track {
    let score = score(zone);
    let bar_seconds = score.beat_seconds * BEATS_TO_A_BAR as f32;
    let hertz = |step: u32| {
        let semitones = 12 * (step / 5) + u32::from(score.scale[step as usize % 5]);
        score.keynote_hertz * (semitones as f32 / 12.0).exp2()
    };
    let steps = |line: &str| -> Vec<_> {
        let marks = (0_u8..).zip(line.chars());
        (marks.filter_map(|(place, mark)| Some((f32::from(place), hertz(mark.to_digit(10)?)))))
            .collect()
    };
    let mut track = Track::silent(bar_seconds * score.melody.len() as f32);
    for (beat, hertz) in steps(&score.melody.concat()) {
        let stroke = Stroke::struck(beat * score.beat_seconds, 4.0 * score.beat_seconds, 0.13);
        track = track.tone(stroke.swelling(score.swell), [hertz; 2], score.timbre);
    }
    for (bar, hertz) in steps(score.bass) {
        let stroke = Stroke::struck(bar * bar_seconds, 1.6 * bar_seconds, 0.1);
        track = track.tone(stroke.swelling(0.15), [hertz / 2.0; 2], PURE);
    }
    track
}

fn score(zone: Zone) -> Score {
    match zone {
        Zone::Jungle => Score {
            keynote_hertz: 294.0,
            scale: [0, 2, 4, 7, 9],
            beat_seconds: 0.33,
            timbre: WOODEN,
            swell: 0.005,
            melody: [
                "2.3.5.43", "2...1.2.", "0.2.3.21", "1.......", "2.3.5.67", "5...4.3.", "4.32.12.",
                "0.......",
            ],
            bass: "04030430",
        },
        Zone::Desert => Score {
            keynote_hertz: 247.0,
            scale: [0, 1, 4, 7, 8],
            beat_seconds: 0.4,
            timbre: PLUCKED,
            swell: 0.005,
            melody: [
                "3..43.2.", "1.21.0..", "0.1.2.3.", "4...3...", "5..65.4.", "3.43.2..", "2.32.1..",
                "0.......",
            ],
            bass: "00130010",
        },
        Zone::Swamp => Score {
            keynote_hertz: 196.0,
            scale: [0, 3, 5, 7, 10],
            beat_seconds: 0.45,
            timbre: REEDY,
            swell: 0.12,
            melody: [
                "0..1..2.", "3...21..", "0..1..0.", "........", "5..4..3.", "2...32..", "1..2..1.",
                "0.......",
            ],
            bass: "02004230",
        },
        Zone::Glacier => Score {
            keynote_hertz: 440.0,
            scale: [0, 2, 3, 7, 10],
            beat_seconds: 0.5,
            timbre: GLASSY,
            swell: 0.004,
            melody: [
                "5...3...", "4..2..1.", "3...0...", "1.......", "5...6...", "7..5..3.", "4...1...",
                "0.......",
            ],
            bass: "04230240",
        },
        _ => Score {
            keynote_hertz: 220.0,
            scale: [0, 1, 5, 6, 10],
            beat_seconds: 0.36,
            timbre: PLUCKED,
            swell: 0.3,
            melody: [
                "0.3.0.4.", "5...3.2.", "0.3.0.4.", "6...5...", "7.5.8.5.", "6...4.3.", "2.3.1...",
                "0.......",
            ],
            bass: "00013210",
        },
    }
}
