//! The light of the lamps and the windows, its bounce, and the shade of corners, worked out once.

use bevy::math::Vec3;
use tumbletide_dungeon::{Dungeon, Face, RoomId, plan::PropKind};

use super::{ornaments::lamp_colour, windows};

/// The light where no lamp shines: dark, but never too dark to make things out.
const GLOOM: Vec3 = Vec3::new(0.15, 0.2, 0.33);
/// The glow of the cavern, through one window.
const SKYLIGHT: Vec3 = Vec3::new(0.16, 0.28, 0.42);
/// The share of a room's mean light that its stone throws back.
const BOUNCE_SHARE: f32 = 0.5;
const FARTHEST_METRES: f32 = 13.0;
/// A lamp shines from this far out, or it would only graze its own wall.
const STANDOFF_METRES: f32 = 0.8;

pub struct Lamplight<'a> {
    dungeon: &'a Dungeon,
    /// Each lamp's position, and its colour times its strength.
    lamps: Vec<(Vec3, Vec3)>,
    /// What is left where no lamp shines.
    ambient: Vec3,
}

impl<'a> Lamplight<'a> {
    /// Gathers the lamps that may shine into one room.
    pub fn of(dungeon: &'a Dungeon, room: RoomId) -> Self {
        let [min, max] = dungeon.rooms[room.0].bounds();
        let props = dungeon.rooms.iter().flat_map(|room| &room.props);
        let lamps = props
            .filter(|prop| prop.kind == PropKind::Lamp)
            .filter(|lamp| lamp.at.clamp(min, max).distance(*lamp.at) < FARTHEST_METRES)
            .map(|lamp| {
                let strength = lamp.size.map_or(1.0, |size| size.0) * 3.0;
                (
                    *lamp.at - lamp.on.vector() * STANDOFF_METRES,
                    lamp_colour(lamp).0 * strength,
                )
            });
        let windows = windows(dungeon, room).into_iter();
        let skylights = windows.map(|it| (it.middle - it.on.vector() * STANDOFF_METRES, SKYLIGHT));
        let mut light = Self {
            dungeon,
            lamps: lamps.chain(skylights).collect(),
            ambient: GLOOM,
        };
        let room = &dungeon.rooms[room.0];
        let mean = light.about(room.middle.lerp(min, 0.3)) - GLOOM;
        light.ambient += (mean * room.stone.0 * BOUNCE_SHARE).min(Vec3::splat(0.2));
        light
    }

    pub fn on_surface(&self, point: Vec3, normal: Vec3) -> Vec3 {
        let walls = &self.dungeon.walls;
        let (across, along) = normal.any_orthonormal_pair();
        let ways = [across, along, -across, -along].map(|way| (way + normal * 0.7).normalize());
        let feelers = ways
            .into_iter()
            .flat_map(|way| [0.35, 0.8, 1.6].map(|metres| way * metres));
        let open = feelers.filter(|&feeler| walls.is_open(point + normal * 0.16 + feeler));
        let openness = open.count() as f32 / 12.0;
        let lit = self.shining_on(point + normal * 0.4, |toward| {
            0.25 + 0.75 * toward.dot(normal).max(0.0)
        });
        (self.ambient + lit) * (0.3 + 0.7 * openness * openness)
    }

    /// The mean of the light around a point, for things that move.
    pub fn about(&self, point: Vec3) -> Vec3 {
        let around = Face::ALL
            .iter()
            .map(|face| self.shining_on(point + face.vector(), |_| 0.7));
        self.ambient + around.sum::<Vec3>() / 6.0
    }

    fn shining_on(&self, point: Vec3, facing: impl Fn(Vec3) -> f32) -> Vec3 {
        let shine = |&(lamp, colour): &(Vec3, Vec3)| {
            let (toward, metres) = (lamp - point).normalize_and_length();
            let mut between =
                (2..(metres * 2.0) as u32).map(|step| point + toward * step as f32 / 2.0);
            let reaches =
                metres < FARTHEST_METRES && between.all(|at| self.dungeon.walls.is_open(at));
            let falloff = (1.0 - metres / FARTHEST_METRES) / (1.0 + 0.16 * metres * metres);
            if reaches {
                colour * falloff * facing(toward)
            } else {
                Vec3::ZERO
            }
        };
        self.lamps.iter().map(shine).sum()
    }
}
