//! The choice of three gifts, at a shrine or from a guardian's spoils.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Frame, Key, Label, RichText, Sense, Ui},
};
use tumbletide_island::Upgrade;
use tumbletide_rules::{
    Autoplay,
    island::{Controls, CurrentIsland, Happening, Landfall, Player, Position, Spent},
};
use tumbletide_tables::capitalised;

use crate::game::{
    Screen,
    buttons::Buttons,
    island::keyboard::cap_of,
    ui::{
        Interface,
        menu::Cursor,
        theme::{FADED_INK, PAPER, RED_INK, STAINED_PAPER},
        widgets::{faded, key_cap, legend, sheet, veil},
    },
};

const CARD_POINTS: egui::Vec2 = egui::vec2(250.0, 215.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        open.run_if(in_state(Screen::Playing).and_then(not(resource_exists::<Autoplay>))),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        draw.run_if(in_state(Screen::Offering))
            .in_set(Interface::Menus),
    );
}

fn open(
    mut news: MessageReader<Happening>,
    controls: Res<Controls>,
    mut screen: ResMut<NextState<Screen>>,
) {
    if news.read().filter(|&&it| it == Happening::Offered).count() > 0 && controls.choice.is_none()
    {
        screen.set(Screen::Offering);
    }
}

fn draw(
    (mut contexts, buttons): (EguiContexts, Buttons),
    (atlas, landfall, spent): (Res<CurrentIsland>, Res<Landfall>, Res<Spent>),
    player: Single<&Position, With<Player>>,
    (mut controls, mut screen): (ResMut<Controls>, ResMut<NextState<Screen>>),
    mut chosen: Local<usize>,
) -> Result {
    let Some((_, gifts)) = landfall.offer_at(player.now, &spent) else {
        screen.set(Screen::Playing);
        return Ok(());
    };
    let context = contexts.ctx_mut()?;
    veil(context);
    let is_taken = sheet(
        context,
        "offering",
        Align2::CENTER_CENTER,
        egui::Vec2::ZERO,
        |ui| {
            ui.heading("Take one. It is yours for the voyage.");
            let step = Cursor::default()
                .nudge(ui, &[("", ())])
                .map_or(0, |it| it.1);
            *chosen = (*chosen as isize + step).rem_euclid(gifts.len() as isize) as usize;
            let mut is_taken = ui.input(|input| input.key_pressed(Key::Enter));
            ui.horizontal_top(|ui| {
                for (place, gift) in atlas.content.upgrades_named(gifts).enumerate() {
                    let card = card(ui, gift, place == *chosen, &buttons);
                    if card.clicked()
                        || card.hovered() && ui.input(|input| input.pointer.is_moving())
                    {
                        *chosen = place;
                    }
                    is_taken |= card.clicked();
                }
            });
            let keys = [
                ("Left, Right", "D-pad", "choose"),
                ("Enter", "A", "take it"),
                ("Esc", "B", "not yet"),
            ];
            legend(
                ui,
                &keys.map(|(key, button, meaning)| (buttons.either(key, button), meaning)),
            );
            is_taken
        },
    );
    if is_taken {
        controls.choice = Some(std::mem::take(&mut *chosen));
        screen.set(Screen::Playing);
    }
    Ok(())
}

fn card(ui: &mut Ui, gift: &Upgrade, is_chosen: bool, buttons: &Buttons) -> egui::Response {
    let (fill, edge) = if is_chosen {
        (STAINED_PAPER, RED_INK)
    } else {
        (PAPER, FADED_INK)
    };
    let frame = Frame::new()
        .fill(fill)
        .stroke((2.0, edge))
        .corner_radius(5)
        .inner_margin(12);
    let shown = frame.show(ui, |ui| {
        ui.vertical(|ui| {
            ui.set_min_size(CARD_POINTS);
            ui.set_width(CARD_POINTS.x);
            ui.horizontal(|ui| {
                ui.label(faded(capitalised(gift.upgrade.name())));
                if let Some(taught) = gift.teaches {
                    key_cap(ui, &cap_of(taught, buttons));
                }
            });
            ui.add(Label::new(RichText::new(&gift.title).size(25.0)).wrap());
            ui.add(Label::new(RichText::new(&gift.says).size(18.0)).wrap());
        });
    });
    ui.interact(shown.response.rect, ui.id().with(&gift.title), Sense::CLICK)
}
