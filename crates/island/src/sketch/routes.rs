//! Keeps the old passages, tide and challenges, where the way across the island is still the same.

use hexx::Hex;

use super::{Pin, fitting::Attempt, pin::wall};
use crate::{
    Island, Passage, Stage,
    record::PatternRoom,
    verify::{Breach, verify},
};

impl Attempt<'_> {
    /// `island` has its locks. There is none if the routes must be laid afresh.
    pub fn with_old_routes(&self, mut island: Island) -> Option<Island> {
        let base = self.base;
        let ends = |it: &Island| {
            (
                it.critical_path.first().copied(),
                it.critical_path.last().copied(),
            )
        };
        let has_lost_lock = base
            .keys
            .iter()
            .any(|old| island.keys.iter().all(|it| it.id != old.id));
        if ends(&island) != ends(base) || has_lost_lock {
            return None;
        }
        let is_decided = |old: &Passage| {
            let between = [old.from, old.to];
            self.sketch.walls_up(between)
                || self
                    .sketch
                    .passages()
                    .any(|it| wall([it.from, it.to]) == wall(between))
        };
        island.passages = base
            .passages
            .iter()
            .copied()
            .filter(|it| !is_decided(it))
            .collect();
        island.passages.extend(self.sketch.passages());
        island.bells = base
            .bells
            .iter()
            .copied()
            .filter(|it| island.room_at(it.room).is_some())
            .collect();
        (island.tide, island.until) = (base.tide, Some(Stage::Doors));
        for tablet in &mut island.tablets {
            tablet.turns_tide = base
                .tablets
                .iter()
                .any(|old| old.room == tablet.room && old.turns_tide);
        }
        self.move_challenges_with_keys(&mut island);
        let mut island = self.without_unsound_passages(island)?;

        let keeps = |used: &&PatternRoom| gist(&island, used.room) == gist(base, used.room);
        island.pattern_rooms = base.pattern_rooms.iter().filter(keeps).cloned().collect();
        let is_kept = |name: &&_| {
            let uses = |island: &Island| island.pattern_rooms.iter().any(|it| it.pattern == **name);
            uses(&island) || !uses(base)
        };
        island.patterns = base.patterns.iter().filter(is_kept).cloned().collect();
        let mut wanted = self
            .sketch
            .pins()
            .filter(|pin| matches!(pin, Pin::Pattern(_)));
        wanted.all(|pin| pin.holds_on(&island)).then_some(island)
    }

    /// Takes out one old passage after another, as long as the verifier blames one.
    fn without_unsound_passages(&self, mut island: Island) -> Option<Island> {
        loop {
            island.cut_openings();
            let breaches = verify(&island);
            let is_blamed = |passage: &Passage| {
                !self.sketch.has(&Pin::Passage(*passage))
                    && breaches.iter().any(|breach| match breach {
                        Breach::BadPassage(_, from, to, _) => {
                            [from.0, to.0] == [passage.from, passage.to]
                        }
                        Breach::AroundLock(_, room) => [passage.from, passage.to].contains(&room.0),
                        _ => false,
                    })
            };
            match island.passages.iter().position(is_blamed) {
                Some(place) => _ = island.passages.remove(place),
                None => return breaches.is_empty().then_some(island),
            }
        }
    }

    fn move_challenges_with_keys(&self, island: &mut Island) {
        for old in &self.base.keys {
            let new = island
                .keys
                .iter()
                .find(|it| it.id == old.id && it.room != old.room);
            let Some(to) = new.and_then(|it| island.place_of(it.room)) else {
                continue;
            };
            let from = island
                .place_of(old.room)
                .filter(|_| !self.sketch.furnishes(old.room));
            let challenge = from.and_then(|from| island.rooms[from].challenge.take());
            let room = &mut island.rooms[to];
            let is_bare = room.special.is_none() && room.part_of.is_none() && room.pier.is_empty();
            if is_bare && room.challenge.is_none() && !self.sketch.furnishes(room.hex) {
                room.challenge = challenge;
            }
        }
    }
}

/// All that a route pattern may have put in a room.
fn gist(island: &Island, hex: Hex) -> Option<impl PartialEq + use<>> {
    let room = island.room_at(hex)?;
    let passages = island
        .passages
        .iter()
        .filter(|it| [it.from, it.to].contains(&hex));
    Some((
        (room.challenge.clone(), room.special.clone()),
        passages.count(),
        island.keys.iter().any(|it| it.room == hex),
        island.tablets.iter().any(|it| it.room == hex),
    ))
}
