//! Castaways who join the player and follow in a line.

use bevy::prelude::*;
use tumbletide_island::{Atlas, CrewKind};

use super::{
    Chore, Companion, Critter, CurrentIsland, Duel, Hand, Happening, Health, IslandInventory,
    Landfall, Mind, Player, Position, Progress, Riding, Spent, Walker,
    live_rooms::{InRoom, Spawned},
    steering::Steering,
};

pub(super) const JOIN_METRES: f32 = 3.0;
/// Any more than this make their own way to the boat.
pub const MOST_FOLLOWERS: usize = 6;
const HEARTS: f32 = 4.0;
const FIRST_GAP_METRES: f32 = 2.0;
const GAP_METRES: f32 = 1.1;
/// Metres a second, for each metre by which a follower lags.
const EAGERNESS: f32 = 4.0;
const TOP_SPEED: f32 = 9.0;
/// Followers keep this much further back while a fight is on.
const WARY_METRES: f32 = 2.5;
/// Followers run from a marked attack once this share of its warning has gone, and this fast.
const REACTION_SHARE: f32 = 0.3;
const FLEEING_SPEED: f32 = 5.0;
const FLEEING_MARGIN_METRES: f32 = 0.5;

/// A castaway. Those who follow the player have [`Health`], and can be lost.
#[derive(Component)]
#[require(Steering)]
pub struct Crew {
    pub kind: CrewKind,
    pub look: u32,
    /// Their index in the inventory's crew, once they have joined.
    pub place_in_line: Option<usize>,
}

pub(super) fn bring_ashore(world: &mut World, progress: &Progress, at: Vec2) {
    for (place, hand) in progress
        .inventory
        .crew
        .iter()
        .take(MOST_FOLLOWERS)
        .enumerate()
    {
        let left = progress
            .crew_hearts
            .get(place)
            .map_or(HEARTS, |&left| left.min(HEARTS));
        let crew = Crew {
            kind: hand.role,
            look: hand.look,
            place_in_line: Some(place),
        };
        world.spawn((
            crew,
            Health {
                left,
                ..Health::full(HEARTS)
            },
            huddled(at, place),
            Walker::facing(Vec2::Y),
        ));
    }
}

/// A follower's starting position, near enough to `at` to be on the same open ground.
pub(super) fn huddled(at: Vec2, place: usize) -> Position {
    const HUDDLE_METRES: f32 = 0.6;
    Position::at(at + Vec2::from_angle(place as f32) * HUDDLE_METRES)
}

pub(super) fn join(
    mut commands: Commands,
    (atlas, landfall): (Res<CurrentIsland>, Res<Landfall>),
    player: Single<&Position, (With<Player>, Without<Riding>)>,
    mut waiting: Query<(Entity, &mut Crew, &Position, &Spawned), With<InRoom>>,
    (mut inventory, mut spent): (ResMut<IslandInventory>, ResMut<Spent>),
    mut news: MessageWriter<Happening>,
) {
    for (entity, mut crew, position, &Spawned(spawn)) in &mut waiting {
        if position.now.distance(player.now) > JOIN_METRES || !landfall.has_berth_free(&inventory) {
            continue;
        }
        if inventory.crew.len() < MOST_FOLLOWERS {
            crew.place_in_line = Some(inventory.crew.len());
            (commands.entity(entity).remove::<InRoom>()).insert(Health::full(HEARTS));
        } else {
            commands.entity(entity).despawn();
        }
        let known = inventory
            .crew
            .iter()
            .chain(&inventory.lost_crew)
            .map(|hand| &*hand.name);
        let name = atlas.crew_name(
            spawn,
            known.chain(landfall.lost_names.iter().map(String::as_str)),
        );
        let mut hand = Hand {
            name,
            role: crew.kind,
            knack: None,
            look: crew.look,
        };
        if landfall.berths.is_some() {
            hand.roll_knack(&inventory.crew, &atlas.content);
        }
        inventory.crew.push(hand);
        spent.spawns.insert(spawn);
        news.write(Happening::CrewJoined(position.now, spawn));
    }
}

/// The line closes up behind whoever has fallen.
pub(super) fn mourn(
    mut commands: Commands,
    mut crew: Query<(Entity, &mut Crew, &Health, &Position)>,
    mut inventory: ResMut<IslandInventory>,
    mut news: MessageWriter<Happening>,
) {
    let fallen = crew.iter().filter(|(_, _, health, _)| health.left == 0.0);
    let fallen = fallen.filter_map(|(entity, crew, _, position)| {
        Some((crew.place_in_line?, entity, position.now))
    });
    let Some((gap, entity, at)) = fallen.min_by_key(|&(place, ..)| place) else {
        return;
    };
    commands.entity(entity).despawn();
    let hand = inventory.crew.remove(gap);
    inventory.lost_crew.push(hand);
    for (_, mut crew, ..) in &mut crew {
        crew.place_in_line = (crew.place_in_line).map(|place| place - usize::from(place > gap));
    }
    news.write(Happening::CrewLost(at));
}

pub(super) fn follow(
    (atlas, spent, landfall): (Res<CurrentIsland>, Res<Spent>, Res<Landfall>),
    player: Single<(&Position, Option<&Riding>), With<Player>>,
    mut crew: Query<
        (&Crew, Option<&Chore>, &Position, &mut Walker, &mut Steering),
        Without<Riding>,
    >,
    (critters, duel): (Query<&Critter>, Option<Res<Duel>>),
) {
    let leader = (player.1).map_or(landfall.ground_near(player.0.now), |riding| riding.to);
    let leader = duel.map_or(leader, |duel| duel.followers_place);
    let is_fighting =
        (critters.iter()).any(|critter| critter.mind != Mind::Idle && !critter.is_hunter());
    let first_gap_metres = FIRST_GAP_METRES + WARY_METRES * f32::from(is_fighting);
    for (crew, chore, position, mut walker, mut steering) in &mut crew {
        let Some(place) = crew.place_in_line else {
            continue;
        };
        if let Some(way) = way_out(position.now, critters.iter()) {
            walker.go(way * FLEEING_SPEED);
            continue;
        }
        let in_line = (leader, first_gap_metres + GAP_METRES * place as f32);
        let (goal, gap_metres) =
            chore.map_or(in_line, |chore| (chore.site.at, Chore::REACH_METRES / 2.0));
        walker.go(trail(
            &atlas,
            &spent,
            &mut steering,
            position.now,
            goal,
            gap_metres,
        ));
    }
}

/// A follower whom the tide has cut off swims round, and turns up beside the player.
pub(super) fn catch_up(
    player: Single<&Player, Without<Riding>>,
    mut followers: Query<(&mut Position, &mut Steering), Or<(With<Crew>, With<Companion>)>>,
) {
    for (mut position, mut steering) in followers.iter_mut().filter(|it| it.1.is_lost) {
        if let Some(at) = player.last_firm {
            (*position, *steering) = (Position::at(at), default());
        }
    }
}

/// The direction in which to flee from the marked attack that `at` is deepest in.
fn way_out<'a>(at: Vec2, critters: impl Iterator<Item = &'a Critter>) -> Option<Vec2> {
    let marks = critters.filter_map(|critter| match critter.mind {
        Mind::Warning { mark, .. } if critter.warning_progress() > REACTION_SHARE => Some(mark),
        _ => None,
    });
    let near = marks.filter(|mark| mark.distance(at) < FLEEING_MARGIN_METRES);
    let worst = near.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))?;
    Some((at - worst.spine_nearest(at)).normalize_or(Vec2::X))
}

/// The velocity that brings a follower to within `gap_metres` of `goal`.
pub(super) fn trail(
    atlas: &Atlas,
    spent: &Spent,
    steering: &mut Steering,
    at: Vec2,
    goal: Vec2,
    gap_metres: f32,
) -> Vec2 {
    let lag = at.distance(goal) - gap_metres;
    let heading = steering.toward(atlas, at, goal, |hop| spent.lets_by(hop));
    heading * (lag * EAGERNESS).clamp(0.0, TOP_SPEED)
}
