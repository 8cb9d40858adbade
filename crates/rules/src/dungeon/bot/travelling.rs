//! Follows the proof of a temporal dungeon, and finds its way afresh after each shift (a journey in
//! time, or a change).

use bevy::prelude::*;
use tumbletide_dungeon::{
    Design, Dungeon, Stance,
    reachability::{ReachabilityBuilder, Settled, Ways},
    stature::EYE,
    verify::{Act, prove},
};

use super::{Bot, Mind, PATIENCE_SECONDS, Pilot, Progress};
use crate::{
    Outcome, Visit,
    dungeon::{
        Controls, CurrentDungeon, DungeonInventory, Health, Player, Timeline, Walker,
        interaction::Carriers, rehearsal::sighting, solids::Solids,
    },
};

pub(super) struct Traveller {
    /// All of the solution but its walks. An unfair dungeon has none.
    agenda: Vec<Act>,
    /// The map of where the bot can walk, with the count of shifts when it was made.
    ways: Option<(usize, Ways)>,
    errand: Option<(Vec3, Pilot)>,
    last_shift_seconds: f32,
}

impl Traveller {
    pub fn new(design: &Design) -> Self {
        let steps = prove(design).into_iter().flat_map(|proof| proof.solution);
        Self {
            agenda: steps
                .map(|step| step.act)
                .filter(|act| *act != Act::Walk)
                .collect(),
            ways: None,
            errand: None,
            last_shift_seconds: 0.0,
        }
    }

    /// Where the next thing to do is. A death may undo the taking of a prize, but never a shift.
    fn target(&self, dungeon: &Dungeon, shifts: usize, has_prize: bool) -> Option<Vec3> {
        let mut since = self.agenda.iter();
        for _ in 0..shifts {
            since.find(|act| matches!(act, Act::Work(_)));
        }
        match since.find(|&act| *act != Act::Take || !has_prize)? {
            Act::Work(effect) => (dungeon.handles.iter())
                .find(|it| it.does == *effect)
                .map(|it| *it.at),
            Act::Take => {
                let mut prizes = dungeon.prizes.iter().map(|(prize, _)| prize);
                prizes
                    .find(|it| Some(it.kind) == dungeon.design.layout.quest)
                    .map(|it| *it.at)
            }
            _ => Some(dungeon.start()),
        }
    }
}

pub(in crate::dungeon) fn travel(
    (dungeon, timeline, inventory): (Res<CurrentDungeon>, Res<Timeline>, Res<DungeonInventory>),
    (solids, movers): (Solids, Carriers),
    player: Single<(&Transform, &Walker, &Health, &mut Controls), With<Player>>,
    (mut bot, mut visit): (ResMut<Bot>, ResMut<Visit>),
) {
    let Mind::Temporal(bot) = &mut bot.0 else {
        return;
    };
    let (pose, walker, hearts, mut controls) = player.into_inner();
    *controls = Controls::looking(controls.gaze);
    if bot
        .ways
        .as_ref()
        .is_none_or(|(shifts, _)| *shifts != timeline.shifts)
    {
        // Until the walker has landed, the new era's colliders may not be there to query.
        if super::wait_to_land(walker, &mut controls) {
            return;
        }
        let (mut builder, stance) = (ReachabilityBuilder::new(&dungeon), Stance::OPENING);
        builder.look(
            &sighting(&dungeon, stance, &movers),
            &Settled::of(&dungeon, stance),
            &solids,
        );
        bot.ways = builder.into_ways().map(|ways| (timeline.shifts, ways));
        (bot.errand, bot.last_shift_seconds) = (None, visit.seconds());
    }
    let target = bot.target(
        &dungeon,
        timeline.shifts,
        inventory.holds(&dungeon) == [true; 2],
    );
    let is_patient = visit.seconds() - bot.last_shift_seconds < PATIENCE_SECONDS;
    let (Some(target), Some((_, ways)), true) = (target, &bot.ways, is_patient) else {
        visit.outcome = Some(Outcome::Stuck);
        return;
    };
    if bot.errand.as_ref().is_none_or(|(old, _)| *old != target) {
        let is_level = |&spot: &usize| ways.spots[spot].at.y < target.y + EYE;
        let spot = ways.best_of(
            ways.within_reach_of(target, &solids).filter(is_level),
            target,
        );
        bot.errand = spot.map(|spot| (target, Pilot::to(spot)));
    }
    let Some((_, pilot)) = &mut bot.errand else {
        visit.outcome = Some(Outcome::Stuck);
        return;
    };
    if pilot.steer(
        ways,
        &solids,
        pose.translation,
        (walker, hearts),
        &mut controls,
    ) == Progress::Arrived
    {
        controls.gaze = (target - pose.translation - Vec3::Y * EYE).normalize_or(controls.gaze);
        controls.interact = true;
    }
}
