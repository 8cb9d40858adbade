//! Teaches each control when it is first needed, and then leaves the player in peace.

use std::collections::HashMap;

use bevy::{ecs::system::SystemParam, prelude::*};
use tumbletide_island::{Atlas, AttackStyle, Role, hexes::hex_at};
use tumbletide_matter::physics::STEP_SECONDS;
use tumbletide_rules::island::{
    Act, Breakable, Critter, CurrentIsland, DESPERATE_HEARTS, Explored, Health, Mind, Player,
    Position, Walker,
};

use super::hints::{Hint, NEAR_METRES};
use crate::game::{
    island::spyglass::{Spyglass, landmarks_near},
    preferences::Action,
    screen::Screen,
};

/// The ground underfoot is explained for this long on each island.
const UNDERFOOT_SECONDS: f32 = 7.0;
/// A control that has been suggested for this long is not suggested again.
const SUGGESTION_SECONDS: f32 = 10.0;
const LANDMARK_HINT_HEXES: u32 = 2;
/// The hints for sprinting and for the map show while the count of explored rooms is in these
/// ranges.
const SPRINT_ROOMS: std::ops::Range<usize> = 2..4;
const MAP_ROOMS: std::ops::Range<usize> = 4..7;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Learnt>();
    app.add_systems(
        FixedPostUpdate,
        watch_player.run_if(resource_exists::<CurrentIsland>),
    );
    app.add_systems(OnEnter(Screen::Map), |mut learnt: ResMut<Learnt>| {
        learnt.lessons.push(Lesson::Map);
    });
}

/// The controls that the player has used, and so needs no hint for. Kept from island to island.
#[derive(Resource, Default)]
struct Learnt {
    lessons: Vec<Lesson>,
    suggested_seconds: HashMap<Lesson, f32>,
    /// How long the player has been on this island's own kind of ground.
    underfoot_seconds: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Lesson {
    Swing,
    Dodge,
    /// These three are never learnt, but only suggested.
    Swerve,
    Answer(Role),
    Heal,
    Sprint,
    Map,
    Spyglass,
}

#[derive(SystemParam)]
pub(super) struct Coach<'w, 's> {
    learnt: ResMut<'w, Learnt>,
    critters: Query<'w, 's, &'static Critter>,
    breakables: Query<'w, 's, &'static Position, With<Breakable>>,
}

impl Coach<'_, '_> {
    pub fn is_threatened(&self) -> bool {
        self.critters.iter().any(|it| it.mind != Mind::Idle)
    }

    pub fn is_ground_new(&self) -> bool {
        self.learnt.underfoot_seconds < UNDERFOOT_SECONDS
    }

    /// Advice that may save the player's life.
    pub fn rescue(&self, health: Health) -> Option<Hint> {
        let is_throwing =
            |it: &Critter| it.mind != Mind::Idle && it.technique().attack == AttackStyle::Spit;
        let answer = |role, words| {
            let is_met = (self.critters.iter())
                .any(|it| it.mind != Mind::Idle && it.species.role == Some(role));
            (is_met, Lesson::Answer(role), words)
        };
        self.first_needed([
            answer(
                Role::Healer,
                "The masked one heals the others. Go for it first.",
            ),
            answer(
                Role::Shield,
                "Its shield turns your blade. Dodge past it, and strike its back.",
            ),
            answer(
                Role::Burrower,
                "It is safe underground. Step off its mark, then strike as it surfaces.",
            ),
            (
                self.critters.iter().any(is_throwing),
                Lesson::Swerve,
                "Dodge, or change course. A thrown shot is aimed ahead of you.",
            ),
            (
                health.left <= DESPERATE_HEARTS && !self.is_threatened(),
                Lesson::Heal,
                "Break a bush, a crate or a barrel, for fruit that heals",
            ),
        ])
    }

    /// A control that would be of use here.
    pub fn control(&self, at: Vec2, atlas: &Atlas, explored: &Explored) -> Option<Hint> {
        let is_threatened = self.is_threatened();
        let can_break = (self.breakables.iter()).any(|it| it.now.distance(at) < NEAR_METRES);
        let is_hunted = self.critters.iter().any(Critter::is_hunter);
        let has_sight = landmarks_near(atlas, hex_at(at), LANDMARK_HINT_HEXES)
            .any(|it| !explored.contains(&it.0));
        self.first_needed([
            (is_threatened, Lesson::Swing, "Swing your machete"),
            (
                is_threatened,
                Lesson::Dodge,
                "Dodge when the ground turns red",
            ),
            (
                can_break,
                Lesson::Swing,
                "Break it open. Some hold fruit, which heals.",
            ),
            (
                SPRINT_ROOMS.contains(&explored.len()) || is_hunted,
                Lesson::Sprint,
                "Hold to sprint",
            ),
            (
                MAP_ROOMS.contains(&explored.len()),
                Lesson::Map,
                "Unfold your map",
            ),
            (
                has_sight && !is_threatened,
                Lesson::Spyglass,
                "Hold to look afar, for keys, tablets and landmarks",
            ),
        ])
    }

    pub fn note_suggested(&mut self, lesson: Lesson, seconds: f32) {
        *self.learnt.suggested_seconds.entry(lesson).or_default() += seconds;
    }

    /// Each offer says whether it suits the moment.
    fn first_needed<const N: usize>(
        &self,
        offers: [(bool, Lesson, &'static str); N],
    ) -> Option<Hint> {
        let mut offers = offers.into_iter();
        let (_, lesson, words) =
            offers.find(|&(suits, lesson, _)| suits && self.learnt.needs(lesson))?;
        Some(Hint::Suggest(lesson, words))
    }
}

impl Learnt {
    fn needs(&self, lesson: Lesson) -> bool {
        let suggested = self.suggested_seconds.get(&lesson);
        !self.lessons.contains(&lesson) && suggested.is_none_or(|&it| it < SUGGESTION_SECONDS)
    }
}

impl Lesson {
    pub fn action(self) -> Option<Action> {
        Some(match self {
            Self::Answer(_) => return None,
            Self::Swing | Self::Heal => Action::Swing,
            Self::Dodge | Self::Swerve => Action::Dodge,
            Self::Sprint => Action::Sprint,
            Self::Map => Action::Map,
            Self::Spyglass => Action::Spyglass,
        })
    }
}

fn watch_player(
    atlas: Res<CurrentIsland>,
    player: Single<(&Player, &Walker)>,
    spyglass: Res<Spyglass>,
    mut learnt: ResMut<Learnt>,
) {
    let (player, walker) = *player;
    learnt.underfoot_seconds *= f32::from(!atlas.is_changed());
    learnt.underfoot_seconds += STEP_SECONDS * f32::from(walker.footing.is_some());
    let lesson = match player.act {
        Act::Swinging(_) => Some(Lesson::Swing),
        Act::Dodging(_) => Some(Lesson::Dodge),
        Act::Free if spyglass.openness() > 0.5 => Some(Lesson::Spyglass),
        Act::Free => player.is_sprinting.then_some(Lesson::Sprint),
        _ => None,
    };
    let new = lesson.filter(|lesson| !learnt.lessons.contains(lesson));
    learnt.lessons.extend(new);
}
