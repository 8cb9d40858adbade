//! Turns the pinned prefabs. One that is drawn for certain exits decides all six walls of its room,
//! so each must agree with its neighbours, as in a puzzle of pipes.

use bevy::platform::collections::{HashMap, HashSet};
use hexx::Hex;
use tumbletide_base::files::Name;

use super::{
    Conflict, Pin,
    demands::{Demands, berth},
    fitting::Attempt,
};
use crate::{
    Dock,
    hexes::{Rotation, Sides},
};

/// One attempt stops guessing once it has looked at this many rooms.
const MOST_WORK: usize = 20_000;

/// A pinned prefab, with the sides that it is drawn open on.
struct Drawn<'a> {
    hex: Hex,
    name: &'a Name,
    open: Sides,
}

/// For each pinned prefab, the sets of exits that it may still have, the best first.
type Choices = Vec<Vec<Sides>>;

struct Puzzle<'a> {
    drawn: &'a [Drawn<'a>],
    places: HashMap<Hex, usize>,
    demands: Demands,
    rooms: Option<usize>,
    work: &'a mut usize,
}

impl Attempt<'_> {
    pub fn turn_prefabs(&self, demands: Demands) -> Result<Demands, Conflict> {
        let drawn = self.sketch.pins().filter_map(|pin| match pin {
            Pin::Prefab(hex, name) => {
                let open = self.base.content.prefab(name).ok()?.open?;
                Some(Drawn {
                    hex: *hex,
                    name,
                    open,
                })
            }
            _ => None,
        });
        let (drawn, mut work, mut stuck) = (drawn.collect::<Vec<_>>(), 0, None);
        for dock in self.docks(&drawn, &demands) {
            let mut demands = demands.clone();
            if let Some(dock) = dock {
                demands.moor(dock);
            }
            let choices = drawn.iter().map(|it| self.choices(it, &demands)).collect();
            let places = drawn.iter().map(|it| it.hex).zip(0..).collect();
            let mut puzzle = Puzzle {
                drawn: &drawn,
                places,
                demands,
                rooms: self.rooms,
                work: &mut work,
            };
            match puzzle.solve(choices, (0..drawn.len()).collect()) {
                Ok(exits) => {
                    for (room, exits) in drawn.iter().zip(exits) {
                        puzzle.demands.set_exits(room.hex, exits[0]);
                    }
                    return Ok(puzzle.demands);
                }
                Err(place) => _ = stuck.get_or_insert(place),
            }
            if work > MOST_WORK {
                break;
            }
        }
        let at_dock = || {
            drawn
                .iter()
                .position(|it| Some(it.hex) == self.sketch.dock())
        };
        let Drawn { hex, name, open } = drawn[stuck.or_else(at_dock).unwrap_or(0)];
        let reason = format!(
            "the prefab `{name}` opens {open}, and can't be turned to fit the walls and the sea around it"
        );
        Err(Conflict::at([hex], reason))
    }

    /// A pier counts as an open side, so these are tried in turn: the docks that a pinned prefab
    /// could have, and `None` for a dock elsewhere.
    fn docks(&self, drawn: &[Drawn], demands: &Demands) -> Vec<Option<Dock>> {
        if demands.dock.is_some() {
            return vec![demands.dock];
        }
        let pinned = self.sketch.dock();
        let rooms = drawn.iter().map(|it| it.hex);
        let moored = rooms
            .clone()
            .filter(|&room| pinned.is_none_or(|it| it == room) && self.may_moor_at(room));
        let all = moored.flat_map(|room| room.all_neighbors().map(|hex| Dock { hex, room }));
        let mut docks: Vec<_> = all
            .filter(|&it| berth(it).all(|hex| !demands.is_land(hex)))
            .map(Some)
            .collect();
        docks.extend(
            rooms
                .into_iter()
                .all(|hex| Some(hex) != pinned)
                .then_some(None),
        );
        let old = self.old_dock();
        docks.sort_by_cached_key(|dock| {
            // The one `None` stands for the whole rest of the coast, so it is first half of the time.
            let is_first = self.luck.draw_for_dock([Hex::ZERO; 2]).is_multiple_of(2);
            let draw = dock.map_or(if is_first { 0 } else { u32::MAX }, |it| self.rank_of(it));
            (
                old.is_none_or(|old| dock.is_none_or(|it| it.room != old.room)),
                *dock != old && dock.is_some() && !self.luck.is_restless(),
                draw,
            )
        });
        docks
    }

    fn choices(&self, &Drawn { hex, open, .. }: &Drawn, demands: &Demands) -> Vec<Sides> {
        let pier: Sides = (demands
            .dock
            .filter(|it| it.room == hex)
            .and_then(Dock::side))
        .into_iter()
        .collect();
        let is_allowed = |exits: &Sides| {
            Sides::ALL.iter().all(|side| {
                let (next, is_exit) = (hex + side.step(), exits.contains(side));
                if is_exit {
                    demands.may_open([hex, next]) && !demands.is_sea(next)
                } else {
                    demands.is_open([hex, next]) != Some(true)
                }
            })
        };
        let turned = Rotation::all()
            .map(|turn| open.turned(turn))
            .filter(|&it| pier.without(it).is_empty());
        let mut choices: Vec<_> = turned
            .map(|it| it.without(pier))
            .filter(is_allowed)
            .collect();
        choices.sort_by_cached_key(|&exits| {
            let is_new = |next: &Hex| !demands.is_land(*next) && self.base.room_at(*next).is_none();
            let changes = self.kept(hex).map(|old| {
                let added = exits
                    .iter()
                    .map(|side| hex + side.step())
                    .filter(is_new)
                    .count();
                (
                    added,
                    old.exits
                        .without(exits)
                        .union(exits.without(old.exits))
                        .count(),
                )
            });
            (
                changes,
                self.luck
                    .draw("turn", &[hex, Hex::splat(exits.index() as i32)], u32::MAX),
            )
        });
        choices.dedup();
        choices
    }
}

impl Puzzle<'_> {
    /// Leaves each prefab one choice, or gives the place of one that has none. The rooms in `changed`
    /// have yet to narrow their neighbours.
    fn solve(&mut self, mut choices: Choices, changed: Vec<usize>) -> Result<Choices, usize> {
        *self.work += choices.len();
        let first = changed.first().copied().unwrap_or(0);
        self.narrow(&mut choices, changed)?;
        if self.is_closed_off(&choices, first) || self.needs_too_much_land(&choices) {
            return Err(first);
        }
        let undecided = (0..choices.len()).filter(|&place| choices[place].len() > 1);
        let Some(place) = undecided.min_by_key(|&place| choices[place].len()) else {
            return Ok(choices);
        };
        for &exits in &choices[place] {
            let mut guessed = choices.clone();
            guessed[place] = vec![exits];
            match self.solve(guessed, vec![place]) {
                Err(_) if *self.work <= MOST_WORK => {}
                outcome => return outcome,
            }
        }
        Err(place)
    }

    fn narrow(&self, choices: &mut Choices, mut changed: Vec<usize>) -> Result<(), usize> {
        while let Some(place) = changed.pop() {
            if choices[place].is_empty() {
                return Err(place);
            }
            for side in Sides::ALL.iter() {
                let Some(&next) = self.places.get(&(self.drawn[place].hex + side.step())) else {
                    continue;
                };
                let is_exit = choices[place][0].contains(side);
                if choices[place].iter().all(|it| it.contains(side) == is_exit) {
                    let before = choices[next].len();
                    choices[next].retain(|it| it.contains(side.opposite()) == is_exit);
                    changed.extend((choices[next].len() < before).then_some(next));
                }
            }
        }
        Ok(())
    }

    /// The hexes that a room's exits lead to, once it has one choice left.
    fn beyond(&self, choices: &Choices, place: usize) -> Option<impl Iterator<Item = Hex> + use<>> {
        let (hex, own) = (self.drawn[place].hex, &choices[place]);
        (own.len() == 1).then_some(own[0].iter().map(move |side| hex + side.step()))
    }

    /// Whether a room's exits lead only to other decided rooms, and those are not all the land.
    fn is_closed_off(&self, choices: &Choices, start: usize) -> bool {
        let mut open = Vec::from_iter(self.drawn.get(start).map(|it| it.hex));
        let mut seen: HashSet<Hex> = open.iter().copied().collect();
        while let Some(hex) = open.pop() {
            let Some(beyond) = self
                .places
                .get(&hex)
                .and_then(|&it| self.beyond(choices, it))
            else {
                return false;
            };
            open.extend(beyond.filter(|&next| seen.insert(next)));
        }
        !seen.is_empty() && seen.len() < self.demands.land().len().max(self.rooms.unwrap_or(0))
    }

    fn needs_too_much_land(&self, choices: &Choices) -> bool {
        let beyond = (0..choices.len())
            .filter_map(|place| self.beyond(choices, place))
            .flatten();
        let added: HashSet<Hex> = beyond.filter(|&hex| !self.demands.is_land(hex)).collect();
        self.rooms
            .is_some_and(|rooms| self.demands.land().len() + added.len() > rooms)
    }
}
