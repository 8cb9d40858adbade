//! The voyage's chart, as far as it has been sailed.

use bevy_egui::egui::{
    Align2, Color32, Context, FontId, LayerId, Rect, Shape, Stroke, StrokeKind, vec2,
};
use tumbletide_base::files::shortened;
use tumbletide_island::chart::{COLUMNS_TO_A_ZONE, SeaHex};
use tumbletide_rules::voyage::{Fever, Passage, Voyage};

use super::mist;
use crate::game::ui::{
    icons::{Icon, compass, fan},
    sea_map::SeaMap,
    theme::{EDGE_POINTS, FADED_INK, INK, PAPER, RED_INK, SEA_INK, STAINED_PAPER},
};

const TABLE_TOP: Color32 = Color32::from_rgb(58, 40, 30);
/// The height left for the panels below the chart.
const FOOT_POINTS: f32 = 214.0;
const HEAD_POINTS: f32 = 62.0;

/// Draws the chart, and returns its `SeaMap`, so that the caller can draw over it.
pub(super) fn draw<'a>(
    context: &Context,
    voyage: &'a Voyage,
    (passages, chosen): (&[Passage], Option<SeaHex>),
    seconds: f32,
) -> SeaMap<'a> {
    let (painter, window) = (
        context.layer_painter(LayerId::background()),
        context.content_rect(),
    );
    let sheet = window
        .shrink(EDGE_POINTS)
        .with_max_y(window.bottom() - FOOT_POINTS);
    painter.rect_filled(window, 0, TABLE_TOP);
    painter.rect(sheet, 5, PAPER, Stroke::new(2.0, INK), StrokeKind::Inside);
    painter.rect_stroke(
        sheet.shrink(6.0),
        2,
        Stroke::new(1.0, FADED_INK),
        StrokeKind::Inside,
    );

    let (chart, inside) = (&voyage.chart, sheet.shrink(8.0));
    let frame = Rect::from_min_max(
        inside.min + vec2(30.0, HEAD_POINTS - 8.0),
        inside.max - vec2(60.0, 14.0),
    );
    let map = SeaMap::fitted(
        painter.with_clip_rect(inside),
        &voyage.content,
        chart.size(),
        frame,
    );
    let (seen, hidden): (Vec<_>, Vec<_>) = chart
        .size()
        .whole()
        .hexes()
        .partition(|&hex| voyage.is_seen(hex));

    draw_sea(&map, voyage);
    mist::draw(&map, &hidden, seconds);
    voyage.known_lanes().for_each(|lane| map.lane(lane));
    let track: Vec<_> = voyage.log.track.iter().map(|&hex| map.point(hex)).collect();
    map.painter
        .extend(Shape::dotted_line(&track, RED_INK, 7.0, 1.8));
    let mut islands: Vec<_> = seen.iter().filter_map(|&hex| chart.isle(hex)).collect();
    for isle in &islands {
        map.island(isle);
    }
    let is_open = |hex| passages.iter().any(|passage| passage.to == hex);
    for isle in islands.iter().filter(|it| is_open(it.hex)) {
        map.marks(isle);
    }
    // A name is left out where it would cross the boat, an open island or a name that matters more.
    islands.sort_by_key(|it| (Some(it.hex) != chosen, !is_open(it.hex)));
    let spot = |hex| Rect::from_center_size(map.point(hex), vec2(0.7, 0.36) * map.pitch);
    let mut taken: Vec<_> = passages
        .iter()
        .map(|it| spot(it.to))
        .chain([boats_place(&map, voyage)])
        .collect();
    for isle in islands {
        let ink = if is_open(isle.hex) {
            INK
        } else {
            FADED_INK.gamma_multiply(0.7)
        };
        let (top, words) = map.lay_out_name(isle, ink);
        let place = words.rect.translate(top.to_vec2());
        if Some(isle.hex) == chosen || taken.iter().all(|it| !it.intersects(place)) {
            // So that no route runs through the letters.
            map.painter
                .rect_filled(place, 3, crate::game::ui::theme::PAPER.gamma_multiply(0.75));
            map.painter.galley(top, words, ink);
            taken.push(place);
        }
    }
    draw_signs(&map, voyage);
    draw_lettering(&map, voyage, inside);
    map
}

fn draw_sea(map: &SeaMap, voyage: &Voyage) {
    let hexes = || voyage.chart.size().whole().hexes();
    for hex in hexes() {
        map.painter
            .add(fan(&map.corners(hex), map.water(hex.zone())));
    }
    for hex in hexes() {
        map.outline(hex, Stroke::new(1.0, SEA_INK.gamma_multiply(0.13)));
        // Hidden islands get waves too, or the gaps in the waves would give them away.
        let is_bare = voyage.chart.isle(hex).is_none() || !voyage.is_seen(hex);
        for shift in [vec2(-0.14, -0.08), vec2(0.0, 0.12)]
            .into_iter()
            .filter(|_| is_bare)
        {
            let ripple = |step: u8| {
                let along = f32::from(step) / 12.0;
                map.point(hex)
                    + (shift + vec2(0.24 * along - 0.06, 0.035 * (along * 9.4).sin().abs()))
                        * map.pitch
            };
            map.painter.line(
                (0..=12).map(ripple).collect(),
                Stroke::new(1.0, SEA_INK.gamma_multiply(0.45)),
            );
        }
    }
}

/// Draws the boat, and the guardians, which show even through the mist.
fn draw_signs(map: &SeaMap, voyage: &Voyage) {
    let over = |hex: SeaHex| map.point(hex) - vec2(0.0, 0.3 * map.pitch);
    let is_lost = voyage.is_over();
    for &hex in voyage
        .guardians
        .iter()
        .filter(|&&hex| !voyage.log.track.contains(&hex) || is_lost && hex == voyage.here().hex)
    {
        let is_next = !is_lost && voyage.goal().is_some_and(|goal| goal.hex == hex);
        let ring = if is_next {
            RED_INK
        } else {
            FADED_INK.gamma_multiply(0.5)
        };
        map.painter
            .circle_stroke(map.point(hex), 0.42 * map.pitch, Stroke::new(1.5, ring));
        Icon::Crown.paint(
            &map.painter,
            over(hex) - vec2(0.0, 0.1 * map.pitch),
            0.17 * map.pitch,
        );
        if voyage.log.fever == Fever::Raging && voyage.dungeon_island() == Some(hex) {
            let foot = map.point(hex) + vec2(0.42, -0.2) * map.pitch;
            map.painter.text(
                foot,
                Align2::LEFT_BOTTOM,
                "the cure",
                FontId::proportional(14.0),
                RED_INK,
            );
        }
    }
    let boat = boats_place(map, voyage);
    Icon::Boat.paint(&map.painter, boat.center(), boat.width() / 2.0);
}

fn boats_place(map: &SeaMap, voyage: &Voyage) -> Rect {
    let middle = map.point(voyage.here().hex) + vec2(0.22, -0.2) * map.pitch;
    Rect::from_center_size(middle, vec2(0.44, 0.44) * map.pitch)
}

fn draw_lettering(map: &SeaMap, voyage: &Voyage, inside: Rect) {
    let (painter, size) = (&map.painter, voyage.chart.size());
    let title = shortened(voyage.chart.name.as_deref().unwrap_or_default(), 60);
    painter.text(
        inside.center_top() + vec2(0.0, 4.0),
        Align2::CENTER_TOP,
        title,
        FontId::proportional(26.0),
        INK,
    );
    let seed = format!("Voyage {}", voyage.chart.seed);
    painter.text(
        inside.left_top() + vec2(10.0, 8.0),
        Align2::LEFT_TOP,
        seed,
        FontId::proportional(14.0),
        FADED_INK,
    );
    for first in (1..=size.columns()).step_by(COLUMNS_TO_A_ZONE.into()) {
        let [west, east] = [first, first + COLUMNS_TO_A_ZONE - 1]
            .map(|column| map.point(SeaHex::new(column, 1)).x);
        let (height, zone) = (
            map.origin.y - 0.5 * map.pitch - 12.0,
            SeaHex::new(first, 1).zone(),
        );
        let spaced: String = zone
            .name()
            .to_uppercase()
            .chars()
            .flat_map(|letter| [letter, ' '])
            .collect();
        let words = painter.text(
            [west.midpoint(east), height].into(),
            Align2::CENTER_CENTER,
            spaced,
            FontId::proportional(13.0),
            FADED_INK,
        );
        for span in [
            west - 12.0..=words.left() - 8.0,
            words.right() + 4.0..=east + 12.0,
        ] {
            painter.hline(span, height, Stroke::new(1.5, STAINED_PAPER));
        }
    }
    compass(painter, inside.right_bottom() - vec2(44.0, 46.0), 34.0);
    let home = inside.right_center() - vec2(36.0, 0.0);
    Icon::Landmark.paint(painter, home, 16.0);
    painter.text(
        home + vec2(0.0, 18.0),
        Align2::CENTER_TOP,
        "Home",
        FontId::proportional(16.0),
        INK,
    );
}
