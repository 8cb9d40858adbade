//! Rigid bodies in sand and water. The grid nodes inside a body move with it as a rigid clump, so
//! the stress around them gives its drag and support. See Carlson, Mucha and Turk (2004). Its
//! buoyancy comes from its [`Wetting`].

use bevy::math::{Isometry3d, Mat3A, Vec3, Vec3A};

use super::{
    grid::{Grid, NodeSlot},
    particles::Swarm,
    substep::Substep,
    wetting::Wetting,
};
use crate::{Cave, Substance, physics::STEP_SECONDS, substance::WATER_KILOGRAMS_PER_CUBIC_METRE};

/// The share of a body's mass that is added to its nodes during the solver's sweeps. With more, the
/// body's spin would overshoot.
const LENT_SHARE: f32 = 0.3;
/// Metres a second.
const RUN_OFF_SPEED: f32 = 0.6;
/// Metres a second. A body that is faster wakes the matter that it touches.
const WAKING_SPEED: f32 = 0.15;

/// A body's shape, as the solver sees it: all points within `rounding` of a box. A ball has a box
/// of no size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hull {
    pub half_size: Vec3,
    pub rounding: f32,
    /// What it displaces, when it is under the surface.
    pub cubic_metres: f32,
}

/// In metres and radians a second.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Motion {
    pub linear: Vec3A,
    pub angular: Vec3A,
}

#[derive(Clone)]
pub(crate) struct Body {
    pub hull: Hull,
    /// The pose of the body's middle, which is also its centre of mass.
    pub pose: Isometry3d,
    pub kilograms: f32,
    /// About its middle, along the world's axes.
    pub inertia: Mat3A,
    pub velocity: Motion,
    /// The acceleration from everything but sand and water: gravity, floors and joints.
    pub acceleration: Vec3A,
    /// An impulse is being applied to the body, so a sleeping pool must not hold it still.
    pub is_driven: bool,
    /// The change of velocity that matter has given it in this step.
    pub kick: Motion,
}

impl Hull {
    /// The rounded box that fills a box.
    pub fn filling(half_size: Vec3) -> Self {
        /// The grid is too coarse for anything much thinner to push sand or water.
        const LEAST_ROUNDING_METRES: f32 = 0.42;
        let rounding = half_size.min_element().max(LEAST_ROUNDING_METRES);
        Self {
            half_size: (half_size - rounding).max(Vec3::ZERO),
            rounding,
            cubic_metres: 8.0 * half_size.element_product(),
        }
    }

    pub fn ball(radius: f32) -> Self {
        Self {
            half_size: Vec3::ZERO,
            rounding: radius,
            cubic_metres: 4.0 / 3.0 * std::f32::consts::PI * radius.powi(3),
        }
    }

    pub(super) fn holds(self, local: Vec3) -> bool {
        (local.abs() - self.half_size).max(Vec3::ZERO).length() < self.rounding
    }

    fn reach(self) -> f32 {
        self.half_size.length() + self.rounding
    }
}

impl Body {
    /// Whether any node of the grid is this near to it.
    pub(super) fn is_within(&self, metres: f32, grid: &Grid, walls: &Cave) -> bool {
        self.nodes_within(metres, grid, walls).next().is_some()
    }

    pub(super) fn is_still(&self) -> bool {
        !self.is_driven && self.velocity.linear.length() < WAKING_SPEED
    }

    pub(super) fn hold(&mut self) {
        self.kick = Motion {
            linear: -self.velocity.linear * 0.1 - self.acceleration * STEP_SECONDS,
            angular: -self.velocity.angular * 0.1,
        };
    }

    /// How far it reaches from its middle, in a direction.
    pub(super) fn extent(&self, way: Vec3A) -> f32 {
        (self.pose.rotation.inverse() * way)
            .abs()
            .dot(self.hull.half_size.into())
            + self.hull.rounding
    }

    /// From the nearest point of its box out to `point`.
    fn clearance(&self, point: Vec3) -> Vec3A {
        let (local, half) = (
            self.pose.inverse_transform_point(point),
            self.hull.half_size,
        );
        self.pose.rotation * (local - local.clamp((-half).into(), half.into()))
    }

    /// Their indices.
    pub(super) fn nodes_within(
        &self,
        metres: f32,
        grid: &Grid,
        walls: &Cave,
    ) -> impl Iterator<Item = usize> {
        let middle = Vec3::from(self.pose.translation);
        let reach = self.hull.reach() + metres + walls.spacing.max_element();
        let nodes = walls.cells_within(middle - reach, middle + reach);
        nodes.filter_map(move |node| {
            let index = Some(walls.index(node)).filter(|&index| grid.has_node(index))?;
            let clearance = self.clearance(walls.to_world(node.as_vec3a())).length();
            (clearance < self.hull.rounding + metres).then_some(index)
        })
    }
}

/// A body and the nodes inside it. Masses are in particles of water.
pub(super) struct Clump<'a> {
    body: &'a mut Body,
    /// The slot of each node, and its offset from the clump's centre of mass.
    nodes: Vec<(NodeSlot, Vec3A)>,
    /// The clump's centre of mass, as an offset from the body's middle.
    centre: Vec3A,
    mass: f32,
    inverse_inertia: Mat3A,
    velocity: Motion,
    is_suspended: bool,
    wetting: Wetting,
}

impl<'a> Clump<'a> {
    /// Speeds the body up for `seconds`, and joins it to whatever matter it is in.
    pub fn form(
        body: &'a mut Body,
        wetting: Wetting,
        grid: &mut Grid,
        step: &Substep,
    ) -> Option<Self> {
        let Substep {
            walls,
            pull,
            seconds,
            ..
        } = *step;
        body.velocity.linear += body.acceleration * seconds;
        let inside: Vec<_> = body.nodes_within(0.0, grid, walls).collect();
        if inside.is_empty() && wetting.share == 0.0 {
            return None;
        }
        // A node on a wall stays out of the clump, since the wall limits its velocity.
        let is_free =
            |index: usize| walls.open_around(index) == u8::MAX && !grid.outline.pinned.has(index);
        let mut nodes: Vec<_> = (inside.into_iter().filter(|&index| is_free(index)))
            .filter_map(|index| {
                let offset = Vec3A::from(walls.point(index)) - body.pose.translation;
                Some((grid.outline.node(index, walls)?, offset))
            })
            .collect();
        let displaced_kilograms = wetting.kilograms(body);
        let gravity = pull.at(body.pose.translation.into());
        // However slowly a body sinks or rises in open water, it has not come to rest.
        let is_unsupported = body.acceleration.distance(gravity) < 1e-3 * gravity.length();
        let is_unbalanced = (displaced_kilograms / body.kilograms - 1.0).abs() > 0.003;
        let is_under_water = wetting.share > 0.999 && wetting.material == Some(Substance::Water);
        let is_suspended =
            is_unsupported && is_unbalanced && is_under_water && gravity != Vec3A::ZERO;

        let per_kilogram =
            8.0 / (WATER_KILOGRAMS_PER_CUBIC_METRE * walls.spacing.element_product());
        let own_mass = body.kilograms * per_kilogram;
        let mass_of = |NodeSlot(z, slot)| 1.0 / grid.planes[z].ease(slot);
        let mass = own_mass + nodes.iter().map(|&(slot, _)| mass_of(slot)).sum::<f32>();
        let moments = nodes.iter().map(|&(slot, offset)| offset * mass_of(slot));
        let centre = moments.sum::<Vec3A>() / mass;
        let mut inertia = body.inertia * per_kilogram + point_inertia(-centre) * own_mass;
        for (slot, offset) in &mut nodes {
            *offset -= centre;
            inertia += point_inertia(*offset) * mass_of(*slot);
        }

        let mut clump = Self {
            velocity: Motion {
                linear: body.velocity.at(centre),
                angular: body.velocity.angular,
            },
            inverse_inertia: inertia.inverse(),
            body,
            nodes,
            centre,
            mass,
            is_suspended,
            wetting,
        };
        clump.stiffen(grid);
        let lift = -gravity * displaced_kilograms * per_kilogram * seconds;
        clump.push(wetting.centre - centre, lift);
        clump.carry_nodes(grid);
        let lent = own_mass * LENT_SHARE / clump.nodes.len() as f32;
        for &(NodeSlot(z, slot), _) in &clump.nodes {
            grid.planes[z].add_mass(slot, lent);
        }
        Some(clump)
    }

    pub fn speed(&self) -> f32 {
        self.velocity.linear.length()
    }

    pub fn is_adrift(&self) -> bool {
        self.is_suspended || self.body.is_driven
    }

    /// Takes up the pushes that its nodes have had, and makes them move as one again.
    pub fn stiffen(&mut self, grid: &mut Grid) {
        let mut gained = Motion::default();
        for &(NodeSlot(z, slot), offset) in &self.nodes {
            let plane = &grid.planes[z];
            let impulse = (plane.velocity(slot) - self.velocity.at(offset)) / plane.ease(slot);
            gained.linear += impulse;
            gained.angular += offset.cross(impulse);
        }
        self.velocity.linear += gained.linear / self.mass;
        self.velocity.angular += self.inverse_inertia * gained.angular;
        self.carry_nodes(grid);
    }

    fn push(&mut self, offset: Vec3A, impulse: Vec3A) {
        self.velocity.linear += impulse / self.mass;
        self.velocity.angular += self.inverse_inertia * offset.cross(impulse);
    }

    fn carry_nodes(&self, grid: &mut Grid) {
        for &(NodeSlot(z, slot), offset) in &self.nodes {
            grid.planes[z].set_velocity(slot, self.velocity.at(offset));
        }
    }

    /// Gives the body its new motion, and pushes out the particles that have got inside it, and the
    /// water that lies on its back.
    pub fn release(self, swarm: &mut Swarm, step: &Substep) {
        let (body, linear) = (self.body, self.velocity.at(-self.centre));
        body.kick.linear += linear - body.velocity.linear;
        body.kick.angular += self.velocity.angular - body.velocity.angular;
        body.velocity = Motion {
            linear,
            ..self.velocity
        };

        let (walls, frame) = (step.walls, step.walls.frame());
        let middle = walls.to_grid(body.pose.translation.into());
        let reach = body.hull.reach() / walls.spacing.min_element() + 1.0;
        let [low, high] =
            [middle - reach, middle + reach].map(|it| it.as_uvec3().min(walls.size - 1));
        let end = swarm.0.len().min(high.z as usize + 1);
        let layers = end.min(low.z as usize)..end;
        for (z, particles) in (low.z..).zip(&mut swarm.0[layers.clone()]) {
            let near = walls.index(low.with_z(z))..=walls.index(high.with_z(z));
            for (at, grain) in particles.grains.iter_mut().enumerate() {
                let cell = particles.cells[at] as usize;
                if !near.contains(&cell) {
                    continue;
                }
                let place = frame.cell(cell).as_vec3a() + Vec3A::from_slice(&grain.within);
                if place.distance_squared(middle) < reach * reach {
                    let (point, material) = (walls.to_world(place), particles.materials[at]);
                    grain.shift(shove(body, &self.wetting, point, material, step) / walls.spacing);
                }
            }
            particles.cross_cells(walls);
        }
        swarm.migrate(layers, walls);
    }
}

/// How far a body moves a particle, in metres.
fn shove(
    body: &Body,
    wetting: &Wetting,
    point: Vec3,
    material: Substance,
    step: &Substep,
) -> Vec3A {
    let (clearance, cell) = (body.clearance(point), step.walls.spacing.min_element());
    let depth = body.hull.rounding - clearance.length();
    let out = clearance.normalize_or(body.pose.rotation * Vec3A::Y) * depth.max(0.0);
    // The body's nodes would hold a film of water on its back, and weigh it down.
    let (offset, up) = (Vec3A::from(point) + out - body.pose.translation, wetting.up);
    let is_on_back = depth > -0.75 * cell
        && offset.dot(up) > wetting.level - 0.25 * cell
        && clearance.dot(up) > 0.0;
    if is_on_back && material == Substance::Water && wetting.share > 0.0 {
        let away = offset.reject_from_normalized(up).normalize_or_zero();
        return out + away * (RUN_OFF_SPEED * step.scale.speed * step.seconds);
    }
    out
}

impl Motion {
    pub(super) fn at(self, offset: Vec3A) -> Vec3A {
        self.linear + self.angular.cross(offset)
    }
}

/// The inertia tensor of a unit mass at `offset`.
fn point_inertia(offset: Vec3A) -> Mat3A {
    let outer = Mat3A::from_cols(offset * offset.x, offset * offset.y, offset * offset.z);
    Mat3A::IDENTITY * offset.length_squared() - outer
}
