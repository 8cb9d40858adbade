//! A step of a win in words, for hints and for the printed key.

use super::{Act, PuzzleStep};
use crate::{Dungeon, RoomId};

impl PuzzleStep {
    /// What is done, such as "pull the lever". A walk is no deed.
    pub fn deed(&self, dungeon: &Dungeon) -> Option<String> {
        Some(match self.errand.act {
            Act::Walk => return None,
            Act::Turn(down) => format!("turn {} down", down.title()),
            Act::Wait(_) => "wait".to_owned(),
            Act::Pull(_) => "pull the lever".to_owned(),
            Act::Work(control, _) => dungeon
                .machine
                .deed(control, self.before.1.is_thrown(control)),
            Act::Take(kind, _) => format!("take the {}", dungeon.title_of(kind)),
            Act::Leave => "leave by the door".to_owned(),
        })
    }
}

impl Dungeon {
    /// As in "the Sand Room". A hall has no title, so it is known by the rooms at its ends.
    pub fn place_title(&self, room: RoomId) -> String {
        let title = |room: RoomId| format!("the {}", self.rooms[room.0].title);
        let ends: Vec<_> = self
            .neighbours(room)
            .filter(|&it| !self.is_hall(it))
            .map(title)
            .collect();
        match &ends[..] {
            _ if !self.is_hall(room) => title(room),
            [one, other] => format!("the passage between {one} and {other}"),
            [one, ..] => format!("the passage off {one}"),
            [] => "the passage".to_owned(),
        }
    }
}
