//! Chooses where to go in each step, and when to give up.

use std::collections::HashSet;

use bevy::{ecs::system::SystemParam, prelude::*};
use hexx::Hex;
use tumbletide_base::seed::Seed;
use tumbletide_island::{Tide, hexes::hex_at, layout::Footing};

use super::{
    Skill,
    errands::{Errand, Means},
    fighting,
    fighting::{Fight, Foe},
    solving,
    unsticking::Unsticking,
};
use crate::island::{
    Attempt, Barrier, Boulder, Controls, Crew, Critter, CurrentIsland, Find, FindKind, Hazard,
    Health, IslandInventory, Item, Landfall, Mind, Outcome, Pickup, Player, Position, Powers,
    STEP_SECONDS, Seal, Spent, Step, Visit, Walker, Withheld, steering::Steering,
};

/// With nothing gained and no new room entered for this long, the bot gives up.
const PATIENCE_SECONDS: f32 = 90.0;
/// A fight that has gone nowhere for this long is left for a while. On ice, a charger and the bot
/// can slide past each other for ever.
const BREAKING_OFF_SECONDS: std::ops::Range<f32> = 45.0..55.0;
/// The bot presses the button to take a tablet or to sail from this near.
const INTERACT_METRES: f32 = 1.5;
const FRUIT_DETOUR_METRES: f32 = 6.0;
/// It leaves an island's caches once it has stood by them for this long.
const CACHE_SECONDS: f32 = 12.0;

pub(in crate::island) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (play, give_up)
            .chain()
            .in_set(Step::Input)
            .run_if(resource_exists::<Bot>),
    );
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactics {
    Fight(Skill),
    /// Never swings or dodges, unless a challenge asks for it. It measures how dangerous an island is.
    Meek,
}

impl Tactics {
    pub const EXPERT: Self = Self::Fight(Skill::Expert);

    fn skill(self) -> Skill {
        match self {
            Self::Fight(skill) => skill,
            Self::Meek => Skill::Expert,
        }
    }
}

/// The bot plays for as long as this exists.
#[derive(Resource)]
pub struct Bot {
    tactics: Tactics,
    /// Decides when it errs, and which gifts it takes.
    luck: Seed,
    /// How long it has spent on this island's caches.
    cache_seconds: f32,
    steering: Steering,
    unsticking: Unsticking,
    /// The present errand, with the count from `holdings` and the tide when it was chosen.
    errand: Option<((usize, Tide), Errand)>,
    challenge_seconds: f32,
    milestones: HashSet<(usize, u32, Hex)>,
    last_milestone_seconds: f32,
}

impl Bot {
    pub fn new(tactics: Tactics) -> Self {
        Self {
            tactics,
            luck: 0.into(),
            cache_seconds: 0.0,
            steering: default(),
            unsticking: default(),
            errand: None,
            challenge_seconds: 0.0,
            milestones: default(),
            last_milestone_seconds: 0.0,
        }
    }

    /// With other luck, it does not make the same mistakes again.
    pub fn with_luck(self, luck: Seed) -> Self {
        Self { luck, ..self }
    }
}

fn holdings(inventory: &IslandInventory, spent: &Spent) -> usize {
    inventory.keys.len()
        + inventory.tablets as usize
        + usize::from(spent.has_beaten_guardian)
        + inventory.upgrades.len()
}

/// All that the bot can see.
#[derive(SystemParam)]
struct Sight<'w, 's> {
    atlas: Res<'w, CurrentIsland>,
    visit: Res<'w, Visit>,
    powers: Res<'w, Powers>,
    inventory: Res<'w, IslandInventory>,
    spent: Res<'w, Spent>,
    landfall: Res<'w, Landfall>,
    player: Single<
        'w,
        's,
        (
            &'static Position,
            &'static Health,
            &'static Walker,
            &'static Player,
        ),
    >,
    critters: Query<'w, 's, (&'static Critter, &'static Position, &'static Walker)>,
    hazards: Query<'w, 's, &'static Hazard>,
    pickups: Query<
        'w,
        's,
        (&'static Position, AnyOf<(&'static Pickup, &'static Crew)>),
        Without<Withheld>,
    >,
    attempts: Query<'w, 's, &'static Attempt>,
    seals: Query<'w, 's, &'static Seal>,
    barriers: Query<'w, 's, &'static Barrier>,
    boulders: Query<'w, 's, &'static Position, With<Boulder>>,
}

fn play(sight: Sight, mut bot: ResMut<Bot>, mut controls: ResMut<Controls>) {
    let Sight { atlas, spent, .. } = &sight;
    let (&Position { now: at, .. }, _, walker, player) = *sight.player;
    let (bot, means) = (
        &mut *bot,
        Means {
            atlas,
            inventory: &sight.inventory,
            spent,
        },
    );
    let state = (holdings(&sight.inventory, spent), spent.tide);
    if bot.errand.is_none_or(|(planned_in, _)| planned_in != state) {
        bot.errand = (means.next_errand(hex_at(at), &sight.landfall)).map(|errand| (state, errand));
        bot.steering = default();
    }
    let Some((_, errand)) = bot.errand else {
        return;
    };

    let (foes, hazards) = (sight.foes(), sight.hazards());
    let is_hunted = foes.iter().any(|foe| foe.critter.is_hunter());
    let is_duelling =
        (foes.iter()).any(|foe| foe.critter.is_guardian && foe.critter.mind != Mind::Idle);
    let (fights, is_sealed) = (bot.tactics != Tactics::Meek, !sight.seals.is_empty());
    let stalled_seconds = sight.visit.seconds() - bot.last_milestone_seconds;
    let is_breaking_off = BREAKING_OFF_SECONDS.contains(&stalled_seconds) && !is_sealed;
    let rival = fighting::rival(atlas, at, &foes)
        .filter(|&foe| !is_sealed || is_duelling || hex_at(foe) == hex_at(at))
        .filter(|_| fights && !is_hunted && !is_breaking_off);

    let gifts = || {
        sight
            .gifts(bot.cache_seconds < CACHE_SECONDS)
            .filter(|_| !is_hunted)
    };
    let cache = gifts().find(|it| {
        it.kind.opener().is_some() && it.at.distance(at) < INTERACT_METRES && rival.is_none()
    });
    let detours = (sight.pickups().filter(|_| !is_hunted)).chain(gifts().map(|find| find.at));
    let detour = detours.min_by_key(|find| find.distance(at).to_bits());
    let goal = rival
        .or(detour)
        .unwrap_or(if is_duelling { at } else { errand.at });
    let mut steer =
        |goal| (bot.steering).toward(atlas, at, goal, |hop| means.passes(hop, spent.tide));

    let is_due = errand.is_for_key && hex_at(errand.at) == hex_at(at) || is_sealed;
    let attempt = (sight.attempts.iter()).find(|it| it.room == hex_at(at) && !it.is_won && is_due);
    *controls = if let Some((attempt, site)) = attempt
        .zip(atlas.site(hex_at(at)))
        .filter(|_| rival.is_none())
    {
        let boulders: Vec<_> = sight.boulders.iter().map(|it| it.now).collect();
        let seconds = bot.challenge_seconds;
        solving::solve(
            &solving::View {
                attempt,
                site,
                at,
                foes: &foes,
                boulders: &boulders,
                seconds,
            },
            steer,
        )
    } else {
        Controls {
            heading: steer(goal),
            sprint: is_hunted || walker.footing == Some(Footing::Quicksand),
            interact: errand.needs_press && at.distance(errand.at) < INTERACT_METRES
                || sight.is_at_shortcut(&bot.steering)
                || bot.steering.take_ride(at).is_some(),
            ..default()
        }
    };
    bot.challenge_seconds = attempt.map_or(0.0, |_| bot.challenge_seconds + STEP_SECONDS);
    bot.cache_seconds += STEP_SECONDS * f32::from(cache.is_some());
    let offer = sight.landfall.offer_at(at, spent);
    controls.choice =
        offer.map(|(find, gifts)| bot.luck.stream(find.kind.name()).below(gifts.len()));
    let fight = Fight {
        at,
        foes: &foes,
        hazards: &hazards,
        player,
        powers: &sight.powers,
        skill: bot.tactics.skill(),
        luck: bot.luck,
        seconds: sight.visit.seconds(),
        uses_moves: attempt.is_none() || rival.is_some(),
    };
    if fights || attempt.is_some() {
        if attempt.is_none() && cache.is_none() && rival.is_none() {
            bot.unsticking.steer(at, fight.seconds, &mut controls);
        }
        controls.swing |= walker.footing == Some(Footing::Vines) && !player.act.is_evading();
        fight.react(&mut controls);
    }
    if let Some(cache) = cache {
        fight.open(cache, &mut controls);
    }
}

impl Sight<'_, '_> {
    fn foes(&self) -> Vec<Foe<'_>> {
        let critters = self.critters.iter();
        critters
            .map(|(critter, position, walker)| Foe {
                critter,
                at: position.now,
                facing: walker.facing,
            })
            .collect()
    }

    /// The soonest first.
    fn hazards(&self) -> Vec<Hazard> {
        let mut hazards: Vec<_> = self.hazards.iter().copied().collect();
        hazards.sort_by_key(|it| {
            (
                it.seconds_left.to_bits(),
                it.mark.to.to_array().map(f32::to_bits),
            )
        });
        hazards
    }

    /// What lies in this room and is worth a detour.
    fn pickups(&self) -> impl Iterator<Item = Vec2> {
        let (at, health) = (self.player.0.now, self.player.1);
        self.pickups
            .iter()
            .filter_map(move |(position, (pickup, crew))| {
                let is_wanted = match pickup.map(|pickup| pickup.item) {
                    Some(Item::Fruit) => {
                        !health.is_full()
                            && self.atlas.is_clear(at, position.now)
                            && at.distance(position.now) < FRUIT_DETOUR_METRES
                    }
                    Some(item) => matches!(item, Item::Loot(_) | Item::Key(_)),
                    None => crew.is_some_and(|crew| {
                        crew.place_in_line.is_none()
                            && self.landfall.has_berth_free(&self.inventory)
                    }),
                };
                (is_wanted && hex_at(position.now) == hex_at(at)).then_some(position.now)
            })
    }

    /// The finds of this room that it can have.
    fn gifts(&self, wants_caches: bool) -> impl Iterator<Item = Find> {
        (self.landfall.waiting(&self.spent).copied()).filter(move |find| {
            let can_open =
                wants_caches && find.kind.opener().is_some_and(|it| self.powers.knows(it));
            find.room == hex_at(self.player.0.now)
                && (can_open
                    || matches!(
                        find.kind,
                        FindKind::Treasure | FindKind::Friend | FindKind::Shrine
                    ))
        })
    }

    fn is_at_shortcut(&self, steering: &Steering) -> bool {
        let ahead = steering.hop().and_then(|hop| hop.crossing);
        (self.barriers.iter()).any(|it| {
            Some(it.crossing) == ahead
                && !self.spent.is_open(it.crossing)
                && it.can_be_opened_from(self.player.0.now)
        })
    }
}

fn give_up(
    (inventory, spent): (Res<IslandInventory>, Res<Spent>),
    player: Single<&Position, With<Player>>,
    mut bot: ResMut<Bot>,
    mut visit: ResMut<Visit>,
) {
    if bot.milestones.insert((
        holdings(&inventory, &spent),
        inventory.critters_beaten + spent.guardians_wounds as u32,
        hex_at(player.now),
    )) {
        bot.last_milestone_seconds = visit.seconds();
    } else if visit.seconds() - bot.last_milestone_seconds > PATIENCE_SECONDS {
        visit.outcome = Some(Outcome::Stuck);
    }
}
