//! Begins and ends a voyage, moves it between legs (at sea, ashore, in a dungeon), and saves it at
//! each move.

use std::error::Error;

use bevy::{prelude::*, window::ExitSystems};
use tumbletide_base::{files::WriteError, seed::Seed};
use tumbletide_rules::{
    Saving, Visit, begin_visit,
    island::GoingDown,
    voyage::{Autosave, Leg, Loaded, Order, Outset, Pilot, Slot, Voyage},
};

use super::{Arrival, logbook};
use crate::game::{
    Screen, Shot, Timing,
    launch::end,
    ui::notice::Notice,
    visits::{NextIslands, descend},
};

/// The bot lets the chart be seen for this long before each order.
const PONDER_SECONDS: f32 = 1.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            next_leg.run_if(resource_exists::<GoingDown>),
            report_failed_save.run_if(resource_exists::<Autosave>),
            steer_for_bot.run_if(resource_exists::<Pilot>.and_then(in_state(Screen::Chart))),
        )
            .before(crate::game::Drawing)
            .run_if(resource_exists::<Voyage>),
    );
    app.add_systems(
        Last,
        save_on_quitting
            .after(ExitSystems)
            .run_if(on_message::<AppExit>),
    );
}

pub(in crate::game) fn begin(world: &mut World, seed: Seed, outset: Outset) {
    let begin = |content| -> Result<_, Box<dyn Error>> {
        Ok((
            Voyage::begin(seed, outset, content)?,
            Saving::of_new_voyage()?,
        ))
    };
    match begin(world.resource::<NextIslands>().content.clone()) {
        Ok((voyage, (saving, trouble))) => embark(world, voyage, saving, trouble),
        Err(error) => world.resource_mut::<Notice>().tell(error),
    }
}

pub(in crate::game) fn resume(world: &mut World) {
    let Some(slot) = Slot::usual() else { return };
    let resume = |content| -> Result<_, Box<dyn Error>> {
        let file = slot.claim()?;
        Ok((file.load(content)?, file))
    };
    match resume(&world.resource::<NextIslands>().content) {
        Ok((Loaded { voyage, damage }, file)) => embark(world, voyage, Saving::To(file), damage),
        Err(error) => world.resource_mut::<Notice>().tell(error),
    }
}

/// `notice` is what the player must be told of their saves.
pub(in crate::game) fn embark(
    world: &mut World,
    voyage: Voyage,
    saving: Saving,
    notice: Option<String>,
) {
    let (file, more) = match saving {
        Saving::Never => (None, None),
        Saving::To(file) => (Some(file), None),
        Saving::InPlaceOfLast(file) => match (file.slot().can_go_on(&voyage.content), file.clear())
        {
            (is_unfinished, Ok(kept)) => (
                Some(file),
                kept.filter(|_| is_unfinished)
                    .map(|kept| format!("Your last voyage is kept as {}", kept.display())),
            ),
            (_, Err(error)) => (None, Some(format!("This voyage won't be saved: {error}"))),
        },
    };
    for text in notice.into_iter().chain(more) {
        world.resource_mut::<Notice>().tell(text);
    }
    if let Some(file) = file {
        world.insert_resource(Autosave::to(file));
    }
    world.insert_resource(voyage);
    enter_leg(world);
}

/// Saves and leaves the voyage. Returns whether there was a voyage.
pub(in crate::game) fn disembark(world: &mut World) -> bool {
    let was_sailing = world.contains_resource::<Voyage>();
    if was_sailing {
        if let Err(error) = save_for_good(world) {
            tell_unsaved(&mut world.resource_mut(), &error);
        }
        world.remove_resource::<Voyage>();
        begin_visit(world);
    }
    was_sailing
}

pub(in crate::game) fn next_leg(world: &mut World) {
    take_stock(world);
    enter_leg(world);
}

pub(in crate::game) fn climb_out(world: &mut World) {
    take_stock(world);
    world.resource_mut::<Voyage>().climb_out();
    enter_leg(world);
}

pub(super) fn give(order: Order) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let mut voyage = world.resource_mut::<Voyage>();
        match (voyage.obey(order), &voyage.leg) {
            (false, _) => {}
            (true, Leg::AtSea) => save(world),
            (true, _) => enter_leg(world),
        }
    }
}

fn take_stock(world: &mut World) {
    world.try_resource_scope(|world, mut voyage: Mut<Voyage>| voyage.take_stock(world));
}

fn enter_leg(world: &mut World) {
    let (voyage, underworld) = (
        world.resource::<Voyage>().clone(),
        world
            .resource::<tumbletide_rules::voyage::Underworld>()
            .clone(),
    );
    let begun = voyage.set_out(world, &underworld, |expedition, world| {
        descend(expedition).apply(world);
    });
    if let Err(error) = begun {
        world.resource_mut::<Notice>().tell(error.to_string());
        world.resource_mut::<Voyage>().climb_out();
        return enter_leg(world);
    }
    world.try_resource_scope(|world, pilot: Mut<Pilot>| pilot.board(&voyage, world));
    let is_watched = !(world.contains_resource::<Pilot>()
        || world.contains_resource::<Shot>()
        || world.contains_resource::<Timing>());
    let is_landing =
        matches!(voyage.leg, Leg::Ashore(_)) && world.resource::<Visit>().seconds() == 0.0;
    world.insert_resource(Arrival::of(&voyage.leg, is_watched));
    let screen = if is_landing && is_watched {
        Screen::Arriving
    } else {
        Screen::of_play(Some(&voyage))
    };
    world.resource_mut::<NextState<Screen>>().set(screen);
    save(world);
    // A voyage that is not saved, or that the bot sails, leaves no trace.
    if is_watched && world.contains_resource::<Autosave>() {
        logbook::write_up(world, &voyage);
    }
}

fn save(world: &World) {
    if let Some(autosave) = world.get_resource::<Autosave>() {
        autosave.save(world.resource::<Voyage>().clone());
    }
}

/// Nothing is saved after this, so one more frame of the app can't count the visit again.
fn save_for_good(world: &mut World) -> Result<(), WriteError> {
    let Some(autosave) = world.remove_resource::<Autosave>() else {
        return Ok(());
    };
    take_stock(world);
    autosave.finish(world.resource::<Voyage>().clone())
}

fn save_on_quitting(world: &mut World) {
    if let Err(error) = save_for_good(world) {
        end(Err(error.into())).apply(world);
    }
}

fn report_failed_save(autosave: Res<Autosave>, mut notice: ResMut<Notice>) {
    if let Some(error) = autosave.writer.take_error() {
        tell_unsaved(&mut notice, &error);
    }
}

fn tell_unsaved(notice: &mut Notice, error: &WriteError) {
    notice.tell(format!("The voyage was not saved: {error}"));
}

fn steer_for_bot(
    mut commands: Commands,
    (time, voyage): (Res<Time<Real>>, Res<Voyage>),
    (shot, visit): (Option<Res<Shot>>, Res<Visit>),
    mut pondered_seconds: Local<f32>,
) {
    *pondered_seconds += time.delta_secs();
    let is_posing = shot.is_some_and(|shot| shot.is_due(&visit));
    if let Some(order) = (*pondered_seconds > PONDER_SECONDS && !is_posing)
        .then(|| voyage.bots_order())
        .flatten()
    {
        *pondered_seconds = 0.0;
        commands.queue(give(order));
    }
}
