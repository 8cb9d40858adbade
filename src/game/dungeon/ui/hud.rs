//! Hearts, the quest, and the state of the clockwork that turns the dungeon.

use bevy::prelude::{Res, Result, Single, Vec3, With};
use bevy_egui::{
    EguiContexts,
    egui::{Align2, RichText, Sense, Stroke, Ui, Vec2, emath::Rot2, vec2},
};
use tumbletide_dungeon::{Face, Lever, Settings, plan::PrizeKind};
use tumbletide_rules::dungeon::{
    Clockwork, Controls, CurrentDungeon, DungeonInventory, HEARTS, Health, Phase, Player, Way,
};
use tumbletide_tables::capitalised;

use super::signs;
use crate::game::{
    buttons::Buttons,
    preferences::Action,
    ui::{
        icons::{Icon, Pen},
        theme::{FADED_INK, INK, RED_INK, SEA_INK, STAINED_PAPER},
        widgets::{clock, faded, key_cap, sheet},
    },
};

/// The countdown turns red this long before a turn.
const SOON_SECONDS: f32 = 10.0;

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
                let is_listed =
                    !kind.is_tool() || dungeon.design.has_use_for(kind, &dungeon.moment);
                if is_held && is_listed || dungeon.design.layout.quest().contains(&kind) {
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

pub(super) fn draw_clockwork(
    mut contexts: EguiContexts,
    (clockwork, settings, buttons): (Res<Clockwork>, Res<Settings>, Buttons),
    controls: Single<&Controls, With<Player>>,
) -> Result {
    if clockwork.is_secret() {
        return Ok(());
    }
    sheet(
        contexts.ctx_mut()?,
        "clockwork",
        Align2::RIGHT_TOP,
        Vec2::ZERO,
        |ui| {
            ui.spacing_mut().item_spacing = vec2(5.0, 2.0);
            ui.horizontal(|ui| {
                dial(ui, &clockwork);
                ui.vertical(|ui| {
                    if clockwork.is_on_clock(&settings) {
                        countdown(ui, &clockwork);
                    }
                    face_row(
                        ui,
                        |ui| _ = ui.label(faded("Down")),
                        clockwork.stance.down,
                        None,
                    );
                    next_floors(ui, &clockwork, &buttons, controls.gaze);
                    // The lever is the second surprise, so it is not named until it has been pulled.
                    if clockwork.lever != clockwork.axis {
                        ui.label(
                            faded(format!("Lever {}: pending", clockwork.lever.name()))
                                .color(RED_INK),
                        );
                    } else if clockwork.lever == Lever::Down {
                        ui.label(faded("Lever down"));
                    }
                });
            });
        },
    );
    Ok(())
}

fn countdown(ui: &mut Ui, clockwork: &Clockwork) {
    let seconds = clockwork.seconds_to_turn().ceil();
    let text = match clockwork.phase {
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
}

/// The face that each key would bring down, or else the one that the clock will.
fn next_floors(ui: &mut Ui, clockwork: &Clockwork, buttons: &Buttons, gaze: Vec3) {
    let ahead = gaze
        .reject_from_normalized(clockwork.up())
        .normalize_or_zero();
    let bearing = |face: Face| {
        Some(vec2(
            face.vector().dot(ahead.cross(clockwork.up())),
            -face.vector().dot(ahead),
        ))
    };
    if !clockwork.has_key {
        let next = clockwork.next().down;
        return face_row(ui, |ui| _ = ui.label(faded("Next")), next, bearing(next));
    }
    for (action, way) in [(Action::Call, Way::Onward), (Action::TurnBack, Way::Back)] {
        let next = clockwork.after(way).down;
        face_row(
            ui,
            |ui| key_cap(ui, &buttons.cap(action)),
            next,
            bearing(next),
        );
    }
    ui.horizontal(|ui| {
        key_cap(ui, &buttons.cap(Action::Undo));
        ui.label(faded("take back"));
    });
}

/// `bearing` is the way to the face on the screen, where up is ahead.
fn face_row(ui: &mut Ui, lead: impl FnOnce(&mut Ui), face: Face, bearing: Option<Vec2>) {
    ui.horizontal(|ui| {
        // A row centres each item in the height that it has so far.
        ui.set_min_height(signs::POINTS);
        lead(ui);
        signs::show(ui, face);
        ui.label(faded(face.title()));
        if let Some(bearing) = bearing {
            let (space, _) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
            ui.painter().arrow(
                space.center() - bearing * 9.0,
                bearing * 18.0,
                Stroke::new(2.0, INK),
            );
        }
    });
}

/// Draws the dungeon's tilt as a little house, seen along the axis that the dungeon turns on.
fn dial(ui: &mut Ui, clockwork: &Clockwork) {
    let (space, _) = ui.allocate_exact_size(Vec2::splat(74.0), Sense::hover());
    let painter = ui.painter();
    painter.circle(
        space.center(),
        32.0,
        STAINED_PAPER,
        Stroke::new(1.5, FADED_INK),
    );
    let first_wall = if clockwork.axis == Lever::Up {
        Face::PlusX
    } else {
        Face::PlusZ
    };
    let up = clockwork.up();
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
