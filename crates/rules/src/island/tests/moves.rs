//! The captain's moves and charms, and the critters that need an answer.

use tumbletide_island::{Move, Role, UpgradeKind};

use super::*;

/// The player stands in the dock's room with these upgrades, and a critter of 50 blows is 2 m inland.
fn armed(upgrades: &[&str], species: &str) -> Game {
    let mut game = Game::duel(species);
    let world = game.app.world_mut();
    world
        .resource_mut::<IslandInventory>()
        .upgrades
        .extend(upgrades.iter().map(|it| Name::new(it)));
    *world
        .query_filtered::<&mut Health, With<Critter>>()
        .single_mut(world)
        .unwrap() = Health::full(50.0);
    game.step(default());
    game
}

impl Game {
    fn harm_dealt(&mut self) -> f32 {
        50.0 - self
            .of::<Health, Critter>()
            .iter()
            .map(|it| it.left)
            .fold(50.0, f32::min)
    }

    fn press(&mut self, controls: Controls, seconds: f32) {
        self.step(controls);
        self.run(seconds, default());
    }

    fn cut(&mut self) {
        self.press(
            Controls {
                swing: true,
                ..default()
            },
            0.45,
        );
    }

    /// As a player's fingers would make it.
    fn make(&mut self, wanted: Move) {
        let inland = -self.atlas.dock.1.outward();
        match wanted {
            Move::Spin => {
                self.step(Controls {
                    swing: true,
                    is_swing_held: true,
                    ..default()
                });
                self.run(
                    1.05,
                    Controls {
                        is_swing_held: true,
                        ..default()
                    },
                );
                self.run(0.2, default());
            }
            Move::Dash => {
                self.step(Controls {
                    dodge: true,
                    ..heading(inland)
                });
                self.press(
                    Controls {
                        swing: true,
                        ..heading(inland)
                    },
                    0.3,
                );
            }
            Move::Parry => {
                let is_due = |game: &mut Self| {
                    let hazards = game.of::<Hazard, Hazard>();
                    matches!(game.mind(), Some(Mind::Warning { seconds_left, .. }) if seconds_left < 0.15)
                        || hazards.iter().any(|it| it.seconds_left < 0.15)
                };
                _ = (0..300).any(|_| {
                    self.step(default());
                    is_due(self)
                });
                self.press(
                    Controls {
                        special: Some(wanted),
                        ..default()
                    },
                    0.4,
                );
            }
            tool => self.press(
                Controls {
                    special: Some(tool),
                    ..default()
                },
                if tool == Move::Keg { 1.8 } else { 0.3 },
            ),
        }
    }
}

#[test]
fn each_move_harms_or_foils_a_critter_only_once_it_is_learnt() {
    for &wanted in Move::ALL {
        let [with, without] = [&[wanted.name()][..], &[]].map(|upgrades| {
            let mut game = armed(upgrades, "crab");
            game.make(wanted);
            (game.harm_dealt(), game.is_unhurt())
        });
        match wanted {
            Move::Parry => assert!(with.1 && !without.1),
            _ => assert!(with.0 > without.0, "{wanted}: {with:?} {without:?}"),
        }
    }
}

#[test]
fn each_cache_opens_to_its_own_move_and_to_no_other() {
    for (&opener, &used) in Move::ALL
        .iter()
        .flat_map(|a| Move::ALL.iter().map(move |b| (a, b)))
    {
        let atlas = Game::with_no_critters(1).atlas;
        let (kind, room, at) = (
            FindKind::cache_for(opener),
            atlas.dock.0,
            atlas.on_pier(-2.4),
        );
        let inventory = IslandInventory {
            upgrades: vec![Name::new(used.name())],
            ..default()
        };
        let (mut app, landfall) = (
            crate::headless_app(),
            Landfall {
                finds: vec![Find { kind, room, at }],
                ..default()
            },
        );
        land_with(
            app.world_mut(),
            atlas.clone(),
            landfall,
            Progress::on_landing(&atlas, inventory, 0.0),
        );
        let mut game = Game { app, atlas };
        game.place(game.atlas.on_pier(-0.5));
        game.make(used);
        assert_eq!(
            game.get::<Spent>().finds.contains(&kind),
            used == opener,
            "{used} on {kind}"
        );
    }
}

#[test]
fn a_tool_must_recharge() {
    let mut game = armed(&["harpoon"], "crab");
    (0..2).for_each(|_| game.make(Move::Harpoon));
    let once = game.harm_dealt();
    game.run(3.5, default());
    game.make(Move::Harpoon);
    assert_eq!([once, game.harm_dealt()].map(|it| it as u32), [2, 4]);
}

#[test]
fn a_shield_turns_the_machete_until_a_grapple_takes_it() {
    let mut game = armed(&["grapple"], "shieldback");
    game.run(0.4, default());
    game.cut();
    assert!(game.harm_dealt() == 0.0);
    game.make(Move::Grapple);
    game.run(1.6, default());
    let before = game.harm_dealt();
    game.cut();
    assert!(game.harm_dealt() > before);
}

#[test]
fn a_burrower_is_safe_from_the_machete_until_it_surfaces_or_a_keg_digs_it_out() {
    let mut game = armed(&[], "mole");
    game.cut();
    assert!(game.harm_dealt() == 0.0);
    while !matches!(game.mind(), Some(Mind::Resting { .. })) {
        game.step(default());
    }
    game.run(0.5, default());
    let at = game.of::<Position, Critter>()[0].now;
    game.place(at + game.atlas.dock.1.outward());
    game.cut();
    assert!(game.harm_dealt() > 0.0);

    let mut game = armed(&[], "mole");
    let (at, world) = (game.of::<Position, Critter>()[0].now, game.app.world_mut());
    let keg = (Harm::Move(Move::Keg), 0.0);
    world.spawn(Hazard::new(
        tumbletide_island::layout::Footprint::disc(at, 3.0),
        0.05,
        keg,
        None,
    ));
    game.run(0.2, default());
    assert!(game.harm_dealt() >= 4.0);
}

#[test]
fn a_healer_mends_the_critters_near_it() {
    let mut game = armed(&[], "crab");
    game.cut();
    game.run(1.0, default());
    assert!(game.harm_dealt() > 0.9);
    game.add_critter("shaman", game.atlas.on_pier(-8.0));
    game.place(game.atlas.on_pier(-6.0));
    game.run(1.0, default());
    let healths = game.of::<Health, Critter>();
    assert!(healths.iter().all(|it| it.is_full()), "{healths:?}");
}

#[test]
fn charms_add_to_each_other() {
    let dealt = |charms: &[&str]| {
        let mut game = armed(charms, "toad");
        for _ in 0..3 {
            let at = game.of::<Position, Critter>()[0].now;
            game.place(at + game.atlas.dock.1.outward());
            game.cut();
        }
        game.harm_dealt()
    };
    let [plain, wick, bellows, both] = [
        &[][..],
        &["ember-wick"],
        &["bellows"],
        &["ember-wick", "bellows"],
    ]
    .map(dealt);
    assert!(
        wick > plain && both - plain > (wick - plain) + (bellows - plain) + 1.0,
        "{plain} {wick} {bellows} {both}"
    );
}

#[test]
fn a_critter_that_is_knocked_into_a_pond_is_hurt() {
    let mut game = Game::on(atlas(
        &recipe(&[
            ("critter_factor", 0.0),
            ("wetness", 1.0),
            ("challenge_share", 0.0),
        ]),
        1,
    ));
    let atlas = game.atlas.clone();
    let bridge = (atlas.island.rooms.iter())
        .find_map(|room| Bridge::across(atlas.site(room.hex)?))
        .unwrap();
    game.place(bridge.bank + (bridge.bank - bridge.islet()).normalize() * 1.2);
    game.add_critter("boar", bridge.bank);
    game.cut();
    assert!(game.get::<IslandInventory>().critters_beaten == 1);
}

#[test]
fn escorts_suit_their_rooms_and_rise_with_their_chance() {
    let atlas = atlas(&recipe(&[("base_rooms", 80.0)]), 3);
    let [none, some, many] = [0.0, 0.5, 1.5].map(|chance| Escort::all(&atlas, chance));
    assert!(none.is_empty() && 2 * some.len() < many.len());
    for &role in Role::ALL {
        assert!(
            many.iter()
                .any(|it| atlas.content.species(&it.species).unwrap().role == Some(role))
        );
    }
}

/// With every upgrade at once, each rule can set off others.
#[test]
fn a_captain_with_every_upgrade_wins_and_no_chain_of_charms_runs_away() {
    let atlas = atlas(&recipe(&[("base_rooms", 10.0), ("critter_factor", 3.0)]), 4);
    let all = [
        UpgradeKind::Move,
        UpgradeKind::Charm,
        UpgradeKind::Fitting,
        UpgradeKind::Trait,
    ]
    .into_iter()
    .flat_map(|it| atlas.content.upgrades_of(it));
    let inventory = IslandInventory {
        upgrades: all.map(|it| it.0.clone()).collect(),
        ..default()
    };
    assert!(atlas.content.upgrades_of(UpgradeKind::Charm).count() >= 24);
    let (mut app, landfall) = (
        crate::headless_app(),
        Landfall {
            escorts: Escort::all(&atlas, 2.0),
            ..default()
        },
    );
    land_with(
        app.world_mut(),
        atlas.clone(),
        landfall,
        Progress::on_landing(&atlas, inventory, 0.0),
    );
    assert_eq!(
        crate::play_out(app.insert_resource(Bot::new(Tactics::EXPERT))).outcome,
        Outcome::Won
    );
}
