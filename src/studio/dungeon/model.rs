//! The dungeon's cut-away model. Walls face only inwards, so from outside the near ones are culled.

use std::sync::Arc;

use bevy::prelude::*;
use tumbletide_art::{self as art, Shape, dungeon::standing_on};
use tumbletide_base::Colour;
use tumbletide_dungeon::RoomId;
use tumbletide_matter::{Substance, Surface};

use super::Referee;
use crate::{
    game::{
        Unready,
        dungeon::{drawn_aside, material::MeshBuilder, pool_mesh},
    },
    studio::{
        Project,
        backdrop::{BackdropSpawner, Prop},
    },
};

const BACKGROUND: u32 = 0x1c_22_30;
const EVEN_LIGHT: Vec3 = Vec3::splat(0.3);

/// Holds an index into the dungeon's `movers`.
#[derive(Component)]
pub(super) struct Mover(usize);

/// Half of a gate: the gate's index, its pose when shut, and the way along its x that it draws.
#[derive(Component)]
pub(super) struct GateHalf(usize, Transform, f32);

/// The room that this entity is part of, or starts in.
#[derive(Component)]
#[require(Visibility)]
pub(super) struct Home(RoomId);

/// Holds an index into the dungeon's `fills`, and the surface that the mesh now shows.
#[derive(Component)]
pub(super) struct PoolModel(usize, Option<Arc<Surface>>);

pub(super) fn put_up(
    referee: Res<Referee>,
    mut spawner: BackdropSpawner,
    mut builder: MeshBuilder,
) {
    let Some(dungeon) = referee.table.as_ref().map(|table| &table.dungeon) else {
        return;
    };
    if !spawner.clears_for(Arc::as_ptr(dungeon)) {
        return;
    }
    spawner.set_sky(Colour::hex(BACKGROUND));
    let [solid, water] = builder.materials.cut_away.clone().map(MeshMaterial3d);
    let prizes = |carrier: Option<usize>, room: Option<RoomId>| -> Shape {
        let own = dungeon.prizes.iter().filter(|(prize, by)| {
            *by == carrier && (by.is_some() || dungeon.room_at(*prize.at) == room)
        });
        own.map(|(prize, _)| {
            art::dungeon::prize(prize.kind)
                .turned(standing_on(prize.on))
                .moved(*prize.at)
        })
        .sum()
    };
    let rooms = (0..dungeon.rooms.len()).map(RoomId).map(|room| {
        let shape = art::dungeon::room(dungeon, room)
            + art::dungeon::waters(dungeon, room)
            + prizes(None, Some(room));
        (None, room, shape)
    });
    let movers = (0..dungeon.movers.len()).map(|mover| {
        let shape = art::dungeon::mover(dungeon, mover) + prizes(Some(mover), None);
        (Some(mover), dungeon.movers[mover].room, shape)
    });
    for (mover, room, shape) in rooms
        .chain(movers)
        .filter(|(.., shape)| !shape.0.is_empty())
    {
        let mesh = builder.build(&shape, |_, _| EVEN_LIGHT).0;
        let mut prop = spawner
            .commands
            .spawn((Prop, Home(room), mesh, solid.clone()));
        if let Some(mover) = mover {
            prop.insert(Mover(mover));
        }
    }
    for (index, gate) in dungeon.machine.gates.iter().enumerate() {
        let shut = Transform::from_translation(gate.middle).with_rotation(standing_on(gate.face));
        for (half, way) in art::dungeon::works::gate_halves(&dungeon.machine, gate)
            .iter()
            .zip([1.0, -1.0])
        {
            let mesh = builder.build(half, |_, _| EVEN_LIGHT).0;
            (spawner.commands).spawn((
                Prop,
                Home(gate.rooms[0]),
                GateHalf(index, shut, way),
                mesh,
                solid.clone(),
            ));
        }
    }
    for (index, (room, fill)) in dungeon.fills.iter().enumerate() {
        let material = if fill.material == Substance::Sand {
            &solid
        } else {
            &water
        };
        spawner.commands.spawn((
            Prop,
            Home(*room),
            PoolModel(index, None),
            material.clone(),
            bevy::camera::visibility::NoFrustumCulling,
        ));
    }
}

pub(super) fn pose(
    mut commands: Commands,
    (referee, mut unready): (Res<Referee>, ResMut<Unready>),
    mut movers: Query<(&Mover, &mut Transform)>,
    mut gates: Query<(&GateHalf, &mut Transform), Without<Mover>>,
    mut pools: Query<(Entity, &mut PoolModel)>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let Some(table) = &referee.table else { return };
    unready.0 |= table.showing.is_none() || table.is_being_mapped();
    let Some(moment) = table.showing.as_ref().map(|showing| &showing.moment) else {
        return;
    };
    for (mover, mut pose) in &mut movers {
        pose.set_if_neq(moment.movers[mover.0]);
    }
    for (&GateHalf(gate, shut, way), mut pose) in &mut gates {
        pose.set_if_neq(shut * drawn_aside(moment.gates[gate], way));
    }
    for (entity, mut pool) in &mut pools {
        let surface = &moment.pools[pool.0];
        let is_new =
            !(pool.1.replace(surface.clone())).is_some_and(|shown| Arc::ptr_eq(&shown, surface));
        if is_new && surface.indices.is_empty() {
            commands.entity(entity).remove::<Mesh3d>();
        } else if is_new {
            let mesh = pool_mesh(
                (**surface).clone(),
                table.dungeon.fills[pool.0].1.material,
                EVEN_LIGHT * 2.0,
                moment.clockwork.up(),
            );
            commands.entity(entity).insert(Mesh3d(meshes.add(mesh)));
        }
    }
}

pub(super) fn hide_other_rooms(
    (referee, project): (Res<Referee>, Res<Project>),
    mut props: Query<(&Home, &mut Visibility)>,
) {
    let lone = referee.lone_room(&project.dungeon);
    for (home, mut visibility) in &mut props {
        visibility.set_if_neq(if lone.is_none_or(|lone| lone == home.0) {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
    }
}
