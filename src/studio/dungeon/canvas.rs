//! Room names, notes and the party's marker, drawn over the cut-away model. They stay with their
//! rooms through every turn.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Painter, Pos2, vec2};
use tumbletide_dungeon::RoomId;

use super::{Referee, referee::Table};
use crate::{
    game::ui::{
        icons::Pen,
        theme::{INK, PAPER, RED_INK},
    },
    studio::{
        Project, Sheet,
        orbit::{Lens, Subject, View},
    },
};

/// A note is cut to this many characters on the model.
const NOTE_CHARACTERS: usize = 28;
/// With more rooms, only the party's and those with notes are named.
const MOST_TAGS: usize = 16;
const STRIDE_METRES: f32 = 0.4;

pub(super) fn show(
    mut sheet: ResMut<Sheet>,
    mut referee: ResMut<Referee>,
    mut project: ResMut<Project>,
    (mut view, mut framed): (ResMut<View>, Local<Option<RoomId>>),
) {
    let lone = referee.lone_room(&project.dungeon);
    let (Some(table), project) = (&mut referee.table, &mut project.dungeon) else {
        return;
    };
    if std::mem::replace(&mut *framed, lone) != lone {
        table.orbit.fit();
    }
    let [min, max] = match lone {
        Some(room) => table.dungeon.rooms[room.0].bounds(),
        None => table.dungeon.bounds(),
    };
    let subject = Subject {
        middle: min.midpoint(max),
        radius: match lone {
            Some(_) => (max - min).max_element() * 0.85,
            None => ((max - min).max_element() * 0.64).max((max - min).length() * 0.47),
        },
        is_flat: false,
        // The dungeon stands still and gravity turns, so here the camera turns with gravity.
        frame: table
            .showing
            .as_ref()
            .map_or(Quat::IDENTITY, |showing| showing.moment.clockwork.frame()),
    };
    let canvas = table.orbit.canvas(&mut sheet, subject, &mut view);
    let clicked = canvas
        .response
        .interact_pointer_pos()
        .filter(|_| canvas.response.clicked());
    let mut chosen = clicked.and_then(|at| room_under(table, &canvas.lens, at));
    for room in table
        .rooms()
        .filter(|&room| lone.is_none_or(|lone| lone == room))
    {
        let found = &table.dungeon.rooms[room.0];
        let Some(middle) = canvas.lens.project(found.middle) else {
            continue;
        };
        let above = middle - vec2(0.0, canvas.lens.points_per_metre(found.middle) * 5.5);
        let note = project.notes.get(&room.0).map(|note| {
            let start: String = note
                .lines()
                .next()
                .unwrap_or_default()
                .chars()
                .take(NOTE_CHARACTERS)
                .collect();
            format!(
                "\n✏ {start}{}",
                if start.len() < note.trim_end().len() {
                    "…"
                } else {
                    ""
                }
            )
        });
        if table.rooms().count() > MOST_TAGS && note.is_none() && room != table.party(project) {
            continue;
        }
        let text = found.title.clone() + &note.unwrap_or_default();
        let place = tag(&canvas.painter, above, text);
        if clicked.is_some_and(|at| place.contains(at)) {
            chosen = Some(room);
        }
        if room == table.party(project) {
            pawn(&canvas.painter, middle);
        }
    }
    if let (Some(room), None) = (chosen, lone) {
        project.party = room.0;
    }
}

fn room_under(table: &Table, lens: &Lens, at: Pos2) -> Option<RoomId> {
    let (ray, [min, max]) = (lens.ray(at), table.dungeon.bounds());
    let strides = (lens.depths.1 / STRIDE_METRES) as u32;
    let inside = (0..strides)
        .map(|stride| ray.get_point(stride as f32 * STRIDE_METRES))
        .filter(|point| point.clamp(min, max) == *point);
    inside
        .filter_map(|point| table.dungeon.room_at(point))
        .find(|&room| !table.dungeon.is_hall(room))
}

fn tag(painter: &Painter, foot: Pos2, text: String) -> egui::Rect {
    let words = painter.layout_no_wrap(text, FontId::proportional(12.0), INK);
    let place = Align2::CENTER_BOTTOM.anchor_size(foot, words.size());
    painter.rect_filled(place.expand2(vec2(4.0, 1.0)), 3, PAPER.gamma_multiply(0.88));
    painter.galley(place.min, words, INK);
    place
}

fn pawn(painter: &Painter, centre: Pos2) {
    Pen {
        painter,
        centre,
        radius: 13.0,
    }
    .polygon(
        &[(0.65, -1.0), (0.2, 0.3), (-0.2, 0.3), (-0.65, -1.0)],
        RED_INK,
    );
    painter.circle(
        centre - vec2(0.0, 7.0),
        5.5,
        RED_INK,
        egui::Stroke::new(1.5, PAPER),
    );
}
