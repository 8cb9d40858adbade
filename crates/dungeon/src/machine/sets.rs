//! The parts of a machine's state that grow with it. Both are of a fixed size, so that a state is `Copy`.

use bevy::prelude::{Deref, DerefMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::RoomId;

pub const MOST_FILLS: usize = 64;
const WORDS: usize = 4;

/// A set of indices into one of a machine's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(from = "Vec<u8>", into = "Vec<u8>")]
pub struct Bits([u64; WORDS]);

/// The room that holds each fill. One whose pour was cut short is in no one room, and nothing may
/// count on it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Deref, DerefMut, Serialize, Deserialize, JsonSchema,
)]
#[serde(from = "Vec<Option<RoomId>>", into = "Vec<Option<RoomId>>")]
#[schemars(with = "Vec<Option<RoomId>>")]
pub struct Lies(#[schemars(skip)] [Option<RoomId>; MOST_FILLS]);

impl Bits {
    pub const MOST: usize = WORDS * 64;

    pub fn has(self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    pub fn set(&mut self, index: usize, is_member: bool) {
        let (word, bit) = (&mut self.0[index / 64], index % 64);
        *word = *word & !(1 << bit) | u64::from(is_member) << bit;
    }

    pub fn holds(self, other: Self) -> bool {
        self.and(other) == other
    }

    pub fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        (0..WORDS).flat_map(move |word| {
            let rests =
                std::iter::successors(Some(self.0[word]), |rest| Some(rest & rest.checked_sub(1)?));
            (rests.take_while(|&rest| rest != 0))
                .map(move |rest| word * 64 + rest.trailing_zeros() as usize)
        })
    }

    /// The indices of the things that pass a test.
    pub fn of<T>(things: &[T], mut is_member: impl FnMut(usize, &T) -> bool) -> Self {
        let mut bits = Self::default();
        for (index, thing) in things.iter().enumerate() {
            bits.set(index, is_member(index, thing));
        }
        bits
    }
}

impl From<Vec<u8>> for Bits {
    fn from(members: Vec<u8>) -> Self {
        let mut bits = Self::default();
        for member in members {
            bits.set(member.into(), true);
        }
        bits
    }
}

impl From<Bits> for Vec<u8> {
    fn from(bits: Bits) -> Self {
        bits.iter().map(|index| index as u8).collect()
    }
}

impl FromIterator<Option<RoomId>> for Lies {
    fn from_iter<I: IntoIterator<Item = Option<RoomId>>>(rooms: I) -> Self {
        let mut rooms = rooms.into_iter().fuse();
        Self(std::array::from_fn(|_| rooms.next().flatten()))
    }
}

impl From<Vec<Option<RoomId>>> for Lies {
    fn from(rooms: Vec<Option<RoomId>>) -> Self {
        rooms.into_iter().collect()
    }
}

impl From<Lies> for Vec<Option<RoomId>> {
    fn from(lies: Lies) -> Self {
        let count = lies
            .iter()
            .rposition(Option::is_some)
            .map_or(0, |last| last + 1);
        lies[..count].to_vec()
    }
}
