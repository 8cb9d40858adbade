//! Turns a whole plan to lie another way.

use super::{
    Inscription, Mount, MoverPlan, NeedPlan, Orientation, Piece, Point, Prize, Prop, RoomPlan,
    RungsPlan,
};
use crate::Face;

/// How far a chain that points upwards is tilted, as a share of its rise. A chain that started out
/// dead upright would stay balanced.
const CHAIN_LEAN: f32 = 0.03;

impl Orientation {
    fn point(self, point: &mut Point) {
        point.0 = self.vector(point.0);
    }

    fn fixed(self, at: &mut Point, on: &mut Face) {
        self.point(at);
        *on = self.face(*on);
    }

    pub(super) fn pieces(self, pieces: &mut [Piece]) {
        for piece in pieces {
            piece.turn(self);
        }
    }

    pub(super) fn trimmings(
        self,
        props: &mut [Prop],
        words: &mut [Inscription],
        prizes: &mut [Prize],
    ) {
        let props = props.iter_mut().map(|it| (&mut it.at, &mut it.on));
        let words = words.iter_mut().map(|it| (&mut it.at, &mut it.on));
        let prizes = prizes.iter_mut().map(|it| (&mut it.at, &mut it.on));
        for (at, on) in props.chain(words).chain(prizes) {
            self.fixed(at, on);
        }
    }

    fn mover(self, mover: &mut MoverPlan) {
        for at in [&mut mover.at]
            .into_iter()
            .chain(&mut mover.also_at)
            .chain(&mut mover.run)
        {
            self.point(at);
        }
        if let Some(catch) = &mut mover.catch {
            self.fixed(&mut catch.at, &mut catch.on);
        }
        match &mut mover.mount {
            // Gimbals and rafts level themselves, so their pieces are left level.
            Mount::Gimbal { .. } | Mount::Raft => return,
            Mount::Hinge { axis, .. } | Mount::Driven { axis, .. } => *axis = self.face(*axis),
            Mount::Slide { by, .. } => self.point(by),
            Mount::Rolling | Mount::Loose => {}
        }
        self.pieces(&mut mover.pieces);
        self.trimmings(&mut mover.props, &mut mover.inscriptions, &mut mover.prizes);
    }
}

impl RoomPlan {
    /// Rotates the plan's contents. Its `prefab` declarations stay in the plan's own directions.
    pub(crate) fn turn(&mut self, turn: Orientation) {
        if turn.is_as_drawn() {
            return;
        }
        turn.pieces(&mut self.hollows);
        turn.pieces(&mut self.fixtures);
        turn.trimmings(&mut self.props, &mut self.inscriptions, &mut self.prizes);
        let faces = self.openings.iter_mut().map(|opening| &mut opening.face);
        let featured = self.features.iter_mut().filter_map(|it| it.on.as_mut());
        for face in faces.chain(&mut self.spikes).chain(featured) {
            *face = turn.face(*face);
        }
        for rungs in &mut self.rungs {
            match rungs {
                RungsPlan::Line { from, to, on } => {
                    turn.point(from);
                    turn.fixed(to, on);
                }
                RungsPlan::Arc { from, to, about } => {
                    for point in [from, to, about] {
                        turn.point(point);
                    }
                }
            }
        }
        for lever in &mut self.levers {
            turn.fixed(&mut lever.at, &mut lever.on);
        }
        for element in &mut self.architecture {
            element.turn(turn);
        }
        for bed in &mut self.spike_beds {
            turn.point(&mut bed.from);
            turn.fixed(&mut bed.to, &mut bed.on);
        }
        for plate in &mut self.plates {
            turn.fixed(&mut plate.at, &mut plate.on);
        }
        for gate in &mut self.gates {
            turn.fixed(&mut gate.at, &mut gate.face);
            for floor in &mut gate.floors {
                *floor = turn.face(*floor);
            }
            if let Some(NeedPlan::Handles(handles)) = &mut gate.needs {
                for handle in handles {
                    turn.fixed(&mut handle.at, &mut handle.on);
                }
            }
        }
        let points = (self.features.iter_mut().map(|it| &mut it.at))
            .chain(self.handles.iter_mut().map(|it| &mut it.at))
            .chain(self.sights.iter_mut().map(|it| &mut it.at))
            .chain(self.denizens.iter_mut().map(|it| &mut it.at))
            .chain(
                (self.fills.iter_mut()).flat_map(|it| it.corners.0.iter_mut().chain(&mut it.charm)),
            )
            .chain(
                self.chains
                    .iter_mut()
                    .flat_map(|it| [&mut it.from, &mut it.to]),
            )
            .chain(&mut self.grubs);
        for point in points {
            turn.point(point);
        }
        for chain in &mut self.chains {
            let rise = (chain.to.y - chain.from.y).max(0.0);
            chain.to.0 -=
                chain.to.with_y(0.0).normalize_or(Face::PlusX.vector()) * rise * CHAIN_LEAN;
        }
        for mover in &mut self.movers {
            turn.mover(mover);
        }
    }
}
