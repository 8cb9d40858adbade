//! A zone's colours, light, weather and plants, as controls.

use std::ops::RangeInclusive;

use bevy_egui::egui::{ComboBox, Grid, Ui, WidgetInfo, WidgetType};
use toml_edit::Value;
use tumbletide_base::Colour;
use tumbletide_island::{
    Content, GroundTexture, Habitat, Light, ModelName, ModelUse, Palette, Weather,
};

use crate::studio::{
    widgets::section,
    workshop::{
        document::{Document, keys, number},
        room::{choose, models, slide},
    },
};

enum Field {
    Colour(Colour),
    Number(f32, RangeInclusive<f32>),
}

/// `habitat` has the values that the file takes from the zone that it is like.
pub(super) fn show(ui: &mut Ui, document: &mut Document, habitat: &Habitat, content: &Content) {
    ui.spacing_mut().slider_width = 110.0;
    for (title, fields) in sections(habitat) {
        section(ui, title);
        // A section that is given must be given whole.
        let mut whole = document.clone();
        whole.add_section(title);
        for (key, field) in fields
            .iter()
            .filter(|(key, _)| document.get(&keys([title, key])).is_none())
        {
            whole.set(&keys([title, key]), field.value());
        }
        edit(document, whole, |whole| {
            show_fields(ui, whole, title, &fields);
        });
    }
    section(ui, "Ground and plants");
    let mut whole = document.clone();
    whole.set(&keys(["ground"]), habitat.ground.name());
    edit(document, whole, |whole| {
        choose(
            ui,
            whole,
            &keys(["ground"]),
            "Texture",
            GroundTexture::ALL.iter().map(|it| it.name()),
        );
    });
    let lists = [
        ("tall_plants", &habitat.tall_plants),
        ("low_plants", &habitat.low_plants),
        ("shore_plants", &habitat.shore_plants),
    ];
    for (key, plants) in lists {
        if let Some(plants) = show_plants(ui, key, plants, content) {
            document.set(&keys([key]), Value::from_iter(plants));
        }
    }
}

/// Takes `whole` for the document only if the controls change it.
fn edit(document: &mut Document, mut whole: Document, show: impl FnOnce(&mut Document)) {
    let before = whole.text();
    show(&mut whole);
    if whole.text() != before {
        *document = whole;
    }
}

impl Field {
    fn value(&self) -> Value {
        match self {
            Self::Colour(colour) => format!("#{:06x}", colour.srgb()).into(),
            Self::Number(value, _) => number(*value),
        }
    }
}

fn sections(habitat: &Habitat) -> [(&'static str, Vec<(&'static str, Field)>); 3] {
    let Palette {
        ground,
        patch,
        trail,
        rock,
        cap,
        leaf,
        accent,
        sand,
        pond,
        shallows,
        deep,
    } = habitat.palette;
    let Light {
        sun,
        sun_height,
        sun_bearing,
        sky,
        fog,
        fog_density,
    } = habitat.light;
    let Weather {
        colour,
        specks,
        wind,
        fall,
    } = habitat.weather;
    let palette = [
        ("ground", ground),
        ("patch", patch),
        ("trail", trail),
        ("rock", rock),
        ("cap", cap),
        ("leaf", leaf),
        ("accent", accent),
        ("sand", sand),
        ("pond", pond),
        ("shallows", shallows),
        ("deep", deep),
    ];
    let light = vec![
        ("sun", Field::Colour(sun)),
        ("sky", Field::Colour(sky)),
        ("fog", Field::Colour(fog)),
        ("sun_height", Field::Number(sun_height.0, 10.0..=89.0)),
        ("sun_bearing", Field::Number(sun_bearing.0, 0.0..=360.0)),
        ("fog_density", Field::Number(fog_density.0, 0.0..=1.0)),
    ];
    let weather = vec![
        ("colour", Field::Colour(colour)),
        ("specks", Field::Number(specks.0, 0.0..=2000.0)),
        ("wind", Field::Number(wind.0, -20.0..=20.0)),
        ("fall", Field::Number(fall.0, -20.0..=20.0)),
    ];
    let palette = palette.map(|(key, colour)| (key, Field::Colour(colour)));
    [
        ("palette", palette.into()),
        ("light", light),
        ("weather", weather),
    ]
}

fn show_fields(
    ui: &mut Ui,
    document: &mut Document,
    title: &'static str,
    fields: &[(&'static str, Field)],
) {
    let colours = fields.iter().filter_map(|(key, field)| {
        if let Field::Colour(it) = field {
            Some((*key, it))
        } else {
            None
        }
    });
    Grid::new(title)
        .spacing([6.0, 2.0])
        .min_col_width(20.0)
        .show(ui, |ui| {
            for (place, (key, colour)) in colours.enumerate() {
                let [_, mut rgb @ ..] = colour.srgb().to_be_bytes();
                let button = ui.color_edit_button_srgb(&mut rgb);
                if button.labelled_by(ui.label(key).id).changed() {
                    let [red, green, blue] = rgb;
                    document.set(
                        &keys([title, key]),
                        format!("#{red:02x}{green:02x}{blue:02x}"),
                    );
                }
                if place % 3 == 2 {
                    ui.end_row();
                }
            }
        });
    for (key, field) in fields {
        if let Field::Number(value, range) = field {
            slide(ui, document, &keys([title, key]), range.clone(), *value);
        }
    }
}

/// Gives the new list, if it has changed. A plant that is listed twice is planted twice as often.
fn show_plants<'a>(
    ui: &mut Ui,
    key: &str,
    plants: &[ModelName],
    content: &'a Content,
) -> Option<Vec<&'a str>> {
    let before: Vec<_> = plants.iter().map(|it| it.name()).collect();
    let mut names: Vec<&str> = before.clone();
    let add = ComboBox::from_id_salt(key)
        .selected_text(format!("Add to {key}"))
        .height(400.0)
        .show_ui(ui, |ui| {
            names
                .extend(models(content, ModelUse::Plant).filter(|&name| ui.button(name).clicked()));
        });
    add.response
        .widget_info(|| WidgetInfo::labeled(WidgetType::ComboBox, true, format!("Add to {key}")));
    ui.horizontal_wrapped(|ui| {
        names.retain(|name| !ui.small_button(format!("{name} ×")).clicked());
    });
    (names != before).then_some(names)
}
