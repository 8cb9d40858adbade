//! Names each part of a mechanism's state, as its declarations do.

use tumbletide_base::files::Name;

use super::{MachineState, Need};
use crate::{Dungeon, Face, RoomId, verify::Facts};

/// Each holds an index: into the dungeon's fills, the machine's tracks or its gates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Lies(usize, RoomId),
    Out(usize),
    Held(usize),
    Open(usize),
}

impl Fact {
    pub fn holds(self, state: &MachineState) -> bool {
        match self {
            Self::Lies(fill, room) => state.lies[fill] == Some(room),
            Self::Out(track) => state.out.has(track),
            Self::Held(track) => state.caught.has(track),
            Self::Open(gate) => state.sluices.has(gate),
        }
    }

    fn set(self, state: &mut MachineState, holds: bool) {
        match self {
            Self::Lies(fill, room) if holds => state.lies[fill] = Some(room),
            Self::Lies(..) => {}
            Self::Out(track) => state.out.set(track, holds),
            Self::Held(track) => state.caught.set(track, holds),
            Self::Open(gate) => state.sluices.set(gate, holds),
        }
    }
}

impl Dungeon {
    /// The name that declarations give a room's main place.
    pub fn place_name(&self, room: RoomId) -> Name {
        let placement = self.design.layout.rooms.get(room.0);
        let plan = placement.and_then(|it| self.design.plan(&it.plan).ok());
        Name::new(plan.map_or("hall", |plan| &plan.title))
    }

    /// All that can be said of one of the layout's mechanisms.
    pub fn facts_of(&self, installation: usize) -> Vec<(Name, Fact)> {
        let rooms = (self.design).rooms_of(&self.design.layout.mechanisms[installation]);
        let (machine, mut facts) = (&self.machine, Vec::new());
        for (index, (home, fill)) in self.fills.iter().enumerate() {
            facts.extend(
                (rooms
                    .clone()
                    .map(RoomId)
                    .filter(|_| rooms.contains(&home.0)))
                .map(|room| {
                    (
                        format!("{} in {}", fill.material, self.place_name(room)),
                        Fact::Lies(index, room),
                    )
                }),
            );
        }
        let tracks = machine.tracks.iter().enumerate();
        let tracks = tracks.filter(|(_, it)| rooms.contains(&self.movers[it.mover].room.0));
        for (number, (index, track)) in (1..).zip(tracks) {
            let title =
                (track.catch.as_ref()).map_or(format!("mover {number}"), |it| it.title.clone());
            let title = title.trim_start_matches("the ");
            facts.push((format!("{title} seated"), Fact::Out(index)));
            facts.push((format!("{title} held"), Fact::Held(index)));
        }
        for (index, gate) in machine.gates.iter().enumerate() {
            if matches!(gate.need, Need::Hand { .. }) && rooms.contains(&gate.rooms[0].0) {
                let name = format!("{} sluice open", self.place_name(gate.rooms[0]));
                facts.push((name, Fact::Open(index)));
            }
        }
        facts
            .into_iter()
            .map(|(name, fact)| (Name::new(&name), fact))
            .collect()
    }

    /// For each mechanism, the facts that hold. A fill that is in no one room counts as where it began.
    pub fn facts_in(&self, mut state: MachineState) -> Vec<Facts> {
        for (lies, (home, _)) in state.lies.iter_mut().zip(&self.fills) {
            lies.get_or_insert(*home);
        }
        let of = |installation| {
            let facts = self.facts_of(installation).into_iter();
            facts
                .filter(|it| it.1.holds(&state))
                .map(|it| it.0)
                .collect()
        };
        (0..self.design.layout.mechanisms.len()).map(of).collect()
    }

    /// The reverse of `facts_in`, for a player who holds the key.
    pub fn state_of(&self, down: Face, facts: &[Facts]) -> MachineState {
        let mut state = MachineState {
            down,
            has_turned: true,
            has_key: true,
            ..MachineState::as_drawn(self)
        };
        for (installation, holding) in facts.iter().enumerate() {
            for (name, fact) in self.facts_of(installation) {
                fact.set(&mut state, holding.contains(&name));
            }
        }
        state
    }
}
