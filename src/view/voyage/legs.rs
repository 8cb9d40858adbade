//! Begins and ends a voyage, moves it from one leg to the next, and saves it at each move.

use bevy::{prelude::*, window::ExitSystems};

use crate::{
    files::WriteError,
    play::{
        Autoplay, Visit, begin_visit,
        island::GoingDown,
        voyage::{Leg, Loaded, Order, Pilot, Slot, Voyage},
    },
    seed::Seed,
    view::{
        Screen, Shot, Timing,
        launch::end,
        ui::notice::Notice,
        visits::{NextIslands, descend},
    },
};

/// The bot lets the chart be seen for this long before each order.
const PONDER_SECONDS: f32 = 1.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            next_leg.run_if(resource_exists::<GoingDown>),
            steer_for_bot.run_if(resource_exists::<Pilot>.and_then(in_state(Screen::Chart))),
        )
            .before(crate::view::Drawing)
            .run_if(resource_exists::<Voyage>),
    );
    app.add_systems(
        Last,
        save_on_quitting
            .after(ExitSystems)
            .run_if(on_message::<AppExit>),
    );
}

pub(in crate::view) fn begin(world: &mut World, seed: Seed) {
    match Voyage::begin(seed, world.resource::<NextIslands>().content.clone()) {
        Ok(voyage) => embark(world, voyage, None),
        Err(faults) => world.resource_mut::<Notice>().tell(faults),
    }
}

pub(in crate::view) fn resume(world: &mut World) {
    let Some(slot) = Slot::usual() else { return };
    let loaded = slot.load(&world.resource::<NextIslands>().content);
    let mut notice = world.resource_mut::<Notice>();
    match loaded {
        Ok(Loaded { voyage, damage }) => {
            if let Some(damage) = damage {
                notice.tell(damage);
            }
            embark(world, voyage, Some(slot));
        }
        Err(faults) => notice.tell(faults),
    }
}

/// With no `slot`, a player's voyage takes their usual one, and what was there is kept.
pub(in crate::view) fn embark(world: &mut World, voyage: Voyage, slot: Option<Slot>) {
    let is_attended = !(world.contains_resource::<Autoplay>()
        || world.contains_resource::<Shot>()
        || world.contains_resource::<Timing>());
    if let Some(slot) = slot.or_else(|| is_attended.then(|| free_usual_slot(world)).flatten()) {
        world.insert_resource(slot);
    }
    world.insert_resource(voyage);
    enter_leg(world);
}

fn free_usual_slot(world: &mut World) -> Option<Slot> {
    let mut notice = world.resource_mut::<Notice>();
    let Some(slot) = Slot::usual() else {
        notice.tell("The system names no folder for your files, so this voyage won't be saved.");
        return None;
    };
    let cleared = slot.clear();
    match &cleared {
        Ok(Some(kept)) => notice.tell(format!("Your last voyage is kept as {}", kept.display())),
        Ok(None) => {}
        Err(error) => notice.tell(format!("This voyage won't be saved: {error}")),
    }
    cleared.ok().map(|_| slot)
}

/// Saves and leaves the voyage. Gives whether there was one.
pub(in crate::view) fn disembark(world: &mut World) -> bool {
    let was_sailing = world.contains_resource::<Voyage>();
    if was_sailing {
        take_stock(world);
        save_or_tell(world);
        world.remove_resource::<Voyage>();
        world.remove_resource::<Slot>();
        begin_visit(world);
    }
    was_sailing
}

pub(in crate::view) fn next_leg(world: &mut World) {
    take_stock(world);
    enter_leg(world);
}

pub(in crate::view) fn climb_out(world: &mut World) {
    take_stock(world);
    world.resource_mut::<Voyage>().climb_out();
    enter_leg(world);
}

pub(super) fn give(order: Order) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let mut voyage = world.resource_mut::<Voyage>();
        match (voyage.obey(order), &voyage.leg) {
            (false, _) => {}
            (true, Leg::AtSea) => save_or_tell(world),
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
        world.resource::<crate::play::voyage::Underworld>().clone(),
    );
    let begun = voyage.set_out(world, &underworld, |expedition, world| {
        descend(expedition).apply(world);
    });
    if let Err(error) = begun {
        world.resource_mut::<Notice>().tell(error.to_string());
        world.resource_mut::<Voyage>().climb_out();
        return enter_leg(world);
    }
    world.try_resource_scope(|world, pilot: Mut<Pilot>| pilot.board(world));
    (world.resource_mut::<NextState<Screen>>()).set(Screen::of_play(Some(&voyage)));
    save_or_tell(world);
}

fn save(world: &World) -> Result<(), WriteError> {
    let saved = world
        .get_resource::<Slot>()
        .zip(world.get_resource::<Voyage>());
    saved.map_or(Ok(()), |(slot, voyage)| slot.write(voyage))
}

fn save_or_tell(world: &mut World) {
    if let Err(error) = save(world) {
        (world.resource_mut::<Notice>()).tell(format!("The voyage was not saved: {error}"));
    }
}

fn save_on_quitting(world: &mut World) {
    take_stock(world);
    if let Err(error) = save(world) {
        end(Err(error.into())).apply(world);
    }
    // The app may run one more frame, which must not count the visit again.
    world.remove_resource::<Slot>();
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
