//! The harbour's page: its wares, the boat's room, and who is aboard.

use bevy_egui::egui::{Align2, Context, Label, RichText, ScrollArea, Ui, Vec2};
use tumbletide_rules::voyage::{Bar, HULL_ROOM, Order, Price, Voyage, Ware};
use tumbletide_tables::{capitalised, counted};

use super::holdings;
use crate::game::ui::{
    icons::Icon,
    menu::{Cursor, WIDTH_POINTS},
    widgets::{faded, sheet, veil},
};

const COLUMN_POINTS: f32 = 355.0;
const HEIGHT_POINTS: f32 = 470.0;

/// Returns the row that is chosen, which has no order if it leads back to the chart.
#[expect(
    clippy::option_option,
    reason = "no row, and a row with no order, differ"
)]
pub(super) fn show(
    context: &Context,
    voyage: &Voyage,
    (wares, outfit): (&[Ware], &str),
    cursor: &mut Cursor,
) -> Option<Option<Order>> {
    let labels: Vec<_> = wares.iter().map(|ware| label(ware, voyage)).collect();
    let rows = labels
        .iter()
        .zip(wares)
        .map(|(label, ware)| (label.as_str(), Some(ware.order)));
    let rows: Vec<_> = [("To the chart", None)].into_iter().chain(rows).collect();
    veil(context);
    sheet(
        context,
        "harbour",
        Align2::CENTER_CENTER,
        Vec2::ZERO,
        |ui| {
            ui.heading(format!("In port at {}", voyage.here().name));
            show_purse(ui, voyage);
            let columns = ui.horizontal_top(|ui| {
                let list = ui.vertical(|ui| {
                    ui.set_min_size([WIDTH_POINTS + 70.0, HEIGHT_POINTS].into());
                    cursor.choose(ui, &rows)
                });
                column(ui, "ware", |ui| {
                    match cursor.row().checked_sub(1).and_then(|it| wares.get(it)) {
                        Some(ware) => show_ware(ui, ware, voyage),
                        None => _ = ui.label(faded("Choose a ware to read what it does. Prices rise towards the east.")),
                    }
                    ui.separator();
                    holdings::entry(
                        ui,
                        "The boat",
                        &format!(
                            "Berths and fittings fill {} of its {HULL_ROOM} spaces. It carries {outfit}.",
                            voyage.room_used()
                        ),
                    );
                    holdings::crew(ui, &voyage.log.crew, &voyage.content);
                });
                column(ui, "held", |ui| {
                    holdings::upgrades(ui, &voyage.log.upgrades, &voyage.content);
                });
                list.inner
            });
            columns.inner
        },
    )
}

pub(super) fn show_purse(ui: &mut Ui, voyage: &Voyage) {
    let log = &voyage.log;
    ui.horizontal(|ui| {
        for (icon, count) in [
            (Icon::Tablet { is_held: true }, log.tablets.to_string()),
            (Icon::Coin, log.coins.to_string()),
            (Icon::Crew, format!("{} of {}", log.crew.len(), log.berths)),
        ] {
            icon.show(ui);
            ui.label(count);
        }
    });
}

fn column(ui: &mut Ui, name: &str, fill: impl FnOnce(&mut Ui)) {
    ui.vertical(|ui| {
        ui.set_width(COLUMN_POINTS);
        ui.spacing_mut().item_spacing.y = 3.0;
        ScrollArea::vertical()
            .id_salt(name)
            .min_scrolled_height(HEIGHT_POINTS)
            .max_height(HEIGHT_POINTS)
            .show(ui, fill);
    });
}

/// Its title, and what it does.
fn words<'a>(ware: &Ware, voyage: &'a Voyage) -> (&'a str, &'a str) {
    match (
        ware.upgrade
            .as_ref()
            .and_then(|it| voyage.content.upgrade(it).ok()),
        ware.order,
    ) {
        (Some(upgrade), _) => (&upgrade.title, &upgrade.says),
        (_, Order::AddBerth) => (
            "One more berth",
            "Room for one more hand, and so for one more trait. It fills 1 space in the boat.",
        ),
        (_, Order::BuyMeal) => (
            "A hot meal",
            "One more heart, on the next island alone. You can eat five, and each costs more.",
        ),
        (_, Order::BuyHat) => (
            "A frog's hat",
            "With a hat, the frog gives two coins on each island.",
        ),
        _ => (
            "Sell a tablet",
            "Tablets pay for crossings, so keep what you need.",
        ),
    }
}

fn label(ware: &Ware, voyage: &Voyage) -> String {
    let price = match (ware.bar, ware.price) {
        (Some(Bar::Sold), _) => "yours".to_owned(),
        (Some(Bar::NoRoom), _) => "no room".to_owned(),
        (_, Price::Coins(coins)) => counted(coins, "coin"),
        (_, Price::Tablets(tablets)) => counted(tablets, "tablet"),
        (_, Price::Pays(coins)) => format!("+{coins} coins"),
    };
    format!("{}: {price}", words(ware, voyage).0)
}

fn show_ware(ui: &mut Ui, ware: &Ware, voyage: &Voyage) {
    let (title, says) = words(ware, voyage);
    ui.label(RichText::new(title).size(25.0));
    ui.add(Label::new(RichText::new(says).size(18.0)).wrap());
    if let Some(upgrade) = voyage.content.upgrades_named(&ware.upgrade).next() {
        let room = upgrade
            .fitting
            .map(|it| format!(", which fills {} in the boat", counted(it.room, "space")));
        ui.label(faded(format!(
            "{}{}.",
            capitalised(upgrade.upgrade.name()),
            room.unwrap_or_default()
        )));
    }
    if let Some(parts) = ware.parts.as_ref().filter(|it| !it.parts.is_empty()) {
        ui.add(
            Label::new(faded(format!(
                "The price includes what the boat then needs: {}.",
                parts.in_words()
            )))
            .wrap(),
        );
    }
    let regret = match (ware.bar, ware.price) {
        (Some(Bar::NoRoom), _) => "The boat has no room for it.",
        (Some(Bar::TooDear), Price::Coins(_)) => "You would need more coins.",
        (Some(Bar::TooDear), _) => "You have too few tablets, and must keep one.",
        _ => return,
    };
    ui.label(faded(regret));
}
