//! Offers the proof's next step to a player who has got no nearer to a win for some minutes.

use std::sync::Arc;

use bevy::prelude::*;
use tumbletide_dungeon::reachability::Puzzle;
use tumbletide_rules::{
    Autoplay, OfVisit, Visit,
    dungeon::{CurrentDungeon, DungeonInventory, Mechanism, Player, Works, wording},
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

pub(super) fn plugin(app: &mut App) {
    let is_played = in_state(Screen::Playing)
        .and_then(not(resource_exists::<Autoplay>))
        .and_then(|dungeon: Option<Res<CurrentDungeon>>| dungeon.is_some_and(|it| it.is_machine));
    app.add_systems(Update, (prove, advise).run_if(is_played));
}

#[derive(Component)]
#[require(OfVisit)]
struct Proving;

#[derive(Component)]
pub(super) struct Adviser {
    puzzle: Arc<Puzzle>,
    /// The least that a win has cost so far, and the game time at which it did.
    nearest_metres: f32,
    since_seconds: f32,
    /// The game time at which progress was last measured.
    looked_seconds: f32,
}

impl Adviser {
    pub fn is_offering(&self, visit: &Visit) -> bool {
        visit.seconds() - self.since_seconds > STUCK_SECONDS
    }
}

fn prove(
    mut commands: Commands,
    (dungeon, visit): (Res<CurrentDungeon>, Res<Visit>),
    begun: Query<(), With<Proving>>,
) {
    if begun.is_empty() && visit.seconds() > PROVING_FROM_SECONDS {
        let (dungeon, since_seconds) = (dungeon.0.clone(), visit.seconds());
        let task = MeshTask::start(move || {
            let adviser = Adviser {
                puzzle: Puzzle::of(&dungeon).into(),
                nearest_metres: f32::INFINITY,
                since_seconds,
                looked_seconds: 0.0,
            };
            |mut entity: EntityWorldMut| _ = entity.insert(adviser)
        });
        commands.spawn((Proving, task));
    }
}

fn advise(
    (dungeon, mechanism, works): (Res<CurrentDungeon>, Res<Mechanism>, Res<Works>),
    (inventory, visit, buttons): (Res<DungeonInventory>, Res<Visit>, Buttons),
    player: Single<&Transform, With<Player>>,
    adviser: Option<Single<&mut Adviser>>,
    mut headline: ResMut<Headline>,
) {
    let is_asked = buttons.is_pressed(Action::Hint);
    let Some(mut adviser) = adviser.filter(|_| mechanism.is_resting()) else {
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
        (adviser.nearest_metres, adviser.since_seconds) = (step.metres, visit.seconds());
    }
    if is_asked {
        let advice = wording::advice(&dungeon, plan());
        headline.show(
            advice
                .as_deref()
                .unwrap_or("Find your feet, and ask again."),
            false,
            &visit,
        );
        adviser.since_seconds = visit.seconds();
    }
}
