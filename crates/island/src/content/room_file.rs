//! Reads the assets that lay out one hex: prefabs, special rooms and challenges.

use std::ops::Range;

use bevy::math::Vec2;
use serde::Deserialize;
use toml::Spanned;
use tumbletide_base::files::{Faults, Name, Number, TextFile};

use super::{
    LootKind,
    room_entries::{Contents, ObstacleEntry, PatchEntry, Point, UnderfootEntry},
};
use crate::{
    hexes::{Side, Sides},
    layout::{Challenge, ChallengeKind, Flaw, Interior, Layout, Part, SpawnSpots, WALKER_RADIUS},
};

/// In metres from the middle of the hex.
type HexPoint = Point<-12, 12>;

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

pub(super) struct PrefabFile {
    /// With none, it fits any exits.
    pub open: Option<Sides>,
    /// With none, it is used in every zone.
    pub zones: Vec<Spanned<Name>>,
    pub weight: f32,
    pub most: Option<u32>,
    pub interior: Interior,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RoomFile {
    open: Option<Spanned<Vec<Side>>>,
    #[serde(default)]
    any_exits: bool,
    #[serde(default)]
    zones: Vec<Spanned<Name>>,
    weight: Option<Number<0, 100>>,
    most: Option<u32>,
    special: Option<SetPiece>,
    challenge: Option<Spanned<ChallengeEntry>>,
    #[serde(default)]
    obstacles: Vec<ObstacleEntry<HexPoint>>,
    #[serde(default)]
    underfoot: Vec<UnderfootEntry<HexPoint>>,
    #[serde(default)]
    decoration: Vec<PatchEntry<HexPoint>>,
    spawns: SpawnEntries,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ChallengeEntry {
    kind: ChallengeKind,
    #[serde(default)]
    points: Vec<HexPoint>,
    #[serde(default)]
    targets: Vec<HexPoint>,
    seconds: Option<Number<0, 60>>,
    rounds: Option<Number<1, 9>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SpawnEntries {
    tablet: Spanned<HexPoint>,
    key: Spanned<HexPoint>,
    #[serde(default)]
    critter: Vec<Spanned<HexPoint>>,
    #[serde(default)]
    crew: Vec<Spanned<HexPoint>>,
    #[serde(default)]
    loot: Vec<Spanned<HexPoint>>,
    #[serde(default)]
    breakable: Vec<Spanned<HexPoint>>,
}

#[derive(Debug, thiserror::Error)]
enum WrongKind {
    #[error(
        "a prefab needs either `open`, a list of one side or more, or `any_exits = true`, and has no [special] or [challenge] section"
    )]
    Prefab,
    #[error(
        "a special room needs a [special] section and a loot point for its reward, and has no `open`, `zones` or [challenge], since it fits any pattern in one zone"
    )]
    Special,
    #[error(
        "a challenge needs a [challenge] section, and has no `open` or [special], since it fits any pattern"
    )]
    Challenge,
    #[error("only a prefab has `weight` or `most`")]
    Dealt,
}

pub(super) fn read_prefab(file: &TextFile) -> Result<PrefabFile, Faults> {
    let room = RoomFile::read(file)?;
    let open = (room.open.as_ref()).map(|open| open.get_ref().iter().copied().collect::<Sides>());
    let is_plain = room.special.is_none() && room.challenge.is_none();
    if !is_plain || open.is_some() == room.any_exits || open.is_some_and(Sides::is_empty) {
        return Err(file.fault(WrongKind::Prefab));
    }
    room.proved(file, open)
}

pub(super) fn read_challenge(file: &TextFile) -> Result<PrefabFile, Faults> {
    let room = RoomFile::read(file)?;
    if room.challenge.is_none() || room.open.is_some() || room.special.is_some() {
        return Err(file.fault(WrongKind::Challenge));
    }
    room.proved(file, None)
}

/// The set piece and its interior, which is proved within each of the patterns.
pub(super) fn read_special(file: &TextFile) -> Result<(SetPiece, Interior), Faults> {
    let room = RoomFile::read(file)?;
    let is_bare = room.open.is_none() && room.challenge.is_none() && room.zones.is_empty();
    let piece = (room.special.clone()).filter(|_| is_bare && !room.spawns.loot.is_empty());
    let (piece, interior) = (
        piece.ok_or_else(|| file.fault(WrongKind::Special))?,
        room.interior(),
    );
    for open in Sides::patterns() {
        let flaws = Layout::bake(open, interior.clone()).flaws();
        room.report(file, &format!("with sides {open} open, "), flaws)?;
    }
    Ok((piece, interior))
}

impl RoomFile {
    fn read(file: &TextFile) -> Result<Self, Faults> {
        let room: Self = file.parse_toml()?;
        let is_prefab = room.special.is_none() && room.challenge.is_none();
        if !is_prefab && (room.weight.is_some() || room.most.is_some()) {
            return Err(file.fault(WrongKind::Dealt));
        }
        let challenge = room.challenge.as_ref().map(Spanned::get_ref);
        let pieces = challenge.map_or(0, |it| it.points.len() + it.targets.len());
        (room.contents()).check(file, room.spawn_points().count() + pieces)?;
        Ok(room)
    }

    fn proved(self, file: &TextFile, open: Option<Sides>) -> Result<PrefabFile, Faults> {
        let layout = Layout::bake(open.unwrap_or_default(), self.interior());
        let flaws = match open {
            Some(_) => layout.flaws(),
            None => layout.flaws_with_any_exits(),
        };
        self.report(file, "", flaws)?;
        Ok(PrefabFile {
            open,
            zones: self.zones,
            weight: self.weight.map_or(1.0, |weight| weight.0),
            most: self.most,
            interior: layout.interior,
        })
    }

    fn report(&self, file: &TextFile, prefix: &str, flaws: Vec<Flaw>) -> Result<(), Faults> {
        let mut faults = Faults::default();
        for flaw in flaws {
            let cause = format!("{prefix}{flaw}");
            faults.add(match self.span_of(flaw.part()) {
                Some(span) => file.fault_at(span, cause),
                None => file.fault(cause),
            });
        }
        faults.or(())
    }

    fn contents(&self) -> Contents<'_, HexPoint> {
        Contents {
            obstacles: &self.obstacles,
            underfoot: &self.underfoot,
            decoration: &self.decoration,
        }
    }

    fn interior(&self) -> Interior {
        let list =
            |points: &[Spanned<HexPoint>]| points.iter().map(|point| point.get_ref().0).collect();
        let plain = |points: &[HexPoint]| points.iter().map(|point| point.0).collect::<Vec<Vec2>>();
        let challenge = (self.challenge.as_ref().map(Spanned::get_ref)).map(|entry| Challenge {
            kind: entry.kind,
            points: plain(&entry.points),
            targets: plain(&entry.targets),
            seconds: entry.seconds.map_or(0.0, |seconds| seconds.0),
            rounds: entry.rounds.map_or(1, |rounds| rounds.0.round() as u32),
        });
        Interior {
            spots: SpawnSpots {
                tablet: self.spawns.tablet.get_ref().0,
                key: self.spawns.key.get_ref().0,
                critters: list(&self.spawns.critter),
                crew: list(&self.spawns.crew),
                loot: list(&self.spawns.loot),
                breakables: list(&self.spawns.breakable),
            },
            challenge,
            ..self.contents().interior()
        }
    }

    fn span_of(&self, part: Part) -> Option<Range<usize>> {
        match part {
            Part::Exits => self.open.as_ref().map(Spanned::span),
            Part::Challenge => self.challenge.as_ref().map(Spanned::span),
            Part::ThingAt(at) => (self.spawn_points())
                .chain(self.obstacles.iter().map(|obstacle| &obstacle.at))
                .find(|point| point.get_ref().0 == at)
                .map(Spanned::span),
        }
    }

    fn spawn_points(&self) -> impl Iterator<Item = &Spanned<HexPoint>> {
        let SpawnEntries {
            tablet,
            key,
            critter,
            crew,
            loot,
            breakable,
        } = &self.spawns;
        [critter, crew, loot, breakable]
            .into_iter()
            .flatten()
            .chain([tablet, key])
    }
}

/// The layout of a room's file of any kind, sound or not, and the points of its flaws.
pub(super) fn read_unproved(file: &TextFile) -> Result<(Layout, Vec<Vec2>), Faults> {
    let room = RoomFile::read(file)?;
    let open = (room.open.as_ref()).map(|open| open.get_ref().iter().copied().collect::<Sides>());
    let bake = |open| Layout::bake(open, room.interior());
    let flaws = match open {
        _ if room.special.is_some() => Sides::patterns().flat_map(|it| bake(it).flaws()).collect(),
        Some(open) => bake(open).flaws(),
        None => bake(Sides::default()).flaws_with_any_exits(),
    };
    let layout = bake(open.unwrap_or(Sides::ALL));
    let mut places: Vec<_> = flaws.into_iter().filter_map(Flaw::place).collect();
    // The proof walks from one doorstep. If that is built over, all else only seems cut off.
    let is_covered = |at: &Vec2| {
        layout
            .solids()
            .any(|it| it.distance(*at) < 2.0 * WALKER_RADIUS)
    };
    if open.is_none() && places.len() >= Side::ALL.len() && places.iter().any(is_covered) {
        places.retain(is_covered);
    }
    Ok((layout, places))
}
