//! Promise 8: exits climb gently and ledges drop. Also that passages, bells and large rooms are
//! where they can be.

use std::collections::{HashMap, HashSet};

use hexx::Hex;

use super::{Audit, Breach};
use crate::{
    Passage, PassageKind,
    hexes::{Shown, Side},
    record::Span,
};

/// Far above the highest that the settings can ask for.
pub(crate) const HIGHEST_LEVEL: u8 = 50;
/// The most ropes that may end in one room.
const MOST_ROPES: usize = 6;

impl Audit<'_> {
    pub(super) fn check_levels(&mut self) {
        for room in &self.island.rooms {
            let hex = Shown(room.hex);
            self.require(room.level <= HIGHEST_LEVEL, Breach::TooHigh(hex));
            self.require(
                room.level == 0 || room.pier.is_empty(),
                Breach::DockAloft(hex),
            );
            for next in room.neighbours() {
                let is_gentle = self.rooms[&next].level <= room.level.saturating_add(1);
                self.require(is_gentle, Breach::TooSteep(hex, Shown(next)));
            }
        }
    }

    pub(super) fn check_landmarks(&mut self) {
        let island = self.island;
        let doors: HashSet<_> = island.doors.iter().map(|door| door.between).collect();
        for (room, first) in (island.rooms.iter()).filter_map(|room| Some((room, room.part_of?))) {
            // An unknown one is reported with the prefabs.
            let Ok(landmark) = self.content.landmark(&room.prefab) else {
                continue;
            };
            let is_whole = landmark.hexes_from(first, room.rotation).all(|hex| {
                let is_beside = Side::between(room.hex, hex).is_some();
                let is_open =
                    room.neighbours().any(|next| next == hex) && !doors.contains(&[room.hex, hex]);
                self.rooms.get(&hex).is_some_and(|other| {
                    (other.part_of, &other.prefab) == (room.part_of, &room.prefab)
                        && (other.level, other.rotation) == (room.level, room.rotation)
                        && (is_open || !is_beside)
                })
            });
            let is_bare =
                room.special.is_none() && room.challenge.is_none() && room.pier.is_empty();
            self.require(is_whole && is_bare, Breach::BrokenLandmark(Shown(room.hex)));
        }
    }

    pub(super) fn check_passages(&mut self) {
        let island = self.island;
        let (mut pairs, mut beaches) = (HashSet::new(), HashSet::new());
        let mut ropes: HashMap<Hex, usize> = HashMap::new();
        for &passage in &island.passages {
            let Passage { from, to, kind } = passage;
            let fault = |why| Breach::BadPassage(kind, Shown(from), Shown(to), why);
            let (Some(&near), Some(&far)) = (self.rooms.get(&from), self.rooms.get(&to)) else {
                self.breaches.push(fault("does not join two rooms"));
                continue;
            };
            let is_new = pairs.insert([from, to]) && pairs.insert([to, from]);
            self.require(
                is_new,
                fault("must be the only passage between two different rooms"),
            );
            let is_exit = near.neighbours().any(|next| next == to);
            self.require(
                !is_exit || kind.tide().is_some(),
                fault("must not be an exit too"),
            );
            let is_inner = near.part_of.is_some() && near.part_of == far.part_of;
            self.require(!is_inner, fault("lies within one large room"));

            let level_at = |hex| Some(self.rooms.get(&hex)?.level);
            let span = passage.span(level_at, island.dock.map(|dock| dock.hex));
            let drops = near.level > far.level && matches!(span, Span::Gap(_));
            self.require(
                drops || kind != PassageKind::Ledge,
                fault("must drop to a neighbour"),
            );
            match span {
                Span::Gap(_) => self.require(
                    kind.tide().is_none() || (near.level, far.level) == (0, 0),
                    fault("must be at level 0, where the tide reaches"),
                ),
                Span::Strand(beach) => {
                    self.require(beaches.insert(beach), fault("crosses another's beach"));
                }
                Span::Rope => {
                    for end in [from, to] {
                        let count = ropes.entry(end).or_default();
                        *count += 1;
                        self.require(
                            *count <= MOST_ROPES,
                            fault("is one rope too many for a room"),
                        );
                    }
                }
            }
        }
        let mut bells = HashSet::new();
        for room in island.bells.iter().map(|bell| bell.room) {
            self.require(
                self.rooms.contains_key(&room),
                Breach::NoSuchRoom("bell", Shown(room)),
            );
            self.require(bells.insert(room), Breach::TwoBells(Shown(room)));
        }
        for room in island.pattern_rooms.iter().map(|used| used.room) {
            self.require(
                self.rooms.contains_key(&room),
                Breach::NoSuchRoom("pattern", Shown(room)),
            );
        }
    }
}
