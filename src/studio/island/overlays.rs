//! What is drawn over the island, to show how it works.

use bevy::math::Vec2;
use bevy_egui::egui::{Align2, Color32, FontId, Shape, Stroke};
use hexx::Hex;
use tumbletide_art::Emblem;
use tumbletide_base::files::named_enum;
use tumbletide_island::{
    Occupant, Site,
    hexes::{centre, hex_at},
    layout::OPENING_RADIUS,
};

use super::{Made, Viewer, route_overlays, sketching::boat};
use crate::{
    game::ui::{
        icons::{Icon, colour},
        theme::{INK, PAPER},
    },
    studio::{
        Project,
        orbit::Canvas,
        plan::{Plan, breakable, hexagon},
    },
};

const PATH_INK: Color32 = Color32::from_rgb(255, 244, 214);
const WORN_INK: Color32 = Color32::from_rgb(255, 150, 30);
/// Colliders and navigation are drawn within `FINE_HEXES` of the middle of the view, and worn walls
/// within `COARSE_HEXES`.
const FINE_HEXES: u32 = 6;
const COARSE_HEXES: u32 = 26;
/// With fewer points to a metre, the rooms' numbers would run together.
const LEAST_NUMBERED_SCALE: f32 = 1.1;

named_enum! {
    pub(super) enum Overlay as "overlay" {
        CriticalPath = "Critical path",
        Doors = "Doors and keys",
        Passages = "Passages",
        Patterns = "Patterns",
        WornWalls = "Worn walls",
        Colliders = "Colliders",
        Navigation = "Navigation",
        Numbers = "Room numbers",
        BotsWalk = "Bot's walk",
    }
}

impl Overlay {
    pub fn legend(self) -> &'static str {
        match self {
            Self::CriticalPath => {
                "The shortest walk from the boat to the furthest room, and the tablets"
            }
            Self::Doors => "A thread joins each key to the doors of its colour",
            Self::Passages => {
                "Ledges and shortcuts in red, secrets in violet, causeways in yellow, pontoons in blue, and the bells"
            }
            Self::Patterns => "The name of each route pattern and challenge, where it is used",
            Self::WornWalls => "In orange, the openings between two regions",
            Self::Colliders => "What is solid, near the middle of the view",
            Self::Navigation => "In blue, where critters and the bot can walk",
            Self::BotsWalk => {
                "The bot plays the island. A disc shows the time in each room, and a heart each wound."
            }
            Self::Numbers => "The numbers that the exported maps and keys use",
        }
    }
}

pub(super) fn draw(
    canvas: &Canvas,
    made: &Made,
    viewer: &Viewer,
    project: &Project,
    hovered: Option<Hex>,
) {
    let (plan, island) = (Plan::over(canvas, |at| made.floor(hex_at(at))), &made.shown);
    let level_with = |hex| Plan::over(canvas, move |_| made.floor(hex));
    let is_on = |overlay| viewer.overlays.contains(&overlay);
    let focus = hex_at(Vec2::new(viewer.orbit.focus.x, viewer.orbit.focus.z));
    let site = |hex: Hex| made.recipe.content.site(made.room(hex)?.1);
    let sites = |hexes: u32| {
        focus
            .range(hexes)
            .filter_map(site)
            .filter(|site| plan.shows(centre(site.room.hex)))
    };
    let scale = canvas.lens.points_per_metre(viewer.orbit.focus);
    let icon_points = (scale * 2.4).clamp(6.0, 12.0);

    for site in sites(FINE_HEXES) {
        let level = level_with(site.room.hex);
        let room = level.within(move |point| site.to_world(point));
        if is_on(Overlay::Navigation) {
            room.navigation(site.layout);
        }
        if is_on(Overlay::Colliders) {
            room.colliders(site.layout.solids());
        }
    }
    if is_on(Overlay::Colliders) {
        let near = island
            .spawns
            .iter()
            .filter(|spawn| spawn.place.hex().unsigned_distance_to(focus) <= FINE_HEXES);
        let breakables = near.filter(|spawn| matches!(spawn.occupant, Occupant::Breakable(_)));
        plan.colliders(breakables.map(|spawn| breakable(spawn.place.in_world())));
    }
    if is_on(Overlay::WornWalls) {
        sites(COARSE_HEXES)
            .for_each(|site| worn_walls(&plan, made, site, (scale * 2.0).clamp(1.0, 6.0)));
    }
    if is_on(Overlay::Numbers) && scale >= LEAST_NUMBERED_SCALE {
        let rooms = (1..)
            .zip(&made.numbered)
            .filter(|(_, hex)| hex.unsigned_distance_to(focus) <= COARSE_HEXES);
        for (number, &hex) in rooms {
            level_with(hex).number(centre(hex) + Vec2::new(-5.0, 6.0), number);
        }
    }
    for (hex, width) in [
        (hovered, 1.5),
        (viewer.selected.filter(|&hex| made.room(hex).is_some()), 3.5),
    ] {
        if let Some(hex) = hex {
            level_with(hex).outline(
                hexagon().map(|corner| centre(hex) + corner),
                (width, Color32::WHITE),
            );
        }
    }
    if let Some((dock, side)) = island
        .dock
        .and_then(|dock| Some((dock, dock.side()?)))
        .filter(|_| is_on(Overlay::CriticalPath))
    {
        let rooms = island.critical_path.iter().map(|&hex| centre(hex));
        plan.line(
            [centre(dock.room) + side.midpoint()]
                .into_iter()
                .chain(rooms),
            2.5,
            PATH_INK,
        );
        if let Some(at) = boat(dock) {
            plan.icon(Icon::Boat, at, icon_points);
        }
        for site in island.tablets.iter().filter_map(|tablet| site(tablet.room)) {
            plan.icon(
                Icon::Tablet { is_held: true },
                site.to_world(site.layout.interior.spots.tablet),
                icon_points,
            );
        }
    }
    if is_on(Overlay::Passages) {
        route_overlays::passages(&plan, made, icon_points);
    }
    if is_on(Overlay::Doors) {
        doors(&plan, made, icon_points);
    }
    if is_on(Overlay::Patterns) {
        route_overlays::patterns(&plan, made);
    }
    for at in project
        .notes()
        .filter_map(|(room, _)| (plan.project)(centre(room?)))
    {
        canvas.painter.circle(at, 9.0, PAPER, (1.5, INK));
        canvas.painter.text(
            at,
            Align2::CENTER_CENTER,
            "✏",
            FontId::proportional(12.0),
            INK,
        );
    }
}

/// Draws the worn walls, which are the openings between two regions.
fn worn_walls(plan: &Plan, made: &Made, Site { room, .. }: Site, width: f32) {
    for side in room.exits.iter() {
        if made
            .room(room.hex + side.step())
            .is_some_and(|(_, beyond)| beyond.region > room.region)
        {
            let (middle, half) = (
                centre(room.hex) + side.midpoint(),
                side.outward().perp() * (OPENING_RADIUS + 1.5),
            );
            plan.line([middle - half, middle + half], width, WORN_INK);
        }
    }
}

fn doors(plan: &Plan, made: &Made, icon_points: f32) {
    for key in &made.shown.keys {
        let Some(site) = made
            .room(key.room)
            .and_then(|(_, room)| made.recipe.content.site(room))
        else {
            continue;
        };
        let at = site.to_world(site.layout.interior.spots.key);
        let doors = made.shown.doors.iter().filter(|door| door.key == key.id);
        for door in doors.map(|door| centre(door.between[0]).midpoint(centre(door.between[1]))) {
            let thread = plan.points([door, at]);
            plan.painter.line(thread.clone(), Stroke::new(3.5, INK));
            plan.painter.add(Shape::line(
                thread,
                Stroke::new(2.0, colour(Emblem::of(key.id).srgb)),
            ));
            plan.icon(Icon::Door(key.id), door, icon_points * 0.85);
        }
        plan.icon(Icon::Key(key.id), at, icon_points);
    }
}
