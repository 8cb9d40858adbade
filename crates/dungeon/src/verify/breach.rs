//! The ways in which a dungeon of prefabs or of mechanisms can be unfair, or beyond proof.

use bevy::math::Vec3;
use tumbletide_base::files::{Name, UnknownName};

use super::graph::MOST_STATES;
use crate::plan::{Era, PITCH_METRES, WandererKind};

/// The fewest turns, or changes in a temporal dungeon, that reaching the prize must need.
pub(super) const LEAST_DEEDS: usize = 3;
/// The most turns that a win may have in a row, with nothing done between them.
pub(super) const MOST_IDLE_TURNS: usize = 3;

#[derive(Debug, thiserror::Error)]
pub enum Breach {
    #[error(transparent)]
    UnknownPlan(#[from] UnknownName),
    #[error("`{0}` is used in a grid, so it needs a `prefab` table with a role for that place")]
    Undeclared(Name),
    #[error("`{0}` at {1} is turned in a way that its declarations don't cover")]
    Turned(Name, Vec3),
    #[error(
        "the room at {0} must be alone in its cells, and a prefab at a multiple of {PITCH_METRES} m"
    )]
    Misplaced(Vec3),
    #[error("the room at {0} has solid things in its own dressings, which no declaration covers")]
    Cluttered(Vec3),
    #[error("the link or hall at {0} must lie between two rooms that each have a way towards it")]
    Stray(Vec3),
    #[error(
        "the gate at {0} is next to a way that something moves across, so a walker could be shut between the two"
    )]
    Pocket(Vec3),
    #[error("a dungeon that has links can't have `halls` too")]
    Halls,
    #[error("the start must be at the `outside` of a room's prefab")]
    Start,
    #[error(
        "it has more than the limit of {most} changes, of {most} sights and tools, of 64 facts in a mechanism, or of {MOST_STATES} states",
        most = u16::BITS
    )]
    Vast,
    #[error("each room must lie where its mechanism has it, and all must be joined to the entry")]
    Loose,
    #[error("the door or gate at {0} has no hall that its declarations cover")]
    Unjoined(Vec3),
    #[error("the start must be in an entry that has the winding key, and can't be left without it")]
    Keyless,
    #[error("a hall leads round the puzzle of the {0}, so its proof does not hold")]
    Bypass(String),
    #[error("it can be won with no sand, water or rolling thing")]
    Still,
    #[error("it has 8 rooms or more, so a win must work two mechanisms")]
    OnePuzzle,
    #[error("its win has {0} turns in a row, and may have only {MOST_IDLE_TURNS}")]
    Idle(usize),
    #[error("the {0} is only a crossing, with nothing in its niche")]
    Crossing(String),
    #[error("the quest can't be finished at all")]
    Unwinnable,
    #[error("the quest can't be finished from the {0}")]
    Trap(String),
    #[error("the first turn leaves the entrance open")]
    OpenEntrance,
    #[error("the prize can be had with {0} {1}, and it must need {LEAST_DEEDS}")]
    TooEasy(usize, &'static str),
    #[error("it has no loop")]
    NoLoop,
    #[error("there is only one way to win")]
    OneWay,
    #[error("the {0} is the same whichever way is down")]
    Unchanging(String),
    #[error("the change `{0}` is seen in the {1} era, before it can be made")]
    Backward(Name, Era),
    #[error("the route of the {} must run through clear rooms and halls of a tumbling dungeon", .0.title())]
    Route(WandererKind),
    #[error("the {} stops too briefly for a walker to get through a hall", .0.title())]
    NoGap(WandererKind),
}
