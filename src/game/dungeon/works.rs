//! Models for a machine's gates, plates and handles.

use std::{collections::BTreeMap, f32::consts::PI};

use bevy::prelude::*;
use tumbletide_art::dungeon::{
    Lamplight, standing_on,
    works::{self as art, Role},
};
use tumbletide_dungeon::{RoomId, machine::Control};
use tumbletide_rules::{
    OfVisit,
    dungeon::{CurrentDungeon, Works},
};

use super::{Frame, material::MeshBuilder, rooms::InSight, visible_if};

const DRAW_METRES: f32 = 1.6;
const SINK_METRES: f32 = 0.12;
const THROW_METRES: f32 = 0.2;
/// How fast a handle closes the gap to where it should be, each second.
const HANDLE_RATE: f32 = 7.0;

pub(super) fn plugin(app: &mut App) {
    let place = place.run_if(resource_exists_and_changed::<CurrentDungeon>);
    app.add_systems(
        Update,
        (place.in_set(Frame::Dress), pose.in_set(Frame::Animate)),
    );
}

#[derive(Component)]
#[require(OfVisit)]
struct Part {
    role: Role,
    /// Its pose when it is shut, raised or not yet thrown.
    rest: Transform,
    /// It is drawn while either of these is in sight.
    rooms: [RoomId; 2],
    /// From 0, at rest, to 1.
    share: f32,
}

fn place(mut commands: Commands, dungeon: Res<CurrentDungeon>, mut builder: MeshBuilder) {
    let mut lights = BTreeMap::new();
    for model in art::parts(&dungeon) {
        let (at, on, rooms) = (model.at, model.on, model.rooms);
        let rest = Transform::from_translation(at).with_rotation(standing_on(on));
        let lamplight =
            (lights.entry(rooms[0])).or_insert_with(|| Lamplight::of(&dungeon, rooms[0]));
        let light = lamplight.about(at - on.vector()) + 0.1;
        let part = Part {
            role: model.role,
            rest,
            rooms,
            share: 0.0,
        };
        commands.spawn((part, rest, builder.build(&model.shape, |_, _| light)));
    }
}

fn pose(
    (time, works, in_sight): (Res<Time>, Res<Works>, Res<InSight>),
    mut parts: Query<(&mut Part, &mut Transform, &mut Visibility)>,
) {
    for (mut part, mut pose, mut visibility) in &mut parts {
        let moved = match part.role {
            Role::Bars(_) => Transform::IDENTITY,
            Role::Gate(gate, way) => drawn_aside(works.openness[gate], way),
            Role::Plate(plate) => {
                Transform::from_xyz(0.0, -works.loads[plate].clamp(0.0, 1.0) * SINK_METRES, 0.0)
            }
            Role::Handle(control) => {
                let wanted = f32::from(works.state.is_thrown(control));
                part.share
                    .smooth_nudge(&wanted, HANDLE_RATE, time.delta_secs());
                match control {
                    Control::Sluice(_) => {
                        Transform::from_rotation(Quat::from_rotation_y(part.share * 1.5 * PI))
                    }
                    Control::Catch(_) => {
                        Transform::from_xyz(0.0, THROW_METRES * (1.0 - 2.0 * part.share), 0.0)
                            .with_rotation(Quat::from_rotation_y(part.share * PI / 2.0))
                    }
                }
            }
        };
        pose.set_if_neq(part.rest * moved);
        // What is left of an open gate would flicker in the wall that it has gone into.
        let is_gone = matches!(part.role, Role::Gate(gate, _) if works.openness[gate] > 0.97);
        let is_seen = part.rooms.iter().any(|&room| in_sight.has(room));
        visibility.set_if_neq(visible_if(is_seen && !is_gone));
    }
}

/// Half of a gate, which folds as it draws aside, so that none of it shows beyond a thin wall.
pub(crate) fn drawn_aside(openness: f32, way: f32) -> Transform {
    Transform::from_xyz(openness * way * DRAW_METRES, 0.0, 0.0).with_scale(Vec3::new(
        1.0 - 0.95 * openness,
        1.0,
        1.0,
    ))
}
