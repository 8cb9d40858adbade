//! Islands as entities, for another Bevy game.

use std::{borrow::Cow, collections::HashMap};

use bevy::prelude::*;
use tumbletide_base::{files::Faults, seed::Seed};

use super::{
    Content, Island, Pipeline, Recipe, Site,
    hexes::centre,
    layout::Footprint,
    record::{Place, on_ground},
};

/// Answers each [`IslandRequest`] in `PreUpdate`, with the resource [`Pipeline`].
///
/// The entity that asked gains the [`Island`], and children that each have a `Transform` and a
/// `Name`. They have no meshes, so that you can dress them in your own game's style.
///
/// | child | stands |
/// | --- | --- |
/// | [`Room`](crate::Room), [`Beach`](crate::Beach) | in the middle of its hex, at the height of its floor. A room is turned as its prefab is, and its children are its [`Solid`]s. |
/// | [`Dock`](crate::Dock), [`Door`](crate::Door) | in the middle of its opening, looking through it |
/// | [`Passage`](crate::Passage) | midway between its rooms, looking at the second |
/// | [`Key`](crate::Key), [`Tablet`](crate::Tablet), [`Bell`](crate::Bell), [`Spawn`](crate::Spawn), [`Decoration`](crate::Decoration) | on the ground |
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
        root.spawn((beach, placed("beach", at(centre(beach.hex), 0.0))));
    }
    let heights: HashMap<_, _> = (island.rooms.iter().map(|it| (it.hex, it.height()))).collect();
    let height = |hex| heights.get(&hex).copied().unwrap_or(0.0);
    let opening = |ends: [hexx::Hex; 2]| {
        let [near, far] = ends.map(centre);
        at(
            near.midpoint(far),
            height(ends[0]).midpoint(height(ends[1])),
        )
        .looking_to(on_ground(far - near), Vec3::Y)
    };
    let standing = |place: Place| at(place.in_world(), height(place.hex()));
    for &passage in &island.passages {
        root.spawn((
            passage,
            placed(passage.kind.name(), opening([passage.from, passage.to])),
        ));
    }
    if let Some(dock) = island.dock {
        root.spawn((dock, placed("dock", opening([dock.hex, dock.room]))));
    }
    for &door in &island.doors {
        root.spawn((door, placed("door", opening(door.between))));
    }
    for spawn in &island.spawns {
        root.spawn((
            spawn.clone(),
            placed(spawn.kind().to_owned(), standing(spawn.place)),
        ));
    }
    for &plant in &island.decorations {
        root.spawn((plant, placed(plant.kind.name(), standing(plant.place))));
    }
}

fn furnish_room(parent: &mut ChildSpawnerCommands, island: &Island, site: Site) {
    let (room, interior) = (site.room, &site.layout.interior);
    let on_floor = |local| at(site.to_world(local), room.height());
    let pose =
        on_floor(Vec2::ZERO).with_rotation(Quat::from_rotation_y(site.rotation.yaw_radians()));
    let mut entity = parent.spawn((room.clone(), placed(room.prefab.to_string(), pose)));
    let obstacles = interior
        .obstacles
        .iter()
        .map(|it| (it.kind.name(), it.footprint));
    for (kind, footprint) in (site.layout.walls())
        .map(|wall| ("wall", wall))
        .chain(obstacles)
    {
        let Footprint { from, to, radius } = footprint;
        let pose = at(footprint.middle(), 0.0)
            .with_rotation(Quat::from_rotation_y(-(to - from).to_angle()));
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
    for &bell in island.bells.iter().filter(|bell| bell.room == room.hex) {
        parent.spawn((bell, placed("bell", at(site.bell(), room.height()))));
    }
    for &key in island.keys.iter().filter(|key| key.room == room.hex) {
        parent.spawn((key, placed("key", on_floor(interior.spots.key))));
    }
    for &tablet in island
        .tablets
        .iter()
        .filter(|tablet| tablet.room == room.hex)
    {
        parent.spawn((tablet, placed("tablet", on_floor(interior.spots.tablet))));
    }
}

fn at(point: Vec2, height: f32) -> Transform {
    Transform::from_translation(on_ground(point).with_y(height))
}

fn placed(name: impl Into<Cow<'static, str>>, pose: Transform) -> (Generated, Name, Transform) {
    (Generated, Name::new(name), pose)
}
