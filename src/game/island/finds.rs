//! Gives models to what a voyage has hidden on the island.

use bevy::{light::NotShadowCaster, prelude::*};
use tumbletide_art::{self as art, Shape, dyes, finds, tools};
use tumbletide_base::Colour;
use tumbletide_island::{LootKind, Palette};
use tumbletide_rules::island::{Bridge, CurrentIsland, Duel, Find, FindKind, Landfall, Spent};

use super::{Frame, marks::halo, material::Shading, mesh_cache::MeshCache};
use crate::game::shapes::mesh;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, dress.in_set(Frame::Dress));
}

/// Whether the find's model shows it as already taken, opened or mended.
#[derive(Component, PartialEq)]
struct ShownDone(bool);

fn dress(
    mut commands: Commands,
    (atlas, landfall, spent): (Res<CurrentIsland>, Res<Landfall>, Res<Spent>),
    duel: Option<Res<Duel>>,
    all: Query<(Entity, &Find, Option<&ShownDone>)>,
    mut cache: MeshCache,
) {
    for (entity, &find, shown) in &all {
        let is_done = spent.finds.contains(&find.kind);
        let is_hidden =
            find.kind == FindKind::Spoils && (!spent.has_beaten_guardian || duel.is_some());
        if is_hidden || shown == Some(&ShownDone(is_done)) {
            continue;
        }
        let mut figure = commands.entity(entity);
        let place = Transform::from_translation(atlas.on_ground(find.at));
        (figure.despawn_children()).insert((ShownDone(is_done), place, Visibility::default()));
        if let Some(shape) = model(find, is_done, &landfall, &atlas.habitat().palette) {
            figure.with_child(cache.one_off(mesh(&shape), Shading::Figure));
        }
        if !is_done
            && matches!(
                find.kind,
                FindKind::Treasure
                    | FindKind::Friend
                    | FindKind::Hatch
                    | FindKind::Shrine
                    | FindKind::Spoils
            )
        {
            figure.with_child((
                halo(&mut cache, Colour::hex(dyes::GOLD), 2.4),
                NotShadowCaster,
            ));
        }
    }
}

fn model(find: Find, is_done: bool, landfall: &Landfall, palette: &Palette) -> Option<Shape> {
    Some(match find.kind {
        FindKind::Treasure | FindKind::Islet if is_done => return None,
        FindKind::Treasure => finds::treasure(),
        FindKind::Islet => art::loot(LootKind::Hoard).scaled(0.8),
        FindKind::Friend => {
            let captive = landfall.friend.filter(|_| !is_done);
            finds::cage(is_done)
                + captive
                    .map(|friend| art::friend(friend, false).at_rest().yawed(0.6))
                    .unwrap_or_default()
        }
        FindKind::Hatch => finds::hatch(),
        FindKind::Strongbox => finds::strongbox(is_done),
        FindKind::Mound => finds::mound(is_done, palette),
        FindKind::Bridge => {
            let span = landfall.bridge?.islet() - find.at;
            finds::bridge(span.length(), Bridge::HALF_WIDTH_METRES, is_done, palette).along(span)
        }
        FindKind::Shrine | FindKind::Spoils => tools::shrine(is_done),
        cache => tools::cache(cache.opener()?, is_done, palette),
    })
}
