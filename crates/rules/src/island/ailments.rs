//! What wears a critter down besides blows: fire, cold, a daze, a fall and deep water.

use bevy::prelude::*;
use tumbletide_island::{hexes::hex_at, layout::WALKER_RADIUS};

use super::{
    Critter, CurrentIsland, Happening, Harm, Position, STEP_SECONDS, Walker, combat::Blow, tick,
};

/// Harm is in blows of a plain machete.
const BURN_HARM: f32 = 0.5;
const BURN_EVERY_SECONDS: f32 = 0.6;
const FALL_HARM: f32 = 3.0;
const WATER_HARM: f32 = 2.0;
/// A critter that is knocked at a pond this fast goes in. Metres a second.
const SPLASH_SPEED: f32 = 4.0;
const BRINK_METRES: f32 = 0.25;

/// The seconds for which each lasts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ailments {
    pub burning: f32,
    pub chilled: f32,
    pub stunned: f32,
    /// Since the fire last bit.
    smouldering: f32,
}

impl Ailments {
    pub(super) fn light(&mut self, seconds: f32) {
        self.burning = self.burning.max(seconds);
    }

    /// The share of its speed that it walks and recovers at.
    pub(super) fn pace(self) -> f32 {
        if self.chilled > 0.0 { 0.5 } else { 1.0 }
    }
}

pub(super) fn wear_down(
    atlas: Res<CurrentIsland>,
    mut critters: Query<(Entity, &mut Critter, &Position, &mut Walker)>,
    (mut blows, mut news): (MessageWriter<Blow>, MessageWriter<Happening>),
) {
    let in_order = critters
        .iter_mut()
        .sort_by_key::<&Position, _>(|it| it.now.to_array().map(f32::to_bits));
    for (entity, mut critter, position, mut walker) in in_order {
        let (at, ailments) = (position.now, &mut critter.ailments);
        tick(&mut ailments.chilled);
        tick(&mut ailments.stunned);
        ailments.smouldering += STEP_SECONDS * f32::from(!tick(&mut ailments.burning));
        if ailments.smouldering >= BURN_EVERY_SECONDS {
            ailments.smouldering = 0.0;
            blows.write(Blow::of(Harm::Charm, entity, at, BURN_HARM));
        }
        if critter.is_armoured() || critter.is_guardian {
            continue;
        }
        if position.has_landed() {
            blows.write(Blow::of(Harm::Fall, entity, at, FALL_HARM));
        }
        let ahead = at + walker.shove.normalize_or_zero() * (WALKER_RADIUS + BRINK_METRES);
        let is_wet = || {
            atlas.site(hex_at(at)).is_some_and(|site| {
                (site.layout.interior.obstacles.iter()).any(|it| {
                    it.kind.is_pond() && it.footprint.distance(site.to_local(ahead)) < 0.0
                })
            })
        };
        if walker.shove.length() > SPLASH_SPEED && is_wet() {
            walker.shove = Vec2::ZERO;
            blows.write(Blow::of(Harm::Water, entity, ahead, WATER_HARM));
            news.write(Happening::Splashed(ahead));
        }
    }
}
