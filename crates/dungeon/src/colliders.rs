//! The dungeon's solids as Rapier's colliders, for the game and for the proof alike.

use bevy::math::{Quat, Vec3};
use bevy_rapier3d::prelude::{Collider, TriMeshFlags};

use super::{Convex, Dungeon, Polygon, RoomId};

impl Dungeon {
    pub fn rock_collider(&self, rooms: &[RoomId]) -> Option<Collider> {
        let walls = rooms.iter().flat_map(|room| &self.rooms[room.0].shell);
        let corners: Vec<_> = walls.flat_map(Polygon::triangles).flatten().collect();
        let triangles = (0..corners.len() as u32)
            .step_by(3)
            .map(|first| [first, first + 1, first + 2]);
        let flags = TriMeshFlags::FIX_INTERNAL_EDGES | TriMeshFlags::DELETE_DEGENERATE_TRIANGLES;
        Collider::trimesh_with_flags(corners, triangles.collect(), flags).ok()
    }

    pub fn fixtures_collider(&self, rooms: &[RoomId]) -> Option<Collider> {
        let fixtures = rooms.iter().flat_map(|room| &self.rooms[room.0].fixtures);
        let parts: Vec<_> = fixtures
            .filter_map(|(solid, ..)| solid.collider())
            .collect();
        (!parts.is_empty()).then(|| Collider::compound(parts))
    }
}

impl Convex {
    /// As a part of a compound collider.
    pub fn collider(&self) -> Option<(Vec3, Quat, Collider)> {
        let middle = self.min.midpoint(self.max);
        let corners: Vec<_> = self.corners().map(|corner| corner - middle).collect();
        Some((middle, Quat::IDENTITY, Collider::convex_hull(&corners)?))
    }
}
