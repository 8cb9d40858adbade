//! A line at the top of the screen, for what has just happened.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};

use super::theme::{INK, RED_INK, sheet};
use crate::{
    island::{Atlas, LootKind},
    models::Emblem,
    play::{Ashore, Happening, Item, Satchel, Step, Visit},
};

const SHOWN_SECONDS: f32 = 3.5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Headline>();
    app.add_systems(FixedUpdate, listen.in_set(Step::Stream));
}

#[derive(Resource, Default)]
pub(super) struct Headline {
    text: String,
    is_alarm: bool,
    /// In game time.
    until_seconds: f32,
}

fn listen(
    atlas: Res<Ashore>,
    visit: Res<Visit>,
    satchel: Res<Satchel>,
    mut news: MessageReader<Happening>,
    mut headline: ResMut<Headline>,
) {
    if atlas.is_changed() {
        *headline = Headline::default();
    }
    for &happening in news.read() {
        if let Some(text) = tell(happening, &atlas, &satchel) {
            let is_alarm = matches!(happening, Happening::HunterWoke(_));
            *headline = Headline {
                text,
                is_alarm,
                until_seconds: visit.seconds() + SHOWN_SECONDS,
            };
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

pub(super) fn draw(
    mut contexts: EguiContexts,
    visit: Res<Visit>,
    headline: Res<Headline>,
) -> Result {
    if visit.seconds() < headline.until_seconds && visit.outcome.is_none() {
        let text = egui::RichText::new(&headline.text)
            .size(21.0)
            .color(if headline.is_alarm { RED_INK } else { INK });
        sheet(
            contexts.ctx_mut()?,
            "headline",
            egui::Align2::CENTER_TOP,
            egui::Vec2::ZERO,
            |ui| ui.label(text),
        );
    }
    Ok(())
}
