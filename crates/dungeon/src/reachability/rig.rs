//! A rig is a prefab set up alone for testing, with a stub of plain hall at each of its ways.

use std::collections::BTreeMap;

use bevy::math::Vec3;
use tumbletide_assets::Assets;
use tumbletide_base::files::Name;

use crate::{
    Design, Dungeon, Face, Settings,
    limits::DesignError,
    openings::HALF_WAY_METRES,
    plan::{
        Dressing, Era, Layout, Link, Moment, Orientation, PITCH_METRES, Placement, Point, Prefab,
        Prize, PrizeKind, Role, RoomPlan, Turns, When,
    },
};

/// A dungeon whose first room is the prefab. A stub follows for each way, and for a hall's other
/// end.
pub struct Rig {
    pub dungeon: std::sync::Arc<Dungeon>,
    pub(super) turn: Orientation,
}

impl Rig {
    /// The fewest rigs that put the prefab through every turn that it can meet, however it is laid.
    /// A temporal room has a rig for each era.
    pub fn all(plan: &RoomPlan, prefab: &Prefab) -> Result<Vec<Self>, DesignError> {
        let assets = Assets::built_in();
        let file = assets
            .folder("rooms")
            .find(|(name, _)| name.as_str() == "hall");
        let hall = &(file.and_then(|(_, file)| RoomPlan::parse(file).ok()))
            .expect("the tests check the built-in assets");
        let mut turns: Vec<_> = Orientation::all().collect();
        turns.retain(|turn| {
            let goes = [Face::PlusX, Face::PlusY].map(|face| turn.face(face));
            match (prefab.turns, goes) {
                (_, [Face::PlusX, Face::PlusY]) => true,
                (Turns::Any, [Face::PlusY, Face::PlusZ] | [Face::PlusZ, Face::PlusX])
                | (Turns::Upright, [Face::MinusX, Face::PlusY]) => !prefab.role.is_temporal(),
                _ => false,
            }
        });
        let eras = match prefab.role {
            Role::Portal | Role::Chamber => Era::ALL,
            _ => &[Era::Adult],
        };
        let settings =
            (turns.into_iter()).flat_map(|turn| eras.iter().map(move |&era| (turn, era)));
        settings
            .map(|(turn, era)| {
                let moment = Moment {
                    era,
                    ..Moment::default()
                };
                let dungeon = Dungeon::assemble_at(design(plan, prefab, hall, turn), moment)?;
                Ok(Self {
                    dungeon: dungeon.into(),
                    turn,
                })
            })
            .collect()
    }
}

/// Where each stub's middle is, as the prefab is drawn.
pub(super) fn stubs(plan: &RoomPlan, prefab: &Prefab) -> Vec<Vec3> {
    if !prefab.role.is_hall() {
        let ways = prefab.ways.iter();
        return ways
            .map(|way| way.face.vector() * PITCH_METRES / 2.0)
            .collect();
    }
    let out = prefab.ways.first().map_or(Vec3::X, |way| way.face.vector());
    let corners = plan.extent();
    let beyond = |out: Vec3| {
        let end = corners
            .iter()
            .map(|corner| corner.dot(out))
            .fold(0.0, f32::max);
        out * (end.max(HALF_WAY_METRES) + HALF_WAY_METRES)
    };
    vec![beyond(out), beyond(-out)]
}

fn design(plan: &RoomPlan, prefab: &Prefab, hall: &RoomPlan, turn: Orientation) -> Design {
    let [tried, stub_name] = ["tried", "plain"].map(Name::new);
    let stubs = stubs(plan, prefab);
    let start = (prefab.outside.map(|outside| *outside.at)).or(stubs.first().copied());
    let mut layout = Layout::starting_at(Point(turn.vector(start.unwrap_or_default())));
    layout.links.extend(stubs.iter().map(|&stub| {
        let at = turn.vector(stub);
        Link {
            plan: stub_name.clone(),
            at: Point(at),
            turn: Orientation::towards(Face::towards(at))
                .next()
                .unwrap_or_default(),
            when: When::default(),
        }
    }));
    let (at, on) = (prefab.niche).map_or((Point::default(), Face::MinusY), |it| (it.at, it.on));
    let token = Prize {
        kind: PrizeKind::Jewel,
        at,
        on,
        text: String::new(),
        title: None,
    };
    layout.quest = Some(token.kind);
    layout.temporal = prefab.role.is_temporal();
    layout.rooms.push(Placement {
        dressings: vec![Dressing {
            prizes: vec![token],
            ..Dressing::default()
        }],
        ..Placement::new(&tried, Vec3::ZERO, turn)
    });
    let plans = BTreeMap::from([(tried, plan.clone().emptied()), (stub_name, hall.clone())]);
    Design::new(0.into(), Settings::default(), layout, plans)
}
