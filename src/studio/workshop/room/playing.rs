//! A small island that has the edited room in it, to be played.

use std::error::Error;

use hexx::Hex;
use tumbletide_assets::Assets;
use tumbletide_base::files::{Name, TextFile};
use tumbletide_island::{Config, Generator, Key, KeyId, Pin, Recipe};

use crate::studio::{Library, island::PlayRequest, workshop::Asset};

pub(super) fn request(
    library: &Library,
    asset: &Asset,
    file: &TextFile,
    zone: &Name,
) -> Result<PlayRequest, Box<dyn Error>> {
    let mut assets = Assets::clone(&library.assets);
    assets.add(&asset.path(), &file.text)?;
    let (room, name) = (Hex::ZERO, asset.name.clone());
    let pins = match &*asset.folder {
        "specials" => vec![Pin::Special(room, name)],
        // A challenge needs a prize to withhold.
        "challenges" => vec![
            Pin::Challenge(room, name),
            Pin::Key(Key { id: KeyId(0), room }),
        ],
        _ => vec![Pin::Prefab(room, name)],
    };
    // The dock is kept out of the room, since no critter starts at a dock.
    let around = [Pin::Blank, Pin::Dock(Hex::new(0, 2))];
    let config = Config {
        seed: Some(0.into()),
        zone: Some(zone.clone()),
        sketch: pins.into_iter().chain(around).collect(),
        ..Config::default()
    };
    let recipe = Recipe::from_config(config, tumbletide_rules::load_content(&assets)?.into())?;
    let island = Generator::new().generate(&recipe, recipe.seed()).into();
    Ok(PlayRequest {
        island,
        room: Some(room),
        has_bot: false,
    })
}
