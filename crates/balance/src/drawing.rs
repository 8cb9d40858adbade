//! Draws the flows as an SVG: for each resource, ribbons run from its makers to its users.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use num_traits::Zero;
use tumbletide_base::files::{Escaped, shortened};

use super::{Quantity, Solution, solution::Balance};

// All lengths are in pixels.
const WIDTH: f64 = 1080.0;
const MARGIN: f64 = 24.0;
/// The room for labels, on each side.
const LABELS: f64 = 330.0;
/// The width of the box that names a resource.
const BOX: f64 = 190.0;
/// The ribbons of one side are this thick in all.
const THICKNESS: f64 = 44.0;
const LINE: f64 = 17.0;
const GAP: f64 = 20.0;
const HEADING: f64 = 84.0;

const INK: &str = "#2b2622";
const FADED_INK: &str = "#6f665c";
const SPARE: &str = "#b9b2a6";
/// A node keeps its colour through the drawing.
const COLOURS: [&str; 10] = [
    "#2f7f8f", "#c8643c", "#6b8f3a", "#8a5fa8", "#d2a12a", "#3e62ad", "#b8486e", "#3f9c78",
    "#8c6a43", "#6f7d8c",
];

struct Ribbon<'a> {
    label: String,
    amount: &'a Quantity,
    colour: &'static str,
}

/// Draws the flows of each solution, one under another.
pub fn write_svg(solutions: &[Solution], sink: &mut dyn Write) -> io::Result<()> {
    let (mut body, mut top) = (Vec::new(), MARGIN);
    for solution in solutions {
        top = draw_solution(solution, top, &mut body)? + GAP;
    }
    writeln!(
        sink,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{top:.0}" viewBox="0 0 {WIDTH} {top:.0}" font-family="sans-serif" font-size="13" fill="{INK}">
<rect width="100%" height="100%" fill="#fbf7ee"/>"##
    )?;
    sink.write_all(&body)?;
    writeln!(sink, "</svg>")
}

/// Returns the y that it has drawn down to, as `draw_balance` does.
fn draw_solution(solution: &Solution, top: f64, sink: &mut dyn Write) -> io::Result<f64> {
    let (title, verdict) = (
        shortened(&solution.node, 70),
        shortened(&solution.proof.to_string(), 140),
    );
    text(
        sink,
        (MARGIN, top + 22.0),
        r#"font-size="24" font-weight="bold""#,
        &title,
    )?;
    let faded = format!(r#"fill="{FADED_INK}""#);
    text(sink, (MARGIN, top + 44.0), &faded, &verdict)?;
    let y = top + HEADING - 12.0;
    text(
        sink,
        (LABELS - 8.0, y),
        &format!(r#"{faded} text-anchor="end""#),
        "MADE BY",
    )?;
    text(sink, (WIDTH - LABELS + 8.0, y), &faded, "USED BY")?;

    let places: HashMap<_, _> = (solution.counts().zip(0..))
        .map(|((name, count), place)| (name, (count, place)))
        .collect();
    let mut top = top + HEADING;
    for balance in &solution.balances {
        let [makers, mut users] = [&balance.makers, &balance.users].map(|side| {
            let mut ribbons = Vec::new();
            for (name, amount) in side {
                let (label, colour) = match places.get(name.as_str()) {
                    Some((count, place)) => {
                        (format!("{count} × {name}"), COLOURS[place % COLOURS.len()])
                    }
                    None => (name.clone(), INK),
                };
                ribbons.push(Ribbon {
                    label,
                    amount,
                    colour,
                });
            }
            ribbons.sort_by(|a, b| b.amount.cmp(a.amount));
            ribbons
        });
        users.extend((!balance.net.0.is_zero()).then(|| Ribbon {
            label: "left over".to_owned(),
            amount: &balance.net,
            colour: SPARE,
        }));
        top = draw_balance(balance, [&makers, &users], top, sink)? + GAP;
    }
    Ok(top)
}

fn draw_balance(
    balance: &Balance,
    sides: [&[Ribbon]; 2],
    top: f64,
    sink: &mut dyn Write,
) -> io::Result<f64> {
    let made = balance.made();
    let thickness = |ribbon: &Ribbon| THICKNESS * ribbon.amount.to_f64() / made.to_f64();
    let slot = |ribbon: &Ribbon| LINE.max(thickness(ribbon) + 3.0);
    let heights = sides.map(|side| side.iter().map(slot).sum::<f64>());
    let middle = top + heights[0].max(heights[1]) / 2.0;
    for ((ribbons, height), outward) in sides.into_iter().zip(heights).zip([-1.0, 1.0]) {
        let [inner_x, outer_x] =
            [BOX / 2.0, WIDTH / 2.0 - LABELS].map(|far| WIDTH / 2.0 + outward * far);
        let (mut inner, mut outer) = (middle - THICKNESS / 2.0, middle - height / 2.0);
        for ribbon in ribbons {
            let (from, to) = (inner + thickness(ribbon) / 2.0, outer + slot(ribbon) / 2.0);
            let (bend, width) = (inner_x.midpoint(outer_x), thickness(ribbon).max(0.8));
            writeln!(
                sink,
                r#"<path d="M{inner_x} {from:.1}C{bend} {from:.1} {bend} {to:.1} {outer_x} {to:.1}" fill="none" stroke="{}" stroke-width="{width:.1}" stroke-opacity="0.8"/>"#,
                ribbon.colour
            )?;
            let anchor = if outward < 0.0 {
                r#"text-anchor="end""#
            } else {
                ""
            };
            let label = format!(
                "{}: {}",
                shortened(&ribbon.label, 36),
                shortened(&ribbon.amount.to_string(), 12)
            );
            text(sink, (outer_x + outward * 8.0, to + 4.5), anchor, &label)?;
            (inner, outer) = (inner + thickness(ribbon), outer + slot(ribbon));
        }
    }
    let (left, upper) = ((WIDTH - BOX) / 2.0, middle - THICKNESS / 2.0);
    writeln!(
        sink,
        r##"<rect x="{left}" y="{upper:.1}" width="{BOX}" height="{THICKNESS}" fill="#fff" stroke="{INK}"/>"##
    )?;
    let (name, centred) = (shortened(&balance.resource, 22), r#"text-anchor="middle""#);
    text(
        sink,
        (WIDTH / 2.0, middle - 3.0),
        &format!(r#"{centred} font-weight="bold""#),
        &name,
    )?;
    text(
        sink,
        (WIDTH / 2.0, middle + 14.0),
        centred,
        &shortened(&made.to_string(), 22),
    )?;
    Ok(2.0 * middle - top)
}

fn text(sink: &mut dyn Write, (x, y): (f64, f64), style: &str, words: &str) -> io::Result<()> {
    writeln!(
        sink,
        r#"<text x="{x}" y="{y:.1}" {style}>{}</text>"#,
        Escaped(words)
    )
}
