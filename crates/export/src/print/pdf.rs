//! A book as PDF, with real text in embedded fonts. The file holds no date, so the same book always
//! gives the same bytes.

use krilla::{
    Document,
    color::rgb,
    destination::XyzDestination,
    geom::{PathBuilder, Point},
    metadata::Metadata,
    outline::{Outline, OutlineNode},
    page::PageSettings,
    paint::{Fill, LineCap, LineJoin, Paint, Stroke, StrokeDash},
    surface::Surface,
    text::{Font, GlyphId, KrillaGlyph},
};
use tumbletide_base::files::excerpt;

use super::{Book, Cut, Ink, Mark, Style, Trace, drawing::Run, trace::Step};
use crate::RenderError;

pub(crate) fn bind(book: Book) -> Result<Vec<u8>, RenderError> {
    let fonts =
        Cut::ALL.map(|cut| Font::new(cut.bytes().into(), 0).expect("the built-in fonts are sound"));
    let mut document = Document::new();
    // The title is put into XML too, which can't hold a control character.
    let plain = |text: &str| excerpt(text).replace(char::is_control, " ");
    document.set_metadata(
        Metadata::new()
            .title(plain(&book.title))
            .creator("Tumbletide".into()),
    );
    let mut outline = Outline::new();
    for (title, page) in &book.bookmarks {
        let top = XyzDestination::new(*page, Point::from_xy(0.0, 0.0));
        outline.push_child(OutlineNode::new(plain(title), top));
    }
    document.set_outline(outline);
    for drawing in book.pages {
        let settings = PageSettings::from_wh(drawing.size.x, drawing.size.y);
        let mut page = document.start_page_with(settings.expect("paper has a size"));
        let mut surface = page.surface();
        for mark in &drawing.marks {
            match mark {
                Mark::Shape(trace, style) => draw(&mut surface, trace, *style),
                Mark::Text(run) => write(&mut surface, run, &fonts[run.font.cut as usize]),
            }
        }
        surface.finish();
        page.finish();
    }
    (document.finish()).map_err(|error| RenderError::Encoding(format!("{error:?}")))
}

fn draw(surface: &mut Surface, trace: &Trace, style: Style) {
    let mut path = PathBuilder::new();
    for &step in &trace.0 {
        match step {
            Step::Move(to) => path.move_to(to.x, to.y),
            Step::Line(to) => path.line_to(to.x, to.y),
            Step::Curve(towards, to) => path.quad_to(towards.x, towards.y, to.x, to.y),
            Step::Close => path.close(),
        }
    }
    if let Some(path) = path.finish() {
        dip(surface, style);
        surface.draw_path(&path);
    }
}

fn write(surface: &mut Surface, run: &Run, font: &Font) {
    let glyph = |(start, mark): (usize, char)| {
        let (glyph, x_advance) = run.font.cut.glyph(mark);
        KrillaGlyph {
            glyph_id: GlyphId::new(glyph.to_u32()),
            text_range: start..start + mark.len_utf8(),
            x_advance,
            x_offset: 0.0,
            y_offset: 0.0,
            y_advance: 0.0,
            location: None,
        }
    };
    let glyphs: Vec<_> = run.text.char_indices().map(glyph).collect();
    dip(surface, run.ink.fill());
    let start = Point::from_xy(run.at.x, run.at.y);
    surface.draw_glyphs(
        start,
        &glyphs,
        font.clone(),
        &run.text,
        run.font.points,
        false,
    );
}

fn dip(surface: &mut Surface, style: Style) {
    let paint = |Ink([red, green, blue])| Paint::from(rgb::Color::new(red, green, blue));
    surface.set_fill(style.fill.map(|ink| Fill {
        paint: paint(ink),
        ..Fill::default()
    }));
    surface.set_stroke(style.pen.map(|(ink, width)| Stroke {
        paint: paint(ink),
        width,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        dash: style.dashes.map(|dashes| StrokeDash {
            array: dashes.into(),
            offset: 0.0,
        }),
        ..Stroke::default()
    }));
}
