//! Text that is broken into lines of one width, and is not yet on a page.

use bevy::math::{Vec2, vec2};

use super::{Cut, Drawing, Font, Ink, Trace};

/// The height of a line and the gap between cells, in ems.
const LEADING: f32 = 1.22;
const CELL_GAP: f32 = 0.5;
/// A narrower cell holds one mark, in its middle.
const MARK_EMS: f32 = 1.5;
/// In bytes.
const LONGEST_HEADING: usize = 70;

pub(crate) type Span<'a> = (Cut, &'a str);

pub(crate) struct TextLayout {
    pub width: f32,
    /// The size of its ordinary text.
    pub points: f32,
    pub(super) lines: Vec<Line>,
}

#[derive(Default)]
pub(super) struct Line {
    /// The pieces of text, each with its distance from the left.
    runs: Vec<(f32, String, Font)>,
    pub height: f32,
    /// Left out at the top of a column.
    pub space_before: f32,
    /// A heading never ends a column.
    pub keeps_with_next: bool,
    is_ruled: bool,
}

impl TextLayout {
    pub fn new(width: f32, points: f32) -> Self {
        Self {
            width,
            points,
            lines: Vec::new(),
        }
    }

    pub fn height(&self) -> f32 {
        let heights = self
            .lines
            .iter()
            .map(|line| line.space_before + line.height);
        heights.sum()
    }

    /// `size` is a multiple of the ordinary text's.
    pub fn heading(&mut self, text: &str, size: f32) {
        let lines = wrap(&[(Cut::Bold, text)], 0.0, self.width, self.points * size);
        self.head(lines, 0.7 * size);
    }

    /// A heading that is the first row of a table.
    pub fn header(&mut self, cells: &[(f32, &[Span])]) {
        let mut lines = self.cells(cells);
        if let Some(last) = lines.last_mut() {
            (last.is_ruled, last.height) = (true, last.height + 0.15 * self.points);
        }
        self.head(lines, 0.6);
    }

    pub fn paragraph(&mut self, spans: &[Span]) {
        self.lines.extend(wrap(spans, 0.0, self.width, self.points));
    }

    /// A paragraph with some space over it.
    pub fn entry(&mut self, spans: &[Span]) {
        let first = self.lines.len();
        self.paragraph(spans);
        if let Some(line) = self.lines.get_mut(first) {
            line.space_before = 0.35 * self.points;
        }
    }

    pub fn notes(&mut self, label: &str, notes: Option<&str>) {
        if let Some(notes) = notes {
            self.entry(&[(Cut::Bold, label), (Cut::Roman, " "), (Cut::Roman, notes)]);
        }
    }

    /// Prints a name in full, if it is one that a heading may have cut short.
    pub fn long_name(&mut self, name: &str) {
        let is_long = name.len() > LONGEST_HEADING || name.contains(Font::is_line_break);
        self.notes("Its name.", is_long.then_some(name));
    }

    /// Each cell has a width in ems. One with a width of 0 takes its share of what is left.
    pub fn row(&mut self, cells: &[(f32, &[Span])]) {
        let lines = self.cells(cells);
        self.lines.extend(lines);
    }

    /// Draws the lines from `corner` down, and returns the height that they took.
    pub fn print(&self, drawing: &mut Drawing, corner: Vec2) -> f32 {
        let mut down = 0.0;
        for (index, line) in self.lines.iter().enumerate() {
            down += if index == 0 { 0.0 } else { line.space_before };
            line.print(drawing, corner + vec2(0.0, down), self.width);
            down += line.height;
        }
        down
    }

    /// Leaves out the lines past a height, and marks the last with an ellipsis.
    pub fn cut_to(&mut self, height: f32) {
        let count = (height / (self.points * LEADING)) as usize;
        if count < self.lines.len() {
            self.lines.truncate(count);
            if let Some((left, text, font)) =
                self.lines.last_mut().and_then(|it| it.runs.last_mut())
            {
                *text = font.clipped(&format!("{text}…"), self.width - *left);
            }
        }
    }

    fn head(&mut self, mut lines: Vec<Line>, ems_before: f32) {
        for (index, line) in lines.iter_mut().enumerate() {
            line.space_before = if index == 0 {
                ems_before * self.points
            } else {
                0.0
            };
            line.keeps_with_next = index < 3;
        }
        self.lines.extend(lines);
    }

    fn cells(&self, cells: &[(f32, &[Span])]) -> Vec<Line> {
        let fixed: f32 = cells.iter().map(|(ems, _)| ems * self.points).sum();
        let share =
            (self.width - fixed) / cells.iter().filter(|(ems, _)| *ems == 0.0).count() as f32;
        let (mut lines, mut left) = (Vec::<Line>::new(), 0.0);
        for &(ems, spans) in cells {
            let width = if ems == 0.0 { share } else { ems * self.points };
            let inside = (width - CELL_GAP * self.points).max(1.1 * self.points);
            let indent = match spans {
                [(cut, mark)] if ems > 0.0 && ems < MARK_EMS => {
                    (width - cut.of(self.points).width(mark)) / 2.0
                }
                _ => 0.0,
            };
            for (index, line) in wrap(spans, left + indent, inside, self.points)
                .into_iter()
                .enumerate()
            {
                match lines.get_mut(index) {
                    Some(beside) => beside.runs.extend(line.runs),
                    None => lines.push(line),
                }
            }
            left += width;
        }
        lines
    }
}

impl Line {
    pub fn print(&self, drawing: &mut Drawing, corner: Vec2, width: f32) {
        for (left, text, font) in &self.runs {
            drawing.write(corner + vec2(*left, 0.0), text, *font, Ink::BLACK);
        }
        if self.is_ruled {
            let start = corner + vec2(0.0, 0.86 * self.height);
            drawing.draw(
                Trace::line([start, start + vec2(width, 0.0)]),
                Ink::FADED.pen(0.35),
            );
        }
    }
}

/// Breaks at spaces and at the text's own line ends, and inside a word that no line could hold.
fn wrap(spans: &[Span], left: f32, width: f32, points: f32) -> Vec<Line> {
    let mut breaker = LineBreaker {
        lines: Vec::new(),
        used: 0.0,
        left,
        points,
    };
    breaker.break_line();
    for &(cut, text) in spans {
        let (font, text) = (cut.of(points), text.replace("\r\n", "\n"));
        for (index, part) in text.split(Font::is_line_break).enumerate() {
            if index > 0 {
                breaker.break_line();
            }
            for mut word in part.split_inclusive([' ', '\t']) {
                if breaker.used > 0.0 && breaker.used + font.width(word.trim_end()) > width {
                    breaker.break_line();
                }
                loop {
                    let first = word.chars().next().map_or(0, char::len_utf8);
                    let end = font.fitting(word, width).max(first);
                    if end >= word.trim_end().len() {
                        break;
                    }
                    breaker.set(&word[..end], font);
                    breaker.break_line();
                    word = &word[end..];
                }
                breaker.set(word, font);
            }
        }
    }
    let mut lines = breaker.lines;
    for (_, text, _) in lines.iter_mut().filter_map(|line| line.runs.last_mut()) {
        text.truncate(text.trim_end().len());
    }
    lines
}

struct LineBreaker {
    lines: Vec<Line>,
    /// How much of the last line's width is taken.
    used: f32,
    left: f32,
    points: f32,
}

impl LineBreaker {
    fn break_line(&mut self) {
        self.used = 0.0;
        self.lines.push(Line {
            height: self.points * LEADING,
            ..Line::default()
        });
    }

    fn set(&mut self, word: &str, font: Font) {
        let runs = &mut self.lines.last_mut().expect("it begins with a line").runs;
        match runs.last_mut() {
            Some((_, text, last)) if *last == font => text.push_str(word),
            _ => runs.push((self.left + self.used, word.to_owned(), font)),
        }
        self.used += font.width(word);
    }
}
