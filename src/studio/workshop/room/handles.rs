//! The points of a room that can be dragged.

use bevy::math::Vec2;
use bevy_egui::egui::{Align2, Color32, FontId, Pos2, Rect, StrokeKind, vec2};

use crate::{
    game::ui::theme::INK,
    studio::{
        orbit::Canvas,
        plan::Plan,
        workshop::document::{Document, Path, Step, keys, within},
    },
};

/// How near the pointer must be to a handle, in points.
const REACH_POINTS: f32 = 12.0;

/// Each holds the path of what it moves.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Handle {
    /// A spawn point, or a part of a challenge.
    Point(Path),
    /// A whole obstacle, or a patch of ground.
    Body(Path),
    /// Its `at` or its `to`.
    End(Path, &'static str),
    Radius(Path),
}

impl Handle {
    pub fn path(&self) -> &Path {
        let (Self::Point(path) | Self::Body(path) | Self::End(path, _) | Self::Radius(path)) = self;
        path
    }
}

/// The two ends of an obstacle or a patch. Those of a disc are the same.
pub(super) fn ends(document: &Document, path: &[Step]) -> Option<[Vec2; 2]> {
    let at = document.point(&within(path, "at"))?;
    Some([at, document.point(&within(path, "to")).unwrap_or(at)])
}

pub(super) fn on_screen(canvas: &Canvas, document: &Document) -> Vec<(Handle, Pos2)> {
    let lists = ["critter", "crew", "loot", "breakable"]
        .map(|it| keys(["spawns", it]))
        .into_iter()
        .chain(["points", "targets"].map(|it| keys(["challenge", it])));
    let singles = ["tablet", "key"].map(|it| keys(["spawns", it]));
    let points = lists.flat_map(|list| document.items(&list)).chain(singles);
    let mut handles: Vec<_> = points
        .filter_map(|path| Some((document.point(&path)?, Handle::Point(path))))
        .collect();
    for path in ["obstacles", "underfoot"]
        .into_iter()
        .flat_map(|it| document.items(&keys([it])))
    {
        let (Some([at, to]), Some(radius)) = (
            ends(document, &path),
            document.number(&within(&path, "radius")),
        ) else {
            continue;
        };
        let (middle, across) = (at.midpoint(to), (to - at).normalize_or(Vec2::NEG_Y).perp());
        handles.extend([
            (middle, Handle::Body(path.clone())),
            (middle + across * radius, Handle::Radius(path.clone())),
        ]);
        if at != to {
            handles.extend([
                (at, Handle::End(path.clone(), "at")),
                (to, Handle::End(path, "to")),
            ]);
        }
    }
    let plan = Plan::over(canvas, |_| 0.0);
    handles
        .into_iter()
        .filter_map(|(at, handle)| Some((handle, (plan.project)(at)?)))
        .collect()
}

pub(super) fn nearest(handles: &[(Handle, Pos2)], to: Pos2) -> Option<Handle> {
    let near = handles.iter().filter(|it| it.1.distance(to) < REACH_POINTS);
    near.min_by_key(|it| it.1.distance(to).to_bits())
        .map(|it| it.0.clone())
}

/// The spawn points have their marks already.
pub(super) fn draw(canvas: &Canvas, handles: &[(Handle, Pos2)], selected: Option<&[Step]>) {
    let painter = &canvas.painter;
    for (handle, at) in handles {
        let ink = if selected == Some(handle.path()) {
            Color32::YELLOW
        } else {
            Color32::WHITE
        };
        let square = |points: f32| {
            painter.rect(
                Rect::from_center_size(*at, vec2(points, points)),
                1,
                ink,
                (1.0, INK),
                StrokeKind::Outside,
            );
        };
        match (handle, &handle.path()[..]) {
            (Handle::Body(_), _) => square(11.0),
            (Handle::End(..), _) => square(7.0),
            (Handle::Radius(_), _) => _ = painter.circle(*at, 4.0, ink, (1.0, INK)),
            (_, &[Step::Key("challenge"), Step::Key(list), Step::Place(place)]) => {
                let (radius, fill) = if list == "points" {
                    (8.0, Color32::ORANGE)
                } else {
                    (11.0, Color32::LIGHT_GREEN.gamma_multiply(0.6))
                };
                painter.circle(*at, radius, fill, (1.0, INK));
                painter.text(
                    *at,
                    Align2::CENTER_CENTER,
                    place + 1,
                    FontId::proportional(11.0),
                    INK,
                );
            }
            _ => {}
        }
    }
}
