//! The island that the project asks for, made again whenever that changes.

use std::{error::Error, sync::Arc, time::Duration};

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_island::{
    Config, Content, Difficulty, Generator, Island, Recipe, Room, Stage, Zone,
    hexes::centre,
    survey::{Measures, RoomGraph},
};

use super::{Sketch, Viewer};
use crate::studio::{Job, Library, Notice, Pane, Panels, Project, project::Record};

/// An island of up to this many rooms takes a few milliseconds, and is made in the same frame.
/// A larger one is made in the background.
pub(super) const QUICK_ROOMS: u32 = 5000;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Making>();
    app.add_systems(Panels, remake.in_set(Pane::Make));
}

#[derive(Resource)]
pub(in crate::studio) struct Made {
    pub order: Order,
    pub recipe: Recipe,
    pub island: Arc<Island>,
    pub measures: Measures,
    pub sketch: Sketch,
    /// The time that each stage took, or `None` for an island that comes from a record.
    pub laps: Option<Vec<Duration>>,
    /// The stage that the timeline is at. `shown` is the island as that stage left it.
    pub stage: Stage,
    pub shown: Arc<Island>,
    pub web: RoomGraph,
    /// The rectangle of ground that holds the middles of the island's beaches and rooms.
    pub bounds: Rect,
    pub top_level: u8,
    /// For each room of `shown`. Empty until there is a dock.
    pub steps_from_dock: Vec<u32>,
    /// A counter that rises each time the island is remade.
    pub edition: u64,
    /// Why this is not the island that the project asks for.
    pub refusal: Option<String>,
    /// Why the record could not be revised to match the settings, and so is shown unchanged.
    failure: Option<String>,
}

/// All that decides an island.
#[derive(Clone)]
pub(in crate::studio) struct Order {
    pub config: Config,
    pub record: Option<Record>,
    content: Arc<Content>,
}

#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct Making(Job<Made>);

impl FromWorld for Made {
    fn from_world(world: &mut World) -> Self {
        let mut order = Order::of(world.resource(), world.resource());
        let recipe = order.recipe().unwrap_or_else(|_| {
            let usual = Recipe::new(Zone::Jungle, Difficulty::Normal);
            (order.config, order.record) = (usual.config.clone(), None);
            usual
        });
        let mut generator = Generator::new();
        // The first run builds the schedule, which is no stage's own time.
        generator.generate(&recipe.clone().until(Stage::Size), 0.into());
        Self::new(&mut generator, order, recipe, Stage::Decoration)
    }
}

impl Order {
    fn of(project: &Project, library: &Library) -> Self {
        Self {
            config: project.config.clone(),
            record: project.record.clone(),
            content: library.content.clone(),
        }
    }

    pub fn is_of(&self, project: &Project) -> bool {
        self.config == project.config && self.record == project.record
    }

    /// A record brings its own assets, and its own value for each setting that has not been moved.
    fn recipe(&self) -> Result<Recipe, Box<dyn Error>> {
        let (config, content) = match &self.record {
            Some(Record { config, island }) => (
                island.inputs.with_changes(config, &self.config),
                island.content_over(&self.content)?,
            ),
            None => (self.config.clone(), self.content.clone()),
        };
        Ok(Recipe::from_config(config, content)?)
    }
}

impl Made {
    pub fn room(&self, hex: Hex) -> Option<(usize, &Room)> {
        self.web
            .room_at(hex)
            .map(|index| (index, &self.shown.rooms[index]))
    }

    /// The height of a room's floor. Off the land it is 0.
    pub fn floor(&self, hex: Hex) -> f32 {
        self.room(hex).map_or(0.0, |(_, room)| room.height())
    }

    fn new(generator: &mut Generator, order: Order, recipe: Recipe, stage: Stage) -> Self {
        let mut failure = None;
        let revised = order.record.as_ref().and_then(|Record { island, .. }| {
            generator.revise(island, &recipe).unwrap_or_else(|faults| {
                failure = Some(faults.to_string());
                Some(Island::clone(island))
            })
        });
        let is_record = revised.is_some();
        let island =
            Arc::new(revised.unwrap_or_else(|| generator.generate(&recipe, recipe.seed())));
        let laps = (!is_record).then(|| {
            Stage::ALL
                .iter()
                .map(|&stage| generator.time_in(stage))
                .collect()
        });
        let shown = match stage {
            _ if stage >= island.until.unwrap_or(Stage::Decoration) => island.clone(),
            _ if is_record => Island::clone(&island).cut_after(stage).into(),
            _ => generator
                .generate(&recipe.clone().until(stage), island.seed)
                .into(),
        };
        let web = RoomGraph::of(&shown);
        let dock = shown.dock.and_then(|dock| web.room_at(dock.room));
        let hexes = island
            .beaches
            .iter()
            .map(|beach| beach.hex)
            .chain(island.rooms.iter().map(|room| room.hex));
        Self {
            measures: Measures::of(&island),
            top_level: shown.rooms.iter().map(|room| room.level).max().unwrap_or(0),
            sketch: Sketch::of(&island),
            steps_from_dock: dock.map_or_else(Vec::new, |room| web.steps_from(room)),
            bounds: hexes.fold(Rect::default(), |bounds, hex| {
                bounds.union_point(centre(hex))
            }),
            order,
            recipe,
            island,
            laps,
            stage,
            shown,
            web,
            edition: 0,
            refusal: None,
            failure,
        }
    }
}

fn remake(
    (project, library, viewer): (Res<Project>, Res<Library>, Res<Viewer>),
    (mut made, mut making, mut notice): (ResMut<Made>, ResMut<Making>, ResMut<Notice>),
    mut generator: Local<Generator>,
) {
    let (mut new, stage) = (making.take(), viewer.stage);
    let latest = new.as_ref().unwrap_or(&made);
    let is_fresh = latest.stage == stage
        && latest.order.is_of(&project)
        && Arc::ptr_eq(&latest.order.content, &library.content);
    let mut refusal = None;
    if !is_fresh {
        let order = Order::of(&project, &library);
        match order.recipe() {
            Ok(recipe) if recipe.inputs.usual_rooms() <= QUICK_ROOMS => {
                making.cancel();
                new = Some(Made::new(&mut generator, order, recipe, stage));
            }
            // A run can't be stopped halfway, so during a drag each run finishes before the next.
            Ok(_) if making.is_running() => {}
            Ok(recipe) => making.start(move |post| {
                post.send(Made::new(&mut Generator::new(), order, recipe, stage));
            }),
            Err(error) => refusal = Some(error.to_string()),
        }
    }
    if let Some(new) = new {
        if made.laps.is_none() && new.laps.is_some() {
            notice.tell("This island comes from the generator, and no longer from the record. Undo brings that back.");
        }
        *made = Made {
            edition: made.edition + 1,
            ..new
        };
    }
    made.refusal = refusal.or_else(|| made.failure.clone());
}
