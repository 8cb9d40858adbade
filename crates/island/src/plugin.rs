//! Islands as entities, for another Bevy game.

use std::borrow::Cow;

use bevy::prelude::*;
use tumbletide_base::{files::Faults, seed::Seed};

use super::{
    Content, Island, Pipeline, Recipe, Site,
    hexes::centre,
    layout::{Footprint, walls},
    record::on_ground,
};

/// Answers each [`IslandRequest`] in `PreUpdate`, with the resource [`Pipeline`].
///
/// The entity that asked gains the [`Island`], and children that each have a `Transform` and a
/// `Name`. They have no meshes, so that you can dress them in your own game's style.
///
/// | child | stands |
/// | --- | --- |
/// | [`Room`](crate::Room), [`Beach`](crate::Beach) | in the middle of its hex. A room is turned as its prefab is, and its children are its [`Solid`]s. |
/// | [`Dock`](crate::Dock), [`Door`](crate::Door) | in the middle of its opening, looking through it |
/// | [`Key`](crate::Key), [`Tablet`](crate::Tablet), [`Spawn`](crate::Spawn), [`Decoration`](crate::Decoration) | on the ground |
///
/// ```
/// use bevy::prelude::*;
/// use tumbletide_island::{Difficulty, IslandPlugin, IslandRequest, Recipe, Room, Zone};
///
/// let recipe = Recipe::new(Zone::Desert, Difficulty::Easy).with_rooms(12)?;
/// let mut app = App::new();
/// app.add_plugins(IslandPlugin::default());
/// app.world_mut().spawn(IslandRequest::new(recipe, 7));
/// app.update();
///
/// let world = app.world_mut();
/// assert_eq!(world.query::<(&Room, &Transform)>().iter(world).count(), 12);
/// # Ok::<(), tumbletide_island::Faults>(())
/// ```
#[derive(Default)]
#[non_exhaustive]
pub struct IslandPlugin;

/// Asks for an island. Insert another, and the entities of the first make way for the second's.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
#[cfg_attr(feature = "visibility", require(bevy_camera::visibility::Visibility))]
pub struct IslandRequest {
    recipe: Recipe,
    seed: Seed,
}

/// Inserted instead of the [`Island`], if the systems of a [`Pipeline`] left an invalid island.
#[derive(Component, Clone, Debug, Deref)]
pub struct IslandFailed(Faults);

/// A wall or an obstacle. Seen from above, it is a capsule that lies along its own x axis.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Solid {
    /// `wall`, or a kind of obstacle such as `rock` or `pond`.
    pub kind: &'static str,
    /// Metres between the middles of its two round ends. A disc has none.
    pub length: f32,
    /// Metres.
    pub radius: f32,
}

/// Marks the children that this plugin spawned, so that a game's own children are left alone.
#[derive(Component)]
#[cfg_attr(feature = "visibility", require(bevy_camera::visibility::Visibility))]
struct Generated;

impl Plugin for IslandPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Pipeline>();
        app.add_systems(PreUpdate, answer);
    }
}

impl IslandRequest {
    /// The same recipe and seed always give the same island.
    pub fn new(recipe: Recipe, seed: impl Into<Seed>) -> Self {
        let seed = seed.into();
        Self { recipe, seed }
    }
}

fn answer(
    mut commands: Commands,
    mut pipeline: ResMut<Pipeline>,
    requests: Query<(Entity, &IslandRequest, Option<&Children>), Changed<IslandRequest>>,
    generated: Query<Entity, With<Generated>>,
) {
    for (entity, request, children) in &requests {
        for old in generated.iter_many(children.into_iter().flatten()) {
            commands.entity(old).despawn();
        }
        let mut root = commands.entity(entity);
        root.remove::<(Island, IslandFailed)>();
        match pipeline.generate(&request.recipe, request.seed) {
            Ok(island) => {
                root.with_children(|root| furnish(root, &island, &request.recipe.content));
                root.insert(island)
            }
            Err(faults) => root.insert(IslandFailed(faults)),
        };
    }
}

fn furnish(root: &mut ChildSpawnerCommands, island: &Island, content: &Content) {
    for site in island.rooms.iter().filter_map(|room| content.site(room)) {
        furnish_room(root, island, site);
    }
    for &beach in &island.beaches {
        root.spawn((beach, placed("beach", at(centre(beach.hex)))));
    }
    let opening = |ends: [hexx::Hex; 2]| {
        let [near, far] = ends.map(centre);
        at(near.midpoint(far)).looking_to(on_ground(far - near), Vec3::Y)
    };
    if let Some(dock) = island.dock {
        root.spawn((dock, placed("dock", opening([dock.hex, dock.room]))));
    }
    for &door in &island.doors {
        root.spawn((door, placed("door", opening(door.between))));
    }
    for spawn in &island.spawns {
        root.spawn((
            spawn.clone(),
            placed(spawn.kind().to_owned(), at(spawn.place.in_world())),
        ));
    }
    for &plant in &island.decorations {
        root.spawn((plant, placed(plant.kind.name(), at(plant.place.in_world()))));
    }
}

fn furnish_room(parent: &mut ChildSpawnerCommands, island: &Island, site: Site) {
    let (room, interior) = (site.room, &site.layout.interior);
    let pose =
        at(centre(room.hex)).with_rotation(Quat::from_rotation_y(site.rotation.yaw_radians()));
    let mut entity = parent.spawn((room.clone(), placed(room.prefab.to_string(), pose)));
    let obstacles = interior
        .obstacles
        .iter()
        .map(|it| (it.kind.name(), it.footprint));
    for (kind, footprint) in walls(site.layout.open)
        .map(|wall| ("wall", wall))
        .chain(obstacles)
    {
        let Footprint { from, to, radius } = footprint;
        let pose =
            at(footprint.middle()).with_rotation(Quat::from_rotation_y(-(to - from).to_angle()));
        let length = from.distance(to);
        entity.with_child((
            Solid {
                kind,
                length,
                radius,
            },
            placed(kind, pose),
        ));
    }
    for &key in island.keys.iter().filter(|key| key.room == room.hex) {
        parent.spawn((key, placed("key", at(site.to_world(interior.spots.key)))));
    }
    for &tablet in island
        .tablets
        .iter()
        .filter(|tablet| tablet.room == room.hex)
    {
        parent.spawn((
            tablet,
            placed("tablet", at(site.to_world(interior.spots.tablet))),
        ));
    }
}

fn at(point: Vec2) -> Transform {
    Transform::from_translation(on_ground(point))
}

fn placed(name: impl Into<Cow<'static, str>>, pose: Transform) -> (Generated, Name, Transform) {
    (Generated, Name::new(name), pose)
}
