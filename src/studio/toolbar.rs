//! The bars along the top and the foot: tabs, undo, files, and the last notice.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align, Button, Key, Layout, Modifiers, Panel, RichText, Sides, Ui, WidgetInfo, WidgetType,
};
use tumbletide_base::files::shortened;
use tumbletide_tables::capitalised;

use super::{
    Library, Notice, Pane, Panels, Project, Sheet, Tab,
    filing::{Dialogue, Errand, Saved, export_menu},
    undo::Undo,
};
use crate::game::ui::widgets::faded;
use crate::{
    link::{Link, Mode},
    page,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        (show_toolbar, show_notice).chain().in_set(Pane::Bars),
    );
}

fn show_toolbar(
    (mut sheet, library): (ResMut<Sheet>, Res<Library>),
    (mut tab, mut project, mut undo): (ResMut<Tab>, ResMut<Project>, ResMut<Undo>),
    (mut dialogue, mut notice): (ResMut<Dialogue>, ResMut<Notice>),
) {
    Panel::top("toolbar").show(&mut sheet, |ui| {
        ui.spacing_mut().button_padding = (8.0, 3.0).into();
        ui.horizontal(|ui| {
            for &other in Tab::ALL {
                ui.selectable_value(
                    &mut *tab,
                    other,
                    RichText::new(capitalised(other.name())).size(15.0),
                );
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let screenshot = ui
                    .button("📷")
                    .on_hover_text("Save a picture of the window");
                screenshot
                    .widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "Screenshot"));
                if screenshot.clicked() {
                    dialogue.begin(Errand::Screenshot);
                }
                // The tables tab opens and saves files of its own.
                if *tab != Tab::Tables {
                    show_filing(ui, *tab, (&project, &library), &mut dialogue, &mut notice);
                    ui.separator();
                }
                let redo_keys = [
                    (Modifiers::COMMAND, Key::Y),
                    (Modifiers::COMMAND | Modifiers::SHIFT, Key::Z),
                ];
                if action(ui, "Redo", undo.can_redo(&project), &redo_keys) {
                    undo.redo(&mut project);
                }
                if action(
                    ui,
                    "Undo",
                    undo.can_undo(&project),
                    &[(Modifiers::COMMAND, Key::Z)],
                ) {
                    undo.undo(&mut project);
                    *notice = default();
                }
            });
        });
    });
}

fn show_filing(
    ui: &mut Ui,
    tab: Tab,
    (project, library): (&Project, &Library),
    dialogue: &mut Dialogue,
    notice: &mut Notice,
) {
    let is_dungeon = tab == Tab::Dungeon;
    let (label, tip) = if page::IS_IN_PAGE {
        ("Copy link", "The address that plays this")
    } else {
        ("Copy command", "The command line that makes this")
    };
    if ui.button(label).on_hover_text(tip).clicked() {
        let text = if page::IS_IN_PAGE {
            (link(tab, project).map(|it| page::link_to(&it.query())))
                .ok_or("No link can hold a record or a chart. Save the record, and send that.")
        } else {
            command_line(tab, project, library)
                .ok_or("No command can make a record's edits. Save the record first, or close it.")
        };
        match text {
            Ok(text) => {
                notice.tell(format!("Copied: {text}"));
                ui.copy_text(text);
            }
            Err(reason) => notice.warn(reason),
        }
    }
    export_menu(ui, tab, dialogue);
    if ui
        .button("Save record")
        .on_hover_text("All of it, with your notes, as JSON")
        .clicked()
    {
        dialogue.begin(Errand::Save(match tab {
            Tab::Dungeon => Saved::Dungeon,
            Tab::Chart => Saved::Chart,
            _ => Saved::Island,
        }));
    }
    if action(
        ui,
        "Save preset",
        tab != Tab::Chart,
        &[(Modifiers::COMMAND, Key::S)],
    ) {
        dialogue.begin(if is_dungeon {
            Errand::Save(Saved::DungeonPreset)
        } else {
            Errand::Save(Saved::Preset)
        });
    }
    if action(ui, "Open", true, &[(Modifiers::COMMAND, Key::O)]) {
        dialogue.begin(Errand::Open);
    }
}

/// A button that keys can press too, unless they are being typed into a field.
pub(super) fn action(
    ui: &mut Ui,
    label: &str,
    is_enabled: bool,
    keys: &[(Modifiers, Key)],
) -> bool {
    let hint = ui
        .ctx()
        .format_shortcut(&bevy_egui::egui::KeyboardShortcut::new(
            keys[0].0, keys[0].1,
        ));
    let button = ui
        .add_enabled(is_enabled, Button::new(label))
        .on_hover_text(hint);
    let is_free =
        !ui.ctx().text_edit_focused() && ui.memory(|memory| memory.top_modal_layer().is_none());
    let is_pressed = is_free
        && ui.input_mut(|input| keys.iter().any(|&(held, key)| input.consume_key(held, key)));
    button.clicked() || is_enabled && is_pressed
}

fn show_notice(
    mut sheet: ResMut<Sheet>,
    notice: Res<Notice>,
    tab: Res<Tab>,
    mut project: ResMut<Project>,
) {
    Panel::bottom("notice").show(&mut sheet, |ui| {
        let text = if !notice.text.is_empty() {
            RichText::new(&notice.text).monospace().size(11.0).color(notice.colour)
        } else if matches!(*tab, Tab::Island | Tab::Prefabs | Tab::Dungeon) {
            faded("Drag to orbit. Right-drag, or drag with Shift, to pan. Scroll to zoom. Double-click to fit.")
        } else if *tab == Tab::Chart {
            faded("Drag with a brush to paint an area. Scroll to zoom, and right-drag to pan. Hover for details.")
        } else if *tab == Tab::Tables {
            faded("The rolls and the odds follow the text as you type.")
        } else {
            faded("This follows the settings on the left.")
        };
        Sides::new().shrink_left().truncate().height(0.0).show(ui, |ui| ui.label(text), |ui| show_open_file(ui, *tab, &mut project));
    });
}

fn show_open_file(ui: &mut Ui, tab: Tab, project: &mut Project) {
    let Some((file, is_changed)) = project.open_file(tab) else {
        return;
    };
    let close = ui
        .small_button("Close")
        .on_hover_text("Show what the generator makes of this seed and these settings");
    let mark = if is_changed { " (changed)" } else { "" };
    ui.label(RichText::new(format!("{}{mark}", shortened(file.name(), 40))).strong())
        .on_hover_text(&file.path);
    if close.clicked() {
        project.close_file(tab);
    }
}

fn link(tab: Tab, project: &Project) -> Option<Link> {
    match tab {
        _ if project.has_record(tab) => None,
        Tab::Chart => None,
        Tab::Dungeon => {
            let (command, settings) = project.dungeon.command();
            Some(
                Link::to(Mode::Dungeon)
                    .with_flags(&command)
                    .with_all("set", settings),
            )
        }
        _ => Some(Link::to_island(&project.config)),
    }
}

/// The command that makes the tab's work. For a record the command names its file, so there is none
/// while the record has unsaved changes.
fn command_line(tab: Tab, project: &Project, library: &Library) -> Option<String> {
    let assets = (library.folder.iter())
        .map(|folder| format!("--assets {}", quoted(&folder.to_string_lossy())));
    let set = |setting: String| format!("--set {}", quoted(&setting));
    let mut words = match tab {
        _ if project.has_record(tab) => {
            let (file, _) = project
                .open_file(tab)
                .filter(|(_, is_changed)| !is_changed)?;
            let verb = match tab {
                Tab::Chart => "render",
                Tab::Dungeon => "dungeon",
                _ => "play",
            };
            vec![format!("tumbletide {verb} {}", quoted(&file.path))]
        }
        Tab::Chart => vec![project.chart.command()],
        Tab::Dungeon => {
            let (command, settings) = project.dungeon.command();
            [command]
                .into_iter()
                .chain(settings.into_iter().map(set))
                .collect()
        }
        _ => ["tumbletide play".to_owned()]
            .into_iter()
            .chain(project.config.flags())
            .chain((project.config.sketch_setting()).map(set))
            .collect(),
    };
    words.extend(assets);
    Some(words.join(" "))
}

/// Quotes `text` as one shell word. PowerShell doubles an inner quote, and other shells escape it.
fn quoted(text: &str) -> String {
    format!(
        "'{}'",
        text.replace('\'', if cfg!(windows) { "''" } else { r"'\''" })
    )
}
