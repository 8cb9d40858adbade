//! Plays steps of a machine's proof with a real walker, in the real physics.

use tumbletide_dungeon::{
    machine::MachineState,
    plan::PrizeKind,
    reachability::{Act, PuzzleStep, Ways},
    stature::EYE,
};

use super::*;
use crate::dungeon::bot::{Pilot, Progress, act, wait_to_land};

const LONGEST_WALK_SECONDS: f32 = 40.0;
const LONGEST_SETTLING_SECONDS: f32 = 50.0;

impl Game {
    /// Says whether a walk by a map comes to the spot nearest a point.
    pub fn walks_to(&mut self, ways: &Ways, goal: Vec3) -> bool {
        type Body<'w, 's, 'a> =
            Single<'w, 's, (&'a Transform, (&'a Walker, &'a Health), &'a mut Controls)>;
        let nearest =
            (0..ways.spots.len()).min_by_key(|&it| ways.spots[it].at.distance(goal).to_bits());
        let mut pilot = Pilot::to(nearest.unwrap());
        let mut access = SystemState::<(Solids, Body)>::new(self.0.world_mut());
        (0..(LONGEST_WALK_SECONDS / STEP_SECONDS) as u32).any(|_| {
            self.0.update();
            let (solids, body) = access.get_mut(self.0.world_mut()).unwrap();
            let (pose, walker, mut controls) = body.into_inner();
            *controls = Controls::default();
            pilot.steer(ways, &solids, pose.translation, walker, &mut controls) == Progress::Arrived
        })
    }

    /// Does an act, and waits until the walker and all else is at rest.
    fn perform(&mut self, deed: Act, state: &MachineState) {
        let mut controls = Controls::default();
        act(
            deed,
            self.middle() + self.clockwork().up() * EYE,
            state,
            &mut controls,
        );
        self.hold(controls, 0.1);
        let mut still_seconds = 0.0;
        for _ in 0..(LONGEST_SETTLING_SECONDS / 0.1) as u32 {
            let is_falling = wait_to_land(&self.player_mut::<Walker>().clone(), &mut controls);
            let is_due = matches!(deed, Act::Wait(down) if down != self.clockwork().stance.down);
            let is_still =
                self.clockwork().is_resting() && self.works().is_at_rest(&self.dungeon());
            still_seconds = (still_seconds + 0.1) * f32::from(is_still && !is_falling && !is_due);
            if still_seconds > 4.0 {
                return;
            }
            self.hold(
                Controls {
                    wait: is_due,
                    ..default()
                },
                0.1,
            );
        }
    }
}

fn try_step(dungeon: &Arc<Dungeon>, puzzle: &Puzzle, step: &PuzzleStep) -> Result<(), String> {
    let ((_, before), (room, after)) = (step.before, step.after);
    let mut game = Game(
        Expedition::new(dungeon.clone(), Settings::default())
            .beginning_in(before, step.hearts[0])
            .app(),
    );
    if !game
        .idle(1.5)
        .walks_to(&puzzle.ways(before).unwrap(), step.errand.at)
    {
        return Err(format!("stuck at {:.2}", game.middle()));
    }
    game.perform(step.errand.act, &before);
    let (at, lies) = (game.middle(), game.works().state);
    let is_taken = |kind: PrizeKind| {
        game.0
            .world()
            .resource::<DungeonInventory>()
            .prizes
            .contains(&kind)
    };
    if game.deaths() > 0 {
        Err("died".to_owned())
    } else if matches!(step.errand.act, Act::Take(kind, _) if !is_taken(kind)) {
        Err("out of reach".to_owned())
    } else if lies.watched_from(&dungeon.machine, room) != after {
        Err(format!("things lie as {lies:?}, and not as {after:?}"))
    } else if !game.walks_to(&puzzle.ways(after).unwrap(), step.hearts[1]) || game.deaths() > 0 {
        Err(format!(
            "ended at {at:.2}, cut off from {:.2}",
            step.hearts[1]
        ))
    } else {
        Ok(())
    }
}

pub(super) fn try_steps(dungeon: &Arc<Dungeon>, puzzle: &Puzzle, steps: &[PuzzleStep]) {
    let failures: Vec<_> = (steps.iter())
        .filter_map(|step| {
            let ((room, state), errand) = (step.before, step.errand);
            let (title, why) = (
                &dungeon.rooms[room.0].title,
                try_step(dungeon, puzzle, step).err()?,
            );
            let line = format!(
                "{title}, down {}: from {:.2} to {:.2}, {:?}: {why}",
                state.down, step.hearts[0], errand.at, errand.act
            );
            println!("{line}");
            Some(line)
        })
        .collect();
    assert!(
        failures.is_empty(),
        "{} of {} steps failed",
        failures.len(),
        steps.len()
    );
    println!("{} steps", steps.len());
}
