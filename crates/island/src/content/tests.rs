use std::collections::HashSet;

use tumbletide_assets::Assets;
use tumbletide_base::files::TextFile;

use super::*;
use crate::hexes::Sides;

const CLEARING: &str = "open = ['n', 's']
[spawns]
tablet = [0, 0]
key = [0, 5]
";

fn check(text: &str) -> Result<&'static str, String> {
    let file = TextFile::decode("room.toml", text.into()).unwrap();
    Content::built_in()
        .check_file(
            &file,
            &file.parse_toml().map_err(|faults| faults.to_string())?,
        )
        .map_err(|faults| faults.to_string())
}

#[test]
fn the_built_in_assets_load() {
    if let Err(faults) = Content::load(&Assets::built_in()) {
        panic!("{faults}");
    }
}

#[test]
fn every_pattern_has_three_prefabs() {
    let content = Content::built_in();
    for pattern in Sides::patterns() {
        let fitting = (content.prefabs.values()).filter(|it| it.zones.is_empty());
        let fitting = fitting.filter(|it| it.rotations(pattern).next().is_some());
        let names: Vec<_> = fitting.map(|it| &it.name).collect();
        assert!(names.len() >= 3, "{pattern} has only {names:?}");
    }
}

#[test]
fn every_zone_has_prefabs_of_its_own_two_landmarks_and_an_arena() {
    let content = Content::built_in();
    for &zone in Zone::ALL {
        let zone = zone.into();
        let own = content.prefabs_of(&zone).filter(|it| !it.zones.is_empty());
        let (arenas, others): (Vec<_>, Vec<_>) =
            content.landmarks_of(&zone).partition(|it| it.1.is_arena);
        assert!(
            own.count() >= 10 && others.len() >= 2 && !arenas.is_empty(),
            "{zone}"
        );
    }
}

#[test]
fn every_zone_has_two_special_rooms_three_critters_and_six_plants() {
    let content = Content::built_in();
    for &zone in Zone::ALL {
        let habitat = content.habitat(zone);
        let plants: HashSet<_> = habitat
            .tall_plants
            .iter()
            .chain(&habitat.low_plants)
            .collect();
        let critters: HashSet<_> = habitat
            .critters
            .iter()
            .map(|resident| resident.kind.get_ref())
            .collect();
        assert!(
            content.specials(zone.into()).count() >= 2 && critters.len() >= 3 && plants.len() >= 6,
            "{zone}"
        );
    }
}

#[test]
fn a_spawn_point_in_a_pond_is_refused_with_its_line() {
    assert_eq!(check(CLEARING), Ok("prefab"));
    let flooded = format!("obstacles = [{{ kind = 'pond', at = [0, 4], radius = 2 }}]\n{CLEARING}");
    assert!(
        check(&flooded)
            .unwrap_err()
            .starts_with("room.toml:5: the spawn point at [0, 5] can't be reached")
    );
}

#[test]
fn mistakes_in_a_prefab_are_named() {
    for (obstacle, cause) in [
        (
            "kind = 'pnod', at = [4, 0], radius = 1",
            "the nearest is `pond`",
        ),
        (
            "kind = 'rock', at = [4, 0], raduis = 1",
            "the nearest is `radius`",
        ),
        (
            "kind = 'rock', at = [4, 0, 5], radius = 1",
            "needs 2 items, and has 3",
        ),
        (
            "kind = 'rock', at = [4, inf], radius = 1",
            "inf is not from -12 to 12",
        ),
        (
            "kind = 'rock', at = [1, -8], radius = 1",
            "narrows the opening on side `n`",
        ),
        (
            "kind = 'rock', at = [11, 0], radius = 4",
            "reaches into the next room",
        ),
        ("kind = 'rock', at = [4, 0], radius = 0", "at least 0.3 m"),
    ] {
        let message = check(&format!("obstacles = [{{ {obstacle} }}]\n{CLEARING}")).unwrap_err();
        assert!(
            message.starts_with("room.toml:1: ") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn a_set_piece_must_fit_every_pattern() {
    let text = "obstacles = [{ kind = 'rock', at = [0, 8], radius = 1 }]
special = { title = 'Cairn', zone = 'swamp', frequency = 1, reward = 'hoard' }
spawns = { tablet = [0, 0], key = [2, 0], loot = [[-2, 0]] }";
    assert!(
        check(text)
            .unwrap_err()
            .contains("narrows the opening on side `s`")
    );
    assert_eq!(check(&text.replace("[0, 8]", "[0, 4]")), Ok("special room"));
}

#[test]
fn the_tables_have_words_for_all_that_the_game_can_ask() {
    let content = Content::built_in();
    let hex = hexx::Hex::ZERO;
    for &zone in Zone::ALL {
        let crew = CrewKind::ALL
            .iter()
            .map(|&kind| Topic::Castaway(0, kind, "Kit Marlin"));
        let loot = LootKind::ALL.iter().map(|&kind| Topic::Loot(0, kind));
        let landmarks = content
            .specials(zone.into())
            .map(|(name, _)| Topic::Landmark(hex, name));
        let critters = content
            .habitat(zone)
            .critters
            .iter()
            .map(|resident| Some(resident.kind.get_ref()));
        let encounters = critters
            .chain([None])
            .map(|critter| Topic::Encounter(hex, critter));
        for topic in [
            Topic::Name,
            Topic::Tablet(hex),
            Topic::CrewName(0, 0),
            Topic::Joke,
            Topic::Pantomime(hex, "nothing"),
        ]
        .into_iter()
        .chain(crew)
        .chain(loot)
        .chain(landmarks)
        .chain(encounters)
        {
            let roll = |seed: u64| content.lore.roll(topic, zone, seed.into()).unwrap();
            let mut lines: std::collections::HashSet<_> = (0..300).map(roll).collect();
            assert_eq!(lines.remove(""), matches!(topic, Topic::Encounter(..)));
            assert!(lines.len() >= 2, "{lines:?}");
            for line in lines {
                assert!(
                    line.len() < 120 && !line.contains("  ") && !line.contains(['[', '^', '|']),
                    "{line}"
                );
            }
        }
    }
}

#[test]
fn no_two_of_a_crew_share_a_name() {
    use crate::{Atlas, Generator, Occupant, Recipe};

    let recipe = Recipe::new(Zone::Jungle, Difficulty::Easy)
        .with_rooms(3000)
        .unwrap();
    let atlas = Atlas::new(Generator::new().generate(&recipe, 1.into())).unwrap();
    let spawns = atlas.island.spawns.iter().enumerate();
    let crew: Vec<_> = spawns
        .filter(|(_, spawn)| matches!(spawn.occupant, Occupant::Crew(_)))
        .collect();
    let names: std::collections::HashSet<_> = crew
        .iter()
        .map(|&(spawn, _)| atlas.crew_name(spawn, []))
        .collect();
    assert!(crew.len() > 300 && names.len() == crew.len());
    let (first, from_earlier_island) = (crew[0].0, atlas.crew_name(crew[0].0, []));
    assert_ne!(
        atlas.crew_name(first, [&*from_earlier_island]),
        from_earlier_island
    );
}

/// For each of 200 islands, how many rooms have a prefab that fits any exits and has these keys.
fn uses_of_a_prefab_with(keys: &str) -> Vec<usize> {
    let mut assets = tumbletide_assets::Assets::built_in();
    let text = format!("{keys}\nany_exits = true\n[spawns]\ntablet = [0, 2]\nkey = [0, -2]");
    assets.add("prefabs/mine.toml", &text).unwrap();
    let content = super::Content::load(&assets).unwrap().into();
    let recipe = crate::Recipe::from_config(crate::Config::default(), content).unwrap();
    let mut generator = crate::Generator::new();
    let uses = |seed: u64| {
        let island = generator.generate(&recipe, seed.into());
        island
            .rooms
            .iter()
            .filter(|room| room.prefab.as_str() == "mine")
            .count()
    };
    (0..200).map(uses).collect()
}

#[test]
fn a_prefab_is_dealt_by_its_weight_and_never_past_its_most() {
    let [never, rare, usual, common] = ["weight = 0", "weight = 0.25", "", "weight = 3"]
        .map(|keys| uses_of_a_prefab_with(keys).iter().sum::<usize>() as f32);
    assert!(never < 1.0 && usual > 50.0, "{never} {usual}");
    assert!(
        (0.15..0.4).contains(&(rare / usual)) && (2.2..3.6).contains(&(common / usual)),
        "{rare} {usual} {common}"
    );
    let capped = uses_of_a_prefab_with("weight = 100\nmost = 2");
    assert_eq!(capped.iter().max(), Some(&2));
}
