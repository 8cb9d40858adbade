//! A drawing as pixels.

use skrifa::{
    MetadataProvider,
    instance::{LocationRef, Size},
    outline::{DrawSettings, OutlinePen},
};
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

use super::{Drawing, Ink, Mark, Style, Trace, drawing::Run, trace::Step};
use crate::RenderError;

/// Pixels to a point: the preferred number, which is 216 to the inch, and the least that can be
/// read.
const FINEST: f32 = 3.0;
const COARSEST: f32 = 1.0;
const MOST_PIXELS: f32 = 48_000_000.0;

/// The drawing as a PNG, on white paper.
pub(crate) fn picture(drawing: &Drawing) -> Result<Vec<u8>, RenderError> {
    let fineness = (MOST_PIXELS / drawing.size.element_product())
        .sqrt()
        .min(FINEST);
    if fineness < COARSEST {
        return Err(RenderError::TooWordy);
    }
    encode(drawing, fineness, Color::WHITE)
}

/// The drawing as a PNG with one pixel to a point, transparent where nothing is drawn.
pub(crate) fn sprites(drawing: &Drawing) -> Result<Vec<u8>, RenderError> {
    encode(drawing, 1.0, Color::TRANSPARENT)
}

fn encode(drawing: &Drawing, fineness: f32, paper: Color) -> Result<Vec<u8>, RenderError> {
    let size = (drawing.size * fineness).ceil().as_uvec2();
    let mut pixmap = Pixmap::new(size.x, size.y).ok_or(RenderError::TooWordy)?;
    pixmap.fill(paper);
    let zoom = Transform::from_scale(fineness, fineness);
    for mark in &drawing.marks {
        let (outline, style) = match mark {
            Mark::Shape(trace, style) => (path_of(trace), *style),
            Mark::Text(run) => (letters_of(run), run.ink.fill()),
        };
        let Some(path) = outline.finish() else {
            continue;
        };
        if let Some(ink) = style.fill {
            pixmap.fill_path(&path, &paint(ink), FillRule::Winding, zoom, None);
        }
        if let Some((ink, width)) = style.pen {
            pixmap.stroke_path(&path, &paint(ink), &stroke(width, style), zoom, None);
        }
    }
    (pixmap.encode_png()).map_err(|error| RenderError::Encoding(error.to_string()))
}

fn paint(Ink([red, green, blue]): Ink) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn stroke(width: f32, style: Style) -> Stroke {
    Stroke {
        width,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        dash: (style.dashes).and_then(|dashes| StrokeDash::new(dashes.into(), 0.0)),
        ..Stroke::default()
    }
}

fn path_of(trace: &Trace) -> PathBuilder {
    let mut path = PathBuilder::new();
    for &step in &trace.0 {
        match step {
            Step::Move(to) => path.move_to(to.x, to.y),
            Step::Line(to) => path.line_to(to.x, to.y),
            Step::Curve(towards, to) => path.quad_to(towards.x, towards.y, to.x, to.y),
            Step::Close => path.close(),
        }
    }
    path
}

fn letters_of(run: &Run) -> PathBuilder {
    let outlines = run.font.cut.typeface().file.outline_glyphs();
    let mut pen = GlyphOutliner {
        path: PathBuilder::new(),
        x: run.at.x,
        y: run.at.y,
    };
    for (glyph, ems) in run.text.chars().map(|mark| run.font.cut.glyph(mark)) {
        let settings = DrawSettings::unhinted(Size::new(run.font.points), LocationRef::default());
        if let Some(outline) = outlines.get(glyph) {
            (outline.draw(settings, &mut pen)).expect("the built-in fonts are sound");
        }
        pen.x += ems * run.font.points;
    }
    pen.path
}

/// Traces a glyph whose origin, on the baseline, is at `x` and `y`. A font's y runs upwards.
struct GlyphOutliner {
    path: PathBuilder,
    x: f32,
    y: f32,
}

impl OutlinePen for GlyphOutliner {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x + x, self.y - y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x + x, self.y - y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        (self.path).quad_to(self.x + x1, self.y - y1, self.x + x, self.y - y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (left, base) = (self.x, self.y);
        (self.path).cubic_to(
            left + x1,
            base - y1,
            left + x2,
            base - y2,
            left + x,
            base - y,
        );
    }

    fn close(&mut self) {
        self.path.close();
    }
}
