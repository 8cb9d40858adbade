//! Lists of what the captain holds and of who is aboard.

use bevy_egui::egui::{FontId, Label, RichText, TextFormat, Ui, text::LayoutJob};
use tumbletide_base::files::{Name, shortened};
use tumbletide_island::{Content, UpgradeKind};
use tumbletide_rules::island::Hand;

use crate::game::ui::theme::{FADED_INK, INK};

const TEXT_POINTS: f32 = 14.0;
const MOST_NAME_LETTERS: usize = 30;

pub(in crate::game) fn upgrades(ui: &mut Ui, names: &[Name], content: &Content) {
    for upgrade in content
        .upgrades_named(names)
        .filter(|it| it.upgrade != UpgradeKind::Sea)
    {
        entry(ui, &upgrade.title, &upgrade.says);
    }
}

pub(in crate::game) fn crew(ui: &mut Ui, hands: &[Hand], content: &Content) {
    for hand in hands {
        let knack = content.upgrades_named(&hand.knack).next();
        let words = knack
            .map(|it| format!("{}: {}", it.title, it.says))
            .unwrap_or_default();
        entry(
            ui,
            &format!(
                "{}, {}",
                shortened(&hand.name, MOST_NAME_LETTERS),
                hand.role
            ),
            &words,
        );
    }
    if hands.is_empty() {
        ui.label(RichText::new("Only you.").size(TEXT_POINTS));
    }
}

pub(super) fn entry(ui: &mut Ui, title: &str, words: &str) {
    let mut job = LayoutJob::default();
    job.append(
        &format!("{title}. "),
        0.0,
        TextFormat::simple(FontId::proportional(TEXT_POINTS + 2.0), INK),
    );
    job.append(
        words,
        0.0,
        TextFormat::simple(FontId::proportional(TEXT_POINTS), FADED_INK),
    );
    ui.add(Label::new(job).wrap());
}
