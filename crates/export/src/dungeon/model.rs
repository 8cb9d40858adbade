//! A model to cut out and fold: a cube for each room, and a strip for each hall that needs one.

use bevy::math::{Rect, Vec2, Vec3, vec2};
use tumbletide_dungeon::{Face, RoomId};

use super::{DungeonListing, states::face_letter};
use crate::print::{Book, Cut, Drawing, Ink, Style, TextLayout, Trace};

const EDGE_POINTS: f32 = 62.0;
const TAB_POINTS: f32 = 8.0;
const ROOM_METRES: f32 = 9.0;
const DOOR_POINTS: f32 = EDGE_POINTS / 3.0;
const NET: Vec2 = vec2(
    4.0 * EDGE_POINTS + 2.0 * TAB_POINTS,
    3.0 * EDGE_POINTS + 3.0 * TAB_POINTS,
);

/// Each face's place in the net, and the direction that is up the page on it, seen from outside.
const PANELS: [(Face, Vec2, Vec3); 6] = [
    (Face::MinusX, vec2(0.0, 1.0), Vec3::Y),
    (Face::PlusZ, vec2(1.0, 1.0), Vec3::Y),
    (Face::PlusX, vec2(2.0, 1.0), Vec3::Y),
    (Face::MinusZ, vec2(3.0, 1.0), Vec3::Y),
    (Face::PlusY, vec2(1.0, 0.0), Vec3::NEG_Z),
    (Face::MinusY, vec2(1.0, 2.0), Vec3::Z),
];
/// The net's outline, clockwise. A corner says whether the edge that leaves it has a tab.
const OUTLINE: [(f32, f32, bool); 14] = [
    (0.0, 1.0, false),
    (1.0, 1.0, true),
    (1.0, 0.0, true),
    (2.0, 0.0, true),
    (2.0, 1.0, false),
    (3.0, 1.0, false),
    (4.0, 1.0, true),
    (4.0, 2.0, false),
    (3.0, 2.0, false),
    (2.0, 2.0, true),
    (2.0, 3.0, true),
    (1.0, 3.0, true),
    (1.0, 2.0, false),
    (0.0, 2.0, false),
];

/// Lays the pieces out on pages, and tracks where the next one goes.
struct Tray<'a> {
    book: &'a mut Book,
    heading: [&'a str; 2],
    space: Rect,
    at: Vec2,
    row_end: f32,
}

impl DungeonListing {
    pub(super) fn bind_model(&self, book: &mut Book) {
        let is_grid = self.design().layout.is_grid();
        let joining = if is_grid {
            "Glue the cubes door to door."
        } else {
            "Join their doors with the strips."
        };
        let using = if self.eras.is_empty() {
            "The face that is on the table names the state."
        } else {
            "Keep D downwards."
        };
        let advice = format!(
            "Cut along the solid lines, and fold along the dashed ones with the print outside. {joining} {using}"
        );
        let mut tray = Tray {
            book,
            heading: ["A model to cut out and fold", &advice],
            space: Rect::default(),
            at: Vec2::ZERO,
            row_end: 0.0,
        };
        for room in (0..self.rooms.len()).map(RoomId) {
            let corner = tray.take(NET);
            self.net(tray.book.page(), corner + vec2(0.0, TAB_POINTS), room);
        }
        for (from, room) in self.rooms.iter().enumerate().filter(|_| !is_grid) {
            for (way, to) in room
                .ways
                .iter()
                .filter_map(|way| Some((way, way.to.filter(|to| to.0 > from)?)))
            {
                let back = self.rooms[to.0]
                    .ways
                    .iter()
                    .find(|back| back.to == Some(RoomId(from)));
                let metres = back.map_or(0.0, |back| back.at.distance(way.at));
                let length =
                    (metres * EDGE_POINTS / ROOM_METRES).clamp(DOOR_POINTS, 7.0 * EDGE_POINTS);
                let corner = tray.take(vec2(length + 2.0 * DOOR_POINTS, DOOR_POINTS) + TAB_POINTS);
                strip(tray.book.page(), corner, length, [from + 1, to.0 + 1]);
            }
        }
    }

    fn net(&self, page: &mut Drawing, corner: Vec2, room: RoomId) {
        let mut cut = Vec::new();
        for (index, &(x, y, has_tab)) in OUTLINE.iter().enumerate() {
            let next = OUTLINE[(index + 1) % OUTLINE.len()];
            let [from, to] = [vec2(x, y), vec2(next.0, next.1)].map(|at| corner + at * EDGE_POINTS);
            cut.push(from);
            if has_tab {
                let along = (to - from).normalize() * TAB_POINTS;
                cut.extend([from + along - along.perp(), to - along - along.perp()]);
            }
        }
        page.draw(Trace::polygon(cut.clone()), Ink::STONE.wash(0.5).fill());
        for (face, cell, up) in PANELS {
            let start = corner + cell * EDGE_POINTS;
            self.panel(
                page,
                Rect::from_corners(start, start + EDGE_POINTS),
                room,
                face,
                up,
            );
        }
        page.draw(Trace::polygon(cut), Ink::BLACK.pen(0.7));
    }

    fn panel(&self, page: &mut Drawing, square: Rect, id: RoomId, face: Face, up: Vec3) {
        let (room, middle) = (&self.rooms[id.0], self.dungeon.rooms[id.0].middle);
        page.draw(Trace::rectangle(square), Ink::PAPER.fill());
        page.draw(Trace::rectangle(square), fold());
        let inner = square.inflate(-2.5);
        page.write(
            inner.min,
            &(id.0 + 1).to_string(),
            Cut::Bold.of(9.0),
            Ink::BLACK,
        );
        page.write_about(
            vec2(inner.max.x - 5.0, inner.min.y + 4.7),
            face_letter(face),
            Cut::Bold.of(9.0),
            Ink::RED,
        );
        let font = Cut::Italic.of(4.8);
        page.write(
            inner.min + vec2(0.0, 10.0),
            &font.clipped(&room.title, inner.width()),
            font,
            Ink::BLACK,
        );

        // A door that lies between two faces is drawn at the edge of each.
        let mut doors: Vec<Rect> = Vec::new();
        for way in room.ways.iter().filter(|way| way.faces.contains(&face)) {
            let aside = if way.faces.len() > 1 {
                (way.at - middle).dot(up.cross(face.vector())).signum()
            } else {
                0.0
            };
            let at = square.center() + vec2(aside * DOOR_POINTS, 0.0);
            let door = Rect::from_center_size(at, Vec2::splat(DOOR_POINTS - 1.0));
            if !doors.contains(&door) {
                page.draw(Trace::rectangle(door), Ink::STONE.edged(0.5));
                let to = way
                    .to
                    .map_or("out".to_owned(), |to| format!("to {}", to.0 + 1));
                page.write_about(at, &to, Cut::Bold.of(5.5), Ink::BLACK);
                doors.push(door);
            }
        }
        let top = if doors.is_empty() {
            inner.min.y + 18.0
        } else {
            square.center().y + DOOR_POINTS / 2.0
        };
        let mut words = TextLayout::new(inner.width(), 4.8);
        for (_, things) in room.faces.iter().filter(|(on, _)| *on == face) {
            words.paragraph(&[(Cut::Roman, things)]);
        }
        words.cut_to(inner.max.y - top + 1.0);
        words.print(page, inner.min.with_y(top));
    }
}

impl Tray<'_> {
    fn take(&mut self, size: Vec2) -> Vec2 {
        if self.at.x + size.x > self.space.max.x + TAB_POINTS {
            self.at = vec2(self.space.min.x, self.row_end);
        }
        if self.at.y + size.y > self.space.max.y + TAB_POINTS {
            self.space = self.book.turn(self.heading);
            (self.at, self.row_end) = (self.space.min, 0.0);
        }
        self.row_end = self.row_end.max(self.at.y + size.y);
        self.at.x += size.x;
        self.at - size.with_y(0.0)
    }
}

fn fold() -> Style {
    Ink::FADED.pen(0.4).dashed(2.0, 2.0)
}

/// Draws a hall's strip. Each end folds down, to be glued on a door of the room that it names.
fn strip(page: &mut Drawing, corner: Vec2, length: f32, rooms: [usize; 2]) {
    let whole = Rect::from_corners(
        corner,
        corner + vec2(length + 2.0 * DOOR_POINTS, DOOR_POINTS),
    );
    for (left, room) in [0.0, length + DOOR_POINTS].into_iter().zip(rooms) {
        let tab = Rect::from_corners(
            corner + vec2(left, 0.0),
            corner + vec2(left, 0.0) + DOOR_POINTS,
        );
        page.draw(Trace::rectangle(tab), Ink::STONE.wash(0.5).fill());
        page.draw(Trace::rectangle(tab), fold());
        page.write_about(
            tab.center(),
            &format!("on {room}"),
            Cut::Bold.of(5.5),
            Ink::BLACK,
        );
    }
    page.draw(Trace::rectangle(whole), Ink::BLACK.pen(0.7));
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The corners of the cube that a point of the net comes to, one for each face that it is on.
    fn folded(point: Vec2) -> Vec<Vec3> {
        let on = PANELS.into_iter().filter_map(|(face, cell, up)| {
            let at = (point - cell) * 2.0 - 1.0;
            (at.abs().max_element() <= 1.0)
                .then(|| face.vector() + up.cross(face.vector()) * at.x - up * at.y)
        });
        on.collect()
    }

    #[test]
    fn the_net_folds_into_a_cube_with_one_tab_on_each_seam() {
        let mut seams = std::collections::BTreeMap::new();
        for (index, &(x, y, has_tab)) in OUTLINE.iter().enumerate() {
            let corners = folded(vec2(x, y));
            assert!(
                corners.iter().all(|&corner| corner == corners[0]),
                "({x}, {y}) is torn"
            );
            let next = OUTLINE[(index + 1) % OUTLINE.len()];
            let middle = folded(vec2(x + next.0, y + next.1) / 2.0)[0];
            seams
                .entry(middle.as_ivec3().to_array())
                .or_insert_with(Vec::new)
                .push(has_tab);
        }
        assert_eq!(seams.len(), 7);
        assert!(
            seams
                .values()
                .all(|tabs| tabs.len() == 2 && tabs[0] != tabs[1])
        );
    }
}
