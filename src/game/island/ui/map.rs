//! The chart of the island, which fills in as it is explored.

use bevy::{
    ecs::system::SystemParam,
    prelude as bevy_prelude,
    prelude::{Query, Res, Result, Single, With},
};
use bevy_egui::{
    EguiContexts,
    egui::{Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2},
};
use hexx::Hex;
use tumbletide_island::{
    Crossing, PassageKind, Site, Span,
    hexes::{Sides, centre, hex_at},
    pier::BOAT_METRES,
};
use tumbletide_rules::island::{
    Critter, CurrentIsland, Explored, FindKind, Gate, IslandInventory, Landfall, Player, Position,
    Spent, Walker,
};

use super::{
    icons::{Icon, compass, fan},
    theme::{FADED_INK, INK, RED_INK, SEA_INK, STAINED_PAPER},
    widgets::{faded, key_cap, sheet, veil},
};
use crate::game::{buttons::Buttons, preferences::Action};

type Point = bevy_prelude::Vec2;

const SEA: Color32 = Color32::from_rgb(178, 210, 204);
const SAND: Color32 = Color32::from_rgb(232, 220, 176);
/// Rooms darken to this by the level that follows.
const HEIGHTS: Color32 = Color32::from_rgb(186, 146, 96);
const HIGHEST_TINT_LEVEL: u8 = 4;
const CORNER_POINTS: Vec2 = vec2(176.0, 150.0);
const WHOLE_POINTS: Vec2 = vec2(650.0, 450.0);
/// The corner map's scale, in egui points for each metre.
const CORNER_SCALE: f32 = 1.7;
const WHOLE_SCALES: (f32, f32) = (0.7, 3.4);

#[derive(SystemParam)]
pub(super) struct Knowledge<'w, 's> {
    atlas: Res<'w, CurrentIsland>,
    explored: Res<'w, Explored>,
    inventory: Res<'w, IslandInventory>,
    spent: Res<'w, Spent>,
    landfall: Res<'w, Landfall>,
    player: Single<'w, 's, (&'static Position, &'static Walker), With<Player>>,
    critters: Query<'w, 's, (&'static Critter, &'static Position)>,
}

/// Maps world positions onto a rectangle of the screen.
struct Chart {
    painter: Painter,
    frame: Rect,
    middle: Point,
    scale: f32,
}

pub(super) fn draw_corner(mut contexts: EguiContexts, known: Knowledge) -> Result {
    sheet(
        contexts.ctx_mut()?,
        "corner map",
        Align2::RIGHT_TOP,
        Vec2::ZERO,
        |ui| {
            known.draw(&Chart::new(
                ui,
                CORNER_POINTS,
                known.player.0.now,
                CORNER_SCALE,
            ));
        },
    );
    Ok(())
}

pub(super) fn draw_whole(mut contexts: EguiContexts, known: Knowledge, buttons: Buttons) -> Result {
    let context = contexts.ctx_mut()?;
    veil(context);
    let player = known.player.0.now;
    let rooms = known
        .atlas
        .island
        .rooms
        .iter()
        .filter(|room| known.is_charted(room.hex));
    let (low, high) = rooms
        .map(|room| centre(room.hex))
        .fold((player, player), |(low, high), at| {
            (low.min(at), high.max(at))
        });
    let span = high - low + 70.0;
    let fit = (WHOLE_POINTS.x / span.x).min(WHOLE_POINTS.y / span.y);
    // If the charted rooms are too many to fit, the map centres on the player.
    let middle = if fit < WHOLE_SCALES.0 {
        player
    } else {
        low.midpoint(high)
    };
    sheet(
        context,
        "whole map",
        Align2::CENTER_CENTER,
        Vec2::ZERO,
        |ui| {
            ui.horizontal(|ui| {
                key_cap(ui, &buttons.cap(Action::Map));
                let (seen, all) = (known.explored.len(), known.atlas.island.rooms.len());
                ui.label(faded(format!("close.  {seen} of {all} rooms explored")));
            });
            let chart = Chart::new(
                ui,
                WHOLE_POINTS,
                middle,
                fit.clamp(WHOLE_SCALES.0, WHOLE_SCALES.1),
            );
            known.draw(&chart);
            compass(
                &chart.painter,
                chart.frame.right_top() + vec2(-44.0, 44.0),
                30.0,
            );
            ui.set_max_width(WHOLE_POINTS.x);
            ui.horizontal_wrapped(|ui| {
                let first = tumbletide_island::KeyId(0);
                for (icon, meaning) in [
                    (Icon::Player(Point::Y), "you"),
                    (Icon::Boat, "boat"),
                    (Icon::Tablet { is_held: true }, "tablet"),
                    (Icon::Key(first), "key"),
                    (Icon::Door(first), "door"),
                    (Icon::Landmark, "landmark"),
                    (Icon::Cross, "something to find"),
                    (Icon::Crown, "guardian"),
                    (Icon::Unexplored, "unexplored"),
                    (Icon::Bell, "bell"),
                    (Icon::Ledge(Point::X), "ledge"),
                    (Icon::Shortcut(Point::X), "shortcut, still shut"),
                ] {
                    icon.show(ui);
                    ui.label(faded(meaning));
                }
            });
        },
    );
    Ok(())
}

impl Chart {
    fn new(ui: &mut Ui, size: Vec2, middle: Point, scale: f32) -> Self {
        let (response, painter) = ui.allocate_painter(size, Sense::hover());
        Self {
            painter,
            frame: response.rect,
            middle,
            scale,
        }
    }

    fn point(&self, world: Point) -> Pos2 {
        self.frame.center() + Vec2::from(((world - self.middle) * self.scale).to_array())
    }

    fn hexes(&self) -> impl Iterator<Item = Hex> {
        let reach = self.frame.size().length() / 2.0 / self.scale / 17.0 + 1.5;
        let bounds = self.frame.expand(30.0 * self.scale);
        hex_at(self.middle)
            .range(reach as u32)
            .filter(move |&hex| bounds.contains(self.point(centre(hex))))
    }

    fn fill(&self, hex: Hex, colour: Color32) {
        let corners = Sides::ALL
            .iter()
            .map(|side| self.point(centre(hex) + side.corners()[0]));
        self.painter.add(fan(&corners.collect::<Vec<_>>(), colour));
    }

    /// Paints a round blot of sea, which overlaps those of the neighbouring hexes.
    fn wash(&self, hex: Hex) {
        let rim = |step: u8| {
            self.point(
                centre(hex)
                    + Point::from_angle(f32::from(step) * std::f32::consts::TAU / 20.0) * 15.0,
            )
        };
        self.painter
            .add(fan(&(0..20).map(rim).collect::<Vec<_>>(), SEA));
    }

    fn icon(&self, icon: Icon, at: Point) {
        icon.paint(
            &self.painter,
            self.point(at),
            (self.scale * 4.0).clamp(6.0, 11.0),
        );
    }
}

impl Knowledge<'_, '_> {
    fn is_charted(&self, hex: Hex) -> bool {
        self.inventory.has_spyglass || self.explored.contains(&hex)
    }

    fn draw(&self, chart: &Chart) {
        let sites: Vec<Site> = chart
            .hexes()
            .filter(|&hex| self.is_charted(hex))
            .filter_map(|hex| self.atlas.site(hex))
            .collect();
        let offshore = || {
            sites
                .iter()
                .flat_map(|site| site.room.hex.all_neighbors())
                .filter(|&hex| self.atlas.room(hex).is_none())
        };
        let mut waters: Vec<_> = offshore().collect();
        waters.sort_by_key(|hex| hex.to_array());
        waters.dedup();
        for hex in waters {
            chart.wash(hex);
        }
        for site in &sites {
            chart.fill(
                site.room.hex,
                if self.explored.contains(&site.room.hex) {
                    let height = f32::from(site.room.level) / f32::from(HIGHEST_TINT_LEVEL);
                    STAINED_PAPER.lerp_to_gamma(HEIGHTS, height.min(1.0))
                } else {
                    SAND
                },
            );
        }
        for site in &sites {
            self.draw_walls(chart, site);
        }
        let pier = [0.0, BOAT_METRES].map(|metres| chart.point(self.atlas.on_pier(metres)));
        chart
            .painter
            .line_segment(pier, Stroke::new(2.0 * chart.scale, FADED_INK));
        // A large room is seen from afar, before anyone has been there.
        let is_landmark = |&hex: &Hex| {
            self.atlas
                .room(hex)
                .is_some_and(|it| it.part_of == Some(hex))
        };
        for hex in chart.hexes().filter(is_landmark) {
            chart.icon(Icon::Landmark, centre(hex));
        }
        for site in &sites {
            self.draw_contents(chart, site);
        }

        // The boat is always shown, at the map's edge if it lies beyond.
        let boat = chart
            .frame
            .shrink(10.0)
            .clamp(chart.point(self.atlas.on_pier(BOAT_METRES + 2.0)));
        Icon::Boat.paint(&chart.painter, boat, 9.0);
        for (_, hunter) in self
            .critters
            .iter()
            .filter(|(critter, _)| critter.is_hunter())
        {
            chart.icon(Icon::Hunter, hunter.now);
        }
        if self.landfall.guardian.is_some() && !self.spent.has_beaten_guardian {
            let lair = chart.point(tumbletide_rules::island::lair(&self.atlas));
            Icon::Crown.paint(&chart.painter, chart.frame.shrink(10.0).clamp(lair), 9.0);
        }
        let (position, walker) = *self.player;
        let ahead = Point::new(walker.facing.x, -walker.facing.y);
        Icon::Player(ahead).paint(&chart.painter, chart.point(position.now), 9.0);
    }

    fn draw_walls(&self, chart: &Chart, site: &Site) {
        let hex = site.room.hex;
        let open = site.layout.open.turned(site.rotation);
        let ink = Stroke::new((chart.scale * 1.1).clamp(1.0, 2.5), INK);
        let inner = site.layout.interior.inner.turned(site.rotation);
        for side in Sides::ALL.without(inner).iter() {
            let crossing = self.atlas.crossing_between(hex, hex + side.step());
            let [from, to] = side
                .corners()
                .map(|corner| chart.point(centre(hex) + corner));
            if open.contains(side) && !crossing.is_some_and(|it| self.is_hidden(it)) {
                chart.painter.line_segment([from, from.lerp(to, 0.16)], ink);
                chart.painter.line_segment([to, to.lerp(from, 0.16)], ink);
            } else {
                chart.painter.line_segment([from, to], ink);
            }
        }
        for unseen in site
            .room
            .neighbours()
            .filter(|&next| !self.is_charted(next))
        {
            chart.icon(Icon::Unexplored, centre(hex).lerp(centre(unseen), 0.7));
        }
    }

    fn is_hidden(&self, crossing: Crossing) -> bool {
        crossing.passage.kind == PassageKind::Secret && !self.spent.is_open(crossing)
    }

    /// A tidal way is a solid line while it can be passed, and a dotted one while it can't.
    fn draw_passage(&self, chart: &Chart, crossing: Crossing) {
        let (passage, is_open) = (crossing.passage, self.spent.is_open(crossing));
        let [from, to] = [passage.from, passage.to].map(centre);
        let line = |course: &[Point], stroke: Stroke| {
            let points: Vec<_> = course.iter().map(|&at| chart.point(at)).collect();
            if is_open {
                chart.painter.line(points, stroke);
            } else {
                chart
                    .painter
                    .extend(Shape::dashed_line(&points, stroke, 2.0, 2.5));
            }
        };
        let ahead = (to - from).normalize() * Point::new(1.0, -1.0);
        match passage.kind {
            _ if crossing.span == Span::Rope => line(&[from, to], Stroke::new(1.2, RED_INK)),
            PassageKind::Causeway | PassageKind::Pontoon => {
                line(&crossing.course(), Stroke::new(2.5 * chart.scale, SEA_INK));
            }
            PassageKind::Ledge => chart.icon(Icon::Ledge(ahead), from.midpoint(to)),
            PassageKind::Shortcut if !is_open => {
                chart.icon(Icon::Shortcut(ahead), from.midpoint(to));
            }
            _ => {}
        }
    }

    fn draw_contents(&self, chart: &Chart, site: &Site) {
        let (island, hex, spots) = (
            &self.atlas.island,
            site.room.hex,
            &site.layout.interior.spots,
        );
        if site.set_piece.is_some() {
            chart.icon(Icon::Landmark, centre(hex));
        }
        for crossing in self.atlas.crossings(hex).filter(|&it| !self.is_hidden(it)) {
            self.draw_passage(chart, crossing);
        }
        if island.bells.iter().any(|bell| bell.room == hex) {
            chart.icon(Icon::Bell, centre(hex));
        }
        if island.tablets.iter().any(|tablet| tablet.room == hex)
            && !self.spent.tablets.contains(&hex)
        {
            chart.icon(Icon::Tablet { is_held: true }, site.to_world(spots.tablet));
        }
        for key in island
            .keys
            .iter()
            .filter(|key| key.room == hex && !self.inventory.keys.contains(&key.id))
        {
            chart.icon(Icon::Key(key.id), site.to_world(spots.key));
        }
        let finds = self.landfall.waiting(&self.spent);
        for find in finds.filter(|find| find.room == hex && find.kind != FindKind::Bridge) {
            chart.icon(Icon::Cross, find.at);
        }
        let doors = site
            .room
            .neighbours()
            .filter_map(|next| self.atlas.door_between(hex, next));
        for (index, door) in doors.filter(|(index, _)| !self.spent.doors.contains(index)) {
            chart.icon(Icon::Door(door.key), Gate::of(index, door).at);
        }
    }
}
