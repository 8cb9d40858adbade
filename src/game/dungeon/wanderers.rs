//! Models for the wanderers, which travel fixed routes, and for the hidden runes that the wandering
//! lamp reveals.

use bevy::prelude::*;
use tumbletide_art as art;
use tumbletide_dungeon::plan::WandererKind;
use tumbletide_matter::physics::STEP_SECONDS;
use tumbletide_rules::{
    OfVisit,
    dungeon::{Clockwork, CurrentDungeon, Rounds},
};

use super::{Frame, material::MeshBuilder, rooms::InSight, things::ROAMING_LIGHT, visible_if};

/// Radians a second, about each axis.
const GRINDING_SPIN: Vec3 = Vec3::new(3.1, 4.3, 1.7);
const LAMP_SPIN: Vec3 = Vec3::new(0.3, 0.9, 0.0);

pub(super) fn plugin(app: &mut App) {
    let dress = dress.run_if(resource_exists_and_changed::<CurrentDungeon>);
    app.add_systems(
        Update,
        (
            dress.in_set(Frame::Dress),
            (wander, reveal).in_set(Frame::Animate),
        ),
    );
}

/// Holds an index into the layout's `wanderers`, as `Runes` does into the dungeon's `inscriptions`.
#[derive(Component)]
#[require(OfVisit)]
struct WandererModel(usize);

#[derive(Component)]
#[require(OfVisit)]
struct Runes(usize);

fn dress(mut commands: Commands, dungeon: Res<CurrentDungeon>, mut builder: MeshBuilder) {
    for (index, wanderer) in dungeon.design.layout.wanderers.iter().enumerate() {
        let shape = art::dungeon::wanderer(wanderer.kind);
        commands.spawn((
            WandererModel(index),
            builder.build(&shape, |_, _| ROAMING_LIGHT),
        ));
    }
    for (index, (words, carrier)) in dungeon.inscriptions.iter().enumerate() {
        if words.hidden && carrier.is_none() {
            let shape = art::dungeon::hidden_runes(&dungeon, index);
            commands.spawn((Runes(index), builder.build(&shape, |_, _| ROAMING_LIGHT)));
        }
    }
}

fn wander(
    (dungeon, clockwork, rounds): (Res<CurrentDungeon>, Res<Clockwork>, Res<Rounds>),
    (steps, in_sight): (Res<Time<Fixed>>, Res<InSight>),
    mut models: Query<(&WandererModel, &mut Transform, &mut Visibility)>,
) {
    // Bodies are drawn up to a step late, so a wanderer is too, or its rider would leave the seat.
    let seconds = (rounds.seconds + (steps.overstep_fraction() - 1.0) * STEP_SECONDS).max(0.0);
    for (model, mut pose, mut visibility) in &mut models {
        let wanderer = &dungeon.design.layout.wanderers[model.0];
        let spin = seconds
            * match wanderer.kind {
                WandererKind::Grinder => GRINDING_SPIN,
                WandererKind::Lamp => LAMP_SPIN,
                _ => Vec3::ZERO,
            };
        pose.translation = wanderer.whereabouts(seconds, clockwork.up()).at;
        pose.rotation = clockwork.frame() * Quat::from_euler(EulerRot::XYZ, spin.x, spin.y, spin.z);
        let is_seen = (dungeon.room_at(pose.translation)).is_some_and(|room| in_sight.has(room));
        visibility.set_if_neq(visible_if(is_seen));
    }
}

fn reveal(
    (dungeon, clockwork, rounds): (Res<CurrentDungeon>, Res<Clockwork>, Res<Rounds>),
    mut all: Query<(&Runes, &mut Visibility)>,
) {
    for (runes, mut visibility) in &mut all {
        let at = *dungeon.inscriptions[runes.0].0.at;
        visibility.set_if_neq(visible_if(rounds.reveals(&dungeon, clockwork.up(), at)));
    }
}
