mod saves;
mod skills;
mod stakes;

use std::collections::BTreeMap;

use bevy::prelude::*;
use tumbletide_assets::Assets;
use tumbletide_base::files::TextFile;
use tumbletide_dungeon::plan::PrizeKind;
use tumbletide_island::{Content, CrewKind, Difficulty, Friend, Zone, chart::Harbour};

use super::{headless::play_leg, *};
use crate::{
    Outcome, Visit,
    dungeon::DungeonInventory,
    headless_app,
    island::{
        Controls, FindKind, Hand, IslandInventory, Landfall, Player, Position, Progress, Tactics,
    },
};

fn voyage(seed: u64) -> Voyage {
    Voyage::begin(seed.into(), Outset::default(), Content::built_in()).unwrap()
}

fn underworld() -> Underworld {
    Underworld::load(&Assets::built_in()).unwrap()
}

fn text_of(voyage: &Voyage) -> String {
    let mut bytes = Vec::new();
    voyage.write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn reopened(text: &str) -> Result<Voyage, String> {
    let file = TextFile::decode("voyage.json", text.into()).unwrap();
    Voyage::read(&file, &Content::built_in()).map_err(|faults| faults.to_string())
}

fn set_out(voyage: &Voyage) -> App {
    let mut app = headless_app();
    voyage
        .set_out(app.world_mut(), &underworld(), |expedition, world| {
            expedition.begin(world);
        })
        .unwrap();
    app
}

/// Crosses the chart without playing its islands. Each gives `tablets`, and `choose` picks among
/// what can be paid for.
fn sail_home(
    seed: u64,
    tablets: u32,
    mut choose: impl FnMut(&Voyage, &[Passage]) -> Passage,
) -> Voyage {
    let mut voyage = voyage(seed);
    while voyage.goal().is_some() {
        (voyage.leg, voyage.log.tablets) = (Leg::AtSea, voyage.log.tablets + tablets);
        let mut passages = voyage.passages();
        passages.retain(|passage| passage.tablets <= voyage.log.tablets);
        let to = choose(&voyage, &passages).to;
        assert!(voyage.obey(Order::Sail(to)));
    }
    voyage
}

fn directly(voyage: &Voyage, _: &[Passage]) -> Passage {
    voyage.most_direct().unwrap()
}

#[test]
fn no_choice_of_islands_strands_a_voyage_or_slips_past_a_guardian() {
    for seed in 0..25 {
        let mut stream = tumbletide_base::seed::Seed::from(seed).stream("whims");
        let voyage = sail_home(seed, u32::from(seed % 5 != 0), |_, passages| {
            *stream.pick(passages).unwrap()
        });
        let (track, mut allowed) = (&voyage.log.track, Zone::Jungle);
        for hex in track {
            assert!(hex.zone() <= allowed);
            allowed = if voyage.guardians.contains(hex) {
                hex.zone().onward()
            } else {
                allowed
            };
        }
        assert!(voyage.guardians.len() == 5 && track.contains(&voyage.dungeon_island().unwrap()));
    }
}

#[test]
fn the_direct_way_takes_about_15_islands_and_its_short_cuts_are_by_hard_ones() {
    let voyages: Vec<_> = (0..100).map(|seed| sail_home(seed, 2, directly)).collect();
    let mean = voyages
        .iter()
        .map(|voyage| voyage.log.track.len())
        .sum::<usize>() as f32
        / 100.0;
    let legs = voyages.iter().flat_map(|voyage| {
        let is_hard = |hex| voyage.chart.isle(hex).unwrap().difficulty() == Difficulty::Hard;
        (voyage.log.track.windows(2)).map(move |leg| {
            (
                leg[0].distance(leg[1]) > 2 && voyage.chart.has_lane(leg[0], leg[1]),
                is_hard(leg[0]) || is_hard(leg[1]),
            )
        })
    });
    let [short_cuts, others] = [true, false].map(|wanted| {
        let own: Vec<_> = legs
            .clone()
            .filter(|&(is_short_cut, _)| is_short_cut == wanted)
            .collect();
        own.iter().filter(|&&(_, is_hard)| is_hard).count() as f32 / own.len() as f32
    });
    assert!(
        (13.5..16.5).contains(&mean) && short_cuts > 1.5 * others,
        "{mean} {short_cuts} {others}"
    );
}

#[test]
fn a_tablet_buys_two_hexes_of_open_water_or_a_whole_lane() {
    let mut fares = BTreeMap::new();
    for seed in 0..10 {
        sail_home(seed, 4, |voyage, passages| {
            for passage in passages
                .iter()
                .filter(|passage| passage.way != Way::Current)
            {
                let key = (
                    passage.way == Way::Lane,
                    voyage.here().hex.distance(passage.to),
                );
                assert_eq!(
                    *fares.entry(key).or_insert(passage.tablets),
                    passage.tablets
                );
            }
            directly(voyage, passages)
        });
    }
    assert_eq!(
        [1, 2, 3, 4, 5].map(|hexes| fares[&(false, hexes)]),
        [1, 1, 2, 2, 3]
    );
    assert_eq!([1, 2, 3, 4].map(|hexes| fares[&(true, hexes)]), [1; 4]);
}

fn at_harbour(harbour: Harbour) -> Voyage {
    let mut voyage = voyage(0);
    let isle = voyage
        .chart
        .islands
        .iter()
        .find(|isle| isle.digits.harbour == harbour);
    (voyage.log.track, voyage.leg) = (vec![isle.unwrap().hex], Leg::AtSea);
    voyage
}

fn ware(voyage: &Voyage, order: Order) -> Option<Ware> {
    voyage.wares().into_iter().find(|it| it.order == order)
}

#[test]
fn a_harbour_prices_one_more_hand_by_the_spec_and_a_good_one_halves_it() {
    let [good, fair, bare] = [Harbour::A, Harbour::C, Harbour::E]
        .map(|harbour| ware(&at_harbour(harbour), Order::AddBerth));
    let fair = fair.unwrap();
    // A fourth aboard needs 24 days of food, and so a third tin. The two floats can just carry the
    // 80 stone.
    assert_eq!(fair.parts.unwrap().in_words(), "1 hammock, 1 biscuit tin");
    assert_eq!(
        (good.unwrap().price, fair.price, bare),
        (Price::Coins(25), Price::Coins(50), None)
    );

    let mut voyage = at_harbour(Harbour::A);
    (voyage.log.coins, voyage.log.tablets) = (10, 2);
    let orders = [
        Order::AddBerth,
        Order::BuyHat,
        Order::SellTablet,
        Order::SellTablet,
        Order::AddBerth,
    ];
    assert_eq!(
        orders.map(|order| voyage.obey(order)),
        [false, false, true, false, true]
    );
    assert_eq!(
        (voyage.log.coins, voyage.log.tablets, voyage.log.berths),
        (5, 1, 3)
    );
    (voyage.log.coins, voyage.log.friends) = (25, [Friend::Frog].into());
    assert!(voyage.obey(Order::BuyHat) && voyage.log.frog_has_hat);
}

/// Fevered, with three hands, on the island over the dungeon.
fn over_the_dungeon() -> Voyage {
    let mut voyage = voyage(3);
    let hand = Hand {
        name: "Kit".to_owned(),
        role: CrewKind::Cook,
        knack: None,
        look: 1,
    };
    (voyage.log.crew, voyage.log.berths) = (vec![hand; 3], 3);
    voyage.log.track.extend(&voyage.guardians[..2]);
    voyage.land_on(voyage.dungeon_island().unwrap());
    assert_eq!(voyage.log.fever, Fever::Raging);
    voyage
}

fn crew_after_next_crossing(mut voyage: Voyage) -> usize {
    voyage.leg = Leg::AtSea;
    assert!(voyage.obey(Order::Sail(voyage.most_direct().unwrap().to)));
    voyage.log.crew.len()
}

#[test]
fn the_hatch_leads_down_and_the_cure_saves_a_hand_at_each_crossing() {
    let mut voyage = over_the_dungeon();
    assert_eq!(crew_after_next_crossing(voyage.clone()), 2);
    let pilot = Pilot::new(Tactics::EXPERT);
    play_leg(&mut voyage, &pilot, &underworld(), |_| {});
    assert!(matches!(voyage.leg, Leg::Below(..)));

    // What is carried down there is saved too. With both prizes, the door lets the player out.
    let mut app = set_out(&voyage);
    (0..30).for_each(|_| app.update());
    app.world_mut()
        .resource_mut::<DungeonInventory>()
        .prizes
        .extend([PrizeKind::Root, PrizeKind::Powders]);
    voyage.take_stock(app.world_mut());
    let mut voyage = reopened(&text_of(&voyage)).unwrap();
    let mut app = set_out(&voyage);
    (0..10).for_each(|_| app.update());
    voyage.take_stock(app.world_mut());
    assert!(matches!(voyage.leg, Leg::Ashore(_)) && voyage.log.fever == Fever::Cured);
    assert!(
        Progress::of(set_out(&voyage).world_mut())
            .finds
            .contains(&FindKind::Hatch)
    );
    assert_eq!(crew_after_next_crossing(voyage), 3);
}

#[test]
fn some_islands_have_a_generated_dungeon_whose_prize_pays_and_cures_nothing() {
    let mut voyage = voyage(3);
    let hexes: Vec<_> = voyage.chart.islands.iter().map(|isle| isle.hex).collect();
    let has_hatch = |&hex: &_| {
        let mut there = voyage.clone();
        there.log.track.push(hex);
        there.has_hatch() && !there.is_over_cure() && hex != voyage.here().hex
    };
    let hatched: Vec<_> = hexes.iter().copied().filter(has_hatch).collect();
    assert!((hexes.len() / 8..hexes.len() / 2).contains(&hatched.len()));
    voyage.land_on(hatched[0]);
    let (fever, mut app) = (voyage.log.fever, set_out(&voyage));
    app.insert_resource(crate::island::GoingDown);
    voyage.take_stock(app.world_mut());

    let mut voyage = reopened(&text_of(&voyage)).unwrap();
    let mut app = set_out(&voyage);
    let quest = app
        .world()
        .resource::<crate::dungeon::CurrentDungeon>()
        .design
        .layout
        .quest;
    app.world_mut()
        .resource_mut::<DungeonInventory>()
        .prizes
        .insert(quest.expect("it is generated"));
    (0..10).for_each(|_| app.update());
    voyage.take_stock(app.world_mut());
    let progress = Progress::of(set_out(&voyage).world_mut());
    assert!(
        progress.inventory.coins >= 40
            && progress.finds.contains(&FindKind::Hatch)
            && voyage.log.fever == fever
    );
}

#[test]
fn the_bot_closes_in_on_critters_that_take_turns_to_strike_along_a_line() {
    let mut voyage = voyage(9);
    voyage.land_on("1904".parse().unwrap());
    assert_eq!(
        play_leg(
            &mut voyage,
            &Pilot::new(Tactics::EXPERT),
            &underworld(),
            |_| {}
        ),
        None
    );
}

#[test]
fn after_a_fall_the_island_is_as_it_was_found() {
    let mut voyage = voyage(1);
    let mut app = set_out(&voyage);
    let found = Progress::of(app.world_mut());
    app.world_mut().resource_mut::<IslandInventory>().coins = 9;
    app.world_mut().resource_mut::<Visit>().outcome = Some(Outcome::Died);
    voyage.take_stock(app.world_mut());
    assert_eq!(
        (Progress::of(set_out(&voyage).world_mut()), voyage.log.falls),
        (found, 1)
    );
}

#[test]
fn a_treasure_and_a_friend_that_are_found_come_to_the_next_island() {
    let mut voyage = voyage(1);
    let hoards: Vec<_> = (voyage
        .chart
        .islands
        .iter()
        .filter(|isle| isle.treasure.is_some() && !voyage.guardians.contains(&isle.hex)))
    .map(|isle| isle.hex)
    .collect();
    voyage.log.track.clear();
    voyage.land_on(hoards[0]);
    let mut app = set_out(&voyage);
    let before = Progress::of(app.world_mut());
    for find in app.world().resource::<Landfall>().finds.clone() {
        let world = app.world_mut();
        *world
            .query_filtered::<&mut Position, With<Player>>()
            .single_mut(world)
            .unwrap() = Position::at(find.at);
        app.insert_resource(Controls::default()).update();
    }
    app.world_mut().resource_mut::<Visit>().outcome = Some(Outcome::Won);
    voyage.take_stock(app.world_mut());
    assert_eq!(
        Some(&voyage.log.treasures[0].0),
        voyage.here().treasure.as_ref()
    );

    voyage.log.track.clear();
    voyage.land_on(hoards[0]);
    let after = Progress::of(set_out(&voyage).world_mut());
    let powers = |of: &Progress| {
        (
            of.most_hearts,
            of.inventory.whetstones,
            of.inventory.has_boots,
            of.inventory.has_spyglass,
        )
    };
    assert!(powers(&after) > powers(&before) && after.inventory.friends.contains(&Friend::Moths));
}

#[test]
fn assets_that_make_no_dungeon_are_reported_and_no_other_dungeon_stands_in() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("mechanisms")).unwrap();
    for (name, file) in Assets::built_in().folder("mechanisms") {
        let text = file
            .text
            .replace("purpose = \"vault\"", "purpose = \"vault\"\nweight = 0");
        std::fs::write(folder.path().join(format!("mechanisms/{name}.toml")), text).unwrap();
    }
    let underworld = Underworld::load(&Assets::overridden_from(folder.path()).unwrap()).unwrap();
    let error = underworld.generated(0.into(), default()).err().unwrap();
    assert!(error.to_string().contains("`vault`"), "{error}");
}
