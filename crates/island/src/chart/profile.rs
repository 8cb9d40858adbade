//! An island's harbour and seven traits, and the throws that give them.

use std::{fmt, ops::Index, str::FromStr};

use serde::{Serialize, Serializer};
use tumbletide_base::{files::excerpt, seed::Stream};

/// There is no I, which looks like 1.
const DIGITS: &[u8; 21] = b"0123456789ABCDEFGHJKL";
const MOST_TECHNOLOGY: i32 = 18;

/// An island's harbour and traits, written as eight digits such as `A867A69B`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    pub harbour: Harbour,
    values: [u8; Trait::ALL.len()],
}

/// A harbour's class, from the best (`A`) to none at all (`X`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Harbour {
    A,
    B,
    C,
    D,
    E,
    X,
}

/// In the order in which they are thrown and written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    Size,
    Climate,
    Water,
    Population,
    Government,
    Law,
    Technology,
}

/// A number of dice, the modifier that is added to them, and a cap on the result.
#[derive(Clone, Copy)]
pub(super) struct Throw {
    dice: i32,
    dm: i32,
    most: i32,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "`{0}` is not a harbour's letter (A to E, or X) followed by seven digits (0 to 9, A to H, or J to L)"
)]
pub struct NotDigits(String);

pub(super) fn roll(dice: i32, stream: &mut Stream) -> i32 {
    (0..dice).map(|_| 1 + stream.below(6) as i32).sum()
}

impl Profile {
    pub(super) fn throw(harbour: Harbour, stream: &mut Stream) -> Self {
        let values = [0; Trait::ALL.len()];
        Trait::ALL
            .into_iter()
            .fold(Self { harbour, values }, |mut profile, next| {
                let throw = profile.throw_for(next);
                profile.values[next as usize] = throw.result(roll(throw.dice, stream));
                profile
            })
    }

    /// The throw that gives a trait. It depends only on the harbour and the earlier traits.
    pub(super) fn throw_for(self, wanted: Trait) -> Throw {
        let of = |earlier: Trait| i32::from(self[earlier]);
        let (size, climate) = (of(Trait::Size), of(Trait::Climate));
        let (dice, dm) = match wanted {
            Trait::Size | Trait::Population => (2, -2),
            Trait::Climate if size == 0 => (0, 0),
            Trait::Water if size <= 1 => (0, 0),
            Trait::Water if !(2..=9).contains(&climate) => (2, size - 11),
            Trait::Climate | Trait::Water => (2, size - 7),
            Trait::Government => (2, of(Trait::Population) - 7),
            Trait::Law => (2, of(Trait::Government) - 7),
            Trait::Technology => (1, self.technology_dm()),
        };
        let most = match wanted {
            Trait::Technology => MOST_TECHNOLOGY,
            _ => i32::MAX,
        };
        Throw { dice, dm, most }
    }

    fn technology_dm(self) -> i32 {
        let harbour = match self.harbour {
            Harbour::A => 6,
            Harbour::B => 4,
            Harbour::C => 2,
            Harbour::D | Harbour::E => 0,
            Harbour::X => -4,
        };
        let dms = Trait::ALL.map(|from| match (from, self[from]) {
            (Trait::Population, 10) => 4,
            (Trait::Size, 0..=1) | (Trait::Water, 10) | (Trait::Population, 9) => 2,
            (Trait::Size, 2..=4)
            | (Trait::Climate, 0..=3 | 10..=14)
            | (Trait::Water, 9)
            | (Trait::Population, 1..=5)
            | (Trait::Government, 0 | 5) => 1,
            (Trait::Government, 13) => -2,
            _ => 0,
        });
        harbour + dms.iter().sum::<i32>()
    }

    pub fn digit(self, of: Trait) -> char {
        DIGITS[usize::from(self[of])].into()
    }
}

impl Throw {
    /// The lowest and the highest result of this throw.
    pub fn bounds(self) -> [u8; 2] {
        [1, 6].map(|face| self.result(face * self.dice))
    }

    fn result(self, pips: i32) -> u8 {
        (pips + self.dm).clamp(0, self.most) as u8
    }
}

impl Harbour {
    pub const ALL: [Self; 6] = [Self::A, Self::B, Self::C, Self::D, Self::E, Self::X];

    pub(super) fn throw(stream: &mut Stream) -> Self {
        match roll(2, stream) {
            ..=4 => Self::A,
            5..=6 => Self::B,
            7..=8 => Self::C,
            9 => Self::D,
            10..=11 => Self::E,
            _ => Self::X,
        }
    }

    /// The least throw of two dice that gives a fort, if any does.
    pub(super) fn fort_needs(self) -> Option<i32> {
        self.is_good().then_some(8)
    }

    pub(super) fn lighthouse_needs(self) -> Option<i32> {
        (self <= Self::D).then_some(10 - self as i32)
    }

    pub fn is_good(self) -> bool {
        self <= Self::B
    }

    pub fn letter(self) -> char {
        ['A', 'B', 'C', 'D', 'E', 'X'][self as usize]
    }
}

impl Trait {
    pub const ALL: [Self; 7] = [
        Self::Size,
        Self::Climate,
        Self::Water,
        Self::Population,
        Self::Government,
        Self::Law,
        Self::Technology,
    ];
}

impl Index<Trait> for Profile {
    type Output = u8;

    fn index(&self, of: Trait) -> &u8 {
        &self.values[of as usize]
    }
}

impl FromStr for Profile {
    type Err = NotDigits;

    fn from_str(text: &str) -> Result<Self, NotDigits> {
        let digits = text.trim().to_ascii_uppercase();
        let read = || {
            let (&letter, traits) = digits.as_bytes().split_first()?;
            let harbour =
                (Harbour::ALL.into_iter()).find(|known| known.letter() == char::from(letter))?;
            let value = |digit| Some(DIGITS.iter().position(|known| known == digit)? as u8);
            let values: Vec<_> = traits.iter().map(value).collect::<Option<_>>()?;
            let values = values.try_into().ok()?;
            Some(Self { harbour, values })
        };
        read().ok_or_else(|| NotDigits(excerpt(text)))
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.harbour.letter().fmt(formatter)?;
        (Trait::ALL.into_iter()).try_for_each(|of| self.digit(of).fmt(formatter))
    }
}

impl Serialize for Profile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
