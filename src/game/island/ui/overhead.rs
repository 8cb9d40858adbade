//! Signs that no tree or roof can hide: over roused or hurt critters, rewards and far landmarks.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};
use hexx::Hex;
use tumbletide_art::dyes;
use tumbletide_island::{
    Atlas, LootKind,
    hexes::{centre, hex_at},
};
use tumbletide_rules::island::{
    Crew, Critter, CurrentIsland, FindKind, HEALING_METRES, Health, IslandInventory, Item,
    Landfall, Mind, Pickup, Player, Position, Spent, TabletStand,
};

use super::{
    icons::{Icon, Pen, colour},
    theme::{INK, PAPER, RED_INK},
};

use crate::game::island::spyglass::{self, Spyglass};

const HEAD_METRES: f32 = 2.3;
const TABLET_METRES: f32 = 1.6;
const TABLET: Icon = Icon::Tablet { is_held: true };

pub(super) fn draw(
    mut contexts: EguiContexts,
    camera: Single<(&Camera, &Transform), With<Camera3d>>,
    critters: Query<(&Critter, &Health, &Transform)>,
    (time, pickups): (Res<Time>, Query<(&Pickup, &Position)>),
    (atlas, landfall, spent): (Res<CurrentIsland>, Res<Landfall>, Res<Spent>),
    crew: Query<(&Health, &Transform), With<Crew>>,
    (spyglass, player): (Res<Spyglass>, Single<&Position, With<Player>>),
    (tablets, inventory): (Query<&TabletStand>, Res<IslandInventory>),
) -> Result {
    let context = contexts.ctx_mut()?;
    let painter = context.layer_painter(egui::LayerId::background());
    let over = |foot: Vec3| {
        let pixel = camera
            .0
            .world_to_viewport(&(*camera.1).into(), foot + Vec3::Y * HEAD_METRES);
        Some(egui::Pos2::from(
            (pixel.ok()? / context.zoom_factor()).to_array(),
        ))
    };
    let rewards = pickups
        .iter()
        .filter(|(pickup, _)| matches!(pickup.item, Item::Loot(kind) if kind != LootKind::Chest));
    let bob = Vec3::Y * (0.4 + 0.15 * (time.elapsed_secs_wrapped() * 4.0).sin());
    let finds = landfall
        .waiting(&spent)
        .filter(|find| find.kind != FindKind::Islet && find.kind.opener().is_none());
    let marked = (rewards.map(|(_, position)| position.now)).chain(finds.map(|find| find.at));
    for centre in marked.filter_map(|at| over(atlas.on_ground(at) + bob)) {
        let pen = Pen {
            painter: &painter,
            centre,
            radius: 9.0,
        };
        pen.polygon(&[(0.0, -1.0), (0.9, 0.6), (-0.9, 0.6)], colour(dyes::GOLD));
    }
    let is_looking_afar = spyglass.openness() > 0.5;
    let prizes: Vec<_> = if is_looking_afar {
        prizes_afar(&atlas, hex_at(player.now), &inventory, &spent).collect()
    } else {
        tablets.iter().map(|it| (TABLET, it.at)).collect()
    };
    for (icon, at) in prizes {
        if let Some(point) = over(atlas.on_ground(at) + Vec3::Y * TABLET_METRES + bob) {
            let wakes_hunter = matches!(icon, Icon::Tablet { .. })
                && hex_at(at) == atlas.last_room()
                && landfall.has_hunter();
            if wakes_hunter || is_looking_afar {
                let fill = if wakes_hunter { RED_INK } else { PAPER };
                painter.circle(point, 17.0, fill, egui::Stroke::new(1.5, INK));
            }
            icon.paint(&painter, point, 11.0);
        }
    }
    if is_looking_afar {
        for (hex, title) in
            spyglass::landmarks_near(&atlas, hex_at(player.now), spyglass::RANGE_HEXES)
        {
            if let Some(point) = over(atlas.on_ground(centre(hex)) + Vec3::Y * 3.0 * HEAD_METRES) {
                name_plate(&painter, point, title);
            }
        }
    }
    for (critter, &health, transform) in &critters {
        let rise = Vec3::Y * HEAD_METRES * (critter.species.size.0 - 1.0);
        if let Some(centre) = over(transform.translation + rise) {
            over_critter(
                &painter,
                centre,
                critter,
                health,
                time.elapsed_secs_wrapped(),
            );
        }
        let is_mended = |(other, _, at): &(&Critter, &Health, &Transform)| {
            critter.is_healing(health)
                && other.can_be_healed()
                && at.translation.distance(transform.translation) < HEALING_METRES
        };
        for (.., patient) in critters.iter().filter(is_mended) {
            if let [Some(from), Some(to)] =
                [transform, patient].map(|it| over(it.translation - Vec3::Y))
            {
                painter.extend(egui::Shape::dotted_line(
                    &[from, to],
                    colour(dyes::RUNE),
                    9.0,
                    2.2,
                ));
            }
        }
    }
    for (health, transform) in crew.iter().filter(|(health, _)| !health.is_full()) {
        if let Some(centre) = over(transform.translation) {
            health_bar(&painter, centre, 26.0, *health, colour(dyes::TEAL));
        }
    }
    Ok(())
}

/// A guardian's health is at the top of the screen, so that nothing covers it.
fn over_critter(
    painter: &egui::Painter,
    centre: egui::Pos2,
    critter: &Critter,
    health: Health,
    seconds: f32,
) {
    let pen = |x: f32, y: f32, radius| Pen {
        painter,
        centre: centre + egui::vec2(x, y),
        radius,
    };
    let is_plain = !critter.is_armoured() && !critter.is_guardian;
    if is_plain && matches!(critter.mind, Mind::Startled { .. }) {
        let pen = pen(0.0, 0.0, 13.0);
        pen.polygon(
            &[(0.12, 0.0), (0.32, 1.3), (-0.32, 1.3), (-0.12, 0.0)],
            PAPER,
        );
        painter.circle(
            pen.point(0.0, -0.45),
            3.0,
            PAPER,
            egui::Stroke::new(1.5, INK),
        );
    } else if is_plain && (!health.is_full() || critter.mind != Mind::Idle) {
        health_bar(painter, centre, 34.0, health, RED_INK);
    }
    let ailments = critter.ailments;
    if ailments.burning > 0.0 {
        let flicker = 0.25 * (seconds * 17.0).sin();
        pen(-12.0, -13.0, 8.0).polygon(
            &[(0.0, -0.9), (0.7, -0.3), (flicker, 1.3), (-0.7, -0.3)],
            colour(dyes::FLAME),
        );
    }
    if ailments.chilled > 0.0 {
        pen(12.0, -13.0, 7.0).polygon(
            &[
                (0.0, -1.0),
                (0.9, -0.5),
                (0.9, 0.5),
                (0.0, 1.0),
                (-0.9, 0.5),
                (-0.9, -0.5),
            ],
            colour(dyes::RUNE),
        );
    }
    for star in (0..3_u8).filter(|_| ailments.stunned > 0.0) {
        let way = egui::Vec2::angled(seconds * 6.0 + 2.1 * f32::from(star));
        pen(20.0 * way.x, 12.0 + 6.0 * way.y, 6.0).polygon(
            &[(0.0, -1.0), (0.7, 0.0), (0.0, 1.0), (-0.7, 0.0)],
            colour(dyes::GOLD),
        );
    }
}

/// The keys and tablets that the spyglass can make out from `here`, and that are still to be taken.
fn prizes_afar<'a>(
    atlas: &'a Atlas,
    here: Hex,
    inventory: &'a IslandInventory,
    spent: &'a Spent,
) -> impl Iterator<Item = (Icon, Vec2)> + 'a {
    let keys = (atlas.island.keys.iter())
        .filter(|key| !inventory.keys.contains(&key.id))
        .map(|key| (Icon::Key(key.id), key.room));
    let tablets = (atlas.island.tablets.iter())
        .filter(|tablet| !spent.tablets.contains(&tablet.room))
        .map(|tablet| (TABLET, tablet.room));
    keys.chain(tablets)
        .filter(move |(_, room)| room.unsigned_distance_to(here) <= spyglass::RANGE_HEXES)
        .filter_map(|(icon, room)| {
            let site = atlas.site(room)?;
            let spots = &site.layout.interior.spots;
            let is_key = matches!(icon, Icon::Key(_));
            Some((
                icon,
                site.to_world(if is_key { spots.key } else { spots.tablet }),
            ))
        })
}

fn name_plate(painter: &egui::Painter, above: egui::Pos2, name: &str) {
    let words = painter.layout_no_wrap(name.to_owned(), egui::FontId::proportional(18.0), PAPER);
    let place = egui::Align2::CENTER_BOTTOM.anchor_size(above - egui::vec2(0.0, 5.0), words.size());
    painter.rect_filled(place.expand2(egui::vec2(6.0, 1.0)), 3, INK);
    painter.galley(place.min, words, PAPER);
}

fn health_bar(
    painter: &egui::Painter,
    centre: egui::Pos2,
    points: f32,
    health: Health,
    fill: egui::Color32,
) {
    let bar = egui::Rect::from_center_size(centre, egui::vec2(points, 5.0));
    painter.rect_filled(bar.expand(1.5), 2, INK);
    painter.rect_filled(
        bar.with_max_x(bar.left() + points * health.left / health.most),
        1,
        fill,
    );
}
