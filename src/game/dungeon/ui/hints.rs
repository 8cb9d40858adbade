//! Teaches each control when it is needed, and gives the words of what is being looked at.

use std::borrow::Cow;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};
use tumbletide_dungeon::{
    Dungeon,
    plan::{Era, Handle},
    stature::THRESHOLD,
};
use tumbletide_rules::{
    Visit,
    dungeon::{
        Clockwork, Controls, CurrentDungeon, DungeonInventory, Focus, Gait, Gecko, Glass, Player,
        PreviousPose, Timeline, Walker, Works, wording,
    },
};
use tumbletide_tables::capitalised;

use super::advice::LastProgress;
use crate::game::{
    buttons::Buttons,
    dungeon::keyboard,
    preferences::Action,
    ui::{
        headline::Headline,
        theme::PAPER,
        widgets::{key_cap, legend, sheet},
    },
};

/// The goal and the controls are shown until the player has walked this far.
const WELCOME_METRES: f32 = 10.0;
/// Climbing and waiting are explained until this many turns have passed.
const LEARNING_TURNS: u32 = 2;
/// A jump is suggested to a player who has walked at something for this long, and got nowhere.
const BLOCKED_SECONDS: f32 = 0.7;
const STUCK_METRES_PER_STEP: f32 = 0.005;
const TEXT_POINTS: f32 = 620.0;
const WELCOME_POINTS: f32 = 940.0;

enum Hint<'a> {
    Press(String),
    Keys([(String, &'static str); 2]),
    Offer,
    Jump,
    Words(Cow<'a, str>),
    Welcome(String),
}

pub(super) fn draw(
    mut contexts: EguiContexts,
    (dungeon, clockwork, focus): (Res<CurrentDungeon>, Res<Clockwork>, Res<Focus>),
    (visit, inventory, buttons): (Res<Visit>, Res<DungeonInventory>, Buttons),
    player: Single<(&Transform, &PreviousPose, &Walker, &Controls), With<Player>>,
    (time, mut blocked_seconds): (Res<Time>, Local<f32>),
    (geckos, last_progress, works): (Query<(), With<Gecko>>, Res<LastProgress>, Res<Works>),
    (timeline, glass, headline): (Res<Timeline>, Res<Glass>, Res<Headline>),
) -> Result {
    if visit.outcome.is_some() {
        return Ok(());
    }
    let context = contexts.ctx_mut()?;
    let sight = context.layer_painter(egui::LayerId::background());
    sight.circle_filled(
        context.content_rect().center(),
        2.0,
        PAPER.gamma_multiply(0.6),
    );

    let (pose, before, walker, controls) = *player;
    let is_blocked = walker.gait == Gait::Standing
        && controls.stride != Vec3::ZERO
        && before
            .is_some_and(|it| it.translation.distance(pose.translation) < STUCK_METRES_PER_STEP);
    *blocked_seconds = (*blocked_seconds + time.delta_secs()) * f32::from(is_blocked);
    let is_learning = clockwork.turns <= LEARNING_TURNS;
    let is_at_door = pose.translation.distance(dungeon.start()) < THRESHOLD;
    let focused = match *focus {
        Focus::Handle(index) => Some(of_handle(&dungeon.handles[index], &timeline, &inventory)),
        // A sight is announced when it is first seen.
        Focus::Sight(_) if headline.is_shown(&visit) => None,
        Focus::Sight(index) => {
            (glass.or(&dungeon).sights.get(index)).map(|it| Hint::Words((&it.text).into()))
        }
        focus => of_focus(focus, &dungeon, &clockwork, &works),
    };
    let hint = match focused {
        Some(hint) => hint,
        _ if matches!(*focus, Focus::OutOfReach(_)) && !geckos.is_empty() => {
            Hint::Words("Your gecko can only look. That needs your own hand.".into())
        }
        _ if !geckos.is_empty() => Hint::Keys([
            (buttons.walking_cap(), "crawl where you look"),
            (buttons.cap(Action::Gecko), "call the gecko back"),
        ]),
        _ if visit.walked_metres < WELCOME_METRES
            && clockwork.is_secret()
            && timeline.shifts == 0 =>
        {
            Hint::Welcome(welcome(&dungeon))
        }
        _ if is_at_door && dungeon.moment.era != Era::Adult => {
            Hint::Words("This door leads home only in your own day. Go back by the portal.".into())
        }
        _ if is_at_door && !clockwork.meets_outside(&dungeon) => Hint::Words(
            "There is only rock outside. The door meets the daylight when the Hill floor is down."
                .into(),
        ),
        _ if is_at_door && inventory.holds(&dungeon) != [true; 2] => {
            Hint::Words(format!("You came for {}.", wanted(&dungeon)).into())
        }
        _ if dungeon.is_pen(pose.translation)
            && !clockwork.meets_outside(&dungeon)
            && clockwork.is_resting() =>
        {
            Hint::Keys([
                (
                    buttons.cap(Action::Gecko),
                    "send your gecko through the gap",
                ),
                (buttons.pause_cap(), "go back a turn, if you are shut in"),
            ])
        }
        _ if last_progress.is_long_ago(&visit) => Hint::Offer,
        _ if *blocked_seconds > BLOCKED_SECONDS => Hint::Jump,
        _ if clockwork.has_key && is_learning && clockwork.is_resting() => Hint::Keys([
            (buttons.cap(Action::Call), "turn the house"),
            (buttons.cap(Action::TurnBack), "turn it the other way"),
        ]),
        _ if let Some(hint) = of_gait(walker, &buttons, is_learning || dungeon.is_machine) => hint,
        _ if let Focus::OutOfReach(thing) = *focus => {
            Hint::Words(format!("Get closer, to reach that {thing}.").into())
        }
        _ if !clockwork.is_secret()
            && dungeon.is_machine
            && !clockwork.has_key
            && clockwork.is_resting() =>
        {
            Hint::Words(
                "What was out of reach may lie on the floor now. Look for bright brass.".into(),
            )
        }
        _ if !clockwork.is_secret() && is_learning && clockwork.is_resting() => Hint::Keys([
            (buttons.cap(Action::Wait), "hold to wait for the next turn"),
            (
                buttons.cap(Action::Gecko),
                "send your gecko where you can't fit",
            ),
        ]),
        None => return Ok(()),
    };
    sheet(
        context,
        "hint",
        egui::Align2::CENTER_BOTTOM,
        egui::vec2(0.0, 14.0),
        |ui| hint.show(ui, &buttons),
    );
    Ok(())
}

/// The keys for getting about, where they are not those for walking.
fn of_gait(walker: &Walker, buttons: &Buttons, teaches_rungs: bool) -> Option<Hint<'static>> {
    let [walk, jump, descend] = [
        buttons.walking_cap(),
        buttons.cap(Action::Dodge),
        buttons.cap(Action::Descend),
    ];
    Some(Hint::Keys(match walker.gait {
        Gait::Paddling => [(walk, "paddle"), (jump, "jump out")],
        Gait::Swimming => [(walk, "swim, and climb out"), (descend, "dive")],
        _ if walker.is_dangling() => [(walk, "go hand over hand"), (descend, "let go")],
        _ if walker.can_climb && teaches_rungs => [(jump, "climb"), (descend, "climb down")],
        _ => return None,
    }))
}

fn of_handle<'a>(
    handle: &'a Handle,
    timeline: &Timeline,
    inventory: &DungeonInventory,
) -> Hint<'a> {
    match handle.lack(|gain| timeline.has(inventory, gain)) {
        Some(lack) => Hint::Words((&lack.text).into()),
        None => Hint::Press(capitalised(&handle.deed)),
    }
}

/// What is said of the thing that the player is looking at.
fn of_focus<'a>(
    focus: Focus,
    dungeon: &'a Dungeon,
    clockwork: &Clockwork,
    works: &Works,
) -> Option<Hint<'a>> {
    Some(match focus {
        Focus::Prize(index) => Hint::Press(format!("Take the {}", dungeon.prizes[index].0.title())),
        Focus::Lever => Hint::Press("Pull the lever".to_owned()),
        Focus::Inscription(index) => Hint::Words((&dungeon.inscriptions[index].0.text).into()),
        Focus::Denizen(index) => Hint::Words((&dungeon.denizens[index].1.words).into()),
        Focus::Tram(_) => Hint::Press("Board the tram".to_owned()),
        Focus::Control(control) => wording::of_control(dungeon, works, control)
            .map_or_else(|why| Hint::Words(why.into()), Hint::Press),
        Focus::Gate(_) | Focus::Shutter(_) if !clockwork.is_resting() => return None,
        Focus::Gate(index) => Hint::Words(wording::of_gate(dungeon, works, index).into()),
        Focus::Shutter(_) if clockwork.is_secret() => Hint::Words("It is shut fast.".into()),
        Focus::Shutter(index) => Hint::Words(wording::of_shutter(dungeon, index).into()),
        Focus::Nothing | Focus::OutOfReach(_) | Focus::Handle(_) | Focus::Sight(_) => return None,
    })
}

fn wanted(dungeon: &Dungeon) -> String {
    let titles: Vec<_> = dungeon
        .quest()
        .map(|(_, title)| format!("the {title}"))
        .collect();
    titles.join(" and ")
}

fn welcome(dungeon: &Dungeon) -> String {
    let layout = &dungeon.design.layout;
    let purpose = layout
        .history
        .as_ref()
        .map_or(String::new(), |it| format!("{} ", it.purpose));
    format!(
        "{}. {purpose}Find {}, and come back to this door.",
        layout.title,
        wanted(dungeon)
    )
}

impl Hint<'_> {
    fn show(self, ui: &mut egui::Ui, buttons: &Buttons) {
        match self {
            Self::Press(deed) => {
                ui.horizontal(|ui| {
                    key_cap(ui, &buttons.cap(Action::Interact));
                    ui.label(deed);
                });
            }
            Self::Offer => legend(ui, &[(buttons.cap(Action::Hint), "Stuck? Ask for a hint")]),
            Self::Jump => legend(
                ui,
                &[(
                    buttons.cap(Action::Dodge),
                    "jump, and pull up on to a ledge",
                )],
            ),
            Self::Keys(keys) => legend(ui, &keys),
            Self::Words(words) => {
                ui.set_max_width(TEXT_POINTS);
                ui.add(egui::Label::new(words).wrap());
            }
            Self::Welcome(words) => {
                ui.set_max_width(WELCOME_POINTS);
                ui.add(egui::Label::new(words).wrap());
                legend(ui, &keyboard::legend(buttons, &default(), &default()));
            }
        }
    }
}
