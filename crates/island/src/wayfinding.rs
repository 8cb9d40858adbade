//! Finding the way over an island: from hex to hex, and across a room.

use bevy::math::Vec2;
use hexx::Hex;
use pathfinding::directed::dijkstra::dijkstra;

use crate::{
    Atlas, Crossing, Door, PassageKind, Room, Span, Tide,
    hexes::{Side, centre, hex_at},
    terrain::Join,
};

/// Within this many metres of an opening's middle, a walker heads straight through it.
const THRESHOLD_METRES: f32 = 1.8;

/// One move between hexes: through an exit, along the pier, or by a passage. A strand takes two,
/// since its beach is a hex of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hop {
    pub from: Hex,
    pub to: Hex,
    /// With its index in the island's list.
    pub door: Option<(usize, Door)>,
    pub crossing: Option<Crossing>,
}

impl Hop {
    pub fn is_rope(self) -> bool {
        self.crossing.is_some_and(|it| it.span == Span::Rope)
    }

    pub fn kind(self) -> Option<PassageKind> {
        self.crossing.map(|it| it.passage.kind)
    }

    /// Whether its passage lets a walker by. `is_opened` tells of a shortcut or a secret, by index.
    pub fn is_passable(self, tide: Tide, is_opened: impl Fn(usize) -> bool) -> bool {
        self.crossing.is_none_or(|it| match it.passage.kind {
            PassageKind::Ledge => true,
            PassageKind::Shortcut | PassageKind::Secret => is_opened(it.index),
            kind => kind.tide() == Some(tide),
        })
    }

    /// Whether it is a shortcut, from the side on which it can be opened.
    pub fn opens_shortcut(self) -> bool {
        (self.crossing).is_some_and(|it| {
            it.passage.kind == PassageKind::Shortcut && it.passage.from == self.from
        })
    }
}

impl Atlas {
    /// Every move from a hex, whatever is shut just now. No ledge is climbed.
    pub fn hops(&self, from: Hex) -> impl Iterator<Item = Hop> {
        let pier = self.dock.0 + self.dock.1.step();
        let gangway = [(pier, self.dock.0), (self.dock.0, pier)]
            .into_iter()
            .filter_map(move |(end, other)| (end == from).then_some(other));
        let is_plain = move |&to: &Hex| self.crossing_between(from, to).is_none();
        let exits = self.room(from).into_iter().flat_map(Room::neighbours);
        let plain = exits.filter(is_plain).chain(gangway).map(|to| (to, None));
        let crossed = self.crossings(from).flat_map(move |crossing| {
            let passage = crossing.passage;
            let ends = match crossing.span {
                Span::Strand(beach) if beach == from => [Some(passage.from), Some(passage.to)],
                Span::Strand(beach) => [Some(beach), None],
                _ if passage.from == from => [Some(passage.to), None],
                _ => [
                    (passage.kind != PassageKind::Ledge).then_some(passage.from),
                    None,
                ],
            };
            ends.into_iter()
                .flatten()
                .map(move |to| (to, Some(crossing)))
        });
        plain.chain(crossed).map(move |(to, crossing)| Hop {
            from,
            to,
            door: self.door_between(from, to),
            crossing,
        })
    }

    pub fn hop(&self, from: Hex, to: Hex) -> Option<Hop> {
        self.hops(from).find(|hop| hop.to == to)
    }

    /// The passage that leads through the side between two hexes.
    pub fn crossing_between(&self, one: Hex, other: Hex) -> Option<Crossing> {
        self.crossings(one).find(|it| {
            let ends = [it.passage.from, it.passage.to];
            match it.span {
                Span::Gap(_) => ends.contains(&other),
                Span::Strand(beach) => beach == other || beach == one && ends.contains(&other),
                Span::Rope => false,
            }
        })
    }

    /// The shortest walk to a hex that `is_goal`, both ends included.
    pub fn walk(
        &self,
        from: Hex,
        is_goal: impl Fn(Hex) -> bool,
        passes: impl Fn(Hop) -> bool,
    ) -> Option<Vec<Hex>> {
        let onward = |&hex: &Hex| {
            self.hops(hex)
                .filter(|&hop| passes(hop))
                .map(|hop| (hop.to, 1))
        };
        Some(dijkstra(&from, onward, |&hex| is_goal(hex))?.0)
    }

    /// The next point to head for on the way from `from` to `to`. `next` is the next hex of the
    /// route, if that is a neighbour, or else the present one.
    pub fn waypoint(&self, from: Vec2, next: Hex, to: Vec2) -> Vec2 {
        let here = hex_at(from);
        let mut goal = to;
        if let Some(side) = Side::between(here, next) {
            goal = centre(here) + side.midpoint();
            if from.distance(goal) < THRESHOLD_METRES {
                return goal + side.outward() * THRESHOLD_METRES;
            }
        }
        let Some(site) = self.site(here) else {
            return self.along_strand(here, from, goal);
        };
        let navigation = &site.layout.navigation;
        site.to_world(navigation.waypoint(site.to_local(from), site.to_local(goal)))
    }

    /// A strand may bend at the middle of its beach. The pier is straight, and both are bare.
    fn along_strand(&self, beach: Hex, from: Vec2, to: Vec2) -> Vec2 {
        let middle = centre(beach);
        let is_past_bend = (from - middle).dot(to - middle) > 0.0 || from.distance(middle) < 1.2;
        if is_past_bend || self.crossings(beach).next().is_none() {
            to
        } else {
            middle
        }
    }

    /// Whether a walker can stand at `to`, in the same room as `from`, and go straight there.
    pub fn is_open_between(&self, from: Vec2, to: Vec2) -> bool {
        let site = self
            .site(hex_at(to))
            .filter(|site| site.room.hex == hex_at(from));
        site.is_some_and(|site| site.layout.navigation.reaches(site.to_local(to)))
            && self.is_clear(from, to)
    }

    /// Whether a walker can go straight between two points that are less than a room apart, and
    /// back.
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        let (here, there) = (hex_at(from), hex_at(to));
        let join = Side::between(here, there).map(|side| self.join(here, side));
        !matches!(join, Some(Join::Ledge | Join::Ladder)) && self.is_in_view(from, to)
    }

    /// Whether nothing solid stands between two points that are less than a room apart.
    pub fn is_in_view(&self, from: Vec2, to: Vec2) -> bool {
        [from, to]
            .iter()
            .filter_map(|&end| self.site(hex_at(end)))
            .all(|site| {
                site.layout
                    .navigation
                    .is_clear(site.to_local(from), site.to_local(to))
            })
    }
}
