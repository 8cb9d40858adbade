//! One who wades or swims, and drags the water along. The water does not push back: the rules
//! read its level and its flow.

use bevy::math::{Vec3, Vec3A};

use super::{
    grid::{Grid, NodeSlot},
    substep::Substep,
};
use crate::Cave;

/// Of a person, who is much like a post.
const DRAG_COEFFICIENT: f32 = 1.0;
/// Metres a second. One who is slower, against the water, lets it sleep.
const STIRRING_SPEED: f32 = 0.5;

/// A capsule that moves through water.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stride {
    pub ends: [Vec3; 2],
    pub radius: f32,
    /// Metres a second.
    pub velocity: Vec3,
}

impl Stride {
    /// The nodes of water that it drags, each with its nearness: 1 on its spine, and 0 at `reach`.
    pub(super) fn nodes(&self, grid: &Grid, walls: &Cave) -> impl Iterator<Item = (usize, f32)> {
        let ([foot, head], reach) = (self.ends, self.reach(walls));
        let margin = reach + walls.spacing.max_element();
        let nodes = walls.cells_within(foot.min(head) - margin, foot.max(head) + margin);
        nodes.filter_map(move |node| {
            let (index, offset) = (walls.index(node), walls.to_world(node.as_vec3a()) - foot);
            let along = offset.dot(head - foot) / foot.distance_squared(head).max(1e-6);
            let nearness = 1.0 - offset.distance((head - foot) * along.clamp(0.0, 1.0)) / reach;
            let node = grid.reading(index, walls).filter(|_| nearness > 0.0)?;
            let is_stirred = node.velocity.distance(self.velocity.into()) > STIRRING_SPEED;
            (is_stirred && node.sand_share < 0.5 && node.fullness > 0.2)
                .then_some((index, nearness))
        })
    }

    /// The force for each metre of its height is ½ρCdv², which is spread over a cone of nodes.
    pub(super) fn drag(&self, nodes: &[(usize, f32)], grid: &mut Grid, step: &Substep) {
        let cone = std::f32::consts::PI * self.reach(step.walls).powi(2) / 3.0;
        for &(index, nearness) in nodes {
            let node = grid.outline.node(index, step.walls);
            let Some(NodeSlot(z, slot)) = node.filter(|it| grid.planes[it.0].ease(it.1) > 0.0)
            else {
                continue;
            };
            let flow = grid.planes[z].velocity(slot);
            let lag = Vec3A::from(self.velocity) - flow;
            let rate = DRAG_COEFFICIENT * self.radius * lag.length() * nearness / cone;
            grid.planes[z].set_velocity(slot, flow + lag * (rate * step.seconds).min(1.0));
        }
    }

    fn reach(&self, walls: &Cave) -> f32 {
        self.radius + walls.spacing.max_element() / 2.0
    }
}
