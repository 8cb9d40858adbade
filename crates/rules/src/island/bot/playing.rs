//! Chooses where to go in each step, and when to give up.

use std::collections::HashSet;

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_island::{Door, hexes::hex_at};

use super::{errands, errands::Errand, fighting, fighting::Foe};
use crate::island::{
    Controls, Crew, Critter, CurrentIsland, FindKind, Health, IslandInventory, Item, Landfall,
    Outcome, Pickup, Player, Position, Spent, Step, Visit, Walker, steering::Steering,
};

/// With nothing gained and no new room entered for this long, the bot gives up.
const PATIENCE_SECONDS: f32 = 90.0;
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
    /// Never swings or dodges. It measures how dangerous an island is.
    Meek,
}

/// The bot plays for as long as this exists.
#[derive(Resource)]
pub struct Bot {
    tactics: Tactics,
    steering: Steering,
    /// The present errand, with the count from `holdings` when it was chosen.
    errand: Option<(usize, Errand)>,
    milestones: HashSet<(usize, u32, Hex)>,
    last_milestone_seconds: f32,
}

impl Bot {
    pub fn new(tactics: Tactics) -> Self {
        Self {
            tactics,
            steering: default(),
            errand: None,
            milestones: default(),
            last_milestone_seconds: 0.0,
        }
    }
}

fn holdings(inventory: &IslandInventory, spent: &Spent) -> usize {
    inventory.keys.len() + inventory.tablets as usize + usize::from(spent.has_beaten_guardian)
}

fn play(
    atlas: Res<CurrentIsland>,
    (inventory, spent, landfall): (Res<IslandInventory>, Res<Spent>, Res<Landfall>),
    player: Single<(&Position, &Health), With<Player>>,
    critters: Query<(&Critter, &Position, &Walker)>,
    finds: Query<(&Position, AnyOf<(&Pickup, &Crew)>)>,
    mut bot: ResMut<Bot>,
    mut controls: ResMut<Controls>,
) {
    let (at, health) = (player.0.now, player.1);
    let has_key = |_, door: Door| inventory.keys.contains(&door.key);
    let errand = match bot.errand {
        Some((held, errand)) if held == holdings(&inventory, &spent) => errand,
        _ => errands::next(&atlas, hex_at(at), &inventory, &spent, &landfall),
    };
    bot.errand = Some((holdings(&inventory, &spent), errand));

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
    let rival = fighting::rival(&atlas, at, &foes).filter(|_| fights && !is_hunted);

    let worth_a_detour =
        |(position, (pickup, crew)): (&Position, (Option<&Pickup>, Option<&Crew>))| {
            let is_wanted = match pickup.map(|pickup| pickup.item) {
                Some(Item::Fruit) => {
                    !health.is_full()
                        && atlas.is_clear(at, position.now)
                        && at.distance(position.now) < FRUIT_DETOUR_METRES
                }
                Some(item) => matches!(item, Item::Loot(_)),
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

    *controls = Controls {
        heading: bot.steering.toward(&atlas, at, goal, has_key),
        sprint: is_hunted,
        interact: errand.needs_press && at.distance(errand.at) < INTERACT_METRES,
        ..default()
    };
    if fights {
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
