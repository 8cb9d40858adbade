//! What is written on an island's map. What matters most is given its place first.

use std::collections::BTreeSet;

use bevy::math::Vec2;
use tumbletide_art::Emblem;
use tumbletide_island::{Class, Site, hexes::centre, pier::BOAT_METRES};

use super::{
    key::{is_landmark, room_title},
    map::Map,
};
use crate::print::{Cut, Drawing, Labeller, Legend, Reach, Symbol};

const SMALLEST_SIGN_POINTS: f32 = 4.2;

impl Map<'_> {
    pub fn label(&self, drawing: &mut Drawing, legend: &mut Legend) {
        let mut labeller = Labeller::new(self.frame);
        self.signs(drawing, &mut labeller, legend);
        self.numbers(drawing, &mut labeller);
        for door in (self.key.atlas.island.doors.iter()).filter(|_| !self.numbers_every_room()) {
            let at = self.place(centre(door.between[0]).midpoint(centre(door.between[1])));
            labeller.symbol(
                drawing,
                (at, Reach::within(0.0)),
                Symbol::Door(door.key),
                SMALLEST_SIGN_POINTS,
            );
        }
    }

    fn signs(&self, drawing: &mut Drawing, labeller: &mut Labeller, legend: &mut Legend) {
        let (atlas, radius) = (
            self.key.atlas,
            (1.75 * self.scale).clamp(SMALLEST_SIGN_POINTS, 6.0),
        );
        let mut put = |symbol, at: Vec2, radius, reach, words: &str| {
            labeller.symbol(drawing, (self.place(at), reach), symbol, radius);
            legend.explain(symbol, words);
        };
        let led = Reach::led_past(3.0);
        put(
            Symbol::Anchor,
            atlas.on_pier(BOAT_METRES + 3.0),
            radius,
            led,
            "the boat",
        );
        let mut shown = BTreeSet::new();
        // A lock may have hundreds of doors, which would swarm over a small map.
        for door in (atlas.island.doors.iter())
            .filter(|door| shown.insert(door.key) || self.numbers_every_room())
        {
            let [near, far] = door.between.map(centre);
            put(
                Symbol::Door(door.key),
                near.midpoint(far),
                radius,
                led,
                &format!("{} door", Emblem::of(door.key).name),
            );
        }
        for &site in &self.key.sites {
            let spots = &site.layout.interior.spots;
            for &prize in self.key.prizes(site.room.hex) {
                let (spot, words) = match prize {
                    Symbol::Key(key) => (spots.key, format!("{} key", Emblem::of(key).name)),
                    _ => (spots.tablet, "tablet".to_owned()),
                };
                put(prize, site.to_world(spot), radius, led, &words);
            }
            if is_landmark(site) {
                put(
                    Symbol::Landmark,
                    centre(site.room.hex),
                    radius,
                    led,
                    "landmark",
                );
            }
        }
        for &site in self.key.sites.iter().filter(|_| self.numbers_every_room()) {
            if self.key.bells.contains(&site.room.hex) {
                put(Symbol::Bell, site.bell(), radius, led, "tide bell");
            }
            if site.room.challenge.is_some() {
                put(
                    Symbol::Challenge,
                    centre(site.room.hex),
                    radius * 0.85,
                    led,
                    "challenge",
                );
            }
        }
        let crossings = self.key.crossings().filter(|_| self.numbers_every_room());
        for (symbol, at, words) in crossings.filter_map(|it| self.key.passage_sign(it)) {
            put(symbol, at, radius * 0.85, led, words);
        }
        for spawn in atlas.island.spawns.iter().filter(|_| self.is_furnished()) {
            let (symbol, words) = match spawn.class() {
                Class::Critter => (Symbol::Critter, "critter"),
                Class::Crew => (Symbol::Crew, "stranded crew"),
                Class::Loot => (Symbol::Loot, "loot"),
                _ => continue,
            };
            put(
                symbol,
                spawn.place.in_world(),
                self.scale.clamp(2.3, 3.4),
                Reach::within(6.0),
                words,
            );
        }
    }

    fn numbers(&self, drawing: &mut Drawing, labeller: &mut Labeller) {
        let points = (0.3 * self.room_points()).clamp(5.5, 9.0);
        let reach = Reach::led_past(0.3 * self.room_points());
        let spot = |site: Site| (self.place(centre(site.room.hex)), reach);
        for is_notable in [true, false]
            .into_iter()
            .filter(|&it| it || self.numbers_every_room())
        {
            let sites = (1_usize..).zip(&self.key.sites);
            for (number, &site) in
                sites.filter(|(_, site)| self.key.is_notable(**site) == is_notable)
            {
                labeller.text(
                    drawing,
                    spot(site),
                    &number.to_string(),
                    Cut::Bold.of(points),
                    self.tint(site.room.level),
                );
            }
        }
        let font = Cut::Italic.of(0.8 * points);
        for &site in self
            .key
            .sites
            .iter()
            .filter(|site| self.is_furnished() && is_landmark(**site))
        {
            let title = font.clipped(&room_title(site), 90.0);
            labeller.text(
                drawing,
                spot(site),
                &title,
                font,
                self.tint(site.room.level),
            );
        }
    }
}
