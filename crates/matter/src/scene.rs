//! A scene: sand, water, spheres and blocks in a closed box, as a TOML file gives them.

use std::ops::Range;

use bevy::math::{FloatExt, Quat, Vec3};
use serde::Deserialize;
use toml::Spanned;
use tumbletide_base::files::{Exactly, Faults, Number, TextFile};

use super::{CELL_METRES, Cave, Substance};
use crate::physics::Gravity;

const MOST_CELLS: f32 = 16_000_000.0;
const MOST_PARTICLES: f32 = 2_000_000.0;
const MOST_OF_EACH: usize = 1000;
const CELL_SIZES_METRES: std::ops::RangeInclusive<f32> = 0.005..=10.0;
const LEAST_DENSITY: f32 = 20.0;
/// Metres. Edges that were meant to meet may miss by a rounding.
const SLACK: f32 = 1e-4;

type Point = Exactly<Number<-10_000, 10_000>, 3>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    tank: Spanned<Point>,
    cell: Option<Spanned<f32>>,
    pub(super) seconds: Number<0, 3600>,
    #[serde(default, rename = "fill")]
    pub(super) fills: Vec<Spanned<Fill>>,
    #[serde(default, rename = "sphere")]
    pub(super) spheres: Vec<Spanned<Sphere>>,
    #[serde(default, rename = "block")]
    pub(super) blocks: Vec<Spanned<Block>>,
    #[serde(default, rename = "turn")]
    turns: Vec<Spanned<Turn>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Fill {
    pub material: Substance,
    min: Point,
    max: Point,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Block {
    min: Point,
    max: Point,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sphere {
    at: Point,
    pub radius: Number<0, 10_000>,
    /// Kilograms in a cubic metre.
    pub density: Number<0, 25_000>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Turn {
    at: Number<0, 3600>,
    over: Number<0, 3600>,
    gravity: Exactly<Number<-100, 100>, 3>,
}

#[derive(Debug, thiserror::Error)]
enum SceneError {
    #[error("`cell` must be from {} to {} m", CELL_SIZES_METRES.start(), CELL_SIZES_METRES.end())]
    CellSize,
    #[error(
        "the tank must be at least two cells, or {0} m, each way; make it larger or `cell` smaller"
    )]
    TankTooThin(f32),
    #[error(
        "the tank has {0:.0} cells, and the limit is {MOST_CELLS}; make it smaller or `cell` larger"
    )]
    TooManyCells(f32),
    #[error(
        "the fills make {0:.0} particles, and the limit is {MOST_PARTICLES}; make them smaller or `cell` larger"
    )]
    TooManyParticles(f32),
    #[error("there are more than the limit of {MOST_OF_EACH} of `[[{0}]]`")]
    TooMany(&'static str),
    #[error("this {0} reaches outside the tank, whose limits are [0, 0, 0] and {1}")]
    Outside(&'static str, Vec3),
    #[error(
        "this fill's `max` must be at least half a cell, or {0} m, above its `min` on each axis"
    )]
    FillTooThin(f32),
    #[error(
        "this block's `max` must be at least one cell, or {0} m, above its `min` on each axis, or matter would pass through it"
    )]
    BlockTooThin(f32),
    #[error("this sphere reaches into block number {0}")]
    SphereInBlock(usize),
    #[error("this {0} overlaps {0} number {1}")]
    Overlap(&'static str, usize),
    #[error(
        "this sphere is too small for matter to feel; its `radius` must be at least one cell, or {0} m"
    )]
    SphereTooSmall(f32),
    #[error("this sphere's `density` must be at least {LEAST_DENSITY} kg/m³; water's is 1000")]
    SphereTooLight,
    #[error("this turn starts before the one ahead of it has ended, at {0} s")]
    TurnTooSoon(f32),
}

impl Scene {
    pub fn parse(file: &TextFile) -> Result<Self, Faults> {
        let mut scene: Self = file.parse_toml()?;
        let start = |turn: &Spanned<Turn>| turn.get_ref().at.0;
        scene.turns.sort_by(|a, b| start(a).total_cmp(&start(b)));
        scene
            .check_size()
            .map_err(|(span, error)| file.fault_at(span, error))?;
        let mut faults = Faults::default();
        for (span, error) in scene.misplaced() {
            faults.add(file.fault_at(span, error));
        }
        faults.or(scene)
    }

    pub fn tank(&self) -> Vec3 {
        vector(*self.tank.get_ref())
    }

    pub fn cell_metres(&self) -> f32 {
        self.cell
            .as_ref()
            .map_or(CELL_METRES, |cell| *cell.get_ref())
    }

    pub(super) fn gravity_at(&self, seconds: f32) -> Gravity {
        let turns = self.turns.iter().map(Spanned::get_ref);
        let begun = turns.take_while(|turn| turn.at.0 <= seconds);
        begun.fold(Gravity::default(), |Gravity(from), turn| {
            let (to, elapsed) = (vector(turn.gravity), seconds - turn.at.0);
            let is_over = elapsed >= turn.over.0;
            Gravity(if is_over {
                to
            } else {
                swing(from, to, elapsed / turn.over.0)
            })
        })
    }

    fn check_size(&self) -> Result<(), (Range<usize>, SceneError)> {
        let cell = self.cell_metres();
        if let Some(given) = self
            .cell
            .as_ref()
            .filter(|_| !CELL_SIZES_METRES.contains(&cell))
        {
            return Err((given.span(), SceneError::CellSize));
        }
        let cells = Cave::cells_across(self.tank(), cell).element_product();
        let volume = |fill: &Spanned<Fill>| {
            let [min, max] = fill
                .get_ref()
                .corners()
                .map(|corner| corner.clamp(Vec3::ZERO, self.tank()));
            (max - min).max(Vec3::ZERO).element_product()
        };
        let lists = [
            ("fill", self.fills.len()),
            ("sphere", self.spheres.len()),
            ("block", self.blocks.len()),
            ("turn", self.turns.len()),
        ];
        let error = if self.tank().min_element() + SLACK < 2.0 * cell {
            SceneError::TankTooThin(2.0 * cell)
        } else if cells > MOST_CELLS {
            SceneError::TooManyCells(cells)
        } else if let Some((name, _)) = lists.into_iter().find(|&(_, count)| count > MOST_OF_EACH) {
            SceneError::TooMany(name)
        } else {
            let particles = 8.0 * self.fills.iter().map(volume).sum::<f32>() / cell.powi(3);
            if particles <= MOST_PARTICLES {
                return Ok(());
            }
            SceneError::TooManyParticles(particles)
        };
        Err((self.tank.span(), error))
    }

    fn misplaced(&self) -> impl Iterator<Item = (Range<usize>, SceneError)> {
        let fills = self.fills.iter().enumerate();
        let spheres = self.spheres.iter().enumerate();
        let turns = self.turns.windows(2).filter_map(|pair| {
            let end = pair[0].get_ref().at.0 + pair[0].get_ref().over.0;
            (pair[1].get_ref().at.0 + SLACK < end)
                .then(|| (pair[1].span(), SceneError::TurnTooSoon(end)))
        });
        fills
            .filter_map(|(index, fill)| Some((fill.span(), self.fault_of_fill(index)?)))
            .chain(
                spheres.filter_map(|(index, sphere)| {
                    Some((sphere.span(), self.fault_of_sphere(index)?))
                }),
            )
            .chain(turns)
            .chain(
                (self.blocks.iter())
                    .filter_map(|it| Some((it.span(), self.fault_of_block(it.get_ref())?))),
            )
    }

    fn fault_of_fill(&self, index: usize) -> Option<SceneError> {
        let [min, max] = self.fills[index].get_ref().corners();
        let overlaps = |other: &Spanned<Fill>| {
            let [other_min, other_max] = other.get_ref().corners();
            (max.min(other_max) - min.max(other_min)).min_element() > SLACK
        };
        if (max - min).min_element() + SLACK < self.cell_metres() / 2.0 {
            Some(SceneError::FillTooThin(self.cell_metres() / 2.0))
        } else if !self.holds(min, max) {
            Some(SceneError::Outside("fill", self.tank()))
        } else {
            let other = self.fills[..index].iter().position(overlaps)?;
            Some(SceneError::Overlap("fill", other + 1))
        }
    }

    fn fault_of_block(&self, block: &Block) -> Option<SceneError> {
        let ([min, max], tank) = (block.corners(), self.tank());
        let cell = tank / Cave::cells_across(tank, self.cell_metres());
        if (max - min + SLACK).cmplt(cell).any() {
            Some(SceneError::BlockTooThin(cell.max_element()))
        } else {
            (!self.holds(min, max)).then_some(SceneError::Outside("block", tank))
        }
    }

    fn fault_of_sphere(&self, index: usize) -> Option<SceneError> {
        let sphere = self.spheres[index].get_ref();
        let (at, radius) = (sphere.at(), sphere.radius.0);
        let overlaps = |other: &Spanned<Sphere>| {
            other.get_ref().at().distance(at) + SLACK < radius + other.get_ref().radius.0
        };
        let is_entered = |block: &Spanned<Block>| {
            let [min, max] = block.get_ref().corners();
            at.max(min).min(max).distance(at) + SLACK < radius
        };
        if radius + SLACK < self.cell_metres() {
            Some(SceneError::SphereTooSmall(self.cell_metres()))
        } else if sphere.density.0 < LEAST_DENSITY {
            Some(SceneError::SphereTooLight)
        } else if !self.holds(at - radius, at + radius) {
            Some(SceneError::Outside("sphere", self.tank()))
        } else if let Some(block) = self.blocks.iter().position(is_entered) {
            Some(SceneError::SphereInBlock(block + 1))
        } else {
            let other = self.spheres[..index].iter().position(overlaps)?;
            Some(SceneError::Overlap("sphere", other + 1))
        }
    }

    fn holds(&self, min: Vec3, max: Vec3) -> bool {
        min.min_element() >= -SLACK && (max - self.tank()).max_element() <= SLACK
    }
}

impl Fill {
    pub fn corners(&self) -> [Vec3; 2] {
        [self.min, self.max].map(vector)
    }
}

impl Block {
    pub fn corners(&self) -> [Vec3; 2] {
        [self.min, self.max].map(vector)
    }
}

impl Sphere {
    pub fn at(&self) -> Vec3 {
        vector(self.at)
    }
}

fn vector<const LOW: i32, const HIGH: i32>(numbers: Exactly<Number<LOW, HIGH>, 3>) -> Vec3 {
    numbers.map(|number| number.0).into()
}

/// Part of the way along the arc from one gravity to another, easing in and out.
fn swing(from: Vec3, to: Vec3, share: f32) -> Vec3 {
    let eased = tumbletide_base::ease(share);
    match (from.try_normalize(), to.try_normalize()) {
        (Some(start), Some(end)) => {
            let arc = Quat::IDENTITY.slerp(Quat::from_rotation_arc(start, end), eased);
            arc * start * from.length().lerp(to.length(), eased)
        }
        _ => from.lerp(to, eased),
    }
}
