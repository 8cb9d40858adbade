//! The map of a chart, or of one sheet of it. Each hex keeps its words inside itself.

use bevy::math::{IVec2, Rect, Vec2, vec2};
use tumbletide_island::chart::{Isle, Labels, Lane, Patch, SeaHex, Trait};

use super::Listing;
use crate::print::{Cut, Drawing, Font, Ink, Legend, Scale, Symbol, Trace, bearing};

/// Both in hexes: the distance from a hex's middle to a corner, and the margin round the outermost
/// hexes' middles.
const CORNER: f32 = 0.577_350_3;
const MARGIN: Vec2 = vec2(0.72, 0.64);
/// How many points wide a hex must be to show its words, and to show its outline.
const NAMED_POINTS: f32 = 36.0;
const OUTLINED_POINTS: f32 = 7.0;

pub(super) struct Map<'a> {
    listing: &'a Listing<'a>,
    patch: Patch,
    frame: Rect,
    /// Points to a hex.
    scale: f32,
    is_named: bool,
}

impl<'a> Map<'a> {
    /// The area that the map of a patch covers, in hexes.
    pub fn ground(patch: Patch) -> Rect {
        let second = SeaHex::new(
            patch.last.column.min(patch.first.column + 1),
            patch.last.row,
        );
        let ends = [
            patch.first,
            patch.last,
            second,
            SeaHex::new(second.column, patch.first.row),
        ];
        let ground = ends
            .into_iter()
            .fold(Rect::EMPTY, |all, hex| all.union_point(hex.middle()));
        Rect::from_corners(ground.min - MARGIN, ground.max + MARGIN)
    }

    pub fn fitting(listing: &'a Listing, patch: Patch, frame: Rect) -> Self {
        let scale = (frame.size() / Self::ground(patch).size()).min_element();
        Self {
            listing,
            patch,
            frame,
            scale,
            is_named: scale >= NAMED_POINTS,
        }
    }

    pub fn without_words(self) -> Self {
        Self {
            is_named: false,
            ..self
        }
    }

    pub fn is_named(&self) -> bool {
        self.is_named
    }

    pub fn place(&self, hex: SeaHex) -> Vec2 {
        self.frame.center() + (hex.middle() - Self::ground(self.patch).center()) * self.scale
    }

    /// Draws the map, and returns the y at which its legend ends.
    pub fn draw(&self, drawing: &mut Drawing, lanes: &[Lane]) -> f32 {
        let (chart, is_named) = (self.listing.chart, self.is_named);
        let sea = if self.listing.labels == Labels::Sea {
            Ink::WATER
        } else {
            Ink::PAPER
        };
        drawing.draw(Trace::rectangle(self.frame), sea.fill());
        for column in self
            .patch
            .columns()
            .filter(|_| self.scale >= OUTLINED_POINTS)
        {
            let outlines = self
                .patch
                .rows()
                .map(|row| self.outline(SeaHex::new(column, row)));
            drawing.draw(outlines.collect(), Ink::BLUE.wash(0.7).pen(0.35));
        }
        for lane in lanes {
            let style = if is_named {
                Symbol::LANE.style()
            } else {
                Ink::RED.pen(0.05 * self.scale)
            };
            drawing.draw(self.lane(*lane), style);
        }
        for isle in chart.within(self.patch) {
            draw_isle(
                drawing,
                self.listing,
                isle,
                self.place(isle.hex) - vec2(0.0, 0.03 * self.scale),
                self.scale,
            );
        }
        for hex in self.patch.hexes().filter(|_| is_named) {
            let (at, font) = (self.place(hex), Cut::Roman.of(0.105 * self.scale));
            drawing.write_over(
                sea,
                at - vec2(0.0, 0.4 * self.scale),
                &chart.label(hex).to_string(),
                font,
                Ink::FADED,
            );
            if let Some(isle) = chart.isle(hex) {
                self.describe(drawing, isle, sea);
            }
        }
        self.legend(is_named).draw(drawing, self.frame)
    }

    /// Each hex draws its three upper sides, and any other that no neighbour will.
    fn outline(&self, hex: SeaHex) -> Trace {
        let Patch { first, last } = self.patch;
        let is_outer =
            hex.row == last.row || hex.column == first.column || hex.column == last.column;
        let corners =
            (3..=if is_outer { 9_u8 } else { 6 }).map(|sixth| bearing(f32::from(sixth) / 6.0));
        let at = self.place(hex);
        Trace::line(corners.map(|corner| at + corner * CORNER * self.scale))
    }

    /// A lane's line. A long lane is curved, so that it does not hide the lanes in line with it.
    /// The line stops at the map's border.
    fn lane(&self, lane: Lane) -> Trace {
        const STEPS: u8 = 12;
        let [from, to] = [lane.from, lane.to].map(|hex| self.place(hex));
        let bow = (to - from).perp() * if lane.distance > 1 { 0.45 } else { 0.0 };
        let steps = if lane.distance > 1 || !self.frame.contains(from) || !self.frame.contains(to) {
            STEPS
        } else {
            1
        };
        let points = (0..=steps).map(|step| {
            let share = f32::from(step) / f32::from(steps);
            from.lerp(to, share) + bow * share * (1.0 - share)
        });
        Trace::line(points.filter(|&point| self.frame.contains(point)))
    }

    fn describe(&self, drawing: &mut Drawing, isle: &Isle, sea: Ink) {
        let (at, scale) = (self.place(isle.hex), self.scale);
        let letter = isle.digits.harbour.letter().to_string();
        drawing.write_about(
            at - vec2(0.0, 0.03 * scale),
            &letter,
            Cut::Bold.of(0.16 * scale),
            Ink::BLACK,
        );
        for (stands, symbol, x) in [
            (isle.fort, Symbol::Fort, -0.36),
            (isle.lighthouse, Symbol::Lighthouse, 0.36),
        ] {
            if stands {
                symbol.draw(drawing, at + vec2(x, -0.08) * scale, 0.075 * scale);
            }
        }
        let (font, lines) = set_name(&isle.name);
        let font = font.cut.of(font.points * scale);
        for (line, down) in lines.iter().zip([0.265, 0.395]) {
            drawing.write_over(sea, at + vec2(0.0, down * scale), line, font, Ink::BLACK);
        }
    }

    fn legend(&self, is_named: bool) -> Legend {
        let (listing, nouns) = (self.listing, self.listing.labels.nouns());
        let mut legend = Legend::of(Scale {
            points_each: self.scale,
            unit: ["hex", "hexes"],
        });
        legend.explain(Symbol::LANE, nouns.lane);
        if is_named {
            legend.remark = format!("A letter is the class of a {}.", nouns.harbour);
            legend.explain(Symbol::Fort, nouns.fort);
            legend.explain(Symbol::Lighthouse, nouns.lighthouse);
        }
        for column in self.patch.columns() {
            let zone = SeaHex::new(column, 1).zone();
            legend.explain(
                Symbol::Wash(listing.wash(zone)),
                format!("{zone} {}", nouns.island),
            );
        }
        legend
    }
}

/// Draws an island as large as its size digit says, with a shape of its own.
fn draw_isle(drawing: &mut Drawing, listing: &Listing, isle: &Isle, at: Vec2, scale: f32) {
    let radius = (0.13 + 0.009 * f32::from(isle.digits[Trait::Size].min(10))) * scale;
    let land = listing.wash(isle.zone()).edged((0.014 * scale).min(0.8));
    if listing.labels == Labels::Stars {
        return drawing.draw(Trace::circle(at, 0.9 * radius), land);
    }
    let coast = coast(isle.seed.noise("chart").stream_at(IVec2::ZERO));
    let shore =
        |grown: f32| Trace::blob(&coast.map(|corner| at + corner * (radius + grown * scale)));
    if scale >= NAMED_POINTS {
        drawing.draw(shore(0.035), Ink::BLUE.pen(0.3));
    }
    drawing.draw(shore(0.0), land);
}

/// The corners of a random coastline, each about a unit from its middle.
pub(super) fn coast(mut stream: tumbletide_base::seed::Stream) -> [Vec2; 11] {
    std::array::from_fn(|index| {
        bearing(index as f32 / 11.0) * vec2(1.12, 0.92) * stream.between(0.72, 1.28)
    })
}

/// Breaks a name into lines, in the largest type that fits a hex one point across.
pub(super) fn set_name(name: &str) -> (Font, Vec<String>) {
    let at = |points| {
        (
            Cut::Italic.of(points),
            name_lines(name, Cut::Italic.of(points), 0.8),
        )
    };
    let whole = [0.118, 0.1]
        .into_iter()
        .map(at)
        .find(|(_, lines)| !lines.concat().ends_with('…'));
    whole.unwrap_or_else(|| at(0.088))
}

/// Breaks a name into one line or two. The second lies where the hex is narrower.
fn name_lines(name: &str, font: Font, width: f32) -> Vec<String> {
    let end = font.fitting(name, width);
    let space = name[..end].rfind([' ', '-']).filter(|_| end < name.len());
    match space.map(|space| name.split_at(space + 1)) {
        Some((first, rest)) => vec![
            first.trim_end().to_owned(),
            font.clipped(rest, 0.85 * width),
        ],
        None => vec![font.clipped(name, width)],
    }
}

impl Listing<'_> {
    pub(super) fn wash(&self, zone: tumbletide_island::Zone) -> Ink {
        Ink::hex(self.content.habitat(zone).palette.ground.srgb()).wash(0.45)
    }
}
