//! Builds the island as far as its dock, its path, and the prizes that are pinned or kept.

use bevy::platform::collections::HashSet;
use hexx::Hex;
use tumbletide_base::files::Name;

use super::{Conflict, Pin, demands::Demands, fitting::Attempt, walls::Walls};
use crate::{
    Beach, Dock, Island, Room, RoomChallenge, Stage, Tablet,
    content::Dealer,
    hexes::{Rotation, Side, Sides},
    pipeline::{Land, Relief, RoomId, Ways},
    stages,
};

impl Attempt<'_> {
    /// The stage `critical-path` has yet to add the prizes that are missing.
    pub fn lay_rooms(&self) -> Result<Island, Conflict> {
        let mut demands = self.demands()?;
        let land = Land::new(self.shape_land(&mut demands)?);
        let dock = demands
            .dock
            .map_or_else(|| self.choose_dock(&land, &demands), Ok)?;
        demands.levels.insert(dock.room.to_array(), 0);
        let walls = self.open_walls(&land, &demands)?;
        let start = land
            .room_at(dock.room)
            .expect("the dock's room is pinned, or was chosen from the land");
        let path = stages::path_from(
            &walls.ways,
            dock,
            start,
            Some(self.goal(&walls.ways, start)?),
        );

        let mut island = self.emptied.clone();
        let levels = self.levels(&walls, start);
        let room = |room: RoomId| Room {
            exits: walls.ways.exits[room],
            level: levels[room],
            ..(self.base.room_at(land.hex(room)).cloned())
                .unwrap_or_else(|| Room::bare(land.hex(room), 0, Name::new("")))
        };
        island.rooms = land.rooms().map(room).collect();
        island.beaches = stages::caps(&land)
            .iter()
            .map(|cap| Beach { hex: cap.hex })
            .collect();
        island.critical_path = path.rooms.iter().map(|&room| land.hex(room)).collect();
        (island.dock, island.until) = (Some(dock), Some(Stage::Beaches));
        island.cut_openings();
        self.claim_regions(&mut island, &walls.ways, start);
        self.count_again(&mut island);
        self.keep_tablets(&mut island);
        self.furnish(&mut island);
        Ok(island)
    }

    /// The old dock, or the nearest mooring to it.
    fn choose_dock(&self, land: &Land, demands: &Demands) -> Result<Dock, Conflict> {
        let docks = stages::moorings_of(land)
            .into_iter()
            .map(|(room, side)| Dock {
                hex: land.hex(room) + side.step(),
                room: land.hex(room),
            });
        let old = self.old_dock();
        // With no old dock, one end of the island gives the longest way across it.
        let end = || {
            let start = stages::pick_beach(land, &mut self.luck.stream("beach", &[]));
            let exits = land
                .rooms()
                .map(|room| Sides::ALL.without(land.coast(room)))
                .collect();
            land.hex(
                (Ways { land, exits })
                    .flood(&[start])
                    .last()
                    .map_or(start, |visit| visit.room),
            )
        };
        let near = old
            .map(|it| it.room)
            .or_else(|| (!self.luck.is_restless()).then(end));
        let cost = |dock: &Dock| {
            let is_steep = |(&at, &level): (&[i32; 2], &u8)| {
                dock.room.distance_to(Hex::from_array(at)) < level.into()
            };
            (
                demands.levels.iter().any(is_steep),
                Some(*dock) != old,
                self.sketch.furnishes(dock.room) && !self.luck.is_restless(),
                near.map(|near| near.distance_to(dock.room)),
                self.rank_of(*dock),
            )
        };
        let is_free = |dock: &Dock| {
            let prefab = self
                .sketch
                .prefab(dock.room)
                .and_then(|it| self.base.content.prefab(it).ok());
            self.may_moor_at(dock.room)
                && prefab.is_none_or(|it| it.open.is_none())
                && demands
                    .levels
                    .get(&dock.room.to_array())
                    .is_none_or(|&it| it == 0)
        };
        let all: Vec<_> = docks.collect();
        let best = all.iter().copied().filter(is_free).min_by_key(cost);
        best.ok_or_else(|| {
            Conflict::at(
                all.iter().map(|it| it.room),
                "the pins on the coast leave no room for a dock",
            )
        })
    }

    /// The pinned goal, or else a furthest room, the old one if it can be.
    fn goal(&self, ways: &Ways, start: RoomId) -> Result<RoomId, Conflict> {
        let (land, visits) = (ways.land, ways.flood(&[start]));
        let rank = |hex: Hex| {
            (
                !self.sketch.bars_tablet(hex),
                self.base.critical_path.last() == Some(&hex),
            )
        };
        let furthest = visits
            .iter()
            .max_by_key(|it| (it.steps, rank(land.hex(it.room))));
        let goal =
            (self.sketch.goal().and_then(|hex| land.room_at(hex))).or(furthest.map(|it| it.room));
        let goal = goal.unwrap_or(start);
        if self.sketch.bars_tablet(land.hex(goal)) {
            let reason = "this is the furthest room, so it holds a tablet; pin the goal elsewhere";
            return Err(Conflict::at([land.hex(goal)], reason));
        }
        Ok(goal)
    }

    /// The old terraces are kept if they still climb from the dock. The pinned levels then win.
    fn levels(
        &self,
        Walls {
            ways,
            levels: limits,
            ..
        }: &Walls,
        start: RoomId,
    ) -> Vec<u8> {
        let (land, mut relief) = (ways.land, Relief::flat(ways.land));
        let old = |room: RoomId| self.base.room_at(land.hex(room)).map(|it| it.level);
        if old(start) == Some(0) {
            let mut is_known = vec![false; land.count()];
            for room in ways.flood(&[start]).into_iter().map(|visit| visit.room) {
                let before = ways
                    .from(room)
                    .find(|&it| is_known[it])
                    .map(|it| relief.levels[it]);
                (relief.levels[room], is_known[room]) = (old(room).or(before).unwrap_or(0), true);
            }
            relief.settle(ways);
        } else {
            stages::raise_terraces(
                &mut relief,
                ways,
                start,
                self.base.inputs.settings.terraces as u8,
            );
        }
        // Neither the levels nor their limits change by more than one along an exit, so nor does this.
        let clamped = relief.levels.iter().zip(limits);
        clamped
            .map(|(&level, &[low, high])| level.clamp(low, high))
            .collect()
    }

    /// A new room joins the region that it is reached from, until that is full.
    fn claim_regions(&self, island: &mut Island, ways: &Ways, start: RoomId) {
        let mut regions: Vec<_> = (island.rooms.iter())
            .map(|it| Some(self.base.room_at(it.hex)?.region))
            .collect();
        let mut counts = vec![
            0;
            regions
                .iter()
                .flatten()
                .max()
                .map_or(0, |&it| it as usize + 1)
                .min(self.base.rooms.len())
        ];
        for &region in regions.iter().flatten() {
            counts
                .get_mut(region as usize)
                .into_iter()
                .for_each(|count| *count += 1);
        }
        for room in ways.flood(&[start]).into_iter().map(|visit| visit.room) {
            if regions[room].is_none() {
                let has_space = |&region: &u32| {
                    counts
                        .get(region as usize)
                        .is_some_and(|&it| it < 2 * island.inputs.settings.region_size)
                };
                let beside = ways.from(room).filter_map(|it| regions[it]).find(has_space);
                let region = beside.unwrap_or(counts.len() as u32);
                counts.resize(counts.len().max(region as usize + 1), 0);
                counts[region as usize] += 1;
                (regions[room], island.rooms[room].region) = (Some(region), region);
            }
        }
    }

    /// The counts of critters and rewards follow the count of rooms.
    fn count_again(&self, island: &mut Island) {
        let rooms = island.rooms.len() as u32;
        if island.plan.quota.is_none_or(|quota| quota.rooms != rooms) {
            let mut inputs = self.emptied.inputs.clone();
            inputs.rooms = Some(rooms);
            island.plan.quota = Some(stages::quota(&inputs, island.plan.size.base_rooms));
        }
    }

    /// The goal's and the pinned ones, and then old ones up to the quota.
    fn keep_tablets(&self, island: &mut Island) {
        let pinned = self.sketch.pins().filter_map(|pin| match pin {
            Pin::Tablet(hex, true) => Some(*hex),
            _ => None,
        });
        let mut rooms: Vec<_> = island.critical_path.last().copied().into_iter().collect();
        rooms.extend(pinned.filter(|hex| island.critical_path.last() != Some(hex)));
        let wanted = self
            .base
            .tablets
            .len()
            .max(island.plan.quota.unwrap_or_default().tablets as usize);
        let mut old: Vec<_> = self.base.tablets.iter().map(|it| it.room).collect();
        old.sort_by_key(|hex| self.base.critical_path.last() == Some(hex));
        let is_dropped = |hex: &Hex| {
            self.sketch.bars_tablet(*hex) || self.base.critical_path.last() == Some(hex)
        };
        // A pinned tablet that no old one has made way for is one more.
        let added = rooms[1..].iter().filter(|hex| !old.contains(hex)).count();
        let freed = old
            .iter()
            .filter(|hex| is_dropped(hex) && !rooms.contains(hex))
            .count();
        let wanted = if old.is_empty() {
            wanted
        } else {
            wanted + added.saturating_sub(freed)
        };
        for hex in old {
            let is_sound = island.room_at(hex).is_some_and(|it| it.pier.is_empty())
                && !self.sketch.bars_tablet(hex);
            rooms
                .extend((is_sound && rooms.len() < wanted && !rooms.contains(&hex)).then_some(hex));
        }
        island.tablets = rooms
            .into_iter()
            .map(|room| Tablet {
                room,
                turns_tide: false,
            })
            .collect();
    }

    fn furnish(&self, island: &mut Island) {
        let moved: HashSet<&Name> = (self.sketch.pins())
            .filter_map(|pin| {
                if let Pin::Special(_, name) = pin {
                    Some(name)
                } else {
                    None
                }
            })
            .collect();
        island
            .plan
            .size
            .specials
            .retain(|name| !moved.contains(name));
        for room in &mut island.rooms {
            if self.sketch.furnishes(room.hex) || !room.pier.is_empty() {
                (room.special, room.challenge) = (None, None);
            }
            room.special.take_if(|name| moved.contains(name));
            for pin in self.pins_on.get(&room.hex).into_iter().flatten() {
                match pin {
                    Pin::Special(_, name) => {
                        room.special = Some(name.clone());
                        island.plan.size.specials.push(name.clone());
                    }
                    Pin::Challenge(_, name) => room.challenge = self.challenge(room.hex, name),
                    _ => {}
                }
            }
        }
        self.dissolve_landmarks(island);
        for place in 0..island.rooms.len() {
            self.fit_prefab(island, place);
        }
    }

    /// A name that is a kind of challenge stands for any of its files, the old one first.
    fn challenge(&self, hex: Hex, name: &Name) -> Option<RoomChallenge> {
        let old = self
            .base
            .room_at(hex)
            .and_then(|room| room.challenge.clone());
        let files = self.base.content.all_challenges().filter_map(|file| {
            Some(RoomChallenge {
                kind: file.challenge?,
                layout: file.name.clone(),
            })
        });
        let suited: Vec<_> = files
            .filter(|it| it.layout == *name || it.kind.name() == name.as_str())
            .collect();
        let drawn = || self.luck.stream("challenge", &[hex]).pick(&suited).cloned();
        old.filter(|it| suited.contains(it)).or_else(drawn)
    }

    /// A landmark that has lost a hex, or that a pin needs a part of, becomes plain rooms.
    fn dissolve_landmarks(&self, island: &mut Island) {
        let is_whole = |old: &Room| {
            island.room_at(old.hex).is_some_and(|room| {
                let is_inner = |side: Side| {
                    self.base
                        .room_at(old.hex + side.step())
                        .is_some_and(|it| it.part_of == old.part_of)
                };
                let is_even = |side: Side| {
                    island
                        .room_at(old.hex + side.step())
                        .is_some_and(|it| it.level == room.level)
                };
                let mut pins = self.pins_on.get(&old.hex).into_iter().flatten();
                let is_split = pins.any(|pin| {
                    let is_within = |hex| {
                        self.base
                            .room_at(hex)
                            .is_some_and(|it| it.part_of == old.part_of)
                    };
                    matches!(pin, Pin::Door(_) | Pin::Passage(_)) && pin.hexes().all(is_within)
                });
                Sides::matching(is_inner)
                    .iter()
                    .all(|side| room.exits.contains(side) && is_even(side))
                    && !(is_split || self.sketch.furnishes(old.hex))
                    && room.pier.is_empty()
            })
        };
        let parts = self.base.rooms.iter().filter(|room| room.part_of.is_some());
        let broken: HashSet<_> = parts
            .filter(|it| !is_whole(it))
            .map(|it| it.part_of)
            .collect();
        for room in island
            .rooms
            .iter_mut()
            .filter(|it| broken.contains(&it.part_of))
        {
            room.part_of = None;
        }
    }

    /// A room keeps its prefab if that still fits its exits.
    fn fit_prefab(&self, island: &mut Island, place: usize) {
        let (content, mut room) = (&self.base.content, island.rooms[place].clone());
        let open = room.exits.union(room.pier);
        if let Some(name) = self
            .sketch
            .prefab(room.hex)
            .filter(|&name| *name != room.prefab)
        {
            (room.prefab, room.variant, room.rotation) = (name.clone(), 0, Rotation::default());
        }
        if room.part_of.is_none() {
            let turns = content
                .prefab(&room.prefab)
                .into_iter()
                .flat_map(|it| it.rotations(open));
            if let Some(rotation) = turns.min_by_key(|&it| it != room.rotation) {
                room.rotation = rotation;
            } else {
                let mut dealer = Dealer::new(
                    content,
                    &island.inputs.zone_name(),
                    island.inputs.settings.wetness,
                )
                .after(island.rooms.iter().map(|other| &other.prefab));
                let fit = dealer.deal(open, &mut self.luck.stream("prefab", &[room.hex]));
                (room.rotation, room.variant) = (fit.placement.rotation, fit.placement.variant());
                room.prefab = fit.prefab;
            }
        }
        room.special_rotation.take_if(|_| room.special.is_none());
        let built = room
            .special
            .as_ref()
            .and_then(|_| content.site(&room))
            .map(|site| site.rotation);
        room.special_rotation = built.filter(|&built| built != room.rotation);
        island.rooms[place] = room;
    }
}
