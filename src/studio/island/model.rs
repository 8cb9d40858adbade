//! The island in 3D: a preview mesh at once, and the game's own scenery once editing has paused.

use std::{collections::BTreeSet, ops::ControlFlow};

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_art::{self as art, Models, Shadows, Shape, Terrain, preview_mesh::PreviewMesh};
use tumbletide_island::{
    Atlas, Occupant, Stage,
    hexes::{centre, hex_at},
};
use tumbletide_rules::island::Gate;

use super::{Made, Viewer, made::Making, tint::Tint};
use crate::{
    game::{
        Unready,
        island::{departure, material::Shading},
        shapes::mesh,
    },
    studio::{
        Job, Library, Tab,
        backdrop::{Painter, Staging},
        job::JobSender,
    },
};

pub(super) const MOST_ROOMS_WITH_SCENERY: usize = 150;
/// Scenery waits this long after a change, so that it is not begun for each step of a drag.
const SETTLING_SECONDS: f32 = 0.5;
/// A large island's preview mesh is made again when the view has moved about this many hexes.
const REFOCUS_HEXES: i32 = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        put_up.run_if(resource_equals(Tab::Island)).in_set(Staging),
    );
}

pub(in crate::studio) type Meshes = Vec<(Mesh, Shading)>;

#[derive(Default)]
struct Scenery {
    /// The `Made::edition` of the island that this scenery is for.
    edition: Option<u64>,
    waited_seconds: f32,
    job: Job<Meshes>,
    meshes: Option<Meshes>,
}

fn put_up(
    (made, making, viewer, library): (Res<Made>, Res<Making>, Res<Viewer>, Res<Library>),
    (time, mouse): (Res<Time<Real>>, Res<ButtonInput<MouseButton>>),
    (mut scenery, mut unready): (Local<Scenery>, ResMut<Unready>),
    mut painter: Painter,
) {
    let (island, content) = (&made.shown, &made.recipe.content);
    if scenery.edition != Some(made.edition) {
        *scenery = Scenery {
            edition: Some(made.edition),
            ..default()
        };
    }
    let is_wanted = viewer.shows_scenery
        && viewer.tint == Tint::None
        && island.has_run(Stage::Doors)
        && island.rooms.len() <= MOST_ROOMS_WITH_SCENERY;
    if is_wanted && !mouse.pressed(MouseButton::Left) {
        scenery.advance(&made, &library.models, time.delta_secs());
    }
    unready.0 |= making.is_running() || is_wanted && scenery.meshes.is_none();

    if let Some(meshes) = scenery.meshes.as_ref().filter(|_| is_wanted) {
        if painter.spawner.clears_for(("scenery", made.edition)) {
            painter.put_up(content, &island.inputs.zone_name(), meshes.iter().cloned());
        }
        return;
    }
    let near = (hex_at(viewer.orbit.focus.xz()).to_array())
        .map(|along| (along + REFOCUS_HEXES / 2).div_euclid(REFOCUS_HEXES) * REFOCUS_HEXES);
    let focus = if PreviewMesh::is_whole(island) {
        [0; 2]
    } else {
        near
    };
    if painter
        .spawner
        .clears_for(("preview", made.edition, viewer.tint, focus))
    {
        let preview_mesh = PreviewMesh {
            island,
            content,
            focus: Hex::from_array(focus),
            tints: &viewer.tint.colours(&made),
        };
        painter.put_up(
            content,
            &island.inputs.zone_name(),
            [(mesh(&preview_mesh.shape()), Shading::Figure)],
        );
    }
}

impl Scenery {
    fn advance(&mut self, made: &Made, models: &Models, seconds: f32) {
        self.waited_seconds += seconds;
        if let Some(meshes) = self.job.take() {
            self.meshes = Some(meshes);
        }
        let is_due = self.waited_seconds > SETTLING_SECONDS
            && self.meshes.is_none()
            && !self.job.is_running();
        if is_due && let Ok(atlas) = Atlas::new((*made.shown).clone()) {
            let models = models.clone();
            self.job
                .start(async move |post| _ = build(&atlas, &models, post).await);
        }
    }
}

pub(in crate::studio) async fn build(
    atlas: &Atlas,
    models: &Models,
    post: &JobSender<Meshes>,
) -> ControlFlow<()> {
    let around = atlas.island.rooms.iter().flat_map(|room| room.hex.range(2));
    let hexes: BTreeSet<_> = around.map(Hex::to_array).collect();
    let mut meshes = vec![(mesh(&fixtures(atlas, models)), Shading::Figure)];
    for hex in hexes.into_iter().map(Hex::from_array) {
        post.progress(0.0).await?;
        let Terrain { ground, sea, ponds } = Terrain::of(atlas, hex, Shadows::Baked);
        let layers = [
            (
                art::scenery(atlas, hex, models) + art::moving_works(atlas, hex),
                Shading::Figure,
            ),
            (ground, Shading::Ground),
            (sea + ponds, Shading::Water),
        ];
        meshes.extend(layers.map(|(shape, shading)| (mesh(&shape.on(centre(hex), 0.0)), shading)));
    }
    meshes.push((mesh(&Terrain::open_sea(atlas)), Shading::Water));
    post.send(meshes);
    ControlFlow::Continue(())
}

/// All that the rules would spawn, standing still.
fn fixtures(atlas: &Atlas, models: &Models) -> Shape {
    let (island, moored) = (&atlas.island, departure(atlas, 0.0));
    let spawns = island.spawns.iter().map(|spawn| {
        let model = match &spawn.occupant {
            Occupant::Critter(name) => {
                let species = atlas.content.species(name);
                species.map_or_else(
                    |_| default(),
                    |species| models.body(species.body, species.colour).at_rest(),
                )
            }
            &Occupant::Crew(kind) => art::crew_member(kind, kind as u32).at_rest(),
            &Occupant::Loot(kind) => art::loot(kind),
            &Occupant::Breakable(kind) => art::breakable(kind, &atlas.habitat().palette),
        };
        model.moved(atlas.on_ground(spawn.place.in_world()))
    });
    let gates = island.doors.iter().enumerate().map(|(index, &door)| {
        let gate = Gate::of(index, door);
        art::gate(gate.key)
            .along(gate.along)
            .moved(atlas.on_ground(gate.at))
    });
    let keys = island.keys.iter().filter_map(|key| {
        let site = atlas.site(key.room)?;
        Some(art::key(key.id).on(
            site.to_world(site.layout.interior.spots.key),
            site.room.height() + 1.25,
        ))
    });
    let tablets = island
        .tablets
        .iter()
        .filter_map(|tablet| atlas.site(tablet.room));
    let tablets = tablets.map(|site| {
        art::tablet().on(
            site.to_world(site.layout.interior.spots.tablet),
            site.room.height() + 1.35,
        )
    });
    let boat = art::boat()
        .turned(moored.rotation)
        .moved(moored.translation);
    spawns
        .chain(gates)
        .chain(keys)
        .chain(tablets)
        .chain([boat])
        .sum()
}
