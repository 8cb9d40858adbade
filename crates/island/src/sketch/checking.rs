//! Refuses a sketch whose fault shows without making any island.

use std::collections::BTreeMap;

use hexx::Hex;
use tumbletide_base::files::{Name, UnknownName};

use super::{Conflict, Pin, Sketch};
use crate::{ChallengeKind, Content, KeyId, hexes::Side, settings::Inputs, verify::HIGHEST_LEVEL};

/// The most rooms of an island that has a sketch.
pub(super) const MOST_ROOMS: usize = 2000;
/// The furthest that either coordinate of a pin may be from 0.
const FURTHEST: u32 = 150;

impl Sketch {
    pub(crate) fn check(&self, inputs: &Inputs, content: &Content) -> Result<(), Conflict> {
        let mut by_hex: BTreeMap<_, Vec<&Pin>> = BTreeMap::new();
        for pin in self.pins() {
            check_pin(pin, content).map_err(|reason| Conflict::at(pin.hexes(), reason))?;
            for hex in pin.hexes() {
                let others = by_hex.entry(hex.to_array()).or_default();
                if let Some(other) = others.iter().find(|other| pin.contradicts(other)) {
                    return Err(Conflict::between(other, pin));
                }
                others.push(pin);
            }
        }
        if let Some(pier) = self.pier().filter(|&it| {
            self.dock()
                .and_then(|dock| Side::between(dock, it))
                .is_none()
        }) {
            return Err(Conflict::at(
                self.dock().into_iter().chain([pier]),
                "`pier` must be beside `dock`",
            ));
        }
        by_hex.retain(|hex, pins| {
            pins.iter()
                .flat_map(|it| it.rooms())
                .any(|it| it.to_array() == *hex)
        });
        let (needed, hexes) = (by_hex.len(), by_hex.into_keys().map(Hex::from_array));
        match inputs.rooms.map_or(MOST_ROOMS, |rooms| rooms as usize) {
            most if needed > most => {
                let reason =
                    format!("the pins need {needed} rooms, and the island may have {most}");
                Err(Conflict::at(hexes, reason))
            }
            _ if inputs.final_rooms(inputs.base_rooms(1.0)) as usize > MOST_ROOMS => {
                let reason = format!("an island with a sketch may have at most {MOST_ROOMS} rooms");
                Err(Conflict::at([], reason))
            }
            _ => Ok(()),
        }
    }
}

impl Conflict {
    pub(super) fn between(first: &Pin, second: &Pin) -> Self {
        let reason = format!("it asks for both {first} and {second}");
        Self::at(first.hexes().chain(second.hexes()), reason)
    }
}

fn check_pin(pin: &Pin, content: &Content) -> Result<(), String> {
    let is_far = |hex: Hex| hex.to_array().iter().any(|it| it.unsigned_abs() > FURTHEST);
    if pin.hexes().any(is_far) {
        return Err(format!(
            "a pin's coordinates must be from -{FURTHEST} to {FURTHEST}"
        ));
    }
    if let [near, far] = pin.hexes().collect::<Vec<_>>()[..]
        && Side::between(near, far).is_none()
    {
        return Err(format!(
            "{} must lie between two hexes that touch",
            pin.title()
        ));
    }
    let unknown = match pin {
        Pin::Door(crate::Door { key: id, .. }) | Pin::Key(crate::Key { id, .. })
            if usize::from(id.0) >= KeyId::COUNT =>
        {
            return Err(format!("a key is a number from 0 to {}", KeyId::COUNT - 1));
        }
        Pin::Level(_, level) if *level > HIGHEST_LEVEL => {
            return Err(format!("a level is from 0 to {HIGHEST_LEVEL}"));
        }
        Pin::Prefab(_, name) => content.prefab(name).err(),
        Pin::Special(_, name) => content.special(name).err(),
        Pin::Challenge(_, name) => {
            (ChallengeKind::parse(name.as_str()).err()).filter(|_| content.challenge(name).is_err())
        }
        Pin::Critters(_, kinds) => kinds.iter().find_map(|kind| content.species(kind).err()),
        Pin::Pattern(name) if !content.patterns.contains_key(name) => {
            let known = content.patterns.keys().map(Name::as_str);
            Some(UnknownName::new("pattern", name.as_str(), known))
        }
        _ => None,
    };
    unknown.map_or(Ok(()), |unknown| Err(unknown.to_string()))
}
