//! Which layout a room really has, and how it is turned.

use hexx::Hex;
use toml::Spanned;
use tumbletide_base::files::{Name, UnknownName};

use super::{Content, SetPiece};
use crate::{
    Room,
    hexes::{Rotation, Sides},
    layout::{ChallengeKind, Layout},
};

/// A template of the content, with the sides that are open before it is turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LayoutId {
    pub(super) template: u32,
    pub(super) open: Sides,
    pub(super) variant: u8,
}

#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub layout: LayoutId,
    pub rotation: Rotation,
}

/// A prefab, or one hex of a landmark, turned to suit a room.
#[derive(Clone, Debug)]
pub struct Fit {
    pub prefab: Name,
    pub placement: Placement,
}

/// A file of `prefabs` or of `challenges`.
#[derive(Clone, Debug)]
pub struct PrefabEntry {
    pub name: Name,
    /// With none, it fits any exits.
    pub open: Option<Sides>,
    /// With none, it is used in every zone.
    pub zones: Vec<Spanned<Name>>,
    /// How often it is dealt, against 1 for any other.
    pub weight: f32,
    /// The most rooms of one island that are dealt it.
    pub most: Option<u32>,
    pub has_pool: bool,
    pub has_underfoot: bool,
    pub challenge: Option<ChallengeKind>,
    /// A bit for each part that may be left out.
    pub parts: u8,
    pub(super) template: u32,
}

#[derive(Clone, Debug)]
pub struct Special {
    pub piece: SetPiece,
    pub(super) template: u32,
    /// The sets of open sides within which it is proved: each pattern (a set of open sides, up to
    /// rotation), and the other sets that a prefab is drawn with, where it is sound.
    pub(super) proved: Vec<Sides>,
}

/// Why a room has no layout.
pub(crate) enum Misfit {
    Unknown(UnknownName),
    /// Its hex is none of its landmark's.
    OutsideLandmark,
}

impl Placement {
    fn of(template: u32, open: Sides, rotation: Rotation, variant: u8) -> Self {
        let layout = LayoutId {
            template,
            open: open.turned(rotation.inverse()),
            variant,
        };
        Self { layout, rotation }
    }

    /// The open sides, as they lie on the island.
    pub fn open(self) -> Sides {
        self.layout.open.turned(self.rotation)
    }

    /// The parts that are left out, a bit for each.
    pub fn variant(self) -> u8 {
        self.layout.variant
    }

    /// With these sides open too.
    pub fn breached(self, sides: Sides) -> Self {
        let LayoutId {
            template, variant, ..
        } = self.layout;
        Self::of(template, self.open().union(sides), self.rotation, variant)
    }
}

impl PrefabEntry {
    /// Whether it is open on just these sides, at some rotation.
    pub fn rotations(&self, open: Sides) -> impl Iterator<Item = Rotation> + Clone + use<> {
        let drawn = self.open;
        Rotation::all().filter(move |&turn| drawn.is_none_or(|drawn| drawn.turned(turn) == open))
    }

    /// `open` counts only for a prefab that fits any exits. Any other has the sides that it is
    /// drawn with.
    pub fn place(&self, open: Sides, rotation: Rotation, variant: u8) -> Placement {
        let open = self.open.map_or(open, |drawn| drawn.turned(rotation));
        Placement::of(self.template, open, rotation, variant & self.parts)
    }
}

impl Content {
    pub fn layout(&self, id: LayoutId) -> &Layout {
        self.templates[id.template as usize].layout(id.open, id.variant)
    }

    /// The placement of a room's prefab, or of its hex of a landmark, with `open` as its exits.
    pub(crate) fn place_prefab(&self, room: &Room, open: Sides) -> Result<Placement, Misfit> {
        if let Some(first) = room.part_of {
            return self.place_landmark(&room.prefab, first, room.rotation, room.hex, open);
        }
        let prefab = self.prefab(&room.prefab).map_err(Misfit::Unknown)?;
        Ok(prefab.place(open, room.rotation, room.variant))
    }

    pub(crate) fn place_landmark(
        &self,
        name: &Name,
        first: Hex,
        rotation: Rotation,
        hex: Hex,
        open: Sides,
    ) -> Result<Placement, Misfit> {
        let landmark = self.landmark(name).map_err(Misfit::Unknown)?;
        let index = (landmark.hexes_from(first, rotation)).position(|other| other == hex);
        let template = landmark.first_template + index.ok_or(Misfit::OutsideLandmark)? as u32;
        Ok(Placement::of(template, open, rotation, 0))
    }

    /// The layout that a room really has, with the openings of its passages.
    pub(crate) fn place(&self, room: &Room) -> Result<Placement, Misfit> {
        let prefab = self.place_prefab(room, room.exits.union(room.pier))?;
        let special = (room.special.as_ref()).map(|name| self.special(name));
        let challenge = (room.challenge.as_ref()).map(|it| self.challenge(&it.layout));
        Ok(furnish(
            prefab,
            (special.transpose().map_err(Misfit::Unknown)?).map(|it| (it, room.special_rotation)),
            challenge.transpose().map_err(Misfit::Unknown)?,
        )
        .breached(room.mouths))
    }
}

/// A set piece or a challenge takes the place of a prefab's interior, within the same walls. A set
/// piece takes the first rotation that fits: the one given, then the prefab's, then any other.
pub(crate) fn furnish(
    prefab: Placement,
    special: Option<(&Special, Option<Rotation>)>,
    challenge: Option<&PrefabEntry>,
) -> Placement {
    let open = prefab.open();
    let Some((special, turn)) = special else {
        return challenge.map_or(prefab, |it| it.place(open, prefab.rotation, 0));
    };
    let turns = (turn.into_iter().chain([prefab.rotation])).chain(Rotation::all());
    let mut placements = turns.map(|turn| Placement::of(special.template, open, turn, 0));
    (placements.find(|placement| special.proved.contains(&placement.layout.open))).unwrap_or(prefab)
}
