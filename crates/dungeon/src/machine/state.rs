//! Where everything lies, and what each turn and each deed does to that.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::files::named_enum;
use tumbletide_matter::Substance;

use super::{Bits, Lies, Machine, Need, SINKING_METRES};
use crate::{Dungeon, Face, Lever, RoomId, Stance, reachability::Settled};

/// A machine at rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MachineState {
    pub down: Face,
    pub lever: Lever,
    /// Whether the first turn is past, or the key has made it needless.
    pub has_turned: bool,
    pub has_key: bool,
    /// The tracks that are out, and those of them that are held there.
    pub out: Bits,
    pub caught: Bits,
    /// The gates that are open sluices.
    pub sluices: Bits,
    pub lies: Lies,
}

/// What a handle works.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Control {
    /// An index into the gates.
    Sluice(usize),
    /// An index into the tracks.
    Catch(usize),
}

/// Why a handle can't be worked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoKey,
    NotOut,
    Locked,
}

named_enum! {
    /// A kind of thing that gravity moves. `Swinging` is a weight that hangs or slides.
    pub enum Moved as "need" {
        Sand = "sand",
        Water = "water",
        Rolling = "rolling",
        Hinged = "hinged",
        Swinging = "swinging",
    }
}

impl Moved {
    pub fn of(material: Substance) -> Self {
        if material == Substance::Sand {
            Self::Sand
        } else {
            Self::Water
        }
    }
}

impl MachineState {
    /// As the rooms' files give it, before anything has rolled.
    pub fn as_drawn(dungeon: &Dungeon) -> Self {
        Self {
            down: Stance::OPENING.down,
            lever: Lever::Up,
            has_turned: false,
            has_key: false,
            out: Bits::default(),
            caught: Bits::default(),
            sluices: Bits::default(),
            lies: dungeon.fill_homes().into_iter().collect(),
        }
    }

    /// Whether a handle stands in its second position: a sluice open, or a catch home.
    pub fn is_thrown(self, control: Control) -> bool {
        match control {
            Control::Sluice(gate) => self.sluices.has(gate),
            Control::Catch(track) => self.caught.has(track),
        }
    }

    /// Whether a pour was cut short, so that some fill is in no one room.
    pub fn is_split(self, dungeon: &Dungeon) -> bool {
        self.lies[..dungeon.fills.len()].contains(&None)
    }

    /// The faces that a turn can bring down: onward, as the clock goes, and then back.
    pub fn next_downs(self) -> [Face; 2] {
        let lever = if self.has_turned {
            self.lever
        } else {
            Lever::Up
        };
        let onward = Stance::level(self.down).next(lever).down;
        [onward, onward.opposite()]
    }

    /// Once all has rolled and poured that will. What is of the kind `held` stays where it is.
    pub fn settled(mut self, dungeon: &Dungeon, held: Option<Moved>) -> Self {
        let machine = &dungeon.machine;
        for (index, track) in machine.tracks.iter().enumerate() {
            let is_free = !self.caught.has(index) && held != Some(track.kind);
            if let Some(is_out) = track.falls_out(self.down).filter(|_| is_free) {
                self.out.set(index, is_out);
            }
        }
        self.caught = self.caught.or(machine.locked(self.out));
        let sluices = self
            .sluices
            .iter()
            .filter_map(|index| machine.gates.get(index));
        let fills = dungeon.fills.iter().zip(self.lies.iter_mut());
        for ((home, _), lies) in fills.filter(|it| held != Some(Moved::of(it.0.1.material))) {
            // Once for each sluice, so that it falls through a row of them.
            for gate in sluices.clone().flat_map(|_| sluices.clone()) {
                let [above, below] = match gate.rooms {
                    [behind, beyond] if gate.face == self.down => [behind, beyond],
                    [behind, beyond] if gate.face == self.down.opposite() => [beyond, behind],
                    _ => continue,
                };
                let is_above = lies.map_or(gate.rooms.contains(home), |room| room == above);
                if is_above {
                    *lies = Some(below);
                }
            }
        }
        self
    }

    /// Straight after a handle is worked, before anything has moved.
    pub fn worked(mut self, machine: &Machine, control: Control) -> Result<Self, Refusal> {
        match control {
            _ if !self.has_key => return Err(Refusal::NoKey),
            Control::Sluice(gate) => self.sluices.set(gate, !self.sluices.has(gate)),
            Control::Catch(track) if machine.locked(self.caught).has(track) => {
                return Err(Refusal::Locked);
            }
            Control::Catch(track) if !self.out.has(track) => return Err(Refusal::NotOut),
            Control::Catch(track) => self.caught.set(track, !self.caught.has(track)),
        }
        Ok(self)
    }

    /// Once the witches have shut each sluice that a player in this room has left in the dark.
    pub fn watched_from(mut self, machine: &Machine, room: RoomId) -> Self {
        self.sluices = self.sluices.and(machine.sluices_watched_from(room));
        self
    }

    /// The gates that are open, given the plates that are `sunk`.
    pub fn open_gates(self, machine: &Machine, sunk: Bits) -> Bits {
        Bits::of(&machine.gates, |index, gate| {
            (gate.floors.is_empty() || gate.floors.contains(&self.down))
                && self.meets_need(machine, index, sunk)
        })
    }

    pub fn meets_need(self, machine: &Machine, gate: usize, sunk: Bits) -> bool {
        match machine.gates[gate].need {
            Need::Nothing => true,
            Need::Hand { .. } => self.sluices.has(gate),
            Need::Weight(plate) => sunk.has(plate),
            Need::Drained(plate) => !sunk.has(plate),
            Need::Seated { tracks, .. } => self.out.holds(tracks),
        }
    }
}

impl Machine {
    /// The plates that lie deep enough under sand or water to sink.
    pub fn sunk(&self, settled: &Settled) -> Bits {
        Bits::of(&self.plates, |_, plate| {
            let over = plate.at - plate.on.vector() * SINKING_METRES;
            let heights = Substance::ALL.iter();
            (heights.filter_map(|&material| settled.height_over(material, plate.room, over)))
                .any(|metres| metres < 0.0)
        })
    }

    pub fn sluices_watched_from(&self, room: RoomId) -> Bits {
        Bits::of(&self.gates, |_, gate| gate.watched().contains(&room))
    }

    /// The tracks that are locked for good, given those that are out.
    pub fn locked(&self, out: Bits) -> Bits {
        let groups = self.gates.iter().filter_map(|gate| match gate.need {
            Need::Seated { tracks, locks } if locks && out.holds(tracks) => Some(tracks),
            _ => None,
        });
        groups.fold(Bits::default(), Bits::or)
    }
}
