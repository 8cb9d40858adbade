//! Moves the player from one visit (a stay on an island or in a dungeon) to the next.

use std::sync::Arc;

use bevy::prelude::*;
use tumbletide_base::seed::Seed;
use tumbletide_island::{Atlas, Generator, Recipe};
use tumbletide_rules::{
    OfVisit,
    dungeon::{CurrentDungeon, Expedition},
    island::{CurrentIsland, land},
};

use super::{
    Preferences, Screen, dungeon::Viewpoint, loading_screen::LoadingScreen, mesh_tasks::MeshTask,
    readiness::Awaited, voyage,
};

/// An island of up to this many rooms takes a few milliseconds, so a menu can show it at once.
const QUICK_ROOMS: u32 = 1000;

/// Marks the task that makes a large island behind the loading screen. Another landing cancels it.
#[derive(Component)]
#[require(Awaited, OfVisit)]
struct Crossing;

#[derive(Resource, Deref)]
pub(super) struct NextIslands(pub Recipe);

/// The dungeon that is being played, or was last.
#[derive(Resource, Deref)]
struct LastDungeon(Expedition);

/// The island that was left for the dungeon.
#[derive(Resource)]
struct LeftBehind(Arc<Atlas>);

pub(super) fn is_new_place(
    ashore: Option<Res<CurrentIsland>>,
    underground: Option<Res<CurrentDungeon>>,
) -> bool {
    resource_exists_and_changed(ashore) || resource_exists_and_changed(underground)
}

pub(super) fn land_on_new_island(recipe: Recipe, seed: Seed) -> impl Command<Out = ()> {
    move |world: &mut World| {
        world.insert_resource(NextIslands(recipe.clone()));
        call_off_crossing(world);
        if recipe.inputs.final_rooms(recipe.inputs.base_rooms(1.0)) <= QUICK_ROOMS {
            return land(world, make(&recipe, seed));
        }
        let task = MeshTask::start(move || {
            let atlas = make(&recipe, seed);
            |crossing: EntityWorldMut| land(crossing.into_world_mut(), atlas)
        });
        world.spawn((Crossing, task));
        world.insert_resource(LoadingScreen::LOWERED);
    }
}

fn make(recipe: &Recipe, seed: Seed) -> Arc<Atlas> {
    let island = Generator::new().generate(recipe, seed);
    Arc::new(Atlas::new(island).expect("the game runs every stage"))
}

fn call_off_crossing(world: &mut World) {
    let mut crossings = world.query_filtered::<Entity, With<Crossing>>();
    if let Ok(crossing) = crossings.single(world) {
        world.despawn(crossing);
    }
}

pub(crate) fn descend(mut expedition: Expedition) -> impl Command<Out = ()> {
    move |world: &mut World| {
        world.insert_resource(LastDungeon(expedition.clone()));
        let comfort = world.resource::<Preferences>().comfort;
        comfort.replace(default(), &mut expedition.settings);
        if let Some(atlas) = world.get_resource::<CurrentIsland>() {
            world.insert_resource(LeftBehind(atlas.0.clone()));
        }
        expedition.begin(world);
    }
}

pub(super) fn begin_again(world: &mut World) {
    match world.get_resource::<CurrentIsland>() {
        Some(atlas) => land(world, atlas.0.clone()),
        None => descend(world.resource::<LastDungeon>().0.clone()).apply(world),
    }
}

/// The title menu always has an island behind it.
pub(super) fn return_to_title(world: &mut World) {
    if voyage::disembark(world) {
        world.remove_resource::<LeftBehind>();
    }
    if world.contains_resource::<CurrentIsland>() {
        begin_again(world);
    } else if let Some(LeftBehind(atlas)) = world.remove_resource() {
        land(world, atlas);
    } else {
        let atlas = make(world.resource::<NextIslands>(), Seed::from_system());
        land(world, atlas);
    }
    world.remove_resource::<Viewpoint>();
    world.resource_mut::<NextState<Screen>>().set(Screen::Title);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::mesh_tasks;
    use tumbletide_island::{Difficulty, Zone};
    use tumbletide_matter::physics::headless_app;

    #[test]
    fn a_large_island_is_made_behind_the_loading_screen_and_the_last_one_asked_for_is_landed_on() {
        let mut app = headless_app(|app| {
            app.add_plugins((tumbletide_rules::plugin, mesh_tasks::plugin));
        });
        let sail = |app: &mut App, rooms, seed: u64| {
            let recipe = Recipe::new(Zone::Jungle, Difficulty::Easy).with_rooms(rooms);
            land_on_new_island(recipe.unwrap(), seed.into()).apply(app.world_mut());
        };
        let seed = |app: &App| app.world().resource::<CurrentIsland>().island.seed;
        sail(&mut app, 20, 1);
        sail(&mut app, 3000, 2);
        sail(&mut app, 3000, 3);
        assert!(seed(&app) == 1.into() && app.world().resource::<LoadingScreen>().is_down());

        let mut crossings = app.world_mut().query::<&Crossing>();
        while crossings.iter(app.world()).next().is_some() {
            app.update();
            assert_ne!(seed(&app), 2.into());
        }
        assert_eq!(seed(&app), 3.into());
    }
}
