//! The boat, with its fittings, as it comes in, lies at the pier, and leaves.

use bevy::{ecs::system::SystemParam, prelude::*};
use tumbletide_art as art;
use tumbletide_island::{Atlas, pier::BOAT_METRES};
use tumbletide_rules::{OfVisit, Outcome, Visit, island::CurrentIsland, voyage::Voyage};

use super::{Frame, material::Shading, mesh_cache::MeshCache, on_ground, screen::Farewell};
use crate::game::{Screen, shapes::mesh, voyage::Arrival};

const TURN_RADIUS_METRES: f32 = 4.0;
const FURTHEST_METRES: f32 = 70.0;

pub(super) fn plugin(app: &mut App) {
    let moor = moor.run_if(resource_exists_and_changed::<CurrentIsland>);
    app.add_systems(
        Update,
        (moor.in_set(Frame::Dress), rock.in_set(Frame::Animate)),
    );
}

#[derive(Component)]
#[require(OfVisit)]
struct Boat;

#[derive(SystemParam)]
pub(super) struct BoatMotion<'w> {
    atlas: Res<'w, CurrentIsland>,
    visit: Res<'w, Visit>,
    screen: Res<'w, State<Screen>>,
    farewell: Res<'w, Farewell>,
    arrival: Res<'w, Arrival>,
}

impl BoatMotion<'_> {
    /// Where the boat is, while everyone is aboard.
    pub fn under_way(&self) -> Option<Transform> {
        if self.is_arriving() {
            Some(course(&self.atlas, self.arrival.seconds_left, -1.0))
        } else {
            (self.visit.outcome == Some(Outcome::Won))
                .then(|| departure(&self.atlas, **self.farewell))
        }
    }

    pub fn is_arriving(&self) -> bool {
        matches!(self.screen.get(), Screen::Arriving | Screen::Homecoming)
    }
}

/// Where the boat is, so many seconds after it has cast off.
pub(crate) fn departure(atlas: &Atlas, seconds: f32) -> Transform {
    course(atlas, seconds, 1.0)
}

/// With a `sense` of −1, it is where the boat is so many seconds before it ties up.
fn course(atlas: &Atlas, seconds: f32, sense: f32) -> Transform {
    let out = atlas.dock.1.outward();
    let metres = (1.2 * seconds * seconds)
        .min(4.0 * seconds)
        .min(FURTHEST_METRES);
    // The boat lies across the pier's end, and comes round to face the open sea. Its bow points up
    // the screen, so that the sail never hides the player.
    let bow = if out.perp().y > 0.0 {
        -out.perp()
    } else {
        out.perp()
    };
    let turned = (metres / TURN_RADIUS_METRES).min(std::f32::consts::FRAC_PI_2);
    let onward = metres - turned * TURN_RADIUS_METRES;
    let way = (bow * sense * turned.sin() + out * (1.0 - turned.cos())) * TURN_RADIUS_METRES
        + out * onward;
    let heading = bow * turned.cos() + out * sense * turned.sin();
    Transform::from_translation(on_ground(atlas.on_pier(BOAT_METRES) + way))
        .with_rotation(Quat::from_rotation_y(-heading.to_angle()))
}

fn moor(mut commands: Commands, voyage: Option<Res<Voyage>>, mut cache: MeshCache) {
    let mut boat = art::boat();
    if let Some(voyage) = voyage {
        let floats = art::floats(voyage.outfit().map_or(0, |it| it.count_of("float")));
        boat = boat
            + floats
            + voyage
                .fittings()
                .iter()
                .map(|it| art::fitting(it.model))
                .sum();
    }
    commands.spawn((Boat, cache.one_off(mesh(&boat), Shading::Figure)));
}

fn rock(time: Res<Time>, motion: BoatMotion, mut boat: Single<&mut Transform, With<Boat>>) {
    let seconds = time.elapsed_secs_wrapped();
    **boat = motion
        .under_way()
        .unwrap_or_else(|| departure(&motion.atlas, 0.0));
    boat.translation.y += 0.03 * (seconds * 0.9).sin() - 0.03;
    boat.rotate_local_x(0.025 * (seconds * 1.2).sin());
}
