//! What a designer has decided of a tumbling dungeon's mechanisms.

use std::{
    hash::{Hash, Hasher},
    num::NonZeroU8,
    ops::Deref,
};

use bevy::ecs::intern::{Internable, Interned, Interner};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tumbletide_base::files::{Name, UnknownName};

use super::{
    Kit, Unmakeable,
    kit::Named,
    site::{Laid, Site},
};
use crate::{Design, Face, RoomId, plan::Purpose};

/// One for each room of the largest dungeon.
const MOST_PINS: usize = 125;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    pub mechanism: Name,
    /// Its place among the mechanisms of its purpose, along the route and then off it. A puzzle with 2
    /// is the second puzzle.
    pub number: NonZeroU8,
    /// Which of its faces, as its file draws them, is down when play begins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<Face>,
}

/// A list of pins. It is interned, so that the settings that hold it can still be copied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<Pin>", into = "Vec<Pin>")]
#[schemars(with = "Vec<Pin>")]
pub struct Pins(Option<Interned<PinList>>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct PinList(Vec<Pin>);

#[derive(Debug, thiserror::Error)]
#[error("a dungeon may have at most {MOST_PINS} pins")]
pub struct TooManyPins;

/// The pins of a brief, each with its mechanism.
#[derive(Default)]
pub(super) struct Pinned<'a>(Vec<(&'a Pin, Named<'a>)>);

impl Pin {
    /// The pin that holds the mechanism of a room as it is, with that mechanism's purpose.
    pub fn holding(design: &Design, room: RoomId) -> Option<(Self, Purpose)> {
        let laid = &design.layout.mechanisms[..=design.installation_of(room)?];
        let own = laid.last()?;
        let purpose_of = |name| Some(design.mechanisms.get(name)?.purpose);
        let purpose = purpose_of(&own.mechanism)?;
        let alike = laid
            .iter()
            .filter(|it| purpose_of(&it.mechanism) == Some(purpose));
        let pin = Self {
            mechanism: own.mechanism.clone(),
            number: u8::try_from(alike.count()).ok()?.try_into().ok()?,
            floor: Some(
                design
                    .layout
                    .rooms
                    .get(own.first_room)?
                    .turn
                    .drawn(Face::MinusY),
            ),
        };
        Some((pin, purpose))
    }

    pub(super) fn allows(&self, laid: &Laid) -> bool {
        *laid.named.0 == self.mechanism && self.floor.is_none_or(|floor| laid.floor() == floor)
    }
}

impl Pins {
    #[expect(
        clippy::trivially_copy_pass_by_ref,
        reason = "serde passes a reference"
    )]
    pub(super) fn is_none(&self) -> bool {
        self.0.is_none()
    }
}

impl Deref for Pins {
    type Target = [Pin];

    fn deref(&self) -> &[Pin] {
        self.0.map_or(&[], |list| &list.0.0)
    }
}

impl TryFrom<Vec<Pin>> for Pins {
    type Error = TooManyPins;

    fn try_from(pins: Vec<Pin>) -> Result<Self, TooManyPins> {
        static KNOWN: Interner<PinList> = Interner::new();
        if pins.len() > MOST_PINS {
            return Err(TooManyPins);
        }
        Ok(Self(
            (!pins.is_empty()).then(|| KNOWN.intern(&PinList(pins))),
        ))
    }
}

impl From<Pins> for Vec<Pin> {
    fn from(pins: Pins) -> Self {
        pins.to_vec()
    }
}

impl Internable for PinList {
    fn leak(&self) -> &'static Self {
        Box::leak(Box::new(self.clone()))
    }

    fn ref_eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }

    fn ref_hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl<'a> Pinned<'a> {
    /// Refuses the pins that no layout could meet.
    pub fn of(kit: &'a Kit, pins: &'a [Pin]) -> Result<Self, Unmakeable> {
        let mut pinned = Self::default();
        for pin in pins {
            let named = kit
                .stock()
                .find(|it| *it.0 == pin.mechanism)
                .ok_or_else(|| {
                    UnknownName::new(
                        "mechanism",
                        pin.mechanism.as_str(),
                        kit.stock().map(|it| it.0.as_str()),
                    )
                })?;
            let (purpose, starts) = (named.1.purpose, named.1.declares.starts);
            let refusal = |cause: String| Unmakeable::Pin {
                purpose,
                number: pin.number,
                cause,
            };
            if let Some((other, _)) = pinned.at(purpose, usize::from(pin.number.get()) - 1) {
                return Err(refusal(format!(
                    "it is pinned as both `{}` and `{}`",
                    other.mechanism, pin.mechanism
                )));
            }
            if let Some(floor) = pin.floor.filter(|&floor| !starts.has(floor)) {
                return Err(refusal(format!(
                    "`{}` can't start with {floor} as its floor",
                    pin.mechanism
                )));
            }
            pinned.0.push((pin, named));
        }
        Ok(pinned)
    }

    /// The pin on the mechanism that has `earlier` others of its purpose before it.
    pub fn at(&self, purpose: Purpose, earlier: usize) -> Option<(&'a Pin, Named<'a>)> {
        (self.0.iter().copied()).find(|(pin, named)| {
            named.1.purpose == purpose && usize::from(pin.number.get()) == earlier + 1
        })
    }

    /// Says which pin a site does not meet.
    pub fn check(&self, site: &Site) -> Result<(), Unmakeable> {
        let mut pins = self.0.clone();
        // A pin whose place is missing is the likeliest cause, so it is named first.
        pins.sort_by_key(|(pin, named)| {
            site.of_purpose(named.1.purpose).count() >= pin.number.get().into()
        });
        pins.into_iter().try_for_each(|(pin, named)| {
            let (purpose, number) = (named.1.purpose, pin.number);
            let cause = match site.of_purpose(purpose).nth(usize::from(number.get()) - 1) {
                Some(laid) if pin.allows(laid) => return Ok(()),
                Some(_) => format!(
                    "no layout of {} rooms was found that has `{}` there",
                    site.room_count(),
                    pin.mechanism
                ),
                None => format!(
                    "no layout of {} rooms was found that has so many",
                    site.room_count()
                ),
            };
            Err(Unmakeable::Pin {
                purpose,
                number,
                cause,
            })
        })
    }
}
