//! Travelling in time, and making changes. Either puts the dungeon together afresh.

use std::{collections::BTreeSet, sync::Arc};

use bevy::prelude::*;
use tumbletide_base::files::Name;
use tumbletide_dungeon::{
    Dungeon, RoomId, Settings,
    plan::{Era, Gain, Moment, Prize, PrizeKind},
    verify::Progress,
};

use super::{
    Controls, CurrentDungeon, DungeonInventory, Expedition, Focus, Glass, Happening, Health,
    Player,
    snapshot::{Checkpoint, Snapshot},
    walker,
};
use crate::Visit;

/// The state that is kept when the dungeon is put together afresh.
#[derive(Resource, Clone, Default)]
pub struct Timeline {
    /// How many journeys in time and changes the player has made.
    pub shifts: usize,
    /// The era that the last of them began in, and what the player is told of it.
    pub came_from: Era,
    pub told: String,
    /// The names of the sights that the player has looked at. Death does not take them back.
    pub seen: BTreeSet<Name>,
    /// Each prize that was taken, and where it stood. Indices won't do, since each era has its own
    /// list.
    taken: Vec<(PrizeKind, Vec3)>,
}

impl Timeline {
    pub fn has(&self, inventory: &DungeonInventory, gain: &Gain) -> bool {
        match gain {
            Gain::Seen(name) => self.seen.contains(name),
            Gain::Taken(kind) => inventory.prizes.contains(kind),
        }
    }

    /// Whether a prize was taken before the last shift, in any era.
    pub fn has_taken(&self, prize: &Prize) -> bool {
        self.taken.contains(&(prize.kind, *prize.at))
    }

    /// How far a player at a point has got, as the proof counts it. A hall counts as the nearest room.
    pub fn progress(&self, dungeon: &Dungeon, inventory: &DungeonInventory, at: Vec3) -> Progress {
        let rooms = (0..dungeon.design.layout.rooms.len()).map(RoomId);
        let nearest = rooms.min_by_key(|it| dungeon.rooms[it.0].middle.distance(at).to_bits());
        let room = dungeon.room_at(at).filter(|&room| !dungeon.is_hall(room));
        let taken = inventory.prizes.iter().copied().map(Gain::Taken);
        Progress {
            room: room.or(nearest).unwrap_or(RoomId(0)),
            moment: dungeon.moment.clone(),
            gains: taken
                .chain(self.seen.iter().cloned().map(Gain::Seen))
                .collect(),
        }
    }
}

/// The same dungeon at another moment.
pub(super) fn at(dungeon: &Dungeon, moment: Moment) -> Option<Arc<Dungeon>> {
    Dungeon::assemble_at(dungeon.design.clone(), moment)
        .inspect_err(|error| warn!("the dungeon can't be put together in that era: {error}"))
        .ok()
        .map(Arc::new)
}

pub(super) fn note_sights(
    (dungeon, glass, focus): (Res<CurrentDungeon>, Res<Glass>, Res<Focus>),
    mut timeline: ResMut<Timeline>,
    mut news: MessageWriter<Happening>,
) {
    if let Focus::Sight(index) = *focus {
        let name = &glass.or(&dungeon).sights[index].name;
        if !timeline.seen.contains(name) {
            timeline.seen.insert(name.clone());
            news.write(Happening::Saw(index));
        }
    }
}

pub(super) fn shift(world: &mut World) {
    let mut players = world.query_filtered::<(&Transform, &Controls, &Health), With<Player>>();
    let (Ok((&pose, &controls, &hearts)), &Focus::Handle(index)) =
        (players.single(world), world.resource())
    else {
        return;
    };
    if !controls.interact {
        return;
    }
    let before = world.resource::<CurrentDungeon>().0.clone();
    let (handle, mut timeline, mut inventory) = (
        &before.handles[index],
        world.resource::<Timeline>().clone(),
        world.resource::<DungeonInventory>().clone(),
    );
    if handle.lack(|gain| timeline.has(&inventory, gain)).is_some() {
        world.write_message(Happening::Refused);
        return;
    }
    let Some(after) = at(&before, before.moment.clone().after(&handle.does)) else {
        return;
    };

    timeline.shifts += 1;
    timeline.came_from = before.moment.era;
    timeline.told.clone_from(&handle.text);
    let taken = inventory.taken.iter().map(|&index| &before.prizes[index].0);
    (timeline.taken).extend(taken.map(|prize| (prize.kind, *prize.at)));
    inventory.taken = (0..after.prizes.len())
        .filter(|&index| timeline.has_taken(&after.prizes[index].0))
        .collect();
    inventory.rooms.retain(|&room| !after.is_hall(room));
    inventory.read.clear();
    // The glass stays up through a deed, to show what comes of it.
    let glimpsed = world.resource::<Glass>().era().filter(|_| handle.is_deed());
    let glass = Glass::showing(&after, glimpsed);
    let deaths = world.resource::<Checkpoint>().deaths;
    let visit = std::mem::take(&mut *world.resource_mut::<Visit>());
    let expedition = Expedition {
        inventory,
        ..Expedition::new(after, *world.resource::<Settings>())
    };
    expedition.furnish(world);
    world.insert_resource(visit);
    world.insert_resource(timeline);
    world.insert_resource(glass);
    let controls = Controls::looking(controls.gaze);
    world.spawn((
        Player,
        walker::body(pose.translation, Vec3::Y),
        controls,
        hearts,
    ));
    let mut checkpoint = Checkpoint::new(Snapshot::take(world));
    checkpoint.deaths = deaths;
    world.insert_resource(checkpoint);
    world.write_message(Happening::Shifted);
}
