//! Rehearsals, which turn a dungeon with nobody inside: to map what can be reached, or to begin
//! play part of the way through.

use std::{ops::ControlFlow, sync::Arc};

use bevy::{ecs::system::SystemState, prelude::*};
use tumbletide_dungeon::{
    DesignError, Dungeon, Fixing, Lever, Settings, Stance,
    plan::{Prefab, RoomPlan},
    reachability::{Flaw, Reachability, ReachabilityBuilder, Rig, Settled, Sighting},
};
use tumbletide_matter::physics::STEP_SECONDS;

use super::{
    Clockwork, Expedition, FillIndex, Moving, Tadpole, Walker,
    interaction::{Carriers, carried_by},
    shutters::Shutters,
    snapshot::Snapshot,
    solids::Solids,
    surroundings::link,
};

/// Long enough after a turn for spheres to roll home and for shutters to open.
pub(super) const SETTLING_SECONDS: f32 = 12.0;

/// Turns the dungeon through every stance, and looks at where its moving things come to rest.
pub fn reachability(dungeon: &Arc<Dungeon>) -> Reachability {
    bevy::tasks::block_on(watched_reachability(dungeon, async |_| {
        ControlFlow::Continue(())
    }))
    .expect("nothing calls it off")
}

/// As [`reachability`]. Now and then `progress` is told the share that is done, and may call
/// the work off.
pub async fn watched_reachability(
    dungeon: &Arc<Dungeon>,
    mut progress: impl AsyncFnMut(f32) -> ControlFlow<()>,
) -> Option<Reachability> {
    let mut app = Expedition::new(dungeon.clone(), Settings::default()).empty_app();
    clear_adrift(app.world_mut(), dungeon);
    let mut builder = ReachabilityBuilder::new(dungeon);
    let stances = if dungeon.design.layout.temporal {
        1
    } else {
        Stance::tour().count()
    };
    for (done, (lever, stance)) in Stance::tour().take(stances).enumerate() {
        let done = done as f32 / stances as f32;
        progress(done).await.continue_value()?;
        if stance != Stance::OPENING {
            turn(&mut app, lever);
        }
        let settled = Settled::of(dungeon, stance);
        for (shutter, &is_open) in app
            .world_mut()
            .resource_mut::<Shutters>()
            .iter_mut()
            .zip(&settled.is_open)
        {
            shutter.is_open = is_open || stance == Stance::OPENING && !dungeon.is_tumbling_grid();
        }
        for _ in 0..SETTLING_SECONDS as u32 {
            progress(done).await.continue_value()?;
            run_for(&mut app, 1.0);
        }
        let mut senses = SystemState::<(Solids, Carriers)>::new(app.world_mut());
        let (solids, movers) = senses.get(app.world()).expect("queries are always there");
        builder.look(&sighting(dungeon, stance, &movers), &settled, &solids);
    }
    Some(builder.finish())
}

/// Turns a prefab through every stance that it can meet, and finds what it declares wrongly.
pub fn audit(plan: &RoomPlan, prefab: &Prefab) -> Result<Vec<Flaw>, DesignError> {
    let mapped = Rig::all(plan, prefab)?.into_iter().map(|rig| {
        let reachability = reachability(&rig.dungeon);
        (rig, reachability)
    });
    Ok(prefab.flaws(&mapped.collect::<Vec<_>>()))
}

impl Expedition {
    /// Begins later: in a stance, which is reached with the full physics, and with the middle of
    /// the player's body at a point.
    pub fn beginning(self, stance: Stance, lever: Lever, middle: Vec3) -> Self {
        let mut app = self.empty_app();
        while app.world().resource::<Clockwork>().stance != stance {
            turn(&mut app, stance.lever_to());
            run_for(&mut app, SETTLING_SECONDS);
        }
        let mut snapshot = Snapshot::take(app.world_mut());
        snapshot.clockwork.lever = lever;
        let pose = Transform::from_translation(middle).with_rotation(snapshot.clockwork.frame());
        snapshot.player = Some((pose, Walker::default()));
        Self {
            outset: Some(Arc::new(snapshot)),
            ..self
        }
    }

    /// The dungeon with no player. With nobody inside, it never turns by itself.
    pub(super) fn empty_app(&self) -> App {
        let mut app = crate::headless_app();
        self.furnish(app.world_mut());
        app
    }
}

/// Runs one whole turn, with its warning.
pub(super) fn turn(app: &mut App, lever: Lever) {
    app.world_mut().resource_mut::<Clockwork>().set_off(lever);
    while !app.world().resource::<Clockwork>().is_resting() {
        app.update();
    }
}

pub(super) fn run_for(app: &mut App, seconds: f32) {
    for _ in 0..(seconds / STEP_SECONDS).round() as u32 {
        app.update();
    }
}

pub(super) fn sighting(dungeon: &Dungeon, stance: Stance, movers: &Carriers) -> Sighting {
    let middles =
        (0..dungeon.movers.len()).map(|mover| carried_by(Some(mover), movers).translation);
    let prizes = dungeon.prizes.iter();
    Sighting {
        stance,
        movers: middles.collect(),
        links: movers
            .iter()
            .filter_map(|(moving, pose)| link(dungeon, *moving, pose))
            .collect(),
        prizes: prizes
            .map(|(prize, carrier)| carried_by(*carrier, movers).transform_point(*prize.at))
            .collect(),
    }
}

/// Removes the sand and water, and the loose things that drift with them. A reachability map
/// computes where matter lies, and does not count on what drifts.
pub(super) fn clear_adrift(world: &mut World, dungeon: &Dungeon) {
    keep_only(world, |_, moving| {
        let mover = moving.map(|moving| &dungeon.movers[moving.0]);
        mover.is_some_and(|mover| !mover.is_loose() || matches!(mover.fixing, Fixing::Link { .. }))
    });
}

/// Removes the tadpoles, and each pool and mover that is not kept.
pub(super) fn keep_only(
    world: &mut World,
    is_kept: impl Fn(Option<&FillIndex>, Option<&Moving>) -> bool,
) {
    let mut all = world.query::<(Entity, AnyOf<(&FillIndex, &Tadpole, &Moving)>)>();
    let others = all
        .iter(world)
        .filter(|&(_, (pool, _, moving))| !is_kept(pool, moving));
    for entity in others.map(|(entity, _)| entity).collect::<Vec<_>>() {
        world.despawn(entity);
    }
}
