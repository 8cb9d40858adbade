//! Words for what happens on an island.

use bevy::prelude::*;
use hexx::Hex;

use crate::{
    island::{Atlas, LootKind, Occupant, Topic, hexes::hex_at},
    models::Emblem,
    play::{
        Visit,
        island::{Ashore, Happening, Item, Satchel, Step},
    },
    view::ui::headline::Headline,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, listen.in_set(Step::Stream));
}

fn listen(
    atlas: Res<Ashore>,
    visit: Res<Visit>,
    satchel: Res<Satchel>,
    mut news: MessageReader<Happening>,
    mut headline: ResMut<Headline>,
) {
    for &happening in news.read() {
        // Idle remarks wait for a quiet moment, and never hide what matters.
        let is_idle =
            matches!(happening, Happening::Discovered(hex) if landmark(&atlas, hex).is_none());
        if is_idle && headline.is_shown(&visit) {
            continue;
        }
        if let Some(text) = tell(happening, &atlas, &satchel) {
            let is_alarm = matches!(happening, Happening::HunterWoke(_));
            *headline = Headline::new(text, is_alarm, &visit);
        }
    }
}

/// The tables give the colour. What a player must know is said here, whatever they hold.
fn tell(happening: Happening, atlas: &Atlas, satchel: &Satchel) -> Option<String> {
    let occupant = |spawn: usize| &atlas.island.spawns[spawn].occupant;
    let lines = match happening {
        Happening::Discovered(hex) => {
            return landmark(atlas, hex).or_else(|| encounter(atlas, hex));
        }
        Happening::PickedUp(_, Item::Key(key)) => {
            return Some(format!("You found the {} key.", Emblem::of(key).name));
        }
        Happening::HunterWoke(_) => return Some("The hunter wakes. Run for the boat!".to_owned()),
        Happening::Looted(spawn) | Happening::CrewJoined(_, spawn) => match *occupant(spawn) {
            Occupant::Loot(kind) => (atlas.tell(Topic::Loot(spawn, kind)), effect(kind)),
            Occupant::Crew(kind) => (atlas.tell(Topic::Castaway(spawn, kind)), None),
            _ => return None,
        },
        Happening::TabletTaken(at) => {
            let advice = match satchel.tablets as usize {
                all if all == atlas.island.tablets.len() => "That is every tablet. To the boat!",
                1 => "A tablet! You can sail now, or press on for more.",
                _ => "Another tablet.",
            };
            (atlas.tell(Topic::Tablet(hex_at(at))), Some(advice))
        }
        _ => return None,
    };
    let lines = lines.0.into_iter().chain(lines.1.map(str::to_owned));
    lines.reduce(|first, second| first + "\n" + &second)
}

fn effect(loot: LootKind) -> Option<&'static str> {
    match loot {
        LootKind::Heart => Some("Your heart grows stronger."),
        LootKind::Whetstone => Some("Your machete bites deeper."),
        LootKind::Boots => Some("You walk faster."),
        LootKind::Spyglass => Some("The whole island is on your map."),
        LootKind::Chest | LootKind::Hoard => None,
    }
}

fn landmark(atlas: &Atlas, hex: Hex) -> Option<String> {
    let site = atlas.site(hex)?;
    let (title, name) = (&site.set_piece?.title, site.room.special.as_ref()?);
    Some(match atlas.tell(Topic::Landmark(hex, name)) {
        Some(words) => format!("{title}\n{words}"),
        None => title.clone(),
    })
}

fn encounter(atlas: &Atlas, hex: Hex) -> Option<String> {
    let critter = atlas
        .spawns(hex)
        .find_map(|(_, spawn)| match &spawn.occupant {
            Occupant::Critter(name) => Some(name),
            _ => None,
        });
    atlas.tell(Topic::Encounter(hex, critter))
}
