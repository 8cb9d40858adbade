//! Version 1 of the record named its assets, and did not hold them.

use std::sync::{Arc, LazyLock};

use tumbletide_base::files::Faults;

use super::Island;
use crate::{Content, content::Definitions, hexes::Rotation};

/// The assets that were built in while version 1 was written. This file must never change.
static BUILT_IN: LazyLock<Definitions> = LazyLock::new(|| {
    serde_json::from_str(include_str!("version-1-assets.json")).expect("the tests read it")
});

/// The content that a record may have been made with, likeliest first: the user's own files over
/// those that were built in, and then the built-in ones over the user's.
pub(crate) fn contents(given: &Arc<Content>) -> impl Iterator<Item = Result<Arc<Content>, Faults>> {
    let own = given.own_definitions();
    let unedited = BUILT_IN.filtered(|folder, name, _| own.get(folder, name).is_none());
    let all = (unedited != *BUILT_IN).then(|| BUILT_IN.clone());
    [unedited]
        .into_iter()
        .chain(all)
        .map(|held| given.overridden_by(&held))
}

/// Restores how version 1 turned set pieces: each took the first rotation at which its pattern
/// matched, whatever the room's `rotation`.
pub(crate) fn turn_specials(island: &mut Island) {
    for room in island
        .rooms
        .iter_mut()
        .filter(|room| room.special.is_some())
    {
        let Ok(prefab) = island.content.prefab(&room.prefab) else {
            continue;
        };
        let open = prefab.place(room.exits, room.rotation, 0).open();
        let built = Rotation::all().find(|&turn| open.pattern().turned(turn) == open);
        room.special_rotation = built.filter(|&built| built != room.rotation);
    }
}

/// Version 1 had none of these settings, and made islands as it does with each at 0.
pub(crate) fn flatten_settings(island: &mut Island) {
    let it = &mut island.inputs.settings;
    it.terraces = 0;
    for setting in [
        &mut it.landmarks_per_room,
        &mut it.arena_chance,
        &mut it.route_chance,
        &mut it.tide_chance,
        &mut it.pattern_rate,
        &mut it.challenge_share,
        &mut it.danger_waves,
    ] {
        *setting = 0.0;
    }
}
