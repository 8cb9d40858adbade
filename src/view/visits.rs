//! The moves from one visit to the next.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Screen, dungeon::Viewpoint};
use crate::{
    dungeon::{Dungeon, Settings},
    island::{Atlas, Generator, Recipe},
    play::{
        dungeon::{Expedition, Underground},
        island::{Ashore, land},
    },
    seed::Seed,
};

#[derive(Resource, Deref)]
pub(super) struct NextIslands(pub Recipe);

/// The dungeon that the title menu offers.
#[derive(Resource, Deref)]
pub(super) struct Alchemists(pub Arc<Dungeon>);

/// The dungeon that is being played, or was last.
#[derive(Resource, Deref)]
struct LastDungeon(Expedition);

/// The island that was left for the dungeon.
#[derive(Resource)]
struct LeftBehind(Arc<Atlas>);

pub(super) fn is_new_place(
    ashore: Option<Res<Ashore>>,
    underground: Option<Res<Underground>>,
) -> bool {
    resource_exists_and_changed(ashore) || resource_exists_and_changed(underground)
}

pub(super) fn land_on_new_island(recipe: Recipe, seed: Seed) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let island = Generator::new().generate(&recipe, seed);
        let atlas = Atlas::new(island, recipe.content.clone()).expect("the game runs every stage");
        world.insert_resource(NextIslands(recipe));
        land(world, Arc::new(atlas));
    }
}

pub(super) fn descend(mut expedition: Expedition) -> impl Command<Out = ()> {
    move |world: &mut World| {
        if let Some(earlier) = world.get_resource::<Settings>() {
            expedition.settings = expedition.settings.with_comfort_of(earlier);
        }
        if let Some(atlas) = world.get_resource::<Ashore>() {
            world.insert_resource(LeftBehind(atlas.0.clone()));
        }
        expedition.begin(world);
        world.insert_resource(LastDungeon(expedition));
    }
}

pub(super) fn begin_again(world: &mut World) {
    match world.get_resource::<Ashore>() {
        Some(atlas) => land(world, atlas.0.clone()),
        None => descend(world.resource::<LastDungeon>().0.clone()).apply(world),
    }
}

/// The title menu always has an island behind it.
pub(super) fn return_to_title(world: &mut World) {
    if world.contains_resource::<Ashore>() {
        begin_again(world);
    } else if let Some(LeftBehind(atlas)) = world.remove_resource() {
        land(world, atlas);
    } else {
        let recipe = world.resource::<NextIslands>().0.clone();
        land_on_new_island(recipe, Seed::from_system()).apply(world);
    }
    world.remove_resource::<Viewpoint>();
    world.resource_mut::<NextState<Screen>>().set(Screen::Title);
}
