//! Each zone's own ground. Whatever walks obeys it: the player, the crew and the critters.

use std::{collections::HashMap, f32::consts::TAU};

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_island::{
    Atlas, Site,
    hexes::hex_at,
    layout::{Footing, Footprint},
};

use super::{
    Crew, CurrentIsland, Happening, Harm, Health, MACHETE_METRES, Player, Position, Riding,
    STEP_SECONDS, Visit, Walker,
    combat::{Blow, Swing},
    live_rooms::InRoom,
};

/// The share of a walker's speed that is left in vines, and in quicksand before they sink.
const VINES_PACE: f32 = 0.25;
const QUICKSAND_PACE: f32 = 0.65;
/// Metres a second.
const MUD_SPEED: f32 = 2.3;
const QUICKSAND_PULL: f32 = 1.1;
const LEAN_PULL: f32 = 3.0;
const SPAT_OUT_SPEED: f32 = 24.0;
/// Metres a second, each second.
const ICE_GRIP: f32 = 7.0;
const ICE_PACE: f32 = 1.25;
const ICE_DODGE_PACE: f32 = 0.7;

const SWALLOWING_SECONDS: f32 = 2.6;
const SWALLOWED_HEARTS: f32 = 1.0;
const PAD_SINKING_SECONDS: f32 = 0.9;
const PAD_RISING_SECONDS: f32 = 2.5;
const LEAN_ROUND_SECONDS: f32 = 14.0;

/// A patch of ground, by its room and its index there.
pub type PatchId = (Hex, usize);

#[derive(Component, Clone, Copy)]
pub struct Patch {
    pub id: PatchId,
    pub kind: Footing,
    pub footprint: Footprint,
}

/// How far each patch is worn, from 0 to 1: vines are cut, and a lily pad is sunk.
#[derive(Resource, Default)]
pub struct Wear(HashMap<PatchId, f32>);

impl Wear {
    pub fn of(&self, patch: PatchId) -> f32 {
        self.0.get(&patch).copied().unwrap_or(0.0)
    }

    /// The ground that acts on a walker at a point, with its place in the world.
    pub fn ground_at(&self, atlas: &Atlas, at: Vec2) -> Option<(PatchId, Footing, Footprint)> {
        let site = atlas.site(hex_at(at))?;
        let (index, patch) = site.layout.interior.underfoot_at(site.to_local(at))?;
        let id = (site.room.hex, index);
        let kind = match patch.kind {
            Footing::Vines if self.of(id) >= 1.0 => return None,
            Footing::LilyPad if self.of(id) >= 1.0 => Footing::Mud,
            kind => kind,
        };
        Some((id, kind, site.place(patch.footprint)))
    }
}

/// A patch that reaches over several hexes of a landmark belongs to the one that holds its middle.
pub(super) fn wake(commands: &mut Commands, site: Site) {
    let hex = site.room.hex;
    for (index, patch) in site.layout.interior.underfoot.iter().enumerate() {
        let (kind, footprint) = (patch.kind, site.place(patch.footprint));
        if site.landmark.is_none() || hex_at(footprint.middle()) == hex {
            commands.spawn((
                InRoom(hex),
                Patch {
                    id: (hex, index),
                    kind,
                    footprint,
                },
            ));
        }
    }
}

/// The way in which gravity leans, where it does.
pub fn lean(visit: &Visit) -> Vec2 {
    let angle = visit.seconds() / LEAN_ROUND_SECONDS * TAU;
    Vec2::new(libm::cosf(angle), libm::sinf(angle))
}

/// Turns the velocity that each walker wants into the one that the ground allows.
pub(super) fn tread(
    (atlas, visit, duel): (Res<CurrentIsland>, Res<Visit>, Option<Res<super::Duel>>),
    mut walkers: Query<
        (
            Entity,
            &Position,
            &mut Walker,
            (Has<Health>, Has<Crew>),
            Option<&Player>,
        ),
        Without<Riding>,
    >,
    mut wear: ResMut<Wear>,
    mut blows: MessageWriter<Blow>,
) {
    let mut laden = Vec::new();
    let in_order = walkers
        .iter_mut()
        .sort_by_key::<&Position, _>(|it| it.now.to_array().map(f32::to_bits));
    for (entity, position, mut walker, (has_health, is_crew), player) in in_order {
        let is_dodging = player.is_some_and(|it| it.act.is_evading());
        let (at, wanted) = (position.now, walker.velocity);
        let ground = wear.ground_at(&atlas, at).filter(|_| position.lift <= 0.0);
        walker.footing = ground.map(|(_, kind, _)| kind);
        walker.sunk = match walker.footing {
            Some(Footing::Quicksand) => walker.sunk + STEP_SECONDS / SWALLOWING_SECONDS,
            _ => (walker.sunk - 3.0 * STEP_SECONDS).max(0.0),
        };
        walker.glide = match ground {
            None | Some((_, Footing::LilyPad, _)) => wanted,
            // In a duel they are the player's weapon, so they neither hold the player nor are cut.
            Some((_, Footing::Vines, _)) if duel.is_some() && player.is_some() => wanted,
            Some((_, Footing::Vines, _)) => wanted * VINES_PACE,
            Some((_, Footing::Mud, _)) => wanted.clamp_length_max(MUD_SPEED),
            // A dodge is a push off the ice, or no charge could be sidestepped there.
            Some((_, Footing::Ice, _)) if is_dodging => wanted * ICE_DODGE_PACE,
            Some((_, Footing::Ice, _)) => {
                (walker.glide).move_towards(wanted * ICE_PACE, ICE_GRIP * STEP_SECONDS)
            }
            Some((_, Footing::Lean, _)) => wanted + lean(&visit) * LEAN_PULL,
            Some((_, Footing::Quicksand, pit)) => {
                let inward = (pit.spine_nearest(at) - at).clamp_length_max(1.0);
                wanted * QUICKSAND_PACE * (1.0 - 0.5 * walker.sunk) + inward * QUICKSAND_PULL
            }
        };
        // Followers are light, and leave the pads to the player.
        if let Some((pad, Footing::LilyPad | Footing::Mud, _)) =
            ground.filter(|_| has_health && !is_crew)
        {
            laden.push(pad);
        }
        if walker.sunk >= 1.0 {
            (walker.sunk, walker.shove) = (0.0, walker.facing * SPAT_OUT_SPEED);
            // The dock's room teaches the rule, and does no harm.
            if has_health && !is_crew && hex_at(at) != atlas.dock.0 {
                blows.write(Blow::of(
                    Harm::Quicksand,
                    entity,
                    at - walker.facing,
                    SWALLOWED_HEARTS,
                ));
            }
        }
    }
    for &pad in &laden {
        wear.0.entry(pad).or_default();
    }
    for (&(hex, index), worn) in &mut wear.0 {
        let is_pad = || {
            (atlas.site(hex))
                .is_some_and(|it| it.layout.interior.underfoot[index].kind == Footing::LilyPad)
        };
        if laden.contains(&(hex, index)) {
            *worn = (*worn + STEP_SECONDS / PAD_SINKING_SECONDS).min(1.0);
        } else if *worn > 0.0 && is_pad() {
            *worn = (*worn - STEP_SECONDS / PAD_RISING_SECONDS).max(0.0);
        }
    }
}

pub(super) fn cut_vines(
    atlas: Res<CurrentIsland>,
    mut swings: MessageReader<Swing>,
    mut wear: ResMut<Wear>,
    mut news: MessageWriter<Happening>,
) {
    for &Swing { from } in swings.read() {
        for site in hex_at(from).range(1).filter_map(|hex| atlas.site(hex)) {
            for (index, patch) in site.layout.interior.underfoot.iter().enumerate() {
                let (id, vines) = ((site.room.hex, index), site.place(patch.footprint));
                let is_in_reach = vines.distance(from) < MACHETE_METRES / 2.0;
                if patch.kind == Footing::Vines && is_in_reach && wear.0.insert(id, 1.0).is_none() {
                    news.write(Happening::VinesCut(vines.spine_nearest(from)));
                }
            }
        }
    }
}
