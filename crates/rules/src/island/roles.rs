//! Shields, burrowers and healers: which blows reach them, and what they do for their group.

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_base::files::Name;
use tumbletide_island::{Atlas, AttackStyle, Move, Occupant, Role, hexes::hex_at};

use super::{Critter, Harm, Health, Mind, Player, Position, STEP_SECONDS, Walker};

/// The cosine of half the arc that a shield covers.
const SHIELD_ARC: f32 = 0.1;
pub const HEALING_METRES: f32 = 9.0;
/// Blows of a plain machete that are mended each second.
const HEALING_RATE: f32 = 1.6;
/// A healer that has been struck does nothing for this long.
const RATTLED_SECONDS: f32 = 0.5;
const SHY_METRES: f32 = 4.5;
/// An escort stands this far from the critter that it escorts, if the room has no point free.
const BESIDE_METRES: f32 = 0.5;

/// A critter that a voyage adds to a room's own.
#[derive(Clone, Debug)]
pub struct Escort {
    pub room: Hex,
    pub at: Vec2,
    pub species: Name,
}

impl Escort {
    /// Each room with critters has an escort by this `chance`, and a second by what that has over 1.
    /// Throwers get a shield, a crowd gets a healer, and a lone fighter gets a burrower.
    pub fn all(atlas: &Atlas, chance: f32) -> Vec<Self> {
        let (stream, mut escorts) = (&mut atlas.island.seed.stream("escorts"), Vec::new());
        let rooms = atlas
            .island
            .rooms
            .iter()
            .filter(|it| it.challenge.is_none() && it.hex != atlas.dock.0);
        for site in rooms.filter_map(|room| atlas.site(room.hex)) {
            let own: Vec<_> = (atlas.spawns(site.room.hex))
                .filter_map(|(_, spawn)| match &spawn.occupant {
                    Occupant::Critter(name) => {
                        Some((spawn.place.in_world(), atlas.content.species(name).ok()?))
                    }
                    _ => None,
                })
                .collect();
            let Some(&(first, _)) = own.first() else {
                continue;
            };
            let throws = own.iter().any(|it| {
                matches!(
                    it.1.technique(0).attack,
                    AttackStyle::Spit | AttackStyle::Beam
                )
            });
            let roles = match own.len() {
                _ if throws => [Role::Shield, Role::Burrower],
                1 => [Role::Burrower, Role::Shield],
                _ => [Role::Healer, Role::Shield],
            };
            let spots = site
                .layout
                .interior
                .spots
                .critters
                .iter()
                .map(|&it| site.to_world(it));
            let mut free = spots.filter(|&spot| own.iter().all(|it| it.0.distance(spot) > 1.0));
            let count = (chance + stream.between(0.0, 1.0)) as usize;
            for (place, role) in roles.into_iter().take(count).enumerate() {
                let kinds: Vec<_> = atlas
                    .content
                    .all_species()
                    .filter(|it| it.1.role == Some(role))
                    .collect();
                let at = free
                    .next()
                    .unwrap_or(first + [Vec2::X, Vec2::Y][place] * BESIDE_METRES);
                escorts.extend(stream.pick(&kinds).map(|it| Self {
                    room: site.room.hex,
                    at,
                    species: it.0.clone(),
                }));
            }
        }
        escorts
    }
}

impl Critter {
    pub fn is_burrowed(&self) -> bool {
        self.species.role == Some(Role::Burrower) && !matches!(self.mind, Mind::Resting { .. })
    }

    pub fn has_shield(&self) -> bool {
        self.species.role == Some(Role::Shield) && !self.is_disarmed
    }

    /// Whether its shield turns aside a blow that comes from the direction `towards`.
    pub fn blocks(&self, harm: Harm, facing: Vec2, towards: Vec2) -> bool {
        self.has_shield()
            && matches!(harm, Harm::Machete | Harm::Move(Move::Harpoon))
            && self.ailments.stunned == 0.0
            && facing.dot(towards.normalize_or_zero()) > SHIELD_ARC
    }

    pub fn is_healing(&self, health: Health) -> bool {
        self.species.role == Some(Role::Healer)
            && self.mind != Mind::Idle
            && self.ailments.stunned == 0.0
            && health.seconds_since_hit > RATTLED_SECONDS
    }

    /// Healers don't mend each other, or two would never fall.
    pub fn can_be_healed(&self) -> bool {
        self.species.role != Some(Role::Healer) && !self.is_guardian && self.part.is_none()
    }
}

pub(super) fn heal(
    player: Single<&Position, With<Player>>,
    mut critters: Query<(&Critter, &Position, &mut Health, &mut Walker)>,
) {
    let mut healers = Vec::new();
    for (critter, position, health, mut walker) in &mut critters {
        if critter.is_healing(*health) {
            healers.push(position.now);
            let away = position.now - player.now;
            let stays_in =
                hex_at(position.now + 2.0 * away.normalize_or_zero()) == hex_at(position.now);
            if away.length() < SHY_METRES
                && stays_in
                && !matches!(critter.mind, Mind::Warning { .. })
            {
                walker.velocity =
                    away.normalize_or_zero() * critter.species.speed.0 * critter.ailments.pace();
            }
        }
    }
    for (critter, position, mut health, _) in &mut critters {
        if critter.can_be_healed()
            && healers
                .iter()
                .any(|it| it.distance(position.now) < HEALING_METRES)
        {
            health.change(HEALING_RATE * STEP_SECONDS);
        }
    }
}
