//! Shortcuts, secrets and the tide: what bars each passage, and what opens it.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Collider;
use tumbletide_island::{
    Atlas, Crossing, Hop, PassageKind, Site, Span,
    hexes::{OUTER_RADIUS, centre, hex_at},
    layout::Footprint,
};

use super::{
    Controls, Happening, Player, Position, Spent, combat::Swing, live_rooms::InRoom, physics,
};

const PRESS_METRES: f32 = 2.4;
/// A shortcut is opened, and a secret broken through, from this near to its middle.
const OPENING_METRES: f32 = 3.4;
/// Half the thickness of what bars a shortcut or a ladder's foot, a secret, and a channel.
const GATE_METRES: f32 = 0.9;
const SECRET_METRES: f32 = 1.2;
const CHANNEL_METRES: f32 = 1.7;

/// One opening of a passage. It has a collider for as long as the passage is shut.
#[derive(Component, Clone, Copy)]
pub struct Barrier {
    pub crossing: Crossing,
    pub at: Vec2,
    /// Out of its room: the first one, if there is only the one opening.
    pub outward: Vec2,
}

#[derive(Component, Clone, Copy)]
pub struct TideBell {
    pub at: Vec2,
}

impl Spent {
    /// Whether a walker can make a hop as things stand.
    pub fn lets_by(&self, hop: Hop) -> bool {
        hop.door.is_none_or(|(door, _)| self.doors.contains(&door))
            && hop.is_passable(self.tide, |index| self.passages.contains(&index))
    }

    pub fn is_open(&self, crossing: Crossing) -> bool {
        match crossing.passage.kind.tide() {
            Some(tide) => tide == self.tide,
            None => {
                crossing.passage.kind == PassageKind::Ledge
                    || self.passages.contains(&crossing.index)
            }
        }
    }

    pub(super) fn turn_tide(&mut self) -> Happening {
        self.tide = self.tide.turned();
        Happening::TideTurned(self.tide)
    }
}

impl Barrier {
    pub fn is_in_reach(self, player: Vec2) -> bool {
        self.at.distance(player) < OPENING_METRES
    }

    /// Whether it is a shortcut, and the player is on the side from which it opens.
    pub fn can_be_opened_from(self, player: Vec2) -> bool {
        let passage = self.crossing.passage;
        passage.kind == PassageKind::Shortcut
            && hex_at(player) == passage.from
            && self.is_in_reach(player)
    }
}

impl TideBell {
    pub fn is_in_reach(self, player: Vec2) -> bool {
        self.at.distance(player) < PRESS_METRES
    }
}

pub(super) fn wake(commands: &mut Commands, atlas: &Atlas, site: Site) {
    let (hex, room) = (site.room.hex, InRoom(site.room.hex));
    for crossing in atlas.crossings(hex) {
        let is_first = crossing.passage.from == hex;
        let is_strand = matches!(crossing.span, Span::Strand(_));
        let own = crossing.openings().nth(usize::from(!is_first));
        if let Some((at, outward)) = own.filter(|_| is_first || is_strand) {
            let place = Transform::from_xyz(at.x, 0.0, at.y);
            commands.spawn((
                room,
                Barrier {
                    crossing,
                    at,
                    outward,
                },
                place,
            ));
        }
        if is_first && is_strand {
            commands.spawn((room, physics::solid(&crossing.rails())));
        }
    }
    if atlas.island.bells.iter().any(|bell| bell.room == hex) {
        commands.spawn((room, TideBell { at: site.bell() }));
    }
}

pub(super) fn open(
    (controls, mut swings): (Res<Controls>, MessageReader<Swing>),
    player: Single<&Position, With<Player>>,
    (barriers, bells): (Query<&Barrier>, Query<&TideBell>),
    mut spent: ResMut<Spent>,
    mut news: MessageWriter<Happening>,
) {
    let (at, has_swung) = (player.now, swings.read().count() > 0);
    for &barrier in &barriers {
        let passage = barrier.crossing.passage;
        let is_beside = [passage.from, passage.to].contains(&hex_at(at));
        let is_broken = has_swung
            && passage.kind == PassageKind::Secret
            && is_beside
            && barrier.is_in_reach(at);
        let is_unbarred = controls.interact && barrier.can_be_opened_from(at);
        if (is_broken || is_unbarred) && spent.passages.insert(barrier.crossing.index) {
            news.write(Happening::PassageOpened(barrier.at, passage.kind));
        }
    }
    if let Some(bell) = bells
        .iter()
        .find(|bell| controls.interact && bell.is_in_reach(at))
    {
        news.write_batch([Happening::BellRung(bell.at), spent.turn_tide()]);
    }
}

/// Gives each shut passage its collider, and takes it from each open one.
pub(super) fn bar(
    mut commands: Commands,
    spent: Res<Spent>,
    barriers: Query<(Entity, &Barrier, Has<Collider>)>,
) {
    for (entity, barrier, is_barred) in &barriers {
        match (spent.is_open(barrier.crossing), is_barred) {
            (true, true) => _ = commands.entity(entity).remove::<Collider>(),
            (false, false) => {
                let radius = match barrier.crossing.passage.kind {
                    PassageKind::Shortcut => GATE_METRES,
                    PassageKind::Secret => SECRET_METRES,
                    _ => CHANNEL_METRES,
                };
                let bar = across(Vec2::ZERO, barrier.outward, radius);
                commands
                    .entity(entity)
                    .insert(physics::compound([bar].into_iter()));
            }
            _ => {}
        }
    }
}

/// It runs from corner to corner of the hex's side, so there is no crack at either end.
pub(super) fn across(at: Vec2, outward: Vec2, radius: f32) -> Footprint {
    let half = outward.perp() * OUTER_RADIUS / 2.0;
    Footprint {
        from: at - half,
        to: at + half,
        radius,
    }
}

/// The top of a ledge that leads from one room down to another.
pub(super) fn ledge_between(atlas: &Atlas, upper: hexx::Hex, lower: hexx::Hex) -> Option<Vec2> {
    const BACK_METRES: f32 = 1.0;
    let hop = atlas
        .hop(upper, lower)
        .filter(|hop| hop.kind() == Some(PassageKind::Ledge))?;
    let (near, far) = (centre(hop.from), centre(hop.to));
    Some(near.midpoint(far).move_towards(near, BACK_METRES))
}
