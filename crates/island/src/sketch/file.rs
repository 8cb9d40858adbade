//! A sketch as configs and records hold it.

use std::{borrow::Cow, collections::BTreeMap};

use hexx::Hex;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize, Serializer};
use toml::Value;
use tumbletide_base::files::{Exactly, Name, reworded};

use super::{Conflict, Pin, Sketch};
use crate::{
    Door, Key, KeyId, Passage, PassageKind,
    settings::{SettingError, normalise},
};

type Spot = Exactly<i32, 2>;
type Wall = Exactly<Spot, 2>;

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct SketchFile {
    /// Start from open sea, and not from the seed's island.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    blank: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    land: Vec<Spot>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sea: Vec<Spot>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dock: Option<Spot>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pier: Option<Spot>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Spot>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    open: Vec<Wall>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    shut: Vec<Wall>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    patterns: Vec<Name>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    room: Vec<SketchedRoom>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    door: Vec<SketchedDoor>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    passage: Vec<SketchedPassage>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SketchedRoom {
    hex: Spot,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    prefab: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    special: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    challenge: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tablet: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    critters: Option<Vec<Name>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chests: Option<u8>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SketchedDoor {
    between: Wall,
    key: u8,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SketchedPassage {
    from: Spot,
    to: Spot,
    kind: PassageKind,
}

fn hex(spot: Spot) -> Hex {
    Hex::from_array(spot.0)
}

fn rooms(between: &Wall) -> [Hex; 2] {
    between.0.map(hex)
}

fn spot(hex: Hex) -> Spot {
    Exactly(hex.to_array())
}

impl Sketch {
    pub(crate) fn from_toml(value: &Value) -> Result<Self, SettingError> {
        let file = SketchFile::deserialize(with_plain_keys(value)?)
            .map_err(|error| SettingError::BadSketch(reworded(error.message())))?;
        let mut pins = BTreeMap::new();
        for pin in file.pins().into_iter().map(Pin::in_order) {
            if let Some(other) = (pins.insert(pin.subject(), pin.clone())).filter(|it| *it != pin) {
                return Err(Conflict::between(&other, &pin).into());
            }
        }
        Ok(Self(pins))
    }

    /// As a section of a config.
    pub(crate) fn to_section(&self) -> String {
        let section = BTreeMap::from([("sketch", self)]);
        toml::to_string(&section).expect("a sketch is plain data")
    }

    pub(crate) fn to_toml(&self) -> Value {
        Value::try_from(self).expect("a sketch is plain data")
    }
}

/// A key may be typed in any case, as a setting's may.
fn with_plain_keys(value: &Value) -> Result<Value, SettingError> {
    Ok(match value {
        Value::Array(items) => Value::Array(
            items
                .iter()
                .map(with_plain_keys)
                .collect::<Result<_, _>>()?,
        ),
        Value::Table(table) => {
            let mut plain = toml::Table::new();
            for (key, value) in table {
                if plain
                    .insert(normalise(key), with_plain_keys(value)?)
                    .is_some()
                {
                    return Err(SettingError::BadSketch(format!(
                        "`{}` is set twice",
                        normalise(key)
                    )));
                }
            }
            plain.into()
        }
        other => other.clone(),
    })
}

impl SketchFile {
    fn pins(self) -> Vec<Pin> {
        let mut pins = Vec::from_iter(self.blank.then_some(Pin::Blank));
        pins.extend(self.land.into_iter().map(hex).map(Pin::Land));
        pins.extend(self.sea.into_iter().map(hex).map(Pin::Sea));
        pins.extend(self.dock.into_iter().map(hex).map(Pin::Dock));
        pins.extend(self.pier.into_iter().map(hex).map(Pin::Pier));
        pins.extend(self.goal.into_iter().map(hex).map(Pin::Goal));
        pins.extend(self.open.iter().map(rooms).map(Pin::Open));
        pins.extend(self.shut.iter().map(rooms).map(Pin::Shut));
        pins.extend(self.patterns.into_iter().map(Pin::Pattern));
        pins.extend(self.room.into_iter().flat_map(SketchedRoom::pins));
        pins.extend(self.door.iter().map(|door| {
            Pin::Door(Door {
                between: rooms(&door.between),
                key: KeyId(door.key),
            })
        }));
        pins.extend(self.passage.iter().map(|it| {
            Pin::Passage(Passage {
                from: hex(it.from),
                to: hex(it.to),
                kind: it.kind,
            })
        }));
        pins
    }

    fn of(sketch: &Sketch) -> Self {
        let mut file = Self::default();
        for pin in sketch.pins().cloned() {
            match pin {
                Pin::Blank => file.blank = true,
                Pin::Land(hex) => file.land.push(spot(hex)),
                Pin::Sea(hex) => file.sea.push(spot(hex)),
                Pin::Dock(hex) => file.dock = Some(spot(hex)),
                Pin::Pier(hex) => file.pier = Some(spot(hex)),
                Pin::Goal(hex) => file.goal = Some(spot(hex)),
                Pin::Open(between) => file.open.push(Exactly(between.map(spot))),
                Pin::Shut(between) => file.shut.push(Exactly(between.map(spot))),
                Pin::Pattern(name) => file.patterns.push(name),
                Pin::Door(Door { between, key }) => {
                    file.door.push(SketchedDoor {
                        between: Exactly(between.map(spot)),
                        key: key.0,
                    });
                }
                Pin::Passage(Passage { from, to, kind }) => {
                    file.passage.push(SketchedPassage {
                        from: spot(from),
                        to: spot(to),
                        kind,
                    });
                }
                Pin::Level(hex, level) => file.room.push(SketchedRoom {
                    level: Some(level),
                    ..SketchedRoom::on(hex)
                }),
                Pin::Prefab(hex, name) => file.entry(hex).prefab = Some(name),
                Pin::Special(hex, name) => file.entry(hex).special = Some(name),
                Pin::Challenge(hex, name) => file.entry(hex).challenge = Some(name),
                Pin::Key(Key { id, room }) => {
                    // An entry holds one key, so a second key gets an entry of its own.
                    if file.entry(room).key.is_some() {
                        file.room.push(SketchedRoom::on(room));
                    }
                    file.entry(room).key = Some(id.0);
                }
                Pin::Tablet(hex, is_there) => file.entry(hex).tablet = Some(is_there),
                Pin::Critters(hex, kinds) => file.entry(hex).critters = Some(kinds),
                Pin::Chests(hex, count) => file.entry(hex).chests = Some(count),
            }
        }
        file
    }

    /// The last entry for a hex, which is added if there is none.
    fn entry(&mut self, room: Hex) -> &mut SketchedRoom {
        let place = self.room.iter().rposition(|it| hex(it.hex) == room);
        let place = place.unwrap_or_else(|| {
            self.room.push(SketchedRoom::on(room));
            self.room.len() - 1
        });
        &mut self.room[place]
    }
}

impl SketchedRoom {
    fn on(hex: Hex) -> Self {
        Self {
            hex: spot(hex),
            level: None,
            prefab: None,
            special: None,
            challenge: None,
            key: None,
            tablet: None,
            critters: None,
            chests: None,
        }
    }

    /// An entry that gives only its hex asks for a room there.
    fn pins(self) -> Vec<Pin> {
        let room = hex(self.hex);
        let pins = [
            self.level.map(|level| Pin::Level(room, level)),
            self.prefab.map(|name| Pin::Prefab(room, name)),
            self.special.map(|name| Pin::Special(room, name)),
            self.challenge.map(|name| Pin::Challenge(room, name)),
            self.key.map(|id| {
                Pin::Key(Key {
                    id: KeyId(id),
                    room,
                })
            }),
            self.tablet.map(|is_there| Pin::Tablet(room, is_there)),
            self.critters.map(|kinds| Pin::Critters(room, kinds)),
            self.chests.map(|count| Pin::Chests(room, count)),
        ];
        let is_bare = pins.iter().all(Option::is_none);
        (pins
            .into_iter()
            .flatten()
            .chain(is_bare.then_some(Pin::Land(room))))
        .collect()
    }
}

impl Serialize for Sketch {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SketchFile::of(self).serialize(serializer)
    }
}

impl JsonSchema for Sketch {
    fn schema_name() -> Cow<'static, str> {
        "Sketch".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        SketchFile::json_schema(generator)
    }
}
