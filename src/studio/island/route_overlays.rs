//! The overlays that show an island's passages, and the patterns that laid them.

use bevy::math::Vec2;
use bevy_egui::egui::{Color32, Shape, Stroke};
use tumbletide_island::{PassageKind, hexes::centre};

use super::Made;
use crate::{
    game::ui::{icons::Icon, theme::INK},
    studio::plan::Plan,
};

const LOW_TIDE_INK: Color32 = Color32::from_rgb(255, 226, 140);
const HIGH_TIDE_INK: Color32 = Color32::from_rgb(110, 210, 255);
const SECRET_INK: Color32 = Color32::from_rgb(214, 160, 255);
const ONE_WAY_INK: Color32 = Color32::from_rgb(255, 130, 110);

pub(super) fn passages(plan: &Plan, made: &Made, icon_points: f32) {
    let passages = made.shown.passages.iter();
    for passage in passages.filter(|it| plan.shows(centre(it.from)) || plan.shows(centre(it.to))) {
        let [from, to] = [passage.from, passage.to].map(centre);
        let ends = [from.move_towards(to, 4.0), to.move_towards(from, 4.0)];
        let (ink, icon): (_, Option<fn(Vec2) -> Icon>) = match passage.kind {
            PassageKind::Ledge => (ONE_WAY_INK, Some(Icon::Ledge)),
            PassageKind::Shortcut => (ONE_WAY_INK, Some(Icon::Shortcut)),
            PassageKind::Causeway => (LOW_TIDE_INK, None),
            PassageKind::Pontoon => (HIGH_TIDE_INK, None),
            _ => (SECRET_INK, None),
        };
        let points = plan.points(ends);
        plan.painter.line(points.clone(), Stroke::new(4.5, INK));
        (plan.painter).extend(Shape::dashed_line(&points, Stroke::new(2.5, ink), 6.0, 3.0));
        if let (Some(icon), &[tail, head]) = (icon, &points[..]) {
            let ahead = (head - tail).normalized();
            icon(Vec2::new(ahead.x, -ahead.y)).paint(plan.painter, head, icon_points * 0.8);
        }
    }
    for bell in &made.shown.bells {
        plan.icon(Icon::Bell, centre(bell.room), icon_points);
    }
}

/// Names each pattern and each challenge, in its room.
pub(super) fn patterns(plan: &Plan, made: &Made) {
    const MOST_TAGS: usize = 80;
    let patterns = (made.shown.pattern_rooms.iter()).map(|it| (it.room, 5.0, it.pattern.as_str()));
    let challenges = (made.shown.rooms.iter())
        .filter_map(|room| Some((room.hex, -5.0, room.challenge.as_ref()?.kind.name())));
    let seen = patterns
        .chain(challenges)
        .filter(|it| plan.shows(centre(it.0)));
    for (hex, south_metres, name) in seen.take(MOST_TAGS) {
        plan.tag(centre(hex) + Vec2::Y * south_metres, name);
    }
}
