//! One press of the left button on a view, up to its release.

use bevy_egui::egui::{Event, Key, Order, PointerButton, Popup, Pos2, Ui};

pub(super) struct Gesture<Thing> {
    /// Each point that the pointer has passed.
    pub path: Vec<Pos2>,
    /// What was under the pointer at the press.
    pub held: Option<Thing>,
    pub is_over: bool,
}

impl<Thing> Gesture<Thing> {
    /// `claim` gives `None` for a press that is not the tool's, and otherwise what it holds.
    ///
    /// It reads the raw events, since on a slow screen a whole stroke may fall within one frame.
    pub fn follow(
        gesture: &mut Option<Self>,
        ui: &Ui,
        claim: impl Fn(Pos2) -> Option<Option<Thing>>,
    ) {
        let is_covered =
            Popup::is_any_open(ui.ctx()) || ui.memory(|it| it.top_modal_layer().is_some());
        let is_on_canvas = |at: Pos2| {
            let layer = ui.ctx().layer_id_at(at);
            !is_covered
                && ui.available_rect_before_wrap().contains(at)
                && layer.is_none_or(|it| it.order == Order::Background)
        };
        for event in ui.input(|input| input.events.clone()) {
            match (event, gesture.as_mut()) {
                (_, Some(Self { is_over: true, .. })) => {}
                (Event::PointerMoved(at), Some(gesture)) => gesture.path.push(at),
                (
                    Event::PointerButton {
                        pos,
                        button: PointerButton::Primary,
                        pressed,
                        modifiers,
                    },
                    own,
                ) => match own {
                    Some(gesture) if !pressed => {
                        gesture.path.push(pos);
                        gesture.is_over = true;
                    }
                    _ if pressed && !modifiers.shift && is_on_canvas(pos) => {
                        *gesture = claim(pos).map(|held| Self {
                            path: vec![pos],
                            held,
                            is_over: false,
                        });
                    }
                    _ => {}
                },
                (
                    Event::Key {
                        key: Key::Escape, ..
                    },
                    _,
                ) => *gesture = None,
                _ => {}
            }
        }
    }

    pub fn end(&self) -> Pos2 {
        self.path[self.path.len() - 1]
    }

    /// Whether the pointer has hardly moved.
    pub fn is_click(&self) -> bool {
        self.path.iter().all(|at| at.distance(self.path[0]) < 5.0)
    }
}
