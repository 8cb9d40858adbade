//! The floor and the water of one hex.
//!
//! Height and colour come from world position alone, so neighbouring hexes of one terrace meet with no
//! seam.

use bevy::math::{FloatExt, Vec2, Vec3, vec3};
use hexx::Hex;
use tumbletide_base::{Colour, ease, seed::Noise};
use tumbletide_island::{
    Atlas, Light, Palette, PassageKind, Site, Span, Tide,
    hexes::{OUTER_RADIUS, Side, Sides, centre},
    layout::{Footprint, OPENING_RADIUS},
    terrain::{
        CAUSEWAY_METRES, CHANNEL_METRES, Join, LEVEL_METRES, STAIRS_METRES, STRAND_METRES,
        nearest_side,
    },
};

use super::{Shape, Vertex, coast::Coast, coast::SEA_LEVEL};

/// Triangles along each side of a hex, which makes them about a metre wide.
const DIVISIONS: usize = 12;
const TRAIL_RADIUS: f32 = 1.05;
const POND_LEVEL: f32 = -0.22;
const POND_FLOOR: f32 = -1.1;
/// The height that a wall is taken to have, for its baked shadow.
const WALL_METRES: f32 = 2.6;
/// The swell never uncovers ground that is this far down.
const SWELL_METRES: f32 = 0.15;
/// The bed of a channel that pontoons cross.
const CHANNEL_FLOOR: f32 = -1.35;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shadows {
    /// Painted into the ground's vertices.
    Baked,
    /// Left to a shadow map.
    Mapped,
}

/// The ground and the water of a hex, both with the hex's middle as their origin.
pub struct Terrain {
    pub ground: Shape,
    /// At low tide. It reaches on under the shore, as far as high tide will.
    pub sea: Shape,
    pub ponds: Shape,
}

/// What shapes and shades the ground near one hex, in world coordinates.
struct Surroundings {
    palette: Palette,
    coast: Coast,
    noise: Noise,
    ponds: Vec<Footprint>,
    standing: Vec<Footprint>,
    trails: Vec<Footprint>,
    /// The ways that the tide covers, each with the height of its bed.
    channels: Vec<(Footprint, f32)>,
    /// The offset from the tip of a wall's shadow back to the wall.
    shadow: Option<Vec2>,
}

pub fn toward_sun(light: &Light) -> Vec3 {
    let (height, bearing) = (
        light.sun_height.0.to_radians(),
        light.sun_bearing.0.to_radians(),
    );
    vec3(
        height.cos() * bearing.sin(),
        height.sin(),
        -height.cos() * bearing.cos(),
    )
}

impl Terrain {
    /// Deep water to the horizon, a little under that of the hexes.
    pub fn open_sea(atlas: &Atlas) -> Shape {
        const HORIZON_METRES: f32 = 4000.0;
        const DEPTH_METRES: f32 = 3.0;
        let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
        let mut sea = Shape::default();
        sea.quad(
            corners.map(|(x, z)| vec3(x * HORIZON_METRES, SEA_LEVEL - 0.3, z * HORIZON_METRES)),
            atlas.habitat().palette.deep,
        );
        sea.each(|vertex| vertex.depth = DEPTH_METRES)
    }

    pub fn of(atlas: &Atlas, hex: Hex, shadows: Shadows) -> Self {
        let surroundings = Surroundings::of(atlas, hex, shadows);
        let (is_room, floor) = (atlas.room(hex).is_some(), atlas.floor(hex));
        let has_land = hex.range(1).any(|near| atlas.room(near).is_some());
        let sample = |offset: Vec2| {
            let point = centre(hex) + offset;
            let mut ground = surroundings.ground(point);
            let is_tidal = !is_room || floor == 0.0 && surroundings.is_by_channel(point);
            let level = if is_tidal { SEA_LEVEL } else { POND_LEVEL };
            let depth = level - ground.position.y;
            let is_on_stairs = is_room && atlas.join(hex, nearest_side(offset).0) == Join::Stairs;
            let base = if is_on_stairs {
                // Sunk a little, so that no grass shows through the treads.
                atlas.height_in(hex, point)
                    - 0.25 * ramp(nearest_side(offset).1, STAIRS_METRES, 1.2)
            } else {
                floor
            };
            ground.colour = ground.colour.shade(brightness(base));
            ground.position = vec3(offset.x, base + ground.position.y, offset.y);
            let water = Vertex::new(
                vec3(offset.x, floor + level, offset.y),
                surroundings.water_colour(depth, !is_tidal),
            );
            (ground, Vertex { depth, ..water }, is_tidal)
        };
        let [mut ground, mut sea, mut ponds] = [(); 3].map(|()| Shape::default());
        let range = Tide::High.sea_metres() - SEA_LEVEL;
        for corners in lattice(if has_land { DIVISIONS } else { DIVISIONS / 2 }, sample) {
            let water = corners.map(|(_, water, _)| water);
            if water.iter().any(|it| it.depth < SWELL_METRES) {
                ground.0.push(corners.map(|(ground, ..)| ground));
            }
            let deepest = water.iter().fold(f32::MIN, |most, it| it.depth.max(most));
            match corners.map(|(.., is_tidal)| is_tidal) {
                [true, true, true] if deepest > -range - SWELL_METRES / 2.0 => sea.0.push(water),
                [true, true, true] => {}
                _ if deepest > -SWELL_METRES => ponds.0.push(water),
                _ => {}
            }
        }
        Self { ground, sea, ponds }
    }
}

/// Each terrace is a little lighter than the one below, so that height can be read from above.
fn brightness(metres: f32) -> f32 {
    1.0 + 0.09 * (metres / LEVEL_METRES).clamp(0.0, 4.0)
}

/// Fills a hex with triangles that face up, sampling each corner once for each sixth.
fn lattice<T: Copy>(divisions: usize, sample: impl Fn(Vec2) -> T) -> Vec<[T; 3]> {
    let mut triangles = Vec::new();
    for side in Sides::ALL.iter() {
        let [left, right] = side.corners().map(|corner| corner / divisions as f32);
        let mut inner = vec![sample(Vec2::ZERO)];
        for ring in 1..=divisions {
            let outer: Vec<_> = (0..=ring)
                .map(|step| sample(left * (ring - step) as f32 + right * step as f32))
                .collect();
            triangles.extend((0..ring).map(|step| [inner[step], outer[step + 1], outer[step]]));
            triangles.extend((1..ring).map(|step| [inner[step - 1], inner[step], outer[step]]));
            inner = outer;
        }
    }
    triangles
}

impl Surroundings {
    fn of(atlas: &Atlas, hex: Hex, shadows: Shadows) -> Self {
        let habitat = atlas.habitat();
        let sun = toward_sun(&habitat.light);
        let mut surroundings = Self {
            palette: habitat.palette,
            coast: Coast::around(atlas, hex),
            noise: atlas.island.seed.noise("ground"),
            ponds: Vec::new(),
            standing: Vec::new(),
            trails: Vec::new(),
            channels: Vec::new(),
            shadow: (shadows == Shadows::Baked)
                .then(|| (Vec2::new(sun.x, sun.z) / sun.y * WALL_METRES).clamp_length_max(3.5)),
        };
        for site in hex.range(1).filter_map(|near| atlas.site(near)) {
            surroundings
                .standing
                .extend(site.layout.walls().map(|wall| site.place(wall)));
            let fixtures = site.layout.interior.fixtures();
            surroundings
                .standing
                .extend(fixtures.map(|it| site.place(it)));
            for obstacle in &site.layout.interior.obstacles {
                let list = if obstacle.kind.is_pond() {
                    &mut surroundings.ponds
                } else {
                    &mut surroundings.standing
                };
                list.push(site.place(obstacle.footprint));
            }
            surroundings.trails.extend(trails(atlas, site));
        }
        for crossing in hex.range(1).flat_map(|near| atlas.crossings(near)) {
            let bed = match crossing.passage.kind {
                _ if crossing.span == Span::Rope => continue,
                PassageKind::Causeway => CAUSEWAY_METRES - 0.03,
                PassageKind::Pontoon => CHANNEL_FLOOR,
                _ => continue,
            };
            let mouths = crossing.openings().map(|(at, out)| {
                let half = out.perp() * OPENING_RADIUS;
                (at - half, at + half, CHANNEL_METRES)
            });
            let across = crossing
                .openings()
                .filter_map(|(at, _)| match crossing.span {
                    Span::Strand(beach) => Some((at, centre(beach), STRAND_METRES + 1.4)),
                    _ => None,
                });
            let channel = |(from, to, radius)| (Footprint { from, to, radius }, bed);
            surroundings
                .channels
                .extend(mouths.chain(across).map(channel));
        }
        for list in [
            &mut surroundings.ponds,
            &mut surroundings.standing,
            &mut surroundings.trails,
        ] {
            list.retain(|footprint| footprint.distance(centre(hex)) < OUTER_RADIUS + 4.5);
        }
        surroundings
    }

    fn is_by_channel(&self, point: Vec2) -> bool {
        (self.channels.iter()).any(|(channel, _)| channel.distance(point) < 0.9)
    }

    /// Its height is measured from the hex's floor.
    fn ground(&self, point: Vec2) -> Vertex {
        let palette = &self.palette;
        let nearest = |list: &[Footprint]| {
            list.iter()
                .map(|footprint| footprint.distance(point))
                .fold(99.0, f32::min)
        };
        let ragged = self.noise.at(point / 1.7) - 0.5;
        let offshore = self.coast.offshore(point);
        // The ragged edge only ever shrinks a pond, so that nobody walks on water.
        let to_pond = nearest(&self.ponds) + 0.5 * (ragged + 0.5);
        let height = Coast::height(offshore) + POND_FLOOR * ramp(to_pond, 0.55, -1.6);
        let channel = (self
            .channels
            .iter()
            .map(|&(it, bed)| (ramp(it.distance(point), 0.0, -0.95), bed)))
        .max_by(|a, b| a.0.total_cmp(&b.0));
        let (in_channel, bed) = channel.unwrap_or_default();
        let height = height.lerp(bed, in_channel);

        let trail = (1.0 - (nearest(&self.trails) + 1.1 * ragged) / (2.0 * TRAIL_RADIUS))
            .clamp(0.0, 1.0)
            * (1.0 - in_channel);
        // Patches give way to a trail, which the shader tints from one colour.
        let patchiness =
            ramp(self.noise.rough(point / 6.0), 0.42, 0.62).lerp(0.3, ramp(trail, 0.1, 0.45));
        let colour = (palette.ground.mix(palette.patch, patchiness))
            .mix(
                palette.sand,
                ramp(offshore + 2.0 * ragged, 1.6, 3.0)
                    + in_channel
                    + 0.7 * ramp(to_pond, 1.1, 0.4) * (1.0 - ramp(trail, 0.1, 0.45)),
            )
            .shade(1.0 - 0.3 * ramp(height, SEA_LEVEL + 0.2, SEA_LEVEL + 0.04));

        let sheltered = 0.45 * ramp(nearest(&self.standing), 1.6, -0.3);
        let shaded = self.shadow.map_or(0.0, |to_wall| {
            let gaps = self
                .standing
                .iter()
                .map(|wall| wall.distance_to_line(point, point + to_wall));
            0.42 * ramp(gaps.fold(99.0, f32::min), 0.3, -0.6)
        });
        Vertex {
            trail,
            ..Vertex::new(
                vec3(point.x, height, point.y),
                colour.shade((1.0 - sheltered) * (1.0 - shaded)),
            )
        }
    }

    fn water_colour(&self, depth: f32, is_pond: bool) -> Colour {
        let palette = &self.palette;
        if is_pond {
            palette
                .pond
                .mix(palette.sand, 0.3)
                .mix(palette.pond.shade(0.62), ramp(depth, 0.0, 0.8))
        } else {
            let shoal = palette
                .sand
                .mix(palette.shallows, 0.6 + 0.4 * ramp(depth, 0.0, 0.35));
            shoal.mix(palette.deep, ramp(depth, 0.15, 2.1).sqrt())
        }
    }
}

/// The trails of packed earth, from the first exit to the others, or to the back of a dead end.
fn trails(atlas: &Atlas, site: Site) -> Vec<Footprint> {
    const CELLS_IN_A_STRETCH: usize = 4;
    let layout = site.layout;
    // None gives a secret away, or runs through a challenge.
    let is_hidden = |side: &Side| {
        let beyond = site.room.hex + side.turned(site.rotation).step();
        let crossing = atlas.crossing_between(site.room.hex, beyond);
        layout.interior.challenge.is_some()
            || crossing.is_some_and(|it| it.passage.kind == PassageKind::Secret)
    };
    let mut ends: Vec<_> = (layout
        .open
        .iter()
        .filter(|side| !is_hidden(side))
        .map(Side::midpoint))
    .collect();
    if ends.len() == 1 {
        ends.push(layout.interior.spots.tablet);
    }
    let trail = |&end: &Vec2| {
        let route = layout.navigation.route(ends[0], end);
        let bends: Vec<_> = route
            .into_iter()
            .step_by(CELLS_IN_A_STRETCH)
            .chain([end])
            .collect();
        let stretch = |pair: &[Vec2]| {
            site.place(Footprint {
                from: pair[0],
                to: pair[1],
                radius: 0.0,
            })
        };
        bends.windows(2).map(stretch).collect::<Vec<_>>()
    };
    ends.iter().skip(1).flat_map(trail).collect()
}

/// Eases from 0 at `from` to 1 at `to`.
fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ease((value - from) / (to - from))
}
