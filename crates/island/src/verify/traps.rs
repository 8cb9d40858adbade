//! Promise 9, that no player can be trapped, and promise 4 with every passage.
//!
//! The rooms that plain exits join form one area, in which a player moves freely. The proof goes
//! through every state: an area, the keys held, the tide, and the tide-turning tablets taken.
//!
//! At first, which shortcuts stand open is left out of a state, and the proof assumes the worse each
//! time. A player may have come back through any shortcut whose first room their keys let them
//! reach. But to go on, they may count on none being open. Only if that fails does a second proof,
//! which has far more states, keep track of them.

use std::collections::{BTreeSet, HashMap, HashSet};

use hexx::Hex;
use pathfinding::directed::bfs::bfs_reach;

use super::{Audit, Breach};
use crate::{KeyId, PassageKind, Tide, hexes::Shown, record::Dock};

/// The most moves between states, times the goals to be reached, that are tried.
const MOST_WORK: usize = 20_000_000;
/// A state has a bit for each tablet that turns the tide.
const MOST_TURNING_TABLETS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    area: usize,
    /// A bit for each key's id.
    keys: u16,
    tide: Tide,
    taken: u16,
    /// A bit for each shortcut that is kept track of.
    opened: u16,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    to: usize,
    key: u16,
    tide: Option<Tide>,
    trust: Trust,
    /// The bit of the shortcut that it opens, and of the one that it goes back through.
    opens: u16,
    needs: u16,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trust {
    Sure,
    /// A player may pass it, but must never need to.
    Secret,
    /// A shortcut, backwards.
    IfOpened,
}

#[derive(Default)]
struct Area {
    /// One of its rooms, for messages.
    room: Hex,
    links: BTreeSet<Link>,
    keys: u16,
    has_bell: bool,
    turning_tablets: u16,
}

/// Every state that a player can get into. For each, the states from which a sure move leads to it.
struct States {
    all: Vec<State>,
    before: Vec<Vec<usize>>,
}

impl Audit<'_> {
    /// The locks must be sound.
    pub(super) fn check_traps(&mut self, dock: Dock) {
        if self.island.passages.is_empty() {
            return;
        }
        let traps = match self.traps(dock, 0) {
            Some(traps) if !traps.is_empty() => self.traps(dock, u16::BITS).or(Some(traps)),
            quick => quick,
        };
        self.breaches
            .extend(traps.unwrap_or(vec![Breach::TooTangled]));
    }

    /// Gives `None` if the proof would be too long.
    fn traps(&self, dock: Dock, tracked_shortcuts: u32) -> Option<Vec<Breach>> {
        let island = self.island;
        if island.tablets.iter().filter(|it| it.turns_tide).count() > MOST_TURNING_TABLETS {
            return None;
        }
        let (areas, area_of) = self.areas(tracked_shortcuts);
        let first = State {
            area: area_of[&dock.room],
            keys: 0,
            tide: island.tide,
            taken: 0,
            opened: 0,
        };
        let mut goals = vec![(dock.room, first.area, 0)];
        let mut turning_bits = (0..).map(|index| 1 << index);
        for tablet in &island.tablets {
            let bit = if tablet.turns_tide {
                turning_bits.next()
            } else {
                None
            };
            goals.push((tablet.room, area_of[&tablet.room], bit.unwrap_or(0)));
        }
        let mut seen = HashSet::new();
        goals.retain(|&(_, area, bit)| seen.insert((area, bit)));
        let states = States::explore(&areas, first, MOST_WORK / goals.len())?;

        let reached: HashSet<_> = states.all.iter().map(|state| state.area).collect();
        let lost = (0..areas.len()).find(|area| !reached.contains(area));
        let lost = lost.map(|area| Breach::Unreachable(Shown(areas[area].room), Shown(dock.room)));
        let mut breaches = Vec::from_iter(lost);
        for (goal, area, bit) in goals {
            let trap = states.cut_off_from(|state| state.area == area || state.taken & bit != 0);
            let trap =
                trap.map(|it| Breach::Trap(Shown(areas[it.area].room), it.tide, Shown(goal)));
            breaches.extend(trap);
        }
        let exits = self.areas_by_exits(&area_of, areas.len());
        for key in &island.keys {
            let by_exits = reach(&exits, first.area, &areas, key.id);
            let around = (states.all.iter())
                .find(|state| state.keys & bit_of(key.id) == 0 && !by_exits.contains(&state.area));
            let around = around.map(|it| Breach::AroundLock(key.id.0, Shown(areas[it.area].room)));
            breaches.extend(around);
        }
        Some(breaches)
    }

    /// The areas, and each room's index among them.
    fn areas(&self, tracked_shortcuts: u32) -> (Vec<Area>, HashMap<Hex, usize>) {
        let island = self.island;
        let both_ways = |[a, b]: [Hex; 2]| [[a, b], [b, a]];
        let doors: HashMap<_, _> = (island.doors.iter())
            .flat_map(|door| both_ways(door.between).map(|ends| (ends, bit_of(door.key))))
            .collect();
        let passages: HashSet<_> = (island
            .passages
            .iter()
            .flat_map(|it| both_ways([it.from, it.to])))
        .collect();
        let is_plain = |ends: [Hex; 2]| !doors.contains_key(&ends) && !passages.contains(&ends);

        let (mut areas, mut area_of) = (Vec::<Area>::new(), HashMap::new());
        for room in island.rooms.iter().map(|room| room.hex) {
            if !area_of.contains_key(&room) {
                let onward = |&hex: &Hex| {
                    self.neighbours(hex)
                        .filter(move |&next| is_plain([hex, next]))
                };
                area_of.extend(bfs_reach(room, onward).map(|hex| (hex, areas.len())));
                areas.push(Area {
                    room,
                    ..Area::default()
                });
            }
        }
        let mut join = |[from, to]: [Hex; 2], tide, trust, [opens, needs]: [u16; 2]| {
            let key = doors.get(&[from, to]).copied().unwrap_or(0);
            let (from, to) = (area_of[&from], area_of[&to]);
            (areas[from].links).extend((from != to).then_some(Link {
                to,
                key,
                tide,
                trust,
                opens,
                needs,
            }));
        };
        for &ends in doors.keys().filter(|&ends| !passages.contains(ends)) {
            join(ends, None, Trust::Sure, [0; 2]);
        }
        let mut bits = (0..tracked_shortcuts).map(|index| 1 << index);
        for passage in &island.passages {
            let joins_areas = area_of[&passage.from] != area_of[&passage.to];
            let is_shortcut = joins_areas && passage.kind == PassageKind::Shortcut;
            let bit = is_shortcut.then(|| bits.next()).flatten().unwrap_or(0);
            let (there, back) = match passage.kind {
                PassageKind::Ledge => (Trust::Sure, None),
                PassageKind::Shortcut if bit != 0 => (Trust::Sure, Some(Trust::Sure)),
                PassageKind::Shortcut => (Trust::Sure, Some(Trust::IfOpened)),
                PassageKind::Secret => (Trust::Secret, Some(Trust::Secret)),
                PassageKind::Causeway | PassageKind::Pontoon => (Trust::Sure, Some(Trust::Sure)),
            };
            join(
                [passage.from, passage.to],
                passage.kind.tide(),
                there,
                [bit, 0],
            );
            if let Some(back) = back {
                join(
                    [passage.to, passage.from],
                    passage.kind.tide(),
                    back,
                    [0, bit],
                );
            }
        }
        for key in &island.keys {
            areas[area_of[&key.room]].keys |= bit_of(key.id);
        }
        for bell in &island.bells {
            areas[area_of[&bell.room]].has_bell = true;
        }
        for (index, tablet) in island.tablets.iter().filter(|it| it.turns_tide).enumerate() {
            areas[area_of[&tablet.room]].turning_tablets |= 1 << index;
        }
        (areas, area_of)
    }

    /// For each area, the areas that its exits lead to, each with the key that is needed.
    fn areas_by_exits(
        &self,
        area_of: &HashMap<Hex, usize>,
        count: usize,
    ) -> Vec<Vec<(usize, u16)>> {
        let island = self.island;
        let doors = island
            .doors
            .iter()
            .map(|door| (door.between, bit_of(door.key)));
        let locked: HashSet<_> = (doors.clone().flat_map(|([a, b], _)| [[a, b], [b, a]])).collect();
        let tidal = (island.passages.iter().map(|it| [it.from, it.to])).filter(|ends| {
            !locked.contains(ends) && self.neighbours(ends[0]).any(|it| it == ends[1])
        });
        let mut exits = vec![Vec::new(); count];
        for (ends, key) in doors.chain(tidal.map(|ends| (ends, 0))) {
            let [near, far] = ends.map(|hex| area_of[&hex]);
            exits[near].push((far, key));
            exits[far].push((near, key));
        }
        exits
    }
}

/// The areas that exits lead to, for a player who picks up every key but one.
fn reach(
    exits: &[Vec<(usize, u16)>],
    start: usize,
    areas: &[Area],
    ignored: KeyId,
) -> HashSet<usize> {
    let mut held = 0;
    loop {
        let onward = |&area: &usize| {
            let open = exits[area].iter().filter(move |(_, key)| key & !held == 0);
            open.map(|&(next, _)| next)
        };
        let reached: HashSet<_> = bfs_reach(start, onward).collect();
        let found = reached
            .iter()
            .fold(0, |keys, &area| keys | areas[area].keys)
            & !bit_of(ignored);
        if found == held {
            return reached;
        }
        held = found;
    }
}

fn bit_of(key: KeyId) -> u16 {
    1 << key.0
}

impl States {
    /// Gives `None` after `most_moves`.
    fn explore(areas: &[Area], first: State, mut most_moves: usize) -> Option<Self> {
        let (mut all, mut before) = (vec![first], vec![Vec::new()]);
        let mut numbers = HashMap::from([(first, 0)]);
        let mut in_reach: HashMap<u16, HashSet<usize>> = HashMap::new();
        let mut number = 0;
        while let Some(&state) = all.get(number) {
            if !in_reach.contains_key(&state.keys) {
                most_moves = most_moves.checked_sub(areas.len())?;
            }
            let in_reach = in_reach.entry(state.keys).or_insert_with(|| {
                let is_open = |link: &&Link| {
                    link.key & !state.keys == 0 && link.trust != Trust::IfOpened && link.needs == 0
                };
                let onward =
                    |&area: &usize| areas[area].links.iter().filter(is_open).map(|it| it.to);
                bfs_reach(first.area, onward).collect()
            });
            most_moves = most_moves.checked_sub(1 + areas[state.area].links.len())?;
            for (next, trust) in state.moves(&areas[state.area]) {
                if trust == Trust::IfOpened && !in_reach.contains(&next.area) {
                    continue;
                }
                let next = *numbers.entry(next).or_insert_with(|| {
                    all.push(next);
                    before.push(Vec::new());
                    all.len() - 1
                });
                before[next].extend((trust == Trust::Sure).then_some(number));
            }
            number += 1;
        }
        Some(Self { all, before })
    }

    /// A state from which no sure moves lead to a goal.
    fn cut_off_from(&self, is_goal: impl Fn(&State) -> bool) -> Option<State> {
        let mut is_safe: Vec<_> = self.all.iter().map(is_goal).collect();
        let mut open: Vec<_> = (0..self.all.len()).filter(|&it| is_safe[it]).collect();
        while let Some(state) = open.pop() {
            let earlier = self.before[state].iter().copied();
            open.extend(earlier.filter(|&it| !std::mem::replace(&mut is_safe[it], true)));
        }
        Some(self.all[is_safe.iter().position(|is_safe| !is_safe)?])
    }
}

impl State {
    /// Picking up a key is a move of its own, since a player may walk past one.
    fn moves(self, area: &Area) -> impl Iterator<Item = (Self, Trust)> {
        let bits = |set: u16| {
            (0..u16::BITS)
                .map(|bit| 1 << bit)
                .filter(move |bit| set & bit != 0)
        };
        let turned = Self {
            tide: self.tide.turned(),
            ..self
        };
        let picks = bits(area.keys & !self.keys).map(move |key| Self {
            keys: self.keys | key,
            ..self
        });
        let takes = (bits(area.turning_tablets & !self.taken)).map(move |tablet| Self {
            taken: self.taken | tablet,
            ..turned
        });
        let deeds = picks.chain(takes).chain(area.has_bell.then_some(turned));
        let walks = (area.links.iter())
            .filter(move |link| link.needs & !self.opened == 0)
            .filter(move |link| link.key & !self.keys == 0 && link.tide != Some(turned.tide))
            .map(move |link| {
                (
                    Self {
                        area: link.to,
                        opened: self.opened | link.opens,
                        ..self
                    },
                    link.trust,
                )
            });
        deeds.map(|state| (state, Trust::Sure)).chain(walks)
    }
}
