//! A list of marks, each over the last. Lengths are in points, with y downwards.

use bevy::math::{Rect, Vec2, vec2};

use super::{Font, Trace};

#[derive(Default)]
pub(crate) struct Drawing {
    pub size: Vec2,
    pub title: String,
    pub marks: Vec<Mark>,
}

pub(crate) enum Mark {
    Shape(Trace, Style),
    Text(Run),
}

/// Text on one line, in one font. It starts at `at`, on its baseline.
pub(crate) struct Run {
    pub at: Vec2,
    pub text: String,
    pub font: Font,
    pub ink: Ink,
}

/// A colour in sRGB. Every wash (a tint that fills an area) is pale, so that a page reads as well
/// in black and white.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ink(pub [u8; 3]);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Style {
    pub fill: Option<Ink>,
    /// The line's ink and width. Its ends and bends are round.
    pub pen: Option<(Ink, f32)>,
    /// The lengths of a dash and of a gap.
    pub dashes: Option<[f32; 2]>,
}

impl Ink {
    pub const BLACK: Self = Self::hex(0x24_1a_20);
    pub const FADED: Self = Self::hex(0x6a_60_5c);
    pub const PENCIL: Self = Self::hex(0xb4_ac_a4);
    pub const RED: Self = Self::hex(0xa0_28_28);
    pub const BLUE: Self = Self::hex(0x5c_88_a0);
    pub const PAPER: Self = Self::hex(0xff_ff_ff);
    pub const WATER: Self = Self::hex(0xdc_ec_f2);
    pub const SAND: Self = Self::hex(0xf8_ec_c8);
    pub const STONE: Self = Self::hex(0xcc_c4_b8);
    pub const LEAF: Self = Self::hex(0xc4_d8_b0);

    pub const fn hex(srgb: u32) -> Self {
        let [_, red, green, blue] = srgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// This ink mixed with white, to a share of its strength.
    pub fn wash(self, strength: f32) -> Self {
        Self(
            self.0
                .map(|level| 255 - (f32::from(255 - level) * strength) as u8),
        )
    }

    pub fn fill(self) -> Style {
        Style {
            fill: Some(self),
            ..Style::default()
        }
    }

    pub fn pen(self, width: f32) -> Style {
        Style {
            pen: Some((self, width)),
            ..Style::default()
        }
    }

    /// A fill of this ink, inside a black line.
    pub fn edged(self, width: f32) -> Style {
        Style {
            fill: Some(self),
            ..Self::BLACK.pen(width)
        }
    }
}

impl Style {
    pub fn dashed(self, dash: f32, gap: f32) -> Self {
        Self {
            dashes: Some([dash, gap]),
            ..self
        }
    }
}

impl Drawing {
    pub fn blank(size: Vec2, title: &str) -> Self {
        Self {
            size,
            title: title.to_owned(),
            marks: Vec::new(),
        }
    }

    pub fn draw(&mut self, trace: Trace, style: Style) {
        if !trace.0.is_empty() {
            self.marks.push(Mark::Shape(trace, style));
        }
    }

    /// Writes one line of text, with its top left at `corner`.
    pub fn write(&mut self, corner: Vec2, text: &str, font: Font, ink: Ink) {
        let text = Font::on_one_line(text);
        if !text.trim().is_empty() {
            let at = corner + vec2(0.0, font.ascent());
            self.marks.push(Mark::Text(Run {
                at,
                text,
                font,
                ink,
            }));
        }
    }

    pub fn write_about(&mut self, middle: Vec2, text: &str, font: Font, ink: Ink) {
        self.write(middle - font.extent(text) / 2.0, text, font, ink);
    }

    /// Writes text on a patch of one colour, which keeps it clear of the lines beneath.
    pub fn write_over(&mut self, patch: Ink, middle: Vec2, text: &str, font: Font, ink: Ink) {
        let space = Rect::from_center_size(middle, font.extent(text) - vec2(0.0, 1.5));
        let style = Style {
            fill: Some(patch),
            ..patch.pen(1.5)
        };
        self.draw(Trace::rectangle(space), style);
        self.write_about(middle, text, font, ink);
    }

    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        self.marks.iter().filter_map(|mark| match mark {
            Mark::Text(run) => Some(run),
            Mark::Shape(..) => None,
        })
    }
}
