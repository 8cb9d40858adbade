//! The steps that make a tumbling dungeon, and the history that its rooms show.

use std::collections::BTreeMap;

use tumbletide_base::{
    files::{Name, Number},
    seed::{Seed, Stream},
};

use super::{
    Brief, Kit, Unmakeable,
    brief::share,
    floor_plan::FloorPlan,
    furnishing,
    history::{Story, StoryRoller, Stratum, in_niche},
    kit::LaidPart,
    layers::Decorator,
    skeleton::Skeleton,
    wanderers::{self, Route},
};
use crate::{
    Face,
    plan::{
        Dressing, Layout, LeverPlan, Link, Placement, Point, PrizeKind, Role, RoomPlan,
        WandererKind, When,
    },
};

/// From the entry's middle to just inside its door.
const DOORSTEP_METRES: f32 = 5.0;
/// The shares of the rooms that the successors settled and that the calamity struck. Each takes the
/// rooms nearest to where it began.
const SETTLED_SHARE: f32 = 0.4;
const STRICKEN_SHARE: f32 = 0.35;
const CARVING_CHANCE: f64 = 0.6;

pub(super) fn make(
    kit: &Kit,
    seed: Seed,
    brief: &Brief,
    rooms: usize,
) -> Result<(Layout, BTreeMap<Name, RoomPlan>), Unmakeable> {
    let entry = kit.draw(Role::Entry, &mut seed.stream("entry"))?.as_drawn();
    let mut layout = outside_of(entry)?;
    let ways = match entry.faces().collect::<Vec<_>>()[..] {
        [first, second, ..] if first.vector().dot(second.vector()) == 0.0 => [first, second],
        _ => return Err(Unmakeable::Lacking(Role::Entry)),
    };
    let barred = entry.claims();
    if (ways.iter()).any(|way| barred.contains(&way.vector().as_ivec3())) {
        return Err(Unmakeable::Lacking(Role::Entry));
    }
    let stream = &mut seed.stream("skeleton");
    let skeleton = Skeleton::grow(rooms, ways, &barred, share(brief.loops_percent), stream);
    let mut floor_plan = furnishing::begin(kit, entry, skeleton, &mut seed.stream("vault"))?;
    let routes = wanderers::draw(&floor_plan, brief, &mut seed.stream("wanderers"));
    furnishing::swap_in_rooms(
        kit,
        &mut floor_plan,
        (brief, &routes),
        &mut seed.stream("rooms"),
    );
    furnishing::swap_in_gates(
        kit,
        &mut floor_plan,
        (brief, &routes),
        &mut seed.stream("gates"),
    );

    let mut roller = StoryRoller::new(&kit.tables, seed);
    let story = roller.story(false)?;
    let (skeleton, stream) = (&floor_plan.skeleton, &mut seed.stream("layers"));
    layout.wanderers = routes
        .iter()
        .map(|route| route.timetabled(skeleton, stream))
        .collect();
    let shown = floor_plan.rooms()[floor_plan.vault].niche().iter().next();
    roller.set("floor", shown.unwrap_or(Face::MinusY).title());
    let dresser = Dresser::new(&floor_plan, &story, &routes, stream);
    for (room, lie) in floor_plan.rooms().iter().enumerate() {
        layout.rooms.push(Placement {
            dressings: vec![dresser.dress(room, &mut roller, stream)?],
            ..Placement::new(&lie.part.name, skeleton.middle(room), lie.turn)
        });
    }
    number_namesakes(&mut layout);
    layout.links.extend(
        floor_plan
            .halls()
            .iter()
            .zip(&skeleton.joins)
            .map(|(lie, &join)| Link {
                plan: lie.part.name.clone(),
                at: Point(skeleton.middle_of(join)),
                turn: lie.turn,
                when: When::default(),
            }),
    );
    let mut plans = Kit::plans(
        floor_plan
            .rooms()
            .iter()
            .chain(floor_plan.halls())
            .map(|lie| lie.part),
    );
    roller.reinscribe(&mut plans, &story)?;
    story.write_in(&mut layout);
    Ok((layout, plans))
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

/// An empty layout that starts outside the first room.
pub(super) fn outside_of(first: LaidPart) -> Result<Layout, Unmakeable> {
    let prefab = &first.part.prefab;
    let start = prefab.outside.ok_or(Unmakeable::Lacking(prefab.role))?.at;
    Ok(Layout {
        facing: Face::towards(-*start),
        well_inside: Number((start.length() - DOORSTEP_METRES).round().max(0.0)),
        ..Layout::starting_at(start)
    })
}

struct Dresser<'a> {
    floor_plan: &'a FloorPlan<'a>,
    story: &'a Story,
    routes: &'a [Route],
    /// The rooms that the successors lived in, and those that the calamity reached.
    settled: Vec<usize>,
    stricken: Vec<usize>,
    timetable: Option<usize>,
}

impl<'a> Dresser<'a> {
    fn new(
        floor_plan: &'a FloorPlan<'a>,
        story: &'a Story,
        routes: &'a [Route],
        stream: &mut Stream,
    ) -> Self {
        let count = floor_plan.rooms().len();
        let nearest_to = |room: usize| {
            let (halls, mut rooms): (_, Vec<_>) =
                (floor_plan.skeleton.halls_from(room), (0..count).collect());
            rooms.sort_by_key(|&room| halls[room]);
            rooms
        };
        let mut spread = |share: f32| {
            let mut rooms = nearest_to(1 + stream.below(count - 1));
            rooms.truncate((count as f32 * share).ceil() as usize);
            rooms
        };
        let is_spare = |&room: &usize| {
            room != floor_plan.vault
                && !floor_plan.has_lever[room]
                && !floor_plan.rooms()[room].niche().is_empty()
        };
        Self {
            settled: spread(SETTLED_SHARE),
            stricken: spread(STRICKEN_SHARE),
            timetable: (nearest_to(0).into_iter().find(is_spare)).filter(|_| !routes.is_empty()),
            floor_plan,
            story,
            routes,
        }
    }

    fn dress(
        &self,
        room: usize,
        roller: &mut StoryRoller,
        stream: &mut Stream,
    ) -> Result<Dressing, Unmakeable> {
        let (lie, story) = (self.floor_plan.rooms()[room], self.story);
        let mut decorator = Decorator::new(lie, (&self.floor_plan.skeleton, room), stream);
        if room == 0 {
            decorator.inscribe(roller.tell("Vault clue")?, false);
        }
        if (self.routes.iter()).any(|it| it.kind == WandererKind::Lamp && it.rooms.contains(&room))
        {
            decorator.inscribe(roller.tell("Hidden runes")?, true);
        }
        let layers = [
            (&story.builders, true, 4),
            (&story.successors, self.settled.contains(&room), 4),
            (&story.calamity, self.stricken.contains(&room), 6),
        ];
        let layers: Vec<(&Stratum, _, _)> = layers.into_iter().filter(|layer| layer.1).collect();
        let top = layers[layers.len() - 1].0;
        if stream.chance(CARVING_CHANCE) {
            decorator.inscribe(roller.tell_of(top, "Stratum carving")?, false);
        }
        // The latest layer goes first, so that it is the one seen where there is little space.
        for &(stratum, _, count) in layers.iter().rev() {
            decorator.ornament(stratum, count, stream);
        }
        let stone = (layers.iter()).fold(lie.part.plan.stone, |stone, layer| {
            stone.mix(layer.0.stone, 0.4)
        });
        let epithet = roller.tell_of(top, "Stratum epithet")?;
        let mut dressing = Dressing {
            title: (room != 0).then(|| format!("{epithet} {}", lie.part.plan.title)),
            stone: Some(stone),
            light: Some(top.glow),
            ..decorator.dressing
        };
        self.fill_niche(room, &mut dressing, roller)?;
        Ok(dressing)
    }

    fn fill_niche(
        &self,
        room: usize,
        dressing: &mut Dressing,
        roller: &mut StoryRoller,
    ) -> Result<(), Unmakeable> {
        let Some(niche) = self.floor_plan.rooms()[room].part.prefab.niche else {
            return Ok(());
        };
        if room == self.floor_plan.vault {
            dressing.prizes.push(self.story.relic(niche));
        } else if self.floor_plan.has_lever[room] {
            dressing.levers.push(LeverPlan {
                at: niche.at,
                on: niche.on,
            });
        } else if self.timetable == Some(room) {
            let text = roller.tell("Timetable finding")?;
            dressing
                .prizes
                .push(in_niche(niche, PrizeKind::Timetable, text));
        } else {
            dressing.prizes.push(roller.treasure(niche)?);
        }
        Ok(())
    }
}
