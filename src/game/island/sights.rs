//! The lighthouse and the fort that the chart shows, and the houses of home.

use bevy::prelude::*;
use tumbletide_art::{dyes, sights};
use tumbletide_base::Colour;
use tumbletide_island::{Atlas, hexes::centre};
use tumbletide_rules::{
    OfVisit,
    island::CurrentIsland,
    voyage::{Leg, Voyage},
};

use super::{Frame, material::Shading, mesh_cache::MeshCache, on_ground};
use crate::game::shapes::mesh;

/// How far out a building stands, from a room's middle to that of the beach beside it.
const SEAWARD_SHARE: f32 = 0.72;
const APART_METRES: f32 = 7.5;

pub(super) fn plugin(app: &mut App) {
    let is_new = resource_exists_and_changed::<CurrentIsland>.and_then(resource_exists::<Voyage>);
    app.add_systems(Update, build.run_if(is_new).in_set(Frame::Dress));
}

fn build(
    mut commands: Commands,
    (atlas, voyage): (Res<CurrentIsland>, Res<Voyage>),
    mut cache: MeshCache,
) {
    let buildings: Vec<_> = if matches!(voyage.leg, Leg::Home) {
        let cottages =
            [dyes::RED, dyes::TEAL, dyes::NAVY].map(|roof| sights::cottage(Colour::hex(roof)));
        cottages.into_iter().chain([sights::lighthouse()]).collect()
    } else {
        let isle = voyage.here();
        (isle.lighthouse.then(sights::lighthouse).into_iter())
            .chain(isle.fort.then(sights::fort))
            .collect()
    };
    for (shape, at) in buildings.iter().zip(plots(&atlas)) {
        commands.spawn((
            OfVisit,
            cache.one_off(mesh(shape), Shading::Scenery),
            Transform::from_translation(on_ground(at)),
        ));
    }
}

/// Points of the shore that nobody walks on, those that are best seen from the pier first.
fn plots(atlas: &Atlas) -> Vec<Vec2> {
    let (dock, pier) = (atlas.dock.0, atlas.on_pier(3.0));
    let rooms = dock.range(2).filter(|&hex| atlas.room(hex).is_some());
    let shores = rooms.flat_map(|room| room.all_neighbors().map(|beach| (room, beach)));
    let is_free = |&(_, beach): &(_, _)| {
        atlas.room(beach).is_none() && atlas.crossings(beach).next().is_none()
    };
    let mut points: Vec<_> = shores
        .filter(is_free)
        .map(|(room, beach)| centre(room).lerp(centre(beach), SEAWARD_SHARE))
        .collect();
    // The camera looks north, so what stands to the south hides the pier.
    points.sort_by_key(|at| (at.distance(pier) + (at.y - pier.y).max(0.0)).to_bits());
    let mut plots = vec![atlas.on_pier(2.0), atlas.on_pier(8.0)];
    for at in points {
        plots.extend(
            plots
                .iter()
                .all(|it| it.distance(at) > APART_METRES)
                .then_some(at),
        );
    }
    plots.split_off(2)
}
