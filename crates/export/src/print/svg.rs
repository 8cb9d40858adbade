//! A drawing as SVG, whose text stays text.

use std::{
    fmt,
    io::{self, Write},
};

use bevy::math::Vec2;
use tumbletide_base::files::Escaped;

use super::{Cut, Drawing, Ink, Mark, Style, Trace, drawing::Run, trace::Step};

pub(crate) fn write(drawing: &Drawing, sink: &mut dyn Write) -> io::Result<()> {
    let Vec2 { x, y } = drawing.size;
    writeln!(
        sink,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{x}pt" height="{y}pt" viewBox="0 0 {x} {y}" xml:space="preserve" stroke-linecap="round" stroke-linejoin="round" font-family="DejaVu Serif Condensed, DejaVu Serif, Georgia, serif" font-stretch="semi-condensed">
<title>{}</title>
<rect width="{x}" height="{y}" fill="#fff"/>"##,
        Escaped(&drawing.title)
    )?;
    for mark in &drawing.marks {
        match mark {
            Mark::Shape(trace, style) => writeln!(sink, r#"<path d="{trace}"{style}/>"#),
            Mark::Text(run) => write_text(run, sink),
        }?;
    }
    writeln!(sink, "</svg>")
}

/// The text's length is written too, so that labels stay apart in a viewer that has another font.
fn write_text(
    Run {
        at,
        text,
        font,
        ink,
    }: &Run,
    sink: &mut dyn Write,
) -> io::Result<()> {
    let cut = match font.cut {
        Cut::Roman => "",
        Cut::Bold => r#" font-weight="bold""#,
        Cut::Italic => r#" font-style="italic""#,
    };
    let [x, y, points, length] = [at.x, at.y, font.points, font.width(text)].map(short);
    writeln!(
        sink,
        r#"<text x="{x}" y="{y}" font-size="{points}"{cut} fill="{ink}" textLength="{length}" lengthAdjust="spacingAndGlyphs">{}</text>"#,
        Escaped(text)
    )
}

/// Rounds to hundredths, and never gives a negative zero.
fn short(points: f32) -> f64 {
    (f64::from(points) * 100.0).round() / 100.0 + 0.0
}

impl fmt::Display for Trace {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|&step| {
            let mut put =
                |mark, at: Vec2| write!(formatter, "{mark}{} {}", short(at.x), short(at.y));
            match step {
                Step::Move(to) => put('M', to),
                Step::Line(to) => put('L', to),
                Step::Curve(towards, to) => put('Q', towards).and_then(|()| put(' ', to)),
                Step::Close => formatter.write_str("Z"),
            }
        })
    }
}

impl fmt::Display for Style {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.fill {
            Some(ink) => write!(formatter, r#" fill="{ink}""#),
            None => write!(formatter, r#" fill="none""#),
        }?;
        if let Some((ink, width)) = self.pen {
            write!(
                formatter,
                r#" stroke="{ink}" stroke-width="{}""#,
                short(width)
            )?;
        }
        self.dashes.map_or(Ok(()), |[dash, gap]| {
            write!(
                formatter,
                r#" stroke-dasharray="{} {}""#,
                short(dash),
                short(gap)
            )
        })
    }
}

impl fmt::Display for Ink {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
    }
}
