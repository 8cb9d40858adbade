//! In a browser, keeps the page's address on what is being played, so that it can be shared or reloaded.

use bevy::prelude::*;
use tumbletide_dungeon::Settings;
use tumbletide_island::{Config, UpgradeKind};
use tumbletide_rules::{dungeon::CurrentDungeon, island::CurrentIsland, voyage::Voyage};

use super::{FromStudio, Screen, visits::NextIslands, visits::is_new_place};
use crate::{
    link::{Link, Mode},
    page,
};

pub(super) fn plugin(app: &mut App) {
    if page::IS_IN_PAGE {
        app.add_systems(
            Last,
            follow.run_if(is_new_place.or_eager(state_changed::<Screen>)),
        );
    }
}

fn follow(
    (screen, studio): (Res<State<Screen>>, Option<Res<FromStudio>>),
    (voyage, dungeon): (Option<Res<Voyage>>, Option<Res<CurrentDungeon>>),
    island: Option<(Res<CurrentIsland>, Res<NextIslands>)>,
) {
    let link = if *screen == Screen::Studio || studio.is_some() {
        // A reload brings back the work in hand.
        Link::to(Mode::Studio)
    } else if let Some(voyage) = voyage {
        let held = |kind| {
            let all = voyage.content.upgrades_of(kind).map(|it| it.0);
            all.filter(|it| voyage.log.upgrades.contains(it))
        };
        (Link::to(Mode::Voyage).with("seed", voyage.chart.seed))
            .with_all("captain", held(UpgradeKind::Captain))
            .with_all("sea", held(UpgradeKind::Sea))
    } else if let Some(dungeon) = dungeon {
        let design = &dungeon.design;
        Link::to(Mode::Dungeon)
            .with_all("seed", design.inputs.generator.map(|_| design.seed))
            .with_all("set", design.inputs.changes_from(Settings::default()))
    } else if let Some((atlas, recipe)) = island.filter(|_| !is_on_title(&screen)) {
        Link::to_island(&Config {
            seed: Some(atlas.island.seed),
            ..recipe.config.clone()
        })
    } else {
        Link::default()
    };
    page::show_query(&link.query());
}

fn is_on_title(screen: &State<Screen>) -> bool {
    matches!(screen.get(), Screen::Title | Screen::Logbook)
}
