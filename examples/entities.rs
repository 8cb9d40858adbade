//! An island as entities in your own app: `cargo run --example entities`

use bevy::prelude::*;
use tumbletide::{Difficulty, Door, IslandPlugin, IslandRequest, Recipe, Spawn, Zone};

fn main() {
    App::new()
        .add_plugins(IslandPlugin::default())
        .add_systems(Startup, ask_for_island)
        .add_systems(Update, dress)
        .run();
}

fn ask_for_island(mut commands: Commands) {
    let recipe = Recipe::new(Zone::Jungle, Difficulty::Easy);
    commands.spawn(IslandRequest::new(recipe, 7));
}

/// A game would give each of these a model here.
fn dress(new: Query<(&Name, &Transform), Or<(Added<Door>, Added<Spawn>)>>) {
    for (name, pose) in &new {
        println!("{name} at {:.1}", pose.translation);
    }
}
