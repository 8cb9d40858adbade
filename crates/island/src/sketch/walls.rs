//! Opens the pinned walls, then the old exits, and then as few more as join every room. No exit may
//! make a pinned level impossible.

use hexx::Hex;

use super::{Conflict, demands::Demands, fitting::Attempt};
use crate::{
    hexes::{Side, Sides},
    pipeline::{Land, RoomId, Ways},
    stages::is_within,
};

/// Why a wall may open, in the order in which the walls are tried.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Pinned,
    OldExit,
    /// It is of a room that is new, or shaken.
    Fresh,
    OldWall,
    OldPassage,
}

/// The ways, and for each room the lowest and the highest level that they allow it.
pub(super) struct Walls<'a> {
    pub ways: Ways<'a>,
    pub levels: Vec<[u8; 2]>,
    /// For each room, another that it is joined to. Following these leads to one room of each piece.
    leaders: Vec<RoomId>,
}

impl Attempt<'_> {
    pub fn open_walls<'a>(&self, land: &'a Land, demands: &Demands) -> Result<Walls<'a>, Conflict> {
        let pinned = |room| demands.levels.get(&land.hex(room).to_array());
        let mut walls = Walls {
            ways: Ways::all_shut(land),
            levels: land
                .rooms()
                .map(|it| pinned(it).map_or([0, u8::MAX], |&it| [it; 2]))
                .collect(),
            leaders: land.rooms().collect(),
        };
        let claims = self.claims(land, demands);
        for &(claim, _, room, side, beyond) in &claims {
            let is_wanted = claim <= Claim::OldExit || walls.leader(room) != walls.leader(beyond);
            if is_wanted && !walls.open(room, side, beyond) && claim == Claim::Pinned {
                let reason = "an exit here would climb more than one level, given the levels that are pinned";
                return Err(Conflict::at([room, beyond].map(|it| land.hex(it)), reason));
            }
        }
        walls.check_joined()?;
        let settings = &self.base.inputs.settings;
        for &(_, _, room, side, beyond) in claims.iter().filter(|it| it.0 == Claim::Fresh) {
            let mut stream = self
                .luck
                .stream("loop", &[room, beyond].map(|it| land.hex(it)));
            let is_long =
                || !is_within(&walls.ways, settings.shortest_loop - 2, room, room, beyond);
            // About half of all walls lie inside a region, where `extra_openings` counts.
            if stream.chance(settings.extra_openings / 2.0)
                || stream.chance(settings.wall_wear) && is_long()
            {
                walls.open(room, side, beyond);
            }
        }
        Ok(walls)
    }

    fn claims(&self, land: &Land, demands: &Demands) -> Vec<(Claim, u32, RoomId, Side, RoomId)> {
        // Three sides of each room cover every wall once.
        let eastward = Sides::from_iter([Side::NorthEast, Side::SouthEast, Side::South]);
        let mut claims = Vec::new();
        for room in land.rooms() {
            for (side, beyond) in land.through(room, eastward) {
                let between: [Hex; 2] = [room, beyond].map(|it| land.hex(it));
                let claim = match (demands.is_open(between), between.map(|it| self.kept(it))) {
                    (Some(false), _) => continue,
                    (Some(true), _) => Claim::Pinned,
                    (_, [Some(old), Some(_)]) if old.exits.contains(side) => Claim::OldExit,
                    (_, [Some(old), Some(_)]) if old.mouths.contains(side) => Claim::OldPassage,
                    (_, [Some(_), Some(_)]) => Claim::OldWall,
                    _ => Claim::Fresh,
                };
                claims.push((
                    claim,
                    self.luck.draw("wall", &between, u32::MAX),
                    room,
                    side,
                    beyond,
                ));
            }
        }
        claims.sort_unstable();
        claims
    }
}

impl Walls<'_> {
    fn leader(&mut self, mut room: RoomId) -> RoomId {
        while self.leaders[room] != room {
            self.leaders[room] = self.leaders[self.leaders[room]];
            room = self.leaders[room];
        }
        room
    }

    /// Says whether the levels let it open.
    fn open(&mut self, room: RoomId, side: Side, beyond: RoomId) -> bool {
        let ([low, high], [far_low, far_high]) = (self.levels[room], self.levels[beyond]);
        if low > far_high.saturating_add(1) || far_low > high.saturating_add(1) {
            return false;
        }
        self.ways.open(room, side);
        let [first, second] = [room, beyond].map(|it| self.leader(it));
        self.leaders[first] = second;
        let mut narrowed = vec![room, beyond];
        while let Some(room) = narrowed.pop() {
            let [low, high] = self.levels[room];
            for next in self.ways.from(room) {
                let was = self.levels[next];
                self.levels[next] = [
                    was[0].max(low.saturating_sub(1)),
                    was[1].min(high.saturating_add(1)),
                ];
                narrowed.extend((self.levels[next] != was).then_some(next));
            }
        }
        true
    }

    fn check_joined(&mut self) -> Result<(), Conflict> {
        let land = self.ways.land;
        let mut rooms: Vec<_> = land
            .rooms()
            .map(|it| (self.leader(it), land.hex(it)))
            .collect();
        rooms.sort_by_key(|it| it.0);
        let pieces = rooms.chunk_by(|a, b| a.0 == b.0);
        match pieces
            .min_by_key(|piece| piece.len())
            .filter(|it| it.len() < rooms.len())
        {
            Some(piece) => Err(Conflict::at(
                piece.iter().map(|it| it.1),
                "no way leads here that climbs only one level at a time",
            )),
            None => Ok(()),
        }
    }
}
