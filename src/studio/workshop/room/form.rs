//! The parts of a room's file that are not places: its exits, its zones, its odds, and the kind of
//! the chosen obstacle.

use std::ops::RangeInclusive;

use bevy_egui::egui::{DragValue, Slider, SliderClamping, Ui};
use toml_edit::Value;
use tumbletide_base::files::Name;
use tumbletide_island::{Content, ModelUse, hexes::Side, layout::Footing};

use super::tools::{models, thinnest};
use crate::{
    game::ui::widgets::faded,
    studio::{
        widgets::{pick, section},
        workshop::document::{Document, Step, keys, number, within},
    },
};

pub(super) fn show(
    ui: &mut Ui,
    document: &mut Document,
    folder: &str,
    selected: Option<&[Step]>,
    content: &Content,
) {
    ui.spacing_mut().slider_width = 110.0;
    let zones = content.zone_names();
    if folder == "specials" {
        section(ui, "Where it is used");
        choose(
            ui,
            document,
            &keys(["special", "zone"]),
            "Zone",
            zones.iter().map(Name::as_str),
        );
        slide(
            ui,
            document,
            &keys(["special", "frequency"]),
            0.0..=1.0,
            0.0,
        );
    } else {
        section(ui, "Zones that use it");
        if let Some(chosen) = tick(ui, document, "zones", zones.iter().map(Name::as_str)) {
            document.set(&keys(["zones"]), Value::from_iter(chosen));
        }
        ui.label(faded("With none ticked, every zone does."));
    }
    if folder == "prefabs" {
        show_odds(ui, document);
        show_exits(ui, document);
    } else if folder == "challenges" {
        section(ui, "The challenge");
        slide(
            ui,
            document,
            &keys(["challenge", "seconds"]),
            0.0..=60.0,
            0.0,
        );
        let path = keys(["challenge", "rounds"]);
        let mut rounds = document.number(&path).map_or(1, |it| it as i64);
        if ui
            .add(Slider::new(&mut rounds, 1..=9).text("rounds"))
            .changed()
        {
            document.set(&path, rounds);
        }
    }
    if let Some(path) = selected.filter(|path| document.get(path).is_some()) {
        section(ui, "The chosen one");
        if path[0] == Step::Key("underfoot") {
            choose(
                ui,
                document,
                &within(path, "kind"),
                "Is",
                Footing::ALL.iter().map(|it| it.name()),
            );
        } else {
            choose(
                ui,
                document,
                &within(path, "kind"),
                "Is",
                models(content, ModelUse::Obstacle),
            );
        }
        slide(
            ui,
            document,
            &within(path, "radius"),
            thinnest(path)..=10.0,
            1.0,
        );
    }
}

fn show_odds(ui: &mut Ui, document: &mut Document) {
    section(ui, "How often");
    slide(ui, document, &keys(["weight"]), 0.0..=10.0, 1.0);
    let path = keys(["most"]);
    let before = document.number(&path).map(|it| it as i64);
    let (mut is_capped, mut most) = (before.is_some(), before.unwrap_or(1));
    ui.horizontal(|ui| {
        ui.checkbox(&mut is_capped, "at most");
        ui.add_enabled(
            is_capped,
            DragValue::new(&mut most)
                .range(0..=u32::MAX)
                .speed(0.05)
                .suffix(" on an island"),
        );
    });
    match is_capped.then_some(most) {
        now if now == before => {}
        Some(most) => document.set(&path, most),
        None => document.remove(&path),
    }
}

fn show_exits(ui: &mut Ui, document: &mut Document) {
    section(ui, "Exits");
    let mut fits_any = document.get(&keys(["open"])).is_none();
    match (
        ui.checkbox(&mut fits_any, "It fits any exits").changed(),
        fits_any,
    ) {
        (true, true) => document.swap_key("open", "any_exits", true),
        (true, false) => {
            document.swap_key("any_exits", "open", Value::from_iter(["n", "s"]));
        }
        (false, true) => {}
        (false, false) => {
            if let Some(sides) = tick(ui, document, "open", Side::ALL.iter().map(|it| it.name())) {
                document.set(&keys(["open"]), Value::from_iter(sides));
            }
        }
    }
}

/// A box for each word that a list could hold. Gives the new list, if one was clicked.
fn tick<'a>(
    ui: &mut Ui,
    document: &Document,
    key: &'static str,
    words: impl Iterator<Item = &'a str>,
) -> Option<Vec<&'a str>> {
    let (listed, mut is_changed) = (document.words(&keys([key])), false);
    let row = ui.horizontal_wrapped(|ui| {
        let is_ticked = |word: &&str| {
            let mut is_on = listed.iter().any(|it| Name::new(it).as_str() == *word);
            is_changed |= ui.checkbox(&mut is_on, *word).changed();
            is_on
        };
        words.filter(is_ticked).collect()
    });
    is_changed.then_some(row.inner)
}

pub(in crate::studio::workshop) fn choose<'a>(
    ui: &mut Ui,
    document: &mut Document,
    path: &[Step],
    label: &str,
    words: impl Iterator<Item = &'a str>,
) {
    let before = document.word(path).unwrap_or_default().to_owned();
    let mut word = before.clone();
    ui.horizontal(|ui| pick(ui, label, &mut word, words.map(str::to_owned), |it| it));
    if word != before {
        document.set(path, word);
    }
}

/// A slider that is named by its key. `usual` is the value of a key that the file leaves out.
pub(in crate::studio::workshop) fn slide(
    ui: &mut Ui,
    document: &mut Document,
    path: &[Step],
    range: RangeInclusive<f32>,
    usual: f32,
) {
    let (mut value, Some(&Step::Key(name))) = (document.number(path).unwrap_or(usual), path.last())
    else {
        return;
    };
    if ui
        .add(
            Slider::new(&mut value, range)
                .clamping(SliderClamping::Edits)
                .max_decimals(2)
                .text(name),
        )
        .changed()
    {
        document.set(path, number(value));
    }
}
