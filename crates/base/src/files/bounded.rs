//! Values with bounds. They are checked while a file is parsed, so that the fault has its line.

use std::{borrow::Cow, ops::Deref};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A number from `LOW` to `HIGH`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Number<const LOW: i32, const HIGH: i32>(pub f32);

impl<'de, const LOW: i32, const HIGH: i32> Deserialize<'de> for Number<LOW, HIGH> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f32::deserialize(deserializer)?;
        if (LOW as f32..=HIGH as f32).contains(&number) {
            Ok(Self(number))
        } else {
            Err(de::Error::custom(format!(
                "{number} is not from {LOW} to {HIGH}"
            )))
        }
    }
}

/// A list of `COUNT` items. TOML's reader would let a plain array drop the rest unread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exactly<T, const COUNT: usize>(pub [T; COUNT]);

impl<T, const COUNT: usize> Deref for Exactly<T, COUNT> {
    type Target = [T; COUNT];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<'de, T: Deserialize<'de>, const COUNT: usize> Deserialize<'de> for Exactly<T, COUNT> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let items = Vec::deserialize(deserializer)?;
        let found = items.len();
        let wrong =
            |_| de::Error::custom(format!("this list needs {COUNT} items, and has {found}"));
        items.try_into().map(Self).map_err(wrong)
    }
}

impl<T: Serialize, const COUNT: usize> Serialize for Exactly<T, COUNT> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.0)
    }
}

impl<const LOW: i32, const HIGH: i32> JsonSchema for Number<LOW, HIGH> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("{LOW} to {HIGH}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "number", "minimum": LOW, "maximum": HIGH})
    }
}

impl<T: JsonSchema, const COUNT: usize> JsonSchema for Exactly<T, COUNT> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("{COUNT} of {}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let items = generator.subschema_for::<T>();
        json_schema!({"type": "array", "items": items, "minItems": COUNT, "maxItems": COUNT})
    }
}
