//! The time glass, which shows the room that the player is in as it is in another era.

use std::sync::Arc;

use bevy::prelude::*;
use tumbletide_dungeon::{
    Dungeon,
    plan::{Era, Moment, PrizeKind},
};

use super::{Controls, CurrentDungeon, DungeonInventory, Happening, Player, Way, eras};

/// The dungeon as the glass shows it, while that is raised.
#[derive(Resource, Default)]
pub struct Glass(pub Option<Arc<Dungeon>>);

impl Glass {
    /// At the player's own era, or at none, it is lowered.
    pub(super) fn showing(present: &Dungeon, era: Option<Era>) -> Self {
        let era = era.filter(|&era| era != present.moment.era);
        Self(era.and_then(|era| {
            let changes = present.moment.changes.clone();
            eras::at(present, Moment { era, changes })
        }))
    }

    pub fn era(&self) -> Option<Era> {
        self.0.as_ref().map(|dungeon| dungeon.moment.era)
    }

    /// What is straight ahead of the player's eyes.
    pub fn or<'a>(&'a self, present: &'a Dungeon) -> &'a Dungeon {
        self.0.as_deref().unwrap_or(present)
    }
}

/// The keys that turn a tumbling dungeon step the glass through the eras, and round again.
pub(super) fn wind(
    (dungeon, inventory): (Res<CurrentDungeon>, Res<DungeonInventory>),
    controls: Single<&Controls, With<Player>>,
    mut glass: ResMut<Glass>,
    mut news: MessageWriter<Happening>,
) {
    let (era, count) = (glass.or(&dungeon).moment.era as usize, Era::ALL.len());
    let is_held = inventory.prizes.contains(&PrizeKind::Glass);
    let wanted = match controls.turn {
        // A death may take the glass back.
        _ if !is_held || controls.undo => None,
        Some(Way::Onward) => Some(Era::ALL[(era + count - 1) % count]),
        Some(Way::Back) => Some(Era::ALL[(era + 1) % count]),
        None => return,
    };
    if wanted != glass.era() {
        *glass = Glass::showing(&dungeon, wanted);
        news.write(Happening::Glimpsed);
    }
}
