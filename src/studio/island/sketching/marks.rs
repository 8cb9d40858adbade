//! Draws the pins, a conflict, what can be picked up, and the gesture under way.

use bevy::math::Vec2;
use bevy_egui::egui::{Color32, Pos2, vec2};
use hexx::Hex;
use tumbletide_art::dyes;
use tumbletide_island::{
    Pin, Sketch,
    hexes::{Side, centre, hex_at},
};

use super::{Sketching, edits, things::Thing, tools::Tool};
use crate::{
    game::ui::{
        icons::{Icon, colour},
        theme::INK,
    },
    studio::{
        island::Made,
        orbit::Canvas,
        plan::{Plan, hexagon},
    },
};

pub(in crate::studio::island) const PIN_INK: Color32 = Color32::from_rgb(60, 255, 200);
const SEA_PIN_INK: Color32 = Color32::from_rgb(120, 190, 255);
const CONFLICT_WASH: Color32 = Color32::from_rgba_premultiplied(170, 10, 10, 170);
const STROKE_WASH: Color32 = Color32::from_rgba_premultiplied(120, 120, 100, 130);
const GRID_INK: Color32 = Color32::from_rgba_premultiplied(60, 60, 60, 60);
/// The grid is drawn this far from the middle of the ground that is in view, at most.
const WIDEST_GRID_HEXES: u32 = 30;

pub(super) fn draw(canvas: &Canvas, made: &Made, sketch: &Sketch, sketching: &Sketching) {
    let marker = Marker { canvas, made };
    if let Some(frame) = sketching
        .frame
        .filter(|_| sketching.tools.tool.paints_ground())
    {
        let sea = hex_at(frame.center())
            .range(WIDEST_GRID_HEXES)
            .filter(|&hex| made.room(hex).is_none());
        let plan = Plan::over(canvas, |_| 0.0);
        for hex in sea.filter(|&hex| plan.shows(centre(hex))) {
            plan.outline(corners(hex, 1.0), (1.0, GRID_INK));
        }
    }
    sketch.pins().for_each(|pin| marker.pin(pin));
    for (thing, at) in &sketching.things {
        marker.thing(thing, *at);
    }
    for &hex in made.conflict().into_iter().flat_map(|it| &it.hexes) {
        marker
            .level_with(hex)
            .fill(corners(hex, 1.0), CONFLICT_WASH);
        marker
            .level_with(hex)
            .outline(corners(hex, 1.0), (2.5, Color32::RED));
    }
    marker.gesture(sketching);
}

fn corners(hex: Hex, scale: f32) -> impl Iterator<Item = Vec2> {
    hexagon().map(move |corner| centre(hex) + corner * scale)
}

struct Marker<'a> {
    canvas: &'a Canvas,
    made: &'a Made,
}

impl Marker<'_> {
    fn level_with(&self, hex: Hex) -> Plan<'_> {
        let floor = self.made.floor(hex);
        Plan::over(self.canvas, move |_| floor)
    }

    fn wall(&self, [near, far]: [Hex; 2], width: f32, ink: Color32) {
        let ends = Side::between(near, far).into_iter().flat_map(Side::corners);
        self.level_with(near)
            .line(ends.map(|it| centre(near) + it), width, ink);
    }

    fn pin(&self, pin: &Pin) {
        let hexes: Vec<_> = pin.hexes().collect();
        match (pin, &hexes[..]) {
            (Pin::Land(hex), _) => self
                .level_with(*hex)
                .outline(corners(*hex, 0.86), (1.0, PIN_INK)),
            (Pin::Sea(hex), _) => self
                .level_with(*hex)
                .outline(corners(*hex, 0.86), (1.5, SEA_PIN_INK)),
            // It would hide the boat, and the dock has its own.
            (Pin::Pier(_), _) => {}
            (Pin::Shut(between), _) => self.wall(*between, 3.0, PIN_INK),
            (Pin::Level(hex, level), _) => self
                .level_with(*hex)
                .tag(centre(*hex) + Vec2::new(5.0, 5.0), &format!("↑{level}")),
            (_, &[near, far]) => {
                let ends = [0.36, 0.64].map(|share| centre(near).lerp(centre(far), share));
                self.level_with(near).line(ends, 2.5, PIN_INK);
            }
            (_, &[hex]) => {
                if let Some(tip) =
                    (self.level_with(hex).project)(centre(hex) + Vec2::new(4.5, -3.0))
                {
                    let head = tip + vec2(3.0, -10.0);
                    self.canvas.painter.line_segment([tip, head], (2.0, INK));
                    self.canvas.painter.circle(head, 4.0, PIN_INK, (1.0, INK));
                }
            }
            _ => {}
        }
    }

    /// The overlays draw the rest.
    fn thing(&self, thing: &Thing, at: Pos2) {
        let painter = &self.canvas.painter;
        match thing {
            Thing::Critter(..) => _ = painter.circle(at, 3.0, colour(dyes::RED), (1.0, INK)),
            Thing::Chest(_) => _ = painter.circle(at, 3.5, colour(dyes::GOLD), (1.0, INK)),
            Thing::Special(..) => Icon::Landmark.paint(painter, at, 9.0),
            Thing::Goal => _ = painter.circle_stroke(at, 13.0, (2.0, Color32::WHITE)),
            _ => {}
        }
    }

    fn gesture(&self, Sketching { tools, gesture, .. }: &Sketching) {
        let Some(pointer) = gesture
            .as_ref()
            .map(super::Gesture::end)
            .or(self.canvas.response.hover_pos())
        else {
            return;
        };
        let held = gesture
            .as_ref()
            .and_then(|it| it.held.as_ref().filter(|_| tools.tool == Tool::Move));
        let Some(at) = self.made.ground_at(&self.canvas.lens, pointer) else {
            return;
        };
        if tools.tool == Tool::Wall || matches!(held, Some(Thing::Door(_))) {
            self.wall(edits::wall_at(at), 4.0, Color32::WHITE);
        } else if tools.tool != Tool::Move || held.is_some() {
            let stroke = gesture.as_ref().filter(|_| held.is_none());
            let hexes = stroke.map_or_else(
                || vec![hex_at(at)],
                |it| edits::stroke(self.made, &self.canvas.lens, it),
            );
            for hex in hexes {
                self.level_with(hex).fill(corners(hex, 1.0), STROKE_WASH);
            }
        }
        let icon = match held {
            Some(Thing::Dock) => Icon::Boat,
            Some(Thing::Goal | Thing::Tablet(_)) => Icon::Tablet { is_held: true },
            Some(Thing::Key(key)) => Icon::Key(key.id),
            Some(Thing::Door(door)) => Icon::Door(door.key),
            Some(other) => return self.thing(other, pointer),
            None => return,
        };
        icon.paint(&self.canvas.painter, pointer, 12.0);
    }
}
