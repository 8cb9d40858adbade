//! The rooms' models, of which only the near ones are drawn.

use bevy::prelude::*;
use tumbletide_art::{self as art, dungeon::Lamplight};
use tumbletide_dungeon::{Dungeon, RoomId};
use tumbletide_rules::{
    OfVisit,
    dungeon::{CurrentDungeon, Player},
};

use super::{
    Frame, SIGHT_METRES, Viewpoint,
    material::{MeshBuilder, lit_mesh},
    visible_if,
};
use crate::game::{loading_screen::ShaderWarmup, mesh_tasks::MeshTask, readiness::Awaited};

/// Visible rooms are found with a grid of sight lines: this many across the view, and down it.
const SIGHT_LINES: UVec2 = UVec2::new(24, 14);
/// Rooms this near get their models. It is a little beyond sight, so that they are ready in time.
const BUILDING_METRES: f32 = SIGHT_METRES + 2.0;
const STRIDE_METRES: f32 = 0.45;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<InSight>();
    app.add_systems(
        Update,
        (
            (
                place.run_if(resource_exists_and_changed::<CurrentDungeon>),
                build,
            )
                .chain()
                .in_set(Frame::Dress),
            look_for_rooms.in_set(Frame::Cull),
        ),
    );
}

/// For each room, whether any of it may be on screen.
#[derive(Resource, Default)]
pub(super) struct InSight(Vec<bool>);

#[derive(Component)]
#[require(OfVisit, Visibility)]
struct RoomModel {
    room: RoomId,
    /// The rooms that open straight into this room.
    neighbours: Vec<RoomId>,
}

impl InSight {
    pub fn has(&self, room: RoomId) -> bool {
        self.0.get(room.0).is_some_and(|&is_seen| is_seen)
    }
}

fn place(mut commands: Commands, dungeon: Res<CurrentDungeon>, mut builder: MeshBuilder) {
    for room in (0..dungeon.rooms.len()).map(RoomId) {
        let model = RoomModel {
            room,
            neighbours: dungeon.neighbours(room).collect(),
        };
        commands.spawn((model, MeshMaterial3d(builder.materials.solid.clone())));
    }
    let (warmup, solid) = builder.build(&ShaderWarmup::shape(), |_, _| Vec3::ZERO);
    for material in [solid, MeshMaterial3d(builder.materials.water.clone())] {
        commands.spawn((ShaderWarmup, warmup.clone(), material));
    }
}

/// Starts building the model of each room that has come near. The loading screen waits only for
/// those that are started on entering a dungeon.
fn build(
    mut commands: Commands,
    (dungeon, viewpoint): (Res<CurrentDungeon>, Option<Res<Viewpoint>>),
    player: Single<&Transform, With<Player>>,
    unbuilt: Query<(Entity, &RoomModel), (Without<MeshTask>, Without<Mesh3d>)>,
) {
    let eye = viewpoint.map_or(player.translation, |viewpoint| viewpoint.0[0]);
    for (entity, &RoomModel { room, .. }) in &unbuilt {
        let [min, max] = dungeon.rooms[room.0].bounds();
        if eye.clamp(min, max).distance(eye) > BUILDING_METRES && dungeon.is_tumbling_grid() {
            continue;
        }
        let shared = dungeon.0.clone();
        let task = MeshTask::start(move || {
            let (lamplight, shape) = (
                Lamplight::of(&shared, room),
                art::dungeon::room(&shared, room),
            );
            let mesh = lit_mesh(&shape, |point, normal| lamplight.on_surface(point, normal));
            |mut model: EntityWorldMut| {
                let mesh = model.resource_mut::<Assets<Mesh>>().add(mesh);
                model.insert(Mesh3d(mesh));
            }
        });
        (commands.entity(entity).insert(task)).insert_if(Awaited, || dungeon.is_changed());
    }
}

/// A software renderer pays for every wall that it draws over, so most of them are left out. A
/// room is drawn if a line of sight passes through it or ends in the room next to it.
fn look_for_rooms(
    dungeon: Res<CurrentDungeon>,
    camera: Single<(&Transform, &Projection), With<Camera3d>>,
    mut models: Query<(&RoomModel, &mut Visibility)>,
    mut in_sight: ResMut<InSight>,
) {
    let (eye, Projection::Perspective(lens)) = *camera else {
        return;
    };
    let spread = Vec2::new(lens.aspect_ratio, 1.0) * (lens.fov / 2.0).tan() * 1.1;
    let mut is_met = vec![false; dungeon.rooms.len()];
    for line in (0..=SIGHT_LINES.x).flat_map(|x| (0..=SIGHT_LINES.y).map(move |y| UVec2::new(x, y)))
    {
        let aim = (line.as_vec2() / SIGHT_LINES.as_vec2() * 2.0 - 1.0) * spread;
        follow_line(
            &dungeon,
            eye.translation,
            eye.rotation * aim.extend(-1.0).normalize(),
            &mut is_met,
        );
    }
    in_sight.0.clone_from(&is_met);
    for (model, mut visibility) in &mut models {
        in_sight.0[model.room.0] |= model.neighbours.iter().any(|other| is_met[other.0]);
        visibility.set_if_neq(visible_if(in_sight.has(model.room)));
    }
}

fn follow_line(dungeon: &Dungeon, from: Vec3, direction: Vec3, is_met: &mut [bool]) {
    let mut room: Option<RoomId> = None;
    for stride in 0..(SIGHT_METRES / STRIDE_METRES) as u32 {
        let at = from + direction * stride as f32 * STRIDE_METRES;
        room = room
            .filter(|room| dungeon.rooms[room.0].contains(at))
            .or_else(|| dungeon.room_at(at));
        let Some(room) = room else { return };
        is_met[room.0] = true;
    }
}
