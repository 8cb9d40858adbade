//! A room that covers several hexes, from `assets/landmarks`.

use bevy::math::Vec2;
use hexx::Hex;
use pathfinding::directed::bfs::bfs_reach;
use serde::Deserialize;
use toml::Spanned;
use tumbletide_base::files::{Exactly, Faults, Name, TextFile};

use super::room_entries::{Contents, ObstacleEntry, PatchEntry, Point, UnderfootEntry};
use crate::{
    hexes::{Rotation, Shown, Sides, beyond_edge, centre},
    layout::{Footprint, Interior, Layout, Part, SpawnSpots, WALKER_RADIUS},
};

const HEX_COUNTS: std::ops::RangeInclusive<usize> = 2..=7;
/// The spawn points of a hex are this far from each other and from every solid.
const SPACING_METRES: f32 = 2.2;
const ELBOW_METRES: f32 = 1.2;

/// In metres from the middle of the hex `[0, 0]`.
type WidePoint = Point<-140, 140>;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Landmark {
    pub title: String,
    pub zone: Spanned<Name>,
    /// The zone's guardian waits in it.
    #[serde(default)]
    pub is_arena: bool,
    hexes: Spanned<Vec<Exactly<i8, 2>>>,
    /// The index of its first hex's template in the content. The others follow.
    #[serde(skip)]
    pub(super) first_template: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LandmarkFile {
    landmark: Landmark,
    #[serde(default)]
    obstacles: Vec<ObstacleEntry<WidePoint>>,
    #[serde(default)]
    underfoot: Vec<UnderfootEntry<WidePoint>>,
    #[serde(default)]
    decoration: Vec<PatchEntry<WidePoint>>,
}

#[derive(Debug, thiserror::Error)]
enum LandmarkError {
    #[error("`hexes` must list from 2 to 7 different hexes that touch, with no hole among them")]
    Shape,
    #[error("hex {0} has too little open ground for a tablet, a key and a chest")]
    Cramped(Shown),
}

impl Landmark {
    /// Its hexes as its file lists them, turned about `[0, 0]`.
    pub fn hexes(&self, rotation: Rotation) -> impl Iterator<Item = Hex> + Clone {
        (self.hexes.get_ref().iter())
            .map(move |&Exactly([q, r])| rotation.turn(Hex::new(q.into(), r.into())))
    }

    /// Its hexes, moved so that the first of them row by row is at `first`.
    pub fn hexes_from(&self, first: Hex, rotation: Rotation) -> impl Iterator<Item = Hex> + Clone {
        let least = self.hexes(rotation).min_by_key(|hex| (hex.y, hex.x));
        (self.hexes(rotation)).map(move |hex| first + hex - least.unwrap_or_default())
    }
}

/// The landmark, and the interior of each of its hexes.
pub(super) fn read_landmark(file: &TextFile) -> Result<(Landmark, Vec<Interior>), Faults> {
    let read: LandmarkFile = file.parse_toml()?;
    let contents = Contents {
        obstacles: &read.obstacles,
        underfoot: &read.underfoot,
        decoration: &read.decoration,
    };
    contents.check(file, 0)?;
    let hexes: Vec<_> = read.landmark.hexes(Rotation::default()).collect();
    if !is_one_piece(&hexes) {
        return Err(file.fault_at(read.landmark.hexes.span(), LandmarkError::Shape));
    }
    let (whole, mut faults) = (contents.interior(), Faults::default());
    let mut interiors = Vec::new();
    for &hex in &hexes {
        let inner = Sides::matching(|side| hexes.contains(&(hex + side.step())));
        let mut layout = Layout::bake(inner, slice(&whole, hex, inner));
        let Some(spots) = spawn_spots(&layout) else {
            faults.add(file.fault(LandmarkError::Cramped(Shown(hex))));
            continue;
        };
        layout.interior.spots = spots;
        for flaw in layout.flaws_with_any_exits() {
            let is_at_fault = |at: &&Spanned<WidePoint>| {
                flaw.part() == Part::ThingAt(at.get_ref().0 - centre(hex))
            };
            let cause = format!(
                "in hex {}, and measured from its middle, {flaw}",
                Shown(hex)
            );
            faults.add(
                match read.obstacles.iter().map(|it| &it.at).find(is_at_fault) {
                    Some(at) => file.fault_at(at.span(), cause),
                    None => file.fault(cause),
                },
            );
        }
        interiors.push(layout.interior);
    }
    faults.or((read.landmark, interiors))
}

fn is_one_piece(hexes: &[Hex]) -> bool {
    let beside = |hex: &Hex| (hex.all_neighbors().into_iter()).filter(|next| hexes.contains(next));
    let is_hole = |hex: Hex| !hexes.contains(&hex) && beside(&hex).count() == 6;
    HEX_COUNTS.contains(&hexes.len())
        && bfs_reach(hexes[0], beside).count() == hexes.len()
        && !hexes[0].all_neighbors().into_iter().any(is_hole)
}

/// What of the whole landmark reaches into one hex, measured from that hex's middle.
fn slice(whole: &Interior, hex: Hex, inner: Sides) -> Interior {
    const SAMPLES: u8 = 32;
    let mut slice = Interior {
        inner,
        ..whole.clone()
    };
    let keep = |footprint: &mut Footprint| {
        *footprint = footprint.moved(|point| point - centre(hex));
        let along =
            |step| (footprint.from).lerp(footprint.to, f32::from(step) / f32::from(SAMPLES));
        (0..=SAMPLES).any(|step| beyond_edge(along(step)) < footprint.radius + 3.0 * WALKER_RADIUS)
    };
    slice.obstacles.retain_mut(|it| keep(&mut it.footprint));
    slice.underfoot.retain_mut(|it| keep(&mut it.footprint));
    slice.patches.retain_mut(keep);
    slice
}

/// Spawn points on firm open ground, from the middle of the hex outwards.
fn spawn_spots(layout: &Layout) -> Option<SpawnSpots> {
    const COUNT: usize = 10;
    let is_open = |&point: &Vec2| {
        (layout.solids()).all(|solid| solid.distance(point) >= ELBOW_METRES)
            && layout.interior.underfoot_at(point).is_none()
    };
    let mut points: Vec<_> = (layout.navigation.points())
        .filter(|&point| point == point.round() && beyond_edge(point) < -3.0)
        .collect();
    points.sort_by_key(|point| point.length_squared() as u32);
    let mut spots: Vec<Vec2> = Vec::new();
    for point in points {
        if spots.len() < COUNT
            && spots.iter().all(|it| it.distance(point) >= SPACING_METRES)
            && is_open(&point)
        {
            spots.push(point);
        }
    }
    let [tablet, loot, key, rest @ ..] = &spots[..] else {
        return None;
    };
    let (crew, critters) = rest.split_at(rest.len().min(1));
    Some(SpawnSpots {
        tablet: *tablet,
        key: *key,
        critters: critters.to_vec(),
        crew: crew.to_vec(),
        loot: vec![*loot],
        breakables: Vec::new(),
    })
}
