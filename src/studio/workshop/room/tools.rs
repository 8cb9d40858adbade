//! The tools of the room editor, and what a gesture with each does to the file.

use bevy::math::Vec2;
use bevy_egui::egui::{Label, Ui};
use toml_edit::InlineTable;
use tumbletide_base::files::{Name, named_enum};
use tumbletide_island::{
    Content, ModelUse,
    layout::{Footing, Footprint},
};

use super::handles::{Handle, ends};
use crate::{
    game::ui::widgets::faded,
    studio::{
        gesture::Gesture,
        orbit::Lens,
        widgets::pick,
        workshop::document::{Document, Path, Step, keys, number, point, within},
    },
};

/// The limits that a file's points and radii have, in metres.
const FURTHEST_METRES: f32 = 12.0;
const WIDEST_METRES: f32 = 10.0;

named_enum! {
    #[derive(Default)]
    enum Tool as "tool" {
        #[default]
        Move = "Move",
        Obstacle = "Obstacle",
        Ground = "Ground",
        Critter = "Critter",
        Crew = "Crew",
        Loot = "Loot",
        Breakable = "Breakable",
        Remove = "Remove",
        /// These two are a challenge's.
        Point = "Point",
        Target = "Target",
    }
}

pub(super) struct Tools {
    tool: Tool,
    obstacle: String,
    footing: Footing,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            tool: Tool::Move,
            obstacle: "rock".to_owned(),
            footing: Footing::Mud,
        }
    }
}

/// The built-in models for a use, and then those of the folder of assets.
pub(in crate::studio::workshop) fn models(
    content: &Content,
    used_as: ModelUse,
) -> impl Iterator<Item = &str> {
    let own = content
        .model_names()
        .map(Name::as_str)
        .filter(move |it| !used_as.built_in().contains(it));
    used_as.built_in().iter().copied().chain(own)
}

/// The least radius of what a path leads to.
pub(super) fn thinnest(path: &[Step]) -> f32 {
    if path[0] == Step::Key("underfoot") {
        1.0
    } else {
        0.3
    }
}

impl Tools {
    /// Whether a press on bare ground does something.
    pub fn adds(&self) -> bool {
        !matches!(self.tool, Tool::Move | Tool::Remove)
    }

    pub fn show(&mut self, ui: &mut Ui, folder: &str, content: &Content) {
        let tools = &Tool::ALL[..Tool::ALL.len() - 2 * usize::from(folder != "challenges")];
        self.tool = tools
            .iter()
            .copied()
            .find(|&it| it == self.tool)
            .unwrap_or_default();
        ui.horizontal(|ui| {
            for &tool in tools {
                ui.selectable_value(&mut self.tool, tool, tool.name());
            }
        });
        ui.horizontal(|ui| {
            let hint = match self.tool {
                Tool::Move => {
                    "Drag a spawn point, the square in an obstacle, or the dot on its rim."
                }
                Tool::Remove => "Click a spawn point, or the square in an obstacle.",
                Tool::Obstacle => {
                    pick(
                        ui,
                        "Kind",
                        &mut self.obstacle,
                        models(content, ModelUse::Obstacle).map(str::to_owned),
                        |it| it,
                    );
                    "Click for a round one, or drag for a long one."
                }
                Tool::Ground => {
                    pick(
                        ui,
                        "Kind",
                        &mut self.footing,
                        Footing::ALL.iter().copied(),
                        Footing::name,
                    );
                    "Click for a round patch, or drag for a long one."
                }
                _ => "Click to add a point.",
            };
            ui.add(Label::new(faded(hint)).truncate());
        });
    }

    /// Gives the obstacle or the patch that the gesture is about.
    pub fn apply(
        &self,
        gesture: &Gesture<Handle>,
        lens: &Lens,
        document: &mut Document,
    ) -> Option<Path> {
        let (from, to) = (
            lens.ground_at(gesture.path[0], 0.0)?,
            lens.ground_at(gesture.end(), 0.0)?,
        );
        let mut draw = |list: &'static str, kind: &str, radius: f32| {
            let far = (!gesture.is_click()).then(|| ("to", point(snapped(to))));
            let entries = [("kind", kind.into()), ("at", point(snapped(from)))]
                .into_iter()
                .chain(far);
            Some(
                document.push(
                    &keys([list]),
                    entries
                        .chain([("radius", number(radius))])
                        .collect::<InlineTable>()
                        .into(),
                ),
            )
        };
        let list = match (self.tool, &gesture.held) {
            (Tool::Obstacle, _) => return draw("obstacles", &self.obstacle, 1.2),
            (Tool::Ground, _) => return draw("underfoot", self.footing.name(), 2.0),
            (Tool::Move, Some(handle)) => {
                if !gesture.is_click() {
                    drag(handle, to - from, to, document);
                }
                return Some(handle.path().clone()).filter(|_| !matches!(handle, Handle::Point(_)));
            }
            (Tool::Remove, Some(handle))
                if matches!(handle.path().last(), Some(Step::Place(_))) =>
            {
                document.remove(handle.path());
                return None;
            }
            (Tool::Move | Tool::Remove, _) => return None,
            (Tool::Critter, _) => ["spawns", "critter"],
            (Tool::Crew, _) => ["spawns", "crew"],
            (Tool::Loot, _) => ["spawns", "loot"],
            (Tool::Breakable, _) => ["spawns", "breakable"],
            (Tool::Point, _) => ["challenge", "points"],
            (Tool::Target, _) => ["challenge", "targets"],
        };
        document.push(&keys(list), point(snapped(to)));
        None
    }
}

fn snapped(at: Vec2) -> Vec2 {
    ((at * 10.0).round() / 10.0).clamp(Vec2::splat(-FURTHEST_METRES), Vec2::splat(FURTHEST_METRES))
}

fn drag(handle: &Handle, by: Vec2, pointer: Vec2, document: &mut Document) {
    let moved = match handle {
        Handle::Point(path) => vec![path.clone()],
        Handle::Body(path) => vec![within(path, "at"), within(path, "to")],
        Handle::End(path, end) => vec![within(path, end)],
        Handle::Radius(path) => {
            if let Some([from, to]) = ends(document, path) {
                let metres = Footprint {
                    from,
                    to,
                    radius: 0.0,
                }
                .distance(pointer);
                document.set(
                    &within(path, "radius"),
                    number(((metres * 10.0).round() / 10.0).clamp(thinnest(path), WIDEST_METRES)),
                );
            }
            Vec::new()
        }
    };
    for path in moved {
        if let Some(at) = document.point(&path) {
            document.set(&path, point(snapped(at + by)));
        }
    }
}
