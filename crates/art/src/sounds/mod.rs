//! All the sound, made in code, as plain samples.

mod effects;
mod track;
mod tunes;

pub use effects::{Effect, rumble, surf};
pub use track::SAMPLES_PER_SECOND;
pub use track::Track;
pub use tunes::tune;

#[cfg(test)]
mod tests {
    use super::*;
    use tumbletide_island::Zone;

    fn loops() -> Vec<Track> {
        let tunes = Zone::ALL.iter().map(|&zone| tune(zone));
        tunes.chain([surf(), rumble()]).collect()
    }

    #[test]
    fn every_sound_can_be_heard_never_clips_and_is_like_no_other() {
        let all: Vec<_> = (Effect::ALL.map(Effect::track).into_iter().chain(loops())).collect();
        for (place, Track(samples)) in all.iter().enumerate() {
            let peak = samples
                .iter()
                .fold(0.0, |peak, sample| sample.abs().max(peak));
            assert!((0.03..1.0).contains(&peak), "sound {place} peaks at {peak}");
            assert!(all[..place].iter().all(|other| other.0 != *samples));
        }
    }

    #[test]
    fn a_second_of_sound_lasts_a_second_at_the_rate_that_rodio_begins_with() {
        assert_eq!(Track::silent(1.0).0.len(), 48_000);
    }

    #[test]
    fn no_sound_clicks_as_it_ends_or_begins_again() {
        for effect in Effect::ALL {
            assert!(effect.track().0.last().unwrap().abs() < 0.01, "{effect:?}");
        }
        for Track(samples) in loops() {
            let jumps = samples.windows(2).map(|pair| (pair[1] - pair[0]).abs());
            assert!((samples[0] - samples[samples.len() - 1]).abs() <= jumps.fold(0.0, f32::max));
        }
    }
}
