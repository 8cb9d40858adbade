//! The boat comes in from the open sea, and the player is told what lies ahead.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Align2, Key, Label, RichText, Vec2},
};
use tumbletide_rules::{
    island::{CurrentIsland, FindKind, IslandInventory, Landfall},
    voyage::{Leg, Voyage},
};

use super::endings::falls_left;
use crate::game::{
    Screen,
    buttons::Buttons,
    loading_screen::LoadingScreen,
    ui::{
        Interface,
        widgets::{faded, legend, sheet},
    },
};

const LANDING_SECONDS: f32 = 4.0;
/// A key that is still held from the chart does not skip the landing.
const DEAF_SECONDS: f32 = 1.0;
const HOMING_SECONDS: f32 = 6.0;
const SHEET_POINTS: f32 = 360.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Arrival>();
    app.add_systems(Update, come_in);
    let is_arriving = in_state(Screen::Arriving)
        .and_then(resource_exists::<CurrentIsland>)
        .and_then(resource_exists::<Voyage>);
    app.add_systems(
        EguiPrimaryContextPass,
        announce.run_if(is_arriving).in_set(Interface::Menus),
    );
}

#[derive(Resource, Default)]
pub(in crate::game) struct Arrival {
    /// Until the boat is at the pier.
    pub seconds_left: f32,
}

impl Arrival {
    pub(super) fn of(leg: &Leg, is_watched: bool) -> Self {
        let seconds = if matches!(leg, Leg::Home) {
            HOMING_SECONDS
        } else {
            LANDING_SECONDS
        };
        Self {
            seconds_left: seconds * f32::from(is_watched),
        }
    }
}

fn come_in(
    time: Res<Time<Real>>,
    loading_screen: Res<LoadingScreen>,
    mut arrival: ResMut<Arrival>,
) {
    if !loading_screen.is_down() {
        arrival.seconds_left = (arrival.seconds_left - time.delta_secs().min(0.25)).max(0.0);
    }
}

fn announce(
    mut contexts: EguiContexts,
    (voyage, landfall, inventory): (Res<Voyage>, Res<Landfall>, Res<IslandInventory>),
    (atlas, arrival, buttons): (Res<CurrentIsland>, Res<Arrival>, Buttons),
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    // The sheet is on the side away from the pier's end, where the boat comes in.
    let side = if atlas.dock.1.outward().x < 0.0 {
        Align2::RIGHT_CENTER
    } else {
        Align2::LEFT_CENTER
    };
    let is_skipped = sheet(contexts.ctx_mut()?, "arrival", side, Vec2::ZERO, |ui| {
        ui.set_width(SHEET_POINTS);
        ui.add(Label::new(RichText::new(&voyage.here().name).size(28.0)).wrap());
        ui.separator();
        for line in lines(&voyage, &landfall, &inventory) {
            ui.add(Label::new(RichText::new(line).size(19.0)).wrap());
        }
        if let Some(lives) = voyage.lives() {
            ui.label(faded(falls_left(lives)));
        }
        legend(ui, &[(buttons.either("Enter", "A"), "go ashore")]);
        ui.input(|input| input.key_pressed(Key::Enter) || input.pointer.primary_clicked())
    });
    let is_walking = buttons.stride() + buttons.arrows() != default();
    if is_skipped || is_walking && arrival.seconds_left < LANDING_SECONDS - DEAF_SECONDS {
        screen.set(Screen::Playing);
    }
    Ok(())
}

fn lines(voyage: &Voyage, landfall: &Landfall, inventory: &IslandInventory) -> Vec<String> {
    if voyage.log.track.len() == 1 {
        return [
            "The storm took your ship, your charts and your crew. It left you this boat.",
            "Home lies east, past five seas and the guardian of each.",
            "Only the islands' stone tablets show the way on. A shrine on the way has something to teach you.",
        ]
        .map(str::to_owned)
        .into();
    }
    let has = |kind| landfall.finds.iter().any(|find| find.kind == kind);
    let guardian = (landfall.guardian.as_ref()).map(|it| {
        format!(
            "{} sleeps inland, and bars the way east.",
            it.title.as_deref().unwrap_or("Something")
        )
    });
    let facts = [
        (
            landfall.has_cure && landfall.is_fevered,
            "The cure for the fever lies under the hatch by the dock.",
        ),
        (
            !landfall.has_cure && landfall.is_fevered,
            "The crew is down with a fever.",
        ),
        (
            has(FindKind::Hatch) && !landfall.has_cure,
            "A hatch by the dock leads down into a tumbling dungeon.",
        ),
        (
            landfall.has_fort && guardian.is_none(),
            "The fort's guns keep the hunter asleep.",
        ),
        (
            inventory.has_spyglass,
            "You have a map of the whole island.",
        ),
        (
            has(FindKind::Shrine),
            "There is a shrine on the way inland.",
        ),
        (
            voyage.log.track.len() == 2,
            "Cut bushes and crates for fruit, which heals.",
        ),
        (has(FindKind::Treasure), "A treasure is hidden here."),
        (
            has(FindKind::Friend),
            "Inland, something calls from a cage.",
        ),
    ];
    let facts = facts
        .into_iter()
        .filter(|it| it.0)
        .map(|it| it.1.to_owned());
    guardian.into_iter().chain(facts).collect()
}
