//! Chooses where to go in each step, and when to give up.

use std::collections::HashSet;

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_island::{Tide, hexes::hex_at, layout::Footing};

use super::{
    errands::{Errand, Means},
    fighting,
    fighting::Foe,
    solving,
};
use crate::island::{
    Attempt, Barrier, Boulder, Controls, Crew, Critter, CurrentIsland, FindKind, Health,
    IslandInventory, Item, Landfall, Outcome, Pickup, Player, Position, STEP_SECONDS, Seal, Spent,
    Step, Visit, Walker, Withheld, steering::Steering,
};

/// With nothing gained and no new room entered for this long, the bot gives up.
const PATIENCE_SECONDS: f32 = 90.0;
/// A fight that has gone nowhere for this long is left for a while. On ice, a charger and the bot
/// can slide past each other for ever.
const BREAKING_OFF_SECONDS: std::ops::Range<f32> = 45.0..55.0;
/// The bot presses the button to take a tablet or to sail from this near.
const INTERACT_METRES: f32 = 1.5;
const FRUIT_DETOUR_METRES: f32 = 6.0;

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
    Fight,
    /// Never swings or dodges, unless a challenge asks for it. It measures how dangerous an island is.
    Meek,
}

/// The bot plays for as long as this exists.
#[derive(Resource)]
pub struct Bot {
    tactics: Tactics,
    steering: Steering,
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
            steering: default(),
            errand: None,
            challenge_seconds: 0.0,
            milestones: default(),
            last_milestone_seconds: 0.0,
        }
    }
}

fn holdings(inventory: &IslandInventory, spent: &Spent) -> usize {
    inventory.keys.len() + inventory.tablets as usize + usize::from(spent.has_beaten_guardian)
}

fn play(
    (atlas, visit): (Res<CurrentIsland>, Res<Visit>),
    (inventory, spent, landfall): (Res<IslandInventory>, Res<Spent>, Res<Landfall>),
    player: Single<(&Position, &Health, &Walker), With<Player>>,
    critters: Query<(&Critter, &Position, &Walker)>,
    finds: Query<(&Position, AnyOf<(&Pickup, &Crew)>), Without<Withheld>>,
    (attempts, seals): (Query<&Attempt>, Query<&Seal>),
    (barriers, boulders): (Query<&Barrier>, Query<&Position, With<Boulder>>),
    mut bot: ResMut<Bot>,
    mut controls: ResMut<Controls>,
) {
    let (at, health, bot) = (player.0.now, player.1, &mut *bot);
    let means = Means {
        atlas: &atlas,
        inventory: &inventory,
        spent: &spent,
    };
    let state = (holdings(&inventory, &spent), spent.tide);
    if bot.errand.is_none_or(|(planned_in, _)| planned_in != state) {
        bot.errand = means
            .next_errand(hex_at(at), &landfall)
            .map(|errand| (state, errand));
        bot.steering = default();
    }
    let Some((_, errand)) = bot.errand else {
        return;
    };

    let foes: Vec<_> = critters
        .iter()
        .map(|(critter, position, walker)| Foe {
            critter,
            at: position.now,
            facing: walker.facing,
        })
        .collect();
    let is_hunted = foes.iter().any(|foe| foe.critter.is_hunter());
    let fights = bot.tactics == Tactics::Fight;
    let is_within_seals = |&foe: &Vec2| seals.is_empty() || hex_at(foe) == hex_at(at);
    let rival = fighting::rival(&atlas, at, &foes).filter(is_within_seals);
    let stalled_seconds = visit.seconds() - bot.last_milestone_seconds;
    let is_breaking_off = BREAKING_OFF_SECONDS.contains(&stalled_seconds) && seals.is_empty();
    let rival = rival.filter(|_| fights && !is_hunted && !is_breaking_off);

    let worth_a_detour =
        |(position, (pickup, crew)): (&Position, (Option<&Pickup>, Option<&Crew>))| {
            let is_wanted = match pickup.map(|pickup| pickup.item) {
                Some(Item::Fruit) => {
                    !health.is_full()
                        && atlas.is_clear(at, position.now)
                        && at.distance(position.now) < FRUIT_DETOUR_METRES
                }
                Some(item) => matches!(item, Item::Loot(_) | Item::Key(_)),
                None => crew.is_some_and(|crew| {
                    crew.place_in_line.is_none() && landfall.has_berth_free(&inventory)
                }),
            };
            (is_wanted && !is_hunted && hex_at(position.now) == hex_at(at)).then_some(position.now)
        };
    let gifts = landfall.finds.iter().filter(|find| {
        matches!(find.kind, FindKind::Treasure | FindKind::Friend)
            && !spent.finds.contains(&find.kind)
    });
    let gifts = gifts.filter(|find| !is_hunted && find.room == hex_at(at));
    let detours = (finds.iter().filter_map(worth_a_detour)).chain(gifts.map(|find| find.at));
    let detour = detours.min_by_key(|find| find.distance(at).to_bits());
    let goal = rival.or(detour).unwrap_or(errand.at);

    let mut steer =
        |goal| (bot.steering).toward(&atlas, at, goal, |hop| means.passes(hop, spent.tide));

    let is_due = errand.is_for_key && hex_at(errand.at) == hex_at(at) || !seals.is_empty();
    let attempt = (attempts.iter()).find(|it| it.room == hex_at(at) && !it.is_won && is_due);
    *controls = if let Some((attempt, site)) = attempt
        .zip(atlas.site(hex_at(at)))
        .filter(|_| rival.is_none())
    {
        let boulders: Vec<_> = boulders.iter().map(|it| it.now).collect();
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
        let heading = steer(goal);
        let ahead = bot.steering.hop().and_then(|hop| hop.crossing);
        let is_at_shortcut = (barriers.iter()).any(|it| {
            Some(it.crossing) == ahead && !spent.is_open(it.crossing) && it.can_be_opened_from(at)
        });
        Controls {
            heading,
            sprint: is_hunted || player.2.footing == Some(Footing::Quicksand),
            interact: errand.needs_press && at.distance(errand.at) < INTERACT_METRES
                || is_at_shortcut
                || bot.steering.take_ride(at).is_some(),
            ..default()
        }
    };
    bot.challenge_seconds = attempt.map_or(0.0, |_| bot.challenge_seconds + STEP_SECONDS);
    if fights || attempt.is_some() {
        controls.swing |= player.2.footing == Some(Footing::Vines);
        fighting::react(at, &foes, &mut controls);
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
        inventory.critters_beaten,
        hex_at(player.now),
    )) {
        bot.last_milestone_seconds = visit.seconds();
    } else if visit.seconds() - bot.last_milestone_seconds > PATIENCE_SECONDS {
        visit.outcome = Some(Outcome::Stuck);
    }
}
