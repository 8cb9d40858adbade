//! Reads the assets that lay out a room: prefabs and special rooms.

use std::ops::Range;

use bevy::math::Vec2;
use serde::Deserialize;
use toml::Spanned;
use tumbletide_base::files::{Exactly, Faults, Name, Number, TextFile};

use super::{LootKind, ModelName};
use crate::{
    hexes::{Side, Sides},
    layout::{Footprint, Interior, Layout, Obstacle, Part, SpawnSpots},
};

/// The most obstacles, patches and spawn points that one room may have, together.
const MOST_THINGS: usize = 200;

/// A set piece, which takes the place of a prefab's interior.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetPiece {
    pub title: String,
    pub zone: Spanned<Name>,
    /// The chance that an island of its zone has it.
    pub frequency: Number<0, 1>,
    /// Lies on the first of the loot points.
    pub reward: LootKind,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RoomFile {
    open: Option<Spanned<Vec<Side>>>,
    special: Option<SetPiece>,
    #[serde(default)]
    obstacles: Vec<ObstacleEntry>,
    #[serde(default)]
    decoration: Vec<PatchEntry>,
    spawns: SpawnEntries,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(from = "Exactly<Number<-12, 12>, 2>")]
struct Point(Vec2);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ObstacleEntry {
    kind: ModelName,
    at: Spanned<Point>,
    to: Option<Point>,
    radius: Spanned<Number<0, 10>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PatchEntry {
    at: Point,
    to: Option<Point>,
    radius: Number<0, 12>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SpawnEntries {
    tablet: Spanned<Point>,
    key: Spanned<Point>,
    #[serde(default)]
    critter: Vec<Spanned<Point>>,
    #[serde(default)]
    crew: Vec<Spanned<Point>>,
    #[serde(default)]
    loot: Vec<Spanned<Point>>,
    #[serde(default)]
    breakable: Vec<Spanned<Point>>,
}

#[derive(Debug, thiserror::Error)]
enum RoomError {
    #[error("a prefab needs `open`, a list of one side or more, and has no [special] section")]
    NotAPrefab,
    #[error(
        "a special room needs a [special] section and a loot point for its reward, and has no `open`, since it fits any pattern"
    )]
    NotASpecial,
    #[error("a room may have {MOST_THINGS} obstacles, patches and spawn points, but this has {0}")]
    TooManyThings(usize),
    #[error("an obstacle's radius must be at least {THINNEST_OBSTACLE} m, or it couldn't be seen")]
    TooThin,
}

const THINNEST_OBSTACLE: f32 = 0.3;

pub(super) fn read_prefab(file: &TextFile) -> Result<Layout, Faults> {
    let room = RoomFile::read(file)?;
    match (&room.open, &room.special) {
        (Some(open), None) if !open.get_ref().is_empty() => {
            room.bake(file, open.get_ref().iter().copied().collect())
        }
        _ => Err(file.fault(RoomError::NotAPrefab)),
    }
}

/// The set piece, and its layout within each of the patterns.
pub(super) fn read_special(file: &TextFile) -> Result<(SetPiece, Vec<Layout>), Faults> {
    let room = RoomFile::read(file)?;
    match (&room.open, &room.special) {
        (None, Some(piece)) if !room.spawns.loot.is_empty() => {
            let layouts = Sides::patterns().map(|open| room.bake(file, open));
            Ok((piece.clone(), layouts.collect::<Result<_, _>>()?))
        }
        _ => Err(file.fault(RoomError::NotASpecial)),
    }
}

impl RoomFile {
    fn read(file: &TextFile) -> Result<Self, Faults> {
        let room: Self = file.parse_toml()?;
        let things = room.points().count() + room.decoration.len();
        if things > MOST_THINGS {
            return Err(file.fault(RoomError::TooManyThings(things)));
        }
        let mut faults = Faults::default();
        for thin in room
            .obstacles
            .iter()
            .filter(|entry| entry.radius.get_ref().0 < THINNEST_OBSTACLE)
        {
            faults.add(file.fault_at(thin.radius.span(), RoomError::TooThin));
        }
        faults.or(room)
    }

    fn bake(&self, file: &TextFile, open: Sides) -> Result<Layout, Faults> {
        let layout = Layout::bake(open, self.interior());
        let mut faults = Faults::default();
        for flaw in layout.flaws() {
            let cause = match self.special {
                Some(_) => format!("with sides {open} open, {flaw}"),
                None => flaw.to_string(),
            };
            faults.add(match self.span_of(flaw.part()) {
                Some(span) => file.fault_at(span, cause),
                None => file.fault(cause),
            });
        }
        faults.or(layout)
    }

    fn interior(&self) -> Interior {
        let footprint = |at: Point, to: Option<Point>, radius| Footprint {
            from: at.0,
            to: to.unwrap_or(at).0,
            radius,
        };
        let obstacle = |entry: &ObstacleEntry| Obstacle {
            kind: entry.kind,
            footprint: footprint(*entry.at.get_ref(), entry.to, entry.radius.get_ref().0),
        };
        let list =
            |points: &[Spanned<Point>]| points.iter().map(|point| point.get_ref().0).collect();
        Interior {
            obstacles: self.obstacles.iter().map(obstacle).collect(),
            patches: self
                .decoration
                .iter()
                .map(|patch| footprint(patch.at, patch.to, patch.radius.0))
                .collect(),
            spots: SpawnSpots {
                tablet: self.spawns.tablet.get_ref().0,
                key: self.spawns.key.get_ref().0,
                critters: list(&self.spawns.critter),
                crew: list(&self.spawns.crew),
                loot: list(&self.spawns.loot),
                breakables: list(&self.spawns.breakable),
            },
        }
    }

    fn span_of(&self, part: Part) -> Option<Range<usize>> {
        match part {
            Part::Exits => self.open.as_ref().map(Spanned::span),
            Part::ThingAt(at) => self
                .points()
                .find(|point| point.get_ref().0 == at)
                .map(Spanned::span),
        }
    }

    fn points(&self) -> impl Iterator<Item = &Spanned<Point>> {
        let SpawnEntries {
            tablet,
            key,
            critter,
            crew,
            loot,
            breakable,
        } = &self.spawns;
        let spawns = [critter, crew, loot, breakable]
            .into_iter()
            .flatten()
            .chain([tablet, key]);
        spawns.chain(self.obstacles.iter().map(|obstacle| &obstacle.at))
    }
}

impl From<Exactly<Number<-12, 12>, 2>> for Point {
    fn from(Exactly([x, z]): Exactly<Number<-12, 12>, 2>) -> Self {
        Self(Vec2::new(x.0, z.0))
    }
}
