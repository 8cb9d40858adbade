use super::*;
use crate::{
    files::TextFile,
    island::{Content, Zone},
};

fn inputs(text: &str) -> Result<Inputs, String> {
    let file = TextFile::decode("my.toml", text.into()).unwrap();
    let config = Config::parse(&file).map_err(|faults| faults.to_string())?;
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
fn the_manual_gives_every_setting_its_true_range() {
    let manual = include_str!("../../../docs/settings.md");
    for setting in SETTINGS {
        let row = format!(
            "| `{}` | {} to {} |",
            setting.name,
            setting.range.start(),
            setting.range.end()
        );
        assert!(manual.contains(&row), "docs/settings.md lacks {row}");
    }
}
