//! A whole voyage, played by the bot with no window.

use tumbletide_base::files::WriteError;

use super::{Leg, Pilot, SaveFile, Underworld, Voyage};
use crate::{Report, Visit, headless_app};

/// Plays the voyage to its end. If there is a file, the voyage is saved before each leg.
pub fn run_headless(
    mut voyage: Voyage,
    pilot: &Pilot,
    underworld: &Underworld,
    file: Option<&SaveFile>,
) -> Result<Report, WriteError> {
    loop {
        file.map(|file| file.write(&voyage)).transpose()?;
        if let Some(report) = play_leg(&mut voyage, pilot, underworld, |_| {}) {
            return Ok(report);
        }
    }
}

/// Gives a report if the voyage has ended. `watch` is shown the visit as it ends.
pub(super) fn play_leg(
    voyage: &mut Voyage,
    pilot: &Pilot,
    underworld: &Underworld,
    watch: impl FnOnce(&bevy::prelude::World),
) -> Option<Report> {
    match voyage.leg {
        Leg::Home | Leg::Lost => return Some(voyage.report(None)),
        Leg::AtSea => {
            let is_done = voyage.bots_order().is_some_and(|order| voyage.obey(order));
            assert!(is_done, "a voyage is never stranded");
            return None;
        }
        Leg::Ashore(_) | Leg::Below(..) => {}
    }
    let mut app = headless_app();
    let begun = voyage.set_out(app.world_mut(), underworld, |expedition, world| {
        expedition.begin(world);
    });
    if begun.is_err() {
        // The voyage can be won without any generated dungeon.
        voyage.climb_out();
        return None;
    }
    pilot.board(voyage, app.world_mut());
    while !voyage.is_leg_over(app.world()) {
        app.update();
    }
    watch(app.world());
    let loss = (app.world().resource::<Visit>().report()).and_then(|it| voyage.bots_loss(it));
    if loss.is_none() {
        voyage.take_stock(app.world_mut());
    }
    loss
}
