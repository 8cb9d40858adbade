use tumbletide_base::files::TextFile;

use super::*;
use crate::{Content, Zone};

fn inputs(text: &str) -> Result<Inputs, String> {
    let file = TextFile::decode("my.toml", text.into()).unwrap();
    let config = Config::parse(&file, &Content::built_in()).map_err(|faults| faults.to_string())?;
    Inputs::resolve(&config, &Content::built_in()).map_err(|error| error.to_string())
}

#[test]
fn a_config_overrides_the_zone_and_the_difficulty() {
    let inputs =
        inputs("zone = 'SWAMP'\ndifficulty = 'hard'\nTablets = 5.0\nroom-factor = 2").unwrap();
    assert_eq!((inputs.zone, inputs.settings.tablets), (Zone::Swamp, 5));
    assert_eq!(inputs.final_rooms(inputs.base_rooms(0.0)), 80);
}

#[test]
fn every_fault_of_a_config_is_reported_with_its_line() {
    let text = "wall_ware = 0.5\n\ntablets = 2.5\ndamage = 'none'\nzone = 'dessert'\nruggedness = nan\nrooms = 3";
    let expected = "my.toml:1: unknown setting `wall_ware`; the nearest is `wall_wear`
my.toml:3: `tablets` must be a whole number, not 2.5
my.toml:4: `damage` must be a number, not \"none\"
my.toml:5: unknown zone `dessert`; the nearest is `desert`
my.toml:6: `ruggedness` is NaN, but must be from 0 to 4
my.toml:7: `rooms` is 3, but must be from 7 to 200000";
    assert_eq!(inputs(text).unwrap_err(), expected);
}

#[test]
fn a_record_is_not_taken_for_a_broken_config() {
    assert!(inputs(r#"{"seed": "7"}"#).unwrap_err().contains("is JSON"));
}

#[test]
fn a_decimal_comma_and_curly_quotes_are_named() {
    assert!(
        inputs("wall_wear = 0,5")
            .unwrap_err()
            .contains("write `0.5`")
    );
    assert!(
        inputs("zone = “swamp”")
            .unwrap_err()
            .contains("curly quotes")
    );
}

#[test]
fn more_tablets_than_rooms_can_hold_are_refused() {
    assert!(inputs("rooms = 7\ntablets = 6").is_ok());
    assert!(
        inputs("rooms = 7\ntablets = 7")
            .unwrap_err()
            .starts_with("7 tablets need 8 rooms")
    );
}

#[test]
fn a_config_reads_back_from_its_preset_and_from_its_flags() {
    let text = "seed = \"18446744073709551615\"\nzone = \"swamp\"\nrooms = 30\nruggedness = 2.0\nwall_wear = 0.123456789\nkey_distance = 2\ndoors_seed = \"9\"\n";
    let config = Config::parse(
        &TextFile::decode("my.toml", text.into()).unwrap(),
        &Content::built_in(),
    )
    .unwrap();
    assert_eq!(config.to_string(), text);
    let flags: Vec<_> = config.flags().collect();
    assert_eq!(flags[2..4], ["--rooms 30", "--set ruggedness=2.0"]);
    assert_eq!(
        "seed=18446744073709551615".parse::<Config>().unwrap().seed,
        config.seed
    );
}

/// Run it with `UPDATE_MANUAL=1` to write the table into the manual.
#[test]
fn the_manuals_table_is_the_one_that_the_definitions_give() {
    let defaults = inputs("").unwrap().settings;
    let row = |setting: &Setting| {
        let Setting {
            name,
            unit,
            meaning,
            range,
            ..
        } = setting;
        let stage = setting.stage.map_or("play", |stage| stage.name());
        let default = (setting.get)(&defaults);
        format!(
            "| {stage} | `{name}` | {} to {} | {default} | {unit} | {meaning} |\n",
            range.start(),
            range.end()
        )
    };
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/settings.md");
    let manual = std::fs::read_to_string(path).unwrap().replace('\r', "");
    let start = manual.find("--- |\n").unwrap() + "--- |\n".len();
    let written = start..start + manual[start - 1..].find("\n\n").unwrap();
    let table: String = SETTINGS.iter().map(row).collect();
    if std::env::var_os("UPDATE_MANUAL").is_some() {
        std::fs::write(
            path,
            [&manual[..start], &table, &manual[written.end..]].concat(),
        )
        .unwrap();
    } else {
        assert_eq!(manual[written], table);
    }
}

#[test]
fn a_zone_that_is_not_built_in_is_read_from_either_key_and_written_as_zone() {
    for stored in [
        r#"{"zone": "desert", "own_zone": "volcano"}"#,
        r#"{"zone": "Volcano"}"#,
    ] {
        let config: Config = serde_json::from_str(stored).unwrap();
        assert_eq!(config.flags().collect::<Vec<_>>(), ["--zone volcano"]);
    }
    assert!("zone=a;b".parse::<Config>().is_err());
}
