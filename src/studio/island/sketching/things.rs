//! What can be picked up on the island, and where it is.

use bevy::math::Vec2;
use bevy_egui::egui::Pos2;
use hexx::Hex;
use tumbletide_art::Emblem;
use tumbletide_base::files::Name;
use tumbletide_island::{
    Dock, Door, Key, LootKind, Occupant,
    hexes::{INNER_RADIUS, centre, hex_at},
    pier::BOAT_METRES,
};

use crate::studio::{island::Made, orbit::Canvas, plan::Plan};

/// How near the pointer must be to a thing, in points.
const REACH_POINTS: f32 = 11.0;
/// On a larger island they would be too close together to pick from.
const MOST_SPAWNS: usize = 2000;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Thing {
    Dock,
    /// The tablet that ends the critical path.
    Goal,
    Tablet(Hex),
    Key(Key),
    Door(Door),
    Special(Hex, Name),
    Critter(Hex, Name),
    Chest(Hex),
}

impl Thing {
    pub fn title(&self) -> String {
        match self {
            Self::Dock => "the dock".to_owned(),
            Self::Goal => "the goal".to_owned(),
            Self::Tablet(_) => "this tablet".to_owned(),
            Self::Key(key) => format!("the {} key", Emblem::of(key.id).name),
            Self::Door(door) => format!("the {} door", Emblem::of(door.key).name),
            Self::Special(_, name) | Self::Critter(_, name) => format!("this {}", name.spoken()),
            Self::Chest(_) => "this chest".to_owned(),
        }
    }

    fn is_spawn(&self) -> bool {
        matches!(self, Self::Critter(..) | Self::Chest(_))
    }
}

/// Where the boat's icon is drawn, in metres.
pub(in crate::studio) fn boat(dock: Dock) -> Option<Vec2> {
    Some(centre(dock.room) + dock.side()?.outward() * (INNER_RADIUS + BOAT_METRES + 5.0))
}

pub(super) fn on_screen(canvas: &Canvas, made: &Made) -> Vec<(Thing, Pos2)> {
    let (island, plan) = (&made.shown, Plan::over(canvas, |at| made.floor(hex_at(at))));
    let site = |hex: Hex| island.content.site(made.room(hex)?.1);
    let mut things = Vec::from_iter(island.dock.and_then(boat).map(|at| (Thing::Dock, at)));
    things.extend(island.tablets.iter().filter_map(|tablet| {
        let (site, is_goal) = (
            site(tablet.room)?,
            island.critical_path.last() == Some(&tablet.room),
        );
        let thing = if is_goal {
            Thing::Goal
        } else {
            Thing::Tablet(tablet.room)
        };
        Some((thing, site.to_world(site.layout.interior.spots.tablet)))
    }));
    things.extend(island.keys.iter().filter_map(|&key| {
        site(key.room).map(|site| {
            (
                Thing::Key(key),
                site.to_world(site.layout.interior.spots.key),
            )
        })
    }));
    let middle = |door: Door| centre(door.between[0]).midpoint(centre(door.between[1]));
    things.extend(
        island
            .doors
            .iter()
            .map(|&door| (Thing::Door(door), middle(door))),
    );
    if island.spawns.len() <= MOST_SPAWNS {
        things.extend(island.rooms.iter().filter_map(|room| {
            Some((
                Thing::Special(room.hex, room.special.clone()?),
                centre(room.hex),
            ))
        }));
        things.extend(island.spawns.iter().filter_map(|spawn| {
            let thing = match &spawn.occupant {
                Occupant::Critter(name) => Thing::Critter(spawn.place.hex(), name.clone()),
                Occupant::Loot(LootKind::Chest) => Thing::Chest(spawn.place.hex()),
                _ => return None,
            };
            Some((thing, spawn.place.in_world()))
        }));
    }
    things
        .into_iter()
        .filter_map(|(thing, at)| Some((thing, (plan.project)(at)?)))
        .collect()
}

/// A spawn's mark is small, so it must be pointed at more closely.
pub(super) fn nearest(things: &[(Thing, Pos2)], to: Pos2) -> Option<Thing> {
    let points =
        |(thing, at): &(Thing, Pos2)| at.distance(to) * if thing.is_spawn() { 1.8 } else { 1.0 };
    let near = things.iter().filter(|it| points(it) < REACH_POINTS);
    near.min_by(|a, b| points(a).total_cmp(&points(b)))
        .map(|it| it.0.clone())
}
