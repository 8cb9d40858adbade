//! The island that the project asks for, made again whenever that changes.

use std::{error::Error, fmt::Display, sync::Arc, time::Duration};

use bevy::prelude::*;
use bevy_egui::egui::Pos2;
use hexx::Hex;
use tumbletide_island::{
    Config, Conflict, Content, Difficulty, Generator, Island, Recipe, Room, Stage, Zone,
    hexes::{centre, hex_at},
    survey::{Measures, RoomGraph},
    terrain::LEVEL_METRES,
};

use super::{Thumbnail, Viewer};
use crate::studio::{Job, Library, Notice, Pane, Panels, Project, orbit::Lens, project::Record};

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
    pub thumbnail: Thumbnail,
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
    /// The rooms of `shown`, as exports number them.
    pub numbered: Vec<Hex>,
    /// What the project asks for, if this is not it.
    refused: Option<Box<Refusal>>,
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
pub(super) struct Making(Job<Outcome>);

type Outcome = Result<Made, Box<Refusal>>;

/// An order that can't be met, and why.
#[derive(Clone)]
pub(super) struct Refusal {
    order: Order,
    words: String,
    conflict: Option<Conflict>,
}

impl FromWorld for Made {
    fn from_world(world: &mut World) -> Self {
        let (order, mut generator) = (
            Order::of(world.resource(), world.resource()),
            Generator::new(),
        );
        let usual = Recipe::new(Zone::Jungle, Difficulty::Normal);
        // The first run builds the schedule, which is no stage's own time.
        generator.generate(&usual.clone().until(Stage::Size), 0.into());
        let mut unsketched = order.clone();
        unsketched.config.sketch = default();
        let usual = Order {
            config: usual.config,
            record: None,
            content: usual.content,
        };
        let mut orders = [order, unsketched, usual].into_iter();
        (orders.find_map(|order| Self::new(&mut generator, order, Stage::Decoration).ok()))
            .expect("the built-in settings can be met")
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

    fn is_for(&self, project: &Project, library: &Library) -> bool {
        self.is_of(project) && Arc::ptr_eq(&self.content, &library.content)
    }

    /// The recipe with no sketch. A record brings its own assets, and its own value for each setting
    /// that has not been moved.
    fn recipe(&self) -> Result<Recipe, Box<dyn Error>> {
        let (mut config, content) = match &self.record {
            Some(Record { config, island }) => (
                island.inputs.with_changes(config, &self.config),
                island.content_over(&self.content)?,
            ),
            None => (self.config.clone(), self.content.clone()),
        };
        config.sketch = default();
        Ok(Recipe::from_config(config, content)?)
    }

    /// A sketch that can't be met takes many attempts to refuse.
    fn is_quick(&self) -> bool {
        let is_small = |recipe: Recipe| recipe.inputs.usual_rooms() <= QUICK_ROOMS;
        self.config.sketch.is_empty() && self.recipe().map_or(true, is_small)
    }

    fn refused(&self, words: impl Display, conflict: Option<Conflict>) -> Box<Refusal> {
        Box::new(Refusal {
            order: self.clone(),
            words: words.to_string(),
            conflict,
        })
    }
}

impl Made {
    /// Why this is not the island that the project's settings ask for.
    pub fn refusal(&self) -> Option<&str> {
        let of_settings = self.refused.as_ref().filter(|it| it.conflict.is_none());
        of_settings.map(|it| &*it.words).or(self.failure.as_deref())
    }

    /// Why the project's sketch can't be met.
    pub fn conflict(&self) -> Option<&Conflict> {
        self.refused.as_ref()?.conflict.as_ref()
    }

    pub fn room(&self, hex: Hex) -> Option<(usize, &Room)> {
        self.web
            .room_at(hex)
            .map(|index| (index, &self.shown.rooms[index]))
    }

    /// The height of a room's floor. Off the land it is 0.
    pub fn floor(&self, hex: Hex) -> f32 {
        self.room(hex).map_or(0.0, |(_, room)| room.height())
    }

    /// The point of the ground, or of the sea, that is seen at a point of the screen.
    pub fn ground_at(&self, lens: &Lens, at: Pos2) -> Option<Vec2> {
        // From the highest terrace down, the first whose floor is as high as the line of sight.
        (0..=self.top_level).rev().find_map(|level| {
            let point = lens.ground_at(at, f32::from(level) * LEVEL_METRES)?;
            (self.room(hex_at(point)).map_or(0, |it| it.1.level) >= level).then_some(point)
        })
    }

    fn new(generator: &mut Generator, order: Order, stage: Stage) -> Outcome {
        let recipe = order.recipe().map_err(|error| order.refused(error, None))?;
        let mut failure = None;
        let revised = order.record.as_ref().and_then(|Record { island, .. }| {
            generator.revise(island, &recipe).unwrap_or_else(|faults| {
                failure = Some(faults.to_string());
                Some(Island::clone(island))
            })
        });
        let is_record = revised.is_some();
        let mut island = revised.unwrap_or_else(|| generator.generate(&recipe, recipe.seed()));
        let laps = (!is_record).then(|| {
            Stage::ALL
                .iter()
                .map(|&stage| generator.time_in(stage))
                .collect()
        });
        let is_sketched = !(order.config.sketch.is_empty() && island.inputs.sketch.is_empty());
        if is_sketched {
            island = (island.sketched(&order.config.sketch, generator))
                .map_err(|conflict| order.refused(&conflict, Some(conflict.clone())))?;
        }
        let island = Arc::new(island);
        let shown = match stage {
            _ if stage >= island.until.unwrap_or(Stage::Decoration) => island.clone(),
            _ if is_record || is_sketched => Island::clone(&island).cut_after(stage).into(),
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
        Ok(Self {
            numbered: shown.rooms_by_number(),
            measures: Measures::of(&island),
            top_level: shown.rooms.iter().map(|room| room.level).max().unwrap_or(0),
            thumbnail: Thumbnail::of(&island),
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
            refused: None,
            failure,
        })
    }
}

fn remake(
    (project, library, viewer): (Res<Project>, Res<Library>, Res<Viewer>),
    (mut made, mut making, mut notice): (ResMut<Made>, ResMut<Making>, ResMut<Notice>),
    mut generator: Local<Generator>,
) {
    if let Some(outcome) = making.take() {
        made.accept(outcome, &mut notice);
    }
    made.refused
        .take_if(|it| !it.order.is_for(&project, &library));
    let (stage, is_refused) = (viewer.stage, made.refused.is_some());
    if is_refused || made.stage == stage && made.order.is_for(&project, &library) {
        return;
    }
    let order = Order::of(&project, &library);
    if order.is_quick() {
        making.cancel();
        made.accept(Made::new(&mut generator, order, stage), &mut notice);
    } else if !making.is_running() {
        // A run can't be stopped halfway, so during a drag each run finishes before the next.
        making.start(async move |post| post.send(Made::new(&mut Generator::new(), order, stage)));
    }
}

impl Made {
    fn accept(&mut self, outcome: Outcome, notice: &mut Notice) {
        match outcome {
            Ok(new) => {
                if self.laps.is_none() && new.laps.is_some() {
                    notice.tell("This island comes from the generator, and no longer from the record. Undo brings that back.");
                }
                *self = Self {
                    edition: self.edition + 1,
                    ..new
                };
            }
            Err(refusal) => self.refused = Some(refusal),
        }
    }
}
