//! Ledges, shortcuts, secrets, ropes and the tide, in play.

use tumbletide_island::{Crossing, PassageKind, Span, Tide};

use super::*;

fn press() -> Controls {
    Controls {
        interact: true,
        ..default()
    }
}

/// Games with no critters, each with a passage that `is_wanted`, and with every door open.
fn games_with(is_wanted: impl Fn(&Crossing) -> bool) -> Vec<(Game, Crossing)> {
    let recipe = recipe(&[("critter_factor", 0.0), ("challenge_share", 0.0)]);
    let found = (0..200).filter_map(|seed| {
        let atlas = atlas(&recipe, seed);
        let mut crossings = (0..atlas.island.passages.len()).map(|it| atlas.crossing(it));
        let crossing = crossings.find(&is_wanted)?;
        let mut game = Game::on(atlas);
        game.open_every_door();
        Some((game, crossing))
    });
    let games: Vec<_> = found.take(3).collect();
    assert_eq!(games.len(), 3);
    games
}

fn gaps(kind: PassageKind) -> Vec<(Game, Crossing)> {
    games_with(|it| it.passage.kind == kind && matches!(it.span, Span::Gap(_)))
}

impl Game {
    /// Runs and dodges from one room straight at its neighbour, and says whether it got there.
    fn gets_across(&mut self, from: Hex, to: Hex) -> bool {
        let [near, far] = [from, to].map(centre);
        self.place(near.lerp(far, 0.36));
        let rush = Controls {
            sprint: true,
            dodge: true,
            ..heading(far - near)
        };
        (0..90).any(|_| {
            self.step(rush);
            hex_at(self.at()) == to
        })
    }

    fn tide(&self) -> Tide {
        self.get::<Spent>().tide
    }
}

#[test]
fn a_ledge_is_jumped_down_and_never_climbed() {
    for (mut game, Crossing { passage, .. }) in gaps(PassageKind::Ledge) {
        assert!(!game.gets_across(passage.to, passage.from));
        assert!(game.gets_across(passage.from, passage.to));
        game.run(1.0, default());
        let landed = game.of::<Position, Player>()[0].height(&game.atlas);
        assert!((landed - game.atlas.floor(passage.to)).abs() < 0.01 && game.is_unhurt());
    }
}

#[test]
fn a_shortcut_opens_only_from_its_first_room_and_then_serves_both_ways() {
    for (mut game, Crossing { passage, .. }) in gaps(PassageKind::Shortcut) {
        assert!(!game.gets_across(passage.to, passage.from));
        game.step(press());
        assert!(!game.gets_across(passage.to, passage.from));
        assert!(!game.gets_across(passage.from, passage.to));
        game.step(press());
        assert!(game.gets_across(passage.from, passage.to));
        assert!(game.gets_across(passage.to, passage.from));
    }
}

#[test]
fn a_blow_opens_a_secret() {
    for (mut game, Crossing { passage, .. }) in gaps(PassageKind::Secret) {
        assert!(!game.gets_across(passage.from, passage.to));
        game.run(
            0.8,
            Controls {
                swing: true,
                ..default()
            },
        );
        assert!(game.gets_across(passage.from, passage.to));
    }
}

#[test]
fn a_bell_turns_the_tide_at_once_and_each_tidal_way_serves_at_one_tide() {
    let mut rung = 0;
    for kind in [PassageKind::Causeway, PassageKind::Pontoon] {
        for (mut game, Crossing { passage, .. }) in gaps(kind) {
            let atlas = game.atlas.clone();
            for bell in atlas.island.bells.iter().take(1).cycle().take(3) {
                let tide = game.tide();
                assert_eq!(
                    game.gets_across(passage.from, passage.to),
                    kind.tide() == Some(tide)
                );
                game.place(atlas.site(bell.room).unwrap().bell());
                game.step(press());
                assert_eq!(game.tide(), tide.turned());
                rung += 1;
            }
        }
    }
    assert!(rung >= 9);
}

#[test]
fn a_rope_carries_the_player_from_its_first_mast_and_only_then_back() {
    let is_slide = |it: &Crossing| it.span == Span::Rope && it.passage.kind.is_one_way();
    for (mut game, rope) in games_with(is_slide) {
        let [first, second] = game.atlas.masts(rope);
        let mut ride = |mast: Vec2| {
            game.place(mast);
            game.step(press());
            game.run(12.0, default());
            hex_at(game.at())
        };
        let (from, to) = (rope.passage.from, rope.passage.to);
        assert_eq!([ride(second), ride(first), ride(second)], [to, to, from]);
    }
}

#[test]
fn no_blow_reaches_up_a_ledge_but_a_throw_comes_down_it() {
    let is_unhurt_by = |species: &str, is_player_above: bool| {
        let (mut game, Crossing { passage, .. }) = gaps(PassageKind::Ledge).swap_remove(0);
        let [upper, lower] = [passage.from, passage.to].map(centre);
        let mut ends = [lower, upper].map(|end| upper.midpoint(lower).move_towards(end, 1.1));
        ends.rotate_left(usize::from(is_player_above));
        game.place(ends[0]);
        game.add_critter(species, ends[1]);
        game.run(
            3.0,
            Controls {
                swing: !is_player_above,
                ..default()
            },
        );
        assert!(game.of::<Health, Critter>()[0].is_full());
        game.is_unhurt()
    };
    assert!(is_unhurt_by("crab", true) && is_unhurt_by("toad", true));
    assert!(!is_unhurt_by("monkey", false));
}

#[test]
fn a_save_keeps_the_tide_and_what_was_opened() {
    let is_shortcut =
        |it: &Crossing| it.passage.kind == PassageKind::Shortcut && it.span != Span::Rope;
    let (mut game, Crossing { passage, .. }) = games_with(is_shortcut).swap_remove(0);
    game.gets_across(passage.from, passage.to);
    game.step(press());
    game.app.world_mut().resource_mut::<Spent>().turn_tide();
    let saved = serde_json::to_string(&Progress::of(game.app.world_mut())).unwrap();

    let mut resumed = Game::on(game.atlas.clone());
    let progress = serde_json::from_str(&saved).unwrap();
    land_with(
        resumed.app.world_mut(),
        game.atlas.clone(),
        default(),
        progress,
    );
    assert_eq!(resumed.tide(), game.atlas.island.tide.turned());
    assert!(resumed.gets_across(passage.to, passage.from));
}

#[test]
fn the_far_tablet_drowns_the_way_that_the_player_came() {
    let recipe = recipe(&[("critter_factor", 0.0), ("tide_chance", 1.0)]);
    let turning = (0..40)
        .map(|seed| atlas(&recipe, seed))
        .filter_map(|atlas| {
            let tablet = atlas.island.tablets.iter().find(|it| it.turns_tide)?.room;
            Some((Game::on(atlas), tablet))
        });
    let mut tried = 0;
    for (mut game, tablet) in turning.take(3) {
        game.open_every_door();
        let is_path_open = |game: &Game| {
            let mut steps = game.atlas.island.critical_path.windows(2);
            steps.all(|it| {
                game.get::<Spent>()
                    .lets_by(game.atlas.hop(it[1], it[0]).unwrap())
            })
        };
        game.app.world_mut().resource_mut::<Spent>().tide = Tide::Low;
        assert!(is_path_open(&game));
        game.take_tablet(tablet);
        assert!(!is_path_open(&game));
        tried += 1;
    }
    assert_eq!(tried, 3);
}
