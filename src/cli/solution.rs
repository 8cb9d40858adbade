//! What `dungeon --solution` prints.

use std::sync::Arc;

use serde::Serialize;
use tumbletide_dungeon::{
    Dungeon, Face, RoomId,
    machine::{Control, Moved},
    plan::{Effect, Era, Gain},
    reachability::{Act, Puzzle, PuzzleStep},
    verify::{self, Season},
};

use super::Failure;

#[derive(Serialize)]
pub(super) struct Solution {
    steps: Vec<Step>,
    /// The proof of a dungeon that turns on its clock does not know where things lie.
    #[serde(skip_serializing_if = "Option::is_none")]
    needs: Option<Vec<Moved>>,
}

#[derive(Serialize)]
struct Step {
    #[serde(rename = "do")]
    deed: String,
    room: RoomId,
    #[serde(skip_serializing_if = "Option::is_none")]
    down: Option<Face>,
    #[serde(skip_serializing_if = "Option::is_none")]
    era: Option<Era>,
}

impl Solution {
    pub fn of(dungeon: &Arc<Dungeon>) -> Result<Self, Failure> {
        let solution = if dungeon.is_machine && !dungeon.design.layout.has_mechanisms() {
            let puzzle = Puzzle::of(dungeon);
            let steps = puzzle
                .solution()
                .into_iter()
                .filter_map(|step| Step::of_machine(dungeon, &step));
            Self {
                steps: steps.collect(),
                needs: Some(puzzle.needs()),
            }
        } else if dungeon.design.layout.is_declared() {
            let proof = verify::prove(&dungeon.design).ok();
            let (steps, needs) = proof.map(|it| (it.solution, it.needs)).unwrap_or_default();
            Self {
                steps: steps.into_iter().map(Step::of_declared).collect(),
                needs: (!dungeon.is_tumbling_grid()).then_some(needs),
            }
        } else {
            return Err(
                "`--solution` needs a dungeon that has a winding key, or that was generated".into(),
            );
        };
        if solution.steps.is_empty() {
            return Err("this dungeon is not fair, and `check` says why".into());
        }
        Ok(solution)
    }
}

impl Step {
    /// A walk counts only if it leads into another room.
    fn of_machine(dungeon: &Dungeon, step: &PuzzleStep) -> Option<Self> {
        let ((here, _), (there, _)) = (step.before, step.after);
        let (deed, room, down) = match step.errand.act {
            Act::Walk if here == there || dungeon.is_hall(there) => return None,
            Act::Walk => ("go", there, None),
            Act::Turn(down) => ("turn", here, Some(down)),
            Act::Wait(down) => ("wait", here, Some(down)),
            Act::Pull(_) => ("lever", here, None),
            Act::Work(Control::Sluice(_), _) => ("sluice", here, None),
            Act::Work(Control::Catch(track), _) => {
                (dungeon.machine.catch(track).kind.name(), here, None)
            }
            Act::Take(..) => ("take", here, None),
            Act::Leave => ("leave", here, None),
        };
        Some(Self {
            deed: deed.to_owned(),
            room,
            down,
            era: None,
        })
    }

    fn of_declared(step: verify::Step) -> Self {
        let deed = match &step.act {
            verify::Act::Walk => "go",
            verify::Act::Ride(_) => "ride",
            verify::Act::Wait => "wait",
            verify::Act::Turn => "turn",
            verify::Act::Deed { kind, .. } => kind.as_str(),
            verify::Act::Pull(_) => "lever",
            verify::Act::Work(Effect::Travel(_)) => "travel",
            verify::Act::Work(Effect::Change(name)) => name.as_str(),
            verify::Act::Work(Effect::Undo(_)) => "undo",
            verify::Act::Gain(Gain::Seen(_)) => "look",
            verify::Act::Gain(Gain::Taken(_)) | verify::Act::Take => "take",
            verify::Act::Leave => "leave",
        };
        Self {
            deed: deed.to_owned(),
            room: step.room,
            down: match (&step.act, step.season) {
                (verify::Act::Wait | verify::Act::Turn, Season::Down(face)) => Some(face),
                _ => None,
            },
            era: match step.season {
                Season::Era(era) => Some(era),
                Season::Down(_) => None,
            },
        }
    }
}
