//! Critters: they notice the player, give chase, signal an attack, and then make it.

use std::sync::Arc;

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_island::{
    Atlas, AttackStyle, Hop, PassageKind, Species, Technique, hexes::hex_at, layout::Footprint,
};

use super::{
    Ailments, Crew, CurrentIsland, Duel, Happening, Harm, Hazard, Health, Player, Position, Riding,
    STEP_SECONDS, Spent, Walker, combat::Blow, passages::ledge_between, physics::REACH_METRES,
    steering::Steering, tick,
};

const STARTLED_SECONDS: f32 = 0.35;
const FLINCH_SECONDS: f32 = 0.3;
/// Metres a second.
const CHARGE_SPEED: f32 = 13.0;
/// A charge runs this much further than the range from which it starts.
const CHARGE_OVERSHOOT: f32 = 1.3;
/// A sprint is heard from this much further than a walk is seen.
const SPRINT_NOISE: f32 = 1.4;
const PERSONAL_SPACE_METRES: f32 = 1.3;
/// A snap is aimed no further than this share of the critter's range.
const SNAP_SHARE: f32 = 0.7;
/// A leap is in the air for this last share of its warning.
const LEAP_SHARE: f32 = 0.5;

#[derive(Component)]
#[require(Steering)]
pub struct Critter {
    pub species: Arc<Species>,
    pub mind: Mind,
    /// It defends this point's room and the ones next to it. The hunter has no home.
    home: Option<Vec2>,
    pub is_guardian: bool,
    pub part: Option<Part>,
    pub ailments: Ailments,
    /// A grapple has torn its shield off.
    pub(super) is_disarmed: bool,
    /// Its present daze comes from its weakness.
    is_caught: bool,
    attacks: usize,
}

/// What a critter plays in its room's challenge. It keeps to that room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Ambusher,
    /// Its challenge moves it, and it never attacks.
    Thief,
    Rammer,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mind {
    Idle,
    Startled {
        seconds_left: f32,
    },
    Chasing,
    /// The attack will fall on `mark`, which the player is shown.
    Warning {
        seconds_left: f32,
        mark: Footprint,
    },
    Charging {
        seconds_left: f32,
    },
    Resting {
        seconds_left: f32,
    },
    /// Only a guardian is slow about it.
    Dying {
        seconds_left: f32,
    },
}

/// What a critter knows of the player.
struct Quarry {
    at: Vec2,
    height: f32,
    velocity: Vec2,
    is_sprinting: bool,
}

struct Surroundings<'a> {
    atlas: &'a Atlas,
    spent: &'a Spent,
    quarry: Quarry,
}

pub(super) fn critter(
    species: Arc<Species>,
    at: Vec2,
    home: Option<Vec2>,
    mind: Mind,
) -> impl Bundle {
    embodied(Critter::new(species, home, mind), at)
}

pub(super) fn guardian(species: Arc<Species>, at: Vec2) -> impl Bundle {
    embodied(
        Critter {
            is_guardian: true,
            ..Critter::new(species, Some(at), Mind::Idle)
        },
        at,
    )
}

pub(super) fn performer(species: Arc<Species>, at: Vec2, part: Part) -> impl Bundle {
    let mind = match part {
        Part::Ambusher => Mind::Startled {
            seconds_left: 2.0 * STARTLED_SECONDS,
        },
        Part::Thief | Part::Rammer => Mind::Idle,
    };
    embodied(
        Critter {
            part: Some(part),
            ..Critter::new(species, Some(at), mind)
        },
        at,
    )
}

fn embodied(critter: Critter, at: Vec2) -> impl Bundle {
    let (health, facing) = (
        Health::full(critter.species.health.0),
        Vec2::from_angle(at.x + at.y),
    );
    (health, critter, Position::at(at), Walker::facing(facing))
}

pub(super) fn think(
    mut commands: Commands,
    (atlas, spent, duel): (Res<CurrentIsland>, Res<Spent>, Option<Res<Duel>>),
    player: Single<(Entity, &Player, &Position, &Walker, Option<&Riding>), Without<Critter>>,
    mut critters: Query<
        (Entity, &mut Critter, &Position, &mut Walker, &mut Steering),
        Without<Riding>,
    >,
    crew: Query<(Entity, &Position), (With<Crew>, With<Health>)>,
    mut blows: MessageWriter<Blow>,
    mut news: MessageWriter<Happening>,
) {
    let (target, player, players_place, walker, riding) = *player;
    let quarry = Quarry {
        at: riding.map_or(players_place.now, |riding| riding.to),
        height: riding.map_or(players_place.height(&atlas), |_| f32::INFINITY),
        velocity: walker.velocity,
        is_sprinting: player.is_sprinting,
    };
    let world = Surroundings {
        atlas: &atlas,
        spent: &spent,
        quarry,
    };
    // In order, since only the first of two blows on the player counts.
    let in_order = critters
        .iter_mut()
        .sort_by_key::<&Position, _>(|it| it.now.to_array().map(f32::to_bits));
    for (entity, mut critter, position, mut walker, mut steering) in in_order {
        if critter.part == Some(Part::Thief) {
            continue;
        }
        if duel.is_some() != critter.is_guardian {
            // A guardian sleeps until its duel, and no other critter stirs during it.
            (critter.mind, walker.velocity) = (Mind::Idle, Vec2::ZERO);
            continue;
        }
        let style = critter.technique().attack;
        let is_thrown = style == AttackStyle::Spit;
        let was_warning = matches!(critter.mind, Mind::Warning { .. });
        let harmed = critter.step(position.now, &mut walker, &mut steering, &world);
        if let (false, Mind::Warning { mark, .. }) = (was_warning, critter.mind) {
            commands.spawn_batch(Hazard::volley(
                critter.technique(),
                position.now,
                mark,
                critter.species.damage.0,
            ));
        }
        let Some(harmed) = harmed else {
            continue;
        };
        if was_warning {
            news.write(Happening::AttackLanded(harmed.to));
        }
        // A thrown attack falls on the ground that it was aimed at, however far below.
        let height = atlas.height_at(if is_thrown { harmed.to } else { position.now });
        let struck = (crew.iter().chain([(target, players_place)])).filter(|(_, victim)| {
            harmed.distance(victim.now) < 0.0
                && (victim.height(&atlas) - height).abs() < REACH_METRES
        });
        blows.write_batch(struck.map(|(target, _)| Blow {
            target,
            from: position.now,
            damage: critter.species.damage.0,
            harm: if critter.is_hunter() {
                Harm::Hunter
            } else {
                Harm::Attack(style)
            },
            by: Some(entity),
        }));
    }
}

pub(super) fn note_guardians_wounds(
    critters: Query<(&Critter, &Health)>,
    mut spent: ResMut<Spent>,
) {
    if let Some((_, health)) = critters.iter().find(|(critter, _)| critter.is_guardian) {
        spent.guardians_wounds = health.most - health.left;
    }
}

/// Nudges critters out of each other and out of the player.
pub(super) fn keep_apart(
    mut critters: Query<(Entity, &Critter, &Position, &mut Walker)>,
    others: Query<(Entity, &Position), Or<(With<Critter>, With<Player>)>>,
) {
    for (entity, critter, position, mut walker) in &mut critters {
        if matches!(
            critter.mind,
            Mind::Idle | Mind::Charging { .. } | Mind::Dying { .. }
        ) || critter.leap_progress().is_some()
        {
            continue;
        }
        let space = PERSONAL_SPACE_METRES * critter.species.size.0.sqrt();
        for (_, other) in others.iter().filter(|&(other, _)| other != entity) {
            let apart = position.now - other.now;
            walker.shove += apart.normalize_or_zero() * (space - apart.length()).max(0.0);
        }
    }
}

impl Critter {
    fn new(species: Arc<Species>, home: Option<Vec2>, mind: Mind) -> Self {
        Self {
            species,
            mind,
            home,
            is_guardian: false,
            part: None,
            ailments: default(),
            is_disarmed: false,
            is_caught: false,
            attacks: 0,
        }
    }

    pub fn is_hunter(&self) -> bool {
        self.home.is_none()
    }

    /// Whether blows do it no harm.
    pub fn is_armoured(&self) -> bool {
        self.is_hunter() || self.part == Some(Part::Rammer)
    }

    /// Whether blows pass it by: it is underground, or is a guardian that sleeps, roars or dies.
    pub fn is_out_of_reach(&self) -> bool {
        self.is_burrowed()
            || self.is_guardian
                && matches!(
                    self.mind,
                    Mind::Idle | Mind::Startled { .. } | Mind::Dying { .. }
                )
    }

    pub fn is_floundering(&self) -> bool {
        self.is_caught && self.ailments.stunned > 0.0
    }

    /// How much further off a blow reaches it, for its size.
    pub fn girth_metres(&self) -> f32 {
        self.species.size.0 - 1.0
    }

    pub(super) fn last_attack(&self) -> Option<AttackStyle> {
        Some(self.species.technique(self.attacks.checked_sub(1)?).attack)
    }

    pub(super) fn change_into(&mut self, species: Species) {
        (self.species, self.attacks) = (species.into(), 0);
    }

    /// A guardian and the hunter are over it in half the time. What plays a challenge's part plays on.
    pub(super) fn stun(&mut self, seconds: f32) {
        if !self.is_floundering()
            && matches!(self.part, None | Some(Part::Ambusher))
            && !matches!(self.mind, Mind::Dying { .. })
        {
            self.daze(
                if self.is_guardian || self.is_hunter() {
                    seconds / 2.0
                } else {
                    seconds
                },
                false,
            );
        }
    }

    pub(super) fn flounder(&mut self, seconds: f32) {
        self.daze(seconds, true);
    }

    fn daze(&mut self, seconds: f32, is_caught: bool) {
        self.attacks += usize::from(matches!(self.mind, Mind::Charging { .. }));
        (self.ailments.stunned, self.is_caught) = (self.ailments.stunned.max(seconds), is_caught);
        self.mind = Mind::Resting {
            seconds_left: self.ailments.stunned,
        };
    }

    /// The attack that it is making, or will make next.
    pub fn technique(&self) -> Technique {
        self.species.technique(self.attacks)
    }

    /// How far through the air it is, from 0 to 1.
    pub fn leap_progress(&self) -> Option<f32> {
        let flown = 1.0 - (1.0 - self.warning_progress()) / LEAP_SHARE;
        (self.technique().attack == AttackStyle::Leap && flown > 0.0).then_some(flown)
    }

    /// How far along its warning is, from 0 to 1. It is 0 if it is giving none.
    pub fn warning_progress(&self) -> f32 {
        match self.mind {
            Mind::Warning { seconds_left, .. } => {
                1.0 - seconds_left / self.technique().warning.0.max(STEP_SECONDS)
            }
            _ => 0.0,
        }
    }

    /// A blow spoils an attack, but not a guardian's, nor the hunter's warning or its head start.
    pub(super) fn flinch(&mut self) {
        self.mind = match self.mind {
            _ if self.is_guardian || matches!(self.part, Some(Part::Thief | Part::Rammer)) => {
                return;
            }
            Mind::Warning { .. } | Mind::Startled { .. } if self.is_hunter() => return,
            Mind::Resting { seconds_left } => Mind::Resting {
                seconds_left: seconds_left.max(FLINCH_SECONDS),
            },
            _ => Mind::Resting {
                seconds_left: FLINCH_SECONDS,
            },
        };
    }

    /// Returns the ground that it harms in this step.
    fn step(
        &mut self,
        at: Vec2,
        walker: &mut Walker,
        steering: &mut Steering,
        world: &Surroundings,
    ) -> Option<Footprint> {
        let (species, technique) = (&*self.species, self.technique());
        let rest = Mind::Resting {
            seconds_left: species.rest.0,
        };
        let (is_hunter, pace) = (self.is_hunter(), self.ailments.pace());
        let passes = |hop: Hop| {
            world.spent.lets_by(hop)
                && (is_hunter || !hop.is_rope() && hop.kind() != Some(PassageKind::Ledge))
        };
        let mut walk =
            |goal: Vec2, speed: f32| steering.toward(world.atlas, at, goal, passes) * speed * pace;
        let mut harmed = None;
        walker.velocity = Vec2::ZERO;
        let is_over = self.mind.count_down(pace);
        self.mind = match self.mind {
            Mind::Idle if self.notices(at, world) => Mind::Startled {
                seconds_left: STARTLED_SECONDS,
            },
            Mind::Idle => {
                if let Some(home) = self.home.filter(|home| home.distance(at) > 1.0) {
                    walker.go(walk(home, species.speed.0 / 2.0));
                }
                Mind::Idle
            }
            Mind::Chasing if !self.is_guardian && !self.defends(hex_at(world.quarry.at), world) => {
                Mind::Idle
            }
            Mind::Chasing => {
                if let Some(mark) = self.aim(at, world) {
                    walker.facing = (mark.to - at).normalize_or(walker.facing);
                    Mind::Warning {
                        seconds_left: technique.warning.0,
                        mark,
                    }
                } else if let Some(ledge) = self.vantage(world) {
                    walker.go(walk(
                        ledge,
                        species.speed.0 * (ledge.distance(at) - 0.2).clamp(0.0, 1.0),
                    ));
                    Mind::Chasing
                } else {
                    walker.go(walk(world.nearest_land_to_quarry(), species.speed.0));
                    Mind::Chasing
                }
            }
            Mind::Warning { mark, .. } if is_over && technique.attack == AttackStyle::Charge => {
                Mind::Charging {
                    seconds_left: mark.from.distance(mark.to) / CHARGE_SPEED,
                }
            }
            Mind::Warning { mark, .. } if is_over => {
                harmed = Some(mark);
                self.attacks += 1;
                rest
            }
            Mind::Warning { seconds_left, mark } if self.leap_progress().is_some() => {
                walker.velocity =
                    ((mark.to - at) / seconds_left).clamp_length_max(2.0 * CHARGE_SPEED);
                self.mind
            }
            Mind::Charging { .. } if is_over => {
                self.attacks += 1;
                rest
            }
            Mind::Charging { .. } => {
                walker.velocity = walker.facing * CHARGE_SPEED;
                harmed = Some(Footprint::disc(at, technique.blast.0));
                self.mind
            }
            Mind::Startled { .. } | Mind::Resting { .. } if is_over => Mind::Chasing,
            Mind::Startled { .. } => {
                walker.facing = (world.quarry.at - at).normalize_or(walker.facing);
                self.mind
            }
            Mind::Warning { .. } | Mind::Resting { .. } | Mind::Dying { .. } => self.mind,
        };
        harmed
    }

    fn notices(&self, at: Vec2, world: &Surroundings) -> bool {
        let quarry = &world.quarry;
        let sight = self.species.sight.0
            * if quarry.is_sprinting {
                SPRINT_NOISE
            } else {
                1.0
            };
        (at.distance(quarry.at) < sight || self.part == Some(Part::Ambusher))
            && self.defends(hex_at(quarry.at), world)
            && self.can_reach(at, world)
    }

    /// The top of a ledge of its room, if it can throw from there at the player below.
    fn vantage(&self, world: &Surroundings) -> Option<Vec2> {
        let home = self
            .home
            .filter(|_| self.technique().attack == AttackStyle::Spit)?;
        ledge_between(world.atlas, hex_at(home), hex_at(world.quarry.at))
    }

    /// No attack reaches up a cliff, and only a thrown one comes down it.
    fn can_reach(&self, at: Vec2, world: &Surroundings) -> bool {
        let quarry = &world.quarry;
        let below = world.atlas.height_at(at) - quarry.height;
        if self.vantage(world).is_some() {
            below > 0.0 && world.atlas.is_in_view(at, quarry.at)
        } else {
            below.abs() < REACH_METRES && world.is_exposed_to(at)
        }
    }

    fn defends(&self, hex: Hex, world: &Surroundings) -> bool {
        let Some(home) = self.home.map(hex_at) else {
            return true;
        };
        let is_beside = || world.is_open(home, hex) || self.vantage(world).is_some();
        hex == home || self.part.is_none() && is_beside()
    }

    /// Where an attack begun now would fall, if it is worth making. It leads a moving target.
    fn aim(&self, at: Vec2, world: &Surroundings) -> Option<Footprint> {
        let (technique, quarry) = (self.technique(), &world.quarry);
        let (range, radius) = (technique.range.0, technique.blast.0);
        let expected = quarry.at + quarry.velocity * (technique.warning.0 + STEP_SECONDS);
        if at.distance(expected).min(at.distance(quarry.at)) > range || !self.can_reach(at, world) {
            return None;
        }
        let lead = expected - at;
        match technique.attack {
            AttackStyle::Quake => Some(Footprint::disc(at, radius)),
            AttackStyle::Spit => Some(Footprint::disc(expected, radius)),
            _ if !world.atlas.is_clear(at, quarry.at) => None,
            AttackStyle::Snap => Some(Footprint::disc(
                at + lead.clamp_length_max(range * SNAP_SHARE),
                radius,
            )),
            // It can't land on what it can't stand on.
            // A guardian's arena has several hexes, and it leaps from one to another.
            AttackStyle::Leap
                if self.is_guardian && world.atlas.is_clear(at, expected)
                    || world.atlas.is_open_between(at, expected) =>
            {
                Some(Footprint::disc(expected, radius))
            }
            AttackStyle::Leap => world
                .atlas
                .is_open_between(at, quarry.at)
                .then(|| Footprint::disc(quarry.at, radius)),
            AttackStyle::Charge | AttackStyle::Beam => Some(Footprint {
                from: at,
                to: at + lead.normalize_or(Vec2::X) * range * CHARGE_OVERSHOOT,
                radius,
            }),
        }
    }
}

impl Mind {
    /// A rest passes at `pace`.
    fn count_down(&mut self, pace: f32) -> bool {
        match self {
            Self::Idle | Self::Chasing => false,
            Self::Startled { seconds_left }
            | Self::Warning { seconds_left, .. }
            | Self::Charging { seconds_left }
            | Self::Dying { seconds_left } => tick(seconds_left),
            Self::Resting { seconds_left } => {
                *seconds_left +=
                    (1.0 - pace) * STEP_SECONDS * f32::from(*seconds_left > STEP_SECONDS);
                tick(seconds_left)
            }
        }
    }
}

impl Surroundings<'_> {
    /// Whether a walker can step from one room straight into another, and back.
    fn is_open(&self, from: Hex, to: Hex) -> bool {
        (self.atlas.hop(from, to)).is_some_and(|hop| {
            self.spent.lets_by(hop)
                && !hop.is_rope()
                && hop.kind() != Some(PassageKind::Ledge)
                && self.atlas.room(to).is_some()
        })
    }

    /// Whether the player is in the same room as `at`, or in plain view through an opening.
    fn is_exposed_to(&self, at: Vec2) -> bool {
        let (here, there) = (hex_at(at), hex_at(self.quarry.at));
        let is_barred =
            || (self.atlas.hop(here, there)).is_some_and(|hop| !self.spent.lets_by(hop));
        here == there || !is_barred() && self.atlas.is_clear(at, self.quarry.at)
    }

    /// Nothing follows the player out along the pier.
    fn nearest_land_to_quarry(&self) -> Vec2 {
        let hex = hex_at(self.quarry.at);
        if self.atlas.room(hex).is_some() || self.atlas.crossings(hex).next().is_some() {
            self.quarry.at
        } else {
            self.atlas.on_pier(-1.0)
        }
    }
}
