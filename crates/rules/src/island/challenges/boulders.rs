//! Boulders, which Rapier rolls, and the hollows that they must be rolled into.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use tumbletide_island::{
    hexes::{INNER_RADIUS, beyond_edge, centre},
    layout::{BOULDER_RADIUS, WALKER_RADIUS},
};

use super::{Attempt, PieceKind, Scene};
use crate::island::{Controls, Happening, Player, Position, Walker, live_rooms::InRoom};

const TOUCHING_METRES: f32 = BOULDER_RADIUS + WALKER_RADIUS + 0.15;
/// Metres a second, each second, that a push gives a boulder.
const PUSH: f32 = 13.0;
/// Metres a second at which a pusher steps into line, for each metre that they are off it.
const LINING_RATE: f32 = 8.0;
/// The cosine of the widest angle at which a boulder is pushed, and not brushed past.
const SQUARELY: f32 = 0.7;
/// The slope round a hollow reaches this far, and gives this share of a push.
const SLOPE_METRES: f32 = 1.9;
const SLOPE_SHARE: f32 = 0.5;
const DENSITY_KG_M3: f32 = 1000.0;
/// The share of its spin that rough ground takes away in a second.
const ROLLING_DRAG: f32 = 9.0;
/// A boulder that comes this near to its room's edge is put back, so that none blocks an opening.
const EDGE_METRES: f32 = 1.5;

/// Where a boulder is drawn. Its body rolls on a floor of its own, in the plane of the colliders.
#[derive(Component, Clone, Copy)]
pub struct Boulder {
    pub spin: Quat,
    body: Entity,
    start: Vec2,
}

pub(super) fn set_out(commands: &mut Commands, attempt: &Attempt) {
    const FLOOR_METRES: f32 = 0.5;
    if attempt.all(PieceKind::Start).next().is_some() {
        let middle = centre(attempt.room);
        commands.spawn((
            InRoom(attempt.room),
            Collider::cylinder(FLOOR_METRES, INNER_RADIUS),
            Friction::new(1.0),
            Transform::from_xyz(middle.x, -BOULDER_RADIUS - FLOOR_METRES, middle.y),
        ));
    }
    for start in attempt.all(PieceKind::Start) {
        spawn(commands, InRoom(attempt.room), start.at);
    }
}

fn spawn(commands: &mut Commands, room: InRoom, start: Vec2) {
    let body = commands.spawn((
        room,
        (
            RigidBody::Dynamic,
            Collider::ball(BOULDER_RADIUS),
            Friction::new(1.0),
        ),
        ColliderMassProperties::Density(DENSITY_KG_M3),
        Damping {
            linear_damping: 0.0,
            angular_damping: ROLLING_DRAG,
        },
        (
            ExternalForce::default(),
            Transform::from_xyz(start.x, 0.0, start.y),
        ),
    ));
    let (body, spin) = (body.id(), Quat::IDENTITY);
    commands.spawn((room, Boulder { spin, body, start }, Position::at(start)));
}

/// A player who walks into a boulder pushes it along their way, and steps in behind it so that they
/// don't slip past. Near an empty hollow, the ground slopes into it.
pub(in crate::island) fn roll(
    controls: Res<Controls>,
    player: Single<(&Position, &mut Walker), (With<Player>, Without<Boulder>)>,
    attempts: Query<&Attempt>,
    mut boulders: Query<(&mut Boulder, &mut Position)>,
    mut bodies: Query<(&Transform, &mut ExternalForce)>,
) {
    let (player, mut walker) = player.into_inner();
    let kilograms = DENSITY_KG_M3 * 4.0 / 3.0 * std::f32::consts::PI * BOULDER_RADIUS.powi(3);
    for (mut boulder, mut position) in &mut boulders {
        let Ok((pose, mut force)) = bodies.get_mut(boulder.body) else {
            continue;
        };
        (position.now, boulder.spin) = (pose.translation.xz(), pose.rotation);
        let (away, heading) = (
            position.now - player.now,
            controls.heading.normalize_or_zero(),
        );
        let is_pushed =
            away.length() < TOUCHING_METRES && heading.dot(away.normalize_or_zero()) > SQUARELY;
        if is_pushed {
            walker.velocity = walker.velocity.project_onto_normalized(heading)
                + away.reject_from_normalized(heading) * LINING_RATE;
        }
        let hollows = attempts.iter().flat_map(|it| it.all(PieceKind::Hollow));
        let slope = (hollows
            .filter(|it| it.charge == 0.0)
            .map(|it| it.at - position.now))
        .find(|way| way.length() < SLOPE_METRES);
        let way = heading * f32::from(is_pushed)
            + slope.unwrap_or_default().normalize_or_zero() * SLOPE_SHARE;
        force.set_if_neq(ExternalForce {
            force: Vec3::new(way.x, 0.0, way.y) * PUSH * kilograms,
            ..default()
        });
    }
}

/// Says whether every hollow has its boulder.
pub(super) fn boulders(attempt: &mut Attempt, scene: &mut Scene) -> bool {
    let (is_reset, hex) = (scene.is_reset(attempt), attempt.room);
    for (entity, &room, boulder, position) in scene.boulders.iter().filter(|it| it.1.0 == hex) {
        let mut hollows = attempt.all_mut(PieceKind::Hollow);
        let hollow =
            hollows.find(|it| it.charge == 0.0 && it.at.distance(position.now) < it.kind.radius());
        let is_astray = beyond_edge(position.now - centre(hex)) > -EDGE_METRES;
        if hollow.is_none() && !is_astray && !is_reset {
            continue;
        }
        scene.commands.entity(boulder.body).despawn();
        scene.commands.entity(entity).despawn();
        if let Some(hollow) = hollow {
            hollow.charge = 1.0;
            scene
                .news
                .write(Happening::PieceDone(hollow.at, PieceKind::Hollow));
        } else {
            spawn(&mut scene.commands, room, boulder.start);
            scene.news.write(Happening::Emerged(boulder.start));
        }
    }
    attempt
        .all(PieceKind::Hollow)
        .all(|hollow| hollow.charge > 0.0)
}
