//! Shows the friends' tricks: the flood of pups, and the hamsters' play.

use bevy::{light::NotShadowCaster, prelude::*};
use tumbletide_art as art;
use tumbletide_island::Friend;
use tumbletide_rules::{
    OfVisit,
    island::{Companion, CurrentIsland, Happening, Pups},
};

use super::{
    Frame,
    material::Shading,
    mesh_cache::{MeshCache, MeshKey},
};

const PERFORMANCE_SECONDS: f32 = 3.0;
/// Pups grow, and shrink again, in this share of the flood.
const POPPING_SHARE: f32 = 0.08;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (begin, wag, end_performance).chain().in_set(Frame::Animate),
    );
}

#[derive(Component)]
#[require(OfVisit, NotShadowCaster)]
struct Pup;

/// Marks the hamsters while they perform, and holds the seconds that are left.
#[derive(Component)]
pub(super) struct Performing(f32);

fn begin(
    mut commands: Commands,
    (pups, friends): (Res<Pups>, Query<(Entity, &Companion)>),
    mut news: MessageReader<Happening>,
    mut cache: MeshCache,
) {
    for happening in news.read() {
        match happening {
            Happening::PupsFlooded => {
                let model = cache.shared(MeshKey::Pup, Shading::Figure, || art::pup().at_rest());
                let place = |&spot: &Vec2| {
                    Transform::from_xyz(spot.x, 0.0, spot.y).with_scale(Vec3::splat(0.01))
                };
                let flood: Vec<_> = (pups
                    .spots
                    .iter()
                    .map(|spot| (Pup, model.clone(), place(spot))))
                .collect();
                commands.spawn_batch(flood);
            }
            Happening::ActedOut(..) => {
                for (troupe, _) in friends
                    .iter()
                    .filter(|(_, friend)| friend.0 == Friend::Hamsters)
                {
                    commands
                        .entity(troupe)
                        .try_insert(Performing(PERFORMANCE_SECONDS));
                }
            }
            _ => {}
        }
    }
}

fn wag(
    mut commands: Commands,
    (time, flood, atlas): (Res<Time>, Res<Pups>, Res<CurrentIsland>),
    mut pups: Query<(Entity, &mut Transform), With<Pup>>,
) {
    let size = (flood.share_left().min(1.0 - flood.share_left()) / POPPING_SHARE).clamp(0.01, 1.0);
    for (pup, mut transform) in &mut pups {
        if flood.spots.is_empty() {
            commands.entity(pup).despawn();
        }
        let seconds = time.elapsed_secs_wrapped()
            + 3.7 * transform.translation.x
            + 1.3 * transform.translation.z;
        transform.translation.y =
            atlas.height_at(transform.translation.xz()) + 0.2 * (seconds * 8.0).sin().max(0.0);
        (transform.rotation, transform.scale) =
            (Quat::from_rotation_y(seconds.sin()), Vec3::splat(size));
    }
}

fn end_performance(
    mut commands: Commands,
    time: Res<Time>,
    mut troupes: Query<(Entity, &mut Performing)>,
) {
    for (troupe, mut performing) in &mut troupes {
        performing.0 -= time.delta_secs();
        if performing.0 <= 0.0 {
            commands.entity(troupe).remove::<Performing>();
        }
    }
}
