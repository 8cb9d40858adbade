//! Gives models to what doesn't walk: pickups, tablets, breakables and doors.

use bevy::{light::NotShadowCaster, prelude::*};
use tumbletide_art::{self as art, Emblem, dyes};
use tumbletide_base::Colour;
use tumbletide_island::LootKind;
use tumbletide_rules::island::{
    Breakable, CurrentIsland, Gate, Item, Landfall, Pickup, Position, TabletStand,
};

use super::{
    Frame,
    camera::PITCH_RADIANS,
    drawn_at,
    marks::halo,
    material::Shading,
    mesh_cache::{MeshCache, MeshKey},
};

pub(super) fn plugin(app: &mut App) {
    let dressers = (dress_pickups, dress_tablets, dress_breakables, dress_gates);
    app.add_systems(
        Update,
        (
            dressers.in_set(Frame::Dress),
            (move_pickups, bob).in_set(Frame::Animate),
        ),
    );
}

/// Floats about a height, and turns this way and that.
#[derive(Component)]
struct Bobbing {
    metres: f32,
    spins: bool,
}

pub(super) fn item_colour(item: Item) -> Colour {
    Colour::hex(match item {
        Item::Key(key) => Emblem::of(key).srgb,
        Item::Fruit | Item::Loot(LootKind::Heart) => dyes::RED,
        Item::Coin | Item::Loot(_) => dyes::GOLD,
    })
}

fn dress_pickups(
    mut commands: Commands,
    pickups: Query<(Entity, &Pickup), Added<Pickup>>,
    mut cache: MeshCache,
) {
    for (entity, &Pickup { item, .. }) in &pickups {
        let model = cache.shared(MeshKey::Item(item), Shading::Figure, || match item {
            Item::Coin => art::coin(),
            Item::Fruit => art::fruit(),
            Item::Key(key) => art::key(key),
            Item::Loot(kind) => art::loot(kind),
        });
        let mut pickup = commands.entity(entity);
        pickup.insert((Transform::default(), Visibility::default()));
        match item {
            Item::Coin | Item::Fruit => pickup.with_child((
                model,
                Bobbing {
                    metres: 0.45,
                    spins: true,
                },
            )),
            Item::Loot(LootKind::Chest | LootKind::Hoard) => pickup.with_child(model),
            Item::Key(_) | Item::Loot(_) => pickup.with_child((
                model,
                Bobbing {
                    metres: 1.25,
                    spins: false,
                },
            )),
        };
        if item != Item::Coin {
            pickup.with_child((
                halo(
                    &mut cache,
                    item_colour(item),
                    if item == Item::Fruit { 0.8 } else { 1.4 },
                ),
                NotShadowCaster,
            ));
        }
    }
}

fn dress_tablets(
    mut commands: Commands,
    atlas: Res<CurrentIsland>,
    landfall: Res<Landfall>,
    tablets: Query<(Entity, &TabletStand), Added<TabletStand>>,
    mut cache: MeshCache,
) {
    for (entity, tablet) in &tablets {
        // The risk must be seen before it is taken.
        let wakes_hunter = tablet.room == atlas.last_room() && landfall.has_hunter();
        let (key, model, dye, metres): (_, fn() -> _, _, _) = if wakes_hunter {
            (
                MeshKey::HuntersTablet,
                art::hunters_tablet,
                dyes::DANGER,
                3.2,
            )
        } else {
            (MeshKey::Tablet, art::tablet, dyes::RUNE, 1.9)
        };
        commands
            .entity(entity)
            .insert((
                Transform::from_translation(atlas.on_ground(tablet.at)),
                Visibility::default(),
            ))
            .with_child((
                cache.shared(key, Shading::Figure, model),
                Bobbing {
                    metres: 1.35,
                    spins: false,
                },
            ))
            .with_child((halo(&mut cache, Colour::hex(dye), metres), NotShadowCaster));
    }
}

fn dress_breakables(
    mut commands: Commands,
    atlas: Res<CurrentIsland>,
    breakables: Query<(Entity, &Breakable, &Position), Added<Breakable>>,
    mut cache: MeshCache,
) {
    for (entity, &Breakable(kind), position) in &breakables {
        let model = cache.shared(MeshKey::Breakable(kind), Shading::Figure, || {
            art::breakable(kind, &atlas.habitat().palette)
        });
        let askew = Transform::from_xyz(0.0, position.height(&atlas), 0.0)
            .with_rotation(Quat::from_rotation_y(position.now.x * 7.0));
        commands
            .entity(entity)
            .insert(Visibility::default())
            .with_child((model, askew));
    }
}

fn dress_gates(
    mut commands: Commands,
    atlas: Res<CurrentIsland>,
    gates: Query<(Entity, &Gate, &Transform), Added<Gate>>,
    mut cache: MeshCache,
) {
    const CREST_METRES: f32 = 3.3;
    for (entity, gate, collider) in &gates {
        let middle = Transform::from_translation(atlas.on_ground(gate.at) - collider.translation);
        let palisade = cache.shared(MeshKey::Gate(gate.key), Shading::Scenery, || {
            art::gate(gate.key)
        });
        let crest = cache.shared(MeshKey::Crest(gate.key), Shading::Scenery, || {
            art::crest(gate.key)
                .pitched(-PITCH_RADIANS)
                .at(0.0, CREST_METRES, 0.0)
        });
        commands
            .entity(entity)
            .insert(Visibility::default())
            .with_child((
                palisade,
                middle.with_rotation(Quat::from_rotation_y(-gate.along.to_angle())),
            ))
            .with_child((crest, middle, NotShadowCaster));
    }
}

fn move_pickups(
    (atlas, steps): (Res<CurrentIsland>, Res<Time<Fixed>>),
    mut pickups: Query<(&Pickup, &Position, &mut Transform)>,
) {
    const HOP_METRES: f32 = 1.3;
    for (pickup, position, mut transform) in &mut pickups {
        let hop = (pickup.flight_left() * std::f32::consts::PI).sin() * HOP_METRES;
        transform.translation = drawn_at(&atlas, position, &steps) + Vec3::Y * hop;
    }
}

fn bob(time: Res<Time>, mut floaters: Query<(Entity, &Bobbing, &mut Transform)>) {
    for (entity, bobbing, mut transform) in &mut floaters {
        let seconds = time.elapsed_secs_wrapped() + entity.index_u32() as f32;
        transform.translation.y = bobbing.metres + 0.13 * (seconds * 2.4).sin();
        // Each item leans back, so that its face shows to the camera.
        let yaw = if bobbing.spins {
            seconds * 4.0
        } else {
            0.5 * (seconds * 1.3).sin()
        };
        transform.rotation = Quat::from_rotation_x(-0.5) * Quat::from_rotation_y(yaw);
    }
}
