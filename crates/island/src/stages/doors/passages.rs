//! Which passages may be laid where, and laying them.

use hexx::Hex;

use super::plan::{Plan, TIDE_BIT};
use crate::{Passage, PassageKind, hexes::Sides, pipeline::RoomId, record::Span};

/// With more passages than this, a room would have hardly a wall left.
const MOST_IN_A_ROOM: u8 = 2;

/// A passage that could be laid.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub from: RoomId,
    pub to: RoomId,
    pub kind: PassageKind,
}

impl Plan<'_> {
    /// The passages that could be laid from `room`: to each room beside it or across a beach from
    /// it, the first of `kinds` that suits.
    pub fn links_from(&self, room: RoomId, kinds: &[PassageKind]) -> impl Iterator<Item = Link> {
        (self.in_reach(room, kinds)).filter_map(move |to| self.link(room, to, kinds))
    }

    pub fn links_into(&self, room: RoomId, kinds: &[PassageKind]) -> impl Iterator<Item = Link> {
        (self.in_reach(room, kinds)).filter_map(move |from| self.link(from, room, kinds))
    }

    fn in_reach(&self, room: RoomId, kinds: &[PassageKind]) -> impl Iterator<Item = RoomId> {
        let land = self.ways.land;
        let walls = Sides::ALL.without(self.ways.exits[room].union(self.mouths[room]));
        let is_on_shore =
            self.relief.levels[room] == 0 && kinds.iter().any(|it| it.tide().is_some());
        let beaches = (land.coast(room).iter().filter(move |_| is_on_shore))
            .map(move |side| land.hex(room) + side.step());
        let across = (beaches.flat_map(Hex::all_neighbors))
            .filter(move |hex| hex.unsigned_distance_to(land.hex(room)) == 2)
            .filter_map(|hex| land.room_at(hex));
        land.through(room, walls)
            .map(|(_, beyond)| beyond)
            .chain(across)
            .filter(move |&other| !self.sketch().walls_up([room, other].map(|it| land.hex(it))))
    }

    fn link(&self, from: RoomId, to: RoomId, kinds: &[PassageKind]) -> Option<Link> {
        let mut links = kinds.iter().map(|&kind| Link { from, to, kind });
        links.find(|&link| {
            self.is_fair(link)
                && match self.span(link) {
                    Span::Gap(_) => self.suits_levels(link),
                    Span::Strand(beach) => !self.is_crossed[beach] && !self.has_rope(link),
                    Span::Rope => false,
                }
        })
    }

    fn has_rope(&self, link: Link) -> bool {
        let Passage { from, to, .. } = self.passage(link);
        (self.passages.iter()).any(|it| [[from, to], [to, from]].contains(&[it.from, it.to]))
    }

    /// Whether it leads around no lock, and its rooms have space for it.
    pub fn is_fair(&self, Link { from, to, kind }: Link) -> bool {
        let (near, far) = (self.behind[from], self.behind[to]);
        self.passage_ends[from].max(self.passage_ends[to]) < MOST_IN_A_ROOM
            // Two hexes of one large room may face each other across a beach.
            && !(self.relief.is_in_landmark(from) && self.relief.is_in_landmark(to))
            && match kind {
                PassageKind::Ledge | PassageKind::Shortcut => far & !near == 0,
                PassageKind::Secret | PassageKind::Causeway => near == far,
                PassageKind::Pontoon => self.bell.is_some() && (near ^ far) & !TIDE_BIT == 0,
            }
    }

    fn suits_levels(&self, Link { from, to, kind }: Link) -> bool {
        let (near, far) = (self.relief.levels[from], self.relief.levels[to]);
        match kind {
            PassageKind::Ledge => near > far,
            PassageKind::Shortcut => near + 1 >= far,
            PassageKind::Secret => near.abs_diff(far) <= 1,
            PassageKind::Causeway | PassageKind::Pontoon => near + far == 0,
        }
    }

    fn passage(&self, Link { from, to, kind }: Link) -> Passage {
        let [from, to] = [from, to].map(|room| self.ways.land.hex(room));
        Passage { from, to, kind }
    }

    fn span(&self, link: Link) -> Span {
        let level_at = |hex| Some(self.relief.levels[self.ways.land.room_at(hex)?]);
        self.passage(link).span(level_at, Some(self.path.dock.hex))
    }

    pub fn lay(&mut self, link: Link) {
        let (passage, span) = (self.passage(link), self.span(link));
        for ((_, side), room) in passage.mouths(span).zip([link.from, link.to]) {
            self.mouths[room] = self.mouths[room].with(side);
        }
        if let Span::Strand(beach) = span {
            self.is_crossed[beach] = true;
        }
        self.passage_ends[link.from] += 1;
        self.passage_ends[link.to] += 1;
        self.passages.push(passage);
    }
}
