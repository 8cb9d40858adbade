//! The shortest win as a person would tell it, and the ways that are open in each `Season`.

use std::{collections::BTreeSet, fmt};

use tumbletide_base::files::Name;

use super::{
    graph::Graph,
    grid_index::GridIndex,
    moves::{Move, State},
};
use crate::{
    Face, Lever, RoomId, Stance,
    plan::{Effect, Era, Gain, WandererKind},
};

/// What decides which ways are open: the direction of gravity, or the era in a temporal dungeon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Season {
    Down(Face),
    Era(Era),
}

/// Something done, and how things stand after it.
#[derive(Clone, Debug)]
pub struct Step {
    pub act: Act,
    pub room: RoomId,
    pub stance: Stance,
    pub season: Season,
    /// For each of the layout's mechanisms.
    pub facts: Vec<Facts>,
    pub text: String,
}

/// The facts that hold of a mechanism.
pub type Facts = BTreeSet<Name>;

#[derive(Clone, Debug, PartialEq)]
pub enum Act {
    Walk,
    Ride(WandererKind),
    Wait,
    /// The player calls it.
    Turn,
    /// A mechanism's handle is worked.
    Deed {
        kind: Name,
        undoes: bool,
    },
    Pull(Lever),
    Work(Effect),
    /// Look at a sight, or take a tool.
    Gain(Gain),
    Take,
    Leave,
}

impl Season {
    pub(super) fn of(grid_index: &GridIndex, state: &State) -> Self {
        if grid_index.is_temporal() {
            Self::Era(state.era)
        } else {
            Self::Down(state.stance.down)
        }
    }
}

impl fmt::Display for Season {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Down(face) => write!(formatter, "down is {face}"),
            Self::Era(era) => write!(formatter, "the era is {era}"),
        }
    }
}

pub(super) fn steps(
    grid_index: &GridIndex,
    graph: &Graph,
    path: &[(usize, Move, usize)],
) -> Vec<Step> {
    let design = grid_index.design;
    let step = |&(_, made, to): &(usize, Move, usize)| {
        let state = &graph.states[to];
        let room = &grid_index.rooms[state.room];
        let (title, season) = (
            design.room_title(RoomId(state.room)),
            Season::of(grid_index, state),
        );
        let (act, text) = match made {
            Move::Step => return None,
            Move::Cross(_) => (Act::Walk, format!("Go to the {title}")),
            Move::Ride(index) => {
                let kind = design.layout.wanderers[index].kind;
                (
                    Act::Ride(kind),
                    format!("Ride the {} to the {title}", kind.title()),
                )
            }
            Move::Wait if state.mouth.is_some() => {
                (Act::Wait, format!("Hold on in the hall until {season}"))
            }
            Move::Wait => (Act::Wait, format!("Wait until {season}")),
            Move::Pull => (
                Act::Pull(state.lever),
                format!("Pull the lever {}", state.lever.name()),
            ),
            Move::Work(index) => {
                let (_, handle) = room.handles().nth(index)?;
                (
                    Act::Work(handle.does.clone()),
                    tumbletide_tables::capitalised(&handle.deed),
                )
            }
            Move::Gain(index) => {
                let gain = grid_index.gains[index];
                let text = match gain {
                    Gain::Seen(_) => "Look at what bars the way".to_owned(),
                    &Gain::Taken(kind) => format!("Take the {}", design.title_of(kind)),
                };
                (Act::Gain(gain.clone()), text)
            }
            Move::Take => (
                Act::Take,
                format!("Take the {}", design.title_of(design.layout.quest?)),
            ),
            Move::Leave => (Act::Leave, "Leave by the entrance".to_owned()),
        };
        Some(Step {
            act,
            room: RoomId(state.room),
            stance: state.stance,
            season,
            facts: Vec::new(),
            text,
        })
    };
    path.iter().filter_map(step).collect()
}

/// The walks from one room's floor to the next room's that need no wait on the way.
pub(super) fn passages(grid_index: &GridIndex, graph: &Graph) -> BTreeSet<(Season, [RoomId; 2])> {
    let after = |state: usize, is_crossing: bool| {
        let is_meant = move |made| {
            if is_crossing {
                matches!(made, Move::Cross(_))
            } else {
                made == Move::Step
            }
        };
        (graph.moves_from(state).iter()).filter_map(move |&(made, to)| is_meant(made).then_some(to))
    };
    let mut passages = BTreeSet::new();
    for (index, state) in graph.states[..graph.reached].iter().enumerate() {
        if state.mouth.is_none() && !state.has_prize {
            let beyond = after(index, false).flat_map(|mouth| after(mouth, true));
            for floor in beyond.flat_map(|mouth| after(mouth, false)) {
                passages.insert((
                    Season::of(grid_index, state),
                    [state.room, graph.states[floor].room].map(RoomId),
                ));
            }
        }
    }
    passages
}
