//! What only the crew can do: mend a bridge, pick a lock, and dig.

use bevy::prelude::*;
use tumbletide_island::CrewKind;

use super::{
    Controls, Crew, Find, FindKind, Happening, Item, Landfall, Player, Position, Spent,
    landing::IslandRng, live_rooms::LiveRooms, pickups, tick,
};

const WORK_SECONDS: f32 = 2.5;
const STRONGBOX_COINS: usize = 25;
const MOUND_COINS: usize = 15;
const MOUND_FRUITS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Mend,
    Pick,
    Dig,
}

/// On a member of the crew who has been sent to work.
#[derive(Component, Clone, Copy)]
pub struct Chore {
    pub task: Task,
    pub site: Find,
    seconds_left: f32,
}

impl Task {
    pub fn of(kind: FindKind) -> Option<Self> {
        match kind {
            FindKind::Bridge => Some(Self::Mend),
            FindKind::Strongbox => Some(Self::Pick),
            FindKind::Mound => Some(Self::Dig),
            _ => None,
        }
    }

    pub fn skill_of(role: CrewKind) -> Self {
        match role {
            CrewKind::Deckhand => Self::Mend,
            CrewKind::Lookout => Self::Pick,
            CrewKind::Cook => Self::Dig,
        }
    }
}

impl Chore {
    pub(super) const REACH_METRES: f32 = 1.8;

    pub fn has_begun(self) -> bool {
        self.seconds_left < WORK_SECONDS
    }
}

pub(super) fn order(
    mut commands: Commands,
    (landfall, controls, spent): (Res<Landfall>, Res<Controls>, Res<Spent>),
    player: Single<&Position, With<Player>>,
    crew: Query<(Entity, &Crew)>,
) {
    if !controls.interact || landfall.is_fevered {
        return;
    }
    let near = (landfall.finds.iter())
        .filter(|find| find.is_in_reach(player.now) && !spent.finds.contains(&find.kind));
    for (&site, task) in near.filter_map(|find| Some((find, Task::of(find.kind)?))) {
        let skilled = crew
            .iter()
            .filter(|(_, crew)| Task::skill_of(crew.kind) == task);
        let skilled = skilled.filter_map(|(hand, crew)| Some((crew.place_in_line?, hand)));
        if let Some((_, hand)) = skilled.min_by_key(|&(place, _)| place) {
            commands.entity(hand).insert_if_new(Chore {
                task,
                site,
                seconds_left: WORK_SECONDS,
            });
        }
    }
}

pub(super) fn work(
    mut commands: Commands,
    mut hands: Query<(Entity, &Position, &mut Chore)>,
    (mut spent, mut rng, mut rooms): (ResMut<Spent>, ResMut<IslandRng>, ResMut<LiveRooms>),
    mut news: MessageWriter<Happening>,
) {
    for (hand, position, mut chore) in &mut hands {
        let Chore { task, site, .. } = *chore;
        if position.now.distance(site.at) > Chore::REACH_METRES || !tick(&mut chore.seconds_left) {
            continue;
        }
        commands.entity(hand).remove::<Chore>();
        spent.finds.insert(site.kind);
        let mut spill =
            |item, count| pickups::scatter(&mut commands, item, count, site.at, &mut rng);
        match task {
            Task::Mend => rooms.reshape(site.room),
            Task::Pick => spill(Item::Coin, STRONGBOX_COINS),
            Task::Dig => {
                spill(Item::Coin, MOUND_COINS);
                spill(Item::Fruit, MOUND_FRUITS);
            }
        }
        news.write(Happening::ChoreDone(site.at, task));
    }
}
