//! Hearts, the quest, and the state of the mechanism that turns the dungeon.

use bevy::prelude::{Res, Result, Single, With};
use bevy_egui::{
    EguiContexts,
    egui::{Align2, Color32, RichText, Sense, Stroke, Ui, Vec2, emath::Rot2, vec2},
};
use tumbletide_dungeon::{
    Face, Lever,
    plan::{Era, PrizeKind},
};
use tumbletide_rules::dungeon::{
    CurrentDungeon, DungeonInventory, HEARTS, Health, Mechanism, Phase, Player,
};
use tumbletide_tables::{capitalised, counted};

use crate::game::ui::{
    icons::{Icon, Pen},
    theme::{FADED_INK, INK, RED_INK, SEA_INK, STAINED_PAPER},
    widgets::{clock, faded, sheet},
};

/// The countdown turns red this long before a turn.
const SOON_SECONDS: f32 = 10.0;
/// A colour for each era, matching the glow of the portal's stones.
const ERA_GLOWS: [Color32; 4] = [
    Color32::from_rgb(255, 144, 64),
    Color32::from_rgb(255, 224, 112),
    Color32::from_rgb(144, 184, 255),
    Color32::from_rgb(112, 255, 144),
];

pub(super) fn draw_status(
    mut contexts: EguiContexts,
    (dungeon, inventory): (Res<CurrentDungeon>, Res<DungeonInventory>),
    hearts: Single<&Health, With<Player>>,
) -> Result {
    sheet(
        contexts.ctx_mut()?,
        "status",
        Align2::LEFT_TOP,
        Vec2::ZERO,
        |ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 2.0);
            Icon::hearts(ui, hearts.left, HEARTS);
            for &kind in PrizeKind::ALL {
                let is_held = inventory.prizes.contains(&kind);
                if is_held || dungeon.design.layout.quest().contains(&kind) {
                    ui.horizontal(|ui| {
                        Icon::Tick { is_done: is_held }.show(ui);
                        ui.label(faded(capitalised(dungeon.title_of(kind))));
                    });
                }
            }
        },
    );
    Ok(())
}

pub(super) fn draw_mechanism(mut contexts: EguiContexts, mechanism: Res<Mechanism>) -> Result {
    if mechanism.is_secret() {
        return Ok(());
    }
    sheet(
        contexts.ctx_mut()?,
        "mechanism",
        Align2::RIGHT_TOP,
        Vec2::ZERO,
        |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.horizontal(|ui| {
                dial(ui, &mechanism);
                ui.vertical(|ui| {
                    let seconds = mechanism.seconds_to_turn().ceil();
                    let text = match mechanism.phase {
                        Phase::Turning { .. } => "Turning".to_owned(),
                        _ => format!("Turns in {}", clock(seconds)),
                    };
                    ui.label(
                        RichText::new(text)
                            .size(21.0)
                            .color(if seconds <= SOON_SECONDS {
                                RED_INK
                            } else {
                                INK
                            }),
                    );
                    ui.label(faded(format!("Down: {}", mechanism.stance.down.title())));
                    ui.label(faded(format!("Next: {}", mechanism.next().down.title())));
                    let lever = format!("Lever {}", mechanism.lever.name());
                    if mechanism.lever == mechanism.axis {
                        ui.label(faded(lever));
                    } else {
                        ui.label(faded(format!("{lever}: pending")).color(RED_INK));
                    }
                });
            });
        },
    );
    Ok(())
}

/// The four eras in a row, with the present one marked.
pub(super) fn draw_era(mut contexts: EguiContexts, dungeon: Res<CurrentDungeon>) -> Result {
    if !dungeon.design.layout.temporal {
        return Ok(());
    }
    sheet(
        contexts.ctx_mut()?,
        "era",
        Align2::RIGHT_TOP,
        Vec2::ZERO,
        |ui| {
            let moment = &dungeon.moment;
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(RichText::new(capitalised(moment.era.title())).size(21.0));
            let (space, _) = ui.allocate_exact_size(vec2(130.0, 24.0), Sense::hover());
            (ui.painter()).hline(
                space.x_range().shrink(10.0),
                space.center().y,
                Stroke::new(1.5, FADED_INK),
            );
            for (rank, (&era, glow)) in Era::ALL.iter().zip(ERA_GLOWS).enumerate() {
                let at = space.left_center() + vec2(10.0 + rank as f32 * 110.0 / 3.0, 0.0);
                (ui.painter()).circle(
                    at,
                    if era == moment.era { 9.0 } else { 4.5 },
                    glow,
                    Stroke::new(1.5, INK),
                );
            }
            ui.label(faded(format!(
                "{} made",
                counted(moment.changes.len(), "change")
            )));
        },
    );
    Ok(())
}

/// Draws the dungeon's tilt as a little house, seen along the axis that the dungeon turns on.
fn dial(ui: &mut Ui, mechanism: &Mechanism) {
    let (space, _) = ui.allocate_exact_size(Vec2::splat(74.0), Sense::hover());
    let painter = ui.painter();
    painter.circle(
        space.center(),
        32.0,
        STAINED_PAPER,
        Stroke::new(1.5, FADED_INK),
    );
    let first_wall = if mechanism.axis == Lever::Up {
        Face::PlusX
    } else {
        Face::PlusZ
    };
    let up = mechanism.up();
    let lean = Rot2::from_angle(up.dot(first_wall.vector()).atan2(up.y));
    let pen = Pen {
        painter,
        centre: space.center(),
        radius: 22.0,
    };
    let leaning = |corners: &[(f32, f32)]| -> Vec<_> {
        corners
            .iter()
            .map(|&(x, y)| (lean * vec2(x, y)).into())
            .collect()
    };
    pen.polygon(
        &leaning(&[(0.65, -0.75), (0.65, 0.3), (-0.65, 0.3), (-0.65, -0.75)]),
        SEA_INK,
    );
    pen.polygon(&leaning(&[(0.9, 0.3), (0.0, 1.05), (-0.9, 0.3)]), RED_INK);
    pen.polygon(
        &leaning(&[(0.18, -0.75), (0.18, -0.15), (-0.18, -0.15), (-0.18, -0.75)]),
        STAINED_PAPER,
    );
    pen.polygon(&[(0.0, -1.75), (0.3, -1.3), (-0.3, -1.3)], INK);
}
