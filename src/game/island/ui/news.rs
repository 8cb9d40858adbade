//! The headlines that announce what happens on an island.

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_art::Emblem;
use tumbletide_island::{
    Atlas, ChallengeKind, CrewKind, Friend, LootKind, Occupant, PassageKind, Span, Tide, Topic,
    hexes::hex_at,
};
use tumbletide_rules::{
    Visit,
    island::{
        Critter, CurrentIsland, Explored, FindKind, Happening, IslandInventory, Item, Landfall,
        Mind, Step, Task,
    },
};
use tumbletide_tables::counted;

use crate::game::{
    buttons::Buttons, island::keyboard::cap_of, preferences::Action, ui::headline::Headline,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, listen.in_set(Step::Stream));
}

fn listen(
    atlas: Res<CurrentIsland>,
    (visit, explored): (Res<Visit>, Res<Explored>),
    (inventory, landfall, buttons): (Res<IslandInventory>, Res<Landfall>, Buttons),
    mut news: MessageReader<Happening>,
    (mut headline, critters): (ResMut<Headline>, Query<&Critter>),
) {
    let is_fighting = critters.iter().any(|it| it.mind != Mind::Idle);
    for &happening in news.read() {
        // Idle remarks wait for a quiet moment, and never hide what matters.
        let is_idle =
            matches!(happening, Happening::Discovered(hex) if landmark(&atlas, hex).is_none());
        // A landmark is named once, and not at each of its hexes.
        let is_known = matches!(happening, Happening::Discovered(hex) if has_seen_more_of(&atlas, &explored, hex));
        if is_known || is_idle && (is_fighting || headline.is_shown(&visit)) {
            continue;
        }
        if let Some(text) = tell(happening, &atlas, &inventory, &landfall)
            .or_else(|| of_voyage(happening, &atlas, &inventory, &landfall, &buttons))
        {
            let is_alarm = matches!(
                happening,
                Happening::HunterWoke(_) | Happening::CrewLost(_) | Happening::Ambushed(..)
            );
            if matches!(happening, Happening::Joked(..)) {
                headline.defer(text);
            } else {
                headline.show(&text, is_alarm, &visit);
            }
        }
    }
}

/// The random tables supply only flavour text. What a player must know is written here, so that it
/// is said whatever the tables hold.
fn tell(
    happening: Happening,
    atlas: &Atlas,
    inventory: &IslandInventory,
    landfall: &Landfall,
) -> Option<String> {
    let occupant = |spawn: usize| &atlas.island.spawns[spawn].occupant;
    let lines = match happening {
        Happening::Discovered(hex) => {
            return landmark(atlas, hex).or_else(|| encounter(atlas, hex));
        }
        Happening::PickedUp(_, Item::Key(key)) => {
            let gates = atlas.island.doors.iter().filter(|door| door.key == key);
            return Some(format!(
                "You found the {} key. It opens {}.",
                Emblem::of(key).name,
                counted(gates.count(), "gate")
            ));
        }
        Happening::HunterWoke(_) => return Some(alarm(atlas)),
        Happening::TideTurned(Tide::High) => (None, Some("The tide comes in.")),
        Happening::TideTurned(Tide::Low) => (None, Some("The tide goes out.")),
        Happening::PassageOpened(_, PassageKind::Secret) => {
            (None, Some("A hidden way! The white cairn marked it."))
        }
        Happening::Ambushed(_, ChallengeKind::FalseTablet) => {
            (None, Some("The tablet is plaster. It's a trap!"))
        }
        Happening::Ambushed(..) => (None, Some("An ambush! The ways out are barred.")),
        Happening::ChallengeFailed(at) => {
            let challenge = atlas.room(hex_at(at))?.challenge.as_ref()?;
            (None, setback(challenge.kind))
        }
        Happening::Looted(spawn) | Happening::CrewJoined(_, spawn) => match *occupant(spawn) {
            Occupant::Loot(kind) => {
                let lasts = if kind == LootKind::Heart {
                    "It lasts for the voyage."
                } else {
                    "It lasts until you sail."
                };
                let effect = effect(kind).map(|it| {
                    if landfall.berths.is_some() {
                        format!("{it} {lasts}")
                    } else {
                        it.to_owned()
                    }
                });
                return two_lines(atlas.tell(Topic::Loot(spawn, kind)), effect);
            }
            Occupant::Crew(kind) => {
                let hand = inventory.crew.last()?;
                return match atlas.content.upgrades_named(&hand.knack).next() {
                    Some(knack) => Some(format!(
                        "{} the {} joins you. {}\n{}",
                        hand.name,
                        knack.title,
                        skill(kind),
                        knack.says
                    )),
                    None => atlas.tell(Topic::Castaway(spawn, kind, &hand.name)),
                };
            }
            _ => return None,
        },
        Happening::CrewLost(_) => {
            return Some(format!("{} is lost.", inventory.lost_crew.last()?.name));
        }
        Happening::TabletTaken(at) => {
            let advice = match inventory.tablets as usize {
                _ if landfall.guardian.is_some() => "A tablet.",
                all if all == atlas.island.tablets.len() => "That is every tablet. To the boat!",
                1 => "A tablet! You can sail now, or press on for more.",
                _ => "Another tablet.",
            };
            (atlas.tell(Topic::Tablet(hex_at(at))), Some(advice))
        }
        _ => return None,
    };
    two_lines(lines.0, lines.1.map(str::to_owned))
}

fn two_lines(first: Option<String>, second: Option<String>) -> Option<String> {
    first
        .into_iter()
        .chain(second)
        .reduce(|first, second| first + "\n" + &second)
}

fn setback(challenge: ChallengeKind) -> Option<&'static str> {
    match challenge {
        ChallengeKind::Sequence => Some("That was the wrong plate. Watch again."),
        ChallengeKind::TimedGate => Some("The cage has shut. The plate opens it again."),
        ChallengeKind::FallingFloor => Some("You fell, and the runes went dark."),
        _ => None,
    }
}

/// It is said in the same step as the tide's turn, and so tells of that too.
fn alarm(atlas: &Atlas) -> String {
    let lair = atlas.last_room();
    let floods =
        (atlas.island.tablets.iter()).any(|tablet| tablet.room == lair && tablet.turns_tide);
    let mut ways = atlas
        .crossings(lair)
        .filter(|it| it.passage.from == lair && it.passage.kind == PassageKind::Shortcut);
    let home = ways
        .next()
        .map_or("Run for the boat!", |way| match way.span {
            Span::Rope => "Take the rope, and run for the boat!",
            _ => "Open the shortcut here, and run for the boat!",
        });
    format!(
        "The hunter wakes{}.\n{home}",
        if floods { ", and the tide turns" } else { "" }
    )
}

fn of_voyage(
    happening: Happening,
    atlas: &Atlas,
    inventory: &IslandInventory,
    landfall: &Landfall,
    buttons: &Buttons,
) -> Option<String> {
    match happening {
        Happening::Found(_, FindKind::Treasure) => {
            let (name, boon) = landfall.treasure.as_ref()?;
            Some(format!(
                "You have found {name}!\n{} It lasts for the voyage.",
                effect(*boon)?
            ))
        }
        Happening::Found(_, FindKind::Friend) => landfall
            .friend
            .map(|friend| greeting(friend, &buttons.cap(Action::Call))),
        Happening::Found(_, FindKind::Shrine | FindKind::Spoils) => {
            let gift = atlas
                .content
                .upgrades_named(inventory.upgrades.last())
                .next()?;
            let keys = gift
                .teaches
                .map(|it| format!(" Try it: {}.", cap_of(it, buttons)));
            Some(format!(
                "{} is yours.{}",
                gift.title,
                keys.unwrap_or_default()
            ))
        }
        Happening::GuardianGone(_) => {
            let title = landfall
                .guardian
                .as_ref()?
                .title
                .as_deref()
                .unwrap_or("The guardian");
            let advice = if !landfall.spoils.is_empty() {
                "Choose from its spoils."
            } else if inventory.tablets == 0 {
                "Take a tablet, and sail."
            } else {
                "The way east is open."
            };
            Some(format!("{title} is beaten. {advice}"))
        }
        Happening::ActedOut(room, memory) => atlas.tell(Topic::Pantomime(room, memory.name())),
        Happening::Joked(_, coins) => Some(format!(
            "{}\nThe frog gives you {}.",
            atlas.tell(Topic::Joke)?,
            counted(coins, "coin")
        )),
        _ => None,
    }
}

fn greeting(friend: Friend, call: &str) -> String {
    match friend {
        Friend::Moths => {
            "The blossom moths join you. They burst into colour when a stranger comes near."
                .to_owned()
        }
        Friend::Gecko => {
            "The scout gecko joins you. It goes ahead, and chirps when all is clear.".to_owned()
        }
        Friend::Frog => {
            "The golden joke frog joins you. It gives a coin on each island, and would like a hat."
                .to_owned()
        }
        Friend::Fox => "The long fox joins you. It keeps off the cold.".to_owned(),
        Friend::Pup => {
            format!("The probable pup joins you. Press {call}, and it is everywhere that is safe.")
        }
        Friend::Hamsters => format!(
            "The hamster troupe joins you. Press {call} to see what last happened in a room."
        ),
    }
}

fn skill(role: CrewKind) -> &'static str {
    match Task::skill_of(role) {
        Task::Mend => "They can mend a bridge.",
        Task::Pick => "They can pick a lock.",
        Task::Dig => "They can dig.",
    }
}

fn effect(loot: LootKind) -> Option<&'static str> {
    match loot {
        LootKind::Heart => Some("Your heart grows stronger."),
        LootKind::Whetstone => Some("Your machete bites deeper."),
        LootKind::Boots => Some("You walk faster."),
        LootKind::Spyglass => Some("The whole island is on your map."),
        LootKind::Chest | LootKind::Hoard => None,
    }
}

fn has_seen_more_of(atlas: &Atlas, explored: &Explored, hex: Hex) -> bool {
    let part_of = |hex| atlas.room(hex).and_then(|room| room.part_of);
    let mut seen = hex
        .all_neighbors()
        .into_iter()
        .filter(|next| explored.contains(next));
    part_of(hex).is_some() && seen.any(|next| part_of(next) == part_of(hex))
}

fn landmark(atlas: &Atlas, hex: Hex) -> Option<String> {
    let site = atlas.site(hex)?;
    if let Some(landmark) = site.landmark {
        return Some(landmark.title.clone());
    }
    let (title, name) = (&site.set_piece?.title, site.room.special.as_ref()?);
    Some(match atlas.tell(Topic::Landmark(hex, name)) {
        Some(words) => format!("{title}\n{words}"),
        None => title.clone(),
    })
}

fn encounter(atlas: &Atlas, hex: Hex) -> Option<String> {
    let critter = atlas
        .spawns(hex)
        .find_map(|(_, spawn)| match &spawn.occupant {
            Occupant::Critter(name) => Some(name),
            _ => None,
        });
    atlas.tell(Topic::Encounter(hex, critter))
}
