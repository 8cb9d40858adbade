//! The state graph: the rooms and their open ways, drawn once for each face that can be the floor,
//! or for each era.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align2, CentralPanel, Color32, FontId, Painter, Pos2, Sense, Stroke, pos2, vec2,
};
use tumbletide_dungeon::{
    Design, Face, RoomId,
    plan::Era,
    verify::{Act, Proof, Season},
};
use tumbletide_tables::capitalised;

use super::{Referee, pinning::pinned_rooms};
use crate::{
    game::ui::{
        theme::{FADED_INK, INK, PAPER, RED_INK, SEA_INK, STAINED_PAPER},
        widgets::faded,
    },
    studio::{Project, Sheet},
};

/// A row for each position of the lever. Both cycles of turns pass through −y and +y.
const DOWNS: [Face; 6] = [
    Face::MinusY,
    Face::PlusX,
    Face::MinusX,
    Face::PlusY,
    Face::PlusZ,
    Face::MinusZ,
];
const MARGIN_POINTS: f32 = 22.0;

pub(super) fn show(mut sheet: ResMut<Sheet>, referee: Res<Referee>, mut project: ResMut<Project>) {
    let Some((blueprint, (proof, _))) = referee
        .blueprint
        .as_ref()
        .and_then(|it| Some((it, it.proved()?)))
    else {
        return;
    };
    let design = &blueprint.design;
    let (seasons, pinned) = (seasons(design), pinned_rooms(design).collect::<Vec<_>>());
    CentralPanel::default_margins().show(&mut sheet, |ui| {
        ui.label(faded("Blue: open both ways. Dashed: once a mechanism is worked. Arrow: one way. Red: the solution, with its steps. Square: the entrance. Gold: the prize. Dot: pinned. Ring: chosen.").small());
        let (whole, painter) = ui.allocate_painter(ui.available_size(), Sense::click());
        let columns = seasons.len() / 2;
        let size = whole.rect.size() / vec2(columns as f32, 2.0);
        for (index, &season) in seasons.iter().enumerate() {
            let corner = whole.rect.min + size * vec2((index % columns) as f32, (index / columns) as f32);
            let frame = egui::Rect::from_min_size(corner, size).shrink(3.0);
            let drawing = Drawing::new(&painter, frame, design, season);
            let title = capitalised(&season.to_string());
            painter.text(frame.min + vec2(6.0, 2.0), Align2::LEFT_TOP, title, FontId::proportional(14.0), INK);
            drawing.ways(proof);
            drawing.solution(proof, referee.step);
            for room in &pinned {
                painter.circle_filled(drawing.places[room.0], 0.7 * drawing.radius, SEA_INK);
            }
            if let Some(&chosen) = drawing.places.get(project.dungeon.party) {
                painter.circle_stroke(chosen, drawing.radius + 3.0, (1.5, INK));
            }
            drawing.names(design);
            let near = |pointer: Pos2| drawing.places.iter().position(|it| it.distance(pointer) < 2.0 * drawing.radius);
            if let Some(room) = whole.hover_pos().and_then(near) {
                if whole.clicked() {
                    project.dungeon.party = room;
                }
                let workings = design.workings_at(RoomId(room)).into_iter().map(|line| line.1);
                let lines: Vec<_> = [design.room_title(RoomId(room)).to_owned()].into_iter().chain(workings).collect();
                whole.clone().on_hover_text_at_pointer(lines.join("\n"));
            }
        }
    });
}

/// The rooms, and the ways that are ever open.
pub(super) fn thumbnail(painter: &Painter, frame: egui::Rect, design: &Design, proof: &Proof) {
    let drawings: Vec<_> = seasons(design)
        .into_iter()
        .map(|it| Drawing::new(painter, frame, design, it))
        .collect();
    for drawing in &drawings {
        drawing.ways(proof);
    }
    drawings[0].rooms(proof);
}

fn seasons(design: &Design) -> Vec<Season> {
    if design.layout.temporal {
        Era::ALL.iter().copied().map(Season::Era).collect()
    } else if design.layout.has_mechanisms() {
        Face::ROUND.map(Season::Down).into()
    } else {
        DOWNS.map(Season::Down).into()
    }
}

struct Drawing<'a> {
    painter: &'a Painter,
    frame: egui::Rect,
    season: Season,
    /// The screen position of each room.
    places: Vec<Pos2>,
    radius: f32,
}

impl<'a> Drawing<'a> {
    fn new(painter: &'a Painter, frame: egui::Rect, design: &Design, season: Season) -> Self {
        // With these factors no two grid cells project to one point, so no room hides another.
        let flat = |at: Vec3| pos2(at.x + at.z * 0.43, at.z * 0.37 - at.y * 1.09);
        let points: Vec<_> = design
            .layout
            .rooms
            .iter()
            .map(|room| flat(*room.at))
            .collect();
        let (bounds, inner) = (
            egui::Rect::from_points(&points),
            frame
                .shrink(MARGIN_POINTS)
                .with_min_y(frame.top() + 2.0 * MARGIN_POINTS),
        );
        let scale = (inner.size() / bounds.size().max(egui::Vec2::splat(12.0))).min_elem();
        painter.rect_stroke(frame, 4, (1.0, STAINED_PAPER), egui::StrokeKind::Inside);
        Self {
            painter,
            frame,
            season,
            places: points
                .iter()
                .map(|&it| inner.center() + (it - bounds.center()) * scale)
                .collect(),
            radius: (scale * 0.9).clamp(2.0, 7.0),
        }
    }

    fn ways(&self, proof: &Proof) {
        let is_open = |ends: [RoomId; 2]| proof.passages.contains(&(self.season, ends));
        let pairs: BTreeSet<_> = (proof.passages.iter())
            .map(|&(_, [a, b])| [a.min(b), a.max(b)])
            .collect();
        for [a, b] in pairs {
            let ends = [a, b].map(|room| self.places[room.0]);
            match [is_open([a, b]), is_open([b, a])] {
                [true, true] if proof.worked.contains(&(self.season, [a, b])) => {
                    self.painter.add(egui::Shape::dashed_line(
                        &ends,
                        Stroke::new(2.0, SEA_INK),
                        4.0,
                        3.0,
                    ));
                }
                [true, true] => drop(self.painter.line_segment(ends, Stroke::new(2.0, SEA_INK))),
                [true, false] => self.arrow(ends, Stroke::new(1.0, FADED_INK)),
                [false, true] => self.arrow([ends[1], ends[0]], Stroke::new(1.0, FADED_INK)),
                [false, false] => drop(
                    self.painter
                        .line_segment(ends, Stroke::new(1.0, STAINED_PAPER)),
                ),
            }
        }
    }

    /// Each room's number, and its title too if that is clear of the other rooms and names.
    fn names(&self, design: &Design) {
        let dot =
            |&at: &Pos2| egui::Rect::from_center_size(at, egui::Vec2::splat(2.0 * self.radius));
        let mut taken: Vec<_> = self.places.iter().map(dot).collect();
        for (room, &place) in self.places.iter().enumerate() {
            let number = (room + 1).to_string();
            for words in [
                format!("{number} {}", design.room_title(RoomId(room))),
                number,
            ] {
                let text = self
                    .painter
                    .layout_no_wrap(words, FontId::proportional(10.0), INK);
                let gap = self.radius + 4.0;
                let sides = [
                    (Align2::LEFT_CENTER, vec2(gap, 0.0)),
                    (Align2::RIGHT_CENTER, vec2(-gap, 0.0)),
                    (Align2::CENTER_TOP, vec2(0.0, gap)),
                ];
                let mut frames = sides
                    .into_iter()
                    .map(|(side, shift)| side.anchor_size(place + shift, text.size()));
                if let Some(frame) = frames.find(|it| {
                    self.frame.contains_rect(*it)
                        && !taken.iter().any(|other| other.intersects(*it))
                }) {
                    self.painter.galley(frame.min, text, INK);
                    taken.push(frame);
                    break;
                }
            }
        }
    }

    fn arrow(&self, [from, to]: [Pos2; 2], stroke: Stroke) {
        let (tip, back) = (
            from.lerp(to, 0.65),
            (from - to).normalized() * (self.radius + 2.0 * stroke.width),
        );
        self.painter.line_segment([from, to], stroke);
        let head = vec![
            tip,
            tip + back + back.rot90() * 0.5,
            tip + back - back.rot90() * 0.5,
        ];
        self.painter.add(egui::Shape::convex_polygon(
            head,
            stroke.color,
            Stroke::NONE,
        ));
    }

    fn rooms(&self, proof: &Proof) {
        let steps = &proof.solution;
        let door = steps.last().map(|step| step.room);
        let vault = steps
            .iter()
            .find(|step| step.act == Act::Take)
            .map(|step| step.room);
        for (room, &place) in (0..).map(RoomId).zip(&self.places) {
            let fill = if Some(room) == vault {
                Color32::GOLD
            } else {
                PAPER
            };
            let rounding = if Some(room) == door { 0.0 } else { self.radius };
            let square = egui::Rect::from_center_size(place, egui::Vec2::splat(2.0 * self.radius));
            self.painter
                .rect(square, rounding, fill, (1.2, INK), egui::StrokeKind::Middle);
        }
    }

    fn solution(&self, proof: &Proof, shown: Option<usize>) {
        let steps = &proof.solution;
        let own = || {
            steps
                .iter()
                .enumerate()
                .filter(|(_, step)| step.season == self.season)
        };
        let door = steps.last().map(|step| step.room);
        let mut numbers: BTreeMap<RoomId, Vec<String>> = BTreeMap::new();
        for (index, step) in own() {
            match (index.checked_sub(1).map(|it| steps[it].room).or(door))
                .filter(|&from| from != step.room)
            {
                Some(from) => self.arrow(
                    [from, step.room].map(|it| self.places[it.0]),
                    Stroke::new(2.5, RED_INK),
                ),
                None => numbers
                    .entry(step.room)
                    .or_default()
                    .push((index + 1).to_string()),
            }
        }
        self.rooms(proof);
        for (room, numbers) in numbers {
            let above = self.places[room.0] - vec2(0.0, self.radius + 1.0);
            (self.painter).text(
                above,
                Align2::CENTER_BOTTOM,
                numbers.join(", "),
                FontId::proportional(12.0),
                RED_INK,
            );
        }
        if let Some((_, step)) = own().find(|&(index, _)| Some(index) == shown) {
            self.painter
                .circle_stroke(self.places[step.room.0], self.radius + 5.0, (2.5, RED_INK));
            self.painter
                .rect_stroke(self.frame, 4, (2.0, RED_INK), egui::StrokeKind::Inside);
        }
    }
}
