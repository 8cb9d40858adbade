//! The rock's surface: what is left of each hollow's faces where no other hollow opens them.

use bevy::math::{Vec3, bounding::IntersectsVolume};

use super::{Convex, Dungeon, Polygon, Room, convex::HAIR};

/// An edge at which the rock juts into the open, as it does around the mouth of a hall.
pub struct Lip {
    pub ends: [Vec3; 2],
    /// The normal of one of the walls that meet there, and the way along that wall to the edge.
    pub normal: Vec3,
    pub beyond: Vec3,
}

impl Dungeon {
    pub fn lips<'a>(&'a self, room: &'a Room) -> impl Iterator<Item = Lip> {
        const FEELER_METRES: f32 = 0.04;
        room.shell.iter().flat_map(move |wall| {
            let edges = wall.corners.iter().zip(wall.corners.iter().cycle().skip(1));
            edges.filter_map(move |(&from, &to)| {
                let beyond = (from - wall.middle())
                    .reject_from(to - from)
                    .normalize_or_zero();
                let around = (2.0 * beyond - wall.normal) * FEELER_METRES;
                let feelers = [0.1, 0.5, 0.9].map(|share| from.lerp(to, share) + around);
                (feelers.into_iter().any(|at| self.room_at(at).is_some())).then_some(Lip {
                    ends: [from, to],
                    normal: wall.normal,
                    beyond,
                })
            })
        })
    }
}

/// The walls of one of the hollows, facing into it.
pub(super) fn walls_of(index: usize, hollows: &[&Convex]) -> Vec<Polygon> {
    let mut walls = hollows[index].faces.clone();
    for (other_index, other) in hollows.iter().enumerate() {
        if other_index != index && other.bounds().intersects(&hollows[index].bounds()) {
            let outranks = index < other_index;
            walls = walls
                .into_iter()
                .flat_map(|wall| outside(wall, other, outranks))
                .collect();
        }
    }
    walls.into_iter().map(Polygon::flipped).collect()
}

/// Where two hollows share a wall, it stays with the one that `outranks` the other.
fn outside(wall: Polygon, hollow: &Convex, outranks: bool) -> Vec<Polygon> {
    let (mut inside, mut pieces) = (wall.clone(), Vec::new());
    for face in &hollow.faces {
        let is_flush = wall
            .corners
            .iter()
            .all(|&corner| face.height(corner).abs() < HAIR);
        if is_flush && outranks && face.normal.dot(wall.normal) > 0.0 {
            return vec![wall];
        }
        let (behind, before) = inside.split(|point| face.height(point));
        let Some(behind) = behind else {
            // The wall misses the hollow, so it need not be cut up.
            return vec![wall];
        };
        inside = behind;
        pieces.extend(before);
    }
    pieces
}
