//! Draws the gates, ladders, secret walls, pontoons, ropes and bells, and moves the sea.

use bevy::{light::NotShadowCaster, prelude::*};
use tumbletide_art::{self as art, dyes, passages};
use tumbletide_base::Colour;
use tumbletide_island::{
    PassageKind, Span, Tide,
    terrain::{HANG_METRES, MAST_METRES},
};
use tumbletide_rules::{
    OfVisit,
    island::{Barrier, CurrentIsland, Happening, Mast, Player, Riding, Spent, TideBell},
};

use super::{
    Frame,
    marks::halo,
    material::Shading,
    mesh_cache::{MeshCache, MeshKey},
};
use crate::game::shapes::mesh;

const TURNING_SECONDS: f32 = 1.4;
const RINGING_SECONDS: f32 = 2.5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Flood>();
    let dressers = (
        string_ropes.run_if(resource_exists_and_changed::<CurrentIsland>),
        dress_barriers,
        dress_masts,
        dress_bells,
        hand_slings,
    );
    app.add_systems(
        Update,
        (
            dressers.in_set(Frame::Dress),
            ((turn_sea, float_pontoons).chain(), swing_bells).in_set(Frame::Animate),
        ),
    );
}

/// How far the sea is seen to have risen, from 0 at low tide to 1 at high.
#[derive(Resource, Default, PartialEq)]
pub(super) struct Flood(pub f32);

/// Whether the model shows its passage as open.
#[derive(Component, PartialEq)]
struct ShownOpen(bool);

#[derive(Component)]
struct Pontoons;

/// Holds the seconds for which it will go on swinging.
#[derive(Component, Default)]
struct Swinging(f32);

#[derive(Component)]
struct Sling;

fn string_ropes(mut commands: Commands, atlas: Res<CurrentIsland>, mut cache: MeshCache) {
    let crossings = (0..atlas.island.passages.len()).map(|index| atlas.crossing(index));
    for rope in crossings.filter(|crossing| crossing.span == Span::Rope) {
        let [from, to] = atlas.masts(rope).map(|at| atlas.on_ground(at));
        let model = cache.one_off(
            mesh(&passages::rope(Vec3::ZERO, to - from)),
            Shading::Figure,
        );
        commands.spawn((OfVisit, model, Transform::from_translation(from)));
    }
}

fn dress_barriers(
    mut commands: Commands,
    (atlas, spent): (Res<CurrentIsland>, Res<Spent>),
    barriers: Query<(Entity, &Barrier, &Transform, Option<&ShownOpen>)>,
    mut cache: MeshCache,
) {
    for (entity, &Barrier { crossing, at, .. }, collider, shown) in &barriers {
        let kind = crossing.passage.kind;
        let is_open = kind.tide().is_some() || spent.is_open(crossing);
        if shown == Some(&ShownOpen(is_open)) {
            continue;
        }
        let mut barrier = commands.entity(entity);
        (barrier.despawn_children()).insert((ShownOpen(is_open), Visibility::default()));
        let is_first = crossing
            .openings()
            .next()
            .is_some_and(|(first, _)| first == at);
        if kind == PassageKind::Pontoon && is_first {
            let rafts = passages::pontoons(&crossing.course()).moved(-collider.translation);
            barrier.with_child((Pontoons, cache.one_off(mesh(&rafts), Shading::Figure)));
        } else if matches!(kind, PassageKind::Shortcut | PassageKind::Secret) {
            let model = art::barrier(&atlas, crossing, is_open).moved(-collider.translation);
            barrier.with_child(cache.one_off(mesh(&model), Shading::Scenery));
        }
    }
}

fn dress_masts(
    mut commands: Commands,
    (atlas, spent): (Res<CurrentIsland>, Res<Spent>),
    masts: Query<(Entity, &Mast, Option<&ShownOpen>)>,
    mut cache: MeshCache,
) {
    for (entity, mast, shown) in &masts {
        let has_sling = mast.has_sling(&spent);
        if shown == Some(&ShownOpen(has_sling)) {
            continue;
        }
        let (mut figure, place) = (commands.entity(entity), atlas.on_ground(mast.at));
        let parts = (
            ShownOpen(has_sling),
            Transform::from_translation(place),
            Visibility::default(),
        );
        figure.despawn_children().insert(parts);
        if has_sling {
            let sling = passages::sling(MAST_METRES - HANG_METRES + 0.6);
            figure.with_child(cache.one_off(mesh(&sling), Shading::Figure));
            figure.with_child((
                halo(&mut cache, Colour::hex(dyes::GOLD), 2.2),
                NotShadowCaster,
            ));
        }
    }
}

fn hand_slings(
    mut commands: Commands,
    boarders: Query<Entity, (Added<Riding>, With<Player>)>,
    (slings, riders): (
        Query<(Entity, &ChildOf), With<Sling>>,
        Query<(), With<Riding>>,
    ),
    mut cache: MeshCache,
) {
    for rider in &boarders {
        let sling = cache.shared(MeshKey::Sling, Shading::Figure, || passages::sling(0.6));
        commands.entity(rider).with_child((Sling, sling));
    }
    for (sling, _) in slings
        .iter()
        .filter(|(_, it)| !riders.contains(it.parent()))
    {
        commands.entity(sling).despawn();
    }
}

fn dress_bells(
    mut commands: Commands,
    atlas: Res<CurrentIsland>,
    bells: Query<(Entity, &TideBell), Added<TideBell>>,
    mut cache: MeshCache,
) {
    for (entity, bell) in &bells {
        let hung = Transform::from_xyz(0.0, passages::BELL_METRES, 0.0);
        let model = cache.shared(MeshKey::Bell, Shading::Figure, passages::bell);
        (commands.entity(entity))
            .insert((
                Transform::from_translation(atlas.on_ground(bell.at)),
                Visibility::default(),
            ))
            .with_child((Swinging::default(), model, hung))
            .with_child((
                halo(&mut cache, Colour::hex(dyes::GOLD), 2.0),
                NotShadowCaster,
            ));
    }
}

fn swing_bells(
    time: Res<Time>,
    mut news: MessageReader<Happening>,
    mut bells: Query<(&mut Swinging, &mut Transform)>,
) {
    let is_rung = news
        .read()
        .filter(|it| matches!(it, Happening::BellRung(_)))
        .count()
        > 0;
    for (mut swinging, mut transform) in &mut bells {
        swinging.0 = if is_rung {
            RINGING_SECONDS
        } else {
            (swinging.0 - time.delta_secs()).max(0.0)
        };
        transform.rotation = Quat::from_rotation_z(0.3 * swinging.0 * (swinging.0 * 9.0).sin());
    }
}

fn turn_sea(
    time: Res<Time>,
    (atlas, spent): (Res<CurrentIsland>, Res<Spent>),
    mut flood: ResMut<Flood>,
) {
    let most = if atlas.is_changed() {
        1.0
    } else {
        time.delta_secs() / TURNING_SECONDS
    };
    let wanted = f32::from(spent.tide == Tide::High);
    flood.set_if_neq(Flood(flood.0 + (wanted - flood.0).clamp(-most, most)));
}

fn float_pontoons(
    time: Res<Time>,
    flood: Res<Flood>,
    mut rafts: Query<&mut Transform, With<Pontoons>>,
) {
    for mut transform in &mut rafts {
        let swell = 0.02 * (time.elapsed_secs_wrapped() * 0.9).sin();
        transform.translation.y = (flood.0 - 1.0) * art::SUNK_METRES + swell;
    }
}
