//! Health, breath, what has been found, and the island's name and seed.

use std::collections::BTreeSet;

use bevy::prelude::{Local, Res, Result, Single, Time};
use bevy_egui::{
    EguiContexts,
    egui::{Align2, Button, Label, Rect, Sense, Ui, Vec2, vec2},
};
use tumbletide_base::files::shortened;
use tumbletide_island::Tide;
use tumbletide_rules::{
    island::{CurrentIsland, Health, IslandInventory, Landfall, Player, Spent},
    voyage::Voyage,
};
use tumbletide_tables::capitalised;

use super::{
    icons::Icon,
    theme::{RED_INK, SEA_INK, STAINED_PAPER},
    widgets::{faded, sheet},
};
use crate::page;

/// More tablets than this are shown as a count.
const MOST_TABLET_ICONS: usize = 6;
const MOST_NAME_LETTERS: usize = 40;
const COPIED_SECONDS: f32 = 2.0;

pub(super) fn draw_status(
    mut contexts: EguiContexts,
    atlas: Res<CurrentIsland>,
    (inventory, landfall, spent): (Res<IslandInventory>, Res<Landfall>, Res<Spent>),
    player: Single<(&Player, &Health)>,
) -> Result {
    let (player, health) = *player;
    let has_tides = !atlas.island.bells.is_empty();
    sheet(
        contexts.ctx_mut()?,
        "status",
        Align2::LEFT_TOP,
        Vec2::ZERO,
        |ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 5.0);
            let width = Icon::hearts(ui, health.left, health.most);
            breath(ui, width, player);
            ui.horizontal(|ui| {
                let tablets = atlas.island.tablets.len();
                if tablets <= MOST_TABLET_ICONS {
                    (0..tablets as u32).for_each(|tablet| {
                        Icon::Tablet {
                            is_held: tablet < inventory.tablets,
                        }
                        .show(ui);
                    });
                } else {
                    Icon::Tablet { is_held: true }.show(ui);
                    ui.label(format!("{} of {tablets}", inventory.tablets));
                }
                let berths = landfall.berths.map(|berths| format!(" of {berths}"));
                let crew = format!("{}{}", inventory.crew.len(), berths.unwrap_or_default());
                for (icon, count) in [
                    (Icon::Coin, inventory.coins.to_string()),
                    (Icon::Crew, crew),
                ] {
                    ui.add_space(6.0);
                    icon.show(ui);
                    ui.label(count);
                }
            });
            for (holds, words, colour) in [
                (landfall.chills(&inventory), "The cold slows you", SEA_INK),
                (has_tides && spent.tide == Tide::Low, "Low tide", SEA_INK),
                (has_tides && spent.tide == Tide::High, "High tide", SEA_INK),
                (landfall.is_fevered, "The crew has a fever", RED_INK),
            ] {
                if holds {
                    ui.label(faded(words).color(colour));
                }
            }
            // A key has done its work once each of its doors is open.
            let doors = atlas.island.doors.iter().enumerate();
            let shut = doors.filter(|(index, _)| !spent.doors.contains(index));
            let useful: BTreeSet<_> = (shut.map(|(_, door)| door.key))
                .filter(|key| inventory.keys.contains(key))
                .collect();
            if !useful.is_empty() {
                ui.horizontal(|ui| {
                    ui.label(faded("Keys "));
                    for key in useful {
                        Icon::Key(key).show(ui);
                    }
                });
            }
        },
    );
    Ok(())
}

fn breath(ui: &mut Ui, width: f32, player: &Player) {
    let (bar, _) = ui.allocate_exact_size(vec2(width, 5.0), Sense::hover());
    let left = Rect::from_min_size(bar.min, bar.size() * vec2(1.0 - player.fatigue, 1.0));
    ui.painter().rect_filled(bar, 2, STAINED_PAPER);
    ui.painter()
        .rect_filled(left, 2, if player.is_winded { RED_INK } else { SEA_INK });
}

pub(super) fn draw_seed(
    mut contexts: EguiContexts,
    time: Res<Time>,
    (atlas, voyage): (Res<CurrentIsland>, Option<Res<Voyage>>),
    mut copied_until: Local<f32>,
) -> Result {
    let island = &atlas.island;
    let (kind, seed) = voyage.map_or(("Seed", island.seed), |voyage| {
        ("Voyage", voyage.chart.seed)
    });
    sheet(
        contexts.ctx_mut()?,
        "seed",
        Align2::LEFT_BOTTOM,
        Vec2::ZERO,
        |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if let Some(name) = &island.name {
                ui.add(Label::new(shortened(name, MOST_NAME_LETTERS)).extend());
            }
            ui.label(faded(format!(
                "{}, {}",
                capitalised(&island.inputs.zone_name().spoken()),
                island.inputs.difficulty
            )));
            ui.horizontal(|ui| {
                ui.small(format!("{kind} {seed}"));
                let label = if time.elapsed_secs() < *copied_until {
                    "Copied"
                } else if page::IS_IN_PAGE {
                    "Copy link"
                } else {
                    "Copy"
                };
                if ui
                    .add(Button::new(faded(label)).sense(Sense::CLICK))
                    .clicked()
                {
                    ui.ctx().copy_text(if page::IS_IN_PAGE {
                        page::link_to(&page::query())
                    } else {
                        seed.to_string()
                    });
                    *copied_until = time.elapsed_secs() + COPIED_SECONDS;
                }
            });
        },
    );
    Ok(())
}
