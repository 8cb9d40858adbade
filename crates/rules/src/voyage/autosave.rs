//! Saves a voyage while it is played, so that a crash loses next to nothing.

use std::sync::Arc;

use bevy::prelude::*;
use tumbletide_base::files::{BackgroundWriter, WriteError};

use super::{SaveFile, Voyage};
use crate::{
    Rules, Visit, dungeon,
    island::{GoingDown, Happening},
};

/// Five seconds. This keeps the player's place, when nothing else happens.
const STEPS_BETWEEN_SAVES: u32 = 300;

pub(crate) fn plugin(app: &mut App) {
    let is_saved = resource_exists::<Autosave>.and_then(resource_exists::<Voyage>);
    app.add_systems(
        FixedUpdate,
        save_progress.run_if(is_saved.and_then(is_due)).after(Rules),
    );
}

#[derive(Resource)]
pub struct Autosave {
    file: Arc<SaveFile>,
    pub writer: BackgroundWriter,
}

impl Autosave {
    pub fn to(file: SaveFile) -> Self {
        Self {
            file: file.into(),
            writer: BackgroundWriter::start(),
        }
    }

    pub fn save(&self, voyage: Voyage) {
        let file = self.file.clone();
        self.writer.write(move || file.write(&voyage));
    }

    /// Saves for the last time, and waits until that is done.
    pub fn finish(mut self, voyage: Voyage) -> Result<(), WriteError> {
        self.save(voyage);
        self.writer.finish()
    }
}

fn is_due(
    visit: Res<Visit>,
    (mut ashore, mut below): (MessageReader<Happening>, MessageReader<dungeon::Happening>),
    mut last: Local<(u32, bool)>,
) -> bool {
    let news = ashore.read().filter(|&&news| changes_a_save(news)).count() + below.read().count();
    let now = (visit.steps / STEPS_BETWEEN_SAVES, visit.outcome.is_some());
    std::mem::replace(&mut *last, now) != now || news > 0
}

fn changes_a_save(news: Happening) -> bool {
    !matches!(
        news,
        Happening::CritterHit(_)
            | Happening::AttackLanded(_)
            | Happening::Dodged(_)
            | Happening::Used(..)
            | Happening::Parried(_)
            | Happening::Glanced(_)
            | Happening::Charmed(..)
            | Happening::Sparked(..)
            | Happening::MothsBurst(..)
            | Happening::Chirped(_)
            | Happening::PupsFlooded
            | Happening::ActedOut(..)
    )
}

fn save_progress(world: &mut World) {
    // The move to the dungeon is about to be made, and saves for itself.
    if world.contains_resource::<GoingDown>() {
        return;
    }
    let mut voyage = world.resource::<Voyage>().clone();
    voyage.take_stock(world);
    // The end of a visit is still being shown, and must not be counted twice.
    if world.resource::<Visit>().outcome.is_none() {
        world.resource_mut::<Voyage>().bypass_change_detection().leg = voyage.leg.clone();
    }
    world.resource::<Autosave>().save(voyage);
}
