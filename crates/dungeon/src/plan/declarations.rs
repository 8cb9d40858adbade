//! What a mechanism declares of itself, so that a dungeon can be proved with no geometry and no physics.
//!
//! Its state is a set of *facts*, such as `sand in silo`. A *place* is the largest part of a room that a
//! walker can move about in, known by the room's title. `door 1` is the hall beyond the first door.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::files::Name;

use super::Downs;
use crate::{Face, machine::Moved};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Declarations {
    /// The kinds of thing that must move before a walker can get through.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<Moved>,
    /// The downs in which it may start. Under another, it would need less.
    pub starts: Downs,
    /// 1 for each turn and 2 for each deed on the shortest way through, and 3 for each undoing
    /// there and back.
    pub effort: u32,
    /// The facts that hold as it is built.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub facts: Vec<Name>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub falls: Vec<Fall>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub deeds: Vec<Deed>,
    pub ways: Vec<Walk>,
    /// The turns that can't be sat out in a place, without being thrown from it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub throws: Vec<Throw>,
}

/// It holds while one of `down` is down, with all of the facts `with` and none of `without`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Condition {
    /// With none, any will do.
    #[serde(skip_serializing_if = "Downs::is_empty")]
    pub down: Downs,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<Name>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub without: Vec<Name>,
}

/// Something that pours, rolls or locks, after a turn or a deed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fall {
    pub moves: Moved,
    pub when: Condition,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sets: Vec<Name>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clears: Vec<Name>,
}

/// A handle, which sets its fact, or else clears it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Deed {
    /// `sluice`, `chock`, `pin` or `hook`.
    pub kind: Name,
    pub fact: Name,
    /// What setting it is called, and then clearing it.
    pub words: [String; 2],
    pub place: Name,
    /// It can be worked while any of these holds.
    pub when: Vec<Condition>,
    /// If there are any, its fact is cleared as soon as the walker is in none of these places.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub watched: Vec<Name>,
}

/// A walk between two places, or to `niche` or `outside`, while any of `when` holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Walk {
    pub from: Name,
    pub to: Name,
    pub when: Vec<Condition>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Throw {
    pub from: Name,
    pub to: Face,
    pub when: Vec<Condition>,
}

impl Walk {
    pub const NICHE: &str = "niche";
    pub const OUTSIDE: &str = "outside";

    pub fn door(index: usize) -> Name {
        Name::new(&format!("door {}", index + 1))
    }
}

impl Declarations {
    /// As a file has them, with a line for each entry.
    pub fn to_toml(&self) -> String {
        let lists = [
            ("falls", lines(&self.falls)),
            ("deeds", lines(&self.deeds)),
            ("ways", lines(&self.ways)),
            ("throws", lines(&self.throws)),
        ];
        let lists = (lists.iter().filter(|it| !it.1.is_empty()))
            .map(|(key, lines)| format!("{key} = [\n{lines}]\n"));
        let (needs, effort, facts) = (inline(&self.needs), self.effort, inline(&self.facts));
        let starts = self.starts;
        let head = format!(
            "[declares]\nneeds = {needs}\nstarts = {starts}\neffort = {effort}\nfacts = {facts}\n"
        );
        [head].into_iter().chain(lists).collect()
    }
}

fn lines(entries: &[impl Serialize]) -> String {
    let lines = entries
        .iter()
        .map(|entry| ["    ", &inline(entry), ",\n"].concat());
    lines.collect()
}

fn inline(value: &impl Serialize) -> String {
    let mut text = String::new();
    (value.serialize(toml::ser::ValueSerializer::new(&mut text))).expect("they are plain data");
    text
}
