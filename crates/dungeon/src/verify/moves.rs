//! A state of play, and the moves from it.

use tumbletide_base::files::Name;

use super::grid_index::{Chamber, GridIndex};
use crate::{
    Face, Lever, Stance,
    plan::{Downs, Effect, Era, Gain, Handle, Point, When},
};

/// A handle or a sight counts if it is within a chamber's walls, and no higher than a hand.
const HANDY_METRES: [[f32; 3]; 2] = [[-4.5, -1.5, -4.5], [4.5, 0.6, 4.5]];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub room: usize,
    /// The walker is in the near end of the hall on this side of the room. With `None`, the walker
    /// is on the room's floor.
    pub mouth: Option<Face>,
    pub stance: Stance,
    pub lever: Lever,
    pub era: Era,
    /// A bit for each of `GridIndex::changes`, set once that change is made.
    pub changes: u16,
    /// The same for each of `GridIndex::gains`.
    pub gains: u16,
    pub has_prize: bool,
    pub has_left: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    /// Between a room's floor and the near end of a hall.
    Step,
    /// These four hold an index: into `GridIndex::gaps`, the layout's wanderers, the room's
    /// handles and `GridIndex::gains`.
    Cross(usize),
    Ride(usize),
    Work(usize),
    Gain(usize),
    Wait,
    Pull,
    Take,
    Leave,
}

impl GridIndex<'_> {
    pub fn start(&self) -> State {
        State {
            room: self.door,
            mouth: None,
            stance: Stance::OPENING,
            lever: Lever::Up,
            era: Era::Adult,
            changes: 0,
            gains: 0,
            has_prize: false,
            has_left: false,
        }
    }

    /// The states that a turn may leave a walker in. A turn can throw a walker anywhere, so every
    /// floor and every end of a hall counts, in every stance.
    pub fn tumbles(&self) -> Vec<State> {
        let mut states = Vec::new();
        for (room, chamber) in self
            .rooms
            .iter()
            .enumerate()
            .filter(|_| !self.is_temporal())
        {
            let mouths = Face::each().filter(|&face| chamber.gaps[face as usize].is_some());
            for mouth in mouths.map(Some).chain([None]) {
                for (_, stance) in Stance::tour().skip(1) {
                    for (lever, has_prize) in Lever::BOTH
                        .into_iter()
                        .flat_map(|it| [(it, false), (it, true)])
                    {
                        states.push(State {
                            room,
                            mouth,
                            stance,
                            lever,
                            has_prize,
                            ..self.start()
                        });
                    }
                }
            }
        }
        states
    }

    pub fn moves_from(&self, state: State, moves: &mut Vec<(Move, State)>) {
        if state.has_left {
            return;
        }
        if !self.is_temporal() {
            let stance = state.stance.next_in_play(state.lever);
            moves.push((Move::Wait, State { stance, ..state }));
        }
        match state.mouth {
            Some(face) => self.moves_in_hall(state, face, moves),
            None => self.moves_on_floor(state, moves),
        }
    }

    pub fn bit_of(&self, change: &Name) -> u16 {
        let place = self.changes.iter().position(|&known| known == change);
        place.map_or(0, |place| 1 << place)
    }

    pub fn has(&self, state: State, gain: &Gain) -> bool {
        let place = self.gains.iter().position(|&known| known == gain);
        place.is_some_and(|place| state.gains >> place & 1 == 1)
    }

    /// The downs in which a room's way lets a walker in, and out, as its plan is drawn.
    pub fn way(&self, room: &Chamber, face: Face) -> [Downs; 2] {
        match room.prefab.way(room.placement.turn.drawn(face)) {
            Some(way) => [way.entered(), way.left()],
            None if self.is_shaft(face) => [Downs::ALL; 2],
            None => Default::default(),
        }
    }

    fn holds(&self, when: &When, state: State) -> bool {
        when.holds(state.era, |change| state.changes & self.bit_of(change) != 0)
    }

    fn moves_in_hall(&self, state: State, face: Face, moves: &mut Vec<(Move, State)>) {
        let (room, down) = (&self.rooms[state.room], state.stance.down);
        let [entered, _] = self.way(room, face);
        if entered.has(room.placement.turn.drawn(down)) {
            moves.push((
                Move::Step,
                State {
                    mouth: None,
                    ..state
                },
            ));
        }
        let Some(index) = room.gaps[face as usize] else {
            return;
        };
        let gap = &self.gaps[index];
        let mut there = (gap.links.iter())
            .filter(|(link, _)| self.holds(&link.when, state))
            .peekable();
        let is_passable = there.peek().is_some()
            && there.all(|(link, prefab)| {
                let way = &prefab.ways[0];
                let downs = if link.turn.face(way.face) == face {
                    way.left()
                } else {
                    way.entered()
                };
                downs.has(link.turn.drawn(down))
            });
        if is_passable {
            let (room, mouth) = (
                gap.rooms[0] + gap.rooms[1] - state.room,
                Some(face.opposite()),
            );
            moves.push((
                Move::Cross(index),
                State {
                    room,
                    mouth,
                    ..state
                },
            ));
        }
    }

    fn moves_on_floor(&self, state: State, moves: &mut Vec<(Move, State)>) {
        let room = &self.rooms[state.room];
        let down = room.placement.turn.drawn(state.stance.down);
        for face in Face::each().filter(|&face| room.gaps[face as usize].is_some()) {
            if self.way(room, face)[1].has(down) {
                moves.push((
                    Move::Step,
                    State {
                        mouth: Some(face),
                        ..state
                    },
                ));
            }
        }
        if let Some(niche) = room.prefab.niche.filter(|niche| niche.reach.has(down)) {
            let now = || {
                room.dressings
                    .iter()
                    .filter(|it| self.holds(&it.when, state))
            };
            let mut levers = room
                .plan
                .levers
                .iter()
                .chain(now().flat_map(|it| &it.levers));
            let mut prizes = room
                .plan
                .prizes
                .iter()
                .chain(now().flat_map(|it| &it.prizes));
            if levers.any(|lever| lever.at == niche.at) {
                moves.push((
                    Move::Pull,
                    State {
                        lever: state.lever.pulled(),
                        ..state
                    },
                ));
            }
            if prizes
                .any(|prize| prize.at == niche.at && Some(prize.kind) == self.design.layout.quest)
            {
                moves.push((
                    Move::Take,
                    State {
                        has_prize: true,
                        ..state
                    },
                ));
            }
        }
        if self.is_temporal() {
            self.moves_in_time(state, moves);
        }
        self.rides(state, moves);
        let meets_outside = state.stance.down == Face::MinusY && state.era == Era::Adult;
        let is_at_door =
            state.room == self.door && room.prefab.outside.is_some_and(|it| it.reach.has(down));
        if state.has_prize && meets_outside && is_at_door {
            moves.push((
                Move::Leave,
                State {
                    has_left: true,
                    ..state
                },
            ));
        }
    }

    fn moves_in_time(&self, state: State, moves: &mut Vec<(Move, State)>) {
        let room = &self.rooms[state.room];
        for (index, (when, handle)) in room.handles().enumerate() {
            if when.is_none_or(|when| self.holds(when, state))
                && is_handy(handle.at)
                && handle.lack(|gain| self.has(state, gain)).is_none()
            {
                moves.push((Move::Work(index), self.after(handle, state)));
            }
        }
        let now = || (room.dressings.iter()).filter(|it| self.holds(&it.when, state));
        let niche = (room.prefab.niche).filter(|niche| niche.reach.has(Face::MinusY));
        let is_here = |gain: &Gain| match gain {
            Gain::Seen(name) => (room.plan.sights.iter())
                .chain(now().flat_map(|it| &it.sights))
                .any(|sight| sight.name == *name && is_handy(sight.at)),
            &Gain::Taken(kind) => (room.plan.prizes.iter())
                .chain(now().flat_map(|it| &it.prizes))
                .any(|prize| prize.kind == kind && niche.is_some_and(|it| it.at == prize.at)),
        };
        for (index, gain) in self.gains.iter().enumerate() {
            let gains = state.gains | 1 << index;
            if gains != state.gains && is_here(gain) {
                moves.push((Move::Gain(index), State { gains, ..state }));
            }
        }
    }

    fn after(&self, handle: &Handle, state: State) -> State {
        match &handle.does {
            &Effect::Travel(era) => State { era, ..state },
            Effect::Change(name) => State {
                changes: state.changes | self.bit_of(name),
                ..state
            },
            Effect::Undo(name) => State {
                changes: state.changes & !self.bit_of(name),
                ..state
            },
        }
    }

    /// A tram or a cage goes from floor to floor, whatever the ways between them allow.
    fn rides(&self, state: State, moves: &mut Vec<(Move, State)>) {
        let here = self.rooms[state.room].placement.at;
        for (index, wanderer) in self.design.layout.wanderers.iter().enumerate() {
            for leg in wanderer
                .route
                .windows(2)
                .filter(|leg| wanderer.kind.carries() && leg.contains(&here))
            {
                let room = self.room_at(*leg[0] + *leg[1] - *here);
                moves.extend(room.map(|room| (Move::Ride(index), State { room, ..state })));
            }
        }
    }
}

fn is_handy(Point(at): Point) -> bool {
    at.clamp(HANDY_METRES[0].into(), HANDY_METRES[1].into()) == at
}
