//! A seed: how it is typed and stored, and how other seeds and streams are derived from it.

use std::{borrow::Cow, fmt, str::FromStr};

use rand::{TryRng, rngs::SysRng};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Noise, Stream};

/// The number from which a whole world is made.
///
/// ```
/// use tumbletide_base::seed::Seed;
///
/// assert_eq!("7".parse(), Ok(Seed::from(7)));
/// assert_ne!("gull".parse::<Seed>(), "tern".parse());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed(u64);

/// A seed was given as text with nothing in it.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a seed is a number or a word, and can't be empty")]
#[non_exhaustive]
pub struct EmptySeed;

impl Seed {
    #[doc(hidden)]
    pub fn from_system() -> Self {
        // Any seed will do, so the clock stands in where the system has no randomness to give.
        let clock = |_| {
            std::time::UNIX_EPOCH
                .elapsed()
                .unwrap_or_default()
                .as_nanos() as u64
        };
        // Nine digits can be read out to a friend.
        Self(SysRng.try_next_u64().unwrap_or_else(clock) % 1_000_000_000)
    }

    /// Keeps the last twelve digits: few enough to type, and enough to tell apart the islands of
    /// the largest sea chart.
    #[doc(hidden)]
    pub fn shortened(self) -> Self {
        Self(self.0 % 1_000_000_000_000)
    }

    /// The seed `steps` places further on. The last seed is followed by 0.
    #[doc(hidden)]
    pub fn after(self, steps: u64) -> Self {
        Self(self.0.wrapping_add(steps))
    }

    /// A seed derived from both, whose draws are unrelated to those of either.
    #[doc(hidden)]
    pub fn mixed(self, other: Self) -> Self {
        Self(scramble(self.branch("mixed") ^ other.0))
    }

    /// A seed derived from this one and `name`. Different names give unrelated seeds.
    #[doc(hidden)]
    pub fn named(self, name: &str) -> Self {
        Self(self.branch(name))
    }

    /// A stream derived from this seed and `name`. Different names give unrelated streams.
    #[doc(hidden)]
    pub fn stream(self, name: &str) -> Stream {
        Stream::new(self.branch(name))
    }

    #[doc(hidden)]
    pub fn noise(self, name: &str) -> Noise {
        Noise::new(self.branch(name))
    }

    fn branch(self, name: &str) -> u64 {
        scramble(scramble(self.0) ^ hash_text(name))
    }
}

/// FNV-1a. The standard library's hashers may change between releases.
fn hash_text(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

/// The finishing step of `SplitMix64`, which sends neighbouring numbers far apart.
pub(super) fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

impl FromStr for Seed {
    type Err = EmptySeed;

    fn from_str(text: &str) -> Result<Self, EmptySeed> {
        match text.trim() {
            "" => Err(EmptySeed),
            word => Ok(Self(word.parse().unwrap_or_else(|_| hash_text(word)))),
        }
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

// A string, since JSON numbers lose 64-bit values.
impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl JsonSchema for Seed {
    fn schema_name() -> Cow<'static, str> {
        "Seed".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "pattern": "\\S", "description": "A 64-bit number or any word."})
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_hashed_with_fnv_1a() {
        assert_eq!(" a ".parse(), Ok(Seed(0xaf63_dc4c_8601_ec8c)));
    }

    #[test]
    fn the_largest_seed_survives_json_and_is_followed_by_zero() {
        let json = serde_json::to_string(&Seed(u64::MAX)).unwrap();
        assert_eq!(
            serde_json::from_str::<Seed>(&json).unwrap().after(1),
            Seed(0)
        );
    }

    #[test]
    fn streams_differ_by_seed_and_by_name() {
        let draw = |seed, name| Seed(seed).stream(name).below(1 << 30);
        assert_eq!(draw(0, "size"), draw(0, "size"));
        assert_ne!(draw(0, "size"), draw(1, "size"));
        assert_ne!(draw(0, "size"), draw(0, "doors"));
    }
}
