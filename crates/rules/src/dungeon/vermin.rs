//! Tadpoles, which bite swimmers, and grubs, which only tumble about.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use tumbletide_base::seed::Stream;
use tumbletide_dungeon::Fixing;
use tumbletide_matter::{Cave, Pool, physics::STEP_SECONDS};

use super::{CurrentDungeon, Gait, Harm, Health, Moving, Player, PreviousPose, Walker};
use crate::{Visit, tick};

const SCENT_METRES: f32 = 6.0;
const BITE_METRES: f32 = 0.7;
const BITE_HEARTS: f32 = 0.25;
const FED_SECONDS: f32 = 7.0;
/// Metres a second. A swimmer is a little faster.
const HUNTING_SPEED: f32 = 1.9;
const IDLING_SPEED: f32 = 0.6;
const SQUIRM_RADIANS_PER_SECOND: f32 = 9.0;
const SQUIRMS_EACH_STEP: f64 = 0.008;
/// A tadpole that is left dry gets back to the water this fast.
const STRANDED_SPEED: f32 = 8.0;

#[derive(Component)]
#[require(PreviousPose)]
pub struct Tadpole {
    pool: Entity,
    /// The index of the particle that it keeps near, so that it goes wherever the water does.
    haunt: usize,
    fed_seconds: f32,
}

/// The random stream that decides when grubs squirm.
#[derive(Resource, Deref, DerefMut)]
pub(super) struct GrubRng(pub Stream);

pub(super) fn spawn_tadpoles(world: &mut World, pool: Entity, count: u8) {
    let matter = world.get::<Pool>(pool).into_iter();
    let points: Vec<_> = matter
        .flat_map(|matter| matter.points(world.resource()))
        .collect();
    for rank in (0..usize::from(count)).filter(|_| !points.is_empty()) {
        let haunt = (2 * rank + 1) * points.len() / (2 * usize::from(count));
        world.spawn((
            Tadpole {
                pool,
                haunt,
                fed_seconds: 0.0,
            },
            Transform::from_translation(points[haunt]),
        ));
    }
}

pub(super) fn swim(
    (walls, visit): (Res<Cave>, Res<Visit>),
    pools: Query<&Pool>,
    mut player: Option<Single<(&Transform, &Walker, &mut Health), With<Player>>>,
    mut tadpoles: Query<(&mut Tadpole, &mut Transform), Without<Player>>,
) -> Result {
    for (mut tadpole, mut pose) in &mut tadpoles {
        let (matter, at) = (pools.get(tadpole.pool)?, pose.translation);
        if matter.is_empty() {
            continue;
        }
        let is_wet = |point| walls.is_open(point) && matter.fullness_at(&walls, point) > 0.55;
        let haunt = matter.point(&walls, tadpole.haunt);
        if !is_wet(at) {
            pose.translation = at.move_towards(haunt, STRANDED_SPEED * STEP_SECONDS);
            continue;
        }
        let is_hungry = tick(&mut tadpole.fed_seconds);
        let prey = player.as_deref_mut().filter(|(body, walker, _)| {
            is_hungry
                && walker.gait == Gait::Swimming
                && body.translation.distance(at) < SCENT_METRES
        });
        let (goal, speed) = if let Some((body, _, hearts)) = prey {
            let legs = body.translation + body.down() * 0.4;
            if legs.distance(at) < BITE_METRES {
                hearts.sting(BITE_HEARTS, Harm::Bite);
                tadpole.fed_seconds = FED_SECONDS;
            }
            (legs, HUNTING_SPEED)
        } else {
            let phase = visit.seconds() * 0.4 + tadpole.haunt as f32;
            (
                haunt + Vec3::new(phase.sin(), (phase * 1.3).cos(), (phase * 0.7).cos()) * 1.2,
                IDLING_SPEED,
            )
        };
        let heading = (goal - at).normalize_or(Vec3::Z);
        pose.rotation = pose
            .rotation
            .slerp(Quat::from_rotation_arc(Vec3::Z, heading), 0.1);
        let next = at + (heading * speed + matter.flow_at(&walls, at)) * STEP_SECONDS;
        if is_wet(next) {
            pose.translation = next;
        }
    }
    Ok(())
}

pub(super) fn squirm(
    dungeon: Res<CurrentDungeon>,
    mut rng: ResMut<GrubRng>,
    mut movers: Query<(&Moving, &mut Velocity)>,
) {
    for (moving, mut velocity) in movers
        .iter_mut()
        .sort_by_key::<&Moving, _>(|moving| moving.0)
    {
        if dungeon.movers[moving.0].fixing == Fixing::Grub && rng.chance(SQUIRMS_EACH_STEP) {
            let axis = Vec3::from_array([(); 3].map(|()| rng.between(-1.0, 1.0)));
            velocity.angular = axis * SQUIRM_RADIANS_PER_SECOND;
        }
    }
}
