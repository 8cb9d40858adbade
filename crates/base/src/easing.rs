//! Gentle starts and stops.

/// Goes from 0 to 1 as `share` does, but starts and ends gently.
pub fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
