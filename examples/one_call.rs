//! An island with no engine loop: `cargo run --example one_call`

use tumbletide::{Difficulty, Zone, generate_island};

fn main() {
    let island = generate_island(Zone::Swamp, Difficulty::Normal, 7);
    println!(
        "{} has {} rooms.",
        island.name().unwrap_or("It"),
        island.rooms().len()
    );
    for door in island.doors() {
        let [near, far] = door.between();
        println!("Key {} opens the way from {near:?} to {far:?}.", door.key());
    }
}
