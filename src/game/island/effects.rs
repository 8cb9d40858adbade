//! What moves and charms look like, and what shows a critter's role.

use bevy::{light::NotShadowCaster, prelude::*};
use tumbletide_art::{decals, dyes, tools};
use tumbletide_base::Colour;
use tumbletide_island::{CharmEffect, Move, Role};
use tumbletide_rules::{
    OfVisit,
    island::{Act, Critter, CurrentIsland, Happening, Player, SPIN_METRES},
};

use super::{
    Frame, facing,
    marks::halo,
    material::Shading,
    mesh_cache::{MeshCache, MeshKey},
};

const RING_SECONDS: f32 = 0.3;
const LINE_SECONDS: f32 = 0.28;
const BLAST_METRES: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (start, equip).in_set(Frame::Dress),
            (fade, show_gear, show_aura).in_set(Frame::Animate),
        ),
    );
}

/// Grows to its size, and is then gone.
#[derive(Component)]
#[require(OfVisit, NotShadowCaster)]
struct Fleeting {
    seconds: f32,
    lasts_seconds: f32,
    size: Vec3,
}

/// A child of a critter, which shows for as long as its role is in use.
#[derive(Component)]
struct Gear;

/// A ring round the captain: gold for a spin that is wound, and pale for a parry or a ward.
#[derive(Component)]
struct Aura {
    is_for_spin: bool,
}

fn start(
    mut commands: Commands,
    atlas: Res<CurrentIsland>,
    mut news: MessageReader<Happening>,
    mut cache: MeshCache,
) {
    for &happening in news.read() {
        let (at, dye, metres) = match happening {
            Happening::Used(Move::Spin, at, _) => (at, dyes::CANVAS, SPIN_METRES),
            Happening::Parried(at) => (at, dyes::STEEL, 2.2),
            Happening::Blasted(at) => (at, dyes::FLAME, BLAST_METRES),
            Happening::Splashed(at) => (at, dyes::CANVAS, 1.8),
            Happening::GuardianWoke(at) | Happening::GuardianChanged(at, _) => {
                (at, dyes::CANVAS, 12.0)
            }
            Happening::Charmed(at, effect, metres) if metres > 0.0 => (at, dye_of(effect), metres),
            Happening::Used(Move::Harpoon | Move::Grapple | Move::Dash, from, to)
            | Happening::Sparked(from, to) => {
                let [from, to] = [from, to].map(|it| atlas.on_ground(it) + Vec3::Y);
                let place = Transform::from_translation(from).looking_to(from - to, Vec3::Y);
                let size = Vec3::new(1.0, 1.0, from.distance(to));
                let line = cache.shared(MeshKey::Line, Shading::Figure, tools::line);
                commands.spawn((
                    Fleeting {
                        seconds: 0.0,
                        lasts_seconds: LINE_SECONDS,
                        size,
                    },
                    line,
                    place,
                ));
                if matches!(
                    happening,
                    Happening::Used(Move::Harpoon | Move::Grapple, ..)
                ) {
                    let head = cache.shared(MeshKey::Harpoon, Shading::Figure, tools::harpoon);
                    let place =
                        Transform::from_translation(to).with_rotation(facing((to - from).xz()));
                    commands.spawn((
                        Fleeting {
                            seconds: 0.0,
                            lasts_seconds: LINE_SECONDS,
                            size: Vec3::ONE,
                        },
                        head,
                        place,
                    ));
                }
                continue;
            }
            _ => continue,
        };
        let colour = Colour::hex(dye);
        let ring = cache.shared(MeshKey::Ring(colour.bits()), Shading::Mark, || {
            decals::disc(
                &[(0.0, 0.0), (0.65, 0.15), (0.94, 0.85), (1.0, 0.0)],
                colour,
            )
        });
        let place = Transform::from_translation(atlas.on_ground(at) + Vec3::Y * 0.5);
        commands.spawn((
            Fleeting {
                seconds: 0.0,
                lasts_seconds: RING_SECONDS,
                size: Vec3::splat(metres),
            },
            ring,
            place,
        ));
    }
}

pub(super) fn dye_of(effect: CharmEffect) -> u32 {
    match effect {
        CharmEffect::Burn | CharmEffect::Fury => dyes::FLAME,
        CharmEffect::Chill | CharmEffect::Spark => dyes::RUNE,
        CharmEffect::Stun | CharmEffect::Coins => dyes::GOLD,
        CharmEffect::Heal => dyes::GREEN,
        CharmEffect::Harm | CharmEffect::Breath | CharmEffect::Ward | CharmEffect::Recharge => {
            dyes::STEEL
        }
    }
}

fn fade(
    mut commands: Commands,
    time: Res<Time>,
    mut all: Query<(Entity, &mut Fleeting, &mut Transform)>,
) {
    for (entity, mut fleeting, mut transform) in &mut all {
        if fleeting.seconds > fleeting.lasts_seconds {
            commands.entity(entity).despawn();
        }
        fleeting.seconds += time.delta_secs();
        transform.scale =
            fleeting.size * (0.4 + 1.5 * fleeting.seconds / fleeting.lasts_seconds).min(1.0);
    }
}

fn equip(
    mut commands: Commands,
    atlas: Res<CurrentIsland>,
    (critters, players): (
        Query<(Entity, &Critter), Added<Critter>>,
        Query<Entity, Added<Player>>,
    ),
    mut cache: MeshCache,
) {
    for (entity, critter) in &critters {
        let model = match critter.species.role {
            Some(Role::Shield) => cache.shared(MeshKey::Shield, Shading::Figure, tools::shield),
            Some(Role::Burrower) => cache.shared(MeshKey::Molehill, Shading::Figure, || {
                tools::molehill(&atlas.habitat().palette)
            }),
            _ => continue,
        };
        commands
            .entity(entity)
            .insert(Visibility::default())
            .with_child((Gear, model));
    }
    for entity in &players {
        for (is_for_spin, dye) in [(true, dyes::GOLD), (false, dyes::STEEL)] {
            let aura = (
                Aura { is_for_spin },
                halo(&mut cache, Colour::hex(dye), 1.0),
                NotShadowCaster,
            );
            commands
                .entity(entity)
                .insert(Visibility::default())
                .with_child(aura);
        }
    }
}

fn show_gear(critters: Query<&Critter>, mut gear: Query<(&ChildOf, &mut Visibility), With<Gear>>) {
    for (parent, mut visibility) in &mut gear {
        let is_used = critters
            .get(parent.parent())
            .is_ok_and(|it| it.has_shield() || it.is_burrowed());
        visibility.set_if_neq(if is_used {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
    }
}

fn show_aura(player: Single<&Player>, mut auras: Query<(&Aura, &mut Transform)>) {
    for (aura, mut transform) in &mut auras {
        let metres = match player.act {
            act @ Act::Winding(_) if aura.is_for_spin && act.progress() >= 1.0 => SPIN_METRES,
            act @ Act::Winding(_) if aura.is_for_spin => 1.6 * act.progress(),
            act if !aura.is_for_spin && (act.is_guarding() || player.wards > 0) => 1.8,
            _ => 0.0,
        };
        transform.scale = Vec3::splat(metres.max(1e-3));
    }
}
