//! Replaces a stage, and adds a system between two: `cargo run --example stages`

use bevy::prelude::*;
use tumbletide::{
    Class, Difficulty, Draft, Island, IslandFailed, IslandPlugin, IslandRequest, Pipeline, Recipe,
    Stage, Zone,
};

fn main() {
    let pipeline = Pipeline::default()
        .with_stage_replaced(Stage::Regions, raise_a_sandbar)
        .with_systems_after(Stage::Population, guard_each_key);
    let mut app = App::new();
    app.add_plugins(IslandPlugin::default())
        .insert_resource(pipeline)
        .add_systems(Update, report);
    let recipe = Recipe::new(Zone::Desert, Difficulty::Easy);
    app.world_mut().spawn(IslandRequest::new(recipe, 7));
    app.run();
}

/// The later stages still ring it with beaches, and find it a dock, doors and keys.
fn raise_a_sandbar(mut draft: ResMut<Draft>) {
    for q in 0..14 {
        draft.add_room([q, 0], 0);
    }
    for q in 1..14 {
        draft.open([[q - 1, 0], [q, 0]]);
    }
}

fn guard_each_key(mut draft: ResMut<Draft>) {
    let dock = draft.dock().map(|dock| dock.room());
    let rooms: Vec<_> = draft.keys().iter().map(tumbletide::Key::room).collect();
    for room in rooms.into_iter().filter(|&room| Some(room) != dock) {
        draft.retain_spawns(|spawn| spawn.room() != room);
        if let Some(&at) = draft.spawn_points(room, Class::Critter).first() {
            draft.add_spawn(room, Class::Critter, "scorpion", at);
        }
    }
}

fn report(island: Query<&Island>, failure: Query<&IslandFailed>) {
    for island in &island {
        println!(
            "{} rooms in a row, with {} doors",
            island.rooms().len(),
            island.doors().len()
        );
    }
    for failure in &failure {
        eprintln!("{}", **failure);
    }
}
