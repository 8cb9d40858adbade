//! What each island of a voyage is made with, and what it has to offer.

use std::sync::Arc;

use bevy::prelude::default;
use tumbletide_base::{files::Name, seed::Seed};
use tumbletide_island::{
    Atlas, Config, Difficulty, Friend, Generator, LootKind, Move, Recipe, Setting, Stat,
    UpgradeKind, Zone,
    chart::{Harbour, Isle},
};

use super::{Fever, Voyage};
use crate::island::{Escort, FindKind, Landfall};

const BOONS: [LootKind; 4] = [
    LootKind::Heart,
    LootKind::Heart,
    LootKind::Whetstone,
    LootKind::Boots,
];
/// The captain's own, on an island of any difficulty.
const HEARTS: f64 = 7.0;
const GIFTS: usize = 3;
const SHRINE_CHANCE: f64 = 0.2;
/// A smaller island may have no space for an arena.
const LEAST_GUARDED_ROOMS: u32 = 22;
/// Each zone has this share more critters in a room than the one before, and this much more chance of
/// an escort for them. The first two islands have none.
const CRITTERS_BY_ZONE: f64 = 0.08;
const ESCORTS_BY_ZONE: f32 = 0.15;
const FIRST_ESCORTS: f32 = 0.2;
/// The share of its usual critters that the first island has.
const FIRST_CRITTERS: f64 = 0.7;

/// What the chart tells of an island that has not been landed on.
#[derive(Clone, Debug)]
pub struct Prospect {
    pub rooms: usize,
    pub tablets: usize,
    /// The titles of its landmarks and special rooms.
    pub sights: Vec<String>,
    pub finds: Vec<FindKind>,
    pub is_mapped: bool,
}

impl Voyage {
    /// It makes the island, as landing there next would, so all that it tells is there.
    pub fn prospect(&self, isle: &Isle) -> Prospect {
        let mut there = self.clone();
        there.log.track.push(isle.hex);
        let atlas = there.make_island();
        let sites = atlas
            .island
            .rooms
            .iter()
            .filter_map(|room| atlas.site(room.hex));
        let titles = sites.filter_map(|it| {
            it.landmark
                .map(|it| &it.title)
                .or(it.set_piece.map(|it| &it.title))
        });
        let mut sights: Vec<_> = titles.cloned().collect();
        sights.sort();
        sights.dedup();
        Prospect {
            rooms: atlas.island.rooms.len(),
            tablets: atlas.island.tablets.len(),
            sights,
            finds: there
                .landfall(&atlas)
                .finds
                .iter()
                .map(|it| it.kind)
                .collect(),
            is_mapped: there.is_mapped(),
        }
    }

    /// Only the lighthouse of a first-class harbour keeps a map.
    pub(super) fn is_mapped(&self) -> bool {
        self.here().lighthouse && self.here().digits.harbour == Harbour::A
    }

    pub(super) fn make_island(&self) -> Arc<Atlas> {
        let isle = self.here();
        let (mut config, is_guarded) = (
            isle.config(&self.content),
            self.guardians.contains(&isle.hex),
        );
        let usual = self
            .content
            .settings_in(&isle.zone().into(), isle.difficulty());
        let tablets = match isle.difficulty() {
            _ if is_guarded => 1.0,
            Difficulty::Hard => 3.0,
            _ => 2.0,
        };
        let crowding = match self.log.track.len() {
            1 => FIRST_CRITTERS,
            _ => 1.0 + CRITTERS_BY_ZONE * f64::from(isle.zone() as u8),
        };
        put(&mut config, "hearts", HEARTS);
        put(&mut config, "tablets", tablets);
        put(
            &mut config,
            "critters_per_room",
            usual.critters_per_room * crowding,
        );
        if is_guarded {
            put(&mut config, "arena_chance", 1.0);
            config.rooms = config.rooms.max(Some(LEAST_GUARDED_ROOMS));
        }
        self.generate(config, isle.seed)
    }

    /// A small green island, with nothing on it that bites.
    pub(super) fn make_home(&self) -> Arc<Atlas> {
        let mut config = Config {
            zone: Some(Zone::Jungle.into()),
            rooms: Some(9),
            ..default()
        };
        for name in [
            "critter_factor",
            "crew_per_room",
            "lock_rate",
            "terraces",
            "route_chance",
            "tide_chance",
            "challenge_share",
            "pattern_rate",
        ] {
            put(&mut config, name, 0.0);
        }
        put(&mut config, "tablets", 1.0);
        self.generate(config, 1.into())
    }

    fn generate(&self, config: Config, seed: Seed) -> Arc<Atlas> {
        let recipe = Recipe::from_config(config, self.content.clone());
        let island = Generator::new().generate(
            &recipe.expect("an island has more rooms than tablets"),
            seed,
        );
        Atlas::new(island).expect("every stage has run").into()
    }

    pub(super) fn landfall(&self, atlas: &Atlas) -> Landfall {
        let (isle, log, powers) = (self.here(), &self.log, self.powers());
        let guardian = atlas
            .content
            .species(atlas.habitat().guardian.get_ref())
            .ok();
        let guardian = guardian.filter(|_| self.guardians.contains(&isle.hex));
        // A friend waits on every second island, and one who was missed waits again.
        let missing = Friend::ALL
            .iter()
            .find(|friend| !log.friends.contains(friend));
        let (stream, is_first) = (&mut isle.seed.stream("gifts"), log.track.len() == 1);
        let has_shrine = stream.chance(SHRINE_CHANCE) || is_first;
        let [mut moves, mut charms] = [UpgradeKind::Move, UpgradeKind::Charm]
            .map(|kind| powers.wanted(kind, &self.content, stream).into_iter());
        // The first shrine teaches a move, and a guardian's spoils have one while any is left.
        let mut gifts = |is_given: bool, taught: usize| -> Vec<Name> {
            let count = GIFTS * usize::from(is_given);
            (moves.by_ref().take(taught).chain(charms.by_ref()))
                .take(count)
                .collect()
        };
        let shrine = gifts(has_shrine, GIFTS * usize::from(is_first));
        let spoils = gifts(
            guardian.is_some() && self.guardians.last() != Some(&isle.hex),
            1,
        );
        // The first island has a cache for each move that its shrine offers. Another has two, and one
        // of those is for a move that is known.
        let mut openers = Move::ALL.to_vec();
        stream.shuffle(&mut openers);
        let known = openers.iter().position(|&it| powers.knows(it));
        openers.swap(0, known.unwrap_or(0));
        // After the last island there is nothing to spend coins on.
        openers.truncate(2 * usize::from(self.goal().is_some()));
        if is_first {
            openers = self
                .content
                .upgrades_named(&shrine)
                .filter_map(|it| it.teaches)
                .collect();
        }
        let escorts = FIRST_ESCORTS
            + ESCORTS_BY_ZONE * f32::from(isle.zone() as u8)
            + powers.stat(Stat::Escorts);
        let mut landfall = Landfall {
            guardian: guardian.cloned(),
            has_fort: isle.fort,
            is_cold: isle.zone() == Zone::Glacier,
            is_fevered: log.fever == Fever::Raging,
            has_cure: self.is_over_cure(),
            frog_has_hat: log.frog_has_hat,
            berths: Some(log.berths),
            lost_names: log.lost_crew.iter().map(|hand| hand.name.clone()).collect(),
            treasure: self.treasure(),
            friend: missing.copied().filter(|_| log.track.len() % 2 == 1),
            shrine,
            spoils,
            caches: openers.into_iter().map(FindKind::cache_for).collect(),
            escorts: Escort::all(atlas, escorts * f32::from(log.track.len() > 2)),
            ..default()
        };
        landfall.hide_finds(atlas, self.has_hatch());
        landfall
    }

    /// The island's treasure and its boon. A name gives the same boon on every voyage, but a boon
    /// that the player already has is replaced by a heart.
    pub(super) fn treasure(&self) -> Option<(String, LootKind)> {
        let name = self.here().treasure.clone()?;
        let boon = *Seed::from(0).stream(&name).pick(&BOONS)?;
        let is_new = self.log.treasures.iter().all(|&(_, held)| held != boon);
        Some((name, if is_new { boon } else { LootKind::Heart }))
    }
}

fn put(config: &mut Config, name: &str, value: f64) {
    config
        .changes
        .put(Setting::named(name).expect("it is a setting"), value);
}
