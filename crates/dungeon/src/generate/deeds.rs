//! What a temporal dungeon's changes put in its rooms: the sight of each barred way, and the site of
//! each deed.

use bevy::math::Vec3;
use tumbletide_base::files::Name;

use super::{
    Kit,
    change::{Runs, Site},
    eras::{FLOOR_METRES, RING_METRES, post, standing},
    kit::LaidPart,
    spine::{Gate, Spine},
};
use crate::{
    Face,
    openings::HALF_ROOM_METRES,
    plan::{
        Denizen, Dressing, Effect, Era, Gain, Handle, Point, PropKind, Requirement, Sight, When,
    },
};

/// Where a deed by a passage is done: how far from the room's middle towards the passage, and how
/// far to one side.
const SITE_METRES: [f32; 2] = [3.6, 1.0];
const HANDLE_METRES: f32 = 0.9;
/// A sight is this far in front of what bars the way.
const PROUD_METRES: f32 = 0.3;

pub(super) fn dress(kit: &Kit, spine: &Spine, room: usize, lie: LaidPart) -> Vec<Dressing> {
    let mut dressings = Vec::new();
    for &gate in &spine.gates {
        let join = spine.skeleton.joins[gate.join];
        let out = lie.turn.drawn(join.face);
        if join.rooms[0] == room {
            dressings.push(sight(kit, gate, out));
        }
        if spine.site_of(gate) == room && !gate.way.is_price {
            dressings.extend(site(spine, gate, out.vector()));
        }
    }
    dressings
}

/// It is there in each era in which the way is barred, and the deed or its undoing would open it.
fn sight(kit: &Kit, Gate { way, .. }: Gate, out: Face) -> Dressing {
    let is_mended =
        |&era: &Era| !way.is_open(kit, era, way.is_price) && way.can_be_passed(kit, era);
    let eras = Era::ALL.iter().copied().filter(is_mended).collect();
    let (name, text) = match way.change.price.as_ref().filter(|_| way.is_price) {
        Some(price) => (Name::new(&format!("price-of-{}", way.name)), &price.sight),
        None => (way.name.clone(), &way.change.sight),
    };
    let at = match way.change.runs {
        Runs::Level => out.vector() * (HALF_ROOM_METRES - PROUD_METRES),
        Runs::Up => Vec3::ZERO,
        Runs::Down => Vec3::Y * (FLOOR_METRES + PROUD_METRES),
    };
    let mark =
        (way.change.runs == Runs::Down).then(|| standing(PropKind::Seal, at.with_y(FLOOR_METRES)));
    Dressing {
        when: When::given(eras, way.name, way.is_price),
        sights: vec![Sight {
            name,
            at: Point(at),
            text: text.clone(),
        }],
        props: mark.into_iter().collect(),
        ..Dressing::default()
    }
}

/// What marks a site, the deed until it is done, and then its undoing if it has a price.
fn site(spine: &Spine, gate: Gate, out: Vec3) -> Vec<Dressing> {
    let (name, change) = (gate.way.name, gate.way.change);
    let floor = match (change.site, change.runs) {
        (Site::Architect, _) => post(1.0),
        (Site::Passage, Runs::Level) if change.price.is_none() => {
            out * SITE_METRES[0] + out.cross(Vec3::Y) * SITE_METRES[1]
        }
        (Site::Passage, Runs::Level | Runs::Up) => Vec3::ZERO,
        (Site::Passage, Runs::Down) => Vec3::NEG_Z * RING_METRES,
    }
    .with_y(FLOOR_METRES);
    let by = change.by.map(|kind| Denizen {
        kind,
        at: Point(floor),
        words: String::new(),
    });
    let marks = Dressing {
        when: When::during(change.era),
        props: change.prop.iter().map(|&it| standing(it, floor)).collect(),
        denizens: by.into_iter().collect(),
        ..Dressing::default()
    };
    let deed = Handle {
        at: Point(floor + Vec3::Y * HANDLE_METRES),
        does: Effect::Change(name.clone()),
        deed: change.deed.clone(),
        text: change.told.clone(),
        needs: needs(spine, gate),
        moves: change.moves,
    };
    let undoing = change.price.as_ref().map(|price| Handle {
        does: Effect::Undo(name.clone()),
        deed: price.deed.clone(),
        text: price.told.clone(),
        needs: Vec::new(),
        ..deed
    });
    let offered = |(handle, is_made)| Dressing {
        when: When::given(vec![change.era], name, is_made),
        handles: vec![handle],
        ..Dressing::default()
    };
    let handles = [deed].into_iter().chain(undoing).zip([false, true]);
    [marks].into_iter().chain(handles.map(offered)).collect()
}

fn needs(spine: &Spine, Gate { way, .. }: Gate) -> Vec<Requirement> {
    let scene = format!("{} You see no reason to meddle yet.", way.change.scene);
    let seen = Requirement {
        has: Gain::Seen(way.name.clone()),
        text: scene.trim().to_owned(),
    };
    let stowed = (spine.tools.iter()).find(|it| Some(it.tool.kind) == way.change.tool_kind());
    let taken = stowed.map(|it| Requirement {
        has: Gain::Taken(it.tool.kind),
        text: format!("{} Look in {}.", it.tool.lacking, it.era.title()),
    });
    [seen].into_iter().chain(taken).collect()
}
