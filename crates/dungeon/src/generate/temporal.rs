//! The steps that make a temporal dungeon.

use tumbletide_base::seed::{Seed, Stream};

use super::{
    Kit, Unmakeable, deeds,
    eras::EraDresser,
    history::StoryRoller,
    kit::{LaidPart, Part, by_weight},
    skeleton::{Join, Skeleton},
    spine::{Gate, Spine},
};
use crate::{
    Design, Face, Settings,
    plan::{Era, Layout, Link, Orientation, Placement, Point, Role, When},
};

pub(super) fn make(
    kit: &Kit,
    seed: Seed,
    inputs: Settings,
    rooms: usize,
) -> Result<Design, Unmakeable> {
    let stream = &mut seed.stream("wings");
    let portal = kit.draw(Role::Portal, stream)?.as_drawn();
    let outside = portal.part.prefab.outside;
    let start = outside.ok_or(Unmakeable::Lacking(Role::Portal))?.at;
    let mut layout = Layout {
        facing: Face::towards(-*start),
        temporal: true,
        ..Layout::starting_at(start)
    };
    let spine = Spine::draw(kit, portal, rooms, stream)?;
    let skeleton = &spine.skeleton;
    let mut lies = vec![portal];
    for room in 1..rooms {
        lies.push(chamber(kit, skeleton, room, &lies, stream)?);
    }
    // Passages that only a change calls for have a weight of 0, so this picks none of them.
    let plain = kit.draw(Role::Passage, stream)?;
    for (index, &join) in skeleton.joins.iter().enumerate() {
        match spine.gates.iter().find(|gate| gate.join == index) {
            Some(&gate) => layout.links.extend(gate_links(kit, skeleton, gate)),
            None => layout
                .links
                .push(link(plain, skeleton, join, When::default())),
        }
    }

    let mut roller = StoryRoller::new(&kit.tables, seed);
    let story = roller.story(true)?;
    let ages = EraDresser::roll(&spine, &story, &mut roller)?;
    let stream = &mut seed.stream("layers");
    for (room, &lie) in lies.iter().enumerate() {
        let mut dressings = ages.dress(room, lie, &mut roller, stream)?;
        dressings.extend(deeds::dress(kit, &spine, room, lie));
        layout.rooms.push(Placement {
            dressings,
            ..Placement::new(&lie.part.name, skeleton.middle(room), lie.turn)
        });
    }
    let passages = layout.links.iter().map(|link| kit.named(&link.plan));
    let mut plans = Kit::plans(lies.iter().map(|lie| lie.part).chain(passages));
    for plan in plans.values_mut() {
        ages.weather(plan);
    }
    roller.reinscribe(&mut plans, &story)?;
    story.write_in(&mut layout);
    Ok(Design::new(seed, inputs, layout, plans))
}

/// Chooses a prefab that fits the room, preferring those that have been used least.
fn chamber<'a>(
    kit: &'a Kit,
    skeleton: &Skeleton,
    room: usize,
    chosen: &[LaidPart],
    stream: &mut Stream,
) -> Result<LaidPart<'a>, Unmakeable> {
    let suits = |lie: &LaidPart| {
        let has_way = |face: Face| match face {
            Face::MinusY | Face::PlusY => lie.part.prefab.clear,
            _ => lie.way(face).iter().all(|downs| downs.has(Face::MinusY)),
        };
        lie.turn.is_upright()
            && lie.niche().has(Face::MinusY)
            && lie.claims().is_empty()
            && skeleton.around(room).all(|(_, face)| has_way(face))
    };
    let mut parts = by_weight(
        kit.parts(Role::Chamber).map(|part| (part, part.weight())),
        stream,
    );
    parts.sort_by_key(|part| {
        chosen
            .iter()
            .filter(|lie| lie.part.name == part.name)
            .count()
    });
    let found = (parts.into_iter()).find_map(|part| part.lies(stream).into_iter().find(suits));
    found.ok_or(Unmakeable::Lacking(Role::Chamber))
}

fn gate_links(kit: &Kit, skeleton: &Skeleton, gate: Gate) -> Vec<Link> {
    let mut links = Vec::new();
    for &era in Era::ALL {
        let [without, with] = [false, true].map(|is_made| gate.way.passage(era, is_made));
        let given = |is_made| When::given(vec![era], gate.way.name, is_made);
        let cases = if without == with {
            vec![(with, When::during(era))]
        } else {
            vec![(without, given(false)), (with, given(true))]
        };
        for (passage, when) in cases {
            links.extend(
                passage
                    .map(|name| link(kit.named(name), skeleton, skeleton.joins[gate.join], when)),
            );
        }
    }
    links
}

/// Lays a passage along a join. A shaft's plan is vertical already, so it is not turned.
fn link(passage: &Part, skeleton: &Skeleton, join: Join, when: When) -> Link {
    let level = Orientation::towards(join.face).find(|turn| turn.is_upright());
    Link {
        plan: passage.name.clone(),
        at: Point(skeleton.middle_of(join)),
        turn: level.unwrap_or_default(),
        when,
    }
}
