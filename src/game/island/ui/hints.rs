//! Says what can be done here, in one line at the foot of the screen.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};
use tumbletide_art::Emblem;
use tumbletide_island::{KeyId, Move, Role};
use tumbletide_rules::{
    Visit,
    island::{
        Crew, Critter, CurrentIsland, Duel, Explored, Find, FindKind, Gate, Health, Hindrance,
        IslandInventory, Landfall, Mind, Player, Position, Powers, Riding, Spent, TabletStand,
        Task, Walker, at_boat, hindrance,
    },
    voyage::Voyage,
};

use super::{
    icons::Icon,
    lessons::{Coach, Lesson},
    route_hints::{self, Surroundings},
    theme::RED_INK,
    widgets::{faint_sheet, key_cap, legend},
};
use crate::game::{buttons::Buttons, island::keyboard, preferences::Action};

/// The goal and the controls are shown until the player has walked this far.
const WELCOME_METRES: f32 = 14.0;
/// A critter must not be hidden by the hint's paper.
const OPACITY_IN_A_FIGHT: f32 = 0.65;
/// The ground that lies behind a hint at the foot of the screen, in metres from the player.
const BEHIND_HINT: Rect = Rect {
    min: Vec2::new(-12.0, 6.0),
    max: Vec2::new(12.0, 11.0),
};
pub(super) const NEAR_METRES: f32 = 3.5;

pub(super) enum Hint {
    Press(Action, &'static str),
    /// A control that the player has not used yet.
    Suggest(Lesson, &'static str),
    Words(&'static str),
    /// With how many are done, of how many.
    Tally(&'static str, [u32; 2]),
    /// With what is said of taking it.
    FatefulTablet(&'static str),
    /// A cache, and whether its move is known.
    Cache(Move, bool),
    Locked(KeyId),
    Welcome,
}

pub(super) fn draw(
    (mut contexts, time): (EguiContexts, Res<Time>),
    (atlas, visit, inventory, explored): (
        Res<CurrentIsland>,
        Res<Visit>,
        Res<IslandInventory>,
        Res<Explored>,
    ),
    (mut coach, landfall, spent, buttons): (Coach, Res<Landfall>, Res<Spent>, Buttons),
    (voyage, castaways): (Option<Res<Voyage>>, Query<(&Crew, &Position)>),
    (player, surroundings): (
        Single<(&Position, &Walker, &Health, Has<Riding>), With<Player>>,
        Surroundings,
    ),
    (tablets, gates): (Query<&TabletStand>, Query<&Gate>),
    (powers, duel, critters): (Res<Powers>, Option<Res<Duel>>, Query<(&Critter, &Position)>),
) -> Result {
    let (&Position { now: at, .. }, walker, health, is_riding) = *player;
    let is_threatened = coach.is_threatened();
    let hindrance = hindrance(&inventory, &spent, &landfall);
    let roused = critters.iter().filter(|it| it.0.mind != Mind::Idle);
    let escort = (roused.filter_map(|it| it.0.species.role))
        .find(|&role| voyage.as_ref().is_some_and(|it| is_new(role, it)));
    let is_first_island = voyage.is_none_or(|voyage| voyage.log.track.len() == 1);
    let find = landfall.waiting(&spent).find(|find| find.is_in_reach(at));
    let is_left_waiting = |(crew, position): (&Crew, &Position)| {
        crew.place_in_line.is_none()
            && position.now.distance(at) < NEAR_METRES
            && !landfall.has_berth_free(&inventory)
    };
    let hint = if visit.outcome.is_some() || is_riding || duel.is_some() {
        return Ok(());
    } else if let Some(tablet) = tablets.iter().find(|tablet| tablet.is_in_reach(at)) {
        at_tablet(
            tablet.room == atlas.last_room() && landfall.has_hunter(),
            tablet.turns_tide,
        )
    } else if let Some(hint) = surroundings.at_hand(at) {
        hint
    } else if let Some(hint) = find.and_then(|&find| at_find(find, &inventory, &landfall, &powers))
    {
        hint
    } else if at_boat(&atlas, at) && hindrance.is_none() {
        let leaves_cure = landfall.is_fevered && landfall.has_cure;
        Hint::Press(
            Action::Interact,
            if leaves_cure {
                "Sail without the cure, and lose a hand at each crossing"
            } else {
                "Sail away"
            },
        )
    } else if visit.walked_metres < WELCOME_METRES && is_first_island {
        Hint::Welcome
    } else if at_boat(&atlas, at) && visit.walked_metres >= WELCOME_METRES {
        Hint::Words(match hindrance {
            Some(Hindrance::Guardian) => "The storm won't let you by until the guardian is beaten.",
            _ => "You need a tablet to find your way from here.",
        })
    } else if castaways.iter().any(is_left_waiting) {
        Hint::Words("There is no berth free. A harbour can fit another.")
    } else if let Some(gate) = gates.iter().find(|gate| gate.is_in_reach(at)) {
        Hint::Locked(gate.key)
    } else if is_threatened && buttons.is_down(Action::Spyglass) {
        Hint::Words("There is no time to look afar.")
    } else if let Some(hint) = coach.rescue(*health) {
        hint
    } else if let Some(role) = escort {
        Hint::Words(answer_to(role))
    } else if let Some(hint) = surroundings.challenge(at) {
        hint
    } else if let Some(footing) = walker.footing.filter(|_| coach.is_ground_new()) {
        route_hints::underfoot(footing)
    } else if let Some(hint) = is_first_island
        .then(|| coach.control(at, &atlas, &explored))
        .flatten()
    {
        hint
    } else {
        return Ok(());
    };
    if let Hint::Suggest(lesson, _) = hint {
        coach.note_suggested(lesson, time.delta_secs());
    }
    let (anchor, inset) = match hint {
        // The welcome is wide, so it is placed clear of the pier and of the corners' panels.
        Hint::Welcome if atlas.dock.1.outward().y < 0.0 => (egui::Align2::CENTER_TOP, 92.0),
        Hint::Welcome => (egui::Align2::CENTER_BOTTOM, 70.0),
        _ if critters
            .iter()
            .any(|it| BEHIND_HINT.contains(it.1.now - at)) =>
        {
            (egui::Align2::CENTER_TOP, 0.0)
        }
        _ => (egui::Align2::CENTER_BOTTOM, 20.0),
    };
    faint_sheet(
        contexts.ctx_mut()?,
        "hint",
        (anchor, egui::vec2(0.0, inset)),
        if is_threatened {
            OPACITY_IN_A_FIGHT
        } else {
            1.0
        },
        |ui| hint.show(ui, &buttons),
    );
    Ok(())
}

fn at_tablet(wakes_hunter: bool, turns_tide: bool) -> Hint {
    match (wakes_hunter, turns_tide) {
        (true, true) => Hint::FatefulTablet("Something sleeps beneath it, and the tide will turn."),
        (true, false) => Hint::FatefulTablet("Something sleeps beneath this one."),
        (false, true) => Hint::FatefulTablet("The tide will turn."),
        (false, false) => Hint::Press(Action::Interact, "Take the tablet"),
    }
}

fn at_find(
    find: Find,
    inventory: &IslandInventory,
    landfall: &Landfall,
    powers: &Powers,
) -> Option<Hint> {
    if let Some(opener) = find.kind.opener() {
        return Some(Hint::Cache(opener, powers.knows(opener)));
    } else if matches!(find.kind, FindKind::Shrine | FindKind::Spoils) {
        return Some(Hint::Press(Action::Interact, "Choose a gift"));
    }
    if find.kind == FindKind::Hatch {
        return Some(Hint::Press(
            Action::Interact,
            if landfall.has_cure {
                "Go down to the Alchemist's dungeon"
            } else {
                "Go down into the dungeon"
            },
        ));
    }
    let task = Task::of(find.kind)?;
    let (order, lack) = match task {
        Task::Mend => (
            "Have the bridge mended",
            "A deckhand could mend this bridge.",
        ),
        Task::Pick => ("Have the lock picked", "A lookout could pick this lock."),
        Task::Dig => ("Have it dug up", "A cook could dig here."),
    };
    Some(
        if inventory
            .crew
            .iter()
            .all(|hand| Task::skill_of(hand.role) != task)
        {
            Hint::Words(lack)
        } else if landfall.is_fevered {
            Hint::Words("The crew is too fevered to work.")
        } else {
            Hint::Press(Action::Interact, order)
        },
    )
}

fn is_new(role: Role, voyage: &Voyage) -> bool {
    let mut met = voyage
        .log
        .met
        .iter()
        .filter_map(|it| voyage.content.species(it).ok());
    met.all(|it| it.role != Some(role))
}

fn answer_to(role: Role) -> &'static str {
    match role {
        Role::Shield => "A shield turns your blade. Get behind it.",
        Role::Burrower => "Step off the mark, and strike as it comes up.",
        Role::Healer => "The healer mends the others. Go for it first.",
    }
}

fn riddle(opener: Move) -> &'static str {
    match opener {
        Move::Spin => "All six bells must ring at once.",
        Move::Dash => "The brambles close on anything slow.",
        Move::Parry => "Meet the sentry's blow just as it lands.",
        Move::Harpoon => "The chest hangs from a target.",
        Move::Keg => "There is gold in this boulder's cracks.",
        Move::Grapple => "The pillar could be pulled down by its ring.",
    }
}

impl Hint {
    fn show(self, ui: &mut egui::Ui, buttons: &Buttons) {
        ui.horizontal(|ui| match self {
            Self::Press(action, deed) => {
                key_cap(ui, &buttons.cap(action));
                ui.label(deed);
            }
            Self::Suggest(lesson, deed) => {
                if let Some(action) = lesson.action() {
                    key_cap(ui, &buttons.cap(action));
                }
                ui.label(deed);
            }
            Self::FatefulTablet(warning) => {
                key_cap(ui, &buttons.cap(Action::Interact));
                ui.label("Take the tablet.");
                ui.colored_label(RED_INK, warning);
            }
            Self::Cache(opener, is_known) => {
                if is_known {
                    key_cap(ui, &keyboard::cap_of(opener, buttons));
                }
                ui.label(riddle(opener));
                if !is_known {
                    ui.colored_label(RED_INK, format!("It takes the {opener}, which you lack."));
                }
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
            Self::Tally(words, [done, all]) => _ = ui.label(format!("{words} {done} of {all}.")),
            Self::Words(words) => {
                ui.label(words);
            }
        });
        if matches!(self, Self::Welcome) {
            legend(ui, &keyboard::legend(buttons, false));
        }
    }
}
