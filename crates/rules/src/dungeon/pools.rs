//! A dungeon's sand and water, in the amounts and with the friction that the settings ask for.

use bevy::prelude::*;
use tumbletide_dungeon::{Dungeon, Settings, Stance};
use tumbletide_matter::{Charm, Material, Matter, Walls};

use super::{
    Mechanism, Underground,
    dormancy::{Repose, Vicinity},
    shutters::Shutters,
    vermin,
};
use crate::OfVisit;

/// On the [`Matter`] of one of the dungeon's fills.
#[derive(Component, Clone, Copy)]
#[require(OfVisit)]
pub struct Pool {
    pub fill: usize,
    pub material: Material,
}

pub(super) fn spawn(world: &mut World, dungeon: &Dungeon, settings: &Settings) {
    for (index, (room, fill)) in dungeon.fills.iter().enumerate() {
        let mut pool = world.spawn(Pool {
            fill: index,
            material: fill.material,
        });
        if let Some(centre) = fill.charm {
            pool.insert(Charm {
                centre: *centre,
                hold: 0.0,
            });
        }
        let pool = pool.id();
        if !dungeon.is_tumbling_grid() {
            world.entity_mut(pool).insert(as_drawn(dungeon, index));
            adjust(world, pool, &Settings::default(), settings);
            vermin::spawn_tadpoles(world, pool, fill.tadpoles);
            continue;
        }
        let vicinity = Vicinity::of(dungeon, *room);
        let is_near =
            (dungeon.room_at(dungeon.start())).is_some_and(|room| vicinity.wakes_for(room));
        // Tadpoles are put among its particles, even if those then lie dormant.
        if is_near || fill.tadpoles > 0 {
            let repose = world.resource::<Repose>();
            let matter = repose.matter(dungeon, world.resource(), index, settings);
            world.entity_mut(pool).insert(matter);
            vermin::spawn_tadpoles(world, pool, fill.tadpoles);
        }
        world.entity_mut(pool).insert(vicinity);
        if !is_near {
            world.entity_mut(pool).insert(Matter::default());
        }
    }
}

/// Lays each pool that is not dormant as the turn to `stance` would have left it.
pub(super) fn settle(world: &mut World, stance: Stance) {
    let (dungeon, settings) = (world.resource::<Underground>().0.clone(), *world.resource());
    let repose = Repose::of(&dungeon, stance);
    let mut walls = dungeon.walls.clone();
    world.insert_resource(Shutters::over(&dungeon, &repose, &mut walls));
    let mut pools = world.query::<(&Pool, &mut Matter)>();
    for (pool, mut matter) in pools
        .iter_mut(world)
        .filter(|(_, matter)| !matter.is_empty())
    {
        *matter = repose.matter(&dungeon, &walls, pool.fill, &settings);
    }
    world.insert_resource(walls);
    world.insert_resource(repose);
}

/// A pool whose amount changes is laid level in its room, behind closed shutters.
pub(super) fn adjust(world: &mut World, pool: Entity, before: &Settings, settings: &Settings) {
    let dungeon = world.resource::<Underground>().0.clone();
    let index = world.get::<Pool>(pool).expect("it is a pool").fill;
    let (room, fill) = &dungeon.fills[index];
    let share = settings.share_of(fill);
    if (share - before.share_of(fill)).abs() > f32::EPSILON {
        world.resource_scope(|world, mut shutters: Mut<Shutters>| {
            shutters.slam(&dungeon, *room, &mut world.resource_mut());
        });
        let matter = laid(
            &dungeon,
            world.resource(),
            index,
            settings,
            world.resource::<Mechanism>().up(),
        );
        world.entity_mut(pool).insert(matter);
    }
    let mut matter = world.get_mut::<Matter>(pool).expect("a pool has matter");
    matter.scale_friction(settings.friction_percent.0 / 100.0);
}

/// In the lowest part of its room, under a plane.
pub(super) fn laid(
    dungeon: &Dungeon,
    walls: &Walls,
    index: usize,
    settings: &Settings,
    normal: Vec3,
) -> Matter {
    let (room, fill) = &dungeon.fills[index];
    let room = &dungeon.rooms[room.0];
    let count = as_drawn(dungeon, index).points(walls).len() as f32 * settings.share_of(fill);
    let mut matter = Matter::default();
    matter.fill(walls, fill.material, room.bounds(), |point| {
        room.contains(point)
    });
    matter.keep_lowest(count as usize, normal);
    matter.scale_friction(settings.friction_percent.0 / 100.0);
    matter
}

fn as_drawn(dungeon: &Dungeon, index: usize) -> Matter {
    let (mut matter, (_, fill)) = (Matter::default(), &dungeon.fills[index]);
    matter.fill(
        &dungeon.walls,
        fill.material,
        fill.corners.map(|corner| *corner),
        |_| true,
    );
    matter
}
