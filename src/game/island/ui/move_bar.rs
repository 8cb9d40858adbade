//! The moves that the captain knows, each with its key and its wait.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{Align2, Rect, RichText, Sense, Vec2, vec2},
};
use tumbletide_island::Move;
use tumbletide_rules::island::{Player, Powers};
use tumbletide_tables::{capitalised, counted};

use super::{
    theme::{FADED_INK, INK, RED_INK, SEA_INK, STAINED_PAPER},
    widgets::{faded, faint_sheet, key_cap},
};
use crate::game::{buttons::Buttons, island::keyboard::cap_of};

const OPACITY: f32 = 0.8;
const WAIT_POINTS: Vec2 = vec2(34.0, 7.0);

pub(super) fn draw(
    mut contexts: EguiContexts,
    (powers, buttons): (Res<Powers>, Buttons),
    player: Single<&Player>,
) -> Result {
    let known: Vec<_> = Move::ALL
        .iter()
        .copied()
        .filter(|&it| powers.knows(it))
        .collect();
    if known.is_empty() && player.wards == 0 && player.fury == 0.0 {
        return Ok(());
    }
    faint_sheet(
        contexts.ctx_mut()?,
        "moves",
        (Align2::RIGHT_BOTTOM, Vec2::ZERO),
        OPACITY,
        |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            if player.wards > 0 {
                ui.label(faded(counted(player.wards, "ward")).color(SEA_INK));
            }
            if player.fury > 0.0 {
                ui.label(faded(format!("Next blow +{}", player.fury)).color(RED_INK));
            }
            for known in known {
                let readiness = player.readiness(known);
                ui.horizontal(|ui| {
                    key_cap(ui, &cap_of(known, &buttons));
                    ui.label(
                        RichText::new(capitalised(known.name()))
                            .size(16.0)
                            .color(if readiness < 1.0 { FADED_INK } else { INK }),
                    );
                    if Move::TOOLS.contains(&known) {
                        let (bar, _) = ui.allocate_exact_size(WAIT_POINTS, Sense::hover());
                        ui.painter().rect_filled(bar, 2, STAINED_PAPER);
                        let done = Rect::from_min_size(bar.min, bar.size() * vec2(readiness, 1.0));
                        ui.painter().rect_filled(
                            done,
                            2,
                            if readiness < 1.0 { FADED_INK } else { SEA_INK },
                        );
                    }
                });
            }
        },
    );
    Ok(())
}
