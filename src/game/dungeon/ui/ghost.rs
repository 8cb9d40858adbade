//! What a turn would do, worked out for the map: which doors it moves, and where things would go.

use bevy::prelude::*;
use tumbletide_dungeon::{
    Dungeon, Face, RoomId, Stance, machine::MachineState, reachability::Settled,
};
use tumbletide_matter::Substance;
use tumbletide_rules::dungeon::Works;

pub(super) struct Ghost {
    pub doors: Vec<Door>,
    /// Each mover that would move: its room, and where its middle is and would be.
    pub movers: Vec<(RoomId, [Vec3; 2])>,
    pub pools: Vec<GhostPool>,
}

pub(super) struct Door {
    pub at: Vec3,
    pub rooms: [RoomId; 2],
    /// Now, and after the turn.
    pub is_open: [bool; 2],
}

pub(super) struct GhostPool {
    pub material: Substance,
    /// The room that it is in, and the room that it would be in.
    pub rooms: [RoomId; 2],
    /// The corners of its surface, within the main part of its room.
    pub surface: [Vec3; 4],
}

impl Ghost {
    pub fn of(dungeon: &Dungeon, works: &Works, [now, next]: [Face; 2]) -> Self {
        let machine = &dungeon.machine;
        let after = MachineState {
            down: next,
            ..works.state
        }
        .settled(dungeon, None);
        let homes = dungeon.fill_homes();
        let [from, to] = [&works.state, &after].map(|it| {
            if dungeon.is_machine {
                &it.lies[..]
            } else {
                &homes[..]
            }
        });
        let settled = Settled::lying(dungeon, next, to);
        let open = after.open_gates(machine, machine.sunk(&settled));
        let gates = machine.gates.iter().enumerate().map(|(index, gate)| Door {
            at: gate.middle,
            rooms: gate.rooms,
            is_open: [works.open.has(index), open.has(index)],
        });
        let shutters = dungeon
            .shutters
            .iter()
            .zip(dungeon.shutter_floors())
            .map(|(it, floors)| Door {
                at: it.at,
                rooms: [it.room; 2],
                is_open: [now, next].map(|down| floors.contains(&down)),
            });
        let movers = machine
            .tracks
            .iter()
            .enumerate()
            .filter_map(|(index, track)| {
                let ends =
                    [works.state, after].map(|it| track.ends()[usize::from(it.out.has(index))]);
                (ends[0] != ends[1]).then(|| (dungeon.movers[track.mover].room, ends))
            });
        let pools = dungeon
            .fills
            .iter()
            .enumerate()
            .filter_map(|(index, (_, fill))| {
                let room = to[index].filter(|_| fill.charm.is_none())?;
                Some(GhostPool {
                    material: fill.material,
                    rooms: [from[index].unwrap_or(room), room],
                    surface: surface(dungeon, &settled, fill.material, room, next)?,
                })
            });
        Self {
            doors: gates.chain(shutters).collect(),
            movers: movers.collect(),
            pools: pools.collect(),
        }
    }
}

fn surface(
    dungeon: &Dungeon,
    settled: &Settled,
    material: Substance,
    room: RoomId,
    down: Face,
) -> Option<[Vec3; 4]> {
    let (hollow, up) = (
        dungeon.rooms[room.0].hollows.first()?,
        Stance::level(down).up(),
    );
    let (middle, half) = (
        hollow.min.midpoint(hollow.max),
        (hollow.max - hollow.min) / 2.0,
    );
    let metres = settled.height_over(material, room, middle)?;
    let [a, b] = [up.yzx(), up.zxy()].map(|way| way.abs() * half);
    // What drains out of the main part has no surface there.
    (metres < half.dot(up.abs()))
        .then(|| [a + b, a - b, -a - b, b - a].map(|corner| middle - up * metres + corner))
}
