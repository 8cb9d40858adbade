//! What a player is told as they land.

use bevy::prelude::*;
use tumbletide_rules::{
    island::{CurrentIsland, FindKind, Landfall},
    voyage::Voyage,
};

use crate::game::ui::headline::Greeting;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        announce.run_if(resource_exists::<Voyage>.and_then(resource_exists::<CurrentIsland>)),
    );
}

fn announce(
    (voyage, atlas, landfall): (Res<Voyage>, Res<CurrentIsland>, Res<Landfall>),
    mut greeting: Greeting,
) {
    greeting.offer(atlas.is_changed(), || words(&voyage, &landfall));
}

fn words(voyage: &Voyage, landfall: &Landfall) -> String {
    let (isle, has_hatch) = (
        voyage.here(),
        landfall
            .finds
            .iter()
            .any(|find| find.kind == FindKind::Hatch),
    );
    let guardian = landfall.guardian.as_ref().map(|guardian| {
        format!(
            "{} waits at the island's far end.",
            guardian.title.as_deref().unwrap_or("Something")
        )
    });
    let opening = match voyage.log.track.len() {
        1 => format!(
            "You are cast away on {}. Home lies far to the east.",
            isle.name
        ),
        _ => isle.name.clone(),
    };
    let facts = [
        (
            landfall.has_cure && landfall.is_fevered,
            "The cure for the fever lies under the hatch by the dock.",
        ),
        (
            landfall.has_cure && !landfall.is_fevered,
            "The root and the powders have broken the fever.",
        ),
        (
            !landfall.has_cure && landfall.is_fevered,
            "The crew is down with a fever.",
        ),
        (
            has_hatch && !landfall.has_cure,
            "A hatch by the dock leads down into a tumbling dungeon.",
        ),
        (
            isle.fort && guardian.is_none(),
            "The fort's guns keep the hunter asleep.",
        ),
        (
            isle.lighthouse,
            "From the lighthouse you map the whole island.",
        ),
        (landfall.treasure.is_some(), "A treasure is hidden here."),
        (
            landfall.friend.is_some(),
            "Inland, something calls from a cage.",
        ),
    ];
    let facts = facts
        .into_iter()
        .filter_map(|(holds, words)| holds.then_some(words));
    (guardian.as_deref().into_iter().chain(facts)).fold(opening, |all, line| all + "\n" + line)
}
