//! After a journey or a deed, what the player saw wears away, and shows what is there now. Each era
//! that a journey passes through shows in turn.

use bevy::{light::NotShadowCaster, prelude::*};
use tumbletide_art::dungeon::signs::era_dye;
use tumbletide_base::Colour;
use tumbletide_dungeon::plan::Era;
use tumbletide_rules::{
    OfVisit,
    dungeon::{CurrentDungeon, Player, Timeline},
};

use super::{
    is_temporal,
    models::{self, EraModels, Model},
};
use crate::game::{
    Screen,
    dungeon::{
        Frame,
        camera::Lantern,
        material::{DungeonMaterial, DungeonMaterials, Veil},
        rooms::RoomModel,
    },
    loading_screen::{LoadingScreen, ShaderWarmup},
};

/// How long one era takes to wear away, and how long after it the next begins to.
const WEARING_SECONDS: f32 = 1.3;
const FOLLOWING_SECONDS: f32 = 0.8;
/// So that a slow frame can't skip it.
const LONGEST_FRAME_SECONDS: f32 = 0.15;
/// The veil in front of this is the glass's.
const FIRST_VEIL: usize = 1;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastSeen>();
    let begin = begin.run_if(resource_exists_and_changed::<CurrentDungeon>);
    app.add_systems(
        Update,
        (
            begin.before(models::build).in_set(Frame::Dress),
            (wear, remember.run_if(is_temporal)).in_set(Frame::Animate),
        ),
    );
}

/// The models of the last frame. A shift clears their entities away before any system could ask.
#[derive(Resource, Default)]
struct LastSeen(Vec<(Model, Transform)>);

/// One era that is wearing away. Its models are its children.
#[derive(Component)]
#[require(OfVisit, Transform, Visibility)]
pub(in crate::game) struct Ageing {
    veil: usize,
    /// The era that shows through it.
    next: Era,
    /// It starts below 0, and wears from then on.
    seconds: f32,
}

fn remember(
    (materials, mut last_seen): (Res<DungeonMaterials>, ResMut<LastSeen>),
    models: Query<
        (
            &Mesh3d,
            &MeshMaterial3d<DungeonMaterial>,
            &GlobalTransform,
            &InheritedVisibility,
            Has<RoomModel>,
        ),
        (Without<Lantern>, Without<ShaderWarmup>),
    >,
) {
    // The player may turn round, so a room that is out of sight is kept too.
    let shown = models
        .iter()
        .filter(|(.., visibility, is_room)| visibility.get() || *is_room);
    let seen = shown.filter_map(|(mesh, material, pose, ..)| {
        Some((
            (mesh.clone(), materials.finish_of(material)?),
            pose.compute_transform(),
        ))
    });
    last_seen.0 = seen.collect();
}

fn begin(
    mut commands: Commands,
    (dungeon, timeline): (Res<CurrentDungeon>, Res<Timeline>),
    (models, materials): (Res<EraModels>, Res<DungeonMaterials>),
    player: Single<&Transform, With<Player>>,
    mut last_seen: ResMut<LastSeen>,
) {
    let seen = std::mem::take(&mut last_seen.0);
    if timeline.shifts == 0 {
        return;
    }
    let mut layers = vec![(timeline.came_from, seen)];
    for era in eras_between(timeline.came_from, dungeon.moment.era) {
        let near = models.near(era, player.translation);
        layers.push((
            era,
            near.map(|it| (it.clone(), Transform::IDENTITY)).collect(),
        ));
    }
    for (rank, (_, layer)) in layers.iter().enumerate() {
        let veil = FIRST_VEIL + rank;
        let mut ageing = commands.spawn(Ageing {
            veil,
            next: layers.get(rank + 1).map_or(dungeon.moment.era, |it| it.0),
            seconds: -FOLLOWING_SECONDS * rank as f32,
        });
        for ((mesh, finish), pose) in layer {
            if let Some(material) = materials.veiled(veil, *finish) {
                ageing.with_child((mesh.clone(), material, *pose, NotShadowCaster));
            }
        }
    }
}

/// In the order in which a journey passes them.
fn eras_between(from: Era, to: Era) -> Vec<Era> {
    let mut eras = Era::ALL.to_vec();
    eras.retain(|&era| from.min(to) < era && era < from.max(to));
    if to < from {
        eras.reverse();
    }
    eras
}

fn wear(
    mut commands: Commands,
    (time, loading_screen, own): (Res<Time>, Res<LoadingScreen>, Res<DungeonMaterials>),
    (dungeon, screen): (Res<CurrentDungeon>, Res<State<Screen>>),
    mut layers: Query<(Entity, &mut Ageing)>,
    mut materials: ResMut<Assets<DungeonMaterial>>,
) {
    for (entity, mut layer) in &mut layers {
        layer.seconds += time.delta_secs().min(LONGEST_FRAME_SECONDS);
        // The last layer stays whole until there is something behind it.
        if layer.next == dungeon.moment.era && loading_screen.is_down() {
            layer.seconds = layer.seconds.min(0.0);
        }
        let veil = Veil {
            glow: Colour::hex(era_dye(layer.next)).0,
            worn: (layer.seconds / WEARING_SECONDS).max(0.0),
            radius: f32::MAX.sqrt(),
            ..default()
        };
        own.set_veil(layer.veil, veil, &mut materials);
        if veil.worn >= 1.0 || *screen.get() == Screen::Map {
            commands.entity(entity).despawn();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_journey_passes_the_eras_between_in_order_and_a_deed_passes_none() {
        assert_eq!(
            eras_between(Era::Infant, Era::Aged),
            [Era::Child, Era::Adult]
        );
        assert_eq!(
            eras_between(Era::Aged, Era::Infant),
            [Era::Adult, Era::Child]
        );
        assert_eq!(eras_between(Era::Child, Era::Child), []);
    }
}
