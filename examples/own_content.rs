//! Brings a zone and a prefab of its own: `cargo run --example own_content`

use tumbletide::{AssetPack, Faults, Generator, Recipe};

fn main() -> Result<(), Faults> {
    let pack = AssetPack::with_files([
        (
            "zones/volcano.toml",
            include_str!("assets/zones/volcano.toml"),
        ),
        (
            "prefabs/caldera.toml",
            include_str!("assets/prefabs/caldera.toml"),
        ),
    ])?;
    let recipe = Recipe::from_toml("zone = 'volcano'", &pack)?;
    let island = Generator::new().generate(&recipe, 7.into());
    let calderas = island
        .rooms()
        .iter()
        .filter(|room| room.prefab() == "caldera");
    println!(
        "{} of its {} rooms are calderas.",
        calderas.count(),
        island.rooms().len()
    );
    Ok(())
}
