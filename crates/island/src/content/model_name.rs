//! The name of a plant, a prop, an obstacle or a body. A file in `models` can add any.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    fmt,
    sync::{Mutex, OnceLock, PoisonError},
};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use tumbletide_base::files::{Name, excerpt};

const MOST_BYTES: usize = 64;
const MOST_NAMES: usize = 1 << u16::BITS;

/// Every name that has been met, by its number. Reading one takes no lock.
static TEXTS: [OnceLock<&str>; MOST_NAMES] = [const { OnceLock::new() }; MOST_NAMES];
static NUMBERS: Mutex<BTreeMap<&str, u16>> = Mutex::new(BTreeMap::new());

/// A model's name, interned into two bytes because a large island has millions of plants.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ModelName(u16);

#[derive(Debug, thiserror::Error)]
pub enum ModelNameError {
    #[error("`{0}` can't name a model; use up to {MOST_BYTES} letters, digits and hyphens")]
    Misshapen(String),
    #[error("there are more than the limit of {MOST_NAMES} names of models")]
    TooMany,
}

impl ModelName {
    /// `text` may be in any letter case.
    pub fn new(text: &str) -> Result<Self, ModelNameError> {
        let name = Name::new(text);
        if !name.is_plain() || name.as_str().len() > MOST_BYTES {
            return Err(ModelNameError::Misshapen(excerpt(text)));
        }
        let mut numbers = NUMBERS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&number) = numbers.get(name.as_str()) {
            return Ok(Self(number));
        }
        let number = u16::try_from(numbers.len()).map_err(|_| ModelNameError::TooMany)?;
        let text = TEXTS[usize::from(number)].get_or_init(|| name.to_string().leak());
        numbers.insert(text, number);
        Ok(Self(number))
    }

    pub fn name(self) -> &'static str {
        TEXTS[usize::from(self.0)].get().expect("`new` has set it")
    }

    /// The one obstacle that is water, and not a solid.
    pub fn is_pond(self) -> bool {
        self.name() == "pond"
    }
}

impl fmt::Display for ModelName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl fmt::Debug for ModelName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self.name(), formatter)
    }
}

impl Serialize for ModelName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for ModelName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

impl JsonSchema for ModelName {
    fn schema_name() -> Cow<'static, str> {
        "ModelName".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "description": "A built-in model, or a file in `models`."})
    }
}
