//! The egui `Ui` that the panels share, and the order in which they take their space in it.

use std::fmt::Display;

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};
use bevy_egui::{
    EguiContext, EguiPrimaryContextPass, PrimaryEguiContext,
    egui::{self, Color32, LayerId, Panel, ScrollArea, Ui, UiBuilder},
};

use crate::game::{
    Screen, Unready,
    ui::{
        Interface,
        theme::{RED_INK, SEA_INK},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notice>().insert_resource(Unready(true));
    let reset = |mut unready: ResMut<Unready>| unready.0 = false;
    app.add_systems(Panels, reset.in_set(Pane::Prepare));
    app.edit_schedule(Panels, |schedule| {
        // Every panel needs the `Sheet`, so there is nothing for more threads to do.
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.configure_sets(
            (
                Pane::Prepare,
                Pane::Bars,
                Pane::Left,
                Pane::Make,
                Pane::Bottom,
                Pane::Right,
                Pane::Middle,
            )
                .chain(),
        );
    });
}

pub(super) fn show_in_window(app: &mut App) {
    let show = |world: &mut World| -> Result {
        let mut contexts = world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>();
        let context = contexts.single_mut(world)?.get_mut().clone();
        draw(world, context);
        Ok(())
    };
    app.add_systems(
        EguiPrimaryContextPass,
        show.run_if(in_state(Screen::Studio))
            .in_set(Interface::Game),
    );
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Panels;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Pane {
    /// The last frame's edits are put on the undo stack, and changed assets are taken in.
    Prepare,
    Bars,
    Left,
    /// The island is made again, so that the panes after this show a slider's move at once.
    Make,
    Bottom,
    Right,
    Middle,
}

/// The part of the window that no panel has taken yet. It exists only while [`Panels`] runs.
#[derive(Resource, Deref, DerefMut)]
pub(super) struct Sheet(Ui);

/// The answer to the last action, shown at the foot of the window.
#[derive(Resource, Default)]
pub(super) struct Notice {
    pub text: String,
    pub colour: Color32,
}

pub(super) fn draw(world: &mut World, context: egui::Context) {
    let whole = UiBuilder::new()
        .layer_id(LayerId::background())
        .max_rect(context.viewport_rect());
    world.insert_resource(Sheet(Ui::new(context, "studio".into(), whole)));
    world.run_schedule(Panels);
    world.remove_resource::<Sheet>();
}

impl Sheet {
    /// A panel of a fixed width that scrolls.
    pub fn column(&mut self, panel: Panel, points: f32, fill: impl FnOnce(&mut Ui)) {
        panel.exact_size(points).resizable(false).show(self, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, fill);
        });
    }
}

impl Notice {
    pub fn tell(&mut self, news: impl Display) {
        (self.text, self.colour) = (news.to_string(), SEA_INK);
    }

    pub fn warn(&mut self, fault: impl Display) {
        (self.text, self.colour) = (fault.to_string(), RED_INK);
    }
}
