//! The rooms' models, of which only the near ones are drawn.

use bevy::{camera::visibility::NoFrustumCulling, light::NotShadowCaster, prelude::*};
use tumbletide_art::{
    self as art, Shape,
    dungeon::{Lamplight, Window},
};
use tumbletide_dungeon::{Dungeon, RoomId};
use tumbletide_rules::{
    OfVisit,
    dungeon::{CurrentDungeon, DungeonInventory, Player, Timeline},
};

use super::{
    Frame, SIGHT_METRES, Viewpoint,
    material::{DungeonMaterials, Finish, MeshBuilder, lit_mesh},
    visible_if,
};
use crate::game::{
    Quality, Screen, loading_screen::ShaderWarmup, mesh_tasks::MeshTask, quality::is_new_quality,
    readiness::Awaited,
};

/// Visible rooms are found with a grid of sight lines: this many across the view, and down it.
const SIGHT_LINES: UVec2 = UVec2::new(24, 14);
/// Rooms this near get their models. It is a little beyond sight, so that they are ready in time.
const BUILDING_METRES: f32 = SIGHT_METRES + 2.0;
/// After a journey or a deed, play waits only for the rooms that are this near.
const SHIFTING_METRES: f32 = 11.0;
const STRIDE_METRES: f32 = 0.45;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<InSight>();
    app.add_systems(
        Update,
        (
            (
                place.run_if(resource_exists_and_changed::<CurrentDungeon>),
                clear_models.run_if(is_new_quality),
                build,
            )
                .chain()
                .in_set(Frame::Dress),
            (
                look_for_rooms.run_if(not(in_state(Screen::Map))),
                show_explored.run_if(in_state(Screen::Map)),
                show_rooms,
            )
                .chain()
                .in_set(Frame::Cull),
        ),
    );
}

/// For each room, whether any of it may be on screen.
#[derive(Resource, Default)]
pub(super) struct InSight(Vec<bool>);

#[derive(Component)]
#[require(OfVisit, Visibility)]
pub(super) struct RoomModel {
    room: RoomId,
    /// The rooms that open straight into this room.
    neighbours: Vec<RoomId>,
}

/// A room's panes or its shafts of daylight, which the map leaves out.
#[derive(Component)]
struct Daylit;

impl InSight {
    /// A point in the rock counts as seen, since it may be part of something that juts out.
    pub fn has_point(&self, dungeon: &Dungeon, point: Vec3) -> bool {
        dungeon.room_at(point).is_none_or(|room| self.has(room))
    }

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
        commands.spawn((model, builder.materials.get(Finish::Solid)));
    }
    let (warmup, _) = builder.build(&ShaderWarmup::shape(), |_, _| Vec3::ZERO);
    for finish in Finish::ALL {
        commands.spawn((ShaderWarmup, warmup.clone(), builder.materials.get(finish)));
        if let Some(veiled) = builder
            .materials
            .veiled(0, finish)
            .filter(|_| dungeon.design.layout.temporal)
        {
            commands.spawn((ShaderWarmup, warmup.clone(), veiled, NotShadowCaster));
        }
    }
}

fn clear_models(mut commands: Commands, models: Query<Entity, With<RoomModel>>) {
    for model in models {
        commands
            .entity(model)
            .remove::<(Mesh3d, MeshTask)>()
            .despawn_children();
    }
}

/// Starts building the model of each room that has come near, the nearest first. The loading screen
/// waits only for those that are near on arriving.
fn build(
    mut commands: Commands,
    (dungeon, quality, viewpoint): (Res<CurrentDungeon>, Res<Quality>, Option<Res<Viewpoint>>),
    (player, timeline): (Single<&Transform, With<Player>>, Res<Timeline>),
    unbuilt: Query<(Entity, &RoomModel), (Without<MeshTask>, Without<Mesh3d>)>,
) {
    let eye = viewpoint.map_or(player.translation, |viewpoint| viewpoint.0[0]);
    let metres_to = |room: RoomId| {
        let [min, max] = dungeon.rooms[room.0].bounds();
        eye.clamp(min, max).distance(eye)
    };
    let awaited_metres = if timeline.shifts == 0 {
        BUILDING_METRES
    } else {
        SHIFTING_METRES
    };
    let mut unbuilt: Vec<_> = (unbuilt.iter())
        .map(|(entity, model)| (entity, model.room, metres_to(model.room)))
        .filter(|it| {
            it.2 < BUILDING_METRES
                || !dungeon.design.layout.is_declared()
                || dungeon.design.layout.temporal
        })
        .collect();
    unbuilt.sort_by_key(|it| it.2.to_bits());
    for (entity, room, metres) in unbuilt {
        let (shared, has_shafts) = (dungeon.0.clone(), *quality == Quality::High);
        let task = MeshTask::start(move || {
            let meshes = meshes(&shared, room, Shape::default(), has_shafts);
            |mut model: EntityWorldMut| {
                for (mesh, finish) in meshes {
                    let mesh = Mesh3d(model.resource_mut::<Assets<Mesh>>().add(mesh));
                    let material = model.resource::<DungeonMaterials>().get(finish);
                    match finish {
                        Finish::Solid => model.insert(mesh),
                        Finish::Water => model.with_child((mesh, material, NotShadowCaster)),
                        _ => model.with_child((
                            Daylit,
                            mesh,
                            material,
                            NotShadowCaster,
                            NoFrustumCulling,
                        )),
                    };
                }
            }
        });
        (commands.entity(entity).insert(task))
            .insert_if(Awaited, || metres < awaited_metres && dungeon.is_changed());
    }
}

/// A room's meshes, with its light baked in. `contents` become part of the solid one.
pub(super) fn meshes(
    dungeon: &Dungeon,
    room: RoomId,
    contents: Shape,
    has_shafts: bool,
) -> Vec<(Mesh, Finish)> {
    let (lamplight, windows) = (
        Lamplight::of(dungeon, room),
        art::dungeon::windows(dungeon, room),
    );
    let solid = art::dungeon::room(dungeon, room) + contents;
    let solid = lit_mesh(&solid, |point, normal| lamplight.on_surface(point, normal));
    let shafts = windows
        .iter()
        .copied()
        .filter(|_| has_shafts)
        .map(Window::shaft);
    let others = [
        (art::dungeon::waters(dungeon, room), Finish::Water),
        (
            windows.iter().copied().map(Window::pane).sum(),
            Finish::Panes,
        ),
        (shafts.sum(), Finish::Shafts),
    ];
    let light = lamplight.about(dungeon.rooms[room.0].middle);
    let others = (others.into_iter().filter(|it| !it.0.0.is_empty()))
        .map(|(shape, finish)| (lit_mesh(&shape, |_, _| light), finish));
    [(solid, Finish::Solid)].into_iter().chain(others).collect()
}

/// A software renderer pays for every wall that it draws over, so most of them are left out. A
/// room is drawn if a line of sight passes through it or ends in the room next to it.
fn look_for_rooms(
    dungeon: Res<CurrentDungeon>,
    camera: Single<(&Transform, &Projection), With<Camera3d>>,
    models: Query<&RoomModel>,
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
    for model in &models {
        in_sight.0[model.room.0] |= model.neighbours.iter().any(|other| is_met[other.0]);
    }
}

fn show_explored(
    (dungeon, inventory): (Res<CurrentDungeon>, Res<DungeonInventory>),
    mut in_sight: ResMut<InSight>,
) {
    let rooms = (0..dungeon.rooms.len()).map(RoomId);
    in_sight.0 = rooms.map(|room| inventory.rooms.contains(&room)).collect();
}

fn show_rooms(
    (in_sight, screen): (Res<InSight>, Res<State<Screen>>),
    mut models: Query<(&RoomModel, &mut Visibility)>,
    mut daylit: Query<&mut Visibility, (With<Daylit>, Without<RoomModel>)>,
) {
    for (model, mut visibility) in &mut models {
        visibility.set_if_neq(visible_if(in_sight.has(model.room)));
    }
    for mut visibility in &mut daylit {
        visibility.set_if_neq(visible_if(*screen.get() != Screen::Map));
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
