//! Gravity that turns, with sand and water, for another Bevy game.
//!
//! The world stands still and [`Gravity`] turns. Rapier's bodies and every [`Pool`] follow it.
//! `docs/matter.md` gives the method, and how it agrees with experiments.
//! The example `tumbling` is a whole program.

use bevy::prelude::*;
use tumbletide_base::{ease, files::Faults};

use crate::{
    self as matter, CELL_METRES, Hull,
    physics::{self, Physics, STEP_SECONDS},
};
pub use crate::{Cave, Pool, Speck, Substance, Surface, Wader, Wetted, physics::Gravity};

const MOST_CUBIC_METRES: f32 = 2_000_000.0;

/// Steps Rapier, and every [`Pool`] in the [`Cave`], 60 times a second in `FixedUpdate`.
///
/// It sets the fixed time step, and adds `bevy_rapier3d`'s plugin, so don't add that too. If the
/// cave is replaced by one of another size or place, a pool keeps only what lies in the new one.
#[derive(Default)]
#[non_exhaustive]
pub struct TumblePlugin;

/// Insert this resource to swing [`Gravity`] gently to a new direction. It is removed at the end.
#[derive(Resource, Clone, Copy, Debug)]
pub struct Turn {
    down: Dir3,
    seconds: f32,
    /// The gravity when the turn began, and the seconds since.
    begun: Option<(Vec3, f32)>,
}

#[derive(Debug, thiserror::Error)]
#[error("it must be at least {CELL_METRES} m every way, and at most {MOST_CUBIC_METRES} m³")]
struct Misshapen;

impl Plugin for TumblePlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((physics::plugin, matter::plugin));
        app.add_systems(
            FixedUpdate,
            swing.run_if(resource_exists::<Turn>).before(Physics),
        );
    }
}

impl Turn {
    /// A turn that takes `seconds` to point gravity along `down`. Gravity keeps its strength.
    #[must_use]
    pub fn to(down: Dir3, seconds: f32) -> Self {
        Self {
            down,
            seconds,
            begun: None,
        }
    }
}

fn swing(mut commands: Commands, mut turn: ResMut<Turn>, mut gravity: ResMut<Gravity>) {
    let (from, since) = turn.begun.unwrap_or((gravity.0, 0.0));
    let since = since + STEP_SECONDS;
    turn.begun = Some((from, since));
    if since < turn.seconds {
        let whole = Quat::from_rotation_arc(from.normalize_or(*turn.down), *turn.down);
        gravity.0 = Quat::IDENTITY.slerp(whole, ease(since / turn.seconds)) * from;
    } else {
        gravity.0 = turn.down * from.length();
        commands.remove_resource::<Turn>();
    }
}

impl Cave {
    /// An empty box between two corners, in cells of about half a metre.
    ///
    /// Its walls stop only sand and water. For rigid bodies, add colliders of the same shape.
    ///
    /// # Errors
    ///
    /// If it is thinner than a cell, or larger than 2,000,000 m³.
    pub fn hollow(corner: Vec3, opposite: Vec3) -> Result<Self, Faults> {
        let (min, max, size) = (
            corner.min(opposite),
            corner.max(opposite),
            (opposite - corner).abs(),
        );
        if !(size.is_finite()
            && size.min_element() >= CELL_METRES
            && size.element_product() <= MOST_CUBIC_METRES)
        {
            return Err(Faults::one("cave", None, Misshapen));
        }
        let mut cave = Self::solid(min, max, CELL_METRES);
        cave.set([min, max], true, |_| true);
        Ok(cave)
    }

    /// Makes rock of the cells between two corners. Matter that is caught is moved up to 2 m aside.
    pub fn block(&mut self, corner: Vec3, opposite: Vec3) {
        self.set([corner.min(opposite), corner.max(opposite)], false, |_| {
            true
        });
    }

    /// Opens the cells between two corners, as a gate would.
    pub fn carve(&mut self, corner: Vec3, opposite: Vec3) {
        self.set([corner.min(opposite), corner.max(opposite)], true, |_| true);
    }

    /// A pool that fills what is open between two corners. Spawn the pool, and insert this cave as
    /// a resource.
    ///
    /// Two pools pass through each other, so use [`Pool::add`] for matter that should meet.
    #[must_use]
    pub fn pool(&self, substance: Substance, corner: Vec3, opposite: Vec3) -> Pool {
        let mut pool = Pool::default();
        pool.add(self, substance, corner, opposite);
        pool
    }
}

impl Pool {
    /// Fills what is open between two corners. If `cave` has another size or place than the pool's
    /// last one, the pool first loses the particles that lie outside it.
    pub fn add(&mut self, cave: &Cave, substance: Substance, corner: Vec3, opposite: Vec3) {
        let [min, max] = cave.bounds();
        let corners = [corner.min(opposite), corner.max(opposite)].map(|it| it.max(min).min(max));
        self.fill(cave, substance, corners, |_| true);
        self.wake();
    }

    /// One smooth mesh round the pool, as of its last step.
    #[must_use]
    pub fn surface(&self, cave: &Cave) -> Surface {
        Surface::of(self, cave)
    }
}

impl Wetted {
    /// For a body whose collider is a ball. One much under 0.4 m in radius is too small to push
    /// sand or water.
    #[must_use]
    pub fn ball(radius: f32) -> Self {
        Self::new(Hull::ball(radius))
    }

    /// For a body whose collider is a box. Sand and water treat its edges as rounded.
    #[must_use]
    pub fn cuboid(half_size: Vec3) -> Self {
        Self::new(Hull::filling(half_size))
    }
}
