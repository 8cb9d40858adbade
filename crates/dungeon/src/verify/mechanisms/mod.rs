//! Proves a dungeon of mechanisms fair, from what they declare.
//!
//! A mechanism changes only while the walker is in it, but for what falls with each turn. So each is
//! proved alone, to be passable both ways from any state, and the win is found one at a time.

mod index;
mod moves;
mod promises;
mod rules;
mod search;
#[cfg(test)]
mod tests;

use super::{Act, Breach, Proof, Step};
use crate::{Design, Face, RoomId};
use index::Index;
use search::Position;

/// How things stand for a player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub room: RoomId,
    pub down: Face,
    /// For each of the layout's mechanisms.
    pub facts: Vec<super::Facts>,
    pub has_key: bool,
    pub has_prize: bool,
}

pub(super) fn prove(design: &Design) -> Result<Proof, Vec<Breach>> {
    let index = Index::of(design).map_err(|breach| vec![breach])?;
    let closures = promises::closures(&index).map_err(|breach| vec![breach])?;
    let mut solution =
        search::win(&index, Position::start(&index)).ok_or_else(|| vec![Breach::Unwinnable])?;
    // A hall counts as a step only if something is done there.
    let mut acts = solution
        .iter()
        .skip(1)
        .map(|step| step.act != Act::Walk)
        .collect::<Vec<_>>()
        .into_iter();
    solution.retain(|step| {
        acts.next() == Some(true)
            || step.act != Act::Walk
            || step.room.0 < design.layout.rooms.len()
    });
    // It goes by the number of the room that it was entered from.
    let mut room = RoomId(0);
    for step in &mut solution {
        if step.room.0 < design.layout.rooms.len() {
            room = step.room;
        }
        step.room = room;
    }
    let needs = promises::needs(&index);
    let breaches = promises::broken(&index, &closures, &solution, &needs);
    if !breaches.is_empty() {
        return Err(breaches);
    }
    let [passages, sure] = [false, true].map(|it| promises::passages(&index, &closures, it));
    Ok(Proof {
        solution,
        worked: &passages - &sure,
        passages,
        needs,
        states: closures.iter().map(|it| it.states.len()).sum(),
        loops: (index.halls.len() + 1).saturating_sub(index.parts.len()),
    })
}

/// The steps of the shortest win from here, with those into halls. It is empty if there is none.
pub fn way_through(design: &Design, standing: &Standing) -> Vec<Step> {
    let index = Index::of(design).ok();
    index
        .and_then(|index| search::win(&index, Position::of(&index, standing)?))
        .unwrap_or_default()
}

/// How things stand when a player who has the key first comes to a room, with a face down.
pub fn way_to(design: &Design, room: RoomId, down: Face) -> Option<Step> {
    let index = Index::of(design).ok()?;
    search::visit(&index, room.0, down)
}
