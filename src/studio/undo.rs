//! Undo and redo, of whole projects. No panel has to know of them.

use bevy::prelude::*;

use super::{Pane, Panels, Project, Sheet};

const MOST_STEPS: usize = 500;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        keep_step.run_if(is_between_edits).in_set(Pane::Prepare),
    );
}

#[derive(Resource)]
pub(super) struct Undo {
    past: Vec<Project>,
    present: Project,
    future: Vec<Project>,
}

/// Whether no edit is under way. A whole drag, or all that is typed into one field, is one edit.
pub(super) fn is_between_edits(sheet: Res<Sheet>) -> bool {
    let is_typing = sheet.ctx().text_edit_focused();
    sheet.input(|input| {
        let pointer = &input.pointer;
        pointer.any_pressed() || !(pointer.any_down() || pointer.any_released() || is_typing)
    })
}

fn keep_step(project: Res<Project>, mut undo: ResMut<Undo>) {
    undo.keep(&project);
}

impl FromWorld for Undo {
    fn from_world(world: &mut World) -> Self {
        Self {
            past: Vec::new(),
            present: world.resource::<Project>().clone(),
            future: Vec::new(),
        }
    }
}

impl Undo {
    pub fn can_undo(&self, project: &Project) -> bool {
        !self.past.is_empty() || *project != self.present
    }

    pub fn can_redo(&self, project: &Project) -> bool {
        !self.future.is_empty() && *project == self.present
    }

    pub fn undo(&mut self, project: &mut Project) {
        self.keep(project);
        if let Some(earlier) = self.past.pop() {
            self.future
                .push(std::mem::replace(&mut self.present, earlier));
            project.clone_from(&self.present);
        }
    }

    pub fn redo(&mut self, project: &mut Project) {
        self.keep(project);
        if let Some(later) = self.future.pop() {
            self.past.push(std::mem::replace(&mut self.present, later));
            project.clone_from(&self.present);
        }
    }

    fn keep(&mut self, project: &Project) {
        if *project != self.present {
            self.past
                .push(std::mem::replace(&mut self.present, project.clone()));
            self.past
                .drain(..self.past.len().saturating_sub(MOST_STEPS));
            self.future.clear();
        }
    }
}
