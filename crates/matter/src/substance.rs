//! The properties in which sand and water differ.

use tumbletide_base::files::named_enum;

named_enum! {
    /// What a pool is of.
    #[non_exhaustive]
    pub enum Substance as "material" {
        /// It finds its level.
        Water = "water",
        /// It heaps at about 30°.
        Sand = "sand",
    }
}

pub(super) const WATER_KILOGRAMS_PER_CUBIC_METRE: f32 = 1000.0;
/// The most shear stress that sand bears, for each unit of pressure. Water bears none.
pub(super) const SAND_FRICTION: f32 = 0.7;
pub(super) const SAND_FRICTION_ON_WALLS: f32 = 0.4;

pub(super) struct Nature {
    /// Its density, as a multiple of water's.
    pub weight: f32,
    /// Metres a second. Below this speed, the drift that evens out particles fades, or heaps would
    /// creep.
    pub stirring_speed: f32,
    /// Metres a second. A pool may sleep once its root mean square speed is under the first. One
    /// cell that is faster than the second, such as a drop or a leak, keeps it awake.
    pub calm_speeds: [f32; 2],
}

impl Substance {
    pub(super) const fn nature(self) -> &'static Nature {
        match self {
            Self::Water => &Nature {
                weight: 1.0,
                stirring_speed: 0.1,
                calm_speeds: [0.05, 0.2],
            },
            Self::Sand => &Nature {
                weight: 1.6,
                stirring_speed: 0.65,
                calm_speeds: [0.03, 0.5],
            },
        }
    }
}
