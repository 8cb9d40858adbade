//! Chooses the bot's next errand in a dungeon of mechanisms. What they declare says what to do, and a
//! map of the nearest few says where to stand.

use std::sync::Arc;

use bevy::prelude::*;
use tumbletide_dungeon::{
    Dungeon, RoomId,
    machine::MachineState,
    reachability::{Errand, Guide, Ways},
    verify::{Act, Standing, Step, way_through},
};

pub(super) struct Router {
    dungeon: Arc<Dungeon>,
    guide: Option<Guide>,
    /// A step that takes several errands. The declarations know nothing of the places between them.
    unfinished: Option<Step>,
}

impl Router {
    pub fn new(dungeon: Arc<Dungeon>) -> Self {
        Self {
            dungeon,
            guide: None,
            unfinished: None,
        }
    }

    /// The errand, and how many steps are left after it.
    pub fn errand(
        &mut self,
        standing: &Standing,
        state: &MachineState,
        at: Vec3,
    ) -> Option<(Errand, usize)> {
        let (dungeon, steps) = (&self.dungeon, way_through(&self.dungeon.design, standing));
        let end = steps.iter().position(|step| step.act != Act::Walk)?;
        let installations = |room: RoomId| {
            let beside = dungeon
                .neighbours(room)
                .filter(move |_| dungeon.is_hall(room));
            (beside.chain([room])).filter_map(|room| dungeon.design.installation_of(room))
        };
        let mut wanted = Vec::new();
        let ahead = steps[..=end]
            .iter()
            .filter_map(|it| dungeon.design.installation_of(it.room));
        for installation in installations(standing.room).chain(ahead) {
            wanted.extend(
                (wanted.len() < 2 && !wanted.contains(&installation)).then_some(installation),
            );
        }
        let kept = (self.guide.take())
            .filter(|it| wanted.iter().all(|own| it.installations.contains(own)));
        let guide = self
            .guide
            .insert(kept.unwrap_or_else(|| Guide::of(dungeon, wanted)));
        let mapped = steps[..=end].iter().take_while(|it| guide.maps(it.room));
        // The furthest that will do. A hall that stands upright has no place to go to.
        let ahead = steps[..mapped.count()].iter().rev();
        let unfinished = self.unfinished.take().filter(|it| guide.maps(it.room));
        let mut goals = unfinished.iter().chain(ahead);
        let (goal, (errand, is_all)) =
            goals.find_map(|it| Some((it, guide.errand(*state, at, it)?)))?;
        self.unfinished = (!is_all).then(|| goal.clone());
        Some((errand, steps.len()))
    }

    pub fn ways(&self, state: &MachineState) -> Option<Ways> {
        self.guide.as_ref()?.ways(*state)
    }
}
