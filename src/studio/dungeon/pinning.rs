//! Pins, swaps and turns the mechanism of the chosen room, and lists the pins.

use bevy_egui::egui::{Button, Label, Ui};
use tumbletide_dungeon::{
    Design, Face, RoomId,
    generate::{Kit, Pin, Pins},
    plan::Purpose,
};
use tumbletide_tables::capitalised;

use super::DungeonProject;
use crate::{
    game::ui::widgets::faded,
    studio::widgets::{pick, section, warning},
};

/// `design` is the last that could be made, and `refusal` says why the pins now give none.
pub(super) fn show(
    ui: &mut Ui,
    (design, refusal): (Option<&Design>, Option<&str>),
    kit: &Kit,
    project: &mut DungeonProject,
) {
    let Some(brief) = project.settings.generator.filter(|it| !it.temporal) else {
        return;
    };
    let purpose_of = |pin: &Pin| kit.mechanism(&pin.mechanism).map(|it| it.purpose);
    let mut pins = brief.pins.to_vec();
    let (party, mut is_same_dungeon) = (RoomId(project.party), false);
    if let Some((held, purpose)) = design.and_then(|it| Pin::holding(it, party)) {
        section(ui, &format!("{purpose} {}", held.number));
        let is_here = |pin: &Pin| pin.number == held.number && purpose_of(pin) == Some(purpose);
        if let Some(edited) = edit(ui, &held, purpose, kit, pins.iter().any(is_here)) {
            is_same_dungeon = edited == held && refusal.is_none();
            pins.retain(|pin| !is_here(pin));
            pins.push(edited);
        }
        ui.label(faded("Click a room to choose its mechanism."));
    }
    pins.retain(|pin| {
        let place = purpose_of(pin).map_or("Mechanism".to_owned(), |it| capitalised(it.name()));
        let floor = pin.floor.map(|it| format!(", on {it}")).unwrap_or_default();
        let row = ui.horizontal(|ui| {
            let is_lifted = ui.small_button("Lift").clicked();
            ui.label(format!("{place} {}: {}{floor}", pin.number, pin.mechanism));
            is_lifted
        });
        !row.inner
    });
    if let Some(refusal) = refusal {
        ui.add(Label::new(warning(capitalised(refusal))).wrap());
    }
    if let Some(pins) = Pins::try_from(pins).ok().filter(|&it| it != brief.pins) {
        // The rooms of a mechanism are numbered from its first, which a swap leaves where it is.
        let first =
            design.and_then(|it| Some(it.layout.mechanisms[it.installation_of(party)?].first_room));
        project.pin(pins, is_same_dungeon);
        project.party = first.unwrap_or_default();
    }
}

/// The pin that the designer asks for, if any.
fn edit(ui: &mut Ui, held: &Pin, purpose: Purpose, kit: &Kit, is_pinned: bool) -> Option<Pin> {
    let mut mechanism = &held.mechanism;
    let alike = kit.all_mechanisms().filter(|it| it.1.purpose == purpose);
    ui.horizontal(|ui| {
        pick(
            ui,
            "Mechanism",
            &mut mechanism,
            alike.map(|it| it.0),
            ToString::to_string,
        )
    });
    let starts = kit.mechanism(mechanism)?.declares.starts;
    let floors = Face::ROUND
        .into_iter()
        .cycle()
        .skip_while(|&it| Some(it) != held.floor);
    // The entry's door leads outside, so it stays as it is drawn.
    let turned = (held
        .floor
        .filter(|it| purpose != Purpose::Entry && Face::ROUND.contains(it)))
    .and_then(|_| floors.skip(1).take(3).find(|&it| starts.has(it)));
    let buttons = ui.horizontal(|ui| {
        let pin = ui.add_enabled(!is_pinned, Button::new("Pin it"));
        let turn = ui.add_enabled(turned.is_some(), Button::new("Turn it"));
        let pin = pin.on_hover_text("Every seed then has it in this place of the route.");
        let turn = turn.on_hover_text("It starts with another of its faces as the floor.");
        (
            pin.clicked(),
            turn.on_disabled_hover_text("It can start only as it lies.")
                .clicked(),
        )
    });
    let floor = match buttons.inner {
        (true, _) => held.floor,
        (_, true) => turned,
        _ if *mechanism != held.mechanism => None,
        _ => return None,
    };
    Some(Pin {
        mechanism: mechanism.clone(),
        number: held.number,
        floor,
    })
}

/// The first room of each mechanism that is pinned.
pub(super) fn pinned_rooms(design: &Design) -> impl Iterator<Item = RoomId> {
    let pins = design.inputs.generator.unwrap_or_default().pins;
    let rooms = design
        .layout
        .mechanisms
        .iter()
        .map(|it| RoomId(it.first_room));
    rooms.filter(move |&room| {
        Pin::holding(design, room).is_some_and(|(held, _)| {
            pins.iter()
                .any(|it| (&it.mechanism, it.number) == (&held.mechanism, held.number))
        })
    })
}
