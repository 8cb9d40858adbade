//! What goes round a map: its border, compass, scale and legend.

use bevy::math::{Rect, Vec2, vec2};

use super::{Cut, Drawing, Ink, Symbol, TextLayout, Trace, bearing};

const TEXT_POINTS: f32 = 7.0;
const SYMBOL_POINTS: f32 = 4.6;
const ROW_POINTS: f32 = 12.5;
const ROSE_POINTS: f32 = 14.0;
const BAR_POINTS: f32 = 70.0;
/// The space that the compass and the scale take, side by side.
const INSTRUMENTS_POINTS: Vec2 = vec2(146.0, 50.0);

pub(crate) struct Legend {
    pub scale: Scale,
    pub symbols: Vec<(Symbol, String)>,
    /// Text that follows the symbols, for what has no symbol.
    pub remark: String,
}

#[derive(Clone, Copy)]
pub(crate) struct Scale {
    pub points_each: f32,
    /// The unit's name, singular and plural.
    pub unit: [&'static str; 2],
}

impl Legend {
    pub fn of(scale: Scale) -> Self {
        Self {
            scale,
            symbols: Vec::new(),
            remark: String::new(),
        }
    }

    /// Each symbol is explained once.
    pub fn explain(&mut self, symbol: Symbol, words: impl Into<String>) {
        let words = words.into();
        // A sign that points is explained once, whichever way it points.
        if (self.symbols.iter()).all(|known| known.0 != symbol && known.1 != words) {
            self.symbols.push((symbol, words));
        }
    }

    /// Draws a border round the map and the legend under it. Returns the y at which the legend
    /// ends.
    pub fn draw(&self, drawing: &mut Drawing, map: Rect) -> f32 {
        drawing.draw(Trace::rectangle(map), Ink::BLACK.pen(0.5));
        drawing.draw(Trace::rectangle(map.inflate(2.2)), Ink::BLACK.pen(1.3));
        let corner = vec2(map.min.x, map.max.y + 7.0);
        compass(
            drawing,
            corner + INSTRUMENTS_POINTS.y / 2.0 - vec2(2.0, 1.0),
        );
        self.scale.draw(drawing, corner + vec2(56.0, 16.0));

        let font = Cut::Roman.of(TEXT_POINTS);
        let (left, mut at) = (
            corner.x + INSTRUMENTS_POINTS.x,
            corner + INSTRUMENTS_POINTS.with_y(0.0),
        );
        for (symbol, words) in &self.symbols {
            let symbol_width = symbol.extent().x * SYMBOL_POINTS;
            let words = font.clipped(words, map.max.x - left - symbol_width - 3.0);
            let width = symbol_width + 3.0 + font.width(&words);
            if at.x + width > map.max.x && at.x > left {
                at = vec2(left, at.y + ROW_POINTS);
            }
            symbol.draw(
                drawing,
                at + vec2(symbol_width, ROW_POINTS) / 2.0,
                SYMBOL_POINTS,
            );
            let start = at + vec2(symbol_width + 3.0, (ROW_POINTS - font.height()) / 2.0);
            drawing.write(start, &words, font, Ink::BLACK);
            at.x += width + 9.0;
        }
        at = vec2(left, at.y + ROW_POINTS);
        if !self.remark.is_empty() {
            let mut text_layout = TextLayout::new(map.max.x - left, TEXT_POINTS);
            text_layout.paragraph(&[(Cut::Italic, &self.remark)]);
            at.y += text_layout.print(drawing, at + Vec2::Y) + 1.0;
        }
        at.y.max(corner.y + INSTRUMENTS_POINTS.y) + 4.0
    }
}

impl Scale {
    pub fn metres(points_each: f32) -> Self {
        Self {
            points_each,
            unit: ["metre", "metres"],
        }
    }

    /// A bar of a round length, in black and white parts.
    fn draw(self, drawing: &mut Drawing, corner: Vec2) {
        let rounds = (0..7).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u32.pow(power)));
        let fitting = rounds.take_while(|&count| count as f32 * self.points_each <= BAR_POINTS);
        let count = fitting.last().unwrap_or(1);
        let parts = if count % 5 == 0 { 5 } else { count.min(4) };
        let part = vec2(count as f32 * self.points_each / parts as f32, 3.0);
        for index in 0..parts {
            let start = corner + part.with_y(0.0) * index as f32;
            let ink = if index % 2 == 0 {
                Ink::BLACK
            } else {
                Ink::PAPER
            };
            drawing.draw(
                Trace::rectangle(Rect::from_corners(start, start + part)),
                ink.edged(0.5),
            );
        }
        let words = format!("{count} {}", self.unit[usize::from(count != 1)]);
        drawing.write(
            corner + vec2(0.0, 6.0),
            &words,
            Cut::Italic.of(TEXT_POINTS),
            Ink::BLACK,
        );
    }
}

fn compass(drawing: &mut Drawing, middle: Vec2) {
    drawing.draw(
        Trace::circle(middle, 0.62 * ROSE_POINTS),
        Ink::BLACK.pen(0.4),
    );
    for eighth in [1_u8, 3, 5, 7, 0, 2, 4, 6] {
        let way = bearing(f32::from(eighth) / 8.0);
        let tip = middle + way * ROSE_POINTS * if eighth % 2 == 0 { 1.0 } else { 0.62 };
        for (side, ink) in [(1.0, Ink::BLACK), (-1.0, Ink::PAPER)] {
            let shoulder = middle + (way + way.perp() * side) * 0.16 * ROSE_POINTS;
            drawing.draw(Trace::polygon([middle, shoulder, tip]), ink.edged(0.35));
        }
    }
    for (quarter, letter) in [0.0, 0.25, 0.5, 0.75].into_iter().zip(["E", "S", "W", "N"]) {
        let at = middle + bearing(quarter) * (ROSE_POINTS + 5.0);
        drawing.write_about(at, letter, Cut::Bold.of(6.5), Ink::BLACK);
    }
}
