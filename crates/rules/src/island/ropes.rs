//! Ropes between rooms that are not neighbours, and riding them.

use bevy::prelude::*;
use tumbletide_island::{
    Atlas, Crossing, PassageKind, Site, Span,
    terrain::{HANG_METRES, MAST_METRES},
};

use super::{
    Controls, CurrentIsland, Happening, Player, Position, STEP_SECONDS, Spent, Walker,
    live_rooms::InRoom, steering::Steering,
};

const PRESS_METRES: f32 = 2.4;
/// Metres a second.
const RIDING_SPEED: f32 = 19.0;
/// A longer rope is ridden faster.
const LONGEST_SECONDS: f32 = 10.0;
/// The time that a rider takes to climb a mast, and to come down the other.
const HOIST_SECONDS: f32 = 0.55;

/// One end of a rope.
#[derive(Component, Clone, Copy)]
pub struct Mast {
    pub rope: Crossing,
    pub at: Vec2,
    pub other_end: Vec2,
    /// Whether it stands in the passage's first room.
    pub is_first: bool,
}

/// On a walker who hangs from a rope. Nothing stops or harms them.
#[derive(Component, Clone, Copy)]
pub struct Riding {
    from: Vec2,
    pub to: Vec2,
    seconds: f32,
}

impl Mast {
    pub fn is_in_reach(self, player: Vec2) -> bool {
        self.at.distance(player) < PRESS_METRES
    }

    /// A shortcut's sling hangs at its first end, until it has been ridden once.
    pub fn has_sling(self, spent: &Spent) -> bool {
        match self.rope.passage.kind {
            PassageKind::Shortcut if self.is_first => true,
            PassageKind::Secret => true,
            _ => spent.is_open(self.rope),
        }
    }
}

pub(super) fn wake(commands: &mut Commands, atlas: &Atlas, site: Site) {
    let hex = site.room.hex;
    for rope in atlas.crossings(hex).filter(|it| it.span == Span::Rope) {
        let (is_first, masts) = (rope.passage.from == hex, atlas.masts(rope));
        let (at, other_end) = (masts[usize::from(!is_first)], masts[usize::from(is_first)]);
        commands.spawn((
            InRoom(hex),
            Mast {
                rope,
                at,
                other_end,
                is_first,
            },
        ));
    }
}

/// The player boards with a press. Whoever follows does so on coming to the mast.
pub(super) fn board(
    mut commands: Commands,
    controls: Res<Controls>,
    player: Single<(Entity, &Position), (With<Player>, Without<Riding>)>,
    masts: Query<&Mast>,
    mut spent: ResMut<Spent>,
    mut news: MessageWriter<Happening>,
) {
    let (rider, from) = (player.0, player.1.now);
    let is_taken =
        |mast: &&Mast| controls.interact && mast.is_in_reach(from) && mast.has_sling(&spent);
    if let Some(mast) = masts.iter().find(is_taken) {
        spent.passages.insert(mast.rope.index);
        commands.entity(rider).insert(Riding {
            from,
            to: mast.other_end,
            seconds: 0.0,
        });
        news.write(Happening::Boarded(from));
    }
}

pub(super) fn follow(
    mut commands: Commands,
    mut followers: Query<(Entity, &Position, &mut Steering), Without<Riding>>,
) {
    for (rider, position, mut steering) in &mut followers {
        if let Some(to) = steering.take_ride(position.now) {
            commands.entity(rider).insert(Riding {
                from: position.now,
                to,
                seconds: 0.0,
            });
        }
    }
}

pub(super) fn ride(
    mut commands: Commands,
    atlas: Res<CurrentIsland>,
    mut riders: Query<(Entity, &mut Riding, &mut Position, &mut Walker)>,
) {
    for (rider, mut riding, mut position, mut walker) in &mut riders {
        riding.seconds += STEP_SECONDS;
        let Riding { from, to, seconds } = *riding;
        let sliding_seconds = (from.distance(to) / RIDING_SPEED).min(LONGEST_SECONDS);
        let left_seconds = sliding_seconds + 2.0 * HOIST_SECONDS - seconds;
        let along = ((seconds - HOIST_SECONDS) / sliding_seconds).clamp(0.0, 1.0);
        let hoisted = (seconds.min(left_seconds) / HOIST_SECONDS).clamp(0.0, 1.0);
        let height = atlas.height_at(from).lerp(atlas.height_at(to), along)
            + (MAST_METRES - HANG_METRES) * hoisted;
        position.now = from.lerp(to, along);
        position.lift = height - atlas.height_at(position.now);
        *walker = Walker::facing((to - from).normalize_or(walker.facing));
        if left_seconds <= 0.0 {
            commands.entity(rider).remove::<Riding>();
        }
    }
}
