//! The one typeface, which is built in so that text measures the same everywhere.

use std::{collections::BTreeSet, sync::LazyLock};

use bevy::math::{Vec2, vec2};
use skrifa::{
    FontRef, GlyphId, MetadataProvider,
    charmap::Charmap,
    instance::{LocationRef, Size},
    metrics::GlyphMetrics,
};

use super::Drawing;

/// The ascent and height of a line, in ems. They hold every letter but the accented capitals.
const ASCENT: f32 = 0.8;
const HEIGHT: f32 = 1.04;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cut {
    Roman,
    Bold,
    Italic,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Font {
    pub cut: Cut,
    pub points: f32,
}

pub(super) struct Typeface {
    pub file: FontRef<'static>,
    letters: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
}

/// The characters that are drawn as a replacement mark.
pub(crate) fn lacking<'a>(pages: impl IntoIterator<Item = &'a Drawing>) -> BTreeSet<char> {
    let runs = pages.into_iter().flat_map(Drawing::runs);
    runs.flat_map(|run| {
        let letters = &run.font.cut.typeface().letters;
        run.text.chars().filter(|&mark| letters.map(mark).is_none())
    })
    .collect()
}

impl Cut {
    pub(super) const ALL: [Self; 3] = [Self::Roman, Self::Bold, Self::Italic];

    pub fn of(self, points: f32) -> Font {
        Font { cut: self, points }
    }

    pub(super) fn bytes(self) -> &'static [u8] {
        match self {
            Self::Roman => dejavu::serif_condensed::regular(),
            Self::Bold => dejavu::serif_condensed::bold(),
            Self::Italic => dejavu::serif_condensed::italic(),
        }
    }

    pub(super) fn typeface(self) -> &'static Typeface {
        static ALL: LazyLock<[Typeface; 3]> = LazyLock::new(|| {
            Cut::ALL.map(|cut| {
                let file = FontRef::new(cut.bytes()).expect("the built-in fonts are sound");
                Typeface {
                    letters: file.charmap(),
                    metrics: file.glyph_metrics(Size::new(1000.0), LocationRef::default()),
                    file,
                }
            })
        });
        &ALL[self as usize]
    }

    /// A character's glyph, with its width in ems.
    pub(super) fn glyph(self, mark: char) -> (GlyphId, f32) {
        let Typeface {
            letters, metrics, ..
        } = self.typeface();
        let glyph = (letters.map(mark)).or_else(|| letters.map(char::REPLACEMENT_CHARACTER));
        let glyph = glyph.unwrap_or_default();
        (glyph, metrics.advance_width(glyph).unwrap_or(0.0) / 1000.0)
    }
}

impl Font {
    pub fn is_line_break(mark: char) -> bool {
        matches!(mark, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
    }

    pub fn on_one_line(text: &str) -> String {
        text.chars().map(Self::printed).collect()
    }

    pub fn width(self, text: &str) -> f32 {
        let widths = text
            .chars()
            .map(|mark| self.cut.glyph(Self::printed(mark)).1);
        widths.sum::<f32>() * self.points
    }

    pub fn extent(self, text: &str) -> Vec2 {
        vec2(self.width(text), self.height())
    }

    pub fn height(self) -> f32 {
        HEIGHT * self.points
    }

    pub fn ascent(self) -> f32 {
        ASCENT * self.points
    }

    /// How many bytes of the text fit in a width.
    pub fn fitting(self, text: &str, width: f32) -> usize {
        let mut used = 0.0;
        let overflows = |&(_, mark): &(usize, char)| {
            used += self.cut.glyph(Self::printed(mark)).1 * self.points;
            used > width
        };
        (text.char_indices().find(overflows)).map_or(text.len(), |(end, _)| end)
    }

    /// The whole text if it fits in `width`, or else its start and an ellipsis.
    pub fn clipped(self, text: &str, width: f32) -> String {
        if self.fitting(text, width) == text.len() {
            return text.to_owned();
        }
        let end = self.fitting(text, width - self.width("…"));
        format!("{}…", text[..end].trim_end())
    }

    fn printed(mark: char) -> char {
        if mark == '\t' || Self::is_line_break(mark) {
            ' '
        } else {
            mark
        }
    }
}
