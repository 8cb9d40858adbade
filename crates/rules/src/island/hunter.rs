//! The hunter, who wakes when the tablet at the path's end is taken.

use bevy::prelude::*;
use tumbletide_base::files::Name;
use tumbletide_island::{Atlas, HUNTER};

use super::{
    Critter, CurrentIsland, Happening, Landfall, Mind, Player, Position, Spent, critters::critter,
};

/// Near enough to be seen rising, but not on top of the player.
const LAIR_METRES: f32 = 5.0;

/// The player's head start.
pub const WAKING_SECONDS: f32 = 2.0;

pub(super) fn wake(
    mut commands: Commands,
    atlas: Res<CurrentIsland>,
    (spent, landfall): (Res<Spent>, Res<Landfall>),
    player: Single<&Position, With<Player>>,
    critters: Query<&Critter>,
    mut news: MessageWriter<Happening>,
) -> Result {
    let is_roused = landfall.has_hunter() && spent.tablets.contains(&atlas.last_room());
    if !is_roused || critters.iter().any(Critter::is_hunter) {
        return Ok(());
    }
    let site = atlas
        .site(atlas.last_room())
        .ok_or("the path ends in a room")?;
    let spots = &site.layout.interior.spots;
    let lairs = spots
        .critters
        .iter()
        .chain([&spots.key])
        .map(|&spot| site.to_world(spot));
    let lair = lairs
        .min_by_key(|lair| (lair.distance(player.now) - LAIR_METRES).abs().to_bits())
        .unwrap_or(player.now);
    let species = atlas.content.species(&Name::new(HUNTER))?.clone();
    commands.spawn(critter(
        species,
        lair,
        None,
        Mind::Startled {
            seconds_left: WAKING_SECONDS,
        },
    ));
    news.write(Happening::HunterWoke(lair));
    Ok(())
}

/// Puts a saved hunter back. It is awake already, so the player gets no second head start.
pub(super) fn resume_chase(world: &mut World, atlas: &Atlas, at: Vec2) {
    if let Ok(species) = atlas.content.species(&Name::new(HUNTER)) {
        world.spawn(critter(species.clone(), at, None, Mind::Chasing));
    }
}
