//! Models for all that moves, or can be taken or pulled.

use bevy::prelude::*;
use tumbletide_art::{
    self as art, Shape,
    dungeon::{Lamplight, standing_on},
};
use tumbletide_dungeon::{Lever, stature::HOVER};
use tumbletide_rules::{
    OfVisit,
    dungeon::{
        Clockwork, CurrentDungeon, DungeonInventory, Dweller, Gecko, Moving, Player, PreviousPose,
        Tadpole, Witch,
    },
};

use super::{Frame, drawn, material::MeshBuilder, rooms::InSight, visible_if};

const LEVER_THROW_RADIANS: f32 = 0.7;
const LEVER_RATE: f32 = 9.0;
/// The player's own model is drawn only when the gecko is this far from it. Any nearer, it would
/// fill the gecko's view.
const CLEAR_METRES: f32 = 1.9;
/// A fixed lamplight, for models that move or are otherwise not lit by one room's lamps.
pub(super) const ROAMING_LIGHT: Vec3 = Vec3::splat(0.22);

pub(super) fn plugin(app: &mut App) {
    let fittings = place_fittings.run_if(resource_exists_and_changed::<CurrentDungeon>);
    app.add_systems(
        Update,
        (
            (dress, fittings).chain().in_set(Frame::Dress),
            (follow, hide_taken, show_daylight, throw_levers).in_set(Frame::Animate),
        ),
    );
}

/// Rapier owns a body's transform, so its model is an entity of its own, drawn between two steps.
#[derive(Component)]
#[require(OfVisit)]
struct BodyModel(Entity);

/// Holds an index into the dungeon's `prizes`.
#[derive(Component)]
struct PrizeModel(usize);

#[derive(Component)]
#[require(OfVisit)]
struct Daylight;

/// Holds the handle's rotation when it stands straight.
#[derive(Component)]
#[require(OfVisit)]
struct LeverHandle(Quat);

fn dress(
    mut commands: Commands,
    dungeon: Res<CurrentDungeon>,
    new: Query<
        (
            Entity,
            AnyOf<(&Moving, &Witch, &Tadpole, &Dweller, &Player)>,
        ),
        Added<PreviousPose>,
    >,
    mut builder: MeshBuilder,
) {
    for (entity, kinds) in &new {
        let (shape, light) = match kinds {
            (Some(&Moving(index)), ..) => {
                let mover = &dungeon.movers[index];
                let light = Lamplight::of(&dungeon, mover.room)
                    .about(mover.at.midpoint(dungeon.rooms[mover.room.0].middle));
                (art::dungeon::mover(&dungeon, index), light)
            }
            (_, Some(_), ..) => (art::dungeon::witch(), ROAMING_LIGHT),
            (_, _, Some(_), ..) => (art::dungeon::tadpole(), ROAMING_LIGHT),
            (.., Some(dweller), _) => (
                art::dungeon::denizen(dungeon.denizens[dweller.index].1.kind),
                2.0 * ROAMING_LIGHT,
            ),
            _ => (captain(), ROAMING_LIGHT),
        };
        let mut model =
            commands.spawn((BodyModel(entity), Visibility::Hidden, Transform::default()));
        if !shape.0.is_empty() {
            model.insert(builder.build(&shape, |_, _| light));
        }
        for (index, (_, carrier)) in dungeon.prizes.iter().enumerate() {
            if carrier.is_some() && *carrier == kinds.0.map(|moving| moving.0) {
                model.with_child(prize(&dungeon, index, &mut builder));
            }
        }
    }
}

/// The player's own model, which is seen only through the gecko's eyes.
fn captain() -> Shape {
    art::captain(None)
        .at_rest()
        .scaled(0.8)
        .at(0.0, -HOVER, 0.0)
}

fn prize(dungeon: &CurrentDungeon, index: usize, builder: &mut MeshBuilder) -> impl Bundle + use<> {
    let (prize, _) = &dungeon.prizes[index];
    (
        PrizeModel(index),
        Transform::from_translation(*prize.at).with_rotation(standing_on(prize.on)),
        builder.build(&art::dungeon::prize(prize.kind), |_, _| ROAMING_LIGHT),
    )
}

fn place_fittings(mut commands: Commands, dungeon: Res<CurrentDungeon>, mut builder: MeshBuilder) {
    for index in (0..dungeon.prizes.len()).filter(|&index| dungeon.prizes[index].1.is_none()) {
        commands.spawn((OfVisit, prize(&dungeon, index, &mut builder)));
    }
    let vistas = art::dungeon::vistas(&dungeon);
    if !vistas.0.is_empty() {
        commands.spawn((Daylight, builder.build(&vistas, |_, _| Vec3::ONE)));
    }
    for lever in &dungeon.levers {
        let (handle, pivot_metres) = art::dungeon::lever_handle();
        let pose = Transform::from_translation(*lever.at + lever.on.vector() * pivot_metres)
            .with_rotation(standing_on(lever.on));
        commands.spawn((
            LeverHandle(pose.rotation),
            pose,
            builder.build(&handle, |_, _| ROAMING_LIGHT),
        ));
    }
}

fn follow(
    (steps, dungeon, in_sight): (Res<Time<Fixed>>, Res<CurrentDungeon>, Res<InSight>),
    (bodies, geckos): (
        Query<(&Transform, &PreviousPose, Has<Player>)>,
        Query<&Transform, (With<Gecko>, With<PreviousPose>)>,
    ),
    mut models: Query<(&BodyModel, &mut Transform, &mut Visibility), Without<PreviousPose>>,
) {
    for (likeness, mut pose, mut visibility) in &mut models {
        if let Ok((body, trace, is_player)) = bodies.get(likeness.0) {
            *pose = drawn(body, trace, &steps);
            let is_seen = in_sight.has_point(&dungeon, pose.translation);
            let is_clear_of =
                |gecko: &Transform| gecko.translation.distance(body.translation) > CLEAR_METRES;
            let blocks_view = is_player && !geckos.iter().any(is_clear_of);
            visibility.set_if_neq(visible_if(is_seen && !blocks_view));
        }
    }
}

fn hide_taken(
    (dungeon, inventory, in_sight): (Res<CurrentDungeon>, Res<DungeonInventory>, Res<InSight>),
    mut prizes: Query<(&PrizeModel, &mut Visibility)>,
) {
    for (&PrizeModel(index), mut visibility) in &mut prizes {
        let (prize, carrier) = &dungeon.prizes[index];
        let is_seen = carrier.is_some() || in_sight.has_point(&dungeon, *prize.at);
        visibility.set_if_neq(visible_if(is_seen && !inventory.taken.contains(&index)));
    }
}

fn show_daylight(
    (dungeon, clockwork): (Res<CurrentDungeon>, Res<Clockwork>),
    mut daylight: Single<&mut Visibility, With<Daylight>>,
) {
    daylight.set_if_neq(visible_if(clockwork.meets_outside(&dungeon)));
}

fn throw_levers(
    time: Res<Time>,
    (dungeon, clockwork, in_sight): (Res<CurrentDungeon>, Res<Clockwork>, Res<InSight>),
    mut handles: Query<(&LeverHandle, &mut Transform, &mut Visibility)>,
) {
    let throw = if clockwork.lever == Lever::Up {
        -LEVER_THROW_RADIANS
    } else {
        LEVER_THROW_RADIANS
    };
    for (handle, mut pose, mut visibility) in &mut handles {
        visibility.set_if_neq(visible_if(in_sight.has_point(&dungeon, pose.translation)));
        let wanted = handle.0 * Quat::from_rotation_x(throw);
        pose.rotation
            .smooth_nudge(&wanted, LEVER_RATE, time.delta_secs());
    }
}
