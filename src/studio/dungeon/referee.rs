//! The dungeon that is open. Its physics and its reachability map each run on their own thread.

use std::{
    sync::{
        Arc,
        mpsc::{Receiver, Sender, channel},
    },
    time::Duration,
};

use bevy::{platform::time::Instant, prelude::*};
use tumbletide_dungeon::{
    Design, Dungeon, RoomId, Settings, Stance, plan::Moment, reachability::Reachability,
};
use tumbletide_matter::physics::STEP_SECONDS;
use tumbletide_rules::dungeon::{
    Expedition,
    turntable::{Order, Pace, Showing, Turntable},
    watched_reachability,
};

use super::blueprint::{Blueprint, Kits, Source};
use crate::studio::{
    Job, Library, Notice, Project, Sheet, dungeon::DungeonProject, job::JobSender, orbit::Orbit,
};

/// A grid with more rooms gets no reachability map. That would take minutes, and the state graph
/// tells the same.
const MOST_SURVEYED_ROOMS: usize = 16;
const SHOW_EVERY: Duration = Duration::from_millis(30);
/// If no snapshot is taken for this long, the tab must be hidden, so the physics waits.
const UNWATCHED: Duration = Duration::from_secs(2);

#[derive(Resource, Default)]
pub(in crate::studio) struct Referee {
    /// The source that was last read, whether or not that succeeded.
    source: Option<Source>,
    pub(super) kits: Kits,
    pub(super) blueprint: Option<Blueprint>,
    /// Why the pins give no dungeon. `blueprint` is then the last that could be made.
    pub(super) refusal: Option<String>,
    pub(super) sight: Sight,
    /// The era and the changes that are shown, in a temporal dungeon.
    pub(super) moment: Moment,
    /// The step of the solution that is shown.
    pub(super) step: Option<usize>,
    /// Whether `table` was built from the current `blueprint` and `moment`.
    is_laid_out: bool,
    pub(super) table: Option<Table>,
    pub(super) turns_itself: bool,
    pub(super) shows_one_room: bool,
    /// The stance that the dungeon jumps to, once it is shown.
    resumed: Option<Stance>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Sight {
    #[default]
    Model,
    States,
    Range,
    Search,
}

pub(super) struct Table {
    pub dungeon: Arc<Dungeon>,
    pub showing: Option<Showing>,
    /// The reachability map, with the settings that it was made for.
    pub reachability: Option<(Settings, Arc<Reachability>)>,
    pub orbit: Orbit,
    settings: Settings,
    watched: Option<RoomId>,
    orders: Sender<Order>,
    physics: Job<Showing>,
    mapping: Job<(Settings, Arc<Reachability>)>,
}

impl Referee {
    /// The party's room, if the others are hidden.
    pub(super) fn lone_room(&self, project: &DungeonProject) -> Option<RoomId> {
        let table = self.table.as_ref().filter(|_| self.shows_one_room)?;
        Some(table.party(project))
    }

    /// The table and its latest snapshot, once the physics thread has sent one.
    pub(super) fn shown(&self) -> Option<(&Table, &Showing)> {
        let table = self.table.as_ref()?;
        Some((table, table.showing.as_ref()?))
    }

    /// The stance that the dungeon is in, or is on its way to.
    pub fn stance(&self) -> Option<Stance> {
        let shown = self.shown().map(|(_, showing)| {
            showing
                .jumping_to
                .unwrap_or(showing.moment.clockwork.stance)
        });
        self.resumed.or(shown)
    }

    pub fn resume(&mut self, stance: Option<Stance>) {
        self.resumed = stance.filter(|&stance| Stance::tour().any(|stop| stop.1 == stance));
    }

    /// The open design, with the project's settings and notes in it.
    pub fn design(&self, project: &DungeonProject) -> Option<Design> {
        let blueprint = self.blueprint.as_ref().filter(|_| self.refusal.is_none())?;
        let mut design = blueprint.design.clone();
        design.inputs = project.settings;
        for (room, placement) in design.layout.rooms.iter_mut().enumerate() {
            placement.notes = project.notes.get(&room).cloned();
        }
        Some(design)
    }
}

pub(super) fn follow(
    (library, sheet): (Res<Library>, Res<Sheet>),
    mut project: ResMut<Project>,
    mut referee: ResMut<Referee>,
    mut notice: ResMut<Notice>,
) {
    let (project, referee) = (&mut project.dungeon, &mut *referee);
    let source = Source::of(project, &library.assets);
    if referee.source.as_ref() != Some(&source) {
        referee.refusal = None;
        match source.read(&mut referee.kits) {
            Err(error) if project.order().is_some_and(|it| !it.1.pins.is_empty()) => {
                referee.refusal = Some(error.to_string());
            }
            read => referee.blueprint = read.map_err(|faults| notice.warn(faults)).ok(),
        }
        // An opened file has given its notes already.
        if let (Some(blueprint), None) = (&referee.blueprint, &project.file) {
            project.take_notes_of(&blueprint.design);
        }
        (referee.source, referee.is_laid_out) = (Some(source), false);
        (referee.moment, referee.step, referee.turns_itself) = (default(), None, false);
    }
    if (referee.blueprint.as_ref()).is_none_or(|blueprint| blueprint.proved().is_none()) {
        referee.sight = Sight::Model;
    }
    referee.is_laid_out &=
        (referee.table.as_ref()).is_none_or(|it| it.dungeon.moment == referee.moment);
    // Building a model is too slow to follow a slider, so it waits until the slider is let go.
    let is_wanted = referee.sight == Sight::Model && sheet.ctx().dragged_id().is_none();
    if is_wanted && !std::mem::replace(&mut referee.is_laid_out, true) {
        let dungeon = (referee.blueprint.as_ref())
            .map(|it| Dungeon::assemble_at(it.design.clone(), referee.moment.clone()));
        let dungeon = dungeon.and_then(|dungeon| dungeon.map_err(|error| notice.warn(error)).ok());
        referee.table = dungeon.map(|dungeon| Table::new(dungeon, project.settings));
    }
    if let Some(table) = &mut referee.table {
        table.follow(project);
    }
    if referee.is_laid_out
        && referee.shown().is_some()
        && let (Some(stance), Some(table)) = (referee.resumed.take(), &referee.table)
    {
        table.order(Order::Jump(stance));
    }
}

impl Table {
    pub fn order(&self, order: Order) {
        // Sending can't fail, since the physics thread ends only when this `Table` is dropped.
        let _ = self.orders.send(order);
    }

    pub fn rooms(&self) -> impl Iterator<Item = RoomId> + use<> {
        (0..self.dungeon.design.layout.rooms.len()).map(RoomId)
    }

    pub fn party(&self, project: &DungeonProject) -> RoomId {
        self.rooms().nth(project.party).unwrap_or(RoomId(0))
    }

    /// The reachability map, if it is true of the sand and water as they are now set.
    pub fn reachability(&self) -> Option<&Reachability> {
        let (settings, reachability) = self.reachability.as_ref()?;
        settings
            .has_matter_of(&self.settings)
            .then_some(&**reachability)
    }

    fn new(dungeon: Dungeon, settings: Settings) -> Self {
        let (dungeon, (orders, inbox), mut physics) =
            (Arc::new(dungeon), channel(), Job::default());
        let expedition = Expedition::new(dungeon.clone(), settings);
        physics.start(async move |post| run(Turntable::new(expedition), &inbox, post).await);
        Self {
            dungeon,
            showing: None,
            reachability: None,
            orbit: Orbit::new(0.95, 0.42),
            settings,
            watched: None,
            orders,
            physics,
            mapping: default(),
        }
    }

    pub fn is_being_mapped(&self) -> bool {
        self.reachability().is_none()
            && !self.dungeon.design.layout.has_mechanisms()
            && (!self.dungeon.design.layout.is_grid()
                || self.rooms().count() <= MOST_SURVEYED_ROOMS)
    }

    fn follow(&mut self, project: &DungeonProject) {
        let (settings, party) = (project.settings, self.party(project));
        if self.watched.replace(party) != Some(party) {
            self.order(Order::Watch(party));
        }
        if std::mem::replace(&mut self.settings, settings) != settings {
            self.order(Order::Adjust(settings));
        }
        self.showing = self.physics.take().or(self.showing.take());
        self.reachability = self.mapping.take().or(self.reachability.take());
        if self.is_being_mapped() && !self.mapping.is_running() {
            let mut design = self.dungeon.design.clone();
            design.inputs = settings;
            let moment = self.dungeon.moment.clone();
            self.mapping.start(async move |post| {
                let dungeon =
                    Dungeon::assemble_at(design, moment).expect("it was assembled before");
                if let Some(map) =
                    watched_reachability(&dungeon.into(), async |done| post.progress(done).await)
                        .await
                {
                    post.send((settings, map.into()));
                }
            });
        }
    }
}

async fn run(mut turntable: Turntable, orders: &Receiver<Order>, post: &JobSender<Showing>) {
    let (mut shown, mut due) = (Instant::now(), Instant::now());
    loop {
        for order in orders.try_iter() {
            turntable.obey(order);
        }
        let is_unwatched = post.is_unread() && shown.elapsed() > UNWATCHED;
        let pace = if is_unwatched {
            Pace::Never
        } else {
            turntable.step()
        };
        if !post.is_unread() && shown.elapsed() > SHOW_EVERY {
            post.send(turntable.showing());
            shown = Instant::now();
        }
        due = match pace {
            Pace::AtOnce => Instant::now(),
            // A few late steps are made up for, and no more.
            Pace::InTime => due.max(shown) + Duration::from_secs_f32(STEP_SECONDS),
            Pace::Never => Instant::now() + SHOW_EVERY,
        };
        let rest = due.saturating_duration_since(Instant::now());
        if post.sleep(rest).await.is_break() {
            return;
        }
    }
}
