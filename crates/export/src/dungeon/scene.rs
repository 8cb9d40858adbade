//! A dungeon as a glTF scene, or as one for each era. Its walls face inwards.

use bevy::math::{Quat, UVec3, Vec3};
use serde_json::{Value, json};
use tumbletide_art::{
    Shape,
    dungeon::{
        self as models,
        works::{self, Role},
    },
};
use tumbletide_base::Colour;
use tumbletide_dungeon::{
    Convex, Design, Dungeon, Face, Fixing, Polygon, RoomId,
    machine::Control,
    plan::{Era, Fill, Piece},
};
use tumbletide_matter::{CELL_METRES, Substance, block};

use super::{key::eras, walking::walking_surface};
use crate::{
    RenderError,
    gltf::{Glb, MaterialKind, Model, Parent, Thing, Unseen},
};

struct SceneBuilder<'a> {
    glb: &'a mut Glb,
    dungeon: &'a Dungeon,
    top: Parent,
    rooms: Vec<Parent>,
    /// Added to each node's name, so that the names of two eras differ.
    suffix: String,
    has_collision: bool,
}

pub(crate) fn scene(design: &Design, has_collision: bool) -> Result<Vec<u8>, RenderError> {
    let (mut glb, mut seen) = (Glb::new(), eras(design)?);
    seen.sort_by_key(|dungeon| dungeon.moment.era != Era::Adult);
    if seen.is_empty() {
        seen.push(Dungeon::assemble(design.clone())?);
    }
    for dungeon in &seen {
        let era = design.layout.temporal.then_some(dungeon.moment.era);
        let suffix = era.map(|era| format!(" {era}")).unwrap_or_default();
        let extras = json!({
            "type": "dungeon", "name": design.layout.title, "notes": design.notes, "seed": design.seed,
            "era": era, "turn_seconds": design.inputs.turn_seconds, "rest_seconds": design.inputs.rest_seconds,
        });
        let mut hand = SceneBuilder {
            top: glb.scene(&format!("dungeon{suffix}"), extras),
            glb: &mut glb,
            dungeon,
            rooms: Vec::new(),
            suffix,
            has_collision,
        };
        hand.rooms();
        hand.movers_and_prizes();
        hand.fittings();
        hand.works();
        hand.dwellers();
        hand.colliders();
    }
    glb.finish()
}

impl SceneBuilder<'_> {
    /// Adds a node, as a child of the room that it is in.
    fn put(
        &mut self,
        name: String,
        (at, turn): (Vec3, Quat),
        model: Model,
        extras: Value,
    ) -> Parent {
        let room = self
            .dungeon
            .room_at(at)
            .filter(|room| room.0 < self.rooms.len());
        let (parent, origin) = room.map_or((self.top, Vec3::ZERO), |room| {
            (self.rooms[room.0], self.dungeon.rooms[room.0].middle)
        });
        let (name, at) = (name + &self.suffix, at - origin);
        self.glb.add(
            parent,
            Thing {
                name,
                at,
                turn,
                model,
                extras,
            },
        )
    }

    fn rooms(&mut self) {
        let (dungeon, placed) = (self.dungeon, &self.dungeon.design.layout.rooms);
        for (index, room) in dungeon.rooms.iter().enumerate() {
            let (placement, number) = (placed.get(index), index + 1);
            let kind = if placement.is_some() { "room" } else { "hall" };
            let name = format!("{kind} {number}{}", self.suffix);
            let shape = models::room(dungeon, RoomId(index)).moved(-room.middle);
            let thing = Thing {
                model: self.glb.model(&name, shape, MaterialKind::Matt),
                name,
                at: room.middle,
                turn: Quat::IDENTITY,
                extras: json!({
                    "type": kind, "number": number, "title": room.title, "plan": placement.map(|it| &it.plan),
                    "notes": placement.and_then(|it| it.notes.as_ref()),
                    "workings": dungeon.design.workings_at(RoomId(index)).into_iter().map(|it| it.1).collect::<Vec<_>>(),
                }),
            };
            let node = self.glb.add(self.top, thing);
            self.rooms.push(node);
        }
        for room in (0..placed.len()).map(RoomId) {
            for (index, exit) in dungeon.exits_of(room).into_iter().enumerate() {
                let extras = json!({"type": "door", "from": room.0 + 1, "to": exit.to.map(|to| to.0 + 1), "faces": exit.faces});
                self.put(
                    format!("door {} {}", room.0 + 1, index + 1),
                    (exit.at, Quat::IDENTITY),
                    None,
                    extras,
                );
            }
        }
    }

    fn movers_and_prizes(&mut self) {
        let (dungeon, mut carriers) = (self.dungeon, Vec::new());
        for (index, mover) in dungeon.movers.iter().enumerate() {
            let (kind, mount) = match mover.fixing {
                Fixing::Mount(mount) => ("mover", json!(mount)),
                Fixing::Leaf { axis, .. } => (
                    "shutter",
                    json!({"hinge": {"axis": Face::towards(axis), "degrees": [0, 90]}}),
                ),
                Fixing::Link { rank, .. } => ("link", json!({"chain": {"rank": rank}})),
                Fixing::Grub => ("grub", json!("loose")),
            };
            let name = format!("{kind} {index}");
            let model = self
                .glb
                .model(&name, models::mover(dungeon, index), MaterialKind::Matt);
            let extras = json!({"type": kind, "mount": mount, "kilograms": mover.kilograms});
            let node = self.put(name.clone(), (mover.at, Quat::IDENTITY), model, extras);
            for (rank, solid) in mover.pieces.iter().flat_map(Piece::solids).enumerate() {
                self.unseen(
                    node,
                    &format!("body {rank} of {name}"),
                    Unseen::Convex,
                    || mesh(faces(&solid), Vec3::ZERO),
                );
            }
            carriers.push(node);
        }
        for (index, (prize, carrier)) in dungeon.prizes.iter().enumerate() {
            let (name, at, turn) = (
                format!("prize {index}"),
                *prize.at,
                models::standing_on(prize.on),
            );
            let model = self
                .glb
                .shared(prize.kind.name(), || models::prize(prize.kind));
            let extras = json!({"type": "prize", "kind": prize.kind, "title": prize.title(), "text": prize.text});
            match carrier {
                Some(mover) => self.glb.add(
                    carriers[*mover],
                    Thing {
                        name: name + &self.suffix,
                        at,
                        turn,
                        model,
                        extras,
                    },
                ),
                None => self.put(name, (at, turn), model, extras),
            };
        }
    }

    fn fittings(&mut self) {
        let dungeon = self.dungeon;
        let still = |at: Vec3| (at, Quat::IDENTITY);
        let extras =
            json!({"type": "spawn", "kind": "player", "facing": dungeon.design.layout.facing});
        self.put(
            "spawn player".to_owned(),
            still(dungeon.start()),
            None,
            extras,
        );
        for (index, lever) in dungeon.levers.iter().enumerate() {
            let (handle, pivot_metres) = models::lever_handle();
            let pose = (
                *lever.at + lever.on.vector() * pivot_metres,
                models::standing_on(lever.on),
            );
            let model = self.glb.shared("lever", || handle);
            self.put(
                format!("lever {index}"),
                pose,
                model,
                json!({"type": "lever"}),
            );
        }
        for (index, (words, carrier)) in dungeon.inscriptions.iter().enumerate() {
            let at = *words.at + carrier.map_or(Vec3::ZERO, |mover| dungeon.movers[mover].at);
            let extras = json!({"type": "inscription", "text": words.text, "hidden": words.hidden});
            self.put(format!("inscription {index}"), still(at), None, extras);
        }
        for (index, handle) in dungeon.handles.iter().enumerate() {
            let extras = json!({"type": "deed", "does": handle.does, "deed": handle.deed, "text": handle.text, "needs": handle.needs});
            self.put(format!("deed {index}"), still(*handle.at), None, extras);
        }
        for (index, sight) in dungeon.sights.iter().enumerate() {
            let extras = json!({"type": "sight", "name": sight.name, "text": sight.text});
            self.put(format!("sight {index}"), still(*sight.at), None, extras);
        }
        for (index, room) in dungeon.rooms.iter().enumerate() {
            let shape = models::waters(dungeon, RoomId(index)).moved(-room.middle);
            if !shape.0.is_empty() {
                let name = format!("stream {}", index + 1);
                let model =
                    self.glb
                        .model(&(name.clone() + &self.suffix), shape, MaterialKind::Water);
                self.put(name, still(room.middle), model, json!({"type": "stream"}));
            }
        }
        for (index, (room, fill)) in dungeon.fills.iter().enumerate() {
            let (name, middle) = (
                format!("{} {index}", fill.material),
                dungeon.rooms[room.0].middle,
            );
            let finish = if fill.material == Substance::Water {
                MaterialKind::Water
            } else {
                MaterialKind::Matt
            };
            let model = self
                .glb
                .model(&name, pool(dungeon, fill).moved(-middle), finish);
            self.put(
                name,
                still(middle),
                model,
                json!({"type": "fill", "material": fill.material}),
            );
        }
    }

    fn works(&mut self) {
        let (dungeon, machine) = (self.dungeon, &self.dungeon.machine);
        for (rank, part) in works::parts(dungeon).into_iter().enumerate() {
            let (name, extras) = match part.role {
                Role::Gate(index, way) => {
                    let gate = &machine.gates[index];
                    let extras = json!({"type": "gate", "gate": index, "draws": way, "floors": gate.floors, "text": gate.text});
                    (
                        format!("gate {index} {}", if way > 0.0 { "a" } else { "b" }),
                        extras,
                    )
                }
                Role::Bars(index) => (
                    format!("bars {index}"),
                    json!({"type": "bars", "gate": index}),
                ),
                Role::Plate(index) => (format!("plate {index}"), json!({"type": "plate"})),
                Role::Handle(Control::Sluice(gate)) => (
                    format!("handle {rank}"),
                    json!({"type": "handle", "kind": "sluice", "gate": gate}),
                ),
                Role::Handle(Control::Catch(track)) => {
                    let (kind, mover) = (machine.catch(track).kind, machine.tracks[track].mover);
                    (
                        format!("handle {rank}"),
                        json!({"type": "handle", "kind": kind, "mover": mover}),
                    )
                }
            };
            let model = self.glb.model(&name, part.shape, MaterialKind::Matt);
            let node = self.put(
                name.clone(),
                (part.at, models::standing_on(part.on)),
                model,
                extras,
            );
            let corners = match part.role {
                Role::Gate(gate, way) => Some((gate, [0.0, way])),
                Role::Bars(gate) => Some((gate, [-1.0, 1.0])),
                _ => None,
            };
            if let Some((gate, across)) = corners {
                // It lies flat in its own frame.
                let half = machine.gates[gate].half_size();
                let (wide, thick) = (half.max_element(), half.min_element());
                let corner = |bits: usize| {
                    Vec3::new(
                        across[bits % 2] * wide,
                        [-thick, thick][bits / 2 % 2],
                        [-wide, wide][bits / 4],
                    )
                };
                let slab = Convex::around(&(0..8).map(corner).collect::<Vec<_>>());
                self.unseen(node, &format!("body of {name}"), Unseen::Convex, || {
                    mesh(slab.iter().flat_map(faces), Vec3::ZERO)
                });
            }
        }
    }

    fn unseen(&mut self, parent: Parent, name: &str, role: Unseen, make: impl FnOnce() -> Shape) {
        if self.has_collision {
            let name = format!("{name}{}", self.suffix);
            let thing = Thing::of(self.glb.model(&name, make(), MaterialKind::Matt));
            self.glb.add_unseen(parent, &name, role, thing);
        }
    }

    fn colliders(&mut self) {
        let dungeon = self.dungeon;
        for (index, room) in dungeon.rooms.iter().enumerate() {
            let walls = room.shell.iter().flat_map(Polygon::triangles);
            let triangles = walls.chain(room.fixtures.iter().flat_map(|it| faces(&it.0)));
            self.unseen(
                self.rooms[index],
                &format!("solids {}", index + 1),
                Unseen::Surface,
                || mesh(triangles, room.middle),
            );
        }
        self.unseen(self.top, "walking surface", Unseen::Walkable, || {
            walking_surface(dungeon)
        });
    }

    fn dwellers(&mut self) {
        for (index, (_, denizen)) in self.dungeon.denizens.iter().enumerate() {
            let model = self
                .glb
                .shared(denizen.kind.name(), || models::denizen(denizen.kind));
            let extras = json!({"type": "spawn", "kind": denizen.kind, "words": denizen.words});
            self.put(
                format!("spawn {index} {}", denizen.kind),
                (*denizen.at, Quat::IDENTITY),
                model,
                extras,
            );
        }
        for (index, wanderer) in self.dungeon.design.layout.wanderers.iter().enumerate() {
            let model = self
                .glb
                .shared(wanderer.kind.name(), || models::wanderer(wanderer.kind));
            let mut extras = json!(wanderer);
            extras["type"] = "wanderer".into();
            self.put(
                format!("wanderer {index}"),
                (*wanderer.route[0], Quat::IDENTITY),
                model,
                extras,
            );
        }
    }
}

fn faces(solid: &Convex) -> impl Iterator<Item = [Vec3; 3]> {
    solid.faces.iter().flat_map(Polygon::triangles)
}

fn mesh(triangles: impl Iterator<Item = [Vec3; 3]>, origin: Vec3) -> Shape {
    let mut shape = Shape::default();
    triangles.for_each(|corners| shape.triangle(corners, Colour::hex(0x80_80_80)));
    shape.moved(-origin)
}

/// The outer faces of the cells that a fill of sand or water starts in.
fn pool(dungeon: &Dungeon, fill: &Fill) -> Shape {
    let [min, max] = fill
        .corners
        .map(|corner| (*corner / CELL_METRES).round() * CELL_METRES);
    let colour = Colour::hex(if fill.material == Substance::Sand {
        0xe0_c0_80
    } else {
        0x40_90_c0
    });
    let is_filled = |at: Vec3| at.clamp(min, max) == at && dungeon.walls.is_open(at);
    let cells = block(UVec3::ZERO, ((max - min) / CELL_METRES).round().as_uvec3());
    let mut shape = Shape::default();
    for at in cells
        .map(|cell| min + (cell.as_vec3() + 0.5) * CELL_METRES)
        .filter(|&at| is_filled(at))
    {
        for out in Face::each()
            .map(Face::vector)
            .filter(|&out| !is_filled(at + out * CELL_METRES))
        {
            let a = Vec3::new(out.y, out.z, out.x);
            let b = out.cross(a);
            // Each face is set slightly inside its cell, or it would flicker against the walls.
            let middle = at + out * 0.48 * CELL_METRES;
            shape.quad(
                [a + b, b - a, -a - b, a - b].map(|corner| middle + corner * CELL_METRES / 2.0),
                colour,
            );
        }
    }
    shape
}
