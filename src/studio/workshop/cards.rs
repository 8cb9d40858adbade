//! The gallery of rooms: a card for each, and the marks that a card and the large view share.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Sense, Ui, vec2};
use tumbletide_art::dyes;
use tumbletide_island::{
    Content, RoomDesign,
    hexes::{OUTER_RADIUS, centre},
    layout::Layout,
};

use super::Asset;
use crate::{
    game::ui::{
        icons::colour,
        theme::{FADED_INK, INK, STAINED_PAPER},
        widgets::faded,
    },
    studio::{
        plan::{COLLIDER_INK, NAVIGATION_WASH, Plan, hexagon},
        widgets::{card, section},
    },
};

const CARD_POINTS: f32 = 96.0;
const UNDERFOOT_WASH: Color32 = Color32::from_rgba_premultiplied(150, 100, 30, 150);
const COLUMNS: usize = 3;
pub(super) const WIDTH_POINTS: f32 = COLUMNS as f32 * (CARD_POINTS + 6.0) + 26.0;

pub(super) fn show(ui: &mut Ui, content: &Content, chosen: &mut Asset) {
    let rooms: Vec<_> = content.rooms().collect();
    for kind in rooms.chunk_by(|a, b| a.folder == b.folder) {
        section(ui, kind[0].folder);
        for row in kind.chunks(COLUMNS) {
            ui.horizontal_top(|ui| {
                for room in row {
                    let asset = Asset::new(room.folder, room.name);
                    if show_card(ui, room, asset == *chosen) {
                        *chosen = asset;
                    }
                }
            });
        }
    }
}

/// The middle of a room, and the metres from there to the furthest corner of it.
pub(super) fn extent(room: &RoomDesign) -> (Vec2, f32) {
    let middles = || room.hexes.iter().map(|&(hex, _)| centre(hex));
    let middle = middles().sum::<Vec2>() / room.hexes.len() as f32;
    let furthest = middles().map(|at| at.distance(middle)).fold(0.0, f32::max);
    (middle, furthest + OUTER_RADIUS)
}

fn show_card(ui: &mut Ui, room: &RoomDesign, is_chosen: bool) -> bool {
    let (name, (middle, radius)) = (room.name, extent(room));
    let shown = ui.vertical(|ui| {
        ui.set_width(CARD_POINTS);
        ui.spacing_mut().item_spacing.y = 0.0;
        let card = card(
            ui,
            vec2(CARD_POINTS, CARD_POINTS * 0.9),
            is_chosen,
            &format!("Show {name}"),
            |painter, frame| {
                let scale = CARD_POINTS / 2.0 / (radius + 3.4);
                let is_seen = painter.clip_rect().intersects(frame);
                for &(hex, layout) in room.hexes.iter().filter(|_| is_seen) {
                    let place = |point: Vec2| (point + centre(hex) - middle).to_array();
                    let plan = Plan {
                        painter,
                        project: Box::new(|at| {
                            Some(frame.center() + egui::Vec2::from(place(at)) * scale)
                        }),
                    };
                    plan.fill(hexagon(), STAINED_PAPER);
                    plan.navigation(layout);
                    for patch in &layout.interior.underfoot {
                        plan.fill(patch.footprint.outline(5), UNDERFOOT_WASH);
                    }
                    for solid in layout.solids() {
                        plan.fill(solid.outline(5), FADED_INK);
                    }
                    mark_spots(&plan, layout, 2.4 * OUTER_RADIUS / radius);
                }
            },
        );
        ui.add(egui::Label::new(faded(name.as_str())).truncate());
        card.clicked()
    });
    shown.inner
}

fn spots(layout: &Layout) -> [(&'static str, &[Vec2], Color32); 6] {
    let spots = &layout.interior.spots;
    [
        (
            "tablet",
            std::slice::from_ref(&spots.tablet),
            colour(dyes::RUNE),
        ),
        ("key", std::slice::from_ref(&spots.key), Color32::WHITE),
        ("critters", &spots.critters, colour(dyes::RED)),
        ("crew", &spots.crew, colour(dyes::NAVY)),
        ("loot", &spots.loot, colour(dyes::GOLD)),
        ("breakables", &spots.breakables, colour(dyes::WOOD)),
    ]
}

pub(super) fn mark_spots(plan: &Plan, layout: &Layout, radius: f32) {
    for (_, points, dye) in spots(layout) {
        for &point in points {
            plan.dot(point, radius, dye);
        }
    }
}

pub(super) fn show_legend(ui: &mut Ui, room: &RoomDesign) {
    section(ui, "Spawn points");
    let points = spots(room.hexes[0].1)
        .into_iter()
        .enumerate()
        .map(|(kind, (name, _, dye))| {
            let count: usize = room.hexes.iter().map(|it| spots(it.1)[kind].1.len()).sum();
            (format!("{name}: {count}"), dye)
        });
    let washes = [
        ("navigation".to_owned(), NAVIGATION_WASH),
        ("colliders".to_owned(), COLLIDER_INK),
    ];
    for (words, dye) in points.chain(washes) {
        ui.horizontal(|ui| {
            let (space, _) = ui.allocate_exact_size(vec2(14.0, 14.0), Sense::hover());
            ui.painter().circle(space.center(), 6.0, dye, (1.0, INK));
            ui.label(words);
        });
    }
}
