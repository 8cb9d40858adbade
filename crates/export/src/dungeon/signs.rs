//! What is written on a level's plan: numbers, symbols, and the states in which each way is open.

use bevy::math::{Vec2, Vec3, Vec3Swizzles, vec2};
use tumbletide_dungeon::{RoomId, plan::Effect};

use super::{
    plan::Plan,
    states::letter,
    ways::{Passing, Way},
};
use crate::print::{Cut, Drawing, Ink, Labeller, Legend, Reach, Symbol};

pub(super) const CAPTION_POINTS: f32 = 10.0;

impl Plan<'_> {
    pub fn name(&self, drawing: &mut Drawing, labeller: &mut Labeller, levels: usize) {
        if levels > 1 {
            let (caption, font) = (
                format!("Level at {} m", self.level.metres),
                Cut::Italic.of(7.5),
            );
            let at =
                self.corner + vec2(self.level.ground.width() * self.scale, -CAPTION_POINTS) / 2.0;
            labeller.text(
                drawing,
                (at, Reach::within(6.0)),
                &caption,
                font,
                Ink::PAPER,
            );
        }
        let font = Cut::Bold.of((2.3 * self.scale).clamp(5.0, 13.0));
        for room in &self.level.rooms {
            let at = self.place(self.key.dungeon.rooms[room.0].middle.xz());
            labeller.text(
                drawing,
                (at, Reach::led_past(3.0 * self.scale)),
                &(room.0 + 1).to_string(),
                font,
                Ink::PAPER,
            );
        }
    }

    pub fn signs(&self, drawing: &mut Drawing, labeller: &mut Labeller, legend: &mut Legend) {
        let (key, radius) = (self.key, (0.7 * self.scale).clamp(2.4, 5.0));
        let font = Cut::Roman.of((1.15 * self.scale).clamp(4.2, 7.0));
        for &room in &self.level.rooms {
            for way in &key.rooms[room.0].ways {
                let Some(to) = way.to else {
                    labeller.symbol(
                        drawing,
                        (self.place(way.at.xz()), Reach::led_past(3.0)),
                        Symbol::Entrance,
                        1.3 * radius,
                    );
                    legend.explain(Symbol::Entrance, "entrance");
                    continue;
                };
                let [here, there] = [room, to].map(|room| key.dungeon.rooms[room.0].middle);
                let (tag, rise) = (self.tag(room, way), there.y - here.y);
                if rise.abs() >= 1.0 {
                    let (symbol, words) = if rise > 0.0 {
                        (Symbol::Up, "way up, to")
                    } else {
                        (Symbol::Down, "way down, to")
                    };
                    let (text, aside) = (
                        format!("{} {tag}", to.0 + 1),
                        vec2(
                            0.0,
                            if way.faces.iter().any(|it| it.vector().y != 0.0) {
                                -2.7 * rise.signum()
                            } else {
                                2.0
                            },
                        ),
                    );
                    let size = font.extent(text.trim_end()) + vec2(1.6 * radius + 1.0, 0.0);
                    if let Some(at) = labeller.place(
                        drawing,
                        self.place(way.at.xz() + aside),
                        size,
                        Reach::led_past(1.5 * self.scale),
                    ) {
                        drawing.write_over(
                            Ink::PAPER,
                            at + vec2(0.8 * radius, 0.0),
                            text.trim_end(),
                            font,
                            Ink::BLACK,
                        );
                        symbol.draw(
                            drawing,
                            at + vec2(0.7 * radius - size.x / 2.0, 0.0),
                            0.7 * radius,
                        );
                    }
                    legend.explain(symbol, format!("{words} that room"));
                } else if room < to && !tag.is_empty() {
                    let back = key.rooms[to.0]
                        .ways
                        .iter()
                        .find(|back| back.to == Some(room));
                    let at = self.place(self.on_hall(way.at, back.map_or(there, |back| back.at)));
                    labeller.text(
                        drawing,
                        (at, Reach::led_past(1.5 * self.scale)),
                        &tag,
                        font,
                        Ink::PAPER,
                    );
                }
            }
        }
        for (symbol, at, words) in self.things() {
            labeller.symbol(
                drawing,
                (self.place(at.xz()), Reach::led_past(2.0 * self.scale)),
                symbol,
                radius,
            );
            legend.explain(symbol, words);
        }
    }

    /// Half way between two doors, or as near to that as a hall that bends comes.
    fn on_hall(&self, from: Vec3, to: Vec3) -> Vec2 {
        let middle = from.midpoint(to).xz();
        let halls = self.level.floors[..self.level.halls].iter();
        let middles = halls.map(|hall| hall.iter().sum::<Vec2>() / hall.len() as f32);
        let nearest = middles.min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        nearest
            .filter(|at| at.distance(middle) < 6.0)
            .unwrap_or(middle)
    }

    /// The letters of the states in which a way is open, in lower case where it is not simply open
    /// both ways. The tag is empty if the way is always open both ways.
    fn tag(&self, from: RoomId, way: &Way) -> String {
        let back = way.to.and_then(|to| {
            self.key.rooms[to.0]
                .ways
                .iter()
                .find(|back| back.to == Some(from))
        });
        let both = |state: usize| [way.passing[state], back.unwrap_or(way).passing[state]];
        let states = 0..self.key.states.len();
        let letters =
            states.clone().map(
                |state| match (both(state), letter(self.key.states[state])) {
                    ([Passing::Open, Passing::Open], letter) => letter.to_owned(),
                    ([Passing::Shut, Passing::Shut], _) => String::new(),
                    (_, letter) => letter.to_lowercase(),
                },
            );
        match letters.collect::<String>() {
            _ if states
                .into_iter()
                .all(|state| both(state) == [Passing::Open; 2]) =>
            {
                String::new()
            }
            letters if letters.is_empty() => "never".to_owned(),
            letters => letters,
        }
    }

    /// The things to mark on the plan, from every era.
    fn things(&self) -> Vec<(Symbol, Vec3, &'static str)> {
        let mut things = Vec::new();
        for seen in [&*self.key.dungeon].into_iter().chain(&self.key.eras) {
            let prizes = seen.prizes.iter().map(|(it, by)| {
                (
                    Symbol::Prize,
                    by.map_or(*it.at - it.on.vector() * 0.1, |by| seen.movers[by].at),
                    "prize or treasure",
                )
            });
            let levers = seen
                .levers
                .iter()
                .map(|it| (Symbol::Lever, *it.at - it.on.vector() * 0.1, "lever"));
            let spikes = seen
                .spikes
                .iter()
                .map(|([min, max], _)| (Symbol::Spikes, min.midpoint(*max), "spikes"));
            let deeds = seen
                .handles
                .iter()
                .filter(|it| matches!(it.does, Effect::Change(_)));
            let words = seen
                .inscriptions
                .iter()
                .filter(|(_, by)| by.is_none() && self.key.eras.is_empty());
            let all = (prizes.chain(levers).chain(spikes))
                .chain(deeds.map(|it| (Symbol::Deed, *it.at, "a deed to do")))
                .chain(words.map(|(it, _)| {
                    (
                        Symbol::Inscription,
                        *it.at - it.on.vector() * 0.7,
                        "inscription",
                    )
                }));
            for thing in all.filter(|(_, at, _)| {
                seen.room_at(*at)
                    .is_some_and(|room| self.level.rooms.contains(&room))
            }) {
                things.extend((!things.contains(&thing)).then_some(thing));
            }
        }
        things
    }
}
