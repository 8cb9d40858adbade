//! A set of pins: adding, lifting and looking them up.

use std::collections::BTreeMap;

use hexx::Hex;
use tumbletide_base::files::Name;

use super::{
    Pin,
    pin::{Subject, wall},
};
use crate::{Door, Key, KeyId, Passage};

/// All that a designer has decided of an island. `docs/sketches.md` gives its form in a config.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sketch(pub(super) BTreeMap<Subject, Pin>);

impl Sketch {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn pins(&self) -> impl Iterator<Item = &Pin> + Clone {
        self.0.values()
    }

    pub fn has(&self, pin: &Pin) -> bool {
        self.0.get(&pin.subject()) == Some(&pin.clone().in_order())
    }

    /// Adds a pin, and lifts the earlier ones that it goes against.
    pub fn put(&mut self, pin: Pin) {
        let pin = pin.in_order();
        let shares_hex = |other: &Pin| pin.hexes().any(|hex| other.hexes().any(|it| it == hex));
        self.retain(|other| !(shares_hex(other) && pin.contradicts(other)));
        if matches!(pin, Pin::Dock(_)) {
            self.0.remove(&Subject::Pier);
        }
        self.0.insert(pin.subject(), pin);
    }

    pub fn lift(&mut self, pin: &Pin) {
        let pin = pin.clone().in_order();
        self.retain(|other| *other != pin);
    }

    pub fn retain(&mut self, mut is_kept: impl FnMut(&Pin) -> bool) {
        self.0.retain(|_, pin| is_kept(pin));
        if self.dock().is_none() {
            self.0.remove(&Subject::Pier);
        }
    }

    /// The pins that decide the coast, and where the way across it starts and ends.
    pub(super) fn outline(&self) -> Self {
        let mut outline = self.clone();
        outline.retain(|pin| {
            matches!(
                pin,
                Pin::Blank
                    | Pin::Land(_)
                    | Pin::Sea(_)
                    | Pin::Dock(_)
                    | Pin::Pier(_)
                    | Pin::Goal(_)
            )
        });
        outline
    }

    fn hex_of(&self, subject: &Subject) -> Option<Hex> {
        self.0.get(subject)?.hexes().next()
    }

    pub(super) fn dock(&self) -> Option<Hex> {
        self.hex_of(&Subject::Dock)
    }

    pub(super) fn pier(&self) -> Option<Hex> {
        self.hex_of(&Subject::Pier)
    }

    pub(crate) fn goal(&self) -> Option<Hex> {
        self.hex_of(&Subject::Goal)
    }

    pub(super) fn key(&self, id: KeyId) -> Option<Key> {
        (self.hex_of(&Subject::Key(id.0))).map(|room| Key { id, room })
    }

    pub(super) fn doors(&self) -> impl Iterator<Item = Door> {
        self.pins().filter_map(|pin| match pin {
            Pin::Door(door) => Some(*door),
            _ => None,
        })
    }

    pub(super) fn passages(&self) -> impl Iterator<Item = Passage> {
        self.pins().filter_map(|pin| match pin {
            Pin::Passage(passage) => Some(*passage),
            _ => None,
        })
    }

    pub(super) fn prefab(&self, hex: Hex) -> Option<&Name> {
        match self.0.get(&Subject::Prefab(hex.to_array()))? {
            Pin::Prefab(_, name) => Some(name),
            _ => None,
        }
    }

    /// Whether the pins say what is inside a room, so that no stage may build in it.
    pub(crate) fn furnishes(&self, hex: Hex) -> bool {
        let subjects = [Subject::Prefab, Subject::Special, Subject::Challenge];
        !self.is_empty()
            && subjects
                .iter()
                .any(|it| self.0.contains_key(&it(hex.to_array())))
    }

    pub(crate) fn bars_tablet(&self, hex: Hex) -> bool {
        !self.is_empty() && self.has(&Pin::Tablet(hex, false))
    }

    pub(crate) fn walls_up(&self, between: [Hex; 2]) -> bool {
        !self.is_empty()
            && matches!(
                self.0.get(&Subject::Wall(wall(between))),
                Some(Pin::Shut(_))
            )
    }

    pub(crate) fn wants_pattern(&self, name: &Name) -> bool {
        !self.is_empty() && self.0.contains_key(&Subject::Pattern(name.clone()))
    }
}

impl FromIterator<Pin> for Sketch {
    fn from_iter<Pins: IntoIterator<Item = Pin>>(pins: Pins) -> Self {
        let mut sketch = Self::default();
        pins.into_iter().for_each(|pin| sketch.put(pin));
        sketch
    }
}
