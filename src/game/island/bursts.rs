//! Pieces that fly when something is hit, broken or taken.

use bevy::{light::NotShadowCaster, prelude::*};
use tumbletide_art::{Emblem, debris_colour, dyes, shard};
use tumbletide_base::{
    Colour,
    seed::{Seed, Stream},
};
use tumbletide_island::{Palette, layout::PieceKind};
use tumbletide_rules::{
    OfVisit,
    island::{CurrentIsland, Happening, Item},
};

use super::{
    Frame,
    effects::dye_of,
    material::Shading,
    mesh_cache::{MeshCache, MeshKey},
    things::item_colour,
};

/// Metres a second, each second. Stronger than the real thing, which would look floaty.
const GRAVITY: f32 = 22.0;
const LIFE_SECONDS: f32 = 0.75;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (fly, burst).chain().in_set(Frame::Animate));
}

#[derive(Component)]
#[require(OfVisit, NotShadowCaster)]
struct Shard {
    velocity: Vec3,
    metres: f32,
    seconds_left: f32,
    /// The height that it comes to rest at.
    floor: f32,
}

struct Burst {
    at: Vec2,
    colour: Colour,
    count: u32,
    /// The size of a piece.
    metres: f32,
    /// Metres a second.
    speed: f32,
}

fn burst_for(happening: Happening, palette: &Palette) -> Option<Burst> {
    let (at, colour, count, metres, speed) = match happening {
        Happening::CritterHit(at) => (at, Colour::hex(dyes::CANVAS), 6, 0.16, 6.0),
        Happening::CritterBeaten(at) | Happening::CrewLost(at) => {
            (at, Colour::hex(dyes::CANVAS), 14, 0.3, 5.0)
        }
        Happening::PlayerHit(at) | Happening::CrewHit(at) => {
            (at, Colour::hex(dyes::DANGER), 9, 0.18, 6.0)
        }
        Happening::AttackLanded(at) => (at, palette.trail, 8, 0.2, 4.5),
        Happening::Dodged(at) => (at, palette.trail, 5, 0.16, 2.0),
        Happening::Broke(at, kind) => (at, debris_colour(kind, palette), 12, 0.28, 4.5),
        Happening::PickedUp(at, Item::Coin) => (at, Colour::hex(dyes::GOLD), 2, 0.1, 3.0),
        Happening::PickedUp(at, item) => (at, item_colour(item), 12, 0.17, 4.5),
        Happening::TabletTaken(at) => (at, Colour::hex(dyes::RUNE), 24, 0.2, 7.0),
        Happening::DoorOpened(at, key) => (at, Colour::hex(Emblem::of(key).srgb), 30, 0.34, 7.0),
        Happening::CrewJoined(at, _) | Happening::Found(at, _) | Happening::ChoreDone(at, _) => {
            (at, Colour::hex(dyes::GOLD), 10, 0.14, 4.0)
        }
        Happening::Parried(at) | Happening::Glanced(at) => {
            (at, Colour::hex(dyes::STEEL), 7, 0.13, 7.0)
        }
        Happening::Blasted(at) => (at, Colour::hex(dyes::FLAME), 30, 0.4, 8.0),
        Happening::Splashed(at) => (at, palette.shallows, 14, 0.25, 5.0),
        Happening::Charmed(at, effect, _) => (at, Colour::hex(dye_of(effect)), 3, 0.15, 3.5),
        Happening::HunterWoke(at)
        | Happening::GuardianWoke(at)
        | Happening::GuardianChanged(at, _)
        | Happening::Floundered(at) => (at, palette.rock, 30, 0.45, 7.0),
        Happening::GuardianBeaten(at) | Happening::GuardianGone(at) => {
            (at, Colour::hex(dyes::GOLD), 50, 0.4, 8.0)
        }
        Happening::Joked(at, coins) => (at, Colour::hex(dyes::GOLD), coins, 0.3, 4.0),
        Happening::Chirped(at) => (at, Colour::hex(dyes::GREEN), 6, 0.14, 3.5),
        Happening::MothsBurst(at, stranger) => {
            let colours = [dyes::RED, dyes::GOLD, dyes::RUNE, dyes::FLAME];
            let colour = colours[(stranger.x + stranger.y).abs() as usize % colours.len()];
            (at, Colour::hex(colour), 12, 0.16, 4.0)
        }
        Happening::PassageOpened(at, _) => (at, palette.rock, 22, 0.36, 5.5),
        Happening::VinesCut(at) => (at, palette.leaf, 10, 0.22, 4.0),
        Happening::Emerged(at) | Happening::ChallengeFailed(at) => {
            (at, palette.trail, 12, 0.3, 4.5)
        }
        Happening::PieceDone(at, PieceKind::Post) => {
            (at, Colour::hex(dyes::MASONRY), 20, 0.36, 6.0)
        }
        Happening::PieceDone(at, _) => (at, Colour::hex(dyes::RUNE), 6, 0.14, 4.0),
        Happening::ChallengeWon(at) => (at, Colour::hex(dyes::GOLD), 24, 0.2, 6.5),
        Happening::Discovered(_)
        | Happening::BellRung(_)
        | Happening::TideTurned(_)
        | Happening::Boarded(_)
        | Happening::Ambushed(..)
        | Happening::Looted(_)
        | Happening::PupsFlooded
        | Happening::Used(..)
        | Happening::Sparked(..)
        | Happening::Offered
        | Happening::ActedOut(..) => return None,
    };
    Some(Burst {
        at,
        colour,
        count,
        metres,
        speed,
    })
}

fn burst(
    mut commands: Commands,
    atlas: Res<CurrentIsland>,
    mut news: MessageReader<Happening>,
    mut stream: Local<Option<Stream>>,
    mut cache: MeshCache,
) {
    let stream = stream.get_or_insert_with(|| Seed::from(0).stream("bursts"));
    for Burst {
        at,
        colour,
        count,
        metres,
        speed,
    } in news
        .read()
        .filter_map(|&happening| burst_for(happening, &atlas.habitat().palette))
    {
        let model = cache.shared(MeshKey::Shard(colour.bits()), Shading::Figure, || {
            shard(colour)
        });
        for _ in 0..count {
            let way = Vec3::new(
                stream.between(-1.0, 1.0),
                stream.between(0.5, 1.5),
                stream.between(-1.0, 1.0),
            );
            let shard = Shard {
                velocity: way * speed,
                metres: metres * stream.between(0.6, 1.3),
                seconds_left: LIFE_SECONDS,
                floor: atlas.height_at(at) + 0.1,
            };
            let start = Transform::from_translation(atlas.on_ground(at) + way * 0.6)
                .looking_to(way, Vec3::X)
                .with_scale(Vec3::splat(shard.metres));
            commands.spawn((shard, model.clone(), start));
        }
    }
}

fn fly(
    mut commands: Commands,
    time: Res<Time>,
    mut shards: Query<(Entity, &mut Shard, &mut Transform)>,
) {
    let seconds = time.delta_secs();
    for (entity, mut shard, mut transform) in &mut shards {
        shard.seconds_left -= seconds;
        if shard.seconds_left <= 0.0 {
            commands.entity(entity).despawn();
            continue;
        }
        shard.velocity.y -= GRAVITY * seconds;
        transform.translation += shard.velocity * seconds;
        transform.translation.y = transform.translation.y.max(shard.floor);
        transform.rotate_local_x(9.0 * seconds);
        transform.scale =
            Vec3::splat(shard.metres * (3.0 * shard.seconds_left / LIFE_SECONDS).min(1.0));
    }
}
