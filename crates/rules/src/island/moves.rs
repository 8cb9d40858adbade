//! What the machete and each learnt move strike.

use bevy::{ecs::system::SystemParam, prelude::*};
use tumbletide_island::{AttackStyle, Move, Role, Stat, hexes::hex_at, layout::Footprint};

use super::{
    Act, Breakable, Critter, CurrentIsland, Find, Happening, Harm, Hazard, IslandInventory, Player,
    Position, Powers, Riding, Spent, Walker,
    combat::{Blow, Swing},
    physics::{REACH_METRES, speed_to_slide},
    player::{DASH_METRES, SWING_LANDS_SECONDS},
};

pub const MACHETE_METRES: f32 = 2.5;
/// The cosine of half the swing's arc.
const MACHETE_ARC: f32 = 0.2;
pub const SPIN_METRES: f32 = 3.5;
const DASH_RADIUS_METRES: f32 = 1.4;
pub const THROW_METRES: f32 = 11.0;
pub const KEG_METRES: f32 = 3.6;
const FUSE_SECONDS: f32 = 1.4;
const KEG_HEARTS: f32 = 1.0;
/// A grapple leaves this much between the two whom it brings together.
pub(super) const HAULED_METRES: f32 = 1.8;

/// A move has struck some ground. A harpoon or a grapple strikes only the point that it is aimed at.
#[derive(Message, Clone, Copy)]
pub(super) struct Strike {
    pub of: Move,
    pub area: Footprint,
}

/// All that can be struck.
#[derive(SystemParam)]
pub(super) struct Targets<'w, 's> {
    atlas: Res<'w, CurrentIsland>,
    all: Query<
        'w,
        's,
        (Entity, &'static Position, Option<&'static Critter>),
        Or<(With<Critter>, With<Breakable>)>,
    >,
    finds: Query<'w, 's, &'static Find>,
    spent: Res<'w, Spent>,
}

#[derive(Clone, Copy)]
struct Target<'a> {
    entity: Entity,
    at: Vec2,
    critter: Option<&'a Critter>,
}

impl Targets<'_, '_> {
    /// The nearest first. The order matters, since each may roll for what it drops, and drawing the
    /// game changes the query's order.
    fn within(&self, area: Footprint) -> Vec<Target<'_>> {
        let height = self.atlas.height_at(area.from);
        let mut found: Vec<_> = (self.all.iter())
            .filter(|(_, it, critter)| {
                area.distance(it.now) < critter.map_or(0.0, Critter::girth_metres)
                    && (it.height(&self.atlas) - height).abs() < REACH_METRES
            })
            .map(|(entity, position, critter)| Target {
                entity,
                at: position.now,
                critter,
            })
            .collect();
        found.sort_by_key(|it| (it.at.distance(area.from).to_bits(), it.at.x.to_bits()));
        found
    }

    /// Eight directions are too coarse to aim with, so a blow turns to what is near.
    fn aim(&self, from: Vec2, metres: f32) -> Option<Vec2> {
        let near = self.within(Footprint::disc(from, metres)).into_iter();
        Some(
            near.min_by_key(|it| it.critter.is_none_or(Critter::is_out_of_reach))?
                .at,
        )
    }

    /// A tool goes for the critter that it is best against, or else for a cache that it opens.
    fn aim_throw(&self, from: Vec2, tool: Move) -> Option<(Vec2, bool)> {
        let is_seen = |at: Vec2| match tool {
            Move::Grapple => self.atlas.is_clear(from, at),
            _ => hex_at(at) == hex_at(from) || self.atlas.is_in_view(from, at),
        };
        let near = self.within(Footprint::disc(from, THROW_METRES));
        let critters = near.iter().filter_map(|it| Some((it.at, it.critter?)));
        let rank =
            |critter: &Critter| match (tool, critter.species.role, critter.technique().attack) {
                (Move::Grapple, ..) if critter.has_shield() => 0,
                (_, Some(Role::Healer), _) => 1,
                _ if critter.has_shield() => 4,
                (.., AttackStyle::Spit | AttackStyle::Beam) => 2,
                _ => 3,
            };
        let critter = (critters.filter(|it| !it.1.is_out_of_reach() && is_seen(it.0)))
            .min_by_key(|it| rank(it.1));
        let cache = || {
            let mut caches = self.finds.iter().filter(|it| {
                it.kind.opener() == Some(tool) && !self.spent.finds.contains(&it.kind)
            });
            caches.find(|it| it.at.distance(from) < THROW_METRES && it.room == hex_at(from))
        };
        critter
            .map(|it| (it.0, it.1.is_guardian))
            .or_else(|| Some((cache()?.at, false)))
    }
}

/// Turns the player to what they begin to strike at, and strikes when the act has come that far.
pub(super) fn strike(
    mut commands: Commands,
    (targets, inventory, powers): (Targets, Res<IslandInventory>, Res<Powers>),
    player: Single<(&Player, &mut Walker, &Position), Without<Riding>>,
    (mut blows, mut swings, mut strikes): (
        MessageWriter<Blow>,
        MessageWriter<Swing>,
        MessageWriter<Strike>,
    ),
    mut news: MessageWriter<Happening>,
) {
    let (player, mut walker, &Position { now: at, .. }) = player.into_inner();
    let (reach, facing) = (powers.factor(Stat::Reach), walker.facing);
    let towards = |aim: Option<Vec2>| aim.map_or(facing, |it| (it - at).normalize_or(facing));
    let (of, area) = match (player.act_before, player.act) {
        (_, Act::Swinging(0.0)) => {
            walker.facing = towards(targets.aim(at, MACHETE_METRES * reach + 0.5));
            return;
        }
        (Act::Swinging(earlier), Act::Swinging(now))
            if (earlier..now).contains(&SWING_LANDS_SECONDS) =>
        {
            swings.write(Swing { from: at });
            let near = targets
                .within(Footprint::disc(at, MACHETE_METRES * reach))
                .into_iter();
            let in_arc = near.filter(|it| towards(Some(it.at)).dot(facing) > MACHETE_ARC);
            let damage = blade(&inventory, &powers);
            blows.write_batch(in_arc.map(|it| Blow::of(Harm::Machete, it.entity, at, damage)));
            return;
        }
        (_, Act::Spinning(0.0)) => {
            swings.write(Swing { from: at });
            (Move::Spin, Footprint::disc(at, SPIN_METRES * reach))
        }
        (_, Act::Dashing(0.0)) => {
            let near = targets.within(Footprint::disc(at, DASH_METRES)).into_iter();
            let mut ahead =
                near.filter(|it| it.critter.is_some() && towards(Some(it.at)).dot(facing) > 0.5);
            walker.facing = towards(ahead.next().map(|it| it.at));
            (
                Move::Dash,
                Footprint {
                    from: at,
                    to: at + walker.facing * DASH_METRES,
                    radius: DASH_RADIUS_METRES,
                },
            )
        }
        (_, Act::Parrying(0.0)) => {
            walker.facing = towards(targets.aim(at, THROW_METRES));
            return;
        }
        (_, Act::Throwing(Move::Keg, 0.0)) => {
            let harm = (Harm::Move(Move::Keg), KEG_HEARTS);
            commands.spawn(Hazard::new(
                Footprint::disc(at + facing, KEG_METRES),
                FUSE_SECONDS,
                harm,
                None,
            ));
            news.write(Happening::Used(Move::Keg, at, at + facing));
            return;
        }
        (_, Act::Throwing(tool, 0.0)) => {
            let (aim, is_heavy) =
                (targets.aim_throw(at, tool)).unwrap_or((at + facing * THROW_METRES / 2.0, false));
            walker.facing = towards(Some(aim));
            if is_heavy && tool == Move::Grapple {
                walker.shove =
                    walker.facing * speed_to_slide(aim.distance(at) - 1.5 * HAULED_METRES);
            }
            (tool, Footprint::disc(aim, 0.1))
        }
        _ => return,
    };
    strikes.write(Strike { of, area });
    news.write(Happening::Used(of, at, area.to));
}

/// Deals each strike's blows.
pub(super) fn deal(
    (targets, inventory, powers): (Targets, Res<IslandInventory>, Res<Powers>),
    player: Single<&Position, With<Player>>,
    (mut strikes, mut blows): (MessageReader<Strike>, MessageWriter<Blow>),
) {
    for &Strike { of, area } in strikes.read() {
        let (blows_worth, from) = match of {
            Move::Keg => (4.0, area.from),
            Move::Spin | Move::Harpoon => (2.0, player.now),
            Move::Dash => (1.5, player.now),
            Move::Parry | Move::Grapple => (0.5, player.now),
        };
        let is_open =
            |at: Vec2| hex_at(at) == hex_at(area.from) || targets.atlas.is_in_view(area.from, at);
        let struck = targets.within(area).into_iter().filter(|it| is_open(it.at));
        let damage = blows_worth * blade(&inventory, &powers);
        blows.write_batch(struck.map(|it| Blow::of(Harm::Move(of), it.entity, from, damage)));
    }
}

/// The harm of one blow of the machete.
pub(super) fn blade(inventory: &IslandInventory, powers: &Powers) -> f32 {
    (1.0 + inventory.whetstones as f32) * powers.factor(Stat::Harm)
}
