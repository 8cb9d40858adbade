//! The map: a 3D model with a block for each room entered, rotated as the dungeon now is.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Color32, FontId, Painter, Pos2, Sense, Stroke},
};
use tumbletide_dungeon::{
    Dungeon, Face, RoomId,
    key::Exit,
    plan::{History, PrizeKind},
};
use tumbletide_rules::dungeon::{
    Controls, CurrentDungeon, DungeonInventory, Mechanism, Player, Rounds,
};
use tumbletide_tables::capitalised;

use crate::game::{
    buttons::Buttons,
    preferences::Action,
    ui::{
        theme::{FADED_INK, INK, PAPER, RED_INK, SEA_INK, STAINED_PAPER},
        widgets::{faded, key_cap, sheet, veil},
    },
};

const MODEL_POINTS: egui::Vec2 = egui::vec2(640.0, 520.0);
const NOTES_POINTS: f32 = 290.0;
const MOST_POINTS_PER_METRE: f32 = 13.0;
/// Rooms are drawn small, so that those behind show between them.
const HALF_BLOCK_METRES: f32 = 2.6;
/// The model is seen from above, and a little from the side, so that no room hides another.
const TILT_RADIANS: f32 = 0.42;
const ASKANCE_RADIANS: f32 = 0.45;
const SWIVEL_RADIANS_PER_SECOND: f32 = 1.6;
/// With more rooms than this, only those near the player are named.
const MOST_NAMES: usize = 10;

/// Projects points in the dungeon onto the map.
struct MapProjection<'a> {
    painter: &'a Painter,
    rotation: Quat,
    middle: Vec3,
    centre: Pos2,
    scale: f32,
}

pub(super) fn draw(
    mut contexts: EguiContexts,
    (dungeon, mechanism, inventory, rounds): (
        Res<CurrentDungeon>,
        Res<Mechanism>,
        Res<DungeonInventory>,
        Res<Rounds>,
    ),
    (buttons, time): (Buttons, Res<Time<Real>>),
    player: Single<(&Transform, &Controls), With<Player>>,
    (mut swivel, mut exits): (Local<f32>, Local<BTreeMap<RoomId, Vec<Exit>>>),
) -> Result {
    let context = contexts.ctx_mut()?;
    *swivel +=
        (buttons.stride().x + buttons.arrows().x) * SWIVEL_RADIANS_PER_SECOND * time.delta_secs();
    let (at, upright) = (player.0.translation, mechanism.frame().inverse());
    let gaze = upright * player.1.gaze;
    let ahead =
        (gaze.x.atan2(-gaze.z) / std::f32::consts::FRAC_PI_2).round() * std::f32::consts::FRAC_PI_2;
    let rotation = Quat::from_rotation_x(TILT_RADIANS)
        * Quat::from_rotation_y(ahead + ASKANCE_RADIANS + *swivel)
        * upright;
    let rooms: Vec<_> = (inventory.rooms.iter().copied())
        .filter(|&room| room.0 < dungeon.rooms.len() && !dungeon.is_hall(room))
        .collect();
    if dungeon.is_changed() {
        exits.clear();
    }
    for &room in &rooms {
        exits.entry(room).or_insert_with(|| dungeon.exits_of(room));
    }
    veil(context);
    sheet(
        context,
        "dungeon map",
        Align2::CENTER_CENTER,
        egui::Vec2::ZERO,
        |ui| {
            ui.horizontal_top(|ui| {
                let (space, painter) = ui.allocate_painter(MODEL_POINTS, Sense::hover());
                let points = rooms.iter().map(|room| dungeon.rooms[room.0].middle);
                let hand =
                    MapProjection::fitting(&painter, space.rect, rotation, points.chain([at]));
                hand.halls(&dungeon, &rooms, &exits);
                hand.rooms(&dungeon, &rooms, at, mechanism.stance.down);
                if inventory.prizes.contains(&PrizeKind::Timetable) {
                    hand.wanderers(&dungeon, &rounds, mechanism.up());
                }
                hand.walker(at, player.1.gaze);
                ui.vertical(|ui| {
                    ui.set_width(NOTES_POINTS);
                    notes(ui, &dungeon, &inventory, rooms.len());
                    ui.horizontal(|ui| {
                        key_cap(ui, &buttons.cap(Action::Map));
                        ui.label(faded("close"));
                        key_cap(ui, &buttons.walking_cap());
                        ui.label(faded("swivel"));
                    });
                });
            });
        },
    );
    Ok(())
}

fn notes(ui: &mut egui::Ui, dungeon: &Dungeon, inventory: &DungeonInventory, explored: usize) {
    let layout = &dungeon.design.layout;
    let line = |ui: &mut egui::Ui, text: egui::RichText| ui.add(egui::Label::new(text).wrap());
    line(ui, egui::RichText::new(&layout.title).size(22.0));
    line(
        ui,
        faded(format!(
            "{explored} of {} rooms explored",
            layout.rooms.len()
        )),
    );
    for sentence in layout.history.iter().flat_map(History::sentences) {
        line(ui, faded(sentence).size(15.0));
    }
    for wanderer in
        (layout.wanderers.iter()).filter(|_| inventory.prizes.contains(&PrizeKind::Timetable))
    {
        let (title, stop, leg) = (
            capitalised(wanderer.kind.title()),
            wanderer.stop_seconds.0,
            wanderer.leg_seconds.0,
        );
        line(
            ui,
            faded(format!("{title}: stops {stop} s, travels {leg} s"))
                .size(15.0)
                .color(SEA_INK),
        );
    }
    ui.separator();
}

impl<'a> MapProjection<'a> {
    fn fitting(
        painter: &'a Painter,
        frame: egui::Rect,
        rotation: Quat,
        points: impl Iterator<Item = Vec3>,
    ) -> Self {
        const MARGIN_METRES: f32 = 20.0;
        let seen = points.map(|point| rotation * point);
        let [min, max] = seen.fold([Vec3::MAX, Vec3::MIN], |[min, max], it| {
            [min.min(it), max.max(it)]
        });
        let span = max - min + MARGIN_METRES;
        Self {
            painter,
            rotation,
            middle: min.midpoint(max),
            centre: frame.center(),
            scale: (frame.width() / span.x)
                .min(frame.height() / span.y)
                .min(MOST_POINTS_PER_METRE),
        }
    }

    fn place(&self, point: Vec3) -> Pos2 {
        let seen = (self.rotation * point - self.middle) * self.scale;
        self.centre + egui::vec2(seen.x, -seen.y)
    }

    /// Draws the halls that lead from known rooms. A hall whose far end is unknown is dashed.
    fn halls(&self, dungeon: &Dungeon, rooms: &[RoomId], exits: &BTreeMap<RoomId, Vec<Exit>>) {
        for &room in rooms {
            let from = dungeon.rooms[room.0].middle;
            for exit in &exits[&room] {
                let known = exit.to.filter(|to| rooms.contains(to));
                let to = known.map_or(from.lerp(exit.at, 1.5), |to| dungeon.rooms[to.0].middle);
                let ends = [from, to].map(|point| self.place(point));
                if known.is_some() {
                    self.painter.line_segment(ends, Stroke::new(4.0, FADED_INK));
                } else {
                    let colour = if exit.to.is_some() { RED_INK } else { SEA_INK };
                    (self.painter).extend(egui::Shape::dashed_line(
                        &ends,
                        Stroke::new(2.5, colour),
                        5.0,
                        3.0,
                    ));
                }
            }
        }
    }

    fn rooms(&self, dungeon: &Dungeon, rooms: &[RoomId], walker: Vec3, down: Face) {
        let mut order: Vec<_> = rooms.iter().map(|&id| (id, &dungeon.rooms[id.0])).collect();
        order.sort_by(|a, b| {
            (self.rotation * a.1.middle)
                .z
                .total_cmp(&(self.rotation * b.1.middle).z)
        });
        for (_, room) in &order {
            let [_, red, green, blue] = room.stone.srgb().to_be_bytes();
            let stone = Color32::from_rgb(red, green, blue).lerp_to_gamma(STAINED_PAPER, 0.45);
            for face in Face::each().filter(|face| (self.rotation * face.vector()).z > 0.0) {
                let out = face.vector();
                let [a, b] = [out.yzx(), out.zxy()];
                let corners = [a + b, a - b, -a - b, b - a]
                    .map(|it| self.place(room.middle + (out + it) * HALF_BLOCK_METRES));
                let shade = if face == down.opposite() {
                    stone.lerp_to_gamma(PAPER, 0.5)
                } else {
                    stone
                };
                (self.painter).add(egui::Shape::convex_polygon(
                    corners.to_vec(),
                    shade,
                    Stroke::new(1.0, INK),
                ));
            }
        }
        order.sort_by(|a, b| {
            a.1.middle
                .distance(walker)
                .total_cmp(&b.1.middle.distance(walker))
        });
        let mut written: Vec<egui::Rect> = Vec::new();
        for &(id, room) in order.iter().take(MOST_NAMES) {
            let has_lever = (dungeon.levers.iter()).any(|it| dungeon.room_at(*it.at) == Some(id));
            let title = format!("{}{}", room.title, if has_lever { " (lever)" } else { "" });
            let words = self
                .painter
                .layout_no_wrap(title, FontId::proportional(13.0), INK);
            let under =
                self.place(room.middle) + egui::vec2(0.0, HALF_BLOCK_METRES * 1.45 * self.scale);
            let space = Align2::CENTER_TOP.anchor_size(under, words.size());
            if written.iter().all(|other| !other.intersects(space)) {
                self.painter
                    .rect_filled(space.expand(1.0), 2, PAPER.gamma_multiply(0.85));
                self.painter.galley(space.min, words, INK);
                written.push(space);
            }
        }
    }

    fn wanderers(&self, dungeon: &Dungeon, rounds: &Rounds, up: Vec3) {
        for (wanderer, (kind, now)) in dungeon
            .design
            .layout
            .wanderers
            .iter()
            .zip(rounds.all(dungeon, up))
        {
            let route: Vec<_> = wanderer
                .route
                .iter()
                .map(|stop| self.place(stop.0))
                .collect();
            (self.painter).extend(egui::Shape::dotted_line(&route, SEA_INK, 7.0, 2.0));
            self.painter
                .circle(self.place(now.at), 6.0, SEA_INK, Stroke::new(1.5, PAPER));
            let beside = self.place(now.at) + egui::vec2(9.0, 0.0);
            (self.painter).text(
                beside,
                Align2::LEFT_CENTER,
                kind.title(),
                FontId::proportional(13.0),
                SEA_INK,
            );
        }
    }

    fn walker(&self, at: Vec3, gaze: Vec3) {
        let here = self.place(at);
        let ahead = (self.place(at + gaze) - here).normalized();
        self.painter
            .arrow(here, ahead * 24.0, Stroke::new(2.5, RED_INK));
        self.painter
            .circle(here, 6.5, RED_INK, Stroke::new(2.0, PAPER));
    }
}
