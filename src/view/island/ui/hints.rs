//! Teaches each control when it is first needed, and says what can be done here.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};

use super::{
    icons::Icon,
    theme::RED_INK,
    widgets::{key_cap, legend, sheet},
};
use crate::{
    island::KeyId,
    models::Emblem,
    play::{
        Visit,
        island::{
            Act, Ashore, Breakable, Critter, Explored, Gate, Mind, Player, Position, Satchel,
            TabletStand, at_boat,
        },
    },
    view::{island::keyboard::LEGEND, screen::Screen},
};

/// The goal and the controls are shown until the player has walked this far.
const WELCOME_METRES: f32 = 14.0;
const BREAKABLE_NEAR_METRES: f32 = 3.5;
/// Rooms explored before sprinting and the map come up, and before they are let drop.
const SPRINT_ROOMS: std::ops::Range<usize> = 2..4;
const MAP_ROOMS: std::ops::Range<usize> = 4..7;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Learnt>();
    app.add_systems(FixedPostUpdate, watch_player);
    app.add_systems(OnEnter(Screen::Map), |mut learnt: ResMut<Learnt>| {
        learnt.0.push(Lesson::Map);
    });
}

/// Kept from island to island.
#[derive(Resource, Default)]
pub(super) struct Learnt(Vec<Lesson>);

#[derive(Clone, Copy, PartialEq)]
enum Lesson {
    Swing,
    Dodge,
    Sprint,
    Map,
}

enum Hint {
    Press(&'static str, &'static str),
    LastTablet,
    Locked(KeyId),
    Welcome,
    EmptyHanded,
}

fn watch_player(player: Single<&Player>, mut learnt: ResMut<Learnt>) {
    let lesson = match player.act {
        Act::Swinging(_) => Some(Lesson::Swing),
        Act::Dodging(_) => Some(Lesson::Dodge),
        Act::Free => player.is_sprinting.then_some(Lesson::Sprint),
    };
    let new = lesson.filter(|lesson| !learnt.0.contains(lesson));
    learnt.0.extend(new);
}

pub(super) fn draw(
    mut contexts: EguiContexts,
    (atlas, visit, satchel, explored): (Res<Ashore>, Res<Visit>, Res<Satchel>, Res<Explored>),
    learnt: Res<Learnt>,
    player: Single<&Position, With<Player>>,
    (tablets, gates): (Query<&TabletStand>, Query<&Gate>),
    (critters, breakables): (Query<&Critter>, Query<&Position, With<Breakable>>),
) -> Result {
    let at = player.now;
    let needs = |lesson| !learnt.0.contains(&lesson);
    let is_threatened = critters.iter().any(|critter| critter.mind != Mind::Idle);
    let hint = if visit.outcome.is_some() {
        return Ok(());
    } else if let Some(tablet) = tablets.iter().find(|tablet| tablet.is_in_reach(at)) {
        if tablet.room == atlas.last_room() {
            Hint::LastTablet
        } else {
            Hint::Press("E", "Take the tablet")
        }
    } else if at_boat(&atlas, at) && satchel.tablets > 0 {
        Hint::Press("E", "Sail away")
    } else if visit.walked_metres < WELCOME_METRES {
        Hint::Welcome
    } else if at_boat(&atlas, at) {
        Hint::EmptyHanded
    } else if let Some(gate) = gates.iter().find(|gate| gate.is_in_reach(at)) {
        Hint::Locked(gate.key)
    } else if is_threatened && needs(Lesson::Swing) {
        Hint::Press("J", "Swing your machete")
    } else if is_threatened && needs(Lesson::Dodge) {
        Hint::Press("Space", "Dodge when the ground turns red")
    } else if needs(Lesson::Swing)
        && breakables
            .iter()
            .any(|thing| thing.now.distance(at) < BREAKABLE_NEAR_METRES)
    {
        Hint::Press("J", "Break it open")
    } else if needs(Lesson::Sprint)
        && (SPRINT_ROOMS.contains(&explored.len()) || critters.iter().any(Critter::is_hunter))
    {
        Hint::Press("Shift", "Hold to sprint")
    } else if needs(Lesson::Map) && MAP_ROOMS.contains(&explored.len()) {
        Hint::Press("M", "Unfold your map")
    } else {
        return Ok(());
    };
    let (anchor, inset) = match hint {
        // It is wide, so it keeps clear of the pier and of the seed.
        Hint::Welcome if atlas.dock.1.outward().y < 0.0 => (egui::Align2::CENTER_TOP, 0.0),
        Hint::Welcome => (egui::Align2::CENTER_BOTTOM, 70.0),
        _ => (egui::Align2::CENTER_BOTTOM, 20.0),
    };
    sheet(
        contexts.ctx_mut()?,
        "hint",
        anchor,
        egui::vec2(0.0, inset),
        |ui| hint.show(ui),
    );
    Ok(())
}

impl Hint {
    fn show(self, ui: &mut egui::Ui) {
        ui.horizontal(|ui| match self {
            Self::Press(key, deed) => {
                key_cap(ui, key);
                ui.label(deed);
            }
            Self::LastTablet => {
                key_cap(ui, "E");
                ui.label("Take the tablet.");
                ui.colored_label(RED_INK, "Something sleeps beneath this one.");
            }
            Self::Locked(key) => {
                Icon::Key(key).show(ui);
                ui.label(format!(
                    "Locked. The {} key lies nearby.",
                    Emblem::of(key).name
                ));
            }
            Self::Welcome => {
                Icon::Tablet { is_held: true }.show(ui);
                ui.label(
                    "Find a stone tablet and bring it back to your boat. Take more if you dare.",
                );
            }
            Self::EmptyHanded => {
                ui.label("You need a tablet to find your way from here.");
            }
        });
        if matches!(self, Self::Welcome) {
            legend(ui, &LEGEND);
        }
    }
}
