//! Chooses the hexes of the land: the pinned ones, enough to join them, and then the old island's.

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy::platform::collections::HashSet;
use hexx::Hex;
use pathfinding::prelude::dijkstra;

use super::{Conflict, checking::MOST_ROOMS, demands::Demands, fitting::Attempt, pin::At};
use crate::{
    Dock, ROOM_COUNTS,
    hexes::{Side, Sides},
    pipeline::Grid,
};

struct Coast<'a> {
    attempt: &'a Attempt<'a>,
    demands: &'a Demands,
    /// The hexes that must stay sea, in a box that the land stays within.
    is_barred: Grid<bool>,
}

impl Attempt<'_> {
    /// If the dock is pinned, this also settles the side of its pier.
    pub fn shape_land(&self, demands: &mut Demands) -> Result<Vec<Hex>, Conflict> {
        let mut coast = Coast::new(self, demands);
        let (mut dock, pinned): (_, Vec<_>) = (demands.dock, demands.land().collect());
        let mut clear_channel = |coast: &mut Coast, land: &[Hex]| {
            if let Some(room) = dock.map(|it| it.room).or(self.sketch.dock()) {
                dock = Some(coast.clear_channel(room, land)?);
            }
            Ok::<_, Conflict>(())
        };
        // The land that joins the pins and the channel to the dock may each be in the other's way.
        let is_channel_first = self.luck.round.is_multiple_of(2);
        if is_channel_first {
            clear_channel(&mut coast, &pinned)?;
        }
        let mainland = coast.mainland();
        let fits = |core: &Vec<Hex>| core.len() <= self.rooms.unwrap_or(MOST_ROOMS);
        let joined = coast.join(&[&pinned[..], mainland.as_slice()].concat(), true);
        let core = (joined.ok().filter(fits)).map_or_else(|| coast.join(&pinned, false), Ok)?;
        if !fits(&core) {
            let bridges = core.iter().copied().filter(|&hex| !demands.is_land(hex));
            let (needed, most) = (core.len(), self.rooms.unwrap_or(MOST_ROOMS));
            let reason = format!(
                "joining the pins takes these hexes too, which makes {needed} rooms, and the island may have {most}"
            );
            return Err(Conflict::at(bridges, reason));
        }
        if !is_channel_first {
            clear_channel(&mut coast, &core)?;
        }
        let land = coast.grow(core)?;
        demands.dock = dock;
        Ok(land)
    }
}

impl<'a> Coast<'a> {
    fn new(attempt: &'a Attempt, demands: &'a Demands) -> Self {
        let old = attempt.base.rooms.iter().map(|room| room.hex);
        let hexes: Vec<_> = demands.land().chain(demands.sea()).chain(old).collect();
        let margin = Hex::splat(4 + attempt.rooms.unwrap_or(0).isqrt() as i32);
        let [low, high] =
            [Hex::min, Hex::max].map(|pick| hexes.iter().copied().reduce(pick).unwrap_or_default());
        let mut is_barred = Grid::new(low - margin, high + margin, false);
        demands.sea().for_each(|hex| is_barred[hex] = true);
        Self {
            attempt,
            demands,
            is_barred,
        }
    }

    fn is_free(&self, hex: Hex) -> bool {
        self.is_barred.covers(hex) && !self.is_barred[hex]
    }

    fn is_old(&self, hex: Hex) -> bool {
        self.attempt.base.room_at(hex).is_some() && self.is_free(hex)
    }

    /// The hexes that a room here could have an exit to.
    fn onward(&self, hex: Hex) -> impl Iterator<Item = Hex> {
        let is_way = move |&next: &Hex| self.is_free(next) && self.demands.may_open([hex, next]);
        hex.all_neighbors().into_iter().filter(is_way)
    }

    /// A hex of the largest piece that is left of the old island. With none, any free hex will do
    /// for a sketch that pins no land.
    fn mainland(&self) -> Option<Hex> {
        let (mut seen, mut largest) = (HashSet::new(), (0, None));
        for start in self.attempt.base.rooms.iter().map(|room| room.hex) {
            let (mut open, mut piece) = (vec![start], Vec::new());
            while let Some(hex) = open.pop() {
                if self.is_old(hex) && seen.insert(hex) {
                    piece.push(hex);
                    open.extend(self.onward(hex));
                }
            }
            if piece.len() > largest.0 {
                let pinned = piece.iter().copied().find(|&hex| self.demands.is_land(hex));
                largest = (piece.len(), pinned.or(Some(start)));
            }
        }
        let free = || {
            Hex::ZERO
                .spiral_range(0..1000)
                .find(|&hex| self.is_free(hex))
        };
        largest
            .1
            .or_else(|| free().filter(|_| self.demands.land().len() == 0))
    }

    /// Grows one tree from the first of `ends`, taking in the nearest of the others each time.
    fn join(&self, ends: &[Hex], favours_old: bool) -> Result<Vec<Hex>, Conflict> {
        let mut left: HashSet<Hex> = ends.iter().copied().collect();
        let mut reached: Grid<(u32, Option<Hex>)> = Grid::like(&self.is_barred, (u32::MAX, None));
        let mut queue = BinaryHeap::from_iter(ends.first().map(|it| Reverse((0, it.to_array()))));
        let (mut core, mut in_core) = (Vec::new(), HashSet::new());
        while let Some(Reverse((cost, at))) = queue.pop().filter(|_| !left.is_empty()) {
            let hex = Hex::from_array(at);
            if left.remove(&hex) {
                let mut back = Some(hex);
                while let Some(step) = back.filter(|&it| in_core.insert(it)) {
                    back = reached[step].1;
                    reached[step] = (0, None);
                    core.push(step);
                    queue.push(Reverse((0, step.to_array())));
                }
            } else if cost == reached[hex].0 {
                for next in self.onward(hex) {
                    let cost = cost + self.price(next, favours_old);
                    if cost < reached[next].0 {
                        reached[next] = (cost, Some(hex));
                        queue.push(Reverse((cost, next.to_array())));
                    }
                }
            }
        }
        if left.is_empty() && !core.is_empty() {
            return Ok(core);
        }
        let (joined, apart): (Vec<_>, Vec<_>) = ends.iter().partition(|it| !left.contains(*it));
        let fewer = if joined.len() < apart.len() {
            joined
        } else {
            apart
        };
        Err(Conflict::at(
            fewer,
            "sea and walls cut this land off from the rest",
        ))
    }

    /// What it costs to take a hex in. One that touches many pinned hexes may join several at once.
    fn price(&self, hex: Hex, favours_old: bool) -> u32 {
        if self.demands.is_land(hex) || favours_old && self.is_old(hex) {
            return u32::from(!self.demands.is_land(hex));
        }
        let touched = Sides::matching(|side| self.demands.is_land(hex + side.step()));
        let runs = touched
            .iter()
            .filter(|side| !touched.contains(side.before()))
            .count();
        1000 - 100 * runs as u32 + self.attempt.luck.draw("bridge", &[hex], 150)
    }

    /// Keeps land out of a channel from a room to the edge of the box. It drowns few old rooms.
    fn clear_channel(&mut self, room: Hex, land: &[Hex]) -> Result<Dock, Conflict> {
        let land: HashSet<Hex> = land.iter().copied().collect();
        let cost = |hex: Hex| {
            let drowned = hex.range(1).filter(|&it| self.is_old(it)).count() as u32;
            let luck = self.attempt.luck.draw("channel", &[hex], 8)
                * u32::from(self.attempt.luck.is_shaken(hex));
            (hex.range(1).all(|it| !land.contains(&it))).then_some((hex, 2 + 1000 * drowned + luck))
        };
        let known = (self.demands.dock).or(self.attempt.base.dock.filter(|it| it.room == room));
        let is_allowed = |side: &Side| self.demands.dock.is_none_or(|it| it.side() == Some(*side));
        let pier = |side: Side| {
            let (hex, cost) = cost(room + side.step() * 2)?;
            Some((
                hex,
                cost + 500 * u32::from(known.and_then(Dock::side) != Some(side)),
            ))
        };
        let onward = |&hex: &Hex| -> Vec<_> {
            if hex == room {
                Sides::ALL
                    .iter()
                    .filter(is_allowed)
                    .filter_map(pier)
                    .collect()
            } else {
                hex.all_neighbors().into_iter().filter_map(cost).collect()
            }
        };
        let (channel, _) = dijkstra(&room, onward, |&hex| !self.is_barred.covers(hex)).ok_or_else(|| {
            let reason = "no boat can reach the dock: it needs a channel to the open sea that is three hexes wide";
            Conflict::at([room], reason)
        })?;
        for hex in channel[1..].iter().flat_map(|hex| hex.range(1)) {
            if self.is_barred.covers(hex) {
                self.is_barred[hex] = true;
            }
        }
        Ok(Dock {
            hex: room + (channel[1] - room) / 2,
            room,
        })
    }

    /// Takes in the old rooms, the emptiest last, and then new ones if there are too few.
    fn grow(&self, mut land: Vec<Hex>) -> Result<Vec<Hex>, Conflict> {
        let (base, luck) = (self.attempt.base, &self.attempt.luck);
        let fewest = (*ROOM_COUNTS.start()).max(base.inputs.settings.tablets + 1) as usize;
        let [fewest, most] = (self.attempt.rooms).map_or([fewest, MOST_ROOMS], |rooms| [rooms; 2]);
        let prizes =
            (base.keys.iter().map(|it| it.room)).chain(base.tablets.iter().map(|it| it.room));
        let in_use: HashSet<Hex> = prizes.chain(base.critical_path.iter().copied()).collect();
        let mut seen: HashSet<Hex> = land.iter().copied().collect();
        let mut shore: BinaryHeap<Reverse<(bool, u32, At)>> = BinaryHeap::new();
        let (mut expanded, mut height) = (0, 0);
        loop {
            for next in land[expanded..].iter().flat_map(|&hex| self.onward(hex)) {
                if seen.insert(next) {
                    let bump = luck.draw("coast", &[next], 100);
                    let rank = base.room_at(next).map_or(height + 30 + bump, |room| {
                        let is_idle = !in_use.contains(&next)
                            && room.special.is_none()
                            && room.mouths.is_empty();
                        bump + 100 * u32::from(is_idle) * (7 - room.exits.count())
                    });
                    shore.push(Reverse((!self.is_old(next), rank, next.to_array())));
                }
            }
            expanded = land.len();
            match shore.pop() {
                Some(Reverse((is_new, rank, at)))
                    if land.len() < if is_new { fewest } else { most } =>
                {
                    height = rank * u32::from(is_new);
                    land.push(Hex::from_array(at));
                }
                _ if land.len() >= fewest => return Ok(land),
                _ => {
                    let reason = format!(
                        "sea and walls leave space for {} rooms, and the island needs {fewest}",
                        land.len()
                    );
                    return Err(Conflict::at(land, reason));
                }
            }
        }
    }
}
