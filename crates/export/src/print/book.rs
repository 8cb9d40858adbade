//! Pages of one size that text flows through, and the poster, which is as large as it needs.

use bevy::math::{Rect, Vec2, vec2};
use tumbletide_base::files::named_enum;

use super::{Cut, Drawing, Ink, TextLayout, text_layout::Line};

pub(crate) const GUTTER_POINTS: f32 = 14.0;
const MARGIN_POINTS: f32 = 32.0;
const FOOT_POINTS: f32 = 7.0;
/// The type sizes, in points, that are tried to keep a key on one page. A key that runs on to more
/// pages is set in `FLOWING_POINTS`.
const SIZES: [f32; 7] = [9.0, 8.5, 8.0, 7.5, 7.0, 6.5, 6.0];
const FLOWING_POINTS: f32 = 7.5;
const GOOD_POINTS: f32 = 7.0;
const KEY_COLUMNS: usize = 3;
/// The most of a page's height that a map may take. It leaves room for a legend.
const TALLEST_SHARE: f32 = 0.78;
/// A line of text is hard to read if it is much longer.
const WIDEST_TEXT_POINTS: f32 = 720.0;

named_enum! {
    #[derive(Default)]
    pub enum Paper as "paper" {
        #[default]
        A4 = "a4",
        Letter = "letter",
    }
}

pub(crate) struct Book {
    pub title: String,
    pub pages: Vec<Drawing>,
    /// Each bookmark's title, and the index of its page.
    pub bookmarks: Vec<(String, usize)>,
    size: Vec2,
}

/// A map, and the key to it.
pub(crate) trait Keyed {
    /// The largest size that the map can take within `most`.
    fn size_within(&self, most: Vec2) -> Vec2;
    /// Draws the map, and returns the y at which its legend ends.
    fn draw(&self, drawing: &mut Drawing, frame: Rect) -> f32;
    fn set(&self, text_layout: &mut TextLayout, frame: Rect);
    /// Whether its key leaves out no room at this size.
    fn is_whole(&self, _frame: Rect) -> bool {
        true
    }
}

/// A map under its title and over its notes. `map` draws in the frame that it is given, and returns
/// the y at which it ends.
pub(crate) fn poster(
    [title, subtitle]: [&str; 2],
    map_size: Vec2,
    map: impl FnOnce(&mut Drawing, Rect) -> f32,
    notes: impl FnOnce(&mut TextLayout),
) -> Drawing {
    let mut drawing = Drawing::blank(map_size, title);
    let top = Rect::from_corners(Vec2::splat(MARGIN_POINTS), map_size + MARGIN_POINTS);
    let below = masthead(&mut drawing, top, [title, subtitle]);
    let corner = vec2(MARGIN_POINTS, below);
    let end = map(&mut drawing, Rect::from_corners(corner, corner + map_size));
    let mut text_layout = TextLayout::new(map_size.x.min(WIDEST_TEXT_POINTS), 9.0);
    notes(&mut text_layout);
    let end = end + text_layout.print(&mut drawing, corner.with_y(end));
    drawing.size = (vec2(top.max.x, end) + MARGIN_POINTS).ceil();
    drawing
}

/// Draws the title and subtitle, and returns the y at which they end. A long title is cut short, so
/// the caller prints it again in full.
fn masthead(drawing: &mut Drawing, space: Rect, [title, subtitle]: [&str; 2]) -> f32 {
    let mut down = space.min.y;
    for (cut, points, text) in [(Cut::Bold, 19.0, title), (Cut::Italic, 9.0, subtitle)] {
        let mut text_layout = TextLayout::new(space.width(), points);
        text_layout.paragraph(&[(cut, text)]);
        text_layout.cut_to(80.0);
        down += text_layout.print(drawing, space.min.with_y(down));
    }
    down + 5.0
}

impl Book {
    pub fn new(paper: Paper, title: &str) -> Self {
        let size = match paper {
            Paper::A4 => vec2(595.276, 841.89),
            Paper::Letter => vec2(612.0, 792.0),
        };
        Self {
            title: title.to_owned(),
            pages: Vec::new(),
            bookmarks: Vec::new(),
            size,
        }
    }

    /// What the margins leave of a page.
    pub fn body(&self) -> Rect {
        Rect::from_corners(Vec2::ZERO, self.size).inflate(-MARGIN_POINTS)
    }

    /// Begins a page, and gives the space that is left under its heading.
    pub fn turn(&mut self, heading: [&str; 2]) -> Rect {
        let mut space = self.body();
        self.pages.push(Drawing::blank(self.size, ""));
        (self.bookmarks).push((heading[0].to_owned(), self.pages.len() - 1));
        space.min.y = masthead(self.page(), space, heading);
        space
    }

    pub fn page(&mut self) -> &mut Drawing {
        self.pages.last_mut().expect("a page has been begun")
    }

    pub fn columns(space: Rect, count: usize) -> Vec<Rect> {
        let pitch = (space.width() + GUTTER_POINTS) / count as f32;
        let column = |index: usize| {
            let left = space.min.x + pitch * index as f32;
            Rect::new(left, space.min.y, left + pitch - GUTTER_POINTS, space.max.y)
        };
        (0..count).map(column).collect()
    }

    /// A map with its key. The map takes each share of the page in turn, until the key fits
    /// beside it. If it never does, the map takes the `flowing` share, and the key runs on.
    pub fn keyed(
        paper: Paper,
        heading: [&str; 2],
        (shares, flowing): (&[f32], f32),
        map: &impl Keyed,
    ) -> Self {
        let blank = || {
            let mut book = Self::new(paper, heading[0]);
            let columns = Self::columns(book.turn(heading), KEY_COLUMNS);
            (book, columns)
        };
        let lay = |share: f32| {
            let (mut book, mut columns) = blank();
            let (frame, across) = Self::frame_over(&columns, share, map);
            let end = map.draw(book.page(), frame);
            for column in &mut columns[..across] {
                column.min.y = end.min(column.max.y);
            }
            (book, columns, frame)
        };
        let (flowing_frame, _) = Self::frame_over(&blank().1, flowing, map);
        for (index, &share) in shares.iter().enumerate() {
            let (mut book, columns, frame) = lay(share);
            // A key that fits only by losing rooms is worse than one that runs on.
            if map.is_whole(flowing_frame) && !map.is_whole(frame) {
                break;
            }
            let set = |text_layout: &mut TextLayout| map.set(text_layout, frame);
            let is_good = |text_layout: &TextLayout| {
                text_layout.points >= GOOD_POINTS || index + 1 == shares.len()
            };
            if let Some(text_layout) = Self::fitted(&columns, set).filter(is_good) {
                book.pour(&text_layout, &columns);
                return book;
            }
        }
        let (mut book, columns, frame) = lay(flowing);
        book.fit(&columns, |text_layout| map.set(text_layout, frame));
        book
    }

    /// Where a map goes, and how many columns it stands over: all, or all but the last if it can
    /// then be much larger.
    fn frame_over(columns: &[Rect], share: f32, map: &impl Keyed) -> (Rect, usize) {
        let frames = [KEY_COLUMNS, KEY_COLUMNS - 1].map(|across| {
            let over = columns[0].union(columns[across - 1]);
            let height =
                (share * KEY_COLUMNS as f32 / across as f32).min(TALLEST_SHARE) * over.height();
            let size = map.size_within(vec2(over.width(), height));
            (
                Rect::from_corners(over.min, over.min + vec2(over.width(), size.y)),
                size.element_product(),
                across,
            )
        });
        let (frame, _, across) = frames[usize::from(frames[1].1 > 1.1 * frames[0].1)];
        (frame, across)
    }

    /// The text at the largest size at which these columns hold it all, if they do at any.
    fn fitted(columns: &[Rect], set: impl Fn(&mut TextLayout)) -> Option<TextLayout> {
        let room: f32 = columns.iter().map(Rect::height).sum();
        let at = |points| {
            let mut text_layout = TextLayout::new(columns[0].width(), points);
            set(&mut text_layout);
            text_layout
        };
        let holds = |text_layout: &TextLayout| {
            let rest = columns.iter().fold(&text_layout.lines[..], |rest, column| {
                &rest[held(rest, column.height())..]
            });
            rest.is_empty()
        };
        // The smallest is tried first, so that a very long text is set only once.
        (at(SIZES[SIZES.len() - 1]).height() <= room)
            .then(|| SIZES.into_iter().map(at).find(holds))
            .flatten()
    }

    /// Sets text on this page if any size of type allows it, or else over as many pages as it
    /// takes.
    pub fn fit(&mut self, columns: &[Rect], set: impl Fn(&mut TextLayout)) {
        let text_layout = Self::fitted(columns, &set).unwrap_or_else(|| {
            let mut text_layout = TextLayout::new(columns[0].width(), FLOWING_POINTS);
            set(&mut text_layout);
            text_layout
        });
        self.pour(&text_layout, columns);
    }

    /// Fills these columns of the present page, and then those of new pages.
    pub fn pour(&mut self, text_layout: &TextLayout, columns: &[Rect]) {
        let across =
            (self.body().width() + GUTTER_POINTS + 0.5) / (text_layout.width + GUTTER_POINTS);
        let fresh = Self::columns(self.body(), (across as usize).max(1));
        let (mut rest, mut columns) = (&text_layout.lines[..], columns);
        loop {
            for column in columns {
                let (here, later) = rest.split_at(held(rest, column.height()));
                let mut corner = column.min;
                for (index, line) in here.iter().enumerate() {
                    corner.y += if index == 0 { 0.0 } else { line.space_before };
                    line.print(self.page(), corner, text_layout.width);
                    corner.y += line.height;
                }
                rest = later;
            }
            if rest.is_empty() {
                return;
            }
            self.pages.push(Drawing::blank(self.size, ""));
            columns = &fresh;
        }
    }

    pub fn numbered(mut self) -> Self {
        let (font, body, count) = (Cut::Italic.of(FOOT_POINTS), self.body(), self.pages.len());
        let title = font.clipped(&self.title, body.width() / 2.0);
        for (number, page) in (1..).zip(&mut self.pages).filter(|_| count > 1) {
            let middle = vec2(body.center().x, body.max.y + 1.5 * FOOT_POINTS);
            page.write_about(
                middle,
                &format!("{title}, page {number} of {count}"),
                font,
                Ink::FADED,
            );
        }
        self
    }
}

/// How many of the lines a column holds.
fn held(lines: &[Line], height: f32) -> usize {
    let mut used = -lines.first().map_or(0.0, |line| line.space_before);
    let overflows = |line: &Line| {
        used += line.space_before + line.height;
        used > height
    };
    let Some(count) = lines.iter().position(overflows) else {
        return lines.len();
    };
    let last = lines[..count]
        .iter()
        .rposition(|line| !line.keeps_with_next);
    last.map_or(count, |last| last + 1)
}
