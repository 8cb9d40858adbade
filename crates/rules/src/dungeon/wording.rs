//! What the player is told of a gate or a handle, and what a hint says.

use tumbletide_dungeon::{
    Dungeon, Face,
    machine::{Control, Gate, Need, Refusal},
    plan::{Effect, Gain},
    reachability::{Act, PuzzleStep},
    verify,
};
use tumbletide_tables::capitalised;

use super::Works;

const LEAVING: &str = "Go back to the door that you came in by.";

/// Why a gate is shut. Until the first turn, nothing says that a wall can be a floor.
pub fn of_gate(dungeon: &Dungeon, works: &Works, index: usize) -> String {
    let (gate, state) = (&dungeon.machine.gates[index], works.state);
    let is_unmet = !state.meets_need(&dungeon.machine, index, works.sunk());
    let need = match gate.need {
        // The turn that the gate asks for may bring the weight back.
        Need::Drained(plate) if !dungeon.machine.plates[plate].is_gate && !gate.text.is_empty() => {
            Some(gate.text.clone())
        }
        _ if !is_unmet => None,
        _ if !gate.text.is_empty() => Some(gate.text.clone()),
        Need::Hand { .. } => Some("A sluice. A brass wheel opens it.".to_owned()),
        _ => Some("Something holds it shut.".to_owned()),
    };
    let floors = (!gate.floors.is_empty() && (is_unmet || !gate.floors.contains(&state.down)))
        .then(|| {
            if state.has_turned {
                opens_when(&gate.floors)
            } else {
                "It is shut fast.".to_owned()
            }
        });
    let lines: Vec<_> = need.into_iter().chain(floors).collect();
    if lines.is_empty() {
        "It stays shut until the turn is over.".to_owned()
    } else {
        lines.join(" ")
    }
}

/// Why a shutter is shut.
pub fn of_shutter(dungeon: &Dungeon, index: usize) -> String {
    let mut matter = dungeon.matter_in(dungeon.shutters[index].room);
    let (held, floors) = (matter.next(), &dungeon.shutter_floors()[index]);
    match held {
        Some(held) if floors.is_empty() => format!("It holds back the {held}."),
        Some(held) => format!("It holds back the {held}. {}", opens_when(floors)),
        None => "It opens again once a turn is over.".to_owned(),
    }
}

fn opens_when(floors: &[Face]) -> String {
    let titles: Vec<_> = floors.iter().map(|face| face.title()).collect();
    let list = match titles.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => titles.concat(),
    };
    format!("It opens when {list} is down.")
}

/// What a press would do to a handle, or else why it would do nothing.
pub fn of_control(dungeon: &Dungeon, works: &Works, control: Control) -> Result<String, String> {
    match (works.state.worked(&dungeon.machine, control), control) {
        (Ok(_), _) => Ok(capitalised(
            &dungeon
                .machine
                .deed(control, works.state.is_thrown(control)),
        )),
        (Err(Refusal::NoKey), _) => {
            Err("It has a square socket, for a key of some kind.".to_owned())
        }
        (Err(Refusal::NotOut), Control::Catch(track)) => {
            Err(dungeon.machine.catch(track).text.clone())
        }
        (Err(_), _) => Err("It has locked home, and its work is done.".to_owned()),
    }
}

/// What is told once a handle has been worked.
pub fn of_worked(dungeon: &Dungeon, works: &Works, control: Control) -> String {
    match (control, works.state.is_thrown(control)) {
        (Control::Sluice(gate), true) => {
            let gate = &dungeon.machine.gates[gate];
            let (title, face) = (capitalised(&gate.title), pouring_down(gate, works));
            format!("{title} is open. It pours when {} is down.", face.title())
        }
        (Control::Sluice(gate), false) => {
            capitalised(&format!("{} is shut.", dungeon.machine.gates[gate].title))
        }
        (Control::Catch(track), true) => capitalised(&format!(
            "{} will stay there, however the house turns.",
            dungeon.machine.catch(track).title
        )),
        (Control::Catch(track), false) => {
            capitalised(&format!("{} is free.", dungeon.machine.catch(track).title))
        }
    }
}

fn pouring_down(sluice: &Gate, works: &Works) -> Face {
    if works.state.lies.contains(&Some(sluice.rooms[1])) {
        sluice.face.opposite()
    } else {
        sluice.face
    }
}

/// The next thing to do that is more than a walk, from the steps of a win.
pub fn advice(dungeon: &Dungeon, steps: impl Iterator<Item = PuzzleStep>) -> Option<String> {
    let mut steps = steps.enumerate();
    let (walks, step, deed) = steps.find_map(|(walks, it)| Some((walks, it, it.deed(dungeon)?)))?;
    let deed = match step.errand.act {
        Act::Leave => return Some(LEAVING.to_owned()),
        // The first turn is a secret.
        Act::Wait(_) => "look about for a while",
        _ => &deed,
    };
    Some(if walks == 0 {
        format!("Here, {deed}.")
    } else {
        format!("Go to {}, and {deed}.", dungeon.place_title(step.before.0))
    })
}

/// The same for a temporal dungeon. It names the next thing that is more than a walk or a journey.
pub fn advice_in_time(dungeon: &Dungeon, steps: &[verify::Step]) -> Option<String> {
    use verify::{Act, Season};
    let is_errand =
        |step: &&verify::Step| !matches!(step.act, Act::Walk | Act::Work(Effect::Travel(_)));
    let step = steps.iter().find(is_errand)?;
    let Season::Era(era) = step.season else {
        return None;
    };
    let plan = &dungeon.design.layout.rooms[step.room.0].plan;
    let room = &dungeon.design.plan(plan).ok()?.title;
    Some(match step.act {
        Act::Leave => "Go back to your own day, and out by the door.".to_owned(),
        Act::Gain(Gain::Seen(_)) => format!(
            "See what bars the way on from the {room}, in {}.",
            era.title()
        ),
        _ => format!("{}. That is in the {room}, in {}.", step.text, era.title()),
    })
}

/// The same for a dungeon of mechanisms, from the steps that they declare.
pub fn advice_among_mechanisms(dungeon: &Dungeon, steps: &[verify::Step]) -> Option<String> {
    let walks = steps
        .iter()
        .position(|step| step.act != verify::Act::Walk)?;
    let step = &steps[walks];
    Some(match step.act {
        verify::Act::Leave => LEAVING.to_owned(),
        _ if walks == 0 => format!("{}, here.", step.text),
        _ => format!("{}, in {}.", step.text, dungeon.place_title(step.room)),
    })
}
