//! The dungeon that is open. Its physics and its survey each run on a thread of their own.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    },
    time::{Duration, Instant},
};

use bevy::prelude::*;

use crate::{
    dungeon::{Design, Dungeon, RoomId, Settings, Stance, survey::Survey},
    files::{Assets, Faults, SizeLimit, TextFile},
    physics::STEP_SECONDS,
    play::dungeon::{
        Expedition, survey,
        turntable::{Order, Pace, Showing, Turntable},
    },
    studio::{Draft, Job, Library, Notice, draft::DungeonDraft, job::Post, orbit::Orbit},
};

const SHOW_EVERY: Duration = Duration::from_millis(30);
/// With its pictures not taken for this long, the tab is hidden, and the physics waits.
const UNWATCHED: Duration = Duration::from_secs(2);

#[derive(Resource, Default)]
pub(in crate::studio) struct Referee {
    /// The file and the assets that were last tried.
    source: Option<(Option<PathBuf>, Arc<Assets>)>,
    pub(super) table: Option<Table>,
    pub(super) turns_itself: bool,
    pub(super) shows_one_room: bool,
    /// Where the dungeon jumps to, once it is shown.
    resumed: Option<Stance>,
}

pub(super) struct Table {
    pub dungeon: Arc<Dungeon>,
    pub showing: Option<Showing>,
    /// With the settings that it was made for.
    pub survey: Option<(Settings, Arc<Survey>)>,
    pub orbit: Orbit,
    settings: Settings,
    orders: Sender<Order>,
    physics: Job<Showing>,
    surveying: Job<(Settings, Arc<Survey>)>,
}

impl Referee {
    /// The party's room, if the others are hidden.
    pub(super) fn lone_room(&self, draft: &DungeonDraft) -> Option<RoomId> {
        let table = self.table.as_ref().filter(|_| self.shows_one_room)?;
        Some(table.party(draft))
    }

    /// Once the physics has sent its first picture.
    pub(super) fn shown(&self) -> Option<(&Table, &Showing)> {
        let table = self.table.as_ref()?;
        Some((table, table.showing.as_ref()?))
    }

    /// The one that it is in, or is on its way to.
    pub fn stance(&self) -> Option<Stance> {
        let shown = self.shown().map(|(_, showing)| {
            showing
                .jumping_to
                .unwrap_or(showing.moment.mechanism.stance)
        });
        self.resumed.or(shown)
    }

    pub fn resume(&mut self, stance: Option<Stance>) {
        self.resumed = stance.filter(|&stance| Stance::tour().any(|stop| stop.1 == stance));
    }

    /// Has the file read again, since it may have changed on disk.
    pub fn forget_file(&mut self) {
        self.source = None;
    }

    /// With the draft's settings and notes in it.
    pub fn design(&self, draft: &DungeonDraft) -> Option<Design> {
        let mut design = self.table.as_ref()?.dungeon.design.clone();
        design.inputs = draft.settings;
        for (room, placement) in design.layout.rooms.iter_mut().enumerate() {
            placement.notes = draft.notes.get(&room).cloned();
        }
        Some(design)
    }
}

pub(super) fn follow(
    library: Res<Library>,
    mut draft: ResMut<Draft>,
    mut referee: ResMut<Referee>,
    mut notice: ResMut<Notice>,
) {
    let draft = &mut draft.dungeon;
    let is_tried =
        |(file, assets): &(_, _)| *file == draft.file && Arc::ptr_eq(assets, &library.assets);
    if !referee.source.as_ref().is_some_and(is_tried) {
        referee.source = Some((draft.file.clone(), library.assets.clone()));
        let dungeon = read(draft.file.as_ref(), &library.assets);
        let dungeon = dungeon.map_err(|faults| notice.warn(faults)).ok();
        // An opened file has given its notes already.
        if let (Some(dungeon), None) = (&dungeon, &draft.file) {
            draft.take_notes_of(&dungeon.design);
        }
        referee.table = dungeon.map(|dungeon| Table::new(dungeon, draft.settings));
        referee.turns_itself = false;
    }
    if let Some(table) = &mut referee.table {
        table.follow(draft.settings);
    }
    if referee.shown().is_some()
        && let (Some(stance), Some(table)) = (referee.resumed.take(), &referee.table)
    {
        table.order(Order::Jump(stance));
    }
}

fn read(path: Option<&PathBuf>, assets: &Assets) -> Result<Dungeon, Faults> {
    let file = match path {
        Some(path) => TextFile::read(path, SizeLimit::RECORD)?,
        None => Design::alchemist_file(assets).clone(),
    };
    Dungeon::read(&file, assets)
}

impl Table {
    pub fn order(&self, order: Order) {
        // The thread ends only when this is dropped.
        let _ = self.orders.send(order);
    }

    pub fn rooms(&self) -> impl Iterator<Item = RoomId> + use<> {
        (0..self.dungeon.design.layout.rooms.len()).map(RoomId)
    }

    pub fn party(&self, draft: &DungeonDraft) -> RoomId {
        self.rooms().nth(draft.party).unwrap_or(RoomId(0))
    }

    /// The survey, if it is true of the sand and water as they are now set.
    pub fn survey(&self) -> Option<&Survey> {
        let (settings, survey) = self.survey.as_ref()?;
        settings.has_matter_of(&self.settings).then_some(&**survey)
    }

    fn new(dungeon: Dungeon, settings: Settings) -> Self {
        let (dungeon, (orders, inbox), mut physics) =
            (Arc::new(dungeon), channel(), Job::default());
        let expedition = Expedition::new(dungeon.clone(), settings);
        physics.start(move |post| run(Turntable::new(expedition), &inbox, post));
        Self {
            dungeon,
            showing: None,
            survey: None,
            orbit: Orbit::new(0.95, 0.42),
            settings,
            orders,
            physics,
            surveying: default(),
        }
    }

    fn follow(&mut self, settings: Settings) {
        if std::mem::replace(&mut self.settings, settings) != settings {
            self.order(Order::Adjust(settings));
        }
        self.showing = self.physics.take().or(self.showing.take());
        self.survey = self.surveying.take().or(self.survey.take());
        if self.survey().is_none() && !self.surveying.is_running() {
            let mut design = self.dungeon.design.clone();
            design.inputs = settings;
            self.surveying.start(move |post| {
                let dungeon = Dungeon::assemble(design).expect("it was assembled before");
                post.send((settings, survey(&dungeon.into()).into()));
            });
        }
    }
}

fn run(mut turntable: Turntable, orders: &Receiver<Order>, post: &Post<Showing>) {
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
            Pace::Never => Instant::now() + 2 * SHOW_EVERY,
        };
        match orders.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok(order) => turntable.obey(order),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
