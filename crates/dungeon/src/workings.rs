//! How a mechanism works, in words that a referee can run it from.

use tumbletide_base::files::Name;
use tumbletide_tables::capitalised;

use crate::{
    Design, RoomId,
    plan::{Condition, Fall, Mechanism, Orientation, Purpose, Walk},
};

impl Design {
    /// Each line has a label. They are told with a mechanism's first room.
    pub fn workings_at(&self, room: RoomId) -> Vec<(&'static str, String)> {
        let found = self
            .layout
            .mechanisms
            .iter()
            .find(|it| it.first_room == room.0);
        let Some(mechanism) = found.and_then(|it| self.mechanisms.get(&it.mechanism)) else {
            return Vec::new();
        };
        let teller = Teller {
            mechanism,
            turn: self.layout.rooms[room.0].turn,
        };
        teller.lines()
    }
}

struct Teller<'a> {
    mechanism: &'a Mechanism,
    turn: Orientation,
}

impl Teller<'_> {
    fn lines(&self) -> Vec<(&'static str, String)> {
        let (mechanism, declares) = (self.mechanism, &self.mechanism.declares);
        let mut lines = Vec::new();
        if mechanism.purpose == Purpose::Puzzle {
            let first = (!declares.facts.is_empty())
                .then(|| format!(" At first {}.", facts(&declares.facts, true)));
            lines.push((
                "Mechanism",
                format!("{}.{}", mechanism.title, first.unwrap_or_default()),
            ));
        }
        for deed in &declares.deeds {
            let [does, undoes] = &deed.words;
            let when = self
                .any(&deed.when)
                .map(|it| format!(", {it}"))
                .unwrap_or_default();
            lines.push((
                "By hand",
                format!("In the {}{when}: {does}, or {undoes}.", deed.place),
            ));
        }
        lines.extend(
            declares
                .falls
                .iter()
                .map(|fall| ("By itself", self.fall(fall))),
        );
        let is_told =
            |way: &&Walk| mechanism.purpose == Purpose::Puzzle || way.to.as_str() == Walk::NICHE;
        for way in declares.ways.iter().filter(is_told) {
            let ends = match way.to.as_str() {
                Walk::NICHE => "What lies here can be reached".to_owned(),
                _ => format!("From {} to {}", self.place(&way.from), self.place(&way.to)),
            };
            lines.extend(
                self.any(&way.when)
                    .map(|when| ("Way", format!("{ends} only {when}."))),
            );
        }
        lines
    }

    fn place(&self, place: &Name) -> String {
        match (0..self.mechanism.doors.len()).find(|&door| Walk::door(door) == *place) {
            Some(0) => "the near door".to_owned(),
            Some(_) => "the far door".to_owned(),
            None => format!("the {place}"),
        }
    }

    fn fall(&self, fall: &Fall) -> String {
        let then = if fall.sets.is_empty() {
            facts(&fall.clears, false)
        } else {
            facts(&fall.sets, true)
        };
        let when = self.all(&fall.when).unwrap_or_else(|| "always".to_owned());
        format!("{}: then {then}.", capitalised(&when))
    }

    /// `None` if one of them always holds.
    fn any(&self, conditions: &[Condition]) -> Option<String> {
        let each: Option<Vec<_>> = conditions.iter().map(|it| self.all(it)).collect();
        Some(each?.join("; or "))
    }

    fn all(&self, condition: &Condition) -> Option<String> {
        let downs: Vec<_> = (condition.down.turned(self.turn).iter())
            .map(crate::Face::title)
            .collect();
        let down = (!downs.is_empty()).then(|| format!("{} is down", downs.join(" or ")));
        let others = [(&condition.with, true), (&condition.without, false)];
        let others = others
            .into_iter()
            .filter(|it| !it.0.is_empty())
            .map(|(names, holds)| facts(names, holds));
        let parts: Vec<_> = down.into_iter().chain(others).collect();
        (!parts.is_empty()).then(|| format!("while {}", parts.join(" and ")))
    }
}

/// A fact's name ends in what is so, or else says what is in which room.
fn facts(names: &[Name], hold: bool) -> String {
    let is = if hold { "is" } else { "is not" };
    let fact = |name: &Name| match (
        name.as_str().split_once(" in "),
        name.as_str().rsplit_once(' '),
    ) {
        (Some((matter, room)), _) => format!("the {matter} {is} in the {room}"),
        (_, Some((thing, state))) => format!("the {thing} {is} {state}"),
        _ => format!("it {is} {name}"),
    };
    names.iter().map(fact).collect::<Vec<_>>().join(" and ")
}
