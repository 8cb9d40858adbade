//! Sets a mechanism up alone, with a stub of hall at each door, as a small dungeon to be won.

use std::collections::BTreeMap;

use bevy::math::Vec3;
use tumbletide_base::files::Name;

use crate::{
    Design, DesignError, Dungeon, Face, Settings,
    plan::{
        Door, Dressing, Hall, Layout, Mechanism, Orientation, Point, Prize, PrizeKind, Purpose,
    },
    stature::HOVER,
};

const STUB_METRES: f32 = 3.0;

/// Play starts in the first stub, with the key. The prize is in the niche, or else the last stub. An
/// entry has its own start and key.
pub fn rig_of(
    mechanism: &Mechanism,
    turn: Orientation,
    settings: Settings,
) -> Result<Dungeon, DesignError> {
    mechanism.check()?;
    let stubs: Vec<_> = mechanism
        .doors
        .iter()
        .map(|&door| stub_middle(door))
        .collect();
    let start = turn.vector(mechanism.start.map_or(stubs[0], |start| start.with_y(0.0)));
    let mut layout = Layout::starting_at(Point(start + Vec3::Y * (HOVER - STUB_METRES / 2.0)));
    layout.quest = Some(PrizeKind::Jewel);
    let stub = |door: &Door| {
        let ends =
            [0.0, STUB_METRES].map(|far| Point(turn.vector(*door.at + door.face.vector() * far)));
        Hall(ends[0], ends[1])
    };
    layout.halls = mechanism.doors.iter().map(stub).collect();
    let mut design = Design::new(0.into(), settings, layout, BTreeMap::new());
    design.install((&Name::new("tried"), mechanism), Vec3::ZERO, turn);
    let last = mechanism
        .niche
        .map_or(stubs[stubs.len() - 1], |niche| *niche.at);
    let mut kinds = [PrizeKind::Key, PrizeKind::Jewel];
    if mechanism.purpose == Purpose::Entry {
        kinds.reverse();
    }
    let prize = |(kind, at)| Prize {
        kind,
        at: Point(at),
        on: Face::MinusY,
        text: String::new(),
        title: None,
    };
    design.layout.rooms[0].dressings.push(Dressing {
        prizes: kinds.into_iter().zip([stubs[0], last]).map(prize).collect(),
        ..Dressing::default()
    });
    Dungeon::assemble(design)
}

pub(super) fn stub_middle(door: Door) -> Vec3 {
    *door.at + door.face.vector() * STUB_METRES / 2.0
}
