//! The island that the draft asks for, made again whenever that changes.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
use hexx::Hex;

use super::{Sketch, Viewer};
use crate::{
    island::{
        Config, Content, Difficulty, Generator, Island, Recipe, Room, SettingError, Stage, Zone,
        hexes::centre,
        survey::{Measures, Web},
    },
    studio::{Draft, Job, Library, Notice, Pane, Panels},
};

/// An island of up to this many rooms takes a few milliseconds, and is made in the same frame.
/// A larger one is made in the background.
pub(super) const QUICK_ROOMS: u32 = 5000;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Making>();
    app.add_systems(Panels, remake.in_set(Pane::Make));
}

#[derive(Resource)]
pub(in crate::studio) struct Made {
    pub recipe: Recipe,
    pub island: Arc<Island>,
    pub measures: Measures,
    pub sketch: Sketch,
    /// The time that each stage took. A record has none.
    pub laps: Option<Vec<Duration>>,
    /// The stage that the timeline is at, and the island as that left it.
    pub stage: Stage,
    pub shown: Arc<Island>,
    pub web: Web,
    /// The ground that the middles of its beaches span.
    pub bounds: Rect,
    /// For each room that is shown, once there is a dock.
    pub steps_from_dock: Vec<u32>,
    /// Rises with each island.
    pub edition: u64,
    /// Why this is not the island that the draft asks for.
    pub refusal: Option<SettingError>,
}

/// A record, which stands in for the generator until its settings or the assets change.
#[derive(Resource, Clone)]
pub(in crate::studio) struct Opened {
    pub config: Config,
    pub content: Arc<Content>,
    pub island: Arc<Island>,
}

#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct Making(Job<Made>);

impl FromWorld for Made {
    fn from_world(world: &mut World) -> Self {
        let (config, content) = (
            &world.resource::<Draft>().config,
            &world.resource::<Library>().content,
        );
        let recipe = Recipe::from_config(config.clone(), content.clone());
        let recipe = recipe.unwrap_or_else(|_| Recipe::new(Zone::Jungle, Difficulty::Normal));
        let mut generator = Generator::new();
        // The first run builds the schedule, which is no stage's own time.
        generator.generate(&recipe.clone().until(Stage::Size), 0.into());
        Self::new(
            &mut generator,
            recipe,
            Stage::Decoration,
            world.get_resource(),
        )
    }
}

impl Made {
    pub fn room(&self, hex: Hex) -> Option<(usize, &Room)> {
        self.web
            .room_at(hex)
            .map(|index| (index, &self.shown.rooms[index]))
    }

    fn new(
        generator: &mut Generator,
        recipe: Recipe,
        stage: Stage,
        opened: Option<&Opened>,
    ) -> Self {
        let (island, laps) =
            match opened.filter(|opened| is_of(&recipe, &opened.config, &opened.content)) {
                Some(opened) => (opened.island.clone(), None),
                None => (
                    generator.generate(&recipe, recipe.seed()).into(),
                    Some(
                        Stage::ALL
                            .iter()
                            .map(|&stage| generator.time_in(stage))
                            .collect(),
                    ),
                ),
            };
        let shown = if stage < island.until.unwrap_or(Stage::Decoration) {
            generator
                .generate(&recipe.clone().until(stage), island.seed)
                .into()
        } else {
            island.clone()
        };
        let web = Web::of(&shown);
        let dock = shown.dock.and_then(|dock| web.room_at(dock.room));
        let hexes = island
            .beaches
            .iter()
            .map(|beach| beach.hex)
            .chain(island.rooms.iter().map(|room| room.hex));
        Self {
            measures: Measures::of(&island),
            sketch: Sketch::of(&island, &recipe.content),
            steps_from_dock: dock.map_or_else(Vec::new, |room| web.steps_from(room)),
            bounds: hexes.fold(Rect::default(), |bounds, hex| {
                bounds.union_point(centre(hex))
            }),
            recipe,
            island,
            laps,
            stage,
            shown,
            web,
            edition: 0,
            refusal: None,
        }
    }
}

fn remake(
    (draft, library, viewer): (Res<Draft>, Res<Library>, Res<Viewer>),
    opened: Option<Res<Opened>>,
    (mut made, mut making, mut notice): (ResMut<Made>, ResMut<Making>, ResMut<Notice>),
    (mut generator, mut has_news): (Local<Generator>, Local<bool>),
) {
    let mut new = making.take();
    *has_news |= opened.as_ref().is_some_and(DetectChanges::is_changed);
    let latest = new.as_ref().unwrap_or(&made);
    let is_stale = *has_news
        || latest.stage != viewer.stage
        || !is_of(&latest.recipe, &draft.config, &library.content);
    let (stage, opened) = (viewer.stage, opened.as_deref());
    made.refusal = None;
    match is_stale.then(|| Recipe::from_config(draft.config.clone(), library.content.clone())) {
        Some(Ok(recipe)) if recipe.inputs.usual_rooms() <= QUICK_ROOMS => {
            making.cancel();
            (new, *has_news) = (
                Some(Made::new(&mut generator, recipe, stage, opened)),
                false,
            );
        }
        // A run can't be stopped halfway, so while a slider is dragged each is let finish.
        Some(Ok(recipe)) if !making.is_running() => {
            let opened = opened.cloned();
            making.start(move |post| {
                post.send(Made::new(
                    &mut Generator::new(),
                    recipe,
                    stage,
                    opened.as_ref(),
                ));
            });
            *has_news = false;
        }
        Some(Err(refusal)) => made.refusal = Some(refusal),
        _ => {}
    }
    if let Some(new) = new {
        if made.laps.is_none() && new.laps.is_some() {
            notice.tell("This island comes from the generator, and no longer from the record.");
        }
        *made = Made {
            edition: made.edition + 1,
            ..new
        };
    }
}

fn is_of(recipe: &Recipe, config: &Config, content: &Arc<Content>) -> bool {
    recipe.config == *config && Arc::ptr_eq(&recipe.content, content)
}
