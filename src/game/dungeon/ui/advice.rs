//! Offers the proof's next step to a player who has got no nearer to a win for some minutes.

use std::sync::Arc;

use bevy::prelude::*;
use tumbletide_dungeon::{
    reachability::Puzzle,
    verify::{way_through, way_to_win},
};
use tumbletide_rules::{
    Autoplay, OfVisit, Visit,
    dungeon::{Clockwork, CurrentDungeon, DungeonInventory, Player, Timeline, Works, wording},
};

use crate::game::{
    Screen, buttons::Buttons, mesh_tasks::MeshTask, preferences::Action, ui::headline::Headline,
};

const STUCK_SECONDS: f32 = 120.0;
const LOOKING_SECONDS: f32 = 1.0;
/// A win must have come this much nearer, in metres of walking, to count as progress.
const PROGRESS_METRES: f32 = 12.0;
/// The proof waits for the rooms' models, which share its threads.
const PROVING_FROM_SECONDS: f32 = 5.0;
const NO_ADVICE: &str = "Find your feet, and ask again.";

pub(super) fn plugin(app: &mut App) {
    let is_played = in_state(Screen::Playing).and_then(not(resource_exists::<Autoplay>));
    let is_machine = |dungeon: Option<Res<CurrentDungeon>>| {
        dungeon.is_some_and(|it| it.is_machine && !it.design.layout.has_mechanisms())
    };
    let is_declared = |dungeon: Option<Res<CurrentDungeon>>| {
        dungeon.is_some_and(|it| it.design.layout.temporal || it.design.layout.has_mechanisms())
    };
    app.init_resource::<LastProgress>();
    app.add_systems(
        PreUpdate,
        forget.run_if(resource_exists_and_changed::<CurrentDungeon>),
    );
    app.add_systems(
        Update,
        (
            (prove, advise).run_if(is_machine),
            advise_as_declared.run_if(is_declared),
        )
            .run_if(is_played),
    );
}

/// The game time at which the player last got nearer to a win, or had a hint. It is `None` while
/// there are no hints to be had.
#[derive(Resource, Default)]
pub(super) struct LastProgress(Option<f32>);

#[derive(Component)]
#[require(OfVisit)]
struct Proving;

#[derive(Component)]
struct Adviser {
    puzzle: Arc<Puzzle>,
    /// The least that a win has cost so far.
    nearest_metres: f32,
    /// The game time at which progress was last measured.
    looked_seconds: f32,
}

impl LastProgress {
    pub fn is_long_ago(&self, visit: &Visit) -> bool {
        self.0
            .is_some_and(|seconds| visit.seconds() - seconds > STUCK_SECONDS)
    }
}

fn forget(timeline: Res<Timeline>, mut last_progress: ResMut<LastProgress>) {
    last_progress.0.take_if(|_| timeline.shifts == 0);
}

fn prove(
    mut commands: Commands,
    (dungeon, visit): (Res<CurrentDungeon>, Res<Visit>),
    begun: Query<(), With<Proving>>,
) {
    if begun.is_empty() && visit.seconds() > PROVING_FROM_SECONDS {
        let dungeon = dungeon.0.clone();
        let task = MeshTask::start(move || {
            let adviser = Adviser {
                puzzle: Puzzle::of(&dungeon).into(),
                nearest_metres: f32::INFINITY,
                looked_seconds: 0.0,
            };
            |mut entity: EntityWorldMut| _ = entity.insert(adviser)
        });
        commands.spawn((Proving, task));
    }
}

fn advise(
    (dungeon, clockwork, works): (Res<CurrentDungeon>, Res<Clockwork>, Res<Works>),
    (inventory, visit, buttons): (Res<DungeonInventory>, Res<Visit>, Buttons),
    player: Single<&Transform, With<Player>>,
    adviser: Option<Single<&mut Adviser>>,
    (mut headline, mut last_progress): (ResMut<Headline>, ResMut<LastProgress>),
) {
    let is_asked = buttons.is_pressed(Action::Hint);
    let Some(mut adviser) = adviser.filter(|_| clockwork.is_resting()) else {
        if is_asked {
            headline.show("Ask again in a moment.", false, &visit);
        }
        return;
    };
    if !is_asked && visit.seconds() < adviser.looked_seconds + LOOKING_SECONDS {
        return;
    }
    adviser.looked_seconds = visit.seconds();
    let (puzzle, state) = (adviser.puzzle.clone(), works.state.settled(&dungeon, None));
    let plan = || puzzle.plan(state, player.translation, inventory.holds(&dungeon));
    if let Some(step) = plan()
        .next()
        .filter(|it| it.metres < adviser.nearest_metres - PROGRESS_METRES)
    {
        (adviser.nearest_metres, last_progress.0) = (step.metres, Some(visit.seconds()));
    }
    if is_asked {
        let advice = wording::advice(&dungeon, plan());
        headline.show(advice.as_deref().unwrap_or(NO_ADVICE), false, &visit);
        last_progress.0 = Some(visit.seconds());
    }
}

/// Each new room, sight, prize or change counts as progress.
fn advise_as_declared(
    (dungeon, timeline, works): (Res<CurrentDungeon>, Res<Timeline>, Res<Works>),
    (inventory, visit, buttons): (Res<DungeonInventory>, Res<Visit>, Buttons),
    player: Single<&Transform, With<Player>>,
    (mut headline, mut last_progress): (ResMut<Headline>, ResMut<LastProgress>),
    mut last_count: Local<usize>,
) {
    let count = timeline.seen.len()
        + inventory
            .rooms
            .iter()
            .filter(|&&it| !dungeon.is_hall(it))
            .count()
        + inventory.prizes.len()
        + dungeon.moment.changes.len();
    let is_asked = buttons.is_pressed(Action::Hint);
    if std::mem::replace(&mut *last_count, count) != count || is_asked || last_progress.0.is_none()
    {
        last_progress.0 = Some(visit.seconds());
    }
    if is_asked {
        let (design, at) = (&dungeon.design, player.translation);
        let advice = if design.layout.temporal {
            let progress = timeline.progress(&dungeon, &inventory, at);
            wording::advice_in_time(&dungeon, &way_to_win(design, &progress))
        } else {
            let standing = dungeon
                .room_at(at)
                .map(|it| works.standing(&dungeon, it, &inventory));
            standing.and_then(|it| {
                wording::advice_among_mechanisms(&dungeon, &way_through(design, &it))
            })
        };
        headline.show(advice.as_deref().unwrap_or(NO_ADVICE), false, &visit);
    }
}
