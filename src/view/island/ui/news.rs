//! Words for what happens on an island.

use bevy::prelude::*;

use crate::{
    island::{Atlas, LootKind},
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
        if let Some(text) = tell(happening, &atlas, &satchel) {
            let is_alarm = matches!(happening, Happening::HunterWoke(_));
            *headline = Headline::new(text, is_alarm, &visit);
        }
    }
}

fn tell(happening: Happening, atlas: &Atlas, satchel: &Satchel) -> Option<String> {
    let line = match happening {
        Happening::Discovered(hex) => &atlas.site(hex)?.set_piece?.title,
        Happening::PickedUp(_, Item::Key(key)) => {
            return Some(format!("You found the {} key.", Emblem::of(key).name));
        }
        Happening::PickedUp(_, Item::Loot(LootKind::Heart)) => "Your heart grows stronger.",
        Happening::PickedUp(_, Item::Loot(LootKind::Whetstone)) => {
            "A whetstone. Your machete bites deeper."
        }
        Happening::PickedUp(_, Item::Loot(LootKind::Boots)) => "Fine boots. You walk faster.",
        Happening::PickedUp(_, Item::Loot(LootKind::Spyglass)) => {
            "A spyglass. The whole island is on your map."
        }
        Happening::PickedUp(_, Item::Loot(LootKind::Hoard)) => "A hoard of gold!",
        Happening::TabletTaken(_) if satchel.tablets as usize == atlas.island.tablets.len() => {
            "That is every tablet. To the boat!"
        }
        Happening::TabletTaken(_) if satchel.tablets == 1 => {
            "A tablet! You can sail now, or press on for more."
        }
        Happening::TabletTaken(_) => "Another tablet.",
        Happening::CrewJoined(_) => "A castaway joins your crew.",
        Happening::HunterWoke(_) => "The hunter wakes. Run for the boat!",
        _ => return None,
    };
    Some(line.to_owned())
}
