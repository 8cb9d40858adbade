//! A chart as one map, and as a booklet: each sheet's map beside its roster, its lanes, and its
//! key.

use bevy::math::{Rect, Vec2, vec2};
use tumbletide_island::chart::{Isle, SeaHex, Size};
use tumbletide_tables::{capitalised, plural};

use super::{
    Listing,
    map::{Map, set_name},
    wording::Sheet,
};
use crate::{
    Paper,
    print::{Book, Cut, Drawing, Font, GUTTER_POINTS, Ink, TextLayout, Trace, poster},
};

const POINTS_TO_A_HEX: f32 = 62.0;
const LEAST_WIDTH_POINTS: f32 = 420.0;
/// The share of the page's width that the map takes.
const MAP_SHARE: f32 = 0.66;
const ROSTER_POINTS: f32 = 6.8;
const KEY_POINTS: f32 = 8.0;
/// A roster shows this much of a name, and the key all of it.
const ROSTER_EMS: f32 = 11.0;

impl Listing<'_> {
    pub fn poster(&self, most_points: f32) -> Drawing {
        let (chart, lanes) = (self.chart, self.chart.lanes(self.lanes));
        let whole = chart.size().whole();
        let natural = Map::ground(whole).size() * POINTS_TO_A_HEX;
        let size = natural * (most_points / natural.max_element()).min(1.0);
        let size = size.max(Vec2::X * LEAST_WIDTH_POINTS).ceil();
        let is_named = Map::fitting(self, whole, Rect::from_corners(Vec2::ZERO, size)).is_named();
        let is_cut = |name: &str| {
            name.contains(Font::is_line_break) || set_name(name).1.concat().ends_with('…')
        };
        poster(
            [&self.heading(), &self.summary(lanes.len())],
            size,
            |drawing, frame| Map::fitting(self, whole, frame).draw(drawing, &lanes),
            |text_layout| {
                self.set_notes(text_layout);
                for isle in &chart.islands {
                    if isle.notes.is_some() || is_named && is_cut(&isle.name) {
                        text_layout.notes(
                            &format!("{}.", self.name_at(isle.hex)),
                            isle.notes.as_deref().or(Some("")),
                        );
                    }
                }
            },
        )
    }

    pub fn booklet(&self, paper: Paper) -> Book {
        let lanes = self.chart.lanes(self.lanes);
        let (heading, summary, sheets) = (
            self.heading(),
            self.summary(lanes.len()),
            self.sheets(&lanes),
        );
        let mut book = Book::new(paper, &heading);
        if let [only] = &sheets[..] {
            self.bind_sheet(&mut book, only, [&heading, &summary], true);
            return book;
        }
        let mut space = book.turn([&heading, &summary]);
        let whole = self.chart.size().whole();
        let ground = Map::ground(whole).size();
        let height = (space.width() * ground.y / ground.x).min(0.78 * space.height());
        let frame =
            Rect::from_corners(space.min, vec2(space.max.x, space.min.y + height.max(80.0)));
        let map = Map::fitting(self, whole, frame).without_words();
        space.min.y = map.draw(book.page(), &lanes);
        index(book.page(), &map, &sheets);
        let columns = Book::columns(space, 2);
        book.fit(&columns, |text_layout| self.set_notes(text_layout));
        for (number, sheet) in (1_usize..).zip(&sheets) {
            let [first, last] =
                [sheet.patch.first, sheet.patch.last].map(|hex| self.chart.label(hex));
            let title = format!("{} {number}", capitalised(self.labels.nouns().sheet));
            self.bind_sheet(
                &mut book,
                sheet,
                [&title, &format!("Hexes {first} to {last}")],
                false,
            );
        }
        book
    }

    fn set_notes(&self, text_layout: &mut TextLayout) {
        text_layout.long_name(&self.heading());
        text_layout.notes("Notes.", self.chart.notes.as_deref());
    }

    fn bind_sheet(&self, book: &mut Book, sheet: &Sheet, heading: [&str; 2], is_only: bool) {
        let space = book.turn(heading);
        let width = MAP_SHARE * space.width();
        let scale = width / Map::ground(Size::SHEET.whole()).width();
        let size = vec2(width, Map::ground(sheet.patch).height() * scale);
        let frame = Rect::from_corners(space.min, space.min + size);
        let end = Map::fitting(self, sheet.patch, frame).draw(book.page(), &sheet.lanes);

        let beside = Rect::new(
            frame.max.x + GUTTER_POINTS,
            space.min.y,
            space.max.x,
            space.max.y,
        );
        let mut roster = TextLayout::new(beside.width(), ROSTER_POINTS);
        self.set_roster(&mut roster, sheet);
        roster.print(book.page(), beside.min);

        let under = Book::columns(Rect::new(space.min.x, end, frame.max.x, space.max.y), 2);
        book.fit(&under, |text_layout| self.set_lanes(text_layout, sheet));

        let columns = Book::columns(book.body(), 2);
        let mut key = TextLayout::new(columns[0].width(), KEY_POINTS);
        if is_only {
            self.set_notes(&mut key);
        }
        for isle in self.chart.within(sheet.patch) {
            self.set_entry(&mut key, isle);
        }
        book.pour(&key, &[]);
    }

    /// Every row is one line, so a full sheet's roster fits beside its map.
    fn set_roster(&self, text_layout: &mut TextLayout, sheet: &Sheet) {
        let (font, nouns) = (Cut::Roman.of(text_layout.points), self.labels.nouns());
        let hex_ems = 0.62 * self.chart.label(sheet.patch.first).to_string().len() as f32 + 0.7;
        let widths = [hex_ems, 0.0, 6.4, 1.8];
        let titles = ["hex", "name", "digits", ""].map(|title| [(Cut::Bold, title)]);
        text_layout.header(&std::array::from_fn::<_, 4, _>(|index| {
            (widths[index], &titles[index][..])
        }));
        for isle in self.chart.within(sheet.patch) {
            let marks = nouns.marks.into_iter().zip([isle.fort, isle.lighthouse]);
            let cells = [
                self.chart.label(isle.hex).to_string(),
                font.clipped(
                    &Font::on_one_line(&isle.name),
                    ROSTER_EMS * text_layout.points,
                ),
                isle.digits.to_string(),
                marks
                    .filter_map(|(mark, stands)| stands.then_some(mark))
                    .collect(),
            ];
            let cells = cells.each_ref().map(|cell| [(Cut::Roman, cell.as_str())]);
            text_layout.row(&std::array::from_fn::<_, 4, _>(|index| {
                (widths[index], &cells[index][..])
            }));
        }
        let [first, second] = nouns.marks;
        text_layout.entry(&[(
            Cut::Italic,
            &format!("{first}: {}. {second}: {}.", nouns.fort, nouns.lighthouse),
        )]);
    }

    fn set_lanes(&self, text_layout: &mut TextLayout, sheet: &Sheet) {
        let noun = self.labels.nouns().lane;
        text_layout.heading(
            &format!(
                "{}, with their lengths in hexes",
                capitalised(&plural(noun))
            ),
            1.0,
        );
        if sheet.lanes.is_empty() {
            text_layout.paragraph(&[(Cut::Roman, &format!("There is no {noun} here."))]);
        }
        for lanes in sheet.lanes.chunk_by(|a, b| a.from == b.from) {
            let ends = lanes
                .iter()
                .map(|lane| format!("{}\u{a0}({})", self.chart.label(lane.to), lane.distance));
            let (from, ends) = (
                self.chart.label(lanes[0].from).to_string(),
                ends.collect::<Vec<_>>(),
            );
            text_layout.paragraph(&[
                (Cut::Bold, &from),
                (Cut::Roman, &format!(" to {}", ends.join(", "))),
            ]);
        }
    }

    fn set_entry(&self, text_layout: &mut TextLayout, isle: &Isle) {
        text_layout.heading(&self.name_at(isle.hex), 1.3);
        text_layout.paragraph(&[
            (Cut::Bold, &format!("{}: ", isle.digits)),
            (Cut::Italic, &(self.traits(isle) + ".")),
        ]);
        for (label, words) in self.facts(isle) {
            text_layout.paragraph(&[(Cut::Bold, &format!("{label}: ")), (Cut::Roman, &words)]);
        }
        if !isle.encounters.is_empty() {
            text_layout.heading(&format!("Encounters, d{}", isle.encounters.len()), 1.0);
        }
        for (face, encounter) in (1_usize..).zip(&isle.encounters) {
            text_layout.row(&[
                (2.0, &[(Cut::Roman, &face.to_string())]),
                (0.0, &[(Cut::Roman, encounter)]),
            ]);
        }
        text_layout.notes("Notes.", isle.notes.as_deref());
    }

    fn name_at(&self, hex: SeaHex) -> String {
        let name = self.chart.isle(hex).map_or("", |isle| &isle.name);
        format!("{} {name}", self.chart.label(hex))
    }
}

/// Rules a map of the whole chart into its sheets, and numbers those that have room for it.
fn index(page: &mut Drawing, map: &Map, sheets: &[Sheet]) {
    let pitch = map.place(SeaHex::new(3, 2)) - map.place(SeaHex::new(1, 1));
    for (number, Sheet { patch, .. }) in (1_usize..).zip(sheets) {
        let corner = map.place(patch.first) - pitch * 0.25;
        let counts = vec2(
            patch.columns().count() as f32 / 2.0,
            patch.rows().count() as f32,
        );
        let space = Rect::from_corners(corner, corner + pitch * counts);
        page.draw(Trace::rectangle(space), Ink::BLACK.pen(0.5));
        let (number, font) = (
            number.to_string(),
            Cut::Bold.of((2.0 * pitch.y).clamp(3.5, 13.0)),
        );
        if font.extent(&number).cmplt(space.size()).all() {
            page.write_over(Ink::PAPER, space.center(), &number, font, Ink::BLACK);
        }
    }
}
