//! The route as far as it has been built.

use tumbletide_base::{files::Name, seed::Stream};

use super::passages::Link;
use crate::{
    Passage, Sketch, Tide,
    content::{Pattern, PrefabEntry, Slot},
    hexes::Sides,
    layout::ChallengeKind,
    pipeline::{
        Grid, Order, Relief, RoomId, Ways,
        parts::{CriticalPath, Lock},
    },
    record::PatternRoom,
    settings::Settings,
    stages::branches::Branches,
};

/// The bit of [`Plan::behind`] for the step that the tide covers. The keys' ids are the lower ones.
pub(super) const TIDE_BIT: u16 = 1 << 15;

pub(super) type Named<'a> = (&'a Name, &'a Pattern);

pub(super) struct Plan<'a> {
    order: &'a Order,
    pub settings: &'a Settings,
    pub ways: &'a Ways<'a>,
    pub relief: &'a Relief,
    pub path: &'a CriticalPath,
    pub branches: Branches,
    pub stream: Stream,

    /// For each room, a bit for each lock that lies between it and the dock.
    pub behind: Vec<u16>,
    /// Whether each room holds something already: the dock, a prize, a key or a bell.
    pub is_taken: Vec<bool>,
    /// The rooms of the keys that a sketch has placed, until their locks are laid.
    pub given_keys: Vec<RoomId>,
    /// How many passages end in each room.
    pub passage_ends: Vec<u8>,
    /// The sides of each room that a passage opens.
    pub mouths: Vec<Sides>,
    /// The beaches that a passage or the pier crosses, or the boat lies beside.
    pub is_crossed: Grid<bool>,

    pub passages: Vec<Passage>,
    pub uses: Vec<PatternRoom>,
    pub challenges: Vec<(RoomId, &'a PrefabEntry)>,
    pub bell: Option<RoomId>,
    pub tide: Tide,
    pub turns_tide: bool,
}

impl<'a> Plan<'a> {
    pub fn new(
        order: &'a Order,
        ways: &'a Ways,
        relief: &'a Relief,
        path: &'a CriticalPath,
        stream: Stream,
    ) -> Self {
        let count = ways.land.count();
        let mut plan = Self {
            order,
            settings: &order.inputs.settings,
            ways,
            relief,
            path,
            branches: Branches::of(ways, path),
            stream,
            behind: vec![0; count],
            is_taken: vec![false; count],
            given_keys: Vec::new(),
            passage_ends: vec![0; count],
            mouths: vec![Sides::default(); count],
            is_crossed: ways.land.grid_of(false),
            passages: Vec::new(),
            uses: Vec::new(),
            challenges: Vec::new(),
            bell: None,
            tide: Tide::Low,
            turns_tide: false,
        };
        plan.is_taken[path.rooms[0]] = true;
        for hex in path.dock.hex.range(1) {
            plan.is_crossed[hex] = true;
        }
        plan
    }

    /// Leaves alone the rooms that a sketch has filled, and lays its passages.
    pub fn take_given(&mut self, locks: &[&Lock], passages: &[&Passage]) {
        let (land, sketch) = (self.ways.land, self.sketch());
        for room in land
            .rooms()
            .filter(|&room| sketch.furnishes(land.hex(room)))
        {
            self.is_taken[room] = true;
        }
        self.given_keys = (locks.iter().filter_map(|it| land.room_at(it.key.room))).collect();
        for &&Passage { from, to, kind } in passages {
            if let Some((from, to)) = land.room_at(from).zip(land.room_at(to)) {
                self.lay(Link { from, to, kind });
            }
        }
    }

    pub fn sketch(&self) -> &'a Sketch {
        &self.order.inputs.sketch
    }

    /// The patterns that a sketch asks for, and that the route lacks so far.
    pub fn owed_patterns(&self) -> impl Iterator<Item = Named<'a>> {
        let all = self.order.content.patterns.iter();
        all.filter(|&it| self.sketch().wants_pattern(it.0) && !self.has_used(it))
    }

    /// The patterns for some places, in an order that is drawn by their weights. Any that are owed
    /// come first.
    pub fn draw_patterns(&mut self, slots: &[Slot]) -> Vec<Named<'a>> {
        let all = self.order.content.patterns.iter();
        let mut left: Vec<_> =
            (all.filter(|(_, it)| slots.contains(&it.at) && it.weight.0 > 0.0)).collect();
        for place in 0..left.len() {
            let weights = left[place..].iter().map(|(_, pattern)| pattern.weight.0);
            let mut drawn = self.stream.between(0.0, weights.clone().sum());
            let passed = weights.take_while(|weight| {
                drawn -= weight;
                drawn > 0.0
            });
            let picked = (place + passed.count()).min(left.len() - 1);
            left.swap(place, picked);
        }
        let mut owed: Vec<_> =
            (self.owed_patterns().filter(|it| slots.contains(&it.1.at))).collect();
        self.stream.shuffle(&mut owed);
        left.splice(..0, owed);
        left
    }

    /// As [`Self::draw_patterns`], but with none unless `route_chance` comes up. While any are owed,
    /// it gives only those.
    pub fn draw_route(&mut self, slot: Slot) -> Vec<Named<'a>> {
        let mut owed: Vec<_> = self.owed_patterns().filter(|it| it.1.at == slot).collect();
        if !owed.is_empty() {
            self.stream.shuffle(&mut owed);
            return owed;
        }
        let is_routed = self.stream.chance(self.settings.route_chance);
        self.draw_patterns(is_routed.then_some(slot).as_slice())
    }

    pub fn note_use(&mut self, (name, _): Named, room: RoomId) {
        let used = PatternRoom {
            pattern: name.clone(),
            room: self.ways.land.hex(room),
        };
        if !self.uses.contains(&used) {
            self.uses.push(used);
        }
    }

    pub fn has_used(&self, (name, _): Named) -> bool {
        self.uses.iter().any(|used| used.pattern == *name)
    }

    /// Whether a challenge may take the place of the room's interior.
    pub fn is_free(&self, room: RoomId) -> bool {
        !self.is_taken[room]
            && !self.relief.is_in_landmark(room)
            && !self.given_keys.contains(&room)
    }

    /// Gives a free room a challenge, of a kind that the island lacks if there is one.
    pub fn set_challenge(
        &mut self,
        room: RoomId,
        is_allowed: impl Fn(ChallengeKind) -> bool,
    ) -> bool {
        let all = self
            .order
            .content
            .challenges_of(&self.order.inputs.zone_name());
        let mut allowed: Vec<_> =
            (all.filter(|it| it.challenge.is_some_and(&is_allowed))).collect();
        let is_new = |entry: &&PrefabEntry| {
            (self.challenges.iter()).all(|(_, other)| other.challenge != entry.challenge)
        };
        if allowed.iter().any(is_new) {
            allowed.retain(is_new);
        }
        // The first is of the zone's own kinds, so that each zone brings something new.
        let own = &self.order.content.habitat_of(&self.order.inputs).challenges;
        let is_own = |entry: &&PrefabEntry| entry.challenge.is_some_and(|it| own.contains(&it));
        if self.challenges.is_empty() && allowed.iter().any(is_own) {
            allowed.retain(is_own);
        }
        let picked = self.stream.pick(&allowed);
        self.challenges.extend(picked.map(|&entry| (room, entry)));
        picked.is_some()
    }
}
