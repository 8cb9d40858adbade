//! What is drawn over the map's model: names, the player, open ways, and a ghost of the next turn.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Color32, FontId, Painter, Pos2, Stroke},
};
use tumbletide_dungeon::{
    Dungeon, Face, RoomId,
    key::Exit,
    machine::MachineState,
    plan::{Era, History, PrizeKind, Sight},
};
use tumbletide_matter::Substance;
use tumbletide_rules::dungeon::{
    Clockwork, Controls, CurrentDungeon, DungeonInventory, Player, Rounds, Timeline, Works,
};
use tumbletide_tables::capitalised;

use super::{ghost::Ghost, signs};
use crate::game::{
    buttons::Buttons,
    dungeon::map_view::MapView,
    preferences::Action,
    ui::{
        theme::{INK, PAPER, RED_INK, SEA_INK},
        widgets::{faded, key_cap, sheet},
    },
};

const NOTES_POINTS: f32 = 270.0;
/// With more rooms than this, only those near the player are named.
const MOST_NAMES: usize = 10;
const GHOST: Color32 = Color32::from_rgb(255, 244, 170);
const OPEN: Color32 = Color32::from_rgb(70, 190, 110);

/// Draws over the model, at points of the dungeon.
struct Overlay<'a> {
    painter: Painter,
    camera: (&'a Camera, GlobalTransform),
    dungeon: &'a Dungeon,
    inventory: &'a DungeonInventory,
    /// Where the labels and the signs of doors are, so that no label covers one.
    taken: Vec<egui::Rect>,
}

/// What is slow to work out.
#[derive(Default)]
pub(super) struct Cache {
    exits: BTreeMap<RoomId, Vec<Exit>>,
    ghost: Option<((MachineState, Face), Ghost)>,
}

pub(super) fn draw(
    mut contexts: EguiContexts,
    (dungeon, clockwork, works): (Res<CurrentDungeon>, Res<Clockwork>, Res<Works>),
    (inventory, rounds, timeline): (Res<DungeonInventory>, Res<Rounds>, Res<Timeline>),
    (buttons, view): (Buttons, Res<MapView>),
    player: Single<(&Transform, &Controls), With<Player>>,
    camera: Single<(&Camera, &Transform), With<Camera3d>>,
    mut cache: Local<Cache>,
) -> Result {
    let (context, at) = (contexts.ctx_mut()?, player.0.translation);
    let mut overlay = Overlay {
        painter: context.layer_painter(egui::LayerId::background()),
        camera: (camera.0, (*camera.1).into()),
        dungeon: &dungeon,
        inventory: &inventory,
        taken: Vec::new(),
    };
    if dungeon.is_changed() {
        *cache = default();
    }
    let rooms: Vec<_> = inventory
        .rooms
        .iter()
        .copied()
        .filter(|&room| !dungeon.is_hall(room))
        .collect();
    for &room in &rooms {
        overlay.unexplored(
            cache
                .exits
                .entry(room)
                .or_insert_with(|| dungeon.exits_of(room)),
        );
    }
    let (now, next) = (
        clockwork.stance.down,
        clockwork.after(view.previewed(&clockwork)).down,
    );
    let occasion = (works.state, next);
    cache.ghost.take_if(|it| it.0 != occasion);
    let (_, ghost) = cache
        .ghost
        .get_or_insert_with(|| (occasion, Ghost::of(&dungeon, &works, [now, next])));
    let next = (!clockwork.is_secret()).then_some(next);
    if let Some(next) = next {
        overlay.ghost(ghost, at, next);
    }
    overlay.doors(ghost, next.is_some());
    let barred: Vec<_> = (dungeon.sights_of_all_eras())
        .filter(|(sight, ..)| timeline.seen.contains(&sight.name))
        .collect();
    for (number, &(.., at)) in (1..).zip(&barred) {
        overlay.barred(number, at);
    }
    overlay.names(&rooms, at);
    if inventory.prizes.contains(&PrizeKind::Timetable) {
        overlay.wanderers(&rounds, clockwork.up());
    }
    overlay.walker(at, player.1.gaze);
    sheet(
        context,
        "dungeon map",
        Align2::RIGHT_BOTTOM,
        egui::Vec2::ZERO,
        |ui| {
            ui.set_width(NOTES_POINTS);
            notes(ui, &dungeon, &inventory, &barred);
            legend(ui, &buttons, next, clockwork.has_key);
        },
    );
    Ok(())
}

fn notes(
    ui: &mut egui::Ui,
    dungeon: &Dungeon,
    inventory: &DungeonInventory,
    barred: &[(&Sight, Era, Vec3)],
) {
    let layout = &dungeon.design.layout;
    let [explored, rooms] = dungeon.design.explored(&inventory.rooms);
    let line = |ui: &mut egui::Ui, text: egui::RichText| ui.add(egui::Label::new(text).wrap());
    line(ui, egui::RichText::new(&layout.title).size(22.0));
    line(ui, faded(format!("{explored} of {rooms} rooms explored")));
    // There is space for the history or for the barred ways, which matter more.
    for sentence in
        (layout.history.iter().filter(|_| barred.is_empty())).flat_map(History::sentences)
    {
        line(ui, faded(sentence).size(15.0));
    }
    for (number, (sight, era, _)) in (1..).zip(barred) {
        let note = format!("{number}. In {}: {}", era.title(), sight.text);
        line(ui, egui::RichText::new(note).size(15.0));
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

fn legend(ui: &mut egui::Ui, buttons: &Buttons, next: Option<Face>, has_key: bool) {
    if let Some(next) = next {
        ui.label(faded("Yellow shows a turn to"));
        ui.horizontal(|ui| {
            signs::show(ui, next);
            ui.label(next.title());
        });
    }
    let either = [Action::Call, Action::TurnBack]
        .map(|action| buttons.cap(action))
        .join(" ");
    let rows = [
        (buttons.walking_cap(), "swivel, zoom"),
        (buttons.cap(Action::Map), "close"),
    ];
    for (cap, meaning) in has_key
        .then_some((either, "either turn"))
        .into_iter()
        .chain(rows)
    {
        ui.horizontal(|ui| {
            key_cap(ui, &cap);
            ui.label(faded(meaning));
        });
    }
}

impl Overlay<'_> {
    fn place(&self, point: Vec3) -> Pos2 {
        let pixel = self
            .camera
            .0
            .world_to_viewport(&self.camera.1, point)
            .unwrap_or_default();
        (pixel / self.painter.ctx().zoom_factor()).to_array().into()
    }

    fn knows(&self, rooms: &[RoomId]) -> bool {
        rooms.iter().any(|room| self.inventory.rooms.contains(room))
    }

    /// It moves a line or two to find room, and is left out if there is none.
    fn label(&mut self, under: Pos2, text: &str, ground: Color32) {
        let words = self
            .painter
            .layout_no_wrap(text.to_owned(), FontId::proportional(14.0), INK);
        let size = words.size() + egui::vec2(8.0, 2.0);
        let mut spaces = [0.0, -1.0, 1.0, -2.0].into_iter().map(|lines| {
            Align2::CENTER_TOP.anchor_size(under + egui::vec2(0.0, lines * (size.y + 1.0)), size)
        });
        if let Some(space) = spaces.find(|&it| !self.taken.iter().any(|other| other.intersects(it)))
        {
            self.painter.rect_filled(space, 3, ground);
            self.painter
                .galley(space.center() - words.size() / 2.0, words, INK);
            self.taken.push(space);
        }
    }

    fn arrow(&self, ends: [Vec3; 2]) {
        let [from, to] = ends.map(|end| self.place(end));
        self.painter.arrow(from, to - from, Stroke::new(4.5, INK));
        self.painter.arrow(from, to - from, Stroke::new(2.5, GHOST));
    }

    fn unexplored(&self, exits: &[Exit]) {
        for exit in exits
            .iter()
            .filter(|it| it.to.is_some_and(|to| !self.knows(&[to])))
        {
            let out: Vec3 = exit.faces.iter().map(|face| face.vector()).sum();
            let ends = [exit.at, exit.at + out * 4.0].map(|point| self.place(point));
            self.painter.extend(egui::Shape::dashed_line(
                &ends,
                Stroke::new(2.5, PAPER),
                5.0,
                3.0,
            ));
            self.painter.text(
                ends[1],
                Align2::CENTER_BOTTOM,
                "?",
                FontId::proportional(20.0),
                PAPER,
            );
        }
    }

    fn ghost(&self, ghost: &Ghost, walker: Vec3, next: Face) {
        for pool in ghost
            .pools
            .iter()
            .filter(|pool| self.knows(&pool.rooms[1..]))
        {
            let fill = match pool.material {
                Substance::Sand => Color32::from_rgba_unmultiplied(255, 214, 120, 90),
                _ => Color32::from_rgba_unmultiplied(90, 200, 255, 90),
            };
            let corners = pool.surface.map(|corner| self.place(corner)).to_vec();
            self.painter
                .add(crate::game::ui::icons::fan(&corners, fill));
            self.painter
                .add(egui::Shape::closed_line(corners, Stroke::new(1.5, GHOST)));
        }
        for pool in ghost
            .pools
            .iter()
            .filter(|it| it.rooms[0] != it.rooms[1] && self.knows(&it.rooms))
        {
            self.arrow(pool.rooms.map(|room| self.dungeon.rooms[room.0].middle));
        }
        for &(_, ends) in ghost.movers.iter().filter(|it| self.knows(&[it.0])) {
            self.arrow(ends);
            self.painter
                .circle_stroke(self.place(ends[1]), 7.0, Stroke::new(2.0, GHOST));
        }
        let fall = (0..120_u8).map(|step| walker + next.vector() * f32::from(step) / 2.0);
        let landing = fall
            .take_while(|&at| self.dungeon.walls.is_open(at))
            .last()
            .unwrap_or(walker);
        self.arrow([walker, landing]);
        signs::paint(
            &self.painter,
            next,
            self.place(landing + next.vector()),
            9.0,
        );
    }

    /// An open way is a ring, and a shut one is a crossed disc.
    fn doors(&mut self, ghost: &Ghost, shows_change: bool) {
        let known = ghost.doors.iter().filter(|door| self.knows(&door.rooms));
        let doors: Vec<_> = known.map(|door| (door, self.place(door.at))).collect();
        let signs = doors
            .iter()
            .map(|&(_, at)| egui::Rect::from_center_size(at, egui::Vec2::splat(16.0)));
        self.taken.extend(signs);
        for (door, at) in doors {
            if door.is_open[0] {
                self.painter.circle_stroke(at, 7.0, Stroke::new(3.5, OPEN));
            } else {
                self.painter
                    .circle(at, 8.0, RED_INK, Stroke::new(1.5, PAPER));
                for arm in [egui::vec2(4.0, 4.0), egui::vec2(4.0, -4.0)] {
                    self.painter
                        .line_segment([at - arm, at + arm], Stroke::new(2.0, PAPER));
                }
            }
            if shows_change && door.is_open[0] != door.is_open[1] {
                self.label(
                    at + egui::vec2(0.0, 11.0),
                    if door.is_open[1] {
                        "gate opens"
                    } else {
                        "gate shuts"
                    },
                    GHOST,
                );
            }
        }
    }

    fn barred(&mut self, number: usize, at: Vec3) {
        let (at, font) = (self.place(at), FontId::proportional(15.0));
        (self.painter).circle(at, 10.0, RED_INK, Stroke::new(1.5, PAPER));
        (self.painter).text(at, Align2::CENTER_CENTER, number, font, PAPER);
        (self.taken).push(egui::Rect::from_center_size(at, egui::Vec2::splat(20.0)));
    }

    fn names(&mut self, rooms: &[RoomId], walker: Vec3) {
        let dungeon = self.dungeon;
        let mut order = rooms.to_vec();
        order.sort_by_key(|room| dungeon.rooms[room.0].middle.distance(walker).to_bits());
        for id in order.into_iter().take(MOST_NAMES) {
            let has_lever = (dungeon.levers.iter()).any(|it| dungeon.room_at(*it.at) == Some(id));
            let room = &dungeon.rooms[id.0];
            let over = self.place(room.middle + self.camera.1.up() * 7.0) - egui::vec2(0.0, 14.0);
            let title = format!("{}{}", room.title, if has_lever { " (lever)" } else { "" });
            self.label(over, &title, PAPER);
        }
    }

    fn wanderers(&mut self, rounds: &Rounds, up: Vec3) {
        let wanderers = self.dungeon.design.layout.wanderers.iter();
        for (wanderer, (kind, now)) in wanderers.zip(rounds.all(self.dungeon, up)) {
            let route: Vec<_> = wanderer
                .route
                .iter()
                .map(|stop| self.place(stop.0))
                .collect();
            self.painter
                .extend(egui::Shape::dotted_line(&route, SEA_INK, 7.0, 2.0));
            self.painter
                .circle(self.place(now.at), 6.0, SEA_INK, Stroke::new(1.5, PAPER));
            self.label(
                self.place(now.at) + egui::vec2(0.0, 9.0),
                kind.title(),
                PAPER,
            );
        }
    }

    fn walker(&self, at: Vec3, gaze: Vec3) {
        let here = self.place(at);
        let ahead = (self.place(at + gaze) - here).normalized();
        self.painter
            .arrow(here, ahead * 26.0, Stroke::new(3.0, RED_INK));
        self.painter
            .circle(here, 6.5, PAPER, Stroke::new(3.0, RED_INK));
    }
}
