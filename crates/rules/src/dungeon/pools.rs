//! A dungeon's sand and water, in the amounts and with the friction that the settings ask for.

use bevy::prelude::*;
use tumbletide_dungeon::{Dungeon, Settings, Stance};
use tumbletide_matter::{Charm, Pool};

use super::{
    Clockwork, CurrentDungeon, Works,
    dormancy::Vicinity,
    fills::{FillIndex, RestingMatter, as_drawn, laid},
    shutters::Shutters,
    vermin,
};

pub(super) fn spawn(world: &mut World, dungeon: &Dungeon, settings: &Settings) {
    for (index, (room, fill)) in dungeon.fills.iter().enumerate() {
        let mut pool = world.spawn(FillIndex {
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
        if dungeon.design.layout.has_mechanisms() {
            world.entity_mut(pool).insert(Pool::default());
            continue;
        } else if !dungeon.is_tumbling_grid() {
            world.entity_mut(pool).insert(as_drawn(dungeon, index));
            adjust(world, pool, &Settings::default(), settings);
            vermin::spawn_tadpoles(world, pool, fill.tadpoles);
            continue;
        }
        let vicinity = Vicinity::of(dungeon, vec![*room]);
        let is_near =
            (dungeon.room_at(dungeon.start())).is_some_and(|room| vicinity.wakes_for(room));
        // Tadpoles are placed among a pool's particles, so a far pool that has any is filled first
        // and emptied below.
        if is_near || fill.tadpoles > 0 {
            let resting = world.resource::<RestingMatter>();
            let matter = resting.matter(dungeon, world.resource(), index, settings);
            world.entity_mut(pool).insert(matter);
            vermin::spawn_tadpoles(world, pool, fill.tadpoles);
        }
        world.entity_mut(pool).insert(vicinity);
        if !is_near {
            world.entity_mut(pool).insert(Pool::default());
        }
    }
}

/// Lays each pool that is not dormant as the turn to `stance` would have left it.
pub(super) fn settle(world: &mut World, stance: Stance) {
    let (dungeon, settings) = (
        world.resource::<CurrentDungeon>().0.clone(),
        *world.resource(),
    );
    let resting = RestingMatter::of(&dungeon, stance);
    let mut walls = dungeon.walls.clone();
    world.insert_resource(Shutters::over(&dungeon, &resting, &mut walls));
    let mut pools = world.query::<(&FillIndex, &mut Pool)>();
    for (pool, mut matter) in pools
        .iter_mut(world)
        .filter(|(_, matter)| !matter.is_empty())
    {
        *matter = resting.matter(&dungeon, &walls, pool.fill, &settings);
    }
    world.insert_resource(walls);
    world.insert_resource(resting);
}

/// A pool whose amount changes is laid level in its room, behind closed shutters.
pub(super) fn adjust(world: &mut World, pool: Entity, before: &Settings, settings: &Settings) {
    let dungeon = world.resource::<CurrentDungeon>().0.clone();
    let index = world.get::<FillIndex>(pool).expect("it is a pool").fill;
    let (room, fill) = &dungeon.fills[index];
    let works = world.resource::<Works>();
    if works.is_asleep(*room) {
        return;
    }
    let room = &works
        .state
        .lies
        .get(index)
        .copied()
        .flatten()
        .unwrap_or(*room);
    let share = settings.share_of(fill);
    if (share - before.share_of(fill)).abs() > f32::EPSILON {
        world.resource_scope(|world, mut shutters: Mut<Shutters>| {
            shutters.slam(&dungeon, *room, &mut world.resource_mut());
        });
        let matter = laid(
            &dungeon,
            world.resource(),
            (index, *room),
            settings,
            world.resource::<Clockwork>().up(),
        );
        world.entity_mut(pool).insert(matter);
    }
    let mut matter = world.get_mut::<Pool>(pool).expect("a pool has matter");
    matter.scale_friction(settings.friction_percent.0 / 100.0);
}
