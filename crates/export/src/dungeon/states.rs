//! The states that a referee tracks, each known by one letter. A state is the face that is the
//! floor or, in a temporal dungeon, the era.

use tumbletide_dungeon::{
    Design, Face,
    plan::{Era, Point},
    verify::Season,
};

/// The faces in the order in which they become the floor with the lever up, and then the two that
/// do so only with the lever down.
pub(super) const FACES: [Face; 6] = [
    Face::MinusY,
    Face::PlusX,
    Face::PlusY,
    Face::MinusX,
    Face::PlusZ,
    Face::MinusZ,
];

pub(super) fn states(design: &Design) -> Vec<Season> {
    if design.layout.temporal {
        Era::ALL.iter().copied().map(Season::Era).collect()
    } else if design.layout.has_mechanisms() {
        Face::ROUND.map(Season::Down).into()
    } else {
        FACES.map(Season::Down).into()
    }
}

/// A state of a tumbling dungeon has the letter of the face that is its floor.
pub(super) fn letter(state: Season) -> &'static str {
    match state {
        Season::Down(face) => face_letter(face),
        Season::Era(era) => ["I", "C", "A", "R"][era as usize],
    }
}

pub(super) fn face_letter(face: Face) -> &'static str {
    ["D", "U", "W", "E", "N", "S"][face as usize]
}

pub(super) fn basis(design: &Design) -> &'static str {
    if design.layout.temporal {
        "era"
    } else {
        "what is underfoot"
    }
}

pub(super) fn meaning(state: Season) -> String {
    match state {
        Season::Down(face) => face.title().to_owned(),
        Season::Era(Era::Aged) => format!("{}, when it is aged", Era::Aged.title()),
        Season::Era(era) => format!(
            "{}, when it is {}",
            era.title(),
            ["an infant", "a child", "an adult"][era as usize]
        ),
    }
}

/// Whether a face is the floor, the ceiling or a wall in a state.
pub(super) fn role(face: Face, state: Season) -> &'static str {
    match state {
        Season::Down(down) if down == face => "floor",
        Season::Down(down) if down == face.opposite() => "ceiling",
        _ => "wall",
    }
}

pub(super) fn rules(design: &Design) -> Vec<String> {
    let [first, second] = design.layout.quest().map(|kind| design.title_of(kind));
    let quest = if first == second {
        first.to_owned()
    } else {
        format!("{first} and the {second}")
    };
    if design.layout.temporal {
        return vec![format!(
            "Bring out the {quest}. The party arrives in A, and can leave only then. The portal's four stones lead to the four eras. A deed changes every later era."
        )];
    }
    let (rest, turn) = (design.inputs.rest_seconds.0, design.inputs.turn_seconds.0);
    let mut rules = vec![
        format!("Bring out the {quest}. The door leads outside only in D. Once the party is well inside, the dungeon turns every {rest} s, in {turn} s, after a rumble."),
        "With the lever up, the states run D, E, U, W. With it down they run D, S, U, N. A pull takes effect at the next D or U, and the first turn is always to E. Sand, water and loose things fall to the floor.".to_owned(),
    ];
    if design.layout.has_mechanisms() {
        rules = vec![
            format!("Bring out the {quest}. The door leads outside only in D. Whoever holds the winding key calls each turn, onward or back: the states run D, E, U, W."),
            "The key breaks any fall, and works each wheel and chock. Witches shut a sluice once the party leaves its rooms. A room's entry says how its mechanism works.".to_owned(),
        ];
    } else if design.is_machine() {
        let clock = if design.inputs.keep_clock {
            "the clock runs on"
        } else {
            "the clock stops"
        };
        rules.push(format!(
            "Once the party has the winding key, {clock}, and they call each turn, onward or back. The key breaks any fall, and works each wheel and catch. Witches shut a sluice that is left in the dark."
        ));
    }
    for wanderer in &design.layout.wanderers {
        let number = |stop: &Point| design.layout.rooms.iter().position(|room| room.at == *stop);
        let stops: Vec<_> = wanderer
            .route
            .iter()
            .filter_map(number)
            .map(|room| (room + 1).to_string())
            .collect();
        rules.push(format!(
            "A {} goes to and fro through {}. It {}. It stops for {} s, and travels for {} s.",
            wanderer.kind.title(),
            stops.join(", "),
            wanderer.kind.deed(),
            wanderer.stop_seconds.0,
            wanderer.leg_seconds.0
        ));
    }
    rules
}
