//! What the pins ask of the land, its walls and its levels, once each pinned prefab has been turned.

use std::collections::{BTreeMap, BTreeSet};

use hexx::Hex;

use super::{
    Conflict, Pin,
    fitting::Attempt,
    pin::{At, wall},
};
use crate::{Dock, Passage, PassageKind, hexes::Sides};

#[derive(Clone, Default)]
pub(super) struct Demands {
    land: BTreeSet<At>,
    sea: BTreeSet<At>,
    /// Whether each is open.
    walls: BTreeMap<[At; 2], bool>,
    pub levels: BTreeMap<At, u8>,
    /// Set once the side of the pier is known.
    pub dock: Option<Dock>,
}

impl Demands {
    pub fn land(&self) -> impl ExactSizeIterator<Item = Hex> + Clone {
        self.land.iter().copied().map(Hex::from_array)
    }

    pub fn sea(&self) -> impl Iterator<Item = Hex> {
        self.sea.iter().copied().map(Hex::from_array)
    }

    pub fn is_land(&self, hex: Hex) -> bool {
        self.land.contains(&hex.to_array())
    }

    pub fn is_sea(&self, hex: Hex) -> bool {
        self.sea.contains(&hex.to_array())
    }

    /// Whether a wall must be open or must be shut, if either.
    pub fn is_open(&self, between: [Hex; 2]) -> Option<bool> {
        self.walls.get(&wall(between)).copied()
    }

    /// Whether an exit could lie between two hexes.
    pub fn may_open(&self, between: [Hex; 2]) -> bool {
        let [near, far] = between.map(|hex| self.levels.get(&hex.to_array()));
        let is_gentle = near
            .zip(far)
            .is_none_or(|(near, far)| near.abs_diff(*far) <= 1);
        self.is_open(between).unwrap_or(is_gentle)
    }

    /// Decides all six walls of a room.
    pub fn set_exits(&mut self, hex: Hex, exits: Sides) {
        for side in Sides::ALL.iter() {
            let (next, is_exit) = (hex + side.step(), exits.contains(side));
            self.walls.insert(wall([hex, next]), is_exit);
            self.land.extend(is_exit.then_some(next.to_array()));
        }
    }

    /// Keeps the sea open where the boat will lie.
    pub fn moor(&mut self, dock: Dock) {
        self.sea.extend(berth(dock).map(Hex::to_array));
        self.levels.insert(dock.room.to_array(), 0);
        self.dock = Some(dock);
    }
}

/// The hexes that must be no rooms, for a boat to lie at a dock.
pub(super) fn berth(dock: Dock) -> impl Iterator<Item = Hex> {
    (dock.hex * 2 - dock.room).range(1)
}

impl Attempt<'_> {
    pub fn demands(&self) -> Result<Demands, Conflict> {
        let mut demands = Demands::default();
        for pin in self.sketch.pins() {
            demands.land.extend(pin.rooms().map(Hex::to_array));
            match *pin {
                Pin::Sea(hex) => _ = demands.sea.insert(hex.to_array()),
                Pin::Level(hex, level) => _ = demands.levels.insert(hex.to_array(), level),
                Pin::Dock(hex) => _ = demands.levels.insert(hex.to_array(), 0),
                Pin::Open(between) => _ = demands.walls.insert(wall(between), true),
                Pin::Door(door) => _ = demands.walls.insert(wall(door.between), true),
                Pin::Shut(between) => _ = demands.walls.insert(wall(between), false),
                _ => {}
            }
        }
        if let Some((room, hex)) = self.sketch.dock().zip(self.sketch.pier()) {
            demands.moor(Dock { hex, room });
        }
        for passage in self.sketch.passages() {
            self.make_way_for(passage, &mut demands);
        }
        self.turn_prefabs(demands)
    }

    fn make_way_for(&self, Passage { from, to, kind }: Passage, demands: &mut Demands) {
        if kind.tide().is_none() {
            demands.walls.insert(wall([from, to]), false);
        }
        let pinned = [from, to].map(|hex| demands.levels.get(&hex.to_array()).copied());
        let usual = |hex: Hex| {
            let level = self.base.room_at(hex).map_or(0, |room| room.level);
            if self.luck.is_shaken(hex) {
                self.luck.draw("level", &[hex], 3) as u8
            } else {
                level
            }
        };
        let levels = match (kind, pinned) {
            (PassageKind::Ledge, [Some(high), _]) => [high, usual(to).min(high.saturating_sub(1))],
            (PassageKind::Ledge, [None, low]) => {
                let low = low.unwrap_or_else(|| usual(to).min(usual(from)));
                [usual(from).max(low + 1), low]
            }
            (PassageKind::Causeway | PassageKind::Pontoon, _) => [0, 0],
            _ => return,
        };
        for (hex, level) in [from, to].into_iter().zip(levels) {
            demands.levels.entry(hex.to_array()).or_insert(level);
        }
    }

    /// Whether the pins on a hex would let the dock be there.
    pub fn may_moor_at(&self, hex: Hex) -> bool {
        let mut own = self.pins_on.get(&hex).into_iter().flatten();
        !own.any(|pin| pin.contradicts(&Pin::Dock(hex)))
    }
}
