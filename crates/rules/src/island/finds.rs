//! What a voyage hides on an island, where it lies, and coming upon it.

use bevy::prelude::*;
use hexx::Hex;
use tumbletide_base::files::named_enum;
use tumbletide_island::{Atlas, LootKind, Move};

use super::{
    Bridge, Controls, Happening, Health, IslandInventory, Item, Landfall, Player, Position, Riding,
    Spent, arena::lair, friends, landing::IslandRng, pickups,
};

const WALK_UP_METRES: f32 = 1.6;
const PRESS_METRES: f32 = 2.6;

named_enum! {
    /// An island has at most one of each.
    pub enum FindKind as "find" {
        Treasure = "treasure",
        Friend = "friend",
        Hatch = "hatch",
        Strongbox = "strongbox",
        Mound = "mound",
        Bridge = "bridge",
        /// The hoard at the bridge's end.
        Islet = "islet",
        /// These two offer a choice of gifts.
        Shrine = "shrine",
        Spoils = "spoils",
        /// These are caches, one for each of `Move::ALL`.
        Bells = "bells",
        Brambles = "brambles",
        Sentry = "sentry",
        Gibbet = "gibbet",
        Boulder = "boulder",
        Pillar = "pillar",
    }
}

impl FindKind {
    const CACHES: [Self; 6] = [
        Self::Bells,
        Self::Brambles,
        Self::Sentry,
        Self::Gibbet,
        Self::Boulder,
        Self::Pillar,
    ];

    pub fn cache_for(opener: Move) -> Self {
        Self::CACHES[opener as usize]
    }

    /// The move that opens it, if it is a cache.
    pub fn opener(self) -> Option<Move> {
        Move::ALL
            .iter()
            .copied()
            .find(|&it| Self::cache_for(it) == self)
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Find {
    pub kind: FindKind,
    pub room: Hex,
    pub at: Vec2,
}

/// The player has opened the hatch. It is for the voyage to take them down.
#[derive(Resource)]
pub struct GoingDown;

impl Find {
    pub fn is_in_reach(self, player: Vec2) -> bool {
        let needs_press = !matches!(
            self.kind,
            FindKind::Treasure | FindKind::Friend | FindKind::Islet
        );
        self.at.distance(player)
            < if needs_press {
                PRESS_METRES
            } else {
                WALK_UP_METRES
            }
    }
}

impl Landfall {
    /// Places the finds. Each lies on a point that its room's prefab keeps for a key or a tablet,
    /// and so can be walked to.
    pub fn hide_finds(&mut self, atlas: &Atlas, has_hatch: bool) {
        let (island, dock) = (&atlas.island, atlas.dock.0);
        let stream = &mut island.seed.stream("finds");
        let mut sites: Vec<_> = island
            .rooms
            .iter()
            .filter(|room| room.challenge.is_none())
            .filter(|room| {
                self.guardian.is_none()
                    || room.part_of.map_or(room.hex, Into::into) != atlas.guarded_room()
            })
            .filter_map(|room| atlas.site(room.hex))
            .collect();
        stream.shuffle(&mut sites);

        let mut free = Vec::new();
        for site in &sites {
            let (room, spots) = (site.room.hex, &site.layout.interior.spots);
            let spot = if island.tablets.iter().all(|tablet| tablet.room != room) {
                Some(spots.tablet)
            } else {
                (island.keys.iter().all(|key| key.room != room)).then_some(spots.key)
            };
            free.extend(spot.map(|spot| (room, site.to_world(spot))));
        }
        let step_of = |room| island.critical_path.iter().position(|&step| step == room);
        // Each find takes the free room that it rates highest. The hatch goes in the dock's room,
        // and no other find may.
        let wishes: [(FindKind, bool, &dyn Fn(Hex) -> usize); 6] = [
            (FindKind::Hatch, has_hatch, &|_| 0),
            // Early on the path, so that its gift is of use on this island.
            (FindKind::Shrine, !self.shrine.is_empty(), &|room| {
                step_of(room).map_or(0, |step| usize::MAX - step)
            }),
            (FindKind::Treasure, self.treasure.is_some(), &|room| {
                step_of(room).unwrap_or(0)
            }),
            (FindKind::Friend, self.friend.is_some(), &|room| {
                step_of(room).is_some().into()
            }),
            (FindKind::Strongbox, stream.chance(0.6), &|_| 0),
            (FindKind::Mound, stream.chance(0.6), &|_| 0),
        ];
        let off_path: &dyn Fn(Hex) -> usize = &|room| step_of(room).is_none().into();
        let caches = self.caches.iter().map(|&kind| (kind, true, off_path));
        for (kind, _, rating) in wishes
            .into_iter()
            .chain(caches)
            .filter(|&(_, is_wanted, _)| is_wanted)
        {
            let allowed = (0..free.len())
                .filter(|&place| (free[place].0 == dock) == (kind == FindKind::Hatch));
            if let Some(place) = allowed.max_by_key(|&place| rating(free[place].0)) {
                let (room, at) = free.remove(place);
                self.finds.push(Find { kind, room, at });
            }
        }

        if !self.spoils.is_empty() {
            self.finds.push(Find {
                kind: FindKind::Spoils,
                room: atlas.guarded_room(),
                at: lair(atlas),
            });
        }

        let mut quiet = sites.iter().filter(|site| {
            ![dock, atlas.last_room()].contains(&site.room.hex) && site.landmark.is_none()
        });
        if let Some((room, bridge)) =
            quiet.find_map(|&site| Some((site.room.hex, Bridge::across(site)?)))
        {
            let ends = [
                (FindKind::Bridge, bridge.bank),
                (FindKind::Islet, bridge.islet()),
            ];
            self.finds
                .extend(ends.map(|(kind, at)| Find { kind, room, at }));
            self.bridge = Some(bridge);
        }
    }
}

pub(super) fn come_upon(
    mut commands: Commands,
    (landfall, controls): (Res<Landfall>, Res<Controls>),
    player: Single<(&Position, &mut Health), (With<Player>, Without<Riding>)>,
    (mut inventory, mut spent, mut rng): (
        ResMut<IslandInventory>,
        ResMut<Spent>,
        ResMut<IslandRng>,
    ),
    mut news: MessageWriter<Happening>,
) {
    let (position, mut health) = player.into_inner();
    for find in landfall
        .finds
        .iter()
        .filter(|find| find.is_in_reach(position.now))
    {
        let loot = match find.kind {
            kind if spent.finds.contains(&kind) => continue,
            FindKind::Treasure => landfall.treasure.as_ref().map(|&(_, boon)| boon),
            FindKind::Islet => Some(LootKind::Hoard),
            FindKind::Friend => {
                inventory.friends.extend(landfall.friend);
                commands.spawn_batch(
                    landfall
                        .friend
                        .map(|friend| friends::companion(friend, Position::at(find.at))),
                );
                None
            }
            FindKind::Hatch if controls.interact => {
                commands.insert_resource(GoingDown);
                continue;
            }
            _ => continue,
        };
        let coins = loot.map_or(0, |loot| {
            pickups::gain(Item::Loot(loot), &mut inventory, &mut health)
        });
        pickups::scatter(&mut commands, Item::Coin, coins, find.at, &mut rng);
        spent.finds.insert(find.kind);
        news.write(Happening::Found(find.at, find.kind));
    }
}
