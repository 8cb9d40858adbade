//! Colours for the floors, which show one thing about each room.

use tumbletide_base::{Colour, files::named_enum};
use tumbletide_island::{Occupant, Stage};

use super::Made;

/// The colours from least to most. They run from light to dark, so they can be read without hue.
pub(super) const RAMP: [u32; 4] = [0xff_f4_b8, 0xfb_a9_4c, 0xd6_3c_4a, 0x5a_18_6c];

named_enum! {
    pub(super) enum Tint as "tint" {
        None = "none",
        Regions = "regions",
        Height = "height",
        Distance = "distance from the dock",
        Danger = "danger",
    }
}

impl Tint {
    /// A colour for each room that is shown. Empty if the stage that the tint needs has not run.
    pub fn colours(self, made: &Made) -> Vec<Colour> {
        /// Few enough shades that far rooms merge into strips.
        const SHADES: f32 = 24.0;
        if self == Self::Regions {
            return made
                .shown
                .rooms
                .iter()
                .map(|room| region_colour(room.region))
                .collect();
        }
        let amounts = self.amounts(made);
        let most = amounts.iter().copied().fold(1.0, f32::max);
        let shades: Vec<_> = (0..=SHADES as u32)
            .map(|shade| ramp(shade as f32 / SHADES))
            .collect();
        amounts
            .iter()
            .map(|amount| shades[(amount / most * SHADES) as usize])
            .collect()
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::Height => "levels",
            Self::Distance => "steps",
            _ => "hearts × blows",
        }
    }

    pub fn amounts(self, made: &Made) -> Vec<f32> {
        match self {
            Self::Height => (made.shown.rooms.iter().map(|room| room.level.into())).collect(),
            Self::Distance => made
                .steps_from_dock
                .iter()
                .map(|&steps| steps as f32)
                .collect(),
            Self::Danger if made.shown.has_run(Stage::Population) => {
                let mut dangers = vec![0.0; made.shown.rooms.len()];
                for spawn in &made.shown.spawns {
                    if let Some(room) = made.web.room_at(spawn.place.hex()) {
                        dangers[room] += danger(made, &spawn.occupant);
                    }
                }
                dangers
            }
            _ => Vec::new(),
        }
    }
}

/// The hearts that a critter's blow takes, times the blows that it takes to beat.
pub(super) fn danger(made: &Made, occupant: &Occupant) -> f32 {
    let Occupant::Critter(name) = occupant else {
        return 0.0;
    };
    made.recipe
        .content
        .species(name)
        .map_or(0.0, |species| species.damage.0 * species.health.0)
}

pub(super) fn ramp(share: f32) -> Colour {
    let place = share.clamp(0.0, 0.999) * (RAMP.len() - 1) as f32;
    Colour::hex(RAMP[place as usize]).mix(Colour::hex(RAMP[place as usize + 1]), place.fract())
}

/// Each region turns the hue by the golden angle, so that near numbers look far apart.
fn region_colour(region: u32) -> Colour {
    use bevy::color::{ColorToComponents, LinearRgba, Oklcha};
    let colour = Oklcha::lch(
        0.68 + 0.08 * (region % 3) as f32,
        0.12,
        (region % 89) as f32 * 137.5 % 360.0,
    );
    Colour(
        LinearRgba::from(colour)
            .to_vec3()
            .max(bevy::math::Vec3::ZERO),
    )
}
