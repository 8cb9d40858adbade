//! Drives the real panels with a pointer and keys, with no window.

mod chart;
mod dungeon;
mod files;
mod island;
mod records;
mod sketching;
mod survey;
mod tables;
mod workshop;

use std::{path::Path, time::Duration};

use bevy::prelude::*;
use bevy_egui::egui::{self, Event, Key, Modifiers, PointerButton, Pos2, accesskit::Role};
use egui_kittest::{Harness, Node, kittest::Queryable};
use tumbletide_island::Island;

use super::{Document, Library, Opening, Project, Tab, island::Made, orbit::View, sheet};
use crate::game::{Unready, ui::theme::dense_style};

struct Studio(Harness<'static, App>);

impl Studio {
    fn new() -> Self {
        Self::with(None, None, 1.0)
    }

    /// With a folder to recover from, the studio opens as it was left. Otherwise it opens on seed
    /// 7.
    fn with(recovery: Option<&Path>, assets: Option<&Path>, scale: f32) -> Self {
        let mut app = App::new();
        let opening = Opening {
            library: Library::open(assets.map(Path::to_owned)).unwrap(),
            document: recovery
                .is_none()
                .then(|| Document::Preset("seed=7".parse().unwrap())),
            path: None,
            tab: None,
            recovery: recovery.map(Path::to_owned),
        };
        opening.add_panels(&mut app);
        let builder = Harness::builder()
            .with_size([1280.0, 720.0])
            .with_pixels_per_point(scale);
        let harness = builder.build_ui_state(
            |ui, app: &mut App| sheet::draw(app.world_mut(), ui.ctx().clone()),
            app,
        );
        harness.ctx.all_styles_mut(|style| {
            dense_style(style);
            (style.animation_time, style.scroll_animation) =
                (0.0, egui::style::ScrollAnimation::none());
        });
        let mut studio = Self(harness);
        studio.settle();
        studio
    }

    fn get<T: Resource>(&self) -> &T {
        self.0.state().world().resource()
    }

    fn project(&self) -> Project {
        self.get::<Project>().clone()
    }

    fn island(&self) -> Island {
        (*self.get::<Made>().island).clone()
    }

    fn settle(&mut self) -> &mut Self {
        self.0.run_steps(3);
        // The list of tables comes from another thread, and would move a button from under a click.
        if *self.get::<Tab>() == Tab::Tables && self.get::<Unready>().0 {
            return self.until(|studio| !studio.get::<Unready>().0);
        }
        self
    }

    fn node<'a>(&'a self, role: Role, label: &'a str) -> Node<'a> {
        self.0.get_by_role_and_label(role, label)
    }

    /// Scrolls to the first control that has this label, and clicks it.
    fn click(&mut self, label: &str) -> &mut Self {
        self.click_nth(label, 0)
    }

    fn click_nth(&mut self, label: &str, nth: usize) -> &mut Self {
        self.0
            .get_all_by_label(label)
            .nth(nth)
            .unwrap()
            .scroll_to_me();
        self.settle()
            .0
            .get_all_by_label(label)
            .nth(nth)
            .unwrap()
            .click();
        self.settle()
    }

    fn click_at(&mut self, at: Pos2) -> &mut Self {
        self.drag(&[at], PointerButton::Primary)
    }

    fn press(&mut self, at: Pos2, button: PointerButton, pressed: bool) {
        self.0.event(Event::PointerButton {
            pos: at,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }

    fn drag(&mut self, path: &[Pos2], button: PointerButton) -> &mut Self {
        self.0.hover_at(path[0]);
        self.press(path[0], button, true);
        path[1..].iter().for_each(|&at| self.0.hover_at(at));
        self.press(path[path.len() - 1], button, false);
        self.settle()
    }

    /// Drags a slider through these shares of its length.
    fn slide(&mut self, label: &str, shares: &[f32]) -> &mut Self {
        self.node(Role::Slider, label).scroll_to_me();
        let rail = self.settle().node(Role::Slider, label).rect();
        let left = rail.min / self.0.ctx.pixels_per_point();
        let width = if label == "Scrub" {
            rail.width()
        } else {
            rail.width().min(165.0)
        };
        let path: Vec<_> = shares
            .iter()
            .map(|share| left + egui::vec2(share * width, 8.0))
            .collect();
        self.drag(&path, PointerButton::Primary)
    }

    fn choose(&mut self, list: &str, entry: &str) -> &mut Self {
        self.node(Role::ComboBox, list).click();
        self.settle().node(Role::Button, entry).click();
        self.settle()
    }

    /// Replaces what is in a field.
    fn fill(&mut self, role: Role, label: &str, text: &str) -> &mut Self {
        self.node(role, label).focus();
        self.settle()
            .0
            .key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(text.to_owned()));
        self.settle()
    }

    fn key(&mut self, key: Key) -> &mut Self {
        self.0.key_press(key);
        self.settle()
    }

    /// Types a whole path into the file dialogue.
    fn file(&mut self, button: &str, path: &Path) -> &mut Self {
        self.click(button);
        if button == "Open" {
            self.key(Key::Slash);
        }
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(path.display().to_string()));
        self.settle().key(Key::Enter)
    }

    fn says(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    /// Steps until work in the background has brought something about.
    #[track_caller]
    fn until(&mut self, has_happened: impl Fn(&Self) -> bool) -> &mut Self {
        // This only keeps a broken studio from hanging the tests.
        for _ in 0..12_000 {
            self.0.step();
            if has_happened(self) {
                return self.settle();
            }
            std::thread::sleep(Duration::from_millis(25));
        }
        panic!("it never happened");
    }

    fn on_screen(&self, point: Vec3) -> Pos2 {
        self.get::<View>().0.unwrap().project(point).unwrap()
    }
}
