//! The sketch in the inspector: what the chosen room is, the patterns, and the list of pins.

use bevy_egui::egui::{CollapsingHeader, ComboBox, Grid, Label, Ui, WidgetInfo, WidgetType};
use hexx::Hex;
use tumbletide_art::Emblem;
use tumbletide_base::files::Name;
use tumbletide_island::{ChallengeKind, Door, Key, KeyId, Pin, Sketch};
use tumbletide_tables::counted;

use crate::{
    game::ui::widgets::faded,
    studio::{
        island::{Made, Viewer, overlays::Overlay},
        widgets::section,
    },
};

/// The list leaves the rest to the room that each is on.
const MOST_LISTED: usize = 40;

pub(in crate::studio::island) fn show_room(
    ui: &mut Ui,
    made: &Made,
    hex: Hex,
    sketch: &mut Sketch,
) {
    let (island, Some((_, room))) = (&made.island, made.room(hex)) else {
        return;
    };
    let (content, zone) = (&island.content, island.inputs.zone_name());
    let mut prefabs: Vec<_> = content.prefabs_of(&zone).collect();
    // One that does not fit the exits would move the room's walls.
    prefabs.sort_by_key(|it| it.rotations(room.exits).next().is_none());
    let prefabs = prefabs.into_iter().map(|it| it.name.clone());
    let mut specials: Vec<_> = content
        .rooms()
        .filter(|it| it.folder == "specials")
        .collect();
    specials.sort_by_key(|it| it.zone != Some(&zone));
    let specials = specials.into_iter().map(|it| it.name.clone());
    let challenges = ChallengeKind::ALL.iter().map(|kind| Name::new(kind.name()));
    Grid::new("room pins").spacing([8.0, 2.0]).show(ui, |ui| {
        choose(ui, "Prefab", prefabs, |name| Pin::Prefab(hex, name), sketch);
        choose(
            ui,
            "Special room",
            specials,
            |name| Pin::Special(hex, name),
            sketch,
        );
        choose(
            ui,
            "Challenge",
            challenges,
            |name| Pin::Challenge(hex, name),
            sketch,
        );
    });
    ui.horizontal(|ui| {
        for (label, pin) in [
            ("Dock here", Pin::Dock(hex)),
            ("Goal here", Pin::Goal(hex)),
            ("Tablet here", Pin::Tablet(hex, true)),
        ] {
            if ui.small_button(label).clicked() {
                sketch.put(pin);
            }
        }
    });
    list(ui, sketch, |pin| pin.hexes().any(|it| it == hex));
}

/// A row with a list of names, any one of which can be pinned.
fn choose(
    ui: &mut Ui,
    label: &str,
    names: impl Iterator<Item = Name>,
    pin: impl Fn(Name) -> Pin,
    sketch: &mut Sketch,
) {
    let names: Vec<_> = names.collect();
    let pinned = names.iter().find(|&name| sketch.has(&pin(name.clone())));
    let (label_id, mut chosen) = (ui.label(label).id, pinned);
    let shown = pinned.map_or("as generated", Name::as_str);
    let list = ComboBox::from_id_salt(label)
        .selected_text(shown)
        .width(140.0)
        .height(400.0);
    let list = list.show_ui(ui, |ui| {
        ui.selectable_value(&mut chosen, None, "as generated");
        for name in &names {
            ui.selectable_value(&mut chosen, Some(name), name.as_str());
        }
    });
    list.response.labelled_by(label_id);
    if chosen != pinned {
        if let Some(name) = pinned {
            sketch.lift(&pin(name.clone()));
        }
        if let Some(name) = chosen {
            sketch.put(pin(name.clone()));
        }
    }
    ui.end_row();
}

pub(in crate::studio::island) fn show_pins(
    ui: &mut Ui,
    made: &Made,
    sketch: &mut Sketch,
    viewer: &mut Viewer,
) {
    section(ui, "The sketch");
    CollapsingHeader::new("Patterns that it must have").show_unindented(ui, |ui| {
        for (name, pattern) in &made.island.content.patterns {
            let pin = Pin::Pattern(name.clone());
            let mut is_wanted = sketch.has(&pin);
            let mark = if made.island.patterns.contains(name) {
                " ✔"
            } else {
                ""
            };
            let tick = ui.checkbox(&mut is_wanted, format!("{name}{mark}"));
            match (tick.on_hover_text(&pattern.about).changed(), is_wanted) {
                (true, true) => {
                    sketch.put(pin);
                    viewer.overlays.insert(Overlay::Patterns);
                }
                (true, false) => sketch.lift(&pin),
                _ => {}
            }
        }
    });
    if sketch.is_empty() {
        ui.label(faded("Each edit on the map becomes a pin."));
        return;
    }
    let is_ground = |pin: &Pin| matches!(pin, Pin::Land(_) | Pin::Sea(_));
    ui.horizontal(|ui| {
        let painted = sketch.pins().filter(|it| is_ground(it)).count();
        ui.label(format!(
            "{}, {painted} of them painted",
            counted(sketch.pins().count(), "pin")
        ));
        if ui.small_button("Lift all").clicked() {
            *sketch = Sketch::default();
        }
    });
    list(ui, sketch, |pin| !is_ground(pin));
}

/// Each pin, with a button that lifts it.
fn list(ui: &mut Ui, sketch: &mut Sketch, is_listed: impl Fn(&Pin) -> bool) {
    let pins: Vec<_> = sketch
        .pins()
        .filter(|it| is_listed(it))
        .take(MOST_LISTED)
        .cloned()
        .collect();
    for pin in pins {
        let colour = match pin {
            Pin::Key(Key { id, .. }) | Pin::Door(Door { key: id, .. })
                if usize::from(id.0) < KeyId::COUNT =>
            {
                format!(" ({})", Emblem::of(id).name)
            }
            _ => String::new(),
        };
        ui.horizontal(|ui| {
            let lift = ui.small_button("Lift");
            lift.widget_info(|| {
                WidgetInfo::labeled(WidgetType::Button, true, format!("Lift {pin}"))
            });
            if lift.clicked() {
                sketch.lift(&pin);
            }
            ui.add(Label::new(faded(format!("{pin}{colour}"))).truncate());
        });
    }
}
