//! The map of an island. The smaller its scale, the less it shows.

use bevy::math::{IVec2, Rect, Vec2, vec2};
use hexx::Hex;
use tumbletide_base::seed::Stream;
use tumbletide_island::{
    Site,
    hexes::{INNER_RADIUS, Side, Sides, centre, hex_at},
    layout::{Footprint, OPENING_RADIUS},
    pier::BOAT_METRES,
};

use super::{IslandListing, coast::Shoreline};
use crate::print::{Drawing, Ink, Legend, Scale, Symbol, Trace, bearing};

/// From the middle of the outermost room to the border.
const SEA_METRES: f32 = 31.0;
const RIPPLE_METRES: [f32; 3] = [9.5, 5.2, 2.2];
/// How many points wide a room must be to show its furnishings, its number, and its walls.
const FURNISHED_POINTS: f32 = 28.0;
const NUMBERED_POINTS: f32 = 17.0;
const WALLED_POINTS: f32 = 2.5;
/// Past this, furnishings would make the file too heavy to open.
const MOST_FURNISHED_ROOMS: usize = 5000;
/// A path of very many lines is slow to draw.
const ROOMS_IN_A_BATCH: usize = 200;

pub(super) struct Map<'a> {
    pub key: &'a IslandListing<'a>,
    pub frame: Rect,
    /// The point of the island that is in the middle of the frame.
    middle: Vec2,
    /// Points to a metre.
    pub scale: f32,
}

impl<'a> Map<'a> {
    /// The area that the map covers, in metres.
    pub fn ground(key: &IslandListing) -> Rect {
        let middles = key.sites.iter().map(|site| centre(site.room.hex));
        middles
            .fold(Rect::EMPTY, |all, at| all.union_point(at))
            .inflate(SEA_METRES)
    }

    pub fn fitting(key: &'a IslandListing, frame: Rect) -> Self {
        let ground = Self::ground(key);
        Self {
            key,
            frame,
            middle: ground.center(),
            scale: ((frame.size() - 8.0) / ground.size()).min_element(),
        }
    }

    pub fn numbers_every_room(&self) -> bool {
        self.room_points() >= NUMBERED_POINTS
    }

    /// Draws the map, and returns the y at which its legend ends.
    pub fn draw(&self, drawing: &mut Drawing) -> f32 {
        let mut legend = Legend::of(Scale::metres(self.scale));
        self.land_and_sea(drawing);
        if self.room_points() >= WALLED_POINTS {
            self.terraces(drawing, &mut legend);
        }
        if self.is_furnished() {
            for &site in &self.key.sites {
                self.furnish(drawing, site, &mut legend);
                self.stairs(drawing, site, &mut legend);
            }
        }
        self.path(drawing);
        legend.explain(Symbol::PATH, "shortest way to the far end");
        if self.room_points() >= WALLED_POINTS {
            self.walls(drawing);
            legend.explain(Symbol::Wall, "cliff wall");
        }
        if self.numbers_every_room() {
            self.long_passages(drawing, &mut legend);
        }
        self.pier(drawing);
        self.label(drawing, &mut legend);
        legend.draw(drawing, self.frame)
    }

    pub fn room_points(&self) -> f32 {
        2.0 * INNER_RADIUS * self.scale
    }

    pub fn is_furnished(&self) -> bool {
        self.room_points() >= FURNISHED_POINTS && self.key.sites.len() <= MOST_FURNISHED_ROOMS
    }

    pub fn place(&self, metres: Vec2) -> Vec2 {
        self.frame.center() + (metres - self.middle) * self.scale
    }

    pub fn placed(&self, points: impl IntoIterator<Item = Vec2>) -> Vec<Vec2> {
        points.into_iter().map(|point| self.place(point)).collect()
    }

    /// A random stream for the wobble of the pen, which is always the same at the same place.
    fn hand(&self, at: Vec2) -> Stream {
        let noise = self.key.atlas.island.seed.noise("pen");
        noise.stream_at(IVec2::new(at.x.round() as i32, at.y.round() as i32))
    }

    fn land_and_sea(&self, drawing: &mut Drawing) {
        let (atlas, shores) = (self.key.atlas, Shoreline::all(self.key.atlas));
        let beaches = |share| -> Trace {
            (shores
                .iter()
                .map(|shore| Trace::blob(&self.placed(shore.beach(atlas, share)))))
            .collect()
        };
        let (coast, fine) = (beaches(1.0), self.scale.clamp(0.4, 1.0));
        drawing.draw(Trace::rectangle(self.frame), Ink::WATER.fill());
        // Each broad stroke, overdrawn by a slightly narrower one, leaves a line along its edge.
        for (metres, strength) in RIPPLE_METRES.into_iter().zip([0.5, 0.75, 1.0]) {
            let width = 2.0 * metres * self.scale;
            drawing.draw(
                coast.clone(),
                Ink::BLUE.wash(strength).pen(width + 0.8 * fine),
            );
            drawing.draw(coast.clone(), Ink::WATER.pen(width));
        }
        drawing.draw(coast, Ink::SAND.edged(fine));
        if self.numbers_every_room() {
            for (share, gap) in [(0.8, 2.3), (0.6, 3.7)] {
                drawing.draw(beaches(share), Ink::FADED.pen(0.6).dashed(0.01, gap));
            }
        }
        let land = shores
            .iter()
            .map(|shore| Trace::polygon(self.placed(shore.cliffs())));
        drawing.draw(land.collect(), self.tint(0).fill());
    }

    fn walls(&self, drawing: &mut Drawing) {
        let batches = self.key.sites.chunks(ROOMS_IN_A_BATCH);
        let walls = |sites: &[Site]| sites.iter().flat_map(|&site| self.walls_of(site)).collect();
        let batches: Vec<Trace> = batches.map(walls).collect();
        let width = if self.is_furnished() { 1.7 } else { 0.9 } * self.scale;
        for batch in &batches {
            drawing.draw(batch.clone(), Ink::BLACK.pen(width + self.scale.min(1.2)));
        }
        for batch in batches.into_iter().filter(|_| self.is_furnished()) {
            drawing.draw(batch, Ink::FADED.pen(width - 0.4));
        }
    }

    /// Two rooms share a wall, and the one to its south draws it.
    fn walls_of(&self, site: Site) -> Vec<Trace> {
        let (atlas, hex) = (self.key.atlas, site.room.hex);
        let is_ours =
            |side: &Side| side.outward().y < 0.0 || atlas.room(hex + side.step()).is_none();
        let mut traces = Vec::new();
        let inner = site.layout.interior.inner.turned(site.rotation);
        for side in Sides::ALL.without(inner).iter().filter(is_ours) {
            let [from, to] = side.corners().map(|corner| centre(hex) + corner);
            // A small map has no signs for passages, so it leaves no gaps for them.
            let is_mouth = self.numbers_every_room() && site.room.mouths.contains(side);
            if !site.room.exits.contains(side) && !is_mouth && (hex, side) != atlas.dock {
                let mut hand = self.hand(from.midpoint(to));
                let mut bend =
                    |share| from.lerp(to, share) + side.outward() * hand.between(-1.1, 1.1);
                traces.push(if self.is_furnished() {
                    Trace::winding(&self.placed([from, bend(0.25), bend(0.5), bend(0.75), to]))
                } else {
                    Trace::line(self.placed([from, to]))
                });
            } else if self.numbers_every_room() {
                let jamb = |end: Vec2| from.midpoint(to).move_towards(end, OPENING_RADIUS + 1.2);
                traces.extend([from, to].map(|end| Trace::line(self.placed([end, jamb(end)]))));
            }
        }
        traces
    }

    fn furnish(&self, drawing: &mut Drawing, site: Site, legend: &mut Legend) {
        let tuft = |at: Vec2| {
            let blade = |lean: f32| {
                Trace::line(self.placed([at + vec2(0.25 * lean, 0.0), at + vec2(0.6 * lean, -0.8)]))
            };
            [-1.0, 0.0, 1.0].map(blade)
        };
        let plants = self.key.atlas.decorations(site.room.hex).step_by(3);
        drawing.draw(
            plants
                .flat_map(|plant| tuft(plant.place.in_world()))
                .collect(),
            Ink::PENCIL.pen(0.35),
        );
        let interior = &site.layout.interior;
        // What reaches over several hexes of a landmark is drawn by the one that holds its middle.
        let is_ours = |it: Footprint| interior.inner.is_empty() || hex_at(it.middle()) == Hex::ZERO;
        for patch in interior.underfoot.iter().filter(|it| is_ours(it.footprint)) {
            let edge = self.ragged(site.place(patch.footprint));
            drawing.draw(Trace::blob(&edge), Ink::SAND.edged(0.3));
            let (wash, at) = (
                Symbol::Wash(Ink::SAND),
                site.to_world(patch.footprint.middle()),
            );
            wash.texture(
                drawing,
                self.place(at),
                patch.footprint.radius.min(2.4) * self.scale,
            );
            legend.explain(wash, "tricky ground");
        }
        for obstacle in interior.obstacles.iter().filter(|it| is_ours(it.footprint)) {
            let (ink, words) = match obstacle.kind.name() {
                "pond" => (Ink::WATER, "water"),
                "thicket" | "elder-tree" => (Ink::LEAF, "thicket"),
                _ => (Ink::STONE, "rock or ruin"),
            };
            let footprint = site.place(obstacle.footprint);
            let edge = self.ragged(footprint);
            drawing.draw(
                if ink == Ink::STONE {
                    Trace::polygon(edge)
                } else {
                    Trace::blob(&edge)
                },
                ink.edged(0.45),
            );
            Symbol::Wash(ink).texture(
                drawing,
                self.place(footprint.middle()),
                footprint.radius.min(1.8) * self.scale,
            );
            legend.explain(Symbol::Wash(ink), words);
        }
    }

    fn ragged(&self, footprint: Footprint) -> Vec<Vec2> {
        let mut hand = self.hand(footprint.middle());
        let along = (footprint.to - footprint.from).normalize_or(Vec2::X);
        let corner = |index: u8| {
            let way = bearing((f32::from(index) + 0.5) / 10.0 - 0.25);
            let end = if way.x > 0.0 {
                footprint.to
            } else {
                footprint.from
            };
            end + along.rotate(way) * footprint.radius * hand.between(0.85, 1.12)
        };
        self.placed((0..10).map(corner))
    }

    fn path(&self, drawing: &mut Drawing) {
        let (atlas, path) = (self.key.atlas, &self.key.atlas.island.critical_path);
        let mut points = vec![atlas.on_pier(0.0)];
        for (index, site) in path.iter().filter_map(|&hex| atlas.site(hex)).enumerate() {
            let onward = path
                .get(index + 1)
                .map(|&next| centre(next).midpoint(centre(site.room.hex)));
            let end = onward.unwrap_or(site.to_world(site.layout.interior.spots.tablet));
            if self.is_furnished() {
                let start = site.to_local(points[points.len() - 1]);
                let route = site.layout.navigation.route(start, site.to_local(end));
                points.extend(
                    route
                        .into_iter()
                        .skip(4)
                        .step_by(7)
                        .map(|at| site.to_world(at)),
                );
            }
            points.push(end);
        }
        drawing.draw(Trace::winding(&self.placed(points)), Symbol::PATH.style());
    }

    fn pier(&self, drawing: &mut Drawing) {
        let atlas = self.key.atlas;
        let across = atlas.dock.1.outward().perp() * 1.5;
        let plank = |out: f32| [atlas.on_pier(out) - across, atlas.on_pier(out) + across];
        let ([a, b], [d, c]) = (plank(0.5), plank(BOAT_METRES));
        drawing.draw(
            Trace::polygon(self.placed([a, b, c, d])),
            Ink::PAPER.edged(0.5),
        );
        let planks = (2..BOAT_METRES as u8).map(|out| Trace::line(self.placed(plank(out.into()))));
        drawing.draw(planks.collect(), Ink::BLACK.pen(0.25));
    }
}
