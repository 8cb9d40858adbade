//! Undo and redo, of whole drafts. No panel has to know of them.

use bevy::prelude::*;

use super::{Draft, Pane, Panels, Sheet};

const MOST_STEPS: usize = 500;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        keep_step.run_if(is_between_edits).in_set(Pane::Prepare),
    );
}

#[derive(Resource)]
pub(super) struct Undo {
    past: Vec<Draft>,
    present: Draft,
    future: Vec<Draft>,
}

/// A whole drag, or all that is typed into one field, is one edit.
pub(super) fn is_between_edits(sheet: Res<Sheet>) -> bool {
    let is_typing = sheet.ctx().text_edit_focused();
    sheet.input(|input| {
        let pointer = &input.pointer;
        pointer.any_pressed() || !(pointer.any_down() || pointer.any_released() || is_typing)
    })
}

fn keep_step(draft: Res<Draft>, mut undo: ResMut<Undo>) {
    undo.keep(&draft);
}

impl FromWorld for Undo {
    fn from_world(world: &mut World) -> Self {
        Self {
            past: Vec::new(),
            present: world.resource::<Draft>().clone(),
            future: Vec::new(),
        }
    }
}

impl Undo {
    pub fn can_undo(&self, draft: &Draft) -> bool {
        !self.past.is_empty() || *draft != self.present
    }

    pub fn can_redo(&self, draft: &Draft) -> bool {
        !self.future.is_empty() && *draft == self.present
    }

    pub fn undo(&mut self, draft: &mut Draft) {
        self.keep(draft);
        if let Some(earlier) = self.past.pop() {
            self.future
                .push(std::mem::replace(&mut self.present, earlier));
            draft.clone_from(&self.present);
        }
    }

    pub fn redo(&mut self, draft: &mut Draft) {
        self.keep(draft);
        if let Some(later) = self.future.pop() {
            self.past.push(std::mem::replace(&mut self.present, later));
            draft.clone_from(&self.present);
        }
    }

    fn keep(&mut self, draft: &Draft) {
        if *draft != self.present {
            self.past
                .push(std::mem::replace(&mut self.present, draft.clone()));
            self.past
                .drain(..self.past.len().saturating_sub(MOST_STEPS));
            self.future.clear();
        }
    }
}
