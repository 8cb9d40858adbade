//! An island as a glTF scene. Rooms of one prefab share a mesh, as do all things of one kind.

use std::collections::{BTreeSet, HashMap};

use bevy::math::{Quat, Vec2, Vec3, vec3};
use hexx::Hex;
use serde_json::json;
use tumbletide_art::{self as art, Coast, Emblem, Models, SEA_LEVEL, Shadows, Shape, Terrain};
use tumbletide_base::seed::Seed;
use tumbletide_island::{
    Crossing, LayoutId, Occupant, Site, Span,
    hexes::{INNER_RADIUS, centre},
    layout::OPENING_RADIUS,
    pier::BOAT_METRES,
};

use super::{IslandListing, blocks, map::Map};
use crate::{
    Detail, Options, RenderError,
    gltf::{Glb, MaterialKind, Parent, Thing},
    print::{Symbol, bearing},
};

/// Each room has a ground mesh of its own, which takes about 30 KiB.
pub(super) const MOST_MODELLED_ROOMS: usize = 10_000;
/// The walking surface is one mesh, which is made from about 800 tiles for each room.
const MOST_ROOMS_WITH_COLLISION: usize = 2000;
const PLANT_VARIETIES: usize = 3;
const HOVER_METRES: f32 = 1.25;
const CREST_METRES: f32 = 3.3;

pub(super) struct SceneBuilder<'a> {
    pub key: &'a IslandListing<'a>,
    models: &'a Models,
    pub options: Options,
    pub glb: Glb,
    /// A number for each layout that has been met.
    layouts: HashMap<LayoutId, usize>,
}

impl IslandListing<'_> {
    pub fn scene(&self, models: &Models, options: Options) -> Result<Vec<u8>, RenderError> {
        let island = &self.atlas.island;
        let most = if options.has_collision {
            MOST_ROOMS_WITH_COLLISION
        } else {
            MOST_MODELLED_ROOMS
        };
        if island.rooms.len() > most {
            return Err(RenderError::TooManyRooms(island.rooms.len(), most));
        }
        let mut builder = SceneBuilder {
            key: self,
            models,
            options,
            glb: Glb::new(),
            layouts: HashMap::new(),
        };
        let path: Vec<_> = island
            .critical_path
            .iter()
            .map(|&hex| self.number(hex))
            .collect();
        let extras = json!({
            "type": "island", "name": island.name, "notes": island.notes, "seed": island.seed,
            "zone": island.zone_name(), "difficulty": island.inputs.difficulty, "critical_path": path,
            "tide": island.tide, "patterns": island.patterns,
        });
        let top = builder.glb.scene("island", extras);
        for &site in &self.sites {
            builder.room(top, site);
        }
        builder.doors(top);
        builder.coast(top);
        builder.dock(top);
        builder.outer_colliders(top);
        builder.glb.finish()
    }
}

impl SceneBuilder<'_> {
    fn room(&mut self, top: Parent, site: Site) {
        let (key, atlas, room) = (self.key, self.key.atlas, site.room);
        let number = key.number(room.hex);
        let exits: Vec<_> = key.ways(room).map(|way| way.to).collect();
        let extras = json!({
            "type": "room", "number": number, "hex": room.hex(), "region": room.region, "prefab": room.prefab,
            "rotation": room.rotation, "special": room.special, "exits": exits, "notes": room.notes,
            "level": room.level, "part_of": room.part_of(), "challenge": room.challenge(),
        });
        let node = self.tile(top, room.hex, format!("room {number}"), extras);
        let count = self.layouts.len();
        let variety = *self.layouts.entry(site.layout_id).or_insert(count);
        let interior = (room.special.as_ref()).or(room.challenge.as_ref().map(|it| &it.layout));
        let layout = format!("{} {variety}", interior.unwrap_or(&room.prefab));
        let walls = Thing {
            name: format!("walls {number}"),
            turn: Quat::from_rotation_y(site.rotation.yaw_radians()),
            model: (self.glb).shared(&format!("walls {layout}"), || match self.options.detail {
                Detail::Full => art::lone_room(site.layout, atlas.habitat(), self.models),
                Detail::Light => blocks::walls(site.layout, &atlas.habitat().palette),
            }),
            ..Thing::default()
        };
        self.glb.add(node, walls);
        self.works(node, site);
        self.challenge(node, site);
        self.room_colliders(node, site);
        for &prize in key.prizes(room.hex) {
            let spots = &site.layout.interior.spots;
            let (name, spot, model, extras) = if let Symbol::Key(id) = prize {
                let (name, sign) = (format!("key {}", id.0), Emblem::of(id).name);
                let model = self.glb.shared(&name, || art::key(id));
                (
                    name,
                    spots.key,
                    model,
                    json!({"type": "key", "id": id, "sign": sign}),
                )
            } else {
                let model = self.glb.shared("tablet", art::tablet);
                let turns_tide =
                    (atlas.island.tablets.iter()).any(|it| it.room == room.hex && it.turns_tide);
                (
                    format!("tablet {number}"),
                    spots.tablet,
                    model,
                    json!({"type": "tablet", "turns_tide": turns_tide}),
                )
            };
            let (at, turn) = (
                raised(site.rotation.apply(spot), HOVER_METRES),
                Quat::IDENTITY,
            );
            self.glb.add(
                node,
                Thing {
                    name,
                    at,
                    turn,
                    model,
                    extras,
                },
            );
        }
        self.spawns(node, room.hex);
    }

    /// Its cliffs, stairs, passages and bell, and the moving pieces of its challenge.
    fn works(&mut self, room: Parent, site: Site) {
        let (key, hex) = (self.key, site.room.hex);
        let mut shape = art::moving_works(key.atlas, hex);
        // In a light scene, the ground has the cliffs and the stairs.
        if self.options.detail == Detail::Full || key.atlas.crossings(hex).next().is_some() {
            shape = art::works(key.atlas, hex) + shape;
        }
        let shape = shape.at(0.0, -site.room.height(), 0.0);
        let name = format!("works {}", key.number(hex));
        if let Some(model) = self
            .glb
            .model(&name, shape.without_outline(), MaterialKind::Matt)
        {
            self.glb.add(
                room,
                Thing {
                    name,
                    model: Some(model),
                    ..Thing::default()
                },
            );
        }
        for crossing @ Crossing { index, passage, .. } in
            key.atlas.crossings(hex).filter(|it| it.passage.from == hex)
        {
            let [from, to] = [passage.from, passage.to].map(|hex| key.number(hex));
            let name = format!("passage {index} {}", passage.kind);
            let mouths: Vec<_> = crossing
                .openings()
                .map(|(at, _)| placed(key.atlas.on_ground(at)))
                .collect();
            let masts = (crossing.span == Span::Rope).then(|| {
                key.atlas
                    .masts(crossing)
                    .map(|at| placed(key.atlas.on_ground(at)))
            });
            let thing = Thing {
                name: name.clone(),
                at: raised(
                    (centre(passage.to) - centre(hex)).clamp_length_max(INNER_RADIUS),
                    0.0,
                ),
                extras: json!({"type": "passage", "kind": passage.kind, "from": from, "to": to,
                    "one_way": passage.kind.is_one_way(), "open_at_tide": passage.kind.tide(),
                    "drop_metres": rounded(key.atlas.floor(passage.from) - key.atlas.floor(passage.to)),
                    "mouths": mouths, "masts": masts,
                }),
                ..Thing::default()
            };
            let node = self.glb.add(room, thing);
            self.passage_collider(node, &name, crossing);
        }
        if key.atlas.island.bells.iter().any(|bell| bell.room == hex) {
            let thing = Thing {
                name: format!("bell {}", key.number(hex)),
                at: raised(site.bell() - centre(hex), 0.0),
                extras: json!({"type": "bell"}),
                ..Thing::default()
            };
            self.glb.add(room, thing);
        }
    }

    fn challenge(&mut self, room: Parent, site: Site) {
        let (Some(challenge), atlas) = (&site.layout.interior.challenge, self.key.atlas) else {
            return;
        };
        let points = |points: &[Vec2]| -> Vec<_> {
            points
                .iter()
                .map(|&it| placed(atlas.on_ground(site.to_world(it))))
                .collect()
        };
        let key = atlas
            .island
            .keys
            .iter()
            .find(|key| key.room == site.room.hex);
        let thing = Thing {
            name: format!("challenge {}", self.key.number(site.room.hex)),
            at: raised(site.rotation.apply(site.layout.interior.spots.key), 0.0),
            extras: json!({
                "type": "challenge", "kind": challenge.kind, "key": key.map(|it| it.id), "rounds": challenge.rounds,
                "seconds": rounded(challenge.seconds), "points": points(&challenge.points), "targets": points(&challenge.targets),
            }),
            ..Thing::default()
        };
        self.glb.add(room, thing);
    }

    fn spawns(&mut self, room: Parent, hex: Hex) {
        let atlas = self.key.atlas;
        for (index, spawn) in atlas.spawns(hex) {
            let (class, kind) = (spawn.class(), spawn.kind());
            let species = match &spawn.occupant {
                Occupant::Critter(name) => atlas.content.species(name).ok(),
                _ => None,
            };
            let model = self
                .glb
                .shared(&format!("{class} {kind}"), || match spawn.occupant {
                    Occupant::Critter(_) => {
                        let rig = species
                            .map(|it| self.models.body(it.body, it.colour).scaled(it.size.0));
                        rig.unwrap_or_default().at_rest()
                    }
                    Occupant::Crew(kind) => art::crew_member(kind, kind as u32).at_rest(),
                    Occupant::Loot(kind) => art::loot(kind),
                    Occupant::Breakable(kind) => art::breakable(kind, &atlas.habitat().palette),
                });
            let name = format!("spawn {index} {kind}");
            let thing = Thing {
                name: name.clone(),
                at: raised(spawn.place.at(), 0.0),
                model,
                extras: json!({
                    "type": "spawn", "class": class, "kind": kind, "health": species.map(|it| it.health),
                    "speed": species.map(|it| it.speed), "damage": species.map(|it| it.damage),
                }),
                ..Thing::default()
            };
            let node = self.glb.add(room, thing);
            if matches!(spawn.occupant, Occupant::Breakable(_)) {
                self.breakables_collider(node, &name);
            }
        }
    }

    /// A hex's node, whose mesh is its ground, with its water and its plants.
    fn tile(
        &mut self,
        parent: Parent,
        hex: Hex,
        name: String,
        extras: serde_json::Value,
    ) -> Parent {
        let (atlas, palette) = (self.key.atlas, &self.key.atlas.habitat().palette);
        if self.options.detail == Detail::Light {
            let ground = atlas.room(hex).map_or_else(
                || blocks::beach(palette),
                |_| blocks::floor(atlas, hex, palette.ground),
            );
            let model = self
                .glb
                .model(&format!("ground of {name}"), ground, MaterialKind::Matt);
            let at = raised(centre(hex), atlas.floor(hex));
            return self.glb.add(
                parent,
                Thing {
                    name,
                    at,
                    extras,
                    ..Thing::of(model)
                },
            );
        }
        let Terrain { ground, sea, ponds } = Terrain::of(atlas, hex, Shadows::Mapped);
        let floor = atlas.floor(hex);
        let [ground, water] = [ground, sea + ponds].map(|shape| shape.at(0.0, -floor, 0.0));
        // In the game a shader draws the trails, so here they are baked into the colours.
        let ground =
            ground.each(|it| it.colour = it.colour.mix(palette.trail, 4.0 * (it.trail - 0.35)));
        let water = self
            .glb
            .model(&format!("water of {name}"), water, MaterialKind::Matt);
        let water = water.map(|model| Thing {
            name: format!("water of {name}"),
            model: Some(model),
            ..Thing::default()
        });
        let tile = Thing {
            model: self
                .glb
                .model(&format!("ground of {name}"), ground, MaterialKind::Matt),
            at: raised(centre(hex), floor),
            name,
            extras,
            ..Thing::default()
        };
        let (node, coast) = (self.glb.add(parent, tile), Coast::around(atlas, hex));
        if let Some(water) = water {
            self.glb.add(node, water);
        }
        for (index, plant) in atlas.decorations(hex).enumerate() {
            let variety = format!("{} {}", plant.kind, index % PLANT_VARIETIES + 1);
            let grow = || {
                self.models
                    .plant(plant.kind, palette, &mut Seed::from(0).stream(&variety))
            };
            let thing = Thing {
                name: format!("{} {} {} {index}", plant.kind, hex.x, hex.y),
                at: raised(
                    plant.place.at(),
                    coast.height_of_plant(atlas, plant.place.in_world()) - floor,
                ),
                turn: along(bearing(plant.place.at().x)),
                model: self.glb.shared(&variety, grow),
                extras: json!({"type": "decoration", "kind": plant.kind}),
            };
            self.glb.add(node, thing);
        }
        node
    }

    fn doors(&mut self, top: Parent) {
        for (index, door) in self.key.atlas.island.doors.iter().enumerate() {
            let ([near, far], sign) = (door.between.map(centre), Emblem::of(door.key).name);
            let gate = || art::gate(door.key) + art::crest(door.key).at(0.0, CREST_METRES, 0.0);
            let rooms = door.between.map(|hex| self.key.number(hex));
            let thing = Thing {
                name: format!("door {index}"),
                at: self.key.atlas.on_ground(near.midpoint(far)),
                turn: along((far - near).perp()),
                model: self.glb.shared(&format!("{sign} door"), gate),
                extras: json!({"type": "door", "key": door.key, "sign": sign, "between": rooms, "width_metres": rounded(2.0 * OPENING_RADIUS)}),
            };
            let node = self.glb.add(top, thing);
            self.barrier(node, &format!("door {index}"), Quat::IDENTITY);
        }
    }

    fn coast(&mut self, top: Parent) {
        let atlas = self.key.atlas;
        let ground = Map::ground(self.key).inflate(40.0);
        let corners = [
            ground.min,
            ground.min.with_y(ground.max.y),
            ground.max,
            ground.max.with_y(ground.min.y),
        ];
        let mut deep = Shape::default();
        deep.quad(
            corners.map(|at| raised(at, SEA_LEVEL - 0.3)),
            atlas.habitat().palette.deep,
        );
        let sea = Thing {
            name: "sea".to_owned(),
            model: self.glb.model("sea", deep, MaterialKind::Matt),
            ..Thing::default()
        };
        let sea = self.glb.add(top, sea);
        let near = atlas.island.beaches.iter().flat_map(|beach| {
            beach
                .hex
                .range(u32::from(self.options.detail == Detail::Full))
        });
        let near: BTreeSet<_> = near
            .filter(|&hex| atlas.room(hex).is_none())
            .map(Hex::to_array)
            .collect();
        for [q, r] in near {
            self.tile(
                sea,
                Hex::new(q, r),
                format!("coast {q} {r}"),
                json!({"type": "coast", "hex": [q, r]}),
            );
        }
    }

    fn dock(&mut self, top: Parent) {
        let atlas = self.key.atlas;
        let out = atlas.dock.1.outward();
        let start = Thing {
            name: "spawn player".to_owned(),
            at: raised(atlas.on_pier(BOAT_METRES), 0.0),
            // An engine's forward is −z.
            turn: along(-out.perp()),
            model: None,
            extras: json!({"type": "spawn", "class": "player", "kind": "player"}),
        };
        self.glb.add(top, start);
        let pier = art::pier(&mut atlas.island.seed.stream("pier"));
        for (name, shape, metres, way) in [
            ("dock", pier, 0.0, out),
            ("boat", art::boat(), BOAT_METRES, out.perp()),
        ] {
            let thing = Thing {
                name: name.to_owned(),
                at: raised(atlas.on_pier(metres), 0.0),
                turn: along(way),
                model: self.glb.model(name, shape, MaterialKind::Matt),
                extras: json!({"type": name}),
            };
            self.glb.add(top, thing);
        }
    }
}

/// To the centimetre.
fn rounded(metres: f32) -> f64 {
    (f64::from(metres) * 100.0).round() / 100.0 + 0.0
}

fn placed(point: Vec3) -> [f64; 3] {
    point.to_array().map(rounded)
}

pub(super) fn raised(ground: Vec2, metres: f32) -> Vec3 {
    vec3(ground.x, metres, ground.y)
}

/// Turns a model's x axis to a direction on the ground.
pub(super) fn along(way: Vec2) -> Quat {
    let (sine, cosine) = libm::sincosf(-libm::atan2f(way.y, way.x) / 2.0);
    Quat::from_xyzw(0.0, sine, 0.0, cosine)
}
