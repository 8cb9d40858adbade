//! Still models of the rooms about the player, as they are in other eras.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use bevy::prelude::*;
use tumbletide_art::{self as art, Shape, dungeon::standing_on};
use tumbletide_base::files::Name;
use tumbletide_dungeon::{
    Dungeon, RoomId,
    plan::{Era, Moment, PrizeKind},
};
use tumbletide_rules::{
    OfVisit,
    dungeon::{CurrentDungeon, DungeonInventory, Glass, Player, Timeline},
};

use super::{deed_signs, is_temporal};
use crate::game::{
    dungeon::{Frame, material::Finish, rooms},
    loading_screen::LoadingScreen,
    mesh_tasks::MeshTask,
};

/// From the player, far enough to take in the rooms next door.
const NEAR_METRES: f32 = 11.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<EraModels>();
    app.add_systems(Update, build.run_if(is_temporal).in_set(Frame::Dress));
}

pub(super) type Model = (Mesh3d, Finish);

#[derive(Resource, Default)]
pub(super) struct EraModels {
    /// The changes made and the prizes held. The models are dropped when they change.
    occasion: (BTreeSet<Name>, BTreeSet<PrizeKind>),
    dungeons: BTreeMap<Era, Arc<Dungeon>>,
    rooms: BTreeMap<(Era, RoomId), Vec<Model>>,
}

/// On the task that builds one room of one era.
#[derive(Component, PartialEq)]
#[require(OfVisit)]
pub(super) struct Building(Era, RoomId);

impl EraModels {
    /// Those that are ready, of the rooms near a point.
    pub fn near(&self, era: Era, at: Vec3) -> impl Iterator<Item = &Model> {
        let rooms = self
            .dungeons
            .get(&era)
            .into_iter()
            .flat_map(move |it| rooms_near(it, at));
        rooms
            .filter_map(move |room| self.rooms.get(&(era, room)))
            .flatten()
    }
}

/// Builds the era that the glass shows, and by the portal those that a journey may pass through.
pub(super) fn build(
    mut commands: Commands,
    (dungeon, glass, loading_screen): (Res<CurrentDungeon>, Res<Glass>, Res<LoadingScreen>),
    (inventory, timeline): (Res<DungeonInventory>, Res<Timeline>),
    player: Single<&Transform, With<Player>>,
    tasks: Query<(Entity, &Building), With<MeshTask>>,
    mut models: ResMut<EraModels>,
) {
    let (changes, at) = (&dungeon.moment.changes, player.translation);
    let occasion = (changes.clone(), inventory.prizes.clone());
    if models.occasion != occasion || dungeon.is_changed() && timeline.shifts == 0 {
        *models = EraModels {
            occasion,
            ..default()
        };
        for (task, _) in &tasks {
            commands.entity(task).despawn();
        }
        return;
    }
    let mut stones = dungeon.handles.iter().filter(|handle| !handle.is_deed());
    let is_by_portal =
        stones.any(|it| it.at.distance(at) < NEAR_METRES) && !loading_screen.is_down();
    let between = [Era::Child, Era::Adult].into_iter();
    let between = between.filter(|&era| is_by_portal && era != dungeon.moment.era);
    for era in glass.era().into_iter().chain(between) {
        if !models.dungeons.contains_key(&era) {
            let changes = changes.clone();
            let assembled = Dungeon::assemble_at(dungeon.design.clone(), Moment { era, changes });
            models.dungeons.extend(assembled.map(|it| (era, it.into())));
        }
        let Some(other) = models.dungeons.get(&era) else {
            continue;
        };
        for room in rooms_near(other, at) {
            let job = Building(era, room);
            if !models.rooms.contains_key(&(era, room)) && tasks.iter().all(|it| *it.1 != job) {
                commands.spawn((job, start(other.clone(), room, inventory.prizes.clone())));
            }
        }
    }
}

/// The nearest first.
fn rooms_near(dungeon: &Dungeon, at: Vec3) -> Vec<RoomId> {
    let metres_to = |room: &RoomId| {
        let [min, max] = dungeon.rooms[room.0].bounds();
        at.clamp(min, max).distance(at)
    };
    let rooms = (0..dungeon.rooms.len()).map(RoomId);
    let mut near: Vec<_> = rooms.filter(|room| metres_to(room) < NEAR_METRES).collect();
    near.sort_by_key(|room| metres_to(room).to_bits());
    near
}

fn start(dungeon: Arc<Dungeon>, room: RoomId, held: BTreeSet<PrizeKind>) -> MeshTask {
    MeshTask::start(move || {
        let meshes = rooms::meshes(&dungeon, room, contents(&dungeon, room, &held), false);
        move |mut task: EntityWorldMut| {
            let add = |(mesh, finish)| {
                (
                    Mesh3d(task.resource_mut::<Assets<Mesh>>().add(mesh)),
                    finish,
                )
            };
            let built = meshes.into_iter().map(add).collect();
            (task.resource_mut::<EraModels>().rooms).insert((dungeon.moment.era, room), built);
            task.despawn();
        }
    })
}

/// All that would have a model of its own in play, as it first stands.
fn contents(dungeon: &Dungeon, room: RoomId, held: &BTreeSet<PrizeKind>) -> Shape {
    let is_here = |at: Vec3| dungeon.room_at(at) == Some(room);
    let movers = (dungeon.movers.iter().enumerate())
        .filter(|(_, mover)| mover.room == room)
        .map(|(index, mover)| art::dungeon::mover(dungeon, index).moved(mover.at));
    let denizens = dungeon
        .denizens
        .iter()
        .filter(|it| it.0 == room)
        .map(|(_, denizen)| {
            let inward = dungeon.rooms[room.0].middle - *denizen.at;
            (art::dungeon::denizen(denizen.kind).yawed(inward.x.atan2(inward.z))).moved(*denizen.at)
        });
    let prizes = (dungeon.prizes.iter())
        .filter(|(prize, by)| by.is_none() && is_here(*prize.at) && !held.contains(&prize.kind))
        .map(|(it, _)| {
            art::dungeon::prize(it.kind)
                .turned(standing_on(it.on))
                .moved(*it.at)
        });
    let signs = (dungeon.handles.iter())
        .filter(|handle| handle.is_deed() && is_here(*handle.at))
        .map(|handle| art::dungeon::deed_sign(false).moved(deed_signs::place(dungeon, handle)));
    movers.chain(denizens).chain(prizes).chain(signs).sum()
}
