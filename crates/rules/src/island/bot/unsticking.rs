//! Frees the bot when a slide or a knock has wedged it among crates, or head on against a rock.

use bevy::math::Vec2;

use crate::island::Controls;

/// It is stuck once it has kept within this distance for this long.
const STUCK_METRES: f32 = 0.5;
const STUCK_SECONDS: f32 = 3.0;
const STRUGGLE_SECONDS: f32 = 1.2;

#[derive(Default)]
pub(super) struct Unsticking {
    /// Where it last got to, and when.
    foothold: (Vec2, f32),
    struggles: usize,
    struggling_until_seconds: f32,
}

impl Unsticking {
    /// It swings once, and steps aside: left, right and back in turn.
    pub fn steer(&mut self, at: Vec2, seconds: f32, controls: &mut Controls) {
        let wanted = controls.heading;
        if at.distance(self.foothold.0) > STUCK_METRES || wanted == Vec2::ZERO {
            self.foothold = (at, seconds);
        } else if seconds - self.foothold.1 > STUCK_SECONDS {
            (self.foothold.1, self.struggling_until_seconds) =
                (seconds, seconds + STRUGGLE_SECONDS);
            self.struggles += 1;
            controls.swing = true;
        }
        if seconds < self.struggling_until_seconds {
            controls.heading = [-wanted, wanted.perp(), -wanted.perp()][self.struggles % 3];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_tries_every_other_way_when_it_is_held_and_none_while_it_walks() {
        let headings = |speed: f32| {
            let mut unsticking = Unsticking::default();
            let mut all: Vec<_> = (0..1000_u16)
                .map(|step| {
                    let (seconds, mut controls) = (
                        f32::from(step) / 60.0,
                        Controls {
                            heading: Vec2::X,
                            ..Controls::default()
                        },
                    );
                    unsticking.steer(Vec2::X * speed * seconds, seconds, &mut controls);
                    controls.heading.as_ivec2().to_array()
                })
                .collect();
            all.sort_unstable();
            all.dedup();
            all.len()
        };
        assert_eq!([headings(0.0), headings(1.0)], [4, 1]);
    }
}
