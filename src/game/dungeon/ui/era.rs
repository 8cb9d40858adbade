//! The four eras in a row, with the present one marked, and the keys of the time glass.

use bevy::prelude::{Res, Result};
use bevy_egui::{
    EguiContexts,
    egui::{Align2, RichText, Sense, Stroke, Vec2, vec2},
};
use tumbletide_art::dungeon::signs::era_dye;
use tumbletide_dungeon::plan::{Era, PrizeKind};
use tumbletide_rules::dungeon::{CurrentDungeon, DungeonInventory, Glass};
use tumbletide_tables::capitalised;

use crate::game::{
    buttons::Buttons,
    preferences::Action,
    ui::{
        icons::colour,
        theme::{FADED_INK, INK},
        widgets::{faded, key_cap, sheet},
    },
};

pub(super) fn draw(
    mut contexts: EguiContexts,
    (dungeon, inventory, glass): (Res<CurrentDungeon>, Res<DungeonInventory>, Res<Glass>),
    buttons: Buttons,
) -> Result {
    if !dungeon.design.layout.temporal {
        return Ok(());
    }
    sheet(
        contexts.ctx_mut()?,
        "era",
        Align2::RIGHT_TOP,
        Vec2::ZERO,
        |ui| {
            let now = dungeon.moment.era;
            ui.spacing_mut().item_spacing = vec2(5.0, 2.0);
            ui.label(RichText::new(capitalised(now.title())).size(21.0));
            let (space, _) = ui.allocate_exact_size(vec2(130.0, 24.0), Sense::hover());
            let line = space.x_range().shrink(10.0);
            (ui.painter()).hline(line, space.center().y, Stroke::new(1.5, FADED_INK));
            for (rank, &era) in (0_u8..).zip(Era::ALL) {
                let at =
                    space.left_center() + vec2(10.0 + f32::from(rank) * line.span() / 3.0, 0.0);
                let radius = if era == now { 9.0 } else { 4.5 };
                (ui.painter()).circle(at, radius, colour(era_dye(era)), Stroke::new(1.5, INK));
            }
            if inventory.prizes.contains(&PrizeKind::Glass) {
                let keys = [
                    (Action::Call, "look earlier"),
                    (Action::TurnBack, "look later"),
                ];
                let lowering = glass.era().map(|_| (Action::Undo, "lower the glass"));
                for (action, meaning) in keys.into_iter().chain(lowering) {
                    ui.horizontal(|ui| {
                        key_cap(ui, &buttons.cap(action));
                        ui.label(faded(meaning));
                    });
                }
            }
        },
    );
    Ok(())
}
