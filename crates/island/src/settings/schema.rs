//! The JSON Schema of a config, and of a record's inputs, from the table of settings.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use super::{Config, Inputs, ROOM_COUNTS, SETTINGS, rerolls};
use crate::{Difficulty, Sketch, Zone};

impl JsonSchema for Config {
    fn schema_name() -> Cow<'static, str> {
        "Config".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut keys = keys(generator);
        let zone = json!({"type": "string", "description": "The name of a file in `zones`.", "examples": Zone::ALL});
        keys.insert("zone".to_owned(), zone);
        keys.insert("seed".to_owned(), seed("The island's seed."));
        json_schema!({"type": "object", "properties": keys, "additionalProperties": false})
    }
}

impl JsonSchema for Inputs {
    fn schema_name() -> Cow<'static, str> {
        "IslandInputs".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "object", "properties": keys(generator), "additionalProperties": false})
    }
}

fn keys(generator: &mut SchemaGenerator) -> Map<String, Value> {
    let named = [
        ("zone", generator.subschema_for::<Zone>().into()),
        ("difficulty", generator.subschema_for::<Difficulty>().into()),
        (
            Config::OWN_ZONE_KEY,
            json!({"type": "string", "description": "A zone that a file of assets adds."}),
        ),
        (
            Config::SKETCH_KEY,
            generator.subschema_for::<Sketch>().into(),
        ),
        (
            "rooms",
            json!({"type": "integer", "minimum": ROOM_COUNTS.start(), "maximum": ROOM_COUNTS.end()}),
        ),
    ];
    let settings = SETTINGS.iter().map(|setting| {
        let schema = json!({
            "type": if setting.is_whole { "integer" } else { "number" },
            "minimum": setting.range.start(),
            "maximum": setting.range.end(),
            "description": setting.meaning,
        });
        (setting.name, schema)
    });
    let rerolls =
        rerolls::KEYS.map(|(stage, key)| (key, seed(&format!("Rolls the stage `{stage}` again."))));
    let all = named.into_iter().chain(settings).chain(rerolls);
    all.map(|(key, schema)| (key.to_owned(), schema)).collect()
}

fn seed(description: &str) -> Value {
    json!({"type": ["string", "integer"], "description": description})
}
