//! Follows the proof of a temporal dungeon, and finds its way afresh after each shift (a journey in
//! time, or a change).

use bevy::prelude::*;
use tumbletide_dungeon::{
    Dungeon, Stance,
    plan::Gain,
    reachability::{ReachabilityBuilder, Settled, Ways},
    stature::EYE,
    verify::{Act, Step, way_to_win},
};

use super::{Bot, Mind, PATIENCE_SECONDS, Pilot, Progress};
use crate::{
    Outcome, Visit,
    dungeon::{
        Controls, CurrentDungeon, DungeonInventory, Health, Player, Timeline, Walker,
        interaction::Carriers, rehearsal::sighting, solids::Solids,
    },
};

#[derive(Default)]
pub(super) struct Traveller {
    /// The map of where the bot can walk, with the count of shifts when it was made.
    ways: Option<(usize, Ways)>,
    errand: Option<Errand>,
    last_shift_seconds: f32,
}

struct Errand {
    /// The counts of shifts, sights and prizes. The errand is dropped when they change.
    occasion: [usize; 3],
    target: Vec3,
    is_only_looked_at: bool,
    pilot: Pilot,
}

/// Where a step is done.
fn target(dungeon: &Dungeon, step: &Step) -> Option<Vec3> {
    let prize = |kind| dungeon.prizes.iter().find(|it| it.0.kind == kind);
    let at = match &step.act {
        Act::Work(effect) => dungeon.handles.iter().find(|it| it.does == *effect)?.at,
        Act::Gain(Gain::Seen(name)) => dungeon.sights.iter().find(|it| it.name == *name)?.at,
        &Act::Gain(Gain::Taken(kind)) => prize(kind)?.0.at,
        Act::Take => prize(dungeon.design.layout.quest?)?.0.at,
        _ => dungeon.design.layout.start,
    };
    Some(*at)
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
    let at = pose.translation;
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
        bot.last_shift_seconds = visit.seconds();
    }
    let occasion = [timeline.shifts, timeline.seen.len(), inventory.prizes.len()];
    let choose = |ways: &Ways| {
        let steps = way_to_win(
            &dungeon.design,
            &timeline.progress(&dungeon, &inventory, at),
        );
        let step = steps.iter().find(|step| step.act != Act::Walk)?;
        let target = target(&dungeon, step)?;
        // A sight may lie on the floor, below every spot.
        let is_only_looked_at = matches!(step.act, Act::Gain(Gain::Seen(_)));
        let is_level = |&spot: &usize| is_only_looked_at || ways.spots[spot].at.y < target.y + EYE;
        let spots = ways.within_reach_of(target, &solids).filter(is_level);
        Some(Errand {
            occasion,
            target,
            is_only_looked_at,
            pilot: Pilot::to(ways.best_of(spots, target)?),
        })
    };
    let kept = bot.errand.take().filter(|it| it.occasion == occasion);
    bot.errand = kept.or_else(|| choose(&bot.ways.as_ref()?.1));
    let is_patient = visit.seconds() - bot.last_shift_seconds < PATIENCE_SECONDS;
    let (Some(errand), Some((_, ways)), true) = (&mut bot.errand, &bot.ways, is_patient) else {
        visit.outcome = Some(Outcome::Stuck);
        return;
    };
    if (errand.pilot).steer(ways, &solids, at, (walker, hearts), &mut controls) == Progress::Arrived
    {
        controls.gaze = (errand.target - at - Vec3::Y * EYE).normalize_or(controls.gaze);
        controls.interact = !errand.is_only_looked_at;
    }
}
