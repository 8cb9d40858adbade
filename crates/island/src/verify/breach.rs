//! The ways in which an island can break one of the promises that `docs/records.md` lists.

use hexx::Hex;
use tumbletide_base::files::{Name, UnknownName};

use super::passages::HIGHEST_LEVEL;
use crate::{
    KeyId, PassageKind, ROOM_COUNTS, Stage, Tide,
    hexes::{Shown, Sides},
};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Breach {
    #[error("{0}; give its folder of assets")]
    Zone(UnknownName),
    #[error("`{0}` is empty")]
    Missing(&'static str),
    #[error("`{0}` is filled, but `until` says that the stage `{1}` has not run")]
    AheadOfStages(&'static str, Stage),
    #[error("there are {0} rooms, and the limit is {most}", most = ROOM_COUNTS.end())]
    TooManyRooms(usize),
    #[error("hex {0} is listed twice among the rooms and beaches")]
    SharedHex(Shown),
    #[error("room {0} has an exit to {1}, which has none back")]
    OneWayExit(Shown, Shown),
    #[error("room {0} can't be reached from room {1}")]
    Unreachable(Shown, Shown),

    #[error("room {0} has no beach on hex {1}, beside it")]
    BareCoast(Shown, Shown),
    #[error("the beach on {0} touches no room")]
    StrayBeach(Shown),
    #[error("the dock on {0} is not a beach beside its room, {1}")]
    DockAdrift(Shown, Shown),
    #[error("the dock of room {0} does not touch the open sea")]
    DockLandlocked(Shown),

    #[error("the critical path must start in the dock's room, {0}")]
    PathStart(Shown),
    #[error("at room {0}, the critical path is not a shortest walk from the dock")]
    PathStrays(Shown),
    #[error("the critical path ends in room {0}, but room {1} is further from the dock")]
    PathShort(Shown, Shown),
    #[error("room {0} ends the critical path, but holds no tablet")]
    NoLastTablet(Shown),
    #[error("room {0} holds two tablets")]
    TwoTablets(Shown),

    #[error("there is no door")]
    NoDoor,
    #[error("the door between {0} and {1} does not stand in an opening of its own")]
    DoorMisplaced(Shown, Shown),
    #[error("the door between rooms {0} and {1} needs key {2}, which is nowhere")]
    KeyMissing(Shown, Shown, u8),
    #[error("the key in room {0} needs an id of its own, below {most}", most = KeyId::COUNT)]
    BadKeyId(Shown),
    #[error("key {0}, in room {1}, can never be picked up")]
    KeyLockedAway(u8, Shown),
    #[error("key {0}, in room {1}, is not needed for any tablet or special room")]
    KeyGuardsNothing(u8, Shown),
    #[error("key {0}, in room {1}, is more than {2} rooms from the near side of its doors")]
    KeyTooFar(u8, Shown, u32),

    #[error("room {0} is above level {HIGHEST_LEVEL}")]
    TooHigh(Shown),
    #[error("the dock's room, {0}, must be at level 0")]
    DockAloft(Shown),
    #[error("the exit from room {0} to {1} climbs more than one level")]
    TooSteep(Shown, Shown),
    #[error(
        "room {0} is part of a landmark, so all its hexes must be alike and open to each other, with no door, dock, set piece or challenge"
    )]
    BrokenLandmark(Shown),
    #[error("the {0} from {1} to {2} {3}")]
    BadPassage(PassageKind, Shown, Shown, &'static str),
    #[error("room {0} has two bells")]
    TwoBells(Shown),
    #[error("a passage leads around the lock of key {0}, to room {1}")]
    AroundLock(u8, Shown),
    #[error("a player in room {0} at {1} tide can be cut off from room {2}")]
    Trap(Shown, Tide, Shown),
    #[error("there are too many passages, keys and tides to prove that no player can be trapped")]
    TooTangled,

    #[error("room {0} has a set piece and a challenge, or its challenge's file is of another kind")]
    ChallengeMisfit(Shown),
    #[error("in room {0}: {1}. If it is your own, give its folder with --assets")]
    Unknown(Shown, UnknownName),
    #[error("room {0} is open on sides {1}, but its prefab `{2}`, as turned, is open on {3}")]
    PrefabMisfit(Shown, Sides, Name, Sides),
    #[error("room {0} has no set piece that fits its exits at that `special_rotation`")]
    SpecialMisfit(Shown),
    #[error("a {0} is placed in {1}, which is not a room")]
    NoSuchRoom(&'static str, Shown),
    #[error("a critter starts in the dock's room, {0}")]
    CritterAtDock(Shown),
    #[error("in room {0}, the spawn at {1} is where the player can't walk")]
    SpawnOffGround(Shown, bevy::math::Vec2),
    #[error("in room {0}, a breakable blocks a way or is out of reach")]
    WayBlocked(Shown),
    #[error("room {0} has more than {1} spawns or decorations")]
    Crowded(Shown, usize),
    #[error("a decoration of {0} is not on that room or beach")]
    DecorationAdrift(Shown),
}

impl Breach {
    /// The hexes that it names.
    pub fn hexes(&self) -> Vec<Hex> {
        match self {
            Self::Zone(..)
            | Self::Missing(..)
            | Self::AheadOfStages(..)
            | Self::TooManyRooms(..)
            | Self::NoDoor
            | Self::TooTangled => Vec::new(),
            Self::SharedHex(first)
            | Self::StrayBeach(first)
            | Self::DockLandlocked(first)
            | Self::PathStart(first)
            | Self::PathStrays(first)
            | Self::NoLastTablet(first)
            | Self::TwoTablets(first)
            | Self::BadKeyId(first)
            | Self::KeyLockedAway(_, first)
            | Self::KeyGuardsNothing(_, first)
            | Self::KeyTooFar(_, first, _)
            | Self::TooHigh(first)
            | Self::DockAloft(first)
            | Self::BrokenLandmark(first)
            | Self::TwoBells(first)
            | Self::AroundLock(_, first)
            | Self::ChallengeMisfit(first)
            | Self::Unknown(first, _)
            | Self::PrefabMisfit(first, _, _, _)
            | Self::SpecialMisfit(first)
            | Self::NoSuchRoom(_, first)
            | Self::CritterAtDock(first)
            | Self::SpawnOffGround(first, _)
            | Self::WayBlocked(first)
            | Self::Crowded(first, _)
            | Self::DecorationAdrift(first) => vec![first.0],
            Self::OneWayExit(first, second)
            | Self::Unreachable(first, second)
            | Self::BareCoast(first, second)
            | Self::DockAdrift(first, second)
            | Self::PathShort(first, second)
            | Self::DoorMisplaced(first, second)
            | Self::KeyMissing(first, second, _)
            | Self::TooSteep(first, second)
            | Self::BadPassage(_, first, second, _)
            | Self::Trap(first, _, second) => vec![first.0, second.0],
        }
    }
}
