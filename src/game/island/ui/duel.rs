//! A guardian's name, health and weakness, at the top of the screen and clear of the fight.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{Align2, Label, RichText, Sense, Vec2, vec2},
};
use tumbletide_rules::island::{Critter, Duel, Health, Mind};

use super::{
    theme::{INK, RED_INK, SEA_INK, STAINED_PAPER},
    widgets::faint_sheet,
};

const BAR_POINTS: Vec2 = vec2(500.0, 12.0);
const OPACITY: f32 = 0.85;

pub(super) fn draw(
    mut contexts: EguiContexts,
    duel: Res<Duel>,
    critters: Query<(&Critter, &Health)>,
) -> Result {
    let Some((guardian, health)) = critters.iter().find(|it| it.0.is_guardian) else {
        return Ok(());
    };
    let species = &guardian.species;
    let phase = duel
        .phase
        .checked_sub(1)
        .and_then(|it| species.phases.get(it));
    let line = match (guardian.mind, phase) {
        (Mind::Dying { .. }, _) => Some(("Beaten!", SEA_INK)),
        _ if guardian.is_floundering() => Some(("Caught! Strike now.", SEA_INK)),
        (Mind::Startled { .. }, Some(phase)) => Some((&*phase.says, RED_INK)),
        _ => species
            .hint
            .as_deref()
            .filter(|_| !duel.has_floundered)
            .map(|it| (it, INK)),
    };
    faint_sheet(
        contexts.ctx_mut()?,
        "duel",
        (Align2::CENTER_TOP, Vec2::ZERO),
        OPACITY,
        |ui| {
            ui.set_width(BAR_POINTS.x);
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.vertical_centered(|ui| {
                ui.add(
                    Label::new(
                        RichText::new(species.title.as_deref().unwrap_or("The guardian"))
                            .size(22.0),
                    )
                    .truncate(),
                );
                let (bar, _) = ui.allocate_exact_size(BAR_POINTS, Sense::hover());
                let at = |share: f32| bar.left() + bar.width() * share;
                ui.painter().rect_filled(bar, 3, STAINED_PAPER);
                ui.painter()
                    .rect_filled(bar.with_max_x(at(health.left / health.most)), 3, RED_INK);
                for phase in &species.phases {
                    ui.painter()
                        .vline(at(phase.below.0), bar.y_range(), (2.0, INK));
                }
                if let Some((words, ink)) = line {
                    ui.add(Label::new(RichText::new(words).size(17.0).color(ink)).truncate());
                }
            });
        },
    );
    Ok(())
}
