//! Sketching on the island: tools, the gestures that they turn into pins, and the pins' marks.
//!
//! A gesture only changes the project's sketch. The island follows from that, as it does from a
//! setting.

mod edits;
mod marks;
mod panel;
mod things;
mod tools;

use bevy::prelude::*;
use bevy_egui::egui::{CursorIcon, Pos2, Ui};
use tumbletide_island::{Sketch, hexes::INNER_RADIUS};

use self::{
    things::Thing,
    tools::{Tool, Tools},
};
use super::Made;
use crate::studio::{Notice, Pane, Panels, Tab, orbit::Canvas};

type Gesture = crate::studio::gesture::Gesture<Thing>;

pub(super) use marks::PIN_INK;
pub(super) use panel::{show_pins, show_room};
pub(in crate::studio) use things::boat;

/// A brush shows at least this much sea around the middle, in metres, so that there is space to paint.
const LEAST_SEA_METRES: f32 = 110.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sketching>();
    let show = tools::show.run_if(resource_equals(Tab::Island));
    app.add_systems(
        Panels,
        show.in_set(Pane::Middle).before(super::viewer::show),
    );
}

#[derive(Resource, Default)]
pub(super) struct Sketching {
    tools: Tools,
    gesture: Option<Gesture>,
    /// What could be picked up in the last frame, and where on the screen.
    things: Vec<(Thing, Pos2)>,
    /// The ground that has been in view since a brush was taken up.
    frame: Option<Rect>,
}

impl Sketching {
    /// Follows the pointer. Says whether the left button is in use, and so must not turn the view.
    pub fn follow(&mut self, ui: &Ui) -> bool {
        let tool = self.tools.tool;
        Gesture::follow(&mut self.gesture, ui, |at| {
            let held = things::nearest(&self.things, at);
            (tool != Tool::Move || held.is_some()).then_some(held)
        });
        self.gesture.is_some()
    }

    /// The ground to keep in view. Once a brush has been taken up it only grows, for as long as there is
    /// a sketch, so that nothing moves from under the pointer.
    pub fn ground(&mut self, island: Rect, sketch: &Sketch) -> Rect {
        let least = Rect::from_center_half_size(island.center(), Vec2::splat(LEAST_SEA_METRES));
        let first = || island.inflate(2.0 * INNER_RADIUS).union(least);
        let is_held = self.tools.tool.paints_ground() || self.frame.is_some() && !sketch.is_empty();
        self.frame = is_held.then(|| self.frame.unwrap_or_else(first).union(island));
        self.frame.unwrap_or(island)
    }

    /// Whether a click on a room chooses it.
    pub fn chooses_rooms(&self) -> bool {
        self.tools.tool == Tool::Move
    }

    /// Draws the pins and the gesture under way, and turns a finished gesture into pins.
    pub fn show(&mut self, canvas: &Canvas, made: &Made, sketch: &mut Sketch, notice: &mut Notice) {
        self.things = things::on_screen(canvas, made);
        marks::draw(canvas, made, sketch, self);
        let pointed = canvas
            .response
            .hover_pos()
            .and_then(|at| things::nearest(&self.things, at));
        if let Some(thing) = pointed.filter(|_| self.gesture.is_none() && self.chooses_rooms()) {
            let response = canvas.response.clone().on_hover_cursor(CursorIcon::Grab);
            response.on_hover_text_at_pointer(format!("Drag {}", thing.title()));
        }
        if let Some(gesture) = self.gesture.take_if(|it| it.is_over) {
            let edit = edits::Edit {
                made,
                lens: &canvas.lens,
                sketch,
            };
            if let Err(why) = edit.apply(&self.tools, &gesture) {
                notice.warn(why);
            } else {
                *notice = default();
            }
        }
    }
}
