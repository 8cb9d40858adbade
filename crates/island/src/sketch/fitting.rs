//! Lays a sketch over an island, and proves the result.
//!
//! Pins can tie far parts of an island together, so no one pass can be sure to meet them. Each
//! attempt keeps all that it can of the old island. If it fails, the hexes around its conflict are
//! shaken, and the next attempt draws those afresh. The number of attempts is bounded.

use bevy::platform::collections::HashMap;
use hexx::Hex;

use super::{Conflict, Pin, Sketch, luck::Luck};
use crate::{Dock, Generator, Island, Recipe, Room, Stage, pipeline::go_on, verify::verify};

/// A refusal takes no longer than laying this many rooms, whatever the island's size.
const ROOMS_OF_EFFORT: usize = 100_000;
const ATTEMPTS: std::ops::RangeInclusive<usize> = 8..=2000;
/// A conflict that this many shakes in a row leave as it is lies in the pins themselves.
const MOST_REPEATS: u32 = 400;

pub(super) struct Attempt<'a> {
    pub sketch: &'a Sketch,
    pub pins_on: HashMap<Hex, Vec<&'a Pin>>,
    /// The old island, with its rooms row by row.
    pub base: &'a Island,
    /// The same with nothing placed, and with the sketch among its inputs.
    pub emptied: Island,
    /// The exact count of rooms, if one is asked for.
    pub rooms: Option<usize>,
    pub luck: Luck,
}

impl Island {
    /// The island that meets a sketch and is otherwise as like this one as it can be. This one must
    /// be sound.
    #[doc(hidden)]
    pub fn sketched(&self, sketch: &Sketch, generator: &mut Generator) -> Result<Self, Conflict> {
        if self.inputs.sketch == *sketch {
            return fit(self, sketch, generator);
        }
        sketch.check(&self.inputs, &self.content)?;
        // The outline comes first, so that each other pin is an edit of one and the same island.
        let (outline, mut base) = (sketch.outline(), self.clone());
        if outline == self.inputs.sketch.outline() {
            return fit(self, sketch, generator);
        }
        if sketch.has(&Pin::Blank) {
            base = base.cut_after(Stage::Difficulty);
        }
        let outlined = fit(&base, &outline, generator).unwrap_or(base);
        fit(&outlined, sketch, generator)
    }
}

fn fit(base: &Island, sketch: &Sketch, generator: &mut Generator) -> Result<Island, Conflict> {
    let mut base = base.clone();
    base.rooms.sort_by_key(|room| (room.hex.y, room.hex.x));
    base.inputs.sketch = sketch.clone();
    if base.until.is_none() && judge(&base).is_ok() {
        return Ok(base);
    }
    let mut pins_on: HashMap<Hex, Vec<&Pin>> = HashMap::new();
    for pin in sketch.pins() {
        pin.hexes()
            .for_each(|hex| pins_on.entry(hex).or_default().push(pin));
    }
    let mut attempt = Attempt {
        sketch,
        base: &base,
        emptied: base.clone().cut_after(Stage::Difficulty),
        rooms: base.inputs.rooms.map(|rooms| rooms as usize),
        luck: Luck::new(base.inputs.rerolls.seed_of(Stage::Regions, base.seed)),
        pins_on,
    };
    let (mut first_conflict, mut last, mut repeats) = (None, None, 0);
    for _ in 0..attempt.most_attempts() {
        let conflict = match attempt.run(generator) {
            Ok(island) => return Ok(island),
            Err(conflict) => conflict,
        };
        // A conflict with no place is first left to other draws of the stage `doors`.
        let is_everywhere =
            conflict.hexes.is_empty() && attempt.luck.round as usize >= *ATTEMPTS.start();
        let path = base.critical_path.iter().filter(|_| is_everywhere);
        attempt
            .luck
            .shake(conflict.hexes.iter().chain(path).copied());
        repeats = (repeats + 1) * u32::from(last.as_ref() == Some(&conflict));
        first_conflict.get_or_insert_with(|| conflict.clone());
        last = Some(conflict);
        if repeats == MOST_REPEATS {
            break;
        }
    }
    Err(first_conflict.expect("there is at least one attempt"))
}

/// Whether an island keeps every promise, and has all that its sketch asks for.
fn judge(island: &Island) -> Result<(), Conflict> {
    if let Some(pin) = island
        .inputs
        .sketch
        .pins()
        .find(|pin| !pin.holds_on(island))
    {
        return Err(Conflict::at(
            pin.hexes(),
            format!("no island was found that has {}", pin.title()),
        ));
    }
    verify(island)
        .first()
        .map_or(Ok(()), |breach| Err(breach.into()))
}

impl Attempt<'_> {
    /// The old room on a hex, unless that has been shaken.
    pub fn kept(&self, hex: Hex) -> Option<&Room> {
        self.base.room_at(hex).filter(|_| !self.luck.is_shaken(hex))
    }

    pub fn old_dock(&self) -> Option<Dock> {
        (self.base.dock).filter(|it| !self.luck.is_shaken(it.room) && !self.luck.is_restless())
    }

    /// The order in which docks are tried, once the old one has been given up.
    pub fn rank_of(&self, dock: Dock) -> u32 {
        self.luck.draw_for_dock([dock.room, dock.hex])
    }

    fn most_attempts(&self) -> usize {
        let hexes = self.pins_on.keys().copied().chain([Hex::ZERO]);
        let [low, high] =
            [Hex::min, Hex::max].map(|pick| hexes.clone().reduce(pick).unwrap_or_default());
        // Searching the sea between far pins costs about a room's work for every four hexes.
        let span = ((high - low).x * (high - low).y / 4) as usize;
        let rooms = span.max(self.base.rooms.len()).max(self.rooms.unwrap_or(1));
        (ROOMS_OF_EFFORT / rooms).clamp(*ATTEMPTS.start(), *ATTEMPTS.end())
    }

    fn run(&self, generator: &mut Generator) -> Result<Island, Conflict> {
        let mut island = self.go_on(generator, self.lay_rooms()?, Stage::CriticalPath);
        self.lay_locks(&mut island)?;
        let routed = self.with_old_routes(island.clone()).unwrap_or_else(|| {
            for room in island
                .rooms
                .iter_mut()
                .filter(|it| !self.sketch.furnishes(it.hex))
            {
                room.challenge = None;
            }
            island.passages = self.sketch.passages().collect();
            self.go_on(generator, island, Stage::Doors)
        });
        let mut island = self.go_on(generator, routed, Stage::Decoration);
        self.keep_spawns_and_plants(&mut island);
        self.place_pinned_spawns(&mut island)?;
        island.notes.clone_from(&self.base.notes);
        judge(&island).map(|()| island)
    }

    /// Runs the usual stages. Each attempt after the first gives them other draws.
    fn go_on(&self, generator: &mut Generator, island: Island, last: Stage) -> Island {
        let (recipe, seed) = (Recipe::of(&island), island.seed);
        let drawn = seed.after(u64::from(self.luck.round) << 32);
        Island {
            seed,
            ..go_on(generator, &recipe, drawn, Some(island), Some(last))
        }
    }
}
