//! A dungeon on one page to run it from, and as a map alone.

use bevy::math::{Vec2, vec2};

use super::{
    DungeonListing,
    key::Entry,
    map::Map,
    states::{basis, face_letter, letter, meaning, role, rules},
};
use crate::{
    Paper,
    print::{Book, Cut, Drawing, Keyed, Span, TextLayout, poster},
};

const POSTER_POINTS: Vec2 = vec2(1100.0, 6000.0);
const LEAST_WIDTH_POINTS: f32 = 560.0;
/// The shares of the page's height to try for the map, until the key fits under it.
const MAP_SHARES: [f32; 5] = [0.42, 0.36, 0.31, 0.27, 0.23];
const FLOWING_SHARE: f32 = 0.85;
const STATE_EMS: f32 = 1.25;

impl DungeonListing {
    pub fn poster(&self) -> Drawing {
        let map = Map::of(self);
        poster(
            [self.title(), &self.subtitle()],
            map.size_within(POSTER_POINTS)
                .max(Vec2::X * LEAST_WIDTH_POINTS)
                .ceil(),
            |drawing, frame| map.draw(drawing, frame),
            |text_layout| {
                self.set_states(text_layout);
                let titles = (1_usize..)
                    .zip(&self.rooms)
                    .map(|(number, room)| format!("{number}\u{a0}{}", room.title));
                text_layout.notes("Rooms.", Some(&titles.collect::<Vec<_>>().join(". ")));
                self.set_notes(text_layout);
                for (number, room) in (1_usize..).zip(&self.rooms) {
                    text_layout.notes(&format!("{number}."), room.notes.as_deref());
                }
            },
        )
    }

    pub fn book(&self, paper: Paper) -> Book {
        let (heading, shares) = (
            [self.title(), &self.subtitle()],
            (&MAP_SHARES[..], FLOWING_SHARE),
        );
        let mut book = Book::keyed(paper, heading, shares, &Map::of(self));
        self.bind_model(&mut book);
        book
    }

    fn set_notes(&self, text_layout: &mut TextLayout) {
        text_layout.long_name(self.title());
        text_layout.notes("Notes.", self.design().notes.as_deref());
    }

    fn set_states(&self, text_layout: &mut TextLayout) {
        let opening = format!("States, by {}. ", basis(self.design()));
        let words: Vec<_> = self
            .states
            .iter()
            .map(|&state| format!(": {}. ", meaning(state)))
            .collect();
        let spans = self.states.iter().zip(&words);
        let spans = spans
            .flat_map(|(&state, words)| [(Cut::Bold, letter(state)), (Cut::Roman, words.as_str())]);
        text_layout.entry(
            &[(Cut::Bold, &*opening)]
                .into_iter()
                .chain(spans)
                .collect::<Vec<_>>(),
        );
    }

    pub(super) fn set(&self, text_layout: &mut TextLayout) {
        let design = self.design();
        if let Some(history) = &design.layout.history {
            text_layout.paragraph(&[(Cut::Italic, &history.sentences().join(" "))]);
        }
        self.set_states(text_layout);
        for rule in rules(design) {
            text_layout.entry(&[(Cut::Roman, &rule)]);
        }
        let signs = self
            .passings()
            .map(|it| format!("{}\u{a0}{}", it.sign(), it.meaning(design)));
        let faces = if design.layout.temporal {
            ""
        } else {
            "A face is\u{a0}F,\u{a0}the floor; C,\u{a0}the ceiling; or w,\u{a0}a wall. Those that are not listed are bare. "
        };
        let signs = format!("{faces}A way is {}.", signs.collect::<Vec<_>>().join("; "));
        text_layout.entry(&[(Cut::Bold, "In each state. "), (Cut::Roman, &signs)]);
        self.set_notes(text_layout);
        for (number, room) in (1_usize..).zip(&self.rooms) {
            self.set_room(text_layout, number, room);
        }
    }

    fn set_room(&self, text_layout: &mut TextLayout, number: usize, room: &Entry) {
        let row = |put: fn(&mut TextLayout, &[(f32, &[Span])]),
                   text_layout: &mut TextLayout,
                   first: &[Span],
                   cut,
                   cell: &dyn Fn(usize) -> &'static str| {
            let marks: Vec<_> = (0..self.states.len())
                .map(|state| [(cut, cell(state))])
                .collect();
            let marks = marks.iter().map(|mark| (STATE_EMS, &mark[..]));
            put(
                text_layout,
                &[(0.0, first)].into_iter().chain(marks).collect::<Vec<_>>(),
            );
        };
        let title = format!("{number}. {}", room.title);
        row(
            TextLayout::header,
            text_layout,
            &[(Cut::Bold, &title)],
            Cut::Bold,
            &|state| letter(self.states[state]),
        );
        for (face, words) in &room.faces {
            let spans = [
                (Cut::Bold, face_letter(*face)),
                (Cut::Roman, " "),
                (Cut::Roman, words.as_str()),
            ];
            row(
                TextLayout::row,
                text_layout,
                &spans,
                Cut::Roman,
                &|state| match role(*face, self.states[state]) {
                    "floor" => "F",
                    "ceiling" => "C",
                    _ => "w",
                },
            );
        }
        for (words, passing) in room.passings() {
            row(
                TextLayout::row,
                text_layout,
                &[(Cut::Roman, &words)],
                Cut::Roman,
                &|state| passing[state].sign(),
            );
        }
        for (label, words) in &room.remarks {
            text_layout.paragraph(&[(Cut::Bold, &format!("{label} ")), (Cut::Italic, words)]);
        }
        text_layout.notes("Notes.", room.notes.as_deref());
    }
}
