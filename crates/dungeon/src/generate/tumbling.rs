//! The steps that make a tumbling dungeon.

use std::collections::BTreeMap;

use tumbletide_base::{
    files::Number,
    seed::{Seed, Stream},
};

use super::{
    Brief, Kit, Unmakeable,
    brief::share,
    dressing::Dresser,
    growing,
    history::StoryRoller,
    site::{DoorId, Site},
    wanderers,
};
use crate::{
    Design, Face, Settings,
    plan::{Condition, GatePlan, Hall, Layout, Point, Purpose, Walk},
};

/// So far that the clock never starts. The winding key lies by the door.
const WELL_INSIDE_METRES: f32 = 500.0;

pub(super) fn make(
    kit: &Kit,
    seed: Seed,
    inputs: Settings,
    rooms: usize,
) -> Result<Design, Unmakeable> {
    let brief = inputs.generator.unwrap_or_default();
    let (site, vault) = growing::grow(kit, &brief, rooms, seed)?;
    let start = site.laid[0].named.1.start.unwrap_or_default();
    let layout = Layout {
        facing: Face::towards(-*start),
        well_inside: Number(WELL_INSIDE_METRES),
        ..Layout::starting_at(start)
    };
    let mut design = Design::new(seed, inputs, layout, BTreeMap::new());
    for (index, laid) in site.laid.iter().enumerate() {
        let walled = site.spare_doors(index).into_iter().map(|door| door.1);
        let (name, mechanism) = laid.named;
        design
            .install((name, mechanism), laid.origin(), laid.turn)
            .walled = walled.collect();
    }
    let (stream, mut open) = (&mut seed.stream("gates"), Vec::new());
    for &join in &site.joins {
        let [from, to] = join.map(|door| Point(site.point(door)));
        design.layout.halls.push(Hall(from, to));
        match gate(&site, join, &brief, stream) {
            Some(gate) => design.layout.gates.push(gate),
            None => open.push(join),
        }
    }
    design.layout.wanderers = wanderers::draw(&site, &open, &brief, &mut seed.stream("wanderers"));

    let mut roller = StoryRoller::new(&kit.tables, seed);
    let story = roller.story(false)?;
    let stream = &mut seed.stream("layers");
    let dresser = Dresser::new(&site, vault, (&story, &mut roller), &design.layout, stream)?;
    for (laid, installation) in design.layout.mechanisms.clone().iter().enumerate() {
        for (own, room) in design.rooms_of(installation).enumerate() {
            let dressing = dresser.dress((laid, own), &mut roller, stream)?;
            design.layout.rooms[room].dressings.push(dressing);
        }
    }
    number_namesakes(&mut design.layout);
    story.write_in(&mut design.layout);
    Ok(design)
}

/// A gate that one or two floors open. It stands only between doors that every floor lets through.
fn gate(site: &Site, join: [DoorId; 2], brief: &Brief, stream: &mut Stream) -> Option<GatePlan> {
    let is_plain = |&DoorId(laid, door): &DoorId| {
        let (mechanism, door) = (site.laid[laid].named.1, Walk::door(door));
        let mut ways =
            (mechanism.declares.ways.iter()).filter(|way| way.from == door || way.to == door);
        mechanism.purpose != Purpose::Puzzle && ways.all(|way| way.when == [Condition::default()])
    };
    let face = site.face(join[0]);
    if face.vector().z == 0.0
        || !join.iter().all(is_plain)
        || !stream.chance(share(brief.gates_percent))
    {
        return None;
    }
    let count = 1 + stream.below(2);
    Some(GatePlan {
        at: Point(site.point(join[0]).midpoint(site.point(join[1]))),
        face,
        floors: stream.deal(&mut { Face::ROUND }, count).to_vec(),
        needs: None,
        title: None,
        text: String::new(),
        leaks: false,
        barred: false,
    })
}

/// Numbers the rooms that share a title, so that a title tells one room from all others.
fn number_namesakes(layout: &mut Layout) {
    let mut counts = BTreeMap::new();
    let dressings = layout.rooms.iter_mut().flat_map(|room| &mut room.dressings);
    for title in dressings.filter_map(|dressing| dressing.title.as_mut()) {
        let count = counts.entry(title.clone()).or_insert(0);
        *count += 1;
        if *count > 1 {
            *title = format!("{title} {count}");
        }
    }
}
